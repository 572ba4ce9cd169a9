//! Chooses a puzzle's walls and links, each in the place of clues.
//!
//! Clues go in a random order. Where that lets in a second solution, a wall is put across one of that tour's moves, or
//! a link on a move that it lacks. No later wall or link may shut that same tour out. So it stays as a witness:
//! without any one wall or link, the finished puzzle has a second solution.
//!
//! The rules for numbers often give out long before a second solution appears. So an easy or a medium puzzle begins
//! with second solutions that differ in few cells, and hides just those. If a tour has too few of them, a lenient
//! choice takes the walls and links that the rules need.

use std::collections::BTreeSet;

use fastrand::Rng;
use itertools::Itertools;

use crate::{
    constraints::Graph,
    engines::deduce::{Group, falls_to},
    jobs::{
        job::Job,
        rival::{among_candidates, another_tour},
        tuning::{HIDING_ROUNDS, MOST_FAILED_RIVALS},
    },
    problem::{Design, Difficulty, Layout, Move, Problem, Shape, Site, undirected},
    runtime::{Attempt, Result},
};

#[derive(Clone, Default)]
struct Chosen {
    walls: Vec<Move>,
    links: Vec<Move>,
    /// The moves that a witness has otherwise than the solution.
    spoken_for: BTreeSet<Move>,
}

impl Chosen {
    fn add(&mut self, one: Move, own: &BTreeSet<Move>) {
        if own.contains(&one) { &mut self.links } else { &mut self.walls }.push(one);
    }
}

pub(super) struct Chooser<'a> {
    pub job: &'a Job,
    pub design: Design,
    pub tour: &'a [Site],
    /// The steps that are always shown.
    pub given: &'a [Group],
    pub is_lenient: bool,
}

impl Chooser<'_> {
    /// The problem with its new walls and links, and the clues that are left. `None` if this tour has no use for so many.
    pub fn choose(&self, mut untested: Vec<Group>, random: &mut Rng) -> Result<Option<(Problem, Vec<Group>)>> {
        let (mut chosen, mut needed) = (Chosen::default(), Vec::new());
        if !self.design.has_waypoints && self.design.difficulty != Difficulty::Hard && !self.is_lenient {
            chosen = self.replace_ambiguities(&mut untested, random)?;
        }
        while !self.is_complete(&chosen) {
            let Some(clue) = untested.pop() else { return Ok(None) };
            let clues = self.showing(needed.iter().chain(&untested));
            let mended = match self.mended(&clues, &chosen, random)? {
                None if self.is_lenient => self.mended_for_the_rules(&clues, &chosen, random)?,
                mended => mended,
            };
            match mended {
                Some(more) => chosen = more,
                None => needed.push(clue),
            }
        }
        untested.extend(needed);
        if self.is_lenient && self.has_an_idle_move(&self.showing(untested.iter()), &chosen)? {
            return Ok(None);
        }
        Ok(Some((self.job.problem.with_moves_decided(&chosen.walls, &chosen.links), untested)))
    }

    /// Puts walls and links in the place of all the clues in which a second solution differs, as long as that works.
    fn replace_ambiguities(&self, clues: &mut Vec<Group>, random: &mut Rng) -> Result<Chosen> {
        let (mut chosen, mut failures) = (Chosen::default(), 0);
        while !self.is_complete(&chosen) && failures < MOST_FAILED_RIVALS {
            let Some(rival) = self.near_rival(clues, &chosen, random)? else { break };
            let is_shared = |group: &&Group| group.iter().all(|&step| rival[step] == self.tour[step]);
            let shared = clues.iter().filter(is_shared).cloned().collect_vec();
            match self.mended(&self.showing(shared.iter()), &chosen, random)? {
                Some(more) => (chosen, *clues, failures) = (more, shared, 0),
                None => failures += 1,
            }
        }
        Ok(chosen)
    }

    fn is_complete(&self, chosen: &Chosen) -> bool {
        (chosen.walls.len(), chosen.links.len()) == (self.design.walls, self.design.links)
    }

    /// The first second solution that turns up as clues are hidden at random. It tends to differ in few cells.
    fn near_rival(&self, clues: &mut [Group], chosen: &Chosen, random: &mut Rng) -> Result<Option<Vec<Site>>> {
        random.shuffle(clues);
        for shown in (0..clues.len()).step_by(clues.len().div_ceil(HIDING_ROUNDS).max(1)).rev() {
            let mut job = self.job_for(&self.showing(clues[..shown].iter()), chosen)?;
            match among_candidates(&mut job, self.tour, None)? {
                Attempt::Answered(Some((rival, _))) => return Ok(Some(rival)),
                Attempt::Answered(None) | Attempt::Declined(_) => {}
                // With still fewer clues, the search would only take longer.
                Attempt::Spent(_) => break,
            }
        }
        Ok(None)
    }

    fn job_for(&self, clues: &Problem, chosen: &Chosen) -> Result<Job> {
        Job::new(&clues.with_moves_decided(&chosen.walls, &chosen.links), &self.job.options, &self.job.budget)
    }

    fn showing<'g>(&'g self, clues: impl Iterator<Item = &'g Group>) -> Problem {
        let steps = self.given.iter().chain(clues).flatten().copied().sorted().collect_vec();
        self.job.problem.showing(self.tour, &steps, self.design.has_waypoints)
    }

    /// Enough walls and links for these clues to be a puzzle of at most the difficulty, if they can be had.
    fn mended(&self, clues: &Problem, chosen: &Chosen, random: &mut Rng) -> Result<Option<Chosen>> {
        let (mut chosen, own) = (chosen.clone(), self.moves(self.tour));
        while !self.falls_to_the_rules(clues, &chosen)? {
            let Some((rival, _)) = another_tour(&mut self.job_for(clues, &chosen)?, self.tour)? else {
                return Ok((self.design.difficulty == Difficulty::Hard).then_some(chosen));
            };
            let other = self.moves(&rival);
            let differences = own.symmetric_difference(&other).copied();
            let open = differences.clone().filter(|&one| self.may_add(one, &own, &chosen)).collect_vec();
            let Some(one) = random.choice(open) else { return Ok(None) };
            chosen.add(one, &own);
            chosen.spoken_for.extend(differences);
        }
        Ok(Some(chosen))
    }

    /// Of the moves in a random order, the rules need the last of the shortest run that is enough for them.
    fn mended_for_the_rules(&self, clues: &Problem, chosen: &Chosen, random: &mut Rng) -> Result<Option<Chosen>> {
        let (graph, own, mut chosen) =
            (Graph::compile(clues, &self.job.budget)?, self.moves(self.tour), chosen.clone());
        let all = graph.moves.edges().map(|(a, b)| (graph.site(a), graph.site(b)));
        let mut open = all.filter(|one| !chosen.walls.contains(one) && !chosen.links.contains(one)).collect_vec();
        random.shuffle(&mut open);
        while !self.falls_to_the_rules(clues, &chosen)? {
            open.retain(|&one| self.may_add(one, &own, &chosen));
            let (mut too_few, mut enough) = (0, open.len() + 1);
            while too_few + 1 < enough {
                let (mut more, length) = (chosen.clone(), (too_few + enough) / 2);
                open[..length].iter().for_each(|&one| more.add(one, &own));
                *(if self.falls_to_the_rules(clues, &more)? { &mut enough } else { &mut too_few }) = length;
            }
            let Some(&last) = open.get(too_few) else { return Ok(None) };
            chosen.add(last, &own);
            open.truncate(too_few);
        }
        Ok(Some(chosen))
    }

    /// Whether later choices have left the rules without a need for an earlier one.
    fn has_an_idle_move(&self, clues: &Problem, chosen: &Chosen) -> Result<bool> {
        for one in chosen.walls.iter().chain(&chosen.links) {
            let mut others = chosen.clone();
            [&mut others.walls, &mut others.links].into_iter().for_each(|moves| moves.retain(|other| other != one));
            if self.falls_to_the_rules(clues, &others)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// A move of the solution would be a link, and any other a wall.
    fn may_add(&self, one: Move, own: &BTreeSet<Move>, chosen: &Chosen) -> bool {
        !chosen.spoken_for.contains(&one)
            && match own.contains(&one) {
                true => chosen.links.len() < self.design.links,
                false => chosen.walls.len() < self.design.walls && can_be_drawn(&self.job.problem, one),
            }
    }

    fn falls_to_the_rules(&self, clues: &Problem, chosen: &Chosen) -> Result<bool> {
        let budget = &self.job.budget;
        let graph = Graph::compile(&clues.with_moves_decided(&chosen.walls, &chosen.links), budget)?;
        Ok(falls_to(Difficulty::Easy, &graph, self.tour, budget)?
            || (self.design.difficulty != Difficulty::Easy && falls_to(Difficulty::Medium, &graph, self.tour, budget)?))
    }

    fn moves(&self, tour: &[Site]) -> BTreeSet<Move> {
        undirected(self.job.problem.moves_along(tour)).into_iter().collect()
    }
}

/// Among squares, a piece that steps to touching cells gets walls only along their sides, as on paper.
fn can_be_drawn(problem: &Problem, (a, b): Move) -> bool {
    match *problem.layout() {
        Layout::Board { cols, .. }
            if problem.geometry().has_short_moves() && problem.geometry().shape() != Shape::Hex =>
        {
            let [(row, col), (other_row, other_col)] = [a, b].map(|site| (site as usize / cols, site as usize % cols));
            row.abs_diff(other_row) + col.abs_diff(other_col) == 1
        }
        _ => true,
    }
}

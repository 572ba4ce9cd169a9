//! Chooses a puzzle's walls and links, each in the place of clues.
//!
//! Clues go in a random order. Where that lets in a second solution, a wall is put across one of that tour's moves, or
//! a link on a move that it lacks. No later wall or link may shut that same tour out. So it stays as a witness:
//! without any one wall or link, the finished puzzle has a second solution.

use std::collections::BTreeSet;

use fastrand::Rng;
use itertools::Itertools;

use crate::{
    constraints::Graph,
    engines::deduce::{Group, falls_to},
    jobs::{job::Job, rival::another_tour},
    problem::{Design, Difficulty, Layout, Move, Problem, Shape, Site, undirected},
    runtime::Result,
};

#[derive(Clone, Default)]
struct Chosen {
    walls: Vec<Move>,
    links: Vec<Move>,
    /// The moves that a witness has otherwise than the solution.
    spoken_for: BTreeSet<Move>,
}

pub(super) struct Chooser<'a> {
    pub job: &'a Job,
    pub design: Design,
    pub tour: &'a [Site],
    /// The steps that are always shown.
    pub given: &'a [Group],
}

impl Chooser<'_> {
    /// The problem with its new walls and links, and the clues that are left. `None` if this tour has no use for so many.
    pub fn choose(&self, mut untested: Vec<Group>, random: &mut Rng) -> Result<Option<(Problem, Vec<Group>)>> {
        let (mut chosen, mut needed) = (Chosen::default(), Vec::new());
        while (chosen.walls.len(), chosen.links.len()) != (self.design.walls, self.design.links) {
            let Some(clue) = untested.pop() else { return Ok(None) };
            let steps = self.given.iter().chain(&needed).chain(&untested).flatten().copied().sorted().collect_vec();
            match self.mended(
                &self.job.problem.showing(self.tour, &steps, self.design.has_waypoints),
                &chosen,
                random,
            )? {
                Some(more) => chosen = more,
                None => needed.push(clue),
            }
        }
        Ok(Some((self.job.problem.with_moves_decided(&chosen.walls, &chosen.links), [untested, needed].concat())))
    }

    /// Enough walls and links for these clues to be a puzzle of at most the difficulty, if they can be had.
    fn mended(&self, clues: &Problem, chosen: &Chosen, random: &mut Rng) -> Result<Option<Chosen>> {
        let (Job { options, budget, .. }, mut chosen, own) = (self.job, chosen.clone(), self.moves(self.tour));
        loop {
            let mut job = Job::new(&clues.with_moves_decided(&chosen.walls, &chosen.links), options, budget)?;
            if self.falls_to_the_rules(&job.graph()?)? {
                return Ok(Some(chosen));
            }
            let Some((rival, _)) = another_tour(&mut job, self.tour)? else {
                return Ok((self.design.difficulty == Difficulty::Hard).then_some(chosen));
            };
            let other = self.moves(&rival);
            let is_new = |one: &&Move| !chosen.spoken_for.contains(one);
            let walls = other.difference(&own).filter(is_new).filter(|&&wall| can_be_drawn(clues, wall));
            let walls = walls.filter(|_| chosen.walls.len() < self.design.walls);
            let links = own.difference(&other).filter(is_new).filter(|_| chosen.links.len() < self.design.links);
            let Some(&one) = random.choice(walls.chain(links).collect_vec()) else { return Ok(None) };
            if own.contains(&one) { &mut chosen.links } else { &mut chosen.walls }.push(one);
            chosen.spoken_for.extend(own.symmetric_difference(&other));
        }
    }

    fn falls_to_the_rules(&self, graph: &Graph) -> Result<bool> {
        let budget = &self.job.budget;
        Ok(falls_to(Difficulty::Easy, graph, self.tour, budget)?
            || (self.design.difficulty != Difficulty::Easy && falls_to(Difficulty::Medium, graph, self.tour, budget)?))
    }

    fn moves(&self, tour: &[Site]) -> BTreeSet<Move> {
        let count = tour.len() - usize::from(!self.job.problem.is_closed());
        undirected(tour.iter().copied().circular_tuple_windows().take(count)).into_iter().collect()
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

//! Makes a puzzle of one tour: it shows every step, and takes clues away in a random order.
//!
//! A clue goes if the rules of the difficulty still solve the puzzle. For a hard one, the clues that the
//! medium rules need are then tested for a second solution. Taking clues away only makes the others more
//! needed, so each is tested once.

use fastrand::Rng;
use itertools::Itertools;

use super::moves::Chooser;
use crate::{
    check,
    constraints::{Circuit, Graph, Kind},
    engines::{
        deduce::{Board, Candidates, Deduction, Group, Lines, Neighbours, Search},
        sat::Rivals,
    },
    jobs::{job::Job, rival::by_fresh_solver, tuning::RIVAL_GUESSES},
    problem::{Design, Difficulty, Problem, Site, Vertex},
    runtime::{Attempt, Result},
};

/// The step of a cell that the tour leaves out. Neither it nor its images can have a clue.
const SKIPPED: usize = usize::MAX;

pub(super) struct Setter<'a> {
    job: &'a Job,
    graph: &'a Graph,
    design: Design,
    tour: &'a [Site],
    /// The steps that are always shown: the first, the last, those that were given, and their images.
    given: Vec<Group>,
    optional: Vec<Group>,
}

impl<'a> Setter<'a> {
    /// `orbits` are the sets of cells that have clues together.
    pub fn new(
        job: &'a Job,
        graph: &'a Graph,
        design: Design,
        orbits: &[Vec<Vertex>],
        tour: &'a [Site],
        random: &mut Rng,
    ) -> Self {
        let (mut step_at, mut is_given) = (vec![SKIPPED; graph.len()], vec![false; tour.len()]);
        tour.iter().enumerate().for_each(|(step, &site)| step_at[graph.vertex(site) as usize] = step);
        let numbered = job.problem.numbers().into_iter().map(|(site, _)| step_at[graph.vertex(site) as usize]);
        numbered.chain([0, tour.len() - 1]).for_each(|step| is_given[step] = true);
        let groups = orbits.iter().map(|orbit| orbit.iter().map(|&cell| step_at[cell as usize]).collect_vec());
        let is_given = |group: &Group| group.iter().any(|&step| is_given.get(step) == Some(&true));
        let (given, mut optional): (Vec<_>, Vec<_>) = groups.partition(is_given);
        optional.retain(|group| !group.contains(&SKIPPED));
        random.shuffle(&mut optional);
        Self { job, graph, design, tour, given, optional }
    }

    /// The puzzle, unless it has come out easier than was asked, would leave more clues than that to SAT, or has no
    /// use for so many walls and links.
    pub fn puzzle(self, most_undecided: usize, is_lenient: bool, random: &mut Rng) -> Result<Option<Problem>> {
        if !self.design.chooses_moves() {
            return self.with_fewest_clues(most_undecided);
        }
        let Self { job, design, tour, given, optional, .. } = self;
        let chooser = Chooser { job, design, tour, given: &given, is_lenient };
        let chosen = job.budget.monitor.time("choosing walls and links", || chooser.choose(optional, random))?;
        let Some((problem, optional)) = chosen else { return Ok(None) };
        let mut job = Job::new(&problem, &job.options, &job.budget)?;
        let graph = &job.graph()?;
        Setter { job: &job, graph, design, tour, given, optional }.with_fewest_clues(most_undecided)
    }

    fn with_fewest_clues(&self, most_undecided: usize) -> Result<Option<Problem>> {
        let (board, budget) = (Board::new(self.graph, self.tour), &self.job.budget);
        if self.job.has(Kind::Skips) {
            return Ok(self.clues_with_skips(&board)?.map(|clues| self.showing(&clues)));
        }
        let clues = if self.design.has_waypoints && self.tour.len() > 2 {
            let circuit = Circuit::of(&Graph::compile(&self.showing(&[]), budget)?);
            let lines = |makes_trials| Ok(Lines::new(&board, &circuit, makes_trials)?.shown(&self.given));
            self.graded(lines(false)?, || lines(true), |_, clues| self.needed_by_sat(clues).map(Some))?
        } else {
            let candidates = || Ok(Candidates::new(&board, budget)?.shown(&self.given));
            let easy = Neighbours::new(&board).shown(&self.given);
            self.graded(easy, candidates, |candidates, clues| self.needed_numbers(candidates, clues, most_undecided))?
        };
        Ok(clues.map(|clues| self.showing(&clues)))
    }

    /// A number does not say that it is the last, so the tour must be one that cannot be made longer. With
    /// waypoints no rule of deduction applies, so the puzzle is a hard one.
    fn clues_with_skips(&self, board: &Board) -> Result<Option<Vec<Group>>> {
        let budget = &self.job.budget;
        if self.given.iter().flatten().contains(&SKIPPED)
            || has_another_tour(&self.showing(&self.optional), self.tour, self.job)?
        {
            return Ok(None);
        }
        if self.design.has_waypoints {
            return self.needed_by_sat(self.optional.clone()).map(Some);
        }
        let easy = Neighbours::new(board).shown(&self.given);
        if !easy.clone().shown(&self.optional).solves(budget)? {
            return Ok(None);
        }
        let candidates = || Ok(Candidates::new(board, budget)?.shown(&self.given));
        self.graded(easy, candidates, |_, clues| self.needed_by_sat(clues).map(Some))
    }

    fn graded<Medium: Deduction>(
        &self,
        easy: impl Deduction,
        medium: impl Fn() -> Result<Medium>,
        needed_for_one_solution: impl Fn(&Medium, Vec<Group>) -> Result<Option<Vec<Group>>>,
    ) -> Result<Option<Vec<Group>>> {
        let budget = &self.job.budget;
        if self.design.difficulty == Difficulty::Easy {
            return easy.needed(&self.optional, budget).map(Some);
        }
        let medium = medium()?;
        let clues = budget.monitor.time("deducing", || medium.clone().needed(&self.optional, budget))?;
        if self.design.difficulty == Difficulty::Medium {
            return Ok((!easy.shown(&clues).solves(budget)?).then_some(clues));
        }
        let clues = budget.monitor.time("seeking second solutions", || needed_for_one_solution(&medium, clues))?;
        let Some(clues) = clues else { return Ok(None) };
        Ok((!medium.shown(&clues).solves(budget)?).then_some(clues))
    }

    fn showing(&self, clues: &[Group]) -> Problem {
        let steps = self.given.iter().chain(clues).flatten().copied().sorted().collect_vec();
        self.job.problem.showing(self.tour, &steps, self.design.has_waypoints)
    }

    /// A brief search settles most clues. Those that it shows to be needed keep the CNF small for the rest.
    fn needed_numbers(
        &self,
        candidates: &Candidates,
        mut untested: Vec<Group>,
        most_undecided: usize,
    ) -> Result<Option<Vec<Group>>> {
        let Job { problem, options, budget, .. } = self.job;
        let (mut needed, mut undecided) = (Vec::new(), Vec::new());
        let obeys = |cells: &[Vertex]| check::tour(problem, &self.graph.sites(cells.iter().copied())).is_ok();
        while let Some(clue) = untested.pop() {
            let mut without = candidates.clone().shown(&needed).shown(&undecided).shown(&untested);
            without.solves(budget)?;
            match Search::new(None, RIVAL_GUESSES, obeys, budget).rival(without, &clue)? {
                Attempt::Answered(Some(_)) => needed.push(clue),
                Attempt::Answered(None) => {}
                _ if undecided.len() == most_undecided => return Ok(None),
                Attempt::Declined(_) | Attempt::Spent(_) => undecided.push(clue),
            }
        }
        if undecided.is_empty() {
            return Ok(Some(needed));
        }
        let mut rivals = Rivals::new(&Graph::compile(&self.showing(&needed), budget)?, self.tour, options, budget)?;
        while let Some(clue) = undecided.pop() {
            if rivals.exist(undecided.iter().flatten().copied(), &clue)? {
                rivals.keep(&clue)?;
                needed.push(clue);
            }
        }
        Ok(Some(needed))
    }

    /// Tests each clue with a CNF of its own. A waypoint needs that, since the legs between the others change when it goes.
    fn needed_by_sat(&self, mut untested: Vec<Group>) -> Result<Vec<Group>> {
        let mut needed = Vec::new();
        while let Some(clue) = untested.pop() {
            if has_another_tour(&self.showing(&[&needed[..], &untested].concat()), self.tour, self.job)? {
                needed.push(clue);
            }
        }
        Ok(needed)
    }
}

/// Decides by a fresh SAT solver, which owes nothing to the rules of deduction.
pub(super) fn has_another_tour(puzzle: &Problem, tour: &[Site], whole: &Job) -> Result<bool> {
    Ok(by_fresh_solver(&mut Job::new(puzzle, &whole.options, &whole.budget)?, tour)?.is_some())
}

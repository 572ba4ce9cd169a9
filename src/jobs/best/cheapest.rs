//! The portfolios for any sum but the length. They begin with a tour in hand.

use super::optimiser::{Optimiser, Portfolio, Progress};
use crate::{
    answer::BoundKind,
    engines::{optimise::anneal, sat::Effort, search::Backtracker},
    jobs::{by_sat, portfolio::Entry, source::Source, tuning::*},
    runtime::{Encoding, Engine, Work, answered},
};

/// On a small board, branch and cut is soon done, and its bound is the likeliest to come with evidence.
pub(super) const OPENING: Portfolio = &[
    Entry::if_it_fits(Entry::always(|optimiser| optimiser.by_evidence(BoundKind::Corners))),
    Entry::if_it_fits(Entry::when(Optimiser::may_be_acyclic, Optimiser::by_peeling)),
    Entry::if_it_fits(Entry::always(|optimiser| optimiser.by_annealing(optimiser.effort_of_first_annealing()))),
    Entry::if_it_fits(Entry::always(|optimiser| optimiser.by_branch_and_cut(FIRST_BRANCHING))),
];

pub(super) const TURN: Portfolio = &[
    Entry::if_it_fits(Entry::when(Optimiser::is_due_for_parts, |optimiser| optimiser.by_parts(Engine::Auto))),
    Entry::if_it_fits(Entry::always(|optimiser| optimiser.by_annealing(optimiser.effort))),
    Entry::if_it_fits(Entry::always(|optimiser| optimiser.by_branch_and_cut(optimiser.effort_of_branching()))),
    Entry::if_it_fits(Entry::when(
        |optimiser| !optimiser.has_its_own_sweep() || optimiser.has_sums(),
        Optimiser::by_asking_for_better,
    )),
    Entry::if_it_fits(Entry::when(
        |optimiser| optimiser.effort <= BRIEF_LISTING || !optimiser.suits_the_sweep(),
        |optimiser| optimiser.by_every_tour(true),
    )),
    Entry::if_it_fits(Entry::when(Optimiser::has_its_own_sweep, Optimiser::by_sweeping)),
    Entry::if_it_fits(Entry::when(
        |optimiser| optimiser.job.counts_steps() && optimiser.job.suits_steps(),
        Optimiser::by_few_solutions,
    )),
];

pub(super) const BACKTRACKING_ALONE: Portfolio = &[Entry::always(|optimiser| optimiser.by_every_tour(false))];

impl Optimiser {
    fn effort_of_first_annealing(&self) -> u64 {
        FIRST_BEST_ANNEALING.min(FIRST_ANNEALING_PER_PAIR.saturating_mul((self.cells() as u64).pow(2)))
    }

    /// Across a narrow gap, branch and cut is by far the likeliest to finish.
    fn effort_of_branching(&self) -> u64 {
        let gap = self.incumbent.value().map_or(u64::MAX, |value| value.abs_diff(self.incumbent.bound()));
        let is_narrow = self.scales.as_ref().is_some_and(|scales| gap / scales.unit <= NARROW_GAP);
        if is_narrow { self.effort.saturating_mul(SHARE_OF_BRANCHING).max(LONG_BRANCHING) } else { self.effort }
    }

    fn by_annealing(&mut self, effort: u64) -> Progress {
        let (mut scales, graph, circuit) = (self.take_scales()?, self.job.graph()?, self.job.circuit()?);
        let (effort, budget) = (effort / COST_OF_A_WEIGHED_PROPOSAL, &self.job.budget);
        let run = || anneal::run(&graph, &circuit, &mut scales, &mut self.incumbent, effort, &mut self.random, budget);
        let attempt = budget.monitor.time("annealing", run)?;
        self.scales = Some(scales);
        answered!(attempt);
        self.worked()
    }

    /// Branching lists tours sooner than backtracking does, where it can take the constraints.
    fn by_every_tour(&mut self, may_branch: bool) -> Progress {
        if self.tours.is_none() && may_branch {
            self.tours = Source::branching(&mut self.job, &[])?.answer();
        }
        let (mut scales, graph, budget) = (self.take_scales()?, self.job.graph()?, &self.job.budget);
        let backtracking = || Backtracker::new(graph, self.job.options.seed, budget);
        let tours =
            self.tours.take().map_or_else(|| backtracking().map(|search| Source::Backtracking(search.into())), Ok)?;
        let engine = tours.engine();
        let (tours, mut work) = (self.tours.insert(tours), 0);
        budget.monitor.set_progress("listing tours", 0, None);
        while work < self.effort && !self.incumbent.is_settled() {
            budget.check()?;
            work += Work::Node.time(NODES_AT_ONCE);
            match tours.next_tour(NODES_AT_ONCE, budget)?.answer() {
                Some(Some(sites)) => {
                    work += Work::Cell.time(sites.len() as u64);
                    if self.incumbent.is_beaten_by(self.incumbent.objective.loss(scales.weigh(&sites))) {
                        self.incumbent.offer(sites, engine)?;
                    }
                }
                Some(None) => self.incumbent.exhausted(engine)?,
                None => {}
            }
        }
        self.scales = Some(scales);
        self.worked()
    }

    /// A puzzle often has few solutions, and SAT lists those far sooner than backtracking does.
    fn by_few_solutions(&mut self) -> Progress {
        if self.has_many_solutions {
            return self.progress();
        }
        let effort = Effort(Work::TraceByte.within(self.effort));
        let tours = answered!(by_sat::tours(&mut self.job, Encoding::Step, &[], FEW_PUZZLE_TOURS, effort)?);
        self.has_many_solutions = tours.len() == FEW_PUZZLE_TOURS;
        tours.into_iter().try_for_each(|sites| self.incumbent.offer(sites, Engine::SatStep))?;
        if !self.has_many_solutions {
            self.incumbent.exhausted(Engine::SatStep)?;
        }
        self.progress()
    }
}

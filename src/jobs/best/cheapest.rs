//! The portfolios for the tour with the fewest turns or crossings. They begin with a tour in hand.

use super::optimiser::{Optimiser, Portfolio, Progress};
use crate::{
    answer::BoundKind,
    engines::{optimise::anneal, sat::Effort, search::Backtracker},
    jobs::{by_sat, portfolio::Entry, source::Source, tuning::*},
    problem::Goal,
    runtime::{Encoding, Engine, Work, answered},
};

pub(super) const OPENING: Portfolio = &[Entry::when(
    |optimiser| optimiser.incumbent.goal == Goal::Turns,
    |optimiser| optimiser.by_evidence(BoundKind::Corners),
)];

pub(super) const TURN: Portfolio = &[
    Entry::if_it_fits(Entry::always(Optimiser::by_annealing)),
    Entry::if_it_fits(Entry::when(Optimiser::has_sums, Optimiser::by_asking_for_better)),
    Entry::if_it_fits(Entry::when(
        |optimiser| optimiser.effort <= BRIEF_LISTING || !optimiser.suits_the_sweep(),
        |optimiser| optimiser.by_every_tour(true),
    )),
    Entry::if_it_fits(Entry::always(Optimiser::by_sweeping)),
    Entry::if_it_fits(Entry::when(
        |optimiser| optimiser.job.counts_steps() && optimiser.job.suits_steps(),
        Optimiser::by_few_solutions,
    )),
];

pub(super) const BACKTRACKING_ALONE: Portfolio = &[Entry::always(|optimiser| optimiser.by_every_tour(false))];

impl Optimiser {
    fn by_annealing(&mut self) -> Progress {
        let (pairs, circuit, budget) = (self.pairs()?, self.job.circuit()?, &self.job.budget);
        let effort = self.effort;
        let run = || anneal::run(&pairs, &circuit, &mut self.incumbent, effort, &mut self.random, budget);
        answered!(budget.monitor.time("annealing", run)?);
        self.worked()
    }

    /// Branching lists tours sooner than backtracking does, where it can take the constraints.
    fn by_every_tour(&mut self, may_branch: bool) -> Progress {
        if self.tours.is_none() && may_branch {
            self.tours = Source::branching(&mut self.job, &[])?.answer();
        }
        let (pairs, budget) = (self.pairs()?, &self.job.budget);
        let backtracking = || Backtracker::new(pairs.graph.clone(), self.job.options.seed, budget);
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
                    if self.incumbent.is_beaten_by(pairs.cost(&sites)) {
                        self.incumbent.offer(sites, engine)?;
                    }
                }
                Some(None) => self.incumbent.exhausted(engine)?,
                None => {}
            }
        }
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

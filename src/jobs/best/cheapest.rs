//! The ladders for the tour with the fewest turns or crossings. They begin with a tour in hand.

use super::quest::{Ladder, Progress, Quest};
use crate::{
    answer::BoundKind,
    engines::{optimise::anneal, sat::Effort, search::Backtracker},
    jobs::{by_sat, ladder::Rung, source::Source, tuning::*},
    problem::Goal,
    runtime::{Encoding, Engine, Work, answered},
};

pub(super) const OPENING: Ladder =
    &[Rung::when(|quest| quest.standing.goal == Goal::Turns, |quest| quest.by_evidence(BoundKind::Corners))];

pub(super) const TURN: Ladder = &[
    Rung::if_it_fits(Rung::always(Quest::by_annealing)),
    Rung::if_it_fits(Rung::when(Quest::has_sums, Quest::by_asking_for_better)),
    Rung::if_it_fits(Rung::when(
        |quest| quest.effort <= BRIEF_LISTING || !quest.suits_the_sweep(),
        |quest| quest.by_every_tour(true),
    )),
    Rung::if_it_fits(Rung::always(Quest::by_sweeping)),
    Rung::if_it_fits(Rung::when(|quest| quest.job.counts_steps() && quest.job.suits_steps(), Quest::by_few_solutions)),
];

pub(super) const BACKTRACKING_ALONE: Ladder = &[Rung::always(|quest| quest.by_every_tour(false))];

impl Quest {
    fn by_annealing(&mut self) -> Progress {
        let (pairs, circuit, budget) = (self.pairs()?, self.job.circuit()?, &self.job.budget);
        let effort = self.effort;
        let run = || anneal::run(&pairs, &circuit, &mut self.standing, effort, &mut self.random, budget);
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
        while work < self.effort && !self.standing.is_settled() {
            budget.check()?;
            work += Work::Node.time(NODES_AT_ONCE);
            match tours.next_tour(NODES_AT_ONCE, budget)?.answer() {
                Some(Some(sites)) => {
                    work += Work::Cell.time(sites.len() as u64);
                    if self.standing.is_beaten_by(pairs.cost(&sites)) {
                        self.standing.offer(sites, engine)?;
                    }
                }
                Some(None) => self.standing.exhausted(engine)?,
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
        tours.into_iter().try_for_each(|sites| self.standing.offer(sites, Engine::SatStep))?;
        if !self.has_many_solutions {
            self.standing.exhausted(Engine::SatStep)?;
        }
        self.progress()
    }
}

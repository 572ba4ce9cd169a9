//! The portfolios for the longest path or cycle.

use super::optimiser::{Optimiser, Portfolio, Progress};
use crate::{
    answer::{Bound, BoundKind, Outcome, ReasonKind},
    check::{self, Core},
    engines::{
        cover::{merge::Patience, trim},
        local::short_way,
        optimise::{bounds, lengthen, path_search},
    },
    jobs::{job::Job, portfolio::Entry, solve::attempts::*, tuning::*},
    runtime::{Engine, Work, answered},
};

pub(super) const OPENING: Portfolio = &[
    // These need no move graph.
    Entry::always(|optimiser| optimiser.as_any_tour(by_contradiction)),
    Entry::when(|optimiser| optimiser.job.problem.geometry().is_dense(), |optimiser| optimiser.as_full_tour(by_greedy)),
    Entry::if_it_fits(Entry::when(
        |optimiser| optimiser.cells() > MOST_STEP_CELLS,
        |optimiser| optimiser.as_full_tour(by_tiles),
    )),
    Entry::if_it_fits(Entry::when(Optimiser::may_be_acyclic, Optimiser::by_peeling)),
    Entry::if_it_fits(Entry::always(|optimiser| optimiser.by_evidence(BoundKind::Cut))),
    Entry::if_it_fits(Entry::always(|optimiser| optimiser.by_evidence(BoundKind::Colours))),
    Entry::if_it_fits(Entry::when(
        |optimiser| optimiser.job.counts_steps(),
        |optimiser| optimiser.as_any_tour(by_reason_in_graph),
    )),
    Entry::if_it_fits(Entry::always(Optimiser::by_a_short_way)),
    Entry::if_it_fits(Entry::when(Optimiser::suits_trimming, |optimiser| optimiser.by_trimming(1))),
    Entry::if_it_fits(Entry::always(Optimiser::by_flow)),
    Entry::if_it_fits(Entry::when(Optimiser::may_be_full, |optimiser| optimiser.as_full_tour(by_reason_in_graph))),
    Entry::if_it_fits(Entry::when(Optimiser::may_be_full, |optimiser| optimiser.as_full_tour(by_reason_in_cover))),
    Entry::if_it_fits(Entry::when(Optimiser::may_be_full, |optimiser| optimiser.as_full_tour(by_reason_in_remainder))),
    Entry::if_it_fits(Entry::when(Optimiser::may_be_full, |optimiser| {
        optimiser.as_full_tour(|job| by_merging(job, Patience::Brief))
    })),
];

pub(super) const TURN: Portfolio = &[
    Entry::if_it_fits(Entry::when(Optimiser::is_due_for_parts, |optimiser| optimiser.by_parts(Engine::Auto))),
    Entry::if_it_fits(Entry::when(|optimiser| optimiser.incumbent.value().is_none(), Optimiser::by_a_short_way)),
    Entry::if_it_fits(Entry::when(
        |optimiser| optimiser.incumbent.value().is_none(),
        |optimiser| {
            let by_sat = optimiser.by_sat(optimiser.effort);
            optimiser.as_any_tour(by_sat).and_then(|_| optimiser.worked())
        },
    )),
    Entry::if_it_fits(Entry::when(Optimiser::suits_trimming, |optimiser| {
        optimiser.by_trimming(Work::MergedCell.within(optimiser.part()) / optimiser.cells() as u64)
    })),
    Entry::if_it_fits(Entry::always(Optimiser::by_detours)),
    Entry::if_it_fits(Entry::when(Optimiser::has_sums, Optimiser::by_asking_for_better)),
    Entry::if_it_fits(Entry::when(Optimiser::is_just_short, |optimiser| optimiser.as_full_tour(by_weights))),
    Entry::if_it_fits(Entry::always(Optimiser::by_sweeping)),
    Entry::if_it_fits(Entry::always(|optimiser| optimiser.by_branch_and_cut(optimiser.part()))),
    Entry::if_it_fits(Entry::always(Optimiser::by_every_path)),
    Entry::if_it_fits(Entry::when(Optimiser::may_be_full, |optimiser| {
        let by_sat = optimiser.by_sat(optimiser.effort);
        optimiser.as_full_tour(by_sat)
    })),
];

/// The sweep meets no path of a single cell.
pub(super) const FIRST_PATH: Portfolio =
    &[Entry::when(|optimiser| optimiser.incumbent.objective.is_length(), Optimiser::by_a_short_way)];
pub(super) const BACKTRACKING_ALONE: Portfolio = &[Entry::always(Optimiser::by_every_path)];

impl Optimiser {
    fn may_be_full(&self) -> bool {
        self.incumbent.bound() == self.cells() as i64
    }

    /// Whether to show that no full tour exists would all but settle the search.
    fn is_just_short(&self) -> bool {
        let size = (self.cells() as u64).saturating_mul(self.job.problem.geometry().most_arcs());
        self.may_be_full() && !self.incumbent.is_beaten_by(self.cells() as i64 - 2) && size <= self.part()
    }

    fn suits_trimming(&self) -> bool {
        self.cells() > 2 && self.job.constraints.are_within(trim::TAKES)
    }

    /// A tour of any length is a beginning, and a reason why there is none settles the search.
    fn as_any_tour(&mut self, attempt: impl FnOnce(&mut Job) -> Decision) -> Progress {
        match answered!(attempt(&mut self.job)?) {
            Outcome::Found(tour) => self.incumbent.offer(tour.sites, tour.engine)?,
            Outcome::Impossible(reason) => self.incumbent.rule_out_every_tour(reason)?,
            Outcome::Unknown(_) => {}
        }
        self.progress()
    }

    fn by_flow(&mut self) -> Progress {
        let (graph, budget) = (self.job.graph()?, &self.job.budget);
        for core in Core::all(&graph.problem, budget)? {
            self.incumbent.argue(budget.monitor.time("seeking a bound", || bounds::weights(&graph, &core, budget))?)?;
        }
        self.progress()
    }

    /// A full tour is the longest, and a reason why there is none is a bound.
    fn as_full_tour(&mut self, attempt: impl FnOnce(&mut Job) -> Decision) -> Progress {
        if self.full.is_none() {
            let full = self.job.problem.without_optional_cells();
            self.full = full.map(|full| self.job.for_problem(&full)).transpose()?;
        }
        let Some(full) = &mut self.full else { return self.progress() };
        match answered!(attempt(full)?) {
            Outcome::Found(tour) => self.incumbent.offer(tour.sites, tour.engine)?,
            Outcome::Impossible(reason) if reason.engine == Engine::Reason => {
                if reason.kind == ReasonKind::Cut {
                    self.incumbent.argue(Bound::argued(BoundKind::Cut, reason.sites.clone()))?;
                }
                self.incumbent
                    .argue(Bound { reason: Some(reason.into()), ..Bound::argued(BoundKind::NoTour, vec![]) })?;
            }
            Outcome::Impossible(reason) => {
                self.incumbent
                    .searched(check::short_of_a_tour(&self.job.problem, &self.job.budget)? as i64, reason.engine)?;
            }
            Outcome::Unknown(_) => {}
        }
        self.progress()
    }

    fn by_a_short_way(&mut self) -> Progress {
        if let Some(sites) = short_way::short_tour(&self.job.graph()?, &mut self.random, &self.job.budget)? {
            self.incumbent.offer_if_valid(sites, Engine::Greedy)?;
        }
        if self.incumbent.value().is_none() {
            self.offer_lone_tours()?;
        }
        self.progress()
    }

    fn by_trimming(&mut self, tries: u64) -> Progress {
        let (graph, circuit, budget) = (self.job.graph()?, self.job.circuit()?, &self.job.budget);
        for _ in 0..tries.max(1) {
            // A seed's low half blurs the cover, which leaves more cycles to merge.
            let seed = self.random.u64(..) << if self.random.bool() || tries <= 1 { 32 } else { 0 };
            let tour = budget.monitor.time("merging cycles", || {
                trim::long_tour(&graph, &circuit, seed, &self.job.window_solver(), budget)
            })?;
            if let Some(sites) = tour.filter(|sites| self.incumbent.is_beaten_by(sites.len() as i64)) {
                self.incumbent.offer_if_valid(sites, Engine::Merge)?;
            }
            if self.incumbent.is_settled() {
                break;
            }
        }
        self.worked()
    }

    fn by_detours(&mut self) -> Progress {
        let (pairs, effort, budget) = (self.pairs()?, self.part(), &self.job.budget);
        let run = || lengthen::run(&pairs, &mut self.incumbent, effort, &mut self.random, budget);
        answered!(budget.monitor.time("making detours", run)?);
        self.worked()
    }

    fn by_every_path(&mut self) -> Progress {
        let pairs = self.pairs()?;
        let effort = if self.suits_the_sweep() && !self.backtracking_leads() { self.part() } else { self.effort };
        let (incumbent, budget) = (&mut self.incumbent, &self.job.budget);
        let paths = self.paths.take().map_or_else(|| path_search(&pairs, budget), Ok)?;
        budget.monitor.time("backtracking", || self.paths.insert(paths).run(incumbent, effort, budget))?;
        self.worked()
    }
}

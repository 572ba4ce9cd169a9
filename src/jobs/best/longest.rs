//! The ladders for the longest path or cycle.

use super::quest::{Ladder, Progress, Quest};
use crate::{
    answer::{Bound, BoundKind, Outcome, ReasonKind},
    check::{self, Core},
    engines::{
        cover::{merge::Patience, trim},
        local::short_way,
        optimise::{bounds, lengthen, path_search},
    },
    jobs::{job::Job, ladder::Rung, solve::attempts::*, tuning::*},
    problem::Goal,
    runtime::{Engine, Work, answered},
};

pub(super) const OPENING: Ladder = &[
    // These need no move graph.
    Rung::always(|quest| quest.as_any_tour(by_contradiction)),
    Rung::when(|quest| quest.job.problem.geometry().is_dense(), |quest| quest.as_full_tour(by_greedy)),
    Rung::if_it_fits(Rung::when(|quest| quest.cells() > MOST_STEP_CELLS, |quest| quest.as_full_tour(by_tiles))),
    Rung::if_it_fits(Rung::always(|quest| quest.by_evidence(BoundKind::Cut))),
    Rung::if_it_fits(Rung::always(|quest| quest.by_evidence(BoundKind::Colours))),
    Rung::if_it_fits(Rung::when(|quest| quest.job.counts_steps(), |quest| quest.as_any_tour(by_reason_in_graph))),
    Rung::if_it_fits(Rung::always(Quest::by_a_short_way)),
    Rung::if_it_fits(Rung::when(Quest::suits_trimming, |quest| quest.by_trimming(1))),
    Rung::if_it_fits(Rung::always(Quest::by_flow)),
    Rung::if_it_fits(Rung::when(Quest::may_be_full, |quest| quest.as_full_tour(by_reason_in_graph))),
    Rung::if_it_fits(Rung::when(Quest::may_be_full, |quest| quest.as_full_tour(by_reason_in_cover))),
    Rung::if_it_fits(Rung::when(Quest::may_be_full, |quest| quest.as_full_tour(by_reason_in_remainder))),
    Rung::if_it_fits(Rung::when(Quest::may_be_full, |quest| {
        quest.as_full_tour(|job| by_merging(job, Patience::Brief))
    })),
];

pub(super) const TURN: Ladder = &[
    Rung::if_it_fits(Rung::when(|quest| quest.standing.value().is_none(), Quest::by_a_short_way)),
    Rung::if_it_fits(Rung::when(
        |quest| quest.standing.value().is_none(),
        |quest| {
            let by_sat = quest.by_sat();
            quest.as_any_tour(by_sat).and_then(|_| quest.worked())
        },
    )),
    Rung::if_it_fits(Rung::when(Quest::suits_trimming, |quest| {
        quest.by_trimming(Work::MergedCell.within(quest.part()) / quest.cells() as u64)
    })),
    Rung::if_it_fits(Rung::always(Quest::by_detours)),
    Rung::if_it_fits(Rung::when(Quest::has_sums, Quest::by_asking_for_better)),
    Rung::if_it_fits(Rung::when(Quest::is_just_short, |quest| quest.as_full_tour(by_weights))),
    Rung::if_it_fits(Rung::always(Quest::by_sweeping)),
    Rung::if_it_fits(Rung::always(Quest::by_every_path)),
    Rung::if_it_fits(Rung::when(Quest::may_be_full, |quest| {
        let by_sat = quest.by_sat();
        quest.as_full_tour(by_sat)
    })),
];

/// The sweep meets no path of a single cell.
pub(super) const FIRST_PATH: Ladder =
    &[Rung::when(|quest| quest.standing.goal == Goal::Longest, Quest::by_a_short_way)];
pub(super) const BACKTRACKING_ALONE: Ladder = &[Rung::always(Quest::by_every_path)];

impl Quest {
    fn may_be_full(&self) -> bool {
        self.standing.bound() == self.cells()
    }

    /// Whether to show that no full tour exists would all but settle the search.
    fn is_just_short(&self) -> bool {
        let size = (self.cells() as u64).saturating_mul(self.job.problem.geometry().most_arcs());
        self.may_be_full() && !self.standing.is_beaten_by(self.cells().saturating_sub(2)) && size <= self.part()
    }

    fn suits_trimming(&self) -> bool {
        self.cells() > 2 && self.job.constraints.are_within(trim::TAKES)
    }

    /// A tour of any length is a beginning, and a reason why there is none settles the search.
    fn as_any_tour(&mut self, attempt: impl FnOnce(&mut Job) -> Decision) -> Progress {
        match answered!(attempt(&mut self.job)?) {
            Outcome::Found(tour) => self.standing.offer(tour.sites, tour.engine)?,
            Outcome::Impossible(reason) => self.standing.rule_out_every_path(reason)?,
            Outcome::Unknown(_) => {}
        }
        self.progress()
    }

    fn by_flow(&mut self) -> Progress {
        let (graph, budget) = (self.job.graph()?, &self.job.budget);
        for core in Core::all(&graph.problem, budget)? {
            self.standing.argue(budget.monitor.time("seeking a bound", || bounds::weights(&graph, &core, budget))?)?;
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
            Outcome::Found(tour) => self.standing.offer(tour.sites, tour.engine)?,
            Outcome::Impossible(reason) if reason.engine == Engine::Reason => {
                if reason.kind == ReasonKind::Cut {
                    self.standing.argue(Bound::argued(BoundKind::Cut, reason.sites.clone()))?;
                }
                self.standing
                    .argue(Bound { reason: Some(reason.into()), ..Bound::argued(BoundKind::NoTour, vec![]) })?;
            }
            Outcome::Impossible(reason) => {
                self.standing.searched(check::short_of_a_tour(&self.job.problem, &self.job.budget)?, reason.engine)?;
            }
            Outcome::Unknown(_) => {}
        }
        self.progress()
    }

    fn by_a_short_way(&mut self) -> Progress {
        if let Some(sites) = short_way::short_tour(&self.job.graph()?, &mut self.random, &self.job.budget)? {
            self.standing.offer_if_valid(sites, Engine::Greedy)?;
        }
        if self.standing.value().is_none() {
            self.offer_a_lone_tour()?;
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
            if let Some(sites) = tour.filter(|sites| self.standing.is_beaten_by(sites.len())) {
                self.standing.offer_if_valid(sites, Engine::Merge)?;
            }
            if self.standing.is_settled() {
                break;
            }
        }
        self.worked()
    }

    fn by_detours(&mut self) -> Progress {
        let (pairs, effort, budget) = (self.pairs()?, self.part(), &self.job.budget);
        let run = || lengthen::run(&pairs, &mut self.standing, effort, &mut self.random, budget);
        answered!(budget.monitor.time("making detours", run)?);
        self.worked()
    }

    fn by_every_path(&mut self) -> Progress {
        let pairs = self.pairs()?;
        let effort = if self.suits_the_sweep() && !self.backtracking_leads() { self.part() } else { self.effort };
        let (standing, budget) = (&mut self.standing, &self.job.budget);
        let paths = self.paths.take().map_or_else(|| path_search(&pairs, budget), Ok)?;
        budget.monitor.time("backtracking", || self.paths.insert(paths).run(standing, effort, budget))?;
        self.worked()
    }
}

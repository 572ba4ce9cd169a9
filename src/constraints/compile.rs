//! Compiles the rules of a problem into constraints of a few [`Kind`]s. Past this point no code sees a rule.
//!
//! It builds no move graph, so the engines for huge boards can use its result too.

use std::sync::Arc;

use itertools::Itertools;

use super::{Kind, Linear, NONE, presolve::Presolver};
use crate::{
    problem::{Family, Move, Problem, Rule, Site, Symmetry, ordered},
    runtime::{Attempt, Budget, Engine, Result},
};

/// In a fixed or a banned move, it stands for the hub: the move makes the other cell an end of the tour.
pub(crate) const HUB: Site = NONE;

/// The constraints, on the sites of the problem. A [`Graph`](super::Graph) restates them on its vertices.
#[derive(Default)]
pub(crate) struct Constraints {
    kinds: Vec<Kind>,
    /// The cells that may not be skipped, in order, unless those are all.
    pub required: Option<Vec<Site>>,
    /// The moves that the pins force, each in its direction.
    pub played: Vec<Move>,
    /// Sorted, each with its lower site first.
    pub fixed: Vec<Move>,
    /// Sorted. A banned arc has its direction, and any other move has its lower site first.
    pub banned: Vec<Move>,
    /// Whether any two moves that cross are in conflict. They are many, so they are not listed until an engine asks.
    pub is_uncrossed: bool,
    pub conflicts: Vec<[Move; 2]>,
    pub sums: Vec<Linear>,
    /// Why no tour meets the requirements, if their bounds alone show that. One of the sums is then absurd.
    pub contradiction: Option<String>,
    pub symmetry: Option<Symmetry>,
    pub order: Vec<Site>,
    pub step_sums: Vec<Family>,
}

impl Constraints {
    pub fn of(problem: &Problem, budget: &Budget) -> Result<Arc<Self>> {
        let required = problem.has_optional_cells().then(|| problem.required_sites());
        let mut all = Self { required, played: problem.played_moves(), ..Self::default() };
        for rule in problem.rules() {
            match rule {
                Rule::OneWay(_) => {}
                Rule::Via(_) => all.order = problem.waypoints().to_vec(),
                Rule::Symmetry(symmetry) => all.symmetry = Some(*symmetry),
                Rule::Magic(lines) => all.step_sums = problem.geometry().magic_lines(*lines),
                Rule::Require(requirements) => Presolver::new(problem, &mut all, budget).add_all(requirements)?,
            }
        }
        let present = [
            (Kind::Steps, problem.stretches().is_none()),
            (Kind::StepSums, !all.step_sums.is_empty()),
            (Kind::Skips, all.required.is_some()),
            (Kind::Arcs, problem.arcs().is_some()),
            (Kind::FixedMoves, !all.fixed.is_empty()),
            (Kind::BannedMoves, !all.banned.is_empty()),
            (Kind::Conflicts, !all.conflicts.is_empty() || (all.is_uncrossed && problem.geometry().has_crossings())),
            (Kind::Sums, !all.sums.is_empty()),
            (Kind::Symmetry, all.symmetry.is_some()),
            (Kind::Order, !all.order.is_empty()),
        ];
        all.kinds = present.into_iter().filter_map(|(kind, is_present)| is_present.then_some(kind)).collect();
        Ok(all.into())
    }

    pub fn has(&self, kind: Kind) -> bool {
        self.kinds.contains(&kind)
    }

    pub fn has_any(&self, kinds: &[Kind]) -> bool {
        kinds.iter().any(|&kind| self.has(kind))
    }

    /// The first kind that is not among these.
    pub fn beyond(&self, kinds: &[Kind]) -> Option<Kind> {
        self.kinds.iter().copied().find(|kind| !kinds.contains(kind))
    }

    pub fn are_within(&self, kinds: &[Kind]) -> bool {
        self.beyond(kinds).is_none()
    }

    /// Declines, unless the engine takes every kind that there is.
    pub fn suit(&self, engine: Engine, takes: &[Kind]) -> Attempt<()> {
        match self.beyond(takes) {
            Some(kind) => Attempt::Declined(format!("the {engine} engine cannot honour {kind}").into()),
            None => Attempt::Answered(()),
        }
    }

    /// Whether a map of the cells keeps those that are required, and all that is said of undirected moves.
    pub fn are_kept_by(&self, image: &[Site]) -> bool {
        let map = |site: Site| if site == HUB { HUB } else { image[site as usize] };
        let map_move = |&(a, b): &Move| ordered((map(a), map(b)));
        let keeps = |moves: &[Move]| moves.iter().all(|one| moves.binary_search(&map_move(one)).is_ok());
        let map_pair = |pair: &[Move; 2]| {
            let [one, other] = pair.each_ref().map(map_move);
            [one.min(other), one.max(other)]
        };
        self.required.iter().all(|sites| sites.iter().all(|&site| sites.binary_search(&map(site)).is_ok()))
            && keeps(&self.fixed)
            && keeps(&self.banned)
            && self.conflicts.iter().all(|pair| self.conflicts.binary_search(&map_pair(pair)).is_ok())
            && self.sums.iter().map(|sum| sum.mapped(map)).sorted().eq(self.sums.iter().cloned())
    }
}

//! Draws a reason that is about the arcs of a directed graph.

use fixedbitset::FixedBitSet;
use itertools::Itertools;
use svg::node::element::Group;

use super::{
    canvas::Canvas,
    ink::{self, GREEN, INK, ORANGE, SKY, filled, stroked},
    reason::MOST_MOVES_OF_REASON,
};
use crate::{
    answer::{Reason, ReasonKind},
    check::directed::{onward, reach, usable_arcs},
    problem::Site,
    runtime::{Budget, Result},
};

/// What the colours mean.
pub(super) fn key(kind: ReasonKind) -> &'static str {
    match kind {
        ReasonKind::Trap => "No arc leaves the orange vertices.",
        ReasonKind::Fork => "One of the two reaches the orange vertices, the other the blue, and both the green.",
        ReasonKind::FewSuccessors => "Orange vertices need a successor, blue ones can be one, and green ones are both.",
        _ => "Orange vertices need a predecessor, blue ones can be one, and green ones are both.",
    }
}

impl Canvas<'_> {
    /// Colours two sets and their overlap, and draws the arcs that the argument follows.
    pub fn directed_reason(&self, reason: &Reason, budget: &Budget) -> Result<Group> {
        let is_forwards = reason.kind != ReasonKind::FewPredecessors;
        let arcs = usable_arcs(self.problem, budget)?;
        let arcs = if is_forwards { arcs } else { arcs.reversed() };
        let own: FixedBitSet = reason.sites.iter().map(|&site| site as usize).collect();
        let (one, other) = match (reason.kind, &reason.sites[..]) {
            (ReasonKind::Trap, _) => (own, FixedBitSet::new()),
            (ReasonKind::Fork, &[one, other]) => (reach(&arcs, one, budget)?, reach(&arcs, other, budget)?),
            (_, sites) => (own, onward(&arcs, sites)),
        };
        let sites = |set: &mut dyn Iterator<Item = usize>| set.map(|site| site as Site).collect_vec();
        let tails = if reason.kind == ReasonKind::Fork { sites(&mut one.union(&other)) } else { reason.sites.clone() };
        let moves = tails.iter().flat_map(|&a| arcs.of(a).iter().map(move |&b| if is_forwards { (a, b) } else { (b, a) }));
        let mut moves = moves.take(MOST_MOVES_OF_REASON + 1).collect_vec();
        if moves.len() > MOST_MOVES_OF_REASON || !self.is_legible() {
            moves.clear();
        }
        let lines = moves.iter().map(|&(from, to)| ink::joined(self.drawing.segments(from, to))).collect();
        let lines = vec![
            stroked(lines, INK, 1.0).set("class", "moves"),
            filled(self.arrowheads(moves, 0.24), INK).set("class", "heads"),
        ];
        let coloured =
            [sites(&mut one.difference(&other)), sites(&mut other.difference(&one)), sites(&mut one.intersection(&other))];
        let parts = coloured.into_iter().zip([ORANGE, SKY, GREEN]).filter(|(sites, _)| !sites.is_empty());
        Ok(self.coloured(parts.map(|(sites, colour)| self.cells(sites, colour)), lines, self.clues()))
    }
}

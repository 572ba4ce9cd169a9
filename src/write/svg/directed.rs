//! Draws a reason that is about the arcs of a directed graph.

use fixedbitset::FixedBitSet;
use itertools::{Itertools, izip};
use svg::node::element::Group;

use super::{
    canvas::Canvas,
    ink::{self, GREEN, INK, ORANGE, SKY, filled, stroked},
    key::{Key, Sample},
    reason::MOST_MOVES_OF_REASON,
};
use crate::{
    answer::{Reason, ReasonKind},
    check::directed::{onward, reach, usable_arcs},
    problem::Site,
    runtime::{Budget, Result},
};

/// What holds of the vertices of the first set alone, of the second alone, and of both.
fn meanings(kind: ReasonKind) -> [&'static str; 3] {
    match kind {
        ReasonKind::Trap => ["have no arc to any other", "", ""],
        ReasonKind::Fork => {
            ["are reached from the first of the two", "are reached from the second", "are reached from both"]
        }
        ReasonKind::FewSuccessors => {
            ["need a successor", "can be such a successor", "need a successor, and can be one"]
        }
        _ => ["need a predecessor", "can be such a predecessor", "need a predecessor, and can be one"],
    }
}

impl Canvas<'_> {
    /// Colours two sets and their overlap, and draws the arcs that the argument follows.
    pub fn directed(&self, reason: &Reason, key: &mut Key, budget: &Budget) -> Result<Group> {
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
        let moves =
            tails.iter().flat_map(|&a| arcs.of(a).iter().map(move |&b| if is_forwards { (a, b) } else { (b, a) }));
        let mut moves = moves.take(MOST_MOVES_OF_REASON + 1).collect_vec();
        if moves.len() > MOST_MOVES_OF_REASON || !self.is_legible() {
            moves.clear();
        }
        if !moves.is_empty() {
            key.add(Sample::Line(INK, 1.0), "A dark arrow is an arc that the argument counts.");
        }
        let lines = moves.iter().map(|&(from, to)| ink::joined(self.drawing.segments(from, to))).collect();
        let lines = vec![
            stroked(lines, INK, 1.0).set("class", "moves"),
            filled(self.arrowheads(moves, 0.24), INK).set("class", "heads"),
        ];
        let coloured = [
            sites(&mut one.difference(&other)),
            sites(&mut other.difference(&one)),
            sites(&mut one.intersection(&other)),
        ];
        let (inks, mut parts) = ([(ORANGE, "orange"), (SKY, "blue"), (GREEN, "green")], Vec::new());
        for (sites, (colour, name), meaning) in izip!(coloured, inks, meanings(reason.kind)) {
            if !sites.is_empty() {
                key.add(Sample::Fills(vec![colour]), format!("The {name} vertices {meaning}."));
                parts.push(self.cells(sites, colour));
            }
        }
        Ok(self.coloured(parts, lines, self.clues()))
    }
}

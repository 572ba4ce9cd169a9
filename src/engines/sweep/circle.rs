//! Stands the frontier on a circle so that no paths cross, where the board allows that. See `planar`.

use itertools::Itertools;

use super::{
    slots::{MOST_SLOTS, Pattern, Slot, ends, one},
    stage::Stage,
};
use crate::{constraints::Graph, problem::Vertex};

/// The order of the frontier's vertices.
pub(super) struct Circle {
    /// For each slot, a 1 in the digit of each slot that comes before it.
    earlier: [Pattern; MOST_SLOTS],
}

impl Circle {
    /// How many of the pattern's ends come before that slot.
    #[inline]
    pub fn place(&self, slot: Slot, pattern: Pattern) -> Slot {
        (self.earlier[slot as usize] & pattern).count_ones() as Slot
    }

    /// The pattern's ends, in order.
    pub fn ends(&self, pattern: Pattern) -> Vec<Slot> {
        ends(pattern).sorted_by_key(|&slot| self.earlier[slot as usize]).collect()
    }

    /// The circle before each stage of a line, and after the last. It tries the vertices' order along either
    /// axis of a board, and along either diagonal, for a frontier like a staircase. The hub comes first.
    pub fn all(graph: &Graph, stages: &[Stage]) -> Option<Vec<Self>> {
        let layout = Some(graph.problem.layout()).filter(|layout| layout.is_board() && layout.sides().len() == 2)?;
        let (row, col) = (layout.coordinate(0), layout.coordinate(1));
        [(0, 1), (1, 0), (-1, 1), (1, 1)].into_iter().find_map(|(down, across): (i64, i64)| {
            let along = |site| down * i64::from(row(site)) + across * i64::from(col(site));
            Self::by_key(stages, |vertex| ((vertex as usize) < graph.len()).then(|| along(graph.site(vertex))))
        })
    }

    /// `None` unless every stage joins only vertices that have no third between them, which could be an end.
    fn by_key(stages: &[Stage], key: impl Fn(Vertex) -> Option<i64>) -> Option<Vec<Self>> {
        let (mut frontier, mut circles) = (Vec::<(Vertex, Slot)>::new(), vec![Self::of(&[])]);
        let key = |vertex| (key(vertex), vertex);
        for stage in stages {
            let was_held = frontier.iter().any(|&(vertex, _)| vertex == stage.vertex);
            frontier.retain(|&(vertex, _)| vertex != stage.vertex);
            let near = stage.neighbours.iter().map(|next| next.vertex).chain(was_held.then_some(stage.vertex));
            for [a, b] in near.map(key).sorted().array_combinations() {
                let others = frontier.iter().map(|&(vertex, _)| key(vertex)).filter(|other| ![a, b].contains(other));
                if !others.map(|other| a < other && other < b).all_equal() {
                    return None;
                }
            }
            frontier.extend(stage.neighbours.iter().map(|next| (next.vertex, next.slot)));
            frontier.sort_by_key(|&(vertex, _)| key(vertex));
            frontier.dedup();
            circles.push(Self::of(&frontier));
        }
        Some(circles)
    }

    fn of(frontier: &[(Vertex, Slot)]) -> Self {
        let (mut earlier, mut so_far) = ([0; MOST_SLOTS], 0);
        for &(_, slot) in frontier {
            earlier[slot as usize] = so_far;
            so_far |= one(slot);
        }
        Self { earlier }
    }
}

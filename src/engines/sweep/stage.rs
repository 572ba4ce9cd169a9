//! A stage of the sweep: the ways to choose one vertex's remaining edges.
//!
//! A choice applies to the patterns in which the settled vertex lacks exactly the edges that the
//! choice adds, and in which their other ends have room. It clears the settled vertex's digit, and
//! adds 1 to the digit of each other end. If the vertex in slot 0 has waiting neighbours in slots 1
//! and 2, its choices are these, with slot 0 as the last digit:
//!
//! | Edges to | Applies to            | Gives                |
//! |----------|-----------------------|----------------------|
//! | neither  | `y x 2`               | `y x 0`              |
//! | 1        | `y x 1`, if x < 2     | `y x+1 0`            |
//! | 2        | `y x 1`, if y < 2     | `y+1 x 0`            |
//! | 1 and 2  | `y x 0`, if both < 2  | `y+1 x+1 0`          |
//!
//! An optional vertex has one more choice, which applies to `y x 0` and adds no edge. Once every required vertex
//! is settled or in the frontier, each choice with edges has a twin that closes the cycle. The twin applies where
//! it joins the only two ends and leaves no required vertex short, and it marks the pattern as closed.
//!
//! A choice that leaves out a fixed edge is not listed. On a folded board an edge may stand for
//! several ways, and a choice is listed once for each. If the cycle must have an odd number of twisted
//! edges, it is also listed for both values that the pattern's bit for that can have before it.
//!
//! A vertex between the two `halves` of a board chooses only among its edges in one half, and goes on waiting.

use itertools::{Itertools, iproduct};

use super::{
    frontier::Needs,
    slots::{CLOSED, ONES, Pattern, Slot, TWISTED, digit, one},
};
use crate::{
    constraints::{Cover, reduce::Ways},
    problem::Vertex,
};

/// The bit of a choice's `taken` which says that it skips the vertex.
pub(super) const SKIP: Pattern = 1 << 63;

pub(super) struct Stage {
    pub vertex: Vertex,
    pub neighbours: Vec<Neighbour>,
    /// The slot that the vertex frees, if it is settled. A new vertex may take it over in the same stage.
    pub freed: Option<Slot>,
    pub choices: Vec<Choice>,
    pub needs: Needs,
}

/// A waiting neighbour of the vertex that is settled.
pub(super) struct Neighbour {
    pub slot: Slot,
    pub vertex: Vertex,
    pub ways: Ways,
    pub is_fixed: bool,
}

/// The slots of the near ends that a choice joins.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Edges {
    None,
    /// The settled vertex's path goes on to the second slot.
    Onward(Slot, Slot),
    /// Two waiting vertices are joined, by one edge or by two through the stage's vertex.
    Between(Slot, Slot),
}

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Choice {
    pub edges: Edges,
    /// A 1 in the digit of each neighbour that gets an edge, or else [`SKIP`].
    pub taken: Pattern,
    /// In the digit of each neighbour that gets an edge, which of its ways that takes. The straight ones come first.
    pub ways: Pattern,
    /// The digits that are taken away first: the edges that the settled vertex must have already.
    before: Pattern,
    /// The edges that each waiting vertex gains.
    added: Pattern,
    /// The bits that must be 0 once `before` is taken away, so that there is room for those.
    room: Pattern,
}

impl Choice {
    pub fn closes(&self) -> bool {
        self.added & CLOSED != 0
    }

    /// The twin that closes the cycle, given the digits of the `required` vertices.
    fn closing(self, settled: Slot, required: Pattern) -> Option<Self> {
        let full = self.taken | required;
        // A vertex that takes over the settled one's slot is new, so this stage cannot make it full.
        (self.edges != Edges::None && digit(full, settled) == 0).then(|| Self {
            before: self.before | (2 * full - self.taken),
            added: (self.added & TWISTED) | (2 * full) | CLOSED,
            room: self.room | ONES | (3 * full),
            ..self
        })
    }
}

impl Stage {
    /// Settles the vertex in that slot. `last` is the pattern that the sweep must end with.
    pub fn settling(
        vertex: Vertex,
        is_optional: bool,
        slot: Slot,
        neighbours: Vec<Neighbour>,
        needs: Needs,
        last: Pattern,
    ) -> Self {
        let ways_to = |&Neighbour { slot, ways: [straight, twisted], .. }: &Neighbour| {
            (0..straight + twisted)
                .map(move |way| (slot, if way < straight { 0 } else { TWISTED }, Pattern::from(way) * one(slot)))
        };
        let ways = neighbours.iter().flat_map(ways_to).collect_vec();
        let singles = ways.iter().map(|&(a, twist, way)| (Edges::Onward(slot, a), one(slot), one(a), twist, way));
        let pairs = ways.iter().array_combinations().filter(|[a, b]| a.0 != b.0);
        let pairs = pairs.map(|[a, b]| (Edges::Between(a.0, b.0), 0, one(a.0) | one(b.0), a.1 ^ b.1, a.2 | b.2));
        let skip = is_optional.then_some((Edges::None, 0, SKIP, 0, 0));
        let all =
            [(Edges::None, 2 * one(slot), 0, 0, 0)].into_iter().chain(skip).chain(singles).chain(pairs).collect_vec();
        let choices = iproduct!([0, last & TWISTED].into_iter().dedup(), all);
        let choices = choices.map(|(so_far, (edges, before, taken, twist, ways))| {
            // A digit's high bit says that its vertex is full.
            let room = (3 * one(slot)) | TWISTED | taken << 1 | if edges == Edges::None { 0 } else { CLOSED };
            Choice { edges, taken, ways, before: before | so_far, added: (taken & ONES) | (so_far ^ twist), room }
        });
        let mut choices = with_the_fixed(choices, &neighbours);
        choices.extend(choices.iter().filter_map(|choice| choice.closing(slot, needs.to_close?)).collect_vec());
        Self { choices, vertex, neighbours, freed: Some(slot), needs }
    }

    /// Chooses up to two of these edges of the vertex in that slot, which goes on waiting.
    pub fn offering(vertex: Vertex, slot: Slot, neighbours: Vec<Neighbour>, needs: Needs) -> Self {
        let choice = |edges, others: Pattern, own: Pattern| {
            let room = (others << 1) | ([0, 2, 3][own as usize] * one(slot));
            Choice { edges, taken: others, ways: 0, before: 0, added: others + own * one(slot), room }
        };
        let slots = || neighbours.iter().map(|next| next.slot);
        let singles = slots().map(|a| choice(Edges::Between(slot, a), one(a), 1));
        let pairs = slots().array_combinations().map(|[a, b]| choice(Edges::Between(a, b), one(a) | one(b), 2));
        let choices = [choice(Edges::None, 0, 0)].into_iter().chain(singles).chain(pairs);
        Self { choices: with_the_fixed(choices, &neighbours), vertex, neighbours, freed: None, needs }
    }

    pub fn bytes(&self) -> usize {
        size_of::<Self>() + size_of_val(&self.choices[..]) + size_of_val(&self.neighbours[..])
    }

    /// Whether this stage of one plan gives all the states that a stage of another does, with their counts.
    pub fn stands_in_for(&self, other: &Self) -> bool {
        (self.freed, &self.choices) == (other.freed, &other.choices) && self.needs.follow_from(&other.needs)
    }

    /// Whether the digit of that slot may be another after this stage.
    pub fn changes(&self, slot: Slot) -> bool {
        self.freed == Some(slot) || self.choices.iter().any(|choice| !choice.closes() && digit(choice.added, slot) > 0)
    }

    pub fn chosen_neighbours(&self, choice: &Choice) -> impl Iterator<Item = Vertex> {
        self.chosen_ways(choice).map(|(next, _)| next)
    }

    /// Each neighbour that gets an edge, with the number of the way to it.
    pub fn chosen_ways(&self, choice: &Choice) -> impl Iterator<Item = (Vertex, u8)> {
        let chosen = self.neighbours.iter().filter(|next| digit(choice.taken, next.slot) == 1);
        chosen.map(|next| (next.vertex, digit(choice.ways, next.slot) as u8))
    }

    /// The pattern after this stage of a cover that had this one before it.
    pub fn following(&self, pattern: Pattern, cover: &Cover) -> Pattern {
        let linked = self.neighbours.iter().filter(|next| cover.is_linked(self.vertex, next.vertex));
        (pattern & !self.freed.map_or(0, |slot| 3 * one(slot))) + linked.map(|next| one(next.slot)).sum::<Pattern>()
    }

    /// The pattern after a choice, if it applies. For one choice, this keeps patterns in order.
    #[inline]
    pub fn after(&self, pattern: Pattern, choice: &Choice) -> Option<Pattern> {
        // The settled vertex's digit becomes 0 only if it is the one that the choice asks for.
        let others = pattern ^ choice.before;
        let next = others + choice.added;
        ((others & choice.room == 0) & self.needs.are_met_by(next)).then_some(next)
    }

    /// A bound on the patterns that lead to this one or a lower one, where no edge is twisted.
    pub fn highest_source(&self, pattern: Pattern) -> Pattern {
        pattern + self.freed.map_or(0, |slot| 2 * one(slot))
    }

    /// The only pattern from which a choice can lead to this one.
    #[inline]
    pub fn before(&self, pattern: Pattern, choice: &Choice) -> Option<Pattern> {
        // A digit that is too small borrows from the next, which sets its high bit.
        let others = pattern.wrapping_sub(choice.added);
        (others & choice.room == 0).then_some(others | choice.before)
    }
}

fn with_the_fixed(choices: impl Iterator<Item = Choice>, neighbours: &[Neighbour]) -> Vec<Choice> {
    let fixed: Pattern = neighbours.iter().filter(|next| next.is_fixed).map(|next| one(next.slot)).sum();
    choices.filter(|choice| choice.taken & fixed == fixed).collect()
}

#[cfg(test)]
mod tests {
    use super::{
        super::{Plan, fixtures},
        *,
    };

    /// The pairs of neighbours that the first vertex may choose.
    fn first_choices(plan: &Plan) -> Vec<Vec<Vertex>> {
        let stage = &plan.branches[0].stages[0];
        let applicable = stage.choices.iter().filter(|choice| stage.after(0, choice).is_some());
        applicable.map(|choice| stage.chosen_neighbours(choice).collect()).collect()
    }

    #[test]
    fn a_fixed_edge_is_in_every_choice() {
        let edges = fixtures::complete(4);
        assert_eq!(first_choices(&fixtures::plan(4, &edges, &[]).unwrap()), [[1, 2], [1, 3], [2, 3]]);
        assert_eq!(first_choices(&fixtures::plan(4, &edges, &[(0, 3)]).unwrap()), [[1, 3], [2, 3]]);
    }

    #[test]
    fn a_neighbour_with_no_other_way_gets_its_edge() {
        // Vertices 1 and 3 have only two neighbours, so each needs its edge from 0.
        let plan = fixtures::plan(4, &[(0, 1), (0, 2), (0, 3), (1, 2), (2, 3)], &[]).unwrap();
        assert_eq!(first_choices(&plan), [[1, 3]]);
    }

    #[test]
    fn a_choice_keeps_patterns_in_order_and_can_be_undone() {
        let plan = fixtures::plan(6, &fixtures::complete(6), &[]).unwrap();
        let patterns = (0..one(5)).filter(|&pattern| (0..5).all(|slot| digit(pattern, slot) < 3)).collect_vec();
        let stage = &plan.branches[0].stages[1];
        for choice in &stage.choices {
            let steps = patterns.iter().filter_map(|&from| Some((from, stage.after(from, choice)?))).collect_vec();
            assert!(!steps.is_empty() && steps.is_sorted_by(|a, b| a.1 < b.1));
            assert!(
                steps
                    .iter()
                    .all(|&(from, to)| patterns.contains(&(to & !CLOSED)) && stage.before(to, choice) == Some(from))
            );
        }
    }
}

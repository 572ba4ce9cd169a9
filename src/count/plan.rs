//! The sweep's stages: for each vertex, the ways to choose its remaining edges.
//!
//! The plan depends only on the graph and the order, so all that concerns vertices is worked out
//! here, once. The sweep itself sees only slots.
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
//! A choice that leaves out a fixed edge is not listed. On a folded board an edge may stand for
//! several ways, and a choice is listed once for each. If the cycle must have an odd number of twisted
//! edges, it is also listed for both values that the pattern's bit for that can have before it.

use itertools::{Itertools, iproduct};

use super::{
    order::Order,
    slots::{MOST_SLOTS, Pattern, Slot, TWISTED, digit, one},
};
use crate::{
    graph::{Circuit, NONE},
    problem::{Budget, Result, Vertex},
    reduce::Ways,
};

pub(crate) struct Plan {
    pub(super) stages: Vec<Stage>,
    /// The width of the widest frontier.
    pub(super) slots: usize,
    /// A rough estimate of the states that the sweep passes through.
    pub cost: f64,
    /// The pattern after the last stage.
    pub(super) last: Pattern,
}

pub(super) struct Stage {
    pub vertex: Vertex,
    /// Its waiting neighbours.
    neighbours: Vec<(Slot, Vertex)>,
    /// The slot of the vertex that is settled. A new vertex may take it over in the same stage.
    pub slot: Slot,
    pub choices: Vec<Choice>,
    /// A 1 in the digit of each vertex with one waiting neighbour left. It must have an edge by now.
    need_one: Pattern,
    /// A 2 in the digit of each vertex with no waiting neighbour left. It must have both by now.
    need_two: Pattern,
    /// The pattern in which every vertex has two edges, so that the cycle may close. There is none
    /// while some vertex has yet to join the frontier.
    pub finished: Option<Pattern>,
}

/// The slots of the waiting neighbours that get an edge from the settled vertex.
#[derive(Clone, Copy)]
pub(super) enum Edges {
    None,
    One(Slot),
    Two(Slot, Slot),
}

#[derive(Clone, Copy)]
pub(super) struct Choice {
    pub edges: Edges,
    /// The edges that the settled vertex must have already, as a digit at its slot.
    before: Pattern,
    /// A 1 in the digit of each slot that gets an edge.
    added: Pattern,
}

impl Stage {
    pub fn chosen_neighbours(&self, choice: &Choice) -> impl Iterator<Item = Vertex> {
        self.neighbours.iter().filter(|&&(slot, _)| digit(choice.added, slot) == 1).map(|&(_, neighbour)| neighbour)
    }

    /// The bits that every choice clears before it adds its own.
    #[inline]
    fn cleared(&self) -> Pattern {
        (3 * one(self.slot)) | TWISTED
    }

    /// The pattern after a choice, if it applies. For one choice, this keeps patterns in order.
    #[inline]
    pub fn after(&self, pattern: Pattern, choice: &Choice) -> Option<Pattern> {
        // The settled vertex's digit becomes 0 only if it is the one that the choice asks for.
        let others = pattern ^ choice.before;
        let next = others + choice.added;
        // A digit's high bit says that its vertex is full, and either bit says that it has an edge.
        let applies = others & (self.cleared() | (choice.added << 1)) == 0;
        let can_go_on = (next | next >> 1) & self.need_one == self.need_one && next & self.need_two == self.need_two;
        (applies & can_go_on).then_some(next)
    }

    /// The only pattern from which a choice can lead to this one.
    #[inline]
    pub fn before(&self, pattern: Pattern, choice: &Choice) -> Option<Pattern> {
        let others = pattern.wrapping_sub(choice.added);
        let applies = ((pattern | pattern >> 1) & choice.added == choice.added) & (others & self.cleared() == 0);
        applies.then_some(others | choice.before)
    }
}

impl Plan {
    /// `None` if the frontier is too wide for a sweep.
    pub fn new(
        order: Order,
        circuit: &Circuit,
        ways: &dyn Fn(Vertex, Vertex) -> Ways,
        must_twist: bool,
        budget: &Budget,
    ) -> Result<Option<Self>> {
        let last = if must_twist { TWISTED } else { 0 };
        let Order { cells: mut order, cost } = order;
        order.extend(Some(circuit.hub).filter(|&hub| hub != NONE));
        let mut frontier = Frontier {
            circuit,
            ways,
            last,
            slots: Vec::new(),
            is_settled: vec![false; circuit.len()],
            waiting_around: circuit.moves.vertices().map(|vertex| circuit.moves.degree(vertex)).collect(),
            unseen: circuit.len(),
        };
        let (mut stages, mut bytes) = (Vec::<Stage>::new(), 0);
        for vertex in order {
            budget.poll(stages.len())?;
            let Some(stage) = frontier.settle(vertex) else { return Ok(None) };
            bytes += size_of::<Stage>() + size_of_val(&stage.choices[..]);
            budget.afford(2 * bytes as u64, "the plan of the sweep")?;
            stages.push(stage);
        }
        stages.last_mut().into_iter().for_each(|stage: &mut Stage| stage.need_two |= last);
        Ok(Some(Self { stages, slots: frontier.slots.len(), cost, last }))
    }
}

struct Frontier<'a> {
    circuit: &'a Circuit,
    ways: &'a dyn Fn(Vertex, Vertex) -> Ways,
    last: Pattern,
    /// The vertex in each slot, or [`NONE`].
    slots: Vec<Vertex>,
    is_settled: Vec<bool>,
    /// For each vertex, how many of its neighbours are waiting.
    waiting_around: Vec<usize>,
    /// The vertices that have not had a slot yet.
    unseen: usize,
}

impl Frontier<'_> {
    /// The vertex's slot, which is the lowest free one if it has none yet. `None` if none is free.
    fn slot_of(&mut self, vertex: Vertex) -> Option<Slot> {
        let known = self.slots.iter().position(|&held| held == vertex);
        let slot = known.or_else(|| self.slots.iter().position(|&held| held == NONE)).unwrap_or(self.slots.len());
        self.slots.resize(self.slots.len().max(slot + 1), NONE);
        self.slots[slot] = vertex;
        self.unseen -= usize::from(known.is_none());
        (slot < MOST_SLOTS).then_some(slot as Slot)
    }

    fn choices(&self, vertex: Vertex, slot: Slot, neighbours: &[(Slot, Vertex)]) -> impl Iterator<Item = Choice> {
        let ways_to = |&(target, next): &(Slot, Vertex)| {
            let [straight, twisted] = (self.ways)(vertex, next);
            (0..straight + twisted).map(move |way| (target, if way < straight { 0 } else { TWISTED }))
        };
        let ways = neighbours.iter().flat_map(ways_to).collect_vec();
        let singles = ways.iter().map(|&(a, twist)| (Edges::One(a), one(slot), one(a), twist));
        let pairs = ways.iter().array_combinations().filter(|[a, b]| a.0 != b.0);
        let pairs = pairs.map(|[&(a, first), &(b, second)]| (Edges::Two(a, b), 0, one(a) | one(b), first ^ second));
        let all = [(Edges::None, 2 * one(slot), 0, 0)].into_iter().chain(singles).chain(pairs).collect_vec();
        iproduct!([0, self.last].into_iter().dedup(), all).map(|(so_far, (edges, before, added, twist))| Choice {
            edges,
            before: before | so_far,
            added: added | (so_far ^ twist),
        })
    }

    fn settle(&mut self, vertex: Vertex) -> Option<Stage> {
        let slot = self.slot_of(vertex)?;
        self.slots[slot as usize] = NONE;
        self.is_settled[vertex as usize] = true;
        let (mut neighbours, mut required) = (Vec::new(), 0);
        for &next in self.circuit.moves.of(vertex) {
            if !self.is_settled[next as usize] {
                self.waiting_around[next as usize] -= 1;
                let target = self.slot_of(next)?;
                neighbours.push((target, next));
                required |= if self.circuit.is_fixed(vertex, next) { one(target) } else { 0 };
            }
        }
        let choices =
            self.choices(vertex, slot, &neighbours).filter(|choice| choice.added & required == required).collect();

        let slots_with = |is_meant: fn(usize) -> bool| -> Pattern {
            let held = (0..)
                .zip(&self.slots)
                .filter(|&(_, &held)| held != NONE && is_meant(self.waiting_around[held as usize]));
            held.map(|(slot, _)| one(slot)).sum()
        };
        Some(Stage {
            vertex,
            slot,
            choices,
            neighbours,
            need_one: slots_with(|waiting| waiting == 1),
            need_two: 2 * slots_with(|waiting| waiting == 0),
            finished: (self.unseen == 0).then(|| (2 * slots_with(|_| true)) | self.last),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::{super::samples, *};

    /// The pairs of neighbours that the first vertex may choose.
    fn first_choices(plan: &Plan) -> Vec<Vec<Vertex>> {
        let stage = &plan.stages[0];
        let applicable = stage.choices.iter().filter(|choice| stage.after(0, choice).is_some());
        applicable.map(|choice| stage.chosen_neighbours(choice).collect()).collect()
    }

    #[test]
    fn a_fixed_edge_is_in_every_choice() {
        let edges = samples::complete(4);
        assert_eq!(first_choices(&samples::plan(4, &edges, &[]).unwrap()), [[1, 2], [1, 3], [2, 3]]);
        assert_eq!(first_choices(&samples::plan(4, &edges, &[(0, 3)]).unwrap()), [[1, 3], [2, 3]]);
    }

    #[test]
    fn a_neighbour_with_no_other_way_gets_its_edge() {
        // Vertices 1 and 3 have only two neighbours, so each needs its edge from 0.
        let plan = samples::plan(4, &[(0, 1), (0, 2), (0, 3), (1, 2), (2, 3)], &[]).unwrap();
        assert_eq!(first_choices(&plan), [[1, 3]]);
    }

    #[test]
    fn slots_are_reused_and_limited() {
        let ring = (0..100).map(|vertex| (vertex, (vertex + 1) % 100)).collect_vec();
        assert_eq!(samples::plan(100, &ring, &[]).unwrap().slots, 2);
        let width = |vertices| samples::plan(vertices, &samples::complete(vertices), &[]).map(|plan| plan.slots);
        assert_eq!([width(MOST_SLOTS + 1), width(MOST_SLOTS + 2)], [Some(MOST_SLOTS), None]);
    }

    #[test]
    fn a_choice_keeps_patterns_in_order_and_can_be_undone() {
        let plan = samples::plan(6, &samples::complete(6), &[]).unwrap();
        let patterns = (0..one(5)).filter(|&pattern| (0..5).all(|slot| digit(pattern, slot) < 3)).collect_vec();
        let stage = &plan.stages[1];
        for choice in &stage.choices {
            let steps = patterns.iter().filter_map(|&from| Some((from, stage.after(from, choice)?))).collect_vec();
            assert!(steps.len() > 1 && steps.is_sorted_by(|a, b| a.1 < b.1));
            assert!(steps.iter().all(|&(from, to)| patterns.contains(&to) && stage.before(to, choice) == Some(from)));
        }
    }
}

//! The sweep's stages: for each vertex, the ways to choose its remaining edges.
//!
//! A vertex holds a slot while it is on the frontier. A pattern has two bits for each slot: the
//! edges that its vertex has so far.

use itertools::Itertools;

use super::{
    order::Order,
    slots::{MOST_SLOTS, Pattern, Slot, digit, one},
};
use crate::{
    graph::{Circuit, NONE},
    problem::{Budget, Result, Vertex},
};

pub(crate) struct Plan {
    pub(super) stages: Vec<Stage>,
    pub(super) slots: usize,
    /// A rough estimate of the states that the sweep passes through.
    pub cost: f64,
}

pub(super) struct Stage {
    pub vertex: Vertex,
    /// Its waiting neighbours.
    neighbours: Vec<(Slot, Vertex)>,
    /// The slot of the vertex that is settled. A new vertex may take it over in the same stage.
    pub slot: Slot,
    pub choices: Vec<Choice>,
    /// The low bits of the slots that need one edge by now, for lack of later ones.
    need_one: Pattern,
    /// The high bits of the slots that need both.
    need_two: Pattern,
    /// The pattern in which the cycle may close, because no vertex needs another edge.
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
    /// The settled vertex's digit before, in place.
    before: Pattern,
    /// A 1 in the digit of each slot that gets an edge.
    added: Pattern,
}

impl Stage {
    pub fn chosen_neighbours(&self, choice: &Choice) -> impl Iterator<Item = Vertex> {
        self.neighbours.iter().filter(|&&(slot, _)| digit(choice.added, slot) == 1).map(|&(_, neighbour)| neighbour)
    }

    /// The pattern after a choice, if it applies. For one choice, this keeps patterns in order.
    #[inline]
    pub fn after(&self, pattern: Pattern, choice: &Choice) -> Option<Pattern> {
        let others = pattern ^ choice.before;
        let next = others + choice.added;
        let applies = others & ((3 * one(self.slot)) | (choice.added << 1)) == 0;
        let can_go_on = (next | next >> 1) & self.need_one == self.need_one && next & self.need_two == self.need_two;
        (applies & can_go_on).then_some(next)
    }

    /// The only pattern from which a choice can lead to this one.
    #[inline]
    pub fn before(&self, pattern: Pattern, choice: &Choice) -> Option<Pattern> {
        let others = pattern.wrapping_sub(choice.added);
        let applies = ((pattern | pattern >> 1) & choice.added == choice.added) & (digit(others, self.slot) == 0);
        applies.then_some(others | choice.before)
    }
}

impl Plan {
    /// `None` if the frontier is too wide for a sweep.
    pub fn new(order: Order, circuit: &Circuit, budget: &Budget) -> Result<Option<Self>> {
        let Order { cells: mut order, cost } = order;
        order.extend(Some(circuit.hub).filter(|&hub| hub != NONE));
        let mut frontier = Frontier {
            circuit,
            slots: Vec::new(),
            is_settled: vec![false; circuit.len()],
            waiting_around: circuit.moves.vertices().map(|vertex| circuit.moves.degree(vertex)).collect(),
            unseen: circuit.len(),
        };
        let (mut stages, mut bytes) = (Vec::new(), 0);
        for vertex in order {
            budget.poll(stages.len())?;
            let Some(stage) = frontier.settle(vertex) else { return Ok(None) };
            bytes += size_of::<Stage>() + size_of_val(&stage.choices[..]);
            budget.afford(2 * bytes as u64, "the plan of the sweep")?;
            stages.push(stage);
        }
        Ok(Some(Self { stages, slots: frontier.slots.len(), cost }))
    }
}

struct Frontier<'a> {
    circuit: &'a Circuit,
    /// The vertex in each slot, or [`NONE`].
    slots: Vec<Vertex>,
    is_settled: Vec<bool>,
    waiting_around: Vec<usize>,
    /// The vertices that have not had a slot yet.
    unseen: usize,
}

impl Frontier<'_> {
    fn slot_of(&mut self, vertex: Vertex) -> Option<Slot> {
        let known = self.slots.iter().position(|&held| held == vertex);
        let slot = known.or_else(|| self.slots.iter().position(|&held| held == NONE)).unwrap_or(self.slots.len());
        self.slots.resize(self.slots.len().max(slot + 1), NONE);
        self.slots[slot] = vertex;
        self.unseen -= usize::from(known.is_none());
        (slot < MOST_SLOTS).then_some(slot as Slot)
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
        let none = Choice { edges: Edges::None, before: 2 * one(slot), added: 0 };
        let targets = || neighbours.iter().map(|&(target, _)| target);
        let singles = targets().map(|a| Choice { edges: Edges::One(a), before: one(slot), added: one(a) });
        let pairs = targets().array_combinations().map(|[a, b]| Choice {
            edges: Edges::Two(a, b),
            before: 0,
            added: one(a) | one(b),
        });
        let choices =
            [none].into_iter().chain(singles).chain(pairs).filter(|choice| choice.added & required == required);

        let slots_with = |is_meant: fn(usize) -> bool| -> Pattern {
            let held = (0..)
                .zip(&self.slots)
                .filter(|&(_, &held)| held != NONE && is_meant(self.waiting_around[held as usize]));
            held.map(|(slot, _)| one(slot)).sum()
        };
        Some(Stage {
            vertex,
            slot,
            choices: choices.collect(),
            neighbours,
            need_one: slots_with(|waiting| waiting == 1),
            need_two: 2 * slots_with(|waiting| waiting == 0),
            finished: (self.unseen == 0).then(|| 2 * slots_with(|_| true)),
        })
    }
}

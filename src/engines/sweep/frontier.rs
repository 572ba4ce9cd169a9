//! Which vertex has which slot while a branch is being planned.

use super::{
    cost::{Weight, weight},
    slots::{MOST_SLOTS, Pattern, Slot, one},
};
use crate::{constraints::Circuit, engines::frontier::Slots, problem::Vertex};

/// The frontier of one branch.
pub(super) struct Frontier<'a> {
    circuit: &'a Circuit,
    /// The vertex in each slot, with how many of its neighbours this branch has settled.
    slots: Vec<Option<(Vertex, usize)>>,
    in_use: Slots,
    settled: usize,
    /// The settled vertices that may not be skipped, and all such vertices of the circuit.
    required: (usize, usize),
}

/// What the vertices that are still waiting ask of a layer's patterns.
#[derive(Clone, Copy)]
pub(super) struct Needs {
    /// A 1 in the digit of each required vertex with one waiting neighbour left. It must have an edge by now.
    one: Pattern,
    /// A 2 in the digit of each required vertex with no waiting neighbour left. It must have both by now.
    two: Pattern,
    /// A 1 in the digit of each optional vertex with no waiting neighbour left. It must have both edges or none.
    no_end: Pattern,
    /// For the vertex in each slot, its settled and its waiting neighbours.
    around: [[u8; 2]; MOST_SLOTS],
    /// A 1 in the digit of each required vertex. A cycle may close once they all have two edges. It is absent
    /// while a required vertex has yet to join the frontier.
    pub to_close: Option<Pattern>,
    /// Of the layer's estimated states.
    pub weight: Weight,
}

impl Needs {
    /// Whether each pattern that meets those needs meets these, while neither lets a cycle close.
    pub fn follow_from(&self, other: &Self) -> bool {
        self.are_met_by(other.one | other.two)
            && self.no_end & !other.no_end == 0
            && self.to_close.or(other.to_close).is_none()
    }

    /// The ways in which the vertex in that slot can have that many edges so far, and the rest later.
    pub fn ways(&self, slot: Slot, edges: usize) -> u64 {
        let [settled, waiting] = self.around[slot as usize].map(u64::from);
        let choose = |among: u64| [1, among, among * among.saturating_sub(1) / 2];
        choose(settled)[edges] * choose(waiting)[2 - edges]
    }

    #[inline]
    pub fn are_met_by(&self, pattern: Pattern) -> bool {
        // A digit's high bit says that its vertex is full, and either bit says that it has an edge.
        ((pattern | pattern >> 1) & self.one == self.one) & (pattern & (self.two | self.no_end) == self.two)
    }
}

impl<'a> Frontier<'a> {
    /// So many of the circuit's vertices are `required`.
    pub fn new(circuit: &'a Circuit, required: usize) -> Self {
        Self { circuit, slots: Vec::new(), in_use: Slots::default(), settled: 0, required: (0, required) }
    }

    /// The most slots that were in use at once.
    pub fn width(&self) -> usize {
        self.slots.len()
    }

    /// Each slot in use, with its vertex and that one's settled neighbours.
    pub fn held(&self) -> impl Iterator<Item = (Slot, Vertex, usize)> {
        (0..).zip(&self.slots).filter_map(|(slot, held)| held.map(|(vertex, settled)| (slot, vertex, settled)))
    }

    /// Notes that a vertex has that many more settled neighbours, and gives its slot. That is the lowest
    /// free one if it has none yet. `None` if none is free.
    pub fn reach(&mut self, vertex: Vertex, neighbours: usize) -> Option<Slot> {
        let known = self.slots.iter().position(|held| held.is_some_and(|held| held.0 == vertex));
        let slot = known.unwrap_or_else(|| self.in_use.take(1));
        self.slots.resize(self.in_use.width(), None);
        self.slots[slot].get_or_insert((vertex, 0)).1 += neighbours;
        (slot < MOST_SLOTS).then_some(slot as Slot)
    }

    /// Frees the vertex's slot, and gives it.
    pub fn settle(&mut self, vertex: Vertex) -> Option<Slot> {
        let slot = self.reach(vertex, 0)?;
        self.required.0 += usize::from(!self.circuit.is_optional(vertex));
        self.in_use.free(slot.into(), 1);
        (self.slots[slot as usize], self.settled) = (None, self.settled + 1);
        Some(slot)
    }

    /// Takes in another branch, and gives the new slot for each of its slots.
    pub fn merge(&mut self, side: &Self) -> Option<Vec<Slot>> {
        self.settled += side.settled;
        self.required.0 += side.required.0;
        side.slots.iter().map(|held| held.map_or(Some(0), |(vertex, settled)| self.reach(vertex, settled))).collect()
    }

    /// `last` is the pattern that the sweep must end with.
    pub fn needs(&self, last: Pattern) -> Needs {
        let slots_with = |waiting: Option<usize>, is_optional: bool| -> Pattern {
            let is_meant = |vertex, settled| {
                self.circuit.is_optional(vertex) == is_optional
                    && waiting.is_none_or(|left| settled + left == self.circuit.moves.degree(vertex))
            };
            self.held().filter(|&(_, vertex, settled)| is_meant(vertex, settled)).map(|(slot, ..)| one(slot)).sum()
        };
        let mut around = [[0; 2]; MOST_SLOTS];
        for (slot, vertex, settled) in self.held() {
            around[slot as usize] =
                [settled, self.circuit.moves.degree(vertex) - settled].map(|count| count.min(255) as u8);
        }
        let (is_over, required) = (self.settled == self.circuit.len(), slots_with(None, false));
        Needs {
            one: slots_with(Some(1), false),
            two: (2 * slots_with(Some(0), false)) | if is_over { last } else { 0 },
            around,
            no_end: slots_with(Some(0), true),
            to_close: (self.required.0 + required.count_ones() as usize == self.required.1).then_some(required),
            weight: self.weight(),
        }
    }

    pub fn weight(&self) -> Weight {
        let cells = self.held().filter(|&(_, vertex, _)| vertex != self.circuit.hub);
        cells
            .map(|(_, vertex, settled)| {
                weight(settled, self.circuit.moves.degree(vertex) - settled, self.circuit.is_optional(vertex))
            })
            .sum()
    }
}

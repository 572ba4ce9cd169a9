//! Merges the cycles of a cover.
//!
//! If one cycle has the link a-b, another has c-d, and a-c and b-d are moves, then trading the
//! links for those moves makes one cycle of the two. Such a trade is known as a 2-opt move.

use super::shortcuts::Shortcuts;
use crate::{
    constraints::{Circuit, Cover, NONE},
    problem::Vertex,
    runtime::{Budget, Result},
};

/// A cover with two links at every vertex that it does not skip, and which cycle each vertex is on.
pub(crate) struct Merger<'c> {
    pub circuit: &'c Circuit,
    /// Change it only by [`trade`](Self::trade).
    pub cover: Cover,
    shortcuts: Shortcuts,
    /// The cycle that each vertex was on at first, or [`NONE`] if it is skipped.
    label: Vec<u32>,
    /// A union-find forest over those cycles.
    cycles: Vec<Cycle>,
    cycle_count: usize,
}

struct Cycle {
    parent: u32,
    length: usize,
    member: Vertex,
}

impl<'c> Merger<'c> {
    pub fn new(circuit: &'c Circuit, cover: Cover) -> Self {
        let (mut label, mut cycles) = (vec![NONE; cover.len()], Vec::new());
        for member in circuit.moves.vertices() {
            if label[member as usize] == NONE && cover.need(member) < 2 {
                let parent = cycles.len() as u32;
                let length = cover.walk(member).inspect(|&vertex| label[vertex as usize] = parent).count();
                cycles.push(Cycle { parent, length, member });
            }
        }
        Self { circuit, cover, shortcuts: Shortcuts::default(), label, cycle_count: cycles.len(), cycles }
    }

    pub fn cycle_count(&self) -> usize {
        self.cycle_count
    }

    /// A name for the vertex's cycle, good until the next merge.
    #[inline]
    pub fn cycle_of(&self, vertex: Vertex) -> u32 {
        let mut cycle = self.label[vertex as usize];
        while self.cycles[cycle as usize].parent != cycle {
            cycle = self.cycles[cycle as usize].parent;
        }
        cycle
    }

    pub fn length_at(&self, vertex: Vertex) -> usize {
        self.cycles[self.cycle_of(vertex) as usize].length
    }

    /// Whether the vertex's cycle has at most half of all vertices.
    pub fn is_short(&self, vertex: Vertex) -> bool {
        2 * self.length_at(vertex) <= self.cover.len()
    }

    /// A vertex of each cycle but the longest, the shortest cycle first.
    pub fn short_cycles(&self) -> Vec<Vertex> {
        let mut roots: Vec<_> =
            (0..).zip(&self.cycles).filter(|(index, cycle)| cycle.parent == *index).map(|(_, cycle)| cycle).collect();
        roots.sort_by_key(|cycle| cycle.length);
        roots.pop();
        roots.into_iter().map(|cycle| cycle.member).collect()
    }

    /// Replaces links by others between the same vertices. The caller says which cycles that unites.
    pub fn trade(&mut self, old: &[(Vertex, Vertex)], new: &[(Vertex, Vertex)]) {
        self.cover.trade(old, new);
        old.iter().flat_map(|&(a, b)| [a, b]).for_each(|vertex| self.shortcuts.mark(vertex));
    }

    /// For each stretch of a cycle outside some vertices, where it leaves them and where it comes back.
    pub fn outer_stretches(&mut self, inside: &[Vertex]) -> Vec<(Vertex, Vertex)> {
        self.shortcuts.prepare(&self.cover, inside);
        let mut is_inside = fixedbitset::FixedBitSet::with_capacity(self.cover.len());
        is_inside.extend(inside.iter().map(|&vertex| vertex as usize));
        let exits = inside.iter().flat_map(|&vertex| self.cover.links(vertex).map(move |next| (vertex, next)));
        let mut exits: Vec<_> = exits.filter(|&(_, next)| !is_inside[next as usize]).collect();
        let mut stretches = Vec::new();
        while let Some(exit) = exits.pop() {
            let stretch = self.shortcuts.follow(&self.cover, exit, |vertex| is_inside[vertex as usize]);
            exits.retain(|&other| other != (stretch.last, stretch.last_but_one));
            stretches.push((exit.0, stretch.last));
        }
        stretches
    }

    /// The length of a vertex's cycle as the links now run, which a trade may have changed.
    pub(super) fn measure_cycle(&mut self, member: Vertex) -> usize {
        self.shortcuts.prepare(&self.cover, &[member]);
        let next = self.cover.links(member).next();
        next.map_or(1, |next| self.shortcuts.follow(&self.cover, (member, next), |vertex| vertex == member).links)
    }

    /// Records that two vertices are now on one cycle.
    pub fn unite(&mut self, a: Vertex, b: Vertex) {
        let (mut long, mut short) = (self.cycle_of(a) as usize, self.cycle_of(b) as usize);
        if long == short {
            return;
        }
        if self.cycles[long].length < self.cycles[short].length {
            (long, short) = (short, long);
        }
        self.cycles[short].parent = long as u32;
        self.cycles[long].length += self.cycles[short].length;
        self.cycle_count -= 1;
    }

    /// Trades links until no two cycles can be merged that way.
    pub fn merge_all(&mut self, budget: &Budget) -> Result<()> {
        loop {
            let before = self.cycle_count;
            let cycles: Vec<Vec<_>> =
                self.short_cycles().into_iter().map(|member| self.cover.walk(member).collect()).collect();
            for (turn, vertex) in cycles.into_iter().flatten().enumerate() {
                if self.cycle_count == 1 {
                    return Ok(());
                }
                budget.poll(turn)?;
                self.merge_at(vertex);
            }
            if self.cycle_count == before {
                return Ok(());
            }
        }
    }

    fn merge_at(&mut self, a: Vertex) {
        let circuit = self.circuit;
        for &c in circuit.moves.of(a) {
            if self.label[c as usize] == NONE || self.cycle_of(a) == self.cycle_of(c) {
                continue;
            }
            let loose = |vertex| self.cover.links(vertex).filter(move |&link| !circuit.is_fixed(vertex, link));
            let trade = loose(a).find_map(|b| loose(c).find(|&d| circuit.moves.joins(b, d)).map(|d| (b, d)));
            if let Some((b, d)) = trade {
                self.trade(&[(a, b), (c, d)], &[(a, c), (b, d)]);
                self.unite(a, c);
            }
        }
    }
}

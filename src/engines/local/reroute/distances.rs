//! How far each cell is from the end of a route, by moves that avoid the pins.
//!
//! Flaws move slowly, so the same ends are asked for again and again, and their tables are kept.

use std::collections::VecDeque;

use crate::{
    constraints::{Graph, NONE},
    problem::Vertex,
    runtime::{Budget, Result},
};

/// The distance of a pin, and of a cell that cannot reach the end.
pub(super) const TOO_FAR: u16 = u16::MAX;
/// The tables are all dropped when they reach this size. A board of 64x64 never does.
const MOST_BYTES: usize = 32 << 20;

pub(super) struct Distances<'a> {
    graph: &'a Graph,
    /// The table for a route that may end anywhere: zero, except at the pins.
    anywhere: Vec<u16>,
    /// By end. A table is empty until it is asked for.
    tables: Vec<Vec<u16>>,
    bytes: usize,
}

impl<'a> Distances<'a> {
    pub fn new(graph: &'a Graph, is_pinned: impl Fn(Vertex) -> bool) -> Self {
        let anywhere = graph.moves.vertices().map(|cell| if is_pinned(cell) { TOO_FAR } else { 0 }).collect();
        Self { graph, anywhere, tables: vec![Vec::new(); graph.len()], bytes: 0 }
    }

    /// The table for an end, which may be [`NONE`]. Making it adds to `work`.
    pub fn to(&mut self, end: Vertex, work: &mut u64, budget: &Budget) -> Result<&[u16]> {
        if end == NONE {
            return Ok(&self.anywhere);
        }
        if self.tables[end as usize].is_empty() {
            if self.bytes >= MOST_BYTES {
                self.tables.fill(Vec::new());
                self.bytes = 0;
            }
            self.bytes += size_of_val(&self.anywhere[..]);
            budget.afford(self.bytes as u64, "the reroute engine")?;
            self.tables[end as usize] = self.measure(end, budget)?;
            *work += self.graph.moves.arc_count() as u64 / 2;
        }
        Ok(&self.tables[end as usize])
    }

    fn measure(&self, end: Vertex, budget: &Budget) -> Result<Vec<u16>> {
        let mut table = vec![TOO_FAR; self.graph.len()];
        table[end as usize] = self.anywhere[end as usize];
        let mut queue = VecDeque::from([(end, 0)]);
        while let Some((cell, distance)) = queue.pop_front().filter(|&(_, distance)| distance + 1 < TOO_FAR) {
            budget.poll(cell as usize)?;
            for &next in self.graph.moves.of(cell) {
                if table[next as usize] == TOO_FAR && self.anywhere[next as usize] == 0 {
                    table[next as usize] = distance + 1;
                    queue.push_back((next, distance + 1));
                }
            }
        }
        Ok(table)
    }
}

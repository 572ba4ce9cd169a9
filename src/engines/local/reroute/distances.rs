//! How far each cell is from the end of a route, by moves that avoid the stops.
//!
//! Flaws move slowly, so the same ends are asked for again and again, and their tables are kept.

use crate::{
    constraints::{Graph, NONE},
    problem::Vertex,
    runtime::{Budget, Result},
};

/// The distance of a stop.
pub(super) const TOO_FAR: u16 = u16::MAX;
/// Windows are short, so a table is exact for only about this many cells near the end. The rest get a lower bound.
const MOST_MEASURED: usize = 600;
/// The tables are all dropped when they reach this size. A board of 64x64 never does.
const MOST_BYTES: usize = 32 << 20;

pub(super) struct Distances<'a> {
    graph: &'a Graph,
    /// The table for a route that may end anywhere: zero, except at the stops.
    anywhere: Vec<u16>,
    /// By end. A table is empty until it is asked for.
    tables: Vec<Vec<u16>>,
    bytes: usize,
}

impl<'a> Distances<'a> {
    pub fn new(graph: &'a Graph, is_stop: impl Fn(Vertex) -> bool) -> Self {
        let anywhere = graph.moves.vertices().map(|cell| if is_stop(cell) { TOO_FAR } else { 0 }).collect();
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
            self.tables[end as usize] = self.measure(end, work);
        }
        Ok(&self.tables[end as usize])
    }

    fn measure(&self, end: Vertex, work: &mut u64) -> Vec<u16> {
        let mut table = self.anywhere.clone();
        let (mut layer, mut measured, mut distance) = (vec![end], 0, 1);
        while !layer.is_empty() && measured < MOST_MEASURED {
            for cell in std::mem::take(&mut layer) {
                *work += self.graph.moves.degree(cell) as u64 / 2;
                for &next in self.graph.moves.of(cell).iter().filter(|&&next| next != end) {
                    if table[next as usize] == 0 {
                        table[next as usize] = distance;
                        layer.push(next);
                    }
                }
            }
            (measured, distance) = (measured + layer.len(), distance + 1);
        }
        table.iter_mut().for_each(|entry| *entry = if *entry == 0 { distance } else { *entry });
        // A route may pass its end and come back, but it is not done at the end itself.
        table[end as usize] = self.anywhere[end as usize].max(2);
        *work += table.len() as u64 / 64;
        table
    }
}

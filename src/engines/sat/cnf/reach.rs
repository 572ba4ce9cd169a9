//! Which cells can have which step. The step encoding gives variables only to those.
//!
//! A cell can have a step only if some walk from the previous pin to the next passes it then.
//! That prunes by distance from every clue, and by colour where the piece changes colour, without
//! assuming that it does.

use itertools::Itertools;

use super::Lit;
use crate::{
    constraints::{Graph, Kind},
    problem::Vertex,
    runtime::{Budget, Error, Limit, Result},
};

/// For each step, the sorted vertices that may have it.
///
/// `afford` is asked about each new total of candidates, and may end the work.
pub(super) fn candidates(
    graph: &Graph,
    budget: &Budget,
    afford: impl Fn(u64) -> Result<()>,
) -> Result<Vec<Vec<Vertex>>> {
    let steps = graph.len();
    let mut pins = graph.anchored_pins(0);
    // The way round a cycle has no fixed length if cells may be skipped.
    let wraps = graph.problem.is_closed() && !graph.has(Kind::Skips);
    let (Some(&first), Some(&last)) = (pins.first(), pins.last()) else { return unpinned(graph, budget) };
    let mut walks = Walks { graph, budget, afford, total: 0, is_pinned: vec![false; steps], seen: vec![false; steps] };
    let mut layers = vec![Vec::new(); steps];
    for &(step, vertex) in &pins {
        walks.is_pinned[vertex as usize] = true;
        layers[step] = vec![vertex];
    }
    if wraps {
        pins.push((first.0 + steps, first.1));
    } else {
        walks.spread(&mut layers, (0..=first.0).rev())?;
        walks.spread(&mut layers, last.0..steps)?;
    }
    for ((from, _), (to, _)) in pins.into_iter().tuple_windows() {
        walks.spread(&mut layers, (from..to).map(|step| step % steps))?;
        walks.narrow(&mut layers, (from + 1..=to).rev().map(|step| step % steps))?;
    }
    Ok(layers)
}

/// The number of candidates, or `most` if the work on them passes that. Without pins it is a bound.
pub(super) fn candidate_count(graph: &Graph, most: u64, budget: &Budget) -> Result<u64> {
    if graph.anchored_pins(0).is_empty() {
        return Ok(most.min((graph.len() as u64).pow(2)));
    }
    // Only an error ends the walks early, and nothing else in them gives up as stuck.
    let stop_at_most = |total| if total < most { Ok(()) } else { Err(Error::gave_up(Limit::Stuck, "enough counted")) };
    match candidates(graph, budget, stop_at_most) {
        Ok(layers) => Ok(most.min(layers.iter().map(|cells| cells.len() as u64).sum())),
        Err(Error::GaveUp { limit: Limit::Stuck, .. }) => Ok(most),
        Err(error) => Err(error),
    }
}

/// With no pin, only the colours can prune: a colour with one cell more takes the even steps.
fn unpinned(graph: &Graph, budget: &Budget) -> Result<Vec<Vec<Vertex>>> {
    let mut by_parity = [graph.moves.vertices().collect_vec(), graph.moves.vertices().collect_vec()];
    if let Some(colours) = graph.colouring(budget)?.colours().filter(|_| !graph.has(Kind::Skips)) {
        let (one, other): (Vec<_>, Vec<_>) = graph.moves.vertices().partition(|&vertex| colours[vertex as usize]);
        if one.len().abs_diff(other.len()) == 1 {
            by_parity = if one.len() > other.len() { [one, other] } else { [other, one] };
        }
    }
    (0..graph.len()).map(|step| budget.check().map(|()| by_parity[step % 2].clone())).collect()
}

struct Walks<'a, F> {
    graph: &'a Graph,
    budget: &'a Budget,
    afford: F,
    total: u64,
    is_pinned: Vec<bool>,
    /// All false between calls.
    seen: Vec<bool>,
}

impl<F: Fn(u64) -> Result<()>> Walks<'_, F> {
    /// The unpinned vertices that are a move from the layer.
    fn beside(&mut self, layer: &[Vertex]) -> Result<Vec<Vertex>> {
        self.budget.check()?;
        let neighbours = layer.iter().flat_map(|&vertex| self.graph.moves.of(vertex)).copied();
        let is_new =
            |&next: &Vertex| !self.is_pinned[next as usize] && !std::mem::replace(&mut self.seen[next as usize], true);
        let found = neighbours.filter(is_new).sorted_unstable().collect_vec();
        found.iter().for_each(|&vertex| self.seen[vertex as usize] = false);
        Ok(found)
    }

    /// Fills each step from the one before it in `steps`.
    fn spread(&mut self, layers: &mut [Vec<Vertex>], steps: impl Iterator<Item = usize>) -> Result<()> {
        for (known, next) in steps.tuple_windows() {
            layers[next] = self.beside(&layers[known])?;
            self.total += layers[next].len() as u64;
            (self.afford)(self.total)?;
        }
        Ok(())
    }

    /// Keeps of each step what is a move from the one before it in `steps`.
    fn narrow(&mut self, layers: &mut [Vec<Vertex>], steps: impl Iterator<Item = usize>) -> Result<()> {
        for (known, next) in steps.tuple_windows() {
            let mut kept = self.beside(&layers[known])?;
            kept.retain(|vertex| layers[next].binary_search(vertex).is_ok());
            if kept.is_empty() {
                break; // The solver should find this contradiction, so that a proof shows it.
            }
            self.total -= (layers[next].len() - kept.len()) as u64;
            layers[next] = kept;
        }
        Ok(())
    }
}

/// The variable for "this cell has this step", unless that is ruled out.
pub(super) fn variable(step: &[(Vertex, Lit)], cell: Vertex) -> Option<Lit> {
    step.binary_search_by_key(&cell, |&(cell, _)| cell).ok().map(|index| step[index].1)
}

//! The subtour relaxation: sums of 0/1 variables that every tour satisfies.
//!
//! The search for weights solves it in fractions, and a pseudo-Boolean proof refutes it as it stands.
//! Stored proofs number its variables and rows, so their order must not change.

use itertools::Itertools;

use super::Graph;
use crate::{
    problem::{Relation, Vertex},
    runtime::{Budget, Result},
};

const BYTES_PER_ARC: u64 = 32;
const BYTES_PER_CELL: u64 = 160;

pub(crate) struct Relaxation {
    /// What each variable joins. Being a free end of an open tour is a link to the hub.
    pub links: Vec<(Vertex, Vertex)>,
    /// The vertex after the last cell.
    pub hub: Vertex,
    /// One for each cell, one for each forced move, one for the free ends if there are any, and
    /// then one for each group. An optional cell has at most its sum, and a group at least its own.
    pub rows: Vec<Row>,
}

/// The sum of the variables stands in that relation to `sum`.
pub(crate) struct Row {
    pub variables: Vec<usize>,
    pub sum: u8,
    pub relation: Relation,
}

impl Relaxation {
    /// The rows for no groups. Every tour of the problem must have a move.
    pub fn of(graph: &Graph, budget: &Budget) -> Result<Self> {
        let memory = BYTES_PER_ARC * graph.moves.arc_count() as u64 + BYTES_PER_CELL * graph.len() as u64;
        budget.afford(memory, "the sums that a tour satisfies")?;
        let (hub, ends) = (graph.len() as Vertex, graph.fixed_ends());
        let free_ends = graph.problem.free_end_count() as u8;
        let exactly = |sum, variables| Row { variables, sum, relation: Relation::Equal };

        let mut links = graph.moves.edges().collect_vec();
        let forced = graph.edges(&graph.problem.forced_moves()).into_iter();
        let forced = forced.filter_map(|(a, b)| links.binary_search(&(a.min(b), a.max(b))).ok());
        let mut later_rows = forced.sorted().dedup().map(|variable| exactly(1, vec![variable])).collect_vec();
        if free_ends > 0 {
            let first = links.len();
            links.extend(graph.moves.vertices().filter(|vertex| !ends.contains(vertex)).map(|vertex| (vertex, hub)));
            later_rows.push(exactly(free_ends, (first..links.len()).collect()));
        }

        // The checker of weights knows only of the cells that are plainly required.
        let is_required = graph.problem.requiredness();
        let of_cell = |vertex| {
            let relation = if is_required(graph.site(vertex)) { Relation::Equal } else { Relation::AtMost };
            Row { variables: Vec::new(), sum: 2 - u8::from(ends.contains(&vertex)), relation }
        };
        let mut rows = graph.moves.vertices().map(of_cell).collect_vec();
        for (variable, &(a, b)) in links.iter().enumerate() {
            budget.poll(variable)?;
            for cell in [a, b].into_iter().filter(|&vertex| vertex != hub) {
                rows[cell as usize].variables.push(variable);
            }
        }
        rows.extend(later_rows);
        Ok(Self { links, hub, rows })
    }

    /// The row that says that a tour enters and leaves some distinct cells, or ends among them.
    pub fn border(&self, group: &[Vertex]) -> Row {
        let rows = || group.iter().map(|&cell| &self.rows[cell as usize]);
        let touching = rows().flat_map(|row| row.variables.iter().copied()).sorted_unstable().dedup_with_count();
        let variables = touching.filter(|&(cells, _)| cells == 1).map(|(_, variable)| variable).collect();
        let fixed_ends: u8 = rows().map(|row| 2 - row.sum).sum();
        Row { variables, sum: 2 - fixed_ends, relation: Relation::AtLeast }
    }
}

//! The step encoding of a tour that may skip cells, and so has no fixed length.
//!
//! A cell then has one step or is skipped, and a step has one cell or lies past the tour's end. Variables say
//! which steps the tour reaches, and which cell is its last.

use super::{Formula, Lit, reach::variable, visits::Visits};
use crate::{
    constraints::Graph,
    problem::Vertex,
    runtime::{Budget, Result},
};

pub(super) struct Length {
    /// For each step: the tour has it.
    pub reaches: Vec<Lit>,
    /// For each vertex: it comes last.
    pub last_cell: Vec<(Vertex, Lit)>,
}

impl Length {
    pub fn new(graph: &Graph, formula: &mut Formula) -> Self {
        let reaches = formula.new_variables(graph.len());
        formula.add(reaches.get(if graph.problem.is_closed() { 2 } else { 0 }).copied());
        reaches.windows(2).for_each(|pair| formula.add([-pair[1], pair[0]]));
        Self { reaches, last_cell: graph.moves.vertices().map(|cell| (cell, formula.new_variable())).collect() }
    }

    /// Defines the last cell, and adds what is asked of it. `steps` has the cells and variables of each step.
    pub fn add_last_cell(
        &self,
        graph: &Graph,
        steps: &[Vec<(Vertex, Lit)>],
        visits: &Visits,
        formula: &mut Formula,
        budget: &Budget,
    ) -> Result<()> {
        let is_last = |cell: Vertex| self.last_cell[cell as usize].1;
        for (step, cells) in steps.iter().enumerate() {
            budget.check()?;
            let goes_on = self.reaches.get(step + 1).copied();
            for &(cell, is_here) in cells {
                formula.add([-is_here, is_last(cell)].into_iter().chain(goes_on));
                goes_on.into_iter().for_each(|goes_on| formula.add([-is_here, -goes_on, -is_last(cell)]));
            }
        }
        for cell in graph.moves.vertices() {
            visits.of(cell).into_iter().for_each(|visits| formula.add([-is_last(cell), visits]));
            if graph.problem.is_closed() {
                let onward = graph.moves.of(cell).iter().filter(|&&first| graph.may_go(cell, first));
                formula.add(onward.filter_map(|&first| variable(&steps[0], first)).chain([-is_last(cell)]));
            }
        }
        graph.last().into_iter().for_each(|end| formula.add([is_last(end)]));
        // A cycle that may be numbered from any cell is numbered from its least.
        if graph.problem.is_cyclic() && graph.problem.anchor().is_none() {
            steps[0].iter().for_each(|&(cell, is_first)| formula.add([-is_first, -visits.any_lower(cell)]));
        }
        Ok(())
    }
}

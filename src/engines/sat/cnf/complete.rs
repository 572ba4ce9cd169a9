//! Makes the edge encoding complete, so that each model is one cycle and no cuts need follow.
//!
//! Solvers do best when [`contraction`] takes out every vertex, but its size grows with the square
//! of the graph's width. Past a bound, each vertex gets its place on the cycle as a binary number
//! instead (after Zhou), and a used move adds one to it. Only the move into the first vertex is
//! excused. Any other cycle would have to wrap the number round, and it is too short for that.

use itertools::Itertools;

use super::{EdgeEncoding, Formula, Lit, contraction::Contraction, direction::Directions, sums};
use crate::{
    constraints::{Graph, NONE},
    runtime::{Budget, Result},
};

/// Each pair makes up to three clauses. The knight on 30×30 needs 2.4 million pairs.
const MOST_PAIRS: usize = 4_000_000;
const BYTES_PER_PAIR: u64 = 90;

impl EdgeEncoding<'_> {
    /// Adds that there is only one cycle. The circuit must be the graph's own.
    pub fn completed(self, graph: &Graph, budget: &Budget) -> Result<Self> {
        self.completed_within(MOST_PAIRS, graph, budget)
    }

    fn completed_within(mut self, most_pairs: usize, graph: &Graph, budget: &Budget) -> Result<Self> {
        let contraction = Contraction::plan(&self.circuit.moves, most_pairs.isqrt(), most_pairs, budget)?;
        if contraction.is_complete && !self.circuit.has_skips() {
            budget.afford(BYTES_PER_PAIR * contraction.pairs as u64, "the CNF")?;
            contraction.forbid_short_cycles(&self.is_used, &mut self.formula, budget)?;
        } else {
            self.number_the_vertices(graph, budget)?;
        }
        Ok(self)
    }

    fn number_the_vertices(&mut self, graph: &Graph, budget: &Budget) -> Result<()> {
        let Self { formula, circuit, is_used, is_lone, .. } = self;
        let (moves, digits) = (&circuit.moves, circuit.len().next_power_of_two().ilog2() as usize);
        Formula::afford((digits * (6 * moves.arc_count() + 20 * moves.len())) as u64, budget)?;
        let directions = Directions::new(graph, circuit, is_used, *is_lone, formula);
        let places = moves.vertices().map(|_| formula.new_variables(digits)).collect_vec();
        // If any vertex may be skipped, the first is the lowest that is visited.
        let first = if circuit.hub == NONE { graph.required().next().unwrap_or(NONE) } else { circuit.hub };
        places.get(first as usize).into_iter().flatten().for_each(|&digit| formula.add([-digit]));
        for from in moves.vertices() {
            budget.poll(from as usize)?;
            let next_place = plus_one(&places[from as usize], formula);
            for exit in directions.around(from).filter(|exit| exit.to != first) {
                let is_first = (first == NONE).then(|| -is_used.visits.any_lower(exit.to));
                for (&due, &digit) in next_place.iter().zip(&places[exit.to as usize]) {
                    formula.add([-exit.out, -due, digit].into_iter().chain(is_first));
                    formula.add([-exit.out, due, -digit].into_iter().chain(is_first));
                }
            }
        }
        Ok(())
    }
}

/// The digits of the next number, lowest first. The last carry is dropped.
fn plus_one(digits: &[Lit], formula: &mut Formula) -> Vec<Lit> {
    let (mut sum, mut carry) = (vec![-digits[0]], digits[0]);
    for &digit in &digits[1..] {
        sum.push(formula.parity(&[digit, carry]));
        carry = sums::carry(formula, &[digit, carry]);
    }
    sum
}

#[cfg(test)]
mod tests {
    use varisat::{ExtendFormula, Solver};

    use super::*;
    use crate::{
        constraints::Circuit,
        engines::sat::cnf::choices::Choices,
        problem::{Problem, ProblemBuilder},
    };

    /// How many sets of moves the models have.
    fn cycles(problem: ProblemBuilder, most_pairs: usize) -> usize {
        let budget = Budget::unlimited();
        let graph = Graph::compile(&problem.build().unwrap(), &budget).unwrap();
        let circuit = Circuit::of(&graph);
        let encoding =
            EdgeEncoding::new(&circuit, Choices::default(), &budget).unwrap().with_constraints(&graph, &budget);
        let formula = encoding.unwrap().completed_within(most_pairs, &graph, &budget).unwrap().formula;
        let mut solver = Solver::new();
        for clause in formula.clauses() {
            solver.add_clause(&clause.iter().map(|&literal| varisat::Lit::from_dimacs(literal as isize)).collect_vec());
        }
        let mut found = 0;
        while solver.solve().unwrap() {
            let moves = solver.model().unwrap().into_iter().take(circuit.moves.edges().count());
            solver.add_clause(&moves.map(|literal| !literal).collect_vec());
            found += 1;
        }
        found
    }

    #[test]
    fn both_ways_leave_just_the_tours() {
        let wazir = |side| Problem::board(side, side).piece("wazir".parse().unwrap());
        let one_way = || Problem::digraph(4, [(1, 2), (2, 3), (3, 4), (4, 1), (3, 1)]);
        for most_pairs in [0, MOST_PAIRS] {
            for (problem, tours) in [
                (wazir(4).closed(true), 6),
                (wazir(3), 20),
                (wazir(3).start((1, 1)), 8),
                (Problem::board(3, 4), 8),
                (Problem::board(4, 4).closed(true), 0),
                (Problem::board(3, 10).closed(true).start((0, 0)).end((1, 2)), 16),
                (one_way().closed(true), 1),
                (one_way().start(2), 1),
            ] {
                assert_eq!(cycles(problem, most_pairs), tours, "within {most_pairs} pairs");
            }
        }
    }
}

//! The edge encoding: one variable for each move, and exactly two used moves at each cell.
//!
//! Its models are covers by disjoint cycles. A single cycle also crosses the border of every set
//! of cells, but there are too many sets to state them all, so the solver's caller adds a cut for
//! each cycle that turns up. The size is linear in the cells.

use itertools::Itertools;

use super::{
    Choices, Formula, Lit, Model,
    cardinality::{at_least_two, exactly_two, exactly_two_size},
    contraction,
};
use crate::{
    graph::{Circuit, Cover},
    problem::{Adjacency, Budget, Result, Rule, Vertex},
};

/// A variable for each edge of a graph.
pub(super) struct MoveVariables<'a> {
    moves: &'a Adjacency,
    of_arc: Vec<Lit>,
}

impl<'a> MoveVariables<'a> {
    pub fn new(moves: &'a Adjacency, formula: &mut Formula) -> Self {
        let mut variables = Self { moves, of_arc: Vec::with_capacity(moves.arc_count()) };
        for from in moves.vertices() {
            for &to in moves.of(from) {
                let known = if to < from { variables.between(to, from) } else { None };
                variables.of_arc.push(known.unwrap_or_else(|| formula.new_variable()));
            }
        }
        variables
    }

    /// The variables of a vertex's edges, in the order of its neighbours.
    pub fn around(&self, vertex: Vertex) -> &[Lit] {
        &self.of_arc[self.moves.arcs(vertex)]
    }

    pub fn between(&self, a: Vertex, b: Vertex) -> Option<Lit> {
        self.moves.arc(a, b).map(|arc| self.of_arc[arc])
    }

    fn edges_at(&self, vertex: Vertex) -> impl Iterator<Item = (Vertex, Lit)> {
        self.moves.of(vertex).iter().copied().zip(self.around(vertex).iter().copied())
    }
}

pub(crate) struct EdgeEncoding<'c> {
    /// The degree constraints and fixed edges, without any cut.
    pub formula: Formula,
    is_used: MoveVariables<'c>,
}

impl<'c> EdgeEncoding<'c> {
    /// Whether variables for moves can say all that the rule does.
    pub fn states(rule: &Rule) -> bool {
        match rule {
            Rule::Origin(_) | Rule::Ends(_) | Rule::Stretch(_) | Rule::Links(_) => true,
            Rule::Clues(_) => false,
        }
    }

    pub fn new(circuit: &'c Circuit, choices: Choices, budget: &Budget) -> Result<Self> {
        let moves = &circuit.moves;
        Formula::afford(moves.vertices().map(|vertex| exactly_two_size(moves.degree(vertex), &choices)).sum(), budget)?;
        let mut formula = Formula::new(choices);
        let is_used = MoveVariables::new(moves, &mut formula);
        for &(a, b) in circuit.fixed() {
            formula.add(is_used.between(a, b));
        }
        for vertex in moves.vertices() {
            budget.poll(vertex as usize)?;
            exactly_two(&mut formula, is_used.around(vertex));
        }
        Ok(Self { formula, is_used })
    }

    /// Adds that the tour enters and leaves `side`, which is sorted and holds some vertices but not all.
    pub fn add_cut(&self, side: &[Vertex], formula: &mut Formula) {
        let edges = side.iter().flat_map(|&vertex| self.is_used.edges_at(vertex));
        let crossing =
            edges.filter(|(next, _)| side.binary_search(next).is_err()).map(|(_, is_used)| is_used).collect_vec();
        if crossing.len() <= formula.choices.narrow_cut {
            at_least_two(formula, &crossing)
        } else {
            formula.add(crossing)
        }
    }

    /// Adds the clauses of [`contraction`].
    pub fn add_contraction(&self, formula: &mut Formula, budget: &Budget) -> Result<()> {
        let links = self.is_used.moves.vertices().map(|vertex| self.is_used.edges_at(vertex).collect());
        contraction::forbid_short_cycles(links.collect(), formula, budget)
    }

    /// The literals that describe a cover.
    pub fn literals_of(&self, cover: &Cover) -> Vec<Lit> {
        let linked = self.is_used.moves.edges().filter(|&(a, b)| cover.is_linked(a, b));
        linked.filter_map(|(a, b)| self.is_used.between(a, b)).collect()
    }

    /// The cycles of a model that satisfies the formula.
    pub fn decode(&self, model: &Model) -> Cover {
        let mut cover = Cover::empty(self.is_used.moves.len());
        for from in self.is_used.moves.vertices() {
            let used = self.is_used.edges_at(from).filter(|&(to, is_used)| from < to && model.holds(is_used));
            used.for_each(|(to, _)| cover.link(from, to));
        }
        cover
    }
}

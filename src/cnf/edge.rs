//! The edge encoding: one variable for each move, and exactly two used moves at each cell.
//!
//! Its models are covers by disjoint cycles. A single cycle also crosses the border of every set
//! of cells, but there are too many sets to state them all, so the solver's caller adds a cut for
//! each cycle that turns up. The size is linear in the cells. For a solver that runs only once, see
//! `complete`.

use itertools::Itertools;

use super::{
    Choices, Formula, Lit, Model,
    cardinality::{at_least_two, exactly_two, exactly_two_size},
    contraction::Contraction,
    direction::Directions,
    moves::MoveVariables,
};
use crate::{
    graph::{Circuit, Cover, Graph},
    problem::{Budget, Problem, Result, Rule, Vertex, refuse},
    reduce::Reduction,
};

pub(crate) struct EdgeEncoding<'c> {
    /// The degree constraints and fixed edges, without any cut.
    pub formula: Formula,
    pub circuit: &'c Circuit,
    pub(super) is_used: MoveVariables<'c>,
}

impl<'c> EdgeEncoding<'c> {
    /// Whether variables for moves can say all that the rule does.
    pub fn states(rule: &Rule) -> bool {
        match rule {
            Rule::Origin(_) | Rule::Ends(_) | Rule::Stretch(_) | Rule::Links(_) => true,
            Rule::OneWay(_) | Rule::Via(_) | Rule::Symmetry(_) | Rule::Uncrossed => true,
            Rule::Clues(_) | Rule::Magic(_) => false,
        }
    }

    /// Refuses a problem with a rule that this encoding cannot state.
    pub fn refuse_unfit(problem: &Problem) -> Result<()> {
        match problem.rule_beyond(Self::states) {
            Some(rule) => refuse!("the edge encoding cannot state {}: use the step encoding", rule.name()),
            None => Ok(()),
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
        Ok(Self { formula, circuit, is_used })
    }

    /// Adds the rules that the circuit leaves out. It must be the graph's own, perhaps simplified.
    pub fn with_rules(mut self, graph: &Graph, budget: &Budget) -> Result<Self> {
        let Self { formula, circuit, is_used } = &mut self;
        let has_direction = graph.problem.rules().iter().any(|rule| matches!(rule, Rule::OneWay(_) | Rule::Via(_)));
        let directions = has_direction.then(|| Directions::new(graph, circuit, is_used, formula));
        for rule in graph.problem.rules() {
            match rule {
                // The circuit has these.
                Rule::Origin(_) | Rule::Ends(_) | Rule::Stretch(_) | Rule::Links(_) => {}
                // This encoding cannot state these. Leaving them out only adds models, so a refutation still holds.
                Rule::Clues(_) | Rule::Magic(_) => {}
                Rule::OneWay(arcs) => directions.iter().for_each(|directions| directions.add_one_way(arcs, formula)),
                Rule::Via(waypoints) => {
                    directions.iter().try_for_each(|directions| directions.add_waypoints(waypoints, formula, budget))?
                }
                Rule::Symmetry(symmetry) => is_used.add_symmetry(graph, *symmetry, formula),
                Rule::Uncrossed => is_used.add_uncrossed(graph, formula, budget)?,
            }
        }
        Ok(self)
    }

    /// Adds that the cycles have an odd number of twisted edges, if the reduction needs that.
    pub fn with_twist(mut self, reduction: &Reduction) -> Self {
        if !reduction.must_twist() {
            return self;
        }
        let formula = &mut self.formula;
        let mut is_odd = formula.new_variable();
        formula.add([-is_odd]);
        for (a, b) in self.circuit.moves.edges() {
            let [straight, twisted] = reduction.ways(a, b);
            let Some(is_used) = self.is_used.between(a, b).filter(|_| twisted > 0) else { continue };
            // An edge that can be taken both straight and twisted needs a variable for the choice.
            let twists = if straight == 0 { is_used } else { formula.new_variable() };
            if twists != is_used {
                formula.add([-twists, is_used]);
            }
            is_odd = formula.parity(&[is_odd, twists]);
        }
        formula.add([is_odd]);
        self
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

    /// Adds the clauses of a [`Contraction`], as far as the choices let it go.
    pub fn add_contraction(&self, formula: &mut Formula, budget: &Budget) -> Result<()> {
        let Choices { most_contracted_neighbours, most_contracted_pairs, .. } = formula.choices;
        Contraction::plan(self.is_used.moves, most_contracted_neighbours, most_contracted_pairs, budget)?
            .forbid_short_cycles(&self.is_used, formula, budget)
    }

    /// Each edge of the circuit, with its variable.
    pub fn statements(&self) -> impl Iterator<Item = (Lit, Vertex, Vertex)> {
        self.is_used.moves.edges().filter_map(|(a, b)| Some((self.is_used.between(a, b)?, a, b)))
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

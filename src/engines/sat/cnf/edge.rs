//! The edge encoding: one variable for each move, and exactly two used moves at each cell.
//!
//! Its models are covers by disjoint cycles. A single cycle also crosses the border of every set
//! of cells, but there are too many sets to state them all, so the solver's caller adds a cut for
//! each cycle that turns up. The size is linear in the cells. For a solver that runs only once, see
//! `complete`.
//!
//! Where cells may be skipped, each of those has a variable for its visit, and has two used moves or none. A
//! tour of one cell is then a single edge to the hub. One more variable, `is_lone`, stands in for the second
//! edge at both its ends.

use itertools::Itertools;

use super::{
    Choices, Formula, Lit, Model,
    cardinality::{at_least_two, exactly_one, exactly_one_size, exactly_two, exactly_two_size},
    contraction::Contraction,
    direction::Directions,
    linear::Facts,
    moves::MoveVariables,
    visits::Visits,
};
use crate::{
    constraints::{Circuit, Constraints, Cover, Graph, Kind, NONE, reduce::Reduction},
    problem::Vertex,
    runtime::{AtMostOne, Budget, Result, refuse},
};

/// Clauses for pairs need no helper variables, which makes the solver several times as fast. They are written for a
/// vertex with up to this many edges, unless that takes more literals than this in all.
const MOST_PAIRWISE_EDGES: usize = 128;
const MOST_PAIRWISE_LITERALS: u64 = 2_000_000;

pub(crate) struct EdgeEncoding<'c> {
    /// The degree constraints and fixed edges, without any cut.
    pub formula: Formula,
    pub circuit: &'c Circuit,
    pub(super) is_used: MoveVariables<'c>,
    /// Present if an open tour may skip cells.
    pub(super) is_lone: Option<Lit>,
    /// Whether it has sums or conflicts, which merging two cycles is likely to break.
    pub has_side_constraints: bool,
}

impl<'c> EdgeEncoding<'c> {
    /// The kinds of constraint that variables for moves can state.
    pub const TAKES: &'static [Kind] = &[
        Kind::Skips,
        Kind::Arcs,
        Kind::FixedMoves,
        Kind::BannedMoves,
        Kind::Conflicts,
        Kind::Sums,
        Kind::Symmetry,
        Kind::Order,
    ];

    /// Refuses a problem with a constraint that this encoding cannot state.
    pub fn refuse_unfit(constraints: &Constraints) -> Result<()> {
        match constraints.beyond(Self::TAKES) {
            Some(kind) => refuse!("the edge encoding cannot state {kind}: use the step encoding"),
            None => Ok(()),
        }
    }

    pub fn new(circuit: &'c Circuit, choices: Choices, budget: &Budget) -> Result<Self> {
        Self::with_degrees(circuit, choices, &|_| false, budget)
    }

    /// An encoding that no proof folder has to rebuild. A vertex with one fixed edge has exactly one of its others,
    /// said pair by pair. For a directed graph with its vertices split, that is one arc in and one arc out.
    pub fn for_solving(circuit: &'c Circuit, budget: &Budget) -> Result<Self> {
        let mut fixed = vec![0u8; circuit.len()];
        circuit.fixed().iter().flat_map(|&(a, b)| [a, b]).for_each(|end| fixed[end as usize] += 1);
        let is_within = |vertex, most| fixed[vertex as usize] == 1 && circuit.moves.degree(vertex) <= most;
        let pairwise = circuit.moves.vertices().filter(|&vertex| is_within(vertex, MOST_PAIRWISE_EDGES));
        let literals: u64 = pairwise.map(|vertex| circuit.moves.degree(vertex).pow(2) as u64).sum();
        let choices = Choices::default();
        let most = if literals <= MOST_PAIRWISE_LITERALS { MOST_PAIRWISE_EDGES } else { choices.few_for_two };
        Self::with_degrees(circuit, choices, &|vertex| !circuit.has_skips() && is_within(vertex, most), budget)
    }

    fn with_degrees(
        circuit: &'c Circuit,
        choices: Choices,
        needs_one: &dyn Fn(Vertex) -> bool,
        budget: &Budget,
    ) -> Result<Self> {
        let moves = &circuit.moves;
        let size = |vertex| match needs_one(vertex) {
            true => exactly_one_size(moves.degree(vertex) as u64, AtMostOne::Pairwise),
            false => exactly_two_size(moves.degree(vertex), &choices),
        };
        Formula::afford(moves.vertices().map(size).sum(), budget)?;
        let mut formula = Formula::new(choices);
        let mut is_used = MoveVariables::new(moves, &mut formula);
        if circuit.has_skips() {
            let visits = Visits::new(circuit.len(), |vertex| circuit.is_optional(vertex), &mut formula);
            is_used = is_used.with_visits(visits, &mut formula);
        }
        let is_lone = (circuit.has_skips() && circuit.hub != NONE).then(|| formula.new_variable());
        if let Some(is_lone) = is_lone {
            is_used
                .statements()
                .filter(|&(_, _, b)| b != circuit.hub)
                .for_each(|(is_used, ..)| formula.add([-is_lone, -is_used]));
        }
        for &(a, b) in circuit.fixed() {
            formula.add(is_used.between(a, b));
        }
        for vertex in moves.vertices() {
            budget.poll(vertex as usize)?;
            if needs_one(vertex) {
                let free = is_used.edges_at(vertex).filter(|&(next, _)| !circuit.is_fixed(vertex, next));
                exactly_one(&mut formula, &free.map(|(_, is_used)| is_used).collect_vec(), AtMostOne::Pairwise);
                continue;
            }
            let edges = is_used.around(vertex).iter().copied().chain(is_lone).collect_vec();
            exactly_two(&mut formula, &edges, is_used.visits.skips(vertex));
        }
        Ok(Self { formula, circuit, is_used, is_lone, has_side_constraints: false })
    }

    /// Adds the constraints that the circuit leaves out. It must be the graph's own, perhaps simplified. Those
    /// that this encoding cannot state only add models by their absence, so a refutation still holds.
    pub fn with_constraints(mut self, graph: &Graph, budget: &Budget) -> Result<Self> {
        let Self { formula, circuit, is_used, is_lone, has_side_constraints } = &mut self;
        *has_side_constraints = graph.constraints.has_any(&[Kind::Conflicts, Kind::Sums]);
        let has_direction = graph.constraints.has_any(&[Kind::Arcs, Kind::Order]);
        let directions = has_direction.then(|| Directions::new(graph, circuit, is_used, *is_lone, formula));
        if let Some(directions) = &directions {
            directions.add_arcs(formula);
            directions.add_order(formula, budget)?;
        }
        is_used.add_symmetry(graph, formula);
        is_used.add_conflicts(graph, formula, budget)?;
        let is_end = &|cell| is_used.between(cell, circuit.hub);
        Facts { is_used, is_end, takes: &|from, to| directions.as_ref()?.between(from, to) }
            .add_sums(graph, formula, budget)?;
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
    /// Where cells may be skipped, it need do so only if it visits both sides.
    pub fn add_cut(&self, side: &[Vertex], formula: &mut Formula) {
        let edges = side.iter().flat_map(|&vertex| self.is_used.edges_at(vertex));
        let crossing =
            edges.filter(|(next, _)| side.binary_search(next).is_err()).map(|(_, is_used)| is_used).collect_vec();
        let mut unless = self.is_used.visits.keeps_to_one_side(side, formula);
        unless.extend(self.is_lone);
        if crossing.len() <= formula.choices.narrow_cut {
            at_least_two(formula, &crossing, &unless)
        } else {
            formula.add(crossing.into_iter().chain(unless))
        }
    }

    /// Adds that the tour leaves `side` from a vertex of each colour. `side` is made of cycles of a cover, and
    /// the colours are the circuit's [own](Circuit::colours). In a split digraph that is an arc in and an arc out.
    ///
    /// The side's two colours need equally many free edges, and each edge within it serves both. So they also have
    /// equally many across its border.
    pub fn add_directed_cut(&self, side: &[Vertex], colours: &[bool], formula: &mut Formula) {
        for colour in [false, true] {
            let of_colour = side.iter().filter(|&&vertex| colours[vertex as usize] == colour);
            let edges = of_colour.flat_map(|&vertex| self.is_used.edges_at(vertex));
            formula.add(edges.filter(|(next, _)| side.binary_search(next).is_err()).map(|(_, is_used)| is_used));
        }
    }

    /// Adds the clauses of a [`Contraction`], as far as the choices let it go. It holds only if no vertex is skipped.
    pub fn add_contraction(&self, formula: &mut Formula, budget: &Budget) -> Result<()> {
        if self.circuit.has_skips() {
            return Ok(());
        }
        let Choices { most_contracted_neighbours, most_contracted_pairs, .. } = formula.choices;
        Contraction::plan(self.is_used.moves, most_contracted_neighbours, most_contracted_pairs, budget)?
            .forbid_short_cycles(&self.is_used, formula, budget)
    }

    /// The literals that describe a cover.
    pub fn literals_of(&self, cover: &Cover) -> Vec<Lit> {
        let linked = self.is_used.statements().filter(|&(_, a, b)| cover.is_linked(a, b)).map(|(is_used, ..)| is_used);
        linked.chain(self.is_lone.filter(|_| cover.need(self.circuit.hub) == 1)).collect()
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

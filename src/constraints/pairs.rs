//! Numbers the edges, and lists the pairs of them that are in conflict or that cost 1.
//!
//! A turn is a pair of moves at one cell that are not in line, and a crossing is a pair too. The geometry is
//! asked once, and the engines know only the table.

use itertools::Itertools;

use super::{Graph, Kind};
use crate::{
    problem::{Adjacency, Angle, Objective, Vertex},
    runtime::{Budget, Result},
};

const PURPOSE: &str = "the table of pairs of moves";
/// An edge in the tables here, and in the search for the moves that cross it.
const BYTES_PER_EDGE: u64 = 96;
/// A pair in a list that has just doubled, and at both its edges in the table.
const BYTES_PER_PAIR: u64 = 24;

/// The index of an edge, in the order of [`Adjacency::edges`].
pub(crate) type Edge = u32;

pub(crate) struct Pairs {
    pub graph: Graph,
    pub ends: Vec<(Vertex, Vertex)>,
    edge_of_arc: Vec<Edge>,
    /// For each edge, those that may not be used with it.
    pub barred: Adjacency,
    /// For each edge, those that cost 1 if they are used with it.
    pub costly: Adjacency,
}

impl Pairs {
    /// The table of conflicts, with no costs.
    pub fn of(graph: &Graph, budget: &Budget) -> Result<Self> {
        let mut pairs = Self::numbering(graph, budget)?;
        pairs.barred = Adjacency::from_distinct_edges(pairs.ends.len(), &pairs.conflicts(budget)?, budget)?;
        Ok(pairs)
    }

    /// Only the numbers of the edges.
    pub fn numbering(graph: &Graph, budget: &Budget) -> Result<Self> {
        let moves = &graph.moves;
        budget.afford(Self::bytes(graph, 0), PURPOSE)?;
        let (ends, mut edge_of_arc) = (moves.edges().collect_vec(), vec![0; moves.arc_count()]);
        for (edge, &(a, b)) in ends.iter().enumerate() {
            budget.poll(edge)?;
            [moves.arc(a, b), moves.arc(b, a)].into_iter().flatten().for_each(|arc| edge_of_arc[arc] = edge as Edge);
        }
        let none = Adjacency::from_edges(ends.len(), []);
        Ok(Self { graph: graph.clone(), ends, edge_of_arc, barred: none.clone(), costly: none })
    }

    /// The memory for so many pairs, with the graph that the table is held beside.
    fn bytes(graph: &Graph, pairs: usize) -> u64 {
        Graph::bytes(&graph.problem)
            + BYTES_PER_EDGE * graph.moves.arc_count() as u64 / 2
            + BYTES_PER_PAIR * pairs as u64
    }

    /// Each two edges that are in conflict, once.
    pub fn conflicts(&self, budget: &Budget) -> Result<Vec<[Edge; 2]>> {
        let (graph, constraints) = (&self.graph, &self.graph.constraints);
        let has_crossings = constraints.is_uncrossed && constraints.has(Kind::Conflicts);
        let mut all = if has_crossings { self.crossings(budget)? } else { Vec::new() };
        let edge = |(a, b)| self.edge(graph.vertex(a), graph.vertex(b));
        all.extend(constraints.conflicts.iter().filter_map(|&[one, other]| Some([edge(one)?, edge(other)?])));
        if has_crossings && !constraints.conflicts.is_empty() {
            all = all.into_iter().sorted_unstable().dedup().collect();
        }
        Ok(all)
    }

    fn crossings(&self, budget: &Budget) -> Result<Vec<[Edge; 2]>> {
        let (graph, mut pairs) = (&self.graph, Vec::new());
        let moves = self.ends.iter().map(|&(a, b)| (graph.site(a), graph.site(b))).collect_vec();
        graph.problem.geometry().for_each_crossing(&moves, |one, other| {
            pairs.push([one as Edge, other as Edge]);
            budget.poll(pairs.len())?;
            budget.afford(Self::bytes(graph, pairs.len() + self.barred.arc_count() / 2), PURPOSE)
        })?;
        Ok(pairs)
    }

    /// Adds the costs of the fewest turns or crossings. Any other objective has none here.
    pub fn with_costs(self, objective: &Objective, budget: &Budget) -> Result<Self> {
        let costly = match objective {
            _ if objective.is_turns() => self.turns(budget)?,
            _ if objective.is_crossings() => {
                Adjacency::from_distinct_edges(self.ends.len(), &self.crossings(budget)?, budget)?
            }
            _ => return Ok(self),
        };
        Ok(Self { costly, ..self })
    }

    /// The edge between two vertices. There is none to a hub.
    #[inline]
    pub fn edge(&self, a: Vertex, b: Vertex) -> Option<Edge> {
        let arc = self.graph.moves.arc(a.min(b), a.max(b))?;
        Some(self.edge_of_arc[arc])
    }

    /// A vertex's neighbours, each with the edge to it.
    #[inline]
    pub fn around(&self, vertex: Vertex) -> impl Iterator<Item = (Vertex, Edge)> + Clone {
        let moves = &self.graph.moves;
        moves.of(vertex).iter().copied().zip(self.edge_of_arc[moves.arcs(vertex)].iter().copied())
    }

    fn turns(&self, budget: &Budget) -> Result<Adjacency> {
        let Self { graph, ends, .. } = self;
        let most: u64 = graph.moves.vertices().map(|vertex| (graph.moves.degree(vertex) as u64).pow(2)).sum();
        budget.afford(Self::bytes(graph, self.barred.arc_count() / 2) + size_of::<Edge>() as u64 * most, PURPOSE)?;
        let angle = graph.problem.geometry().angles();
        let (mut turns, mut partners) = (Adjacency::with_capacity(ends.len(), most as usize), Vec::new());
        for (edge, &(a, b)) in ends.iter().enumerate() {
            budget.poll(edge)?;
            for (from, via) in [(a, b), (b, a)] {
                let is_turn =
                    |to| to != from && angle(graph.site(from), graph.site(via), graph.site(to)) != Angle::Straight;
                partners.extend(self.around(via).filter(|&(to, _)| is_turn(to)).map(|(_, other)| other));
            }
            partners.sort_unstable();
            turns.push_vertex(partners.drain(..));
        }
        Ok(turns)
    }
}

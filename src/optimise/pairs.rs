//! The table of pairs of moves: those that a rule bars, and those that cost 1.
//!
//! A turn is a pair of moves at one cell that are not in line, and a crossing is a pair too. So the
//! engines know only the table, and serve both goals alike.

use itertools::Itertools;

use crate::{
    graph::Graph,
    problem::{Adjacency, Budget, Goal, Result, Rule, Site, Vertex},
};

const PURPOSE: &str = "the table of pairs of moves";
const BYTES_PER_ARC: u64 = 32;

/// The index of an edge, in the order of [`Adjacency::edges`].
pub(super) type Edge = u32;

pub(crate) struct Pairs {
    pub graph: Graph,
    pub ends: Vec<(Vertex, Vertex)>,
    edge_of_arc: Vec<Edge>,
    /// For each edge, those that may not be used with it.
    pub barred: Adjacency,
    /// For each edge, those that cost 1 if they are used with it.
    pub costly: Adjacency,
    pub is_one_way: bool,
}

impl Pairs {
    pub fn of(graph: &Graph, goal: Goal, budget: &Budget) -> Result<Self> {
        let moves = &graph.moves;
        budget.afford(BYTES_PER_ARC * moves.arc_count() as u64, PURPOSE)?;
        let (ends, mut edge_of_arc) = (moves.edges().collect_vec(), vec![0; moves.arc_count()]);
        for (edge, &(a, b)) in ends.iter().enumerate() {
            budget.poll(edge)?;
            [moves.arc(a, b), moves.arc(b, a)].into_iter().flatten().for_each(|arc| edge_of_arc[arc] = edge as Edge);
        }
        let none = Adjacency::from_edges(ends.len(), []);
        let is_one_way = graph.problem.arcs().is_some();
        let mut pairs =
            Self { graph: graph.clone(), ends, edge_of_arc, barred: none.clone(), costly: none, is_one_way };
        if graph.problem.rules().contains(&Rule::Uncrossed) {
            pairs.barred = graph.crossing_table(budget)?.rivals;
        }
        match goal {
            Goal::Longest => {}
            Goal::Turns => pairs.costly = pairs.turns(budget)?,
            Goal::Crossings => pairs.costly = graph.crossing_table(budget)?.rivals,
        }
        Ok(pairs)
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

    /// The cost of a full tour.
    pub fn cost(&self, tour: &[Site]) -> usize {
        let cells = tour.iter().chain(tour.first().filter(|_| self.graph.problem.is_closed()));
        let moves = cells.map(|&site| self.graph.vertex(site)).tuple_windows();
        let (mut is_used, mut cost) = (vec![false; self.ends.len()], 0);
        for edge in moves.filter_map(|(a, b)| self.edge(a, b)) {
            cost += self.costly.of(edge).iter().filter(|&&other| is_used[other as usize]).count();
            is_used[edge as usize] = true;
        }
        cost
    }

    /// Whether an edge may be taken in this direction.
    #[inline]
    pub fn may_go(&self, from: Vertex, to: Vertex) -> bool {
        !self.is_one_way || self.graph.problem.arcs().is_some_and(|arcs| arcs.joins(from, to))
    }

    fn turns(&self, budget: &Budget) -> Result<Adjacency> {
        let Self { graph, ends, .. } = self;
        let most: u64 = graph.moves.vertices().map(|vertex| (graph.moves.degree(vertex) as u64).pow(2)).sum();
        budget.afford(BYTES_PER_ARC * ends.len() as u64 + size_of::<Edge>() as u64 * most, PURPOSE)?;
        let is_straight = graph.problem.geometry().straightness();
        let (mut turns, mut partners) = (Adjacency::with_capacity(ends.len(), most as usize), Vec::new());
        for (edge, &(a, b)) in ends.iter().enumerate() {
            budget.poll(edge)?;
            for (from, via) in [(a, b), (b, a)] {
                let is_turn = |to| to != from && !is_straight(graph.site(from), graph.site(via), graph.site(to));
                partners.extend(self.around(via).filter(|&(to, _)| is_turn(to)).map(|(_, other)| other));
            }
            partners.sort_unstable();
            turns.push_vertex(partners.drain(..));
        }
        Ok(turns)
    }
}

/// For each edge, how many moves of a path bar it.
pub(super) struct Bars(Vec<u32>);

impl Bars {
    pub fn new(pairs: &Pairs) -> Self {
        Self(vec![0; pairs.ends.len()])
    }

    #[inline]
    pub fn allow(&self, edge: Edge) -> bool {
        self.0[edge as usize] == 0
    }

    /// Notes that the path has gained or lost a move.
    #[inline]
    pub fn note(&mut self, pairs: &Pairs, edge: Edge, is_gained: bool) {
        for &other in pairs.barred.of(edge) {
            let bars = &mut self.0[other as usize];
            *bars = if is_gained { *bars + 1 } else { *bars - 1 };
        }
    }
}

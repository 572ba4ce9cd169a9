//! A part of a circuit, as a problem of its own, and the way back from the parts' moves to a tour.

use std::iter::successors;

use fixedbitset::FixedBitSet;
use itertools::Itertools;

use crate::{
    constraints::{Circuit, Cover, Graph, Kind, NONE, reduce},
    problem::{Adjacency, Move, Problem, ProblemBuilder, Site, Vertex},
    runtime::{Budget, Result},
};

/// A search for a cycle. Two parts that ask for the same are equal, however they came about.
#[derive(PartialEq, Eq, Hash)]
pub(crate) struct Part {
    /// What each vertex is in the whole circuit, in order.
    names: Vec<Vertex>,
    /// The moves that the cycle may use. Unless the part is directed, each is there both ways.
    pub(super) moves: Adjacency,
    /// Each stands for a path outside the part, which the cycle must use. Only at the hub do two meet, unless they
    /// make a cycle.
    pub(super) links: Vec<Move>,
    pub(super) optional: FixedBitSet,
    pub(super) is_directed: bool,
    /// The last vertex, or [`NONE`].
    pub(super) hub: Vertex,
}

/// What a [`Part`] keeps of another.
pub(super) struct Excerpt<'a> {
    pub has_vertex: &'a dyn Fn(Vertex) -> bool,
    /// It also says which links the part must keep.
    pub has_move: &'a dyn Fn(Vertex, Vertex) -> bool,
    pub link: Option<Move>,
    /// A vertex that is no longer optional.
    pub required: Option<Vertex>,
}

impl Part {
    pub fn len(&self) -> usize {
        self.names.len()
    }

    /// A measure of its memory, and of the time for a look at all of it.
    pub fn size(&self) -> u64 {
        (self.len() + self.moves.arc_count()) as u64
    }

    pub(super) fn is_required(&self, vertex: Vertex) -> bool {
        !self.optional.contains(vertex as usize)
    }

    /// The moves and the links.
    pub(super) fn arcs(&self) -> impl Iterator<Item = Move> {
        let moves = self.moves.vertices().flat_map(|from| self.moves.of(from).iter().map(move |&to| (from, to)));
        moves.chain(self.links.iter().copied())
    }

    /// `None` if no cycle can use the links.
    pub(super) fn excerpt(&self, Excerpt { has_vertex, has_move, link, required }: Excerpt) -> Option<Self> {
        let links = self.links.iter().copied().filter(|&(a, b)| has_move(a, b)).chain(link).collect_vec();
        if links.iter().any(|&(a, b)| !has_vertex(a) || !has_vertex(b)) {
            return None;
        }
        let (links, passed) = self.joined(links)?;
        let kept = self.moves.vertices().filter(|&vertex| has_vertex(vertex) && !passed.contains(vertex as usize));
        let (kept, mut number) = (kept.collect_vec(), vec![NONE; self.len()]);
        (0..).zip(&kept).for_each(|(index, &vertex)| number[vertex as usize] = index);
        let number = |vertex: Vertex| number.get(vertex as usize).copied().unwrap_or(NONE);

        let [tails, heads]: [FixedBitSet; 2] =
            [0, 1].map(|end| links.iter().map(|&link| <[Vertex; 2]>::from(link)[end] as usize).collect());
        let is_spare = |from: Vertex, to: Vertex| {
            self.is_directed && (tails.contains(from as usize) || heads.contains(to as usize))
        };
        let mut moves = Adjacency::with_capacity(kept.len(), 0);
        for &from in &kept {
            let onward = self.moves.of(from).iter().filter(|&&to| has_move(from, to) && !is_spare(from, to));
            moves.push_vertex(onward.map(|&to| number(to)).filter(|&to| to != NONE));
        }
        let stays_optional = |&vertex: &Vertex| {
            let is_linked = tails.contains(vertex as usize) || heads.contains(vertex as usize);
            !self.is_required(vertex) && !is_linked && Some(vertex) != required
        };
        let renumbered =
            |(a, b): Move| if self.is_directed || a < b { (number(a), number(b)) } else { (number(b), number(a)) };
        Some(Self {
            names: kept.iter().map(|&vertex| self.names[vertex as usize]).collect(),
            moves,
            links: links.into_iter().map(renumbered).sorted_unstable().collect(),
            optional: kept.iter().positions(stays_optional).collect(),
            is_directed: self.is_directed,
            hub: number(self.hub),
        })
    }

    /// Makes one link of two that meet, and says at which vertices it did so. `None` if they do not make paths.
    fn joined(&self, mut links: Vec<Move>) -> Option<(Vec<Move>, FixedBitSet)> {
        // The links at each vertex. In a directed part the first place is for the one that enters it.
        let (mut at, mut passed) = (vec![[None; 2]; self.len()], FixedBitSet::with_capacity(self.len()));
        for (index, &(from, to)) in links.iter().enumerate() {
            for (vertex, place) in [(to, 0), (from, 1)] {
                let places = &mut at[vertex as usize];
                let place = if self.is_directed { place } else { usize::from(places[0].is_some()) };
                if places[place].replace(index).is_some() {
                    return None;
                }
            }
        }
        for vertex in self.moves.vertices().filter(|&vertex| vertex != self.hub) {
            let [Some(first), Some(second)] = at[vertex as usize] else { continue };
            let [from, to] = [first, second].map(|index| links[index].0 ^ links[index].1 ^ vertex);
            if from != to {
                (links[first], links[second]) = ((from, to), (NONE, NONE));
                at[to as usize]
                    .iter_mut()
                    .filter(|index| **index == Some(second))
                    .for_each(|index| *index = Some(first));
                passed.insert(vertex as usize);
            }
        }
        links.retain(|link| link.0 != NONE);
        Some((links, passed))
    }

    /// Whether the part's problem is an open tour, so that the engines know which vertex is the hub. That needs
    /// two required vertices, since a tour of one is no cycle.
    fn is_open(&self) -> bool {
        let links = self.links.iter().filter(|link| link.1 == self.hub).count();
        let required = self.len() - self.optional.count_ones(..) + self.links.len();
        self.hub != NONE && !self.is_directed && links < 2 && required > 2
    }

    /// The vertices of the part that are vertices of its problem. One more follows for each link.
    fn own_vertices(&self) -> usize {
        self.len() - usize::from(self.is_open())
    }

    /// The problem whose tours are the part's cycles.
    pub fn problem(&self) -> Result<Problem> {
        let (own, is_open) = (self.own_vertices(), self.is_open());
        let numbered = |(a, b): Move| (a as usize + 1, b as usize + 1);
        let moves = self.moves.vertices().flat_map(|from| self.moves.of(from).iter().map(move |&to| (from, to)));
        let moves = moves.filter(|&(a, b)| (self.is_directed || a < b) && (a.max(b) as usize) < own).map(numbered);
        let (mut links, mut start) = (Vec::new(), None);
        for (middle, (from, to)) in (own + 1..).zip(self.links.iter().copied().map(numbered)) {
            links.push((from, middle));
            if to > own { start = Some(middle) } else { links.push((middle, to)) }
        }
        let (vertices, edges) = (own + self.links.len(), moves.chain(links.iter().copied()));
        let mut graph =
            if self.is_directed { Problem::digraph(vertices, edges) } else { Problem::graph(vertices, edges) };
        graph = links.into_iter().fold(graph.closed(!is_open), |graph, (a, b)| graph.link(a, b));
        graph = self.optional.ones().map(|vertex| vertex + 1).fold(graph, ProblemBuilder::optional);
        graph = start.into_iter().fold(graph, ProblemBuilder::start);
        let never_ends = (0..own).filter(|&vertex| is_open && !self.moves.joins(vertex as Vertex, self.hub));
        match never_ends.map(|vertex| vertex + 1).join(" ") {
            none if none.is_empty() => graph.build(),
            some => graph.require(format!("end({some}) = 0")).build(),
        }
    }

    /// What some vertices of the part's problem are in the whole circuit. Those of the links are left out.
    pub fn in_the_whole(&self, sites: impl IntoIterator<Item = Site>) -> impl Iterator<Item = Vertex> {
        let own = &self.names[..self.own_vertices()];
        sites.into_iter().filter_map(|site| own.get(site as usize).copied())
    }

    /// The moves of the whole circuit that a tour of the part's problem uses.
    pub fn moves_of(&self, tour: &[Site]) -> Vec<Move> {
        let own = &self.names[..self.own_vertices()];
        let hub = self.is_open().then(|| self.names.last());
        let cycle = tour.iter().map(|&site| own.get(site as usize)).chain(hub).collect_vec();
        cycle.into_iter().circular_tuple_windows().filter_map(|(from, to)| Some((*from?, *to?))).collect()
    }

    /// Its vertices in the whole circuit.
    pub fn names(&self) -> &[Vertex] {
        &self.names
    }
}

/// The problem that is taken apart.
pub(crate) struct Whole {
    graph: Graph,
    circuit: Circuit,
    /// The fixed moves, which belong to no part.
    fixed: Vec<Move>,
}

impl Whole {
    /// The kinds of constraint that each concern one part. Any other would tie the parts together.
    pub const TAKES: &[Kind] = &[Kind::FixedMoves, Kind::BannedMoves, Kind::Arcs, Kind::Skips];

    /// The problem, and the part that has all its tours of two or more cells. `None` if its fixed moves clash.
    pub fn new(graph: &Graph, circuit: Circuit, budget: &Budget) -> Result<Option<(Self, Part)>> {
        let (moves, fixed) = match graph.arcs() {
            Some(arcs) => reduce::directed(graph, arcs, &circuit, budget)?,
            None => ((*circuit.moves).clone(), circuit.fixed().to_vec()),
        };
        // A move and its reverse are no tour. In the parts that may be so, as a link stands for a longer path there.
        let is_fixed = |a, b| fixed.binary_search(&(a, b)).is_ok();
        if fixed.iter().any(|&(a, b)| is_fixed(b, a)) {
            return Ok(None);
        }
        let mut free = Adjacency::with_capacity(moves.len(), moves.arc_count());
        for from in moves.vertices() {
            budget.poll(from as usize)?;
            free.push_vertex(moves.of(from).iter().copied().filter(|&to| !is_fixed(from, to) && !is_fixed(to, from)));
        }
        let all = Part {
            names: moves.vertices().collect(),
            moves: free,
            links: fixed.clone(),
            optional: (*graph.optional).clone(),
            is_directed: graph.arcs().is_some(),
            hub: circuit.hub,
        };
        let part = all.excerpt(Excerpt { has_vertex: &|_| true, has_move: &|_, _| true, link: None, required: None });
        Ok(part.map(|part| (Self { graph: graph.clone(), circuit, fixed }, part)))
    }

    /// The tour that the moves of the parts make up.
    pub fn tour(&self, moves: &[Move]) -> Vec<Site> {
        let (graph, hub, all) = (&self.graph, self.circuit.hub, self.fixed.iter().chain(moves));
        if graph.arcs().is_none() {
            let mut cycle = Cover::empty(self.circuit.len());
            all.for_each(|&(a, b)| cycle.link(a, b));
            return self.circuit.tour(graph, &cycle);
        }
        let mut next = vec![NONE; self.circuit.len()];
        all.for_each(|&(from, to)| next[from as usize] = to);
        let first = if hub == NONE { next.iter().copied().min().unwrap_or(0) } else { next[hub as usize] };
        let onward = |&vertex: &Vertex| Some(next[vertex as usize]).filter(|&next| next != first && next != hub);
        let mut order = graph.sites(successors(Some(first), onward).take(graph.len()));
        graph.problem.rotate_to_anchor(&mut order);
        order
    }

    /// The cells among some vertices of the circuit.
    pub fn cells(&self, vertices: impl IntoIterator<Item = Vertex>) -> Vec<Vertex> {
        vertices.into_iter().filter(|&vertex| vertex != self.circuit.hub).collect()
    }
}

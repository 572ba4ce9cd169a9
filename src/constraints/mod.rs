//! A problem compiled once: its constraints, and the move graph that the engines share.

mod choice;
mod circuit;
mod classes;
mod compile;
mod cover;
mod elimination;
mod expand;
mod kind;
mod linear;
mod pairs;
pub(crate) mod parts;
mod presolve;
mod propagation;
pub(crate) mod reduce;
mod strong;
mod union_find;
mod violations;
mod way;
mod weighing;

use std::{collections::VecDeque, sync::Arc};

pub(crate) use circuit::Circuit;
pub(crate) use classes::Symmetries;
pub(crate) use compile::{Constraints, HUB};
pub(crate) use cover::Cover;
pub(crate) use elimination::{Elimination, Prefer};
use fixedbitset::FixedBitSet;
pub(crate) use kind::Kind;
pub(crate) use linear::{Fact, Linear, Role, SideConstraints, range_of};
pub(crate) use pairs::{Edge, Pairs};
pub(crate) use propagation::{Mark, Propagation};
pub(crate) use strong::StrongComponents;
pub(crate) use union_find::UnionFind;
pub(crate) use violations::Violations;
pub(crate) use way::shortest_way;
pub(crate) use weighing::Weighing;

use crate::{
    problem::{Adjacency, Move, Problem, Site, Symmetry, Turn, Vertex},
    runtime::{Budget, Result},
};

/// No vertex.
pub(crate) const NONE: Vertex = Vertex::MAX;

const BYTES_PER_ARC: u64 = 8;
const BYTES_PER_VERTEX: u64 = 80;

/// A problem's cells, numbered without the holes, the moves between them, and the constraints. Clones share all that.
#[derive(Clone)]
pub(crate) struct Graph {
    pub problem: Problem,
    pub constraints: Arc<Constraints>,
    /// The moves of the geometry, whatever the constraints say of them.
    pub moves: Arc<Adjacency>,
    sites: Arc<Vec<Site>>,
    arcs: Option<Arc<Adjacency>>,
    /// The vertices that may be skipped. It is empty if there are none.
    pub optional: Arc<FixedBitSet>,
    /// The linear constraints, on the vertices.
    pub sums: Arc<[Linear]>,
}

impl Graph {
    pub fn compile(problem: &Problem, budget: &Budget) -> Result<Self> {
        Self::new(problem, Constraints::of(problem, budget)?, budget)
    }

    /// The memory for the graph, the circuit made of it, and the engines' arrays beside them.
    pub fn bytes(problem: &Problem) -> u64 {
        let of_arcs = problem.geometry().most_arcs().saturating_mul(BYTES_PER_ARC);
        of_arcs.saturating_add(problem.cell_count() as u64 * BYTES_PER_VERTEX)
    }

    pub fn new(problem: &Problem, constraints: Arc<Constraints>, budget: &Budget) -> Result<Self> {
        let (cells, arcs) = (problem.cell_count(), problem.geometry().most_arcs());
        budget.afford(Self::bytes(problem), "the move graph")?;
        let mut sites = Vec::with_capacity(cells);
        let mut vertex_at = vec![0; problem.layout().site_count()];
        for site in problem.sites() {
            budget.poll(sites.len())?;
            vertex_at[site as usize] = sites.len() as Vertex;
            sites.push(site);
        }
        let mut moves = Adjacency::with_capacity(cells, arcs as usize);
        let mut neighbours = Vec::new();
        for &site in &sites {
            budget.poll(moves.len())?;
            problem.for_each_neighbour(site, |next| neighbours.push(vertex_at[next as usize]));
            moves.push_vertex(neighbours.drain(..));
        }
        let (moves, sites) = (Arc::new(moves), Arc::new(sites));
        Ok(Self::on(problem, constraints, moves, sites, |site| vertex_at[site as usize]))
    }

    /// The graph of another problem on the same cells and moves.
    pub fn constrained(&self, problem: &Problem, constraints: Arc<Constraints>) -> Self {
        Self::on(problem, constraints, self.moves.clone(), self.sites.clone(), |site| self.vertex(site))
    }

    fn on(
        problem: &Problem,
        constraints: Arc<Constraints>,
        moves: Arc<Adjacency>,
        sites: Arc<Vec<Site>>,
        vertex: impl Fn(Site) -> Vertex + Copy,
    ) -> Self {
        let cells = sites.len();
        let arcs = problem.arcs().map(|arcs| {
            let mut kept = Adjacency::with_capacity(cells, arcs.arc_count());
            for &from in sites.iter() {
                let is_open =
                    |&&to: &&Site| !problem.is_hole(to) && constraints.banned.binary_search(&(from, to)).is_err();
                kept.push_vertex(arcs.of(from).iter().filter(is_open).map(|&to| vertex(to)));
            }
            kept.into()
        });
        let mut optional = FixedBitSet::new();
        if let Some(required) = &constraints.required {
            optional.extend(0..cells);
            required.iter().for_each(|&site| optional.remove(vertex(site) as usize));
        }
        let sums = constraints.sums.iter().map(|sum| sum.mapped(vertex)).collect();
        Self { problem: problem.clone(), constraints, moves, sites, arcs, optional: optional.into(), sums }
    }

    pub fn len(&self) -> usize {
        self.sites.len()
    }

    pub fn site(&self, vertex: Vertex) -> Site {
        self.sites[vertex as usize]
    }

    pub fn sites(&self, vertices: impl IntoIterator<Item = Vertex>) -> Vec<Site> {
        vertices.into_iter().map(|vertex| self.site(vertex)).collect()
    }

    /// The vertex of a cell.
    pub fn vertex(&self, site: Site) -> Vertex {
        self.sites.partition_point(|&other| other < site) as Vertex
    }

    pub fn has(&self, kind: Kind) -> bool {
        self.constraints.has(kind)
    }

    #[inline]
    pub fn is_optional(&self, vertex: Vertex) -> bool {
        self.optional.contains(vertex as usize)
    }

    /// The vertices that may not be skipped.
    pub fn required(&self) -> impl Iterator<Item = Vertex> {
        self.moves.vertices().filter(|&vertex| !self.is_optional(vertex))
    }

    /// The arcs that are not banned, if the moves go one way.
    #[inline]
    pub fn arcs(&self) -> Option<&Adjacency> {
        self.arcs.as_deref()
    }

    /// Whether an edge may be taken in this direction. Any edge of the hub may.
    #[inline]
    pub fn may_go(&self, from: Vertex, to: Vertex) -> bool {
        self.arcs().is_none_or(|arcs| from.max(to) as usize == self.len() || arcs.joins(from, to))
    }

    /// The vertices that come in this order.
    pub fn order(&self) -> Vec<Vertex> {
        self.constraints.order.iter().map(|&site| self.vertex(site)).collect()
    }

    /// The vertex that must come last.
    pub fn last(&self) -> Option<Vertex> {
        self.problem.last().map(|site| self.vertex(site))
    }

    /// The pins as steps and vertices, by step.
    pub fn pins(&self) -> Vec<(usize, Vertex)> {
        self.problem.pins().iter().map(|pin| (pin.step, self.vertex(pin.site))).collect()
    }

    /// The pins, or for a cyclic tour without any, a cell from which to number it. `otherwise` serves only if
    /// every tour visits it.
    pub fn anchored_pins(&self, otherwise: Vertex) -> Vec<(usize, Vertex)> {
        match self.problem.anchor() {
            _ if !self.problem.is_cyclic() || !self.problem.pins().is_empty() => self.pins(),
            Some(anchor) if anchor.step == 0 => vec![(0, self.vertex(anchor.site))],
            None if !self.has(Kind::Skips) => vec![(0, otherwise)],
            _ => Vec::new(),
        }
    }

    /// The image of each vertex under a symmetry, or [`NONE`] if that is no cell.
    pub fn images(&self, symmetry: Symmetry) -> Vec<Vertex> {
        self.images_under(&self.problem.geometry().turn(symmetry))
    }

    pub fn images_under(&self, turn: &Turn) -> Vec<Vertex> {
        self.sites.iter().map(|&site| turn.image(site).map_or(NONE, |image| self.vertex(image))).collect()
    }

    /// A map of the sites to themselves, as one of the vertices.
    pub fn mapped(&self, image: &[Site]) -> Vec<Vertex> {
        self.sites.iter().map(|&site| self.vertex(image[site as usize])).collect()
    }

    pub fn fixed_ends(&self) -> Vec<Vertex> {
        self.problem.fixed_ends().into_iter().map(|site| self.vertex(site)).collect()
    }

    /// The edges that every tour uses. Some may come twice, and some may lead to the hub.
    pub fn fixed_edges(&self) -> Vec<(Vertex, Vertex)> {
        [self.edges(&self.constraints.played), self.edges(&self.constraints.fixed)].concat()
    }

    /// The edges that no tour uses, or in a directed graph the arcs. They are sorted, and some may lead to the hub.
    pub fn banned_edges(&self) -> Vec<(Vertex, Vertex)> {
        self.edges(&self.constraints.banned)
    }

    /// The edges of some moves. The hub is the vertex after the last cell.
    pub fn edges(&self, moves: &[Move]) -> Vec<(Vertex, Vertex)> {
        moves.iter().map(|&(a, b)| (self.vertex(a), self.vertex(b))).collect()
    }

    /// A rank for each vertex that breaks ties between equally good moves; the lowest goes first.
    /// Seed 0 prefers the cells far from the centre, which are the ones that get stranded.
    pub fn tie_breaks(&self, seed: u64) -> Vec<u32> {
        if seed != 0 {
            let mut random = fastrand::Rng::with_seed(seed);
            return self.sites.iter().map(|_| random.u32(..)).collect();
        }
        let remoteness = self.problem.geometry().remoteness();
        self.sites.iter().map(|&site| !remoteness(site)).collect()
    }

    /// The fewest moves from `origin` to each vertex, or [`NONE`] if that is more than `radius`.
    pub fn distances(&self, origin: Vertex, radius: usize, budget: &Budget) -> Result<Vec<u32>> {
        budget.check()?;
        let mut distance = vec![NONE; self.len()];
        distance[origin as usize] = 0;
        let mut queue = VecDeque::from([origin]);
        while let Some(vertex) = queue.pop_front().filter(|&vertex| (distance[vertex as usize] as usize) < radius) {
            budget.poll(vertex as usize)?;
            for &next in self.moves.of(vertex) {
                if distance[next as usize] == NONE {
                    distance[next as usize] = distance[vertex as usize] + 1;
                    queue.push_back(next);
                }
            }
        }
        Ok(distance)
    }

    pub fn colouring(&self, budget: &Budget) -> Result<Colouring> {
        let distance = self.distances(0, usize::MAX, budget)?;
        if distance.contains(&NONE) {
            return Ok(Colouring::Disconnected);
        }
        let odd: Vec<bool> = distance.iter().map(|distance| distance % 2 == 1).collect();
        for vertex in self.moves.vertices() {
            budget.poll(vertex as usize)?;
            if self.moves.of(vertex).iter().any(|&next| odd[next as usize] == odd[vertex as usize]) {
                return Ok(Colouring::Mixed);
            }
        }
        Ok(Colouring::Alternating(odd))
    }
}

/// A vertex, its image, the image of that and so on, each once.
pub(crate) fn orbit(image: &[Vertex], vertex: Vertex) -> impl Iterator<Item = Vertex> {
    std::iter::successors(Some(vertex), move |&last| Some(image[last as usize]).filter(|&next| next != vertex))
}

/// Whether the vertices take two colours so that every move changes colour.
#[derive(Clone)]
pub(crate) enum Colouring {
    Disconnected,
    /// Connected, with a cycle of odd length.
    Mixed,
    /// Connected, and these are the colours. Vertex 0 has `false`.
    Alternating(Vec<bool>),
}

impl Colouring {
    pub fn colours(&self) -> Option<&[bool]> {
        match self {
            Self::Alternating(colours) => Some(colours),
            _ => None,
        }
    }
}

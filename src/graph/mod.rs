//! The compiled moves that the engines share.

mod circuit;
mod cover;
mod crossings;
mod elimination;
mod propagation;
mod relaxation;
mod way;

use crate::problem::Turn;
use std::{collections::VecDeque, sync::Arc};

pub(crate) use circuit::Circuit;
pub(crate) use cover::Cover;
pub(crate) use crossings::CrossingTable;
pub(crate) use elimination::{Elimination, Prefer};
pub(crate) use propagation::{Mark, Propagation};
pub(crate) use relaxation::{Relaxation, Row};
pub(crate) use way::shortest_way;

use crate::problem::{Adjacency, Budget, Problem, Result, Site, Symmetry, Vertex};

/// No vertex.
pub(crate) const NONE: Vertex = Vertex::MAX;

/// The graph, the circuit made of it, and the engines' arrays beside them.
const BYTES_PER_ARC: u64 = 8;
const BYTES_PER_VERTEX: u64 = 80;

/// A problem's cells, numbered without the holes, and the moves between them. Clones share both.
#[derive(Clone)]
pub(crate) struct Graph {
    pub problem: Problem,
    pub moves: Arc<Adjacency>,
    sites: Arc<Vec<Site>>,
}

impl Graph {
    pub fn compile(problem: &Problem, budget: &Budget) -> Result<Self> {
        let (cells, arcs) = (problem.cell_count(), problem.geometry().most_arcs());
        budget.afford(
            arcs.saturating_mul(BYTES_PER_ARC).saturating_add(cells as u64 * BYTES_PER_VERTEX),
            "the move graph",
        )?;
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
        Ok(Self { problem: problem.clone(), moves: moves.into(), sites: sites.into() })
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

    /// The pins as steps and vertices, by step.
    pub fn pins(&self) -> Vec<(usize, Vertex)> {
        self.problem.pins().iter().map(|pin| (pin.step, self.vertex(pin.site))).collect()
    }

    /// The pins, or for a cyclic tour without any, a cell from which to number it.
    pub fn anchored_pins(&self, otherwise: Vertex) -> Vec<(usize, Vertex)> {
        match self.problem.is_cyclic() && self.problem.pins().is_empty() {
            true => vec![(0, self.problem.anchor().map_or(otherwise, |anchor| self.vertex(anchor.site)))],
            false => self.pins(),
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

    /// The edges that the rules make every tour use. Some may come twice.
    pub fn forced_edges(&self) -> Vec<(Vertex, Vertex)> {
        self.problem.rules().iter().flat_map(|rule| self.edges(&rule.forced_moves())).collect()
    }

    /// The edges of some moves.
    pub fn edges(&self, moves: &[(Site, Site)]) -> Vec<(Vertex, Vertex)> {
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

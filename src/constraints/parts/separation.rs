//! Two sides of a part, and the ways in which a cycle can serve both.

use fixedbitset::FixedBitSet;
use itertools::Itertools;

use super::{
    cuts::{self, Looks},
    part::{Excerpt, Part},
};
use crate::{
    constraints::{NONE, StrongComponents},
    problem::{Adjacency, Vertex},
    runtime::{Budget, Result},
};

/// A cut of three vertices has each side solved several times. That pays only if neither is smaller than the
/// part divided by this.
const MOST_LOPSIDED: usize = 8;

pub(crate) struct Separation {
    /// The far side. It owns the moves at its vertices, and the near side owns all others.
    is_far: FixedBitSet,
    /// The vertices outside the far side that a cycle can visit by its moves alone.
    border: Vec<Vertex>,
    ways: Vec<Way>,
}

#[derive(Clone, Copy)]
enum Way {
    NearAlone,
    FarAlone,
    /// The cycle runs from one vertex to the other on the near side, and back on the far side. It passes
    /// `lent` on the way back.
    Across {
        from: Vertex,
        to: Vertex,
        lent: Option<Vertex>,
    },
}

impl Separation {
    /// One with at least `fewest` vertices on each side.
    pub fn of(part: &Part, fewest: usize, looks: &mut Looks, budget: &Budget) -> Result<Option<Self>> {
        if part.len() < 2 * fewest {
            return Ok(None);
        }
        if part.is_directed
            && let Some(separation) = Self::between_components(part, fewest, budget)?
        {
            return Ok(Some(separation));
        }
        let graph = Adjacency::from_edges(part.len(), part.arcs());
        let mut side = cuts::side(&graph, NONE, fewest, looks, budget)?;
        if side.is_none() && part.hub != NONE {
            side = cuts::side(&graph, part.hub, fewest.max(part.len() / MOST_LOPSIDED), looks, budget)?;
        }
        Ok(side.map(|side| Self::at_border(part, &graph, &side)))
    }

    fn at_border(part: &Part, graph: &Adjacency, far: &[Vertex]) -> Self {
        let is_far: FixedBitSet = far.iter().map(|&vertex| vertex as usize).collect();
        let around = far.iter().flat_map(|&vertex| graph.of(vertex)).copied();
        let border = around.filter(|&next| !is_far.contains(next as usize)).sorted_unstable().dedup().collect_vec();
        // With more, a cycle could cross four times.
        assert!(border.len() <= 3, "a cut has {} vertices", border.len());
        let ends = border.iter().copied().cartesian_product(border.iter().copied());
        let across = ends.filter(|&(from, to)| from < to || (part.is_directed && from > to)).flat_map(|(from, to)| {
            let third = border.iter().copied().find(|&third| third != from && third != to);
            [None].into_iter().chain(third.map(Some)).map(move |lent| Way::Across { from, to, lent })
        });
        let across = across.collect();
        Self::new(part, is_far, border, across)
    }

    /// Without one vertex that every cycle has, no arc leads back from the later strong components to the earlier.
    fn between_components(part: &Part, fewest: usize, budget: &Budget) -> Result<Option<Self>> {
        let pivot = Some(part.hub).filter(|&hub| hub != NONE).or(part.links.first().map(|link| link.0));
        let arcs = Adjacency::from_arcs(part.len(), part.arcs().filter(|&(a, b)| Some(a) != pivot && Some(b) != pivot));
        let components = StrongComponents::new(&arcs, budget)?;
        let order = components.order.iter().copied().filter(|&vertex| Some(vertex) != pivot).collect_vec();
        let component = |vertex: &Vertex| components.of[*vertex as usize];
        let places = (fewest..=order.len().saturating_sub(fewest))
            .filter(|&at| component(&order[at - 1]) != component(&order[at]));
        let Some(at) = places.max_by_key(|&at| at.min(order.len() - at)) else { return Ok(None) };
        let (near, far) = order.split_at(at);
        // The arc that crosses may not pass by a component with a required vertex.
        let last = near.iter().rfind(|&&vertex| part.is_required(vertex)).map_or(0, component);
        let first = far.iter().find(|&&vertex| part.is_required(vertex)).map_or(u32::MAX, component);
        let is_entry = |next: &Vertex| (component(&far[0])..=first).contains(&component(next));
        let exits = near.iter().filter(|&exit| component(exit) >= last && arcs.of(*exit).iter().any(is_entry));
        let across = exits.filter_map(|&to| Some(Way::Across { from: pivot?, to, lent: None })).collect();
        Ok(Some(Self::new(part, far.iter().map(|&vertex| vertex as usize).collect(), Vec::from_iter(pivot), across)))
    }

    fn new(part: &Part, is_far: FixedBitSet, border: Vec<Vertex>, mut ways: Vec<Way>) -> Self {
        let required = || part.moves.vertices().filter(|&vertex| part.is_required(vertex));
        let is_at_far = |vertex: Vertex| is_far.contains(vertex as usize);
        let is_near_spared = required().all(|vertex| is_at_far(vertex) || border.contains(&vertex))
            && part.links.iter().all(|&(a, b)| is_at_far(a) || is_at_far(b));
        ways.extend((!required().any(is_at_far)).then_some(Way::NearAlone));
        ways.extend(is_near_spared.then_some(Way::FarAlone));
        Self { is_far, border, ways }
    }

    pub fn way_count(&self) -> usize {
        self.ways.len()
    }

    /// The one or two parts of a way, unless the links rule it out.
    pub fn parts(&self, part: &Part, way: usize) -> Option<Vec<Part>> {
        let is_far = |vertex: Vertex| self.is_far.contains(vertex as usize);
        let near = |link, lent| {
            let has_vertex = &|vertex| !is_far(vertex) && Some(vertex) != lent;
            part.excerpt(Excerpt { has_vertex, has_move: &|a, b| !is_far(a) && !is_far(b), link, required: None })
        };
        let far = |link, border: &[Vertex], required| {
            let has_vertex = &|vertex| is_far(vertex) || border.contains(&vertex) || Some(vertex) == required;
            part.excerpt(Excerpt { has_vertex, has_move: &|a, b| is_far(a) || is_far(b), link, required })
        };
        Some(match self.ways[way] {
            Way::NearAlone => vec![near(None, None)?],
            Way::FarAlone => vec![far(None, &self.border, None)?],
            Way::Across { from, to, lent } => {
                vec![near(Some((to, from)), lent)?, far(Some((from, to)), &[from, to], lent)?]
            }
        })
    }
}

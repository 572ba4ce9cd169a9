//! What a change must keep, beyond one cycle through the circuit's fixed edges.

use itertools::Itertools;

use super::{Change, Edge, has};
use crate::{
    graph::{Circuit, Cover, CrossingTable, Graph, NONE},
    problem::{Attempt, Budget, Engine, Problem, Result, Rule, Vertex, answered},
};

pub(super) struct Rules {
    problem: Problem,
    hub: Vertex,
    vertices: u32,
    /// The image of each vertex. It is empty without a symmetry.
    image: Vec<Vertex>,
    /// Present if no two moves may cross.
    crossings: Option<CrossingTable>,
    /// Present if the order of the cells matters: a vertex from which steps are counted, and its step.
    anchor: Option<(usize, Vertex)>,
    pins: Vec<(usize, Vertex)>,
    waypoints: Vec<Vertex>,
    is_one_way: bool,
}

impl Rules {
    pub fn of(graph: &Graph, circuit: &Circuit, budget: &Budget) -> Result<Attempt<Self>> {
        let (problem, hub) = (&graph.problem, Some(circuit.hub).filter(|&hub| hub != NONE));
        let mut rules = Self {
            problem: problem.clone(),
            hub: circuit.hub,
            vertices: circuit.len() as u32,
            image: Vec::new(),
            crossings: None,
            anchor: None,
            pins: graph.pins(),
            waypoints: problem.waypoints().iter().map(|&site| graph.vertex(site)).collect(),
            is_one_way: false,
        };
        for rule in problem.rules() {
            match rule {
                Rule::Origin(_) | Rule::Ends(_) | Rule::Stretch(_) | Rule::Links(_) => {}
                Rule::OneWay(_) => rules.is_one_way = true,
                Rule::Clues(_) | Rule::Via(_) => {
                    let anchor = problem.anchor().map(|pin| (pin.step, graph.vertex(pin.site)));
                    rules.anchor = hub.map(|hub| (graph.len(), hub)).or(anchor);
                }
                Rule::Symmetry(symmetry) => rules.image = circuit.with_its_hub(graph.images(*symmetry)),
                Rule::Uncrossed => rules.crossings = Some(graph.crossing_table(budget)?),
                // Hardly any small change keeps every sum, so the engine declines.
                Rule::Magic(_) => answered!(Attempt::if_honoured(problem, Engine::Mix, |other| other != rule)),
            }
        }
        Ok(Attempt::Answered(rules))
    }

    pub fn is_one_way(&self) -> bool {
        self.is_one_way
    }

    /// Whether an edge of the circuit may be taken in this direction.
    #[inline]
    pub fn may_go(&self, from: Vertex, to: Vertex) -> bool {
        !self.is_one_way
            || from == self.hub
            || to == self.hub
            || self.problem.arcs().is_some_and(|arcs| arcs.joins(from, to))
    }

    /// Adds the missing images of the edges from an index on, and returns those.
    pub fn add_images<'e>(&self, edges: &'e mut Vec<Edge>, from: usize) -> &'e [Edge] {
        let (size, mut next) = (edges.len(), from);
        while let Some(&(a, b)) = edges.get(next).filter(|_| !self.image.is_empty()) {
            let image = (self.image[a as usize], self.image[b as usize]);
            if !has(edges, image) {
                edges.push(image);
            }
            next += 1;
        }
        &edges[size..]
    }

    /// Whether the rules hold after a change to the cycle, which would put each vertex at its `new_place`.
    pub fn allow(&self, change: &Change, cycle: &Cover, new_place: impl Fn(Vertex) -> u32) -> bool {
        self.keeps_the_order(new_place) && !self.makes_a_crossing(change, cycle)
    }

    fn keeps_the_order(&self, new_place: impl Fn(Vertex) -> u32) -> bool {
        let Some((first_step, anchor)) = self.anchor else { return true };
        let (size, origin) = (self.vertices as usize, new_place(anchor) as usize);
        let fits = |is_forwards: bool| {
            let step = |vertex: Vertex| {
                let place = new_place(vertex) as usize;
                (first_step + size + if is_forwards { size + place - origin } else { size + origin - place }) % size
            };
            self.pins.iter().all(|&(given, vertex)| step(vertex) == given)
                && self.waypoints.iter().map(|&waypoint| step(waypoint)).tuple_windows().all(|(a, b)| a < b)
        };
        fits(true) || (!self.is_one_way && fits(false))
    }

    fn makes_a_crossing(&self, change: &Change, cycle: &Cover) -> bool {
        let Some(table) = &self.crossings else { return false };
        let is_used =
            |edge: Edge| has(&change.coming, edge) || (cycle.is_linked(edge.0, edge.1) && !has(&change.going, edge));
        let mut coming = change.coming.iter().filter_map(|&edge| table.index(edge));
        coming.any(|edge| table.crosses_any(edge, |rival| is_used(table.edges[rival])))
    }
}

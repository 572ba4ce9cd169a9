//! Whether a change keeps the pins and the waypoints in their places.

use itertools::Itertools;

use crate::{
    constraints::{Circuit, Graph, Kind, NONE},
    problem::Vertex,
};

pub(super) struct Order {
    vertices: usize,
    /// A step, and the vertex that has it. All others are counted from there.
    anchor: (usize, Vertex),
    pins: Vec<(usize, Vertex)>,
    waypoints: Vec<Vertex>,
    may_turn: bool,
}

impl Order {
    /// `None` if the order of the cells does not matter.
    pub fn of(graph: &Graph, circuit: &Circuit) -> Option<Self> {
        let anchor = match circuit.hub {
            NONE => graph.problem.anchor().map(|pin| (pin.step, graph.vertex(pin.site)))?,
            hub => (graph.len(), hub),
        };
        graph.constraints.has_any(&[Kind::Steps, Kind::Order]).then(|| Self {
            vertices: circuit.len(),
            anchor,
            pins: graph.pins(),
            waypoints: graph.order(),
            may_turn: !graph.has(Kind::Arcs),
        })
    }

    /// Whether it holds after a change that puts each vertex at its `new_place` on the cycle.
    pub fn is_kept(&self, new_place: impl Fn(Vertex) -> u32) -> bool {
        let (size, first_step, origin) = (self.vertices, self.anchor.0, new_place(self.anchor.1) as usize);
        let fits = |is_forwards: bool| {
            let step = |vertex: Vertex| {
                let place = new_place(vertex) as usize;
                (first_step + size + if is_forwards { size + place - origin } else { size + origin - place }) % size
            };
            self.pins.iter().all(|&(given, vertex)| step(vertex) == given)
                && self.waypoints.iter().map(|&waypoint| step(waypoint)).tuple_windows().all(|(a, b)| a < b)
        };
        fits(true) || (self.may_turn && fits(false))
    }
}

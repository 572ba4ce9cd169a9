//! A walk through the given cells, which may visit any other cell several times or not at all.
//!
//! The given cells are its *stops*: the pins and the waypoints. A *leg* runs from one stop to the next, or from a
//! stop to a free end. Between two pins a leg has a right length, but it need not have that yet.

use std::ops::Range;

use itertools::Itertools;

use crate::{
    constraints::{Graph, NONE},
    problem::Vertex,
};

#[derive(Clone)]
pub(super) struct Leg {
    pub from: Vertex,
    /// [`NONE`] at a free end. So a leg from a free start is held backwards.
    pub to: Vertex,
    /// The cells between the stops.
    pub cells: Vec<Vertex>,
    /// How many those must be, if the pins say so.
    pub wanted: Option<usize>,
}

impl Leg {
    /// By how many cells it would be too long, if it had that many.
    #[inline]
    pub fn surplus_at(&self, length: usize) -> i64 {
        self.wanted.map_or(0, |wanted| length as i64 - wanted as i64)
    }

    pub fn surplus(&self) -> i64 {
        self.surplus_at(self.cells.len())
    }
}

#[derive(Clone)]
pub(super) struct Walk {
    /// In the order of the tour.
    pub legs: Vec<Leg>,
    has_free_start: bool,
    /// By cell, the leg of each visit. A stop has the legs that end there instead.
    legs_at: Vec<Vec<u32>>,
    is_stop: Vec<bool>,
    /// Every cell that is missed or repeated is among these, so that finding them takes no pass over the board.
    suspects: Vec<Vertex>,
    is_suspect: Vec<bool>,
}

impl Walk {
    /// A walk whose legs are still empty, unless it has no stop or is too short to close.
    pub fn of_stops(graph: &Graph) -> Option<Self> {
        let (cells, is_closed, stops) = (graph.len(), graph.problem.is_closed(), stops(graph));
        let (&(first_step, first), &(last_step, last)) = (stops.first()?, stops.last()?);
        if is_closed && cells < 3 {
            return None;
        }
        let leg = |from, to, wanted| Leg { from, to, cells: Vec::new(), wanted };
        let has_free_start = !is_closed && first_step != Some(0);
        let mut legs = Vec::from_iter(has_free_start.then(|| leg(first, NONE, first_step)));
        for (&(early, from), &(late, to)) in stops.iter().tuple_windows() {
            legs.push(leg(from, to, early.zip(late).map(|(early, late)| late - early - 1)));
        }
        let steps_left = last_step.map(|step| cells - 1 - step);
        if is_closed {
            legs.push(leg(last, first, steps_left.zip(first_step).map(|(left, before)| left + before)));
        } else if steps_left != Some(0) {
            legs.push(leg(last, NONE, steps_left));
        }
        let (mut legs_at, mut is_stop) = (vec![Vec::new(); cells], vec![false; cells]);
        stops.iter().for_each(|&(_, stop)| is_stop[stop as usize] = true);
        for (index, leg) in (0..).zip(&legs) {
            [leg.from, leg.to].into_iter().filter(|&end| end != NONE).for_each(|end| legs_at[end as usize].push(index));
        }
        let (suspects, is_suspect) = (graph.moves.vertices().collect(), vec![true; cells]);
        (!legs.is_empty()).then_some(Self { legs, has_free_start, legs_at, is_stop, suspects, is_suspect })
    }

    pub fn is_stop(&self, cell: Vertex) -> bool {
        self.is_stop[cell as usize]
    }

    pub fn legs_at(&self, cell: Vertex) -> &[u32] {
        &self.legs_at[cell as usize]
    }

    /// How often the walk is at a cell that is no stop.
    #[inline]
    pub fn visits(&self, cell: Vertex) -> usize {
        self.legs_at[cell as usize].len()
    }

    /// Takes back a leg's visit to a cell. The leg keeps the cell until it is [`replace`](Self::replace)d.
    pub fn lift(&mut self, leg: usize, cell: Vertex) {
        let legs = &mut self.legs_at[cell as usize];
        if let Some(index) = legs.iter().position(|&other| other as usize == leg) {
            legs.swap_remove(index);
        }
        self.suspect(cell);
    }

    /// Puts a route in the place of some cells of a leg, which are lifted.
    pub fn replace(&mut self, leg: usize, window: Range<usize>, route: &[Vertex]) {
        self.legs[leg].cells.splice(window, route.iter().copied());
        for &cell in route {
            self.legs_at[cell as usize].push(leg as u32);
            self.suspect(cell);
        }
    }

    fn suspect(&mut self, cell: Vertex) {
        if !std::mem::replace(&mut self.is_suspect[cell as usize], true) {
            self.suspects.push(cell);
        }
    }

    /// The cells that are missed or repeated.
    pub fn flawed_cells(&mut self) -> &[Vertex] {
        self.suspects.retain(|&cell| {
            let is_flawed = !self.is_stop[cell as usize] && self.legs_at[cell as usize].len() != 1;
            self.is_suspect[cell as usize] = is_flawed;
            is_flawed
        });
        &self.suspects
    }

    /// The cells from first to last, or for a closed walk from its first stop.
    pub fn order(&self) -> Vec<Vertex> {
        let (lead, rest) = self.legs.split_at(usize::from(self.has_free_start));
        let mut order = lead.iter().flat_map(|leg| leg.cells.iter().rev().copied()).collect_vec();
        order.push(self.legs[0].from);
        for leg in rest {
            order.extend(leg.cells.iter().chain(Some(&leg.to).filter(|&&to| to != NONE)));
        }
        order.truncate(self.is_stop.len());
        order
    }
}

/// Each stop, with its step if that is given. Beside waypoints, all pins must run from an end of the tour.
fn stops(graph: &Graph) -> Vec<(Option<usize>, Vertex)> {
    let (pins, mut is_pinned) = (graph.anchored_pins(0), vec![false; graph.len()]);
    pins.iter().for_each(|&(_, cell)| is_pinned[cell as usize] = true);
    let waypoints = graph.order().into_iter().filter(|&cell| !is_pinned[cell as usize]).map(|cell| (None, cell));
    let played = pins.iter().enumerate().take_while(|&(index, pin)| pin.0 == index).count();
    let mut stops = pins.iter().map(|&(step, cell)| (Some(step), cell)).collect_vec();
    stops.splice(played..played, waypoints);
    stops
}

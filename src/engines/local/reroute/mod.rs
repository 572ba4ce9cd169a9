//! The `reroute` engine: local search for a puzzle with few clues, or with waypoints. It proves nothing when it fails.
//!
//! A `walk` through the given cells by legal moves is easy to find, if it may have *flaws*: a cell that is missed or
//! repeated, or a leg between two clues that has the wrong length. The search begins with a `layout` of thin legs.
//! Then it takes a flaw, and the `router` finds a cheap new way, of any length, for a few steps near it. Most new
//! routes only move the flaw, but when opposite flaws meet, both are gone. A wrong length belongs to a whole leg, so
//! through it a flaw crosses the board in a few steps.
//!
//! The `prices` of a cell and of a leg rise while it has too much, and fall while it has too little. So no flaw stays
//! in one place, and the legs learn which of them needs a cell most. This is the negotiated congestion of McMurchie
//! and Ebeling's PathFinder (1995), which routes wires on a chip.
//!
//! Few clues leave many tours, which helps this search, and a large CNF, which hinders SAT.

mod distances;
mod layout;
mod prices;
mod router;
mod walk;

use fastrand::Rng;
use itertools::Itertools;

use self::{
    prices::Prices,
    router::{Router, Trip},
    walk::Walk,
};
use crate::{
    constraints::{Constraints, Graph, Kind},
    problem::{Site, Vertex},
    runtime::{Attempt, Budget, Engine, Result, answered},
};

/// Costs are whole numbers, so that every machine finds the same tour.
type Cost = i64;

/// The fading part of the prices loses an eighth once in this many rounds over the flaws.
const ROUNDS_PER_FADE: u64 = 8;
/// A new route may cost this much more than the old one.
const TOLERANCE: Cost = 350;
/// How many cells to route afresh.
const WINDOW_LENGTHS: [usize; 16] = [0, 1, 1, 1, 2, 2, 2, 3, 3, 4, 4, 5, 5, 6, 7, 8];
/// A layout may leave some leg no room, so the search starts afresh. The first try gets this much effort for each
/// cell and each of its moves, and each later try an eighth more than the last.
const FIRST_TRY_PER_ARC: u64 = 1500;
/// A search along a leg passes this many cells in the time of one move.
const CELLS_PER_MOVE: usize = 32;
const BYTES_PER_CELL: u64 = 250;

/// It takes clues or waypoints, but not both: nothing says between which clues a waypoint lies.
pub(crate) fn suits(constraints: &Constraints) -> Attempt<()> {
    constraints.suit(Engine::Reroute, if constraints.has(Kind::Steps) { &[Kind::Steps] } else { &[Kind::Order] })
}

/// A tour, if one is found before the search has looked at `effort` moves.
pub(crate) fn solve(graph: &Graph, seed: u64, effort: u64, budget: &Budget) -> Result<Attempt<Vec<Site>>> {
    answered!(suits(&graph.constraints));
    budget.afford(BYTES_PER_CELL * graph.len() as u64, "the reroute engine")?;
    let Some(stops) = Walk::of_stops(graph) else {
        return Ok(Attempt::Declined("the reroute engine needs a clue or a fixed end, and room for a tour".into()));
    };
    let (mut router, mut random) = (Router::new(graph, &stops, budget), Rng::with_seed(seed));
    let mut life = FIRST_TRY_PER_ARC * graph.moves.arc_count().max(1) as u64;
    while router.work() < effort {
        router.stop_at(effort.min(router.work().saturating_add(life)));
        life = life.saturating_add(life / 8);
        let mut walk = stops.clone();
        if !router.spend(graph.len() as u64)? || !layout::lay_out(&mut walk, &mut router, &mut random)? {
            continue;
        }
        let prices = Prices::new(graph, &walk);
        let mut search = Search { graph, walk, router: &mut router, prices, random: random.fork(), old: Vec::new() };
        if search.remove_flaws()? {
            let mut order = graph.sites(search.walk.order());
            graph.problem.rotate_to_anchor(&mut order);
            // A waypoint that has a pin is a stop in the pin's place, which may be out of order.
            if graph.problem.goes_the_right_way(&order) {
                return Ok(Attempt::Answered(order));
            }
            break;
        }
    }
    Ok(Attempt::Spent("the reroute engine found no tour, which proves nothing".into()))
}

struct Search<'a, 'g> {
    graph: &'g Graph,
    walk: Walk,
    router: &'a mut Router<'g>,
    prices: Prices,
    random: Rng,
    /// Room for the cells that are being routed afresh.
    old: Vec<Vertex>,
}

impl Search<'_, '_> {
    /// False if the effort is spent first.
    fn remove_flaws(&mut self) -> Result<bool> {
        let (mut cells, mut legs) = (Vec::new(), Vec::new());
        for round in 1.. {
            self.walk.flawed_cells().clone_into(&mut cells);
            legs.splice(.., self.walk.legs.iter().positions(|leg| leg.surplus() != 0));
            if cells.is_empty() && legs.is_empty() {
                break;
            }
            if round % ROUNDS_PER_FADE == 0 {
                self.prices.fade();
            }
            let upkeep = cells.len() + (self.graph.len() / ROUNDS_PER_FADE as usize + self.walk.legs.len()) / 8;
            if !self.router.spend(1 + upkeep as u64)? {
                return Ok(false);
            }
            cells.iter().try_for_each(|&cell| self.work_on_cell(cell))?;
            legs.iter().try_for_each(|&leg| self.work_on_leg(leg))?;
        }
        Ok(true)
    }

    fn work_on_cell(&mut self, flaw: Vertex) -> Result<()> {
        let excess = self.walk.visits(flaw) as Cost - 1;
        let near = match excess {
            0 => None,
            -1 => pick(self.graph.moves.of(flaw), &mut self.random),
            _ => Some(flaw),
        };
        let Some(near) = near else { return Ok(()) };
        let Some(index) = pick(self.walk.legs_at(near), &mut self.random) else { return Ok(()) };
        self.prices.raise_cell(flaw, excess);
        let leg = &mut self.walk.legs[index as usize];
        self.router.spend((leg.cells.len() / CELLS_PER_MOVE) as u64)?;
        let Some(first) = leg.cells.iter().position(|&cell| cell == near) else {
            let is_at_the_start = leg.from == near && (leg.to != near || self.random.bool());
            let place = if is_at_the_start { 0 } else { leg.cells.len() };
            return self.reroute(index as usize, place);
        };
        let last = if excess > 0 { leg.cells.iter().rposition(|&cell| cell == near).unwrap_or(first) } else { first };
        // Where a leg crosses itself, reversing the loop makes it only touch, and that is easily mended.
        if self.random.bool() {
            leg.cells[first..=last].reverse();
        }
        let place = if self.random.bool() { first } else { last } + usize::from(self.random.bool());
        self.reroute(index as usize, place)
    }

    fn work_on_leg(&mut self, index: usize) -> Result<()> {
        let leg = &self.walk.legs[index];
        if leg.surplus() == 0 {
            return Ok(());
        }
        self.prices.raise_leg(index, leg.surplus());
        let place = below(leg.cells.len() + 1, &mut self.random);
        self.reroute(index, place)
    }

    /// Takes some cells beside a place on a leg off the board, and puts a new route there unless that is much worse.
    fn reroute(&mut self, index: usize, place: usize) -> Result<()> {
        let Self { walk, prices, random, old, .. } = self;
        let leg = &walk.legs[index];
        let length = pick(&WINDOW_LENGTHS, random).unwrap_or(1).min(leg.cells.len());
        let start = place.saturating_sub(below(length + 1, random)).min(leg.cells.len() - length);
        let (window, others) = (start..start + length, leg.cells.len() - length);
        let from = leg.cells[..start].last().copied().unwrap_or(leg.from);
        let to = leg.cells.get(window.end).copied().unwrap_or(leg.to);
        leg.cells[window.clone()].clone_into(old);
        old.iter().for_each(|&cell| walk.lift(index, cell));

        let cost_of_length = |length| prices.of_length(walk, index, others + length);
        let cost = |route: &[Vertex]| prices.of_route(walk, route) + cost_of_length(route.len());
        let route = self.router.cheap_route(Trip { from, to, old }, cost_of_length, walk, prices, random)?;
        let route = route.filter(|&route| route != &old[..] && cost(route) <= cost(old) + TOLERANCE);
        walk.replace(index, window, route.unwrap_or(old));
        Ok(())
    }
}

/// Random numbers are drawn as `u32`, since those of `usize` differ between machines.
fn below(bound: usize, random: &mut Rng) -> usize {
    random.u32(..bound.max(1) as u32) as usize
}

fn pick<T: Copy>(items: &[T], random: &mut Rng) -> Option<T> {
    items.get(below(items.len(), random)).copied()
}

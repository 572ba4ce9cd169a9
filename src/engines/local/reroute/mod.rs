//! The `reroute` engine: local search for a puzzle with few clues. It proves nothing when it fails.
//!
//! A walk that meets every clue by legal moves is easy to find, if it may visit a cell twice. It
//! has as many steps as there are cells, so it is a tour once it misses no cell. The search takes a
//! flaw, which is a cell that is missed or repeated, and routes a few steps near it afresh by the
//! cheapest way. Most new routes only move the flaw. When a missed cell meets a repeated one, both
//! are gone.
//!
//! A cell costs more for each visit that it already has, and it also has a price. The price rises
//! while the cell is repeated and falls while it is missed, so no flaw stays in one place, and the
//! stretches between clues learn which of them needs a cell most. This is the negotiated congestion
//! of McMurchie and Ebeling's PathFinder (1995), which routes wires on a chip.
//!
//! Few clues leave many tours, which helps this search, and a large CNF, which hinders SAT.

mod distances;
mod router;
mod walk;

use std::ops::RangeInclusive;

use fastrand::Rng;
use itertools::Itertools;

use self::{
    router::{Router, Trip},
    walk::Walk,
};
use crate::{
    constraints::{Graph, Kind},
    problem::{Site, Vertex},
    runtime::{Attempt, Budget, Engine, Result, answered},
};

/// Costs are whole numbers, so that every machine finds the same tour.
type Cost = i64;

/// What a cell costs for each visit that it already has. The other costs are fractions of it.
const VISIT: Cost = 10_000;
/// How far a flaw's price moves each time that it is worked on. The lasting part learns which cells
/// are scarce, and the fading part keeps the flaw from going straight back.
const LASTING_RISE: Cost = 100;
/// The fading part is larger where cells have few moves, since a flaw then has few ways out. By
/// measurement the wazir does best near the top of this range, and the knight near the bottom.
const FADING_RISES: RangeInclusive<Cost> = 200..=800;
/// The fading part loses an eighth once in this many rounds over the flaws.
const ROUNDS_PER_FADE: u64 = 16;
/// A new route may cost this much more than the old one.
const TOLERANCE: Cost = 500;
/// How many steps to route afresh. Short windows are cheap, and long ones carry slack along a stretch.
const WINDOW_LENGTHS: [usize; 12] = [1, 2, 2, 3, 4, 5, 6, 8, 10, 13, 16, 20];
/// Two stretches that cross on a flat board can be hard to part, so the search starts afresh. The
/// first walk gets this much effort for each cell, and each later walk twice that of the last.
const FIRST_RESTART_PER_CELL: u64 = 12_000;
const BYTES_PER_CELL: u64 = 200;

pub(crate) const TAKES: &[Kind] = &[Kind::Steps];

/// A tour, if one is found before the search has looked at `effort` moves.
pub(crate) fn solve(graph: &Graph, seed: u64, effort: u64, budget: &Budget) -> Result<Attempt<Vec<Site>>> {
    answered!(graph.constraints.suit(Engine::Reroute, TAKES));
    budget.afford(BYTES_PER_CELL * graph.len() as u64, "the reroute engine")?;
    let Some(pins) = Walk::of_pins(graph) else {
        return Ok(Attempt::Declined("the reroute engine needs a clue or a fixed end, and room for a tour".into()));
    };
    let (mut seeds, mut effort_left) = (Rng::with_seed(seed), effort);
    let mut life = FIRST_RESTART_PER_CELL * graph.len() as u64;
    while effort_left > 0 {
        let mut search = Search {
            graph,
            router: Router::new(graph, &pins, life.min(effort_left), budget),
            walk: pins.clone(),
            prices: vec![Price::default(); graph.len()],
            fading_rise: fading_rise(graph),
            random: seeds.fork(),
        };
        let is_tour = search.join_pins()? && search.remove_flaws()?;
        if is_tour {
            return Ok(Attempt::Answered(graph.sites(search.walk.order())));
        }
        (effort_left, life) = (effort_left.saturating_sub(life), life.saturating_mul(2));
    }
    Ok(Attempt::Spent("the reroute engine found no tour, which proves nothing".into()))
}

/// The cost of a visit over the square of the moves a cell, within [`FADING_RISES`].
fn fading_rise(graph: &Graph) -> Cost {
    let (cells, arcs) = (graph.len() as Cost, graph.moves.arc_count().max(1) as Cost);
    (VISIT * cells / arcs * cells / arcs).clamp(*FADING_RISES.start(), *FADING_RISES.end())
}

#[derive(Clone, Copy, Default)]
struct Price {
    lasting: Cost,
    fading: Cost,
}

/// What one more visit to the cell costs.
#[inline]
fn cost(walk: &Walk, prices: &[Price], cell: Vertex) -> Cost {
    let price = prices[cell as usize];
    price.lasting + price.fading + VISIT * walk.visits(cell) as Cost
}

struct Search<'a> {
    graph: &'a Graph,
    walk: Walk,
    router: Router<'a>,
    prices: Vec<Price>,
    fading_rise: Cost,
    random: Rng,
}

impl Search<'_> {
    /// Makes the first walk. The short gaps have the least choice, so they choose first.
    fn join_pins(&mut self) -> Result<bool> {
        for gap in self.walk.gaps().into_iter().sorted_by_key(|gap| gap.len()) {
            let trip = Trip::through(&self.walk, gap, false);
            let (walk, prices) = (&self.walk, &self.prices);
            let Some(route) = self.router.any_route(&trip, walk, prices, &mut self.random)? else { return Ok(false) };
            trip.steps().zip(route).for_each(|(step, &cell)| self.walk.place(step, cell));
        }
        Ok(true)
    }

    fn remove_flaws(&mut self) -> Result<bool> {
        let mut flaws = Vec::new();
        for round in 1.. {
            self.walk.list_flaws(&mut flaws);
            if flaws.is_empty() {
                break;
            }
            if round % ROUNDS_PER_FADE == 0 {
                self.prices.iter_mut().for_each(|price| price.fading -= price.fading / 8);
            }
            for &flaw in &flaws {
                // The share of the fading that falls to one round is work too.
                if !self.router.spend(1 + self.graph.len() as u64 / ROUNDS_PER_FADE / flaws.len() as u64)? {
                    return Ok(false);
                }
                self.work_on(flaw)?;
            }
        }
        Ok(true)
    }

    fn work_on(&mut self, flaw: Vertex) -> Result<()> {
        let excess = self.walk.visits(flaw) as Cost - 1;
        let price = &mut self.prices[flaw as usize];
        price.lasting += LASTING_RISE * excess;
        price.fading += self.fading_rise * excess;
        let cell = match excess {
            0 => None,
            -1 => pick(self.graph.moves.of(flaw), &mut self.random),
            _ => Some(flaw),
        };
        let Some(step) = cell.and_then(|cell| pick(self.walk.steps_at(cell), &mut self.random)) else { return Ok(()) };
        let length = pick(&WINDOW_LENGTHS, &mut self.random).unwrap_or(1);
        let window = self.walk.window_around(step, length, &mut self.random);
        if window.is_empty() {
            return Ok(());
        }
        let trip = Trip::through(&self.walk, window, self.random.bool());
        self.reroute(&trip)
    }

    /// Takes the trip's steps off the board, and puts them back on a new route unless that is much worse.
    fn reroute(&mut self, trip: &Trip) -> Result<()> {
        let mut old_cost = 0;
        for step in trip.steps() {
            self.walk.lift(step);
            old_cost += cost(&self.walk, &self.prices, self.walk.cell(step));
        }
        let route = self.router.cheap_route(trip, &self.walk, &self.prices, &mut self.random)?;
        let route = route.filter(|route| route_cost(&self.walk, &self.prices, route) <= old_cost + TOLERANCE);
        for (index, step) in trip.steps().enumerate() {
            self.walk.place(step, route.map_or(self.walk.cell(step), |route| route[index]));
        }
        Ok(())
    }
}

/// What a route costs, with its own repeats.
fn route_cost(walk: &Walk, prices: &[Price], route: &[Vertex]) -> Cost {
    let repeats = |index: usize| route[..index].iter().filter(|&&earlier| earlier == route[index]).count() as Cost;
    route.iter().enumerate().map(|(index, &cell)| cost(walk, prices, cell) + VISIT * repeats(index)).sum()
}

/// Random numbers are drawn as `u32`, since those of `usize` differ between machines.
fn below(bound: usize, random: &mut Rng) -> usize {
    random.u32(..bound.max(1) as u32) as usize
}

fn pick<T: Copy>(items: &[T], random: &mut Rng) -> Option<T> {
    items.get(below(items.len(), random)).copied()
}

//! Evens out the two colours over long distances, by pushing and relabelling (Goldberg and Tarjan).
//!
//! Scattered holes leave one region short of black cells, and another far away short of white ones.
//! Hundreds of paths must then run between the two, and one search for trees finds only a few.
//!
//! Here a search only measures each vertex's *height*: its distance from the needy vertices of one
//! colour. Each need of the other colour then rolls downhill: its vertex takes a link from a
//! neighbour, whose old partner is needy in turn. A need that finds no way down raises its vertex,
//! and so flows round the paths of the others. The colours take turns to roll, which draws their
//! needs together and keeps the later searches small.

use itertools::Itertools;

use crate::{
    constraints::{Circuit, Cover, NONE},
    problem::Vertex,
    runtime::{Budget, Result},
};

/// Rolling stops after one raise for so many vertices that the search took. By then a new search is cheaper.
const VERTICES_PER_RAISE: usize = 4;
/// The height of a vertex that is known to have no path.
const DEAD_END: u32 = NONE - 1;

/// A colour for each vertex, if the graph without its hub is connected and every move changes colour.
pub(super) fn two_colours(circuit: &Circuit, budget: &Budget) -> Result<Option<Vec<bool>>> {
    let cells = circuit.cell_count();
    let mut colours = (0..cells).map(|cell| (cell == 0).then_some(false)).collect_vec();
    // A sweep in order is kinder to the cache than a search. Only vertices that it has passed must wait in a list.
    let mut passed = Vec::new();
    for front in 0..cells as Vertex {
        passed.extend(colours[front as usize].map(|_| front));
        while let Some(vertex) = passed.pop() {
            budget.poll(vertex as usize)?;
            let opposite = colours[vertex as usize].map(|colour| !colour);
            for &next in circuit.moves.of(vertex).iter().filter(|&&next| next != circuit.hub) {
                match std::mem::replace(&mut colours[next as usize], opposite) {
                    None if next < front => passed.push(next),
                    colour if colour.is_some() && colour != opposite => return Ok(None),
                    _ => {}
                }
            }
        }
    }
    Ok(colours.into_iter().collect())
}

/// Adds links, none of them at the hub, for as long as each round finds some.
pub(super) fn augment(circuit: &Circuit, colours: &[bool], cover: &mut Cover, budget: &Budget) -> Result<()> {
    let cells = circuit.moves.vertices().filter(|&vertex| vertex != circuit.hub);
    let (mut rolling, mut resting): (Vec<_>, Vec<_>) =
        needs(cells, cover).into_iter().partition(|&vertex| colours[vertex as usize]);
    let mut slope = Slope { circuit, cover, budget, heights: Vec::new(), horizon: NONE, queue: Vec::new(), steps: 0 };
    while !rolling.is_empty() && !resting.is_empty() {
        slope.measure(&resting, rolling.len())?;
        let patience = slope.queue.len().div_ceil(VERTICES_PER_RAISE * rolling.len());
        let mut left = Vec::new();
        for &vertex in &rolling {
            left.extend(slope.roll(vertex, patience)?);
        }
        if left.len() == rolling.len() {
            break;
        }
        left.sort_unstable();
        (rolling, resting) = (needs(resting.into_iter().dedup(), slope.cover), left);
    }
    Ok(())
}

/// Each vertex once for every link that it lacks.
fn needs(vertices: impl Iterator<Item = Vertex>, cover: &Cover) -> Vec<Vertex> {
    vertices.flat_map(|vertex| std::iter::repeat_n(vertex, cover.need(vertex))).collect()
}

struct Slope<'a> {
    circuit: &'a Circuit,
    cover: &'a mut Cover,
    budget: &'a Budget,
    /// At most the length of an alternating path to a resting need; [`NONE`] where the search did not get.
    heights: Vec<u32>,
    /// The height of those vertices. It is [`NONE`] if no path from them exists.
    horizon: u32,
    queue: Vec<Vertex>,
    steps: usize,
}

impl Slope<'_> {
    /// Searches outward from the resting needs, until it has met that many rolling ones.
    fn measure(&mut self, resting: &[Vertex], mut unmet: usize) -> Result<()> {
        let Self { circuit, cover, heights, queue, .. } = self;
        heights.clear();
        heights.resize(circuit.len(), NONE);
        queue.clear();
        queue.extend(resting.iter().dedup());
        queue.iter().for_each(|&vertex| heights[vertex as usize] = 0);
        let mut turn = 0;
        while let Some(&vertex) = queue.get(turn) {
            self.budget.poll(turn)?;
            turn += 1;
            let height = heights[vertex as usize];
            if unmet == 0 {
                self.horizon = height + 1;
                return Ok(());
            }
            for &taker in circuit.moves.of(vertex) {
                if heights[taker as usize] != NONE || taker == circuit.hub || cover.is_linked(vertex, taker) {
                    continue;
                }
                heights[taker as usize] = height + 1;
                unmet = unmet.saturating_sub(cover.need(taker));
                for link in cover.links(taker) {
                    if heights[link as usize] == NONE && !circuit.is_fixed(taker, link) {
                        heights[link as usize] = height + 2;
                        queue.push(link);
                    }
                }
            }
        }
        self.horizon = NONE;
        Ok(())
    }

    fn height(&self, vertex: Vertex) -> u32 {
        match self.heights[vertex as usize] {
            NONE => self.horizon,
            height => height,
        }
    }

    /// The lowest of the vertices that may have a path, after its height.
    fn lowest(&self, vertices: impl Iterator<Item = Vertex>) -> Option<(u32, Vertex)> {
        vertices.map(|vertex| (self.height(vertex), vertex)).min().filter(|&(height, _)| height < DEAD_END)
    }

    /// Moves a need downhill until it is met, or has been raised `patience` times. Returns where it is left.
    fn roll(&mut self, mut vertex: Vertex, mut patience: usize) -> Result<Option<Vertex>> {
        let circuit = self.circuit;
        while patience > 0 {
            self.steps += 1;
            self.budget.poll(self.steps)?;
            let offers = circuit.moves.of(vertex).iter().copied();
            let offers = offers.filter(|&next| next != circuit.hub && !self.cover.is_linked(vertex, next));
            let Some((height, giver)) = self.lowest(offers) else { break };
            if self.cover.need(giver) > 0 {
                self.cover.link(vertex, giver);
                return Ok(None);
            }
            patience -= usize::from(self.height(vertex) <= height);
            self.heights[vertex as usize] = height + 1;
            match self.lowest(self.cover.links(giver).filter(|&link| !circuit.is_fixed(giver, link))) {
                Some((below, loser)) if below < height => {
                    self.cover.trade(&[(giver, loser)], &[(giver, vertex)]);
                    vertex = loser;
                }
                higher => self.heights[giver as usize] = higher.map_or(DEAD_END, |(below, _)| below + 1),
            }
        }
        Ok(Some(vertex))
    }
}

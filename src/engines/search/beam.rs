//! The `beam` engine: beam search for a magic tour. It proves nothing when it fails.
//!
//! Depth-first search revises only its last moves, but the sums are spoilt by the first ones, long before a bound
//! shows it. So this search extends all its paths by one cell at a time, and keeps those that promise the most tours.
//! That promise is the chance that every line gets its sum, times a rough count of the ways to visit the cells that
//! are left. Neither depends on how the board is turned.
//!
//! The paths form a tree, through which it steers a [`Backtracker`]. So it honours every constraint.

use fastrand::Rng;

use super::Backtracker;
use crate::{
    constraints::{Graph, NONE},
    problem::{Site, Vertex},
    runtime::{Attempt, Budget, Result, Work},
};

/// The weight of the ways that are left, beside the chance of the sums. It was set by measurement.
const WEIGHT_OF_WAYS: f64 = 0.2;
/// A path that has stranded a cell must end there, and so has fewer ways to go on. This too was set by measurement.
const COST_OF_A_DEAD_END: f64 = 2.0;
/// Noise breaks ties, and lets a seed vary the tour.
const NOISE: f64 = 0.05;
/// Besides a glance at each cell, trying a move takes as long as this many nodes of backtracking. That includes
/// the way through the tree.
const NODES_PER_TRY: u64 = 6;
/// About this many moves are tried from each path.
const TRIES_PER_PATH: u64 = 3;

/// A path, as its last vertex and the index of the rest among the paths that are one shorter.
#[derive(Clone, Copy)]
struct Path {
    rest: u32,
    head: Vertex,
}

/// A tour, if a beam that takes about that nominal time is wide enough to find one.
pub(crate) fn solve(graph: &Graph, seed: u64, time: u64, budget: &Budget) -> Result<Attempt<Vec<Site>>> {
    let cells = graph.len() as u64;
    let time_of_a_try = Work::Node.time(NODES_PER_TRY) + Work::Glance.time(cells);
    let width = (time / (cells * TRIES_PER_PATH * time_of_a_try)).clamp(1, u64::from(NONE)) as usize;
    let bytes_per_path = cells * size_of::<Path>() as u64 + 2 * size_of::<(f64, u32, Path)>() as u64;
    budget.afford(width as u64 * bytes_per_path, "the beam engine")?;

    let search = Backtracker::steered(graph.clone(), seed, budget)?;
    let (mut tree, mut random) = (Tree { search, layers: Vec::new(), entered: Vec::new() }, Rng::with_seed(seed));
    let most_ways = graph.moves.vertices().map(|vertex| graph.moves.degree(vertex)).max().unwrap_or(0);
    let worths: Vec<_> = (0..=most_ways).map(worth_of_ways).collect();
    let mut paths = 1;
    while paths > 0 {
        let (mut longer, mut tries) = (Vec::new(), 0u32);
        for rest in 0..paths as u32 {
            budget.poll(rest as usize)?;
            tree.go_to(tree.layers.len(), rest);
            let (choices, search) = (tree.search.choices().len(), &mut tree.search);
            for choice in 0..choices {
                let head = search.choices()[choice];
                if search.enter(head, false) {
                    return Ok(Attempt::Answered(search.tour()));
                }
                if !search.choices().is_empty() {
                    let ways: f64 = search.open_ways().map(|ways| worths[most_ways.min(ways as usize)]).sum();
                    let score = search.promise() + ways - COST_OF_A_DEAD_END * f64::from(search.has_a_dead_end());
                    longer.push((score + NOISE * random.f64(), tries, Path { rest, head }));
                }
                search.leave();
                tries = tries.wrapping_add(1);
            }
            budget.note(Work::Node, choices as u64 * NODES_PER_TRY);
            budget.note(Work::Glance, choices as u64 * cells);
            if longer.len() >= 2 * width {
                keep_the_best(&mut longer, width);
            }
        }
        keep_the_best(&mut longer, width);
        // In the order of the tree, each path shares most of its cells with the one before.
        longer.sort_unstable_by_key(|&(_, tried, _)| tried);
        paths = longer.len();
        tree.layers.push(longer.into_iter().map(|(.., path)| path).collect());
    }
    Ok(Attempt::Spent("the beam engine found no tour, which proves nothing".into()))
}

fn keep_the_best(paths: &mut Vec<(f64, u32, Path)>, width: usize) {
    if paths.len() > width {
        paths.select_nth_unstable_by(width, |a, b| b.0.total_cmp(&a.0).then(a.1.cmp(&b.1)));
        paths.truncate(width);
    }
}

/// About the logarithm of the ways out of a cell. It is summed from a series, since `ln` may differ between machines.
fn worth_of_ways(ways: usize) -> f64 {
    let logarithm: f64 = (2..ways).map(|exits| 1.0 / (exits as f64 - 0.5)).sum();
    WEIGHT_OF_WAYS * if ways < 2 { -1.0 } else { logarithm }
}

struct Tree {
    search: Backtracker,
    /// The paths that were kept, by length from 1.
    layers: Vec<Vec<Path>>,
    /// The search's own path, as its index in each layer.
    entered: Vec<u32>,
}

impl Tree {
    /// Takes the search to a path of that length.
    fn go_to(&mut self, length: usize, index: u32) {
        let (mut shared, mut index, old_length) = (length, index, self.entered.len());
        self.entered.resize(length, NONE);
        while shared > 0 && self.entered[shared - 1] != index {
            shared -= 1;
            self.entered[shared] = index;
            index = self.layers[shared][index as usize].rest;
        }
        (shared..old_length).for_each(|_| self.search.leave());
        for (layer, &index) in self.layers[shared..].iter().zip(&self.entered[shared..]) {
            self.search.enter(layer[index as usize].head, true);
        }
    }
}

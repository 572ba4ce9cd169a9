//! The cover against a plain search on small graphs, and against planted covers on larger ones.

use fastrand::Rng;
use itertools::Itertools;

use super::{blossom, complete, largest_cover};
use crate::{
    constraints::{Circuit, Cover, NONE},
    problem::{Adjacency, Vertex},
    runtime::Budget,
};

type Edge = (Vertex, Vertex);

/// A sparse graph, which may have two colours, a hub and fixed edges.
fn small_circuit(random: &mut Rng) -> Circuit {
    let (cells, has_two_colours) = (random.u32(2..=10), random.u8(..3) == 0);
    let pairs = (0..cells).flat_map(|b| (0..b).map(move |a| (a, b)));
    let mut edges = pairs.filter(|(a, b)| !has_two_colours || (a + b) % 2 == 1).collect_vec();
    random.shuffle(&mut edges);
    edges.truncate(random.usize(cells as usize - 1..=2 * cells as usize));
    let hub = if random.bool() { cells } else { NONE };
    if hub != NONE {
        let joins_all = random.bool();
        edges.extend((0..cells).filter(|_| joins_all || random.bool()).map(|cell| (cell, hub)));
    }
    let fixed = edges.iter().copied().filter(|_| random.u8(..10) == 0).collect_vec();
    Circuit::new(Adjacency::from_edges(cells as usize + usize::from(hub != NONE), edges), fixed, hub)
}

fn fixed_links(circuit: &Circuit) -> Cover {
    let mut cover = Cover::empty(circuit.len());
    cover.trade(&[], circuit.fixed());
    cover
}

fn most_links(edges: &[Edge], cover: &mut Cover) -> usize {
    let Some((&(a, b), rest)) = edges.split_first() else { return 0 };
    let without = most_links(rest, cover);
    if cover.need(a) == 0 || cover.need(b) == 0 {
        return without;
    }
    cover.link(a, b);
    let with = 1 + most_links(rest, cover);
    cover.unlink(a, b);
    with.max(without)
}

fn largest_size(circuit: &Circuit, ignored: Vertex) -> usize {
    let free = circuit.moves.edges().filter(|&(a, b)| b != ignored && !circuit.is_fixed(a, b)).collect_vec();
    circuit.fixed().len() + most_links(&free, &mut fixed_links(circuit))
}

/// The number of links, which must be edges and include the fixed ones.
fn checked_size(circuit: &Circuit, cover: &Cover) -> usize {
    assert!(circuit.fixed().iter().all(|&(a, b)| cover.is_linked(a, b)));
    let size = circuit.moves.edges().filter(|&(a, b)| cover.is_linked(a, b) && cover.is_linked(b, a)).count();
    assert_eq!(2 * size, circuit.moves.vertices().map(|vertex| cover.links(vertex).count()).sum::<usize>());
    size
}

fn by_blossoms_alone(circuit: &Circuit) -> Cover {
    let (mut cover, all) = (fixed_links(circuit), circuit.moves.vertices().collect_vec());
    blossom::augment(circuit, NONE, &all, &mut cover, &Budget::unlimited()).unwrap();
    cover
}

#[test]
fn no_cover_of_a_small_graph_is_larger() {
    let budget = Budget::unlimited();
    for seed in 0..3000 {
        let circuit = small_circuit(&mut Rng::with_seed(seed));
        let mut cover = largest_cover(&circuit, seed, &budget).unwrap();
        assert_eq!(checked_size(&circuit, &cover), largest_size(&circuit, circuit.hub), "seed {seed}");
        let (is_complete, largest) = (complete(&circuit, &mut cover, &budget).unwrap(), largest_size(&circuit, NONE));
        assert_eq!((checked_size(&circuit, &cover), is_complete), (largest, largest == circuit.len()), "seed {seed}");
        assert_eq!(checked_size(&circuit, &by_blossoms_alone(&circuit)), largest, "seed {seed}");
    }
}

/// Short cycles with a few edges between them nest their blossoms deeply.
#[test]
fn a_planted_cover_is_found() {
    for seed in 0..300 {
        let mut random = Rng::with_seed(seed);
        let (mut edges, mut size) = (Vec::new(), 0);
        for _ in 0..random.usize(1..60) {
            let length = random.u32(3..8);
            edges.extend((0..length).map(|step| (size + step, size + (step + 1) % length)));
            size += length;
        }
        edges.extend((0..random.u32(size / 2..2 * size)).map(|_| (random.u32(..size), random.u32(..size))));
        let mut names = (0..size).collect_vec();
        random.shuffle(&mut names);
        let edges = edges.into_iter().map(|(a, b)| (names[a as usize], names[b as usize]));
        let circuit = Circuit::new(Adjacency::from_edges(size as usize, edges), [], NONE);
        for cover in [largest_cover(&circuit, seed, &Budget::unlimited()).unwrap(), by_blossoms_alone(&circuit)] {
            assert_eq!(checked_size(&circuit, &cover), circuit.len(), "seed {seed}");
        }
    }
}

/// Most of these graphs have no complete cover, so needs roll into dead ends and trees fail.
#[test]
fn the_quick_phases_agree_with_blossoms_alone() {
    for seed in 0..300 {
        let mut random = Rng::with_seed(seed);
        let (size, stride) = (2 * random.u32(10..200), random.u32(1..=2));
        let edges = (0..random.u32(size..4 * size)).map(|_| {
            let from = random.u32(..size);
            (from, (from + 1 + stride * random.u32(..8)) % size)
        });
        let moves = Adjacency::from_edges(size as usize, edges);
        let fixed = moves.edges().filter(|_| random.u8(..40) == 0).collect_vec();
        let circuit = Circuit::new(moves, fixed, NONE);
        let cover = largest_cover(&circuit, seed, &Budget::unlimited()).unwrap();
        assert_eq!(checked_size(&circuit, &cover), checked_size(&circuit, &by_blossoms_alone(&circuit)), "seed {seed}");
    }
}

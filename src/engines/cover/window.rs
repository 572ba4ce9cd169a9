//! A small part of a cover, solved again as a circuit of its own.
//!
//! The window's vertices keep all edges among themselves. Each stretch of a cycle that runs
//! outside shrinks to one vertex with two edges. A single cycle through that circuit joins all the
//! cycles that touch the window.

use std::collections::HashMap;

use fastrand::Rng;
use itertools::Itertools;

use super::merger::Merger;
use crate::{
    constraints::{Circuit, Cover, NONE},
    problem::{Adjacency, Vertex},
    runtime::{Budget, Result},
};

/// Seeks a single cycle through a small circuit with little effort, beginning near a cover of it.
pub(crate) type SolveWindow<'a> = &'a dyn Fn(&Circuit, &Cover) -> Result<Option<Cover>>;

pub(super) struct Window {
    vertices: Vec<Vertex>,
    index: HashMap<Vertex, Vertex>,
}

impl Window {
    /// About `size` vertices near a place where the cycle of `member` borders on another.
    ///
    /// A selective window takes only those two cycles. Any other must join every cycle that it
    /// touches, and may also move the ends of an open tour.
    pub fn around(merger: &Merger, member: Vertex, size: usize, is_selective: bool, random: &mut Rng) -> Option<Self> {
        let Circuit { moves, hub, .. } = merger.circuit;
        let own = merger.cycle_of(member);
        let border =
            merger.cover.walk(member).flat_map(|inside| moves.of(inside).iter().map(move |&outside| (inside, outside)));
        let border =
            border.filter(|&(inside, outside)| inside != *hub && outside != *hub && merger.cycle_of(outside) != own);
        let (inside, outside) = random.choice(border.collect_vec())?;
        let other = merger.cycle_of(outside);

        let mut window = Self { vertices: Vec::new(), index: HashMap::new() };
        window.insert(inside);
        if *hub != NONE && !is_selective && random.bool() {
            merger.cover.links(*hub).chain([*hub]).for_each(|end| window.insert(end));
        }
        let is_wanted =
            |&&next: &&Vertex| next != *hub && (!is_selective || [own, other].contains(&merger.cycle_of(next)));
        for turn in 0.. {
            match window.vertices.get(turn) {
                Some(vertex) if vertex == hub => {}
                Some(&vertex) if window.vertices.len() < size => {
                    // A vertex with hundreds of neighbours must not bring them all.
                    moves.of(vertex).iter().filter(is_wanted).take(size).for_each(|&next| window.insert(next))
                }
                _ => break,
            }
        }
        Some(window)
    }

    fn insert(&mut self, vertex: Vertex) {
        self.index.entry(vertex).or_insert_with(|| {
            self.vertices.push(vertex);
            self.vertices.len() as Vertex - 1
        });
    }

    /// Joins the cycles through the window, if `solve` finds a way. True if it does.
    pub fn rewire(&self, merger: &mut Merger, solve: SolveWindow, budget: &Budget) -> Result<bool> {
        budget.monitor.add("windows", 1);
        let (circuit, guess) = self.circuit(merger);
        let Some(cycle) = solve(&circuit, &guess)? else { return Ok(false) };
        let inner_edges = circuit.moves.edges().filter(|&(_, b)| (b as usize) < self.vertices.len());
        let changed = inner_edges.filter(|&(a, b)| guess.is_linked(a, b) != cycle.is_linked(a, b));
        let changed = changed.map(|(a, b)| (self.vertices[a as usize], self.vertices[b as usize]));
        let (removed, added): (Vec<_>, Vec<_>) = changed.partition(|&(a, b)| merger.cover.is_linked(a, b));
        merger.trade(&removed, &added);
        added.into_iter().for_each(|(a, b)| merger.unite(a, b));
        Ok(true)
    }

    /// The window as a circuit, and the cover as it now runs through that.
    fn circuit(&self, merger: &mut Merger) -> (Circuit, Cover) {
        let (mut edges, mut fixed, mut links) = (Vec::new(), Vec::new(), Vec::new());
        for (a, &vertex) in (0..).zip(&self.vertices) {
            let neighbours = merger.circuit.moves.of(vertex);
            let nearby = if neighbours.len() < self.vertices.len() { neighbours } else { &self.vertices };
            for &next in nearby.iter().filter(|&&next| vertex < next && merger.circuit.moves.joins(vertex, next)) {
                let Some(&b) = self.index.get(&next) else { continue };
                edges.push((a, b));
                fixed.extend(merger.circuit.is_fixed(vertex, next).then_some((a, b)));
                links.extend(merger.cover.is_linked(vertex, next).then_some((a, b)));
            }
        }
        let mut size = self.vertices.len() as Vertex;
        for (exit, entry) in merger.outer_stretches(&self.vertices) {
            let (a, b) = (self.index[&exit], self.index[&entry]);
            // A stretch that returns to where it left takes two vertices, as there are no double edges.
            let far = size + Vertex::from(a == b);
            let stretch = [(a, size), (size, far), (far, b)].into_iter().filter(|(from, to)| from != to);
            for list in [&mut edges, &mut fixed, &mut links] {
                list.extend(stretch.clone());
            }
            size = far + 1;
        }
        let mut guess = Cover::empty(size as usize);
        links.into_iter().for_each(|(a, b)| guess.link(a, b));
        (Circuit::new(Adjacency::from_edges(size as usize, edges), fixed, NONE), guess)
    }
}

//! Grows alternating trees from all needy vertices at once. Two that meet give an augmenting path.
//!
//! A tree may reach a vertex twice: once to go on by adding a link, and once by removing one. Going
//! round an odd cycle leads from one to the other. The way back to the root may then use an edge
//! twice, which makes it no path. With two colours that cannot happen, and every path is found.

use itertools::Itertools;

use crate::{
    constraints::{Circuit, Cover, NONE},
    problem::Vertex,
    runtime::{Budget, Result},
};

pub(super) struct Forest<'a> {
    circuit: &'a Circuit,
    ignored: Vertex,
    /// For each vertex, the node that goes on by removing a link, and the one that goes on by adding one.
    nodes: Vec<[Node; 2]>,
}

#[derive(Clone, Copy)]
struct Node {
    /// The index of the tree's root, or [`NONE`].
    tree: u32,
    parent: Vertex,
}

impl<'a> Forest<'a> {
    pub fn new(circuit: &'a Circuit, ignored: Vertex) -> Self {
        Self { circuit, ignored, nodes: Vec::new() }
    }

    /// Adds links until no path is left, and returns the vertices that still need one.
    pub fn augment(&mut self, cover: &mut Cover, budget: &Budget) -> Result<Vec<Vertex>> {
        let mut needy: Vec<_> = self.circuit.moves.vertices().filter(|&vertex| vertex != self.ignored).collect();
        loop {
            needy.retain(|&vertex| cover.need(vertex) > 0);
            if needy.len() < 2 || !self.grow(&needy, cover, budget)? {
                return Ok(needy);
            }
        }
    }

    /// One round, in which each tree serves at most one path. True if any was found.
    fn grow(&mut self, roots: &[Vertex], cover: &mut Cover, budget: &Budget) -> Result<bool> {
        self.nodes.resize(self.circuit.len(), [Node { tree: NONE, parent: NONE }; 2]);
        for (tree, &root) in (0..).zip(roots) {
            *self.node(root, true) = Node { tree, parent: NONE };
        }
        let mut queue = roots.iter().map(|&root| (root, true)).collect_vec();
        let (mut is_spent, mut growing) = (vec![false; roots.len()], roots.len());
        let mut turn = 0;
        while growing > 1
            && let Some(&(vertex, adds)) = queue.get(turn)
        {
            budget.poll(turn)?;
            turn += 1;
            let tree = self.node(vertex, adds).tree;
            if is_spent[tree as usize] {
                continue;
            }
            for &next in self.circuit.moves.of(vertex) {
                if next == self.ignored
                    || cover.is_linked(vertex, next) == adds
                    || (!adds && self.circuit.is_fixed(vertex, next))
                {
                    continue;
                }
                // Growing trees share no vertex, so the path of one never spoils another.
                let is_rival = |other: u32| other != NONE && other != tree && !is_spent[other as usize];
                let other = self.node(next, adds).tree;
                if is_rival(other) {
                    budget.check()?;
                    if self.flip_path(vertex, next, adds, cover) {
                        (is_spent[tree as usize], is_spent[other as usize]) = (true, true);
                        growing -= 2;
                        break;
                    }
                } else if self.node(next, !adds).tree == NONE {
                    *self.node(next, !adds) = Node { tree, parent: vertex };
                    queue.push((next, !adds));
                }
            }
        }
        queue.iter().for_each(|&(vertex, adds)| self.node(vertex, adds).tree = NONE);
        Ok(growing < roots.len())
    }

    fn node(&mut self, vertex: Vertex, adds: bool) -> &mut Node {
        &mut self.nodes[vertex as usize][usize::from(adds)]
    }

    /// Swaps links and non-links on the way from one root, through `a` and `b`, to another. False if that is no path.
    fn flip_path(&mut self, a: Vertex, b: Vertex, adds: bool, cover: &mut Cover) -> bool {
        let mut edges = vec![(a, b)];
        for (mut vertex, mut adds) in [(a, adds), (b, adds)] {
            while let parent = self.node(vertex, adds).parent
                && parent != NONE
            {
                edges.push((vertex, parent));
                (vertex, adds) = (parent, !adds);
            }
        }
        cover.flip(edges)
    }
}

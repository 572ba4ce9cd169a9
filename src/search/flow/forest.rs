//! Grows alternating trees from all needy vertices at once. Two that meet give an augmenting path.
//!
//! A vertex joins one tree, in one role. That finds every path on a graph with two colours, and
//! misses only those that must go round an odd cycle.

use crate::{
    graph::{Circuit, Cover, NONE},
    problem::{Budget, Result, Vertex},
};

pub(super) struct Forest<'a> {
    circuit: &'a Circuit,
    ignored: Vertex,
    nodes: Vec<Node>,
}

#[derive(Clone, Copy)]
struct Node {
    /// The index of the tree's root, or [`NONE`].
    tree: u32,
    parent: Vertex,
    /// The path goes on from here by adding a link, not by removing one.
    adds: bool,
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
        self.nodes.resize(self.circuit.len(), Node { tree: NONE, parent: NONE, adds: true });
        for (tree, &root) in (0..).zip(roots) {
            self.nodes[root as usize] = Node { tree, parent: NONE, adds: true };
        }
        let (mut queue, mut is_spent, mut growing) = (roots.to_vec(), vec![false; roots.len()], roots.len());
        let mut turn = 0;
        while growing > 1
            && let Some(&vertex) = queue.get(turn)
        {
            budget.poll(turn)?;
            turn += 1;
            let Node { tree, adds, .. } = self.nodes[vertex as usize];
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
                let other = self.nodes[next as usize];
                if other.tree == NONE {
                    self.nodes[next as usize] = Node { tree, parent: vertex, adds: !adds };
                    queue.push(next);
                } else if other.adds == adds && other.tree != tree && !is_spent[other.tree as usize] {
                    self.flip_path(vertex, next, cover);
                    (is_spent[tree as usize], is_spent[other.tree as usize]) = (true, true);
                    growing -= 2;
                    break;
                }
            }
        }
        queue.iter().for_each(|&vertex| self.nodes[vertex as usize].tree = NONE);
        Ok(growing < roots.len())
    }

    /// Swaps links and non-links along the path from one root, through `a` and `b`, to another.
    fn flip_path(&self, a: Vertex, b: Vertex, cover: &mut Cover) {
        let upward = |vertex: Vertex| Some((vertex, self.nodes[vertex as usize].parent)).filter(|edge| edge.1 != NONE);
        let to_root = |vertex| std::iter::successors(upward(vertex), |edge| upward(edge.1));
        let (removed, added): (Vec<_>, Vec<_>) =
            to_root(a).chain(to_root(b)).chain([(a, b)]).partition(|&(a, b)| cover.is_linked(a, b));
        cover.trade(&removed, &added);
    }
}

//! Finds a cycle cover: two links at every vertex.
//!
//! A greedy pass places most links. The rest come from alternating paths, which add, remove and
//! add links between two vertices that lack one. On a graph with two colours that is a maximum
//! flow, so it finds a cover if there is one. On other graphs it ignores odd cycles and may miss
//! one, which only costs the callers a shortcut.

use fastrand::Rng;

use crate::{
    graph::{Circuit, Cover, NONE},
    problem::{Budget, Result, Vertex},
};

/// How often to nudge a stuck cover before giving up.
const NUDGES: usize = 12;

/// As many links as can be found without the free edges of the hub.
pub(crate) fn largest_cover(circuit: &Circuit, seed: u64, budget: &Budget) -> Result<Cover> {
    let mut cover = Greedy::new(circuit).run(&mut Rng::with_seed(seed), budget)?;
    Forest::new(circuit, circuit.hub).augment(&mut cover, budget)?;
    Ok(cover)
}

/// Lets the hub take the free ends. True if every vertex then has two links.
pub(crate) fn complete(circuit: &Circuit, cover: &mut Cover, random: &mut Rng, budget: &Budget) -> Result<bool> {
    let mut forest = Forest::new(circuit, NONE);
    for _ in 0..NUDGES {
        let Some(needy) = random.choice(forest.augment(cover, budget)?) else { return Ok(true) };
        // Passing the need on to another vertex gets around an odd cycle.
        let victim = random.choice(circuit.moves.of(needy)).copied().filter(|&victim| !cover.is_linked(needy, victim));
        if let Some(victim) = victim.filter(|&victim| cover.need(victim) == 0)
            && let Some(dropped) = cover.links(victim).find(|&link| !circuit.is_fixed(victim, link))
        {
            cover.unlink(victim, dropped);
            cover.link(needy, victim);
        }
    }
    Ok(forest.augment(cover, budget)?.is_empty())
}

/// Links each vertex to its neighbours with the fewest options, and serves first any vertex that
/// has no options to spare (Karp and Sipser).
struct Greedy<'a> {
    circuit: &'a Circuit,
    cover: Cover,
    /// A vertex's neighbours that need a link and have none to it.
    options: Vec<u32>,
    /// The other end of the path that ends at a vertex.
    far_end: Vec<Vertex>,
    urgent: Vec<Vertex>,
}

impl<'a> Greedy<'a> {
    fn new(circuit: &'a Circuit) -> Self {
        let moves = &circuit.moves;
        let options =
            |vertex| (moves.degree(vertex) - usize::from(moves.of(vertex).last() == Some(&circuit.hub))) as u32;
        Self {
            circuit,
            cover: Cover::empty(circuit.len()),
            options: moves.vertices().map(options).collect(),
            far_end: moves.vertices().collect(),
            urgent: moves.vertices().filter(|&vertex| options(vertex) <= 2).collect(),
        }
    }

    fn run(mut self, random: &mut Rng, budget: &Budget) -> Result<Cover> {
        self.circuit.fixed().iter().for_each(|&(a, b)| self.link(a, b));
        for next in self.circuit.moves.vertices() {
            self.urgent.insert(0, next);
            while let Some(vertex) = self.urgent.pop() {
                budget.poll(vertex as usize)?;
                if let Some(partner) = self.best_partner(vertex, random) {
                    self.urgent.push(vertex);
                    self.link(vertex, partner);
                }
            }
        }
        Ok(self.cover)
    }

    /// Closing a cycle comes last, because every cycle must be merged later.
    fn best_partner(&self, vertex: Vertex, random: &mut Rng) -> Option<Vertex> {
        if vertex == self.circuit.hub || self.cover.need(vertex) == 0 {
            return None;
        }
        let is_open = |&other: &Vertex| {
            other != self.circuit.hub && self.cover.need(other) > 0 && !self.cover.is_linked(vertex, other)
        };
        let noise = random.u32(..) | 1;
        let cost = |&other: &Vertex| {
            let spare = (self.options[other as usize] as usize).saturating_sub(self.cover.need(other));
            (spare > 0, other == self.far_end[vertex as usize], spare, other.wrapping_mul(noise))
        };
        self.circuit.moves.of(vertex).iter().copied().filter(is_open).min_by_key(cost)
    }

    fn link(&mut self, a: Vertex, b: Vertex) {
        self.cover.link(a, b);
        let (far_a, far_b) = (self.far_end[a as usize], self.far_end[b as usize]);
        self.far_end[far_a as usize] = far_b;
        self.far_end[far_b as usize] = far_a;
        let hub = self.circuit.hub;
        for (vertex, partner) in [(a, b), (b, a)].into_iter().filter(|&(vertex, _)| vertex != hub) {
            self.options[partner as usize] = self.options[partner as usize].saturating_sub(1);
            if self.cover.need(vertex) > 0 {
                continue;
            }
            for &other in self.circuit.moves.of(vertex).iter().filter(|&&other| !self.cover.is_linked(vertex, other)) {
                self.options[other as usize] = self.options[other as usize].saturating_sub(1);
                if (1..=self.cover.need(other)).contains(&(self.options[other as usize] as usize)) {
                    self.urgent.push(other);
                }
            }
        }
    }
}

/// Alternating trees, grown from all needy vertices at once. Two that meet give a path.
struct Forest<'a> {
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
    fn new(circuit: &'a Circuit, ignored: Vertex) -> Self {
        Self { circuit, ignored, nodes: Vec::new() }
    }

    /// Adds links until no path is left, and returns the vertices that still need one.
    fn augment(&mut self, cover: &mut Cover, budget: &Budget) -> Result<Vec<Vertex>> {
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

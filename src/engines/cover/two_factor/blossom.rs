//! Finds the augmenting paths that go round odd cycles, and so makes a cover as large as can be.
//!
//! Tutte turned covers into matchings of a larger graph. Each vertex becomes two slots, and each
//! edge becomes two ends, which are joined to each other and to the slots of their vertices:
//!
//! ```text
//! slot a0 ─┐                    ┌─ slot b0
//!          ├─ end ab ── end ba ─┤
//! slot a1 ─┘                    └─ slot b1
//! ```
//!
//! The ends of a link are matched to slots, and those of any other edge to each other. So a slot
//! without a mate is a missing link. That graph is never built: the cover tells each node's mate.
//!
//! Edmonds's search grows an alternating tree from such a slot. The root and the mates of the nodes
//! that it reaches are *outer*, and the tree grows from those. An edge between two outer nodes
//! closes an odd cycle, a *blossom*. A path can go round it either way, so all its nodes become
//! outer. Blossoms are kept as disjoint sets, and paths are traced by their bridges, after Gabow.

use crate::{
    constraints::{Circuit, Cover, NONE},
    problem::Vertex,
    runtime::{Budget, Result},
};

const PURPOSE: &str = "the search for a cycle cover";

/// Adds links, none of them at `ignored`, until no cover has more.
pub(super) fn augment(
    circuit: &Circuit,
    ignored: Vertex,
    needy: &[Vertex],
    cover: &mut Cover,
    budget: &Budget,
) -> Result<()> {
    let mut missing: usize = needy.iter().map(|&vertex| cover.need(vertex)).sum();
    if missing < 2 {
        return Ok(());
    }
    let mut search = Search::new(circuit, ignored, cover, budget)?;
    for &vertex in needy {
        while missing >= 2 && search.cover.need(vertex) > 0 {
            // A slot that one search cannot fill stays empty for good.
            missing -= if search.serve(vertex)? { 2 } else { break };
        }
    }
    Ok(())
}

/// A node of Tutte's graph.
#[derive(Clone, Copy)]
enum Node {
    /// The place of a vertex's first or second link.
    Slot { vertex: Vertex, is_second: bool },
    /// The end at `vertex` of its edge to `other`.
    End { vertex: Vertex, other: Vertex },
}

/// An index into the reached nodes. An inner node comes just before its mate, and after its parent.
type Turn = u32;

struct Reached {
    node: Node,
    /// Leads to the base of the node's blossom, which is its node nearest to the root.
    towards_base: Turn,
    role: Role,
}

#[derive(Clone, Copy)]
enum Role {
    Outer,
    Inner {
        parent: Turn,
    },
    /// Inner until the edge from `near`, which lies below it, to `far` closed a blossom.
    Bridged {
        parent: Turn,
        near: Turn,
        far: Turn,
    },
}

struct Search<'a> {
    circuit: &'a Circuit,
    ignored: Vertex,
    cover: &'a mut Cover,
    budget: &'a Budget,
    /// For each node, one more than its turn, or 0. Zeroed memory costs nothing until it is used.
    turns: Vec<Turn>,
    /// The trees that found no path, which no later path can enter, and then the growing tree.
    reached: Vec<Reached>,
    /// Outer nodes, in the order in which the tree grows from them.
    queue: Vec<Turn>,
}

impl<'a> Search<'a> {
    fn new(circuit: &'a Circuit, ignored: Vertex, cover: &'a mut Cover, budget: &'a Budget) -> Result<Self> {
        let nodes = 2 * circuit.len() + circuit.moves.arc_count();
        budget.afford(Self::bytes(nodes, 0), PURPOSE)?;
        Ok(Self { circuit, ignored, cover, budget, turns: vec![0; nodes], reached: Vec::new(), queue: Vec::new() })
    }

    fn bytes(nodes: usize, reached: usize) -> u64 {
        let turn = size_of::<Turn>() as u64;
        nodes as u64 * turn + reached as u64 * (size_of::<Reached>() as u64 + turn)
    }

    /// Gives a needy vertex one more link, if any augmenting path starts there.
    fn serve(&mut self, vertex: Vertex) -> Result<bool> {
        let root = self.reached.len() as Turn;
        self.queue.clear();
        self.reach(Node::Slot { vertex, is_second: self.cover.need(vertex) == 1 }, Role::Outer)?;
        let (mut neighbours, mut grown) = (Vec::new(), 0);
        while let Some(&outer) = self.queue.get(grown) {
            self.budget.poll(grown)?;
            grown += 1;
            self.list_neighbours(self.node(outer), &mut neighbours);
            for next in neighbours.drain(..) {
                if let Some(turn) = self.turns[self.index(next)].checked_sub(1) {
                    if turn >= root && !matches!(self.reached[turn as usize].role, Role::Inner { .. }) {
                        self.shrink_blossom(outer, turn);
                    }
                } else if let Some(mate) = self.mate(next) {
                    self.reach(next, Role::Inner { parent: outer })?;
                    self.reach(mate, Role::Outer)?;
                } else {
                    self.flip_path(root, outer, next);
                    self.forget_tree(root);
                    self.budget.check()?;
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }

    fn reach(&mut self, node: Node, role: Role) -> Result<()> {
        let (turn, index) = (self.reached.len() as Turn, self.index(node));
        if self.reached.len() == self.reached.capacity() {
            self.budget.afford(Self::bytes(self.turns.len(), 2 * self.reached.len()), PURPOSE)?;
        }
        self.reached.push(Reached { node, towards_base: turn, role });
        self.turns[index] = turn + 1;
        self.queue.extend(matches!(role, Role::Outer).then_some(turn));
        Ok(())
    }

    fn forget_tree(&mut self, root: Turn) {
        for turn in root..self.reached.len() as Turn {
            let index = self.index(self.node(turn));
            self.turns[index] = 0;
        }
        self.reached.truncate(root as usize);
    }

    /// Climbs from both ends of an edge until they meet. The later base cannot be where they do.
    fn shrink_blossom(&mut self, a: Turn, b: Turn) {
        loop {
            let (base_a, base_b) = (self.base(a), self.base(b));
            if base_a == base_b {
                return;
            }
            let (base, near, far) = if base_a > base_b { (base_a, a, b) } else { (base_b, b, a) };
            let inner = base - 1;
            let Role::Inner { parent } = self.reached[inner as usize].role else { return };
            self.reached[inner as usize].role = Role::Bridged { parent, near, far };
            self.reached[inner as usize].towards_base = parent;
            self.reached[base as usize].towards_base = parent;
            self.queue.push(inner);
        }
    }

    fn base(&mut self, mut turn: Turn) -> Turn {
        loop {
            let above = self.reached[turn as usize].towards_base;
            if above == turn {
                return turn;
            }
            let shortcut = self.reached[above as usize].towards_base;
            self.reached[turn as usize].towards_base = shortcut;
            turn = shortcut;
        }
    }

    /// Matches the unmatched edges on the path from an empty slot, through `last`, up to the root.
    fn flip_path(&mut self, root: Turn, last: Turn, slot: Node) {
        let (mut pairs, mut stretches) = (vec![(self.node(last), slot)], vec![(last, root)]);
        while let Some((from, to)) = stretches.pop() {
            if from == to {
                continue;
            }
            if let Role::Bridged { near, far, .. } = self.reached[from as usize].role {
                pairs.push((self.node(near), self.node(far)));
                stretches.extend([(near, from + 1), (far, to)]);
            } else if let Role::Inner { parent } | Role::Bridged { parent, .. } = self.reached[from as usize - 1].role {
                pairs.push((self.node(from - 1), self.node(parent)));
                stretches.push((parent, to));
            }
        }
        let (mut removed, mut added) = (Vec::new(), Vec::new());
        for pair in pairs {
            match pair {
                (Node::End { vertex, other }, Node::End { .. }) => removed.push((vertex, other)),
                // Both ends of a new link take slots. The end of an old link may only change its slot.
                (Node::End { vertex, other }, _) | (_, Node::End { vertex, other })
                    if vertex < other && !self.cover.is_linked(vertex, other) =>
                {
                    added.push((vertex, other))
                }
                _ => {}
            }
        }
        self.cover.trade(&removed, &added);
    }

    fn node(&self, turn: Turn) -> Node {
        self.reached[turn as usize].node
    }

    fn index(&self, node: Node) -> usize {
        let moves = &self.circuit.moves;
        match node {
            Node::Slot { vertex, is_second } => moves.arc_count() + 2 * vertex as usize + usize::from(is_second),
            Node::End { vertex, other } => {
                moves.arcs(vertex).start + moves.of(vertex).partition_point(|&next| next < other)
            }
        }
    }

    /// The other end of the link in a slot, or [`NONE`].
    fn link_in(&self, vertex: Vertex, is_second: bool) -> Vertex {
        self.cover.links(vertex).nth(usize::from(is_second)).unwrap_or(NONE)
    }

    fn mate(&self, node: Node) -> Option<Node> {
        match node {
            Node::Slot { vertex, is_second } => {
                let other = self.link_in(vertex, is_second);
                (other != NONE).then_some(Node::End { vertex, other })
            }
            Node::End { vertex, other } if self.cover.is_linked(vertex, other) => {
                Some(Node::Slot { vertex, is_second: self.link_in(vertex, true) == other })
            }
            Node::End { vertex, other } => Some(Node::End { vertex: other, other: vertex }),
        }
    }

    /// Edges that must not change are left out, with the slots that they fill.
    fn list_neighbours(&self, node: Node, neighbours: &mut Vec<Node>) {
        let may_change = |vertex, other| other != self.ignored && !self.circuit.is_fixed(vertex, other);
        match node {
            Node::Slot { vertex, .. } => {
                let others = self.circuit.moves.of(vertex).iter().filter(|&&other| may_change(vertex, other));
                neighbours.extend(others.map(|&other| Node::End { vertex, other }));
            }
            Node::End { vertex, other } => {
                neighbours.push(Node::End { vertex: other, other: vertex });
                for is_second in [false, true] {
                    let link = self.link_in(vertex, is_second);
                    if link == NONE || may_change(vertex, link) {
                        neighbours.push(Node::Slot { vertex, is_second });
                    }
                }
            }
        }
    }
}

//! Finds a nearly full tour: drop the cells that a largest cover cannot serve, and merge the cycles of the rest.
//!
//! A cell with one link is half served. Dropping it frees its partner, and an alternating path leads
//! from there to another half-served cell. So two lacking links cost one cell, which is just what the
//! bounds by colours and by weights allow.

use fastrand::Rng;
use itertools::Itertools;

use super::{
    merge::{self, Patience},
    two_factor,
    window::SolveWindow,
};
use crate::{
    constraints::{Circuit, Cover, Graph, Kind, NONE},
    problem::{Adjacency, Site, Vertex},
    runtime::{Budget, Result},
};

/// A cell that lacks a link may take one from a cell two moves away, which then lacks one. After this many such
/// shifts in a row, the cell is dropped.
const SHIFTS: usize = 6;
/// After this many turns for each vertex, the required cells are taken to be unservable.
const TURNS_PER_VERTEX: usize = 20;

pub(crate) const TAKES: &[Kind] = &[Kind::Skips, Kind::FixedMoves, Kind::BannedMoves];

/// A path or cycle that has the circuit's fixed edges, unless its cycles could not be merged.
pub(crate) fn long_tour(
    graph: &Graph,
    circuit: &Circuit,
    seed: u64,
    solve: SolveWindow,
    budget: &Budget,
) -> Result<Option<Vec<Site>>> {
    let is_required = circuit.moves.vertices().map(|vertex| !circuit.is_optional(vertex)).collect();
    let mut trimmer = Trimmer {
        circuit,
        cover: two_factor::largest_cover(circuit, seed, budget)?,
        is_dropped: vec![false; circuit.len()],
        is_required,
        parents: vec![[NONE; 2]; circuit.len()],
        random: Rng::with_seed(seed),
        budget,
    };
    trimmer.serve_the_hub();
    if !trimmer.trim()? {
        return Ok(None);
    }
    let kept = circuit.moves.vertices().filter(|&vertex| !trimmer.is_dropped[vertex as usize]).collect_vec();
    if kept.len() < 3 {
        return Ok(None);
    }
    let (rest, mut cover) = trimmer.restricted(&kept)?;
    merge::into_one_cycle(&rest, &mut cover, Patience::Brief, seed, solve, budget)?;
    if rest.moves.vertices().any(|vertex| cover.need(vertex) > 0) {
        return Ok(None);
    }
    let required = kept.iter().rposition(|&vertex| trimmer.is_required[vertex as usize]).map(|at| at as Vertex);
    let longest = || cover.cycles().into_iter().max_by_key(Vec::len).map(|cycle| cycle[0]);
    let cycle = |origin| cover.walk(origin).filter(|&vertex| vertex != rest.hub).map(|vertex| kept[vertex as usize]);
    Ok(required.or_else(longest).map(|origin| graph.sites(cycle(origin))))
}

struct Trimmer<'a> {
    circuit: &'a Circuit,
    cover: Cover,
    is_dropped: Vec<bool>,
    is_required: Vec<bool>,
    /// In a search for an alternating path: whence a vertex was reached to lose a link, and to gain one.
    parents: Vec<[Vertex; 2]>,
    random: Rng,
    budget: &'a Budget,
}

impl Trimmer<'_> {
    /// The ends of an open tour go to the needy cells that have the fewest moves.
    fn serve_the_hub(&mut self) {
        let Circuit { moves, hub, .. } = self.circuit;
        if *hub == NONE {
            return;
        }
        let mut needy = moves.of(*hub).iter().copied().filter(|&cell| self.cover.need(cell) > 0).collect_vec();
        needy.retain(|&cell| moves.degree(cell) > 1 && !self.cover.is_linked(cell, *hub));
        self.random.shuffle(&mut needy);
        needy.sort_by_key(|&cell| moves.degree(cell).min(3));
        needy.into_iter().take(self.cover.need(*hub)).for_each(|cell| self.cover.link(cell, *hub));
    }

    /// Leaves each vertex with two links or dropped. False if that fails.
    fn trim(&mut self) -> Result<bool> {
        let needy = self.circuit.moves.vertices().filter(|&vertex| self.cover.need(vertex) > 0);
        let mut pending = needy.map(|vertex| (vertex, 0)).collect_vec();
        self.random.shuffle(&mut pending);
        for _ in 0..TURNS_PER_VERTEX * self.circuit.len() {
            self.budget.check()?;
            let Some((vertex, shifts)) = pending.pop() else { return Ok(true) };
            if self.is_dropped[vertex as usize] || self.cover.need(vertex) == 0 {
                continue;
            }
            if self.is_required[vertex as usize] {
                if !self.augment(vertex)? {
                    let Some(next) = self.shift(vertex).filter(|_| shifts < SHIFTS * SHIFTS) else { return Ok(false) };
                    pending.push((next, shifts + 1));
                }
                pending.push((vertex, shifts + 1));
                continue;
            }
            self.is_dropped[vertex as usize] = true;
            let Some(partner) = self.cover.links(vertex).next() else { continue };
            self.cover.unlink(vertex, partner);
            if self.augment(partner)? {
                continue;
            }
            self.cover.link(vertex, partner);
            match (shifts < SHIFTS).then(|| self.shift(vertex)).flatten() {
                Some(next) => {
                    self.is_dropped[vertex as usize] = false;
                    pending.push((next, shifts + 1));
                }
                None => {
                    self.cover.unlink(vertex, partner);
                    pending.push((partner, if self.is_required[partner as usize] { 0 } else { SHIFTS }));
                }
            }
        }
        Ok(false)
    }

    /// Gives a vertex a link at the expense of a cell two moves away, and returns that cell.
    fn shift(&mut self, vertex: Vertex) -> Option<Vertex> {
        let Self { circuit, cover, is_dropped, .. } = self;
        let around = circuit.moves.of(vertex).iter().copied();
        let open = around.filter(|&via| !is_dropped[via as usize] && !cover.is_linked(vertex, via));
        let ways = open.flat_map(|via| cover.links(via).map(move |next| (via, next)));
        let (via, next) = self.random.choice(ways.filter(|&(via, next)| !circuit.is_fixed(via, next)).collect_vec())?;
        cover.trade(&[(via, next)], &[(vertex, via)]);
        Some(next)
    }

    /// Gives the root a link, by the shortest alternating path to another needy vertex. False if none is found.
    fn augment(&mut self, root: Vertex) -> Result<bool> {
        let circuit = self.circuit;
        let (mut queue, mut done, mut is_found) = (vec![(root, true)], 0, false);
        self.parents[root as usize][1] = root;
        while !is_found && let Some(&(vertex, gains)) = queue.get(done) {
            done += 1;
            self.budget.poll(done)?;
            for &next in circuit.moves.of(vertex) {
                if self.is_dropped[next as usize]
                    || self.cover.is_linked(vertex, next) == gains
                    || self.parents[next as usize][usize::from(!gains)] != NONE
                    || (!gains && circuit.is_fixed(vertex, next))
                {
                    continue;
                }
                self.parents[next as usize][usize::from(!gains)] = vertex;
                queue.push((next, !gains));
                if gains && self.cover.need(next) > usize::from(next == root) && self.flip(root, next) {
                    is_found = true;
                    break;
                }
            }
        }
        queue.iter().for_each(|&(vertex, gains)| self.parents[vertex as usize][usize::from(gains)] = NONE);
        Ok(is_found)
    }

    /// Swaps links and non-links on the way back to the root. False if that way uses an edge twice.
    fn flip(&mut self, root: Vertex, last: Vertex) -> bool {
        let (mut edges, mut vertex, mut gains) = (Vec::new(), last, false);
        while (vertex, gains) != (root, true) {
            let parent = self.parents[vertex as usize][usize::from(gains)];
            edges.push((vertex, parent));
            (vertex, gains) = (parent, !gains);
        }
        self.cover.flip(edges)
    }

    /// The circuit and the cover on the kept vertices, numbered anew.
    fn restricted(&self, kept: &[Vertex]) -> Result<(Circuit, Cover)> {
        let mut numbers = vec![NONE; self.circuit.len()];
        kept.iter().zip(0..).for_each(|(&vertex, number)| numbers[vertex as usize] = number);
        let number = |vertex: Vertex| numbers.get(vertex as usize).copied().unwrap_or(NONE);
        let mut moves = Adjacency::with_capacity(kept.len(), self.circuit.moves.arc_count());
        let mut cover = Cover::empty(kept.len());
        for &vertex in kept {
            self.budget.poll(vertex as usize)?;
            moves.push_vertex(
                self.circuit.moves.of(vertex).iter().map(|&next| number(next)).filter(|&next| next != NONE),
            );
            self.cover
                .links(vertex)
                .filter(|&next| vertex < next)
                .for_each(|next| cover.link(number(vertex), number(next)));
        }
        let fixed = self.circuit.fixed().iter().map(|&(a, b)| (number(a), number(b)));
        Ok((Circuit::new(moves, fixed, number(self.circuit.hub)), cover))
    }
}

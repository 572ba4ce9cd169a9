//! Changes a tour that may skip cells, under any constraints.
//!
//! Cut out a short stretch, or the tail, and let a random walk through the free cells take its place.
//! A longer walk is kept, and a shorter one by chance. Between those changes, reversing a stretch
//! (Pósa's rotation, or a 2-opt move) brings other cells next to the free ones.

use std::sync::Arc;

use fastrand::Rng;
use itertools::Itertools;

use crate::{
    check,
    constraints::{HUB, Kind, NONE, Pairs, Violations},
    problem::{Site, Vertex},
    runtime::{Budget, Result, Work},
};

/// The most cells that are cut out, and that a walk adds beyond those.
const LONGEST_CUT: usize = 8;
const LONGEST_GAIN: usize = 6;
/// Chances are out of this.
pub(crate) const CERTAIN: u64 = 1000;
/// The proposals between two looks at the limits.
const PROPOSALS_PER_CHECK: u64 = 1000;

pub(crate) struct Walk<'a> {
    pairs: &'a Pairs,
    path: Vec<Vertex>,
    /// Each vertex's index in the path, or [`NONE`].
    places: Vec<u32>,
    /// Present if some moves may be barred.
    violations: Option<Violations>,
    /// Whether the path is held from its last cell to its first, so that its start can change.
    is_backwards: bool,
    /// Whether some constraint is left to the checker.
    asks_the_checker: bool,
    /// The nominal time so far, and the time at which to look at the limits again.
    pub work: u64,
    next_check: u64,
}

impl<'a> Walk<'a> {
    pub fn new(pairs: &'a Arc<Pairs>, tour: &[Site], budget: &Budget) -> Result<Self> {
        let (graph, constraints) = (&pairs.graph, &pairs.graph.constraints);
        let has_bars = constraints.has_any(&[Kind::BannedMoves, Kind::Conflicts]);
        let bans_an_end = constraints.banned.iter().any(|&(_, b)| b == HUB);
        let is_kept_here = constraints.are_within(&[Kind::Skips, Kind::Arcs, Kind::Conflicts, Kind::BannedMoves]);
        let mut walk = Self {
            pairs,
            path: tour.iter().map(|&site| graph.vertex(site)).collect(),
            places: vec![NONE; graph.len()],
            violations: has_bars.then(|| Violations::new(pairs.clone(), budget)).transpose()?,
            is_backwards: false,
            asks_the_checker: !is_kept_here || bans_an_end || !constraints.played.is_empty(),
            work: 0,
            next_check: 0,
        };

        walk.note(&walk.path.iter().copied().chain(walk.cell_at(tour.len())).collect_vec(), true);
        walk.place_from(0);
        Ok(walk)
    }

    /// Proposes one change. The loss of each cell is accepted by that `chance`.
    pub fn step(&mut self, chance: u64, random: &mut Rng, budget: &Budget) -> Result<()> {
        if self.work >= self.next_check {
            self.next_check = self.work + Work::Proposal.time(PROPOSALS_PER_CHECK);
            budget.check()?;
        }
        self.work += Work::Proposal.time(1);
        match random.u8(..4) {
            0 => self.reverse_a_stretch(random),
            _ => self.make_a_detour(chance, random),
        }
        if random.usize(..self.path.len() + 4) == 0 {
            self.renumber(random);
        }
        Ok(())
    }

    pub fn len(&self) -> usize {
        self.path.len()
    }

    pub fn tour(&self) -> Vec<Site> {
        self.sites(&self.path)
    }

    /// The cell at an index. A cycle has its first cell again after its last.
    fn cell_at(&self, index: usize) -> Option<Vertex> {
        self.path.get(index).or(self.path.first().filter(|_| self.pairs.graph.problem.is_closed())).copied()
    }

    fn has_a_free_tail(&self) -> bool {
        let problem = &self.pairs.graph.problem;
        if self.is_backwards { problem.pinned_at(0) } else { problem.last() }.is_none()
    }

    fn sites(&self, path: &[Vertex]) -> Vec<Site> {
        let mut sites = self.pairs.graph.sites(path.iter().copied());
        if self.is_backwards {
            sites.reverse();
        }
        self.pairs.graph.problem.rotate_to_anchor(&mut sites);
        sites
    }

    fn place_from(&mut self, first: usize) {
        (first..self.path.len()).for_each(|index| self.places[self.path[index] as usize] = index as u32);
        self.work += Work::Shift.time((self.path.len() - first) as u64);
    }

    /// Notes that the moves along some cells are gained or lost.
    fn note(&mut self, cells: &[Vertex], is_gained: bool) {
        if let Some(violations) = &mut self.violations {
            cells.windows(2).for_each(|pair| violations.set_move(pair[0], pair[1], is_gained));
        }
    }

    fn may_go(&self, from: Vertex, to: Vertex) -> bool {
        let is_forwards =
            if self.is_backwards { self.pairs.graph.may_go(to, from) } else { self.pairs.graph.may_go(from, to) };
        is_forwards
            && self
                .pairs
                .edge(from, to)
                .is_some_and(|edge| self.violations.as_ref().is_none_or(|violations| violations.allows(edge)))
    }

    /// Puts other cells in place of those from `first` to before `beyond`, if the constraints allow that.
    fn replace(&mut self, first: usize, beyond: usize, cells: &[Vertex]) -> bool {
        if self.asks_the_checker {
            self.work += Work::Cell.time(self.places.len() as u64);
            let changed = [&self.path[..first], cells, &self.path[beyond..]].concat();
            if check::tour(&self.pairs.graph.problem, &self.sites(&changed)).is_err() {
                return false;
            }
        }
        self.path.splice(first..beyond, cells.iter().copied()).for_each(|vertex| self.places[vertex as usize] = NONE);
        self.place_from(first);
        true
    }

    /// Turns a path round, or begins a cycle elsewhere, since changes leave the first cell alone.
    fn renumber(&mut self, random: &mut Rng) {
        if self.pairs.graph.problem.is_closed() {
            let turn = random.usize(..self.path.len());
            self.path.rotate_left(turn);
        } else {
            self.path.reverse();
            self.is_backwards ^= true;
        }
        self.place_from(0);
    }

    /// The tail is where most can change, so it comes up often.
    fn random_index(&self, tail: usize, random: &mut Rng) -> usize {
        let length = self.path.len();
        let first = if random.u8(..4) == 0 { length.saturating_sub(tail) } else { 0 };
        random.usize(first..length)
    }

    fn reverse_a_stretch(&mut self, random: &mut Rng) {
        let pairs = self.pairs;
        let one = self.random_index(1, random);
        let other =
            random.choice(pairs.graph.moves.of(self.path[one])).map_or(NONE, |&next| self.places[next as usize]);
        let (low, high) = (one.min(other as usize), one.max(other as usize));
        if pairs.graph.has(Kind::Arcs) || self.violations.is_some() || other == NONE || high == low + 1 {
            return;
        }
        let rejoins = match self.cell_at(high + 1) {
            Some(next) => self.may_go(self.path[low + 1], next),
            None => self.has_a_free_tail(),
        };
        if rejoins {
            self.replace(low + 1, high + 1, &self.path[low + 1..=high].iter().rev().copied().collect_vec());
        }
    }

    fn make_a_detour(&mut self, chance: u64, random: &mut Rng) {
        let from = self.random_index(LONGEST_CUT, random);
        let free = self.path[from + 1..].iter().take(random.usize(..=LONGEST_CUT));
        let cut = free.take_while(|&&vertex| self.pairs.graph.is_optional(vertex)).count();
        let (first, beyond) = (from + 1, from + 1 + cut);
        let target = self.cell_at(beyond);
        if target.is_none() && !self.has_a_free_tail() {
            return;
        }
        let old = self.path[from..beyond].iter().copied().chain(target).collect_vec();
        self.note(&old, false);
        let mut new = self.wander(from, beyond, random);
        let fewest = if self.pairs.graph.problem.is_closed() { 3 } else { 1 };
        let is_made = new.len() > usize::from(target.is_some())
            && new != old
            && self.path.len() + new.len() >= old.len() + fewest
            && (new.len()..old.len()).all(|_| random.u64(..CERTAIN) < chance)
            && self.replace(first, beyond, &new[1..new.len() - usize::from(target.is_some())]);
        if !is_made {
            new = old;
        }
        self.note(&new, true);
    }

    /// A random walk from one index to another, with the cells at both, that may use the cells between them.
    /// It is empty if it never came within a move of its target.
    fn wander(&mut self, from: usize, beyond: usize, random: &mut Rng) -> Vec<Vertex> {
        let (target, mut walk, mut usable) = (self.cell_at(beyond), vec![self.path[from]], 0);
        loop {
            let here = walk[walk.len() - 1];
            if target.is_none_or(|target| self.may_go(here, target)) {
                usable = walk.len();
            }
            let is_free = |next: Vertex| {
                let place = self.places[next as usize];
                (place == NONE || (from + 1..beyond).contains(&(place as usize))) && !walk.contains(&next)
            };
            let around = self.pairs.graph.moves.of(here);
            let (before, after) = around.split_at(random.usize(..=around.len()));
            self.work += Work::Shift.time(8 * around.len() as u64);
            let next = after.iter().chain(before).copied().find(|&next| is_free(next) && self.may_go(here, next));
            let Some(next) = next.filter(|_| walk.len() < beyond - from + LONGEST_GAIN) else { break };
            self.note(&[here, next], true);
            walk.push(next);
        }
        self.note(&walk, false);
        walk.truncate(usable);
        walk.extend(target.filter(|_| usable > 0));
        walk
    }
}

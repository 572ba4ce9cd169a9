//! Merges a stuck cycle by trading three or four links instead of two: a 3-opt or 4-opt move.
//!
//! Such a trade may split a cycle as well as join two, so it is tried and undone if need be. That
//! is far cheaper than starting a SAT solver, and frees most stuck cycles.

use itertools::Itertools;

use super::Merger;
use crate::problem::Vertex;

const FEWEST_LINKS: usize = 3;
const MOST_LINKS: usize = 4;
/// Bounds on the work for one cycle and one length of trade. Each trial follows the cycles that it touches.
const MOST_STEPS: usize = 4000;
const MOST_TRIALS: usize = 6;

impl Merger<'_> {
    /// Tries to merge the cycle of `member` with another.
    pub fn try_long_trades(&mut self, member: Vertex) {
        // A piece with many moves would spend all its steps on long trades at the first few links.
        for most_links in FEWEST_LINKS..=MOST_LINKS {
            if self.find_trades(member, most_links).iter().any(|chain| self.try_trade(chain)) {
                return;
            }
        }
    }

    fn find_trades(&self, member: Vertex, most_links: usize) -> Vec<Vec<Vertex>> {
        let links =
            self.cover.walk(member).take(MOST_STEPS).tuple_windows().filter(|&(a, b)| !self.circuit.is_fixed(a, b));
        let mut search = TradeSearch { merger: self, most_links, chain: Vec::new(), steps: 0, found: Vec::new() };
        for (a, b) in links {
            search.chain = vec![a, b];
            search.extend();
            if search.is_over() {
                break;
            }
        }
        search.found
    }

    /// The chain's pairs are links that go, and the gaps between them are links that come.
    fn try_trade(&mut self, chain: &[Vertex]) -> bool {
        let cycles = chain.iter().unique_by(|&&vertex| self.cycle_of(vertex));
        let length: usize = cycles.map(|&vertex| self.length_at(vertex)).sum();
        let old: Vec<(_, _)> = chain.iter().copied().tuples().collect();
        let new: Vec<(_, _)> = chain[1..].iter().chain(chain).copied().tuples().take(old.len()).collect();
        self.trade(&old, &new);
        if self.measure_cycle(chain[0]) < length {
            self.trade(&new, &old);
            return false;
        }
        chain.iter().for_each(|&vertex| self.unite(chain[0], vertex));
        true
    }
}

struct TradeSearch<'a> {
    merger: &'a Merger<'a>,
    most_links: usize,
    chain: Vec<Vertex>,
    steps: usize,
    found: Vec<Vec<Vertex>>,
}

impl TradeSearch<'_> {
    fn is_over(&self) -> bool {
        self.steps > MOST_STEPS || self.found.len() >= MOST_TRIALS
    }

    /// Adds a move and a link to the chain. The first move leaves the cycle.
    fn extend(&mut self) {
        let (Merger { circuit, cover, .. }, length) = (self.merger, self.chain.len());
        let (first, last) = (self.chain[0], self.chain[length - 1]);
        if circuit.moves.joins(last, first) && !cover.is_linked(last, first) {
            self.found.push(self.chain.clone());
        }
        if length == 2 * self.most_links {
            return;
        }
        for &next in circuit.moves.of(last).iter().filter(|&&next| !cover.is_linked(last, next)) {
            self.steps += 1;
            if self.is_over() {
                return;
            }
            let stays_home = length == 2 && self.merger.cycle_of(next) == self.merger.cycle_of(first);
            if stays_home || self.chain.contains(&next) {
                continue;
            }
            for beyond in cover.links(next).filter(|&beyond| !circuit.is_fixed(next, beyond)) {
                if !self.chain.contains(&beyond) {
                    self.chain.extend([next, beyond]);
                    self.extend();
                    self.chain.truncate(length);
                }
            }
        }
    }
}

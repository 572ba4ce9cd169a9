//! The states after one step, each with the least loss that reaches it, and the way back to its moves.

use super::step::NO_EDGE;
use crate::constraints::Edge;

const EMPTY: u32 = u32::MAX;
/// The trail of a state that has no moves.
pub(super) const NO_MOVES: u32 = u32::MAX;

#[derive(Clone, Copy)]
pub(super) struct Entry {
    pub loss: i32,
    /// The least that the later steps add to it.
    pub hope: i32,
    /// A guess at what they add, in the beam's finer units.
    pub guess: i32,
    /// Each class of states has its own share of the beam.
    pub class: u16,
    pub trail: u32,
    /// The edges of this step, until they are written into the trail.
    pub edges: [Edge; 2],
}

#[derive(Default)]
pub(super) struct Layer {
    words: usize,
    states: Vec<u64>,
    pub entries: Vec<Entry>,
    /// A hash table, with linear probing, of each state's index and some bits of its hash.
    table: Vec<(u32, u32)>,
}

impl Layer {
    /// With the table at its emptiest, and lists that have just doubled.
    pub fn bytes_per_state(words: usize) -> u64 {
        (2 * (8 * words + size_of::<Entry>()) + 32) as u64
    }

    /// Empties the layer, for about that many states.
    pub fn reset(&mut self, words: usize, expected: usize) {
        self.words = words;
        self.states.clear();
        self.entries.clear();
        self.table.clear();
        self.table.resize((3 * expected).next_power_of_two().max(16), (EMPTY, 0));
    }

    #[inline]
    pub fn state(&self, index: usize) -> &[u64] {
        &self.states[index * self.words..][..self.words]
    }

    /// Adds a state, or keeps the lesser loss if it is there already.
    #[inline]
    pub fn insert(&mut self, state: &[u64], entry: Entry) {
        let mix = |hash: u64, word: &u64| {
            let product = u128::from(hash ^ word) * 0x9e37_79b9_7f4a_7c15;
            product as u64 ^ (product >> 64) as u64
        };
        let hash = (state.iter().fold(1, mix) >> 16) as u32;
        let mut at = hash as usize & (self.table.len() - 1);
        while let (index, other) = self.table[at]
            && index != EMPTY
        {
            if other == hash && self.state(index as usize) == state {
                if entry.loss < self.entries[index as usize].loss {
                    self.entries[index as usize] = entry;
                }
                return;
            }
            at = (at + 1) & (self.table.len() - 1);
        }
        self.table[at] = (self.entries.len() as u32, hash);
        self.states.extend_from_slice(state);
        self.entries.push(entry);
        if 3 * self.entries.len() > 2 * self.table.len() {
            self.grow();
        }
    }

    fn grow(&mut self) {
        let mut table = vec![(EMPTY, 0); 2 * self.table.len()];
        for &(index, hash) in self.table.iter().filter(|&&(index, _)| index != EMPTY) {
            let mut at = hash as usize & (table.len() - 1);
            while table[at].0 != EMPTY {
                at = (at + 1) & (table.len() - 1);
            }
            table[at] = (index, hash);
        }
        self.table = table;
    }

    /// Keeps some states, in their order. Nothing may be inserted after that.
    pub fn retain(&mut self, mut keeps: impl FnMut(&Entry) -> bool) {
        let mut kept = 0;
        for index in 0..self.entries.len() {
            if keeps(&self.entries[index]) {
                self.entries[kept] = self.entries[index];
                self.states.copy_within(index * self.words..(index + 1) * self.words, kept * self.words);
                kept += 1;
            }
        }
        self.entries.truncate(kept);
        self.states.truncate(kept * self.words);
    }
}

/// The moves of all states, as a tree: each node is an edge and the node before it.
#[derive(Default)]
pub(super) struct Trails {
    nodes: Vec<(Edge, u32)>,
    /// How many nodes the last collection left.
    alive: usize,
}

impl Trails {
    pub fn bytes(&self) -> u64 {
        (self.nodes.capacity() * size_of::<(Edge, u32)>() + self.nodes.len() * size_of::<u32>()) as u64
    }

    /// Writes down the edges that the entries have just taken.
    pub fn extend(&mut self, entries: &mut [Entry]) {
        if self.nodes.len() > 2 * self.alive + 4 * entries.len() {
            self.collect_garbage(entries);
        }
        for entry in entries {
            for edge in entry.edges.into_iter().filter(|&edge| edge != NO_EDGE) {
                self.nodes.push((edge, entry.trail));
                entry.trail = self.nodes.len() as u32 - 1;
            }
        }
    }

    /// Drops the nodes that no entry leads back to. A node comes after the one before it, so one pass renumbers them.
    fn collect_garbage(&mut self, entries: &mut [Entry]) {
        let mut numbers = vec![NO_MOVES; self.nodes.len()];
        for entry in entries.iter() {
            let mut node = entry.trail;
            while let Some(number @ &mut NO_MOVES) = numbers.get_mut(node as usize) {
                (*number, node) = (0, self.nodes[node as usize].1);
            }
        }
        self.alive = 0;
        for node in 0..self.nodes.len() {
            if numbers[node] != NO_MOVES {
                let (edge, before) = self.nodes[node];
                self.nodes[self.alive] = (edge, numbers.get(before as usize).copied().unwrap_or(NO_MOVES));
                numbers[node] = self.alive as u32;
                self.alive += 1;
            }
        }
        self.nodes.truncate(self.alive);
        entries
            .iter_mut()
            .for_each(|entry| entry.trail = numbers.get(entry.trail as usize).copied().unwrap_or(NO_MOVES));
    }

    pub fn edges(&self, trail: u32) -> impl Iterator<Item = Edge> {
        let node = |index: u32| self.nodes.get(index as usize);
        std::iter::successors(node(trail), move |&&(_, before)| node(before)).map(|&(edge, _)| edge)
    }
}

//! Beam search: cuts a layer down to some of its states, so that a sweep of a wide graph may still find a cycle.
//!
//! Many patterns lead nowhere, and those near the pattern of a cycle cover seldom do. The pairings of
//! one pattern can mostly stand in for each other. So each pattern gets a random penalty, which grows with
//! its distance from the cover's pattern. Its nth pairing scores n times that, and the lowest scores stay.

use fastrand::Rng;

use super::{
    layer::Layer,
    pairing::Pairing,
    slots::{Pattern, full, touched},
};
use crate::runtime::Attempt;

/// The states that a sweep may yet take. It follows them all until half the effort is spent, and
/// spreads the rest over the layers that remain.
pub(super) struct Quota {
    pub for_all: u64,
    for_sample: u64,
    /// The cover's pattern in each layer that remains.
    guides: std::vec::IntoIter<Pattern>,
    random: Rng,
    /// Present if the caller needs every state. The sweep gives up once it expects more states than this.
    most_ahead: Option<u64>,
    /// Whether a state was dropped, so that the sweep proves nothing if it finds no cycle.
    pub has_dropped: bool,
}

impl Quota {
    pub fn new(effort: u64, guides: Vec<Pattern>, seed: u64) -> Self {
        let (guides, random) = (guides.into_iter(), Rng::with_seed(seed));
        Self { for_all: effort / 2, for_sample: effort / 2, guides, random, most_ahead: None, has_dropped: false }
    }

    /// A quota that drops all states or none. It gives up as soon as a layer is too large to be kept up
    /// for the rest of so many `layers`.
    pub fn all_or_none(effort: u64, layers: usize) -> Self {
        Self { for_all: effort, most_ahead: Some(effort), ..Self::new(0, vec![0; layers], 0) }
    }

    pub fn unlimited() -> Self {
        Self::new(u64::MAX, Vec::new(), 0)
    }

    /// Pays for work that cannot be done in part.
    pub fn spend(&mut self, effort: u64) -> Attempt<()> {
        let excess = effort.saturating_sub(self.for_all);
        self.for_all -= effort - excess;
        let left = self.for_sample.checked_sub(excess);
        Attempt::or_spent(left.map(|left| self.for_sample = left), "the sweep's effort is spent")
    }

    /// The next layer, or as much of it as the quota pays for.
    pub fn pay_for<P: Pairing>(&mut self, layer: Layer<P>) -> Layer<P> {
        let (states, guide) = (layer.state_count() as u64, self.guides.next().unwrap_or(0));
        self.for_all = self.for_all.saturating_sub(states);
        if self
            .most_ahead
            .is_some_and(|most| self.for_all == 0 || states.saturating_mul(self.guides.len() as u64) > most)
        {
            self.has_dropped = true;
            return layer.with_first(|_| 0);
        }
        if self.for_all > 0 {
            return layer;
        }
        let share = states.min(self.for_sample / (self.guides.len() as u64 + 1));
        self.for_sample -= share;
        if share == states {
            return layer;
        }
        self.has_dropped = true;
        narrowed(&layer, share as usize, guide, self.random.u64(..))
    }
}

/// The layer with about that many of its states. It must have more.
fn narrowed<P: Pairing>(layer: &Layer<P>, states: usize, guide: Pattern, seed: u64) -> Layer<P> {
    let penalty = |pattern: Pattern| {
        let edges_apart = (touched(pattern) ^ touched(guide)).count_ones() + (full(pattern) ^ full(guide)).count_ones();
        (u64::from(Rng::with_seed(pattern ^ seed).u16(..)) + 1) << (3 * edges_apart / 4).min(24)
    };
    let scores = |(index, pattern)| {
        let penalty = penalty(pattern);
        (1..=layer.states(index).0.len() as u64).map(move |nth| nth.saturating_mul(penalty))
    };
    let bar = *layer.occupied().flat_map(scores).collect::<Vec<_>>().select_nth_unstable(states).1;
    layer.with_first(|pattern| (bar / penalty(pattern)) as usize)
}

//! One stage of the sweep. Each pattern gathers from the patterns that lead to it, so no two
//! threads write to one place, and the result does not depend on their number.

use std::sync::atomic::{AtomicU64, Ordering};

use super::{
    layer::{Chunk, Layer, Tally, state_bytes},
    pairing::{Join, Pairing},
    patterns::Cursor,
    plan::Stage,
    slots::Pattern,
};
use crate::{
    host::Threads,
    problem::{Budget, Error, Limit, Result},
};

/// An arrival is a state of the last layer that a choice carries to a pattern. The limits are checked
/// after each chunk, and also before each pattern with more arrivals than this.
const MANY_ARRIVALS: usize = 1 << 12;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Sums {
    Exact,
    /// Only the states matter, so their counts may overflow.
    Ignored,
}

pub(super) struct Step<'a, P> {
    pub from: &'a Layer<P>,
    pub stage: &'a Stage,
    pub limbs: usize,
    pub sums: Sums,
    pub threads: Threads,
    /// The memory of the layers so far, to which each thread adds its finished chunks.
    pub in_use: AtomicU64,
    pub budget: &'a Budget,
}

impl<P: Pairing> Step<'_, P> {
    /// The states of some patterns, or `None` if a count overflowed.
    pub fn gather(&self, targets: &[Pattern], tally: &mut Tally<P>) -> Result<Option<Chunk<P>>> {
        let mut cursors = vec![Cursor::new(&self.from.patterns); self.stage.choices.len()];
        let mut sources = Vec::new();
        for &target in targets {
            for (choice, cursor) in self.stage.choices.iter().zip(&mut cursors) {
                if let Some(source) = self.stage.before(target, choice).and_then(|pattern| cursor.find(pattern)) {
                    sources.push((choice, self.from.states(source)));
                }
            }
            let arrivals = sources.iter().map(|(_, (pairings, _))| pairings.len()).sum();
            if arrivals > MANY_ARRIVALS {
                self.afford_working_on(tally.state_count() + arrivals)?;
            }
            tally.open(arrivals);
            for (choice, (pairings, counts)) in sources.drain(..) {
                let states = pairings.iter().copied().zip(counts.chunks_exact(self.from.limbs));
                match Join::new(self.stage, choice, target) {
                    None => states.for_each(|(pairing, count)| tally.add(pairing, count)),
                    Some(join) => states
                        .filter_map(|(pairing, count)| Some((join.apply(pairing)?, count)))
                        .for_each(|(pairing, count)| tally.add(pairing, count)),
                }
            }
            tally.close();
        }
        self.in_use.fetch_add((tally.state_count() * state_bytes::<P>(self.limbs)) as u64, Ordering::Relaxed);
        self.afford_working_on(tally.state_count())?;
        let chunk = tally.take();
        Ok((!tally.overflowed || self.sums == Sums::Ignored).then_some(chunk))
    }

    /// Each thread holds its states twice while it copies them, and a table beside them.
    fn afford_working_on(&self, states: usize) -> Result<()> {
        if states > Tally::<P>::MOST_ARRIVALS {
            return Err(Error::gave_up(Limit::Size, "one pattern of the sweep has too many pairings"));
        }
        self.budget.check()?;
        let working = 3 * states * state_bytes::<P>(self.limbs) * self.threads.count();
        let needed = self.in_use.load(Ordering::Relaxed) + working as u64;
        // An eighth more allows for the gaps that the allocator leaves between chunks.
        self.budget.afford(needed + needed / 8, "the sweep")
    }
}

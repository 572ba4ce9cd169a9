//! Fills one layer, at a stage or at a junction. Each pattern gathers from the patterns that lead to
//! it, so no two threads write to one place, and the result does not depend on their number.

use std::sync::atomic::{AtomicU64, Ordering};

use super::{
    basis::{keep_needed, keep_needed_by_sums},
    cursor::Cursor,
    junction::{Junction, Meeting},
    labels::Relabel,
    layer::{CHUNK, Chunk, Layer, Tally, multiply, state_bytes},
    pairing::{Join, Pairing, pairing_count},
    slots::{Pattern, ends},
    stage::Stage,
    sums::{Adding, Sums},
};
use crate::runtime::{Budget, Error, Limit, Result, host::Threads};

/// An arrival is a state of the last layer that a choice carries to a pattern. The limits are checked
/// after each chunk, and also before each pattern with more arrivals than this.
const MANY_ARRIVALS: usize = 1 << 12;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Wanted {
    EveryCycle,
    /// Only some of the states are needed then, and their counts mean nothing.
    OneCycle,
}

pub(super) struct Step<'a> {
    pub wanted: Wanted,
    pub sums: Option<&'a Sums>,
    pub threads: Threads,
    /// The memory that is taken already.
    pub in_use: u64,
    pub budget: &'a Budget,
}

/// The chunk of a layer that one thread is filling.
struct Filling<'a, P> {
    tally: Tally<P>,
    step: &'a Step<'a>,
    /// The memory of the layer's finished chunks.
    filled: &'a AtomicU64,
}

impl Step<'_> {
    /// The states that the stage with that number leads to, in the given patterns. If a count overflows, the stage runs
    /// again with longer counts.
    pub fn settle<P: Pairing>(
        &self,
        from: &Layer<P>,
        stage: (usize, &Stage),
        patterns: Vec<Pattern>,
    ) -> Result<Layer<P>> {
        let mut limbs = from.limbs;
        loop {
            if let Some(chunks) =
                self.fill(&patterns, limbs, |filling, targets| filling.gather(from, stage, targets))?
            {
                return Ok(Layer { patterns, chunks, limbs, is_ranked: false });
            }
            limbs += 1;
        }
    }

    /// The states that two branches make together.
    pub fn merge<P: Pairing>(
        &self,
        from: [&Layer<P>; 2],
        junction: &Junction,
        meetings: &[Meeting],
    ) -> Result<Layer<P>> {
        let by_pattern: Vec<_> = meetings.chunk_by(|a, b| a.pattern == b.pattern).collect();
        // One more limb than a product takes is enough for any sum of them.
        let limbs = if self.wanted == Wanted::OneCycle { 1 } else { from[0].limbs + from[1].limbs + 1 };
        let chunks = self.fill(&by_pattern, limbs, |filling, groups| {
            groups.iter().try_for_each(|meetings| filling.meet(from, junction, meetings))
        })?;
        let chunks = chunks.ok_or_else(|| Error::Internal("a product in the sweep has overflowed".into()))?;
        let mut layer = Layer {
            patterns: by_pattern.iter().map(|group| group[0].pattern).collect(),
            chunks,
            limbs,
            is_ranked: false,
        };
        layer.trim();
        Ok(layer)
    }

    /// Whether so many more bytes fit.
    pub fn afford(&self, bytes: u64) -> Result<()> {
        let needed = self.in_use + bytes;
        // An eighth more allows for the gaps that the allocator leaves between chunks.
        self.budget.afford(needed + needed / 8, "the sweep")
    }

    /// A layer's chunks, given something for each of its patterns. `None` if a count overflowed.
    fn fill<T: Sync, P: Pairing>(
        &self,
        patterns: &[T],
        limbs: usize,
        fill: impl Fn(&mut Filling<P>, &[T]) -> Result<()> + Send + Sync,
    ) -> Result<Option<Vec<Chunk<P>>>> {
        let filled = AtomicU64::new(size_of_val(patterns) as u64);
        let begin = || Filling { tally: Tally::new(limbs), step: self, filled: &filled };
        self.threads.map_chunks(patterns, CHUNK, begin, |filling, patterns| {
            fill(filling, patterns)?;
            filling.finish()
        })
    }
}

/// What a choice makes of the states that it leads to one pattern.
pub(super) struct Transition<'a, P> {
    join: Option<Join<P>>,
    adding: Option<Adding<'a, P>>,
    relabel: Option<Relabel<'a, P>>,
}

impl<'a, P: Pairing> Transition<'a, P> {
    /// For the choice with that index, of the stage with that number, and the pattern after it.
    #[inline]
    pub fn new(sums: Option<&'a Sums>, (number, stage): (usize, &Stage), choice: usize, after: Pattern) -> Self {
        let adding = sums.map(|sums| sums.stages[number].adding(choice, after));
        let (labels, choice) = (sums.and_then(|sums| sums.labels.as_ref()), &stage.choices[choice]);
        let relabel = labels.and_then(|labels| labels.relabel(number, choice, after));
        Self { join: Join::new(stage, choice, after), adding, relabel }
    }

    #[inline(always)]
    pub fn apply(&self, state: P) -> Option<P> {
        let state = if let Some(relabel) = &self.relabel { relabel.apply(state)? } else { state };
        let joined = if let Some(join) = &self.join { join.apply(state)? } else { state };
        if let Some(adding) = &self.adding { adding.apply(joined) } else { Some(joined) }
    }
}

impl<P: Pairing> Filling<'_, P> {
    fn gather(&mut self, from: &Layer<P>, (number, stage): (usize, &Stage), targets: &[Pattern]) -> Result<()> {
        let mut cursors = vec![Cursor::new(&from.patterns); stage.choices.len()];
        let mut sources = Vec::new();
        for &target in targets {
            for (index, (choice, cursor)) in stage.choices.iter().zip(&mut cursors).enumerate() {
                if let Some(source) = stage.before(target, choice).and_then(|pattern| cursor.find(pattern)) {
                    sources.push((index, from.states(source)));
                }
            }
            self.open(sources.iter().map(|(_, (pairings, _))| pairings.len()).sum())?;
            let tally = &mut self.tally;
            for (index, (pairings, counts)) in sources.drain(..) {
                let states = pairings.iter().copied().zip(counts.chunks_exact(from.limbs));
                // Each case has a loop of its own, so that a plain sweep does not ask for each state which it is.
                match Transition::new(self.step.sums, (number, stage), index, target) {
                    Transition { join: None, adding: None, .. } => {
                        states.for_each(|(pairing, count)| tally.add(pairing, count))
                    }
                    Transition { join: Some(join), adding: None, .. } => states
                        .filter_map(|(pairing, count)| Some((join.apply(pairing)?, count)))
                        .for_each(|(pairing, count)| tally.add(pairing, count)),
                    transition => states
                        .filter_map(|(state, count)| Some((transition.apply(state)?, count)))
                        .for_each(|(state, count)| tally.add(state, count)),
                }
            }
            self.close(target);
        }
        Ok(())
    }

    /// Fills the one pattern that all these meetings make.
    fn meet(&mut self, [main, side]: [&Layer<P>; 2], junction: &Junction, meetings: &[Meeting]) -> Result<()> {
        let pairs = meetings.iter().map(|meeting| meeting.pairs([main, side]));
        let paths = ends(meetings[0].pattern).count() / 2;
        let pairings = pairing_count(paths);
        self.open(pairs.fold(0, usize::saturating_add).min(pairings))?;
        // For one or two paths, any that many pairings are a basis.
        let enough = match self.step.wanted {
            Wanted::OneCycle => self.tally.state_count() + if paths == 2 { 2 } else { pairings },
            Wanted::EveryCycle => usize::MAX,
        };
        let mut product = vec![0; main.limbs + side.limbs];
        for meeting in meetings {
            if self.tally.state_count() >= enough {
                break;
            }
            let ((firsts, first_counts), (seconds, second_counts)) =
                (main.states(meeting.main), side.states(meeting.side));
            for (turn, (&second, factor)) in seconds.iter().zip(second_counts.chunks_exact(side.limbs)).enumerate() {
                self.step.budget.poll(turn)?;
                let paths = junction.paths(meeting, side, second);
                for (&first, count) in firsts.iter().zip(first_counts.chunks_exact(main.limbs)) {
                    if let Some(pairing) = paths.apply(first) {
                        multiply(count, factor, &mut product);
                        self.tally.add(pairing, &product);
                    }
                }
            }
        }
        self.close(meetings[0].pattern);
        Ok(())
    }

    /// Begins a pattern with at most that many states.
    #[inline]
    fn open(&mut self, arrivals: usize) -> Result<()> {
        if arrivals > MANY_ARRIVALS {
            self.afford_working_on(self.tally.state_count().saturating_add(arrivals))?;
        }
        self.tally.open(arrivals);
        Ok(())
    }

    #[inline]
    fn close(&mut self, pattern: Pattern) {
        if self.step.wanted == Wanted::OneCycle {
            self.tally.keep(|states| match self.step.sums {
                // The paths that pass no waypoint decide which labels meet, so no pairing stands in for another.
                Some(Sums { labels: Some(_), .. }) => states.len(),
                Some(sums) => keep_needed_by_sums(pattern, states, P::truncated(sums.bits)),
                None => keep_needed(pattern, states),
            });
        }
        self.tally.close();
    }

    /// The chunk, or `None` if a count overflowed.
    fn finish(&mut self) -> Result<Option<Chunk<P>>> {
        let states = self.tally.state_count();
        self.filled.fetch_add((states * state_bytes::<P>(self.tally.limbs)) as u64, Ordering::Relaxed);
        self.afford_working_on(states)?;
        let chunk = self.tally.take();
        Ok((!self.tally.overflowed || self.step.wanted == Wanted::OneCycle).then_some(chunk))
    }

    /// Each thread holds its states twice while it copies them, and a table beside them.
    fn afford_working_on(&self, states: usize) -> Result<()> {
        if states > Tally::<P>::MOST_ARRIVALS {
            return Err(Error::gave_up(Limit::Size, "one pattern of the sweep has too many pairings"));
        }
        let Step { threads, budget, .. } = self.step;
        budget.check()?;
        let working = 3 * states as u64 * (state_bytes::<P>(self.tally.limbs) * threads.count()) as u64;
        self.step.afford(self.filled.load(Ordering::Relaxed) + working)
    }
}

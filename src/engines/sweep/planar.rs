//! Layers without pairings, for a frontier whose paths cannot cross.
//!
//! Stand the frontier on a circle. If each stage joins only neighbours on it, as on a grid swept row by row, no
//! two paths cross, and k paths pair their ends in a Catalan number of ways. Once most of those occur, a *ranked*
//! layer gives each pattern a count for every one of them, in a fixed order. A join then does the same to all
//! patterns whose ends are as many and whose near ends stand at the same places among them. So it is worked out
//! once, as a table from rank to rank, and a state costs an addition and no hashing.
//!
//! Iwashita, Nakazawa, Kawahara, Uno and Minato (2013) index the states of a grid by such a perfect hash.

use std::sync::{
    OnceLock,
    atomic::{AtomicU64, Ordering},
};

use itertools::{Itertools, iproduct};

use super::{
    circle::Circle,
    cursor::Cursor,
    layer::{CHUNK, Chunk, Layer, add_to},
    pairing::Pairing,
    slots::{CLOSED, MOST_SLOTS, ONES, Pattern, Slot, digit},
    stage::{Choice, Edges, Stage},
    step::Step,
};
use crate::runtime::Result;

/// A smaller layer is not worth the tables.
const FEWEST_STATES: usize = if cfg!(test) { 8 } else { 1 << 12 };
/// A layer is ranked once one in so many pairings occurs, and until fewer than one in so many does.
const SPARSEST_TO_RANK: usize = 6;
const SPARSEST_RANKED: usize = 24;
/// The chunks that each thread fills before old ones are freed.
const CHUNKS_PER_THREAD: usize = if cfg!(test) { 1 } else { 8 };

const MOST_PATHS: usize = MOST_SLOTS / 2;
const CATALAN: [usize; MOST_PATHS + 1] = [1, 1, 2, 5, 14, 42, 132, 429, 1430, 4862, 16_796, 58_786, 208_012];

/// The pairings and the joins, each made at first need. Their slots are the places of the ends on the circle.
pub(super) struct Ranks {
    /// By the number of paths, in order.
    pairings: [OnceLock<Vec<u128>>; MOST_PATHS + 1],
    /// By the number of paths, and then by the two near ends.
    tables: [OnceLock<Vec<OnceLock<Table>>>; MOST_PATHS + 1],
}

/// A near end of a join: its place among the ends before the join, or if it had no edge, among those after it.
#[derive(Clone, Copy, PartialEq)]
struct NearEnd {
    place: Slot,
    is_new: bool,
}

enum Table {
    /// Each rank stays as it is, as when a path grows by one edge.
    Same,
    /// Ranks before and after. Those that would close a cycle too early are left out.
    Moved(Vec<[u32; 2]>),
}

#[inline]
fn paths(pattern: Pattern) -> usize {
    (pattern & ONES).count_ones() as usize / 2
}

/// The states that these patterns have in a ranked layer.
fn states_of(patterns: &[Pattern]) -> usize {
    patterns.iter().map(|&pattern| CATALAN[paths(pattern)]).sum()
}

impl Ranks {
    pub fn new() -> Self {
        Self { pairings: Default::default(), tables: Default::default() }
    }

    fn pairings(&self, paths: usize) -> &[u128] {
        self.pairings[paths].get_or_init(|| uncrossed(0, paths).into_iter().sorted_unstable().collect())
    }

    /// The rank of a pairing whose ends are these slots, in the circle's order.
    fn rank<P: Pairing>(&self, pairing: P, ends: &[Slot]) -> usize {
        let mut place = [0; u32::BITS as usize];
        ends.iter().zip(0..).for_each(|(&end, at)| place[end as usize] = at);
        let field = |&end: &Slot| u128::field(place[end as usize], place[pairing.mate(end) as usize]);
        let found = self.pairings(ends.len() / 2).binary_search(&ends.iter().map(field).sum());
        found.expect("joins of neighbours on a circle make no paths cross")
    }

    /// What a choice does between those two patterns.
    #[inline(always)]
    fn table(&self, choice: &Choice, patterns: [Pattern; 2], circles: [&Circle; 2]) -> &Table {
        let near_end = |slot: Slot, is_settled: bool| {
            let is_new = !is_settled && digit(patterns[1], slot) == 1;
            NearEnd { place: circles[usize::from(is_new)].place(slot, patterns[usize::from(is_new)]), is_new }
        };
        let ends = match choice.edges {
            Edges::Onward(a, b) if patterns[1] & CLOSED == 0 => [near_end(a, true), near_end(b, false)],
            Edges::Between(a, b) if patterns[1] & CLOSED == 0 => [near_end(a, false), near_end(b, false)],
            _ => return &Table::Same,
        };
        let paths = paths(patterns[0]);
        let (each, [a, b]) = (4 * paths + 4, ends.map(|end| 2 * usize::from(end.place) + usize::from(end.is_new)));
        let tables = self.tables[paths].get_or_init(|| (0..each * each).map(|_| OnceLock::new()).collect());
        tables[a * each + b].get_or_init(|| self.joining(paths, ends))
    }

    fn joining(&self, paths: usize, near: [NearEnd; 2]) -> Table {
        // New ends get the slots after the old ones, each as a path that is its own mate.
        let mut ends =
            (0..2 * paths as Slot).filter(|&place| !near.contains(&NearEnd { place, is_new: false })).collect_vec();
        let (mut slots, mut lone) = (near.map(|end| end.place), 0);
        let new = near.iter().zip(&mut slots).filter(|(end, _)| end.is_new).sorted_by_key(|(end, _)| end.place);
        for ((end, slot), free) in new.zip(2 * paths as Slot..) {
            (*slot, lone) = (free, lone | u128::field(free, free));
            ends.insert(end.place.into(), free);
        }
        let step = |(&pairing, rank): (&u128, u32)| {
            Some([rank, self.rank((pairing | lone).joined(slots[0], slots[1])?, &ends) as u32])
        };
        let steps = self.pairings(paths).iter().zip(0..).filter_map(step).collect_vec();
        let is_same = ends.len() == 2 * paths && steps.iter().all(|[before, after]| before == after);
        if is_same { Table::Same } else { Table::Moved(steps) }
    }

    /// The layer in the form that suits it, if that is not the form that it has.
    pub fn reformed<P: Pairing>(&self, layer: &Layer<P>, circle: &Circle, step: &Step) -> Result<Option<Layer<P>>> {
        let all = states_of(&layer.patterns);
        if layer.is_ranked {
            let counts = layer.chunks.iter().flat_map(|chunk| chunk.counts.chunks_exact(layer.limbs));
            let mut occurring = counts.filter(|count| count.iter().any(|&limb| limb != 0));
            return occurring
                .nth(all / SPARSEST_RANKED)
                .is_none()
                .then(|| self.unranked(layer, circle, step))
                .transpose();
        }
        if layer.state_count() < FEWEST_STATES.max(all / SPARSEST_TO_RANK) {
            return Ok(None);
        }
        let rank_all = |chunk: &mut Chunk<P>, index: usize| {
            let (ends, (pairings, counts)) = (circle.ends(layer.patterns[index]), layer.states(index));
            let ranked = chunk.push_zeros(CATALAN[ends.len() / 2], layer.limbs);
            for (&pairing, count) in pairings.iter().zip(counts.chunks_exact(layer.limbs)) {
                ranked[self.rank(pairing, &ends) * layer.limbs..][..layer.limbs].copy_from_slice(count);
            }
        };
        rebuilt(layer, rank_all, step).map(Some)
    }

    /// A ranked layer with its pairings written out again.
    fn unranked<P: Pairing>(&self, layer: &Layer<P>, circle: &Circle, step: &Step) -> Result<Layer<P>> {
        let write_out = |chunk: &mut Chunk<P>, index: usize| {
            let ends = circle.ends(layer.patterns[index]);
            let states = self.pairings(ends.len() / 2).iter().zip(layer.counts(index).chunks_exact(layer.limbs));
            for (pairing, count) in states.filter(|(_, count)| count.iter().any(|&limb| limb != 0)) {
                let fields = (0..).zip(&ends).map(|(place, &end)| P::field(end, ends[pairing.mate(place) as usize]));
                chunk.pairings.push(fields.fold(P::default(), |word, field| word | field));
                chunk.counts.extend(count);
            }
            chunk.ends.push(chunk.pairings.len());
        };
        rebuilt(layer, write_out, step)
    }

    /// What [`Step::settle`] does, for a ranked layer. The circles are those before and after the stage.
    ///
    /// It fills the highest patterns first, and frees the old layer's counts as soon as none to come needs them.
    /// So the new layer takes over their memory while it is still in the processor's cache.
    pub fn settle<P: Pairing>(
        &self,
        from: &mut Layer<P>,
        stage: &Stage,
        circles: [&Circle; 2],
        patterns: Vec<Pattern>,
        step: &Step,
    ) -> Result<Layer<P>> {
        let (mut chunks, mut limbs, mut left) = (Vec::<Chunk<P>>::new(), from.limbs, patterns.len());
        let (old_bytes, mut held, mut filled) = (from.bytes(), from.bytes(), size_of_val(&patterns[..]) as u64);
        while left > 0 {
            let first = left.div_ceil(CHUNK).saturating_sub(CHUNKS_PER_THREAD * step.threads.count()) * CHUNK;
            let (batch, states) = (&patterns[first..left], states_of(&patterns[first..left]));
            let bytes = (size_of::<u64>() * (states * limbs + batch.len())) as u64;
            step.budget.check()?;
            Step { in_use: step.in_use - old_bytes, ..*step }.afford(held + filled + bytes)?;
            // With the number of limbs as a constant, the compiler unrolls each addition.
            let gather = |(): &mut (), targets: &[Pattern]| match [from.limbs, limbs] {
                [1, 1] => self.gather(from, stage, circles, targets, [1, 1]),
                [2, 2] => self.gather(from, stage, circles, targets, [2, 2]),
                [3, 3] => self.gather(from, stage, circles, targets, [3, 3]),
                [4, 4] => self.gather(from, stage, circles, targets, [4, 4]),
                limbs => self.gather(from, stage, circles, targets, limbs),
            };
            let Some(new) = step.threads.map_chunks::<_, _, _, Option<Vec<_>>>(batch, CHUNK, || (), gather) else {
                chunks.iter_mut().for_each(|chunk| chunk.add_a_limb(limbs));
                (filled, limbs) = (filled + filled / limbs as u64, limbs + 1);
                continue;
            };
            chunks.extend(new.into_iter().rev());
            (left, filled) = (first, filled + bytes);
            let needed = from.patterns.partition_point(|&source| source <= stage.highest_source(patterns[first]));
            held -= from.chunks.drain(needed.div_ceil(CHUNK)..).map(|chunk| chunk.bytes()).sum::<u64>();
        }
        chunks.reverse();
        Ok(Layer { patterns, chunks, limbs, is_ranked: true })
    }

    /// The counts of some patterns, unless one overflows. The limbs are those before and after the stage.
    #[inline(always)]
    fn gather<P: Pairing>(
        &self,
        from: &Layer<P>,
        stage: &Stage,
        circles: [&Circle; 2],
        targets: &[Pattern],
        [before, limbs]: [usize; 2],
    ) -> Option<Chunk<P>> {
        let (mut chunk, mut overflowed) = (Chunk::default(), false);
        chunk.counts.reserve_exact(limbs * states_of(targets));
        chunk.ends.reserve_exact(targets.len());
        // Closed patterns come last, and only they need the choices that close.
        let may_close = targets.last().is_some_and(|last| last & CLOSED != 0);
        let choices = stage.choices.iter().filter(|choice| may_close || !choice.closes());
        let mut choices = choices.map(|choice| (choice, Cursor::new(&from.patterns))).collect_vec();
        for &target in targets {
            let (states, start) = (CATALAN[paths(target)], chunk.counts.len());
            chunk.ends.push(chunk.state_count() + states);
            for (choice, cursor) in &mut choices {
                let Some(source) = stage.before(target, choice).and_then(|pattern| cursor.find_in_a_run(pattern))
                else {
                    continue;
                };
                let (counts, table) =
                    (from.counts(source), self.table(choice, [from.patterns[source], target], circles));
                if chunk.counts.len() == start && before == limbs && matches!(table, Table::Same) {
                    chunk.counts.extend_from_slice(counts);
                    continue;
                }
                chunk.counts.resize(start + states * limbs, 0);
                let sums = &mut chunk.counts[start..];
                match table {
                    Table::Same => {
                        for (sum, count) in sums.chunks_exact_mut(limbs).zip(counts.chunks_exact(before)) {
                            overflowed |= add_to(sum, count);
                        }
                    }
                    Table::Moved(steps) => {
                        for &[old, new] in steps {
                            let count = &counts[old as usize * before..][..before];
                            overflowed |= add_to(&mut sums[new as usize * limbs..][..limbs], count);
                        }
                    }
                }
            }
            chunk.counts.resize(start + states * limbs, 0);
        }
        (!overflowed).then_some(chunk)
    }
}

/// The layer in its other form. `add` puts the pattern with that index into a chunk.
fn rebuilt<P: Pairing>(layer: &Layer<P>, add: impl Fn(&mut Chunk<P>, usize) + Sync, step: &Step) -> Result<Layer<P>> {
    let (indices, filled) = ((0..layer.patterns.len()).collect_vec(), AtomicU64::new(0));
    let fill = |(): &mut (), indices: &[usize]| {
        let mut chunk = Chunk::default();
        indices.iter().for_each(|&index| add(&mut chunk, index));
        step.budget.check()?;
        step.afford(filled.fetch_add(chunk.bytes(), Ordering::Relaxed) + chunk.bytes())?;
        // A copy has no spare capacity.
        Ok(chunk.clone())
    };
    let chunks: Result<_> = step.threads.map_chunks(&indices, CHUNK, || (), fill);
    Ok(Layer { patterns: layer.patterns.clone(), chunks: chunks?, limbs: layer.limbs, is_ranked: !layer.is_ranked })
}

/// The pairings of so many paths, on the slots from `first` on, in which no two cross.
fn uncrossed(first: Slot, paths: usize) -> Vec<u128> {
    let around = |inner: usize| {
        let mate = first + 1 + 2 * inner as Slot;
        let both = iproduct!(uncrossed(first + 1, inner), uncrossed(mate + 1, paths - 1 - inner));
        both.map(move |(within, beyond)| (within | beyond).with_mates((first, mate)))
    };
    if paths == 0 { vec![0] } else { (0..paths).flat_map(around).collect() }
}

#[cfg(test)]
mod tests {
    use super::{
        super::{Plan, count_cycles},
        *,
    };
    use crate::{
        constraints::{Circuit, Graph, reduce::Reduction},
        problem::Problem,
        runtime::{Budget, Shard},
    };

    #[test]
    fn the_uncrossed_pairings_are_catalan_in_number() {
        (0..8).for_each(|paths| assert_eq!(uncrossed(0, paths).into_iter().unique().count(), CATALAN[paths]));
    }

    #[test]
    fn ranked_layers_count_as_others_do() {
        let (budget, mut random, mut compared) = (Budget::unlimited(), fastrand::Rng::with_seed(1), 0);
        for case in 0..60 {
            // The long boards have counts of several limbs.
            let (rows, cols) = (random.usize(5..=8), if case % 20 == 0 { 50 } else { random.usize(5..=8) });
            let mut board = Problem::board(rows, cols).piece("wazir".parse().unwrap());
            board = if case % 2 == 0 { board.closed(true) } else { board.start((0, 0)).end((rows - 1, cols - 1)) };
            for cell in iproduct!(1..rows - 1, 0..cols) {
                board = match random.u8(..30) {
                    0 if case % 3 != 0 => board.hole(cell),
                    1..20 if case % 3 != 0 => board.optional(cell),
                    _ => board,
                };
            }
            let problem = if case % 5 == 0 { board.optional_cells("*") } else { board }.build().unwrap();
            let graph = Graph::compile(&problem, &budget).unwrap();
            let reduction = Reduction::of(&graph, Circuit::of(&graph), &budget).unwrap().answer().unwrap().remove(0);
            let mut plan = Plan::cheapest(&graph, &reduction, f64::INFINITY, &budget).unwrap().unwrap();
            let count = |plan: &Plan, index, of| count_cycles(plan, Shard { index, of }, 1, &budget).unwrap();
            let ranked = count(&plan, 0, 2) + count(&plan, 1, 2);
            compared += usize::from(plan.circles.take().is_some());
            assert_eq!(ranked, count(&plan, 0, 1), "{problem}");
        }
        assert!(compared > 20, "{compared}");
    }
}

//! Works out the patterns of the coming stages, and keeps those that can be completed.
//!
//! It goes forwards to find the patterns that can be reached, then backwards to drop those that lead
//! nowhere. Pairings play no part, so a pattern that is kept may still end up with no state.
//!
//! A choice adds a constant to a pattern, so it maps a sorted list to a sorted list. Merges and
//! forward-moving cursors do all the work, and nothing is hashed.

use super::{
    cost::states,
    cursor::Cursor,
    plan::Plan,
    slots::Pattern,
    stage::{Choice, Stage},
    step::Step,
};
use crate::runtime::{Budget, Error, Result, Work, host::Threads};

/// How far ahead to look. Looking to the end would take memory linear in the board's length.
const HORIZON: usize = 512;
/// The patterns between two looks at the clock, and in one parallel task.
const BLOCK: usize = 1 << 12;

/// The patterns worth keeping after each of the next stages, for one stage and as many more as the
/// memory and the `effort` allow. Each pattern that it finds takes one off the effort.
///
/// `sift` filters the patterns after the stage with that index, as a shard does at its cut. That cut lies
/// `urgent` stages ahead. Reaching it prunes the layers before it, so those stages may use all the memory.
/// Beyond them it stops once its patterns take `most_bytes`.
pub(super) fn look_ahead(
    now: &[Pattern],
    stages: &[Stage],
    sift: impl Fn(usize, Vec<Pattern>) -> Vec<Pattern>,
    (urgent, most_bytes): (usize, u64),
    effort: &mut u64,
    &Step { in_use, threads, budget, .. }: &Step,
) -> Result<Vec<Vec<Pattern>>> {
    let (mut layers, mut bytes) = (Vec::<Vec<Pattern>>::new(), 0);
    for stage in stages.iter().take(HORIZON) {
        let last = layers.last().map_or(now, Vec::as_slice);
        // Merging holds its inputs and its output, and a layer seldom grows much more than the last did.
        let growth = layers.iter().nth_back(1).map_or(4, |before| last.len().div_ceil(before.len().max(1)));
        let merging = ((growth + 3).min(8) * size_of_val(last)) as u64;
        // Looking further ahead is optional, so it stops while there is room for the states. Sifting makes room.
        let spare = if layers.len() < urgent { 0 } else { bytes };
        if !layers.is_empty()
            && (*effort == 0 || spare > most_bytes || budget.afford(in_use + bytes + spare + merging, "").is_err())
        {
            break;
        }
        budget.afford(in_use + bytes + merging, "the sweep")?;
        let how_far = |error: Error| {
            error.after(format_args!("the sweep was looking {} stages ahead, at {} patterns", layers.len(), last.len()))
        };
        let next = successors(last, stage, threads, budget).map_err(how_far)?;
        *effort = effort.saturating_sub(next.len() as u64);
        budget.note(Work::State, next.len() as u64);
        let next = sift(layers.len(), next);
        bytes += size_of_val(&next[..]) as u64;
        layers.push(next);
    }
    for index in (1..layers.len()).rev() {
        let prune = if 2 * layers[index].len() < layers[index - 1].len() { predecessors } else { with_a_successor };
        layers[index - 1] = prune(&layers[index - 1], &stages[index], &layers[index], threads, budget)?;
    }
    if layers.len() < stages.len() {
        // Few dead ends show so close to the horizon, so the last eighth is left to the next look.
        layers.truncate((layers.len() * 7).div_ceil(8));
    }
    Ok(layers)
}

/// An estimate of the patterns in the largest layer, if that is more than `most`. The plan's own estimate is
/// far too high for some graphs, so it is scaled to fit the layers that a short look ahead reaches.
pub(crate) fn excess_of_patterns(plan: &Plan, most: f64, budget: &Budget) -> Result<Option<f64>> {
    const PILOT_PATTERNS: usize = 1 << 20;
    if plan.peak() <= most || plan.is_a_tree() {
        return Ok(None);
    }
    let mut patterns = vec![0];
    for stage in plan.stages() {
        budget.afford(8 * size_of_val(&patterns[..]) as u64, "the sweep")?;
        patterns = successors(&patterns, stage, Threads::CallerAlone, budget)?;
        if patterns.len() > PILOT_PATTERNS {
            return Ok(
                Some(plan.peak() * patterns.len() as f64 / states(stage.needs.weight)).filter(|&peak| peak > most)
            );
        }
    }
    Ok(None)
}

fn successors(patterns: &[Pattern], stage: &Stage, threads: Threads, budget: &Budget) -> Result<Vec<Pattern>> {
    by_every_choice(patterns, stage, |pattern, choice| stage.after(pattern, choice), threads, budget)
}

/// Those of the `reached` patterns from which the stage leads to a `viable` one, where few do.
fn predecessors(
    reached: &[Pattern],
    stage: &Stage,
    viable: &[Pattern],
    threads: Threads,
    budget: &Budget,
) -> Result<Vec<Pattern>> {
    let mut earlier = by_every_choice(viable, stage, |pattern, choice| stage.before(pattern, choice), threads, budget)?;
    let mut cursor = Cursor::new(reached);
    earlier.retain(|&pattern| cursor.find(pattern).is_some());
    earlier.shrink_to_fit();
    Ok(earlier)
}

/// All that the choices of a stage make of the patterns, in order.
fn by_every_choice(
    patterns: &[Pattern],
    stage: &Stage,
    step: impl Fn(Pattern, &Choice) -> Option<Pattern> + Sync,
    threads: Threads,
    budget: &Budget,
) -> Result<Vec<Pattern>> {
    let by_choice = |choice: &Choice| {
        let mut results = Vec::new();
        for block in patterns.chunks(BLOCK) {
            budget.check()?;
            results.extend(block.iter().filter_map(|&pattern| step(pattern, choice)));
        }
        Ok(results)
    };
    let threads = if patterns.len() < BLOCK { Threads::CallerAlone } else { threads };
    let mut merged = threads.map_reduce(&stage.choices, by_choice, |a, b| union(a, b, budget))?;
    merged.shrink_to_fit();
    Ok(merged)
}

/// Merges two sorted sets, without a branch on the data.
fn union(mut a: Vec<Pattern>, b: Vec<Pattern>, budget: &Budget) -> Result<Vec<Pattern>> {
    if a.is_empty() {
        return Ok(b);
    }
    if b.first().is_none_or(|first| Some(first) > a.last()) {
        a.extend(b);
        return Ok(a);
    }
    let mut merged = Vec::with_capacity(a.len() + b.len());
    let (mut in_a, mut in_b) = (0, 0);
    while let (Some(&from_a), Some(&from_b)) = (a.get(in_a), b.get(in_b)) {
        budget.poll(merged.len())?;
        merged.push(from_a.min(from_b));
        in_a += usize::from(from_a <= from_b);
        in_b += usize::from(from_b <= from_a);
    }
    merged.extend(a[in_a..].iter().chain(&b[in_b..]));
    Ok(merged)
}

/// Those of the `reached` patterns from which the stage leads to a `viable` one, where most of them do.
fn with_a_successor(
    reached: &[Pattern],
    stage: &Stage,
    viable: &[Pattern],
    threads: Threads,
    budget: &Budget,
) -> Result<Vec<Pattern>> {
    let keep = |(): &mut (), block: &[Pattern]| {
        budget.check()?;
        let mut cursors = vec![Cursor::new(viable); stage.choices.len()];
        let mut goes_on = |pattern| {
            let mut choices = stage.choices.iter().zip(&mut cursors);
            choices.any(|(choice, cursor)| stage.after(pattern, choice).is_some_and(|next| cursor.find(next).is_some()))
        };
        Ok(block.iter().copied().filter(|&pattern| goes_on(pattern)).collect())
    };
    let blocks: Result<Vec<Vec<Pattern>>> = threads.map_chunks(reached, BLOCK, || (), keep);
    Ok(blocks?.concat())
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::{
        super::{fixtures, step::Wanted},
        *,
    };

    fn ahead(stages: &[Stage]) -> Vec<Vec<Pattern>> {
        let step = Step {
            wanted: Wanted::EveryCycle,
            sums: None,
            threads: Threads::CallerAlone,
            in_use: 0,
            budget: &Budget::unlimited(),
        };
        look_ahead(&[0], stages, |_, all| all, (0, u64::MAX), &mut { u64::MAX }, &step).unwrap()
    }

    #[test]
    fn a_pattern_that_leads_nowhere_is_dropped() {
        // Vertex 4 needs its edges to 1 and 2, so 0 cannot take both of those and leave 3 out.
        let edges = [(0, 1), (0, 2), (0, 3), (1, 3), (1, 4), (2, 3), (2, 4)];
        let plan = fixtures::plan(5, &edges, &[]).unwrap();
        assert_eq!(ahead(&plan.branches[0].stages[..1]), [[0b00_01_01, 0b01_00_01, 0b01_01_00]]);
        assert_eq!(ahead(&plan.branches[0].stages)[0], [0b01_00_01, 0b01_01_00]);
    }

    #[test]
    fn a_long_sweep_is_looked_at_in_parts() {
        let ring = (0..1000).map(|vertex| (vertex, (vertex + 1) % 1000)).collect_vec();
        assert_eq!(ahead(&fixtures::plan(1000, &ring, &[]).unwrap().branches[0].stages).len(), HORIZON / 8 * 7);
    }

    #[test]
    fn a_union_is_sorted_and_has_no_repeats() {
        assert_eq!(union(vec![1, 3, 4, 9], vec![0, 3, 5], &Budget::unlimited()).unwrap(), [0, 1, 3, 4, 5, 9]);
    }
}

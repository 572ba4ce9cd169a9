//! Works out the patterns of the coming stages, and keeps those that can be completed.
//!
//! A choice adds a constant to a pattern, so it maps a sorted list to a sorted list. Merges and
//! forward-moving cursors do all the work, and nothing is hashed.

use super::{
    plan::{Choice, Stage},
    slots::Pattern,
};
use crate::{
    host::Threads,
    problem::{Budget, Error, Result},
};

/// How far ahead to look. Looking to the end would take memory linear in the board's length.
const HORIZON: usize = 512;
/// The patterns between two looks at the clock, and in one parallel task.
const BLOCK: usize = 1 << 12;

/// The viable patterns after each of the first stages, given those before them.
///
/// `in_use` is the memory that is taken already.
pub(super) fn look_ahead(
    now: &[Pattern],
    stages: &[Stage],
    in_use: u64,
    threads: Threads,
    budget: &Budget,
) -> Result<Vec<Vec<Pattern>>> {
    let (mut layers, mut bytes) = (Vec::<Vec<Pattern>>::new(), 0);
    for stage in stages.iter().take(HORIZON) {
        let last = layers.last().map_or(now, Vec::as_slice);
        // Merging holds its inputs and its output, and a layer is seldom four times the last.
        let merging = 8 * size_of_val(last) as u64;
        if !layers.is_empty() && budget.afford(in_use + 2 * bytes + merging, "").is_err() {
            break;
        }
        budget.afford(in_use + bytes + merging, "the sweep")?;
        let how_far = |error: Error| {
            error.after(format_args!("the sweep was looking {} stages ahead, at {} patterns", layers.len(), last.len()))
        };
        let next = successors(last, stage, threads, budget).map_err(how_far)?;
        bytes += size_of_val(&next[..]) as u64;
        layers.push(next);
    }
    for index in (1..layers.len()).rev() {
        layers[index - 1] = with_a_successor(&layers[index - 1], &stages[index], &layers[index], threads, budget)?;
    }
    if layers.len() < stages.len() {
        layers.truncate((layers.len() * 7).div_ceil(8)); // The last are hardly pruned.
    }
    Ok(layers)
}

fn successors(patterns: &[Pattern], stage: &Stage, threads: Threads, budget: &Budget) -> Result<Vec<Pattern>> {
    let after = |choice: &Choice| {
        let mut results = Vec::new();
        for block in patterns.chunks(BLOCK) {
            budget.check()?;
            results.extend(block.iter().filter_map(|&pattern| stage.after(pattern, choice)));
        }
        Ok(results)
    };
    let threads = if patterns.len() < BLOCK { Threads::CallerAlone } else { threads };
    let mut merged = threads.map_reduce(&stage.choices, after, |a, b| union(a, b, budget))?;
    merged.shrink_to_fit();
    Ok(merged)
}

/// Merges two sorted sets, without a branch on the data.
fn union(a: Vec<Pattern>, b: Vec<Pattern>, budget: &Budget) -> Result<Vec<Pattern>> {
    if a.is_empty() {
        return Ok(b);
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

fn with_a_successor(
    patterns: &[Pattern],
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
    let blocks: Result<Vec<Vec<Pattern>>> = threads.map_chunks(patterns, BLOCK, || (), keep);
    Ok(blocks?.concat())
}

/// Looks up ever larger patterns in a sorted list.
#[derive(Clone)]
pub(super) struct Cursor<'a> {
    patterns: &'a [Pattern],
    at: usize,
}

impl<'a> Cursor<'a> {
    pub fn new(patterns: &'a [Pattern]) -> Self {
        Self { patterns, at: 0 }
    }

    #[inline]
    pub fn find(&mut self, wanted: Pattern) -> Option<usize> {
        const NEAR: usize = 8;
        let mut reach = NEAR;
        while self.patterns.get(self.at + reach - 1).is_some_and(|&pattern| pattern < wanted) {
            self.at += reach;
            reach *= 2;
        }
        let rest = &self.patterns[self.at..];
        self.at += match rest.first_chunk::<NEAR>() {
            Some(near) if reach == NEAR => near.iter().filter(|&&pattern| pattern < wanted).count(),
            _ => rest[..reach.min(rest.len())].partition_point(|&pattern| pattern < wanted),
        };
        (self.patterns.get(self.at) == Some(&wanted)).then_some(self.at)
    }
}

//! Answers one question for a range of sizes, a line each.

use std::{io::Write, str::FromStr};

use itertools::Itertools;

use super::{Format, Printer, cannot_write, ends_the_series};
use crate::{
    answer::{Best, Outcome},
    jobs::{best_within, counts, solve_within},
    problem::{Goal, Problem, ProblemBuilder},
    runtime::{Budget, Error, Limit, Options, Result, quoted, refuse},
};

const MOST_SIZES: usize = 100_000;
/// Only this many problems are in memory at a time, and can share a sweep.
const SIZES_PER_BATCH: usize = 1024;

/// Sizes such as `6x5..40` or `1..12x1..12`, where each side is a number or a range with both its ends.
/// The last side changes fastest, and one range alone gives squares.
///
/// ```
/// use knightsat::{Format, Options, Printer, ProblemBuilder, series::Sizes};
///
/// let closed = |board: ProblemBuilder| Printer::new(&board.closed(true).build()?, Format::Text);
/// let mut table = Vec::new();
/// "5x5..6".parse::<Sizes>()?.count(&Options::default(), closed, &mut table)?;
/// assert_eq!(table, b"5x5 0\n5x6 8\n");
/// # Ok::<(), knightsat::Error>(())
/// ```
///
/// Each method calls `state` to make a problem of each size and a printer for its answer, and tries all before any
/// work. Each line is flushed when it is ready. The time limit is for the whole range, and ends it. At
/// any other limit that size's line says "unknown", and [`Error::GaveUp`] comes after the last line.
#[derive(Clone, Debug)]
pub struct Sizes(Vec<String>);

impl FromStr for Sizes {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let range = |side: &str| {
            let (low, high) = side.split_once("..").unwrap_or((side, side));
            match [low, high].map(|end| end.trim().parse::<usize>()) {
                [Ok(low), Ok(high)] if low <= high => Ok(low..=high),
                [Ok(_), Ok(_)] => refuse!("the range {} runs backwards", quoted(side)),
                _ => refuse!("{} is not a range of sizes: write one such as 6x5..40", quoted(text)),
            }
        };
        let mut sides: Vec<_> = text.split(['x', 'X', '×']).map(range).try_collect()?;
        let total =
            sides.iter().map(|side| (side.end() - side.start()).saturating_add(1)).fold(1, usize::saturating_mul);
        if total > MOST_SIZES {
            refuse!("{} has more than {MOST_SIZES} sizes", quoted(text));
        }
        Ok(Self(match &mut sides[..] {
            [side] => side.map(|side| format!("{side}x{side}")).collect(),
            _ => sides.into_iter().multi_cartesian_product().map(|sides| sides.iter().join("x")).collect(),
        }))
    }
}

/// One size's answer as its printer writes it, and the limit that it met.
type Answer = (Vec<u8>, Option<Error>);

impl Sizes {
    /// Writes whether each size has a tour: as `found`, `impossible` or `unknown`, or as its whole answer in JSON.
    pub fn solve(
        &self,
        options: &Options,
        state: impl Fn(ProblemBuilder) -> Result<Printer>,
        out: impl Write,
    ) -> Result<()> {
        let budget = Budget::new(options);
        let answer = |printer: &Printer| {
            let (outcome, mut line) = (solve_within(&printer.problem, options, &budget)?, Vec::new());
            match outcome {
                _ if printer.format == Format::Json => printer.answer(&outcome, &mut line)?,
                Outcome::Found(_) => line.extend(b"found"),
                Outcome::Impossible(_) => line.extend(b"impossible"),
                Outcome::Unknown(_) => {}
            }
            Ok((line, outcome.stop().cloned().map(Error::from)))
        };
        self.write(state, out, |printers, write| printers.iter().map(answer).try_for_each(write))
    }

    /// Writes the best value of each size, or `impossible`, or its whole answer in JSON. If a limit leaves a gap, the line has
    /// the value and the bound, as in `45 bound 43`.
    pub fn best(
        &self,
        goal: &Goal,
        options: &Options,
        state: impl Fn(ProblemBuilder) -> Result<Printer>,
        out: impl Write,
    ) -> Result<()> {
        let (budget, state) = (Budget::new(options), |size| {
            state(size).and_then(|printer: Printer| goal.on(&printer.problem).map(|_| printer))
        });
        self.write(state, out, |printers, write| {
            printers.iter().try_for_each(|printer| {
                let ((best, _), mut line) = (best_within(&printer.problem, goal, options, None, &budget)?, Vec::new());
                match &best {
                    _ if printer.format == Format::Json => printer.best(&best, &mut line)?,
                    Best::Optimal(record) => line.extend(record.value().to_string().bytes()),
                    Best::Found(record, _) => {
                        line.extend(format!("{} bound {}", record.value(), record.bound()).bytes())
                    }
                    Best::Impossible(_) => line.extend(b"impossible"),
                    Best::Unknown(_) => {}
                }
                // The best tour before the time limit is worth its line. The range then ends at the next size.
                let stop = |limit| {
                    Error::gave_up(
                        if best.record().is_some() { Limit::Stuck } else { limit },
                        format!("a best value is not settled (limit: {limit})"),
                    )
                };
                write(Ok((line, best.limit().map(stop))))
            })
        })
    }

    /// Writes the number of tours of each size. Sizes share their work as in [`counts`]. Each line of a split count
    /// begins with its size.
    pub fn count(
        &self,
        options: &Options,
        state: impl Fn(ProblemBuilder) -> Result<Printer>,
        out: impl Write,
    ) -> Result<()> {
        if options.shard.is_some() {
            refuse!("a shard is a part of one count, so give one size and not a range");
        }
        let options = if options.began.is_some() { options.clone() } else { options.clone().start_clock() };
        self.write(state, out, |printers, write| {
            let problems = printers.iter().map(|printer| printer.problem.clone()).collect_vec();
            counts(&problems, &options).zip(printers).try_for_each(|(count, printer)| {
                let mut line = Vec::new();
                write(printer.counted(count, &mut line).map(|shortfall| (line, shortfall)))
            })
        })
    }

    /// `answer` gets a batch of printers, and a function to call with the answer of each in turn.
    fn write(
        &self,
        state: impl Fn(ProblemBuilder) -> Result<Printer>,
        mut out: impl Write,
        answer: impl Fn(&[Printer], &mut dyn FnMut(Result<Answer>) -> Result<()>) -> Result<()>,
    ) -> Result<()> {
        let printer = |size: &String| match Problem::of_size(size).and_then(&state).map_err(|error| error.at(size))? {
            printer @ Printer { format: Format::Text | Format::None | Format::Json, .. } => Ok(printer.with_size(size)),
            _ => refuse!("a range of sizes has a line for each, as text or as JSON"),
        };
        self.0.iter().try_for_each(|size| printer(size).map(drop))?;
        let mut first_shortfall = None;
        for sizes in self.0.chunks(SIZES_PER_BATCH) {
            let (printers, mut next): (Vec<_>, _) = (sizes.iter().map(printer).try_collect()?, 0);
            answer(&printers, &mut |answer| {
                let (size, format) = (&sizes[next], printers[next].format);
                next += 1;
                let (line, mut shortfall) = answer.map_err(|error| error.at(size))?;
                if let Some(end) = shortfall.take_if(|limit| ends_the_series(limit)) {
                    return Err(end.after(format_args!("the output ends before {size}")));
                }
                let is_short = shortfall.is_some();
                if let Some(limit) = shortfall {
                    first_shortfall.get_or_insert(limit.after(format_args!("that was first at {size}")));
                }
                let lines = String::from_utf8_lossy(line.trim_ascii_end());
                match format {
                    Format::Json => writeln!(out, "{lines}"),
                    _ if lines.is_empty() && is_short => writeln!(out, "{size} unknown"),
                    _ => lines.lines().try_for_each(|line| writeln!(out, "{size} {line}")),
                }
                .and_then(|()| out.flush())
                .map_err(cannot_write)
            })?;
        }
        first_shortfall.map_or(Ok(()), Err)
    }
}

//! Answers a file of several grids, one after the other.

use std::io::Write;

use itertools::Itertools;

use super::{Format, Printer, cannot_write, ends_the_series};
use crate::{
    answer::Outcome,
    jobs::{count, solve},
    problem::ProblemBuilder,
    runtime::{Error, Options, Result, refuse},
};

/// The grids of one file, such as `generate` prints. It is also an iterator over them.
///
/// ```
/// use knightsat::{Format, Options, Printer, ProblemBuilder, Reader, series::Content};
///
/// let text = "1 . .\n. . 6\n\n1 . .\n. 6 .\n";
/// let Content::Grids(grids) = Reader::default().open_from(text.as_bytes())? else { panic!() };
/// let numbrix = |grid: ProblemBuilder| Printer::new(&grid.piece("wazir".parse()?).build()?, Format::Text);
/// let mut counts = Vec::new();
/// grids.count(&Options::default(), numbrix, &mut counts)?;
/// assert_eq!(counts, b"1\n0\n");
/// # Ok::<(), knightsat::Error>(())
/// ```
///
/// Each method calls `state` to make a problem of each grid and a printer for its answer, and tries all before any
/// work. It returns the number of grids. The time limit is for the whole file, and ends it. At any other limit that
/// grid's answer is "unknown", and [`Error::GaveUp`] comes after the last.
#[derive(Clone, Debug)]
pub struct Grids(pub(super) Vec<ProblemBuilder>);

impl IntoIterator for Grids {
    type Item = ProblemBuilder;
    type IntoIter = std::vec::IntoIter<ProblemBuilder>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.into_iter()
    }
}

impl Grids {
    /// Writes a solution of each grid, or why there is none. As text, a matrix or CSV these have empty lines
    /// between them, and in any other format each is one line.
    pub fn solve(
        self,
        options: &Options,
        state: impl Fn(ProblemBuilder) -> Result<Printer>,
        out: impl Write,
    ) -> Result<usize> {
        let has_rows = |format| matches!(format, Format::Text | Format::Matrix | Format::Csv);
        self.answer(options, state, has_rows, out, |printer, options, text| {
            let outcome = solve(&printer.problem, options)?;
            printer.answer(&outcome, &mut *text)?;
            if text.is_empty() && matches!(outcome, Outcome::Impossible(_)) {
                text.extend(b"impossible");
            }
            Ok(outcome.stop().cloned().map(Error::from))
        })
    }

    /// Writes the number of solutions of each grid, a line each.
    pub fn count(
        self,
        options: &Options,
        state: impl Fn(ProblemBuilder) -> Result<Printer>,
        out: impl Write,
    ) -> Result<usize> {
        if options.shard.is_some() {
            refuse!("a shard is a part of one count, so give one grid");
        }
        let write = |printer: &Printer, options: &Options, text: &mut Vec<u8>| {
            if options.split.is_some() && printer.format != Format::Json {
                refuse!("a file of several grids has one line for each, so its split counts need --format json");
            }
            printer.counted(count(&printer.problem, options), text)
        };
        self.answer(options, state, |_| false, out, write)
    }

    /// `write` prints one grid's answer, and gives the limit that it met.
    fn answer(
        self,
        options: &Options,
        state: impl Fn(ProblemBuilder) -> Result<Printer>,
        has_rows: impl Fn(Format) -> bool,
        mut out: impl Write,
        write: impl Fn(&Printer, &Options, &mut Vec<u8>) -> Result<Option<Error>>,
    ) -> Result<usize> {
        let at = |number: usize| move |error: Error| error.at(format_args!("grid {number}"));
        let printers: Vec<_> =
            self.into_iter().zip(1..).map(|(grid, number)| state(grid).map_err(at(number))).try_collect()?;
        if printers.iter().any(|printer| printer.format.is_picture()) {
            refuse!("`draw` lays several grids out as a worksheet, and --key adds their solutions");
        }
        let options = if options.began.is_some() { options.clone() } else { options.clone().start_clock() };
        let mut first_shortfall = None;
        for (printer, number) in printers.iter().zip(1..) {
            let mut text = Vec::new();
            match write(printer, &options, &mut text).map_err(at(number))? {
                Some(end) if ends_the_series(&end) => {
                    return Err(end.after(format_args!("the output ends before grid {number}")));
                }
                Some(limit) => {
                    _ = first_shortfall.get_or_insert(limit.after(format_args!("that was first at grid {number}")))
                }
                None => {}
            }
            let text = if text.is_empty() { "unknown".into() } else { String::from_utf8_lossy(text.trim_ascii_end()) };
            match has_rows(printer.format) {
                true => writeln!(out, "{}{text}", if number > 1 { "\n" } else { "" }),
                false => writeln!(out, "{}", text.replace('\n', " ")),
            }
            .and_then(|()| out.flush())
            .map_err(cannot_write)?;
        }
        first_shortfall.map_or(Ok(printers.len()), Err)
    }
}

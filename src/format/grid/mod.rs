//! Reads a grid of free cells, holes and clues, as people type and save it.
//!
//! `frame` takes off rules and a `title`, `delimited` or `spaced` cuts the lines into fields,
//! and `marks` says what each field means. Where two readings are plausible, each refuses and
//! says what settles it: a silent misread would solve another puzzle.

mod delimited;
mod frame;
mod marks;
#[cfg(test)]
mod properties;
mod spaced;
#[cfg(test)]
mod tests;
mod title;

use std::collections::HashMap;

use marks::{Legend, Meaning};

use super::source::Word;
use crate::problem::{Problem, ProblemBuilder, Result, plural, refuse};

const MOST_SQUARES: usize = 25_000_000;

type Row<'a> = Vec<Word<'a>>;

/// `free` is the mark of a free cell, if the user named one.
pub(super) fn parse(text: &str, free: Option<&str>) -> Result<ProblemBuilder> {
    let free = free.map(str::trim);
    let frame = frame::split(text, free)?;
    let rows = match delimited::rows(&frame, free)? {
        Some(rows) => rows,
        None => spaced::rows(&frame, free)?,
    };
    let cols = rows.iter().map(Vec::len).max().unwrap_or(0);
    if rows.len().saturating_mul(cols) > MOST_SQUARES {
        refuse!("the {}x{cols} grid is too large: the limit for a grid is {MOST_SQUARES} squares", rows.len());
    }
    title::refuse_numeric_title(&rows, frame.has_rules)?;
    let legend = Legend::of(&rows, free)?;

    let mut builder = Problem::board(rows.len(), cols).puzzle();
    let (mut clues, mut cells) = (Vec::new(), 0);
    for (row, fields) in rows.iter().enumerate() {
        for col in 0..cols {
            match fields.get(col).map_or(Ok(Meaning::Hole), |&field| legend.meaning(field))? {
                Meaning::Hole => {
                    builder = builder.hole((row, col));
                    continue;
                }
                Meaning::Clue(number) => {
                    builder = builder.clue((row, col), number);
                    clues.push((number, fields[col].place));
                }
                Meaning::Free => {}
            }
            cells += 1;
        }
    }
    let mut first_seen = HashMap::new();
    for (number, place) in clues {
        if number > cells {
            refuse!("{place}: the clue {number} is out of range: the grid has {}", plural(cells, "cell"));
        }
        if let Some(first) = first_seen.insert(number, place) {
            refuse!("{place}: the clue {number} is also at {first}");
        }
    }
    Ok(frame.title.into_iter().fold(builder, ProblemBuilder::title))
}

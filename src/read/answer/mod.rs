//! Reads and checks what someone claims about a problem, one answer at a time.
//!
//! `json` reads the keys of our own JSON, and `stored` and `record` check what they claim. Any other
//! text is a tour: `problem::tokens` cuts its lines into numbers and cells, `lines` gathers those of one tour
//! into a `block`, and `reading` settles whether that is a `matrix` or a `list`.

mod block;
mod json;
mod lines;
mod list;
mod matrix;
#[cfg(test)]
mod properties;
mod reading;
mod record;
mod stored;
#[cfg(test)]
mod tests;

use std::io::{self, BufRead, Read};

use super::decoder::{CANNOT_READ_INPUT, Decoder};
use crate::{
    answer::{ReasonKind, Weights},
    problem::{Problem, Site},
    runtime::{AnswerInput, Budget, Error, Result, refuse},
};

/// What the memory is for, in the message at the limit.
const PURPOSE: &str = "reading the answer";

/// What the checker has accepted.
pub(crate) enum Answer {
    /// `reading` says how the text was understood, unless it is in a standard spelling.
    Tour {
        sites: Vec<Site>,
        reading: String,
    },
    Impossible(ReasonKind, Vec<Site>, Weights),
    /// An answer of `best`, whose tour may leave cells out. `finding` says what holds.
    Record {
        sites: Vec<Site>,
        finding: String,
        is_bound_checked: bool,
    },
}

/// Hands over each answer of the input, of which there is at least one, and stops at the first fault.
pub(crate) fn read(
    problem: &Problem,
    input: impl Read,
    stated: Option<AnswerInput>,
    budget: &Budget,
    mut take: impl FnMut(Answer),
) -> Result<()> {
    let mut text = Decoder::new(Timed { input, budget }, CANNOT_READ_INPUT);
    let is_json = json::begins(text.fill_buf().map_err(Error::io(CANNOT_READ_INPUT))?);
    let mut number = 0;
    let mut take = |answer: Result<Answer>| {
        number += 1;
        answer
            .map(&mut take)
            .map_err(|error| if number > 1 { error.at(format_args!("answer {number}")) } else { error })
    };
    match is_json {
        true if stated.is_some() => refuse!("--answer-input is for bare numbers, and this is a JSON answer"),
        true => json::read(problem, text, budget, &mut take),
        false => lines::read(problem, text, stated, budget, &mut take),
    }
}

/// A reader that fails once the time is up.
struct Timed<'a, R> {
    input: R,
    budget: &'a Budget,
}

impl<R: Read> Read for Timed<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.budget.check().map_err(io::Error::other)?;
        self.input.read(buffer)
    }
}

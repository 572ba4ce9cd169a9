//! Reads the steps of an LRAT proof, as text or in binary.
//!
//! In text, a line is `ID LITERALS 0 HINTS 0`, `ID d IDS 0` or a comment. In binary, a step is
//! `a ID LITERALS 0 HINTS 0` or `d IDS 0`. Each number there is doubled, plus one if it is negative,
//! and written seven bits to a byte, the lowest first.

use std::io::{BufRead, Read};

use crate::{
    check::lines::{Lines, cannot_read},
    runtime::{Budget, Error, Result, reject},
};

/// The number of a clause. The formula's own count from 1.
pub(super) type Id = i64;

/// The memory for each number of a step, with the copies that checking makes.
const BYTES_PER_NUMBER: u64 = 40;

pub(super) enum Step<'a> {
    Add { id: Id, clause: &'a [i32], hints: &'a [Id] },
    Delete(&'a [Id]),
}

#[derive(PartialEq)]
enum Kind {
    Addition,
    Deletion,
}

pub(super) struct Steps<'a, R> {
    source: Source<'a, R>,
    name: &'a str,
    numbers: Vec<i64>,
    clause: Vec<i32>,
}

enum Source<'a, R> {
    Text(Lines<'a, R>),
    Binary(Binary<'a, R>),
}

impl<'a, R: BufRead> Steps<'a, R> {
    /// `given` is the number of clauses in the formula.
    pub fn new(mut proof: R, name: &'a str, given: usize, budget: &'a Budget) -> Result<Self> {
        let source = match proof.fill_buf().map_err(cannot_read(name))? {
            [b'a' | b'd', ..] => {
                Source::Binary(Binary { bytes: proof, name, budget, given, doubles_ids: None, number: 0 })
            }
            _ => Source::Text(Lines::new(proof, name, budget)),
        };
        Ok(Self { source, name, numbers: Vec::new(), clause: Vec::new() })
    }

    /// Says where the last step stands.
    pub fn locate(&self, error: Error) -> Error {
        match &self.source {
            Source::Text(lines) => error.at(format_args!("{}, line {}", self.name, lines.number)),
            Source::Binary(binary) => error.at(format_args!("{}, step {}", self.name, binary.number)),
        }
    }

    /// `in_use` is the memory that is taken already.
    pub fn next(&mut self, in_use: u64) -> Result<Option<Step<'_>>> {
        self.numbers.clear();
        let kind = match &mut self.source {
            Source::Text(lines) => read_line(lines, in_use, &mut self.numbers)?,
            Source::Binary(binary) => binary.read_step(in_use, &mut self.numbers)?,
        };
        let Some(kind) = kind else { return Ok(None) };
        let (id, mut lists) = (self.numbers[0], self.numbers[1..].split(|&number| number == 0));
        match std::array::from_fn(|_| lists.next()) {
            [Some(ids), Some([]), None, _] if kind == Kind::Deletion => Ok(Some(Step::Delete(ids))),
            [Some(literals), Some(hints), Some([]), None] if kind == Kind::Addition => {
                if let Some(large) = literals.iter().find(|literal| literal.abs() > i32::MAX.into()) {
                    reject!("the literal {large} is too large");
                }
                self.clause.clear();
                self.clause.extend(literals.iter().map(|&literal| literal as i32));
                Ok(Some(Step::Add { id, clause: &self.clause, hints }))
            }
            _ => reject!("the step is incomplete; a DRAT proof must first be converted to LRAT"),
        }
    }
}

/// Reads the numbers of the next step, and tells its kind. The first number is its id.
fn read_line(lines: &mut Lines<impl BufRead>, in_use: u64, numbers: &mut Vec<i64>) -> Result<Option<Kind>> {
    let mut kind = Kind::Addition;
    while numbers.is_empty() {
        let Some(words) = lines.next_words(in_use)? else { return Ok(None) };
        for (index, word) in words.enumerate() {
            match str::from_utf8(word).ok().and_then(|word| word.parse().ok()) {
                Some(number) if number != i64::MIN => numbers.push(number),
                _ if index == 1 && word == b"d" => kind = Kind::Deletion,
                _ if word.starts_with(b"c") => break,
                _ => reject!("this is not a proof step"),
            }
        }
    }
    Ok(Some(kind))
}

struct Binary<'a, R> {
    bytes: R,
    name: &'a str,
    budget: &'a Budget,
    given: usize,
    /// CaDiCaL 1 does not double the number of a new clause. The first of them shows which it is.
    doubles_ids: Option<bool>,
    /// The number of the last step read, from 1.
    number: usize,
}

impl<R: BufRead> Binary<'_, R> {
    /// Like [`read_line`].
    fn read_step(&mut self, in_use: u64, numbers: &mut Vec<i64>) -> Result<Option<Kind>> {
        self.budget.poll(self.number)?;
        self.number += 1;
        let (kind, id, mut lists) = match self.byte()? {
            None => return Ok(None),
            Some(b'a') => (Kind::Addition, self.new_id()?, 2),
            Some(b'd') => (Kind::Deletion, 0, 1),
            Some(_) => reject!("this is not a proof step; a DRAT proof must first be converted to LRAT"),
        };
        numbers.push(id);
        while lists > 0 {
            let doubled = self.unsigned()?;
            let number = if doubled % 2 == 0 { doubled / 2 } else { -(doubled / 2) };
            lists -= usize::from(number == 0);
            numbers.push(number);
            if numbers.len().is_multiple_of(1 << 10) {
                self.budget.check()?;
                self.budget.afford(in_use + BYTES_PER_NUMBER * numbers.len() as u64, "a step of the proof")?;
            }
        }
        Ok(Some(kind))
    }

    fn new_id(&mut self) -> Result<Id> {
        let id = self.unsigned()?;
        let is_doubled = *self.doubles_ids.get_or_insert(id % 2 == 0 && id / 2 > self.given as Id);
        Ok(if is_doubled { id / 2 } else { id })
    }

    fn unsigned(&mut self) -> Result<i64> {
        let mut number = 0;
        for shift in (0..63).step_by(7) {
            let Some(byte) = self.byte()? else { reject!("the step is incomplete") };
            number |= i64::from(byte & 0x7f) << shift;
            if byte < 0x80 {
                return Ok(number);
            }
        }
        reject!("a number is too large")
    }

    fn byte(&mut self) -> Result<Option<u8>> {
        self.bytes.by_ref().bytes().next().transpose().map_err(cannot_read(self.name))
    }
}

//! Turns a file into text, however it was saved, and names places in it.

use std::{fmt, fs::File, io::Read, path::Path};

use super::decoder::Decoder;
use crate::problem::{Budget, Error, Result, bytes, quoted, refuse};

/// Reads a file of at most `most_bytes` as text, which must also fit the memory limit.
pub(crate) fn read(path: &Path, most_bytes: u64, budget: &Budget) -> Result<String> {
    let (file, length) = open(path)?;
    read_file(file, length, path, most_bytes, budget)
}

/// A file, and its length as far as the system knows it.
pub(crate) fn open(path: &Path) -> Result<(File, u64)> {
    let file = File::open(path).map_err(Error::io(cannot_read(path)))?;
    let length = file.metadata().map_or(0, |metadata| metadata.len());
    Ok((file, length))
}

fn cannot_read(path: &Path) -> String {
    format!("cannot read {}", path.display())
}

/// [`read`], for a file that is open.
pub(super) fn read_file(file: impl Read, length: u64, path: &Path, most_bytes: u64, budget: &Budget) -> Result<String> {
    gather(Decoder::new(file, cannot_read(path)), length, most_bytes, budget).map_err(|error| error.at(path.display()))
}

/// [`read`], for a stream.
pub(crate) fn read_from(input: impl Read, most_bytes: u64, budget: &Budget) -> Result<String> {
    gather(Decoder::new(input, "cannot read the input"), 0, most_bytes, budget)
}

fn gather(mut reader: Decoder<impl Read>, stated: u64, most_bytes: u64, budget: &Budget) -> Result<String> {
    let afford = |size: u64| match size > most_bytes {
        true => refuse!("the file is too large: the limit is {}", bytes(most_bytes)),
        false => budget.afford(size, "reading the file"),
    };
    afford(stated)?;
    let mut text = String::with_capacity(stated as usize);
    while reader.decode_more(&mut text)? {
        afford(text.len() as u64)?;
    }
    Ok(text)
}

/// No problem file is longer.
pub(super) const MOST_PROBLEM_BYTES: u64 = 128 << 20;

/// A line and a column, both from 1.
#[derive(Clone, Copy, Debug)]
pub(super) struct Place {
    pub line: usize,
    pub column: usize,
}

impl Place {
    pub fn of(text: &str, byte: usize) -> Self {
        let before = &text[..text.floor_char_boundary(byte)];
        Self {
            line: before.matches('\n').count() + 1,
            column: before.chars().rev().take_while(|&c| c != '\n').count() + 1,
        }
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "line {}, column {}", self.line, self.column)
    }
}

/// A piece of a line, and where it begins.
#[derive(Clone, Copy, Debug)]
pub(super) struct Word<'a> {
    pub text: &'a str,
    pub place: Place,
}

impl<'a> Word<'a> {
    /// The lines of a text.
    pub fn lines(text: &'a str) -> impl Iterator<Item = Self> {
        text.lines().zip(1..).map(|(text, line)| Self { text, place: Place { line, column: 1 } })
    }

    /// The pieces between separators, empty ones included.
    pub fn split<F: Fn(char) -> bool>(self, is_separator: F) -> impl Iterator<Item = Self> + use<'a, F> {
        let mut place = self.place;
        self.text.split(is_separator).map(move |text| {
            let word = Self { text, place };
            place.column += text.chars().count() + 1;
            word
        })
    }

    /// The pieces between spaces and any of `separators`.
    pub fn words(self, separators: &'static str) -> impl Iterator<Item = Self> + use<'a> {
        self.split(move |c| c.is_whitespace() || separators.chars().any(|separator| separator == c))
            .filter(|word| !word.text.is_empty())
    }

    /// The word as a whole number. `what` says what it should be, as in "a vertex number".
    pub fn number(self, what: &str) -> Result<usize> {
        match self.text.parse() {
            Ok(number) => Ok(number),
            Err(_) if self.text.bytes().all(|byte| byte.is_ascii_digit()) => {
                refuse!("{}: {} is too large for {what}", self.place, quoted(self.text))
            }
            Err(_) => refuse!("{}: expected {what}, but found {}", self.place, quoted(self.text)),
        }
    }
}

//! Turns a file into text, however it was saved, and names places in it.

use std::{
    fmt,
    fs::File,
    io::{self, Read},
    path::Path,
};

use super::decoder::Decoder;
use crate::problem::{Budget, Error, Result, bytes, quoted, refuse};

/// The name of a file in messages. `-` is standard input.
pub(crate) fn name(path: &Path) -> String {
    if path == Path::new("-") { "standard input".into() } else { path.display().to_string() }
}

/// Reads a file of at most `most_bytes` as text.
pub(crate) fn read(path: &Path, most_bytes: u64) -> Result<String> {
    read_within(path, most_bytes, &Budget::unlimited())
}

/// [`read`], for a text that must also fit the memory limit.
pub(crate) fn read_within(path: &Path, most_bytes: u64, budget: &Budget) -> Result<String> {
    let afford = |size: u64| match size > most_bytes {
        true => refuse!("{} is too large: the limit is {}", name(path), bytes(most_bytes)),
        false => budget.afford(size, &format!("reading {}", name(path))),
    };
    // A pipe does not say how long it is.
    let stated = if path == Path::new("-") { 0 } else { path.metadata().map_or(0, |metadata| metadata.len()) };
    afford(stated)?;
    let mut reader = open(path)?;
    let mut text = String::with_capacity(stated as usize);
    while reader.decode_more(&mut text).map_err(|error| error.at(name(path)))? {
        afford(text.len() as u64)?;
    }
    Ok(text)
}

/// Opens a file as a stream of text.
pub(crate) fn open(path: &Path) -> Result<Decoder<Box<dyn Read>>> {
    let action = format!("cannot read {}", name(path));
    let bytes: Box<dyn Read> = match path == Path::new("-") {
        true => Box::new(io::stdin()),
        false => Box::new(File::open(path).map_err(Error::io(&action))?),
    };
    Ok(Decoder::new(bytes, action))
}

/// A text in memory, as [`Decoder`] gives it.
#[cfg(test)]
pub(super) fn decode(content: Vec<u8>) -> Result<String> {
    let mut text = String::new();
    Decoder::new(&content[..], "cannot decode").read_to_string(&mut text).map_err(Error::io("cannot decode"))?;
    Ok(text)
}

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

//! Cuts a text into lines and words that know their place, so that a message can point at them.

use std::fmt;

use crate::runtime::{Error, Result, quoted, refuse};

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

/// Where a slice of `text` begins in it.
pub(super) fn offset(text: &str, slice: &str) -> usize {
    slice.as_ptr().addr() - text.as_ptr().addr()
}

/// An error about a slice of `text`.
pub(super) fn fault(text: &str, slice: &str, cause: impl Into<String>) -> Error {
    Error::Input(cause.into()).at(Place::of(text, offset(text, slice)))
}

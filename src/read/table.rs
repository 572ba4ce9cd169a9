//! What grids, graphs and answers have in common as tables: the fields of CSV, and labels that count.

use std::borrow::Cow;

use csv_core::{ReadFieldResult, Reader, ReaderBuilder};

use super::word::fault;
use crate::runtime::Result;

/// Reads CSV as RFC 4180 defines it. A field stays a slice of the text, so that a message can point at it.
pub(super) struct Csv<'a> {
    text: &'a str,
    parser: Reader,
    unescaped: Vec<u8>,
}

impl<'a> Csv<'a> {
    pub fn new(text: &'a str, separator: char) -> Self {
        Self { text, parser: ReaderBuilder::new().delimiter(separator as u8).build(), unescaped: Vec::new() }
    }

    /// Takes a field off `rest`, which is a slice of the text, and tells whether it is the last of its row.
    pub fn field(&mut self, rest: &mut &'a str) -> Result<(Cow<'a, str>, bool)> {
        let (input, mut length, mut chunk) = (rest.trim_start_matches(' '), 0, [0; 64]);
        self.unescaped.clear();
        let is_last = loop {
            let (result, read, written) = self.parser.read_field(&input.as_bytes()[length..], &mut chunk);
            length += read;
            self.unescaped.extend(&chunk[..written]);
            match result {
                ReadFieldResult::Field { record_end } => break record_end,
                ReadFieldResult::End => break true,
                ReadFieldResult::InputEmpty | ReadFieldResult::OutputFull => {}
            }
        };
        let raw;
        (raw, *rest) = input.split_at(length);
        if raw.starts_with('"') && raw.matches('"').count() % 2 == 1 {
            return Err(fault(self.text, raw, "this quote is never closed"));
        }
        let field = String::from_utf8_lossy(&self.unescaped);
        let slice = raw.find(&*field).map(|at| unquoted(&raw[at..at + field.len()]));
        Ok((slice.map_or_else(|| field.into_owned().into(), Cow::from), is_last))
    }
}

/// A field without the spaces and the quotes around it.
pub(super) fn unquoted(field: &str) -> &str {
    let field = field.trim();
    let inside = |quote| field.strip_prefix(quote)?.strip_suffix(quote).filter(|name: &&str| !name.contains(quote));
    inside('"').or_else(|| inside('\'')).map_or(field, str::trim)
}

/// Whether numbers count up from 0 or 1, or down to there, as the ranks of a chessboard do.
pub(super) fn count_up_or_down(numbers: impl Iterator<Item = Option<usize>>) -> bool {
    let numbers: Vec<_> = numbers.collect();
    counted_from(numbers.iter().copied()).or_else(|| counted_from(numbers.into_iter().rev())).is_some()
}

/// The first of two or more numbers that count up from 0 or 1, as the labels of rows and columns do.
pub(super) fn counted_from(numbers: impl IntoIterator<Item = Option<usize>>) -> Option<usize> {
    let mut numbers = numbers.into_iter().peekable();
    let base = numbers.next()?.filter(|&base| base <= 1 && numbers.peek().is_some())?;
    numbers.zip(base + 1..).all(|(number, next)| number == Some(next)).then_some(base)
}

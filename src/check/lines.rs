//! Reads the files of a proof a line at a time, within the limits however long a line is.

use std::io::{self, BufRead, Read};

use crate::runtime::{Budget, Error, Result};

/// A longer line is read in chunks of this size, with a look at the limits after each.
const CHUNK: usize = 1 << 14;
/// The memory for each byte of a line: the text, its numbers, and the copies that checking makes.
const BYTES_PER_BYTE: u64 = 16;

pub(crate) struct Lines<'a, R> {
    text: R,
    name: &'a str,
    budget: &'a Budget,
    line: Vec<u8>,
    /// The number of the last line read, from 1.
    pub number: usize,
}

impl<'a, R: BufRead> Lines<'a, R> {
    pub fn new(text: R, name: &'a str, budget: &'a Budget) -> Self {
        Self { text, name, budget, line: Vec::new(), number: 0 }
    }

    /// The words of the next line. `in_use` is the memory that is taken already.
    pub fn next_words(&mut self, in_use: u64) -> Result<Option<impl Iterator<Item = &[u8]>>> {
        self.budget.poll(self.number)?;
        self.number += 1;
        self.line.clear();
        loop {
            let read = self.text.by_ref().take(CHUNK as u64).read_until(b'\n', &mut self.line);
            let read = read.map_err(cannot_read(self.name))?;
            if read < CHUNK || self.line.ends_with(b"\n") {
                let words = self.line.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty());
                return Ok((!self.line.is_empty()).then_some(words));
            }
            self.budget.check()?;
            let purpose = format!("line {} of {}", self.number, self.name);
            self.budget.afford(in_use + BYTES_PER_BYTE * self.line.len() as u64, &purpose)?;
        }
    }
}

/// The message is made only after a failure, since a binary proof comes here for each byte.
pub(super) fn cannot_read(name: &str) -> impl FnOnce(io::Error) -> Error {
    move |cause| Error::io(format!("cannot read {name}"))(cause)
}

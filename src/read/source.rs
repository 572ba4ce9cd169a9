//! Turns a file into text within the limits.

use std::{
    fs::File,
    io::Read,
    path::{Path, PathBuf},
};

use super::{
    decoder::{self, CANNOT_READ_INPUT, Decoder},
    foreign,
};
use crate::runtime::{Budget, Error, Result, bytes, refuse};

/// No problem file is longer.
pub(super) const MOST_PROBLEM_BYTES: u64 = 128 << 20;

/// Reads a file of at most `most_bytes` as text, which must also fit the memory limit.
pub(crate) fn read(path: &Path, most_bytes: u64, budget: &Budget) -> Result<String> {
    let (file, length) = open(path)?;
    read_file(file, length, path, most_bytes, budget)
}

/// Where the files that a text names are found.
#[derive(Clone, Copy)]
pub(super) struct Files<'a> {
    pub folder: &'a Path,
    /// Paths with texts that take the place of their files.
    pub attached: &'a [(PathBuf, String)],
}

impl Files<'_> {
    /// The path and the text of a problem's file.
    pub fn read(self, name: &str, budget: &Budget) -> Result<(PathBuf, String)> {
        if let Some(file) = self.attached.iter().find(|(path, _)| path == Path::new(name)) {
            return Ok(file.clone());
        }
        let path = self.folder.join(name);
        read(&path, MOST_PROBLEM_BYTES, budget).map(|text| (path, text))
    }
}

/// A file, and its length as far as the system knows it.
pub(crate) fn open(path: &Path) -> Result<(File, u64)> {
    let file = File::open(path).map_err(Error::io(cannot_read(path)))?;
    let length = file.metadata().map_or(0, |metadata| metadata.len());
    Ok((file, length))
}

pub(crate) fn cannot_read(path: &Path) -> String {
    format!("cannot read {}", path.display())
}

/// [`read`], for a file that is open.
pub(super) fn read_file(file: impl Read, length: u64, path: &Path, most_bytes: u64, budget: &Budget) -> Result<String> {
    gather(file, &cannot_read(path), length, most_bytes, budget).map_err(|error| error.at(path.display()))
}

/// [`read`], for a stream.
pub(crate) fn read_from(input: impl Read, most_bytes: u64, budget: &Budget) -> Result<String> {
    gather(input, CANNOT_READ_INPUT, 0, most_bytes, budget)
}

/// [`read`], for what is text already. The page reads nothing else, which keeps the tables of encodings out of its download.
pub(super) fn of_text(text: &str, most_bytes: u64, budget: &Budget) -> Result<String> {
    afford(text.len() as u64, most_bytes, budget)?;
    foreign::refuse_bytes(text.as_bytes())?;
    decoder::plain(text)
}

fn afford(size: u64, most_bytes: u64, budget: &Budget) -> Result<()> {
    match size > most_bytes {
        true => refuse!("the file is too large: the limit is {}", bytes(most_bytes)),
        false => budget.afford(size, "reading the file"),
    }
}

fn gather(mut input: impl Read, action: &str, stated: u64, most_bytes: u64, budget: &Budget) -> Result<String> {
    afford(stated, most_bytes, budget)?;
    let mut beginning = Vec::new();
    let length =
        input.by_ref().take(foreign::LONGEST_MAGIC_NUMBER).read_to_end(&mut beginning).map_err(Error::io(action))?;
    foreign::refuse_bytes(&beginning)?;
    // A terminal must not be read again after its end.
    let rest = input.take(if length as u64 == foreign::LONGEST_MAGIC_NUMBER { u64::MAX } else { 0 });
    let mut reader = Decoder::new(beginning.chain(rest), action);
    let mut text = String::with_capacity(stated as usize);
    while reader.decode_more(&mut text)? {
        afford(text.len() as u64, most_bytes, budget)?;
    }
    Ok(text)
}

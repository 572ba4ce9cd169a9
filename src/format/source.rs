//! Turns a file into text, however it was saved, and names places in it.

use std::{
    fmt,
    fs::File,
    io::{self, Read},
    path::Path,
};

use crate::problem::{Error, Result, bytes, quoted, refuse};

/// The name of a file in messages. `-` is standard input.
pub(crate) fn name(path: &Path) -> String {
    if path == Path::new("-") { "standard input".into() } else { path.display().to_string() }
}

/// Reads a file of at most `most_bytes` as text.
pub(crate) fn read(path: &Path, most_bytes: u64) -> Result<String> {
    let cannot_read = || Error::io(format!("cannot read {}", name(path)));
    let mut content = Vec::new();
    let (reader, stated): (Box<dyn Read>, u64) = if path == Path::new("-") {
        (Box::new(io::stdin()), 0)
    } else {
        let file = File::open(path).map_err(cannot_read())?;
        let stated = file.metadata().map_or(0, |metadata| metadata.len());
        (Box::new(file), stated)
    };
    if stated > most_bytes
        || reader.take(most_bytes + 1).read_to_end(&mut content).map_err(cannot_read())? as u64 > most_bytes
    {
        refuse!("{} is too large: the limit is {}", name(path), bytes(most_bytes));
    }
    decode(content).map_err(|error| error.at(name(path)))
}

/// Decodes UTF-8, UTF-16, UTF-32 or Latin-1, with plain line ends and plain spaces.
pub(super) fn decode(content: Vec<u8>) -> Result<String> {
    let text = match content[..] {
        [0xff, 0xfe, 0, 0, ..] => utf32(&content, u32::from_le_bytes)?,
        [0, 0, 0xfe, 0xff, ..] => utf32(&content, u32::from_be_bytes)?,
        [0xff, 0xfe, ..] | [1..=0x7f, 0, ..] => utf16(&content, u16::from_le_bytes)?,
        [0xfe, 0xff, ..] | [0, 1..=0x7f, ..] => utf16(&content, u16::from_be_bytes)?,
        // Only a title can hold other letters, so the exact code page does not matter.
        _ => String::from_utf8(content)
            .unwrap_or_else(|error| error.as_bytes().iter().map(|&byte| char::from(byte)).collect()),
    };
    if let Some(at) = text.find('\0') {
        refuse!("{}: this is not a text file", Place::of(&text, at));
    }
    let text =
        text.trim_start_matches('\u{feff}').trim_end_matches('\u{1a}').replace("\r\r\n", "\n").replace("\r\n", "\n");
    let is_line_end = |c| matches!(c, '\r' | '\u{b}' | '\u{c}' | '\u{85}' | '\u{2028}' | '\u{2029}');
    let plain = |c: char| match c {
        _ if is_line_end(c) => Some('\n'),
        '\u{feff}' | '\u{200b}' => None,
        _ if !c.is_ascii() && c.is_whitespace() => Some(' '),
        _ => Some(c),
    };
    Ok(if text.is_ascii() && !text.contains(is_line_end) { text } else { text.chars().filter_map(plain).collect() })
}

fn utf16(content: &[u8], unit: fn([u8; 2]) -> u16) -> Result<String> {
    let (units, rest) = content.as_chunks();
    match char::decode_utf16(units.iter().map(|&pair| unit(pair))).collect() {
        Ok(text) if rest.is_empty() => Ok(text),
        _ => refuse!("this is not a text file, or it is damaged UTF-16"),
    }
}

fn utf32(content: &[u8], unit: fn([u8; 4]) -> u32) -> Result<String> {
    let (units, rest) = content.as_chunks();
    match units.iter().map(|&quad| char::from_u32(unit(quad))).collect() {
        Some(text) if rest.is_empty() => Ok(text),
        _ => refuse!("this is not a text file, or it is damaged UTF-32"),
    }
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

    pub fn trimmed(self) -> Self {
        let indent = self.text.chars().take_while(|c| c.is_whitespace()).count();
        Self { text: self.text.trim(), place: Place { column: self.place.column + indent, ..self.place } }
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

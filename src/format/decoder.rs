//! Decodes UTF-8, UTF-16, UTF-32 or Latin-1 as it streams by, into UTF-8 with plain line ends and
//! plain spaces.

use std::io::{self, BufRead, Read};

use crate::problem::{Error, Result, refuse};

const CHUNK: usize = 32 << 10;
/// What a failure to read is called, for a stream that has no name.
pub(crate) const CANNOT_READ_INPUT: &str = "cannot read the input";

/// A [`BufRead`] of decoded text. [`Error::io`] recovers the cause from a failure.
pub(crate) struct Decoder<R> {
    bytes: R,
    /// What a failure to read is called.
    action: String,
    encoding: Option<Encoding>,
    /// Read, but not yet a whole character.
    undecoded: Vec<u8>,
    /// Carriage returns that a line feed may yet follow.
    returns: usize,
    decoded: String,
    consumed: usize,
    /// A terminal must not be read again after its end.
    has_ended: bool,
}

impl<R: Read> Decoder<R> {
    pub fn new(bytes: R, action: impl Into<String>) -> Self {
        let (undecoded, decoded) = Default::default();
        Self {
            bytes,
            action: action.into(),
            encoding: None,
            undecoded,
            returns: 0,
            decoded,
            consumed: 0,
            has_ended: false,
        }
    }

    /// Appends the next chunk to `text`, and tells whether there was one.
    pub(super) fn decode_more(&mut self, text: &mut String) -> Result<bool> {
        if self.has_ended {
            return Ok(false);
        }
        self.undecoded.reserve(CHUNK);
        let read = self.bytes.by_ref().take(CHUNK as u64).read_to_end(&mut self.undecoded);
        self.has_ended = read.map_err(Error::io(&self.action))? < CHUNK;
        let encoding = *self.encoding.get_or_insert_with(|| Encoding::of(&self.undecoded));
        let mut chunk = String::new();
        let used = encoding.decode(&self.undecoded, self.has_ended, &mut chunk)?;
        self.undecoded.drain(..used);
        self.make_plain(&chunk, text)?;
        if self.has_ended {
            self.end_lines(text);
        }
        Ok(true)
    }

    fn make_plain(&mut self, chunk: &str, text: &mut String) -> Result<()> {
        // Without an early exit, the compiler tests many bytes at once.
        let is_plain = chunk.bytes().fold(true, |all, byte| all & matches!(byte, b'\t' | b'\n' | b' '..=b'~'));
        if is_plain && self.returns == 0 {
            text.push_str(chunk);
            return Ok(());
        }
        for c in chunk.chars() {
            match c {
                '\r' => self.returns += 1,
                // Converting a Windows file twice gives each line two returns.
                '\n' => self.returns = self.returns.saturating_sub(2),
                _ => {}
            }
            let plain = match c {
                '\0' => refuse!("this is not a text file"),
                '\r' | '\u{1a}' | '\u{feff}' | '\u{200b}' => continue,
                '\u{b}' | '\u{c}' | '\u{85}' | '\u{2028}' | '\u{2029}' => '\n',
                _ if !c.is_ascii() && c.is_whitespace() => ' ',
                _ => c,
            };
            self.end_lines(text);
            text.push(plain);
        }
        Ok(())
    }

    fn end_lines(&mut self, text: &mut String) {
        text.extend(std::iter::repeat_n('\n', std::mem::take(&mut self.returns)));
    }
}

impl<R: Read> BufRead for Decoder<R> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        if self.consumed == self.decoded.len() {
            let mut text = std::mem::take(&mut self.decoded);
            text.clear();
            self.consumed = 0;
            while text.is_empty() && self.decode_more(&mut text).map_err(io::Error::other)? {}
            self.decoded = text;
        }
        Ok(&self.decoded.as_bytes()[self.consumed..])
    }

    fn consume(&mut self, amount: usize) {
        self.consumed += amount;
    }
}

impl<R: Read> Read for Decoder<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let amount = self.fill_buf()?.read(buffer)?;
        self.consume(amount);
        Ok(amount)
    }
}

#[derive(Clone, Copy)]
enum Encoding {
    Utf8,
    Utf16(fn([u8; 2]) -> u16),
    Utf32(fn([u8; 4]) -> u32),
}

impl Encoding {
    fn of(beginning: &[u8]) -> Self {
        match beginning {
            [0xff, 0xfe, 0, 0, ..] => Self::Utf32(u32::from_le_bytes),
            [0, 0, 0xfe, 0xff, ..] => Self::Utf32(u32::from_be_bytes),
            [0xff, 0xfe, ..] | [1..=0x7f, 0, ..] => Self::Utf16(u16::from_le_bytes),
            [0xfe, 0xff, ..] | [0, 1..=0x7f, ..] => Self::Utf16(u16::from_be_bytes),
            _ => Self::Utf8,
        }
    }

    /// Gives the number of bytes used. A character cut short waits for the next chunk, if there is one.
    fn decode(self, bytes: &[u8], is_last: bool, text: &mut String) -> Result<usize> {
        let mut used = 0;
        match self {
            Self::Utf8 => {
                for part in bytes.utf8_chunks() {
                    text.push_str(part.valid());
                    used += part.valid().len();
                    if !is_last && used + part.invalid().len() == bytes.len() {
                        break;
                    }
                    // Only a title can hold other letters, so Latin-1 serves for any code page.
                    text.extend(part.invalid().iter().map(|&byte| char::from(byte)));
                    used += part.invalid().len();
                }
            }
            Self::Utf16(unit) => {
                let units = bytes.as_chunks().0.iter().map(|&pair| unit(pair));
                for c in char::decode_utf16(units).map_while(Result::ok) {
                    text.push(c);
                    used += 2 * c.len_utf16();
                }
            }
            Self::Utf32(unit) => {
                for c in bytes.as_chunks().0.iter().map_while(|&quad| char::from_u32(unit(quad))) {
                    text.push(c);
                    used += 4;
                }
            }
        }
        if bytes.len() - used > if is_last { 0 } else { 3 } {
            refuse!("this is not a text file, or it is damaged UTF-16 or UTF-32");
        }
        Ok(used)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn decode(bytes: Vec<u8>) -> io::Result<String> {
        io::read_to_string(Decoder::new(&bytes[..], "cannot decode"))
    }

    #[test]
    fn characters_and_line_ends_survive_the_border_of_a_chunk() {
        for lead in [CHUNK / 4, CHUNK / 2, CHUNK].into_iter().flat_map(|border| border - 12..border) {
            let lead = "a".repeat(lead);
            let text = format!("\u{feff}{lead}♞\r\r\n𝄞\u{a0}b\r\n\r\rc\r");
            let encodings: [Vec<u8>; 3] = [
                text.bytes().collect(),
                text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
                text.chars().flat_map(|c| u32::from(c).to_le_bytes()).collect(),
            ];
            for bytes in encodings {
                assert!(decode(bytes).unwrap() == format!("{lead}♞\n𝄞 b\n\n\nc\n"), "after {}", lead.len());
            }
        }
    }

    #[test]
    fn latin_1_is_read_and_other_bytes_are_refused() {
        assert_eq!(decode(b"R\xe4tsel \xe9".to_vec()).unwrap(), "Rätsel é");
        for bytes in [&b"ab\0c"[..], b"\xff\xfea\0b", b"\xff\xfe\x00\xd8a\0"] {
            assert!(decode(bytes.to_vec()).unwrap_err().to_string().starts_with("this is not a text file"));
        }
    }
}

//! Decodes a stream as UTF-8, or as UTF-16 if a byte order mark says so, into text with plain line
//! ends and plain spaces.

use std::io::{self, BufRead, Read};

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

use crate::runtime::{Error, Result, refuse};

const CHUNK: usize = 32 << 10;
/// What a failure to read is called, for a stream that has no name.
pub(crate) const CANNOT_READ_INPUT: &str = "cannot read the input";
const NOT_UTF_8: &str = "this is not UTF-8 text: save it as UTF-8";

/// A [`BufRead`] of decoded text. [`Error::io`] recovers the cause from a failure.
pub(crate) struct Decoder<R> {
    /// Gives whole characters, and U+FFFD for what does not decode.
    utf8: DecodeReaderBytes<R, Vec<u8>>,
    /// What a failure to read is called.
    action: String,
    plainer: Plainer,
    decoded: String,
    consumed: usize,
}

impl<R: Read> Decoder<R> {
    pub fn new(bytes: R, action: impl Into<String>) -> Self {
        let utf8 = DecodeReaderBytesBuilder::new().encoding(Some(encoding_rs::UTF_8)).bom_override(true).build(bytes);
        Self { utf8, action: action.into(), plainer: Plainer::default(), decoded: String::new(), consumed: 0 }
    }

    /// Appends the next chunk to `text`, and tells whether there was one.
    pub(super) fn decode_more(&mut self, text: &mut String) -> Result<bool> {
        let (mut chunk, before) = ([0; CHUNK], text.len());
        while text.len() - before < CHUNK {
            match self.utf8.read(&mut chunk) {
                Err(failure) if failure.kind() == io::ErrorKind::Interrupted => {}
                Err(failure) => return Err(Error::io(&self.action)(failure)),
                Ok(0) => {
                    self.plainer.end_lines(text);
                    break;
                }
                Ok(length) => self.plainer.make_plain(&String::from_utf8_lossy(&chunk[..length]), text)?,
            }
        }
        Ok(text.len() > before)
    }
}

/// A text that needs no decoding, with plain line ends and plain spaces.
pub(super) fn plain(text: &str) -> Result<String> {
    let (mut plainer, mut plain) = (Plainer::default(), String::with_capacity(text.len()));
    plainer.make_plain(text, &mut plain)?;
    plainer.end_lines(&mut plain);
    Ok(plain)
}

#[derive(Default)]
struct Plainer {
    /// Carriage returns that a line feed may yet follow.
    returns: usize,
}

impl Plainer {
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
                '\0' | char::REPLACEMENT_CHARACTER => refuse!("{NOT_UTF_8}"),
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
            self.decode_more(&mut text).map_err(io::Error::other)?;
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

#[cfg(test)]
mod tests {
    use super::*;

    fn decode(bytes: &[u8]) -> io::Result<String> {
        io::read_to_string(Decoder::new(bytes, "cannot decode"))
    }

    #[test]
    fn characters_and_line_ends_survive_the_border_of_a_chunk() {
        for lead in [CHUNK / 4, CHUNK / 2, CHUNK].into_iter().flat_map(|border| border - 12..border) {
            let lead = "a".repeat(lead);
            let text = format!("\u{feff}{lead}♞\r\r\n𝄞\u{a0}b\r\n\r\rc\r");
            for bytes in [text.bytes().collect::<Vec<_>>(), text.encode_utf16().flat_map(u16::to_be_bytes).collect()] {
                assert!(decode(&bytes).unwrap() == format!("{lead}♞\n𝄞 b\n\n\nc\n"), "after {}", lead.len());
            }
        }
    }

    #[test]
    fn what_does_not_decode_gets_one_message() {
        for bytes in [&b"R\xe4tsel"[..], b"ab\xc3", b"a\0b\0", b"\xff\xfea\0b", b"\xff\xfe\0\0a\0\0\0"] {
            assert_eq!(decode(bytes).unwrap_err().to_string(), NOT_UTF_8);
        }
    }
}

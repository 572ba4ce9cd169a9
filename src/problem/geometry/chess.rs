//! Algebraic notation: `a1` is the bottom left square. Files past `z` go on as `aa`, `ab`.

use std::fmt::{self, Write};

/// A column from 0. It displays as its letters.
#[derive(Clone, Copy)]
pub(crate) struct File(pub usize);

impl fmt::Display for File {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if let Some(leading) = (self.0 / 26).checked_sub(1) {
            Self(leading).fmt(f)?;
        }
        f.write_char(char::from(b'a' + (self.0 % 26) as u8))
    }
}

/// The column from 0 and the rank from 1.
pub(super) fn square(text: &str) -> Option<(usize, usize)> {
    let (file, rank) = text.split_at(text.find(|c: char| !c.is_ascii_alphabetic())?);
    let letters = file.bytes().map(|letter| usize::from(letter.to_ascii_lowercase() - b'a') + 1);
    let col = letters.fold(0usize, |col, letter| col.saturating_mul(26).saturating_add(letter));
    Some((col.checked_sub(1)?, rank.parse().ok()?))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn files_read_back() {
        assert_eq!([0, 25, 26, 701, 702].map(|col| File(col).to_string()), ["a", "z", "aa", "zz", "aaa"]);
        assert!((0..20_000).all(|col| square(&format!("{}7", File(col))) == Some((col, 7))));
    }
}

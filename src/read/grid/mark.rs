//! How a field is spelled. What it means can depend on the rest of the grid.

use itertools::Itertools;

use crate::read::Options;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Mark {
    Number,
    /// `0` or `00`.
    Zero,
    /// `_` or `?`.
    Blank,
    /// Nothing between two separators.
    Empty,
    /// `None` or `null` in a list.
    Null,
    Dot,
    Dash,
    MinusOne,
    /// Any other character, or a run of it, such as `x` or `**`.
    Sign,
    /// `s`, in a grid whose free mark is named.
    Start,
    NamedFree,
    NamedHole,
    Hash,
    /// Spaces that stand where a cell could.
    Gap,
}

impl Mark {
    pub const COUNT: usize = Self::Gap as usize + 1;

    /// `None` if the text is no cell.
    #[inline]
    pub fn of(text: &str) -> Option<Self> {
        match text.as_bytes() {
            b"." => Some(Self::Dot),
            b"#" => Some(Self::Hash),
            b"0" => Some(Self::Zero),
            b"" => Some(Self::Empty),
            _ => Self::of_rarer(text),
        }
    }

    fn of_rarer(text: &str) -> Option<Self> {
        if let Some(digits) = whole_number(text) {
            return Some(if digits.bytes().all(|digit| digit == b'0') { Self::Zero } else { Self::Number });
        }
        if text.strip_prefix(['-', '−']).and_then(whole_number) == Some("1") {
            return Some(Self::MinusOne);
        }
        Some(match text.chars().all_equal_value().ok()? {
            '_' | '?' => Self::Blank,
            '.' | '·' => Self::Dot,
            '#' => Self::Hash,
            '-' | '–' | '—' | '−' => Self::Dash,
            // A digit of another script must not pass for a hole.
            digit if digit.is_numeric() => return None,
            _ => Self::Sign,
        })
    }

    /// [`of`](Self::of), for a grid whose marks the user may have named.
    #[inline]
    pub fn under(options: &Options, text: &str) -> Option<Self> {
        match (options.free, options.hole_mark) {
            (Some(free), _) if is_spelling_of(free, text) => Some(Self::NamedFree),
            (_, Some(hole)) if is_spelling_of(hole, text) => Some(Self::NamedHole),
            (Some(_), _) if text.eq_ignore_ascii_case("s") => Some(Self::Start),
            _ => Self::of(text),
        }
    }

    /// Whether this is one of the usual ways to write out a free cell.
    pub fn spells_free(self) -> bool {
        matches!(self, Self::Zero | Self::Blank | Self::Dot)
    }
}

/// `xx` and `X` count as `x`, and `00` as `0`, but `11` is not `1`.
pub(super) fn is_spelling_of(mark: &str, text: &str) -> bool {
    fn single(text: &str) -> impl Iterator<Item = char> {
        text.chars().flat_map(char::to_lowercase).dedup()
    }
    mark == text || (!mark.contains(|c| matches!(c, '1'..='9')) && single(mark).eq(single(text)))
}

/// The digits of a whole number, which a spreadsheet may have saved as `12.0`.
pub(super) fn whole_number(text: &str) -> Option<&str> {
    let (digits, decimals) = text.split_at(text.bytes().take_while(u8::is_ascii_digit).count());
    (!digits.is_empty() && matches!(decimals, "" | ".0" | ".00" | ",0" | ",00")).then_some(digits)
}

//! What the fields of a grid mean.

use itertools::Itertools;

use super::Row;
use crate::{
    format::source::Word,
    problem::{Result, quoted, refuse},
};

/// How a field is spelled. What it means can depend on the rest of the grid.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Mark {
    /// `0`, `00`, `_`, `__` or `?`.
    Blank,
    Empty,
    Dot,
    Hash,
    Dash,
    Number,
    Unknown,
}

impl Mark {
    #[inline]
    pub fn of(text: &str) -> Self {
        // The readers ask about each field several times, and most are one of these.
        match text.as_bytes() {
            b"." => Self::Dot,
            b"#" => Self::Hash,
            _ => Self::of_any(text),
        }
    }

    fn of_any(text: &str) -> Self {
        let is_run_of = |marks: &str| text.chars().all_equal() && text.starts_with(|c| marks.contains(c));
        match whole_number(text) {
            _ if text.is_empty() => Self::Empty,
            Some(digits) if digits.bytes().all(|digit| digit == b'0') => Self::Blank,
            Some(_) => Self::Number,
            None if is_run_of("_?") => Self::Blank,
            None if is_run_of(".·") => Self::Dot,
            None if is_run_of("#") => Self::Hash,
            None if is_run_of("-–—−") => Self::Dash,
            None => Self::Unknown,
        }
    }

    pub fn may_be_free(self) -> bool {
        matches!(self, Self::Blank | Self::Dot)
    }
}

/// The digits of a whole number, which a spreadsheet may have saved as `12.0`.
fn whole_number(text: &str) -> Option<&str> {
    let (digits, decimals) = text.split_once(['.', ',']).unwrap_or((text, "0"));
    let is_whole =
        !digits.is_empty() && digits.bytes().all(|digit| digit.is_ascii_digit()) && matches!(decimals, "0" | "00");
    is_whole.then_some(digits)
}

pub(super) enum Meaning {
    Free,
    Hole,
    Clue(usize),
}

pub(super) struct Legend<'a> {
    free: Option<&'a str>,
    dot_is_hole: bool,
    /// With a free mark named, one other sign of the grid's own stands for holes.
    own_hole: Option<&'a str>,
}

impl<'a> Legend<'a> {
    pub fn of(rows: &[Row<'a>], free: Option<&'a str>) -> Result<Self> {
        let fields = || rows.iter().flatten();
        let has = |mark| fields().any(|field| Mark::of(field.text) == mark);
        let mut legend =
            Self { free, dot_is_hole: (has(Mark::Blank) || has(Mark::Empty)) && !has(Mark::Hash), own_hole: None };
        let Some(free) = free else {
            if legend.dot_is_hole {
                refuse_stray_blank(rows)?;
            }
            return Ok(legend);
        };
        if !fields().any(|field| legend.is_named_free(field.text)) {
            refuse!("--free names {}, which is not in the grid", quoted(free));
        }
        let is_own = |text: &&str| {
            Mark::of(text) == Mark::Unknown && is_sign(text) && !legend.is_named_free(text) && !is_start(text)
        };
        legend.own_hole = fields().map(|field| field.text).find(is_own);
        Ok(legend)
    }

    /// `xx` and `X` count as `x`.
    fn is_named_free(&self, text: &str) -> bool {
        let single = |text: &str| text.to_lowercase().chars().dedup().collect::<String>();
        self.free.is_some_and(
            |free| if Mark::of(free) == Mark::Number { free == text } else { single(free) == single(text) },
        )
    }

    pub fn meaning(&self, field: Word) -> Result<Meaning> {
        let (text, place, is_named) = (field.text, field.place, self.free.is_some());
        Ok(match Mark::of(text) {
            _ if self.is_named_free(text) => Meaning::Free,
            Mark::Number => Meaning::Clue(Word { text: whole_number(text).unwrap_or(text), place }.number("a clue")?),
            Mark::Hash | Mark::Dash => Meaning::Hole,
            Mark::Dot if self.dot_is_hole => Meaning::Hole,
            Mark::Blank | Mark::Empty | Mark::Dot => {
                if is_named {
                    Meaning::Hole
                } else {
                    Meaning::Free
                }
            }
            Mark::Unknown if is_named && is_start(text) => Meaning::Clue(1),
            Mark::Unknown if self.own_hole.is_some_and(|hole| hole.eq_ignore_ascii_case(text)) => Meaning::Hole,
            Mark::Unknown if is_sign(text) && !is_named => {
                refuse!(
                    "{place}: {} could be a free cell or a hole; name the mark of the free cells with --free MARK, and the other marks are holes",
                    quoted(text)
                )
            }
            Mark::Unknown => refuse!(
                "{place}: {} is not a cell: write `.` for a free cell, `#` for a hole, or a clue from 1; a title needs an empty line below it",
                quoted(text)
            ),
        })
    }
}

/// One `0` or doubled separator among many dots is more likely a slip than the only free cell.
fn refuse_stray_blank(rows: &[Row]) -> Result<()> {
    const DOTS_A_SLIP: usize = 6;
    let fields = |marks: &'static [Mark]| rows.iter().flatten().filter(|field| marks.contains(&Mark::of(field.text)));
    let blanks = fields(&[Mark::Blank, Mark::Empty]).take(3).collect_vec();
    if blanks.len() < 3
        && fields(&[Mark::Dot]).count() >= DOTS_A_SLIP * blanks.len()
        && let Some(blank) = blanks.first()
    {
        refuse!(
            "{}: this free cell would make a hole of every `.`; correct it, or name the mark of the free cells with --free MARK",
            blank.place
        );
    }
    Ok(())
}

/// One character, or a run of it.
fn is_sign(text: &str) -> bool {
    text.chars().all_equal()
}

fn is_start(text: &str) -> bool {
    text.eq_ignore_ascii_case("s")
}

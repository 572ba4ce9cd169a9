//! How a piece moves.

use std::{fmt, str::FromStr};

use itertools::Itertools;

use crate::problem::{Error, Result, quoted, refuse};

const NAMED: [(&str, &[(u32, u32)]); 6] = [
    ("knight", &[(1, 2)]),
    ("king", &[(0, 1), (1, 1)]),
    ("wazir", &[(0, 1)]),
    ("camel", &[(1, 3)]),
    ("zebra", &[(2, 3)]),
    ("giraffe", &[(1, 4)]),
];

/// A way to move on a board. The default is the knight.
///
/// A piece is parsed from a name (`knight`, `king`, `wazir`, `camel`, `zebra`, `giraffe`,
/// `pylons`), a leap `A,B`, or a sum of leaps.
///
/// ```
/// use knightsat::Piece;
///
/// assert_eq!("0,1+1,1".parse::<Piece>()?, "king".parse()?);
/// assert_eq!("2,1".parse::<Piece>()?, Piece::default());
/// # Ok::<(), knightsat::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Piece(Rule);

#[derive(Clone, Debug, PartialEq, Eq)]
enum Rule {
    /// Sorted, with the shorter side of each first.
    Leaps(Vec<(u32, u32)>),
    /// To any cell that shares no row, column or diagonal.
    Pylons,
}

impl Piece {
    pub(crate) const PYLONS: Self = Self(Rule::Pylons);

    /// Whether a move may span that many rows and columns.
    #[inline]
    pub(crate) fn spans(&self, rows: u32, cols: u32) -> bool {
        match &self.0 {
            Rule::Leaps(leaps) => leaps.contains(&(rows.min(cols), rows.max(cols))),
            Rule::Pylons => rows != 0 && cols != 0 && rows != cols,
        }
    }

    /// Every move as a signed offset, in reading order. Pylons has too many to list.
    pub(crate) fn offsets(&self) -> Option<Vec<(i64, i64)>> {
        let Rule::Leaps(leaps) = &self.0 else { return None };
        let turns = |&(a, b): &(u32, u32)| {
            let (a, b) = (i64::from(a), i64::from(b));
            [(a, b), (a, -b), (-a, b), (-a, -b), (b, a), (b, -a), (-b, a), (-b, -a)]
        };
        Some(leaps.iter().flat_map(turns).sorted().dedup().collect())
    }

    /// Whether every move joins a light square to a dark one.
    pub(crate) fn changes_colour(&self) -> bool {
        matches!(&self.0, Rule::Leaps(leaps) if leaps.iter().all(|(a, b)| (a ^ b) & 1 == 1))
    }
}

impl Default for Piece {
    fn default() -> Self {
        Self(Rule::Leaps(vec![(1, 2)]))
    }
}

impl FromStr for Piece {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let text = text.trim().to_lowercase();
        if text == "pylons" {
            return Ok(Self::PYLONS);
        }
        let terms: Vec<_> = text.split('+').map(|term| leaps_of(term.trim())).try_collect()?;
        Ok(Self(Rule::Leaps(terms.into_iter().flatten().sorted().dedup().collect())))
    }
}

fn leaps_of(term: &str) -> Result<Vec<(u32, u32)>> {
    if let Some((_, leaps)) = NAMED.iter().find(|(name, _)| *name == term) {
        return Ok(leaps.to_vec());
    }
    match term.split(',').map(|side| side.trim().parse::<u32>()).collect_tuple() {
        Some((Ok(0), Ok(0))) => refuse!("the leap 0,0 does not move"),
        Some((Ok(a), Ok(b))) => Ok(vec![(a.min(b), a.max(b))]),
        _ => refuse!(
            "{} is not a piece: use {}, a leap A,B, a sum of those such as 0,3+2,2, or pylons alone",
            quoted(term),
            NAMED.iter().map(|(name, _)| name).join(", ")
        ),
    }
}

impl fmt::Display for Piece {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Rule::Leaps(leaps) = &self.0 else { return f.write_str("pylons") };
        match NAMED.iter().find(|(_, named)| named == leaps) {
            Some((name, _)) => f.write_str(name),
            None => f.write_str(&leaps.iter().map(|(a, b)| format!("{a},{b}")).join("+")),
        }
    }
}

//! How a piece moves.

use std::{fmt, str::FromStr};

use itertools::Itertools;

use crate::runtime::{Error, Result, quoted, refuse};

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
/// assert_eq!("0,1+1,1".parse::<Piece>()?.to_string(), "king");
/// assert_eq!("2,1".parse::<Piece>()?, Piece::default());
/// # Ok::<(), knightsat::Error>(())
/// ```
///
/// In a box, a leap runs along any two axes, and `king` goes to any touching cell. So `king` is
/// not equal to `0,1+1,1`, although they move alike on a flat board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Piece {
    moves: Moves,
    has_kings_move: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Moves {
    /// Sorted, with the shorter side of each first.
    Leaps(Vec<(u32, u32)>),
    /// To any cell that shares no row, column or diagonal.
    Pylons,
}

impl Piece {
    pub(crate) const PYLONS: Self = Self { moves: Moves::Pylons, has_kings_move: false };

    /// Whether `king` was named.
    pub(crate) fn has_kings_move(&self) -> bool {
        self.has_kings_move
    }

    /// Whether this is the king or the wazir.
    pub(crate) fn steps_to_touching_cells(&self) -> bool {
        matches!(&self.moves, Moves::Leaps(leaps) if matches!(leaps[..], [(0, 1)] | [(0, 1), (1, 1)]))
    }

    /// The leaps, each with its shorter side first. Pylons has too many to list.
    pub(super) fn leaps(&self) -> Option<&[(u32, u32)]> {
        if let Moves::Leaps(leaps) = &self.moves { Some(leaps) } else { None }
    }

    /// Whether a move may span that many rows and columns.
    #[inline]
    pub(crate) fn spans(&self, rows: u32, cols: u32) -> bool {
        match &self.moves {
            Moves::Leaps(leaps) => leaps.contains(&(rows.min(cols), rows.max(cols))),
            Moves::Pylons => rows != 0 && cols != 0 && rows != cols,
        }
    }

    /// Every move as a signed offset, in reading order. Pylons has too many to list.
    pub(crate) fn offsets(&self) -> Option<Vec<(i64, i64)>> {
        let Moves::Leaps(leaps) = &self.moves else { return None };
        let turns = |&(a, b): &(u32, u32)| {
            let (a, b) = (i64::from(a), i64::from(b));
            [(a, b), (a, -b), (-a, b), (-a, -b), (b, a), (b, -a), (-b, a), (-b, -a)]
        };
        Some(leaps.iter().flat_map(turns).sorted().dedup().collect())
    }

    /// Whether every move joins a light square to a dark one.
    pub(crate) fn changes_colour(&self) -> bool {
        matches!(&self.moves, Moves::Leaps(leaps) if leaps.iter().all(|(a, b)| (a ^ b) & 1 == 1))
    }
}

impl Default for Piece {
    fn default() -> Self {
        Self { moves: Moves::Leaps(vec![(1, 2)]), has_kings_move: false }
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
        let moves = Moves::Leaps(terms.into_iter().flatten().sorted().dedup().collect());
        Ok(Self { moves, has_kings_move: text.split('+').any(|term| term.trim() == "king") })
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
        let Moves::Leaps(leaps) = &self.moves else { return f.write_str("pylons") };
        match NAMED.iter().find(|(_, named)| named == leaps) {
            Some((name, _)) => f.write_str(name),
            None => f.write_str(&leaps.iter().map(|(a, b)| format!("{a},{b}")).join("+")),
        }
    }
}

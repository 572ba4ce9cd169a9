//! One of the parts into which a count is split, to run on a machine of its own.

use std::{fmt, str::FromStr};

use crate::runtime::{
    error::{Error, Result, refuse},
    words::quoted,
};

const MOST_SHARDS: u32 = 1_000_000;

/// One of N parts of a count, written `I/N` with I from 1. The N parts add up to the whole.
///
/// ```
/// use knightsat::{Options, Problem, count, series::Shard};
///
/// let problem = Problem::board(6, 6).closed(true).build()?;
/// let mut total = 0;
/// for index in 1..=3 {
///     total += count(&problem, &Options::default().shard(Shard::new(index, 3)?))?.to_u128().unwrap();
/// }
/// assert_eq!(total, 9862);
/// # Ok::<(), knightsat::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Shard {
    /// From 0.
    pub(crate) index: u32,
    pub(crate) of: u32,
}

impl Shard {
    pub(crate) const WHOLE: Self = Self { index: 0, of: 1 };

    /// The part with that number, from 1, of that many.
    ///
    /// # Errors
    ///
    /// [`Error::Input`] unless there is such a part, of up to a million.
    pub fn new(number: u32, of: u32) -> Result<Self> {
        if of > MOST_SHARDS {
            refuse!("a count has up to {MOST_SHARDS} shards, and {of} is more");
        }
        if !(1..=of).contains(&number) {
            refuse!("there is no shard {number}/{of}: the first number runs from 1 to the second");
        }
        Ok(Self { index: number - 1, of })
    }
}

impl FromStr for Shard {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match text.split_once('/').map(|(number, of)| (number.trim().parse(), of.trim().parse())) {
            Some((Ok(number), Ok(of))) => Self::new(number, of),
            _ => refuse!("{} is not a shard: write I/N, such as 3/16", quoted(text)),
        }
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}/{}", self.index + 1, self.of)
    }
}

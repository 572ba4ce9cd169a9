//! What makes one tour better than another.

use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::{
    Problem,
    requirement::{Feature, Measure, Region, Relation, Requirement},
};
use crate::runtime::{Error, Result, by_name, plural};

/// What [`best`](crate::best) seeks. It is parsed from its name in lower case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::Display, strum::VariantArray)]
#[strum(serialize_all = "kebab-case")]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Goal {
    /// The most cells on one path, or on one cycle if the problem is closed. Every cell is optional,
    /// unless the problem says which are.
    Longest,
    /// The tour with the fewest cells at which the next move is not the same step as the last.
    Turns,
    /// The tour with the fewest pairs of moves that cross.
    Crossings,
}

impl Goal {
    /// Whether one value is better than another.
    pub(crate) fn prefers(self, one: usize, other: usize) -> bool {
        match self {
            Self::Longest => one > other,
            Self::Turns | Self::Crossings => one < other,
        }
    }

    /// A value with its unit, such as "15 cells".
    pub(crate) fn amount(self, value: usize) -> String {
        match self {
            Self::Longest => plural(value, "cell"),
            Self::Turns => plural(value, "turn"),
            Self::Crossings => plural(value, "crossing"),
        }
    }

    /// The problem whose tours compete. For the longest, every cell is optional unless the problem says which are.
    pub(crate) fn scope(self, problem: &Problem) -> Problem {
        if self == Self::Longest { problem.or_all_optional() } else { problem.clone() }
    }

    /// A requirement that every tour better than this value meets. A cell that is no turn for the goal is straight.
    pub(crate) fn beating(self, value: usize) -> Requirement {
        let (measure, relation, step) = match self {
            Self::Longest => (Measure::Of(Feature::Visit, Region::All), Relation::AtLeast, 1),
            Self::Turns => (Measure::Of(Feature::Turn, Region::All), Relation::AtMost, -1),
            Self::Crossings => (Measure::Crossings, Relation::AtMost, -1),
        };
        Requirement { terms: vec![(1, measure)], relation, bound: value as i64 + step }
    }

    pub(crate) fn refuse_unfit(self, problem: &Problem) -> Result<()> {
        match self {
            Self::Turns => problem.geometry().refuse_unfit_angles(),
            Self::Crossings => problem.geometry().refuse_unfit_crossings(),
            Self::Longest => Ok(()),
        }
    }
}

impl FromStr for Goal {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        by_name(text, "a goal", strum::VariantArray::VARIANTS)
    }
}

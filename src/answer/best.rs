//! What the search for the best tour answers.

use serde::{Deserialize, Serialize};

use super::{
    duals::Duals,
    outcome::{Reason, Tour},
};
use crate::{
    problem::{Cell, Objective, Site},
    runtime::{Engine, Limit},
};

/// The answer of [`best`](crate::best).
#[derive(Clone, Debug)]
pub enum Best {
    /// A tour whose value meets a proven bound.
    Optimal(Record),
    /// The best tour that was found before a limit. A better one may exist.
    Found(Record, Limit),
    /// Nothing obeys the rules: no full tour, or for [`Goal::Longest`](crate::Goal::Longest) not even a shorter one.
    Impossible(Reason),
    /// The search stopped at a limit before it had any tour.
    Unknown(Limit),
}

/// A tour with its value, and a bound that no tour can pass. It displays as "a tour with 45 turns".
#[derive(Clone, Debug)]
pub struct Record {
    pub(crate) objective: Box<Objective>,
    pub(crate) tour: Tour,
    pub(crate) value: i64,
    pub(crate) bound: Bound,
    pub(crate) proven: Option<i64>,
}

/// Where a bound comes from. The checker follows every kind but [`Search`](Self::Search).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum BoundKind {
    /// No count is below 0, or above what its cells have room for.
    Trivial,
    /// Every move changes colour, and one colour is scarce.
    Colours,
    /// Removing some cells, or none, leaves more parts than a path can join.
    Cut,
    /// Weights on the cells limit the number of moves.
    Weights,
    /// A [`Reason`] shows that no full tour exists.
    NoTour,
    /// Each cell adds at least what its best two moves do. So a tour turns where no two are in line.
    Corners,
    /// The moves have no cycle, so the checker can work out the best path.
    Acyclic,
    /// Multiples of the rows of a linear program add up to the bound.
    Duals,
    /// A search has ruled out all that is better.
    Search,
}

/// A bound and its evidence.
#[derive(Clone, Debug)]
pub(crate) struct Bound {
    pub value: i64,
    pub kind: BoundKind,
    /// The cells of a cut, or those that have a weight.
    pub sites: Vec<Site>,
    pub weights: Vec<u32>,
    pub reason: Option<Box<Reason>>,
    pub duals: Option<Box<Duals>>,
    pub engine: Engine,
}

impl Best {
    /// The tour and its bound, if there is a tour.
    pub fn record(&self) -> Option<&Record> {
        match self {
            Self::Optimal(record) | Self::Found(record, _) => Some(record),
            Self::Impossible(_) | Self::Unknown(_) => None,
        }
    }

    /// The limit that stopped the search, if one did.
    pub fn limit(&self) -> Option<Limit> {
        match self {
            Self::Found(_, limit) | Self::Unknown(limit) => Some(*limit),
            Self::Optimal(_) | Self::Impossible(_) => None,
        }
    }
}

impl Record {
    /// The tour. For [`Goal::Longest`](crate::Goal::Longest) it may leave cells out.
    pub fn tour(&self) -> &Tour {
        &self.tour
    }

    /// The value of the goal's sum, as the checker has counted it.
    pub fn value(&self) -> i64 {
        self.value
    }

    /// No tour has a better value than this.
    pub fn bound(&self) -> i64 {
        self.bound.value
    }

    /// The bound that a proof from [`best_with_proof`](crate::best_with_proof) shows, if one was written.
    pub fn proven_bound(&self) -> Option<i64> {
        self.proven
    }

    /// Where the bound comes from.
    pub fn bound_kind(&self) -> BoundKind {
        self.bound.kind
    }

    /// The cells of the bound's cut, or those that it gives a weight.
    pub fn bound_cells(&self) -> impl ExactSizeIterator<Item = Cell> {
        self.bound.sites.iter().map(|&site| self.tour.layout.cell(site))
    }
}

impl Bound {
    /// A bound whose value the checker has yet to work out.
    pub fn argued(kind: BoundKind, sites: Vec<Site>) -> Self {
        Self { value: 0, kind, sites, weights: Vec::new(), reason: None, duals: None, engine: Engine::Reason }
    }

    /// The word of an engine.
    pub fn searched(value: i64, engine: Engine) -> Self {
        Self { value, engine, ..Self::argued(BoundKind::Search, Vec::new()) }
    }
}

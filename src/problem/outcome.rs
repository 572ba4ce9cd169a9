//! What an answer holds.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{Cell, Layout, Limit, Problem, Site};

/// The answer of [`solve`](crate::solve).
#[derive(Clone, Debug)]
pub enum Outcome {
    /// A tour, which the checker has accepted.
    Found(Tour),
    /// No tour exists.
    Impossible(Reason),
    /// The search stopped at a limit.
    Unknown(Limit),
}

/// What really produced an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Method {
    SatStep,
    SatEdge,
    Reason,
    Merge,
    Tiles,
    Backtrack,
    Greedy,
    Permutations,
    Sweep,
}

impl Method {
    pub fn name(self) -> &'static str {
        match self {
            Self::SatStep => "sat-step",
            Self::SatEdge => "sat-edge",
            Self::Reason => "reason",
            Self::Merge => "merge",
            Self::Tiles => "tiles",
            Self::Backtrack => "backtrack",
            Self::Greedy => "greedy",
            Self::Permutations => "permutations",
            Self::Sweep => "sweep",
        }
    }
}

/// Every cell once, in the order of the visits.
#[derive(Clone, Debug)]
pub struct Tour {
    pub(crate) sites: Vec<Site>,
    pub(crate) layout: Layout,
    pub(crate) method: Method,
}

impl Tour {
    /// The cells, from the first to the last. A closed tour does not repeat its first.
    pub fn cells(&self) -> impl ExactSizeIterator<Item = Cell> + DoubleEndedIterator {
        self.sites.iter().map(|&site| self.layout.cell(site))
    }

    /// The name of the engine that found the tour, such as `sat-step` or `tiles`.
    pub fn engine(&self) -> &'static str {
        self.method.name()
    }
}

/// The form of the argument in a [`Reason`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum ReasonKind {
    /// Removing the cells leaves more pieces than a tour can join.
    Cut,
    /// No two of the cells are a move apart, and they need more moves than they can get.
    Shortage,
    /// The cells' clues contradict each other by distance or colour.
    Clues,
    /// A SAT solver refuted the CNF.
    Refutation,
    /// A search tried everything.
    Exhausted,
}

/// Why no tour exists. It displays as a short argument.
#[derive(Clone, Debug)]
pub struct Reason {
    pub(crate) kind: ReasonKind,
    pub(crate) sites: Vec<Site>,
    pub(crate) layout: Layout,
    pub(crate) text: String,
    pub(crate) method: Method,
}

impl Reason {
    /// An argument about some cells, which the checker can follow.
    pub(crate) fn argued(problem: &Problem, kind: ReasonKind, mut sites: Vec<Site>, text: String) -> Self {
        sites.sort_unstable();
        Self { kind, sites, layout: problem.layout().clone(), text, method: Method::Reason }
    }

    /// The word of an engine that finished its search.
    pub(crate) fn searched(problem: &Problem, method: Method, text: impl Into<String>) -> Self {
        let by_sat = matches!(method, Method::SatStep | Method::SatEdge);
        let kind = if by_sat { ReasonKind::Refutation } else { ReasonKind::Exhausted };
        Self { kind, sites: Vec::new(), layout: problem.layout().clone(), text: text.into(), method }
    }

    /// The form of the argument.
    pub fn kind(&self) -> ReasonKind {
        self.kind
    }

    /// The cells that the argument is about. A refutation or an exhausted search has none.
    pub fn cells(&self) -> impl ExactSizeIterator<Item = Cell> + DoubleEndedIterator {
        self.sites.iter().map(|&site| self.layout.cell(site))
    }

    /// The name of the engine that gave the reason, such as `reason` or `sat-step`.
    pub fn engine(&self) -> &'static str {
        self.method.name()
    }
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.text)
    }
}

//! The formats of problem files.

use std::{fmt, str::FromStr};

use crate::problem::{Error, Result, by_name};

/// The format of a problem's text. It parses from and displays as its name in lower case.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Input {
    /// Free cells, holes and clues.
    Grid,
    /// An edge on each line.
    Edges,
    /// A directed edge on each line.
    Arcs,
    /// An adjacency matrix.
    Matrix,
    /// graph6, sparse6 or digraph6.
    Graph6,
    /// Graphviz's language.
    Dot,
    /// A DIMACS graph.
    Dimacs,
    /// TSPLIB's HCP.
    Tsplib,
    /// A problem in TOML.
    Model,
}

impl Input {
    pub(crate) const ALL: [Self; 9] = [
        Self::Grid,
        Self::Edges,
        Self::Arcs,
        Self::Matrix,
        Self::Graph6,
        Self::Dot,
        Self::Dimacs,
        Self::Tsplib,
        Self::Model,
    ];
}

impl fmt::Display for Input {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&format!("{self:?}").to_lowercase())
    }
}

impl FromStr for Input {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        by_name(text, "a format", &Self::ALL)
    }
}

//! The formats of problem files.

use std::{path::Path, str::FromStr};

use crate::runtime::{Error, Result, by_name};

/// The format of a problem's text. It parses from and displays as its name in lower case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, strum::VariantArray)]
#[strum(serialize_all = "lowercase")]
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
    /// A vertex and its neighbours on each line.
    Adjacency,
    /// A graph in JSON, or as Python prints it.
    Json,
    /// GraphML.
    Graphml,
}

impl Input {
    /// The format of a file by its extension. A grid too may be in a `.txt`, `.csv` or `.json` file.
    pub(super) fn of_path(path: &Path) -> Option<Self> {
        Some(match path.extension()?.to_str()?.to_lowercase().as_str() {
            "edges" | "edgelist" => Self::Edges,
            "arcs" => Self::Arcs,
            "adjlist" => Self::Adjacency,
            "graphml" => Self::Graphml,
            "g6" | "s6" | "d6" => Self::Graph6,
            "dot" | "gv" => Self::Dot,
            "toml" => Self::Model,
            _ => return None,
        })
    }
}

impl FromStr for Input {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        by_name(text, "a format", strum::VariantArray::VARIANTS)
    }
}

//! Evidence from the linear program of a problem. `check::program` states the program, and has the arguments.

use serde::{Deserialize, Serialize};

use crate::problem::{Move, Site};

/// A row that every tour satisfies. There are too many to list, so evidence names those that it uses.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "lowercase", deny_unknown_fields)]
pub(crate) enum Cut {
    /// A tour that visits the first of these cells enters and leaves them. A closed one must also visit `outside`.
    Cells { cells: Vec<Site>, outside: Option<Site> },
    /// A tour that uses the first of these moves has a stretch of them that ends. A closed one must also visit `outside`.
    Moves { moves: Vec<Move>, outside: Option<Site> },
    /// A tour of a directed graph enters these vertices, or starts among them.
    Entry { cells: Vec<Site> },
    /// Any two of these moves cross or meet, and so does `against` with each.
    Clique { moves: Vec<Move>, against: Option<Move> },
    /// One of the program's own rows, counted from 0, is divided by this number and rounded up.
    Rounded { row: usize, divisor: i64 },
}

/// A factor for each row of the program, and then for each of the cuts. They add up to `scale` times a bound.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Duals {
    pub scale: i64,
    pub factors: Vec<i64>,
    pub cuts: Vec<Cut>,
}

//! Finds the two ends of an edge, and its direction, among the names of a table's columns or an object's keys.

use itertools::{Itertools, iproduct};

/// The names of an edge's ends, the plainest first.
const ENDS: [(&str, &str); 15] = [
    ("source", "target"),
    ("from", "to"),
    ("src", "dst"),
    ("src", "dest"),
    ("src", "tgt"),
    ("source", "destination"),
    ("source", "dest"),
    ("origin", "destination"),
    ("origin", "dest"),
    ("tail", "head"),
    ("start", "end"),
    ("node1", "node2"),
    ("nodea", "nodeb"),
    ("vertex1", "vertex2"),
    ("u", "v"),
];
/// What may follow such a name, as in SNAP's `FromNodeId`.
const SUFFIXES: [&str; 6] = ["", "id", "node", "nodeid", "vertex", "name"];
/// The names of a column that numbers the rows.
const INDEXES: [&str; 7] = ["", "id", "index", "edge", "edgeid", "no", "row"];

#[derive(Clone, Copy)]
pub(super) struct Columns {
    pub from: usize,
    pub to: usize,
    /// Gephi's `Type`, or `directed`.
    pub direction: Option<usize>,
    /// How many the heading has.
    pub count: usize,
}

impl Columns {
    pub const FIRST_TWO: Self = Self { from: 0, to: 1, direction: None, count: 2 };

    /// The columns of a heading that calls both ends by known names.
    pub fn named(names: &[impl AsRef<str>]) -> Option<Self> {
        let names = names.iter().map(plain).collect_vec();
        let find = |stem: &str, suffix: &str| names.iter().position(|name| name.strip_prefix(stem) == Some(suffix));
        let (from, to) =
            iproduct!(ENDS, SUFFIXES).find_map(|((from, to), suffix)| find(from, suffix).zip(find(to, suffix)))?;
        Some(Self { from, to, direction: find("directed", "").or(find("type", "")), count: names.len() })
    }

    /// The columns of any heading: without known names, the first two that do not number the rows.
    pub fn of_heading(names: &[impl AsRef<str>]) -> Self {
        let from = usize::from(names.len() > 2 && INDEXES.contains(&plain(&names[0]).as_str()));
        Self::named(names).unwrap_or(Self { from, to: from + 1, direction: None, count: names.len() })
    }
}

/// Whether a value in the column of directions says that the edge is an arc. `Type` may hold other things too.
pub(super) fn is_directed(value: &str) -> Option<bool> {
    let is_among = |words: &[&str]| words.iter().any(|word| word.eq_ignore_ascii_case(value));
    is_among(&["directed", "true", "yes"])
        .then_some(true)
        .or(is_among(&["undirected", "mutual", "false", "no"]).then_some(false))
}

fn plain(name: &impl AsRef<str>) -> String {
    name.as_ref().to_lowercase().replace(|c: char| !c.is_alphanumeric(), "")
}

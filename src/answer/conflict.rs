//! The parts of a problem that leave it without a tour.

use std::fmt;

use itertools::Itertools;

use crate::{
    problem::{Cell, Condition, Problem},
    runtime::listed,
};

/// One thing that a problem states and could do without, such as a clue, a wall or a requirement. It displays
/// in words, as `9 at d6`.
#[derive(Clone, Debug, PartialEq)]
pub struct Given {
    pub(crate) condition: Condition,
    cells: Vec<Cell>,
    option: String,
    words: String,
}

impl Given {
    pub(crate) fn new(problem: &Problem, condition: Condition) -> Self {
        let cells = condition.sites().into_iter().map(|site| problem.layout().cell(site)).collect();
        Self { cells, option: condition.option(problem), words: condition.in_words(problem), condition }
    }

    /// As on the command line, with coordinates: `--clue 2,3=9`.
    pub fn option(&self) -> &str {
        &self.option
    }

    /// The cell of a clue, an end or a waypoint, the two of a wall or a link, or those that were played.
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }

    /// Several of them as a list in a sentence.
    pub(crate) fn list(givens: &[Self], conjunction: &str) -> String {
        listed(&givens.iter().map(Self::to_string).collect_vec(), conjunction)
    }
}

impl fmt::Display for Given {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.words)
    }
}

/// Givens that no tour obeys together. It displays as a sentence or two.
#[derive(Clone, Debug)]
pub struct Conflict {
    pub(crate) givens: Vec<Given>,
    pub(crate) is_minimal: bool,
    pub(crate) suspects: Vec<Given>,
}

impl Conflict {
    /// There are none if the bare board has no tour. A lost game is cut off after the move that lost it.
    pub fn givens(&self) -> &[Given] {
        &self.givens
    }

    /// Whether a tour was found without each one of them. Otherwise the effort or the time ran out.
    pub fn is_minimal(&self) -> bool {
        self.is_minimal
    }

    /// Those of them without which the whole problem was found to have a tour. If a single clue was mistyped, this
    /// is where to look first. Only [`explain`](crate::explain) seeks them.
    pub fn suspects(&self) -> &[Given] {
        &self.suspects
    }
}

impl fmt::Display for Conflict {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let list = Given::list(&self.givens, "and");
        let are_clues = self.givens.iter().all(|given| matches!(given.condition, Condition::Clue(_)));
        let these = format!("These {}{}", self.givens.len(), if are_clues { " clues" } else { "" });
        match (&self.givens[..], self.is_minimal) {
            ([], _) => f.write_str("The board has no tour, whatever is given on it."),
            ([Given { condition: Condition::Played(sites), .. }], true) if sites.len() > 1 => {
                write!(f, "No tour goes on from {list}. Before the last of those moves, the game could still be won.")
            }
            ([_], true) => write!(f, "No tour has {list}, though the board has tours."),
            ([_], false) => write!(f, "No tour has {list}."),
            ([_, _], true) => write!(f, "{these} cannot both hold: {list}. Either can hold without the other."),
            (_, true) => write!(f, "{these} cannot all hold: {list}. Without any one of them, the others can."),
            (_, false) => write!(
                f,
                "{these} cannot hold together: {list}. The search stopped before it knew whether each plays a part."
            ),
        }
    }
}

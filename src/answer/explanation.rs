//! What is said of a puzzle to someone who sets it or plays it.

use std::fmt;

use super::{Conflict, Given, Reason, Tour};
use crate::problem::{Cell, Difficulty, Layout, Site};

/// The answer of [`explain`](crate::explain).
#[derive(Clone, Debug)]
pub struct Explanation {
    pub(crate) layout: Layout,
    pub(crate) verdict: Verdict,
    pub(crate) game: Option<Game>,
}

/// The moves that a game in progress has next.
#[derive(Clone, Debug)]
pub(crate) struct Game {
    pub safe: Vec<Site>,
    pub losing: Vec<Site>,
}

impl Explanation {
    /// Whether there is one solution, and what follows from that.
    pub fn verdict(&self) -> &Verdict {
        &self.verdict
    }

    /// If moves were [played](crate::ProblemBuilder::begin): the next cells from which the tour can be finished.
    pub fn safe_moves(&self) -> Option<Vec<Cell>> {
        Some(self.game.as_ref()?.safe.iter().map(|&site| self.layout.cell(site)).collect())
    }
}

/// How many solutions a puzzle has.
#[derive(Clone, Debug)]
pub enum Verdict {
    /// Exactly one.
    Unique(Walkthrough),
    /// These two, and perhaps more.
    Many([Tour; 2]),
    /// None. The reason is an argument against the givens of the conflict alone, if a readable one was found.
    Impossible(Conflict, Option<Reason>),
}

impl Verdict {
    /// `unique`, `many` or `impossible`.
    pub fn status(&self) -> &'static str {
        match self {
            Self::Unique(_) => "unique",
            Self::Many(_) => "many",
            Self::Impossible(..) => "impossible",
        }
    }
}

/// The way to a puzzle's one solution.
#[derive(Clone, Debug)]
pub struct Walkthrough {
    pub(crate) difficulty: Difficulty,
    pub(crate) steps: Vec<Step>,
    /// Whether only so many steps were asked for, so that the reader does not want to see the solution.
    pub(crate) is_limited: bool,
    pub(crate) spare: Option<Vec<Given>>,
    pub(crate) solution: Tour,
}

impl Walkthrough {
    /// By the rules that [`generate`](crate::generate) grades with. Unlike a generated one, a hard puzzle may have
    /// spare clues.
    pub fn difficulty(&self) -> Difficulty {
        self.difficulty
    }

    /// Each rests only on what is given and on the steps before it.
    pub fn steps(&self) -> &[Step] {
        &self.steps
    }

    /// The givens of which any one can go and still leave one solution, if those were sought.
    pub fn spare(&self) -> Option<&[Given]> {
        self.spare.as_deref()
    }

    /// The one solution.
    pub fn solution(&self) -> &Tour {
        &self.solution
    }
}

/// One deduction. It displays as a sentence, or for a trial as a few.
#[derive(Clone, Debug)]
pub struct Step {
    pub(crate) layout: Layout,
    pub(crate) fact: Fact<Site>,
    pub(crate) technique: Technique,
    pub(crate) text: String,
    pub(crate) grounds: Vec<Site>,
    /// The first guess of a trial, and what that forces.
    pub(crate) tried: Vec<Fact<Site>>,
}

impl Step {
    /// What the player writes or draws.
    pub fn fact(&self) -> Fact {
        self.fact.map(|site| self.layout.cell(site))
    }

    /// The rule that shows it.
    pub fn technique(&self) -> Technique {
        self.technique
    }

    /// The other cells to look at: those that the rule rests on, or where a trial's first guess breaks down.
    pub fn grounds(&self) -> impl ExactSizeIterator<Item = Cell> {
        self.grounds.iter().map(|&site| self.layout.cell(site))
    }
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.text)
    }
}

/// Something that a player writes or draws.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fact<C = Cell> {
    /// The cell has this number, from 1.
    Number(C, usize),
    /// The tour uses the move between these cells, in either direction.
    Drawn(C, C),
    /// It does not.
    RuledOut(C, C),
}

impl<C> Fact<C> {
    pub(crate) fn map<D>(self, cell: impl Fn(C) -> D) -> Fact<D> {
        match self {
            Self::Number(at, number) => Fact::Number(cell(at), number),
            Self::Drawn(a, b) => Fact::Drawn(cell(a), cell(b)),
            Self::RuledOut(a, b) => Fact::RuledOut(cell(a), cell(b)),
        }
    }
}

/// A rule that a player goes by. It displays as its name, such as `only-cell`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum Technique {
    /// Nothing says where the numbers begin or which way they run, so that is chosen.
    Numbering,
    /// A number beside a placed one has only one free cell that is a move from its placed neighbours.
    Neighbour,
    /// A placed number has a link to a free cell, and only one neighbour that is missing.
    Link,
    /// The placed numbers before and after a number can both reach only one cell in time.
    OnlyCell,
    /// Only one of the missing numbers can reach a cell.
    OnlyNumber,
    /// A cell has no move to spare, so it takes all that it has.
    OnlyWay,
    /// A move would close a loop, or finish the path too soon.
    Loop,
    /// A move would join two waypoints that do not follow each other.
    Order,
    /// Each other choice leads to a contradiction by the rules above.
    Trial,
    /// No short trial was found, and the step rests on the search that proved the solution unique.
    Search,
}

//! Finds, counts and disproves knight's tours and their relatives: other leapers, boards with
//! holes or seams, clue puzzles, rules of your own, Pylons and graphs.
//!
//! State a [`Problem`], then [`solve`] it, [`count`] its tours, list its [`tours`] or [`sample`] them,
//! [`generate`] puzzles for it, or [`explain`] one.
//! [`best`] seeks the longest path, or the tour with the least or the most of a [sum](ProblemBuilder::require).
//! The engines are untrusted: a small checker accepts each tour and each readable reason before you see it.
//!
//! A [`Reader`] takes problems from text, a [`Printer`] writes and draws answers, a [`Worksheet`]
//! lays out puzzles for paper, and a [`Monitor`] watches and cancels the work.
//! The modules hold what fewer programs need.
//! Without the default feature `cli`, only the library is built, and without `pdf` its pictures are SVG only.
//!
//! ```
//! use knightsat::{Cell, Options, Outcome, Problem, solve};
//!
//! let problem = Problem::board(4, 5).start((0, 0)).end((3, 4)).build()?;
//! match solve(&problem, &Options::default())? {
//!     Outcome::Found(tour) => assert_eq!(tour.cells().last(), Some(Cell::Square(3, 4))),
//!     Outcome::Impossible(reason) => panic!("no tour: {reason}"),
//!     Outcome::Unknown(limit) => panic!("stopped at the {limit} limit"),
//! }
//! # Ok::<(), knightsat::Error>(())
//! ```

mod answer;
mod api;
mod check;
mod constraints;
mod engines;
mod jobs;
mod problem;
mod read;
mod runtime;
mod write;

pub use crate::{
    answer::{Best, Key, Outcome, Puzzle, Reason, Record, Tour},
    api::{Format, Printer, Sum},
    check::verify,
    jobs::{Count, best, best_with_proof, count, explain, generate, sample, solve, tours},
    problem::{Cell, Design, Difficulty, Goal, Magic, Piece, Point, Problem, ProblemBuilder, Shape, Symmetry},
    read::{input::Input, problem_file::Reader},
    runtime::{Each, Engine, Error, Limit, Monitor, Options, Progress, Statistics, Stop},
    write::svg::{Look, Worksheet},
};

/// A problem as a CNF for any SAT solver, and the ways back from the solver's model or proof.
pub mod cnf {
    pub use crate::{
        api::{decode, encode, verify_lrat},
        runtime::{AtMostOne, Encoding},
    };
}

/// What an answer rests on, and the checks of answers and proofs that were stored.
pub mod evidence {
    pub use crate::{
        answer::{BoundKind, CrossCheck, ReasonKind},
        api::{verify_answer, verify_file},
        engines::proof::folder::check_proof_folder,
        runtime::{AnswerInput, ProofFormat},
    };
}

/// What [`explain`] is asked, and what it answers.
pub mod explanation {
    pub use crate::{
        answer::{Conflict, Explanation, Fact, Given, Step, Technique, Verdict, Walkthrough},
        jobs::Detail,
    };
}

/// The command's options as one table, for a front end of your own to offer and to check.
pub mod keywords {
    pub use crate::{
        api::{Argument, Settings},
        problem::keyword::{Keyword, Kind, Need, Task, Value},
    };
}

/// The styles of a [`Look`], the paper of a [`Worksheet`], and the places in a picture, to draw on top of it.
pub mod pictures {
    pub use crate::write::{
        pdf::to_pdf,
        svg::{Chart, Paper, Style},
    };
}

/// Many at a time: streams of tours and puzzles, ranges of sizes, files of graphs or grids, a contest's cases, and the
/// shards of a count.
pub mod series {
    pub use crate::{
        answer::Marks,
        api::{Content, Graphs, Grids, Judge, Sizes},
        jobs::{Puzzles, Samples, Tours, counts},
        runtime::Shard,
    };
}

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;

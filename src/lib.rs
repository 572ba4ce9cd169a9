//! Finds, counts and disproves knight's tours and their relatives: other leapers, boards with
//! holes, clue puzzles, Pylons and graphs.
//!
//! State a [`Problem`], then [`solve`] it, [`count`] its tours, list its [`tours`] or [`sample`] them,
//! or [`generate`] puzzles for it.
//! [`best`] seeks the longest path, or the tour with the fewest turns or crossings.
//! The engines are untrusted: a small checker accepts each tour and each readable reason before you see it.
//!
//! A [`Reader`] takes problems from text, a [`Printer`] writes and draws answers, a [`Worksheet`]
//! lays out puzzles for paper, and a [`Monitor`] watches and cancels the work.
//! Without the default feature `cli`, only the library is built.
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

pub use api::{
    Argument, Content, Format, Graphs, Judge, Printer, Settings, Sizes, Sum, decode, encode, verify_answer,
    verify_file, verify_lrat,
};
pub use check::verify;
pub use problem::{
    Cell, Design, Difficulty, Goal, Magic, Piece, Point, Problem, ProblemBuilder, Shape, Symmetry,
    keyword::{Keyword, Kind, Need, Task, Value},
};

pub use crate::{
    answer::{Best, BoundKind, CrossCheck, Marks, Outcome, Puzzle, Reason, ReasonKind, Record, Tour},
    engines::proof::folder::check_proof_folder,
    jobs::{Count, Puzzles, Samples, Tours, best, count, counts, generate, sample, solve, tours},
    read::{input::Input, problem_file::Reader},
    runtime::{
        AnswerInput, AtMostOne, Encoding, Engine, Error, Limit, Monitor, Options, Progress, ProofFormat, Shard,
        Statistics, Stop,
    },
    write::svg::{Chart, Look, Paper, Style, Worksheet},
};

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;

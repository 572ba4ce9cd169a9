//! Finds, counts and disproves knight's tours and their relatives: other leapers, boards with
//! holes, clue puzzles, Pylons and graphs.
//!
//! State a [`Problem`], then [`solve`] it, [`count`] its tours or list its [`tours`]. The engines
//! are untrusted: a small checker accepts each tour and each readable reason before you see it.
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

mod check;
mod cli;
mod cnf;
mod construct;
mod count;
mod format;
mod graph;
mod host;
mod problem;
mod reason;
mod sat;
mod search;
mod strategy;

pub use check::verify;
/// The program's entry point. It is public for `main.rs` alone, and is not part of the API.
#[doc(hidden)]
pub use cli::run as run_program;
pub use problem::{
    AtMostOne, Cell, Encoding, Engine, Error, Limit, Marks, Monitor, Options, Outcome, Piece, Problem, ProblemBuilder,
    Progress, Reason, ReasonKind, Statistics, Tour,
};
pub use strategy::{Count, Report, Tours, count, count_report, solve, solve_report, tours};

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;

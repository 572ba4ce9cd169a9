//! The requests that join a reader or a writer to an engine or the checker.

mod argument;
mod dimacs;
mod draw;
mod explanation;
mod extension;
mod graphs;
mod grids;
mod judge;
mod printer;
mod puzzles;
mod settings;
mod sizes;
mod stored_reason;
mod sum;
mod verify;
mod worksheet;

use std::io;

pub use argument::Argument;
pub use dimacs::{decode, encode, verify_lrat};
pub use graphs::{Content, Graphs};
pub use grids::Grids;
pub use judge::Judge;
pub use printer::{Format, Printer};
pub use settings::Settings;
pub use sizes::Sizes;
pub use sum::Sum;
pub use verify::{verify_answer, verify_file};

use crate::runtime::{Error, Limit};

fn cannot_write(error: io::Error) -> Error {
    Error::io("cannot write the output")(error)
}

/// Whether a limit that one problem of a series met leaves nothing for the problems after it.
fn ends_the_series(shortfall: &Error) -> bool {
    matches!(shortfall, Error::GaveUp { limit: Limit::Time | Limit::Interrupted, .. })
}

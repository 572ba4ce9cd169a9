//! The requests that join a reader or a writer to an engine or the checker.

mod dimacs;
mod judge;
mod printer;
mod verify;

pub use dimacs::{decode, encode};
pub use judge::Judge;
pub use printer::{Format, Printer};
pub use verify::{verify_answer, verify_proof};

use std::io::{self, Read};

use crate::{
    format::source,
    problem::{Budget, Error, Options, Result},
};

fn cannot_write(error: io::Error) -> Error {
    Error::io("cannot write the output")(error)
}

/// Reads what a solver or a user answered.
fn read_answer(input: impl Read, options: &Options) -> Result<String> {
    /// Parsing takes about this many bytes for each byte of text.
    const GROWTH: u64 = 12;
    let budget = Budget::new(options);
    source::read_from(input, budget.memory_limit() / GROWTH, &budget)
}

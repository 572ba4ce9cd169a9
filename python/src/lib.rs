//! `knightsat._native`: the library's public API, for the Python in `knightsat/` to call.
//!
//! That side turns Python's values into the command line's words, and answers into Python's values.

mod answers;
mod cells;
#[path = "../../src/cli/mod.rs"]
mod cli;
mod error;
mod explanation;
mod listing;
mod output;
mod problem;
mod settings;
mod statement;
mod work;

#[pyo3::pymodule]
mod _native {
    use std::{
        ffi::OsString,
        io::{self, Write},
    };

    use pyo3::prelude::*;

    #[pymodule_export]
    use super::{
        answers::{Best, Count, Reason, Report, Tour},
        explanation::Explanation,
        listing::Listing,
        output::{Printer, format_of_file, to_pdf, worksheet},
        problem::{Problem, Puzzle},
        settings::{Settings, keywords},
        statement::Statement,
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    /// Runs the `knightsat` program, and gives its exit code.
    #[pyfunction]
    fn run_program(arguments: Vec<OsString>) -> u8 {
        let code = super::cli::run(arguments);
        // Only a Rust `main` does this unasked.
        let _ = io::stdout().flush();
        code
    }
}

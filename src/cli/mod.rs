//! The program: arguments, then a validated request, a library call and the output.

mod args;
mod console;
mod count;
mod dimacs;
mod judge;
mod list;
mod output;
mod request;
mod signals;
mod solve;
mod target;
mod verify;

use std::{io, process::ExitCode};

use args::{Cli, Command};
use clap::{CommandFactory, Parser};

use crate::problem::{Error, Limit, Result};

/// Runs the command line.
pub fn run() -> ExitCode {
    let result = match Cli::parse().command {
        Command::Solve(args) => solve::run(&args),
        Command::Count(args) => count::run(&args).map(|()| 0),
        Command::List(args) => list::run(&args).map(|()| 0),
        Command::Encode(args) => dimacs::encode(&args).map(|()| 0),
        Command::Decode(args) => dimacs::decode(&args),
        Command::Verify(args) => verify::run(&args).map(|()| 0),
        Command::Judge(args) => judge::run(&args).map(|()| 0),
        Command::Completions { shell } => completions(shell).map(|()| 0),
    };
    let code = result.unwrap_or_else(|error| explain(&error));
    signals::die_if_caught();
    ExitCode::from(code)
}

/// The exit code of a program that Ctrl-C ended, by the shells' convention.
const INTERRUPTED: u8 = 130;

/// Prints the error, and gives its exit code.
fn explain(error: &Error) -> u8 {
    let (label, code) = match error {
        Error::Io { source, .. } if source.kind() == io::ErrorKind::BrokenPipe => return 0,
        Error::GaveUp { limit: Limit::Interrupted, .. } => ("stopped", INTERRUPTED),
        Error::Rejected(_) => ("rejected", 1),
        Error::Input(_) | Error::Io { .. } => ("error", 2),
        Error::GaveUp { .. } => ("gave up", 3),
        Error::Internal(_) => ("bug", 4),
    };
    console::complain(label, error);
    code
}

fn completions(shell: clap_complete::Shell) -> Result<()> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "knightsat", &mut script);
    io::Write::write_all(&mut io::stdout(), &script).map_err(Error::io("cannot write the completions"))
}

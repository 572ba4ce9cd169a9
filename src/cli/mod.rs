//! The program: arguments, then a validated request, a library call and the output.
//!
//! It is compiled apart from the library, so it can use only the public API. The Python package compiles
//! it too, and lists its dependencies in `python/Cargo.toml`.

mod args;
mod best;
mod console;
mod count;
mod dimacs;
mod draw;
mod failure;
mod generate;
mod judge;
mod list;
mod many;
mod output;
mod request;
mod sample;
mod signals;
mod solve;
mod style;
mod sum;
mod target;
mod verify;

use std::{ffi::OsString, io};

use args::{Cli, Command};
use clap::{CommandFactory, Parser};
use failure::{Failure, Result};

/// Runs a command line, which begins with the program's name, and gives its exit code.
pub fn run(arguments: impl IntoIterator<Item = OsString>) -> u8 {
    let result = match Cli::parse_from(arguments).command {
        Command::Solve(args) => solve::run(&args),
        Command::Count(args) => count::run(&args).map(|()| 0),
        Command::Sum(args) => sum::run(&args).map(|()| 0),
        Command::List(args) => list::run(&args).map(|()| 0),
        Command::Sample(args) => sample::run(&args).map(|()| 0),
        Command::Generate(args) => generate::run(&args).map(|()| 0),
        Command::Best(args) => best::run(&args).map(|()| 0),
        Command::Encode(args) => dimacs::encode(&args).map(|()| 0),
        Command::Decode(args) => dimacs::decode(&args),
        Command::Verify(args) => verify::run(&args).map(|()| 0),
        Command::Draw(args) => draw::run(&args).map(|()| 0),
        Command::Judge(args) => judge::run(&args).map(|()| 0),
        Command::Completions { shell } => completions(shell).map(|()| 0),
    };
    let code = result.unwrap_or_else(|failure| failure.explain());
    signals::die_if_caught();
    code
}

fn completions(shell: clap_complete::Shell) -> Result<()> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "knightsat", &mut script);
    io::Write::write_all(&mut io::stdout(), &script)
        .map_err(|cause| Failure::io("cannot write the completions", &cause))
}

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
mod explain;
mod failure;
mod generate;
mod judge;
mod list;
mod many;
mod output;
mod request;
mod sample;
mod show;
mod signals;
mod solve;
mod sum;
mod target;
mod verify;
mod worksheet;

use std::{
    ffi::OsString,
    io::{self, IsTerminal},
};

use clap::ArgMatches;
use failure::{Failure, Result};
use knightsat::{
    Format,
    keywords::{Settings, Task},
};
use request::Request;

/// Runs a command line, which begins with the program's name, and gives its exit code.
pub fn run(arguments: impl IntoIterator<Item = OsString>) -> u8 {
    let matches = args::program().get_matches_from(arguments);
    let result = matches.subcommand().map_or(Ok(0), |(command, matches)| dispatch(command, matches));
    let code = result.unwrap_or_else(|failure| failure.explain());
    signals::die_if_caught();
    code
}

fn dispatch(command: &str, matches: &ArgMatches) -> Result<u8> {
    let Ok(task) = command.parse() else {
        return match command {
            "sum" => sum::run(matches.get_many("PARTS").into_iter().flatten()),
            _ => matches.get_one("SHELL").copied().map_or(Ok(()), completions),
        }
        .map(|()| 0);
    };
    let settings = Settings::new(Some(task), args::given(task, matches))?;
    let is_for_the_screen = settings.output.as_ref().is_none_or(|path| path == "-") && io::stdout().is_terminal();
    if settings.format == Format::Pdf && is_for_the_screen {
        return Err(Failure::bad_input("a terminal cannot show a PDF: add -o FILE.pdf"));
    }
    let path = |name| matches.try_get_one(name).ok().flatten().cloned();
    let request = Request { settings, problem: path("PROBLEM").unwrap_or_default(), answer: path("ANSWER") };
    match task {
        Task::Solve => return solve::run(&request),
        Task::Decode => return dimacs::decode(&request),
        Task::Count => count::run(&request),
        Task::List => list::run(&request),
        Task::Sample => sample::run(&request),
        Task::Generate => generate::run(&request),
        Task::Explain => explain::run(&request),
        Task::Best => best::run(&request),
        Task::Encode => dimacs::encode(&request),
        Task::Verify => verify::run(&request),
        Task::Draw => draw::run(&request),
        Task::Show => show::run(&request),
        Task::Judge => {
            judge::run(&request.settings, matches.get_one::<String>("CONTEST").is_some_and(|name| name == "pylons"))
        }
    }
    .map(|()| 0)
}

fn completions(shell: clap_complete::Shell) -> Result<()> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut args::program(), "knightsat", &mut script);
    io::Write::write_all(&mut io::stdout(), &script)
        .map_err(|cause| Failure::io("cannot write the completions", &cause))
}

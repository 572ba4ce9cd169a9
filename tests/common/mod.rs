//! What the test files share: a way to run the program, and a plain second statement of the rules.

#![allow(dead_code, reason = "each test file uses its own part")]

pub mod small;

use assert_cmd::{Command, cargo::cargo_bin_cmd};
use knightsat::{Options, Outcome, Problem, solve};

/// The program with its arguments, written as for a shell.
pub fn knightsat(arguments: &str) -> Command {
    let mut command = cargo_bin_cmd!("knightsat");
    command.args(shlex::split(arguments).unwrap());
    command
}

pub struct Ran {
    pub code: i32,
    pub out: String,
    pub err: String,
}

pub fn run(command: &mut Command) -> Ran {
    let output = command.output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Ran { code: output.status.code().unwrap(), out: text(output.stdout), err: text(output.stderr) }
}

/// The standard output of a run that must succeed.
#[track_caller]
pub fn output(arguments: &str) -> String {
    let ran = run(&mut knightsat(arguments));
    assert_eq!(ran.code, 0, "{arguments}: {}", ran.err);
    ran.out
}

#[track_caller]
pub fn assert_fails(command: &mut Command, code: i32, cause: &str) -> Ran {
    let ran = run(command);
    assert!(ran.code == code && ran.err.contains(cause), "{command:?} exits {}: {}", ran.code, ran.err);
    ran
}

#[track_caller]
pub fn has_tour(problem: &Problem, options: &Options) -> bool {
    match solve(problem, options) {
        Ok(Outcome::Found(_)) => true,
        Ok(Outcome::Impossible(_)) => false,
        other => panic!("{problem}: {other:?}"),
    }
}

/// The names in a folder, in order.
pub fn names_in(folder: &std::path::Path) -> Vec<String> {
    let entries = std::fs::read_dir(folder).unwrap();
    let mut names: Vec<_> = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

/// A closed tour of the generalised Petersen graph G(n, 2).
pub fn petersen(n: usize) -> Problem {
    let edges = (0..n).flat_map(|i| [(i, (i + 1) % n), (i, n + i), (n + i, n + (i + 2) % n)]);
    Problem::graph(2 * n, edges.map(|(a, b)| (a + 1, b + 1))).closed(true).build().unwrap()
}

/// Runs the same cases every time, and leaves no files.
pub fn seeded(cases: u32) -> proptest::test_runner::Config {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(1);
    proptest::test_runner::Config { cases, rng_seed, failure_persistence: None, ..Default::default() }
}

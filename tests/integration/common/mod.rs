//! What the test files share: a way to run the program, and a plain second statement of the rules.

pub mod small;

use std::path::Path;

use assert_cmd::{Command, cargo::cargo_bin_cmd};
use knightsat::{Options, Outcome, Problem, ProblemBuilder, Tour, solve};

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

/// What a run prints as JSON, whatever its exit code.
#[track_caller]
pub fn as_json(arguments: &str) -> serde_json::Value {
    serde_json::from_str(&run(&mut knightsat(&format!("{arguments} --format json"))).out).unwrap()
}

#[track_caller]
pub fn prove_into(problem: &str, options: &str, folder: &Path) {
    knightsat(&format!("solve {problem} {options} --proof")).arg(folder).assert().success();
}

pub fn verifying(problem: &str, evidence: &Path) -> Command {
    let mut command = knightsat(&format!("verify {problem}"));
    command.arg(evidence);
    command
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

#[track_caller]
pub fn tour(problem: &Problem, options: &Options) -> Tour {
    match solve(problem, options) {
        Ok(Outcome::Found(tour)) => tour,
        other => panic!("{problem}: {other:?}"),
    }
}

/// The names in a folder, in order.
pub fn names_in(folder: &Path) -> Vec<String> {
    let entries = std::fs::read_dir(folder).unwrap();
    let mut names: Vec<_> = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

pub fn board(rows: usize, cols: usize, piece: &str) -> ProblemBuilder {
    Problem::board(rows, cols).piece(piece.parse().unwrap())
}

/// The edges of the generalised Petersen graph G(n, k), with vertices from 0.
pub fn petersen_edges(n: usize, k: usize) -> impl Iterator<Item = (usize, usize)> {
    (0..n).flat_map(move |i| [(i, (i + 1) % n), (i, n + i), (n + i, n + (i + k) % n)])
}

/// A closed tour of G(n, 2).
pub fn petersen(n: usize) -> Problem {
    Problem::graph(2 * n, petersen_edges(n, 2).map(|(a, b)| (a + 1, b + 1))).closed(true).build().unwrap()
}

/// Runs the same cases every time, and leaves no files.
pub fn seeded(cases: u32) -> proptest::test_runner::Config {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(1);
    proptest::test_runner::Config { cases, rng_seed, failure_persistence: None, ..Default::default() }
}

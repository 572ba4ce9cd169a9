//! Prints the step encoding's variables, clauses and time for each at-most-one encoding.

use std::{process::Command, time::Instant};

use itertools::{Itertools, iproduct};

const RUNS: usize = 5;

/// The variables, the clauses, and the median seconds of the whole process.
fn measure(problem: &str, style: &str) -> (String, String, f64) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_knightsat"));
    command.arg("solve").args(problem.split(' ')).args([
        "--engine",
        "sat",
        "--encoding",
        "step",
        "--amo",
        style,
        "--stats",
    ]);
    let mut stats = String::new();
    let run = |_| {
        let began = Instant::now();
        let output = command.output().expect("the program runs");
        stats = String::from_utf8_lossy(&output.stderr).into_owned();
        assert!(output.status.success(), "{problem}: {stats}");
        began.elapsed()
    };
    let median = (0..RUNS).map(run).sorted().collect_vec()[RUNS / 2];
    let figure = |name| stats.lines().find_map(|line| line.strip_prefix(name)).expect("--stats has it").to_owned();
    (figure("variables: "), figure("clauses: "), median.as_secs_f64())
}

fn main() {
    println!("| Problem | At most one | Variables | Clauses | Seconds |\n|---|---|--:|--:|--:|");
    for (problem, style) in iproduct!(["8x8", "8x8 --closed", "16x16"], ["pairwise", "sequential", "product"]) {
        let (variables, clauses, seconds) = measure(problem, style);
        println!("| `{problem}` | {style} | {variables} | {clauses} | {seconds:.3} |");
    }
    let starts = iproduct!(0..8, 0..8).map(|(row, col)| measure(&format!("8x8 --start {row},{col}"), "product").2);
    let slowest: f64 = starts.sorted_by(|a, b| b.total_cmp(a)).take(10).sum();
    println!("\nThe ten slowest starts of 8x8 take {slowest:.2} s together.");
}

//! A count is split into shards and passes, and its parts add up.

use std::fs;

use itertools::Itertools;
use knightsat::{Count, Engine, Monitor, Options, Problem, Sum, count, series::Shard};
use proptest::prelude::*;

use crate::common::{assert_fails, knightsat, output, seeded, small};

fn shards(problem: &Problem, options: &Options, of: u32) -> Vec<Count> {
    (1..=of).map(|number| count(problem, &options.clone().shard(Shard::new(number, of).unwrap())).unwrap()).collect()
}

fn total(parts: &[Count]) -> Count {
    let mut sum = Sum::default();
    parts.iter().for_each(|part| sum.add(part).unwrap());
    sum.total().unwrap()
}

fn numbers(parts: &[Count]) -> Vec<u128> {
    parts.iter().map(|part| part.to_u128().unwrap()).collect()
}

/// No sweep follows its clue, and it has too many tours for a quick search.
fn loose_puzzle() -> Problem {
    Problem::board(4, 5).piece("king".parse().unwrap()).clue((1, 1), 3).build().unwrap()
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn the_shards_of_any_problem_add_up(small in small::any_problem(), of in 1..5u32, directed: bool) {
        let options = Options::default().threads(1).directed(directed);
        prop_assert_eq!(total(&shards(&small.problem, &options, of)), count(&small.problem, &options).unwrap());
    }
}

/// If these change, parts from two releases no longer go together: raise `SPLIT_REVISION`, and then update them.
#[test]
fn the_split_is_that_of_its_revision() {
    let of = |problem: Problem| numbers(&shards(&problem, &Options::default(), 3));
    let splits = [
        of(Problem::board(5, 6).build().unwrap()),
        of(Problem::board(6, 8).closed(true).build().unwrap()),
        of(Problem::board(3, 30).closed(true).build().unwrap()),
        of(loose_puzzle()),
    ];
    assert_eq!(
        splits,
        [
            [4594, 4744, 9446],
            [21605036, 25071704, 8811402],
            [42190937840, 50968618000, 33009806336],
            [137451, 157422, 133738]
        ]
    );
}

#[test]
fn backtracking_is_split_too() {
    let (problem, options) = (loose_puzzle(), Options::default());
    let whole = count(&problem, &options).unwrap();
    let parts = shards(&problem, &options, 2);
    assert_eq!((whole.engine(), total(&parts)), (Engine::Backtrack, whole));
    assert!(numbers(&parts).iter().all(|&part| part > 0));
}

#[test]
fn a_small_memory_takes_passes_and_changes_no_shard() {
    // The first is swept whole, and the second by halves.
    for (problem, megabytes) in [(Problem::board(6, 7), 6), (Problem::board(6, 8).closed(true), 5)] {
        let problem = problem.build().unwrap();
        let (roomy, tight) =
            (Options::default().threads(1), Options::default().threads(2).memory_limit(megabytes << 20));
        let monitor = Monitor::default();
        assert_eq!(count(&problem, &tight.clone().monitor(&monitor)).unwrap(), count(&problem, &roomy).unwrap());
        assert!(monitor.statistics().figures.iter().any(|&(name, figure)| name == "passes" && figure > 1), "{problem}");
        assert_eq!(shards(&problem, &tight, 2), shards(&problem, &roomy, 2));
    }
}

#[test]
fn sum_refuses_a_part_that_is_missing_repeated_or_foreign() {
    let scratch = tempfile::tempdir().unwrap();
    let part = |name: &str, arguments: &str| {
        fs::write(scratch.path().join(name), output(&format!("count {arguments}"))).unwrap();
    };
    (1..=3).for_each(|number| part(&number.to_string(), &format!("5x6 --shard {number}/3 --format json")));
    part("closed", "5x6 --closed --shard 3/3 --format json");
    part("directed", "5x6 --directed --shard 3/3 --format json");
    part("quarter", "5x6 --shard 3/4 --format json");
    part("whole", "5x6 --format json");
    part("text", "5x6 --shard 3/3");
    let sum = |names: &str| {
        format!("sum {}", names.split(' ').map(|name| scratch.path().join(name).display().to_string()).join(" "))
    };
    assert_eq!(output(&sum("3 1 2")), output("count 5x6"));
    for (names, cause) in [
        ("1", "2 shards of 3 are missing: 2, 3"),
        ("1 2 3 2", "shard 2/3 comes twice"),
        ("1 2 closed", "is of another count"),
        ("1 2 directed", "is of another count"),
        ("1 2 quarter", "which are of 3"),
        ("1 2 whole", "a whole count"),
        ("1 2 text", "--format json"),
        ("1 2 absent", "cannot read"),
    ] {
        assert_fails(&mut knightsat(&sum(names)), 2, cause);
    }
}

#[test]
fn a_shard_that_has_no_meaning_is_refused() {
    for (arguments, cause) in [
        ("--shard 0/3", "no shard 0/3"),
        ("--shard 4/3", "no shard 4/3"),
        ("--shard 3", "write I/N"),
        ("--shard 1/2 --up-to-symmetry", "classes"),
        ("--shard 1/2 --engine backtrack", "engine"),
    ] {
        assert_fails(&mut knightsat(&format!("count 5x6 {arguments}")), 2, cause);
    }
}

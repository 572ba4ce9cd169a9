//! A range of sizes gives what its sizes give one by one.

use itertools::Itertools;
use knightsat::{Monitor, Options, Problem, ProblemBuilder, Shape, count, series::counts};

use crate::common::{assert_fails, knightsat, output};

fn states(work: impl FnOnce(&Options)) -> u64 {
    let monitor = Monitor::default();
    work(&Options::default().monitor(&monitor));
    monitor.statistics().figures.into_iter().find(|figure| figure.0 == "states").unwrap().1
}

#[test]
fn a_shared_sweep_counts_as_each_board_does_alone() {
    let kinds: [fn(usize) -> ProblemBuilder; 8] = [
        |length| Problem::board(3, length),
        |length| Problem::board(length, 5).closed(true),
        |length| Problem::board(4, length).start((0, 0)),
        |length| Problem::board(4, length).piece("wazir".parse().unwrap()).start((0, 0)).end((3, length - 1)),
        |length| Problem::board(3, length).piece("king".parse().unwrap()).closed(true).hole((1, length / 2)),
        |length| Problem::board(2, length).shape(Shape::Moebius),
        |length| Problem::board(length, 3).shape(Shape::Hex),
        |length| Problem::cuboid(&[2, 2, length]).piece("wazir".parse().unwrap()),
    ];
    for kind in kinds {
        let boards = (1..=15).map(|length| kind(length).build().unwrap()).collect_vec();
        for options in [Options::default(), Options::default().up_to_symmetry(true)] {
            for (total, board) in counts(&boards, &options).zip_eq(&boards) {
                assert_eq!(total.unwrap(), count(board, &options).unwrap(), "{board}");
            }
        }
    }
}

#[test]
fn a_range_takes_far_fewer_states_than_a_loop() {
    let boards = (5..=40).map(|cols| Problem::board(4, cols).build().unwrap()).collect_vec();
    let together = states(|options| counts(&boards, options).for_each(|total| drop(total.unwrap())));
    let apart = states(|options| boards.iter().for_each(|board| drop(count(board, options).unwrap())));
    assert!(4 * together < apart, "{together} and {apart}");
}

#[test]
fn each_size_has_a_line() {
    assert_eq!(output("solve 3..4x4..5"), "3x4 found\n3x5 impossible\n4x4 impossible\n4x5 found\n");
    assert_eq!(output("count 4..5"), "4x4 0\n5x5 864\n");
    assert_eq!(
        output("count 3x4..4 --format json"),
        "{\"size\":\"3x4\",\"version\":1,\"status\":\"counted\",\"count\":\"8\"}\n"
    );
    assert_eq!(
        assert_fails(&mut knightsat("solve 4x4..5 --engine tiles"), 3, "first at 4x4").out,
        "4x4 unknown\n4x5 unknown\n"
    );
}

#[test]
fn a_range_that_has_no_meaning_is_refused_before_any_work() {
    for (arguments, cause) in [
        ("count 5x9..3", "runs backwards"),
        ("count 5x3..", "not a range"),
        ("count 0..3x5", "0x5"),
        ("count 1..999x1..999", "more than 100000 sizes"),
        ("count 3x1..9 --start 0,5", "3x1"),
        ("count 3x4..9 --shard 1/2", "give one size"),
        ("solve 3x4..9 --format moves", "a line for each"),
        ("solve 3x4..9 --sat-exit", "is for one problem"),
        ("list 3x4..9", "only `solve`, `count` and `best`"),
    ] {
        assert_eq!(assert_fails(&mut knightsat(arguments), 2, cause).out, "");
    }
}

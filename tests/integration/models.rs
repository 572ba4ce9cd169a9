//! A problem that is written as a model reads back the same.

use itertools::Itertools;
use knightsat::{Options, Problem, Reader, Shape, count, verify};
use proptest::{collection::vec, prelude::*};
use tempfile::TempDir;

use crate::common::{self, assert_fails, knightsat, output};

/// Reads the model, and checks that its options and its rule have stayed.
#[track_caller]
fn read_back(problem: &Problem) -> Problem {
    let model = problem.model().unwrap();
    let again = Reader::default().parse(&model).and_then(|builder| builder.build());
    let again = again.unwrap_or_else(|error| panic!("{error}\n{model}"));
    let stated = |problem: &Problem| problem.clone().chess_names(false).statement().unwrap().into_iter().sorted();
    assert_eq!(stated(&again).collect_vec(), stated(problem).collect_vec(), "{model}");
    assert_eq!(
        again.clone().chess_names(false).instruction(),
        problem.clone().chess_names(false).instruction(),
        "{model}"
    );
    again
}

proptest! {
    #![proptest_config(common::seeded(600))]

    #[test]
    fn any_problem_reads_back_the_same(small in common::small::any_problem(), is_chess: bool) {
        let (again, options) = (read_back(&small.problem.clone().chess_names(is_chess)), Options::default().threads(1));
        prop_assert!(small.numberings.iter().all(|order| verify(&again, order.iter().copied()).is_ok()));
        prop_assert_eq!(count(&again, &options).unwrap(), count(&small.problem, &options).unwrap());
    }

    /// Rows of clues must not pass for a size, a heading or labels.
    #[test]
    fn any_grid_reads_back_the_same(rows in 1..5usize, cols in 1..6usize, is_hex: bool, marks in vec(0..4u8, 20), seed: u64) {
        let cells = (0..rows).cartesian_product(0..cols).zip(marks).collect_vec();
        let mut numbers = (1..=cells.iter().filter(|cell| cell.1 > 0).count()).rev().collect_vec();
        prop_assume!(!numbers.is_empty());
        if seed % 3 > 0 {
            fastrand::Rng::with_seed(seed).shuffle(&mut numbers);
        }
        let board = Problem::board(rows, cols).shape(if is_hex { Shape::Hex } else { Shape::Flat });
        let puzzle = cells.into_iter().fold(board, |board, (cell, mark)| match mark {
            0 => board.hole(cell),
            1 => board,
            _ => board.clue(cell, numbers.pop().unwrap()),
        });
        read_back(&puzzle.build().unwrap());
    }

    #[test]
    fn any_title_and_names_stay_text(title in "[^\u{feff}\u{fffd}]{0,12}|graph[ -~]{0,3}", names in vec("[a-z0-9\"'#=<>é-]( ?[a-z,:=;-]){0,3}", 3)) {
        prop_assume!(names.iter().all_unique() && names.iter().any(|name| name.parse::<usize>().is_err()));
        let graph = Problem::digraph(3, [(1, 2), (2, 3), (3, 1)]).vertex_names(names).unwrap();
        read_back(&graph.title(title).link(1, 2).clue(3, 3).optional(2).build().unwrap());
    }
}

#[test]
fn each_example_reads_back_the_same() {
    let paths = std::fs::read_dir("models").unwrap().map(|entry| entry.unwrap().path());
    for path in paths.filter(|path| path.extension().is_some_and(|extension| extension == "toml")) {
        let problem = Problem::read(path).unwrap().build().unwrap();
        assert_eq!(read_back(&problem).model().unwrap(), problem.model().unwrap());
    }
}

#[test]
fn played_moves_stay_moves_and_an_end_stays_an_end() {
    let model = output("show 5x5 --begin 'a1 b3' --end e5");
    assert_eq!(model, "version = 1\nsize = \"5x5\"\nbegin = [\"a1\", \"b3\"]\nend = \"e5\"\n");
    // A clue keeps its number on the longest path, and an end does not.
    let model = output("show 2x3 --piece wazir --clue 0,1=2 --end 1,2");
    assert!(model.contains("end = [1, 2]") && model.contains(". 2 .\n. . .\n"), "{model}");
}

#[test]
fn a_generated_puzzle_needs_no_options_to_be_solved() {
    let folder = TempDir::new().unwrap();
    for blank in ["4x4 --piece wazir --waypoints --closed", "4x4 --shape hex --link 0,0-0,1", "2x3x3 --piece wazir"] {
        knightsat(&format!("generate {blank} --difficulty easy -o made.toml")).current_dir(&folder).assert().success();
        knightsat("count made.toml").current_dir(&folder).assert().success().stdout("1\n");
    }
}

#[test]
fn a_model_holds_one_problem_and_no_answer() {
    for (arguments, cause) in [
        ("generate 5 --limit 2 --format model", "one puzzle"),
        ("generate 5 --key key.toml", "no answer"),
        ("solve 5 -o tour.toml", "no answer"),
        ("solve 5 --format model", "not one of"),
        ("show 5 -o five.svg", "ends in .toml"),
    ] {
        assert_fails(&mut knightsat(arguments), 2, cause);
    }
}

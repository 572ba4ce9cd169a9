//! Requirements mean what the manual says, are read as people type them, and keep the fast engines.

use itertools::{Itertools, iproduct};
use knightsat::{Cell, Options, Problem, ProblemBuilder, count, tours, verify};
use proptest::{collection::vec, prelude::*, sample::select};

use crate::common::{as_json, assert_fails, board, knightsat, output, seeded, small};

type Square = (i64, i64);

fn counted(problem: ProblemBuilder, requirements: &[&str]) -> u128 {
    let problem = requirements.iter().fold(problem, |problem, &text| problem.require(text));
    count(&problem.build().unwrap(), &Options::default()).unwrap().to_u128().unwrap()
}

/// Each count among the cells of the first two columns, stated a second time with angles in degrees.
fn counts_of(tour: &[Square], closed: bool, place: impl Fn(Square) -> (f64, f64)) -> Vec<(&'static str, usize)> {
    let is_among = |cell: &Square| cell.1 < 2;
    let moves = tour.iter().copied().circular_tuple_windows().take(tour.len() - usize::from(!closed)).collect_vec();
    let with_cells = |cells| {
        moves.iter().filter(|(a, b): &&(_, _)| usize::from(is_among(a)) + usize::from(is_among(b)) == cells).count()
    };
    let bearing = |from, to| (place(to).0 - place(from).0).atan2(place(to).1 - place(from).1).to_degrees();
    let passes = moves.iter().circular_tuple_windows().take(moves.len().saturating_sub(usize::from(!closed)));
    let angles = passes.filter(|((_, via), _)| is_among(via)).map(|(&(from, via), &(_, to))| {
        let apart = (bearing(via, from) - bearing(via, to)).abs().round() as i64;
        apart.min(360 - apart)
    });
    let angles = angles.collect_vec();
    let within = |least, most| angles.iter().filter(|&angle| (least..=most).contains(angle)).count();
    vec![
        ("visit", tour.iter().filter(|cell| is_among(cell)).count()),
        ("end", [tour[0], tour[tour.len() - 1]].iter().dedup().filter(|cell| !closed && is_among(cell)).count()),
        ("inside", with_cells(2)),
        ("border", with_cells(1)),
        ("acute", within(0, 89)),
        ("right", within(90, 90)),
        ("obtuse", within(91, 179)),
        ("straight", within(180, 180)),
        ("turn", within(0, 179)),
    ]
}

#[test]
fn the_checker_counts_what_the_manual_says() {
    for ((piece, shape), closed) in
        iproduct!([("knight", "flat"), ("king", "flat"), ("0,1+0,2", "flat"), ("wazir", "hex")], [false, true])
    {
        let problem = board(4, 4, piece).shape(shape.parse().unwrap()).closed(closed).optional_cells("*");
        let place = |(row, col): Square| match shape {
            "hex" => (row as f64 * 0.75f64.sqrt(), col as f64 + (row % 2) as f64 / 2.0),
            _ => (row as f64, col as f64),
        };
        for tour in tours(&problem.clone().build().unwrap(), &Options::default()).step_by(37).take(12) {
            let cells = tour.unwrap().cells().collect_vec();
            let squares = cells
                .iter()
                .map(|cell| if let &Cell::Square(row, col) = cell { (row as i64, col as i64) } else { unreachable!() });
            for (name, value) in counts_of(&squares.collect_vec(), closed, place) {
                let holds = |value| {
                    verify(
                        &problem.clone().require(format!("{name}(0,0:3,1) = {value}")).build().unwrap(),
                        cells.clone(),
                    )
                    .is_ok()
                };
                assert!(holds(value) && !holds(value + 1), "{name} of {cells:?} is {value}");
            }
        }
    }
}

#[test]
fn a_seam_and_a_box_have_angles_too() {
    let ring = board(1, 5, "wazir").shape("cylinder".parse().unwrap()).closed(true);
    assert_eq!(counted(ring, &["straight(*) = 5"]), 1);
    assert_eq!(counted(Problem::cuboid(&[2, 2, 2]).piece("wazir".parse().unwrap()).closed(true), &["right(*) = 8"]), 6);
}

#[test]
fn links_ends_and_uncrossed_are_spellings_of_sums() {
    let five = || Problem::board(5, 5);
    assert_eq!(counted(five(), &["move(a5-b3)=1"]), counted(five().link((0, 0), (2, 1)), &[]));
    assert_eq!(counted(five(), &["move(c3-d5) = 0"]), counted(five().wall((2, 2), (0, 3)), &[]));
    assert_eq!(counted(five(), &["end(a1) = 1", "END( e5 ) >= 1"]), counted(five().start((4, 0)).end((0, 4)), &[]));
    assert_eq!(counted(board(3, 3, "king"), &["2*crossings < 1"]), counted(board(3, 3, "king").uncrossed(true), &[]));
}

#[test]
fn one_requirement_has_many_spellings() {
    let spellings = [
        "turn(a1:b2) + move(b2-d3) >= 5",
        " TURN( 3, 0 : 4, 1 )+Move(3,1 -> 2,3)≥5 ",
        "4 < turn(a1, a2; b1 b2 a1) + move(d3-b2 b2-d3)",
        "-3*turn(b2:a1) - 3 × move(b2–d3) + 1 <= -14",
        "turn(a1:b2) == 4 + 1 - move(b2-d3)",
    ];
    let counts = spellings.map(|text| counted(Problem::board(5, 5), &[text]));
    assert!(counts.iter().all_equal() && (1..864).contains(&counts[0]), "{counts:?}");
}

#[test]
fn a_move_of_a_directed_graph_has_a_direction() {
    let names = ["a-b", "New York", "say \"hi\"", "d"];
    let arcs = iproduct!(1..=4, 1..=4).filter(|(from, to)| from != to);
    let complete = || Problem::digraph(4, arcs.clone()).vertex_names(names).unwrap().closed(true);
    assert_eq!(counted(complete(), &["move(a-b-d) = 0"]), 4);
    assert_eq!(counted(complete(), &[r#"move(a-b->"New York" "New York"-"say \"hi\"") = 1"#]), 2);
}

#[test]
fn a_fault_is_marked_where_it_is() {
    for (text, cause, column) in [
        ("turn(*)", "comparison", 7),
        ("tern(*) = 1", "expected a number or a count", 0),
        ("turn(a1 z9) = 1", "off the 5x5 board", 8),
        ("turn(c3) = 1", "hole", 5),
        ("turn() = 1", "expected a cell", 5),
        ("turn(a1-a4) = 1", "rectangle", 7),
        ("1 = move(a1-b3 a1-a2)", "not a move", 15),
        ("turn(*) = 1 = 2", "one comparison", 12),
        ("turn(*) * turn(*) = 4", "multiplied", 8),
        ("0.5*turn(*) = 4", "whole numbers", 0),
        ("turn(*) + 1000000000000000000000000000000*turn(*) >= 1", "10^9", 10),
        ("turn(*) >= 1000000000000000000 + 1", "10^18", 33),
    ] {
        let ran = assert_fails(knightsat("solve 5x5 --hole c3 --require").arg(text), 2, cause);
        assert_eq!(ran.err.lines().last().unwrap(), format!("    {}^", " ".repeat(column)), "{}", ran.err);
    }
    assert_fails(&mut knightsat("solve models/petersen.col --require 'turn(*) = 1'"), 2, "only on a board");
    assert_fails(&mut knightsat("solve 9000x9000 --require 'visit(0,0:8999,8999) = 1'"), 2, "cells may be named");
}

#[test]
fn the_largest_numbers_are_right() {
    let six = || Problem::board(6, 6).closed(true);
    let plain = counted(six(), &["straight(*) >= 3"]);
    assert_eq!(counted(six(), &["999999999*straight(*) + move(a1-b3) >= 2999999997"]), plain);
    assert_eq!(counted(six(), &["1000000000*turn(*) <= 1000000000000000000"]), 9862);
    assert_eq!(counted(six(), &["-1000000000*turn(*) <= -1000000000000000000"]), 0);
}

#[test]
fn requirements_that_contradict_each_other_need_no_search() {
    for requirements in ["'turn(*) <= 800' --require 'straight(*) <= 99'", "'2*right(*) = 7'", "'1 = 2'"]
        .map(|sums| format!("{sums} --closed"))
        .into_iter()
        .chain(
            [
                "'straight(a1:z9) >= 1' --require 'straight(*) = 0'",
                "'move(a1-b3) = 0' --link a1-b3",
                "'crossings >= 1' --uncrossed",
                "'end(*) = 3'",
                "'end(*) = 1'",
            ]
            .map(String::from),
        )
    {
        let answer = as_json(&format!("solve 30x30 --require {requirements}"));
        assert_eq!((&answer["status"], &answer["engine"]), (&"impossible".into(), &"reason".into()), "{requirements}");
    }
}

#[test]
fn a_requirement_that_only_forbids_keeps_the_fast_engines() {
    for requirement in ["move(e5-g6) = 0", "end(a1:z2) = 0", "straight(*) = 0", "straight(*) = 3"] {
        let answer = as_json(&format!("solve 26x26 --require '{requirement}'"));
        assert!(answer["engine"] == "merge" || answer["engine"] == "mix", "{requirement}: {}", answer["engine"]);
    }
    assert_eq!(as_json("solve 31x31 --closed --optional 'a1 b1'")["tour"].as_array().unwrap().len(), 960);
}

#[test]
fn a_requirement_on_the_goal_bounds_the_best_tour() {
    for (question, value) in [("--require 'visit(*) <= 20'", 20), ("--goal turns --require 'turn(*) >= 55'", 55)] {
        let answer = as_json(&format!("best 8x8 {question}"));
        assert_eq!((&answer["status"], &answer["value"]), (&"optimal".into(), &value.into()), "{question}");
    }
}

#[test]
fn a_puzzle_with_optional_cells_is_unique_without_its_given_end() {
    for seed in 0..12 {
        let rules = "--piece wazir --optional '*'";
        let puzzle = output(&format!("generate 4x4 {rules} --start 3,0 --end 0,3 --difficulty hard --seed {seed}"));
        knightsat(&format!("count - {rules}")).write_stdin(puzzle).assert().stdout("1\n");
    }
}

#[test]
fn samples_and_puzzles_leave_cells_out() {
    let walks = output(
        "sample 12x12 --piece wazir --optional '*' --start 0,0 --end 11,11 --engine mix --limit 4 --format chess",
    );
    assert!(
        walks.lines().map(|walk| walk.split(' ').count()).filter(|&cells| cells > 40).unique().count() > 1,
        "{walks}"
    );
    for (rules, difficulty) in iproduct!(
        ["--piece king --optional 'b2:d4'", "--piece wazir --closed --optional '*'"],
        ["easy", "medium", "hard"]
    ) {
        let puzzle = output(&format!("generate 5x5 {rules} --difficulty {difficulty}"));
        knightsat(&format!("count - {rules}")).write_stdin(puzzle).assert().stdout("1\n");
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn the_parser_never_panics(words in vec(select(vec![
        "turn", "move", "visit", "crossings", "(", ")", "*", "a1", "b3", "0,0", "1", ",", ":", "-", "+", "<=", "=", " ", "\"", "\\", "é", "→",
        "99999999999999999999", "9223372036854775807", "\n",
    ]), 0..12)) {
        let named = Problem::graph(2, [(1, 2)]).vertex_names(["a1", "é-1"]).unwrap();
        for problem in [Problem::board(3, 3), Problem::cuboid(&[2, 2, 3]), Problem::graph(2, [(1, 2)]), named] {
            for stated in [problem.clone().require(words.concat()), problem.optional_cells(words.concat())] {
                if let Err(error) = stated.build() {
                    prop_assert!(error.to_string().ends_with('^'), "{error}");
                }
            }
        }
    }

    #[test]
    fn the_parser_reads_back_what_is_printed(small in small::any_problem()) {
        let statement = small.problem.statement().unwrap();
        let again = Problem::of_statement(&statement).unwrap().build().unwrap();
        let sums = |statement: Vec<(&'static str, String)>| statement.into_iter().filter(|(option, _)| *option == "require").collect_vec();
        prop_assert_eq!(sums(again.statement().unwrap()), sums(statement));
    }
}

//! A puzzle that is made has one solution by a plain search, and the difficulty that a plain statement of the rules gives it.

use std::collections::{BTreeMap, BTreeSet};

use itertools::{Itertools, iproduct};
use knightsat::{
    Cell, Design, Difficulty, Error, Limit, Options, Problem, ProblemBuilder, Puzzle, Symmetry, generate, tours, verify,
};
use proptest::prelude::*;
use tempfile::TempDir;

use crate::common::{self, assert_fails, knightsat, output, run, seeded, small};

const LEVELS: [Difficulty; 3] = [Difficulty::Easy, Difficulty::Medium, Difficulty::Hard];

fn made(problem: &Problem, design: Design) -> impl Iterator<Item = Result<Puzzle, Error>> + use<> {
    generate(problem, design, &Options::default().seed(1).threads(1))
}

fn solutions(builder: ProblemBuilder) -> usize {
    tours(&builder.build().unwrap(), &Options::default()).take(2).map(Result::unwrap).count()
}

/// Whether the easy rule and the medium rules solve a puzzle, given each cell's neighbours.
fn falls_to(near: &BTreeMap<Cell, BTreeSet<Cell>>, clues: &BTreeMap<usize, Cell>) -> [bool; 2] {
    let (numbers, mut placed) = (1..=near.len(), clues.clone());
    for (_, number) in iproduct!(numbers.clone(), numbers.clone()) {
        let beside = [number - 1, number + 1].iter().filter_map(|other| placed.get(other)).collect_vec();
        let fits =
            |cell: &&Cell| beside.iter().all(|other| near[other].contains(cell)) && !placed.values().contains(cell);
        if !beside.is_empty()
            && !placed.contains_key(&number)
            && let Ok(&cell) = near.keys().filter(fits).exactly_one()
        {
            placed.insert(number, cell);
        }
    }
    let is_allowed = |&(number, cell): &(usize, Cell)| clues.get(&number).is_none_or(|&clue| clue == cell);
    let mut left: BTreeSet<_> = iproduct!(numbers.clone(), near.keys().copied()).filter(is_allowed).collect();
    loop {
        let (before, cells_of, numbers_of) =
            (left.clone(), left.iter().counts_by(|pair| pair.0), left.iter().counts_by(|pair| pair.1));
        let singles =
            before.iter().filter(|(number, cell)| cells_of[number] == 1 || numbers_of[cell] == 1).collect_vec();
        left.retain(|&(number, cell)| {
            let goes_on =
                |other| !numbers.contains(&other) || near[&cell].iter().any(|&next| before.contains(&(other, next)));
            goes_on(number - 1)
                && goes_on(number + 1)
                && singles.iter().all(|single| (single.0 == number) == (single.1 == cell))
        });
        if left == before {
            return [placed.len() == near.len(), left.len() == near.len()];
        }
    }
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn a_puzzle_has_one_solution(case in small::mixed(), level in 0..3usize, as_waypoints in any::<bool>()) {
        match made(&case.problem, Design::default().difficulty(LEVELS[level]).waypoints(as_waypoints)).next().unwrap() {
            Ok(puzzle) => {
                let mut fitting = case.numberings.iter().filter(|order| verify(puzzle.problem(), order.iter().copied()).is_ok());
                prop_assert_eq!((fitting.next(), fitting.next()), (Some(&puzzle.solution().cells().collect()), None));
            }
            Err(Error::GaveUp { limit: Limit::Stuck, .. }) => prop_assert!(level > 0),
            Err(Error::Input(cause)) => prop_assert!(case.numberings.is_empty() || cause.contains("not both")),
            Err(error) => panic!("{error}"),
        }
    }
}

#[test]
fn each_difficulty_takes_its_rules_and_a_hard_puzzle_has_no_spare_clue() {
    // The king's board has more steps than one word has bits.
    for (rows, cols, piece, leaps) in
        [(6, 11, "king", &[(0, 1), (1, 1)][..]), (6, 6, "wazir", &[(0, 1)]), (5, 5, "knight", &[(1, 2)])]
    {
        let board = Problem::board(rows, cols).piece(piece.parse().unwrap());
        let around = |(a, b): (usize, usize)| {
            let is_leap = |&(c, d): &(usize, usize)| {
                leaps.iter().any(|&(p, q)| [(p, q), (q, p)].contains(&(a.abs_diff(c), b.abs_diff(d))))
            };
            (Cell::from((a, b)), iproduct!(0..rows, 0..cols).filter(is_leap).map(Cell::from).collect())
        };
        let near = iproduct!(0..rows, 0..cols).map(around).collect();
        for (level, expected) in LEVELS.into_iter().zip([[true, true], [false, true], [false, false]]) {
            let puzzle =
                made(&board.clone().build().unwrap(), Design::default().difficulty(level)).next().unwrap().unwrap();
            assert_eq!(
                falls_to(&near, &puzzle.clues().map(|(cell, number)| (number, cell)).collect()),
                expected,
                "{piece}"
            );
            for (_, spare) in
                puzzle.clues().filter(|clue| level == Difficulty::Hard && (2..rows * cols).contains(&clue.1))
            {
                let others = puzzle.clues().filter(|clue| clue.1 != spare);
                assert_eq!(solutions(others.fold(board.clone(), |board, (cell, number)| board.clue(cell, number))), 2);
            }
        }
    }
}

#[test]
fn a_hard_zip_has_no_spare_waypoint() {
    let board = Problem::board(5, 5).piece("king".parse().unwrap());
    let design = Design::default().difficulty(Difficulty::Hard).waypoints(true);
    let stops =
        made(&board.clone().build().unwrap(), design).next().unwrap().unwrap().clues().map(|clue| clue.0).collect_vec();
    let between = board.start(stops[0]).end(stops[stops.len() - 1]);
    for spare in 0..stops.len() - 1 {
        let others = stops.iter().filter(|&&stop| spare == 0 || stop != stops[spare]);
        assert_eq!(
            solutions(others.fold(between.clone(), |board, &stop| board.via(stop))),
            if spare == 0 { 1 } else { 2 }
        );
    }
}

#[test]
fn a_pattern_is_symmetric_and_given_clues_stay() {
    let problem = Problem::board(6, 6).piece("king".parse().unwrap()).clue((1, 2), 9).build().unwrap();
    for level in LEVELS {
        let puzzle =
            made(&problem, Design::default().difficulty(level).pattern(Symmetry::Half)).next().unwrap().unwrap();
        let has_clue = |row, col| puzzle.clues().any(|clue| clue.0 == Cell::Square(row, col));
        assert!(iproduct!(0..6, 0..6).all(|(row, col)| has_clue(row, col) == has_clue(5 - row, 5 - col)));
        assert!(puzzle.clues().contains(&(Cell::Square(1, 2), 9)));
    }
}

#[test]
fn what_is_printed_reads_back_with_one_solution() {
    for options in
        ["--piece king", "--closed", "--shape hex", "--piece wazir --waypoints", "--piece wazir --waypoints --closed"]
    {
        let grid = output(&format!("generate 6x6 {options} --seed 2"));
        assert_eq!(run(knightsat(&format!("count - {options}")).write_stdin(grid)).out, "1\n", "{options}");
    }
    for (problem, kind) in
        [("3x3x2 --piece wazir", ""), ("3x3x2 --piece wazir", "--waypoints"), ("models/petersen.col", "")]
    {
        let clues = output(&format!("generate {problem} {kind} --difficulty easy"));
        assert_eq!(output(&format!("count {problem} {clues}")), "1\n");
    }
    let lines = output("generate 5x5 --limit 3 --format json");
    assert_eq!(lines, output("generate 5x5 --limit 3 --format json"));
    assert_eq!(run(knightsat("verify 5x5 -").write_stdin(lines)).code, 0);
}

#[test]
fn a_worksheet_comes_with_its_key_or_not_at_all() {
    let folder = TempDir::new().unwrap();
    let generate = |options: &str| run(knightsat(&format!("generate {options}")).current_dir(&folder)).code;
    assert_eq!(generate("1x3 --piece wazir -o sheet.svg --key key.svg"), 3);
    assert_eq!(generate("5x5 -o sheet.svg --key ./sheet.svg"), 2);
    assert!(common::names_in(folder.path()).is_empty());
    assert_eq!(generate("5x5 --limit 2 --paper letter --title Monday -o sheet.svg --key key.svg"), 0);
    let read = |name| std::fs::read_to_string(folder.path().join(name)).unwrap();
    assert!(read("sheet.svg").contains("Letter") && read("key.svg").contains("Monday: answers"));
}

#[test]
fn what_cannot_be_made_is_explained() {
    assert_fails(&mut knightsat("generate 4x4"), 2, "there is no tour");
    assert_fails(&mut knightsat("generate 1x4 --piece wazir --difficulty hard"), 3, "no hard puzzle: each was easier");
    assert_fails(&mut knightsat("generate 1x4 --piece wazir --difficulty easy --limit 3"), 3, "no other easy puzzle");
    assert_fails(&mut knightsat("generate 5x5 --hole 0,0 --pattern half"), 2, "the holes of this board");
    assert_fails(&mut knightsat("generate 5x5 --title Monday"), 2, "--title is for pictures");
}

#[test]
fn each_format_holds_the_walls_or_says_that_it_cannot() {
    let zip = "generate 4x4 --piece wazir --waypoints --wall 1,1-1,2 --wall 2,0-3,0";
    let read = run(knightsat("count - --piece wazir --waypoints").write_stdin(output(zip)));
    assert!(read.out == "1\n" && read.err.contains("2 walls"), "{}", read.err);
    assert!(output(&format!("{zip} --format json")).contains(r#""walls":[[[1,1],[1,2]],[[2,0],[3,0]]]"#));
    assert!(output("generate 2x2x2 --piece wazir --link 0,0,0-0,0,1").contains("--link=0,0,0-0,0,1"));
    assert_fails(&mut knightsat(&format!("{zip} --format csv")), 2, "CSV cannot hold the wall");
    assert_fails(&mut knightsat("generate 4x4 --piece king --wall 0,0-1,1"), 2, "not side by side");
    assert_fails(&mut knightsat("generate 4x4 --piece king --link 0,0-0,1"), 2, "cannot hold the link");
}

#[test]
fn each_chosen_wall_and_link_is_needed_for_the_one_solution() {
    let hexagons = Problem::board(5, 5).shape(knightsat::Shape::Hex);
    let kinds = [
        (common::board(6, 6, "wazir"), true, 3, 0),
        (hexagons, false, 0, 4),
        (common::board(5, 5, "king"), false, 2, 2),
        (common::board(6, 6, "wazir"), false, 2, 0),
        (common::board(6, 6, "knight"), false, 2, 0),
    ];
    for ((board, as_waypoints, walls, links), level) in iproduct!(kinds, [Difficulty::Easy, Difficulty::Medium]) {
        let design = Design::default().difficulty(level).waypoints(as_waypoints).walls(walls).links(links);
        let puzzle = made(&board.clone().build().unwrap(), design).next().unwrap().unwrap();
        let stated = board.numbers_of(&puzzle);
        assert_eq!(solutions(stated.clone()), 1);
        let explanation =
            knightsat::explain(&stated.build().unwrap(), Default::default(), &Options::default()).unwrap();
        let knightsat::explanation::Verdict::Unique(way) = explanation.verdict() else { panic!("{explanation:?}") };
        let is_a_move = |given: &knightsat::explanation::Given| given.cells().len() == 2;
        assert!(way.difficulty() == level && !way.spare().unwrap().iter().any(is_a_move), "{:?}", way.spare());
        let summary = puzzle.problem().to_string();
        for (count, noun) in [(walls, "walls"), (links, "links")] {
            assert_eq!(summary.contains(&format!(" {count} {noun}")), count > 0, "{summary}");
        }
    }
    let few_rivals = output("generate 5x5 --walls 4 --difficulty easy --format model");
    assert!(run(knightsat("explain -").write_stdin(few_rivals)).out.contains("one solution, and is easy"));
    assert_fails(&mut knightsat("generate 3x3 --piece wazir --walls 5"), 2, "no room for 5 walls");
    assert_fails(&mut knightsat("generate 3x3 --piece wazir --links 8"), 3, "must be needed");
}

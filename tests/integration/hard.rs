//! The engines that take over where SAT is slow, and the race between them.

use itertools::{Itertools, iproduct};
use knightsat::{Cell, Engine, Monitor, Options, Outcome, Problem, count, solve, tours};

use crate::common::{board, has_tour, petersen_edges, tour};

/// Cycles of five hang in a binary tree, each joined to its parent by an entry's two edges and their crossing.
fn tree_of_rings(rings: usize) -> Problem {
    let vertex = |ring: usize, place: usize| 5 * ring + place % 5 + 1;
    let within = iproduct!(0..rings, 0..5).map(|(ring, place)| (vertex(ring, place), vertex(ring, place + 1)));
    let to_parent =
        iproduct!(1..rings, 0..2, 0..2).map(|(ring, a, b)| (vertex(ring, a), vertex((ring - 1) / 2, 2 + ring % 2 + b)));
    Problem::graph(5 * rings, within.chain(to_parent)).closed(true).build().unwrap()
}

fn shuffled_petersen(n: usize, k: usize) -> Problem {
    let mut names = (1..=2 * n).collect_vec();
    fastrand::Rng::with_seed(1).shuffle(&mut names);
    Problem::graph(2 * n, petersen_edges(n, k).map(|(a, b)| (names[a], names[b]))).closed(true).build().unwrap()
}

#[test]
fn a_graph_that_is_narrow_only_as_a_tree_is_counted_and_solved() {
    let small = tree_of_rings(7);
    let by = |engine| count(&small, &Options::default().engine(engine)).unwrap();
    assert_eq!(by(Engine::Sweep), by(Engine::Branch));

    let (large, options) = (tree_of_rings(1023), Options::default().engine(Engine::Sweep));
    let monitor = Monitor::default();
    let total = count(&large, &options.clone().monitor(&monitor)).unwrap();
    assert!(monitor.statistics().figures.iter().any(|&(name, figure)| name == "branches" && figure > 100));
    assert_eq!(total.to_u128(), None, "each ring doubles the count at the least");
    assert!(matches!(solve(&large, &options), Ok(Outcome::Found(_))));
}

#[test]
fn a_race_ends_the_same_way_on_one_thread_and_on_two() {
    let zebra = |rows, cols| board(rows, cols, "zebra").build().unwrap();
    let puzzle = board(12, 12, "king").clue((3, 3), 20).clue((8, 2), 90).clue((5, 9), 130);
    let mut engines = Vec::new();
    for problem in
        [zebra(9, 19), zebra(10, 14), shuffled_petersen(101, 2), shuffled_petersen(201, 7), puzzle.build().unwrap()]
    {
        let answer = |threads| -> (_, Vec<Cell>) {
            match solve(&problem, &Options::default().threads(threads)).unwrap() {
                Outcome::Found(tour) => (tour.engine(), tour.cells().collect()),
                Outcome::Impossible(reason) => (reason.engine(), reason.cells().collect()),
                Outcome::Unknown(limit) => panic!("{problem}: {limit}"),
            }
        };
        let alone = answer(1);
        assert_eq!(alone, answer(2), "{problem}");
        engines.push(alone.0);
    }
    assert!(engines.contains(&Engine::Sweep) && engines.contains(&Engine::Reason), "{engines:?}");
}

#[test]
fn a_sparse_graph_is_listed_by_branching() {
    let holes = [(2, 7), (2, 8), (5, 2), (5, 3), (8, 4), (9, 4), (9, 9), (10, 9)];
    let board = holes.into_iter().fold(board(13, 14, "wazir"), |board, hole| board.hole(hole));
    let listed = tours(&board.build().unwrap(), &Options::default()).take(3000).map(Result::unwrap).collect_vec();
    assert!(listed.iter().all(|tour| tour.engine() == Engine::Branch));
    assert_eq!(listed.iter().map(|tour| tour.cells().collect_vec()).unique().count(), 3000);
}

#[test]
fn a_long_leapers_stuck_cycles_are_freed_without_a_window() {
    for closed in [false, true] {
        let (problem, monitor) = (board(34, 34, "1,10").closed(closed).build().unwrap(), Monitor::default());
        assert_eq!(tour(&problem, &Options::default().monitor(&monitor)).engine(), Engine::Merge);
        let figures = monitor.statistics().figures;
        assert!(figures.iter().any(|&(name, figure)| name == "stuck cycles" && figure > 0), "{figures:?}");
        assert!(figures.iter().all(|&(name, _)| name != "windows"), "{figures:?}");
    }
}

#[test]
fn a_large_board_is_refuted_by_one_trees_before_the_simplex_method_begins() {
    let (problem, monitor) = (board(24, 24, "2,7").build().unwrap(), Monitor::default());
    assert!(!has_tour(&problem, &Options::default().engine(Engine::Reason).monitor(&monitor)));
    let activities = monitor.statistics().times.iter().map(|&(name, _)| name).collect_vec();
    assert!(activities.contains(&"growing 1-trees") && !activities.contains(&"seeking weights"), "{activities:?}");
}

//! The sweep honours the order of waypoints, when it counts and when it solves.

use itertools::Itertools;
use knightsat::{Cell, Engine, Options, Outcome, Problem, ProblemBuilder, count, solve};

use crate::common::output;

/// A small board or graph, and its cells.
fn ground(random: &mut fastrand::Rng) -> (ProblemBuilder, Vec<Cell>) {
    let (rows, cols, piece) = [(4, 4, "wazir"), (3, 3, "king"), (3, 4, "wazir"), (2, 4, "king")][random.usize(..4)];
    let edges = (0..30).map(|_| (random.usize(1..=8), random.usize(1..=8))).collect_vec();
    match random.usize(..4) {
        0 => (Problem::digraph(8, edges), (1..=8).map(Cell::Vertex).collect()),
        1 => (Problem::graph(8, edges), (1..=8).map(Cell::Vertex).collect()),
        _ => {
            let cells = (0..rows).cartesian_product(0..cols).map(Cell::from).collect();
            (Problem::board(rows, cols).piece(piece.parse().unwrap()), cells)
        }
    }
}

#[test]
fn the_sweep_agrees_with_backtracking_on_any_waypoints() {
    let (mut random, mut verdicts) = (fastrand::Rng::with_seed(1), [0; 2]);
    let engine = |engine| Options::default().engine(engine).threads(1);
    for _ in 0..700 {
        let (board, mut cells) = ground(&mut random);
        let board = board.closed(random.bool());
        random.shuffle(&mut cells);
        // Most waypoints lie along some tour, or else few cases would have any.
        if let Ok(Outcome::Found(tour)) =
            solve(&board.clone().build().unwrap(), &engine(Engine::Backtrack).seed(random.u64(..)))
        {
            cells = tour.cells().collect();
        }
        let wanted = random.usize(2..7);
        let mut steps = random.choose_multiple(0..cells.len(), wanted).into_iter().sorted().collect_vec();
        if random.usize(..3) == 0 {
            random.shuffle(&mut steps);
        }
        let board = steps.iter().fold(board, |board, &step| board.via(cells[step]));
        let board = match random.usize(..4) {
            0 => board.start(cells[0]),
            1 => board.begin(cells[..3].iter().copied()),
            _ => board,
        };
        let board = if random.bool() { board.end(cells[cells.len() - 1]) } else { board };
        let board = match random.usize(..6) {
            0 => board.optional_cells("*"),
            1 => board.require(format!("inside({} {} {}) <= 1", cells[1], cells[2], cells[3])),
            _ => board,
        };
        let Ok(problem) = board.build() else { continue };
        let expected = count(&problem, &engine(Engine::Backtrack)).unwrap();
        assert_eq!(count(&problem, &engine(Engine::Sweep)).unwrap(), expected, "{problem:?}");
        let has_tours = expected.to_u128() > Some(0);
        match solve(&problem, &engine(Engine::Sweep)).unwrap() {
            Outcome::Unknown(stop) => panic!("{stop}"),
            outcome => assert_eq!(matches!(outcome, Outcome::Found(_)), has_tours, "{problem:?}"),
        }
        verdicts[usize::from(has_tours)] += 1;
    }
    assert!(verdicts.iter().all(|&cases| cases > 80), "{verdicts:?}");
}

/// Each tour passes three more cells in just one order.
#[test]
fn the_orders_of_some_waypoints_share_out_all_tours() {
    for board in ["7x7 --piece wazir --start 0,0 --end 6,6", "3x16 --start 0,0"] {
        let number =
            |more: String| output(&format!("count {board} --engine sweep {more}")).trim().parse::<u64>().unwrap();
        let orders = ["2,2", "0,4", "1,5"].into_iter().permutations(3);
        let total: u64 = orders.map(|order| number(format!("--via {}", order.join(" --via ")))).sum();
        assert_eq!(total, number(String::new()), "{board}");
    }
}

#[test]
fn corner_waypoints_that_must_cross_have_no_tour() {
    let zip = "8x8 --piece wazir --start 0,0 --via 7,7 --via 0,7 --end 7,0";
    assert!(output(&format!("solve {zip} --engine sweep")).starts_with("No tour exists"));
    assert_eq!(output(&format!("count {zip}")), "0\n");
}

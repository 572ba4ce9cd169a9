//! Puzzles with few clues or waypoints are solved by local search, and the others by the step encoding.

use itertools::iproduct;
use knightsat::{Cell, Engine, Limit, Options, Outcome, Problem, ProblemBuilder, Shape, Stop, solve};

use crate::common::{board, has_tour, tour};

/// The board with every so many cells of one of its tours as clues. The ends are not among them.
fn planted(board: impl Fn() -> ProblemBuilder, cells_a_clue: usize) -> Problem {
    let plant = tour(&board().build().unwrap(), &Options::default().engine(Engine::Merge).seed(1));
    let clues = plant.cells().zip(1..).skip(2).step_by(cells_a_clue);
    clues.fold(board(), |board, (cell, number)| board.clue(cell, number)).build().unwrap()
}

fn rerouting() -> Options {
    Options::default().engine(Engine::Reroute)
}

#[test]
fn rerouting_serves_open_and_closed_tours_with_holes() {
    for (piece, closed) in iproduct!(["king", "wazir", "knight"], [false, true]) {
        let problem = planted(|| board(10, 10, piece).closed(closed).hole((4, 4)).hole((4, 5)), 9);
        assert_eq!(tour(&problem, &rerouting()).engine(), Engine::Reroute, "{problem}");
    }
}

#[test]
fn rerouting_serves_hexagons_and_graphs() {
    let ring = || Problem::graph(60, iproduct!(0..60, [1, 2, 7]).map(|(at, jump)| (at + 1, (at + jump) % 60 + 1)));
    for problem in [planted(|| Problem::board(10, 10).shape(Shape::Hex), 9), planted(ring, 9)] {
        assert_eq!(tour(&problem, &rerouting()).engine(), Engine::Reroute, "{problem}");
    }
}

#[test]
fn rerouting_passes_waypoints_with_any_ends() {
    for (piece, closed, has_start, has_end) in
        iproduct!(["wazir", "knight"], [false, true], [false, true], [false, true])
    {
        let plant =
            tour(&board(10, 10, piece).closed(closed).build().unwrap(), &Options::default().engine(Engine::Mix));
        let cells: Vec<Cell> = plant.cells().collect();
        let mut problem = cells[5..].iter().step_by(13).fold(board(10, 10, piece), |board, &cell| board.via(cell));
        if has_start {
            problem = problem.begin(cells[..3].to_vec());
        }
        if has_end {
            problem = problem.end(cells[99]);
        }
        let problem = problem.closed(closed).build().unwrap();
        assert_eq!(tour(&problem, &rerouting()).engine(), Engine::Reroute, "{problem}");
    }
}

#[test]
fn a_large_zip_with_few_waypoints_is_rerouted() {
    for seed in 0..3 {
        let plant = tour(&board(20, 20, "wazir").build().unwrap(), &Options::default().engine(Engine::Mix).seed(seed));
        let cells: Vec<Cell> = plant.cells().collect();
        let zip = cells.iter().step_by(21).fold(board(20, 20, "wazir"), |board, &cell| board.via(cell));
        let zip = zip.start(cells[0]).end(cells[399]).build().unwrap();
        assert_eq!(tour(&zip, &Options::default()).engine(), Engine::Reroute, "seed {seed}");
    }
}

#[test]
fn rerouting_gives_up_on_waypoints_that_cannot_be_passed() {
    let must_cross = board(6, 6, "wazir").start((0, 0)).via((5, 5)).via((0, 5)).end((5, 0)).build().unwrap();
    assert!(matches!(solve(&must_cross, &rerouting()), Ok(Outcome::Unknown(Stop { limit: Limit::Stuck, .. }))));
}

#[test]
fn a_seed_fixes_the_rerouted_tour() {
    let problem = planted(|| board(10, 10, "king"), 12);
    let cells = |seed| tour(&problem, &rerouting().seed(seed)).cells().collect::<Vec<Cell>>();
    assert_eq!(cells(1), cells(1));
    assert_ne!(cells(1), cells(2));
}

#[test]
fn the_size_of_the_cnf_picks_the_first_engine() {
    assert_eq!(tour(&planted(|| board(16, 16, "king"), 12), &Options::default()).engine(), Engine::Reroute);
    assert_eq!(tour(&planted(|| board(16, 16, "king"), 2), &Options::default()).engine(), Engine::SatStep);
    assert_eq!(tour(&planted(|| board(9, 9, "wazir"), 8), &Options::default()).engine(), Engine::SatStep);
}

#[test]
fn sat_has_the_last_word_where_rerouting_fails() {
    // A corner has two neighbours, and these clues keep them from being the steps beside it.
    let problem = board(6, 6, "wazir").closed(true).clue((0, 1), 3).clue((1, 0), 13).build().unwrap();
    assert!(matches!(solve(&problem, &rerouting()), Ok(Outcome::Unknown(Stop { limit: Limit::Stuck, .. }))));
    assert!(!has_tour(&problem, &Options::default()));
}

#[test]
fn a_refutation_does_not_hang_on_the_luck_of_one_seed() {
    // With the first seed, one run of SAT takes hundreds of times the work that others need.
    let cells = [(0, 5), (0, 6), (0, 7), (1, 1), (2, 0), (2, 2), (2, 6), (3, 2), (3, 7), (4, 5), (5, 5)];
    let clues = cells.into_iter().zip([60, 59, 57, 11, 13, 9, 52, 64, 47, 36, 37]);
    let problem = clues.fold(board(8, 8, "king"), |board, (cell, number)| board.clue(cell, number)).build().unwrap();
    for threads in [1, 2] {
        assert!(!has_tour(&problem, &Options::default().threads(threads)));
    }
}

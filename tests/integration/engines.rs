//! The engines agree with each other, with a plain search, and with the existence theorems.

use std::time::Duration;

use itertools::iproduct;
use knightsat::{Cell, Engine, Limit, Options, Outcome, Problem, cnf::Encoding, solve, verify};

use crate::common::{self, board, has_tour, tour};

fn engine(engine: Engine) -> Options {
    Options::default().engine(engine)
}

#[test]
fn sat_and_backtracking_agree_on_every_board_up_to_8x8() {
    for (rows, cols, closed) in iproduct!(1..=8, 1..=8, [false, true]) {
        let problem = Problem::board(rows, cols).closed(closed).build().unwrap();
        assert_eq!(
            has_tour(&problem, &engine(Engine::Sat)),
            has_tour(&problem, &engine(Engine::Backtrack)),
            "{problem}"
        );
    }
}

#[test]
fn verdicts_follow_schwenks_theorem_and_the_open_tour_theorem() {
    for (short, long) in iproduct!(1..=11, 1..=11).filter(|(short, long)| short <= long) {
        let has_open = long == 1 || (short > 2 && ![(3, 3), (3, 5), (3, 6), (4, 4)].contains(&(short, long)));
        let has_closed = short * long % 2 == 0 && ![1, 2, 4].contains(&short) && !(short == 3 && long < 10);
        for (closed, exists) in [(false, has_open), (true, has_closed)] {
            let problem = Problem::board(long, short).closed(closed).build().unwrap();
            assert_eq!(has_tour(&problem, &Options::default()), exists, "{problem}");
        }
    }
}

#[test]
fn the_chessboard_is_solved_by_the_step_encoding_from_any_start() {
    for start in iproduct!(0..4, 0..4) {
        let tour = tour(&Problem::board(8, 8).start(start).build().unwrap(), &Options::default());
        assert_eq!((tour.engine(), tour.cells().next()), (Engine::SatStep, Some(start.into())));
    }
}

#[test]
fn tiles_fill_rectangles_of_every_width_and_remainder() {
    for (short, long) in iproduct!([3, 4, 5, 6, 7, 9, 30, 31], 100..108) {
        for (rows, cols) in [(short, long), (long, short)] {
            let closed = short * long % 2 == 0 && short != 4;
            assert_eq!(
                tour(&Problem::board(rows, cols).closed(closed).build().unwrap(), &Options::default()).engine(),
                Engine::Tiles
            );
        }
    }
}

#[test]
fn tiles_keep_ends_and_holes() {
    let board = || Problem::board(150, 151);
    for problem in [
        board().start((75, 75)),
        board().end((149, 3)),
        board().start((70, 2)).end((72, 149)),
        board().start((149, 150)).end((0, 0)),
        board().start((3, 140)).end((120, 0)),
        board().closed(true).start((80, 80)),
        board().closed(true).start((80, 80)).end((81, 82)),
        board().closed(true).hole((40, 40)).hole((40, 45)),
    ] {
        let problem = problem.build().unwrap();
        assert_eq!(tour(&problem, &Options::default()).engine(), Engine::Tiles, "{problem}");
    }
}

#[test]
fn merging_serves_every_kind_of_piece() {
    for (piece, closed) in iproduct!(["zebra", "giraffe", "6,7", "king", "wazir", "0,3+2,2"], [false, true]) {
        let problem = board(52, 52, piece).closed(closed).build().unwrap();
        assert_eq!(tour(&problem, &Options::default()).engine(), Engine::Merge, "{problem}");
    }
}

#[test]
fn boards_with_many_holes_are_merged_or_refuted_by_a_reason() {
    let mut engines = Vec::new();
    for seed in 0..24 {
        let mut random = fastrand::Rng::with_seed(seed);
        let dominoes = iproduct!(2..58, (2..58).step_by(2)).filter(|_| random.u8(..10) == 0);
        let board =
            dominoes.fold(Problem::board(60, 60), |board, (row, col)| board.hole((row, col)).hole((row, col + 1)));
        engines.push(match solve(&board.closed(seed % 2 == 0).build().unwrap(), &Options::default()).unwrap() {
            Outcome::Found(tour) => tour.engine(),
            Outcome::Impossible(reason) => reason.engine(),
            Outcome::Unknown(limit) => panic!("{limit}"),
        });
    }
    assert!(
        engines.contains(&Engine::Merge)
            && engines.iter().all(|engine| [Engine::Merge, Engine::Reason].contains(engine)),
        "{engines:?}"
    );
}

#[test]
fn greedy_solves_every_solvable_pylons_grid() {
    for (rows, cols) in iproduct!(2..=20, 2..=20) {
        let problem = board(rows, cols, "pylons").build().unwrap();
        if rows + cols <= 6 {
            assert!(!has_tour(&problem, &Options::default()), "{problem}");
        } else {
            assert_eq!(tour(&problem, &engine(Engine::Greedy)).engine(), Engine::Greedy);
        }
    }
}

#[test]
fn gap_repair_solves_large_pylons_with_ends_and_clues() {
    let pylons = |rows, cols| board(rows, cols, "pylons");
    for problem in
        [pylons(200, 200).start((9, 9)).end((9, 10)).clue((0, 0), 500), pylons(2, 9000), pylons(3, 3000).closed(true)]
    {
        assert_eq!(tour(&problem.build().unwrap(), &Options::default().memory_limit(8 << 20)).engine(), Engine::Greedy);
    }
}

/// Alspach: with n = 5 mod 6 the generalised Petersen graph G(n, 2) has no Hamiltonian cycle, and
/// otherwise it has one. Both have exponentially many covers by a few cycles.
#[test]
fn the_edge_encoding_decides_generalised_petersen_graphs() {
    for (n, exists) in [(41, false), (45, true)] {
        let problem = common::petersen(n);
        assert_eq!(has_tour(&problem, &engine(Engine::Sat).encoding(Encoding::Edge)), exists);
    }
}

#[test]
fn the_sweep_decides_long_boards_that_defeat_sat() {
    let solvable = Problem::board(3, 1574).hole((2, 1)).hole((0, 1350)).hole((1, 0)).hole((2, 1572));
    assert_eq!(tour(&solvable.build().unwrap(), &Options::default()).engine(), Engine::Sweep);

    let holes = [(0, 86), (1, 44), (4, 11), (0, 80), (0, 78), (1, 20)];
    let problem = holes.into_iter().fold(Problem::board(5, 88), |board, hole| board.hole(hole)).closed(true);
    let problem = problem.build().unwrap();
    // By default, weights give a readable reason before the sweep has its turn.
    for (engine, name) in [(Engine::Sweep, Engine::Sweep), (Engine::Auto, Engine::Reason)] {
        let outcome = solve(&problem, &Options::default().engine(engine)).unwrap();
        assert!(matches!(&outcome, Outcome::Impossible(reason) if reason.engine() == name), "{outcome:?}");
    }
}

#[test]
fn a_seed_decides_the_tour() {
    for problem in [Problem::board(8, 8), Problem::board(40, 40), board(20, 20, "king")] {
        let problem = problem.build().unwrap();
        let cells = |seed| tour(&problem, &Options::default().seed(seed)).cells().collect::<Vec<_>>();
        assert_eq!(cells(1), cells(1));
        assert_ne!(cells(1), cells(2));
    }
}

#[test]
fn limits_give_unknown() {
    let limit = |problem: knightsat::ProblemBuilder, options: Options| match solve(&problem.build().unwrap(), &options)
    {
        Ok(Outcome::Unknown(stop)) => stop.limit,
        other => panic!("{other:?}"),
    };
    let brief = |name| engine(name).time_limit(Duration::from_millis(100));
    assert_eq!(limit(Problem::board(9, 9).start((0, 1)), brief(Engine::Sat)), Limit::Time);
    assert_eq!(limit(Problem::board(4, 40).closed(true), brief(Engine::Backtrack)), Limit::Time);
    assert_eq!(limit(Problem::board(2, 6), brief(Engine::Permutations)), Limit::Time);
    assert_eq!(limit(Problem::board(4, 4), engine(Engine::Permutations)), Limit::Size);
    assert_eq!(limit(Problem::board(4, 4), engine(Engine::Greedy)), Limit::Stuck);
    assert_eq!(limit(Problem::board(20_000, 20_000), Options::default().memory_limit(1 << 20)), Limit::Memory);
}

#[test]
fn the_checker_names_the_fault_of_a_corrupted_tour() {
    let problem = Problem::board(6, 6).closed(true).start((0, 0)).build().unwrap();
    let good: Vec<Cell> = tour(&problem, &Options::default()).cells().collect();
    let fault = |corrupt: fn(&mut Vec<Cell>)| {
        let mut cells = good.clone();
        corrupt(&mut cells);
        verify(&problem, cells).unwrap_err().to_string()
    };
    assert!(verify(&problem, good.clone()).is_ok());
    assert!(fault(|cells| cells.swap(4, 5)).contains("is not a move"));
    assert!(fault(|cells| cells.truncate(35)).contains("misses"));
    assert!(fault(|cells| cells.clear()).contains("misses"));
    assert!(fault(|cells| cells[7] = cells[5]).contains("appears twice"));
    assert!(fault(|cells| cells[7] = Cell::Square(6, 0)).contains("is off the"));
    assert!(fault(|cells| cells.rotate_left(1)).contains("step 0 must be at 0,0"));

    let open = tour(&Problem::board(5, 5).build().unwrap(), &Options::default());
    let fault = verify(&Problem::board(5, 5).closed(true).build().unwrap(), open.cells()).unwrap_err();
    assert!(fault.to_string().contains("does not close"));
}

#[test]
fn fixed_edges_bind_every_engine_and_the_count() {
    let scratch = tempfile::NamedTempFile::new().unwrap();
    let complete: String = iproduct!(1..=6, 1..=6).map(|(a, b)| format!("{a} {b}\n")).collect();
    for (fixed, cycles, paths) in
        [("1 4", 24, 120), ("1 4\n4 2\n3 6", 4, 12), ("1 2\n2 3\n3 1", 0, 0), ("1 2\n1 3\n1 4", 0, 0)]
    {
        std::fs::write(
            &scratch,
            format!("DIMENSION : 6\nEDGE_DATA_SECTION\n{complete}-1\nFIXED_EDGES :\n{fixed}\n-1\n"),
        )
        .unwrap();
        for (closed, tours) in [(true, cycles), (false, paths)] {
            let problem = Problem::read(&scratch).unwrap().closed(closed).build().unwrap();
            assert_eq!(
                knightsat::count(&problem, &Options::default().cross_check(true)).unwrap().to_u128(),
                Some(tours)
            );
            let engines = [Engine::Auto, Engine::Sat, Engine::Backtrack, Engine::Permutations].map(engine);
            for options in engines.into_iter().chain([engine(Engine::Sat).encoding(Encoding::Edge)]) {
                assert_eq!(has_tour(&problem, &options), tours > 0, "{fixed}: {options:?}");
            }
        }
    }
}

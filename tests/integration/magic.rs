//! Magic tours with few clues or none, however the board is turned.

use itertools::iproduct;
use knightsat::{Engine, Magic, Options, Outcome, Problem, Symmetry, solve};

use crate::common::{board, tour};

fn beam() -> Options {
    Options::default().engine(Engine::Beam)
}

#[test]
fn the_beam_finds_rows_and_columns_from_either_end() {
    for (lines, cell) in iproduct!([Magic::Rows, Magic::Columns], [(3, 3), (5, 2)]) {
        let magic = || Problem::board(8, 8).magic(lines);
        for problem in [magic().start(cell), magic().end(cell)] {
            assert_eq!(tour(&problem.build().unwrap(), &beam()).engine(), Engine::Beam);
        }
    }
}

#[test]
fn the_beam_honours_other_rules() {
    let king = || board(4, 4, "king").magic(Magic::Rows);
    let linked = king().closed(true).link((0, 0), (1, 1));
    for problem in
        [linked, king().via((3, 3)).via((0, 1)), king().symmetry(Symmetry::LeftRight), king().clue((1, 1), 14)]
    {
        assert_eq!(tour(&problem.build().unwrap(), &beam()).engine(), Engine::Beam);
    }
}

#[test]
fn the_beam_never_says_that_there_is_no_tour() {
    let problem = Problem::board(3, 4).magic(Magic::Rows).start((1, 1)).build().unwrap();
    assert!(matches!(solve(&problem, &beam()), Ok(Outcome::Unknown(_))));
}

#[test]
fn a_magic_tour_of_the_chessboard_is_found_among_the_symmetric_ones() {
    let problem = Problem::board(8, 8).magic(Magic::Both).build().unwrap();
    assert_eq!(tour(&problem, &Options::default()).engine(), Engine::Branch);
}

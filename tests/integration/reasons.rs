//! Impossible problems get readable reasons, and solvable ones never pass with any.

use itertools::{Itertools, iproduct};
use knightsat::{Cell, Options, Outcome, Problem, ProblemBuilder, Reason, evidence::ReasonKind, solve};

use crate::common::{self, board, knightsat, run};

#[track_caller]
fn reason(problem: ProblemBuilder) -> Reason {
    let problem = problem.build().unwrap();
    match solve(&problem, &Options::default()) {
        Ok(Outcome::Impossible(reason)) => reason,
        other => panic!("{problem}: {other:?}"),
    }
}

#[test]
fn the_two_classic_boards_get_their_classic_arguments() {
    assert!(reason(Problem::board(3, 3)).to_string().contains("the cell 1,1, so it is cut off"));
    let four = reason(Problem::board(4, 4));
    assert_eq!(four.cells().collect_vec(), [(1, 1), (1, 2), (2, 1), (2, 2)].map(Cell::from));
    assert!(four.to_string().contains("6 parts"));
}

#[test]
fn colour_counts_and_four_row_boards_are_cuts() {
    let mut problems = vec![
        Problem::board(9, 9).closed(true),
        Problem::board(20, 20).hole((1, 2)).hole((18, 17)).hole((10, 10)).hole((5, 5)),
        Problem::board(4, 117).closed(true).start((1, 0)).end((2, 2)),
        Problem::board(401, 401).closed(true),
        Problem::board(7, 7).start((0, 1)),
        Problem::board(8, 8).start((0, 0)).end((7, 7)),
        Problem::board(8, 8).hole((0, 0)).hole((7, 7)),
        board(10, 10, "camel"),
        Problem::graph(7, iproduct!(1..=2, 3..=7)),
    ];
    for length in [5, 6, 11, 200] {
        problems.extend([Problem::board(4, length).closed(true), Problem::board(length, 4).start((3, 1))]);
        problems.extend([Problem::board(4, length).end((2, 2)), Problem::board(4, length).start((0, 0)).end((1, 2))]);
    }
    for problem in problems {
        assert_eq!(reason(problem).kind(), ReasonKind::Cut);
    }
}

#[test]
fn a_colour_count_speaks_of_colours_and_ends() {
    let star = Problem::graph(7, iproduct!(1..=2, 3..=7));
    for (problem, words) in [
        (Problem::board(8, 8).start((0, 0)).end((7, 7)), "But the start at 0,0 and the end at 7,7 are both light."),
        (Problem::board(7, 7).start((0, 1)), "must start and end on light. But the start at 0,1 is dark."),
        (Problem::board(7, 7).start((0, 0)).end((0, 1)), "But the end at 0,1 is dark."),
        (Problem::board(5, 5).closed(true), "But there are 13 light and 12 dark cells."),
        (
            board(3, 4, "wazir").hole((1, 0)).hole((2, 0)).start((2, 2)),
            "the start at 2,2 and the dead end at 0,0 are both",
        ),
        (star, "But there are 2 red and 5 blue vertices."),
    ] {
        let reason = reason(problem);
        let text = reason.to_string();
        assert!(text.starts_with("Every move changes colour") && text.contains(words), "{text}");
        assert_eq!(reason.kind(), ReasonKind::Cut);
    }
}

#[test]
fn weak_cells_are_shortages() {
    let one_move = reason(Problem::board(8, 8).closed(true).hole((1, 2)).hole((4, 4)));
    assert_eq!((one_move.kind(), one_move.cells().collect_vec()), (ReasonKind::Shortage, vec![Cell::Square(0, 0)]));

    // Vertices 7, 8 and 9 have two edges each, and all need vertex 1.
    let edges = iproduct!(1..=6, 1..=6).chain([(7, 1), (7, 2), (8, 1), (8, 3), (9, 1), (9, 4)]);
    let dependent = reason(Problem::graph(9, edges).closed(true));
    assert_eq!(
        (dependent.kind(), dependent.cells().collect_vec()),
        (ReasonKind::Shortage, [7, 8, 9].map(Cell::Vertex).to_vec())
    );
}

#[test]
fn a_cut_vertex_is_found_in_a_large_graph() {
    let ring = |first: usize| (0..51).map(move |i| (first + i, first + (i + 1) % 51));

    let cut = reason(
        Problem::graph(101, ring(1).chain(ring(51)).chain([(2, 50), (52, 101), (1, 50), (53, 101)])).closed(true),
    );
    assert_eq!(cut.cells().collect_vec(), [Cell::Vertex(51)]);
}

#[test]
fn contradictory_clues_are_named() {
    for (problem, cells, words) in [
        (board(5, 5, "wazir").clue((0, 0), 3).clue((4, 4), 5), 2, "shortest way between those cells takes 8"),
        (board(4, 4, "wazir").clue((0, 0), 3).clue((0, 1), 7), 2, "different colours"),
        (board(6, 6, "wazir").closed(true).clue((0, 0), 1).clue((5, 4), 34), 2, "takes 9"),
        (board(5, 5, "wazir").clue((2, 2), 8), 1, "that colour has 13 cells"),
    ] {
        let reason = reason(problem);
        assert_eq!((reason.kind(), reason.cells().len()), (ReasonKind::Clues, cells));
        assert!(reason.to_string().contains(words), "{reason}");
    }
}

#[test]
fn only_required_cells_count_against_a_tour() {
    let star = Problem::graph(7, [(1, 2), (2, 3), (1, 4), (4, 5), (1, 6), (6, 7), (2, 4)]);
    let triangles = [(1, 2), (2, 3), (3, 1), (3, 4), (4, 5), (5, 3), (3, 6), (6, 7), (7, 3)];
    let anywhere = |piece| board(6, 6, piece).optional_cells("*");
    for (problem, kind, words) in [
        (
            Problem::board(101, 101).closed(true).optional((0, 1)),
            ReasonKind::Cut,
            "5101 light cells, which takes 5101 dark. But there are only 5100.",
        ),
        (
            Problem::board(7, 7).start((0, 1)).optional((1, 0)),
            ReasonKind::Cut,
            "takes 24 dark. But there are only 23, besides the start at 0,1.",
        ),
        (anywhere("camel").start((0, 0)).end((0, 1)), ReasonKind::Cut, "must visit lie in 2 parts"),
        (
            Problem::graph(7, triangles).closed(true).optional_cells("1 2 3 4 6"),
            ReasonKind::Cut,
            "must visit then lie in 2 parts",
        ),
        (star.optional_cells("1 2 4 6"), ReasonKind::Shortage, "at each cell that it must visit"),
        (
            anywhere("knight").closed(true).hole((1, 2)).start((0, 0)),
            ReasonKind::Shortage,
            "needs 2 and can have only 1",
        ),
        (
            anywhere("king").closed(true).hole((5, 5)).start((0, 0)).symmetry(knightsat::Symmetry::Half),
            ReasonKind::Symmetry,
            "maps 0,0 to no cell",
        ),
    ] {
        let reason = reason(problem);
        assert!(reason.kind() == kind && reason.to_string().contains(words), "{:?}: {reason}", reason.kind());
    }
}

#[test]
fn a_reason_verifies_only_against_its_own_problem() {
    for (impossible, solvable) in [("4x4", "4x5"), ("8x8 --closed --hole 1,2 --hole 4,4", "8x8 --closed")] {
        let answer = common::output(&format!("solve {impossible} --format json"));
        let code = |problem| run(knightsat(&format!("verify {problem} -")).write_stdin(&*answer)).code;
        assert_eq!((code(impossible), code(solvable)), (0, 1));
    }
}

//! The best tour is the one that a plain search finds, and no bound ever passes it.

use std::time::Duration;

use fastrand::Rng;
use itertools::{Itertools, iproduct};
use knightsat::{
    Best, Engine, Format, Goal, Limit, Monitor, Options, Printer, Problem, Symmetry, best, evidence::verify_answer,
};
use proptest::{prop_assert_eq, proptest};

use crate::common::{as_json, assert_fails, knightsat, output, seeded, small};

type Square = (i64, i64);

const PIECES: [(&str, &[Square]); 4] =
    [("knight", &[(1, 2)]), ("wazir", &[(0, 1)]), ("king", &[(0, 1), (1, 1)]), ("0,1+1,2", &[(0, 1), (1, 2)])];

/// A small problem, with its rules stated a second time.
#[derive(Debug)]
struct Case {
    size: Square,
    piece: usize,
    cells: Vec<Square>,
    is_closed: bool,
    is_uncrossed: bool,
    is_symmetric: bool,
    start: Option<Square>,
    end: Option<Square>,
    third: Option<Square>,
    link: Option<(Square, Square)>,
    via: Vec<Square>,
}

impl Case {
    fn random(random: &mut Rng) -> Self {
        let piece = random.usize(..PIECES.len());
        let size = [(random.i64(3..=4), 4), (random.i64(1..=4), 4), (2, random.i64(2..=4)), (2, 4)][piece];
        let is_symmetric = random.u8(..6) == 0;
        let cells = iproduct!(0..size.0, 0..size.1).enumerate();
        let cells = cells.filter(|&(index, _)| index < 4 || is_symmetric || random.u8(..8) > 0).map(|(_, cell)| cell);
        let mut cells = cells.collect_vec();
        random.shuffle(&mut cells);
        let mut sometimes = |odds| random.u8(..odds) == 0;
        Self {
            size,
            piece,
            is_closed: sometimes(2),
            is_uncrossed: sometimes(4),
            is_symmetric,
            start: sometimes(4).then_some(cells[0]),
            end: sometimes(4).then_some(cells[1]),
            third: sometimes(8).then_some(cells[2]),
            link: sometimes(4).then_some((cells[1], cells[3])),
            via: [cells[3], cells[2]].into_iter().filter(|_| sometimes(3)).collect(),
            cells,
        }
    }

    fn problem(&self) -> Option<Problem> {
        let cell = |(row, col): Square| (row as usize, col as usize);
        let mut builder = Problem::board(self.size.0 as usize, self.size.1 as usize);
        builder =
            builder.piece(PIECES[self.piece].0.parse().unwrap()).closed(self.is_closed).uncrossed(self.is_uncrossed);
        let holes = iproduct!(0..self.size.0, 0..self.size.1).filter(|square| !self.cells.contains(square));
        builder = holes.fold(builder, |builder, hole| builder.hole(cell(hole)));
        builder = self.start.into_iter().fold(builder, |builder, start| builder.start(cell(start)));
        builder = self.end.into_iter().fold(builder, |builder, end| builder.end(cell(end)));
        builder = self.third.into_iter().fold(builder, |builder, third| builder.clue(cell(third), 3));
        builder = self.link.into_iter().fold(builder, |builder, (a, b)| builder.link(cell(a), cell(b)));
        builder = self.via.iter().fold(builder, |builder, &via| builder.via(cell(via)));
        if self.is_symmetric { builder.symmetry(Symmetry::Half) } else { builder }.build().ok()
    }

    fn is_move(&self, a: Square, b: Square) -> bool {
        let (down, across) = ((a.0 - b.0).abs(), (a.1 - b.1).abs());
        PIECES[self.piece].1.contains(&(down.min(across), down.max(across)))
    }

    /// The value of a path for a goal, if it obeys the rules.
    fn value(&self, path: &[Square], goal: &Goal) -> Option<usize> {
        let (first, last) = (path[0], path[path.len() - 1]);
        let fits = (*goal == Goal::Longest || path.len() == self.cells.len())
            && (!self.is_closed || (path.len() > 2 && self.is_move(last, first)))
            && self.start.is_none_or(|start| start == first)
            && self.end.is_none_or(|end| end == last)
            && self.third.is_none_or(|third| path.get(2) == Some(&third))
            && path.iter().filter(|cell| self.via.contains(cell)).eq(&self.via);
        let open = usize::from(!self.is_closed);
        let moves: Vec<(Square, Square)> =
            fits.then(|| path.iter().copied().circular_tuple_windows().take(path.len() - open).collect())?;
        let uses = |(a, b)| moves.contains(&(a, b)) || moves.contains(&(b, a));
        let opposite = |(row, col): Square| (self.size.0 - 1 - row, self.size.1 - 1 - col);
        let parts = |(a, b): (Square, Square), (c, d): (Square, Square)| {
            [c, d].map(|at| (b.0 - a.0) * (at.1 - a.1) - (b.1 - a.1) * (at.0 - a.0)).iter().product::<i64>() < 0
        };
        let crossings = || moves.iter().array_combinations().filter(|&[&a, &b]| parts(a, b) && parts(b, a)).count();
        let steps = moves.iter().map(|(a, b)| (b.0 - a.0, b.1 - a.1)).collect_vec();
        let obeys = self.link.is_none_or(uses)
            && (!self.is_symmetric || moves.iter().all(|&(a, b)| uses((opposite(a), opposite(b)))))
            && (!self.is_uncrossed || crossings() == 0);
        obeys.then(|| match goal {
            Goal::Longest => path.len(),
            Goal::Turns => {
                steps.iter().circular_tuple_windows().take(steps.len() - open).filter(|(a, b)| a != b).count()
            }
            _ => crossings(),
        })
    }

    fn optimum(&self, path: &mut Vec<Square>, goal: &Goal) -> Option<usize> {
        let mut values = Vec::from_iter(path.first().and_then(|_| self.value(path, goal)));
        for &next in &self.cells {
            if path.last().is_none_or(|&last| self.is_move(last, next)) && !path.contains(&next) {
                path.push(next);
                values.extend(self.optimum(path, goal));
                path.pop();
            }
        }
        if *goal == Goal::Longest { values.into_iter().max() } else { values.into_iter().min() }
    }
}

#[test]
fn every_engine_agrees_with_a_plain_search() {
    let mut random = Rng::with_seed(1);
    for _ in 0..300 {
        let case = Case::random(&mut random);
        let Some(problem) = case.problem() else { continue };
        for goal in [Goal::Longest, Goal::Turns, Goal::Crossings] {
            let optimum = case.optimum(&mut Vec::new(), &goal).map(|optimum| optimum as i64);
            for engine in [Engine::Auto, Engine::Lp, Engine::Sweep, Engine::Backtrack] {
                let answer = best(&problem, goal.clone(), &Options::default().engine(engine)).unwrap();
                let may_be_stuck =
                    engine == Engine::Sweep || (engine == Engine::Lp && (case.third.is_some() || !case.via.is_empty()));
                let context = format!("{goal} by {engine} of {case:?}: {answer:?}");
                match (&answer, optimum) {
                    (Best::Optimal(record), Some(optimum)) => {
                        assert_eq!((record.value(), record.bound()), (optimum, optimum), "{context}");
                    }
                    (Best::Impossible(_), None) => continue,
                    // These engines ignore some rules, and their bounds must hold all the same.
                    (Best::Found(record, Limit::Stuck), Some(optimum)) if may_be_stuck => {
                        let (value, bound) = (record.value(), record.bound());
                        assert!((value.min(bound)..=value.max(bound)).contains(&optimum), "{context}");
                    }
                    (Best::Unknown(Limit::Stuck), _) if may_be_stuck => continue,
                    _ => panic!("the optimum is {optimum:?} for {context}"),
                }
                let mut stored = Vec::new();
                Printer::new(&problem, Format::Json).unwrap().best(&answer, &mut stored).unwrap();
                let verdict = verify_answer(&problem, &Options::default(), &stored[..]);
                let is_unchecked = String::from_utf8_lossy(&stored).contains(r#""bound_kind":"search""#);
                assert_eq!(verdict.is_ok(), !is_unchecked, "{context}");
                assert!(verdict.err().is_none_or(|fault| fault.to_string().contains("not checked")), "{context}");
            }
        }
    }
}

#[test]
fn the_longest_path_of_a_graph_is_that_of_backtracking() {
    let mut random = Rng::with_seed(2);
    for _ in 0..300 {
        let size = random.usize(1..14);
        let edges =
            (0..random.usize(..3 * size)).map(|_| (random.usize(1..=size), random.usize(1..=size))).collect_vec();
        let builder = if random.bool() { Problem::graph(size, edges) } else { Problem::digraph(size, edges) };
        let problem = builder.closed(random.bool()).build().unwrap();
        let [auto, backtracked] = [Engine::Auto, Engine::Backtrack].map(|engine| {
            let answer = best(&problem, Goal::Longest, &Options::default().engine(engine)).unwrap();
            answer.record().map(|record| (record.value(), record.bound()))
        });
        assert_eq!(auto, backtracked, "{problem:?}");
    }
}

/// Backtracking prunes by bundles of crossing moves and by symmetry, and the sweep does neither.
#[test]
fn the_longest_uncrossed_path_is_that_of_the_sweep() {
    let mut random = Rng::with_seed(3);
    for _ in 0..150 {
        // The last two take the wider word.
        let (rows, cols, piece, holes) = [
            (5, 5, "knight", 0),
            (5, 6, "knight", 3),
            (3, 4, "king", 1),
            (6, 6, "camel", 2),
            (9, 8, "knight", 36),
            (4, 17, "knight", 30),
        ][random.usize(..6)];
        let mut cells = iproduct!(0..rows, 0..cols).collect_vec();
        random.shuffle(&mut cells);
        let is_closed = random.bool();
        let mut board = Problem::board(rows, cols).piece(piece.parse().unwrap()).closed(is_closed).uncrossed(true);
        board = cells[2..2 + holes].iter().fold(board, |board, &hole| board.hole(hole));
        board = if random.bool() { board.start(cells[0]) } else { board };
        board = if random.bool() && !is_closed { board.end(cells[1]) } else { board };
        let problem = board.build().unwrap();
        let [swept, backtracked] = [Engine::Sweep, Engine::Backtrack].map(|engine| {
            let answer = best(&problem, Goal::Longest, &Options::default().engine(engine)).unwrap();
            answer.record().map(|record| (record.value(), record.bound()))
        });
        assert_eq!(swept, backtracked, "{problem:?}");
    }
}

/// The states that have the most moves also have more paths than the last rows can join up.
#[test]
fn a_narrow_beam_finishes_a_long_uncrossed_path_on_a_wide_board() {
    let answer = as_json("best 16x16 --uncrossed --engine sweep --memory-limit 2M");
    assert!(answer["value"].as_u64() > Some(160), "{}", answer["value"]);
}

#[test]
fn a_single_waypoint_is_on_the_longest_path() {
    assert!(output("best 3x3 --via 1,1").starts_with("Optimal: a path of 1 cell"));
    let (problem, mut stored) = (Problem::board(3, 3).build().unwrap(), Vec::new());
    let ring = best(&problem, Goal::Longest, &Options::default()).unwrap();
    Printer::new(&problem, Format::Json).unwrap().best(&ring, &mut stored).unwrap();
    let fault = verify_answer(&Problem::board(3, 3).via((1, 1)).build().unwrap(), &Options::default(), &stored[..]);
    assert!(fault.unwrap_err().to_string().contains("the waypoint 1,1 is left out"));
}

#[test]
fn clues_that_clash_rule_out_every_path() {
    for clues in ["--clue 3,3=40 --clue 3,4=44", "--start 0,0 --clue 3,3=20 --closed"] {
        assert!(output(&format!("best 8x8 {clues}")).contains("every move changes colour"), "{clues}");
    }
}

#[test]
fn a_cancelled_search_claims_nothing() {
    let (problem, monitor) = (Problem::board(8, 8).build().unwrap(), Monitor::default());
    monitor.cancel();
    for options in [Options::default().monitor(&monitor), Options::default().time_limit(Duration::ZERO)] {
        assert!(matches!(best(&problem, Goal::Turns, &options).unwrap(), Best::Unknown(_)));
    }
}

#[test]
fn a_limit_leaves_the_best_so_far() {
    let ran = assert_fails(
        &mut knightsat("best 8x8 --closed --engine sweep --memory-limit 1M --goal crossings"),
        3,
        "memory",
    );
    assert!(ran.out.starts_with("Best so far"), "{}", ran.out);
}

#[test]
fn a_goal_with_no_meaning_is_bad_input() {
    for (arguments, cause) in [
        ("models/petersen.col --goal turns", "only on a board"),
        ("5x5 --shape torus --goal crossings", "only in the plane"),
    ] {
        assert_fails(&mut knightsat(&format!("best {arguments}")), 2, cause);
    }
}

#[test]
fn stored_answers_verify_and_false_claims_do_not() {
    assert!(output("verify 4x4 tests/fixtures/v3/best-cut.json").contains("none has more than 15"));
    assert_fails(&mut knightsat("verify 6x6 --closed tests/fixtures/v3/best-search.json"), 3, "with 32 turns, but");
    assert_fails(knightsat("verify 4x4 -").write_stdin(output("best 4x4")), 3, "a path of 15 cells, but");
    for format in ["matrix", "csv", "moves", "chess"] {
        let path = output(&format!("best 4x4 --format {format}"));
        assert_fails(knightsat("verify 4x4 -").write_stdin(path), 1, "visits 15 of 16");
    }
    let (problem, stored) = (Problem::board(4, 4).build().unwrap(), include_str!("../fixtures/v3/best-cut.json"));
    for (truth, lie) in [("\"value\":15", "\"value\":14"), ("\"bound\":15", "\"bound\":16"), ("\"cut\"", "\"colours\"")]
    {
        assert!(verify_answer(&problem, &Options::default(), stored.replace(truth, lie).as_bytes()).is_err(), "{lie}");
    }
}

#[test]
fn a_symmetry_turns_about_the_centre_whichever_corner_is_missing() {
    for corner in ["a1", "a5", "e1", "e5"] {
        assert_eq!(as_json(&format!("best 5x5 --symmetry half --hole {corner}"))["value"], 23, "{corner}");
    }
}

#[test]
fn a_clue_keeps_its_number_on_the_longest_path() {
    assert_eq!(as_json("best 3x4 --piece wazir --clue 0,0=1 --clue 1,1=12")["status"], "impossible");
    assert_eq!(as_json("best 3x4 --piece wazir --start 0,0 --end 1,1")["value"], 11);
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn the_longest_tour_under_any_rules_is_that_of_a_plain_search(small in small::any_problem()) {
        if small.problem.has_optional_cells() {
            let found = best(&small.problem, Goal::Longest, &Options::default()).unwrap();
            prop_assert_eq!(found.record().map(|record| record.value() as usize), small.numberings.iter().map(Vec::len).max());
        }
    }
}

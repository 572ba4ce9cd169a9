//! Random tours are tours, reach all that a plain search finds, and are as even as they claim.

use std::collections::{BTreeSet, HashMap, HashSet};

use itertools::Itertools;
use knightsat::{Cell, Engine, Options, Outcome, Problem, Symmetry, Tour, count, sample, solve};
use proptest::prelude::*;

use crate::common::{assert_fails, board, knightsat, output, run, seeded, small};

fn drawn(problem: &Problem, engine: Engine, tours: usize) -> Vec<Tour> {
    sample(problem, &Options::default().engine(engine).seed(1).threads(1)).take(tours).try_collect().unwrap()
}

fn moves(problem: &Problem, tour: &Tour) -> BTreeSet<[Cell; 2]> {
    let moves = tour.cells().collect_vec().into_iter().circular_tuple_windows();
    moves.take(problem.cell_count() - usize::from(!problem.is_closed())).map(|(a, b)| [a.min(b), a.max(b)]).collect()
}

/// Whether Pearson's statistic is within five standard deviations of what even draws give.
fn is_even(times: impl Iterator<Item = usize>, kinds: usize, each: usize) -> bool {
    let spread: usize = times.pad_using(kinds, |_| 0).map(|times| times.abs_diff(each).pow(2)).sum();
    (spread as f64 / each as f64) < kinds as f64 + 5.0 * (2.0 * kinds as f64).sqrt()
}

proptest! {
    #![proptest_config(seeded(120))]

    #[test]
    fn a_small_problem_is_drawn_evenly(case in small::mixed()) {
        let all: HashSet<_> = case.numberings.iter().map(|order| case.identity(order, false)).collect();
        let each = if all.len() > 100 { 2 } else { 20 };
        let tours = drawn(&case.problem, Engine::Auto, each * all.len().max(1));
        prop_assert_eq!(tours.len(), each * all.len());
        prop_assert!(tours.iter().all(|tour| tour.is_uniform() == Some(true)));
        let times = tours.iter().map(|tour| case.identity(&tour.cells().collect_vec(), false)).counts();
        prop_assert!(times.keys().all(|tour| all.contains(tour)));
        prop_assert!(all.is_empty() || is_even(times.into_values(), all.len(), each));
    }

    #[test]
    fn mixing_keeps_every_rule(case in small::mixed()) {
        let tours = drawn(&case.problem, Engine::Mix, 5);
        prop_assert_eq!(tours.len(), if case.numberings.is_empty() { 0 } else { 5 });
        for tour in tours {
            prop_assert!(case.numberings.contains(&tour.cells().collect()) && tour.is_uniform() == Some(false));
        }
    }
}

#[test]
fn a_folded_board_is_drawn_evenly() {
    for builder in [
        board(6, 6, "knight").closed(true).symmetry(Symmetry::Half),
        board(4, 4, "king").closed(true).symmetry(Symmetry::Quarter),
        board(3, 4, "king").closed(true).symmetry(Symmetry::Half),
        board(3, 4, "king").symmetry(Symmetry::LeftRight),
    ] {
        let problem = builder.build().unwrap();
        let total = count(&problem, &Options::default()).unwrap().to_u128().unwrap() as usize;
        let times = drawn(&problem, Engine::Sweep, 30 * total).iter().map(|tour| moves(&problem, tour)).counts();
        assert!(times.len() == total && is_even(times.into_values(), total, 30), "{problem}");
    }
}

#[test]
fn mixing_reaches_every_tour_about_as_often() {
    let arcs = (1..=6).cartesian_product(1..=6).filter(|(from, to)| (from + 2 * to) % 5 != 0);
    for builder in [
        board(3, 4, "wazir"),
        board(4, 6, "wazir").closed(true),
        board(4, 5, "wazir").start((0, 0)).end((3, 4)).link((2, 2), (2, 3)),
        board(5, 6, "wazir").closed(true).symmetry(Symmetry::LeftRight),
        board(4, 4, "wazir").via((0, 0)).via((1, 2)).via((3, 3)).via((2, 0)),
        board(3, 3, "king").closed(true).uncrossed(true),
        Problem::digraph(6, arcs).closed(true),
    ] {
        let problem = builder.build().unwrap();
        let total = count(&problem, &Options::default()).unwrap().to_u128().unwrap() as usize;
        let mut times = HashMap::new();
        for tour in drawn(&problem, Engine::Mix, 40 * total) {
            let after_the_first = tour.cells().chain(tour.cells()).skip_while(|&cell| cell != Cell::Vertex(1)).nth(1);
            *times.entry((moves(&problem, &tour), after_the_first)).or_insert(0) += 1;
        }
        assert!(times.len() == total && times.values().all(|times| (10..120).contains(times)), "{problem}: {times:?}");
    }
}

#[test]
fn mixing_reaches_every_tour_of_a_digraph() {
    let (mut random, mut tours_in_all) = (fastrand::Rng::with_seed(1), 0);
    for _ in 0..150 {
        let vertices = random.usize(2..=9);
        let arcs = (1..=vertices).cartesian_product(1..=vertices).filter(|_| random.usize(..2 * vertices) < 7);
        let graph = Problem::digraph(vertices, arcs.collect_vec()).closed(random.bool());
        let problem = if random.u8(..4) == 0 { graph.start(1) } else { graph }.build().unwrap();
        let total = count(&problem, &Options::default()).unwrap().to_u128().unwrap() as usize;
        if total > 60 {
            continue;
        }
        let arcs_of = |tour: Tour| {
            let arcs = tour.cells().collect_vec().into_iter().circular_tuple_windows::<(_, _)>();
            arcs.take(vertices - usize::from(!problem.is_closed())).sorted().collect_vec()
        };
        let draws = sample(&problem, &Options::default().engine(Engine::Mix).threads(1)).take(200 * total);
        assert_eq!(draws.map(|tour| arcs_of(tour.unwrap())).unique().take(total).count(), total, "{problem:?}");
        tours_in_all += total;
    }
    assert!(tours_in_all > 500);
}

#[test]
fn the_seed_varies_the_tour_of_each_engine() {
    use Engine::*;
    let problem = Problem::board(6, 6).closed(true).build().unwrap();
    for engine in [Auto, SatEdge, Merge, Backtrack, Branch, Mix] {
        let tour = |seed| match solve(&problem, &Options::default().engine(engine).seed(seed).threads(1)).unwrap() {
            Outcome::Found(tour) => Some(moves(&problem, &tour)),
            _ => None,
        };
        assert!((0..40).filter_map(tour).unique().count() >= 30, "{engine}");
    }
}

#[test]
fn the_output_says_whether_it_is_uniform() {
    assert!(output("sample 5x5").starts_with("Tour 1: uniform\n"));
    assert!(output("sample 5x5 --format json").ends_with(",\"uniform\":true}\n"));
    let mixed = output("sample 20x20 --closed --limit 2 --seed 3");
    assert!(mixed.contains("Tour 2: not exactly uniform\n"));
    assert_eq!(mixed, output("sample 20x20 --closed --limit 2 --seed 3"));
    assert_eq!(run(knightsat("verify 20x20 --closed -").write_stdin(mixed)).code, 0);
    assert_fails(&mut knightsat("sample 20x20 --format moves"), 0, "not exactly uniform");
    assert_fails(&mut knightsat("sample 4x4"), 0, "there is no tour");
    assert_fails(&mut knightsat("sample 20x20 --engine sweep"), 3, "too wide");
}

#[test]
fn tours_of_one_cell_are_drawn_as_often_as_others() {
    let problem = board(2, 3, "wazir").optional_cells("*").require("visit(*) <= 3").build().unwrap();
    let undirected =
        |tour: &Tour| tour.cells().collect_vec().min(tour.cells().collect_vec().into_iter().rev().collect());
    // There are 6 cells, 7 moves and 10 pairs of moves that meet.
    let times = drawn(&problem, Engine::Sweep, 100 * 23).iter().map(undirected).counts();
    assert!(times.len() == 23 && is_even(times.into_values(), 23, 100));
}

//! On small random problems of every shape and rule, each engine, the count and the list agree with
//! a plain search.

use std::collections::BTreeSet;

use itertools::{Itertools, iproduct};
use knightsat::{
    Cell, Engine, Error, Limit, Options, Outcome, Stop, cnf::AtMostOne, count, evidence::verify_file, sample, solve,
    tours,
};
use proptest::prelude::*;

use crate::common::{
    has_tour, seeded,
    small::{self, Small, Wish},
};

fn engine(engine: Engine) -> Options {
    Options::default().engine(engine).threads(1)
}

fn listed(small: &Small, options: &Options) -> Vec<Vec<Cell>> {
    tours(&small.problem, options).map(|tour| tour.unwrap().cells().collect()).collect()
}

fn counted(small: &Small, options: &Options) -> usize {
    count(&small.problem, options).unwrap().to_u128().unwrap() as usize
}

fn may_count_steps(small: &Small) -> bool {
    !small.pins.is_empty() || small.end.is_some() || small.has(|wish| matches!(wish, Wish::Magic(_)))
}

/// The classes of a flat board without rules: tours with the same least image are one.
fn classes(small: &Small) -> usize {
    let image = |order: &[Cell], (swaps, down, across): (bool, isize, isize)| {
        let turned = order.iter().map(|&cell| match cell {
            Cell::Square(row, col) if swaps => (col as isize * across, row as isize * down),
            Cell::Square(row, col) => (row as isize * down, col as isize * across),
            _ => unreachable!(),
        });
        let turned = turned.collect_vec();
        let (top, left) = (turned.iter().map(|at| at.0).min().unwrap(), turned.iter().map(|at| at.1).min().unwrap());
        let cells = turned.iter().map(|&(row, col)| Cell::Square((row - top) as usize, (col - left) as usize));
        small.identity(&cells.collect_vec(), false)
    };
    let least = |order: &Vec<Cell>| iproduct!([false, true], [1, -1], [1, -1]).map(|turn| image(order, turn)).min();
    small.numberings.iter().map(least).unique().count()
}

proptest! {
    #![proptest_config(seeded(900))]

    #[test]
    fn every_engine_gives_the_right_verdict_or_none(small in small::any_problem(), seed in 0..2u64) {
        let (problem, exists) = (&small.problem, !small.numberings.is_empty());
        let mut complete = vec![engine(Engine::Auto), engine(Engine::Backtrack).seed(seed), engine(Engine::Sat).cross_check(true)];
        complete.extend([AtMostOne::Pairwise, AtMostOne::Sequential].map(|style| engine(Engine::SatStep).at_most_one(style)));
        complete.extend((small.cells.len() <= 8).then(|| engine(Engine::Permutations)));
        for options in complete {
            prop_assert_eq!(has_tour(problem, &options), exists, "{:?}", options);
        }
        for name in [Engine::SatEdge, Engine::Greedy, Engine::Reason, Engine::Merge, Engine::Tiles, Engine::Branch, Engine::Sweep, Engine::Reroute, Engine::Mix, Engine::Parts, Engine::Beam] {
            match solve(problem, &engine(name)) {
                Err(Error::Input(_)) => prop_assert!(name == Engine::SatEdge && may_count_steps(&small)),
                Ok(Outcome::Unknown(Stop { limit: Limit::Stuck, .. })) => prop_assert!(name != Engine::SatEdge),
                Ok(Outcome::Found(_)) => prop_assert!(exists, "{}", name),
                Ok(Outcome::Impossible(_)) => prop_assert!(!exists, "{}", name),
                other => prop_assert!(false, "{}: {:?}", name, other),
            }
        }
    }

    #[test]
    fn counts_and_lists_have_each_tour_once(small in small::any_problem(), directed: bool) {
        let expected: BTreeSet<_> = small.numberings.iter().map(|order| small.identity(order, directed)).collect();
        let mut engines = vec![Engine::Auto, Engine::Backtrack];
        if expected.len() < 60 {
            engines.push(Engine::SatStep);
            engines.extend((!may_count_steps(&small)).then_some(Engine::SatEdge));
            engines.extend((small.cells.len() <= 7).then_some(Engine::Permutations));
        }
        for name in engines {
            let options = engine(name).directed(directed);
            let listed = listed(&small, &options).iter().map(|order| small.identity(order, directed)).sorted().collect_vec();
            prop_assert_eq!(counted(&small, &options), expected.len(), "{}", name);
            prop_assert!(listed.iter().eq(&expected), "{} lists {:?}", name, listed);
        }
    }

    #[test]
    fn the_sweep_counts_and_draws_the_tours_of_a_plain_search(small in small::any_problem(), directed: bool) {
        let expected: BTreeSet<_> = small.numberings.iter().map(|order| small.identity(order, directed)).collect();
        let (options, total) = (engine(Engine::Sweep).directed(directed), expected.len());
        if let Err(Error::GaveUp { limit: Limit::Stuck, .. }) = count(&small.problem, &options) {
            let is_too_small = small.cells.len() < 3;
            let is_beyond_it = |wish: &Wish| matches!(wish, Wish::Symmetry(_));
            prop_assert!(is_too_small || may_count_steps(&small) || small.has(is_beyond_it) || small.cells.len() > 12);
            return Ok(());
        }
        prop_assert_eq!(counted(&small, &options), total);
        if small.has(|wish| matches!(wish, Wish::Symmetry(_))) && small.has(|wish| matches!(wish, Wish::Require(..) | Wish::Uncrossed)) {
            // The sweep counts on a folded board with sums, but cannot draw from it.
            return Ok(());
        }
        // So many draws seldom miss any of a few tours, and they are seeded.
        let draws = sample(&small.problem, &engine(Engine::Sweep)).take(if total <= 20 { 22 * total + 1 } else { 20 });
        let drawn: BTreeSet<_> = draws.map(|tour| small.identity(&tour.unwrap().cells().collect_vec(), directed)).collect();
        let is_complete = drawn == expected || total > 20;
        prop_assert!(drawn.is_subset(&expected) && is_complete);
    }

    #[test]
    fn classes_are_counted_listed_and_cross_checked(small in small::any_problem()) {
        prop_assume!(!matches!(small.recipe.ground, small::Ground::Graph { .. }));
        let options = engine(Engine::Auto).up_to_symmetry(true);
        let is_quick = small.numberings.len() < 300;
        prop_assert_eq!(counted(&small, &options.clone().cross_check(is_quick)), listed(&small, &options).len());
    }
}

proptest! {
    #![proptest_config(seeded(250))]

    #[test]
    fn classes_of_flat_boards_are_those_of_their_least_images(small in small::plain()) {
        if small.pins.is_empty() || (small.recipe.closed && small.pins.len() == 1) {
            prop_assert_eq!(counted(&small, &engine(Engine::Auto).up_to_symmetry(true)), classes(&small));
        }
    }

    #[test]
    fn each_impossible_problem_has_a_proof(small in small::any_problem(), name in prop_oneof![Just(Engine::SatStep), Just(Engine::Sat)]) {
        if small.numberings.is_empty() && small.cells.len() <= 12 {
            let (folder, options) = (tempfile::tempdir().unwrap(), engine(name));
            let Ok(Outcome::Impossible(mut reason)) = solve(&small.problem, &options) else { panic!("a tour") };
            reason.prove(&small.problem, &options, &folder).unwrap();
            verify_file(&small.problem, &options, &folder).unwrap();
        }
    }
}

//! Counts that are split by a sum, or by each move, end or cell, agree with a plain search.

use std::collections::BTreeMap;

use itertools::Itertools;
use knightsat::{Cell, Each, Engine, Error, Key, Limit, Options, Problem, Sum, count, tours};
use proptest::prelude::*;

use crate::common::{
    self, output, seeded,
    small::{self, Ground, Small},
};

type Rows = BTreeMap<Key, u128>;

/// The rows that have a tour, unless the engine declines.
fn counted(problem: &Problem, options: &Options) -> Option<Rows> {
    match count(problem, options) {
        Err(Error::GaveUp { limit: Limit::Stuck, .. }) => None,
        counted => Some(rows(&counted.unwrap())),
    }
}

fn rows(count: &knightsat::Count) -> Rows {
    count.split().unwrap().map(|(key, tours)| (key, tours.to_u128().unwrap())).filter(|row| row.1 > 0).collect()
}

fn tallied(keys: impl Iterator<Item = Key>) -> Rows {
    keys.counts().into_iter().map(|(key, tours)| (key, tours as u128)).collect()
}

fn keys(tour: &[Cell], each: Each, closed: bool, is_directed: bool) -> Vec<Key> {
    let moves = tour.iter().copied().circular_tuple_windows().take(tour.len() - usize::from(!closed));
    match each {
        Each::Move => {
            moves.map(|(a, b)| if is_directed || a < b { Key::Move(a, b) } else { Key::Move(b, a) }).collect()
        }
        Each::End => [tour[0], tour[tour.len() - 1]].into_iter().dedup().filter(|_| !closed).map(Key::Cell).collect(),
        _ => tour.iter().copied().map(Key::Cell).collect(),
    }
}

fn distinct(small: &Small, directed: bool) -> impl Iterator<Item = &Vec<Cell>> {
    small.numberings.iter().unique_by(move |order| small.identity(order, directed))
}

/// Each engine gives the rows. Only the sweep may decline.
fn assert_all_engines_give(expected: &Rows, small: &Small, options: Options) {
    let by_sat = (small.numberings.len() < 40).then_some(Engine::SatStep);
    for engine in [Engine::Auto, Engine::Sweep, Engine::Backtrack].into_iter().chain(by_sat) {
        let rows = counted(&small.problem, &options.clone().engine(engine).threads(1));
        assert!(
            rows.as_ref().map_or(engine == Engine::Sweep, |rows| rows == expected),
            "{engine}: {rows:?}, not {expected:?}"
        );
    }
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn each_move_end_and_cell_has_the_tours_of_a_plain_search(small in small::any_problem(), directed: bool) {
        let is_directed = matches!(small.recipe.ground, Ground::Graph { is_directed: true, .. });
        for each in [Each::Move, Each::End, Each::Visit] {
            let all = distinct(&small, directed).flat_map(|tour| keys(tour, each, small.recipe.closed, is_directed));
            assert_all_engines_give(&tallied(all), &small, Options::default().each(each).directed(directed));
        }
    }

    #[test]
    fn each_value_of_a_sum_has_the_tours_of_a_plain_search(small in small::any_problem(), terms in small::terms(), directed: bool) {
        let sum = small.sum(&terms);
        let options = Options::default().by(format!("7 {sum}")).directed(directed);
        // The sum may have no meaning on this shape, or name a move that a rule has taken away.
        if !matches!(count(&small.problem, &options), Err(Error::Input(_))) {
            let value = small.valuation(&sum);
            let expected = tallied(distinct(&small, directed).map(|tour| Key::Value(7 + value(tour))));
            assert_all_engines_give(&expected, &small, options.clone());
            let mut parts = Sum::default();
            for shard in ["1/2", "2/2"] {
                parts.add(&count(&small.problem, &options.clone().shard(shard.parse().unwrap())).unwrap()).unwrap();
            }
            prop_assert_eq!(rows(&parts.total().unwrap()), expected);
        }
    }
}

#[test]
fn the_sweep_back_goes_through_the_junctions_of_a_tree() {
    let (mut random, mut trees) = (fastrand::Rng::with_seed(2), 0);
    for _ in 0..12 {
        // A Halin graph: a random binary tree, and a ring through its leaves.
        let (mut leaves, mut edges) = (vec![2, 3, 4], vec![(1, 2), (1, 3), (1, 4)]);
        for new in (5..150).step_by(2) {
            let at = random.usize(..leaves.len());
            edges.extend([(leaves[at], new), (leaves[at], new + 1)]);
            leaves.splice(at..=at, [new, new + 1]);
        }
        edges.extend(leaves.into_iter().circular_tuple_windows::<(_, _)>());
        let (problem, monitor) =
            (Problem::graph(150, edges).closed(true).build().unwrap(), knightsat::Monitor::default());
        let rows = counted(&problem, &Options::default().each(Each::Move).engine(Engine::Sweep).monitor(&monitor));
        let listed = tours(&problem, &Options::default()).map(|tour| tour.unwrap().cells().collect_vec());
        assert_eq!(rows, Some(tallied(listed.flat_map(|tour| keys(&tour, Each::Move, true, false)))));
        trees += usize::from(!monitor.statistics().figures.contains(&("branches", 1)));
    }
    assert!(trees > 0);
}

#[test]
fn a_folded_board_is_split_and_constrained_as_a_search_finds() {
    let mut with_tours = 0;
    for (board, symmetries) in [
        ("6x6 --closed", &["half", "quarter"][..]),
        ("5x5", &["half"]),
        ("4x4 --piece king --closed", &["half", "quarter", "diagonal"]),
        ("3x4 --piece king", &["half", "left-right", "top-bottom"]),
        ("3x4 --piece king --closed", &["half", "left-right", "top-bottom"]),
        ("3x3 --piece king --link 0,0-1,1", &["half", "diagonal"]),
    ] {
        for (symmetry, more) in symmetries.iter().cartesian_product([
            "--each move",
            "--each end --require turn(*)>=7",
            "--by 3*acute(*)-straight(a1:b3)+5*end(a1:c1)",
            "--by crossings-2*border(a1:b2)",
            "--by inside(a1:b3) --require right(*)=0",
            "--uncrossed",
        ]) {
            let by = |engine| output(&format!("count {board} --symmetry {symmetry} {more} --engine {engine}"));
            let swept = by("sweep");
            assert_eq!(swept, by("backtrack"), "{board} {symmetry} {more}");
            with_tours += usize::from(swept.lines().any(|line| !line.ends_with('0')));
        }
    }
    assert!(with_tours > 40, "{with_tours}");
}

/// The counts have several limbs, and the sweep back works most layers out again.
#[test]
fn a_move_of_a_long_board_has_the_tours_that_a_link_leaves() {
    for problem in ["3x100 --closed", "3x70 --require straight(*)<=2", "4x40 --piece wazir --optional *"] {
        let lines = output(&format!("count {problem} --each move"));
        for (name, tours) in lines.lines().step_by(97).filter_map(|line| line.split_once(' ')) {
            assert_eq!(output(&format!("count {problem} --link {name}")).trim(), tours, "{problem} {name}");
        }
    }
}

#[test]
fn passes_and_threads_change_no_row() {
    let ran =
        common::run(&mut common::knightsat("count 6x7 --closed --each move --engine sweep --memory-limit 1M --stats"));
    assert!(ran.code == 0 && !ran.err.contains("passes: 1\n"), "{}", ran.err);
    assert_eq!(ran.out, output("count 6x7 --closed --each move --threads 1"));
}

#[test]
fn rows_are_lines_of_text_or_json() {
    let rook = "--piece wazir --closed";
    assert_eq!(output(&format!("count 4x3..4 {rook} --by -turn(*)")), "4x3 -8 2\n4x4 -12 2\n4x4 -8 4\n");
    assert_eq!(output(&format!("count 3x3..4 {rook} --by 1")), "3x4 1 2\n");
    assert_eq!(output("count 1x3 --piece wazir --start a1 --each end"), "a1 1\nb1 0\nc1 1\n");
    let json = |more: &str| output(&format!("count 1x2 --piece wazir --format json {more}"));
    let answer =
        |rest: &str| format!("{{\"version\":1,\"status\":\"counted\",\"count\":\"1\",{rest},\"count\":\"1\"}}]}}\n");
    assert_eq!(json("--each move"), answer(r#""each":"move","counts":[{"move":[[0,0],[0,1]]"#));
    assert_eq!(json("--by end(*)"), answer(r#""by":"end(*)","counts":[{"value":2"#));
}

#[test]
fn stored_shards_add_up_by_value_unless_their_sums_differ() {
    let part = |sum: &str, shard: &str| output(&format!("count 6x6 --closed --by {sum} --shard {shard} --format json"));
    let add_up = |parts: [String; 2]| common::run(common::knightsat("sum -").write_stdin(parts.concat()));
    for sum in ["turn(*)", "turn(*)+100000000000000000"] {
        assert_eq!(add_up([part(sum, "1/2"), part(sum, "2/2")]).out, output(&format!("count 6x6 --closed --by {sum}")));
    }
    assert!(add_up([part("turn(*)", "1/2"), part("right(*)", "2/2")]).err.contains("another count"));
}

#[test]
fn what_cannot_be_split_is_refused() {
    for (arguments, cause) in [
        ("--by turn(*) --each move", "exclude each other"),
        ("--by turn(*)=3", "no comparison"),
        ("--by turn(*) --up-to-symmetry", "classes cannot be split"),
        ("--each move --shard 1/2", "takes no shard"),
        ("--by turn(*) --format svg", "only a count by --each"),
    ] {
        common::assert_fails(&mut common::knightsat(&format!("count 5x5 {arguments}")), 2, cause);
    }
}

#[test]
fn a_heat_map_shades_each_row_and_has_a_scale() {
    let picture = output("count 5x5 --each end --format svg");
    let document = roxmltree::Document::parse(&picture).unwrap();
    let fill = |title: &str| {
        let title = document.descendants().find(|node| node.is_element() && node.text().map(str::trim) == Some(title));
        title?.parent()?.attribute("fill")
    };
    let scale = document.descendants().find(|node| node.attribute("class") == Some("scale")).unwrap();
    let swatches = scale.children().filter_map(|node| node.attribute("fill")).collect_vec();
    assert_eq!(
        [fill("0,2: 56"), fill("0,0: 304"), fill("0,1: 0")],
        [Some(swatches[0]), swatches.last().copied(), None]
    );
    let ticks = scale.descendants().filter(|node| node.has_tag_name("text")).filter_map(|node| node.text());
    assert_eq!(ticks.map(str::trim).collect_vec(), ["6.48%", "20.8%", "35.2%"]);
}

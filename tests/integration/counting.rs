//! Counts and lists agree with published values and with a plain search.

use std::time::Duration;

use itertools::Itertools;
use knightsat::{Engine, Error, Limit, Options, Problem, ProblemBuilder, Shape, count, tours};

use crate::common::{self, output};

#[test]
fn published_values_hold() {
    for (source, problem, published) in [
        ("OEIS A001230", "6x6 --closed", "9862"),
        ("OEIS A165134", "5x5 --directed", "1728"),
        ("OEIS A165134", "6x6 --directed", "6637920"),
        ("OEIS A070030", "3x46 --closed", "10145938076107491328"),
        ("OEIS A079137", "24x4", "12270473056485396"),
        ("OEIS A175855", "5x36 --closed", "7165079447164571822068029945303172129766"),
        ("OEIS A175881", "6x8 --closed", "55488142"),
        ("OEIS A003763", "10x10 --closed --piece wazir", "467260456608"),
        ("OEIS A007764", "10x10 --piece wazir --optional * --start 0,0 --end 9,9", "41044208702632496804"),
        ("OEIS A140517", "11x11 --piece wazir --optional * --closed", "988808811046283595068099"),
        ("OEIS A003763", "8x8 --closed --piece wazir --optional * --require visit(*)=64", "4638576"),
        ("OEIS A169769", "3x14 --closed --up-to-symmetry", "396"),
        ("OEIS A328341", "4x7 --up-to-symmetry", "1603"),
        ("OEIS A209077", "6x6 --closed --piece wazir --up-to-symmetry", "149"),
    ] {
        assert_eq!(output(&format!("count {problem}")).trim(), published, "{problem} ({source})");
    }
}

#[test]
fn the_sweep_agrees_with_backtracking_on_random_graphs() {
    let mut random = fastrand::Rng::with_seed(1);
    let mut with_tours = 0;
    for _ in 0..60 {
        let vertices = random.usize(8..26);
        let chords = (0..vertices).map(|_| (random.usize(1..=vertices), random.usize(1..=vertices))).collect_vec();
        let problem = Problem::graph(vertices, (1..=vertices).tuple_windows().chain(chords))
            .closed(random.bool())
            .build()
            .unwrap();
        let counted = count(&problem, &Options::default()).unwrap().to_u128().unwrap();
        assert_eq!(counted, tours(&problem, &Options::default()).count() as u128);
        with_tours += usize::from(counted > 0);
    }
    assert!(with_tours > 30);
}

/// The boards are too large for a plain search, and need each width of state.
#[test]
fn running_sums_agree_with_backtracking_and_shards_add_up() {
    for problem in [
        "5x6 --start 0,0 --require straight(*)=0",
        "5x5 --require acute(*)-right(*)>=-4 --require end(a1:c3)=1",
        "5x5 --optional * --uncrossed",
        "5x6 --optional * --closed --uncrossed --require visit(*)>=8",
        "5x5 --require crossings<=36",
        "3x4 --piece king --optional a1:b3 --require crossings=2 --require turn(*)<=6",
        "4x5 --piece wazir --optional * --require 1000003*border(b2:d3)-7*visit(*)<=3999950",
    ] {
        let number = |more: &str| output(&format!("count {problem} {more}")).trim().parse::<u64>().unwrap();
        let expected = number("--engine backtrack");
        assert!(expected > 0, "{problem}");
        assert_eq!(number("--engine sweep"), expected, "{problem}");
        assert_eq!(number("--shard 1/2") + number("--shard 2/2"), expected, "{problem}");
    }
}

#[test]
fn threads_and_orientation_change_nothing() {
    let figures = |arguments| {
        let ran = common::run(&mut common::knightsat(&format!("count {arguments} --stats")));
        (ran.out, ran.err.lines().find(|line| line.starts_with("states")).unwrap().to_owned())
    };
    assert_eq!(figures("6x7 --threads 1"), figures("7x6 --threads 3"));
}

#[test]
fn the_corner_tours_are_marked_by_their_symmetry() {
    let text = output("list models/4x5-corners.toml --mark-symmetry --first-step 1");
    let labelled = |label| text.matches(label).count();
    assert_eq!((labelled(": new"), labelled(": image of tour"), labelled("its own image")), (7, 5, 2));
}

#[test]
fn listing_is_lazy_even_where_plain_backtracking_is_lost() {
    for problem in [Problem::board(8, 8).closed(true), Problem::board(4, 100), Problem::board(60, 60).closed(true)] {
        let problem = problem.build().unwrap();
        let first = tours(&problem, &Options::default()).take(100).map(|tour| tour.unwrap().cells().collect_vec());
        assert_eq!(first.unique().count(), 100);
    }
}

#[test]
fn a_count_that_is_out_of_reach_says_so() {
    let limit =
        |side, options: Options| match count(&Problem::board(side, side).closed(true).build().unwrap(), &options) {
            Err(Error::GaveUp { limit, .. }) => limit,
            other => panic!("{other:?}"),
        };
    assert_eq!(limit(8, Options::default().memory_limit(8 << 20)), Limit::Memory);
    assert_eq!(limit(8, Options::default().time_limit(Duration::from_millis(200))), Limit::Time);
    assert_eq!(limit(10, Options::default().up_to_symmetry(true)), Limit::Size);
    assert_eq!(limit(30, Options::default()), Limit::Size);
}

#[test]
fn sat_takes_over_a_list_without_repeats_or_gaps() {
    let listed = tours(&common::petersen(51), &Options::default()).map(Result::unwrap).collect_vec();
    assert!(listed.iter().any(|tour| tour.engine() == Engine::SatEdge));
    assert_eq!((listed.len(), listed.iter().map(|tour| tour.cells().collect_vec()).unique().count()), (3, 3));
}

#[test]
fn a_count_is_printed_though_its_cross_check_is_hopeless() {
    let problem = "count 3x60 --closed --require straight(*)>=1";
    let ran = common::assert_fails(&mut common::knightsat(&format!("{problem} --cross-check")), 3, "did not finish");
    assert_eq!(ran.out, output(problem));
}

#[test]
fn the_second_sweep_checks_counts_that_no_search_could() {
    for problem in ["3x100 --closed", "40x4", "5x14 --closed", "8x8 --piece wazir --optional * --start 0,0 --end 7,7"] {
        let ran = common::run(&mut common::knightsat(&format!("count {problem} --cross-check --stats")));
        assert!(ran.code == 0 && ran.err.contains("sweeping again"), "{problem}: {}", ran.err);
    }
}

#[test]
fn classes_by_burnside_are_those_that_a_search_meets() {
    let piece = |name: &str| name.parse().unwrap();
    let corners = [(0, 0), (0, 4), (1, 4), (3, 4), (4, 0), (4, 4)];
    let hexagon = || corners.into_iter().fold(Problem::board(5, 5).shape(Shape::Hex), ProblemBuilder::hole);
    for problem in [
        Problem::board(6, 6).closed(true),
        Problem::board(5, 5).piece(piece("wazir")),
        Problem::board(5, 5).start((2, 2)),
        Problem::board(4, 4).piece(piece("king")).closed(true).link((1, 1), (2, 2)),
        Problem::board(4, 4).piece(piece("wazir")).shape(Shape::Torus).closed(true),
        Problem::cuboid(&[2, 2, 2]).piece(piece("king")).closed(true),
        Problem::cuboid(&[2, 2, 2, 2]).piece(piece("wazir")).closed(true),
        hexagon().closed(true),
        hexagon().hole((2, 2)).closed(true),
    ] {
        let problem = problem.build().unwrap();
        let by = |engine| count(&problem, &Options::default().up_to_symmetry(true).engine(engine)).unwrap();
        assert_eq!(by(Engine::Auto), by(Engine::Backtrack), "{problem}");
    }
}

//! Shapes and rules: published counts, the checker on each rule, large cases, and bad input.

use knightsat::{Magic, Options, Outcome, Problem, ProblemBuilder, Symmetry, evidence::ReasonKind, solve, verify};

use crate::common::{self, assert_fails, knightsat, output, run};

#[test]
fn published_counts_hold() {
    for (source, problem, published) in [
        ("OEIS A222199", "5x5 --shape torus --piece wazir --closed", "23580"),
        ("OEIS A222197", "8x8 --shape cylinder --piece wazir --closed", "1087362018"),
        ("OEIS A066037", "2x2x2x2 --piece wazir --closed", "1344"),
        ("OEIS A193346", "3x3x3 --piece wazir --directed", "4960608"),
        ("Jelliss", "6x6 --closed --symmetry quarter", "10"),
        ("Knuth", "10x10 --closed --symmetry quarter", "831804"),
        ("Knuth", "7x8 --closed --symmetry half", "21968"),
        ("Knuth", "6x9 --closed --symmetry top-bottom", "20582"),
        ("OEIS A169765", "3x50 --closed --symmetry left-right", "21733496960"),
    ] {
        assert_eq!(output(&format!("count {problem}")).trim(), published, "{problem} ({source})");
    }
}

/// The folded board is for nine cells and more, which few random problems have.
#[test]
fn folded_counts_agree_with_backtracking() {
    for symmetry in ["half", "quarter", "left-right", "top-bottom", "diagonal"] {
        for problem in
            ["4 --piece king", "5 --piece wazir", "5", "4 --piece wazir --shape torus", "3 --piece king --hole 1,1"]
        {
            for rules in ["", "--closed", "--start 0,0", "--closed --link 0,0-0,1", "--wall 0,1-0,2 --end 0,2"] {
                let count = |engine| {
                    run(&mut knightsat(&format!("count {problem} {rules} --symmetry {symmetry} --engine {engine}")))
                };
                let (auto, by_search) = (count("auto"), count("backtrack"));
                assert_eq!((auto.code, auto.out), (by_search.code, by_search.out), "{problem} {rules} {symmetry}");
            }
        }
    }
}

#[test]
fn the_checker_names_the_rule_that_is_broken() {
    let king = || Problem::board(2, 3).piece("king".parse().unwrap());
    let tour = [(0, 0), (1, 1), (1, 0), (0, 1), (0, 2), (1, 2)];
    assert!(verify(&king().link((1, 0), (1, 1)).via((1, 1)).via((0, 2)).build().unwrap(), tour).is_ok());
    for (problem, fault) in [
        (king().link((0, 0), (0, 1)), "the link from 0,0 to 0,1 is not used"),
        (king().wall((1, 0), (1, 1)), "1,1 to 1,0 runs into a wall"),
        (king().via((0, 1)).via((1, 0)), "the waypoint 0,1 must come before 1,0"),
        (king().begin([(0, 0), (1, 0)]), "step 1 must be at 1,0"),
        (king().symmetry(Symmetry::Half), "from 0,0 to 1,1, but does not use the image"),
        (king().magic(Magic::Rows), "row 0 sums to 10, but row 1 to 11"),
        (king().uncrossed(true), "the move from 0,0 to 1,1 crosses the move from 1,0 to 0,1"),
    ] {
        let found = verify(&problem.build().unwrap(), tour).unwrap_err().to_string();
        assert!(found.contains(fault), "{found}");
    }
    let one_way = Problem::digraph(3, [(1, 2), (2, 3)]).build().unwrap();
    assert!(verify(&one_way, [1, 2, 3]).is_ok());
    assert_eq!(verify(&one_way, [3, 2, 1]).unwrap_err().to_string(), "the tour may not go from 3 to 2");
}

#[test]
fn a_magic_square_needs_its_diagonals() {
    let everywhere = || Problem::board(3, 3).piece("king+knight+0,2+2,2".parse().unwrap());
    let count =
        |lines| knightsat::count(&everywhere().magic(lines).build().unwrap(), &Options::default().directed(true));
    // The one magic square of order 3 has eight images, and there are 72 semi-magic ones.
    assert_eq!([Magic::Diagonals, Magic::Both].map(|lines| count(lines).unwrap().to_u128()), [Some(8), Some(72)]);
}

#[test]
fn large_problems_are_reduced_and_merged() {
    for problem in [
        "61x61 --shape torus --closed",
        "40x41 --shape klein",
        "12x12x12 --closed",
        "50x50 --shape hex --closed",
        "50 --closed --symmetry quarter",
        "51 --symmetry half",
        "42x41 --closed --symmetry top-bottom",
        "40 --piece king --closed --uncrossed",
        "60 --via a1 --via h50 --via z4 --end b7",
        "60 --closed --end c3 --via a1 --via h50 --via z4",
        "60 --closed --start c3 --via a1 --via h50 --via z4",
    ] {
        assert!(output(&format!("solve {problem} --format none")).ends_with("(engine: merge).\n"), "{problem}");
    }
    assert!(output("solve 200 --begin 'a1 b3 d4' --link f6-g8 --format none").ends_with("(engine: tiles).\n"));
}

#[test]
fn a_long_cycle_is_found_in_a_directed_graph() {
    let mut random = fastrand::Rng::with_seed(1);
    let mut order: Vec<_> = (1..=500).collect();
    random.shuffle(&mut order);
    let planted = (0..500).map(|step| (order[step], order[(step + 1) % 500]));
    let chords: Vec<_> = (0..1000).map(|_| (random.usize(1..=500), random.usize(1..=500))).collect();
    assert!(common::has_tour(
        &Problem::digraph(500, planted.chain(chords)).closed(true).build().unwrap(),
        &Options::default()
    ));
}

#[test]
fn an_impossible_symmetry_has_a_reason_that_verifies() {
    let closed = |side| Problem::board(side, side).closed(true);
    let cases: [(ProblemBuilder, _, _); 4] = [
        (closed(8), Symmetry::Quarter, "in an even number of moves"),
        (closed(8), Symmetry::Diagonal, "the reflection leaves 8"),
        (closed(8).closed(false), Symmetry::Half, "an open tour cannot slide"),
        (closed(8).hole((0, 0)).hole((3, 4)), Symmetry::Half, "to no cell"),
    ];
    for (problem, symmetry, words) in cases {
        let outcome = solve(&problem.symmetry(symmetry).build().unwrap(), &Options::default()).unwrap();
        let is_right =
            |reason: &knightsat::Reason| reason.kind() == ReasonKind::Symmetry && reason.to_string().contains(words);
        assert!(matches!(&outcome, Outcome::Impossible(reason) if is_right(reason)), "{outcome:?}");
    }
    let answer = output("solve 8 --closed --symmetry quarter --format json");
    let code = |problem| run(knightsat(&format!("verify {problem} -")).write_stdin(&*answer)).code;
    assert_eq!(["8 --closed --symmetry quarter", "10 --closed --symmetry quarter", "8 --closed"].map(code), [0, 1, 1]);
}

#[test]
fn a_model_states_what_the_options_do() {
    for (options, keys) in [
        ("--clue a1=3 --clue 0,3=8", "clues = { a1 = 3, '0,3' = 8 }"),
        ("--clue a1=3 --clue 0,3=8", "clues = [[[2, 0], 3], '0,3=8']"),
        ("--begin 'a1 b2'", "begin = ['a1', [1, 1]]"),
        ("--link a1-b2 --wall 0,0-0,1", "links = ['a1-b2']\nwalls = [[[0, 0], [0, 1]]]"),
        ("--via a1 --via d3 --via b2", "via = ['a1', 'd3', [1, 1]]"),
        ("--symmetry left-right --uncrossed", "symmetry = 'left-right'\nuncrossed = true"),
        ("--shape moebius --magic rows --begin 'a1 b1'", "shape = 'moebius'\nmagic = 'rows'\nbegin = 'a1 b1'"),
    ] {
        let from_model = run(knightsat("count -").write_stdin(format!("size = '3x4'\npiece = 'king'\n{keys}\n")));
        assert_eq!(from_model.out, output(&format!("count 3x4 --piece king {options}")), "{keys}: {}", from_model.err);
        assert_ne!(from_model.out, "0\n", "{keys}");
    }
}

#[test]
fn what_has_no_meaning_is_refused_with_its_cause() {
    for (problem, cause) in [
        ("8 --link a1-h8", "the link from a1 to h8 is not a move"),
        ("8 --wall a1", "joins two cells"),
        ("8 --begin 'a1 b2'", "the played move from a1 to b2 is not a move"),
        ("8 --begin 'a1 b3' --wall b3-a1", "runs into a wall"),
        ("8 --begin 'a1 b3 a1'", "a1 is played twice"),
        ("8 --via a1 --via a1", "given twice"),
        ("8 --clue a1", "CELL=NUMBER"),
        ("8 --clue a1=65", "the tour has 64 cells"),
        ("models/zip.toml --via 5,5", "no others can be given"),
        ("models/zip.toml --start 5,5", "no others can be given"),
        ("8 --waypoints", "needs a grid"),
        ("8 --symmetry full", "use one of half, quarter"),
        ("5x6 --symmetry quarter", "needs a square"),
        ("6 --shape cylinder --symmetry diagonal", "no diagonal symmetry"),
        ("4 --shape hex --symmetry left-right", "odd rows of hexagons"),
        ("4 --shape hex --piece knight", "touching cell"),
        ("4 --shape torus --uncrossed", "only in the plane"),
        ("5x6 --magic diagonals", "need a square"),
        ("4x4x4 --magic rows", "rows and columns"),
        ("4x4x4 --shape torus", "cannot have the shape"),
        ("4x4x4 --start 0,0", "write 3 numbers"),
        ("2x2x2x2x2x2x2x2x2", "2 to 8 sides"),
        ("2000x2000x2000", "too large"),
        ("models/petersen.toml --symmetry half", "rows and columns"),
    ] {
        assert_fails(&mut knightsat(&format!("solve {problem}")), 2, cause);
    }
}

#[test]
fn rules_that_contradict_each_other_are_impossible() {
    for rules in ["--link a1-b3 --wall a1-b3", "--start d4 --via a1 --via d4", "--closed --start d4 --via a1 --via d4"]
    {
        assert!(output(&format!("solve 6 {rules}")).starts_with("No tour exists"), "{rules}");
    }
}

#[test]
fn waypoints_that_hold_both_ways_set_no_direction() {
    for rules in
        ["--end 0,0", "--end 0,0 --via 2,2 --via 0,0", "--start 0,0 --via 0,0 --via 2,2", "--via 2,2 --via 0,0"]
    {
        assert_eq!(output(&format!("count 3x4 --piece king --closed {rules} --cross-check")), "120\n", "{rules}");
    }
}

#[test]
fn an_engine_says_which_rule_it_cannot_honour() {
    assert_fails(
        &mut knightsat("solve 8 --engine greedy --symmetry half"),
        3,
        "greedy engine cannot honour a symmetry",
    );
    assert_fails(&mut knightsat("solve 9 --engine tiles --uncrossed"), 3, "tiles engine cannot honour forbidden pairs");
    assert_fails(&mut knightsat("solve 8 --encoding edge --magic rows"), 2, "cannot state magic sums");
}

#[test]
fn the_matrix_of_a_box_is_not_taken_for_a_flat_board() {
    for format in ["matrix", "text"] {
        let layers = output(&format!("solve 3x3x4 --format {format}"));
        assert_fails(knightsat("solve -").write_stdin(&*layers), 2, "layers of a box");
        knightsat("verify 3x3x4 -").write_stdin(layers).assert().success();
    }
}

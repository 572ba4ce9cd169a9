//! The least and the most of any sum, branch and cut, and the evidence for their bounds.

use std::{fs, path::Path, process::Command, time::Duration};

use fastrand::Rng;
use itertools::Itertools;
use knightsat::{
    Best, Engine, Format, Goal, Limit, Options, Outcome, Printer, Problem, best, best_with_proof,
    evidence::{BoundKind, ProofFormat, verify_answer, verify_file},
    solve,
};
use proptest::prelude::*;
use tempfile::TempDir;

use crate::common::{
    as_json, assert_fails, knightsat, names_in, output, prove_into, run, seeded,
    small::{self, Small, Wish},
    verifying,
};

/// Whether branch and cut is sure to finish by itself: the linear program states all the rules, and no factors lie so far
/// apart that floating point loses the smaller.
fn is_linear(case: &Small) -> bool {
    let is_end_numbered = case.problem.has_optional_cells() && case.end.is_some();
    !case.has(|wish| match wish {
        Wish::Begin(_) => is_end_numbered,
        Wish::Require(terms, ..) => terms.len() > 1 && terms.iter().any(|term| term.0 > 1000),
        wish => matches!(wish, Wish::Clue(_) | Wish::Via(_) | Wish::Magic(_)),
    })
}

fn stored(problem: &Problem, answer: &Best) -> Vec<u8> {
    let mut json = Vec::new();
    Printer::new(problem, Format::Json).unwrap().best(answer, &mut json).unwrap();
    json
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn the_optimum_of_any_sum_is_that_of_a_plain_search(case in small::any_problem(), terms in small::terms(), is_most: bool) {
        let (problem, sum) = (&case.problem, case.sum(&terms));
        let goal = if is_most { Goal::Maximise(sum.clone()) } else { Goal::Minimise(sum.clone()) };
        // Some sums have no meaning on some shapes.
        prop_assume!(best(problem, goal.clone(), &Options::default().time_limit(Duration::ZERO)).is_ok());
        let (value, sign) = (case.valuation(&sum), if is_most { -1 } else { 1 });
        let optimum = case.numberings.iter().map(|tour| value(tour)).min_by_key(|value| sign * value);
        for engine in [Engine::Auto, Engine::Lp, Engine::Backtrack] {
            let answer = best(problem, goal.clone(), &Options::default().engine(engine)).unwrap();
            match (&answer, optimum) {
                (Best::Impossible(_), None) => continue,
                (Best::Optimal(record), Some(optimum)) => prop_assert_eq!((record.value(), record.bound()), (optimum, optimum)),
                (Best::Found(record, Limit::Stuck), Some(optimum)) if engine == Engine::Lp && !is_linear(&case) => {
                    prop_assert!(sign * record.bound() <= sign * optimum);
                }
                (Best::Unknown(Limit::Stuck), _) if engine == Engine::Lp && !is_linear(&case) => continue,
                _ => prop_assert!(false, "{goal} by {engine} is {optimum:?}: {answer:?}"),
            }
            let verdict = verify_answer(problem, &Options::default(), &stored(problem, &answer)[..]);
            prop_assert_eq!(verdict.is_ok(), answer.record().unwrap().bound_kind() != BoundKind::Search, "{:?}", verdict);
        }
    }
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn no_proof_of_a_bound_passes_the_optimum(case in small::any_problem(), terms in small::terms()) {
        let (problem, sum, folder) = (&case.problem, case.sum(&terms), TempDir::new().unwrap());
        let Ok((Best::Optimal(record), shortfall)) = best_with_proof(problem, Goal::Minimise(sum.clone()), &Options::default(), &folder) else {
            prop_assert!(case.numberings.is_empty() || best(problem, Goal::Minimise(sum), &Options::default()).is_err());
            return Ok(());
        };
        let (value, proven) = (case.valuation(&sum), record.proven_bound().unwrap());
        prop_assert!(case.numberings.iter().all(|tour| value(tour) >= proven));
        prop_assert_eq!(shortfall.is_none(), proven == record.value());
        prop_assert!(shortfall.is_none() || !is_linear(&case), "{:?}", shortfall);
        let finding = verify_file(problem, &Options::default(), &folder).unwrap();
        prop_assert!(finding.ends_with(&format!("< {proven}")), "{}", finding);
    }

    #[test]
    fn branch_and_cut_decides_as_a_plain_search_does(case in small::any_problem()) {
        let options = Options::default().engine(Engine::Lp).proof_format(ProofFormat::Pb);
        match solve(&case.problem, &options).unwrap() {
            Outcome::Found(_) => prop_assert!(!case.numberings.is_empty()),
            Outcome::Impossible(mut reason) => {
                prop_assert!(case.numberings.is_empty());
                let folder = TempDir::new().unwrap();
                reason.prove(&case.problem, &options, &folder).unwrap();
                verify_file(&case.problem, &options, &folder).unwrap();
            }
            Outcome::Unknown(_) => prop_assert!(!is_linear(&case)),
        }
    }
}

/// The values are from Knuth's pre-fascicle 8A.
#[test]
fn extreme_angles_of_the_chessboard_are_proved() {
    for (goal, value) in [
        ("--goal turns", 45),
        ("--minimize 'right(*)'", 2),
        ("--maximise 'acute(*)'", 42),
        ("--maximize 'right(*)'", 39),
    ] {
        let answer = as_json(&format!("best 8x8 --closed {goal}"));
        assert_eq!(
            (&answer["status"], &answer["value"], &answer["bound"]),
            (&"optimal".into(), &value.into(), &value.into()),
            "{goal}"
        );
    }
    let answer = as_json("solve 8x8 --closed --require 'turn(*) <= 44'");
    assert_eq!((&answer["status"], &answer["engine"]), (&"impossible".into(), &"lp".into()));
}

#[test]
fn branch_and_cut_knows_that_a_sum_is_a_multiple_of_its_common_factor() {
    for requirement in ["2*turn(*) = 67", "1000003*straight(*) = 2000007", "6*right(*) - 9*acute(*) = 1"] {
        let (problem, folder) = (format!("6x6 --closed --require '{requirement}'"), TempDir::new().unwrap());
        prove_into(&problem, "--engine lp --proof-format pb", folder.path());
        verifying(&problem, folder.path()).assert().success();
    }
}

#[test]
fn duals_in_an_answer_hold_for_their_own_problem_and_bound_only() {
    let answer = as_json("best 8x8 --closed --minimise 'obtuse(*) + straight(*)'");
    assert_eq!((&answer["bound_kind"], &answer["bound"]), (&"duals".into(), &4.into()));
    let verify = |problem: &str, answer: &serde_json::Value| {
        run(verifying(problem, "-".as_ref()).write_stdin(answer.to_string()))
    };
    assert!(verify("8x8 --closed", &answer).out.contains("none has less than 4"));
    assert_eq!(verify("8x8 --closed --optional a1", &answer).code, 1);
    type Tamper = fn(&mut serde_json::Value);
    let tampers: [(Tamper, &str); 8] = [
        (|duals| duals["factors"] = vec![0; duals["factors"].as_array().unwrap().len()].into(), "proves a bound of 0"),
        (|duals| duals["factors"] = vec![1].into(), "has 1 factors"),
        (|duals| duals["scale"] = 0.into(), "below 1"),
        (|duals| duals["scale"] = i64::MAX.into(), "proves a bound of"),
        (
            |duals| duals["cuts"] = serde_json::json!([{"kind": "cells", "cells": [0], "outside": 0}]),
            "cut 1 does not hold",
        ),
        (|duals| duals["cuts"] = serde_json::json!([{"kind": "rounded", "row": 0, "divisor": 0}]), "does not hold"),
        (|duals| duals["cuts"] = serde_json::json!([{"kind": "rounded", "row": 9999, "divisor": 2}]), "does not hold"),
        (|duals| *duals = serde_json::Value::Null, "gives no duals"),
    ];
    for (tamper, fault) in tampers {
        let mut false_answer = answer.clone();
        tamper(&mut false_answer["bound_duals"]);
        let ran = verify("8x8 --closed", &false_answer);
        assert!(ran.code == 1 && ran.err.contains(fault), "{fault}: {}", ran.err);
    }
}

/// Each with what `verify` and VeriPB say of its proof.
const BOUNDED: [(&str, &str, &str, &str); 7] = [
    ("6x6 --closed", "--goal turns", "no tour has fewer than 32 turns", "BOUNDS 32 <="),
    ("5x5", "--maximise '2*right(*) - end(c3) + 7'", "no tour has 2*right(*) - end(c3) + 7 >", "BOUNDS -"),
    ("4x4", "", "no path or cycle has more than 15 cells", "BOUNDS -15 <="),
    ("5x5 --closed --uncrossed", "", "more than 8 cells", "BOUNDS -8 <="),
    ("3x10 --closed", "--goal crossings", "crossings", "BOUNDS"),
    ("5x5", "--minimise 3", "no tour has 3 < 3", "BOUNDS 3 <="),
    ("1x1", "--maximise 'end(*)'", "end(*) > 1", "BOUNDS -1 <="),
];

fn proof_of_bound(problem: &str, goal: &str) -> TempDir {
    let folder = TempDir::new().unwrap();
    knightsat(&format!("best {problem} {goal} --proof")).arg(folder.path()).assert().success();
    folder
}

#[test]
fn a_proof_of_a_bound_verifies_for_its_own_problem_only() {
    for (problem, goal, finding, _) in BOUNDED {
        let folder = proof_of_bound(problem, goal);
        let ran = run(&mut verifying(problem, folder.path()));
        assert!(ran.code == 0 && ran.out.contains(finding), "{problem}: {}{}", ran.out, ran.err);
        assert_eq!(run(&mut verifying("7x7", folder.path())).code, 1, "{problem}");
    }
}

#[test]
#[ignore = "needs veripb"]
fn proofs_by_cases_pass_veripb() {
    let passes = |folder: &Path, verdict: &str| {
        let checked = Command::new("veripb").args(["problem.opb", "proof.pbp"]).current_dir(folder).output().unwrap();
        assert!(String::from_utf8_lossy(&checked.stdout).contains(&format!("s VERIFIED {verdict}")), "{checked:?}");
    };
    for (problem, goal, _, verdict) in BOUNDED {
        passes(proof_of_bound(problem, goal).path(), verdict);
    }
    for problem in ["models/petersen.toml", "8x8 --closed --require 'turn(*) <= 44'", "8x8 --require '2*turn(*) = 101'"]
    {
        let folder = TempDir::new().unwrap();
        prove_into(problem, "--proof-format pb", folder.path());
        passes(folder.path(), "UNSATISFIABLE");
    }
}

const STORED_PROOF: &str = "tests/fixtures/v4/proof-turns";

#[test]
fn a_tampered_proof_of_a_bound_is_rejected() {
    fn without_line(text: &str, start: &str) -> String {
        let gone = text.lines().position(|line| line.starts_with(start)).unwrap();
        text.lines().enumerate().filter(|&(number, _)| number != gone).map(|(_, line)| format!("{line}\n")).collect()
    }
    type Tamper = fn(&str) -> String;
    let tampers: [(&[&str], Tamper, &str); 9] = [
        (&["proof.json"], |text| text.replace("\"bound\":18", "\"bound\":19"), "line 3"),
        (
            &["proof.json", "proof.pbp"],
            |text| text.replace(":18", ":19").replace(">= 18", ">= 19").replace("BOUNDS 18", "BOUNDS 19"),
            "no contradiction",
        ),
        (
            &["proof.json"],
            |text| text.replace("\"turns\",\"sum\":\"turn(*)\"", "\"minimise\",\"sum\":\"right(*)\""),
            "not the formula",
        ),
        (
            &["proof.json"],
            |text| text.replace("\"cuts\":[", r#""cuts":[{"kind":"clique","moves":[[0,9],[11,20]],"against":null},"#),
            "cut 1 does not hold",
        ),
        (&["proof.pbp"], |text| text.replace("BOUNDS 18", "BOUNDS 19"), "conclusion"),
        (&["proof.pbp"], |text| text.replacen("rup +1 ", "rup +1 ~", 1).replacen("~~", "", 1), "no contradiction"),
        (&["proof.pbp"], |text| without_line(text, "pol"), "no sum comes before it"),
        (&["proof.pbp"], |text| without_line(text, "rup"), ""),
        (&["problem.opb"], |text| text.replacen("min: +1", "min: +2", 1), "not the formula"),
    ];
    assert!(run(&mut verifying("3x7", STORED_PROOF.as_ref())).out.contains("fewer than 18 turns"));
    for (names, tamper, fault) in tampers {
        let folder = TempDir::new().unwrap();
        for name in names_in(STORED_PROOF.as_ref()) {
            let text = fs::read_to_string(Path::new(STORED_PROOF).join(&name)).unwrap();
            fs::write(folder.path().join(&name), if names.contains(&name.as_str()) { tamper(&text) } else { text })
                .unwrap();
        }
        assert_fails(&mut verifying("3x7", folder.path()), 1, fault);
    }
}

#[test]
fn a_proof_that_falls_short_of_the_bound_says_so() {
    let (folder, puzzle) =
        (TempDir::new().unwrap(), "4x4 --piece king --clue a1=1 --clue d4=5 --clue a4=9 --clue d1=13");
    let ran = assert_fails(
        knightsat(&format!("best {puzzle} --goal turns --proof")).arg(folder.path()),
        3,
        "the proof shows only",
    );
    assert!(ran.out.starts_with("Optimal"), "{}", ran.out);
    verifying(puzzle, folder.path()).assert().success();
}

#[test]
fn a_named_engine_says_why_it_can_do_no_more() {
    for (arguments, cause) in [
        ("8x8 --engine parts", "no small cut"),
        ("2x5 --piece wazir --goal turns --engine parts", "angles or crossings"),
        ("4x4 --piece king --clue a1=1 --clue d4=5 --clue a4=9 --clue d1=13 --goal turns --engine lp", "cannot state"),
    ] {
        assert_fails(&mut knightsat(&format!("best {arguments}")), 3, cause);
    }
}

#[test]
fn stored_answers_keep_their_meaning() {
    assert!(output("verify 8x8 --closed tests/fixtures/v4/best-duals.json").contains("none has less than 4"));
    // Without a `sum`, a longer step along the same line is a turn too.
    let answer = r#"{"version":1,"status":"found","goal":"turns","value":2,"bound":0,"tour":[[0,0],[0,1],[0,3],[0,2]],"bound_kind":"trivial"}"#;
    verifying("1x4 --piece 0,1+0,2", "-".as_ref()).write_stdin(answer).assert().success();
    let with_a_sum = answer.replace("\"value\"", "\"sum\":\"turn(*)\",\"value\"");
    assert_fails(verifying("1x4 --piece 0,1+0,2", "-".as_ref()).write_stdin(with_a_sum), 1, "has 1 turn, not 2");
}

#[test]
fn the_best_path_of_a_tree_or_an_acyclic_digraph_takes_no_search() {
    let mut random = Rng::with_seed(5);
    for size in (0..400).map(|case| if case < 4 { 3000 } else { 1 + case % 11 }) {
        let mut names = (1..=size).collect_vec();
        random.shuffle(&mut names);
        let mut edges = |count| {
            (1..size)
                .cartesian_product(0..count)
                .map(|(later, _)| (names[random.usize(..later)], names[later]))
                .collect_vec()
        };
        let (tree, arcs) = (edges(1), edges(3));
        let (mut builder, moves) = match random.bool() {
            true => (Problem::graph(size, tree.clone()), tree),
            false => (Problem::digraph(size, arcs.clone()), arcs),
        };
        if (3..20).contains(&size) {
            random.shuffle(&mut names);
            builder = if random.bool() { builder.start(names[0]) } else { builder };
            builder = if random.bool() { builder.end(names[1]) } else { builder };
            builder = if random.bool() { builder.via(names[2]) } else { builder };
        }
        let of_vertices = ["visit", "end", "inside", "border"]
            .map(|count| format!("{count}({})", random.choose_multiple(1..=size, 3).iter().join(" ")));
        let counts = of_vertices.into_iter().chain(moves.iter().map(|(a, b)| format!("move({a}-{b})")));
        let sum = counts.map(|count| format!("{:+}*{count}", random.i32(-9..9))).join(" ");
        let problem = builder.optional_cells("*").build().unwrap();
        for goal in [Goal::Longest, Goal::Minimise(format!("1 {sum}")), Goal::Maximise(format!("1 {sum}"))] {
            let answer = best(&problem, goal.clone(), &Options::default()).unwrap();
            if let Some(record) = answer.record() {
                assert!(answer.limit().is_none() && record.bound_kind() != BoundKind::Search, "{answer:?}");
                verify_answer(&problem, &Options::default(), &stored(&problem, &answer)[..]).unwrap();
            }
            if size < 20 {
                let searched = best(&problem, goal.clone(), &Options::default().engine(Engine::Backtrack)).unwrap();
                assert_eq!(
                    answer.record().map(|record| record.value()),
                    searched.record().map(|record| record.value()),
                    "{goal} of {problem:?}"
                );
            }
        }
    }
    let lie = r#"{"status":"optimal","goal":"longest","value":1,"bound":1,"tour":[[0,0]],"bound_kind":"acyclic"}"#;
    assert_fails(verifying("3x3", "-".as_ref()).write_stdin(lie), 1, "have a cycle");
}

#[test]
fn a_range_of_sizes_has_a_line_for_each() {
    assert_eq!(output("best 3x3..6"), "3x3 8\n3x4 12\n3x5 14\n3x6 17\n");
    assert_eq!(output("best 5x5..6 --closed --goal turns"), "5x5 impossible\n5x6 28\n");
    assert!(output("best 3..4 --format json").lines().all(|line| line.starts_with("{\"size\":")));
    assert_fails(&mut knightsat("best 3..4 --proof folder"), 2, "one problem");
    assert!(assert_fails(&mut knightsat("best 3..5 --minimise 'visit(3,3)'"), 2, "3x3").out.is_empty());
}

#[test]
fn a_goal_is_given_once_and_is_one_sum() {
    for (options, cause) in [
        ("--goal turns --minimise 'turn(*)'", "exclude each other"),
        ("--minimise 'turn(*)' --maximize 'right(*)'", "exclude each other"),
        ("--minimise 'turn(*) <= 3'", "no comparison"),
        ("--maximise 'right(*)' --engine sweep", "use auto or lp"),
    ] {
        assert_fails(&mut knightsat(&format!("best 5x5 {options}")), 2, cause);
    }
    assert_fails(knightsat("verify 5x5 -").write_stdin(output("best 5x5 --maximise -1*turn(*)")), 3, "-1*turn(*) = -");
}

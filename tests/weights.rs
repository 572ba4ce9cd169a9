//! Weights, lost games and their pseudo-Boolean proofs: found where they should be, and never
//! accepted for a problem that has a tour.

mod common;

use std::{fs, process::Command};

use common::{as_json, assert_fails, knightsat, names_in, output, prove_into, run, seeded, small, verifying};
use itertools::{Itertools, iproduct};
use knightsat::{
    Cell, Engine, Error, Format, Options, Outcome, Printer, Problem, ProofFormat, ReasonKind, solve, solve_report,
    verify_answer, verify_proof,
};
use proptest::prelude::*;
use serde_json::{Value, json};
use tempfile::TempDir;

const LOST_GAME: &str = "8x8 --begin 'a1 b3 d4 c2 e3 g4 f2 h3 g1 e2 g3'";

/// Each has no tour, for a reason of that kind.
const IMPOSSIBLE: [(&str, &str); 10] = [
    ("3x3", "cut"),
    ("4x4", "cut"),
    ("7x7 --start 0,1", "cut"),
    ("8x8 --start 0,0 --end 7,7", "cut"),
    ("4x40 --closed", "cut"),
    ("8x8 --closed --hole 1,2 --hole 4,4", "shortage"),
    ("3x8 --closed", "weights"),
    ("6x6 --closed --link 1,2-3,3 --link 1,2-2,4", "weights"),
    (LOST_GAME, "remaining-cut"),
    ("5x5 --piece king --closed --begin 'a3 a2 b2 c3'", "remaining-shortage"),
];

fn answer(problem: &str) -> Value {
    as_json(&format!("solve {problem}"))
}

fn pb_proof(problem: &str) -> TempDir {
    let folder = TempDir::new().unwrap();
    prove_into(problem, "--proof-format pb", folder.path());
    folder
}

#[test]
fn a_reason_and_its_proof_verify_for_their_own_problem_only() {
    for (problem, kind) in IMPOSSIBLE {
        let (answer, folder) = (answer(problem), pb_proof(problem));
        assert_eq!(answer["reason"]["kind"], kind, "{problem}");
        for (problem, code) in [(problem, 0), ("8x8", 1)] {
            assert_eq!(run(verifying(problem, "-".as_ref()).write_stdin(answer.to_string())).code, code, "{problem}");
            assert_eq!(run(&mut verifying(problem, folder.path())).code, code, "{problem}");
        }
    }
}

#[test]
#[ignore = "needs veripb"]
fn proofs_pass_veripb() {
    for (problem, _) in IMPOSSIBLE.into_iter().chain([("24x24 --piece 3,4", ""), ("3x3 --closed", "")]) {
        let folder = pb_proof(problem);
        let checked = Command::new("veripb").args(["problem.opb", "proof.pbp"]).current_dir(&folder).output().unwrap();
        assert!(String::from_utf8_lossy(&checked.stdout).contains("s VERIFIED UNSATISFIABLE"), "{problem}");
    }
}

#[test]
fn weights_that_are_a_plain_cut_are_given_as_one() {
    let corners = || iproduct!(0..13, 0..3);
    let sides = corners().map(|(triangle, k)| (13 + 3 * triangle + k, 13 + 3 * triangle + (k + 1) % 3));
    let hubs = Problem::graph(51, sides.chain(iproduct!(1..=12, 13..=51))).closed(true);
    let zebra = Problem::board(9, 19).piece("zebra".parse().unwrap());
    for problem in [hubs, zebra] {
        let outcome = solve(&problem.build().unwrap(), &Options::default().engine(Engine::Reason)).unwrap();
        assert!(matches!(outcome, Outcome::Impossible(reason) if reason.kind() == ReasonKind::Cut));
    }
}

#[test]
fn the_library_and_the_picture_have_the_weights() {
    let Ok(Outcome::Impossible(reason)) =
        solve(&Problem::board(3, 8).closed(true).build().unwrap(), &Options::default())
    else {
        panic!("3x8 has no closed tour");
    };
    let stored = &answer("3x8 --closed")["reason"];
    assert_eq!(json!(reason.weights().map(|(_, weight)| weight).collect_vec()), stored["weights"]);
    let group = |(cells, weight): (Vec<Cell>, u32)| json!({"weight": weight, "cells": spelled(&cells)});
    assert_eq!(json!(reason.groups().map(group).collect_vec()), stored["groups"]);

    let picture = output("solve 3x8 --closed --format svg");
    let picture = roxmltree::Document::parse(&picture).unwrap();
    let labels = picture.descendants().filter(|node| node.has_tag_name("text")).filter_map(|node| node.text());
    let numbers = labels.filter_map(|label| label.trim().trim_end_matches(char::is_alphabetic).parse::<i32>().ok());
    assert_eq!(json!(numbers.collect_vec()), stored["weights"]);
}

#[test]
fn tampered_weights_are_rejected() {
    type Tamper = fn(&mut Value);
    let tampers: [(Tamper, i32, &str); 9] = [
        (|reason| reason["groups"] = json!([]), 1, "the moves can give"),
        (|reason| reason["weights"][0] = json!(i32::MIN), 1, "the moves can give"),
        (|reason| reason["groups"][0]["weight"] = json!(u32::MAX), 1, "the moves can give"),
        (|reason| reason["weights"] = json!([1]), 1, "one weight for each"),
        (|reason| reason["cells"][1] = reason["cells"][0].clone(), 1, "twice"),
        (|reason| reason["groups"][0]["cells"] = json!([]), 1, "enter and leave"),
        (|reason| reason["groups"][0]["cells"] = json!(iproduct!(0..3, 0..8).collect_vec()), 1, "enter and leave"),
        (|reason| reason["groups"][0]["weight"] = json!(-1), 2, "-1"),
        (|reason| reason["weights"][0] = json!(u64::MAX), 2, "i32"),
    ];
    let honest = answer("3x8 --closed");
    for (tamper, code, fault) in tampers {
        let mut answer = honest.clone();
        tamper(&mut answer["reason"]);
        assert_fails(knightsat("verify 3x8 --closed -").write_stdin(answer.to_string()), code, fault);
    }
}

#[test]
fn a_tampered_proof_is_rejected() {
    type Tamper = fn(&str) -> String;
    let tampers: [(&str, Tamper, i32, &str); 11] = [
        ("proof.pbp", |_| String::new(), 1, "line 1"),
        ("proof.pbp", |text| text.replacen(" 1 *", " 18446744073709551615 *", 1), 1, "no contradiction"),
        ("proof.pbp", |text| text.replace("+ ;", "+ 999 1 * + ;"), 1, "there is none"),
        ("proof.pbp", |text| text.replace("+ ;", "+ 2 d ;"), 1, "not a sum"),
        ("proof.pbp", |text| text.replace("UNSAT : -1", "NONE"), 1, "conclusion"),
        ("proof.pbp", |text| format!("{text}more\n"), 1, "after its end"),
        ("problem.opb", |text| format!("{text}+1 x1 >= 2 ;\n"), 1, "not the formula"),
        ("problem.opb", |text| text.replace(">= 2", ">= 3"), 1, "not the formula"),
        ("proof.json", |text| text.replace("\"groups\":[", "\"groups\":[[],"), 1, "enter and leave"),
        ("proof.json", |text| text.replace("\"groups\":[", "\"groups\":[[0,0,99],"), 1, "enter and leave"),
        ("proof.json", |text| text.replace("\"version\":3", "\"version\":99"), 2, "version 99"),
    ];
    for (name, tamper, code, fault) in tampers {
        let folder = pb_proof("3x8 --closed");
        let path = folder.path().join(name);
        fs::write(&path, tamper(&fs::read_to_string(&path).unwrap())).unwrap();
        assert_fails(&mut verifying("3x8 --closed", folder.path()), code, fault);
    }
}

#[test]
fn a_new_proof_takes_the_place_of_one_in_the_other_format() {
    let folder = pb_proof("4x4");
    prove_into("4x4", "", folder.path());
    assert_eq!(names_in(folder.path()), ["problem.cnf", "proof.drat", "proof.json", "proof.lrat"]);
    // The search for a DRAT proof of this colour count gives up.
    prove_into("11x11 --start 0,1", "", folder.path());
    assert_eq!(names_in(folder.path()), ["problem.opb", "proof.json", "proof.pbp"]);
    verifying("11x11 --start 0,1", folder.path()).assert().success();
    fs::write(folder.path().join("proof.drat"), "0\n").unwrap();
    assert_fails(&mut verifying("11x11 --start 0,1", folder.path()), 2, "mixes two proofs");
}

#[test]
fn a_bare_verdict_has_no_pseudo_boolean_proof() {
    let scratch = TempDir::new().unwrap();
    let mut command = knightsat("solve models/petersen.toml --proof-format pb --proof");
    assert!(assert_fails(command.arg(scratch.path()), 3, "try the drat format").out.starts_with("No tour"));
    assert!(names_in(scratch.path()).is_empty());
}

fn spelled(cells: &[Cell]) -> Value {
    let spell = |&cell| match cell {
        Cell::Square(row, col) => json!([row, col]),
        Cell::Point(point) => json!(point.coordinates().collect_vec()),
        vertex => vertex.to_string().parse().unwrap(),
    };
    cells.iter().map(spell).collect()
}

/// A claim of any kind about some of the cells. Small weights come closest to passing.
fn random_claim(cells: &[Cell], random: &mut fastrand::Rng) -> Value {
    let some_cells = |random: &mut fastrand::Rng| {
        let share = random.f32();
        cells.iter().copied().filter(|_| random.f32() < share).collect_vec()
    };
    let kinds = ["cut", "shortage", "clues", "symmetry", "remaining-cut", "remaining-shortage"];
    let kind = kinds.get(random.usize(..2 * kinds.len())).unwrap_or(&"weights");
    let (chosen, scale) = (some_cells(random), if random.u8(..8) == 0 { i32::MAX / 2 } else { 1 });
    let weights = chosen.iter().map(|_| scale * random.i32(-1..=2)).collect_vec();
    let groups = (0..random.usize(..3)).map(|_| json!({"weight": scale, "cells": spelled(&some_cells(random))}));
    let reason = json!({"kind": kind, "cells": spelled(&chosen), "weights": weights, "groups": groups.collect_vec()});
    json!({"status": "impossible", "reason": reason})
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn no_claim_is_accepted_for_a_problem_that_has_a_tour(
        case in small::mixed().prop_filter("no tour", |case| !case.numberings.is_empty()),
        seed: u64,
    ) {
        let mut random = fastrand::Rng::with_seed(seed);
        for _ in 0..100 {
            let claim = random_claim(&case.cells, &mut random).to_string();
            let verdict = verify_answer(&case.problem, &Options::default(), claim.as_bytes());
            prop_assert!(matches!(verdict, Err(Error::Rejected(_))), "{claim}: {verdict:?}");
        }
    }
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn every_reason_that_is_found_is_true_and_compiles(case in small::mixed()) {
        let (problem, options) = (&case.problem, Options::default().engine(Engine::Reason).proof_format(ProofFormat::Pb));
        let mut report = solve_report(problem, &options).unwrap();
        let Outcome::Impossible(reason) = report.answer.clone() else { return Ok(()) };
        prop_assert!(case.numberings.is_empty(), "{reason}");
        let mut stored = Vec::new();
        Printer::new(problem, Format::Json).unwrap().answer(&report, &mut stored).unwrap();
        verify_answer(problem, &options, &stored[..]).unwrap();
        if !matches!(reason.kind(), ReasonKind::Clues | ReasonKind::Symmetry) {
            let folder = TempDir::new().unwrap();
            report.prove(&options, &folder).unwrap();
            verify_proof(problem, &options, &folder).unwrap();
        }
    }
}

#[test]
fn a_pb_proof_does_not_depend_on_which_reason_came_first() {
    for (problem, options) in [("8x8 --begin 'a1 b3' --end h8", ""), ("3x8 --closed", "--engine sat")] {
        let folder = TempDir::new().unwrap();
        prove_into(problem, &format!("{options} --proof-format pb"), folder.path());
        verifying(problem, folder.path()).assert().success();
    }
}

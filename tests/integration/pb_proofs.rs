//! Each kind of reason compiles to a pseudo-Boolean proof, which holds for its own problem only.

use std::{fs, process::Command};

use knightsat::{
    Engine, Format, Options, Outcome, Printer,
    evidence::{ProofFormat, ReasonKind, verify_answer, verify_file},
    solve,
};
use proptest::prelude::*;
use tempfile::TempDir;

use crate::common::{as_json, assert_fails, knightsat, names_in, prove_into, run, seeded, small, verifying};

const LOST_GAME: &str = "8x8 --begin 'a1 b3 d4 c2 e3 g4 f2 h3 g1 e2 g3'";

/// Each has no tour, for a reason of that kind.
const IMPOSSIBLE: [(&str, &str); 14] = [
    ("3x3", "cut"),
    ("4x4", "cut"),
    ("7x7 --start 0,1", "cut"),
    ("8x8 --start 0,0 --end 7,7", "cut"),
    ("4x40 --closed", "cut"),
    ("8x8 --closed --hole 1,2 --hole 4,4", "shortage"),
    ("3x8 --closed", "weights"),
    ("6x6 --closed --link 1,2-3,3 --link 1,2-2,4", "weights"),
    ("7x7 --closed --optional 0,1", "cut"),
    ("4x4 --optional 1,1:2,2", "cut"),
    ("8x8 --closed --hole 1,2 --hole 4,4 --optional 1,1:7,7", "shortage"),
    ("3x8 --closed --optional '0,2 2,5'", "weights"),
    (LOST_GAME, "remaining-cut"),
    ("5x5 --piece king --closed --begin 'a3 a2 b2 c3'", "remaining-shortage"),
];

fn pb_proof(problem: &str) -> TempDir {
    let folder = TempDir::new().unwrap();
    prove_into(problem, "--proof-format pb", folder.path());
    folder
}

#[test]
fn a_reason_and_its_proof_verify_for_their_own_problem_only() {
    for (problem, kind) in IMPOSSIBLE {
        let (answer, folder) = (as_json(&format!("solve {problem}")), pb_proof(problem));
        assert_eq!(answer["reason"]["kind"], kind, "{problem}");
        for (problem, code) in [(problem, 0), ("8x8", 1)] {
            assert_eq!(run(verifying(problem, "-".as_ref()).write_stdin(answer.to_string())).code, code, "{problem}");
            assert_eq!(run(&mut verifying(problem, folder.path())).code, code, "{problem}");
        }
    }
}

#[test]
fn evidence_about_every_cell_fails_once_a_tour_may_leave_some_out() {
    for (problem, optional) in [
        ("3x3", "1,1"),
        ("4x4", "0,0"),
        ("5x5 --closed", "0,0"),
        ("8x8 --closed --hole 1,2 --hole 4,4", "0,0:0,1"),
        ("3x8 --closed", "*"),
        (LOST_GAME, "*"),
    ] {
        let (answer, folder) = (as_json(&format!("solve {problem}")), pb_proof(problem));
        let relaxed = format!("{problem} --optional '{optional}'");
        assert_eq!(as_json(&format!("solve {relaxed}"))["status"], "found", "{relaxed}");
        assert_eq!(run(verifying(&relaxed, "-".as_ref()).write_stdin(answer.to_string())).code, 1, "{relaxed}");
        assert_eq!(run(&mut verifying(&relaxed, folder.path())).code, 1, "{relaxed}");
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
fn a_tampered_proof_is_rejected() {
    type Tamper = fn(&str) -> String;
    let tampers: [(&str, Tamper, i32, &str); 12] = [
        ("proof.pbp", |_| String::new(), 1, "line 1"),
        ("proof.pbp", |text| text.replacen(" 1 *", " 9223372036854775807 *", 1), 1, "no contradiction"),
        ("proof.pbp", |text| text.replace("+ ;", "+ 999 1 * + ;"), 1, "there is none"),
        ("proof.pbp", |text| text.replace("+ ;", "+ 2 d ;"), 1, "not a sum"),
        ("proof.pbp", |text| text.replace("UNSAT : -1", "NONE"), 1, "conclusion"),
        ("proof.pbp", |text| format!("{text}more\n"), 1, "after its end"),
        ("problem.opb", |text| format!("{text}+1 x1 >= 2 ;\n"), 1, "not the formula"),
        ("problem.opb", |text| text.replace(">= 2", ">= 3"), 1, "not the formula"),
        ("proof.json", |text| text.replace("\"groups\":[", "\"groups\":[[],"), 1, "enter and leave"),
        ("proof.json", |text| text.replace("\"groups\":[", "\"groups\":[[0,0,99],"), 1, "enter and leave"),
        ("proof.json", |text| text.replace("\"version\":3", "\"version\":99"), 2, "version 99"),
        ("proof.json", |_| r#"[99, "pb", "", []]"#.into(), 2, "expected a map"),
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
fn a_bare_verdict_has_a_proof_by_cases_unless_it_rests_on_the_numbers_of_steps() {
    verifying("models/petersen.toml", pb_proof("models/petersen.toml").path()).assert().success();
    let scratch = TempDir::new().unwrap();
    let mut command = knightsat("solve 5x5 --clue a1=1 --clue e5=3 --proof-format pb --proof");
    assert!(assert_fails(command.arg(scratch.path()), 3, "try the drat format").out.starts_with("No tour"));
    assert!(names_in(scratch.path()).is_empty());
}

#[test]
fn a_pb_proof_does_not_depend_on_which_reason_came_first() {
    for (problem, options) in [("8x8 --begin 'a1 b3' --end h8", ""), ("3x8 --closed", "--engine sat")] {
        let folder = TempDir::new().unwrap();
        prove_into(problem, &format!("{options} --proof-format pb"), folder.path());
        verifying(problem, folder.path()).assert().success();
    }
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn every_reason_that_is_found_is_true_and_compiles(case in small::any_problem()) {
        let (problem, options) = (&case.problem, Options::default().engine(Engine::Reason).proof_format(ProofFormat::Pb));
        let outcome = solve(problem, &options).unwrap();
        let Outcome::Impossible(mut reason) = outcome.clone() else { return Ok(()) };
        prop_assert!(case.numberings.is_empty(), "{reason}");
        // Requirements that contradict each other are the engine's word, which only a DRAT proof backs.
        if reason.kind() == ReasonKind::Exhausted {
            let (options, folder) = (Options::default(), TempDir::new().unwrap());
            reason.prove(problem, &options, &folder).unwrap();
            return Ok(verify_file(problem, &options, &folder).map(drop)?);
        }
        let mut stored = Vec::new();
        Printer::new(problem, Format::Json).unwrap().answer(&outcome, &mut stored).unwrap();
        verify_answer(problem, &options, &stored[..]).unwrap();
        if !matches!(reason.kind(), ReasonKind::Clues | ReasonKind::Symmetry) {
            let folder = TempDir::new().unwrap();
            reason.prove(problem, &options, &folder).unwrap();
            verify_file(problem, &options, &folder).unwrap();
        }
    }
}

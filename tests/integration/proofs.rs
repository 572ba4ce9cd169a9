//! Proof folders: writing, verifying, and rejecting what was tampered with.

use std::{fs, process::Command};

use tempfile::TempDir;

use crate::common::{assert_fails, knightsat, output, prove_into, verifying};

const IMPOSSIBLE: [(&str, &str); 12] = [
    ("3x3", ""),
    ("4x4", "--amo pairwise"),
    ("3x5", "--amo sequential"),
    ("3x6", ""),
    ("3x8 --closed", ""),
    ("4x10 --closed", ""),
    ("1x1 --closed", ""),
    ("1x2", ""),
    ("3x3", "--encoding edge"),
    ("3x6", "--encoding edge"),
    ("4x10 --closed", "--encoding edge"),
    ("models/petersen.toml", "--encoding edge"),
];

fn prove(problem: &str, options: &str) -> TempDir {
    let folder = TempDir::new().unwrap();
    prove_into(problem, &format!("{options} --time-limit 300 --proof-format drat"), folder.path());
    folder
}

#[test]
fn a_proof_verifies_for_its_own_problem_only() {
    for (problem, options) in IMPOSSIBLE {
        let folder = prove(problem, options);
        verifying(problem, folder.path()).assert().success();
        assert_fails(&mut verifying("6x6", folder.path()), 1, "of this problem");
    }
}

#[test]
#[ignore = "needs rate"]
fn proofs_pass_an_outside_checker() {
    for (problem, options) in IMPOSSIBLE {
        let folder = prove(problem, options);
        let checked = Command::new("rate").args(["problem.cnf", "proof.drat"]).current_dir(&folder).output().unwrap();
        assert!(String::from_utf8_lossy(&checked.stdout).contains("s VERIFIED"), "{problem} {options}");
    }
}

#[test]
fn a_tampered_proof_is_rejected() {
    type Tamper = fn(&str) -> String;
    let without_last_line: Tamper = |text| text.trim_end().rsplit_once('\n').unwrap().0.to_owned();
    let tampers: [(&str, Tamper, i32, &str); 8] = [
        ("proof.lrat", without_last_line, 1, "empty clause"),
        ("proof.lrat", |_| "9999 0 0\n".into(), 1, "no conflict"),
        ("problem.cnf", |text| format!("{text}1 0\n"), 1, "not the CNF"),
        ("proof.json", |text| text.replace("\"cuts\":[", "\"cuts\":[[],"), 1, "does not split"),
        ("proof.json", |text| text.replace("\"cuts\":[", "\"cuts\":[[0,1,2,3,4,5,6,7,8,9],"), 1, "does not split"),
        ("proof.json", |text| text.replace("\"version\":2", "\"version\":99"), 2, "version 99"),
        ("proof.json", |text| text.replace("\"few_for_two\":9", "\"few_for_two\":2"), 1, "not the CNF"),
        ("proof.json", |text| text.replace("\"few_for_one\":5", "\"few_for_one\":0"), 2, "out of range"),
    ];
    for (name, tamper, code, fault) in tampers {
        let folder = prove("models/petersen.toml", "--encoding edge");
        let path = folder.path().join(name);
        fs::write(&path, tamper(&fs::read_to_string(&path).unwrap())).unwrap();
        assert_fails(&mut verifying("models/petersen.toml", folder.path()), code, fault);
    }
}

#[test]
fn a_huge_manifest_meets_the_memory_limit() {
    let folder = prove("3x3", "");
    fs::write(folder.path().join("proof.json"), format!("[{}0]", "0,".repeat(1 << 20))).unwrap();
    assert_fails(&mut verifying("3x3 --memory-limit 8M", folder.path()), 3, "proof.json needs more memory");
}

#[test]
fn a_folder_needs_no_drat_file() {
    let folder = prove("3x6", "");
    fs::remove_file(folder.path().join("proof.drat")).unwrap();
    verifying("3x6", folder.path()).assert().success();
}

#[test]
fn a_proof_that_takes_too_long_leaves_the_reason_and_no_files() {
    let scratch = TempDir::new().unwrap();
    let mut command = knightsat("solve 9x9 --start 0,1 --time-limit 1 --proof-format drat --proof new/proof");
    let ran = assert_fails(command.current_dir(&scratch), 3, "no proof was written");
    assert!(ran.out.contains("Every move changes colour"));
    assert_eq!(fs::read_dir(&scratch).unwrap().count(), 0);
}

#[test]
fn a_bare_verdict_is_unproven() {
    for engine in ["sat", "backtrack"] {
        let answer = output(&format!("solve 4x4 --engine {engine} --format json"));
        assert_fails(knightsat("verify 4x4 -").write_stdin(answer), 1, "unproven");
    }
}

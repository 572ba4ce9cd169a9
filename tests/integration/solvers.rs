//! Other people's solvers: the CNFs that they get, and the models and proofs that they give back.

use std::{collections::BTreeSet, fs, path::Path, process::Command};

use itertools::{Itertools, iproduct};
use knightsat::{
    Cell, Error, Options, Outcome, Problem,
    cnf::{AtMostOne, Encoding, decode, encode, verify_lrat},
    count,
};
use proptest::prelude::*;
use tempfile::TempDir;
use varisat::{ExtendFormula, Solver};

use crate::common::{
    assert_fails, knightsat, output, run, seeded,
    small::{self, Small},
};

fn cnf(problem: &Problem, options: &Options) -> Result<String, Error> {
    let mut text = Vec::new();
    encode(problem, options, &mut text).map(|()| String::from_utf8(text).unwrap())
}

/// The models that differ in their first so many variables, in competition format. It stops at 100.
fn models(cnf: &str, variables: usize) -> Vec<String> {
    let (mut solver, mut models) = (Solver::new(), Vec::new());
    solver.add_dimacs_cnf(cnf.as_bytes()).unwrap();
    while models.len() < 100 && solver.solve().unwrap() {
        let model = solver.model().unwrap();
        solver.add_clause(&model.iter().take(variables).map(|&literal| !literal).collect_vec());
        models.push(format!("s SATISFIABLE\nv {} 0\n", model.iter().join(" ")));
    }
    models
}

fn decoded(problem: &Problem, options: &Options, answer: &str) -> Vec<Cell> {
    match decode(problem, options, answer.as_bytes()).unwrap() {
        Outcome::Found(tour) => tour.cells().collect(),
        other => panic!("{other:?}"),
    }
}

fn lrat(cnf: &str, is_binary: bool) -> Vec<u8> {
    let mut proof = Vec::new();
    let mut writer = varisat_lrat::WriteLrat::new(&mut proof, is_binary);
    let mut solver = Solver::new();
    solver.add_proof_processor(&mut writer);
    solver.add_dimacs_cnf(cnf.as_bytes()).unwrap();
    assert!(!solver.solve().unwrap());
    solver.close_proof().unwrap();
    drop(solver);
    drop(writer);
    proof
}

/// The moves of a tour without their directions.
fn moves(small: &Small, order: &[Cell]) -> BTreeSet<[Cell; 2]> {
    small.identity(order, false).into_iter().map(|[a, b]| [a.min(b), a.max(b)]).collect()
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn the_models_of_the_edge_cnf_are_the_tours(small in small::mixed()) {
        let (problem, options) = (&small.problem, &Options::default().encoding(Encoding::Edge));
        let expected: BTreeSet<_> = small.numberings.iter().map(|order| moves(&small, order)).collect();
        match cnf(problem, options) {
            Err(error) => prop_assert!(error.to_string().contains("cannot state"), "{}", error),
            Ok(cnf) => {
                let models = models(&cnf, cnf.matches("\nc var ").count());
                let found: BTreeSet<_> = models.iter().map(|model| moves(&small, &decoded(problem, options, model))).collect();
                prop_assert!(found.is_subset(&expected));
                prop_assert_eq!((models.len(), found.len()), (expected.len().min(100), models.len()));
            }
        }
    }

    #[test]
    fn the_step_cnf_has_a_model_for_each_directed_tour(
        small in small::mixed(),
        style in prop::sample::select(vec![AtMostOne::Pairwise, AtMostOne::Sequential, AtMostOne::Product]),
    ) {
        let options = Options::default().at_most_one(style).directed(true).threads(1);
        let tours = count(&small.problem, &options).unwrap().to_u128().unwrap() as usize;
        if tours < 100 {
            prop_assert_eq!(models(&cnf(&small.problem, &options).unwrap(), usize::MAX).len(), tours);
        }
    }
}

#[test]
fn a_cnf_names_its_options_and_variables() {
    assert!(output("encode 3x4 --amo sequential").contains("--encoding step --amo sequential\n"));
    let edges = output("encode 3x4 --encoding edge");
    assert!(
        ["--encoding edge\n", "c var 1 = move 0,0-1,2\n", "c var 3 = end 0,0\n"]
            .iter()
            .all(|line| edges.contains(line))
    );
    assert_fails(&mut knightsat("encode 5x5 --clue 2,2=5 --encoding edge"), 2, "cannot state clues");
}

#[test]
fn a_model_outweighs_whatever_follows_it() {
    let (problem, options) = (&Problem::board(3, 4).build().unwrap(), &Options::default());
    let models = models(&cnf(problem, options).unwrap(), usize::MAX);
    let (first, bare) = (&models[0], models[0].replace("s SATISFIABLE\n", ""));
    for answer in [
        models.concat(),
        format!("{first}s UNSATISFIABLE\n"),
        format!("{first}s INDETERMINATE\n"),
        format!("{first}s SOLUTIONS 1\n"),
        format!("c Answer: 1\n{bare}c Answer: 2\n{bare}s SATISFIABLE\n"),
        first.replace(" -", " 0\nv -"),
    ] {
        assert_eq!(decoded(problem, options, &answer), decoded(problem, options, first), "{answer}");
    }
}

#[test]
fn an_answer_is_read_within_the_memory_limit() {
    let decode = |answer: String| run(knightsat("decode 3x4 - --memory-limit 1M").write_stdin(answer));
    assert_eq!(decode("c a long log\n".repeat(200_000) + "s UNSATISFIABLE").code, 0);
    let endless_model = decode("v 1 2 3 4 5 6 7 8 9\n".repeat(100_000));
    assert!(endless_model.code == 3 && endless_model.err.contains("memory"), "{}", endless_model.err);
}

#[test]
fn json_marks_only_an_unchecked_claim() {
    let claim = run(knightsat("decode 3x6 - --format json").write_stdin("UNSATISFIABLE\n")).out;
    assert!(claim.contains(r#""verified":false}"#), "{claim}");
    assert_fails(knightsat("verify 3x6 -").write_stdin(claim), 1, "unproven");
    assert!(!output("solve 3x6 --engine sat --format json").contains("verified"));
}

#[test]
fn an_lrat_proof_verifies_for_its_own_cnf_only() {
    let problem = Problem::board(3, 6).build().unwrap();
    let all = [
        Options::default(),
        Options::default().at_most_one(AtMostOne::Pairwise),
        Options::default().encoding(Encoding::Edge),
    ];
    for ((index, options), is_binary) in iproduct!(all.iter().enumerate(), [false, true]) {
        let proof = lrat(&cnf(&problem, options).unwrap(), is_binary);
        verify_lrat(&problem, options, &proof[..]).unwrap();
        for wrong in [
            verify_lrat(&problem, &all[(index + 1) % all.len()], &proof[..]),
            verify_lrat(&problem, options, &proof[..proof.len() / 2]),
            verify_lrat(&Problem::board(3, 7).build().unwrap(), options, &proof[..]),
        ] {
            assert!(matches!(wrong, Err(Error::Rejected(_))), "{wrong:?}");
        }
    }
}

#[test]
fn verify_knows_an_lrat_proof_by_its_name_or_by_an_option() {
    let (scratch, proof) = (TempDir::new().unwrap(), lrat(&output("encode 4x4"), false));
    fs::write(scratch.path().join("p.lrat"), &proof).unwrap();
    knightsat("verify 4x4 p.lrat").current_dir(&scratch).assert().success();
    fs::write(scratch.path().join("p.drat"), "0\n").unwrap();
    assert_fails(knightsat("verify 4x4 p.drat").current_dir(&scratch), 2, "convert");
    knightsat("verify 4x4 - --encoding step").write_stdin(proof).assert().success();
    assert_fails(knightsat("verify 4x4 p.lrat --amo pairwise").current_dir(&scratch), 1, "those of `encode`");
}

/// Runs an outside program in a folder, and gives what it prints.
fn outside(command: &str, folder: &Path) -> Vec<u8> {
    let words = shlex::split(command).unwrap();
    Command::new(&words[0]).args(&words[1..]).current_dir(folder).output().unwrap().stdout
}

#[test]
#[ignore = "needs cadical, cryptominisat, picosat, clasp and minisat"]
fn each_solver_solves_refutes_and_gives_up() {
    for (solver, limited) in [
        ("cadical -q", "cadical -q -c 10"),
        ("cryptominisat5", "cryptominisat5 --maxconfl 10"),
        ("picosat", "picosat -l 10"),
        ("clasp", "clasp --time-limit=1"),
        ("minisat", "minisat -cpu-lim=1"),
        ("env minisat", "timeout 0.1 minisat"),
    ] {
        for (problem, code) in
            [("6 --closed", 10), ("12 --closed --encoding edge", 10), ("3x6", 20), ("3x6 --encoding edge", 20)]
        {
            knightsat(&format!("solve {problem} --engine sat --sat-exit --solver '{solver}'")).assert().code(code);
        }
        assert_fails(&mut knightsat(&format!("solve 9 --start 0,1 --engine sat --solver '{limited}'")), 3, "gave up");
    }
}

#[test]
#[ignore = "needs cadical, cryptominisat, picosat, clasp and minisat"]
fn each_solver_makes_the_round_trip() {
    let scratch = TempDir::new().unwrap();
    let commands = [
        "cadical p.cnf",
        "cryptominisat5 --maxsol 20 p.cnf",
        "picosat p.cnf",
        "clasp 20 p.cnf",
        "sh -c 'minisat p.cnf result >log; cat result'",
    ];
    for (problem, code) in [
        ("3x4", 10),
        ("6x6 --closed --amo pairwise", 10),
        ("4x4 --amo sequential", 20),
        ("8x8 --closed --encoding edge", 10),
        ("4x6 --closed --encoding edge", 20),
    ] {
        fs::write(scratch.path().join("p.cnf"), output(&format!("encode {problem}"))).unwrap();
        for command in commands {
            let ran =
                run(knightsat(&format!("decode {problem} --sat-exit -")).write_stdin(outside(command, scratch.path())));
            assert_eq!(ran.code, code, "{problem} by {command}: {}", ran.err);
        }
    }
}

#[test]
#[ignore = "needs cryptominisat, picosat and clasp"]
fn a_solver_that_lists_all_models_finds_a_tour() {
    for solver in ["cryptominisat5 --maxsol 20", "picosat --all", "clasp 0"] {
        for (problem, code) in [("3x4", 10), ("3x6", 20)] {
            knightsat(&format!("solve {problem} --engine sat --sat-exit --solver '{solver}'")).assert().code(code);
        }
    }
}

#[test]
#[ignore = "needs cadical and rate"]
fn the_proofs_of_cadical_verify() {
    let scratch = TempDir::new().unwrap();
    for problem in ["3x3", "3x6", "4x4 --amo pairwise", "4x8 --closed --encoding edge"] {
        fs::write(scratch.path().join("p.cnf"), output(&format!("encode {problem}"))).unwrap();
        outside("cadical -q p.cnf p.drat", scratch.path());
        outside("rate p.cnf p.drat --lrat p.lrat", scratch.path());
        knightsat(&format!("verify {problem} p.lrat")).current_dir(&scratch).assert().success();
    }
}

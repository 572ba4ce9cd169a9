//! The reasons of directed graphs are found, read back, drawn and proved.

use std::{fs, path::Path, process::Command};

use fastrand::Rng;
use itertools::{Itertools, iproduct};
use knightsat::{
    Engine, Options, Outcome, Problem, ProblemBuilder, Reason,
    evidence::{ProofFormat, ReasonKind, verify_file},
    solve,
};
use tempfile::TempDir;

use crate::common::{as_json, has_tour, knightsat, prove_into, run, verifying};

const TWO_RINGS: &str = "1->2 2->3 3->1 4->5 5->6 6->4 1->4 2->5 3->6";
const TWO_BRANCHES: &str = "1->2 1->3 2->4 3->4 1->4";
/// Only 4 and 5 follow any of 1, 2 and 3.
const FUNNEL: &str = "1->4 1->5 2->4 2->5 3->4 3->5 4->6 5->7 6->7 7->6 6->1 6->2 7->3 4->1 4->2 5->3 7->1 6->3 1->8";

/// Arcs, options, the kind of the reason, and some of its words.
const IMPOSSIBLE: [(&str, &str, &str, &str); 6] = [
    (TWO_RINGS, "--closed", "trap", "No arc leads from the vertices 4; 5 and 6 to any other"),
    (TWO_RINGS, "--start 5", "trap", "A tour starts there, at 5, so it never gets to 1"),
    (TWO_RINGS, "--end 2", "trap", "never gets to its end at 2"),
    (TWO_BRANCHES, "", "fork", "whichever of the two a tour visits first"),
    (FUNNEL, "--closed --hole 8", "few-successors", "1; 2 and 3 need 3 successors"),
    ("1->2 1->3 2->4 3->4 4->5 5->1 4->1 2->5 3->5 5->4", "--closed", "few-predecessors", "only the vertex 1"),
];

fn stated(arcs: &str, options: &str, folder: &Path) -> String {
    let path = folder.join("graph.dot");
    fs::write(&path, format!("digraph {{ 1; 2; 3; 4; {arcs} }}")).unwrap();
    format!("'{}' {options}", path.display())
}

#[test]
fn each_kind_is_told_drawn_and_proved_for_its_own_problem_only() {
    for (arcs, options, kind, words) in IMPOSSIBLE {
        let (scratch, other, proof) = (TempDir::new().unwrap(), TempDir::new().unwrap(), TempDir::new().unwrap());
        let problem = stated(arcs, options, scratch.path());
        let both_ways = arcs.split(' ').map(|arc| format!("{arc} {}", arc.rsplit("->").join("->"))).join(" ");
        let solvable = stated(&both_ways, options, other.path());
        let answer = as_json(&format!("solve {problem}"));
        assert_eq!(answer["reason"]["kind"], kind, "{answer}");
        assert!(answer["reason"]["text"].as_str().unwrap().contains(words), "{answer}");
        prove_into(&problem, "--proof-format pb", proof.path());
        for (problem, code) in [(&problem, 0), (&solvable, 1)] {
            assert_eq!(run(verifying(problem, "-".as_ref()).write_stdin(answer.to_string())).code, code, "{arcs}");
            assert_eq!(run(&mut verifying(problem, proof.path())).code, code, "{arcs}");
        }
        let picture = run(knightsat(&format!("draw {problem} -")).write_stdin(answer.to_string())).out;
        assert!(["class=\"part\"", "class=\"heads\"", "orange"].iter().all(|part| picture.contains(part)), "{picture}");
    }
}

#[test]
#[ignore = "needs veripb"]
fn their_proofs_pass_veripb() {
    for (arcs, options, ..) in IMPOSSIBLE {
        let (scratch, proof) = (TempDir::new().unwrap(), TempDir::new().unwrap());
        prove_into(&stated(arcs, options, scratch.path()), "--proof-format pb", proof.path());
        let checked = Command::new("veripb").args(["problem.opb", "proof.pbp"]).current_dir(&proof).output().unwrap();
        assert!(String::from_utf8_lossy(&checked.stdout).contains("s VERIFIED UNSATISFIABLE"), "{arcs} {options}");
    }
}

fn reason(problem: &Problem) -> Option<Reason> {
    match solve(problem, &Options::default().engine(Engine::Reason)).unwrap() {
        Outcome::Impossible(reason) => Some(reason),
        _ => None,
    }
}

#[test]
fn a_chain_of_words_has_a_reason_just_if_euler_says_so() {
    let mut random = Rng::with_seed(1);
    for words in [20, 30, 70].repeat(10) {
        let ends = (0..words).map(|_| (random.usize(..3), random.usize(..3))).collect_vec();
        let surplus = |letter| ends.iter().map(|&(a, z)| i32::from(a == letter) - i32::from(z == letter)).sum::<i32>();
        let arcs = iproduct!(1..=words, 1..=words).filter(|&(a, b)| ends[a - 1].1 == ends[b - 1].0);
        let problem = Problem::digraph(words, arcs).build().unwrap();
        assert_eq!(reason(&problem).is_some(), (0..3).map(|letter| surplus(letter).abs()).sum::<i32>() > 2, "{ends:?}");
    }
}

#[test]
fn a_reason_of_a_random_digraph_is_true_and_has_a_proof() {
    let (mut random, mut kinds) = (Rng::with_seed(2), Vec::new());
    let options = Options::default().proof_format(ProofFormat::Pb);
    for _ in 0..600 {
        let vertices = random.usize(4..=9);
        let arcs = iproduct!(1..=vertices, 1..=vertices).filter(|_| random.usize(..vertices) < 3).collect_vec();
        let mut graph = Problem::digraph(vertices, arcs).closed(random.bool());
        let wishes: [fn(ProblemBuilder, usize) -> _; 4] =
            [ProblemBuilder::start, ProblemBuilder::end, ProblemBuilder::hole, ProblemBuilder::optional];
        for (vertex, wish) in (1..).zip(wishes) {
            graph = if random.u8(..4) == 0 { wish(graph, vertex) } else { graph };
        }
        let problem = graph.build().unwrap();
        let Some(mut reason) = reason(&problem).filter(|reason| reason.kind() != ReasonKind::Clues) else { continue };
        assert!(!has_tour(&problem, &Options::default().engine(Engine::Backtrack)), "{reason}");
        let folder = TempDir::new().unwrap();
        reason.prove(&problem, &options, &folder).unwrap();
        verify_file(&problem, &options, &folder).unwrap();
        kinds.push(reason.kind());
    }
    for kind in [ReasonKind::Trap, ReasonKind::Fork, ReasonKind::FewSuccessors, ReasonKind::FewPredecessors] {
        assert!(kinds.contains(&kind), "{kind:?}");
    }
}

use std::io::{self, BufReader};

use fastrand::Rng;
use itertools::Itertools;

use super::*;
use crate::runtime::{Error, Limit, Options};

const ALL_FOUR: [&[i32]; 4] = [&[1, 2], &[1, -2], &[-1, 2], &[-1, -2]];

fn drat_of(proof: impl AsRef<[u8]>) -> Result<Vec<String>> {
    let mut lines = Vec::new();
    refutation(ALL_FOUR.into_iter(), proof.as_ref(), "it", &Budget::unlimited(), |is_deletion, clause| {
        lines.push(format!("{}{clause:?}", if is_deletion { "d " } else { "" }));
        Ok(())
    })?;
    Ok(lines)
}

#[test]
fn a_refutation_is_accepted_and_restated() {
    for proof in [
        &b"5 1 0 1 2 0\n5 d 1 0\n6 0 5 3 4 0\n"[..],
        b"c made by hand\r\n\r\n5000000000 1 0 1 2 0 c a unit\r\n5 d 1 0\r\nc\r\n6 0 5000000000 3 4 0",
        b"a\x80\x01\x02\0\x02\x04\0d\x02\0a\x0c\0\x80\x01\x06\x08\0",
        b"a\x05\x02\0\x02\x04\0d\x02\0a\x06\0\x0a\x06\x08\0",
    ] {
        assert_eq!(drat_of(proof).unwrap(), ["[1]", "d [1, 2]", "[]"]);
    }
}

fn within_a_megabyte(proof: impl BufRead) -> Result<()> {
    refutation(
        ALL_FOUR.into_iter(),
        proof,
        "it",
        &Budget::new(&Options::default().memory_limit(1 << 20)),
        |_, _| Ok(()),
    )
}

#[test]
fn only_the_clauses_that_are_kept_are_charged() {
    let proof = |step: fn(i32) -> String| (5..50_000).map(step).collect::<String>() + "1 1 0 1 2 0\n2 0 1 3 4 0";
    within_a_megabyte(proof(|id| format!("{id} 1 0 1 2 0\n{id} d {id} 0\n")).as_bytes()).unwrap();
    within_a_megabyte(proof(|_| "5 1 0 1 2 0\n".into()).as_bytes()).unwrap();
    let hoarding = within_a_megabyte(proof(|id| format!("{id} 1 0 1 2 0\n")).as_bytes());
    assert!(matches!(hoarding, Err(Error::GaveUp { limit: Limit::Memory, .. })), "{hoarding:?}");
}

#[test]
fn a_line_is_read_as_far_as_memory_allows() {
    within_a_megabyte(format!("5 {}0 1 2 0\n6 0 5 3 4 0", "1 ".repeat(20_000)).as_bytes()).unwrap();
    for byte in [b'1', b'a'] {
        let endless = within_a_megabyte(BufReader::new(io::repeat(byte)));
        assert!(matches!(endless, Err(Error::GaveUp { limit: Limit::Memory, .. })), "{endless:?}");
    }
}

#[test]
fn each_kind_of_fault_is_named() {
    for (proof, fault) in [
        ("", "ends before"),
        ("5 1 0 1 2 0\n", "ends before"),
        ("5 0 0\n", "no conflict"),
        ("5 0 1 2 0\n", "forces no literal"),
        ("4 d 1 0\n5 1 0 1 2 0\n", "no clause 1"),
        ("5 1 0 -9 2 0\n", "no clause 9"),
        ("5 0 -1 0\n", "no conflict"),
        ("5 1 0 -3 1 0\n", "line 1: the hints lead to no conflict, and as a RAT step this leaves out clause 4"),
        ("5 1 0 -3 1 -3 1 0\n", "leaves out clause 4"),
        ("5 1 0 -3 -4 2 0\n", "resolvent with clause 3"),
        ("5 3 0 0\n6 -3 0 0\n", "leaves out clause 5"),
        ("5 3000000000 0 0\n", "too large"),
        ("a\x0a\x02", "step 1: the step is incomplete"),
        ("d\0x", "step 2: this is not a proof step"),
        ("5 1 0 1 2", "incomplete"),
        ("5 x 0 0\n", "not a proof step"),
    ] {
        let message = drat_of(proof).unwrap_err().to_string();
        assert!(message.contains(fault), "{proof:?}: {message}");
    }
}

#[test]
fn rat_steps_are_accepted() {
    drat_of("5 1 0 -3 1 -4 2 0\n6 0 5 3 4 0").unwrap();
    // Variable 3 is defined as "1 and 2". The last clause of that may name its partners or not.
    for partners in ["", "-5 -6 "] {
        drat_of(format!("5 -3 1 0 0\n6 -3 2 0 0\n7 3 -1 -2 0 {partners}0\n8 1 0 1 2 0\n9 0 8 3 4 0")).unwrap();
    }
}

#[test]
fn no_step_that_is_accepted_makes_a_formula_unsatisfiable() {
    let (mut random, budget, mut not_implied) = (Rng::with_seed(1), Budget::unlimited(), 0);
    let draw_clause = |random: &mut Rng| {
        (0..random.usize(1..4)).map(|_| random.i32(1..5) * if random.bool() { 1 } else { -1 }).collect_vec()
    };
    let models = |known: &Known| {
        let holds = |model: i32, literal: i32| (model >> (literal.abs() - 1) & 1 == 1) == (literal > 0);
        (0..16).filter(|&model| known.all().all(|(_, clause)| clause.iter().any(|&one| holds(model, one)))).count()
    };
    for _ in 0..1000 {
        let formula = (0..4).map(|_| draw_clause(&mut random)).collect_vec();
        let mut known = Known::new(formula.iter().map(Vec::as_slice), &budget).unwrap();
        for _ in 0..100 {
            let (clause, id) = (draw_clause(&mut random), random.i64(1..8));
            let hints = (0..random.usize(..5)).map(|_| random.i64(-7..8)).filter(|&hint| hint != 0).collect_vec();
            if justify(&mut known, &clause, &hints, &mut Assumed::default(), &budget).is_ok() {
                let before = models(&known);
                known.insert(id, &clause, &budget).unwrap();
                assert!(before == 0 || models(&known) > 0, "{clause:?} by {hints:?}");
                not_implied += usize::from(models(&known) < before);
            }
        }
    }
    assert!(not_implied > 100);
}

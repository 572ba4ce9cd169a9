//! Weights are found where they should be, and no reason is accepted for a problem that has a tour.

use itertools::{Itertools, iproduct};
use knightsat::{
    Cell, Engine, Error, Options, Outcome, Problem,
    evidence::{ReasonKind, verify_answer},
    solve,
};
use proptest::prelude::*;
use serde_json::{Value, json};

use crate::common::{as_json, assert_fails, knightsat, output, seeded, small};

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
    let stored = &as_json("solve 3x8 --closed")["reason"];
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
    let honest = as_json("solve 3x8 --closed");
    for (tamper, code, fault) in tampers {
        let mut answer = honest.clone();
        tamper(&mut answer["reason"]);
        assert_fails(knightsat("verify 3x8 --closed -").write_stdin(answer.to_string()), code, fault);
    }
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
    #![proptest_config(seeded(300))]

    #[test]
    fn no_claim_is_accepted_for_a_problem_that_has_a_tour(
        case in small::any_problem().prop_filter("no tour", |case| !case.numberings.is_empty()),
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

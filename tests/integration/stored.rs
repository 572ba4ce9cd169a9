//! What users stored keeps opening. The fixtures are never regenerated: a new format version gets
//! a new folder.

use std::{fs, path::Path};

use crate::common::{self, output};

#[test]
fn version_1_answers_and_proofs_verify() {
    for (problem, answer) in [
        ("tests/fixtures/v1/board.toml", "tour.json"),
        ("4x4", "cut.json"),
        ("8x8 --closed --hole 1,2 --hole 4,4", "shortage.json"),
        ("tests/fixtures/v1/grid.toml", "clues.json"),
        ("8x8 --closed --symmetry quarter", "symmetry.json"),
        ("3x4", "list.jsonl"),
        ("3x3 --piece wazir --start 0,1", "proof-step-product"),
        ("3x3", "proof-step-sequential"),
        ("2x4 --piece king --closed --start 0,0 --end 0,2", "proof-step-pairwise"),
        ("tests/fixtures/v1/grid.toml", "proof-step-clues"),
        ("3x5", "proof-edge"),
        ("tests/fixtures/v1/graph.toml", "proof-edge-contracted"),
    ] {
        assert!(output(&format!("verify {problem} tests/fixtures/v1/{answer}")).starts_with("Valid"), "{answer}");
    }
}

#[test]
fn a_version_1_model_keeps_all_its_rules() {
    let ran = common::run(&mut common::knightsat("count tests/fixtures/v1/rules.toml"));
    assert!(ran.err.contains("1 wall, closed, 3 clues, 1 link, 3 waypoints, half symmetry, uncrossed"), "{}", ran.err);
    assert_eq!(ran.out, "1\n");
}

#[test]
fn version_2_proofs_verify_with_the_choices_that_they_record() {
    for (problem, folder) in
        [("3x3", "proof-step"), ("3x5", "proof-edge-retuned"), ("3x4 --clue 1,1=3", "proof-puzzle")]
    {
        assert!(output(&format!("verify {problem} tests/fixtures/v2/{folder}")).starts_with("Valid"), "{folder}");
    }
}

#[test]
fn weights_lost_games_and_pseudo_boolean_proofs_verify() {
    let lost = "8x8 --begin 'a1 b3 d4 c2 e3 g4 f2 h3 g1 e2 g3'";
    for (problem, answer) in [
        ("3x8 --closed", "weights.json"),
        (lost, "remaining-cut.json"),
        ("5x5 --piece king --closed --begin 'a3 a2 b2 c3'", "remaining-shortage.json"),
        ("3x8 --closed", "proof-weights"),
        ("6x6 --begin 'a1 b3 d2 c4 b6'", "proof-lost-game"),
    ] {
        assert!(output(&format!("verify {problem} tests/fixtures/v3/{answer}")).starts_with("Valid"), "{answer}");
    }
}

#[test]
fn stored_shards_add_up() {
    assert_eq!(output("sum tests/fixtures/v3/shards.jsonl"), "9862\n");
}

#[test]
fn every_model_has_its_expected_answer() {
    let expected = [
        ("3x3", Some("0")),
        ("4x4", Some("0")),
        ("4x5-corners", Some("12")),
        ("8x8-closed", None),
        ("8x8-open", None),
        ("cube", None),
        ("heart", None),
        ("hidato", Some("1")),
        ("honeycomb", Some("1")),
        ("long-leaper", None),
        ("magic", Some("3")),
        ("masyu", Some("1")),
        ("mutilated-chessboard", Some("0")),
        ("never-straight", None),
        ("numbrix", Some("1")),
        ("petersen", Some("0")),
        ("pylons", None),
        ("slitherlink", Some("1")),
        ("symmetric", Some("10")),
        ("torus", None),
        ("zip", Some("1")),
    ];
    for (name, count) in expected {
        let verdict = output(&format!("solve models/{name}.toml --format none"));
        assert_eq!(verdict.starts_with("No tour"), count == Some("0"), "{name}");
        if let Some(count) = count {
            assert_eq!(output(&format!("count models/{name}.toml")).trim(), count, "{name}");
        }
    }
    let is_model = |path: &Path| path.extension().is_some_and(|extension| extension == "toml");
    assert_eq!(
        fs::read_dir("models").unwrap().filter(|entry| is_model(&entry.as_ref().unwrap().path())).count(),
        expected.len()
    );
}

#[test]
fn the_exports_and_pictures_are_current() {
    for (command, file) in [
        ("encode models/3x3.toml", "models/3x3.cnf"),
        ("encode models/4x4.toml", "models/4x4.cnf"),
        ("solve 8x8 --closed --format svg", "docs/images/tour.svg"),
        ("solve 4x4 --format svg", "docs/images/reason.svg"),
        ("solve 8x8 --begin 'b3 d4 c2 e3' --format svg", "docs/images/lost.svg"),
        ("solve 5x6 --shape klein --closed --format svg", "docs/images/klein.svg"),
        ("solve 6x6 --shape hex --closed --format svg", "docs/images/hexagons.svg"),
        ("solve 3x4x4 --closed --format svg", "docs/images/box.svg"),
        ("solve models/heart.toml --style line --no-caption --format svg", "docs/images/heart.svg"),
        ("solve 6x6 --start a1 --labels --animate --format svg", "docs/images/played.svg"),
        ("draw models/hidato.toml", "docs/images/blank.svg"),
    ] {
        assert!(output(command) == fs::read_to_string(file).unwrap(), "run: knightsat {command} -o {file}");
    }
}

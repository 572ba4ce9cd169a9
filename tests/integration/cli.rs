//! The program's habits: formats, exit codes, messages, files and pipes.

use std::fs;

use serde_json::json;
use tempfile::TempDir;

use crate::common::{as_json, assert_fails, knightsat, output, run};

#[test]
fn each_format_has_its_shape() {
    let path = "solve 2x2 --piece wazir --hole 1,0 --start a2 --format";
    assert_eq!(output(&format!("{path} matrix")), "0 1\n# 2\n");
    assert_eq!(output(&format!("{path} matrix --first-step 1")), "1 2\n# 3\n");
    assert_eq!(output(&format!("{path} moves")), "0,0\n0,1\n1,1\n");
    assert_eq!(output(&format!("{path} none")), "Found a tour of 3 cells (engine: merge, cross-checked).\n");
    assert_eq!(output("solve 2x2 --hole 0,0 --format matrix"), " # -1\n-1 -1\n");
}

#[test]
fn json_keeps_its_keys() {
    let found = json!({"version": 1, "status": "found", "engine": "sat-step", "cross_checked": true, "tour": [[0, 0]]});
    assert_eq!(as_json("solve 1"), found);
    assert_eq!(as_json("solve 8 --time-limit 0"), json!({"version": 1, "status": "unknown", "limit": "time"}));
    assert_eq!(as_json("count 3x4"), json!({"version": 1, "status": "counted", "count": "8"}));
    assert_eq!(
        as_json("list 1 --mark-symmetry"),
        json!({"index": 1, "tour": [[0, 0]], "same_as": null, "symmetric": false})
    );
    let impossible = as_json("solve 4×4");
    assert_eq!((&impossible["status"], &impossible["reason"]["kind"]), (&json!("impossible"), &json!("cut")));
}

#[test]
fn sat_exit_tells_the_verdict() {
    knightsat("solve 5X5 --sat-exit").assert().code(10);
    knightsat("solve 4 --sat-exit").assert().code(20);
}

#[test]
fn bad_arguments_name_their_cause() {
    for (arguments, cause) in [
        ("solve 0x5", "at least 1"),
        ("solve 8x", "is not a size"),
        ("solve 99999999999x99999999999", "too large"),
        ("solve 999999999999999999999999", "too large"),
        ("solve absent.toml", "cannot read absent.toml"),
        ("solve 8 --start 8,0", "off the 8x8 board"),
        ("solve 8 --start z9", "off the 8x8 board"),
        ("solve 8 --end -1,0", "is not a cell"),
        ("solve 8 --hole 0,0 --start 0,0", "on a hole"),
        ("solve 8 --start 0,0 --end 0,0", "round trip"),
        ("solve 1 --hole 0,0", "every cell"),
        ("solve 8 --piece 0,0", "does not move"),
        ("solve 8 --piece rook", "is not a piece"),
        ("solve 8 --time-limit -1", "number of seconds"),
        ("solve 8 --memory-limit lots", "such as 200M"),
        ("solve 8 --engine greedy --solver cadical", "--engine sat"),
        ("solve 8 --engine sat-step --encoding edge", "the sat-step engine uses only the step encoding"),
        ("solve 1000 --format svg", "too large to open"),
        ("solve 8 -o absent/tour.txt", "cannot write to absent/tour.txt"),
        ("solve models/hidato.toml --encoding edge", "cannot state clues"),
        ("solve models/petersen.toml --piece king", "a graph has no piece"),
        ("count models/petersen.toml --up-to-symmetry", "a graph's symmetries"),
        ("list 8 --format svg", "--limit"),
        ("count 5 --directed --up-to-symmetry", "not both"),
    ] {
        assert_fails(&mut knightsat(arguments), 2, cause);
    }
    assert_fails(&mut knightsat("encode 30000x30000"), 3, "the CNF needs more memory");
}

#[test]
fn the_judges_answer_and_refuse_garbled_input() {
    assert_eq!(
        run(knightsat("judge knight").write_stdin("3 \r\n1 1\r\n3 5\r\n40 41\r\n")).out,
        "Possible\nImpossible\nPossible\n"
    );
    let pylons = run(knightsat("judge pylons").write_stdin("2\n2 2\n2 5\n")).out;
    assert!(pylons.starts_with("Case #1: IMPOSSIBLE\nCase #2: POSSIBLE\n") && pylons.lines().count() == 12);
    for (input, cause) in [
        ("", "empty"),
        ("2\n8 8\n", "ends after 1"),
        ("1\n8 eight\n", "line 2, column 3"),
        ("1\n0 3\n", "at least 1"),
        ("1 3 4 5", "goes on"),
    ] {
        assert_eq!(assert_fails(knightsat("judge knight").write_stdin(input), 2, cause).out, "");
    }
}

#[test]
fn verify_reads_every_format_that_solve_writes() {
    for problem in ["6x6 --closed", "3x2 --piece king", "models/hidato.toml", "models/petersen.toml --open"] {
        for format in ["text", "matrix", "matrix --first-step 1", "moves", "json"] {
            // The matrix of a graph has one row, like a list of its vertices.
            let stated =
                if problem.contains("petersen") && format.contains("matrix") { " --answer-input matrix" } else { "" };
            knightsat(&format!("verify {problem} -{stated}"))
                .write_stdin(output(&format!("solve {problem} --format {format}")))
                .assert()
                .success();
        }
    }
    knightsat("verify 2x2 --piece wazir --closed -").write_stdin("a1 a2 b2 b1 a1").assert().success();
    let tsplib = "NAME : p\nTYPE : TOUR\nTOUR_SECTION\n1 2 3 4 5\n10 7 9 6 8\n-1\nEOF\n";
    knightsat("verify models/petersen.toml --open -").write_stdin(tsplib).assert().success();
    assert_fails(knightsat("verify models/petersen.toml -").write_stdin(tsplib), 1, "does not close");
    assert_fails(knightsat("verify 3x4 -").write_stdin("11 8 5 0\n0 3 10 7\n9 6 1 4\n"), 1, "step 0 appears twice");
    assert_fails(knightsat("verify 3x4 -").write_stdin("{\"status\": "), 2, "not a JSON answer");
}

#[test]
fn decode_checks_the_model_and_labels_a_claim() {
    let decode =
        |answer: &str| knightsat("decode 1x2 --piece wazir - --format matrix").write_stdin(answer).output().unwrap();
    for answer in ["c chatter\ns SATISFIABLE\nv -1 2\nv 3 -4 0\n", "SAT\n-1 2 3 -4 0\n"] {
        assert_eq!(decode(answer).stdout, b"1 0\n");
    }
    assert!(String::from_utf8_lossy(&decode("s UNSATISFIABLE\n").stderr).contains("unverified"));
    for (answer, code) in [("s SATISFIABLE\nv 1 2 3 4 0\n", 1), ("SAT\n99 0\n", 1), ("hello\n", 2), ("s UNKNOWN\n", 3)]
    {
        assert_eq!(decode(answer).status.code(), Some(code), "{answer}");
    }
}

#[test]
fn an_output_file_is_replaced_whole_or_not_at_all() {
    let scratch = TempDir::new().unwrap();
    let file = scratch.path().join("answer.json");
    fs::write(&file, "kept").unwrap();
    for (arguments, code) in [("solve 0x0", 2), ("solve 8 --time-limit 0", 3)] {
        knightsat(arguments).arg("-o").arg(&file).assert().code(code);
        assert_eq!((fs::read_to_string(&file).unwrap().as_str(), fs::read_dir(&scratch).unwrap().count()), ("kept", 1));
    }
    knightsat("list 8 --time-limit 0.2 -o").arg(&file).assert().code(3);
    assert_eq!(fs::read_to_string(&file).unwrap(), "kept");
    knightsat("solve 5 -o").arg(&file).assert().success().stdout("").stderr("");
    assert!(fs::read_to_string(&file).unwrap().starts_with("{\"version\":1,"));
}

#[test]
fn a_title_stays_text() {
    let model = |size| format!("size = \"{size}\"\ntitle = \"<script>&\\\"'\\u0007\\np cnf 1 1\"\n");
    for (command, size) in [("solve", "6x6"), ("solve", "4x4"), ("list", "3x4")] {
        let picture = run(knightsat(&format!("{command} - --format svg")).write_stdin(model(size))).out;
        let picture = roxmltree::Document::parse(&picture).unwrap();
        assert!(picture.descendants().any(|node| node.is_text() && node.text().unwrap().contains("<script>&\"'")));
        assert!(!picture.descendants().any(|node| node.has_tag_name("script")));
    }
    let cnf = run(knightsat("encode -").write_stdin(model("3x4"))).out;
    assert_eq!(cnf.lines().filter(|line| line.starts_with("p cnf")).count(), 1);
}

#[test]
fn stats_and_completions_are_there() {
    let stats = run(&mut knightsat("solve 8 --stats")).err;
    assert!(
        ["variables: ", "clauses: ", "SAT calls: 1", "total time: "].iter().all(|name| stats.contains(name)),
        "{stats}"
    );
    assert!(output("completions zsh").contains("--mark-symmetry"));
}

//! Cells are named as the user named them, and each notation reads back.

use tempfile::TempDir;

use crate::common::{assert_fails, knightsat, names_in, output, run};

#[test]
fn messages_name_cells_as_the_user_did() {
    assert!(output("solve 5x5 --start b1").contains("the start at b1"));
    assert!(output("solve 5x5 --start 4,1").contains("the start at 4,1"));
    assert!(output("solve 8x8 --start e4 --format svg").contains("from e4"));
    assert_fails(&mut knightsat("solve 8x8 --hole e4 --start e4"), 2, "the start e4 is on a hole");
    assert_fails(knightsat("verify 2x2 --piece wazir -").write_stdin("a1 b2 a2 b1"), 1, "a1 to b2 is not a move");
    for (key, named) in [("start = 'b1'", "at b1"), ("clues = { b1 = 1 }", "at b1"), ("start = [4, 1]", "at 4,1")] {
        assert!(run(knightsat("solve -").write_stdin(format!("size = 5\n{key}"))).out.contains(named), "{key}");
    }
}

#[test]
fn what_programs_read_keeps_to_coordinates() {
    for command in ["solve 3x4 --format json", "solve 3x4 --format moves", "encode 3x4"] {
        assert_eq!(output(&format!("{command} --start a3")), output(&format!("{command} --start 0,0")));
    }
}

#[test]
fn json_has_strings_for_numbers_that_javascript_would_round() {
    let folder = TempDir::new().unwrap();
    for first in ["7", "a"] {
        let graph = format!("digraph {{ {first} -> 9007199254740991 -> 9007199254740993 }}");
        std::fs::write(folder.path().join("g.dot"), graph).unwrap();
        let answer = run(knightsat("solve g.dot --format json").current_dir(&folder)).out;
        assert!(answer.contains(r#",9007199254740991,"9007199254740993"]"#), "{answer}");
        assert_eq!(run(knightsat("verify g.dot -").current_dir(&folder).write_stdin(answer)).code, 0);
    }
}

#[test]
fn chess_and_csv_have_their_shapes() {
    let path = "solve 2x2 --piece wazir --hole 1,0 --start a2 --format";
    assert_eq!(output(&format!("{path} chess")), "a2 b2 b1\n");
    assert_eq!(output(&format!("{path} csv")), "0,1\n#,2\n");
    assert_eq!(output("solve 2x2 --hole 0,0 --format csv"), "#,-1\n-1,-1\n");
    let none = run(&mut knightsat("solve 3x3 --format chess"));
    assert!(none.out.is_empty() && none.err.contains("the cell b2"), "{}", none.err);
    assert_fails(&mut knightsat("solve 4x4x4 --format chess"), 2, "has no chess squares");
}

#[test]
fn verify_reads_both_back() {
    let boards = ["1", "3x60", "6x2 --piece king", "1x5 --piece wazir", "6 --closed", "4x5 --shape hex --hole a1"];
    let others = ["3x4x4", "models/petersen.col"];
    for (format, problems) in [("chess", &boards[..]), ("csv", &boards), ("csv", &others)] {
        for problem in problems {
            let marked = (!problem.ends_with(".col")).then_some("list --limit 3 --mark-symmetry");
            for command in ["solve", "list --limit 3"].into_iter().chain(marked) {
                let tours = output(&format!("{command} {problem} --format {format}"));
                let stated = if problem.ends_with(".col") { " --answer-input matrix" } else { "" };
                let verdict = run(knightsat(&format!("verify {problem} -{stated}")).write_stdin(tours));
                assert_eq!(verdict.code, 0, "{command} {problem} --format {format}: {}", verdict.err);
            }
        }
    }
}

#[test]
fn an_extension_is_honoured_or_refused_before_the_problem_is_read() {
    let folder = TempDir::new().unwrap();
    for command in ["solve absent", "list absent", "count absent", "encode absent", "verify absent -", "judge knight"] {
        for extension in ["pgn", "html", "PNG", "eps"] {
            assert_fails(knightsat(&format!("{command} -o tour.{extension}")).current_dir(&folder), 2, "writes no .");
        }
    }
    knightsat("solve 3x4 -o tour.csv").current_dir(&folder).assert().success();
    knightsat("solve 3x4 --format svg -o tour.html").current_dir(&folder).assert().success();
    assert_eq!(names_in(folder.path()), ["tour.csv", "tour.html"]);
    assert_eq!(std::fs::read_to_string(folder.path().join("tour.csv")).unwrap(), output("solve 3x4 --format csv"));
}

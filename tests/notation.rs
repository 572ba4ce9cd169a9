//! Cells are named as the user named them, and each notation reads back.

mod common;

use common::{assert_fails, knightsat, output, run};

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

//! Requirements and optional cells, as the command line and models state them.

use knightsat::{Error, Options, Reader, count};

use crate::common::{assert_fails, knightsat, output};

const LOOPS: &str = "size = '3x3'\npiece = 'wazir'\nclosed = true\n";

fn loops(options: &str) -> String {
    output(&format!("count 3x3 --piece wazir --closed {options}")).trim().into()
}

fn loops_of_model(keys: &str) -> Result<String, Error> {
    Ok(count(&Reader::default().parse(&format!("{LOOPS}{keys}"))?.build()?, &Options::default())?.to_string())
}

#[test]
fn optional_cells_add_up() {
    assert_eq!([loops("--optional b2"), loops("--optional a1"), loops("--optional b2 --optional a1")], ["1", "1", "2"]);
    assert_eq!(loops("--optional a1:c2 --optional a3:c3"), "13");
}

#[test]
fn a_requirement_may_begin_with_a_minus_sign() {
    // Of the 13 loops, the four around three squares have six turns, and the others four.
    assert_eq!(loops("--optional '*' --require '-turn(*) >= -4'"), "9");
    assert_eq!(loops("--require '-2*turn(*)=-12' --optional '*'"), "4");
}

#[test]
fn each_size_of_a_range_has_the_requirements_and_the_optional_cells() {
    // OEIS A140517.
    assert_eq!(output("count 2..5 --piece wazir --closed --optional '*'"), "2x2 1\n3x3 13\n4x4 213\n5x5 9349\n");
    // A loop with four turns is a rectangle.
    let rectangles: String = (2..=12).map(|cols| format!("3x{cols} {}\n", 3 * cols * (cols - 1) / 2)).collect();
    assert_eq!(output("count 3x2..12 --piece wazir --closed --optional '*' --require 'turn(*) = 4'"), rectangles);
    let asked = "solve 2..3 --piece wazir --closed --optional '*' --require 'visit(*) >= 5'";
    assert_eq!(output(asked), "2x2 impossible\n3x3 found\n");
    assert_fails(&mut knightsat("count 2..4 --optional 2,2"), 2, "2x2: in the optional cells");
}

#[test]
fn a_model_has_one_entry_or_a_list() {
    for (keys, options) in [
        ("optional = '*'", "--optional '*'"),
        ("optional = []\nrequire = []", ""),
        ("optional = 'b2 a1'", "--optional b2 --optional a1"),
        ("optional = [[1, 1], 'a1', 'c2:c3']", "--optional 'b2 a1 c2 c3'"),
        ("optional = ['*']\nrequire = 'turn(*) = 6'", "--optional '*' --require 'turn(*) = 6'"),
        (
            "optional = '*'\nrequire = ['turn(*) = 6', 'visit(a1) = 1']",
            "--optional '*' --require 'turn(*) = 6' --require 'visit(a1) = 1'",
        ),
    ] {
        assert_eq!(loops_of_model(keys).unwrap(), loops(options), "{keys}");
    }
}

#[test]
fn a_fault_in_a_model_names_its_entry() {
    for (keys, place) in [
        ("require = ['turn(*) = 4', 'trun(*) = 4']", "in requirement 2 of 2: expected a number or a count"),
        ("require = ['turn(*) = 4', 5]", "require: entry 2: expected a text"),
        ("require = 5", "require: expected a list"),
        ("optional = ['a1', [1, 1], [7, 7]]", "optional: entry 3: 7,7 is off"),
        ("optional = ['a1', 'a1:z9']", "    a1:z9\n       ^"),
    ] {
        let fault = loops_of_model(keys).unwrap_err().to_string();
        assert!(fault.contains(place), "{fault}");
    }
}

//! Grids as people type them, each beside its standard spelling.

use itertools::Itertools;

use super::Options;
use crate::{
    problem::{Problem, ProblemBuilder, Site},
    read::properties::{assert_refused, read},
    runtime::{Budget, Error, Limit},
};

const CLEAN: &str = "1 . . #\n. 10 . .\n# . . 4\n";
const HEX: Stated = Stated { free: None, hole_mark: None, is_hex: true, is_waypoints: false, heading: None };

#[derive(Clone, Copy, Default)]
pub(super) struct Stated {
    pub free: Option<&'static str>,
    pub hole_mark: Option<&'static str>,
    pub is_hex: bool,
    pub is_waypoints: bool,
    pub heading: Option<bool>,
}

fn parse(text: &str, stated: Stated, budget: &Budget) -> Result<ProblemBuilder, Error> {
    let Stated { free, hole_mark, is_hex, is_waypoints, heading } = stated;
    super::parse(text, Options { heading, free, hole_mark, is_hex, is_waypoints, budget })
}

/// A board in the standard spelling.
pub(super) fn spelled(problem: &Problem) -> String {
    let (rows, cols) = problem.layout().matrix_size();
    let mark = |site: Site| match problem.pins().iter().find(|pin| pin.site == site) {
        Some(pin) => (pin.step + 1).to_string(),
        None => String::from(if problem.is_hole(site) { "#" } else { "." }),
    };
    (0..rows).map(|row| (0..cols).map(|col| mark((row * cols + col) as Site)).join(" ") + "\n").collect()
}

/// The grid in the standard spelling, or why it is refused.
pub(super) fn read_grid(text: &str, stated: Stated) -> Result<String, String> {
    let builder = parse(text, stated, &Budget::unlimited()).map_err(|fault| fault.to_string())?;
    Ok(spelled(&builder.build().unwrap()))
}

#[track_caller]
fn assert_reads(text: &str, free: Option<&'static str>, clean: &str) {
    assert_eq!(read_grid(text, Stated { free, ..Stated::default() }).as_deref(), Ok(clean), "{text}");
}

#[test]
fn every_spelling_reads_like_the_clean_twin() {
    for text in [
        " 1  0  0\n 0 10  0  0\n .  0  0  4",
        "1 . . #,\n. 10 . .,\n# . . 4\n",
        "01,00,00,-\n00,10,00,00\n-,00,00,04\n",
        "     1 __ __ ..\n    __ 10 __ __\n    .. __ __  4\n",
        "5x5\n1 . . #\n. 10 . .\n# . . 4\n",
        "1;;;#\n;10;;\n#;;;4\n",
        "1\t\t\t#\n\t10\t\t\n#\t\t\t4\n",
        "\t1 ? ? -\n\t? 10 ? ?\n\t- ? ? 4\n",
        "1,.,.,#,\n.,10,.,.,\n#,.,.,4,\n,,,,\n",
        "sep=;\n\"1.0\";\".\";\".\";\"#\"\n.;10,0;.;.\n#;.;.;4\n",
        "Sunday puzzle no. 12\n====\n\n1 . . #\n\n. 10 . .\n\n# . . 4\n\n",
        "```text\n1 . . #\n. 10 . .\n# . . 4\n```\n",
        "2026-01-31\n1 . . #\n. 10 . .\n# . . 4\n",
        "Level 3,,,\n,,,\n1,.,.,#\n.,10,.,.\n#,.,.,4\n",
        "+--+--+--+--+\n| 1|  |  | #|\n+--+--+--+--+\n|  |10|  |  |\n| #|  |  | 4|\n+--+--+--+--+\n",
        "┌──┬──┬──┬──┐\n│1 │. │. │# │\n│. │10│. │. │\n│# │. │. │4 │\n└──┴──┴──┴──┘\n",
        "| 1 . | . # |\n| . 10 | . . |\n| # . | . 4 |\n",
        "1 . . #\n  . 10 . .\n  # . . 4\n",
        "4 3\n1 0 0 -1\n0 10 0 0\n-1 0 0 4\n",
        "Hidato\n3,4\n1,-,-,#,\n-,10,-,-,\n#,-,-,4\n",
        "3\n4\n1 0 0 -1\n0 10 0 0\n-1 0 0 4\n",
        ",0,1,2,3\n0,1,,,#\n1,,10,,\n2,#,,,4\n",
        "0,1,2,3\n1,0,0,-1\n0,10,0,0\n-1,0,0,4\n",
        "\"\",\"V1\",\"V2\",\"V3\",\"V4\"\n\"1\",1,0,0,-1\n\"2\",0,10,0,0\n\"3\",-1,0,0,4\n",
        ",west,left,right,east\n0,1,0,0,-1\n1,0,10,0,0\n2,-1,0,0,4\n",
        "4 3\n1,,,#,\n,10,,,\n#,,,4,\n",
        "A;B;C;D\n1;;;#\n;10;;\n#;;;4\n",
        "3 | 1  .  .  # |\n2 | . 10  .  . |\n1 | #  .  .  4 |\n    a  b  c  d\n",
        "\"1,0\",.,.,#\n.,\"10\",.,.\n#,.,.,4\n",
        "level = [\n  [1, 0, 0, -1],  # top\n  [0, 10, 0, 0],\n  [-1, 0, 0, 4],\n]  # took 2s\n",
        "1,,,#,\n,10,,,\n#,,,4\n",
        "1 - - x\n- 10 - -\nx - - 4\n",
        "1 -1 -1 0\n-1 10 -1 -1\n0 -1 -1 4\n",
        "[[1, None, None, -1], [None, 10, None, None], [-1, None, None, 4]]",
        "[\n  [1, 0, 0, null],\n  [0, 10, 0, 0],\n  [null, 0, 0, 4],\n]\n",
        "int[][] board = {{1, 0, 0, -1},\n{0, 10, 0, 0},\n{-1, 0, 0, 4}};\n",
        "array([[ 1.  0.  0. -1.]\n [ 0. 10.  0.  0.]\n [-1.  0.  0.  4.]])\n",
        "[1, 0, 0]\n[0, 10, 0, 0]\n[-1, 0, 0, 4]\n",
        "[01][  ][  ][XX]\n[  ][10][  ][  ]\n[XX][  ][  ][04]\n",
        "+--+--+--+--+\n| 1|  |  |##|\n|  |  |  |##|\n+--+--+--+--+\n|  |10|  |  |\n|  |  |  |  |\n+--+--+--+--+\n|##|  |  | 4|\n|##|  |  |  |\n+--+--+--+--+\n",
        " _______________\n|   |   |   |   |\n| 1 |   |   | # |\n|___|___|___|___|\n|   |   |   |   |\n|   |10 |   |   |\n|___|___|___|___|\n|   |   |   |   |\n| # |   |   | 4 |\n|___|___|___|___|\n",
    ] {
        assert_reads(text, None, CLEAN);
    }
}

#[test]
fn dots_beside_a_hash_are_free() {
    assert_reads("1 0 .\n0 0 #\n", None, "1 . .\n. . #\n");
    assert_reads("1 _ .\n_ 5 #\n", None, "1 . .\n. 5 #\n");
}

#[test]
fn a_size_tells_padding_from_free_cells() {
    assert_reads("3\n1,,,\n,,,\n,,5,\n", None, "1 . .\n. . .\n. . 5\n");
    assert_reads("3x4\n1,,,\n,,,\n,,5,\n", None, "1 . . .\n. . . .\n. . 5 .\n");
}

#[test]
fn characters_can_be_cells() {
    assert_reads("1..#\n.2..\n", None, "1 . . #\n. 2 . .\n");
    assert_reads("Holy\n----\n-00\n100\n", None, "# . .\n1 . .\n");
    assert_reads("---\n-00\n100\n", None, "# # #\n# . .\n1 . .\n");
    assert_reads(&(".\n".repeat(9) + "10\n"), None, &(".\n".repeat(9) + "10\n"));
}

#[test]
fn an_ambiguous_grid_is_refused_until_the_free_mark_is_named() {
    for (text, free, clean) in [
        ("s.x\nxXx\n", "x", "1 # .\n. . .\n"),
        ("1 . x\n. . .\n", ".", "1 . #\n. . .\n"),
        ("  0 0\n0   0\n1 0 0\n", "0", "# . .\n. # .\n1 . .\n"),
        (" xxx\nx xx\nsx\n", "x", "# . . .\n. # . .\n1 . # #\n"),
        ("1,0,0\n0,,\n", "0", "1 . .\n. # #\n"),
        ("1,,\n4,,\n", "", "1 . .\n4 . .\n"),
        ("1,,\n,,5\n,,\n", "", "1 . .\n. . 5\n. . .\n"),
        (",1,\n,,3\n", "", ". 1 .\n. . 3\n"),
        ("1,0\n,\n0,0\n", "0", "1 .\n. .\n"),
        ("Title,,\n,,\n1,,\n", "", ". . .\n1 . .\n"),
        ("1 0 .\n0 4 #\n", "0", "1 . #\n. 4 #\n"),
        (",1,-1,,\n,-1,4,,\n", "-1", "1 .\n. 4\n"),
        ("1 2 -\n- - -\n", "-", "1 2 .\n. . .\n"),
        ("1 1\n0 1\n", "1", ". .\n# .\n"),
    ] {
        assert_refused(text, "--free");
        assert_reads(text, Some(free), clean);
    }
}

#[test]
fn a_fault_is_located() {
    for (text, message) in [
        ("1 . .\n. 1 .\n", "line 2, column 3: the clue 1 is also at line 1, column 1"),
        ("1 . .\n. 99 .\n", "line 2, column 3: the clue 99 is out of range"),
        ("1 . 99999999999999999999999\n. . .\n", "line 1, column 5: `99999999999999999999999` is too large"),
        ("1 . oops\n. . .\n", "line 1, column 5: `oops` is not a cell"),
        ("1 . .\n. -3 .\n", "line 2, column 3: `-3` is not a cell"),
        ("1 . .\n. . .\n# by .\n", "line 3, column 3: `by` is not a cell"),
        ("7\n\n1 . .\n. . .\n. . .\n", "line 1, column 1: this line could be a title"),
        ("3 3\n1 . .\n. . .\n", "line 1, column 1: this line could be a title"),
        ("2\n4\n1 . .\n. . .\n", "line 1, column 1: this line could be a title"),
        ("2 3\n1 0 0 0 0 6\n", "line 1, column 1: this line could be a title"),
        ("3x3\n1 . .\n. . .\n", "line 1, column 1: the size is 3x3, but the grid below it is 2x3"),
        ("3 2\n1 .\n. .\n. .\n", "could be a size or a row"),
        ("[[1, 0],\n [0, 0]\n", "line 1, column 1: this list is not closed"),
        ("[1, 0, 0, 4]\n", "does not say where its rows end"),
        ("[[[1, 0], [0, 0]],\n [[0, 0], [0, 8]]]\n", "line 2, column 3: the lists are nested more deeply"),
        ("[[1, 0], 5, [0, 0]]\n", "line 1, column 10: `5` stands outside"),
        ("   [1][?]\n[?][?][?]\n", "line 2, column 2: the spaces before this cell could be holes"),
        ("１ . .\n. . 5\n", "line 1, column 1: `１` is not a cell"),
        ("-1 -1\n-1 -1\n", "every cell of the board is a hole"),
        (",,\n,NaN,\n1,,\n", "line 2, column 2: `NaN` is not a cell"),
        ("+--+--+\n|  |  |\n| 1| 2|\n|  |  |\n+--+--+\n", "tall cells"),
        ("+-+-+\n|1|.|\n+-+.+\n|.|.|\n+-+-+\n", "line 3, column 1: it is not clear where this line has a wall"),
        ("1 . .\n -\n. . .\n", "line 2, column 1: these strokes could be walls"),
        ("1 1 0\n1 0 1\n0 1 0\n", "--input matrix"),
        ("1,.\n.,\"2,0\n", "line 2, column 3: this quote is never closed"),
        ("just words\n", "not a grid, a model or a graph"),
    ] {
        assert_refused(text, message);
    }
}

#[test]
fn a_row_is_never_dropped_as_a_title_or_padding() {
    for text in [
        "+--+--+--+\n| 1| .|lO|\n+--+--+--+\n| .| .| .|\n+--+--+--+\n",
        "1 . oops\n\n. . .\n\n. . .\n",
        "1,NA,NA\n0,0,0\n",
        "+--+--+\n| 1#  |\n+--+--+\n|  |  |\n+--+--+\n",
        "S..E\n....\n",
        "oxo\n1..\n",
        "start . . end\n. . . .\n",
        "1 . .\n+ + +\n. . 5\n",
        "1,.,\n,,\n,,\n",
        "1 . . .\n. . . .\n. . 0 .\n",
        "\t0 0\n0 0 0\n1 0 0\n",
        "|1|0|\n|-|-|\n|0|0|\n",
        "#245\n\n1...\n....\n....\n",
        "3 - 4\n\n1 . . .\n. . . .\n. . . .\n",
        "#5\n\n...\n.1.\n...\n",
        "12\n. . . .\n. 1 . .\n. . . .\n",
    ] {
        assert!(read(text.as_bytes(), None).is_err(), "{text}");
    }
    assert_reads("| 01 | -- |\n| -- | -- |\n| 00 | 00 |\n", None, "1 #\n# #\n. .\n");
    assert_reads("| 2 | x | 5 |\n|---|---|---|\n| . | . | . |\n", Some("."), "2 # 5\n. . .\n");
    assert_reads("# 4\n. 7 .\n1 . .\n", None, "# 4 #\n. 7 .\n1 . .\n");
    assert_reads("+ - + - +\n| 1 | . |\n+ - + - +\n", None, "1 .\n");
    assert_reads("+---+\n|002|\n|000|\n+---+\n", None, ". . 2\n. . .\n");
    assert_reads("| - | - |\n| - | 1 |\n", Some("-"), ". .\n. 1\n");
}

#[test]
fn ordinary_titles_are_skipped() {
    for title in [
        "Hidato - 12",
        "Rows 3 4",
        "2 x 3\n",
        "3x2",
        "P. 5\n",
        "# Puzzle 7",
        "2026-01-31",
        ",Puzzle 1,\n",
        "Loading...\n",
        "Hidato - 0\n",
        "Hidato",
        "9x9 Numbrix (easy)",
        "数独風",
    ] {
        for grid in ["1 . .\n. . .\n", "1..\n...\n", "1,.,.\n.,.,.\n", "\t+-+-+-+\n\t|1|.|.|\n\t|.|.|.|\n\t+-+-+-+\n"] {
            assert_reads(&format!("{title}\n{grid}"), None, "1 . .\n. . .\n");
        }
    }
}

#[test]
fn prose_below_a_grid_is_skipped() {
    for grid in [
        CLEAN,
        "1,.,.,#\n.,10,.,.\n#,.,.,4\n",
        "Hidato\n3 4\n1;;;#\n;10;;\n#;;;4\n",
        "[[1, None, None, -1],\n [None, 10, None, None],\n [-1, None, None, 4]]\n",
        "3 | 1  .  .  # |\n2 | . 10  .  . |\n1 | #  .  .  4 |\n    a  b  c  d\n",
        "+--+--+--+--+\n| 1|  |  | #|\n|  |10|  |  |\n| #|  |  | 4|\n+--+--+--+--+\n",
    ] {
        for footer in [
            "From the Sunday paper",
            "From the Sunday paper,,,\n,,,",
            "(from the paper, page 12)",
            "Puzzle 12 of 50\n2026-01-31",
            "# by Ann",
            "© 2026 Anna\n\nhttps://example.org/12",
            "数独風",
        ] {
            for gap in ["", "\n"] {
                assert_reads(&format!("{grid}{gap}{footer}\n"), None, CLEAN);
            }
        }
    }
}

#[test]
fn a_last_line_that_could_be_a_row_is_named() {
    for row in ["# . oops .", "7 8 9 finish", "hole hole hole 9", "NaN NaN NaN NaN", "l0 . .", "start . . end"] {
        assert_refused(&format!("{CLEAN}{row}\n"), "line 4, column");
        assert_refused(&format!("{CLEAN}\n{row}\n"), "line 5, column");
    }
}

#[test]
fn a_whole_tour_may_count_from_zero() {
    assert_reads(
        "Found a tour of 12 cells (engine: sat-step, cross-checked).\n 0  3  6  9\n11  8  1  4\n 2  5 10  7\n",
        None,
        "1 4 7 10\n12 9 2 5\n3 6 11 8\n",
    );
    assert_reads("1 2 -\n4 3 -\n", None, "1 2 #\n4 3 #\n");
}

#[test]
fn a_lone_zero_is_the_last_step_if_the_piece_gets_there() {
    let stated =
        |text, piece: &str| parse(text, Stated::default(), &Budget::unlimited()).unwrap().piece(piece.parse().unwrap());
    let clues = |builder: ProblemBuilder| spelled(&builder.build().unwrap());
    let spiral = "0 1 2\n7 8 3\n6 5 4\n";
    assert_eq!(clues(stated(spiral, "wazir")), "1 2 3\n8 9 4\n7 6 5\n");
    assert_eq!(clues(stated(spiral, "king")), "9 1 2\n7 8 3\n6 5 4\n");
    assert_eq!(clues(stated(spiral, "king").start((0, 0))), "1 2 3\n8 9 4\n7 6 5\n");
    assert_eq!(clues(stated("1 2 3\n# # 4\n# 0 5\n", "wazir")), "1 2 3\n# # 4\n# 6 5\n");
}

#[test]
fn the_marks_can_be_stated_in_full() {
    let stated = |free, hole_mark| Stated { free, hole_mark, ..Stated::default() };
    assert_eq!(read_grid("1 1\n0 1\n", stated(Some("0"), Some("1"))).unwrap(), "# #\n. #\n");
    assert_eq!(read_grid("1 . x\n. . .\n", stated(None, Some("x"))).unwrap(), "1 . #\n. . .\n");
    assert_eq!(read_grid("1 0 .\n0 0 #\n", stated(None, Some("#"))).unwrap(), "1 . .\n. . #\n");
    assert!(read_grid("1 1\n0 .\n", stated(Some("1"), Some("0"))).unwrap_err().contains("`.` is named by neither"));
    assert!(read_grid("1 1\n", stated(Some("1"), Some("1"))).unwrap_err().contains("both name"));
}

#[test]
fn a_heading_can_be_stated() {
    let read = |text, heading| read_grid(text, Stated { heading, ..Stated::default() });
    for (text, without, with) in [
        ("0,1,2\n0,0,3\n", ". . 3\n", ". 1 2\n. . 3\n"),
        ("2 1\n. .\n", ". .\n", "2 1\n. .\n"),
        ("0,1\n0,0\n0,3\n", ". .\n. 3\n", ". 1\n. .\n. 3\n"),
        ("|   |   |\n|---|---|\n| 1 |   |\n|   | 3 |\n", "1 .\n. 3\n", ". .\n1 .\n. 3\n"),
    ] {
        assert!(read(text, None).unwrap_err().contains("--heading"), "{text}");
        assert_eq!([read(text, Some(true)).unwrap(), read(text, Some(false)).unwrap()], [without, with]);
    }
    assert!(read(r#"{"waypoints": [[1, 0], [0, 2]]}"#, None).unwrap_err().contains("outside the rows"));
}

#[test]
fn lines_that_do_not_cross_the_grid_are_walls() {
    let walls = |text| {
        let builder = parse(text, Stated::default(), &Budget::unlimited()).unwrap();
        let problem = builder.piece("wazir".parse().unwrap()).build().unwrap();
        assert_eq!(spelled(&problem), "1 . .\n. . .\n. . 9\n", "{text}");
        problem.geometry().walls().to_vec()
    };
    for text in [
        "1 .|.\n  -\n. . .\n. . 9\n",
        "1 .|.\n  -\n. . .\n- - -\n. . 9\n",
        "+-------+\n| 1 .|. |\n|   -   |\n| . . . |\n| . . 9 |\n+-------+\n",
        "1   . | .\n   ___\n.   .   .\n\n.   .   9\n",
        "1 .│.\n  ─\n. . .\n─────\n. . 9\n",
        "+---+---+---+\n| 1     |   |\n+   +---+   +\n|           |\n+   +   +   +\n|         9 |\n+---+---+---+\n",
        "┌───────┬───┐\n│ 1   . │ . │\n│   ╶───┘   │\n│ .   .   . │\n│           │\n│ .   .   9 │\n└───────────┘\n",
        "┌─┬─┬─┐\n│1│ ┃ │\n├─┼━┼─┤\n│ │ │ │\n├─┼─┼─┤\n│ │ │9│\n└─┴─┴─┘\n",
        "    0 1 2\n  +-+-+-+\n0 |1  | |\n  + +-+ +\n1 |     |\n  + + + +\n2 |    9|\n  +-+-+-+\n",
    ] {
        assert_eq!(walls(text), [(1, 2), (1, 4)], "{text}");
    }
    for text in ["1 . | .\n. . .\n. . 9\n", "1.|.\n...\n..9\n"] {
        assert_eq!(walls(text), [(1, 2)], "{text}");
    }
    for text in ["1 .|.\n. .|.\n---+-\n. .|9\n", "|1|.|.|\n|:---|---|---:|\n|.|.|.|\n|.|.|9|\n"] {
        assert_eq!(walls(text), [], "{text}");
    }
}

#[test]
fn the_reading_is_told() {
    let parsed = |text| parse(text, Stated::default(), &Budget::unlimited()).unwrap();
    assert_eq!(parsed(CLEAN).reading(), None);
    assert_eq!(parsed("1 .\n. .\nGood luck\n").reading(), Some("text below it ignored"));
    assert_eq!(parsed("2 3\n1,0,-1\n0,0,0\n").reading(), Some("size line, commas, `0` for free cells, `-1` for holes"));
}

#[test]
fn other_formats_are_not_grids() {
    let refusal = |text| parse(text, Stated::default(), &Budget::unlimited()).err();
    for text in [
        "0 1\n0 2\n1 2\n",
        "3\n0 1 1\n1 0 1\n1 1 0\n",
        "5 4\n1 2\n2 3\n3 4\n4 5\n",
        "3\n1 2\n2 3\n",
        "Oslo Rome\nRome Lima\n",
    ] {
        assert!(refusal(text).is_some(), "{text}");
    }
}

#[test]
fn indentation_draws_a_honeycomb() {
    for (drawn, padded) in [
        ("  1   .\n.   .\n  .   .\n", "# 1 .\n. . #\n# . .\n"),
        ("1 . .\n . .\n  .\n", "1 . .\n. . #\n# . #\n"),
        ("1 . .\n . . .\n  . . .\n", "1 . . #\n. . . #\n# . . .\n"),
        (
            "  1 . .\n . 10 . .\n. .   . 18\n . . . .\n  . . .\n",
            "# 1 . . #\n. 10 . . #\n. . # . 18\n. . . . #\n# . . . #\n",
        ),
        ("  10  .   .\n.   11  .   .\n  .   .   .   1\n", "# 10 . . #\n. 11 . . #\n# . . . 1\n"),
        ("1\n .\n.\n", "1\n.\n.\n"),
        (CLEAN, CLEAN),
    ] {
        assert_eq!(read_grid(drawn, HEX).as_deref(), Ok(padded), "{drawn}");
        assert_eq!(read_grid(padded, HEX).as_deref(), Ok(padded));
    }
    for doubtful in ["1 .\n. . .\n. .\n", "1 . .\n . . .\n . . .\n", " 1,.\n.,.\n 3,.\n"] {
        assert!(read_grid(doubtful, HEX).unwrap_err().contains("honeycomb"), "{doubtful}");
    }
}

#[test]
fn waypoints_give_only_an_order() {
    let waypoints = Stated { is_waypoints: true, ..Stated::default() };
    let sites = |text| {
        let problem =
            crate::read::problem_file::Reader::default().waypoints(true).parse(text).unwrap().build().unwrap();
        (problem.fixed_ends(), problem.waypoints().to_vec())
    };
    assert_eq!(sites("10 - 30\n- 20 -\n"), (vec![0, 2], vec![0, 4, 2]));
    assert_eq!(sites("1 2 3\n- 4 5\n"), (vec![0, 5], vec![0, 1, 2, 4, 5]));
    assert!(read_grid("10 .\n. 10\n", waypoints).unwrap_err().contains("is also at"));
}

#[test]
fn a_large_grid_is_refused_before_it_is_built() {
    let grid = |side: usize| ".".repeat(side) + "\n" + &"..\n".repeat(side - 1);
    let budget = Budget::new(&crate::runtime::Options::default().memory_limit(1 << 20));
    let refusal = |side| parse(&grid(side), Stated::default(), &budget).err();
    assert!(matches!(refusal(1000), Some(Error::GaveUp { limit: Limit::Memory, .. })));
    assert!(refusal(6000).unwrap().to_string().contains("too large"));
}

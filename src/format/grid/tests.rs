//! Grids as people type them, each beside its standard spelling.

use super::properties::spelled;
use crate::format::properties::{assert_refused, read};

const CLEAN: &str = "1 . . #\n. 10 . .\n# . . 4\n";

#[track_caller]
fn assert_reads(text: &str, free: Option<&str>, clean: &str) {
    assert_eq!(
        read(text.as_bytes(), free).map(|problem| spelled(&problem)).map_err(|error| error.to_string()).as_deref(),
        Ok(clean),
        "{text}"
    );
}

#[test]
fn every_spelling_reads_like_the_clean_twin() {
    for text in [
        " 1  0  0\n 0 10  0  0\n .  0  0  4",
        "01,00,00,-\n00,10,00,00\n-,00,00,04\n",
        "     1 __ __ ..\n    __ 10 __ __\n    .. __ __  4\n",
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
    ] {
        assert_reads(text, None, CLEAN);
    }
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
        ("Title,,\n,,\n1,,\n", "", ". . .\n1 . .\n"),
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
        ("1 . .\n. . .\n# by me\n", "line 3, column 3: `by` is not a cell"),
        ("7\n\n1 . .\n. . .\n. . .\n", "line 1, column 1: this line could be a title"),
        ("2 3\n1 . .\n. . .\n", "line 1, column 1: this line could be a title"),
        (",,\n,NaN,\n1,,\n", "line 2, column 2: `NaN` is not a cell"),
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
    assert_reads("# 4\n. 7 .\n1 . .\n", None, "# 4 #\n. 7 .\n1 . .\n");
    assert_reads("+ - + - +\n| 1 | . |\n+ - + - +\n", None, "1 .\n");
    assert_reads("+--+--+\n|  |  |\n| 1|..|\n+--+--+\n", None, ". .\n1 #\n");
    assert_reads("+---+\n|002|\n|000|\n+---+\n", None, ". . 2\n. . .\n");
    assert_reads("| - | - |\n| - | 1 |\n", Some("-"), ". .\n. 1\n");
}

#[test]
fn ordinary_titles_are_skipped() {
    for title in [
        "Hidato - 12",
        "Rows 3 4",
        "3 x 3\n",
        "3x3\n",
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
        for grid in ["1 . .\n. . .\n", "1..\n...\n", "1,,\n,,\n", "\t+-+-+-+\n\t|1|.|.|\n\t|.|.|.|\n\t+-+-+-+\n"] {
            assert_reads(&format!("{title}\n{grid}"), None, "1 . .\n. . .\n");
        }
    }
}

//! Files of several grids, and the worksheets that `draw` makes of them.

use std::fs;

use itertools::Itertools;
use knightsat::{Reader, series::Content};
use roxmltree::Document;
use tempfile::TempDir;

use crate::common::{assert_fails, knightsat, output, run};

const GRIDS: [&str; 3] = ["1 . .\n. . 6\n", "1 . .\n. 6 .\n", "1 . .\n. . .\n"];
const PUZZLES: &str = "1 . .\n. . 6\n\n. . 1\n6 . .\n";

fn answers(command: &str, file: &str) -> String {
    let ran = run(knightsat(&format!("{command} - --piece wazir")).write_stdin(file));
    assert_eq!(ran.code, 0, "{file}\n{}", ran.err);
    ran.out
}

#[test]
fn several_grids_read_alike_however_they_are_typed() {
    let plain = GRIDS.join("\n");
    let titled =
        |gap| GRIDS.iter().zip(1..).map(|(grid, number)| format!("Puzzle {number}\n{gap}{grid}{gap}")).join("");
    for file in [
        plain.replace('\n', "\r\n"),
        plain.replace('\n', "\n\n"),
        plain.replace('.', "0"),
        plain.replace(' ', ";").replace("\n\n", "\n;;\n"),
        plain.replace(' ', ""),
        format!("\n\nMy puzzles\n\n{plain}\n\n"),
        GRIDS.join("\n-----\n\n"),
        GRIDS.join("=====\n"),
        GRIDS.map(|grid| format!("2 3\n{grid}")).join("\n"),
        format!("{plain}From the Sunday paper\n"),
        format!("{plain}\nFrom the Sunday paper\n\nGood luck\n"),
        GRIDS.map(|grid| format!("{grid}Set by Ann\n")).join("\n"),
        titled(""),
        titled("\n"),
        plain,
    ] {
        assert_eq!(answers("count", &file), "1\n0\n3\n", "{file}");
    }
}

#[test]
fn what_generate_prints_reads_back() {
    for (size, rules) in
        [("4x4", "--piece king"), ("5x5", ""), ("4x4", "--shape hex"), ("4x4", "--piece wazir --waypoints")]
    {
        for format in ["text", "csv"] {
            let file = output(&format!("generate {size} {rules} --difficulty easy --limit 3 --format {format}"));
            knightsat(&format!("count - {rules}")).write_stdin(file).assert().success().stdout("1\n1\n1\n");
        }
    }
}

#[test]
fn one_grid_with_empty_lines_stays_one() {
    let banded = Reader::default().open_from("1 . .\n. . .\n\n. . .\n. . 12\n".as_bytes()).unwrap();
    assert!(matches!(banded, Content::Problem(grid) if grid.sides() == [4, 3]));
    assert!(Reader::default().parse(PUZZLES).unwrap_err().to_string().contains("has 2 grids"));
}

#[test]
fn each_grid_gets_its_answer_in_order() {
    let file = GRIDS[..2].join("\n");
    assert_eq!(answers("solve --format matrix", &file), "1 4 5\n2 3 6\n\n-1 -1 -1\n-1 -1 -1\n");
    assert_eq!(answers("solve --format chess", &file), "a2 a1 b1 b2 c2 c1\nimpossible\n");
    assert_eq!(answers("solve --format json", &file).lines().count(), 2);
}

#[test]
fn a_fault_names_its_grid_and_its_line() {
    let file = format!("{PUZZLES}\n1 . .\n. . 7\n");
    assert_fails(knightsat("count - --piece wazir").write_stdin(file), 2, "grid 3 of 3: line 8");
    assert_fails(knightsat("count -").write_stdin(PUZZLES.replace('6', "7")), 2, "grid 1 of 2: line 2");
    assert_fails(knightsat("count -").write_stdin(format!("{PUZZLES}\n. oops .\n")), 2, "grid 2 of 2: line 7");
    for (command, cause) in [
        ("list -", "several grids"),
        ("solve - --format svg", "`draw` lays"),
        ("count - --hole 0,0", "grid 1: the clue at 0,0 is on a hole"),
        ("draw - --key key.txt", ".svg or .pdf"),
        ("draw 3x4 - --title Friday", "takes no answer"),
    ] {
        assert_fails(knightsat(command).write_stdin(PUZZLES), 2, cause);
    }
}

/// The words of each text in the groups of a class.
fn texts(svg: &str, class: &str) -> Vec<String> {
    let svg = Document::parse(svg).unwrap();
    let groups = svg.descendants().filter(|node| node.attribute("class") == Some(class));
    let texts = groups.flat_map(|group| group.descendants()).filter(|node| node.has_tag_name("text"));
    texts.map(|text| text.text().unwrap().trim().to_owned()).collect()
}

fn sheet_and_key(command: &str, file: &str) -> [String; 2] {
    let folder = TempDir::new().unwrap();
    knightsat(&format!("{command} -o sheet.svg --key key.svg"))
        .current_dir(&folder)
        .write_stdin(file)
        .assert()
        .success();
    ["sheet.svg", "key.svg"].map(|name| fs::read_to_string(folder.path().join(name)).unwrap())
}

#[test]
fn a_sheet_and_its_key_share_their_labels_and_their_number() {
    let file = format!("Monday\n{}", PUZZLES.replace("\n\n", "\nSet by Ann\n\nTuesday\n"));
    let [sheet, key] = sheet_and_key("draw - --piece wazir --title Week", &file);
    assert_eq!(
        (texts(&sheet, "steps").join(""), texts(&key, "steps").join("")),
        ("1616".into(), "123456123456".into())
    );
    let [of_sheet, of_key] = [&sheet, &key].map(|svg| texts(svg, "caption"));
    assert!(of_sheet[1].starts_with("Puzzle 2 · Tuesday · ") && of_sheet[..2] == of_key[..2], "{of_sheet:?}");
    assert_eq!(of_sheet[2].replace("Sheet", "Key to sheet"), of_key[2]);

    let [other, _] = sheet_and_key("generate 5x5 --piece king --difficulty easy", "");
    assert_eq!(texts(&other, "caption")[0], "easy");
    assert_ne!(texts(&other, "caption")[1], of_sheet[2]);

    let [one, two] = ["abcdefghijkl", "mnopqrstuvwx"].map(|text| output(&format!("draw 3x4 --text {text}")));
    assert_ne!(texts(&one, "caption"), texts(&two, "caption"));
}

#[test]
fn puzzles_of_ones_own_are_graded_as_generate_grades_them() {
    let levels = ["hard", "easy", "medium"];
    let file = levels.map(|level| output(&format!("generate 5x5 --piece king --difficulty {level}"))).join("\n");
    let [sheet, _] = sheet_and_key("draw - --piece king", &file);
    assert_eq!(texts(&sheet, "caption")[..3], ["Puzzle 1 · hard", "Puzzle 2 · easy", "Puzzle 3 · medium"]);
}

#[test]
fn a_puzzle_that_is_unfit_to_print_is_named() {
    let drawn = |other| run(knightsat("draw - --piece wazir").write_stdin([GRIDS[0], other].join("\n")));
    let (impossible, loose) = (drawn("1 . 2\n. . .\n"), drawn(GRIDS[2]));
    let cause = "puzzle 2: it has no solution. These 2 clues cannot both hold: 1 at a2 and 2 at c2.";
    assert!(impossible.code == 2 && impossible.err.contains(cause), "{}", impossible.err);
    assert!(loose.code == 0 && loose.err.contains("puzzle 2 has more than one solution"), "{}", loose.err);
}

#[test]
fn a_long_title_keeps_all_its_letters() {
    for title in ["MAMMOTH WEEKEND WORKOUT ".repeat(6), "星期五的数字迷宫，".repeat(14)] {
        let [sheet, _] = sheet_and_key(&format!("draw - --piece wazir --title '{title}'"), PUZZLES);
        assert!(texts(&sheet, "title").len() > 1);
        assert_eq!(texts(&sheet, "title").concat().replace(' ', ""), title.replace(' ', ""));
    }
}

#[test]
fn a_text_takes_the_place_of_the_numbers() {
    let snake = "2x3 --piece wazir --start 0,0 --end 1,2 --text '<Rös>-sel-sprung, =a b 马'";
    assert_eq!(output(&format!("solve {snake} --format csv")), "<Rös>,'=a,b\nsel,\"sprung,\",马\n");
    assert_eq!(output(&format!("solve {snake} --format matrix")), "  <Rös>      =a       b\n    sel sprung,      马\n");
    let [sheet, key] = sheet_and_key(&format!("draw {snake}"), "");
    for (svg, has_line) in [(output(&format!("solve {snake} --format svg")), false), (sheet, false), (key, true)] {
        assert_eq!(texts(&svg, "steps"), ["<Rös>", "sel", "sprung,", "=a", "b", "马"]);
        assert_eq!(svg.contains("class=\"line\""), has_line);
    }
    assert_fails(&mut knightsat("solve 3x4 --text 'too few'"), 2, "12 cells, and the text 2 words");
    assert_fails(&mut knightsat("solve 1x3 --piece wazir --optional '*' --text 'a b c d'"), 2, "the text 4 words");
    assert_fails(&mut knightsat(&format!("solve {snake} --format svg --style line")), 2, "shows no text");
}

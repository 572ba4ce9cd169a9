//! `draw`, and puzzles written as grids.

use fastrand::Rng;
use itertools::{Itertools, iproduct};
use knightsat::{Format, Printer, Problem, Reader, Shape};
use roxmltree::Document;
use tempfile::TempDir;

use crate::common::{assert_fails, knightsat, names_in, output, run};

fn drawn(arguments: &str, input: &str) -> String {
    let ran = run(knightsat(&format!("draw {arguments}")).write_stdin(input));
    assert_eq!(ran.code, 0, "{arguments}: {}", ran.err);
    ran.out
}

fn numbers(picture: &str) -> Vec<usize> {
    let svg = Document::parse(picture).unwrap();
    svg.descendants().filter(|node| node.is_text()).filter_map(|node| node.text()?.trim().parse().ok()).collect()
}

#[test]
fn a_blank_problem_shows_only_what_is_given() {
    assert_eq!(numbers(&drawn("- --piece wazir", "1 . .\n. # 4\n. . .\n")), [1, 4]);
    assert_eq!(numbers(&drawn("models/zip.toml", "")), [1, 2, 3, 4, 5, 6]);
    assert_eq!(numbers(&drawn("8x8 --begin 'a1 b3 d4'", "")), [0, 1, 2]);
    assert_eq!(numbers(&drawn("100 --clue a1=77", "")), [77]);
}

#[test]
fn only_a_hole_with_cells_all_round_it_is_filled() {
    let picture = drawn("- --piece king", "# . . . .\n. # . # #\n. . . . .\n");
    let svg = Document::parse(&picture).unwrap();
    let holes = svg.descendants().find(|node| node.attribute("class") == Some("holes")).unwrap();
    assert_eq!(holes.attribute("d"), Some("M48 48h48v48h-48z"));
}

#[test]
fn a_stored_tour_is_drawn_as_it_was_found() {
    for (command, format) in iproduct!(["solve", "list --limit 3"], ["text", "json", "chess", "csv", "moves"]) {
        let stored = output(&format!("{command} 5x6 --closed --format {format}"));
        assert_eq!(
            drawn("5x6 --closed - --labels", &stored),
            output(&format!("{command} 5x6 --closed --labels --format svg"))
        );
    }
}

#[test]
fn a_stored_reason_is_drawn_as_it_was_found_but_not_in_its_own_words() {
    for problem in [
        "4x4",
        "3x3",
        "5x5 --closed",
        "3x8 --closed",
        "8x8 --closed --symmetry quarter",
        "6x6 --piece king --clue a1=1 --clue f6=3",
        "5x5 --piece king --closed --begin 'a3 a2 b2 c3'",
        "8x8 --begin 'a1 b3 d4 c2 e3 g4 f2 h3 g1 e2 g3'",
    ] {
        let stored = output(&format!("solve {problem} --format json")).replace("\"text\":\"", "\"text\":\"Nonsense. ");
        assert_eq!(
            drawn(&format!("{problem} - --no-caption"), &stored),
            output(&format!("solve {problem} --no-caption --format svg")),
            "{problem}"
        );
        let picture = drawn(&format!("{problem} -"), &stored);
        assert!(picture.contains("No tour") && !picture.contains("Nonsense"));
    }
}

#[test]
fn what_cannot_be_drawn_leaves_no_file() {
    let (folder, tour) = (TempDir::new().unwrap(), output("solve 8x8"));
    for (arguments, code, cause) in [
        ("8x8 --start d4 - -o a.svg", 1, "must be at d4"),
        ("8x8 . -o a.svg", 2, "a proof has no picture"),
        ("8x8 absent -o a.svg", 2, "cannot read absent"),
        ("8x8 -o a.csv", 2, ".svg or .pdf"),
        ("8x8 -o a.png", 2, ".svg or .pdf"),
    ] {
        assert_fails(knightsat(&format!("draw {arguments}")).write_stdin(&*tour).current_dir(&folder), code, cause);
    }
    assert!(names_in(folder.path()).is_empty());
    assert_fails(knightsat("draw 5x5 -").write_stdin(output("list 5x5 --limit 401")), 2, "more than 400 tours");
}

fn written(problem: &Problem, format: Format) -> Result<String, knightsat::Error> {
    let mut text = Vec::new();
    Printer::new(problem, format)?.problem(&mut text).map(|()| String::from_utf8(text).unwrap())
}

#[test]
fn a_written_grid_reads_back() {
    let mut random = Rng::with_seed(1);
    for _ in 0..3000 {
        let (rows, cols, is_zip) = (random.usize(1..9), random.usize(1..9), random.bool());
        if rows * cols == 1 {
            continue;
        }
        let shape = if random.bool() { Shape::Hex } else { Shape::Flat };
        let mut cells = iproduct!(0..rows, 0..cols).collect_vec();
        random.shuffle(&mut cells);
        let holes = cells.split_off(random.usize((cells.len() * 2 / 3).max(2)..=cells.len()));
        let mut puzzle =
            holes.into_iter().fold(Problem::board(rows, cols).shape(shape), |board, hole| board.hole(hole));
        for (&cell, number) in cells.iter().zip(1..) {
            if number == 1 || number == cells.len() || random.u8(..3) == 0 {
                puzzle = if is_zip { puzzle.via(cell) } else { puzzle.clue(cell, number) };
            }
        }
        let puzzle = puzzle.start(cells[0]).end(cells[cells.len() - 1]).build().unwrap();
        for format in [Format::Text, Format::Csv] {
            let grid = written(&puzzle, format).unwrap();
            let read = Reader::default().board(true).shape(shape).waypoints(is_zip).parse(&grid);
            let read = read
                .and_then(|read| read.shape(shape).build())
                .unwrap_or_else(|fault| panic!("{shape}\n{grid}{fault}"));
            assert_eq!(written(&read, format).unwrap(), grid, "{shape}");
        }
    }
}

#[test]
fn what_no_grid_can_state_is_refused() {
    for problem in
        [Problem::cuboid(&[2, 2, 2]), Problem::graph(2, [(1, 2)]), Problem::board(3, 3).via((0, 0)).via((1, 1))]
    {
        assert!(written(&problem.build().unwrap(), Format::Text).is_err());
    }
}

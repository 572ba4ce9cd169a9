//! What holds for all grids: each spelling reads back the same, and no text causes a panic.

use itertools::Itertools;
use proptest::{
    collection::vec,
    prelude::*,
    sample::{Index, select},
};

use super::tests::{Stated, read_grid, spelled};
use crate::{
    problem::{Problem, Shape, Site},
    read::{
        problem_file::Reader,
        properties::{read, saved, seeded},
    },
    write::{matrix::Columns, puzzle},
};

/// Rows in the standard spelling.
type Puzzle = Vec<Vec<String>>;

/// Puzzles like published ones: the first and last step are clues, and most other cells are free. Less than that
/// may rightly have two readings.
fn puzzles() -> impl Strategy<Value = Puzzle> {
    let squares = |(rows, cols): (usize, usize)| (Just(cols), vec((0..8u8, any::<u8>()), rows * cols));
    (3..8usize, 3..8usize).prop_flat_map(squares).prop_map(|(cols, squares)| {
        let (mut marks, count) = (vec![String::from("."); squares.len()], squares.len());
        let holes = (0..count).filter(|&at| squares[at].0 == 7).take(count / 6).collect_vec();
        let tour = (0..count).filter(|at| !holes.contains(at)).sorted_by_key(|&at| squares[at].1).collect_vec();
        let inner_clues = (0..tour.len()).filter(|&step| squares[tour[step]].0 == 6).take(count / 6);
        inner_clues.chain([0, tour.len() - 1]).for_each(|step| marks[tour[step]] = (step + 1).to_string());
        holes.into_iter().for_each(|at| marks[at] = "#".into());
        marks.chunks(cols).map(<[_]>::to_vec).collect()
    })
}

#[derive(Clone, Copy, Debug)]
enum Layout {
    Joined(&'static str),
    Aligned,
    CommaAfterSomeRows,
    Boxed { is_tall: bool },
    Lists { is_one_line: bool },
    Bracketed,
}

fn layouts() -> impl Strategy<Value = Layout> {
    prop_oneof![
        select(&[" ", "  ", ",", ", ", ";", "\t", "|", " | "][..]).prop_map(Layout::Joined),
        select(&[Layout::Aligned, Layout::CommaAfterSomeRows, Layout::Bracketed][..]),
        any::<bool>().prop_map(|is_tall| Layout::Boxed { is_tall }),
        any::<bool>().prop_map(|is_one_line| Layout::Lists { is_one_line }),
    ]
}

/// The marks of a free cell and of a hole.
const MARKS: [[&str; 2]; 9] =
    [[".", "#"], [".", "-"], ["0", "#"], ["0", "."], ["0", "-1"], ["__", ".."], ["?", "-"], ["-", "#"], ["??", "XX"]];

fn written(puzzle: &Puzzle, [free, hole]: [&str; 2], layout: Layout) -> String {
    let rows = |cell: fn(&str) -> String, separator: &str| {
        let spell = |mark: &String| match mark.as_str() {
            "." => cell(free),
            "#" => cell(hole),
            clue => cell(clue),
        };
        puzzle.iter().map(|row| row.iter().map(spell).join(separator)).collect_vec()
    };
    let cols = puzzle[0].len();
    match layout {
        Layout::Joined(separator) => rows(str::to_owned, separator).join("\n"),
        Layout::Aligned => rows(|mark| format!("{mark:>3}"), "").join("\n"),
        Layout::CommaAfterSomeRows => rows(str::to_owned, ",").join(",\n"),
        Layout::Bracketed => rows(|mark| format!("[{mark:>2}]"), "").join("\n"),
        Layout::Boxed { is_tall } => {
            let rule = format!("+{}\n", "----+".repeat(cols));
            let spare = if is_tall { format!("|{}\n", "    |".repeat(cols)) } else { String::new() };
            let rows = rows(|mark| format!("{mark:^4}"), "|");
            rows.iter().map(|row| format!("{rule}{spare}|{row}|\n{spare}")).join("") + &rule
        }
        Layout::Lists { is_one_line } => {
            let item = |mark: &str| if mark.parse::<i32>().is_ok() { mark.to_owned() } else { format!("'{mark}'") };
            let comma = if is_one_line { ", " } else { ",\n  " };
            format!("[[{}]]", rows(item, comma).join(&format!("]{comma}[")))
        }
    }
}

fn standard(puzzle: &Puzzle) -> String {
    written(puzzle, MARKS[0], Layout::Joined(" ")) + "\n"
}

/// A puzzle, and a text that spells it.
fn spellings() -> impl Strategy<Value = (Puzzle, String)> {
    (puzzles(), select(&MARKS[..]), layouts(), 0..6usize).prop_map(|(puzzle, marks, layout, heading)| {
        let (rows, cols) = (puzzle.len(), puzzle[0].len());
        let heading = match heading {
            1 => "Puzzle of the day\n\n".into(),
            2 => format!("{rows} {cols}\n"),
            3 => format!("{cols}x{rows}\n"),
            4 if rows == cols => format!("{rows}\n"),
            _ => String::new(),
        };
        let text = heading + &written(&puzzle, marks, layout) + "\n";
        (puzzle, text)
    })
}

const SLIPS: [&str; 22] = [
    "", "", "\n", " ", "   ", "\t", "|", ",", "-", "0", "99", "é", "\"", "=", "x", "---\n", "[", "]", "3 3\n", "│",
    "+ +-+\n", "  -\n",
];

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn a_written_grid_or_model_reads_back((puzzle, grid) in spellings(), is_model: bool, editor: u64) {
        let text = if is_model { format!("piece = \"king\"\ngrid = \"\"\"\n{grid}\"\"\"\n") } else { grid };
        let read_back = read(&saved(&text, &mut fastrand::Rng::with_seed(editor)), None);
        prop_assert_eq!(read_back.map(|problem| spelled(&problem)).map_err(|error| error.to_string()), Ok(standard(&puzzle)));
    }

    #[test]
    fn any_two_marks_can_be_stated(puzzle in puzzles(), marks in select(&[["x", "."], ["#", "0"], ["-1", "0"], ["o", "*"]][..]), layout in layouts()) {
        let stated = Stated { free: Some(marks[0]), hole_mark: Some(marks[1]), ..Stated::default() };
        prop_assert_eq!(read_grid(&written(&puzzle, marks, layout), stated), Ok(standard(&puzzle)));
    }

    #[test]
    fn a_drawn_honeycomb_reads_as_its_padded_twin(puzzle in puzzles(), pitch in 3..7usize, shows_holes: bool) {
        // Holes that are left out must not make the drawing smaller.
        let is_drawn = |row: usize, col: usize| shows_holes || row < 2 || col == 0 || puzzle[row][col] != "#";
        let line = |(row, marks): (usize, &Vec<String>)| {
            let cells = marks.iter().enumerate().map(|(col, mark)| if is_drawn(row, col) { mark.as_str() } else { "" });
            " ".repeat(row % 2 * pitch / 2) + &cells.map(|mark| format!("{mark:>pitch$}")).join("")
        };
        let text = puzzle.iter().enumerate().map(line).join("\n");
        prop_assert_eq!(read_grid(&text, Stated { is_hex: true, ..Stated::default() }), Ok(standard(&puzzle)));
    }

    #[test]
    fn a_printed_grid_reads_back_with_its_walls(marks in puzzles(), is_hex: bool, seed: u64) {
        let shape = if is_hex { Shape::Hex } else { Shape::Flat };
        let read = |text: &str| {
            let builder = Reader::default().board(true).shape(shape).parse(text).unwrap().shape(shape);
            if is_hex { builder } else { builder.piece("wazir".parse().unwrap()) }
        };
        let (mut random, blank) = (fastrand::Rng::with_seed(seed), read(&standard(&marks)));
        let open = blank.clone().build().unwrap();
        let sides = open.sites().flat_map(|site| [(site, site + 1), (site, site + marks[0].len() as Site)]);
        let cells = sides.filter(|&(a, b)| (b as usize) < open.layout().site_count() && (!is_hex || b == a + 1));
        let walls = cells.map(|(a, b)| (open.layout().cell(a), open.layout().cell(b)));
        let walls = walls.filter(|&(a, b)| open.has_move(a, b) && random.u8(..5) == 0);
        let walled = walls.fold(blank, |builder, (a, b)| builder.wall(a, b)).build().unwrap();
        let all = |problem: &Problem| (spelled(problem), problem.geometry().walls().to_vec());
        match puzzle::grid(&walled, Columns::Aligned) {
            Ok(text) => prop_assert_eq!(all(&read(&text).build().unwrap()), all(&walled), "{}", text),
            Err(refusal) => prop_assert!(refusal.to_string().contains("across the whole grid")),
        }
    }

    #[test]
    fn a_mangled_grid_is_a_valid_problem_or_is_refused(
        (_, text) in spellings(),
        edits in vec((any::<Index>(), prop_oneof![0..6usize, 0..300usize], select(&SLIPS[..])), 1..5),
        [free, hole_mark] in prop::array::uniform2(select(&[None, None, None, Some("0"), Some(""), Some("-")][..])),
        [is_hex, is_waypoints] in any::<[bool; 2]>(),
    ) {
        let mut text = text.chars().collect_vec();
        for (at, lost, typo) in edits {
            let at = at.index(text.len() + 1);
            text.splice(at..text.len().min(at + lost), typo.chars());
        }
        // This panics if the reader accepts a grid that the builder refuses.
        let _ = read_grid(&String::from_iter(text), Stated { free, hole_mark, is_hex, is_waypoints, heading: None });
    }
}

//! Any tour reads back from any spelling, and no mutation of it panics.

use itertools::Itertools;
use proptest::prelude::*;

use super::tests::tours;
use crate::{
    problem::{Problem, Site},
    read::properties::{mutated, mutations, seeded},
};

/// A king's tour that snakes through a board, less some squares at its end, which become holes.
fn snakes() -> impl Strategy<Value = (Problem, Vec<Site>)> {
    (2..7usize, 3..7usize, 0..3usize, any::<bool>()).prop_map(|(rows, cols, holes, is_reversed)| {
        let snake =
            (0..rows).flat_map(|row| (0..cols).map(move |at| (row, if row % 2 == 0 { at } else { cols - 1 - at })));
        let mut cells = snake.collect_vec();
        let board = Problem::board(rows, cols).piece("king".parse().unwrap());
        let problem = cells.drain(rows * cols - holes..).fold(board, |board, hole| board.hole(hole)).build().unwrap();
        if is_reversed {
            cells.reverse();
        }
        (problem, cells.into_iter().map(|(row, col)| (row * cols + col) as Site).collect())
    })
}

fn spellings(problem: &Problem, sites: &[Site], base: usize, separator: &str) -> Vec<String> {
    let (rows, cols) = problem.layout().matrix_size();
    let cells = || sites.iter().map(|&site| (site as usize / cols, site as usize % cols));
    let step = |cell| cells().position(|other| other == cell).map_or("#".into(), |step| (step + base).to_string());
    let row = |row| (0..cols).map(|col| step((row, col))).join(" ");
    let squares = || cells().map(|(row, col)| format!("{}{}", char::from(b'a' + col as u8), rows - row));
    let labelled = (0..rows).map(|at| format!("{} | {} |", rows - at, row(at))).join("\n");
    vec![
        (0..rows).map(row).join("\n"),
        format!("{rows} {cols}\n{}", (0..rows).map(row).join("\n")),
        format!("Solution found\n{labelled}\n  -----\n{}", (1..=cols).join(" ")),
        cells().map(|(row, col)| format!("{} {}", row + base, col + base)).join("\n"),
        cells().map(|(row, col)| format!("({}, {})", row + base, col + base)).join(separator),
        squares().join(separator),
        squares().join("").to_uppercase(),
        format!("{{\"{}\"}}", squares().join("\", \"")),
        format!("{{\"tour\": {:?}}}", cells().map(|(row, col)| [row, col]).collect_vec()),
    ]
}

fn joints() -> impl Strategy<Value = &'static str> {
    prop::sample::select(&[" ", ", ", "-", " - ", "->", " → ", "\n"][..])
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn written_tours_read_back((problem, sites) in snakes(), base in 0..2usize, separator in joints(), copies in 1..4usize) {
        for text in spellings(&problem, &sites, base, separator) {
            let read = tours(&problem, vec![text.clone(); copies].join("\n\n").as_bytes());
            let read = read.map(|tours| tours.into_iter().map(|(sites, _)| sites).collect_vec());
            prop_assert_eq!(read.map_err(|fault| fault.to_string()), Ok(vec![sites.clone(); copies]), "{}", text);
        }
    }

    #[test]
    fn a_mutated_tour_is_a_tour_or_an_error((problem, sites) in snakes(), separator in joints(), edits in mutations()) {
        for text in spellings(&problem, &sites, 1, separator) {
            for (sites, _) in tours(&problem, &mutated(&text, &edits)).unwrap_or_default() {
                prop_assert_eq!(sites.into_iter().sorted().collect_vec(), problem.sites().collect_vec());
            }
        }
    }
}

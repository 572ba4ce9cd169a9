//! What holds for all grids.

use fastrand::Rng;
use itertools::{Itertools, iproduct};

use crate::{
    format::properties::{read, saved},
    problem::{Problem, Site},
};

/// A board in the standard spelling.
pub(super) fn spelled(problem: &Problem) -> String {
    let (rows, cols) = problem.layout().matrix_size();
    let mark = |site: Site| match problem.pins().iter().find(|pin| pin.site == site) {
        Some(pin) => (pin.step + 1).to_string(),
        None => String::from(if problem.is_hole(site) { "#" } else { "." }),
    };
    (0..rows).map(|row| (0..cols).map(|col| mark((row * cols + col) as Site)).join(" ") + "\n").collect()
}

fn random_puzzle(random: &mut Rng) -> Problem {
    let (rows, cols) = (random.usize(1..8), random.usize(2..8));
    let (holes, mut cells): (Vec<_>, Vec<_>) =
        iproduct!(0..rows, 0..cols).partition(|&cell| cell != (0, 0) && random.u8(..5) == 0);
    random.shuffle(&mut cells);
    let board = holes.into_iter().fold(Problem::board(rows, cols), |board, hole| board.hole(hole));
    let clues = cells.into_iter().zip(1..).filter(|_| random.u8(..3) == 0);
    clues.fold(board, |board, (cell, number)| board.clue(cell, number)).build().unwrap()
}

#[test]
fn a_written_grid_or_model_reads_back() {
    let mut random = Rng::with_seed(1);
    for _ in 0..3000 {
        let clean = spelled(&random_puzzle(&mut random));
        let separator = [" ", "  ", ",", ", ", ";", "\t", "|", " | "][random.usize(..8)];
        let grid = clean.replace(' ', separator).replace('.', [".", "0", "_", "__", "?"][random.usize(..5)]);
        let text = match random.u8(..3) {
            0 => format!("piece = \"king\"\ngrid = '''\n{grid}'''\n"),
            1 => format!("Puzzle of the day\n\n{grid}"),
            _ => grid,
        };
        let read_back = read(&saved(&text, &mut random), None).map_err(|error| error.to_string());
        assert_eq!(read_back.map(|problem| spelled(&problem)), Ok(clean), "{text}");
    }
}

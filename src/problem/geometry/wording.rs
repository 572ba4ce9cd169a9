//! The moves, in words for someone who solves a puzzle on paper.

use itertools::Itertools;

use super::{Geometry, Piece, Shape, Space};

impl Geometry {
    /// What follows "a path that moves".
    pub fn moves_in_words(&self) -> String {
        match &self.space {
            Space::Board(board) if board.shape == Shape::Hex => "to a touching hexagon".into(),
            Space::Board(board) => on_a_board(&board.piece),
            Space::Solid(solid) => in_a_box(&solid.piece),
            Space::Graph(_) => "along the lines".into(),
        }
    }
}

fn on_a_board(piece: &Piece) -> String {
    match piece.leaps() {
        None => "to any cell that shares no row, column or diagonal with the last".into(),
        Some([(0, 1)]) => "one cell up, down, left or right".into(),
        Some([(0, 1), (1, 1)]) => "one cell in any direction (diagonals too)".into(),
        Some([(1, 2)]) => "like a chess knight (two cells one way and one to the side)".into(),
        Some(leaps) => leaps.iter().map(|&leap| leap_in_words(leap)).join(" or "),
    }
}

/// The king goes to any touching cell here, which is more than its leaps say.
fn in_a_box(piece: &Piece) -> String {
    let leaps = piece.leaps().unwrap_or_default().iter().filter(|leap| !piece.has_kings_move() || leap.1 > 1);
    let king = piece.has_kings_move().then(|| "one cell in any direction (diagonals too)".into());
    let moves = king.into_iter().chain(leaps.map(|&leap| leap_in_words(leap))).join(" or ");
    format!("{moves} in a stack of these layers")
}

fn leap_in_words((short, long): (u32, u32)) -> String {
    let cells = if long == 1 { "one cell".into() } else { format!("{long} cells") };
    match short {
        0 => format!("{cells} straight"),
        _ if short == long => format!("{cells} diagonally"),
        _ => format!("{cells} one way and {short} to the side"),
    }
}

//! The cells and the moves between them.

mod board;
mod layout;
mod piece;

pub(crate) use board::Board;
pub use layout::Cell;
pub(crate) use layout::{Layout, Site};
pub use piece::Piece;

//! Where a tour goes straight on: it takes the same step twice.

use super::{Geometry, Shape, Site, Space, layout::coordinates};

impl Geometry {
    /// Says whether the moves from one cell through a second to a third are the same step. Where seams
    /// let two steps lead to one cell, either will do. On a graph no moves are.
    pub fn straightness(&self) -> impl Fn(Site, Site, Site) -> bool {
        let sides = self.layout.sides();
        move |from, via, to| match &self.space {
            Space::Board(board) if board.shape.joins_columns() => {
                let (row, col) = board.square(via);
                let beyond = |down: i64, right: i64| board.fold(i64::from(row) + down, i64::from(col) + right);
                let mut steps = board.steps(row).unwrap_or_default().iter();
                steps.any(|&(down, right)| beyond(down, right) == Some(to) && beyond(-down, -right) == Some(from))
            }
            Space::Board(board) => {
                let [from, via, to] = [from, via, to].map(|site| board.square(site));
                let across =
                    |(row, col): (u32, u32)| 2 * u64::from(col) + u64::from(board.shape == Shape::Hex && row % 2 == 1);
                from.0 + to.0 == 2 * via.0 && across(from) + across(to) == 2 * across(via)
            }
            Space::Solid(_) => {
                let [from, via, to] = [from, via, to].map(|site| coordinates(site, &sides));
                (0..sides.len()).all(|axis| from[axis] + to[axis] == 2 * via[axis])
            }
            Space::Graph(_) => false,
        }
    }
}

//! The angle between the two moves at a cell.

use std::cmp::Ordering;

use itertools::iproduct;

use super::{Geometry, Shape, Site, Space, cell::MOST_AXES, layout::coordinates};
use crate::runtime::{Result, refuse};

/// Two moves meet at under 90°, at 90°, between that and 180°, or at 180°.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Angle {
    Acute,
    Right,
    Obtuse,
    Straight,
}

impl Angle {
    pub const ALL: [Self; 4] = [Self::Acute, Self::Right, Self::Obtuse, Self::Straight];

    /// The angle between two vectors whose first axis is longer than the others by the root of `stretch`.
    fn between<const AXES: usize>(one: [i64; AXES], other: [i64; AXES], stretch: i128) -> Self {
        let dot = |a: [i64; AXES], b: [i64; AXES]| -> i128 {
            (0..AXES).map(|axis| i128::from(a[axis] * b[axis]) * if axis == 0 { stretch } else { 1 }).sum()
        };
        match dot(one, other).cmp(&0) {
            Ordering::Greater => Self::Acute,
            Ordering::Equal => Self::Right,
            // Cauchy and Schwarz's inequality is tight just for vectors on one line.
            Ordering::Less if dot(one, other).pow(2) == dot(one, one) * dot(other, other) => Self::Straight,
            Ordering::Less => Self::Obtuse,
        }
    }
}

impl Geometry {
    pub(in crate::problem) fn refuse_unfit_angles(&self) -> Result<()> {
        if !self.layout.is_board() {
            refuse!("moves have directions only on a board, and this is a {}", self.layout);
        }
        Ok(())
    }

    /// Gives the angle at the second of three cells, between its moves to the others. Where seams let two
    /// steps lead to one cell, the widest angle counts. A graph has no angles, and is given right ones.
    pub fn angles(&self) -> impl Fn(Site, Site, Site) -> Angle {
        let sides = self.layout.sides();
        move |from, via, to| match &self.space {
            Space::Board(board) if board.shape.joins_columns() => {
                let (row, col) = board.square(via);
                let steps_to = |site| {
                    let steps = board.steps(row).unwrap_or_default().iter();
                    steps.filter(move |(down, right)| {
                        board.fold(i64::from(row) + down, i64::from(col) + right) == Some(site)
                    })
                };
                let angles =
                    iproduct!(steps_to(from), steps_to(to)).map(|(&a, &b)| Angle::between(a.into(), b.into(), 1));
                angles.max().unwrap_or(Angle::Right)
            }
            Space::Board(board) => {
                // In half cells across, the rows of hexagons are √3 apart.
                let is_hex = board.shape == Shape::Hex;
                let place = |(row, col): (u32, u32)| [row, if is_hex { 2 * col + row % 2 } else { col }].map(i64::from);
                let [from, via, to] = [from, via, to].map(|site| place(board.square(site)));
                let step_to = |end: [i64; 2]| [end[0] - via[0], end[1] - via[1]];
                Angle::between(step_to(from), step_to(to), if is_hex { 3 } else { 1 })
            }
            Space::Solid(_) => {
                let [from, via, to] = [from, via, to].map(|site| coordinates(site, &sides).map(i64::from));
                let step_to = |end: [i64; MOST_AXES]| std::array::from_fn(|axis| end[axis] - via[axis]);
                Angle::between::<MOST_AXES>(step_to(from), step_to(to), 1)
            }
            Space::Graph(_) => Angle::Right,
        }
    }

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

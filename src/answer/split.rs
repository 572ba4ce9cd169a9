//! A count that is split by the value of a sum, or by the moves, ends or cells of the tours.

use num_bigint::BigUint;

use crate::{
    problem::{Cell, Layout, Move, Site},
    runtime::SplitBy,
};

/// What the tours in one line of a [split count](crate::Count::split) have in common.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Key {
    /// The sum has this value.
    Value(i64),
    /// They use this move: that way round in a directed graph, and elsewhere either way.
    Move(Cell, Cell),
    /// They visit this cell, or have it as an end.
    Cell(Cell),
}

/// A [`Key`] on the sites of the problem.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Row {
    Value(i64),
    Move(Move),
    Cell(Site),
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Split {
    pub by: SplitBy,
    /// In order. A value has a row if some tour has it, and a move or a cell always.
    pub rows: Vec<(Row, BigUint)>,
    /// Absent if the rows are values, which fit any problem.
    pub layout: Option<Layout>,
}

impl Split {
    pub fn key(&self, row: Row) -> Option<Key> {
        let cell = |site| Some(self.layout.as_ref()?.cell(site));
        Some(match row {
            Row::Value(value) => Key::Value(value),
            Row::Move((from, to)) => Key::Move(cell(from)?, cell(to)?),
            Row::Cell(site) => Key::Cell(cell(site)?),
        })
    }
}

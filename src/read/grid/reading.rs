//! Chooses among the readings of a grid, each a table with a legend, and makes a problem of the one that fits.

use std::ptr;

use fixedbitset::FixedBitSet;
use itertools::Itertools;

use super::{
    frame::Frame,
    legend::{Legend, Tally},
    sheet::{self, Table},
    walls,
};
use crate::{
    problem::{Problem, ProblemBuilder},
    read::Options,
    runtime::{Error, Result, refuse},
};

const REMEDY_FOR_MARKS: &str =
    "name the mark of the free cells with --free MARK, or of the holes with --hole-mark MARK";

struct Reading<'a> {
    table: &'a Table<'a>,
    tally: &'a Tally<'a>,
    legend: Legend,
}

/// Takes the one reading whose clues fit its cells. The likeliest table comes first.
///
/// An unusual reading may fit only because a clue is mistyped. So it is taken only if its greatest clue
/// is exactly its last step, and it gives way to a usual reading of the same table.
pub(super) fn choose(tables: &[Table], frame: &Frame, options: Options) -> Result<ProblemBuilder> {
    let (mut counted, mut faults) = (Vec::new(), Vec::new());
    for table in tables {
        match Tally::of(table, frame.text, options) {
            Ok(tally) => counted.push((table, tally)),
            Err(limit @ Error::GaveUp { .. }) => return Err(limit),
            Err(fault) => faults.push(fault),
        }
    }
    let mut fitting = Vec::new();
    for (table, tally) in &counted {
        for legend in tally.legends() {
            match tally.check(&legend) {
                Ok(()) => fitting.push(Reading { table, tally, legend }),
                Err(fault) => faults.push(fault),
            }
        }
    }
    if let Some(usual) = fitting.iter().find(|reading| reading.is_usual()).map(|reading| reading.table) {
        fitting.retain(|reading| reading.is_usual() || (reading.is_confirmed() && !ptr::eq(reading.table, usual)));
    }
    match &fitting[..] {
        [only] if only.is_usual() || only.is_confirmed() => only.builder(frame, options),
        [] => Err(faults.remove(0)),
        [only] if only.tally.ambiguity().is_none() && !faults.is_empty() => Err(faults.remove(0)),
        [first, others @ ..] => {
            let readings = fitting.iter().take(3).map(Reading::summary).join(", or as ");
            let tables_differ = others.iter().any(|other| !ptr::eq(first.table, other.table));
            let of_tables = fitting.iter().find_map(|reading| reading.table.remedy).filter(|_| tables_differ);
            let remedy = of_tables.unwrap_or(REMEDY_FOR_MARKS);
            let cause = first.tally.ambiguity().map_or(String::new(), |cause| cause + ": ");
            refuse!("{cause}the grid could be read as {readings}; {remedy}")
        }
    }
}

impl Reading<'_> {
    fn is_usual(&self) -> bool {
        self.table.is_usual && self.legend.is_usual
    }

    fn is_confirmed(&self) -> bool {
        self.tally.ends_on_a_clue(&self.legend)
    }

    fn description(&self) -> String {
        self.table.notes.iter().map(|&note| note.to_owned()).chain(self.tally.describe(&self.legend)).join(", ")
    }

    fn summary(&self) -> String {
        let size = format!("{}x{}", self.table.rows.len(), self.table.cols());
        let description = self.description();
        if description.is_empty() { size } else { format!("{size} ({description})") }
    }

    fn builder(&self, frame: &Frame, options: Options) -> Result<ProblemBuilder> {
        let (rows, cols) = (self.table.rows.len(), self.table.cols());
        let mut holes = FixedBitSet::with_capacity(rows * cols);
        for (row, fields) in self.table.rows.iter().enumerate() {
            let spelled = fields.iter().positions(|field| !self.legend.is_cell(field.mark));
            holes.extend(spelled.chain(fields.len()..cols).map(|col| row * cols + col));
        }
        let board = Problem::board(rows, cols).puzzle().hole_sites(holes);
        let clues = self.tally.clues(&self.legend);
        let builder = clues.fold(board, |board, (cell, number)| board.clue(cell, number));
        let builder = if self.legend.is_from_zero { builder.first_clue_may_be_last() } else { builder };
        let walls = walls::drawn(self.table, frame, |field| self.legend.is_cell(field.mark), options.is_hex)?;
        sheet::afford(frame.text, (rows, cols), walls.len(), options)?;
        let builder = walls.into_iter().fold(builder, |builder, (a, b)| builder.wall(a, b));
        let footer = if frame.has_footer { "text below it ignored" } else { "" };
        let notes = [&self.description(), footer].into_iter().filter(|note| !note.is_empty()).join(", ");
        Ok(frame.title.into_iter().fold(builder, ProblemBuilder::title).read_as(notes))
    }
}

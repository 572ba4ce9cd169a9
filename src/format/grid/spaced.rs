//! Cuts lines at spaces, or into single characters.
//!
//! Spaces usually only separate. But where they are wide enough to hide a cell, they may be holes.

use itertools::Itertools;

use super::{
    Row,
    frame::{Frame, PIPES},
    marks::Mark,
};
use crate::{
    format::source::{Place, Word},
    problem::{Result, refuse},
};

pub(super) fn rows<'a>(frame: &Frame<'a>, free: Option<&str>) -> Result<Vec<Row<'a>>> {
    let mut rows: Vec<Row> =
        frame.lines.iter().map(|line| line.words(PIPES).collect_vec()).filter(|row| !row.is_empty()).collect();
    let is_compact = is_compact(&rows);
    if is_compact {
        rows = rows.into_iter().map(|row| row.into_iter().flat_map(characters).collect()).collect();
    }
    let tabs = |line: &Word| line.text.trim_end().matches('\t').count();
    if let Some(odd) = frame.lines.iter().find(|line| tabs(line) != tabs(&frame.lines[0]))
        && !rows.iter().map(Vec::len).all_equal()
    {
        refuse!("{}: the tabs in this line could stand for holes; write `#` for each hole", odd.place);
    }
    // Rows that fill the same columns hide nothing.
    let column = |field: &Word| field.place.column;
    if rows.windows(2).all(|pair| pair[0].iter().map(column).eq(pair[1].iter().map(column))) {
        return Ok(rows);
    }
    let lattice = Lattice::of(&rows, is_compact);
    let Some(place) = lattice.first_hidden_cell(&rows) else { return Ok(rows) };
    match rows.iter().map(|row| lattice.spread(row)).collect() {
        Some(spread) if free.is_some() => Ok(spread),
        Some(_) => refuse!(
            "{place}: the spaces before this cell could be holes; to read them so, name the mark of the free cells with --free MARK"
        ),
        None => refuse!(
            "{place}: the spaces before this cell could be holes, but the columns do not line up; write `#` for each hole"
        ),
    }
}

/// Whether each character is a cell.
fn is_compact(rows: &[Row]) -> bool {
    let tokens = || rows.iter().flatten().map(|word| (Mark::of(word.text), word.text.chars().count()));
    if rows.iter().all(|row| row.len() == 1) {
        // A single column has lone marks, and numbers that only make sense whole.
        let is_column = tokens().all(|(mark, length)| length == 1 || mark == Mark::Number)
            && 2 * tokens().filter(|token| token.1 == 1).count() >= rows.len();
        return !is_column;
    }
    if tokens().all(|(_, length)| length <= 2) {
        return false;
    }
    let widest_clue = tokens()
        .filter(|token| token.0 == Mark::Number && token.1 <= rows.len().ilog10() as usize * 2 + 2)
        .map(|token| token.1)
        .max();
    let runs = || tokens().filter(|token| token.0 != Mark::Number).map(|token| token.1);
    let has_uneven_runs = runs().max() > widest_clue.max(Some(2)) && runs().unique().count() > 2;
    has_uneven_runs
        || 3 * tokens().filter(|&(mark, length)| mark == Mark::Unknown && length > 2).count() > tokens().count()
}

fn characters(word: Word) -> impl Iterator<Item = Word> {
    let placed = word.text.char_indices().zip(word.place.column..);
    placed.map(move |((at, c), column)| Word {
        text: &word.text[at..at + c.len_utf8()],
        place: Place { column, ..word.place },
    })
}

/// The columns at which the cells would stand if none were left out.
struct Lattice {
    /// The leftmost start and the leftmost end of a field: cells line up at one or the other.
    first: [usize; 2],
    pitch: usize,
}

fn edges(word: &Word) -> [usize; 2] {
    [word.place.column, word.place.column + word.text.chars().count()]
}

impl Lattice {
    fn of(rows: &[Row], is_compact: bool) -> Self {
        let fields = || rows.iter().flatten().map(edges);
        let gaps =
            rows.iter().flat_map(|row| row.iter().map(edges).tuple_windows()).map(|(left, right)| right[0] - left[1]);
        let widest = fields().map(|[start, end]| end - start).max().unwrap_or(1);
        let first = [0, 1].map(|side| fields().map(|edges| edges[side]).min().unwrap_or(0));
        Self { first, pitch: if is_compact { 1 } else { gaps.min().unwrap_or(1) + widest } }
    }

    /// For each field of a row, how many cells the spaces before it could hold.
    fn room(&self, row: &Row) -> Vec<usize> {
        let fields = row.iter().map(edges).collect_vec();
        let indent =
            fields.iter().take(1).map(|first| (first[0] - self.first[0]).min(first[1] - self.first[1]) / self.pitch);
        let inner = fields
            .windows(2)
            .map(|pair| ((pair[1][0] - pair[0][0]).min(pair[1][1] - pair[0][1]) / self.pitch).saturating_sub(1));
        indent.chain(inner).collect()
    }

    fn first_hidden_cell(&self, rows: &[Row]) -> Option<Place> {
        let rooms = rows.iter().map(|row| self.room(row)).collect_vec();
        // Gaps that all rows share only group the columns.
        let longest = rooms.iter().max_by_key(|room| room.len())?;
        if rooms.iter().all(|room| longest.starts_with(room)) {
            return None;
        }
        // Full rows are just untidy, unless their spaces draw a shape.
        if rows.iter().map(Vec::len).all_equal() {
            let lost_its_indent = rooms[1..].iter().all_equal() && rooms[0][1..] == rooms[1][1..] && rooms[0][0] == 0;
            if lost_its_indent || rows.iter().any(|row| self.spread(row).is_none()) {
                return None;
            }
        }
        let mut fields = rows.iter().flatten().zip(rooms.iter().flatten());
        fields.find(|&(_, &room)| room > 0).map(|(field, _)| field.place)
    }

    /// The row with an empty field for each cell that its spaces hide, if it lines up.
    fn spread<'a>(&self, row: &Row<'a>) -> Option<Row<'a>> {
        let mut spread = Vec::new();
        for field in row {
            let mut offsets = edges(field).into_iter().zip(self.first).map(|(edge, first)| edge - first);
            let col = offsets
                .find(|offset| offset % self.pitch == 0)
                .map(|offset| offset / self.pitch)
                .filter(|&col| col >= spread.len())?;
            spread.resize(col, Word { text: "", ..*field });
            spread.push(*field);
        }
        Some(spread)
    }
}

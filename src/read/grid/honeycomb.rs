//! Hexagons drawn by indentation, and the padded grid that they stand for.
//!
//! ```text
//!   1   .          # 1 .
//! .   .      is    . . #      since odd rows of a padded grid lie half a cell to the right.
//!   .   .          # . .
//! ```
//!
//! Each cell stands a whole number of half cells from the first one: an even number in even rows, and
//! an odd number in odd rows. A drawing that does not bear this out is refused.

use itertools::Itertools;

use super::{
    sheet::Sheet,
    span::{Row, Span, is_rectangle},
};
use crate::runtime::{Result, refuse};

pub(super) const NOTE: &str = "a honeycomb";

/// The rows of a padded grid are equally long, and their first cells line up at their starts or at their ends.
pub(super) fn is_drawn(rows: &[Row]) -> bool {
    let firsts = || rows.iter().filter_map(|row| row.spans().next());
    !is_rectangle(rows) || (0..2).all(|side| !firsts().map(|first| first.edges[side]).all_equal())
}

/// What people line up when clues are wider than other marks.
#[derive(Clone, Copy, PartialEq)]
enum Anchor {
    End,
    Start,
    Middle,
    /// Only the indentation: a wide clue pushes the rest of its row along.
    Indent,
}

impl Anchor {
    /// Where the cells of a row stand, in half characters. `narrowest` is the width of a plain mark.
    fn positions(self, row: Row, narrowest: usize) -> impl Iterator<Item = i64> {
        let mut pushed = 0;
        row.spans().map(move |span| {
            let [start, end] = span.edges;
            let position = match self {
                Self::End => 2 * end,
                Self::Start => 2 * start,
                Self::Middle => start + end,
                Self::Indent => 2 * (start - pushed),
            };
            pushed += span.width() - narrowest;
            position as i64
        })
    }
}

struct Drawing {
    anchor: Anchor,
    narrowest: usize,
    /// The position of the first cell.
    origin: i64,
    /// The distance from a cell to the next in its row.
    pitch: i64,
}

impl Drawing {
    fn fit(rows: &[Row], anchor: Anchor) -> Option<Self> {
        let narrowest = rows.iter().flat_map(|row| row.spans()).map(Span::width).min()?;
        let positions = |row: &Row| anchor.positions(*row, narrowest).collect_vec();
        let steps = rows.iter().flat_map(|row| positions(row).into_iter().tuple_windows().map(|(a, b)| b - a));
        let origin = positions(&rows[0])[0];
        // If no row has two cells, each row is half a cell from the one above.
        let pitch = steps.min().unwrap_or_else(|| 2 * (positions(&rows[1])[0] - origin).abs());
        let drawing = Self { anchor, narrowest, origin, pitch };
        let fits = |(index, &row): (usize, &Row)| drawing.columns(index, row).all(|column| column.is_some());
        (pitch > 0 && rows.iter().enumerate().all(fits)).then_some(drawing)
    }

    /// The column of each cell in the padded grid, counted from that of the first cell.
    fn columns(&self, index: usize, row: Row) -> impl Iterator<Item = Option<i64>> {
        self.anchor.positions(row, self.narrowest).map(move |position| {
            // Doubled, so that half a pitch is whole.
            let (shifted, pitch) = (2 * (position - self.origin) - (index % 2) as i64 * self.pitch, 2 * self.pitch);
            let column = (shifted + pitch / 2).div_euclid(pitch);
            // Half a cell of odd width is rounded, by half a character.
            let error = (shifted - column * pitch).abs();
            (error <= 2 && 4 * error < pitch).then_some(column)
        })
    }
}

pub(super) fn cut<'a>(rows: &[Row<'a>], sheet: &mut Sheet<'a>) -> Result<()> {
    let anchors = [Anchor::End, Anchor::Start, Anchor::Middle, Anchor::Indent];
    let drawings = anchors.into_iter().filter_map(|anchor| Drawing::fit(rows, anchor)).collect_vec();
    let columns =
        |drawing| rows.iter().enumerate().flat_map(move |(index, &row)| Drawing::columns(drawing, index, row));
    let Some(drawing) =
        drawings.first().filter(|&first| drawings.iter().all(|other| columns(first).eq(columns(other))))
    else {
        refuse!(
            "{}: the rows do not line up as a honeycomb, each half a cell from the one above; space the cells evenly, or pad the rows with `#` and do not indent them",
            sheet.place(rows[0].text)
        );
    };
    sheet.note = Some(NOTE);
    let leftmost = columns(drawing).flatten().min().unwrap_or(0);
    for (index, &row) in rows.iter().enumerate() {
        for (span, column) in row.spans().zip(drawing.columns(index, row).flatten()) {
            sheet.push_at((column - leftmost) as usize, span.text)?;
        }
        sheet.end_row()?;
    }
    Ok(())
}

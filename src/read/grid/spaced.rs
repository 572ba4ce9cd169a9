//! Cuts lines at spaces, or into single characters.
//!
//! Spaces usually only separate. But where they are wide enough to hide a cell, they may be holes.

use itertools::Itertools;

use super::{
    honeycomb,
    mark::Mark,
    sheet::Sheet,
    span::{Row, Span, is_rectangle},
    title::{PIPES, has_prose, words},
};
use crate::{
    read::word::{Word, offset},
    runtime::{Result, refuse},
};

pub(super) fn cut<'a>(lines: &[Word<'a>], sheet: &mut Sheet<'a>) -> Result<()> {
    let rows = lines.iter().map(|line| Row { text: line.text, is_compact: false });
    let mut rows = rows.filter(|row| row.spans().next().is_some()).collect_vec();
    if rows.is_empty() {
        refuse!("this is not a grid, a model or a graph");
    }
    let is_compact = is_compact(&rows);
    if is_compact {
        sheet.note = Some("one character a cell");
        rows.iter_mut().for_each(|row| row.is_compact = true);
    }
    let tabs = |row: &Row| row.text.trim_end().matches('\t').count();
    let first_tabs = tabs(&rows[0]);
    if let Some(odd) = rows.iter().find(|row| tabs(row) != first_tabs)
        && (sheet.options.is_hex || !is_rectangle(&rows))
    {
        refuse!("{}: the tabs in this line could stand for holes; write `#` for each hole", sheet.place(odd.text));
    }
    if sheet.options.is_hex && !is_compact && honeycomb::is_drawn(&rows) {
        return honeycomb::cut(&rows, sheet);
    }
    let Some((lattice, hidden)) = Lattice::with_hidden_cell(&rows) else {
        return rows.iter().try_for_each(|row| sheet.push_row(row.spans().map(|span| span.text)));
    };
    // A word that is no cell upsets the columns, and is the real fault.
    let is_odd = |word: &&str| {
        Mark::under(&sheet.options, word).is_none()
            && (!is_compact || (sheet.options.free.is_none() && has_prose(word)))
    };
    if let Some(odd) = rows.iter().flat_map(|row| words(row.text)).find(is_odd) {
        return Err(sheet.no_cell(odd));
    }
    let cause = format!("{}: the spaces before this cell could be holes", sheet.place(hidden.text));
    if !rows.iter().all(|&row| lattice.lines_up(row)) {
        refuse!("{cause}, but the columns do not line up; write `#` for each hole");
    }
    if sheet.options.free.is_none() {
        refuse!("{cause}; to read them so, name the mark of the free cells with --free MARK");
    }
    for row in rows {
        row.spans().try_for_each(|span| sheet.push_at(lattice.column(span).unwrap_or_default(), span.text))?;
        sheet.end_row()?;
    }
    Ok(())
}

/// Whether each character is a cell, and not each word.
fn is_compact(rows: &[Row]) -> bool {
    let spans = || rows.iter().flat_map(|row| row.spans());
    let is_number = |span: &Span| Mark::of(span.text) == Some(Mark::Number);
    if rows.iter().all(|row| row.spans().nth(1).is_none()) {
        // A single column has lone marks, and numbers that only make sense whole.
        let is_column = spans().all(|span| span.width() == 1 || is_number(&span) || span.text == "-1")
            && 2 * spans().filter(|span| span.width() == 1).count() >= rows.len();
        return !is_column;
    }
    if spans().all(|span| span.width() <= 2) {
        return false;
    }
    // With spaces for holes, the words are runs of many lengths, such as `xxxxx x xx`, or mix marks.
    let most_digits = rows.len().ilog10() as usize * 2 + 2;
    let widest_clue = spans().filter(is_number).map(Span::width).filter(|&width| width <= most_digits).max();
    let runs = || spans().filter(|span| !is_number(span)).map(Span::width);
    let is_strange = |span: &Span| span.width() > 2 && matches!(Mark::of(span.text), None | Some(Mark::Sign));
    (runs().max() > widest_clue.max(Some(2)) && runs().dedup().unique().nth(2).is_some())
        || 3 * spans().filter(is_strange).count() > spans().count()
}

/// The places at which the cells would stand if none were left out.
struct Lattice {
    /// The leftmost start and the leftmost end of a field: cells line up at one or the other.
    first: [usize; 2],
    pitch: usize,
}

impl Lattice {
    /// The lattice, and the first field that has room for a cell before it. `None` if spaces only separate.
    fn with_hidden_cell<'a>(rows: &[Row<'a>]) -> Option<(Self, Span<'a>)> {
        // Most grids have single spaces and no indentation, or rows that fill the same columns.
        let is_tight = |row: &Row| {
            row.spans()
                .try_fold(0, |start, span| {
                    (span.edges[0] == start).then(|| span.edges[1] + usize::from(!row.is_compact))
                })
                .is_some()
        };
        let lines_up_at = |side: usize| {
            rows.windows(2).all(|pair| {
                pair[0].spans().map(|span| span.edges[side]).eq(pair[1].spans().map(|span| span.edges[side]))
            })
        };
        if rows.iter().all(is_tight) || lines_up_at(1) || lines_up_at(0) {
            return None;
        }
        let spans = || rows.iter().flat_map(|row| row.spans());
        let gaps = rows.iter().flat_map(|row| row.spans().tuple_windows()).map(|(a, b)| b.edges[0] - a.edges[1]);
        let pitch = if rows[0].is_compact { 1 } else { gaps.min().unwrap_or(1) + spans().map(Span::width).max()? };
        let lattice = Self { first: [0, 1].map(|side| spans().map(|span| span.edges[side]).min().unwrap_or(0)), pitch };

        // Gaps that all rows share only group the columns.
        let longest = *rows.iter().max_by_key(|row| row.spans().count())?;
        if rows.iter().all(|&row| lattice.room(row).zip(lattice.room(longest)).all(|(a, b)| a == b)) {
            return None;
        }
        // Full rows are just untidy, unless their spaces draw a shape. Pasting often loses the first indent.
        if is_rectangle(rows) {
            let lost_its_indent = rows[1..].windows(2).all(|pair| lattice.room(pair[0]).eq(lattice.room(pair[1])))
                && lattice.room(rows[0]).eq(std::iter::once(0).chain(lattice.room(rows[1]).skip(1)));
            if lost_its_indent || !rows.iter().all(|&row| lattice.lines_up(row)) {
                return None;
            }
        }
        let (hidden, _) =
            rows.iter().flat_map(|&row| row.spans().zip(lattice.room(row))).find(|&(_, room)| room > 0)?;
        Some((lattice, hidden))
    }

    /// For each field of a row, how many cells the spaces before it could hold.
    fn room(&self, row: Row) -> impl Iterator<Item = usize> {
        let steps = |from: [usize; 2], to: Span| (to.edges[0] - from[0]).min(to.edges[1] - from[1]) / self.pitch;
        let indent = row.spans().take(1).map(move |first| steps(self.first, first));
        // A wall may take more room than a space.
        let is_wall =
            move |a: Span, b: Span| row.text[offset(row.text, a.text)..offset(row.text, b.text)].contains(PIPES);
        let between = move |(a, b): (Span, Span)| if is_wall(a, b) { 0 } else { steps(a.edges, b).saturating_sub(1) };
        indent.chain(row.spans().tuple_windows().map(between))
    }

    fn column(&self, span: Span) -> Option<usize> {
        let mut offsets = [0, 1].into_iter().map(|side| span.edges[side] - self.first[side]);
        offsets.find(|offset| offset % self.pitch == 0).map(|offset| offset / self.pitch)
    }

    fn lines_up(&self, row: Row) -> bool {
        row.spans().all(|span| self.column(span).is_some())
            && row.spans().map(|span| self.column(span)).tuple_windows().all(|(a, b)| a < b)
    }
}

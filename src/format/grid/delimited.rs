//! Cuts lines at pipes, tabs, semicolons or commas, between which a field may be empty.

use itertools::Itertools;

use super::{
    Row,
    frame::{Frame, PIPES},
    marks::Mark,
};
use crate::{
    format::source::Word,
    problem::{Result, refuse},
};

/// `None` if spaces, or nothing, separate the cells.
pub(super) fn rows<'a>(frame: &Frame<'a>, free: Option<&str>) -> Result<Option<Vec<Row<'a>>>> {
    let is_used = |separators: &&str| {
        separators.chars().any(|separator| frame.lines.iter().any(|line| line.text.contains(separator)))
    };
    let Some(separators) = [PIPES, ";", ",", "\t"].into_iter().find(is_used) else { return Ok(None) };
    let lines = frame.lines.iter().filter(|line| separators == "\t" || !line.text.trim().is_empty());
    let mut rows: Vec<Row> = lines.map(|line| line.split(|c| separators.contains(c)).collect()).collect();
    if separators == PIPES {
        strip_box(&mut rows, frame.has_rules)?;
    }
    rows.iter_mut().flatten().for_each(|field| *field = unquoted(field.trimmed()));

    // Pipes may only group the cells, and tabs may only indent them.
    let filled = |row: &Row| row.iter().positions(|field| !field.text.is_empty()).collect_vec();
    let is_one_field = rows.iter().map(filled).all_equal_value().is_ok_and(|places| places.len() == 1)
        && rows
            .iter()
            .flatten()
            .any(|field| field.text.len() > 2 || (field.text.len() == 2 && Mark::of(field.text) != Mark::Number));
    if [PIPES, "\t"].contains(&separators)
        && (is_one_field || rows.iter().flatten().any(|field| field.text.contains(' ')))
    {
        return Ok(None);
    }
    // A box has no padding, and neither has a grid whose empty fields are named as free.
    if !(separators == PIPES && frame.has_rules) && free != Some("") {
        settle_empty_fields(&mut rows, frame, free)?;
    }
    Ok(Some(rows))
}

fn unquoted(field: Word) -> Word {
    let inner = ['"', '\''].into_iter().find_map(|quote| field.text.strip_prefix(quote)?.strip_suffix(quote));
    Word { text: inner.map_or(field.text, str::trim), ..field }
}

/// Takes off the outer pipes of a drawn box. Pipes that only separate may have empty fields outside.
fn strip_box(rows: &mut [Row], has_rules: bool) -> Result<()> {
    let is_blank = |field: &Word| field.text.trim().is_empty();
    if !rows.iter().all(|row| row.len() > 2 && is_blank(&row[0]) && is_blank(&row[row.len() - 1])) {
        return Ok(());
    }
    let inner = || rows.iter().flat_map(|row| &row[1..row.len() - 1]);
    if !has_rules && inner().any(is_blank) && !inner().any(|field| Mark::of(field.text.trim()).may_be_free()) {
        if inner().any(|field| field.text.is_empty()) {
            return Ok(());
        }
        if !rows[0][0].text.is_empty() {
            refuse!(
                "{}: the outer pipes could be a box or have free cells beside them; write `.` in the free cells",
                rows[0][1].place
            );
        }
    }
    if let Some(shifted) =
        rows.iter().find(|row| row[0].text.len().abs_diff(rows[0][0].text.len()) > 1 && row.len() != rows[0].len())
    {
        refuse!(
            "{}: the box is indented unevenly, which could stand for holes; write `#` for each hole",
            shifted[1].place
        );
    }
    for row in rows {
        row.pop();
        row.remove(0);
    }
    Ok(())
}

/// A last column of empty fields is doubtful if the grid has a clue for its last step without it.
fn refuse_trailing_separators(rows: &[Row]) -> Result<()> {
    let cells = rows.iter().flatten().filter(|field| !matches!(Mark::of(field.text), Mark::Hash | Mark::Dash)).count();

    let highest = rows.iter().flatten().filter_map(|field| field.text.parse::<usize>().ok()).max().unwrap_or(0);
    if highest > 0
        && highest + rows.len() == cells
        && rows.iter().filter_map(|row| row.last()).all(|field| field.text.is_empty())
    {
        refuse!(
            "{}: the separator that ends each row could be padding, or come before a free cell; delete it, or keep that column with --free ''",
            rows[0][rows[0].len() - 1].place
        );
    }
    Ok(())
}

/// Whether `.` is the only sign in the grid, and no more common than the empty fields.
fn dots_may_be_holes(rows: &[Row]) -> bool {
    let count = |mark| rows.iter().flatten().filter(|field| Mark::of(field.text) == mark).count();
    count(Mark::Blank) + count(Mark::Hash) == 0 && count(Mark::Dot) <= count(Mark::Empty)
}

/// An empty field is a free cell, unless the grid spells those out and it is only padding.
fn settle_empty_fields(rows: &mut Vec<Row>, frame: &Frame, free: Option<&str>) -> Result<()> {
    let is_empty = |field: &Word| field.text.is_empty();
    if free.is_none() && !rows.iter().flatten().any(|field| Mark::of(field.text).may_be_free()) {
        if frame.has_padded_title && rows[0].iter().all(is_empty) {
            refuse!(
                "{}: this could be an empty line below the title, or a row of free cells; delete it, or keep it with --free ''",
                rows[0][0].place
            );
        }
        return refuse_trailing_separators(rows);
    }

    let mut bare = rows.iter().filter(|row| !row.iter().all(is_empty)).cloned().collect_vec();
    let indent = bare.iter().map(|row| row.iter().take_while(|field| is_empty(field)).count()).min().unwrap_or(0);
    let padding =
        bare.iter().map(|row| row.iter().rev().take_while(|field| is_empty(field)).count()).min().unwrap_or(0);
    bare.iter_mut().for_each(|row| *row = row[indent..row.len() - padding].to_vec());
    let has_inner_gap = bare.iter().any(|row| row.iter().tuple_windows().any(|(a, b)| is_empty(a) && !is_empty(b)));
    match bare.iter().flatten().find(|field| is_empty(field)) {
        Some(_) if has_inner_gap => {}
        Some(field) if free.is_none() => {
            refuse!(
                "{}: the empty fields at the ends of rows could be free cells or holes; name the mark of the free cells with --free MARK, or --free ''",
                field.place
            )
        }
        _ if free.is_none() && dots_may_be_holes(rows) => {
            refuse!(
                "{}: `.` could be a hole among empty free cells, or a free cell with padding around; say which with --free '' or --free .",
                rows[0][0].place
            )
        }
        _ => *rows = bare,
    }
    Ok(())
}

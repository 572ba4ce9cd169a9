//! Tells the empty fields that are cells from those that are only layout: the spare lines of a tall
//! box, a spreadsheet's margins, and the separator that ends a row.

use itertools::Itertools;

use super::{
    frame::Frame,
    mark::Mark,
    sheet::{Field, Sheet, Table},
};
use crate::read::Options;

const REMEDY_FOR_MARGINS: &str =
    "the empty fields at its edge could be padding or free cells: delete any padding, and keep the rest with --free ''";

/// The plausible tables, the likeliest first. There is at least one.
pub(super) fn tables<'a>(sheet: &'a Sheet, frame: &Frame, options: Options) -> Vec<Table<'a>> {
    let whole = sheet.table();
    if let Some((tall, is_regular)) = tall_cells(&whole, frame) {
        // Rules below every second row may only group them.
        let is_regular = is_regular && tall.rows.len() > 1;
        let may_be_grouped = !is_regular || whole.rows.len() <= 2 * tall.rows.len();
        return std::iter::once(tall)
            .chain(may_be_grouped.then_some(Table { is_usual: !is_regular, ..whole }))
            .collect();
    }
    if sheet.is_boxed || !whole.fields().any(Field::is_empty) || whole.fields().all(Field::is_empty) {
        return vec![whole];
    }
    if options.free.is_some() || whole.fields().any(|field| field.mark.spells_free()) {
        beside_spelled_cells(whole, frame, options)
    } else {
        among_empty_cells(whole, frame)
    }
}

/// A box whose cells are several lines tall has its marks on one line between each two rules. It is
/// regular if that is always the same line.
fn tall_cells<'a>(whole: &Table<'a>, frame: &Frame) -> Option<(Table<'a>, bool)> {
    if !frame.has_rules() {
        return None;
    }
    let is_blank = |field: &Field| field.spelling(frame.text).is_empty();
    let bands = whole.rows.chunk_by(|a, b| frame.rules_between(a[0].offset(), b[0].offset()).is_empty());
    let (mut rows, mut heights, mut tall_bands) = (Vec::new(), Vec::new(), 0);
    for band in bands {
        let marks = |row: &[Field]| row.iter().filter(|field| !is_blank(field)).count();
        let clues = |row: &[Field]| row.iter().filter(|field| field.mark == Mark::Number).count();
        let height = band.iter().position_max_by_key(|row| (clues(row), marks(row)))?;
        // A hole may be filled in from top to bottom.
        let repeats = |(field, main): (&Field, &Field)| {
            is_blank(field)
                || (field.mark == main.mark && matches!(main.mark, Mark::Hash | Mark::Sign | Mark::NamedHole))
        };
        let is_spare = |row: &[Field]| row.len() == band[height].len() && row.iter().zip(band[height]).all(repeats);
        if !band.iter().enumerate().all(|(index, row)| index == height || is_spare(row)) {
            return None;
        }
        rows.push(band[height]);
        tall_bands += usize::from(band.len() > 1);
        heights.extend((clues(band[height]) > 0).then_some(height));
    }
    let remedy = "draw a rule below each row, and write its marks on one line";
    (tall_bands > usize::from(rows.len() > 1) && whole.fields().any(is_blank))
        .then(|| (whole.part(rows, "tall cells", remedy), heights.iter().all_equal()))
}

/// Where free cells are written out, empty fields around the grid are padding.
fn beside_spelled_cells<'a>(whole: Table<'a>, frame: &Frame, options: Options) -> Vec<Table<'a>> {
    let bare = without_margins(&whole);
    if bare.fields().any(Field::is_empty) {
        return if options.free.is_some() { vec![whole] } else { among_empty_cells(whole, frame) };
    }
    // A comma after some rows only leaves a rectangle. More empty fields at the ends may be cells.
    let may_be_cells = !bare.is_rectangle() && ends_hide_cells(&whole, &bare);
    let is_blank = |row: &&[Field]| row.iter().all(Field::is_empty);
    let has_inner_blank_row = whole.rows.iter().map(is_blank).dedup().filter(|is_blank| !is_blank).count() > 1;
    let dots_may_be_holes = whole.count(|mark| matches!(mark, Mark::Zero | Mark::Blank | Mark::Hash)) == 0
        && whole.count(|mark| mark == Mark::Dot) <= whole.count(|mark| mark == Mark::Empty)
        && whole.is_rectangle();
    let is_in_doubt = options.free.is_none() && (may_be_cells || has_inner_blank_row || dots_may_be_holes);
    if is_in_doubt { vec![bare, whole] } else { vec![bare] }
}

/// Whether the rows end in different numbers of empty fields.
fn ends_hide_cells(whole: &Table, bare: &Table) -> bool {
    let rows = whole.rows.iter().filter(|row| !row.iter().all(Field::is_empty));
    !rows.zip(&bare.rows).map(|(row, bare)| row.len() - bare.len()).all_equal()
}

/// Where free cells may be empty fields, an empty row or column at the edge may be cells or padding. Only a size,
/// or a clue that needs those cells, tells which.
fn among_empty_cells<'a>(whole: Table<'a>, frame: &Frame) -> Vec<Table<'a>> {
    // Without its padding, such a table could have `-` or `x` for its free cells.
    let needs_no_empty_field = |table: &Table| {
        !table.fields().any(Field::is_empty) && table.count(|mark| !matches!(mark, Mark::Number | Mark::Hash)) > 1
    };
    let mut alternatives = Vec::new();
    if let Some(trimmed) = without_last_separator(&whole) {
        let last_step = trimmed.count(|mark| matches!(mark, Mark::Number | Mark::Empty));
        let has_last_step = trimmed.fields().any(|field| field.number(frame.text) == Some(last_step));
        if needs_no_empty_field(&trimmed) || (has_last_step && !whole.is_rectangle()) {
            return vec![trimmed, Table { is_usual: false, ..whole }];
        }
        alternatives.push(trimmed);
    }
    let part = |rows: Vec<&'a [Field]>| whole.part(rows, "padding", REMEDY_FOR_MARGINS);
    let is_blank = |row: &[Field]| row.iter().all(Field::is_empty);
    let (rows, last) = (&whole.rows, whole.rows.len() - 1);
    let bare = Some(without_margins(&whole)).filter(|bare| bare.is_rectangle() && needs_no_empty_field(bare));
    alternatives
        .extend(bare.filter(|bare| alternatives.iter().all(|other| other.fields().count() != bare.fields().count())));
    alternatives.extend(is_blank(rows[0]).then(|| part(rows[1..].to_vec())));
    alternatives.extend(is_blank(rows[last]).then(|| part(rows[..last].to_vec())));
    let has_blank_column = rows.iter().all(|row| row.len() > 1 && row[0].is_empty());
    alternatives.extend(has_blank_column.then(|| part(rows.iter().map(|row| &row[1..]).collect())));
    std::iter::once(whole).chain(alternatives).collect()
}

/// The rectangle that is left if a separator ends all rows, or some.
fn without_last_separator<'a>(whole: &Table<'a>) -> Option<Table<'a>> {
    let cols = whole.cols() - 1;
    let fits = |row: &&[Field]| row.len() == cols || row.get(cols).is_some_and(Field::is_empty);
    (cols > 0 && whole.rows.iter().all(fits))
        .then(|| whole.part(whole.rows.iter().map(|row| &row[..cols]), "padding", REMEDY_FOR_MARGINS))
}

/// Without empty rows, the empty columns on the left, and the empty fields that end each row.
fn without_margins<'a>(whole: &Table<'a>) -> Table<'a> {
    let bounds = |row: &[Field]| {
        Some((row.iter().position(|field| !field.is_empty())?, row.iter().rposition(|field| !field.is_empty())?))
    };
    let indent = whole.rows.iter().filter_map(|row| Some(bounds(row)?.0)).min().unwrap_or(0);
    whole.part(whole.rows.iter().filter_map(|&row| Some(&row[indent..=bounds(row)?.1])), "padding", REMEDY_FOR_MARGINS)
}

//! Cuts lines at pipes, semicolons, commas or tabs, between which a field may be empty. All but the first are CSV,
//! as in RFC 4180.

use std::borrow::Cow;

use itertools::Itertools;

use super::{mark::Mark, sheet::Sheet, title::PIPES};
use crate::{
    read::{
        table::{Csv, unquoted},
        word::Word,
    },
    runtime::{Result, refuse},
};

#[derive(Clone, Copy)]
pub(super) struct Separators {
    signs: &'static [char],
    name: &'static str,
}

const KINDS: [Separators; 4] = [
    Separators { signs: &PIPES, name: "pipes" },
    Separators { signs: &[';'], name: "semicolons" },
    Separators { signs: &[','], name: "commas" },
    Separators { signs: &['\t'], name: "tabs" },
];

/// The first kind that the lines use. `None` if spaces, or nothing, separate the cells.
pub(super) fn separators(lines: &[Word]) -> Option<Separators> {
    let is_used = |kind: &Separators| kind.signs.iter().any(|&sign| lines.iter().any(|line| line.text.contains(sign)));
    let kind = KINDS.into_iter().find(is_used)?;
    if kind.signs == [';'] || kind.signs == [','] {
        return Some(kind);
    }
    // Pipes may only group the cells or frame them, and tabs may only indent them.
    let fields = || lines.iter().flat_map(|line| line.text.split(kind.signs).map(unquoted).enumerate());
    let filled = || fields().filter(|(_, field)| !field.is_empty());
    let is_row = |field: &str| field.len() > 2 || (field.len() == 2 && Mark::of(field) != Some(Mark::Number));
    let is_one_field_a_row = filled().map(|(index, _)| index).all_equal()
        && filled().count() == rows(lines, kind).count()
        && filled().any(|(_, field)| is_row(field));
    // Pipes may also be walls among cells of one character.
    let mut dots = filled().filter(|(_, field)| Mark::of(field) == Some(Mark::Dot)).map(|(_, field)| field.len());
    let are_walls = kind.signs == PIPES && (!dots.all_equal() || !rows(lines, kind).all(|row| row.contains(PIPES)));
    (!is_one_field_a_row && !are_walls && !filled().any(|(_, field)| field.contains(' '))).then_some(kind)
}

/// Whether spaces separate the cells, and some rows have a comma after them.
pub(super) fn commas_only_end_rows(lines: &[Word]) -> bool {
    let rows = || lines.iter().map(|line| line.text.trim());
    let is_spaced = |row: &str| {
        let cells = row.strip_suffix(',').unwrap_or(row);
        cells.contains(' ') && !KINDS.iter().any(|kind| cells.contains(kind.signs))
    };
    rows().any(|row| row.ends_with(',')) && rows().all(is_spaced)
}

/// A line of tabs is a row only if tabs separate the cells.
fn rows<'a>(lines: &[Word<'a>], kind: Separators) -> impl Iterator<Item = &'a str> + Clone {
    lines.iter().map(|line| line.text).filter(move |line| kind.signs == ['\t'] || !line.trim().is_empty())
}

pub(super) fn cut<'a>(lines: &[Word<'a>], kind: Separators, has_rules: bool, sheet: &mut Sheet<'a>) -> Result<()> {
    let is_piped = kind.signs == PIPES;
    (sheet.note, sheet.is_boxed) = (Some(kind.name), is_piped && has_rules);
    let rows = rows(lines, kind);
    let is_box = is_piped && is_box(&rows.clone().collect_vec(), has_rules, sheet)?;
    let indent = |row: &str| row.len() - row.trim_start_matches(' ').len();
    if sheet.options.is_hex
        && !rows.clone().map(indent).all_equal()
        && !rows.clone().map(|row| row.find(kind.signs)).all_equal()
    {
        refuse!("a honeycomb that is drawn by indentation needs spaces between its cells, and not {}", kind.name);
    }
    let mut csv = (!is_piped).then(|| Csv::new(sheet.text, kind.signs[0]));
    for row in rows {
        let Some(csv) = &mut csv else {
            sheet.push_row(inside_pipes(row).filter(|_| is_box).unwrap_or(row).split(PIPES).map(unquoted))?;
            continue;
        };
        let (mut rest, mut is_last) = (row, false);
        while !is_last {
            let field;
            (field, is_last) = csv.field(&mut rest)?;
            // Only a field with a quote in it is no slice of the text.
            let Cow::Borrowed(field) = field else { return Err(sheet.no_cell(row.trim())) };
            sheet.push(field)?;
        }
        sheet.end_row()?;
    }
    Ok(())
}

fn inside_pipes(row: &str) -> Option<&str> {
    row.trim().strip_prefix(PIPES)?.strip_suffix(PIPES)
}

/// Whether the outer pipes are the walls of a box. Pipes that only separate may have empty fields outside.
fn is_box(rows: &[&str], has_rules: bool, sheet: &Sheet) -> Result<bool> {
    let Some(insides) = rows.iter().map(|row| inside_pipes(row)).collect::<Option<Vec<_>>>() else { return Ok(false) };
    let fields = || insides.iter().flat_map(|inside| inside.split(PIPES));
    let indent = |index: usize| rows[index].len() - rows[index].trim_start().len();
    let spells_free = |field: &str| Mark::of(field.trim()).is_some_and(Mark::spells_free);
    if !has_rules && fields().any(|field| field.trim().is_empty()) && !fields().any(spells_free) {
        // A box gives each cell some width.
        if fields().any(str::is_empty) {
            return Ok(false);
        }
        if indent(0) > 0 {
            refuse!(
                "{}: the outer pipes could be a box or have free cells beside them; write `.` in the free cells",
                sheet.place(insides[0])
            );
        }
    }
    let width = |index: usize| insides[index].matches(PIPES).count();
    let (first_indent, first_width) = (indent(0), width(0));
    if !(0..rows.len()).map(width).all_equal() && insides.iter().map(|inside| inside.chars().count()).all_equal() {
        refuse!(
            "{}: the pipes could be walls, but nothing shows where the cells are; write `.` in the free cells",
            sheet.place(insides[0])
        );
    }
    if let Some(shifted) =
        (0..rows.len()).find(|&row| indent(row).abs_diff(first_indent) > 1 && width(row) != first_width)
    {
        refuse!(
            "{}: the box is indented unevenly, which could stand for holes; write `#` for each hole",
            sheet.place(insides[shifted])
        );
    }
    Ok(true)
}

//! Finds a first row that may be the heading of a table.

use super::{
    frame::Frame,
    sheet::{Field, Table},
};
use crate::read::table::counted_from;

/// The table without a first row that may be a heading: `0,1,2`, or the empty one that Markdown asks for.
pub(super) fn below<'a>(table: &Table<'a>, frame: &Frame) -> Option<Table<'a>> {
    let (first, rest) = table.rows.split_first().filter(|(first, rest)| first.len() > 1 && !rest.is_empty())?;
    let is_markdown = frame.rules.len() == 1 && frame.rules_between(first[0].offset(), rest[0][0].offset()).len() == 1;
    // `0 1` is too common as a row, but pandas does not write it with a space.
    let is_wide = first.len() > 2 || !frame.text[first[0].end()..].starts_with(' ');
    let base = match is_markdown && first.iter().all(Field::is_empty) {
        true => 0,
        false => counted_from(first.iter().map(|field| field.spelling(frame.text).parse().ok()))
            .filter(|_| is_wide && first.len() == table.cols())?,
    };
    let remedy = "say whether the first line is a heading with --heading yes or --heading no";
    let below = table.part(rest.iter().copied(), "heading", remedy);
    // `1 2 3` is how many tours begin.
    Some(Table { is_usual: below.is_usual && base == 0, ..below })
}

//! Cuts the rows of a box at the junctions of its rules, where not every line between two cells is drawn.

use itertools::Itertools;

use super::{frame::Frame, mark::Mark, title::PIPES, walls::is_junction};
use crate::read::word::{Word, offset};

/// The fields of each row. `None` unless the junctions are evenly spaced, and each space between them is one cell.
pub(super) fn rows<'a>(lines: &[Word<'a>], frame: &Frame<'a>) -> Option<Vec<Vec<&'a str>>> {
    let junctions = frame.rules.iter().flat_map(|rule| rule.text.chars().positions(is_junction));
    let junctions = junctions.unique().sorted().collect_vec();
    let lacks_a_line = |line: &Word| line.text.matches(PIPES).count() < junctions.len();
    let is_even = junctions.iter().tuple_windows().map(|(left, right)| right - left).all_equal();
    if junctions.len() < 3 || !is_even || !lines.iter().any(lacks_a_line) {
        return None;
    }
    let fields = |line: &Word<'a>| {
        // The row's label may have been taken off.
        let indent = frame.text[..offset(frame.text, line.text)].chars().rev().take_while(|&c| c != '\n').count();
        let text = line.text.trim_end();
        let borders = text.char_indices().zip(indent..).filter(|(_, column)| junctions.binary_search(column).is_ok());
        let borders = borders.map(|((at, sign), _)| (at, at + sign.len_utf8(), sign)).collect_vec();
        let (&(start, _, first), &(_, end, last)) = borders.first().zip(borders.last())?;
        let fields = borders.iter().tuple_windows().map(|(left, right)| text[left.1..right.0].trim()).collect_vec();
        let is_boxed = [first, last].iter().all(|sign| PIPES.contains(sign))
            && text[..start].trim().is_empty()
            && !fields.is_empty()
            && end == text.len()
            && borders.iter().all(|(.., sign)| *sign == ' ' || PIPES.contains(sign))
            && !fields.iter().any(|field| field.contains(' ') || field.contains(PIPES));
        is_boxed.then_some(fields)
    };
    let mut rows: Vec<Vec<&str>> = lines.iter().map(fields).collect::<Option<_>>()?;
    // Where every cell is written out, a blank line is a rule without walls.
    let is_blank = |row: &Vec<&str>| row.iter().all(|field| field.is_empty());
    let written = || rows.iter().filter(|row| !is_blank(row)).flatten().map(|field| Mark::of(field));
    if written().flatten().any(Mark::spells_free) && !written().contains(&Some(Mark::Empty)) {
        rows.retain(|row| !is_blank(row));
    }
    Some(rows)
}

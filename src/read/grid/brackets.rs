//! Grids in brackets: nested lists as Python, JSON, C and numpy write them, and cells such as `[01][??]`.

use super::{mark::Mark, sheet::Sheet};
use crate::{
    read::{
        table::unquoted,
        word::{Place, Word, offset},
    },
    runtime::{Result, quoted, refuse},
};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Syntax {
    /// A line is a row.
    Lines,
    /// A list in brackets is a row, however many lines it takes.
    Lists,
    /// A line is a row, and each cell is in brackets.
    BracketedCells,
}

const OPENING: [char; 3] = ['[', '{', '('];
const CLOSING: [char; 3] = [']', '}', ')'];

/// Whether the text is one assignment of a nested list, such as `board = [[1, 0], [0, 0]]`. That is TOML too.
pub(in crate::read) fn is_named_list(text: &str) -> bool {
    text.split_once('=').is_some_and(|(name, list)| {
        let inner = list.trim_start().strip_prefix('[');
        name.trim() != "holes" && !list.contains('=') && inner.is_some_and(|inner| inner.trim_start().starts_with('['))
    })
}

/// A line from its first bracket on, if that begins it or follows a name, as in `board = np.array([`.
fn from_bracket(line: &str) -> Option<&str> {
    let (before, list) = line.split_at(line.find(OPENING)?);
    let name = before.trim();
    // A declaration such as `int[][] board = {` has brackets before its sign.
    let assigned = line.split_once('=').and_then(|(_, value)| Some(&value[value.find(OPENING)?..]));
    assigned.or((name.is_empty() || name.ends_with("array") || name == "vec!").then_some(list))
}

/// What stands between or after the rows of a list, without a comment, or Rust's `vec!` before the next row.
fn code(line: &str) -> &str {
    let code = line.split('#').next().and_then(|code| code.split("//").next()).unwrap_or(line);
    code.trim().trim_end_matches("vec!").trim_matches([',', ';', ' '])
}

/// What the brackets of a grid hold, and the line on which they begin. `None` if it is not in brackets.
pub(super) fn beginning(lines: &[Word]) -> Option<(Syntax, usize)> {
    let last = lines.last()?.text;
    if !code(&last[last.rfind(CLOSING)? + 1..]).is_empty() {
        return None;
    }
    let first = lines.iter().position(|line| from_bracket(line.text).is_some())?;
    let is_cells = |line: &Word| {
        let line = line.text.trim();
        line.starts_with('[') && line.ends_with(']') && !line.contains(',') && !line.starts_with("[[")
    };
    let has_several = |line: &Word| line.text.matches('[').nth(1).is_some();
    let holds_cells = is_cells(&lines[first]) && lines[first..].iter().any(|line| is_cells(line) && has_several(line));
    Some((if holds_cells { Syntax::BracketedCells } else { Syntax::Lists }, first))
}

/// What the innermost lists hold. They must lie side by side in one list, or in none.
pub(super) fn rows<'a>(text: &'a str, lines: &[Word<'a>]) -> Result<Vec<Word<'a>>> {
    let (first, last) = (lines[0], lines[lines.len() - 1]);
    let start = offset(text, from_bracket(first.text).unwrap_or(first.text));
    let list = &text[start..offset(text, last.text) + last.text.len()];
    let place = |at: usize| Place::of(text, start + at);

    let (mut rows, mut depth, mut row_depth, mut has_ended) = (Vec::new(), 0, None, false);
    // The bracket before the one at hand, and where it ends.
    let (mut was_opening, mut from) = (false, 0);
    let brackets = list.match_indices(|c| OPENING.contains(&c) || CLOSING.contains(&c));
    for (at, bracket) in brackets {
        let (is_opening, between) = (bracket.starts_with(OPENING), &list[from..at]);
        if was_opening && !is_opening {
            if between.trim().is_empty() {
                refuse!("{}: this row is empty", place(from - 1));
            }
            if has_ended || *row_depth.get_or_insert(depth) != depth {
                refuse!("{}: the lists are nested more deeply than the rows of one grid", place(from - 1));
            }
            rows.push(Word { text: between, ..first });
        } else if let Some(stray) = between.lines().map(code).find(|code| !code.is_empty()) {
            refuse!("{}: {} stands outside the rows of the list", place(offset(list, stray)), quoted(stray));
        }
        if !is_opening && depth == 0 {
            refuse!("{}: this bracket closes nothing", place(at));
        }
        has_ended |= !is_opening && !was_opening;
        depth = if is_opening { depth + 1 } else { depth - 1 };
        (was_opening, from) = (is_opening, at + 1);
    }
    if depth > 0 {
        refuse!("{}: this list is not closed, so the file may be cut short", place(0));
    }
    if rows.len() == 1 && !has_ended {
        refuse!("{}: this list does not say where its rows end; write a list of rows", place(0));
    }
    Ok(rows)
}

pub(super) fn cut_lists<'a>(rows: &[Word<'a>], sheet: &mut Sheet<'a>) -> Result<()> {
    (sheet.note, sheet.is_boxed) = (Some("lists"), true);
    for row in rows {
        let has_commas = row.text.contains(',');
        let row = row.text.trim();
        let items =
            row.strip_suffix(',').unwrap_or(row).split(|c: char| if has_commas { c == ',' } else { c.is_whitespace() });
        for item in items.map(str::trim).filter(|item| has_commas || !item.is_empty()) {
            // numpy writes a whole number of a float array as `1.`.
            let item = item.strip_suffix('.').filter(|number| number.parse::<i64>().is_ok()).unwrap_or(item);
            let is_null = ["None", "null", "nil"].iter().any(|null| item.eq_ignore_ascii_case(null));
            match Mark::under(&sheet.options, item) {
                None if is_null => sheet.push_mark(Mark::Null, item)?,
                _ => sheet.push(unquoted(item))?,
            }
        }
        sheet.end_row()?;
    }
    Ok(())
}

pub(super) fn cut_cells<'a>(lines: &[Word<'a>], sheet: &mut Sheet<'a>) -> Result<()> {
    (sheet.note, sheet.is_boxed) = (Some("cells in brackets"), true);
    let indent = |line: &Word| line.text.len() - line.text.trim_start().len();
    for line in lines {
        for (index, cell) in line.text.trim_end().split_inclusive(']').enumerate() {
            let Some((gap, inner)) =
                cell.strip_suffix(']').and_then(|cell| cell.split_once('[')).filter(|(gap, _)| gap.trim().is_empty())
            else {
                return Err(sheet.no_cell(cell.trim()));
            };
            let may_hide_holes = if index == 0 { gap.len() != indent(&lines[0]) } else { gap.len() > 2 };
            if may_hide_holes {
                refuse!(
                    "{}: the spaces before this cell could be holes; write `[#]` for each hole",
                    sheet.place(inner)
                );
            }
            sheet.push(inner.trim())?;
        }
        sheet.end_row()?;
    }
    Ok(())
}

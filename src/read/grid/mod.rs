//! Reads a grid of free cells, holes and clues, as people type and save it.
//!
//! A reading of a text makes three choices:
//!
//! 1. Which lines are rows. `frame` takes off rules, `labels`, a `title` and a footer, and `size` a size line.
//! 2. How the rows fall into fields. `brackets`, `boxed`, `delimited` or `spaced` cuts them onto a `sheet`,
//!    and `padding` says which fields may be only layout. The result is a [`Table`](sheet::Table).
//! 3. Which marks are free cells, and which are holes. That is a `legend`.
//!
//! Each step offers every choice that is plausible, and `reading` keeps those whose clues fit
//! their cells. If several fit, the grid is refused: a silent misread would solve another puzzle.
//! Last, `walls` looks at the lines that are drawn between the cells.

mod boxed;
mod brackets;
mod delimited;
mod frame;
mod heading;
mod honeycomb;
mod labels;
mod legend;
mod mark;
mod padding;
#[cfg(test)]
mod properties;
mod reading;
mod sheet;
mod size;
mod spaced;
mod span;
#[cfg(test)]
mod tests;
mod title;
mod walls;

use itertools::Itertools;

use self::{brackets::Syntax, frame::Frame, reading::choose, sheet::Sheet, size::Size};
pub(super) use self::{brackets::is_named_list, title::has_prose};
use super::{Options, word::Word};
use crate::{
    problem::ProblemBuilder,
    runtime::{Result, refuse},
};

/// The builder tells how the text was read, unless it is in the standard spelling.
pub(super) fn parse(text: &str, options: Options) -> Result<ProblemBuilder> {
    refuse_layers(text)?;
    let builder = with_clues(text, options)?;
    if options.is_waypoints { builder.clues_as_waypoints() } else { Ok(builder) }
}

/// The matrix of a box's tour would pass for a flat board, on which it is no tour.
fn refuse_layers(text: &str) -> Result<()> {
    let mut lines = text.trim().lines().skip_while(|line| line.starts_with("Found"));
    if !lines.clone().all(|line| line.bytes().all(|byte| byte.is_ascii_digit() || b" #".contains(&byte))) {
        return Ok(());
    }
    let has_free_cells =
        lines.clone().flat_map(str::split_whitespace).filter(|&word| word == "0" || word == "00").nth(1).is_some();
    let layers = std::iter::from_fn(|| {
        Some(lines.by_ref().take_while(|line| !line.trim().is_empty()).count()).filter(|&rows| rows > 0)
    });
    match layers.dedup_with_count().collect_vec()[..] {
        [(layers, rows)] if layers > 1 && rows > 1 && !has_free_cells => {
            refuse!(
                "these look like the layers of a box, which a grid cannot state; `verify` checks them against its size"
            )
        }
        _ => Ok(()),
    }
}

fn with_clues(text: &str, options: Options) -> Result<ProblemBuilder> {
    let options = options.checked()?;
    let frame = Frame::of(text, options)?;

    // Numbers at the top may be the size, or a row of clues.
    let below_size = Size::above(&frame).and_then(|size| Some((cut(&frame, size.rest, options).ok()?, size)));
    let mut sized = Vec::new();
    if let Some((sheet, size)) = &below_size {
        sized = padding::tables(sheet, &frame, options).into_iter().filter_map(|table| size.admit(table)).collect();
        if sized.iter().any(|table| size.is_no_row_of(table)) {
            return choose(&sized, &frame, options);
        }
    }
    let sheet = cut(&frame, &frame.lines, options)?;
    let mut tables = padding::tables(&sheet, &frame, options);
    let headed = tables.iter().filter(|_| frame.may_have_heading && frame.syntax == Syntax::Lines);
    tables.extend(headed.filter_map(|table| heading::below(table, &frame)).collect_vec());
    tables.iter_mut().for_each(|table| table.notes.extend(frame.has_labels.then_some("labels")));
    let mut tables = match size::fitting(tables.clone(), &frame) {
        Err(fault) if frame.size.is_some() => {
            let tables = tables.into_iter().map(size::despite_the_title).collect_vec();
            return choose(&tables, &frame, options).map_err(|_| fault);
        }
        tables => tables?,
    };
    tables.append(&mut sized);
    choose(&tables, &frame, options)
}

fn cut<'a>(frame: &Frame<'a>, lines: &[Word<'a>], options: Options<'a>) -> Result<Sheet<'a>> {
    let mut sheet = Sheet::new(frame.text, lines.len(), options);
    if let Some(rows) = boxed::rows(lines, frame).filter(|_| frame.syntax == Syntax::Lines) {
        (sheet.note, sheet.is_boxed) = (Some("a box"), true);
        return rows.into_iter().try_for_each(|row| sheet.push_row(row)).map(|()| sheet);
    }
    match frame.syntax {
        Syntax::Lists => brackets::cut_lists(lines, &mut sheet)?,
        Syntax::BracketedCells => brackets::cut_cells(lines, &mut sheet)?,
        Syntax::Lines if delimited::commas_only_end_rows(lines) => {
            let bare = lines.iter().map(|line| Word { text: line.text.trim_end().trim_end_matches(','), ..*line });
            spaced::cut(&bare.collect_vec(), &mut sheet)?;
        }
        Syntax::Lines => match delimited::separators(lines) {
            Some(separators) => delimited::cut(lines, separators, frame.has_rules(), &mut sheet)?,
            None => spaced::cut(lines, &mut sheet)?,
        },
    }
    if sheet.is_empty() {
        refuse!("this is not a grid, a model or a graph");
    }
    Ok(sheet)
}

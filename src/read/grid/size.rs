//! The size that stands above a grid: `4` for a square, or `3 4`, `3,4` or `3x4` in either order, or each side on a line.

use itertools::Itertools;

use super::{
    brackets::Syntax,
    frame::Frame,
    mark::Mark,
    sheet::{Field, Table},
    title,
};
use crate::{
    read::word::Word,
    runtime::{Result, refuse},
};

/// A first line that could be a size.
pub(super) struct Size<'a, 'b> {
    sides: Vec<usize>,
    line: Word<'a>,
    /// How many numbers the first line has.
    width: usize,
    stands_apart: bool,
    /// The lines below it.
    pub rest: &'b [Word<'a>],
}

impl<'a, 'b> Size<'a, 'b> {
    /// `None` if the first row cannot be a size, or the title has given one.
    pub fn above(frame: &'b Frame<'a>) -> Option<Self> {
        let may_have_one = frame.may_have_heading && frame.size.is_none() && frame.syntax == Syntax::Lines;
        let (&line, mut rest) = frame.lines.split_first().filter(|_| may_have_one)?;
        let mut sides = title::sides(line.text)?;
        let (width, stands_apart) = (sides.len(), frame.first_line_stands_apart());
        let second = Some(rest.first()?.text).filter(|line| !title::is_padded(line));
        if let (1, Some(&[side])) = (width, second.and_then(title::sides).as_deref()) {
            sides.push(side);
            rest = &rest[1..];
        }
        (!rest.is_empty()).then_some(Self { sides, line, width, stands_apart, rest })
    }

    /// The table, if it has this size.
    pub fn admit<'c>(&self, mut table: Table<'c>) -> Option<Table<'c>> {
        table.notes.insert(0, "size line");
        table.remedy = table
            .remedy
            .or(Some("the first line could be a size or a row: --heading yes drops it, and --heading no keeps it"));
        fits(&self.sides, &table).then_some(table)
    }

    /// Whether the size could not be one more row of the table.
    pub fn is_no_row_of(&self, table: &Table) -> bool {
        let is_padded = title::is_padded(self.line.text) && table.fields().any(Field::is_empty);
        self.stands_apart || (table.is_rectangle() && self.width < table.cols() && !is_padded)
    }
}

fn fits(sides: &[usize], table: &Table) -> bool {
    let (stated, size) = ([sides[0], sides[sides.len() - 1]], [table.rows.len(), table.cols()]);
    stated == size || stated == [size[1], size[0]]
}

/// The tables that have the size in the title, or else those that do not begin with a heading of numbers.
pub(super) fn fitting<'a>(mut tables: Vec<Table<'a>>, frame: &Frame) -> Result<Vec<Table<'a>>> {
    let (rows, cols) = (tables[0].rows.len(), tables[0].cols());
    let Some((line, sides)) = &frame.size else {
        return refuse_heading_of_numbers(&tables[0], frame).map(|()| tables);
    };
    tables.retain(|table| fits(sides, table));
    if tables.is_empty() {
        refuse!("{}: the size is {}, but the grid below it is {rows}x{cols}", line.place, sides.iter().join("x"));
    }
    Ok(tables)
}

/// A table that lacks the size in its title may be cut short. So it is unusual, and needs its last step as a clue.
pub(super) fn despite_the_title(mut table: Table) -> Table {
    table.notes.insert(0, "not the size in the title");
    Table { is_usual: false, ..table }
}

/// Numbers that are no size of the grid may still be no clues, as in `#12`, or in `9 9` above a grid cut short.
fn refuse_heading_of_numbers(table: &Table, frame: &Frame) -> Result<()> {
    let has = |row: &[Field], marks: &[Mark]| row.iter().any(|field| marks.contains(&field.mark));
    let first = table.rows[0];
    let may_be_one = frame.may_have_heading && frame.syntax == Syntax::Lines && has(first, &[Mark::Number]);
    if !may_be_one || has(first, &[Mark::Dot, Mark::Empty]) {
        return Ok(());
    }
    let numbers = |row: &[Field]| row.iter().map(|field| field.number(frame.text)).collect::<Option<Vec<_>>>();
    let (cols, stated) = (table.cols(), numbers(first).unwrap_or_default());
    let short = table.rows.iter().take_while(|row| row.len() < cols && numbers(row).is_some()).count();
    let (heading, rest) = table.rows.split_at(short);
    let is_above_a_rectangle = rest.len() > 1 && rest.iter().all(|row| row.len() == cols);
    let is_heading = match heading {
        [] => false,
        [_] => first.len() <= 2 || (stated.contains(&rest.len()) && stated.contains(&cols)),
        _ => heading.len() <= 3 && heading.iter().all(|row| row.len() <= 2),
    };
    // As many cells as the size says, but all in one row or one column.
    let squares = table.fields().count() - first.len();
    let is_above_a_list = matches!(stated[..], [a @ b] | [a, b] if a.min(b) > 1 && a.checked_mul(b) == Some(squares))
        && [1, squares].contains(&(table.rows.len() - 1));
    let stands_apart = frame.first_line_stands_apart() && table.rows.len() > 2;
    if (is_heading && is_above_a_rectangle) || is_above_a_list || stands_apart {
        refuse!(
            "{}: this line could be a title or a row of clues, and is not the size of the {}x{} grid below it; --heading yes drops it, and --heading no keeps it",
            first[0].place(frame.text),
            table.rows.len() - 1,
            table.rows[1..].iter().map(|row| row.len()).max().unwrap_or(0)
        );
    }
    Ok(())
}

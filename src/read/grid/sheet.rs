//! The fields of a grid, at six bytes each, and tables of them.

use itertools::Itertools;

use super::mark::{Mark, is_spelling_of, whole_number};
use crate::{
    read::{
        Options,
        word::{Place, fault, offset},
    },
    runtime::{Error, Result, quoted, refuse},
};

const MOST_SQUARES: usize = 25_000_000;

#[derive(Clone, Copy)]
#[repr(C, packed)]
pub(super) struct Field {
    /// Where it begins in the text. A file is limited to far less than 4 GB.
    at: u32,
    len: u8,
    pub mark: Mark,
}

impl Field {
    pub fn offset(self) -> usize {
        self.at as usize
    }

    pub fn end(self) -> usize {
        self.offset() + usize::from(self.len)
    }

    pub fn spelling(self, text: &str) -> &str {
        &text[self.offset()..][..self.len.into()]
    }

    /// `None` unless it is a number that fits a `usize`.
    pub fn number(self, text: &str) -> Option<usize> {
        whole_number(self.spelling(text)).filter(|_| self.mark == Mark::Number)?.parse().ok()
    }

    pub fn is_empty(&self) -> bool {
        self.mark == Mark::Empty
    }

    /// This counts lines from the top, so it is only for messages.
    pub fn place(self, text: &str) -> Place {
        Place::of(text, self.offset())
    }
}

/// Collects the fields as the rows are cut, and refuses one that is no cell.
pub(super) struct Sheet<'a> {
    pub text: &'a str,
    pub options: Options<'a>,
    /// How the rows were cut, unless simply at spaces.
    pub note: Option<&'static str>,
    /// The fields stand in a drawn box or in brackets, so none is padding.
    pub is_boxed: bool,
    fields: Vec<Field>,
    row_ends: Vec<usize>,
    line_count: usize,
    /// The number of fields that the rows are known to have room for.
    width: usize,
    /// A grid may have one sign of its own.
    sign: Option<&'a str>,
}

impl<'a> Sheet<'a> {
    pub fn new(text: &'a str, line_count: usize, options: Options<'a>) -> Self {
        let (fields, row_ends) = Default::default();
        Self { text, options, note: None, is_boxed: false, fields, row_ends, line_count, width: 0, sign: None }
    }

    pub fn place(&self, word: &str) -> Place {
        Place::of(self.text, offset(self.text, word))
    }

    /// Adds a slice of the text to the row.
    #[inline]
    pub fn push(&mut self, word: &'a str) -> Result<()> {
        match Mark::under(&self.options, word) {
            Some(Mark::Sign) if !is_spelling_of(self.sign.get_or_insert(word), word) => Err(self.no_cell(word)),
            Some(mark) => self.push_mark(mark, word),
            None => Err(self.no_cell(word)),
        }
    }

    pub fn no_cell(&self, word: &str) -> Error {
        let advice = match (self.sign, self.options.free) {
            (Some(sign), None) if Mark::of(word) == Some(Mark::Sign) => {
                format!("the grid also has {}; name the mark of the free cells with --free MARK", quoted(sign))
            }
            _ => "write `.` for a free cell, `#` for a hole, or a clue from 1; a title or a note needs an empty line between it and the grid"
                .into(),
        };
        fault(self.text, word, format!("{} is not a cell: {advice}", quoted(word)))
    }

    #[inline]
    pub fn push_mark(&mut self, mark: Mark, word: &str) -> Result<()> {
        self.fields.push(Field {
            at: offset(self.text, word) as u32,
            len: word.floor_char_boundary(u8::MAX.into()) as u8,
            mark,
        });
        if self.fields.len().is_multiple_of(1 << 16) { self.check_size() } else { Ok(()) }
    }

    /// Adds a field in the given column, after a gap for each column that the row skips.
    pub fn push_at(&mut self, col: usize, word: &'a str) -> Result<()> {
        let gap = if self.options.free == Some("") { Mark::NamedFree } else { Mark::Gap };
        (self.row_len()..col).try_for_each(|_| self.push_mark(gap, &word[..0]))?;
        self.push(word)
    }

    pub fn push_row(&mut self, words: impl IntoIterator<Item = &'a str>) -> Result<()> {
        words.into_iter().try_for_each(|word| self.push(word))?;
        self.end_row()
    }

    pub fn end_row(&mut self) -> Result<()> {
        self.check_size()?;
        if self.row_len() > 0 {
            self.row_ends.push(self.fields.len());
        }
        Ok(())
    }

    pub fn is_empty(&self) -> bool {
        self.row_ends.is_empty()
    }

    fn row_len(&self) -> usize {
        self.fields.len() - self.row_ends.last().unwrap_or(&0)
    }

    /// The number of lines is known, so the first wide row shows that a grid is too large.
    fn check_size(&mut self) -> Result<()> {
        if self.row_len() <= self.width {
            return Ok(());
        }
        self.width = self.row_len();
        let (rows, cols) = (self.line_count, self.width);
        if rows.saturating_mul(cols) > MOST_SQUARES {
            refuse!("the {rows}x{cols} grid is too large: the limit for a grid is {MOST_SQUARES} squares");
        }
        afford(self.text, (rows, cols), 0, self.options)
    }

    /// All the fields, as they were cut.
    pub fn table(&self) -> Table<'_> {
        let bounds = std::iter::once(&0).chain(&self.row_ends).tuple_windows();
        let rows = bounds.map(|(&start, &end)| &self.fields[start..end]).collect();
        Table { rows, notes: self.note.into_iter().collect(), is_usual: true, remedy: None }
    }
}

/// Fails if reading a grid of this size, with this many clues, is past the memory limit.
pub(super) fn afford(text: &str, (rows, cols): (usize, usize), clues: usize, options: Options) -> Result<()> {
    // A row is listed in the frame and in a few tables, and a clue here, in the builder and in the problem.
    const ROW_BYTES: usize = 96;
    const CLUE_BYTES: usize = 96;
    let needed = text.len() + rows * (ROW_BYTES + cols * size_of::<Field>()) + clues * CLUE_BYTES;
    options.budget.afford(needed as u64, "reading the grid")
}

/// The fields that one reading takes for the squares of the board. A short row ends in holes.
#[derive(Clone)]
pub(super) struct Table<'a> {
    pub rows: Vec<&'a [Field]>,
    /// What to tell the user about it.
    pub notes: Vec<&'static str>,
    /// An unusual table is taken only if its greatest clue is its last step.
    pub is_usual: bool,
    /// What the user can do if another table fits too.
    pub remedy: Option<&'static str>,
}

impl<'a> Table<'a> {
    pub fn cols(&self) -> usize {
        self.rows.iter().map(|row| row.len()).max().unwrap_or(0)
    }

    pub fn is_rectangle(&self) -> bool {
        self.rows.iter().map(|row| row.len()).all_equal()
    }

    pub fn fields(&self) -> impl Iterator<Item = &'a Field> {
        self.rows.iter().copied().flatten()
    }

    pub fn count(&self, is_counted: impl Fn(Mark) -> bool) -> usize {
        self.fields().filter(|field| is_counted(field.mark)).count()
    }

    /// A table of some of the same fields.
    pub fn part(&self, rows: impl IntoIterator<Item = &'a [Field]>, note: &'static str, remedy: &'static str) -> Self {
        let notes = [&self.notes[..], &[note]].concat();
        Self { rows: rows.into_iter().collect(), notes, is_usual: self.is_usual, remedy: Some(remedy) }
    }
}

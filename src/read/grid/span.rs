//! The fields of a line without separators, and where they stand in it.

use itertools::Itertools;

use super::title::PIPES;

#[derive(Clone, Copy)]
pub(super) struct Row<'a> {
    pub text: &'a str,
    /// Each character is a field.
    pub is_compact: bool,
}

#[derive(Clone, Copy)]
pub(super) struct Span<'a> {
    pub text: &'a str,
    /// The number of characters before its start, and before its end.
    pub edges: [usize; 2],
}

impl Span<'_> {
    pub fn width(self) -> usize {
        self.edges[1] - self.edges[0]
    }
}

impl<'a> Row<'a> {
    /// Pipes that only group the cells count as spaces.
    pub fn spans(self) -> impl Iterator<Item = Span<'a>> {
        let is_space = |c: char| matches!(c, ' ' | '\t' | '|') || (!c.is_ascii() && PIPES.contains(&c));
        let mut characters = self.text.char_indices().enumerate();
        std::iter::from_fn(move || {
            let (column, (start, first)) = characters.find(|&(_, (_, c))| !is_space(c))?;
            let (mut end, mut width) = (start + first.len_utf8(), 1);
            while !self.is_compact
                && let Some((_, (at, c))) = characters.next()
                && !is_space(c)
            {
                (end, width) = (at + c.len_utf8(), width + 1);
            }
            Some(Span { text: &self.text[start..end], edges: [column, column + width] })
        })
    }
}

pub(super) fn is_rectangle(rows: &[Row]) -> bool {
    rows.iter().map(|row| row.spans().count()).all_equal()
}

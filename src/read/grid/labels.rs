//! Takes off the labels of rows and columns, as on a chessboard or as pandas writes them.
//!
//! Labels that are numbers could be clues. They are dropped here only if their place shows that they are not:
//! outside a box, or along two edges with a blank corner.

use super::title;
use crate::read::{
    table::count_up_or_down,
    word::{Word, offset},
};

/// Whether the words count from 0 or 1, as `V1` and `V2` do too, or from `a`, or down to there.
pub(super) fn are_labels<'a>(words: impl Iterator<Item = &'a str>) -> bool {
    let rank = |word: &str| match word.to_ascii_lowercase().as_bytes() {
        &[letter @ b'a'..=b'z'] => Some(usize::from(letter - b'a')),
        _ => word.trim_start_matches(char::is_alphabetic).parse().ok(),
    };
    count_up_or_down(words.map(rank))
}

/// Tells whether there were any labels.
pub(super) fn strip(lines: &mut Vec<Word>) -> bool {
    let [top, middle, .., bottom] = lines[..] else { return false };
    let rows_between = |labels_columns: &dyn Fn(Word) -> bool| {
        let rows = usize::from(labels_columns(top))..lines.len() - usize::from(labels_columns(bottom));
        (rows.len() < lines.len()).then_some(rows)
    };
    let counts = |line: Word| are_labels(title::words(line.text));
    let has_names = |line: Word| title::words(line.text).all(|word| word.starts_with(char::is_alphabetic));
    let has_blank_corner =
        |line: Word| offset(line.text, first_word(line)) >= first_word_end(middle) && (counts(line) || has_names(line));
    let is_no_row =
        |line: Word| counts(line) && (has_names(line) || (!line.text.contains(title::PIPES) && is_boxed(middle.text)));
    let labelled = rows_between(&has_blank_corner)
        .filter(|rows| are_labels(lines[rows.clone()].iter().map(|&row| first_word(row))));
    let Some(rows) = labelled.clone().or_else(|| rows_between(&is_no_row)) else { return false };
    *lines = lines[rows].to_vec();
    for row in lines.iter_mut().filter(|_| labelled.is_some()) {
        let rest = row.text[first_word_end(*row)..].trim_start_matches('"');
        row.text = rest.strip_prefix([',', ';', '\t']).unwrap_or(rest);
    }
    true
}

fn is_boxed(row: &str) -> bool {
    row.trim().starts_with(title::PIPES) && row.trim().ends_with(title::PIPES)
}

fn first_word(line: Word<'_>) -> &str {
    title::words(line.text).next().unwrap_or(&line.text[..0])
}

fn first_word_end(line: Word) -> usize {
    offset(line.text, first_word(line)) + first_word(line).len()
}

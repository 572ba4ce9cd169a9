//! Tells a title from a row. A row that is taken for a title loses its clues silently, so a line
//! is a title only if it is plainly not a row with a typing error.

use itertools::Itertools;

use super::{Row, frame::SEPARATORS, marks::Mark};
use crate::{
    format::source::Word,
    problem::{Layout, Result, refuse},
};

/// A longer word is no mistyped cell.
const LONGEST_SLIP: usize = 3;

/// `last` is the grid's last row. A line stands apart if more space follows it than follows a row.
pub(super) fn is_title(line: Word, last: Word, stands_apart: bool, free: Option<&str>) -> bool {
    let tokens = line.words(SEPARATORS).map(|word| word.text).collect_vec();
    let row = last.words(SEPARATORS).map(|word| word.text).collect_vec();
    let is_unknown = |token: &&str| Mark::of(token) == Mark::Unknown && free != Some(token);
    if !tokens.iter().any(is_unknown) {
        return false;
    }
    let free_cells = tokens.iter().filter(|token| Mark::of(token).may_be_free()).count();
    let has_long_word = tokens.iter().any(|token| token.len() > LONGEST_SLIP && is_word(token, free));
    if matches!(tokens[..], [token] if is_date(token)) || (stands_apart && has_long_word && free_cells < 2) {
        return true;
    }
    if has_the_fields_of(line.text, last.text) {
        return false;
    }
    if Layout::parse_size(&tokens.concat()).is_ok()
        && (stands_apart || tokens.len() != row.len() || tokens[0].len() != row[0].len())
    {
        return true;
    }
    if let [token] = tokens[..] {
        return is_lone_title(token, &row, free);
    }
    let cells = tokens.iter().filter(|token| !is_unknown(token)).count();
    let has_free_cells = tokens.len() > 2 && 2 * cells >= tokens.len() && free_cells > 0;
    let is_full_row =
        tokens.len() == row.len() && 2 * cells > tokens.len() && tokens.iter().all(|token| token.len() <= LONGEST_SLIP);
    let has_word = tokens.iter().any(|token| is_word(token, free));
    !has_free_cells && if stands_apart { has_word || tokens[0].len() > 1 } else { has_word && !is_full_row }
}

/// A single word, or a label such as a date, unless it could be a row of one-character cells.
fn is_lone_title(token: &str, row: &[&str], free: Option<&str>) -> bool {
    let has_cell_signs = token.contains("..") || token.contains(['_', '?']) && !is_word(token, free);
    match row {
        [row] if row.chars().count() == token.chars().count() => {
            token.chars().all(char::is_alphanumeric) && token.chars().unique().count() > 2 && is_word(token, free)
        }
        [_] => !has_cell_signs && is_word(token, free),
        _ => !has_cell_signs && (is_word(token, free) || token.contains(|c| ('1'..='9').contains(&c))),
    }
}

fn is_date(token: &str) -> bool {
    let parts = token
        .split(['-', '/', '.'])
        .map(|part| part.parse::<u16>().ok().filter(|&number| number > 0).map(|_| part.len()));
    matches!(parts.collect::<Option<Vec<_>>>().as_deref(), Some([4, 2, 2] | [2, 2, 4]))
}

/// Mostly letters, and not only those that people use for cells.
fn is_word(token: &str, free: Option<&str>) -> bool {
    let letters = token.to_lowercase().chars().filter(|c| c.is_alphabetic()).collect_vec();
    let is_cell_mark = |&c: &char| "xs".contains(c) || free.is_some_and(|free| free.to_lowercase().contains(c));
    2 * letters.len() >= token.chars().count() && !letters.iter().all_equal() && !letters.iter().all(is_cell_mark)
}

/// Whether the line has as many fields as a row, and begins with a cell or an empty field.
fn has_the_fields_of(line: &str, row: &str) -> bool {
    [',', ';', '\t'].into_iter().any(|separator| {
        let fields = line.trim_start_matches(' ').split(separator).collect_vec();
        fields.len() > 1 && fields.len() == row.split(separator).count() && Mark::of(fields[0].trim()) != Mark::Unknown
    })
}

/// A first row of numbers without a free cell may be the puzzle's number or size, as in `#12` or `9 9`.
pub(super) fn refuse_numeric_title(rows: &[Row], is_ruled: bool) -> Result<()> {
    let [first, rest @ ..] = rows else { return Ok(()) };
    let marks = first.iter().map(|field| Mark::of(field.text)).collect_vec();
    if rest.len() < 2
        || !marks.contains(&Mark::Number)
        || marks.iter().any(|&mark| mark == Mark::Dot || mark == Mark::Empty)
    {
        return Ok(());
    }
    let line = |row: &Row| row.first().map_or(0, |field| field.place.line);
    let gap = |pair: &[Row]| line(&pair[1]).saturating_sub(line(&pair[0]));
    let stands_apart = !is_ruled && rest.windows(2).all(|pair| gap(pair) < gap(rows));
    let is_lone = marks.len() <= 2
        && marks.iter().all_equal()
        && rest.iter().map(Vec::len).all_equal_value().is_ok_and(|width| width > marks.len());
    if stands_apart || is_lone {
        refuse!(
            "{}: this line could be a title or a row of clues; delete it, or write it like the other rows",
            first[0].place
        );
    }
    Ok(())
}

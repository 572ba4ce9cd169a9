//! Tells a title above a grid, or a footer below it, from a row. A row that is taken for either loses its clues
//! silently, so that happens only to a line that is plainly not a row with a typing error.

use itertools::Itertools;

use super::mark::Mark;
use crate::{
    problem::Layout,
    read::{Options, word::Word},
    runtime::{Result, quoted, refuse},
};

pub(super) const PIPES: [char; 5] = ['|', '│', '┃', '║', '¦'];
const SPREADSHEET_SEPARATORS: [char; 3] = [',', ';', '\t'];

/// A longer word is no mistyped cell.
const LONGEST_TYPO: usize = 3;
/// This many words of a line are enough to judge it by.
const MOST_WORDS: usize = 10_000;
/// Each line is compared with the last row, so a longer title would make reading slow.
const MOST_LINES: usize = 200;

/// The words of a line, whatever separates them.
pub(super) fn words(line: &str) -> impl Iterator<Item = &str> {
    line.split(is_separator).filter(|word| !word.is_empty())
}

pub(super) fn is_separator(c: char) -> bool {
    c.is_whitespace() || matches!(c, ',' | ';' | '"') || PIPES.contains(&c)
}

/// Whether a spreadsheet has filled up the line with separators.
pub(super) fn is_padded(line: &str) -> bool {
    line.ends_with(SPREADSHEET_SEPARATORS)
}

pub(super) fn is_dashes(line: &str) -> bool {
    line.trim().len() > 2 && line.trim().bytes().all(|byte| byte == b'-')
}

/// The sides of a line such as `4`, `3 4`, `3,4` or `3x4`.
pub(super) fn sides(line: &str) -> Option<Vec<usize>> {
    let line = line.trim_start_matches(' ').trim_end_matches([' ', '\t', ',', ';']);
    let side = |text: &str| text.parse().ok().filter(|_| text.starts_with(|c| matches!(c, '1'..='9')));
    match line.split_once(['x', 'X', '×', '*', ',', ';']).or_else(|| line.split_once([' ', '\t'])) {
        Some((a, b)) => Some(vec![side(a.trim_end())?, side(b.trim_start())?]),
        None => Some(vec![side(line)?]),
    }
}

/// How many lines there are up to the last line of the title.
pub(super) fn line_count(lines: &[Word], options: Options) -> usize {
    let Some(last) = lines.last() else { return 0 };
    let gap_after = |index: usize| lines.get(index + 1).map_or(1, |next| next.place.line - lines[index].place.line);
    let row_gap = gap_after(lines.len().saturating_sub(2));
    let is_title = |&index: &usize| is_title(lines[index].text, last.text, gap_after(index) > row_gap, options);
    let heading = (0..lines.len().min(MOST_LINES)).take_while(|index| is_title(index) || is_filler(lines[*index].text));
    heading.filter(is_title).last().map_or(0, |index| index + 1)
}

/// Where the footer begins, or the number of lines if there is none.
pub(super) fn footer_start(lines: &[Word], options: Options) -> usize {
    // Brackets and assignments belong to a grid that is written as a program's list.
    let is_prose =
        |line: &str| (has_prose(line) || words(line).all(is_date)) && !line.contains(['[', ']', '{', '}', '=']);
    let mut from_below = lines.iter().enumerate().rev().take(MOST_LINES).filter(|(_, line)| !is_filler(line.text));
    let Some((last, row)) = from_below.clone().find(|(_, line)| !is_prose(line.text)) else { return lines.len() };
    let gap_above = |index: usize| lines[index].place.line - lines[index.saturating_sub(1)].place.line;
    let mut start = lines.len();
    while let Some((index, line)) = from_below.next().filter(|&(index, _)| index > last) {
        let stands_apart = (last + 1..=index).any(|above| gap_above(above) > gap_above(last).max(1));
        if is_nearly(line.text, row.text) || !is_title(line.text, row.text, stands_apart, options) {
            break;
        }
        start = index;
    }
    start
}

/// Whether a line has a word, and not only marks such as `x`, `xxxx` or `None`.
pub(in crate::read) fn has_prose(line: &str) -> bool {
    let is_mark = |word: &str| ["none", "null", "nil", "nan"].iter().any(|mark| mark.eq_ignore_ascii_case(word));
    let letters = |word: &str| word.bytes().unique().count();
    let mut words = line.split(|c: char| !c.is_alphabetic()).filter(|word| !is_mark(word) && letters(word) > 1);
    // Two short words, as in `by Ann`, are as good as a long one.
    !words.clone().all_equal()
        || words.any(|word| !word.is_ascii() || letters(word) > 2 || ["No", "Nr"].contains(&word))
}

/// Whether a line is as long as a row, and most of its words are cells, or are repeated as a mark would be.
fn is_nearly(line: &str, row: &str) -> bool {
    let counts = words(line).take(MOST_WORDS).counts();
    let cells: usize =
        counts.iter().filter(|&(word, &count)| count > 1 || is_known(word)).map(|(_, count)| count).sum();
    words(line).count() == words(row).count() && 2 * cells > words(row).count()
}

fn is_filler(line: &str) -> bool {
    words(line).next().is_none() || is_dashes(line)
}

/// Rows in brackets leave no doubt where the title ends, but cells above them would be lost.
pub(super) fn check_above_brackets(lines: &[Word], options: Options) -> Result<()> {
    let is_row =
        |line: &&Word| sides(line.text).is_none() && !is_title(line.text, "", true, options) && !is_dashes(line.text);
    match lines.iter().find(is_row) {
        Some(line) => {
            refuse!("{}: {} is no title, and stands outside the brackets", line.place, quoted(line.text.trim()))
        }
        None => Ok(()),
    }
}

/// Any other sign may as well be a word.
fn is_known(token: &str) -> bool {
    Mark::of(token).is_some_and(|mark| mark != Mark::Sign)
}

/// `last` is the grid's last row. A line stands apart if it is further from the grid than one row is from the next.
fn is_title(line: &str, last: &str, stands_apart: bool, options: Options) -> bool {
    let named = &[options.free, options.hole_mark].into_iter().flatten().collect_vec();
    let is_unknown = |token: &&str| !is_known(token) && !named.contains(token);
    let is_boxed_row =
        line.contains(PIPES) && words(line).all(|token| Mark::of(token).is_some() || !is_word(token, named));
    if is_boxed_row || !words(line).any(|token| is_unknown(&token)) {
        return false;
    }
    let [tokens, row] = [line, last].map(|line| words(line).take(MOST_WORDS).collect_vec());
    let free_cells = tokens.iter().filter(|token| Mark::of(token).is_some_and(Mark::spells_free)).count();
    let has_long_word = tokens.iter().any(|token| token.len() > LONGEST_TYPO && is_word(token, named));
    if matches!(tokens[..], [token] if is_date(token)) || (stands_apart && has_long_word && free_cells < 2) {
        return true;
    }
    if has_the_fields_of(line, last) {
        return false;
    }
    if Layout::parse_size(&tokens.concat()).is_ok()
        && (stands_apart || tokens.len() != row.len() || tokens[0].len() != row[0].len())
    {
        return true;
    }
    if let [token] = tokens[..] {
        return is_lone_title(token, &row, named);
    }
    let cells = tokens.iter().filter(|token| !is_unknown(token)).count();
    let has_free_cells = tokens.len() > 2 && 2 * cells >= tokens.len() && free_cells > 0;
    let is_full_row =
        tokens.len() == row.len() && 2 * cells > tokens.len() && tokens.iter().all(|token| token.len() <= LONGEST_TYPO);
    let has_word = tokens.iter().any(|token| is_word(token, named));
    !has_free_cells && if stands_apart { has_word || tokens[0].len() > 1 } else { has_word && !is_full_row }
}

/// A single word, or a label such as a date, unless it could be a row of one-character cells.
fn is_lone_title(token: &str, row: &[&str], named: &[&str]) -> bool {
    let has_cell_signs = token.contains("..") || token.contains(['_', '?']) && !is_word(token, named);
    match row {
        [row] if row.chars().count() == token.chars().count() => {
            token.chars().all(char::is_alphanumeric) && token.chars().unique().count() > 2 && is_word(token, named)
        }
        [_] => !has_cell_signs && is_word(token, named),
        _ => !has_cell_signs && (is_word(token, named) || token.contains(|c| ('1'..='9').contains(&c))),
    }
}

fn is_date(token: &str) -> bool {
    let parts = token
        .split(['-', '/', '.'])
        .map(|part| part.parse::<u16>().ok().filter(|&number| number > 0).map(|_| part.len()));
    matches!(parts.collect::<Option<Vec<_>>>().as_deref(), Some([4, 2, 2] | [2, 2, 4]))
}

/// Mostly letters, and not only those that people use for cells.
fn is_word(token: &str, named: &[&str]) -> bool {
    let letters = token.to_lowercase().chars().filter(|c| c.is_alphabetic()).collect_vec();
    let is_cell_mark = |&c: &char| "xs".contains(c) || named.iter().any(|mark| mark.to_lowercase().contains(c));
    2 * letters.len() >= token.chars().count() && !letters.iter().all_equal() && !letters.iter().all(is_cell_mark)
}

/// Whether the line has as many fields as a row, and begins with a cell or an empty field.
fn has_the_fields_of(line: &str, row: &str) -> bool {
    SPREADSHEET_SEPARATORS.into_iter().any(|separator| {
        line.split_once(separator).is_some_and(|(first, _)| is_known(first.trim()))
            && line.matches(separator).count() == row.matches(separator).count()
    })
}

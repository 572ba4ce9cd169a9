//! Takes off what surrounds a grid: empty lines, a title and drawn rules.

use itertools::Itertools;

use super::title::is_title;
use crate::{
    format::source::Word,
    problem::{Result, quoted, refuse},
};

pub(super) const PIPES: &str = "|│┃║¦";
pub(super) const SEPARATORS: &str = "|│┃║¦,;\"";

pub(super) struct Frame<'a> {
    pub title: Option<&'a str>,
    /// A spreadsheet has filled the title's row with separators.
    pub has_padded_title: bool,
    pub has_rules: bool,
    pub lines: Vec<Word<'a>>,
}

pub(super) fn split<'a>(text: &'a str, free: Option<&str>) -> Result<Frame<'a>> {
    let lines = Word::lines(text).filter(|line| !line.text.trim_matches(' ').is_empty());
    refuse_short_table_rule(text, free)?;
    let short_dash_is_cell =
        text.lines().any(|line| !is_drawn(line) && line.split(|c| c == ' ' || PIPES.contains(c)).contains(&"--"));
    let is_free_row = |line: &Word| {
        free.is_some_and(|free| line.words(PIPES).all(|word| word.text.chars().all(|c| free.contains(c))))
    };
    let (rules, mut lines): (Vec<_>, Vec<_>) =
        lines.partition(|line| is_rule(line.text, short_dash_is_cell) && !is_free_row(line));
    let titles = lines.drain(..title_lines(&lines, free)).collect_vec();

    // A line of dashes is a row of holes only among rows without separators.
    let is_separated =
        lines.iter().any(|line| line.words(SEPARATORS).nth(1).is_some() || line.text.contains([',', ';']));
    let has_dash_rules = is_separated && lines.iter().any(|line| is_dashes(line.text));
    lines.retain(|line| !(is_separated && is_dashes(line.text)));
    if let ([.., title], [first, second, ..]) = (&titles[..], &lines[..])
        && is_dashes(first.text)
        && first.place.line == title.place.line + 1
        && first.text.trim().len() != second.text.trim().len()
    {
        lines.remove(0);
    }
    if lines.is_empty() {
        let first = titles.first().map_or(String::new(), |title| {
            format!("{}: {} is no row of cells: ", title.place, quoted(title.text.trim()))
        });
        refuse!("{first}this is not a grid, a model or a graph");
    }
    let mut texts =
        titles.iter().map(|title| title.text.trim_matches(|c: char| c.is_whitespace() || SEPARATORS.contains(c)));
    Ok(Frame {
        title: texts.find(|text| !text.is_empty() && !text.starts_with("sep=")),
        has_padded_title: titles
            .iter()
            .any(|title| !title.text.starts_with("sep=") && title.text.ends_with([',', ';', '\t'])),
        has_rules: has_dash_rules || !rules.is_empty(),
        lines,
    })
}

/// In `| 1 | . |`, `| - | - |`, `| . | . |` the second line is a row of holes, or a Markdown table's rule.
fn refuse_short_table_rule(text: &str, free: Option<&str>) -> Result<()> {
    let table = Word::lines(text).filter(|line| line.text.trim().starts_with(['|', '+'])).collect_vec();
    let with_dashes = table.iter().positions(|line| line.text.contains('-')).collect_vec();
    if let (None, [1]) = (free, &with_dashes[..])
        && table[1].words(PIPES).all(|word| ["-", "--"].contains(&word.text))
    {
        refuse!(
            "{}: this could be a table's rule or a row of holes; write `---` for a rule, or `#` for a hole",
            table[1].place
        );
    }
    Ok(())
}

/// How many lines there are up to the last line of the title.
fn title_lines(lines: &[Word], free: Option<&str>) -> usize {
    let Some(&last) = lines.last() else { return 0 };
    let gap_after = |index: usize| lines.get(index + 1).map_or(1, |next| next.place.line - lines[index].place.line);
    let row_gap = gap_after(lines.len().saturating_sub(2));
    let is_title = |&index: &usize| is_title(lines[index], last, gap_after(index) > row_gap, free);
    let is_filler = |line: Word| line.words(SEPARATORS).next().is_none() || is_dashes(line.text);
    let heading = (0..lines.len()).take_while(|index| is_title(index) || is_filler(lines[*index]));
    heading.filter(is_title).last().map_or(0, |index| index + 1)
}

fn is_dashes(line: &str) -> bool {
    line.trim().len() > 2 && line.trim().bytes().all(|byte| byte == b'-')
}

fn is_box_stroke(c: char) -> bool {
    ('\u{2500}'..='\u{257f}').contains(&c) && !PIPES.contains(c)
}

fn is_drawn(line: &str) -> bool {
    line.chars().all(|c| is_box_stroke(c) || PIPES.contains(c) || "+=-: \t".contains(c))
}

/// A line of a box or a Markdown table, or a code fence. `| -- | -- |` is a row of holes.
fn is_rule(line: &str, short_dash_is_cell: bool) -> bool {
    let has_stroke = line.contains(is_box_stroke) || line.contains("==") || (line.contains('+') && line.contains('-'));
    let has_table_dashes =
        line.contains("---") || line.contains(':') || (line.trim().starts_with("|--") && !short_dash_is_cell);
    line.starts_with("```") || (is_drawn(line) && (has_stroke || (line.contains('|') && has_table_dashes)))
}

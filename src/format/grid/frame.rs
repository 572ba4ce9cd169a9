//! Takes off what surrounds a grid: empty lines, a title and drawn rules.

use itertools::Itertools;

use super::{Row, marks::Mark};
use crate::{
    format::source::Word,
    problem::{Result, quoted, refuse},
};

pub(super) const PIPES: &str = "|│┃║¦";
const SEPARATORS: &str = "|│┃║¦,;\"";

pub(super) struct Frame<'a> {
    pub title: Option<&'a str>,
    /// A spreadsheet has filled the title's row with separators.
    pub has_padded_title: bool,
    pub has_rules: bool,
    pub lines: Vec<Word<'a>>,
}

pub(super) fn split<'a>(text: &'a str, free: Option<&str>) -> Result<Frame<'a>> {
    let (rules, mut lines): (Vec<_>, Vec<_>) =
        Word::lines(text).filter(|line| !line.text.trim_matches(' ').is_empty()).partition(|line| is_rule(line.text));
    let width = lines.last().map_or(0, |last| last.words(SEPARATORS).count());
    let last = lines.last().map_or("", |last| last.text);
    let is_title = |index: usize| {
        let stands_apart = lines.get(index + 1).is_some_and(|next| next.place.line > lines[index].place.line + 1);
        !is_record(lines[index].text, last) && is_title(lines[index], stands_apart, width, free)
    };
    let is_heading = |&index: &usize| {
        is_title(index) || lines[index].words(SEPARATORS).next().is_none() || is_dashes(lines[index].text)
    };
    let last_title = (0..lines.len()).take_while(is_heading).filter(|&index| is_title(index)).last();
    let titles = lines.drain(..last_title.map_or(0, |index| index + 1)).collect_vec();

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

fn is_dashes(line: &str) -> bool {
    line.trim().len() > 2 && line.trim().bytes().all(|byte| byte == b'-')
}

fn is_rule(line: &str) -> bool {
    let is_stroke = |c: char| "+=".contains(c) || (('\u{2500}'..='\u{257f}').contains(&c) && !PIPES.contains(c));
    let is_drawn = line.chars().all(|c| is_stroke(c) || PIPES.contains(c) || "-: ".contains(c));
    line.starts_with("```")
        || is_drawn && (line.contains(is_stroke) || (line.contains('|') && (line.contains("--") || line.contains(':'))))
}

/// Whether the line has the fields of the last row, with a cell or an empty field before any word.
fn is_record(line: &str, last: &str) -> bool {
    [',', ';', '\t'].into_iter().any(|separator| {
        let fields = line.split(separator).map(|field| Mark::of(field.trim())).collect_vec();
        fields.len() > 1 && fields.len() == last.split(separator).count() && fields[0] != Mark::Unknown
    })
}

/// A title has words. A row with a typing error may have one too, but is mostly cells.
fn is_title(line: Word, stands_apart: bool, width: usize, free: Option<&str>) -> bool {
    let tokens = line.words(SEPARATORS).map(|word| word.text).collect_vec();
    let marks = tokens.iter().map(|token| Mark::of(token)).collect_vec();
    let is_word = |token: &&str| {
        let letters = token.to_lowercase().chars().filter(|c| c.is_alphabetic()).collect_vec();
        let is_cell_mark = |&c: &char| "xs".contains(c) || free.is_some_and(|free| free.to_lowercase().contains(c));
        2 * letters.len() >= token.chars().count() && !letters.iter().all_equal() && !letters.iter().all(is_cell_mark)
    };
    // Such as a date, `9x9` or `#12`.
    let is_label = width > 1 && marks == [Mark::Unknown] && tokens[0].contains(|c: char| ('1'..='9').contains(&c));
    let cells = marks.iter().filter(|&&mark| mark != Mark::Unknown).count();
    let looks_like_a_row =
        2 * cells > marks.len() && (marks.len() == width || marks.iter().any(|mark| mark.may_be_free()));
    is_label || (tokens.iter().any(is_word) && (stands_apart || !looks_like_a_row))
}

/// A first row that is only a number or two may be the puzzle's number or size.
pub(super) fn refuse_numeric_title(rows: &[Row]) -> Result<()> {
    let [first, rest @ ..] = rows else { return Ok(()) };
    let width = rest.iter().map(Vec::len).max().unwrap_or(0);
    let Ok(numbers) = first.iter().map(|field| field.text.parse()).collect::<Result<Vec<usize>, _>>() else {
        return Ok(());
    };
    if numbers.is_empty() || numbers.contains(&0) || numbers.len() == width || rest.len() < 2 {
        return Ok(());
    }
    let gap = |above: &Row, below: &Row| {
        below.first().zip(above.first()).map(|(below, above)| below.place.line - above.place.line)
    };
    let stands_apart = gap(first, &rest[0]) > gap(&rest[0], &rest[1]);
    let is_size = numbers.len() <= 2 && numbers.iter().all(|&number| number == width || number == rest.len());
    if stands_apart || (is_size && rest.iter().map(Vec::len).all_equal()) {
        refuse!(
            "{}: this line could be a title or a row of clues; delete it, or fill the row up with `#`",
            first[0].place
        );
    }
    Ok(())
}

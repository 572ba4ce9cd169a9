//! Cuts the text of a table into rows of fields. One separator holds for the whole text.
//!
//! With tabs, pipes, semicolons or commas it is CSV, as RFC 4180 defines it, so brackets and dashes are data.

use std::borrow::Cow;

use itertools::{Either, Itertools};

use crate::{
    read::table::{Csv, unquoted},
    runtime::Result,
};

/// Titles, a size or a heading, and the first rows of data are among so many rows.
pub(super) const TOP_ROWS: usize = 8;
/// The separator is chosen by so many lines.
const LINES_JUDGED: usize = 50;
/// What may join two vertices. These are tried before the separators of CSV, and a single dash after them.
const EDGE_OPERATORS: [&str; 4] = ["-->", "->", "→", "--"];

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Syntax {
    Csv(char),
    /// `a -> b`
    Joined(&'static str),
    /// `(a, b)`
    Tuples,
    Spaced,
}

pub(super) struct Row<'a> {
    /// A slice of the text.
    pub line: &'a str,
    pub fields: Vec<Cow<'a, str>>,
}

/// Markdown's fence around a pasted text counts as a comment too.
pub(super) fn is_comment(line: &str) -> bool {
    line.starts_with(['#', '%']) || line.starts_with("//") || line.starts_with("```")
}

/// A number, with a decimal point or comma.
pub(super) fn number(field: &str) -> Option<f64> {
    field.parse().ok().or_else(|| field.split_once(',').and_then(|_| field.replace(',', ".").parse().ok()))
}

pub(super) fn is_word(field: &str) -> bool {
    number(field).is_none()
}

/// The first lines of a text, by which its shape is judged.
pub(super) fn beginning(text: &str) -> &str {
    let head = &text[..text.floor_char_boundary(256 << 10)];
    if head.len() == text.len() { text } else { head.rsplit_once('\n').map_or(head, |(lines, _)| lines) }
}

impl Syntax {
    /// The syntax of most of the first lines, of which a title or a size may be some.
    pub fn of(text: &str) -> Self {
        let lines = beginning(text).lines().map(|line| without_note(line).trim_matches([',', ';', ' ', '\t']));
        let lines = lines.filter(|line| !is_comment(line) && line.contains(|c: char| !c.is_alphanumeric()));
        let lines = lines.take(LINES_JUDGED).collect_vec();
        let count = |holds: &dyn Fn(&str) -> bool| lines.iter().filter(|line| holds(line)).count();
        let most = |holds: &dyn Fn(&str) -> bool| 2 * count(holds) >= lines.len().max(1);
        let has = |line: &str, sign: &str| find_outside(line, |rest| rest.starts_with(sign)).is_some();
        if let Some(operator) = EDGE_OPERATORS.into_iter().find(|operator| most(&|line| has(line, operator))) {
            return Self::Joined(operator);
        }
        let separates = |line: &str, separator: char| match separator {
            // Numbers have no spaces in them, so tabs and spaces may take turns.
            '\t' => line.contains('\t') && !line.split_whitespace().all(|word| number(word).is_some()),
            ',' => has(line, ",") && !ends_in_a_decimal_comma(line) && !has_coordinates(line),
            '|' => has(line, "|"),
            _ => has(line, ";"),
        };
        // The last of equals wins, since a comma is the likeliest to be data.
        let separator =
            [',', ';', '|', '\t'].into_iter().max_by_key(|&separator| count(&|line| separates(line, separator)));
        match separator.filter(|&separator| most(&|line| separates(line, separator))) {
            Some(separator) => Self::Csv(separator),
            None if most(&|line| has(line, " - ")) => Self::Joined(" - "),
            None if most(&|line| !has(line, " ") && !has(line, "\t") && has(line, "-")) => Self::Joined("-"),
            None if most(&|line| !has(line, " ") && line.starts_with(['(', '[', '{'])) => Self::Tuples,
            None => Self::Spaced,
        }
    }

    pub fn has_arrows(self) -> bool {
        matches!(self, Self::Joined(operator) if operator.ends_with(['>', '→']))
    }

    /// The rows that are neither empty nor comments, without the empty columns that a spreadsheet leaves around them.
    pub fn rows(self, text: &str) -> impl Iterator<Item = Result<Row<'_>>> {
        let filled = |row: Row| row.fields.iter().positions(|field| !field.is_empty()).minmax().into_option();
        let used = self.padded_rows(text).take(TOP_ROWS).flatten().filter_map(filled);
        let (first, last) = used.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))).unwrap_or_default();
        self.padded_rows(text).map_ok(move |mut row| {
            while row.fields.len() > last + 1 && row.fields.pop_if(|field| field.is_empty()).is_some() {}
            row.fields.drain(..row.fields.iter().take(first).take_while(|field| field.is_empty()).count());
            row
        })
    }

    fn padded_rows(self, text: &str) -> impl Iterator<Item = Result<Row<'_>>> {
        let rows = match self {
            Self::Csv(separator) => Either::Left(csv_rows(text, separator)),
            _ => Either::Right(
                text.lines().map(str::trim).filter(|line| !is_comment(line)).map(move |line| Ok(self.cut(line))),
            ),
        };
        rows.filter_ok(|row| row.fields.iter().any(|field| !field.is_empty()))
    }

    pub fn cut(self, line: &str) -> Row<'_> {
        let content = without_note(line).trim_end_matches([',', ';', ' ', '\t']);
        let (mut rest, sign) = match self {
            Self::Joined(operator) => (content, Some(operator)),
            Self::Tuples => {
                let inside = content.strip_prefix(['(', '[', '{']).and_then(|rest| rest.strip_suffix([')', ']', '}']));
                inside.map_or((content, None), |inside| (inside, inside.contains(',').then_some(",")))
            }
            Self::Csv(_) | Self::Spaced => (content, None),
        };
        let mut fields = Vec::new();
        while !rest.is_empty() {
            let is_end = |rest: &str| sign.map_or_else(|| rest.starts_with([' ', '\t']), |sign| rest.starts_with(sign));
            let (field, after) = rest.split_at(find_outside(rest, is_end).unwrap_or(rest.len()));
            rest = sign.and_then(|sign| after.strip_prefix(sign)).unwrap_or(after).trim_start();
            // Names between spaces have none in them, so this `#` begins a comment.
            if sign.is_none() && field.starts_with('#') {
                break;
            }
            fields.push(unquoted(field).into());
        }
        Row { line, fields }
    }
}

/// A line that begins like a comment is one if it has no separator, or stands above the table with a space
/// after its mark. Any other is data.
fn csv_rows(text: &str, separator: char) -> impl Iterator<Item = Result<Row<'_>>> {
    let (mut csv, mut rest, mut has_begun) = (Csv::new(text, separator), text, false);
    let rows = std::iter::from_fn(move || {
        rest = Some(rest.trim_start_matches(['\n', ' '])).filter(|rest| !rest.is_empty())?;
        let (start, mut fields) = (rest, Vec::new());
        loop {
            match csv.field(&mut rest) {
                Ok((field, false)) => fields.push(field),
                Ok((last, true)) => {
                    // A line may end as a statement does.
                    fields.push(if last.ends_with(';') { last.trim_end_matches(';').to_owned().into() } else { last });
                    return Some(Ok(Row { line: start[..start.len() - rest.len()].trim_end(), fields }));
                }
                Err(fault) => return Some(Err(fault)),
            }
        }
    });
    rows.filter_ok(move |&Row { line, ref fields }| {
        let is_lone = fields[1..].iter().all(|field| field.is_empty());
        let is_spaced = || line.trim_start_matches(['#', '%', '/']).starts_with(' ');
        let is_markdown_rule = line.chars().all(|c| "|-: ".contains(c)) && line.contains("--");
        let is_data = !(is_markdown_rule || (is_comment(line) && (is_lone || (!has_begun && is_spaced()))));
        has_begun |= is_data && !is_lone;
        is_data
    })
}

/// A line without a comment at its end, whose `#` has a space on each side.
fn without_note(line: &str) -> &str {
    let is_note = |rest: &str| rest.starts_with(" # ") || rest.starts_with("\t# ");
    &line[..line.contains('#').then(|| find_outside(line, is_note)).flatten().unwrap_or(line.len())]
}

/// As in `a b 1,5`.
fn ends_in_a_decimal_comma(line: &str) -> bool {
    line.rsplit_once(' ')
        .is_some_and(|(ends, last)| ends.contains(' ') && !ends.contains(',') && number(last).is_some())
}

/// As in `0,0 0,1`.
fn has_coordinates(line: &str) -> bool {
    let is_pair =
        |word: &str| word.split_once(',').is_some_and(|(a, b)| a.parse::<i64>().is_ok() && b.parse::<i64>().is_ok());
    line.split_whitespace().take(2).filter(|word| is_pair(word)).count() == 2
}

/// The first place outside quotes and brackets where the rest of the line is as wanted.
fn find_outside(line: &str, is_wanted: impl Fn(&str) -> bool) -> Option<usize> {
    let (mut depth, mut is_quoted) = (0usize, false);
    let found = line.char_indices().find(|&(at, c)| {
        match c {
            '"' => is_quoted = !is_quoted,
            _ if is_quoted => {}
            '(' | '[' | '{' => depth += 1,
            ')' | ']' | '}' => depth = depth.saturating_sub(1),
            _ => return depth == 0 && !c.is_ascii_digit() && is_wanted(&line[at..]),
        }
        false
    });
    found.map(|(at, _)| at)
}

//! Reads an adjacency matrix. Any entry but 0 is an edge from its row to its column, and a matrix that is
//! not symmetric is directed. Labels above or beside it name the vertices, which otherwise count from 1.

use std::borrow::Cow;

use itertools::Itertools;

use super::{
    build,
    evidence::Detection,
    named::NamedGraph,
    rows::{Row, Syntax, beginning, is_comment, number},
};
use crate::{
    problem::{ProblemBuilder, Site},
    read::{Options, input::Input, table::counted_from, word::fault},
    runtime::{Error, Result, plain_number, plural, quoted, refuse},
};

const SEPARATORS: [char; 12] = [' ', '\t', ',', ';', '|', '[', ']', '(', ')', '{', '}', '"'];
/// Titles, a size and labels.
const MOST_ROWS_ABOVE: usize = 5;

#[derive(Default)]
struct Matrix<'a> {
    side: usize,
    /// The labels, if there are any.
    names: NamedGraph<'a>,
    /// It has the same words above it and beside it, so it is no other table.
    is_labelled_twice: bool,
    entries: Vec<((Site, Site), f64)>,
}

pub(super) fn parse(text: &str, options: Options) -> Result<ProblemBuilder> {
    let mut matrix = Matrix::default();
    matrix.read(text, true, options).map(|()| matrix.into_builder())
}

/// A matrix is detected only if it has no loops, since a grid seldom has only zeros on its diagonal.
pub(super) fn detect(text: &str, options: Options) -> Result<Option<Detection>> {
    let mut matrix = Matrix::default();
    match matrix.read(text, false, options) {
        Err(limit @ Error::GaveUp { .. }) => Err(limit),
        _ if matrix.is_labelled_twice => Ok(Some(Detection::Sure(Input::Matrix))),
        read => Ok((read.is_ok() && matrix.is_plausible()).then_some(Detection::Perhaps(Input::Matrix))),
    }
}

fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.lines().map(str::trim).filter(|line| !is_comment(line) && line.contains(char::is_alphanumeric))
}

/// Labels that are words may have spaces in CSV. A row of ones and zeros may have no separators.
fn rows(text: &str) -> Box<dyn Iterator<Item = Result<Row<'_>>> + '_> {
    let syntax = Syntax::of(text);
    let last = lines(beginning(text)).last().unwrap_or_default();
    let is_labelled = last.trim_start_matches('"').starts_with(char::is_alphabetic) && !last.contains('[');
    if matches!(syntax, Syntax::Csv(_))
        && (is_labelled || (last.contains(';') && last.contains(',') && !last.ends_with(';')))
    {
        return Box::new(syntax.rows(text));
    }
    Box::new(lines(text).map(|line| {
        // As in `matrix = np.array([[0, 1],`.
        let entries = line.find("[[").map_or(line, |start| &line[start..]);
        let words = entries.split(SEPARATORS).filter(|word| !word.is_empty()).collect_vec();
        let fields = match words[..] {
            [bits] if bits.bytes().all(|byte| b"01".contains(&byte)) => {
                bits.split_inclusive(['0', '1']).map(Cow::from).collect()
            }
            _ => words.into_iter().map(Cow::from).collect(),
        };
        Ok(Row { line, fields })
    }))
}

/// A number, or a truth value as pandas, R and spreadsheets write it.
fn weight(entry: &str) -> Option<f64> {
    number(entry)
        .or_else(|| ["false", "true"].iter().position(|word| word.eq_ignore_ascii_case(entry)).map(|bit| bit as f64))
}

fn is_word(field: &str) -> bool {
    field.contains(char::is_alphabetic) && weight(field).is_none()
}

fn has_label(labels: &[Cow<str>], row: &Row) -> bool {
    labels.iter().any(|label| label.eq_ignore_ascii_case(&row.fields[0]))
}

impl<'a> Matrix<'a> {
    fn read(&mut self, text: &'a str, allows_loops: bool, options: Options) -> Result<()> {
        let (mut rows, mut total) = (rows(text), lines(text).count());
        let mut top: Vec<Row> = rows.by_ref().take(MOST_ROWS_ABOVE + 1).try_collect()?;
        if let [Row { line, fields }] = &top[..] {
            // All on one line, as a nested list is.
            total = fields.len().isqrt();
            top = fields.chunks(total.max(1)).map(|fields| Row { line, fields: fields.to_vec() }).collect();
        }
        let Some(sample) = top.last() else { refuse!("the file has no adjacency matrix") };
        let width = sample.fields.len();

        // Labels above have one field less than the rows, or a corner that is no entry.
        let heads_labelled_rows = |(row, next): (&Row, &Row)| {
            let is_corner = row.fields.len() == width && number(&row.fields[0]).is_none();
            let labels = &row.fields[usize::from(is_corner)..];
            width > 2 && labels.len() + 1 == width && has_label(labels, next) && labels.iter().all_unique()
        };
        let labelled_at =
            top.iter().tuple_windows().position(heads_labelled_rows).filter(|_| options.heading != Some(false));
        self.is_labelled_twice = labelled_at.is_some_and(|at| {
            let words = |row: &Row| row.fields.iter().filter(|field| is_word(field)).count();
            let is_labelled =
                |row: &Row| is_word(&row.fields[0]) && 2 * words(row) <= width && has_label(&top[at].fields, row);
            words(&top[at]) + 1 >= width && top[at + 1..].iter().all(is_labelled)
        });
        let has_row_labels =
            self.is_labelled_twice || labelled_at.is_some_and(|at| total == at + width) || is_word(&sample.fields[0]);
        self.side = width - usize::from(has_row_labels);
        if let Some(rows) = labelled_at.filter(|_| self.is_labelled_twice).map(|at| total.saturating_sub(at + 1))
            && rows != self.side
        {
            refuse!("an adjacency matrix is square, but this has {} below {} labels", plural(rows, "row"), self.side);
        }
        let above = total.checked_sub(self.side).filter(|&above| above < top.len());
        let not_square = |row: &Row| {
            let (rows, found) = (plural(total, "line"), row.fields.len());
            fault(text, row.line, format!("an adjacency matrix is square, but this has {rows} and a row of {found}"))
        };
        let Some(above) = above.filter(|&above| above == 0 || options.heading != Some(false)) else {
            return Err(not_square(sample));
        };
        for (row, left) in top.drain(..above).zip((0..above).rev()) {
            let labels = &row.fields[row.fields.len().saturating_sub(self.side)..];
            let is_full = row.fields.iter().filter(|field| !field.is_empty()).count() >= self.side;
            let are_labels = has_row_labels
                || options.heading.is_some()
                || counted_from(labels.iter().map(|label| plain_number(label))).is_some()
                || labels.iter().all(|label| is_word(label));
            let is_size = row.fields.len() < 3
                && plain_number(row.line.split(SEPARATORS).next().unwrap_or_default()) == Some(self.side);
            if left == 0 && is_full && row.fields.len() <= width && are_labels && labels.iter().all_unique() {
                labels.iter().for_each(|label| _ = self.names.vertex(label.clone()));
            } else if !(is_size
                || options.heading.is_some()
                || (is_word(&row.fields[0]) && (!is_full || row.fields.len() != width)))
            {
                return Err(not_square(&row));
            }
        }

        let (has_column_labels, mut is_read) = (self.names.len() > 0, vec![false; self.side]);
        for (row, index) in top.into_iter().map(Ok).chain(rows).zip(0..) {
            let row = row?;
            if row.fields.len() != width || index as usize >= self.side {
                return Err(not_square(&row));
            }
            let from = if has_row_labels { self.names.vertex(row.fields[0].clone()) } else { index };
            if is_read.get_mut(from as usize).is_none_or(|is_read| std::mem::replace(is_read, true)) {
                let cause = if has_column_labels { "repeated, or heads no column" } else { "repeated" };
                return Err(fault(text, row.line, format!("the matrix's label {} is {cause}", quoted(&row.fields[0]))));
            }
            for (entry, to) in row.fields[width - self.side..].iter().zip(0..) {
                let is_blank = self.is_labelled_twice && ["", "-"].contains(&entry.as_ref());
                match weight(entry).or(is_blank.then_some(0.0)).filter(|weight| weight.is_finite() && *weight >= 0.0) {
                    Some(0.0) => {}
                    Some(weight) if from != to || allows_loops => self.entries.push(((from, to), weight)),
                    _ => {
                        let cause = format!("expected 0, 1 or a weight in the matrix, but found {}", quoted(entry));
                        return Err(fault(text, row.line, cause));
                    }
                }
            }
            build::afford(0, self.entries.len(), options.budget)?;
        }
        self.entries.sort_unstable_by_key(|&(arc, _)| arc);
        Ok(())
    }

    fn weight(&self, arc: (Site, Site)) -> Option<f64> {
        self.entries.binary_search_by_key(&arc, |&(arc, _)| arc).ok().map(|at| self.entries[at].1)
    }

    /// Whether the entries cannot be a grid's clues, which are whole numbers that repeat only by a typo.
    fn is_plausible(&self) -> bool {
        let is_symmetric = || self.entries.iter().all(|&((from, to), weight)| self.weight((to, from)) == Some(weight));
        let weights = || self.entries.iter().map(|&(_, weight)| weight);
        let repeats = self.entries.len() - weights().map(f64::to_bits).unique().count();
        let are_no_clues = repeats > 1 || weights().any(|weight| weight.fract() > 0.0);
        self.entries.len() > 2 && (are_no_clues || is_symmetric())
    }

    fn into_builder(mut self) -> ProblemBuilder {
        let is_directed = self.entries.iter().any(|&((from, to), _)| self.weight((to, from)).is_none());
        let arcs = self.entries.into_iter().map(|(arc, _)| arc);
        let (builder, labelled) = if self.names.len() == 0 {
            (build::builder(self.side, arcs, is_directed), "")
        } else {
            self.names.edges.extend(arcs);
            (self.names.into_builder(is_directed), "labelled ")
        };
        let note = if is_directed { ", directed since it is not symmetric" } else { "" };
        builder.read_as(format!("{labelled}adjacency matrix{note}"))
    }
}

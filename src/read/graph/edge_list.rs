//! Reads a list of edges or arcs: two vertices in each row, and perhaps weights or named columns, which are ignored.
//!
//! What stands above the edges is judged last, when the vertices are known, and dropped only on evidence.

use std::{borrow::Cow, collections::VecDeque};

use itertools::Itertools;

use super::{
    Options,
    columns::{self, Columns},
    named::Named,
    rows::{Row, Syntax, fault, is_comment, number, place},
    size_line, suspect,
};
use crate::{
    problem::{ProblemBuilder, Site},
    runtime::{Error, Result, plain_number, quoted, refuse},
};

/// Titles, a size or a heading, and the first edges are among so many rows.
const TOP_ROWS: usize = 8;

struct List<'a> {
    text: &'a str,
    syntax: Syntax,
    graph: Named<'a>,
    /// Those of the heading, if there is one.
    columns: Option<Columns>,
    is_directed: bool,
    /// The number of fields in the first edge that was added.
    width: usize,
    has_weights: bool,
    /// The first edge has words in its other columns.
    has_other_names: bool,
    /// Names without quotes that may be another name and something more, each with its first line.
    suspects: Vec<(Site, &'a str)>,
}

pub(super) fn parse(text: &str, is_directed: bool, options: Options) -> Result<ProblemBuilder> {
    let syntax = Syntax::of(text);
    let has_arrows = matches!(syntax, Syntax::Joined(joint) if joint.ends_with(['>', '→']));
    let is_directed = is_directed || has_arrows || stated_direction(text) == Some(true);
    let (graph, suspects, has_weights, has_other_names) = Default::default();
    let mut list =
        List { text, syntax, graph, columns: None, is_directed, width: 0, has_weights, has_other_names, suspects };
    let dropped = list.read(options)?;
    let kind = if list.graph.arcs.is_empty() { "edge list" } else { "arc list" };
    let reading = [kind].into_iter().chain(dropped).chain(list.has_weights.then_some("weights ignored")).join(", ");
    Ok(list.graph.into_builder(false).read_as(reading))
}

/// Whether a title or the comments on top say that the graph is directed, as those of SNAP and KONECT do.
pub(super) fn stated_direction(text: &str) -> Option<bool> {
    let is_title = |line: &str| ["directed", "directed graph"].iter().any(|title| title.eq_ignore_ascii_case(line));
    let lines = text.lines().map(str::trim).filter(|line| !line.is_empty());
    lines.take_while(|line| is_comment(line) || is_title(line)).find_map(|line| {
        let line = line.trim_start_matches(['#', '%', '/', ' ']).to_lowercase();
        match line.split([' ', '\t', ':', ',']).filter(|word| !word.is_empty()).take(2).collect_vec()[..] {
            ["directed", "false" | "no"] | ["undirected" | "sym", ..] => Some(false),
            ["directed" | "asym", ..] | ["a", "directed"] => Some(true),
            _ => None,
        }
    })
}

/// The rows, without the empty columns that a spreadsheet leaves around a table.
pub(super) fn rows(text: &str, syntax: Syntax) -> impl Iterator<Item = Result<Row<'_>>> {
    let indent = |row: Row| row.fields.iter().take_while(|field| field.is_empty()).count();
    let margin = syntax.rows(text).take(TOP_ROWS).flatten().map(indent).min().unwrap_or(0);
    syntax.rows(text).map_ok(move |mut row| {
        while row.fields.pop_if(|field| field.is_empty()).is_some() {}
        row.fields.drain(..row.fields.iter().take(margin).take_while(|field| field.is_empty()).count());
        row
    })
}

fn is_word(field: &str) -> bool {
    number(field).is_none()
}

impl<'a> List<'a> {
    /// Gives the names of what was dropped.
    fn read(&mut self, options: Options) -> Result<Vec<&'static str>> {
        let mut rows = rows(self.text, self.syntax);
        let mut top: VecDeque<Row> = rows.by_ref().take(TOP_ROWS).try_collect()?;
        let may_drop = options.heading != Some(false);
        let titles = std::iter::from_fn(|| (may_drop && self.is_title(&top)).then(|| top.pop_front())?).collect_vec();
        let Some(mut first) = top.pop_front() else { refuse!("the file has no edges") };

        let mut size: Option<Vec<usize>> =
            first.line.split([' ', '\t', ',', ';']).filter(|word| !word.is_empty()).map(plain_number).collect();
        size.take_if(|size| first.fields.len() > 1 && first.fields.len() != size.len());
        if let Some(size) = size.as_mut().filter(|size| size.len() == 1) {
            // The number of edges may have a line of its own.
            let second =
                top.pop_front_if(|row| row.fields.len() == 1 && plain_number::<usize>(&row.fields[0]).is_some());
            size.extend(second.and_then(|row| plain_number::<usize>(&row.fields[0])));
        }
        let is_heading = options.heading.unwrap_or_else(|| size.is_none() && self.names_columns(&first, &top));
        if is_heading && size.is_none() {
            self.columns = Some(self.columns_of(&mut first, &top)?);
        } else if size.is_none() && self.ends(&first).is_none() {
            self.add(&first)?;
        }
        for row in top.into_iter().map(Ok).chain(rows) {
            self.add(&row?)?;
            self.graph.afford(0, options.budget)?;
        }

        self.check_titles(&titles)?;
        let dropped = match (options.heading, size) {
            (Some(false), _) => None,
            (heading, Some(size)) => {
                let is_unlike_an_edge =
                    self.ends(&first).is_none() || (self.width > 0 && first.fields.len() != self.width);
                size_line::take(&size, is_unlike_an_edge, heading.is_some(), &mut self.graph, options.budget)
                    .map_err(|error| error.at(place(self.text, first.line)))?
            }
            (Some(true), None) => Some("heading"),
            (None, None) => self.is_heading(&first, is_heading)?.then_some("heading"),
        };
        if dropped.is_none() {
            (self.columns, self.width) = (None, self.width.max(2));
            self.add(&first)?;
        }
        suspect::refuse_in_edges(self.text, self.syntax, &self.graph, &self.suspects)?;
        if dropped.is_none() {
            self.graph.put_first(&first.fields[..2]);
        } else if self.has_other_names && Columns::named(&first.fields).is_none() && !self.graph.has_tail_as_head() {
            let doubt = "it is not clear which columns hold the edges' ends: call them `source` and `target`";
            return Err(fault(self.text, first.line, doubt.into()));
        }
        Ok((!titles.is_empty()).then_some("title").into_iter().chain(dropped).collect())
    }

    /// pandas and R print no name above the column that numbers the rows. pandas leaves room for one, and R puts
    /// the numbers in quotes.
    fn columns_of(&self, heading: &mut Row<'a>, top: &VecDeque<Row>) -> Result<Columns> {
        let is_short = top.len() > 1 && top.iter().all(|row| row.fields.len() == heading.fields.len() + 1);
        let numbers: Option<Vec<usize>> = top.iter().map(|row| plain_number(&row.fields[0])).collect();
        if is_short && numbers.is_some_and(|numbers| numbers.is_sorted_by(|a, b| a < b)) {
            if place(self.text, heading.line).column == 1 && !top[0].line.starts_with('"') {
                let doubt = "the heading lacks a name for the rows' numbers or for the last column: add one";
                return Err(fault(self.text, heading.line, doubt.into()));
            }
            heading.fields.insert(0, "".into());
        }
        Ok(Columns::of_heading(&heading.fields))
    }

    /// Whether the first row has words, and is no edge, and no heading of the table below.
    fn is_title(&self, top: &VecDeque<Row>) -> bool {
        let (Some(first), Some(last), true) = (top.front(), top.back(), top.len() > 1) else { return false };
        let is_above_heading = top.iter().skip(1).any(|row| row.fields.len() > 2 && self.names_columns(row, top));
        let fits_table = first.fields.len() == last.fields.len() || self.ends(first).is_some();
        first.line.contains(char::is_alphabetic)
            && (first.fields.len() == 1
                || (Columns::named(&first.fields).is_none() && (!fits_table || is_above_heading)))
    }

    /// A title that begins with a vertex is more likely a mistyped edge, and a lone name may be a vertex with no edge.
    fn check_titles(&self, titles: &[Row]) -> Result<()> {
        let has_names = self.columns.is_none() && self.graph.numbers().is_none();
        let is_data = |title: &&Row| {
            let words = title.line.split([' ', '\t', ',', ';']).filter(|word| !word.is_empty()).collect_vec();
            let vertices = words.iter().filter(|word| self.graph.has(word)).count();
            (has_names && words.len() == 1) || (self.graph.has(words[0]) && 2 * vertices >= words.len())
        };
        titles.iter().find(is_data).map_or(Ok(()), |title| Err(self.no_edge(title)))
    }

    /// Whether a row has known names of columns, or words above columns of numbers.
    fn names_columns(&self, row: &Row, top: &VecDeque<Row>) -> bool {
        let is_above_numbers = |column: usize| {
            let mut below = top.iter().skip(top.len() / 2).filter_map(|row| row.fields.get(column)).peekable();
            is_word(&row.fields[column]) && below.peek().is_some() && !below.any(|field| is_word(field))
        };
        let is_index = row.fields.len() > 2 && row.fields[0].is_empty();
        let has_words = row.fields.len() > 1 && row.fields[..2].iter().all(|field| is_word(field));
        let is_typed = match row.fields.len() {
            2 => (0..2).all(is_above_numbers),
            width => (0..2.min(width)).all(is_above_numbers) || (2..width).any(is_above_numbers),
        };
        !matches!(self.syntax, Syntax::Joined(_) if Columns::named(&row.fields).is_none())
            && (Columns::named(&row.fields).is_some() || is_index || (has_words && is_typed))
    }

    /// Whether the first row is a heading, now that the vertices of the other rows are known.
    fn is_heading(&self, first: &Row, names_columns: bool) -> Result<bool> {
        let Columns { from, to, .. } = self.columns.unwrap_or(Columns::FIRST_TWO);
        let ends = [&first.fields[from], &first.fields[to]];
        let recurs = ends.iter().any(|end| self.graph.has(end));
        let is_letter = |name: &str| name.chars().count() == 1;
        let are_all_letters = || ends.iter().all(|end| is_letter(end)) && self.graph.names().into_iter().all(is_letter);
        match (names_columns, recurs) {
            (true, _) if first.fields[2..].iter().any(|field| is_word(field) && !field.starts_with('{')) => Ok(true),
            (true, _) if from.max(to) > 1 => Ok(true),
            (true, false) if self.graph.len() > 0 => Ok(true),
            (false, true) => Ok(false),
            _ if from == 0 && (self.graph.len() == 0 && !names_columns || are_all_letters()) => Ok(false),
            (false, false) if matches!(self.syntax, Syntax::Joined(_) | Syntax::Tuples) || ends[0].starts_with('(') => {
                Ok(false)
            }
            _ => {
                let doubt = "could be a heading or an edge: choose with --heading yes or --heading no";
                Err(fault(self.text, first.line, format!("{} {doubt}", quoted(first.line))))
            }
        }
    }

    /// The two vertices of a row that has the form of an edge.
    fn ends<'r>(&self, row: &'r Row<'a>) -> Option<[&'r Cow<'a, str>; 2]> {
        let Columns { from, to, count, .. } = self.columns.unwrap_or(Columns::FIRST_TWO);
        let ends = [row.fields.get(from)?, row.fields.get(to)?];
        // networkx ends a row with its attributes in braces.
        let others = row.fields[2..].iter().take_while(|field| !field.starts_with('{')).collect_vec();
        let are_others_known = match self.syntax {
            Syntax::Joined(_) => others.is_empty(),
            Syntax::Csv(_) if self.columns.is_some() && row.fields.len() <= count => true,
            // With spaces between the fields, a name of two words would shift the columns.
            _ if self.columns.is_some() && row.fields.len() == count => true,
            _ if from.max(to) > 1 => false,
            _ => {
                (others.len() < 2 || self.width == 0 || self.width == row.fields.len())
                    && others.iter().all(|field| field.is_empty() || !is_word(field))
            }
        };
        let is_broken = |name: &str| {
            name.chars().all(|c| "-<=>→".contains(c))
                || (!row.line.contains('"')
                    && (name.ends_with([':', '<']) || (name.starts_with('(') && !name.contains(')'))))
        };
        (are_others_known && !ends.iter().any(|end| is_broken(end))).then_some(ends)
    }

    fn add(&mut self, row: &Row<'a>) -> Result<()> {
        let Some(ends) = self.ends(row) else { return Err(self.no_edge(row)) };
        let [from, to] = ends.map(|name| {
            let (known, site) = (self.graph.len(), self.graph.vertex(name.clone()));
            if site as usize == known
                && plain_number::<u64>(name).is_none_or(|number| number == 0)
                && !row.line.contains('"')
            {
                self.suspects.push((site, row.line));
            }
            site
        });
        let stated = self.columns.and_then(|columns| columns::is_directed(row.fields.get(columns.direction?)?));
        self.graph.join(from, to, stated.unwrap_or(self.is_directed));
        self.has_weights |= self.columns.is_none() && row.fields.get(2).is_some_and(|weight| weight != "{}");
        if self.width == 0 {
            self.width = row.fields.len();
            self.has_other_names = row.fields[2..].iter().any(|field| is_word(field) && !ends.contains(&field));
        }
        Ok(())
    }

    fn no_edge(&self, row: &Row) -> Error {
        let advice = match self.syntax {
            Syntax::Joined(joint) => format!("write an edge as `a {} b`", joint.trim()),
            _ if self.columns.is_some() => "it does not fit the heading".into(),
            _ => "an edge list with other columns needs a heading such as `source,target,colour`, \
                  and adjacency lists need --input adjacency"
                .into(),
        };
        let found = quoted(row.line);
        fault(self.text, row.line, format!("expected two vertices of an edge, but found {found}; {advice}"))
    }
}

//! Reads adjacency lists: a vertex on each line, perhaps a colon or an arrow, and its neighbours.
//!
//! Lists that have each edge at both its ends are undirected. So are those that have it only at its earlier
//! end, as networkx writes them. Any others are directed.

use std::{borrow::Cow, collections::HashSet};

use itertools::Itertools;

use super::{
    false_vertex,
    named::NamedGraph,
    preamble::CHOICE,
    rows::{Row, Syntax, beginning, is_comment},
};
use crate::{
    problem::{ProblemBuilder, Site},
    read::{Options, word::fault},
    runtime::{Budget, Result, plain_number, quoted, refuse},
};

#[derive(Default)]
pub(super) struct Lists<'a> {
    /// Its `edges` lead from each vertex to those in its list.
    pub graph: NamedGraph<'a>,
    /// The vertices that have a list, in their order.
    pub sources: Vec<Site>,
}

#[derive(PartialEq)]
pub(super) enum Form {
    Symmetric,
    /// Every edge leads to a later list, or every edge to an earlier one.
    Triangular,
    Directed,
}

pub(super) fn parse(text: &str, is_directed: Option<bool>, options: Options) -> Result<ProblemBuilder> {
    Lists::read(text, options)?.into_builder(is_directed, "adjacency lists")
}

/// What stands between a vertex and its neighbours, if most lines are as `a: b c` or `a -> b c`.
pub(super) fn mark(text: &str) -> Option<&'static str> {
    let lists = |mark| lines(beginning(text)).filter_map(move |line| line.split_once(mark));
    let has_colon = |&(source, list): &(&str, &str)| {
        let is_apart = list.is_empty() || list.starts_with([' ', '\t']) || plain_number::<u64>(source).is_some();
        is_apart && !source.contains([',', ';', '\t', '{', '"', '>']) && !list.contains(':')
    };
    if 2 * lists(":").filter(has_colon).count() > lines(beginning(text)).count().max(1) {
        return Some(":");
    }
    // An arc list has one vertex after each arrow, though its name may have several words.
    let sources = lists("->").map(|(source, _)| source.trim()).collect_vec();
    let known: HashSet<_> = sources.iter().copied().collect();
    let has_several = |(_, list): (&str, &str)| list.split([' ', ',']).filter(|name| known.contains(name)).count() > 1;
    (known.len() == sources.len() && lists("->").filter(|&list| has_several(list)).count() > 1).then_some("->")
}

fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.lines().map(str::trim).filter(|line| !line.is_empty() && !is_comment(line))
}

/// The rows of a text with colons or arrows. Spaces part the neighbours, unless there are commas or
/// a vertex's name has a space.
fn marked_rows<'a>(text: &'a str, mark: &'static str) -> impl Iterator<Item = Result<Row<'a>>> {
    let has_commas = lines(text)
        .any(|line| line.contains(',') || line.split_once(mark).is_some_and(|(source, _)| source.trim().contains(' ')));
    lines(text).map(move |line| {
        let (source, list) = line.split_once(mark).unwrap_or((line, ""));
        let list = list.trim().trim_start_matches(['[', '{']).trim_end_matches([']', '}', ',', ';']);
        let mut fields = if has_commas { Syntax::Joined(",") } else { Syntax::Spaced }.cut(list).fields;
        fields.insert(0, source.trim().trim_matches(['"', '\'']).into());
        match line.contains(mark) {
            true => Ok(Row { line, fields }),
            false => Err(fault(text, line, format!("expected a vertex, `{mark}` and its neighbours"))),
        }
    })
}

/// Whether the first line is the number of lists below it, perhaps with the number of edges.
fn begins_with_size(text: &str, has_marks: bool) -> Result<bool> {
    let first = lines(text).next().unwrap_or_default();
    match first.split_whitespace().map(plain_number).collect::<Option<Vec<usize>>>().as_deref() {
        Some([lists] | [lists, _]) if *lists != lines(text).count() - 1 => Ok(false),
        Some([_, _]) if !has_marks => refuse!("the first line could be the size or a list: {CHOICE}"),
        numbers => Ok(matches!(numbers, Some([_] | [_, _]))),
    }
}

impl<'a> Lists<'a> {
    pub fn read(text: &'a str, options: Options) -> Result<Self> {
        let (syntax, mark) = (Syntax::of(text), mark(text));
        let rows: Box<dyn Iterator<Item = Result<Row>>> = match (mark, syntax) {
            (Some(mark), _) | (None, Syntax::Joined(mark)) => Box::new(marked_rows(text, mark)),
            _ => Box::new(syntax.rows(text)),
        };
        let has_heading = options.heading.map_or_else(|| begins_with_size(text, mark.is_some()), Ok)?;
        let mut lists = Self::default();
        for row in rows.skip(usize::from(has_heading)) {
            let Row { line, fields } = row?;
            let mut names = fields.into_iter().filter(|name| !name.is_empty());
            if line.contains(['{', '(', '=']) && mark.is_none() || line.ends_with(" -1") {
                let cause = format!("an adjacency list has only vertices, and this is {}", quoted(line));
                return Err(fault(text, line, cause));
            }
            if let Some(source) = names.next() {
                lists.add(source, names, options.budget)?;
            }
        }
        false_vertex::refuse_in_lists(&lists.graph, &lists.sources).map(|()| lists)
    }

    pub fn add(
        &mut self,
        source: Cow<'a, str>,
        neighbours: impl Iterator<Item = Cow<'a, str>>,
        budget: &Budget,
    ) -> Result<()> {
        let source = self.graph.vertex(source);
        self.sources.push(source);
        for neighbour in neighbours {
            let neighbour = self.graph.vertex(neighbour);
            self.graph.edges.push((source, neighbour));
        }
        self.graph.afford(0, budget)
    }

    pub fn form(&self) -> Form {
        let sorted = self.graph.edges.iter().copied().sorted_unstable().collect_vec();
        let mut ranks = vec![usize::MAX; self.graph.len()];
        self.sources.iter().enumerate().for_each(|(rank, &source)| ranks[source as usize] = rank);
        let ways = sorted.iter().filter(|(a, b)| a != b).map(|&(a, b)| ranks[a as usize] < ranks[b as usize]);
        match sorted.iter().all(|&(a, b)| sorted.binary_search(&(b, a)).is_ok()) {
            true => Form::Symmetric,
            false if ways.into_iter().all_equal() => Form::Triangular,
            false => Form::Directed,
        }
    }

    pub fn into_builder(self, is_directed: Option<bool>, kind: &str) -> Result<ProblemBuilder> {
        if self.sources.is_empty() {
            refuse!("the file has no adjacency lists");
        }
        let (is_directed, note) = match (is_directed, self.form()) {
            (Some(is_directed), _) => (is_directed, ""),
            (None, Form::Symmetric) => (false, ""),
            (None, Form::Triangular) => (false, ", each edge listed once"),
            (None, Form::Directed) => (true, ", directed since they are not symmetric"),
        };
        Ok(self.graph.into_builder(is_directed).read_as(format!("{kind}{note}")))
    }

    /// Lists with colons or in a mapping are commonly directed. But if no edge leads back and some list is empty,
    /// they may as well have each undirected edge once.
    pub fn refuse_unclear_direction(&self) -> Result<()> {
        let arcs: HashSet<_> = self.graph.pairs().collect();
        let tails = arcs.iter().map(|&(tail, _)| tail).unique().count();
        if (1..self.graph.len()).contains(&tails) && arcs.iter().all(|&(a, b)| a == b || !arcs.contains(&(b, a))) {
            refuse!(
                "each edge of this graph is listed once, so it may be directed: choose with --input edges or --input arcs"
            );
        }
        Ok(())
    }
}

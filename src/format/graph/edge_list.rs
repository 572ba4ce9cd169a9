//! Reads a list of edges or arcs: two vertices on each line, and perhaps a weight, which is ignored.

use std::borrow::Cow;

use itertools::Itertools;

use super::{
    build,
    edge_line::{fields, has_arrow},
    named::Named,
};
use crate::{
    format::word::{Word, plain_number},
    problem::{Budget, Error, Layout, ProblemBuilder, Result, plural, quoted, refuse},
};

const MOST_TITLE_LINES: usize = 3;
/// The names of the columns in a table of edges. The first two are so plain that what is above them is a title.
const HEADINGS: [[&str; 2]; 8] = [
    ["source", "target"],
    ["from", "to"],
    ["src", "dst"],
    ["source", "destination"],
    ["node1", "node2"],
    ["tail", "head"],
    ["start", "end"],
    ["u", "v"],
];

pub(super) fn parse(text: &str, is_directed: bool, budget: &Budget) -> Result<ProblemBuilder> {
    let mut list = List { is_directed, ..List::default() };
    list.read(text, budget).map(|()| list.into_builder())
}

/// `None` unless the text looks like an edge list. If it has a fault, the lines above that must look like one.
pub(super) fn propose(text: &str, budget: &Budget) -> Option<Result<ProblemBuilder>> {
    let mut list = List::default();
    match list.read(text, budget) {
        Err(limit @ Error::GaveUp { .. }) => Some(Err(limit)),
        result => list.is_plausible(result.is_ok()).then(|| result.map(|()| list.into_builder())),
    }
}

#[derive(Default)]
struct List<'a> {
    graph: Named<'a>,
    has_weights: bool,
    has_arrows: Option<bool>,
    is_directed: bool,
    /// The first line states the size, and the other lines agree with it.
    has_size: bool,
    has_heading: bool,
}

impl<'a> List<'a> {
    fn read(&mut self, text: &'a str, budget: &Budget) -> Result<()> {
        let lines = || Word::lines(text).map(|line| (line, fields(line.text))).filter(|(_, fields)| !fields.is_empty());
        self.is_directed |= is_general_matrix_market(text);
        let title_lines =
            lines().take(MOST_TITLE_LINES + 1).position(|(_, fields)| names_columns(&HEADINGS[..2], &fields).is_some());
        let mut lines = lines().skip(title_lines.unwrap_or(0));
        let Some((first, mut first_fields)) = lines.next() else { refuse!("the file has no edges") };
        // A table may number its rows, as in `id,from,to`.
        let labels = usize::from(
            names_columns(&HEADINGS, &first_fields).is_none() && names_columns(&HEADINGS, &first_fields[1..]).is_some(),
        );
        first_fields.drain(..labels);
        let lines = lines.update(|(_, fields)| drop(fields.drain(..labels)));
        let mut lines = lines.peekable();
        let first_line = FirstLine::of(&first_fields, lines.peek().map(|(_, fields)| &fields[..]));
        if matches!(first_line, FirstLine::Edge) {
            self.add(first, first_fields.clone())?;
        }
        for (line, fields) in lines {
            self.add(line, fields)?;
            self.graph.afford(0, budget)?;
        }
        let is_edge_after_all = match first_line {
            FirstLine::Edge => false,
            FirstLine::SizeOrEdge(numbers) => !self.take_size(first, &numbers, budget)?,
            FirstLine::HeadingOrEdge => !self.take_heading(&first_fields),
        };
        if is_edge_after_all { self.add(first, first_fields) } else { Ok(()) }
    }

    /// Whether the first line is a heading, which it is unless the other lines use its words as vertices.
    fn take_heading(&mut self, fields: &[Cow<str>]) -> bool {
        self.has_heading = !fields.iter().take(2).any(|field| self.graph.has(field));
        if self.has_heading && names_columns(&HEADINGS, fields) == Some(Columns::Swapped) {
            self.graph.edges.iter_mut().for_each(|(from, to)| std::mem::swap(from, to));
        }
        self.has_heading
    }

    fn add(&mut self, line: Word, fields: Vec<Cow<'a, str>>) -> Result<()> {
        let mut fields = fields.into_iter();
        let (ends, weight) = (fields.next_tuple(), fields.next());
        let is_weight = weight.as_ref().is_none_or(|weight| weight.parse::<f64>().is_ok());
        let Some((from, to)) =
            ends.filter(|(from, to)| is_weight && fields.len() == 0 && !from.is_empty() && !to.is_empty())
        else {
            refuse!(
                "{}: expected two vertices and perhaps a weight, but found {}",
                line.place,
                quoted(line.text.trim())
            )
        };
        if from.ends_with([':', '<']) && !line.text.contains('"') {
            refuse!(
                "{}: write an edge as `a b`, or an arc as `a -> b`, and not {}",
                line.place,
                quoted(line.text.trim())
            );
        }
        let has_arrow = has_arrow(line.text);
        if *self.has_arrows.get_or_insert(has_arrow) != has_arrow {
            refuse!("{}: some edges have an arrow, and some have none", line.place);
        }
        self.has_weights |= weight.is_some();
        let edge = (self.graph.vertex(from), self.graph.vertex(to));
        self.graph.edges.push(edge);
        Ok(())
    }

    /// Whether the first line is `N`, `N M` or Matrix Market's `N N M`. If so, all N vertices exist.
    fn take_size(&mut self, line: Word, numbers: &[usize], budget: &Budget) -> Result<bool> {
        let (listed, used) = (self.graph.edges.len(), self.graph.numbers());
        let (vertices, edges) = match *numbers {
            _ if has_arrow(line.text) => return Ok(false),
            [vertices] => (vertices, listed),
            [vertices, edges] => (vertices, edges),
            [vertices, columns, edges] if vertices == columns && edges == listed => (vertices, edges),
            _ => return Ok(false),
        };
        let base = usize::from(used.as_ref().is_none_or(|used| !used.contains(&0)));
        let needed = used
            .as_ref()
            .map_or(self.graph.len(), |used| used.iter().max().map_or(0, |&most| most.saturating_add(1 - base)));
        let fits = if used.is_some() { needed <= vertices } else { needed == vertices };
        if !fits && numbers.len() == 1 {
            refuse!("{}: the first line states {vertices} vertices, but the edges have {needed}", line.place);
        }
        // Read as an edge, the line would put numbers among names, skip a vertex number, or be a loop.
        let is_no_edge =
            used.is_none() || vertices.max(edges) > needed.saturating_add(base) || (listed > 0 && vertices == edges);
        let is_counted = edges == listed || (is_no_edge && edges.checked_mul(2) == Some(listed));
        if fits && !is_counted && is_no_edge && listed > 0 && vertices <= 2 * self.graph.len() + 1 && edges > 0 {
            let doubt = if listed < edges { "; is it cut short? If that line is an edge, move it down" } else { "" };
            refuse!(
                "{}: the first line states {}, but the file has {listed}{doubt}",
                line.place,
                plural(edges, "edge")
            );
        }
        self.has_size = fits && is_counted && (listed > 0 || vertices > 0);
        if self.has_size && used.is_some() && self.graph.len() < vertices {
            Layout::of_vertices(vertices).check_size().map_err(|error| error.at(line.place))?;
            build::afford(vertices, listed, budget)?;
            (base..base + vertices).for_each(|number| _ = self.graph.vertex(number.to_string().into()));
        }
        Ok(self.has_size)
    }

    /// Whether this is likelier a graph than a narrow grid with a typing error, or a few words. A graph names
    /// its vertices again and again, but a grid repeats only its free mark and perhaps one mistyped clue.
    fn is_plausible(&self, is_whole: bool) -> bool {
        let (names, edges) = (self.graph.names(), &self.graph.edges);
        let proper = edges
            .iter()
            .filter(|(a, b)| a != b)
            .map(|&(a, b)| (a.min(b), a.max(b)))
            .sorted_unstable()
            .dedup()
            .collect_vec();
        let loops = edges.iter().filter(|(a, b)| a == b).count();
        let mut degrees = vec![0; names.len()];
        proper.iter().flat_map(|&(a, b)| [a, b]).for_each(|vertex| degrees[vertex as usize] += 1);
        let is_name = |name: &str| name.contains(char::is_alphanumeric) && !name.starts_with('-');
        let is_clue = |name: &str| !name.bytes().all(|byte| byte == b'0');
        let recurring = names.iter().zip(&degrees).filter(|&(name, &degree)| degree > 1 && is_clue(name)).count();
        let is_gapless = match self.graph.numbers() {
            Some(numbers) => numbers.iter().all(|&number| number <= numbers.len()),
            None => names.iter().all(|name| name.contains(char::is_alphabetic)),
        };
        // A star around 0 could be a grid whose free mark is 0. A program that lists a star puts the centre first.
        let is_listed_as_tree =
            recurring > 0 || edges.iter().map(|&(from, _)| names[from as usize]).all(|from| !is_clue(from));
        let is_tiny_tree =
            is_gapless && is_listed_as_tree && names.len() == edges.len() + 1 && proper.len() == edges.len();
        let is_borne_out = is_whole && !self.has_weights && loops == 0 && (self.has_size || is_tiny_tree);
        proper.len() > 1 && 2 * loops < edges.len() && names.into_iter().all(is_name) && (recurring > 1 || is_borne_out)
    }

    fn into_builder(self) -> ProblemBuilder {
        let is_directed = self.is_directed || self.has_arrows == Some(true);
        let notes = [
            (true, if is_directed { "arc list" } else { "edge list" }),
            (self.has_heading, "heading"),
            (self.has_size, "size line"),
            (self.has_weights, "weights ignored"),
        ];
        let reading = notes.into_iter().filter_map(|(holds, note)| holds.then_some(note)).join(", ");
        self.graph.into_builder(is_directed).read_as(reading)
    }
}

/// What the first line looks like. Where it could be two things, the other lines decide.
enum FirstLine {
    Edge,
    SizeOrEdge(Vec<usize>),
    HeadingOrEdge,
}

impl FirstLine {
    fn of(fields: &[Cow<str>], next: Option<&[Cow<str>]>) -> Self {
        match fields.iter().map(|field| plain_number(field)).collect::<Option<Vec<usize>>>() {
            Some(numbers) => Self::SizeOrEdge(numbers),
            None if may_be_heading(fields, next) => Self::HeadingOrEdge,
            None => Self::Edge,
        }
    }
}

#[derive(PartialEq)]
enum Columns {
    InOrder,
    Swapped,
}

fn names_columns(headings: &[[&str; 2]], fields: &[Cow<str>]) -> Option<Columns> {
    let [first, second, ..] = fields else { return None };
    let is_heading =
        |a: &str, b: &str| headings.iter().any(|[from, to]| from.eq_ignore_ascii_case(a) && to.eq_ignore_ascii_case(b));
    is_heading(first, second).then_some(Columns::InOrder).or(is_heading(second, first).then_some(Columns::Swapped))
}

/// Whether a first line that is not all numbers names the columns, or is a title above numbers.
fn may_be_heading(fields: &[Cow<str>], next: Option<&[Cow<str>]>) -> bool {
    let is_number = |field: &Cow<str>| field.bytes().all(|byte| byte.is_ascii_digit());
    let has_words_for_weights = fields.get(2).is_some_and(|weight| weight.parse::<f64>().is_err());
    let next_has = |holds: &dyn Fn(&[Cow<str>]) -> bool| next.is_some_and(holds);
    names_columns(&HEADINGS, fields).is_some()
        || (!fields.iter().take(2).any(is_number) && next_has(&|next| next.iter().take(2).all(is_number)))
        || (has_words_for_weights && next_has(&|next| next.len() == fields.len()))
}

/// Matrix Market's header says whether an entry stands for its mirror image too.
fn is_general_matrix_market(text: &str) -> bool {
    text.lines().next().is_some_and(|line| line.starts_with("%%MatrixMarket") && line.trim_end().ends_with("general"))
}

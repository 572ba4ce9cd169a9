//! Reads a list of edges or arcs: two vertices in each row, and perhaps weights or named columns, which are ignored.
//!
//! What stands above the edges is dropped only on evidence, so it is judged last, when the vertices are known.

use std::{borrow::Cow, collections::VecDeque};

use itertools::Itertools;

use super::{
    columns::{self, Columns},
    false_vertex,
    named::NamedGraph,
    preamble,
    rows::{Row, Syntax, TOP_ROWS, is_word},
};
use crate::{
    problem::{ProblemBuilder, Site},
    read::{
        Options,
        table::counted_from,
        word::{Place, fault, offset},
    },
    runtime::{Error, Result, plain_number, quoted, refuse},
};

struct List<'a> {
    text: &'a str,
    syntax: Syntax,
    graph: NamedGraph<'a>,
    /// Those of the heading, if there is one.
    columns: Option<Columns>,
    is_directed: bool,
    /// The number of fields in the first edge that was added.
    width: usize,
    has_weights: bool,
    /// The names without quotes that `false_vertex` looks at, each with its first line.
    unquoted_names: Vec<(Site, &'a str)>,
}

pub(super) fn parse(text: &str, is_directed: bool, options: Options) -> Result<ProblemBuilder> {
    let syntax = Syntax::of(text);
    let is_directed = is_directed || syntax.has_arrows() || preamble::direction(text) == Some(true);
    let (graph, columns, width, has_weights, unquoted_names) = Default::default();
    let mut list = List { text, syntax, graph, columns, is_directed, width, has_weights, unquoted_names };
    let notes = list.read(options)?;
    preamble::take_stated_size(text, &mut list.graph, options.budget)?;
    let kind = if list.graph.arcs.is_empty() { "edge list" } else { "arc list" };
    let reading = [kind].into_iter().chain(notes).chain(list.has_weights.then_some("weights ignored")).join(", ");
    Ok(list.graph.into_builder(false).read_as(reading))
}

/// The rows without their empty ends. A heading above numbered rows gets an empty first field, as it has in CSV.
pub(super) fn rows(text: &str, syntax: Syntax) -> impl Iterator<Item = Result<Row<'_>>> {
    let top = syntax.rows(text).take(TOP_ROWS).map_while(Result::ok).collect_vec();
    let column = |row: &Row| Place::of(text, offset(text, row.line)).column;
    // pandas leaves room above the rows' numbers, and R puts them in quotes.
    let is_short_heading = |&at: &usize| {
        let (heading, below) = (&top[at], &top[at + 1..]);
        below.iter().all(|row| row.fields.len() == heading.fields.len() + 1 && !is_word(&row.fields[0]))
            && below.iter().map(|row| &row.fields[0]).all_unique()
            && heading.fields.len() > 1
            && (column(heading) > column(&below[0]) + 1 || below[0].line.starts_with('"'))
    };
    let short = (0..top.len().saturating_sub(2)).find(is_short_heading).map(|at| offset(text, top[at].line));
    syntax.rows(text).map_ok(move |mut row| {
        while row.fields.pop_if(|field| field.is_empty()).is_some() {}
        if Some(offset(text, row.line)) == short {
            row.fields.insert(0, "".into());
        }
        row
    })
}

/// Whether the row is a heading whose first column has no name, since it only numbers the rows.
pub(super) fn has_blank_corner(row: &Row) -> bool {
    row.fields.len() > 2 && row.fields[0].is_empty()
}

impl<'a> List<'a> {
    /// Gives the notes on what stood above the edges.
    fn read(&mut self, options: Options) -> Result<Vec<&'static str>> {
        let mut rows = rows(self.text, self.syntax);
        let mut top: VecDeque<Row> = rows.by_ref().take(TOP_ROWS).try_collect()?;
        let may_drop = options.heading != Some(false);
        let titles = std::iter::from_fn(|| (may_drop && self.is_title(&top)).then(|| top.pop_front())?).collect_vec();
        let Some(first) = top.pop_front() else { refuse!("the file has no edges") };

        let size = may_drop.then(|| preamble::size_line(&first, &mut top)).flatten();
        if size.is_none() && options.heading.unwrap_or_else(|| self.is_like_a_heading(&first, &top)) {
            self.columns = Some(Columns::of_heading(&first.fields));
        } else if size.is_none() {
            self.add(&first)?;
        }
        let has_other_names = top.front().is_some_and(|row| row.fields.iter().filter(|f| is_word(f)).count() > 2);
        let has_whole_weights =
            top.iter().all(|row| row.fields.get(2).is_some_and(|f| plain_number::<u64>(f).is_some()));
        for row in top.into_iter().map(Ok).chain(rows) {
            self.add(&row?)?;
            self.graph.afford(0, options.budget)?;
        }
        self.check_titles(&titles)?;
        let is_third_named = self.columns.is_some_and(|columns| columns.count > 2);
        let has_size = size.as_ref().is_some_and(|size| size.len() < 3 || size[0] > 1);
        if may_drop && has_whole_weights && !is_third_named && !has_size && self.may_number_its_rows() {
            refuse!(
                "the first column could number the rows: add a heading such as `id,source,target`, or keep it with --heading no"
            );
        }

        let note = match (size, options.heading) {
            (Some(size), stated) => self.take_size(&first, &size, stated.is_some(), options)?,
            (None, Some(is_heading)) => is_heading.then_some("heading"),
            (None, None) => self.take_heading(&first)?,
        };
        false_vertex::refuse_in_edges(self.text, self.syntax, &self.graph, &self.unquoted_names)?;
        let is_guessed = self.columns.is_some() && Columns::named(&first.fields).is_none();
        if is_guessed && has_other_names && !self.graph.has_tail_as_head() {
            let cause = "it is not clear which columns hold the edges' ends: call them `source` and `target`";
            return Err(fault(self.text, first.line, cause));
        }
        Ok((!titles.is_empty()).then_some("title").into_iter().chain(note).collect())
    }

    /// Whether the first row has words, and is no edge, and no heading of the table below.
    fn is_title(&self, top: &VecDeque<Row>) -> bool {
        let (Some(first), Some(last), true) = (top.front(), top.back(), top.len() > 1) else { return false };
        let is_above_heading = top.iter().skip(1).any(|row| row.fields.len() > 2 && self.is_like_a_heading(row, top));
        let fits_table = first.fields.len() == last.fields.len()
            || self.ends(first).is_some()
            || matches!(self.syntax, Syntax::Joined(_));
        first.line.contains(char::is_alphabetic)
            && (first.fields.len() == 1
                || (Columns::named(&first.fields).is_none() && (!fits_table || is_above_heading)))
    }

    /// A title that begins with a vertex is more likely a mistyped edge, and a lone name may be a vertex with no edge.
    fn check_titles(&self, titles: &[Row]) -> Result<()> {
        let has_names = || self.columns.is_none() && self.graph.numbers().is_none();
        let is_data = |title: &&Row| {
            let words = title.line.split([' ', '\t', ',', ';']).filter(|word| !word.is_empty()).collect_vec();
            let vertices = words.iter().filter(|word| self.graph.has(word)).count();
            (words.len() == 1 && has_names()) || (self.graph.has(words[0]) && 2 * vertices >= words.len())
        };
        titles.iter().find(is_data).map_or(Ok(()), |title| Err(self.no_edge(title)))
    }

    /// Whether a row has known names of columns, or words above columns of numbers.
    fn is_like_a_heading(&self, row: &Row, top: &VecDeque<Row>) -> bool {
        let is_above_numbers = |column: usize| {
            let mut below = top.iter().skip(top.len() / 2).filter_map(|row| row.fields.get(column)).peekable();
            is_word(&row.fields[column]) && below.peek().is_some() && !below.any(|field| is_word(field))
        };
        let has_words = row.fields.len() > 1 && row.fields[..2].iter().all(|field| is_word(field));
        let is_typed = has_words && ((0..2).all(is_above_numbers) || (2..row.fields.len()).any(is_above_numbers));
        Columns::named(&row.fields).is_some()
            || (!matches!(self.syntax, Syntax::Joined(_)) && (has_blank_corner(row) || is_typed))
    }

    /// Whether the edges begin at 1, 2, 3 and so on in turn, and are more than a path or a cycle in that order.
    fn may_number_its_rows(&self) -> bool {
        let names = self.graph.names();
        let tails = self.graph.pairs().map(|(tail, _)| plain_number::<usize>(names[tail as usize]));
        // A first row of numbers is not among the edges yet.
        counted_from(tails.clone()).or_else(|| counted_from([Some(1)].into_iter().chain(tails))).is_some()
            && self.graph.pairs().tuple_windows().any(|((_, head), (next, _))| head != next)
    }

    /// Settles whether a first row that is not all numbers is a heading, now that the other rows are read.
    fn take_heading(&mut self, first: &Row<'a>) -> Result<Option<&'static str>> {
        let Columns { from, to, .. } = self.columns.unwrap_or(Columns::FIRST_TWO);
        let ends = [&first.fields[from], &first.fields[to]];
        let is_letter = |name: &str| name.chars().count() == 1;
        let are_all_letters = || ends.iter().all(|end| is_letter(end)) && self.graph.names().into_iter().all(is_letter);
        if self.columns.is_none() {
            // The row is the first edge already. A heading of unknown names would share no vertex with the others.
            let is_apart = self.graph.len() > 2 && self.graph.pairs().skip(1).all(|(a, b)| a.min(b) > 1);
            let is_spelled_as_an_edge =
                matches!(self.syntax, Syntax::Joined(_) | Syntax::Tuples) || ends[0].starts_with('(');
            return if is_apart && !is_spelled_as_an_edge && !are_all_letters() {
                Err(self.unclear(first))
            } else {
                Ok(None)
            };
        }
        let is_no_edge = from.max(to) > 1 || first.fields[2..].iter().any(|f| is_word(f) && !f.starts_with('{'));
        if is_no_edge || (self.graph.len() > 0 && !ends.iter().any(|end| self.graph.has(end))) {
            Ok(Some("heading"))
        } else if from == 0 && are_all_letters() {
            self.add_first(first).map(|()| None)
        } else {
            Err(self.unclear(first))
        }
    }

    /// Settles whether a first row of numbers is a size, a heading or an edge, now that the other rows are read.
    fn take_size(
        &mut self,
        first: &Row<'a>,
        size: &[usize],
        is_stated: bool,
        options: Options,
    ) -> Result<Option<&'static str>> {
        // pandas calls columns 0, 1 and so on. It writes nothing above them, and does not part them by one space.
        let may_be_from_pandas = counted_from(size.iter().copied().map(Some)) == Some(0)
            && self.text.trim_start().starts_with(first.line)
            && !self.text.starts_with("0 1")
            && matches!(self.syntax, Syntax::Csv(_) | Syntax::Spaced);
        if may_be_from_pandas && !is_stated {
            return match (self.graph.has("0") || self.graph.len() == 0, self.graph.has("1")) {
                (true, _) => self.add_first(first).map(|()| Some("the first line as an edge")),
                (false, false) if self.graph.numbers().is_none() => Ok(Some("heading")),
                (false, _) => Err(self.unclear(first)),
            };
        }
        let is_unlike_an_edge = self.ends(first).is_none() || (self.width > 0 && first.fields.len() != self.width);
        let note = preamble::take_size_line(size, is_unlike_an_edge, is_stated, &mut self.graph, options.budget)
            .map_err(|error| error.at(Place::of(self.text, offset(self.text, first.line))))?;
        if self.text.starts_with("%%MatrixMarket")
            && (note != Some("size line") || size.len() != 3 || size[0] != size[1])
        {
            return Err(fault(
                self.text,
                first.line,
                "this is not the size of a square matrix with the entries below it",
            ));
        }
        note.map_or_else(|| self.add_first(first).map(|()| None), |note| Ok(Some(note)))
    }

    fn add_first(&mut self, first: &Row<'a>) -> Result<()> {
        self.columns = None;
        self.add(first)
    }

    fn unclear(&self, first: &Row) -> Error {
        let cause = format!("{} could be a heading or an edge: {}", quoted(first.line), preamble::CHOICE);
        fault(self.text, first.line, cause)
    }

    /// The two vertices of a row that has the form of an edge.
    fn ends<'r>(&self, row: &'r Row<'a>) -> Option<[&'r Cow<'a, str>; 2]> {
        let Columns { from, to, count, .. } = self.columns.unwrap_or(Columns::FIRST_TWO);
        let ends = [row.fields.get(from)?, row.fields.get(to)?];
        // networkx ends a row with its attributes in braces.
        let others = &row.fields[2..2 + row.fields[2..].iter().take_while(|field| !field.starts_with('{')).count()];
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
                self.unquoted_names.push((site, row.line));
            }
            site
        });
        let stated = self.columns.and_then(|columns| columns::is_directed(row.fields.get(columns.direction?)?));
        self.graph.join(from, to, stated.unwrap_or(self.is_directed));
        self.has_weights |= self.columns.is_none() && row.fields.get(2).is_some_and(|weight| weight != "{}");
        if self.width == 0 {
            self.width = row.fields.len();
        }
        Ok(())
    }

    fn no_edge(&self, row: &Row) -> Error {
        let advice = match self.syntax {
            Syntax::Joined(operator) => format!("write an edge as `a {} b`", operator.trim()),
            _ if self.columns.is_some() => "it does not fit the heading".into(),
            _ => "an edge list with other columns needs a heading such as `source,target,colour`, \
                  and adjacency lists need --input adjacency"
                .into(),
        };
        let found = quoted(row.line);
        fault(self.text, row.line, format!("expected two vertices of an edge, but found {found}; {advice}"))
    }
}

//! Reads a model: a problem in TOML.

use std::collections::BTreeMap;

use itertools::Itertools;
use toml::{Spanned, Value};

use super::{graph, grid, source::Files, word::Place};
use crate::problem::{Cell, Error, Layout, Problem, ProblemBuilder, Result, Shape, quoted, refuse};

const VERSION: i64 = 1;
/// The keys that give the cells. A model has one of them.
const CELL_KEYS: [&str; 3] = ["size", "grid", "graph"];
const KEYS: [&str; 20] = [
    "version",
    "title",
    "size",
    "grid",
    "graph",
    "piece",
    "shape",
    "closed",
    "start",
    "end",
    "holes",
    "clues",
    "begin",
    "links",
    "walls",
    "via",
    "waypoints",
    "symmetry",
    "magic",
    "uncrossed",
];
/// The keys whose value is a list, and the option that each item is given to.
const LISTS: [(&str, &str); 4] = [("holes", "hole"), ("links", "link"), ("walls", "wall"), ("via", "via")];

/// Whether the text sets a key of a model, or is TOML with some other key.
pub(super) fn is_model(text: &str) -> bool {
    let mut keys = text.lines().filter_map(|line| Some(line.split_once('=')?.0.trim().to_lowercase())).peekable();
    keys.peek().is_some()
        && (keys.any(|key| KEYS.contains(&key.as_str()))
            || text.parse::<toml::Table>().is_ok_and(|table| !table.is_empty()))
}

pub(super) fn parse(text: &str, files: Files, options: grid::Options) -> Result<ProblemBuilder> {
    let entries: BTreeMap<Spanned<String>, Spanned<Value>> = toml::from_str(text).map_err(|error| {
        Error::Input(format!("this is not valid TOML: {}", error.message().trim()))
            .at(Place::of(text, error.span().map_or(0, |span| span.start)))
    })?;
    let model = Model { text, entries };
    model.convert("version", |version| match version.as_integer() {
        Some(VERSION) => Ok(()),
        _ => refuse!("this release reads models of version {VERSION}, not {version}"),
    })?;
    model.refuse_unknown_keys()?;

    let is_hex = options.is_hex || model.convert("shape", |shape| string(shape)?.parse())? == Some(Shape::Hex);
    let is_waypoints = options.is_waypoints || model.convert("waypoints", boolean)? == Some(true);
    let mut builder = model.cells(files, grid::Options { is_hex, is_waypoints, ..options })?;
    builder = model.apply("title", builder, |builder, title| Ok(builder.title(string(title)?)))?;
    builder = model.apply("closed", builder, |builder, closed| Ok(builder.closed(boolean(closed)?)))?;
    builder = model.apply("uncrossed", builder, |builder, uncrossed| Ok(builder.uncrossed(boolean(uncrossed)?)))?;
    for key in ["piece", "shape", "symmetry", "magic"] {
        builder = model.apply(key, builder, |builder, name| builder.set(key, &string(name)?))?;
    }
    for key in ["start", "end", "begin"] {
        builder = model.apply(key, builder, |builder, value| with_cells(builder, key, value))?;
    }
    for (key, option) in LISTS {
        let add_all = |builder, items: &Value| {
            list(items)?.iter().try_fold(builder, |builder, item| with_cells(builder, option, item))
        };
        builder = model.apply(key, builder, add_all)?;
    }
    model.apply("clues", builder, with_clues)
}

struct Model<'a> {
    text: &'a str,
    entries: BTreeMap<Spanned<String>, Spanned<Value>>,
}

impl Model<'_> {
    /// Converts the value of a key, if it is set. An error says where the value is.
    fn convert<T>(&self, key: &str, convert: impl FnOnce(&Value) -> Result<T>) -> Result<Option<T>> {
        self.entries
            .get(key)
            .map(|value| convert(value.get_ref()).map_err(|error| self.locate(key, value, error)))
            .transpose()
    }

    /// Changes the builder by the value of a key, if it is set.
    fn apply(
        &self,
        key: &str,
        builder: ProblemBuilder,
        change: impl FnOnce(ProblemBuilder, &Value) -> Result<ProblemBuilder>,
    ) -> Result<ProblemBuilder> {
        let Some(value) = self.entries.get(key) else { return Ok(builder) };
        change(builder, value.get_ref()).map_err(|error| self.locate(key, value, error))
    }

    fn locate(&self, key: &str, value: &Spanned<Value>, error: Error) -> Error {
        error.at(format_args!("{}: {key}", Place::of(self.text, value.span().start)))
    }

    fn refuse_unknown_keys(&self) -> Result<()> {
        let unknown = self.entries.keys().filter(|key| !KEYS.contains(&key.get_ref().as_str()));
        let Some(key) = unknown.min_by_key(|key| key.span().start) else { return Ok(()) };
        let likeness = |known: &&str| (strsim::jaro_winkler(&key.get_ref().to_lowercase(), known) * 1e6) as u32;
        let nearest = KEYS.into_iter().max_by_key(likeness).unwrap_or_default();
        refuse!(
            "{}: unknown key {}; did you mean `{nearest}`?",
            Place::of(self.text, key.span().start),
            quoted(key.get_ref())
        )
    }

    /// Begins the problem from its size, its grid or its graph.
    fn cells(&self, files: Files, options: grid::Options) -> Result<ProblemBuilder> {
        match CELL_KEYS.into_iter().filter(|&key| self.entries.contains_key(key)).collect::<Vec<_>>()[..] {
            [] | [_] => {}
            ref several => refuse!(
                "a model has only one of `size`, `grid` and `graph`, and this has `{}`",
                several.join("` and `")
            ),
        }
        if options.is_waypoints && !self.entries.contains_key("grid") {
            refuse!("waypoints are the numbers of a `grid`; for other problems, use `via`");
        }
        let board = self.convert("size", |size| {
            Problem::of_size(&size.as_integer().map_or_else(|| string(size), |side| Ok(side.to_string()))?)
        })?;
        let graph = self.convert("graph", |path| {
            let (path, text) = files.read(&string(path)?, options.budget)?;
            graph::parse(&text, options.budget).map_err(|error| error.at(path.display()))
        })?;
        let grid = self.convert("grid", string)?.map(|rows| grid::parse(&self.in_place(&rows), options)).transpose()?;
        board.or(graph).or(grid).map_or_else(|| refuse!("a model needs one of `size`, `grid` and `graph`"), Ok)
    }

    /// The grid, below as many empty lines as make its line numbers those of the file.
    fn in_place(&self, rows: &str) -> String {
        let start = self.entries.get("grid").map_or(0, |grid| grid.span().start);
        let begins_on_the_next_line = self.text[start..].trim_start_matches(['"', '\'']).starts_with('\n');
        "\n".repeat(Place::of(self.text, start).line - 1 + usize::from(begins_on_the_next_line)) + rows
    }
}

fn expected(what: &str, found: &Value) -> Error {
    Error::Input(format!("expected {what}, but found {}", quoted(&found.to_string())))
}

fn string(value: &Value) -> Result<String> {
    value.as_str().map(str::to_owned).ok_or_else(|| expected("a text in quotes", value))
}

fn boolean(value: &Value) -> Result<bool> {
    value.as_bool().ok_or_else(|| expected("true or false", value))
}

fn list(value: &Value) -> Result<&[Value]> {
    value.as_array().map(Vec::as_slice).ok_or_else(|| expected("a list in brackets", value))
}

/// Applies an option that takes one cell, or several as a list or as on the command line.
fn with_cells(builder: ProblemBuilder, option: &str, value: &Value) -> Result<ProblemBuilder> {
    let layout = builder.layout();
    let cells = match (option, value) {
        ("begin" | "link" | "wall", Value::String(text)) => layout.parse_cells(text)?,
        ("begin" | "link" | "wall", _) => list(value)?.iter().map(|item| cell(layout, item)).collect::<Result<_>>()?,
        _ => vec![cell(layout, value)?],
    };
    builder.spelled_as(&value.to_string()).set_cells(option, &cells)
}

/// Clues are a table from cells to numbers, or a list of pairs or of texts such as "a1=3".
fn with_clues(builder: ProblemBuilder, clues: &Value) -> Result<ProblemBuilder> {
    let with_clue = |builder: ProblemBuilder, at: &Value, number: &Value| {
        let whole = number.as_integer().and_then(|number| usize::try_from(number).ok());
        let cell = cell(builder.layout(), at)?;
        Ok(builder.spelled_as(&at.to_string()).clue(cell, whole.ok_or_else(|| expected("a number from 1", number))?))
    };
    if let Value::Table(table) = clues {
        return table.iter().try_fold(builder, |builder, (at, number)| with_clue(builder, &at.as_str().into(), number));
    }
    list(clues)?.iter().try_fold(builder, |builder, clue| match (clue.as_str(), clue.as_array().map(Vec::as_slice)) {
        (Some(text), _) => builder.set("clue", text),
        (_, Some([at, number])) => with_clue(builder, at, number),
        _ => Err(expected("a cell and its number, such as [[0, 0], 1]", clue)),
    })
}

fn cell(layout: &Layout, value: &Value) -> Result<Cell> {
    let cell = match value {
        Value::String(text) => layout.parse_cell(text)?,
        Value::Integer(vertex) if matches!(layout, Layout::Graph { .. }) => layout.parse_cell(&vertex.to_string())?,
        Value::Array(coordinates) if layout.is_board() => layout.parse_cell(&coordinates.iter().join(","))?,
        _ => return Err(expected("a cell, such as [0, 0]", value)),
    };
    layout.site(cell).map_or_else(|| refuse!("{cell} is off the {layout}"), |_| Ok(cell))
}

//! Reads a model: a problem in TOML.

use std::{collections::BTreeMap, path::Path};

use itertools::Itertools;
use toml::{Spanned, Value};

use super::{Options, graph, grid, input::Input, source::Files, word::Place};
use crate::{
    problem::{
        Layout, Problem, ProblemBuilder, Shape,
        keyword::{self, Keyword, Kind},
    },
    runtime::{Error, Result, quoted, refuse},
};

const VERSION: i64 = 1;
/// The keys that give the cells. A model has one of them.
const CELL_KEYS: [&str; 3] = ["size", "grid", "graph"];

/// The keys that say how to read the model, and those of the table of keywords.
fn keys() -> impl Iterator<Item = &'static str> {
    ["version", "waypoints"].into_iter().chain(CELL_KEYS).chain(keyword::rules().filter_map(|row| row.keyword.key))
}

/// Whether the text sets a key of a model, or is TOML with some other key.
pub(super) fn is_model(text: &str) -> bool {
    let mut stated = text.lines().filter_map(|line| Some(line.split_once('=')?.0.trim().to_lowercase())).peekable();
    stated.peek().is_some()
        && (stated.any(|key| keys().any(|known| known == key))
            || text.parse::<toml::Table>().is_ok_and(|table| !table.is_empty()))
}

/// Reads the text of a graph's file that a model names.
pub(super) type ReadGraph = fn(&str, &Path, Options) -> Result<ProblemBuilder>;

pub(super) fn parse(text: &str, files: Files, read_graph: ReadGraph, options: Options) -> Result<ProblemBuilder> {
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
    let mut builder = model.cells(files, read_graph, Options { is_hex, is_waypoints, ..options })?;
    for row in keyword::rules() {
        let Some((key, value)) = row.keyword.key.and_then(|key| Some((key, model.entries.get(key)?))) else { continue };
        builder = uses(&row.keyword, value.get_ref(), builder.layout())
            .and_then(|uses| uses.iter().try_fold(builder, row.apply))
            .map_err(|error| model.locate(key, value, error))?;
    }
    Ok(builder)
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

    fn locate(&self, key: &str, value: &Spanned<Value>, error: Error) -> Error {
        error.at(format_args!("{}: {key}", Place::of(self.text, value.span().start)))
    }

    fn refuse_unknown_keys(&self) -> Result<()> {
        let unknown = self.entries.keys().filter(|key| keys().all(|known| known != key.get_ref()));
        let Some(key) = unknown.min_by_key(|key| key.span().start) else { return Ok(()) };
        let likeness = |known: &&str| (strsim::jaro_winkler(&key.get_ref().to_lowercase(), known) * 1e6) as u32;
        let nearest = keys().max_by_key(likeness).unwrap_or_default();
        refuse!(
            "{}: unknown key {}; did you mean `{nearest}`?",
            Place::of(self.text, key.span().start),
            quoted(key.get_ref())
        )
    }

    /// Begins the problem from its size, its grid or its graph.
    fn cells(&self, files: Files, read_graph: ReadGraph, options: Options) -> Result<ProblemBuilder> {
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
        if (options.free.is_some() || options.hole_mark.is_some()) && !self.entries.contains_key("grid") {
            refuse!("--free and --hole-mark name the marks of a `grid`, and this model has none");
        }
        if options.heading.is_some() && self.entries.contains_key("size") {
            refuse!("--heading is for tables, and this model has none");
        }
        let board = self.convert("size", |size| {
            Problem::of_size(&size.as_integer().map_or_else(|| string(size), |side| Ok(side.to_string()))?)
        })?;
        let graph = self.convert("graph", |graph| {
            let graph = string(graph)?;
            if graph::by_opening(&graph) == Some(Input::Dot) {
                return read_graph(&graph, Path::new(""), options);
            }
            let (path, text) = files.read(&graph, options.budget)?;
            read_graph(&text, &path, options).map_err(|error| error.at(path.display()))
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

/// The value of each use of a keyword. Clues may also be a table from cells to numbers, and a requirement or a
/// region may stand alone.
fn uses(keyword: &Keyword, value: &Value, layout: &Layout) -> Result<Vec<keyword::Value>> {
    match (keyword.kind, value) {
        (Kind::Clue, Value::Table(table)) => {
            table.iter().map(|(at, number)| clue(&at.as_str().into(), number, layout)).collect()
        }
        (Kind::Region | Kind::Requirement, Value::String(text)) => Ok(vec![text.as_str().into()]),
        (kind, _) if keyword.is_repeated => {
            let entry =
                |(item, number)| spell(kind, item, layout).map_err(|error| error.at(format_args!("entry {number}")));
            list(value)?.iter().zip(1usize..).map(entry).collect()
        }
        (kind, _) => Ok(vec![spell(kind, value, layout)?]),
    }
}

/// A value in the command line's words, which a model may also use as they are.
fn spell(kind: Kind, value: &Value, layout: &Layout) -> Result<keyword::Value> {
    Ok(match (kind, value) {
        (Kind::Switch, _) => keyword::Value::Text(boolean(value)?.to_string()),
        (Kind::Cell, _) => keyword::Value::Text(cell(value, layout)?),
        (Kind::Region, Value::String(text)) => keyword::Value::List(vec![text.clone()]),
        (Kind::Region, _) => keyword::Value::List(vec![cell(value, layout)?]),
        (_, Value::String(text)) => keyword::Value::Text(text.clone()),
        (Kind::Cells | Kind::Move, _) => {
            keyword::Value::List(list(value)?.iter().map(|item| cell(item, layout)).try_collect()?)
        }
        (Kind::Clue, Value::Array(pair)) if pair.len() == 2 => clue(&pair[0], &pair[1], layout)?,
        (Kind::Clue, _) => return Err(expected("a cell and its number, such as [[0, 0], 1]", value)),
        _ => return Err(expected("a text in quotes", value)),
    })
}

fn clue(at: &Value, number: &Value, layout: &Layout) -> Result<keyword::Value> {
    let whole = number.as_integer().filter(|&number| number >= 0).ok_or_else(|| expected("a number from 1", number));
    Ok(keyword::Value::Text(format!("{}={}", cell(at, layout)?, whole?)))
}

/// The name of a cell. It is looked up now, while a fault can still be given its place in the file.
fn cell(value: &Value, layout: &Layout) -> Result<String> {
    let name = match value {
        Value::String(text) => text.clone(),
        Value::Integer(vertex) if !layout.is_board() => vertex.to_string(),
        Value::Array(coordinates) if layout.is_board() => coordinates.iter().join(","),
        _ => return Err(expected("a cell, such as [0, 0]", value)),
    };
    let cell = layout.parse_cell(&name)?;
    layout.site(cell).map_or_else(|| refuse!("{cell} is off the {layout}"), |_| Ok(name))
}

//! Reads a model: a problem in TOML.

use std::{collections::BTreeMap, path::Path};

use toml::{Spanned, Value};

use super::{
    graph, grid,
    source::{self, MOST_PROBLEM_BYTES, Place},
};
use crate::problem::{Cell, Error, Layout, Problem, ProblemBuilder, Result, quoted, refuse};

const VERSION: i64 = 1;
const SHAPES: [&str; 3] = ["size", "grid", "graph"];
const KEYS: [&str; 10] = ["version", "title", "size", "grid", "graph", "piece", "closed", "start", "end", "holes"];

/// Whether the text sets a key of a model, or is TOML with some other key.
pub(super) fn is_model(text: &str) -> bool {
    let mut keys = text.lines().filter_map(|line| Some(line.split_once('=')?.0.trim().to_lowercase())).peekable();
    keys.peek().is_some()
        && (keys.any(|key| KEYS.contains(&key.as_str()))
            || text.parse::<toml::Table>().is_ok_and(|table| !table.is_empty()))
}

pub(super) fn parse(text: &str, folder: &Path, options: grid::Options) -> Result<ProblemBuilder> {
    let entries: BTreeMap<Spanned<String>, Spanned<Value>> = toml::from_str(text).map_err(|error| {
        Error::Input(format!("this is not valid TOML: {}", error.message().trim()))
            .at(Place::of(text, error.span().map_or(0, |span| span.start)))
    })?;
    let model = Model { text, entries };
    model.with("version", |version| match version.as_integer() {
        Some(VERSION) => Ok(()),
        _ => refuse!("this release reads models of version {VERSION}, not {version}"),
    })?;
    model.refuse_unknown_keys()?;

    let mut builder = model.shape(folder, options)?;
    let layout = &builder.layout().clone();
    let cell = |value: &Value| cell(layout, value);
    if let Some(title) = model.with("title", string)? {
        builder = builder.title(title);
    }
    if let Some(piece) = model.with("piece", |piece| string(piece)?.parse())? {
        builder = builder.piece(piece);
    }
    if let Some(closed) =
        model.with("closed", |closed| closed.as_bool().ok_or_else(|| expected("true or false", closed)))?
    {
        builder = builder.closed(closed);
    }
    if let Some(start) = model.with("start", cell)? {
        builder = builder.start(start);
    }
    if let Some(end) = model.with("end", cell)? {
        builder = builder.end(end);
    }
    let cells =
        |holes: &Value| holes.as_array().ok_or_else(|| expected("a list of cells", holes))?.iter().map(cell).collect();
    let holes: Vec<Cell> = model.with("holes", cells)?.unwrap_or_default();
    Ok(holes.into_iter().fold(builder, ProblemBuilder::hole))
}

struct Model<'a> {
    text: &'a str,
    entries: BTreeMap<Spanned<String>, Spanned<Value>>,
}

impl Model<'_> {
    /// Converts the value of a key, if it is set. An error says where the value is.
    fn with<T>(&self, key: &str, convert: impl FnOnce(&Value) -> Result<T>) -> Result<Option<T>> {
        let locate = |value: &Spanned<Value>| format!("{}: {key}", Place::of(self.text, value.span().start));
        self.entries.get(key).map(|value| convert(value.get_ref()).map_err(|error| error.at(locate(value)))).transpose()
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

    fn shape(&self, folder: &Path, options: grid::Options) -> Result<ProblemBuilder> {
        match SHAPES.into_iter().filter(|&key| self.entries.contains_key(key)).collect::<Vec<_>>()[..] {
            [] | [_] => {}
            ref several => refuse!(
                "a model has only one of `size`, `grid` and `graph`, and this has `{}`",
                several.join("` and `")
            ),
        }
        let board = self.with("size", |size| {
            Problem::of_size(&size.as_integer().map_or_else(|| string(size), |side| Ok(side.to_string()))?)
        })?;
        let graph = self.with("graph", |path| {
            let path = folder.join(string(path)?);
            let graph = graph::parse(&source::read(&path, MOST_PROBLEM_BYTES, options.budget)?);
            graph
                .unwrap_or_else(|| refuse!("this is neither a TSPLIB nor a DIMACS graph"))
                .map_err(|error| error.at(path.display()))
        })?;
        let grid = self.with("grid", string)?.map(|rows| grid::parse(&self.in_place(&rows), options)).transpose()?;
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

fn cell(layout: &Layout, value: &Value) -> Result<Cell> {
    let cell = match value {
        Value::String(text) => layout.parse_cell(text)?,
        Value::Integer(vertex) if matches!(layout, Layout::Graph { .. }) => layout.parse_cell(&vertex.to_string())?,
        Value::Array(pair) if pair.len() == 2 => layout.parse_cell(&format!("{},{}", pair[0], pair[1]))?,
        _ => return Err(expected("a cell, such as [0, 0]", value)),
    };
    layout.site(cell).map_or_else(|| refuse!("{cell} is off the {layout}"), |_| Ok(cell))
}

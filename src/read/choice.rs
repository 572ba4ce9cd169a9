//! Settles which format a problem's text is in, so that one reader reads it and reports its faults.
//!
//! `--input` decides, then a signature in the text, then the file's extension. Without any of these a text
//! is a grid, unless it has the shape of a graph. One that could be either is refused, since a silent
//! misread would answer another question.

use std::path::Path;

use itertools::Itertools;
use strum::VariantArray;

use super::{
    Options, booklet, foreign,
    graph::{self, Detection},
    grid,
    input::Input,
    model,
    source::Files,
};
use crate::{
    problem::ProblemBuilder,
    runtime::{Error, Result, refuse},
};

/// What the user has said about the text.
#[derive(Clone, Copy)]
pub(super) enum Stated {
    Nothing,
    /// An option that only a board can have.
    Board,
    Format(Input),
}

/// The one problem of a text, or each of its grids.
pub(super) fn parse(
    text: &str,
    path: Option<&Path>,
    stated: Stated,
    files: Files,
    options: Options,
) -> Result<Vec<ProblemBuilder>> {
    if text.trim().is_empty() {
        refuse!("the file is empty");
    }
    let is_model = || model::is_model(text) && !grid::is_named_list(text);
    let input = match stated {
        // Parts of other formats would pass for edges.
        Stated::Format(input @ (Input::Edges | Input::Arcs)) => foreign::refuse_text(text).map(|()| Some(input))?,
        Stated::Format(input) => Some(input),
        _ => settled(text, path, is_model)?,
    };
    let whole = match (input, stated) {
        (Some(Input::Model), _) => model::parse(text, files, graph_of_model, options),
        (Some(Input::Grid), _) => grid::parse(text, options),
        (Some(input), _) => parse_graph(input, text, options),
        (None, Stated::Board) => grid::parse(text, options).or_else(|fault| match graph::detect(text, options) {
            Ok(Detection::Sure(input)) => parse_graph(input, text, options),
            _ => Err(fault),
        }),
        (None, _) => by_shape(text, options),
    };
    match whole {
        Err(fault @ Error::Input(_)) if matches!(input, None | Some(Input::Grid)) => {
            booklet::parse(text, options)?.ok_or(fault)
        }
        whole => whole.map(|problem| vec![problem]),
    }
}

/// Reads the graph that a model names.
fn graph_of_model(text: &str, path: &Path, options: Options) -> Result<ProblemBuilder> {
    let input = match settled(text, Some(path), || false)? {
        Some(input) => input,
        None => match graph::detect(text, options)? {
            Detection::Sure(input) | Detection::Perhaps(input) => input,
            Detection::SomeGraph | Detection::NoGraph => Input::Edges,
        },
    };
    parse_graph(input, text, options)
}

fn settled(text: &str, path: Option<&Path>, is_model: impl Fn() -> bool) -> Result<Option<Input>> {
    if let Some(input) = graph::by_opening(text) {
        return Ok(Some(input));
    }
    foreign::refuse_text(text)?;
    Ok(is_model().then_some(Input::Model).or_else(|| graph::by_lines(text)).or_else(|| Input::of_path(path?)))
}

fn parse_graph(input: Input, text: &str, options: Options) -> Result<ProblemBuilder> {
    // A text that is no graph after all must hear that, and not that its options do not suit a graph.
    let graph = graph::parse_as(input, text, options)?;
    if options.is_waypoints {
        refuse!("waypoints are the numbers of a grid, and this is a graph; use --via");
    }
    if options.free.or(options.hole_mark).is_some() {
        refuse!("only a grid has marks for free cells and holes, and this is a graph ({input})");
    }
    Ok(graph)
}

fn by_shape(text: &str, options: Options) -> Result<ProblemBuilder> {
    let detection = graph::detect(text, options)?;
    if let Detection::Sure(input) = detection {
        return parse_graph(input, text, options);
    }
    let formats = Input::VARIANTS.iter().format(", ");
    match (detection, grid::parse(text, options)) {
        (Detection::Perhaps(input), Ok(_)) => {
            refuse!("the text can be read in several formats: choose with --input grid or --input {input}")
        }
        (Detection::Perhaps(input), Err(_)) => parse_graph(input, text, options),
        (Detection::SomeGraph, Err(Error::Input(_))) => {
            refuse!("names recur as in a graph, but in no form that is known; --input states the format: {formats}")
        }
        (_, Err(Error::Input(fault))) => {
            refuse!("{fault}\nThe text was taken for a grid; --input states its format: {formats}")
        }
        (_, grid) => grid,
    }
}

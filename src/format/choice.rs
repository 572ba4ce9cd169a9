//! Decides which format a problem's text is in.
//!
//! Some formats announce themselves. Otherwise the text is read in each that it looks like. If one gives
//! a problem, that is taken. If several do, the text is refused, since a silent misread would answer
//! another question. If none does, the fault is that of the likeliest.

use itertools::Itertools;

use super::{
    graph,
    grid::{self, Refusal},
    input::Input,
    model,
    source::Files,
};
use crate::problem::{Error, ProblemBuilder, Result, refuse};

/// What the user has said about the text.
#[derive(Clone, Copy)]
pub(super) enum Stated {
    Nothing,
    /// An option that only a board can have.
    Board,
    Format(Input),
}

pub(super) fn parse(text: &str, stated: Stated, files: Files, options: grid::Options) -> Result<ProblemBuilder> {
    if text.trim().is_empty() {
        refuse!("the file is empty");
    }
    let is_model = || !graph::is_dot(text) && model::is_model(text) && !grid::is_named_list(text);
    let input = match stated {
        Stated::Format(input) => Some(input),
        _ if is_model() => Some(Input::Model),
        _ => graph::announced(text),
    };
    match input {
        Some(Input::Model) => model::parse(text, files, options),
        Some(Input::Grid) => Ok(grid::parse(text, options)?),
        Some(_) if options.is_waypoints => {
            refuse!("waypoints are the numbers of a grid, and this is a graph; use --via")
        }
        Some(input) => graph::parse_as(input, text, options.budget),
        None if matches!(stated, Stated::Board) => Ok(grid::parse(text, options)?),
        None => choose(text, options),
    }
}

fn choose(text: &str, options: grid::Options) -> Result<ProblemBuilder> {
    let (mut valid, mut faults): (Vec<_>, Vec<_>) = graph::proposed(text, options.budget)
        .into_iter()
        .map(|(input, graph)| graph.map(|graph| (input, graph)))
        .partition_result();
    match grid::parse(text, options) {
        Ok(grid) => valid.insert(0, (Input::Grid, grid)),
        Err(Refusal::NotAGrid(fault)) => faults.push(Error::Input(format!(
            "{fault}\nThe text was taken for a grid; --input states its format: {}",
            Input::ALL.iter().format(", ")
        ))),
        Err(refusal) => faults.push(refusal.into()),
    }
    match valid.len() {
        0 => Err(faults.remove(0)),
        1 => Ok(valid.remove(0).1),
        _ => refuse!(
            "the text can be read in several formats: choose with {}",
            valid.iter().map(|(input, _)| format!("--input {input}")).format(" or ")
        ),
    }
}

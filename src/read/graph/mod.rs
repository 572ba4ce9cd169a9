//! Reads graphs.
//!
//! DOT, GraphML, JSON objects, DIMACS and TSPLIB have signatures. Lists and matrices have none, and a grid
//! may look like them, so `detect` judges them by their shape.

mod adjacency;
mod build;
mod columns;
mod counted;
mod detect;
mod dimacs;
mod dot;
mod edge_list;
mod evidence;
mod false_vertex;
mod graph6;
mod graphml;
mod json;
mod literal;
mod matrix;
mod named;
mod preamble;
#[cfg(test)]
mod properties;
mod rows;
mod stream;
#[cfg(test)]
mod tests;
mod tsplib;

use std::cell::LazyCell;

pub(super) use self::{detect::detect, dot::parse as of_dot, evidence::Detection};
pub(crate) use self::{graph6::of_line as of_graph6, stream::Stream};
use super::{Options, input::Input, word::Word};
use crate::{
    problem::ProblemBuilder,
    runtime::{Result, refuse},
};

pub(super) fn parse_as(input: Input, text: &str, options: Options) -> Result<ProblemBuilder> {
    let (budget, is_directed) = (options.budget, input == Input::Arcs);
    match input {
        // These two also state the direction of lists that leave it open.
        Input::Edges | Input::Arcs if literal::is_nested(text) => json::parse(text, Some(is_directed), budget),
        Input::Edges | Input::Arcs if adjacency::mark(text).is_some() => {
            adjacency::parse(text, Some(is_directed), options)
        }
        Input::Edges | Input::Arcs => edge_list::parse(text, is_directed, options),
        Input::Adjacency if literal::has_keys(text) => json::parse(text, None, budget),
        Input::Adjacency => adjacency::parse(text, None, options),
        Input::Json if !literal::has_keys(text) && matrix::detect(text, options)?.is_some() => {
            matrix::parse(text, options)
        }
        Input::Matrix => matrix::parse(text, options),
        _ if options.heading.is_some() => refuse!("--heading is for tables, and this is {input}"),
        Input::Json => json::parse(text, None, budget),
        Input::Graphml => graphml::parse(text, budget),
        Input::Graph6 => graph6::parse(text, budget),
        Input::Dot => dot::parse(text, budget),
        Input::Dimacs => dimacs::parse(text, budget),
        Input::Tsplib => tsplib::parse(text, budget),
        Input::Grid | Input::Model => refuse!("a {input} is no graph"),
    }
}

/// The format whose signature the text begins with.
pub(super) fn by_opening(text: &str) -> Option<Input> {
    match text.trim_start() {
        text if dot::is_dot(text) => Some(Input::Dot),
        text if text.starts_with('<') && text.contains("<graphml") => Some(Input::Graphml),
        text if text.starts_with(">>") => Some(Input::Graph6),
        text => literal::has_keys(text).then_some(Input::Json),
    }
}

/// The format that has one of the text's lines as its signature.
pub(super) fn by_lines(text: &str) -> Option<Input> {
    let has_section = LazyCell::new(|| text.to_uppercase().contains("_SECTION"));
    Word::lines(text).find_map(|line| {
        dimacs::is_announced_by(line)
            .then_some(Input::Dimacs)
            .or(tsplib::is_announced_by(line, || *has_section).then_some(Input::Tsplib))
    })
}

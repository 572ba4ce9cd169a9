//! Reads graphs.
//!
//! DIMACS, TSPLIB and DOT announce themselves. An edge list, an adjacency matrix and graph6 do not,
//! and a grid may look like them, so each is only [`proposed`] for a text that is plausible as one.

mod build;
mod counted;
mod dimacs;
mod dot;
mod edge_line;
mod edge_list;
mod graph6;
mod matrix;
mod named;
#[cfg(test)]
mod properties;
mod stream;
#[cfg(test)]
mod tests;
mod tsplib;

use std::cell::LazyCell;

pub(super) use self::dot::is_dot;
pub(crate) use self::{graph6::of_line as of_graph6, stream::Stream};
use super::{input::Input, word::Word};
use crate::problem::{Budget, ProblemBuilder, Result, refuse};

/// A format that a text looks like, and the graph or the fault that it gives.
pub(super) type Proposal = (Input, Result<ProblemBuilder>);

pub(super) fn parse_as(input: Input, text: &str, budget: &Budget) -> Result<ProblemBuilder> {
    match input {
        Input::Edges | Input::Arcs => edge_list::parse(text, input == Input::Arcs, budget),
        Input::Matrix => matrix::parse(text, budget),
        Input::Graph6 => graph6::parse(text, budget),
        Input::Dot => dot::parse(text, budget),
        Input::Dimacs => dimacs::parse(text, budget),
        Input::Tsplib => tsplib::parse(text, budget),
        Input::Grid | Input::Model => refuse!("a {input} is no graph"),
    }
}

pub(super) fn announced(text: &str) -> Option<Input> {
    let has_section = LazyCell::new(|| text.to_uppercase().contains("_SECTION"));
    let by_line = |line| {
        dimacs::is_announced_by(line)
            .then_some(Input::Dimacs)
            .or(tsplib::is_announced_by(line, || *has_section).then_some(Input::Tsplib))
    };
    if is_dot(text) { Some(Input::Dot) } else { Word::lines(text).find_map(by_line) }
}

pub(super) fn proposed(text: &str, budget: &Budget) -> Vec<Proposal> {
    let proposals = [
        (Input::Graph6, graph6::propose(text, budget)),
        (Input::Matrix, matrix::propose(text, budget)),
        (Input::Edges, edge_list::propose(text, budget)),
    ];
    proposals.into_iter().filter_map(|(input, graph)| Some((input, graph?))).collect()
}

/// Reads a text that is known to be some graph.
pub(super) fn parse(text: &str, budget: &Budget) -> Result<ProblemBuilder> {
    match announced(text) {
        Some(input) => parse_as(input, text, budget),
        None => {
            let likeliest = proposed(text, budget).into_iter().map(|(_, graph)| graph).min_by_key(Result::is_err);
            likeliest.unwrap_or_else(|| parse_as(Input::Edges, text, budget))
        }
    }
}

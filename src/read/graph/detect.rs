//! Judges by its shape whether a text without a signature is a graph.
//!
//! A graph names its vertices again and again. A grid repeats only its marks, and perhaps one mistyped clue.

use std::borrow::Cow;

use itertools::Itertools;

use super::{
    adjacency::{self, Form, Lists},
    columns::Columns,
    edge_list,
    evidence::{Detection, MANY_RECURRING, is_name, is_zero, of_pairs},
    graph6, json, literal, matrix, preamble,
    rows::{Row, Syntax, TOP_ROWS, beginning, is_word},
};
use crate::{
    read::{Options, input::Input},
    runtime::{Result, plain_number, refuse},
};

pub(in crate::read) fn detect(text: &str, options: Options) -> Result<Detection> {
    let top = beginning(text);
    if text.trim().lines().filter(|line| !line.trim().is_empty()).take(2).all(|line| graph6::is_graph(line.as_bytes()))
    {
        return Ok(Detection::Perhaps(Input::Graph6));
    }
    if let Some(detection) = matrix::detect(text, options)? {
        return Ok(detection);
    }
    let words = top.split(|c: char| !c.is_alphanumeric()).filter(|word| is_name(word) && !is_zero(word)).counts();
    let recurring = words.values().filter(|&&count| count > 1).count();
    let is_some_graph = recurring >= MANY_RECURRING
        && 2 * (words.len() - recurring) < words.values().sum()
        && !top.contains(['|', '│']);
    let otherwise = if is_some_graph { Detection::SomeGraph } else { Detection::NoGraph };
    if literal::is_nested(text) {
        return Ok(if recurring > 0 { json::detect(text, options.budget)? } else { None }.unwrap_or(otherwise));
    }

    let syntax = Syntax::of(top);
    let mut rows = edge_list::rows(top, syntax).map_while(Result::ok).collect_vec();
    if let Some(heading) = rows.iter().take(TOP_ROWS).position(edge_list::has_blank_corner) {
        rows[heading..].iter_mut().for_each(|row| _ = row.fields.remove(0));
    }
    // networkx puts the time in a comment above adjacency lists, and none above edges.
    if text.starts_with('#') && top.lines().nth(1).is_some_and(|line| line.starts_with("# GMT ")) {
        return Ok(Detection::Sure(Input::Adjacency));
    }
    if recurring > 1 && adjacency::mark(top).is_some() {
        Lists::read(text, options)?.refuse_unclear_direction()?;
        return Ok(Detection::Sure(Input::Adjacency));
    }
    let has_heading = rows.iter().take(TOP_ROWS).tuple_windows().any(|(heading, next)| {
        let is_vertex = |column| next.fields.get(column).is_some_and(|name: &Cow<str>| is_name(name));
        Columns::named(&heading.fields).is_some_and(|columns| is_vertex(columns.from) && is_vertex(columns.to))
    });
    // A fault in the second row of CSV leaves only the heading, and must still be reported as a graph's.
    let is_only_heading = matches!(&rows[..], [row] if row.fields.iter().all(|name| is_name(name)) && Columns::named(&row.fields).is_some());
    if has_heading || is_only_heading || syntax.has_arrows() || preamble::direction(top).is_some() {
        return Ok(Detection::Sure(Input::Edges));
    }
    if recurring > 1 && are_adjacency_lists(text, &rows, options)? {
        return Ok(Detection::Sure(Input::Adjacency));
    }
    // A wide row of numbers is a grid's.
    let is_edge = |row: &&Row| match &row.fields[..] {
        [_, _] | [_, _, _] => true,
        [from, to, ..] => [from, to].iter().all(|name| is_word(name) && is_name(name)),
        _ => false,
    };
    let edges = rows.iter().filter(is_edge).collect_vec();
    if 2 * edges.len() < rows.len() {
        return Ok(otherwise);
    }
    let numbers = |row: &Row| row.fields.iter().filter_map(|field| plain_number(field)).collect::<Vec<usize>>();
    let has_size = rows.split_first().is_some_and(|(first, rest)| match (first.fields.len(), &numbers(first)[..]) {
        (1, [_]) => true,
        (2, &[vertices, edges]) => edges == rest.len() && rest.iter().flat_map(numbers).all(|end| end <= vertices),
        _ => false,
    });
    let pairs = edges.iter().map(|row| [&row.fields[0], &row.fields[1]]).collect_vec();
    let has_weights = edges.iter().any(|row| row.fields.get(2).is_some_and(|field| !field.starts_with('{')));
    Ok(of_pairs(&pairs, has_weights, has_size, Input::Edges).unwrap_or(otherwise))
}

/// Whether each vertex begins one row, and the rows cannot be edges with weights.
fn are_adjacency_lists(text: &str, rows: &[Row], options: Options) -> Result<bool> {
    let is_list = |row: &Row| row.fields.iter().all(|name| is_name(name)) && row.fields.iter().all_unique();
    let widths = rows.iter().map(|row| row.fields.len()).sorted_unstable().dedup().collect_vec();
    if widths.last() < Some(&3) || !rows.iter().all(is_list) || !rows[1..].iter().map(|row| &row.fields[0]).all_unique()
    {
        return Ok(false);
    }
    let Ok(lists) = Lists::read(text, options) else { return Ok(false) };
    match widths[..] {
        _ if lists.sources.len() != lists.graph.len() => Ok(false),
        _ if lists.form() == Form::Symmetric => Ok(true),
        [3] => Ok(false),
        // A size above edges with weights.
        [_, 3] if rows[1..].iter().all(|row| row.fields.len() == 3) => Ok(false),
        [_] | [1 | 2, 3] => {
            refuse!(
                "these could be edges with weights or adjacency lists: choose with --input edges or --input adjacency"
            )
        }
        _ => Ok(true),
    }
}

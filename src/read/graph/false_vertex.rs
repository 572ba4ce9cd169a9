//! Refuses a name that may be no vertex: another one with a comment or a weight, a keyword, or a mark of the end.
//!
//! Such a name would add a vertex that no tour can pass, and so give a false "No tour exists".

use std::{cell::LazyCell, collections::HashSet};

use itertools::Itertools;

use super::{
    named::NamedGraph,
    rows::{Syntax, number},
};
use crate::{
    problem::Site,
    read::word::fault,
    runtime::{Result, quoted, refuse},
};

/// The words that begin each line in many home-made formats, as in `edge 1 2`.
const KEYWORDS: [&str; 4] = ["edge", "arc", "vertex", "node"];
const END_MARKS: [&str; 4] = ["0", "-1", "NULL", "None"];

fn words(name: &str) -> Vec<&str> {
    name.split([' ', '\t', ',', ':', '(', '[']).filter(|word| !word.is_empty()).collect()
}

/// `unquoted_names` are the names that came without quotes, each with its first line.
pub(super) fn refuse_in_edges(
    text: &str,
    syntax: Syntax,
    graph: &NamedGraph,
    unquoted_names: &[(Site, &str)],
) -> Result<()> {
    let (names, is_joined) = (graph.names(), matches!(syntax, Syntax::Joined(_)));
    let is_vertex = |name: &str| graph.has(name.trim());
    let (mut degrees, mut is_head) = (vec![0usize; names.len()], vec![false; names.len()]);
    for (tail, head) in graph.pairs() {
        degrees[tail as usize] += 1;
        degrees[head as usize] += 1;
        is_head[head as usize] = true;
    }
    let folded = |name: &str| name.trim_end_matches('.').to_lowercase();
    let recurring = LazyCell::new(|| {
        names
            .iter()
            .zip(&degrees)
            .filter(|(_, degree)| **degree > 1)
            .map(|(name, _)| folded(name))
            .collect::<HashSet<_>>()
    });
    let are_columns_apart = LazyCell::new(|| !graph.has_tail_as_head());
    let is_one_word =
        LazyCell::new(|| names.len() > 3 && names.iter().filter(|name| number(name).is_none()).count() == 1);
    let is_in_two_parts = LazyCell::new(|| text.starts_with(|c: char| c.is_ascii_digit()) && text.contains("\n#\n"));
    for &(site, line) in unquoted_names {
        let (name, degree) = (names[site as usize], degrees[site as usize]);
        let bare = name.trim_start_matches(['#', '%']);
        let cause = match words(name)[..] {
            _ if bare != name && (is_vertex(bare) || bare.starts_with(' ')) => "a comment",
            _ if name.split_once(" #").is_some_and(|(vertex, note)| is_vertex(vertex) || note.starts_with(' ')) => {
                "a vertex and a comment"
            }
            _ if name.strip_suffix(".0").is_some_and(is_vertex) => "a whole number that is spelled in two ways",
            [first, .., last]
                if is_joined
                    && is_vertex(first)
                    && (is_vertex(last) || number(last).is_some() || name.ends_with([')', ']'])) =>
            {
                "a vertex and a weight or a label, or several vertices"
            }
            [first, operator, _]
                if !is_joined && operator.ends_with(['-', '>']) && (is_vertex(first) || *are_columns_apart) =>
            {
                "an edge"
            }
            _ if KEYWORDS.iter().any(|word| word.eq_ignore_ascii_case(name)) && !is_head[site as usize] => {
                "a keyword, which an edge list has none of"
            }
            _ if END_MARKS.contains(&name)
                && degree == 2
                && text.trim_end().ends_with(line)
                && words(line).iter().all_equal() =>
            {
                "a mark of the end"
            }
            _ if degree != 1 || number(name).is_some() => continue,
            _ if name.chars().count() > 2 && recurring.contains(&folded(name)) => "a misspelling of another vertex",
            _ if *is_one_word && text.trim_end().ends_with(line) => "a footer",
            _ if *is_in_two_parts => "a label in the Trivial Graph Format, which is not read",
            _ => continue,
        };
        let cause = format!("{} could be {cause}: correct it, or put it in quotes if it is a name", quoted(name));
        return Err(fault(text, line, cause));
    }
    Ok(())
}

/// Only a neighbour without a list of its own can be a false vertex.
pub(super) fn refuse_in_lists(graph: &NamedGraph, sources: &[Site]) -> Result<()> {
    let names = graph.names();
    let has_list: HashSet<&str> = sources.iter().map(|&source| names[source as usize]).collect();
    let last_words: HashSet<&str> = has_list.iter().filter_map(|source| Some(source.rsplit_once(' ')?.1)).collect();
    let mentions = |site| graph.pairs().filter(|&(_, head)| head == site).count();
    for (name, site) in names.iter().zip(0..).filter(|(name, _)| !has_list.contains(*name)) {
        let cause = match words(name)[..] {
            _ if !name.contains(char::is_alphanumeric) => "a separator",
            [first, _, ..] if has_list.contains(first) => "a vertex and a weight, or several vertices",
            [first, ..] if last_words.contains(first) => "a part of another name",
            _ if END_MARKS.contains(name) && mentions(site) >= sources.len() => "a mark of each list's end",
            _ => continue,
        };
        refuse!(
            "in these adjacency lists, {} could be {cause}: correct it, or give it a list of its own",
            quoted(name)
        );
    }
    Ok(())
}

//! What stands above an edge list and says something about the graph: its direction and its size.
//!
//! A size line is `N` vertices, `N M` with the number of edges, or Matrix Market's `N N M`. It is a size only if
//! the edges bear it out and it could not be an edge itself. All N vertices then exist.

use std::collections::VecDeque;

use itertools::Itertools;

use super::{
    build,
    named::NamedGraph,
    rows::{Row, is_comment},
};
use crate::runtime::{Budget, Result, plain_number, plural, refuse};

pub(super) const CHOICE: &str = "choose with --heading yes or --heading no";

/// The words of each comment on top, and of a title that is only a direction, in lower case.
fn comments(text: &str) -> impl Iterator<Item = Vec<String>> {
    let is_title = |line: &str| ["directed", "directed graph"].iter().any(|title| title.eq_ignore_ascii_case(line));
    let lines =
        text.lines().map(str::trim).take_while(move |line| line.is_empty() || is_comment(line) || is_title(line));
    lines.map(|line| {
        line.split(|c: char| !c.is_alphanumeric())
            .filter(|word| !word.is_empty())
            .take(40)
            .map(str::to_lowercase)
            .collect()
    })
}

/// Whether the comments say that the graph is directed, as those of SNAP, KONECT and Matrix Market do.
pub(super) fn direction(text: &str) -> Option<bool> {
    comments(text).find_map(|words| match words.iter().map(String::as_str).collect_vec()[..] {
        ["matrixmarket", .., symmetry] => Some(symmetry == "general"),
        ["directed", "false" | "no", ..] | ["undirected" | "sym", ..] => Some(false),
        ref words if words.iter().any(|word| ["not", "non", "undirected"].contains(word)) => None,
        ["directed" | "asym", ..] | [.., "directed"] => Some(true),
        ref words => {
            words.windows(2).any(|pair| matches!(pair, ["directed", "graph" | "network" | "edges"])).then_some(true)
        }
    })
}

/// Holds the graph to the size in its comments: SNAP's `Nodes: N Edges: M`, or KONECT's `M N N`.
pub(super) fn take_stated_size(text: &str, graph: &mut NamedGraph, budget: &Budget) -> Result<()> {
    let stated = comments(text).find_map(|words| match words.iter().map(String::as_str).collect_vec()[..] {
        ["nodes", vertices, "edges", edges] => plain_number(vertices).zip(plain_number(edges)),
        [edges, vertices, again] if vertices == again => plain_number(vertices).zip(plain_number(edges)),
        _ => None,
    });
    let Some((vertices, edges)): Option<(usize, usize)> = stated else { return Ok(()) };
    let listed = graph.edge_count();
    if listed < edges {
        refuse!(
            "a comment states {}, but the file has {listed}; unless it is cut short, delete the comment",
            plural(edges, "edge")
        );
    }
    if graph.len() < vertices && !fill(graph, vertices, budget)? {
        refuse!(
            "a comment states {vertices} vertices, but the edges have {}; delete it if the others do not count",
            graph.len()
        );
    }
    Ok(())
}

/// The first number of the vertices, which is 0 if the edges have it and else 1, and the size that they then need.
/// `None` for vertices with names.
fn numbering(graph: &NamedGraph) -> Option<(usize, usize)> {
    let used = graph.numbers()?;
    let base = usize::from(!used.contains(&0));
    Some((base, used.iter().max().map_or(0, |most| most.saturating_add(1 - base))))
}

/// Adds the vertices that no edge has, and tells whether their numbers are known.
fn fill(graph: &mut NamedGraph, vertices: usize, budget: &Budget) -> Result<bool> {
    let Some((base, _)) = numbering(graph).filter(|&(_, needed)| needed <= vertices) else { return Ok(false) };
    build::afford(vertices, graph.edge_count(), budget)?;
    (base..base + vertices).for_each(|number| _ = graph.vertex(number.to_string().into()));
    Ok(true)
}

/// The numbers of a first row that could be a size. The number of edges may be the next row, which is then taken.
pub(super) fn size_line(first: &Row, below: &mut VecDeque<Row>) -> Option<Vec<usize>> {
    let words = first.line.split([' ', '\t', ',', ';']).filter(|word| !word.is_empty());
    let mut size: Vec<usize> = words.map(plain_number).collect::<Option<_>>()?;
    let lone_number = |row: &Row| plain_number::<usize>(&row.fields[0]).filter(|_| row.fields.len() == 1);
    if size.len() == 1 {
        size.extend(below.pop_front_if(|row| lone_number(row).is_some()).as_ref().and_then(lone_number));
    }
    [1, size.len()].contains(&first.fields.len()).then_some(size)
}

/// Says what the line is, unless it is an edge. `is_stated` means that the user has said that it is none.
pub(super) fn take_size_line(
    numbers: &[usize],
    is_unlike_an_edge: bool,
    is_stated: bool,
    graph: &mut NamedGraph,
    budget: &Budget,
) -> Result<Option<&'static str>> {
    let (listed, numbering) = (graph.edge_count(), numbering(graph));
    let (vertices, edges) = match *numbers {
        [vertices, columns, edges] if vertices == columns => (vertices, Some(edges)),
        _ => (numbers[0], numbers.get(1).copied()),
    };
    let (base, needed) = numbering.unwrap_or((1, graph.len()));
    let fits = needed == vertices || (numbering.is_some() && needed < vertices);
    let is_counted = edges.is_none_or(|edges| edges == listed);

    // Read as an edge, the line would be a loop, put numbers among names, or leave the only gap in the numbering.
    let ends = [vertices, *numbers.get(1).unwrap_or(&vertices)];
    let is_known = ends.map(|end| graph.has(&end.to_string()));
    let new_vertices = is_known.iter().filter(|&&is_known| !is_known).count();
    let leaves_a_gap = needed == graph.len() && ends[0].max(ends[1]) >= (base + needed).saturating_add(new_vertices);
    let is_among_names = numbering.is_none() && new_vertices == 2;
    let is_no_edge = is_unlike_an_edge || (listed > 0 && (ends[0] == ends[1] || is_among_names || leaves_a_gap));

    match edges {
        _ if is_stated && !fits => return Ok(Some("heading")),
        _ if is_stated => {}
        None if !fits => refuse!("the first line states {vertices} vertices, but the edges have {needed}"),
        None if vertices == listed && needed < vertices => refuse!(
            "{vertices} could be the size or the number of edges: delete it, or keep it as the size with --heading yes"
        ),
        None => {}
        Some(0) if listed == 0 && vertices > 0 => {}
        Some(_) if fits && is_counted && is_no_edge => {}
        Some(edges) if fits && is_no_edge && edges.checked_mul(2) == Some(listed) => {}
        Some(_) if fits && is_counted => refuse!("the first line could be the size or an edge: {CHOICE}"),
        Some(edges) if fits && is_no_edge && edges > 0 && vertices <= 2 * graph.len() + 1 => refuse!(
            "as a size, the first line states {}, but the file has {listed}; unless it is cut short, {CHOICE}",
            plural(edges, "edge")
        ),
        Some(_) if is_among_names || (is_unlike_an_edge && new_vertices > 0) => {
            refuse!("the first line is no size that the edges bear out, and is unlike them: {CHOICE}")
        }
        Some(_) => return Ok(None),
    }
    if graph.len() < vertices {
        fill(graph, vertices, budget)?;
    }
    Ok(Some("size line"))
}

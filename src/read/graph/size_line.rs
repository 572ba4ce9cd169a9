//! Judges the numbers on top of an edge list: `N` vertices, `N M` with the number of edges, or `N N M`.
//!
//! They are a size only if the edges bear them out and they could not be an edge themselves.

use super::{build, named::Named};
use crate::{
    problem::Layout,
    runtime::{Budget, Result, plural, refuse},
};

const CHOICE: &str = "choose with --heading yes or --heading no";

/// Says what the line is, unless it is an edge. With a size, all N vertices exist, from 0 if the edges have a 0.
pub(super) fn take(
    numbers: &[usize],
    is_unlike_an_edge: bool,
    is_stated: bool,
    graph: &mut Named,
    budget: &Budget,
) -> Result<Option<&'static str>> {
    let (listed, used) = (graph.edges.len() + graph.arcs.len(), graph.numbers());
    let (vertices, edges) = match *numbers {
        [vertices, columns, edges] if vertices == columns => (vertices, Some(edges)),
        _ => (numbers[0], numbers.get(1).copied()),
    };
    let base = usize::from(used.as_ref().is_none_or(|used| !used.contains(&0)));
    let needed =
        used.as_ref().map_or(graph.len(), |used| used.iter().max().map_or(0, |most| most.saturating_add(1 - base)));
    let fits = if used.is_some() { needed <= vertices } else { needed == vertices };
    let is_counted = edges.is_none_or(|edges| edges == listed);

    // Read as an edge, the line would be a loop, put numbers among names, or leave the only gap in the numbering.
    let ends = [vertices, *numbers.get(1).unwrap_or(&vertices)];
    let is_known = ends.map(|end| graph.has(&end.to_string()));
    let new_vertices = is_known.iter().filter(|&&is_known| !is_known).count();
    let leaves_a_gap = needed == graph.len() && ends[0].max(ends[1]) >= (base + needed).saturating_add(new_vertices);
    let is_among_names = used.is_none() && new_vertices == 2;
    let is_no_edge = is_unlike_an_edge || (listed > 0 && (ends[0] == ends[1] || is_among_names || leaves_a_gap));
    let is_repeated = || needed == vertices && graph.has_edge(&ends[0].to_string(), &ends[1].to_string());

    match edges {
        _ if is_stated && !fits => return Ok(Some("heading")),
        _ if is_stated => {}
        None if !fits => refuse!("the first line states {vertices} vertices, but the edges have {needed}"),
        None if vertices == listed && needed < vertices => refuse!(
            "{vertices} could be the size or the number of edges: delete it, or keep it as the size with --heading yes"
        ),
        None => {}
        Some(0) if listed == 0 && vertices > 0 => {}
        Some(_) if fits && is_counted && (is_no_edge || is_repeated()) => {}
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
    if used.is_some() && graph.len() < vertices {
        Layout::of_vertices(vertices).check_size()?;
        build::afford(vertices, listed, budget)?;
        (base..base + vertices).for_each(|number| _ = graph.vertex(number.to_string().into()));
    }
    Ok(Some("size line"))
}

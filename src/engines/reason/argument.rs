//! Weighs a proposed cut or shortage, and puts a sound one into words.

use std::collections::{HashMap, HashSet};

use itertools::Itertools;

use crate::{
    answer::{Reason, ReasonKind, Weights},
    check,
    constraints::Graph,
    problem::{Problem, Site, Vertex},
    runtime::{Budget, Error, Result, plural},
};

/// How many parts a tour can join through `removed` cells, of which `ends` are fixed ends.
pub(super) fn joinable(problem: &Problem, removed: usize, ends: usize) -> usize {
    if problem.is_closed() { removed.max(1) } else { removed + 1 - ends }
}

/// Says whether every tour plainly visits a vertex.
pub(super) fn requiredness(graph: &Graph) -> impl Fn(Vertex) -> bool {
    let is_required = graph.problem.requiredness();
    move |vertex| is_required(graph.site(vertex))
}

/// The cells of an open tour that have one move and are not given ends, in order. Each can only be an
/// end. It joins no parts, so a cut is stronger without it.
pub(super) fn dead_ends(graph: &Graph) -> Vec<Vertex> {
    let ends = graph.fixed_ends();
    let is_dead_end = |vertex: &Vertex| graph.moves.degree(*vertex) == 1 && !ends.contains(vertex);
    graph.moves.vertices().filter(|_| !graph.problem.is_closed()).filter(is_dead_end).collect()
}

/// The cut of no cells, if the required ones lie in several parts.
pub(super) fn disconnected(graph: &Graph, budget: &Budget) -> Result<Option<Reason>> {
    let (problem, is_required) = (&graph.problem, requiredness(graph));
    let parts = check::parts(problem, &[], budget, |_, _| ())?;
    let text = match graph.moves.vertices().find(|&vertex| graph.moves.degree(vertex) == 0 && is_required(vertex)) {
        Some(lonely) => format!(
            "No move leads to or from {}, so it is cut off from the other cells.",
            named(problem, &[graph.site(lonely)])
        ),
        None => format!("{}, and a tour stays in one.", parted(problem, 0, parts)),
    };
    Ok((parts > 1).then(|| Reason::argued(problem, ReasonKind::Cut, Vec::new(), text)))
}

/// The clause that says how many parts a cut of so many cells leaves.
pub(crate) fn parted(problem: &Problem, removed: usize, parts: usize) -> String {
    let cells = problem.layout().nouns().1;
    let subject = match (problem.has_optional_cells(), removed) {
        (false, 0) => format!("The {cells} fall into"),
        (false, _) => "The rest falls into".into(),
        (true, 0) => format!("The {cells} that a tour must visit lie in"),
        (true, _) => format!("The {cells} that a tour must visit then lie in"),
    };
    format!("{subject} {parts} parts with no move between them")
}

/// The cut argument for cells that are known to make one.
pub(super) fn cut(graph: &Graph, removed: impl IntoIterator<Item = Vertex>, budget: &Budget) -> Result<Reason> {
    let (problem, removed) = (&graph.problem, graph.sites(removed.into_iter().sorted()));
    let parts = check::parts(problem, &removed, budget, |_, _| ())?;
    let text = format!(
        "Remove {}. {}. {}",
        named(problem, &removed),
        parted(problem, removed.len(), parts),
        bound(problem, &removed)
    );
    Ok(Reason::argued(problem, ReasonKind::Cut, removed, text))
}

/// The sentence that says how many parts a tour can join through the removed cells.
fn bound(problem: &Problem, removed: &[Site]) -> String {
    let ends = problem.fixed_ends().iter().filter(|end| removed.contains(end)).count();
    let (tour, cells) = (if problem.is_closed() { "A closed tour" } else { "A tour" }, plural(removed.len(), "cell"));
    let clause = ["", ", one of them an end of the tour,", ", two of them the ends of the tour,"][ends];
    let most = joinable(problem, removed.len(), ends);
    format!(
        "{tour} passes from part to part only through a removed cell, so with {cells}{clause} it can join at most {most}."
    )
}

/// The shortage argument, if the required ones of the cells make one. Of cells that are a move apart, the first is kept.
pub(super) fn shortage(graph: &Graph, proposed: &[Vertex]) -> Option<Reason> {
    let (problem, ends) = (&graph.problem, graph.fixed_ends());
    let moves_at = |vertex| 2 - usize::from(ends.contains(&vertex));
    let (mut needy, mut asked) = (HashSet::new(), HashMap::new());
    let is_required = requiredness(graph);
    for &vertex in proposed.iter().filter(|&&vertex| is_required(vertex)) {
        if !asked.contains_key(&vertex) && needy.insert(vertex) {
            graph.moves.of(vertex).iter().for_each(|&giver| *asked.entry(giver).or_insert(0) += 1);
        }
    }
    let demand =
        needy.iter().map(|&vertex| moves_at(vertex)).sum::<usize>().saturating_sub(graph.problem.free_end_count());
    let supply: usize = asked.iter().map(|(&giver, &asked)| moves_at(giver).min(asked)).sum();
    if demand <= supply || graph.len() == 1 {
        return None;
    }
    let (needy, givers) = (graph.sites(needy.into_iter().sorted()), graph.sites(asked.into_keys().sorted()));
    let (cells, neighbours) = (named(problem, &needy), named(problem, &givers));
    let at_an_end = if problem.is_closed() { "" } else { ", or one at an end" };
    let which = if problem.has_optional_cells() { " that it must visit" } else { "" };
    let text = if needy.len() == 1 {
        format!(
            "A tour uses two moves at each cell{which}{at_an_end}. But {cells} needs {demand} and can have only {supply}, through {neighbours}."
        )
    } else {
        format!(
            "A tour uses two moves at each cell{which}{at_an_end}. No two of {cells} are a move apart, so together they need at least {demand} moves. \
             All their moves lead to {neighbours}, which can take only {supply} of them."
        )
    };
    Some(Reason::argued(problem, ReasonKind::Shortage, needy, text))
}

/// The cut or the shortage that some cells make, if they make one.
pub(crate) fn cut_or_shortage(graph: &Graph, cells: &[Vertex], budget: &Budget) -> Result<Option<Reason>> {
    match check::reason(
        &graph.problem,
        ReasonKind::Cut,
        &graph.sites(cells.iter().copied()),
        &Weights::default(),
        budget,
    ) {
        Ok(()) => cut(graph, cells.iter().copied(), budget).map(Some),
        Err(Error::Rejected(_)) => Ok(shortage(graph, cells)),
        Err(limit) => Err(limit),
    }
}

/// "the cell 1,2", "the cells 1,2 and 2,1", or the first few of many.
pub(crate) fn named(problem: &Problem, sites: &[Site]) -> String {
    const MOST_NAMED: usize = 8;
    let (one, many) = problem.layout().nouns();
    let list = |sites: &[Site]| problem.cell_list(sites);
    match sites {
        [] => format!("no {one}"),
        [_] => format!("the {one} {}", list(sites)),
        _ if sites.len() > MOST_NAMED => format!("{} {many} ({}; …)", sites.len(), list(&sites[..3])),
        [most @ .., last] => format!("the {many} {} and {}", list(most), problem.cell(*last)),
    }
}

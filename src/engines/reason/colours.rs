//! Colour counts. Where every move changes colour, removing one colour leaves single cells.

use std::cmp::Ordering;

use itertools::{Itertools, iproduct};

use super::argument::{dead_ends, joinable};
use crate::{
    answer::{Reason, ReasonKind},
    constraints::Graph,
    problem::{Problem, Site},
    runtime::{Budget, Result},
};

/// Counts the light and dark squares. This needs no move graph, so it suits any size of board.
pub(crate) fn by_square_colours(problem: &Problem, budget: &Budget) -> Result<Option<Reason>> {
    match problem.geometry().chequering() {
        Some(is_dark) => count(problem, is_dark, ["light", "dark"], &[], budget),
        None => Ok(None),
    }
}

/// Counts the squares' colours, or else the two that the moves themselves give the cells, and heeds dead ends.
pub(super) fn by_move_colours(graph: &Graph, colours: Option<&[bool]>, budget: &Budget) -> Result<Option<Reason>> {
    let (problem, dead_ends) = (&graph.problem, || graph.sites(dead_ends(graph)));
    match (problem.geometry().chequering(), colours) {
        (Some(is_dark), _) => count(problem, is_dark, ["light", "dark"], &dead_ends(), budget),
        (None, Some(colours)) => {
            count(problem, |site| colours[graph.vertex(site) as usize], ["red", "blue"], &dead_ends(), budget)
        }
        (None, None) => Ok(None),
    }
}

fn count(
    problem: &Problem,
    colour_of: impl Fn(Site) -> bool,
    names: [&'static str; 2],
    dead_ends: &[Site],
    budget: &Budget,
) -> Result<Option<Reason>> {
    let (mut cells, mut required, is_required) = ([0, 0], [0, 0], problem.requiredness());
    for site in problem.sites() {
        budget.poll(site as usize)?;
        let colour = usize::from(colour_of(site));
        cells[colour] += 1;
        required[colour] += usize::from(is_required(site));
    }
    let is_cut = |&(spared, colour): &(&[Site], bool)| {
        let of_colour = |sites: &[Site]| sites.iter().filter(|&&site| colour_of(site) == colour).count();
        required[usize::from(!colour)]
            > joinable(problem, cells[usize::from(colour)] - of_colour(spared), of_colour(&problem.fixed_ends()))
    };
    let Some((spared, colour)) = iproduct!([&[], dead_ends], [false, true]).find(is_cut) else { return Ok(None) };
    let removed = usize::from(colour);
    budget.afford((size_of::<Site>() * cells[removed]) as u64, "the list of the cut's cells")?;
    let mut sites = Vec::with_capacity(cells[removed]);
    for site in problem.sites() {
        budget.poll(site as usize)?;
        sites.extend((colour_of(site) == colour && spared.binary_search(&site).is_err()).then_some(site));
    }
    let is_of_colour = |site: &Site| colour_of(*site) == colour;
    let ends = problem.fixed_ends().into_iter().chain(spared.iter().copied()).filter(is_of_colour).collect_vec();
    let text = match problem.has_optional_cells() {
        true => with_optional_cells(
            problem,
            [required[1 - removed], cells[removed]],
            [names[1 - removed], names[removed]],
            &ends,
        ),
        false => in_words(problem, cells, names, removed, &ends),
    };
    Ok(Some(Reason { colour: Some(names[removed]), ..Reason::argued(problem, ReasonKind::Cut, sites, text) }))
}

/// The count as people give it, with no word of removing cells. A tour would have to end at each of
/// `ends`, which have the colour that the cut removes.
fn in_words(problem: &Problem, cells: [usize; 2], names: [&str; 2], removed: usize, ends: &[Site]) -> String {
    let ([one, other], kept) = (names, 1 - removed);
    let counts = format!("{} {one} and {} {other} {}", cells[0], cells[1], problem.layout().nouns().1);
    if problem.is_closed() {
        return format!(
            "Every move changes colour, so a closed tour has as many of one colour as of the other. But there are {counts}."
        );
    }
    if cells[0].abs_diff(cells[1]) > 1 {
        return format!(
            "Every move changes colour, so a tour has at most one more of one colour than of the other. But there are {counts}."
        );
    }
    let need = match cells[kept].cmp(&cells[removed]) {
        Ordering::Greater => format!("must start and end on {}", names[kept]),
        Ordering::Equal => "must start and end on different colours".into(),
        Ordering::Less => format!("has its two ends on {}", names[removed]),
    };
    let culprits = match &ends.iter().take(3).map(|&end| described(problem, end)).collect_vec()[..] {
        [end] => format!("{end} is"),
        [first, second] => format!("{first} and {second} are both"),
        three => format!("{} are all", three.join(" and ")),
    };
    format!("Every move changes colour, so with {counts} a tour {need}. But {culprits} {}.", names[removed])
}

/// The count of the required cells of one colour against all those of the other, of which `ends` can part no two.
fn with_optional_cells(
    problem: &Problem,
    [required, all]: [usize; 2],
    [one, other]: [&str; 2],
    ends: &[Site],
) -> String {
    let (cell, cells) = problem.layout().nouns();
    let (needed, tour) = if problem.is_closed() { (required, "closed tour") } else { (required - 1, "tour") };
    let besides = match ends {
        [] => String::new(),
        [_] | [_, _] => format!(", besides {}", ends.iter().map(|&end| described(problem, end)).format(" and ")),
        _ => format!(", besides {} where a tour can only end", ends.len()),
    };
    let left = match all - ends.len() {
        0 => "there is none".into(),
        1 => "there is only 1".into(),
        left => format!("there are only {left}"),
    };
    format!(
        "Every move changes colour, so a {tour} has a {other} {cell} between any two {one} ones. \
         It must visit {required} {one} {cells}, which takes {needed} {other}. But {left}{besides}."
    )
}

fn described(problem: &Problem, end: Site) -> String {
    let given = [(problem.pinned_at(0), "start"), (problem.last(), "end")];
    let role = given.into_iter().find(|&(site, _)| site == Some(end)).map_or("dead end", |(_, role)| role);
    format!("the {role} at {}", problem.cell(end))
}

//! Finding short arguments that no tour exists.
//!
//! Each finder proposes sets of cells, and `argument` keeps and words those that prove something.
//! All but the search on tiny problems and that for `weights` take near-linear time. Finding nothing proves nothing.
//!
//! Only the cells that the problem plainly requires need anything. The compiler may know of more, but the checker does not.

mod argument;
mod clues;
mod colours;
mod cut_vertex;
pub(crate) mod directed;
mod remaining;
mod small_cuts;
mod tight_sets;
mod weak_cells;
mod weights;

pub(crate) use argument::{cut_or_shortage, named, parted};
pub(crate) use clues::by_successive_clues;
pub(crate) use colours::by_square_colours;
pub(crate) use remaining::of_remainder;
pub(crate) use weights::{as_weights, by_weights, one_trees::by_one_trees};

use crate::{
    answer::{Reason, ReasonKind},
    check,
    constraints::{Colouring, Cover, Graph},
    problem::Problem,
    runtime::{Budget, Result},
};

type Finder<'a> = &'a dyn Fn() -> Result<Option<Reason>>;

/// Looks at the move graph, for the simplest argument first.
pub(crate) fn in_graph(graph: &Graph, budget: &Budget) -> Result<Option<Reason>> {
    if graph.required().next().is_none() {
        return Ok(None);
    }
    let colouring = graph.colouring(budget)?;
    let (is_connected, colours) = (!matches!(colouring, Colouring::Disconnected), colouring.colours());
    first_of(&[
        &|| if is_connected { Ok(None) } else { argument::disconnected(graph, budget) },
        &|| clues::too_far_apart(graph, colours, budget),
        &|| colours::by_move_colours(graph, colours, budget),
        &|| Ok(colours.and_then(|colours| clues::on_the_wrong_colour(graph, colours))),
        &|| by_symmetry(&graph.problem, budget),
        &|| Ok(weak_cells::find(graph)),
        &|| cut_vertex::find(graph, budget),
        &|| directed::find(&graph.problem, budget),
        &|| small_cuts::find(graph, small_cuts::BEFORE_SOLVING, budget),
    ])
}

/// Looks at what kept a largest cycle cover from being complete, or from being merged.
pub(crate) fn in_cover(graph: &Graph, cover: &Cover, budget: &Budget) -> Result<Option<Reason>> {
    first_of(&[&|| tight_sets::shortage(graph, cover, budget), &|| tight_sets::cut(graph, cover, budget)])
}

/// Looks harder, for a problem that is known to have no tour.
pub(crate) fn after_refutation(graph: &Graph, budget: &Budget) -> Result<Option<Reason>> {
    small_cuts::find(graph, small_cuts::AFTER_REFUTATION, budget)
}

/// The argument is so short that to check it is to find it.
fn by_symmetry(problem: &Problem, budget: &Budget) -> Result<Option<Reason>> {
    Ok(check::obstacle(problem, budget)?
        .map(|(cells, text)| Reason::argued(problem, ReasonKind::Symmetry, cells, text)))
}

fn first_of(finders: &[Finder]) -> Result<Option<Reason>> {
    finders.iter().find_map(|finder| finder().transpose()).transpose()
}

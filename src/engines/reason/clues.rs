//! Clues that contradict each other by distance or colour.

use itertools::Itertools;

use crate::{
    answer::{Reason, ReasonKind},
    constraints::Graph,
    problem::{Pin, Problem},
    runtime::{Budget, Result, plural},
};

/// Two pins with successive steps that are no move apart. This needs no move graph.
pub(crate) fn by_successive_clues(problem: &Problem) -> Option<Reason> {
    let (from, to, _) = legs(problem).find(|&(from, to, moves)| moves == 1 && !problem.is_move(from.site, to.site))?;
    Some(conflict(problem, from, to, 1, "no move joins those cells"))
}

/// Each pin with the next, and the moves between them.
fn legs(problem: &Problem) -> impl Iterator<Item = (Pin, Pin, usize)> {
    // Mere ends of the wrong colours make a cut, which is the better known argument.
    let are_mere_ends = !problem.has_optional_cells() && problem.pins().len() == problem.fixed_ends().len();
    let pins = if are_mere_ends { &[] } else { problem.pins() };
    let pairs = pins.iter().copied().circular_tuple_windows().filter(|(from, to): &(Pin, Pin)| {
        from.step < to.step || (problem.is_closed() && !problem.has_optional_cells() && from != to)
    });
    pairs.map(|(from, to)| (from, to, (to.step + problem.cell_count() - from.step) % problem.cell_count()))
}

fn conflict(problem: &Problem, from: Pin, to: Pin, moves: usize, fault: &str) -> Reason {
    let text = format!(
        "From {} to {} is {}, but {fault}.",
        described(problem, from),
        described(problem, to),
        plural(moves, "move")
    );
    Reason::argued(problem, ReasonKind::Clues, vec![from.site, to.site], text)
}

/// Two pins that no walk of the right length joins. If any two are such, two successive ones are.
pub(super) fn too_far_apart(graph: &Graph, colours: Option<&[bool]>, budget: &Budget) -> Result<Option<Reason>> {
    for (from, to, moves) in legs(&graph.problem).sorted_by_key(|&(_, _, moves)| moves) {
        let (origin, target) = (graph.vertex(from.site), graph.vertex(to.site) as usize);
        let fault = if graph.distances(origin, moves, budget)?[target] as usize > moves {
            format!(
                "the shortest way between those cells takes {}",
                graph.distances(origin, usize::MAX, budget)?[target]
            )
        } else if colours.is_some_and(|colours| (colours[origin as usize] != colours[target]) != (moves % 2 == 1)) {
            let (have, number) =
                if moves % 2 == 1 { ("the same colour", "even") } else { ("different colours", "odd") };
            format!(
                "every move changes colour and those cells have {have}, so any way between them takes an {number} number"
            )
        } else {
            continue;
        };
        return Ok(Some(conflict(&graph.problem, from, to, moves, &fault)));
    }
    Ok(None)
}

/// A pin whose colour has too many or too few cells to take every second step.
pub(super) fn on_the_wrong_colour(graph: &Graph, colours: &[bool]) -> Option<Reason> {
    let &pin = graph.problem.pins().first().filter(|_| !graph.problem.has_optional_cells())?;
    let own = colours[graph.vertex(pin.site) as usize];
    let cells = colours.iter().filter(|&&colour| colour == own).count();
    let steps = (graph.len() + 1 - pin.step % 2) / 2;
    let text = format!(
        "Every move changes colour, so {} gives its colour every second step, {steps} in all. But that colour has {}.",
        described(&graph.problem, pin),
        plural(cells, "cell")
    );
    (cells != steps).then(|| Reason::argued(&graph.problem, ReasonKind::Clues, vec![pin.site], text))
}

fn described(problem: &Problem, pin: Pin) -> String {
    let cell = problem.cell(pin.site);
    match (problem.is_puzzle(), pin.step) {
        (false, 0) => format!("the start at {cell}"),
        (false, _) if problem.last() == Some(pin.site) => format!("the end at {cell}"),
        (false, step) => format!("step {} at {cell}", step + problem.first_step()),
        (_, step) => format!("clue {} at {cell}", step + 1),
    }
}

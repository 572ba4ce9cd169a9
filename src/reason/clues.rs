//! Clues that contradict each other by distance or colour.

use itertools::Itertools;

use crate::{
    graph::Graph,
    problem::{Budget, Reason, ReasonKind, Result, Vertex, plural},
};

/// Two pins that no walk of the right length joins. If any two are such, two successive ones are.
pub(super) fn too_far_apart(graph: &Graph, colours: Option<&[bool]>, budget: &Budget) -> Result<Option<Reason>> {
    let (problem, pins) = (graph.problem, graph.pins());
    if !problem.is_closed() && !problem.has_inner_clues() {
        return Ok(None); // Ends of the wrong colours make a cut, which is the better known argument.
    }
    let pairs = pins.iter().copied().circular_tuple_windows().take(pins.len() - usize::from(!problem.is_closed()));
    let pairs =
        pairs.filter(|(from, to)| from != to).map(|(from, to)| (from, to, (to.0 + graph.len() - from.0) % graph.len()));
    for (from, to, moves) in pairs.sorted_by_key(|&(_, _, moves)| moves) {
        let fault = if graph.distances(from.1, moves, budget)?[to.1 as usize] as usize > moves {
            let fewest = graph.distances(from.1, usize::MAX, budget)?[to.1 as usize];
            format!("the shortest way between those cells takes {fewest}")
        } else if colours
            .is_some_and(|colours| (colours[from.1 as usize] != colours[to.1 as usize]) != (moves % 2 == 1))
        {
            let (have, number) =
                if moves % 2 == 1 { ("the same colour", "even") } else { ("different colours", "odd") };
            format!(
                "every move changes colour and those cells have {have}, so any way between them takes an {number} number"
            )
        } else {
            continue;
        };
        let text = format!(
            "From {} to {} is {}, but {fault}.",
            described(graph, from),
            described(graph, to),
            plural(moves, "move")
        );
        return Ok(Some(Reason::argued(problem, ReasonKind::Clues, graph.sites([from.1, to.1]), text)));
    }
    Ok(None)
}

/// A pin whose colour has too many or too few cells to take every second step.
pub(super) fn on_the_wrong_colour(graph: &Graph, colours: &[bool]) -> Option<Reason> {
    let &(step, vertex) = graph.pins().first()?;
    let cells = colours.iter().filter(|&&colour| colour == colours[vertex as usize]).count();
    let steps = (graph.len() + 1 - step % 2) / 2;
    let text = format!(
        "Every move changes colour, so {} gives its colour every second step, {steps} in all. But that colour has {}.",
        described(graph, (step, vertex)),
        plural(cells, "cell")
    );
    (cells != steps).then(|| Reason::argued(graph.problem, ReasonKind::Clues, graph.sites([vertex]), text))
}

fn described(graph: &Graph, (step, vertex): (usize, Vertex)) -> String {
    let cell = graph.problem.cell(graph.site(vertex));
    match (graph.problem.first_step(), step) {
        (0, 0) => format!("the start at {cell}"),
        (0, _) => format!("the end at {cell}"),
        _ => format!("clue {} at {cell}", step + 1),
    }
}

//! Writes an explanation in words.

use std::{
    collections::{BTreeSet, HashMap},
    io::{self, Write},
};

use itertools::Itertools;

use super::{
    matrix::{self, Columns},
    text,
};
use crate::{
    answer::{Conflict, Explanation, Game, Given, Reason, Technique, Tour, Verdict, Walkthrough},
    problem::{File, Layout, Move, Problem, Shape, Site, undirected},
    runtime::{listed, plural, sentence_a_line},
};

/// A list of cells or moves is cut off after this many.
const MOST_LISTED: usize = 24;

/// The problem must name its cells as the explanation does.
pub(crate) fn write(problem: &Problem, explanation: &Explanation, out: &mut impl Write) -> io::Result<()> {
    let Explanation { verdict, game, .. } = explanation;
    writeln!(out, "{}", sentence_a_line(&summary(problem, explanation)))?;
    match verdict {
        Verdict::Impossible(conflict, reason) => {
            write_puzzle(problem, out)?;
            write_conflict(problem, conflict, reason.as_ref(), out)
        }
        // A player who asks for the safe moves wants to find the rest alone.
        Verdict::Unique(way) if game.is_none() || way.is_limited => {
            write_puzzle(problem, out)?;
            write_walkthrough(problem, way, out)
        }
        Verdict::Many(tours) if game.is_none() => tours.iter().try_for_each(|tour| write_solution(problem, tour, out)),
        Verdict::Unique(_) | Verdict::Many(_) => write_puzzle(problem, out),
    }
}

/// The sentences that come first.
pub(crate) fn summary(problem: &Problem, Explanation { verdict, game, .. }: &Explanation) -> String {
    match (verdict, game) {
        (Verdict::Impossible(..), None) => "The puzzle has no solution.".into(),
        (Verdict::Impossible(..), Some(_)) => "The game cannot be finished, so no move is safe.".into(),
        (Verdict::Unique(way), None) => format!("The puzzle has one solution, and is {}.", way.difficulty),
        (Verdict::Unique(_), Some(game)) => {
            format!("The game can be finished in one way. {}", next_moves(problem, game))
        }
        (Verdict::Many(_), Some(game)) => {
            format!("The game can be finished in more than one way. {}", next_moves(problem, game))
        }
        (Verdict::Many(tours), None) => {
            format!("The puzzle has more than one solution. {}", difference(problem, tours))
        }
    }
}

fn next_moves(problem: &Problem, Game { safe, losing }: &Game) -> String {
    let cells =
        |sites: &[Site], conjunction| some(sites.iter().map(|&site| problem.cell(site).to_string()), conjunction);
    match (safe.len(), losing.len()) {
        (0, _) => "It is finished as it stands.".into(),
        (1, 0) => format!("The only move, to {}, is safe.", cells(safe, "")),
        (_, 0) => format!("Every move is safe: to {}.", cells(safe, "or")),
        (1, _) => format!("The only safe move is to {}. A move to {} loses.", cells(safe, ""), cells(losing, "or")),
        _ => format!("The safe moves are to {}. A move to {} loses.", cells(safe, "and"), cells(losing, "or")),
    }
}

fn some(items: impl ExactSizeIterator<Item = String>, conjunction: &str) -> String {
    let more = items.len().checked_sub(MOST_LISTED).filter(|&more| more > 0);
    listed(&items.take(MOST_LISTED).chain(more.map(|more| format!("{more} more"))).collect_vec(), conjunction)
}

/// The moves that the first tour has and the second lacks.
pub(super) fn own_moves(problem: &Problem, [one, other]: [&Tour; 2]) -> Vec<Move> {
    let moves = |tour: &Tour| undirected(problem.moves_along(&tour.sites));
    let shared = moves(other);
    moves(one).into_iter().filter(|made| shared.binary_search(made).is_err()).collect()
}

/// Where two solutions differ: in the numbers of a puzzle that has some to fill in, and else in their moves.
pub(crate) fn differing_cells(problem: &Problem, [one, other]: &[Tour; 2]) -> BTreeSet<Site> {
    let moves = [own_moves(problem, [one, other]), own_moves(problem, [other, one])].concat();
    if !is_numbered(problem) && !moves.is_empty() {
        return moves.into_iter().flat_map(<[Site; 2]>::from).collect();
    }
    let pairs = one.sites.iter().zip_longest(&other.sites).map(|pair| pair.left_and_right());
    pairs.filter(|(a, b)| a != b).flat_map(|(a, b)| a.into_iter().chain(b)).copied().collect()
}

fn is_numbered(problem: &Problem) -> bool {
    problem.is_puzzle() && problem.waypoints().is_empty()
}

fn difference(problem: &Problem, tours @ [one, other]: &[Tour; 2]) -> String {
    let moves = [[one, other], [other, one]].map(|pair| own_moves(problem, pair));
    if is_numbered(problem) || moves.iter().any(Vec::is_empty) {
        let cells = differing_cells(problem, tours).into_iter().map(|site| problem.cell(site).to_string());
        return format!("These two differ at {}.", some(cells, "and"));
    }
    let spelled = |(a, b)| format!("{}-{}", problem.cell(a), problem.cell(b));
    let [first, second] = moves.map(|moves| {
        format!("the move{} {}", if moves.len() > 1 { "s" } else { "" }, some(moves.into_iter().map(spelled), "and"))
    });
    format!("Of these two, only the first has {first}. Only the second has {second}.")
}

fn write_walkthrough(problem: &Problem, way: &Walkthrough, out: &mut impl Write) -> io::Result<()> {
    if !way.steps.is_empty() {
        writeln!(out)?;
    }
    way.steps.iter().try_for_each(|step| writeln!(out, "{step}"))?;
    if !way.is_limited {
        write_solution(problem, &way.solution, out)?;
    }
    let uses = |technique| way.steps.iter().filter(|step| step.technique == technique).count();
    let trials = match (uses(Technique::Trial), uses(Technique::Search)) {
        _ if way.is_limited => None,
        (0, 0) => None,
        (trials, 0) => Some(format!("It took {}.", plural(trials, "trial"))),
        (trials, searches) => {
            Some(format!("It took {}, and {} by a longer search.", plural(trials, "trial"), plural(searches, "step")))
        }
    };
    let spare = way.spare.as_deref().filter(|_| !problem.conditions().is_empty()).map(|spare| match spare {
        [] => "No clue is spare: without any one, there is a second solution.".into(),
        [one] => format!("Spare: {one}. Without it there is still one solution."),
        _ => format!("Spare: {}. Any one of these can go, though perhaps not two.", Given::list(spare, "and")),
    });
    match trials.into_iter().chain(spare).join("\n") {
        ending if ending.is_empty() => Ok(()),
        ending => writeln!(out, "\n{ending}"),
    }
}

/// What a conflict's suspects tell a setter.
pub(super) fn advice(conflict: &Conflict) -> Option<String> {
    let suspects = Given::list(&conflict.suspects, "or");
    (!suspects.is_empty()).then(|| format!("For the whole puzzle to have a solution, it is enough to drop {suspects}."))
}

fn write_conflict(
    problem: &Problem,
    conflict: &Conflict,
    reason: Option<&Reason>,
    out: &mut impl Write,
) -> io::Result<()> {
    writeln!(out, "\n{}", sentence_a_line(&[conflict.to_string()].into_iter().chain(advice(conflict)).join(" ")))?;
    if !conflict.is_minimal {
        writeln!(out, "A longer --time-limit may narrow them down.")?;
    }
    let Some(reason) = reason else { return Ok(()) };
    writeln!(out)?;
    text::write_reason(&problem.under(conflict.givens.iter().map(|given| &given.condition)), reason, out)
}

fn write_solution(problem: &Problem, tour: &Tour, out: &mut impl Write) -> io::Result<()> {
    if has_small_grid(problem) {
        return write_board(problem, &tour.sites.iter().copied().zip(1..).collect(), out);
    }
    writeln!(out)?;
    text::write_tour(problem, tour, 1, out)
}

/// The board with its numbers, and the walls and links that it cannot show.
fn write_puzzle(problem: &Problem, out: &mut impl Write) -> io::Result<()> {
    write_board(problem, &problem.numbers().into_iter().collect(), out)?;
    let walls = problem.geometry().walls().iter().copied().filter(|&(a, b)| !is_drawn_wall(problem, a, b)).collect();
    for (heading, moves) in [("Walls", walls), ("Links", problem.links())] {
        if has_small_grid(problem) && !moves.is_empty() {
            let moves = moves.into_iter().map(|(a, b)| format!("{}-{}", problem.cell(a), problem.cell(b)));
            writeln!(out, "{heading}: {}", moves.format(" "))?;
        }
    }
    Ok(())
}

fn is_drawn_wall(problem: &Problem, a: Site, b: Site) -> bool {
    let (geometry, cols) = (problem.geometry(), problem.layout().matrix_size().1 as Site);
    let is_side_by_side = (b == a + 1 && !b.is_multiple_of(cols)) || (b == a + cols && geometry.shape() != Shape::Hex);
    is_side_by_side && geometry.is_wall(a, b)
}

fn has_small_grid(problem: &Problem) -> bool {
    matches!(*problem.layout(), Layout::Board { rows, cols } if rows <= text::MOST_DRAWN.0 && cols <= text::MOST_DRAWN.1)
}

/// The board with its ranks and files, by which the sentences name its cells.
fn write_board(problem: &Problem, numbers: &HashMap<Site, usize>, out: &mut impl Write) -> io::Result<()> {
    if !has_small_grid(problem) {
        return Ok(());
    }
    let ((rows, cols), is_hex) = (problem.layout().matrix_size(), problem.geometry().shape() == Shape::Hex);
    let width = problem.cell_count().to_string().len().max(2) | usize::from(is_hex);
    let is_wall = |a, b| is_drawn_wall(problem, a, b);
    let mut grid = Vec::new();
    matrix::write_walled_cells(problem, width, Columns::Aligned, is_wall, &mut grid, |site, text| {
        text.extend(numbers.get(&site).map_or(".".into(), usize::to_string).bytes());
    })?;
    writeln!(out)?;
    let mut ranks = (1..=rows).rev();
    for line in String::from_utf8_lossy(&grid).lines() {
        let rank = if line.contains('-') { None } else { ranks.next() };
        writeln!(out, "{:>2} : {line}", rank.map_or(String::new(), |rank| rank.to_string()))?;
    }
    writeln!(out, "     {}", (0..cols).map(|col| format!("{:>width$}", File(col).to_string())).format(" "))
}

//! A half-played game: the problem's numbers and the player's.
//!
//! Moving a piece and filling in a puzzle are one game here, in which cells get numbers. A number may break the rules,
//! as it may on paper.

use std::collections::{BTreeMap, HashSet};

use knightsat::{Cell, Problem, pictures::Chart, verify};
use serde::{Deserialize, Serialize};

use crate::{
    failure::{Failure, Result},
    pictures::{on_screen, printer},
    problems::{Statement, names},
};

/// A cell with its number from 1.
pub type Entry = (Cell, usize);

#[derive(Deserialize)]
pub struct Play {
    problem: Statement,
    /// The player's cells and numbers.
    entries: Vec<(String, usize)>,
    /// The number that the player wants to place next.
    next: Option<usize>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Position {
    /// The given numbers and the player's, in order.
    numbers: Vec<Number>,
    /// The free cells that are a move from the placed neighbours of the next number, if it has any.
    choices: Option<Vec<String>>,
    /// Whether the checker accepts the numbers as a tour, which may leave optional cells out.
    is_solved: bool,
    /// The checker's objection to a full board.
    fault: Option<String>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Number {
    cell: String,
    number: usize,
    is_given: bool,
    /// The move on to the following number, if that is placed.
    track: Option<String>,
    /// How a number of the player's plainly breaks the rules.
    fault: Option<String>,
}

/// Reads the player's entries, each of which needs a free cell of its own.
pub fn entries(statement: &Statement, problem: &Problem, stated: &[(String, usize)]) -> Result<Vec<Entry>> {
    let (builder, mut taken) =
        (statement.builder()?, HashSet::<Cell>::from_iter(problem.given_numbers().map(|given| given.0)));
    let read = |(name, number): &(String, usize)| match builder.parse_cell(name)? {
        cell if !problem.has_cell(cell) => Err(Failure::Input(format!("{name} is a hole, or no cell of this problem"))),
        cell if !taken.insert(cell) => Err(Failure::Input(format!("{name} already has a number"))),
        cell => Ok((cell, *number)),
    };
    stated.iter().map(read).collect()
}

impl Play {
    pub fn run(self) -> Result<Position> {
        let problem = &self.problem.build()?;
        let game = Game::new(problem, &entries(&self.problem, problem, &self.entries)?);
        let given: HashSet<_> = problem.given_numbers().map(|(cell, _)| cell).collect();

        // A closed tour may begin between any two waypoints, so only the checker judges their order.
        let waypoints = if problem.is_closed() { Vec::new() } else { self.problem.waypoints()? };
        let path = game.path();
        let too_early = |entry| skipped_waypoint(&waypoints, &path, entry);

        let verdict = game.is_one_path().then(|| verify(problem, game.entries().map(|(cell, _)| cell)));
        let (is_solved, is_full) = (matches!(verdict, Some(Ok(()))), game.cells.len() == problem.cell_count());
        // On a closed tour, 1 follows the last.
        let closing = (problem.is_closed() && (is_solved || is_full)).then_some(game.cells.len());
        let after = |number: usize| game.at(if closing == Some(number) { 1 } else { number.saturating_add(1) });

        let printer = printer(problem, on_screen())?;
        let chart = printer.problem_chart()?;
        let numbers = game.entries().map(|(cell, number)| Number {
            cell: problem.name(cell),
            number,
            is_given: given.contains(&cell),
            track: after(number).find_map(|next| chart.track(cell, next)),
            fault: game.fault((cell, number)).or_else(|| too_early((cell, number))).filter(|_| !given.contains(&cell)),
        });
        let choices = self.next.and_then(|next| {
            let cells = game.choices(next, &chart)?;
            Some(names(problem, cells.into_iter().filter(|&cell| too_early((cell, next)).is_none())))
        });
        Ok(Position {
            numbers: numbers.collect(),
            choices,
            is_solved,
            fault: verdict.and_then(Result::err).filter(|_| is_full).map(|fault| fault.to_string()),
        })
    }
}

/// The fault of an entry on the path, or at its end, that reaches a waypoint ahead of the one before it.
fn skipped_waypoint(waypoints: &[Cell], path: &[Cell], (cell, number): Entry) -> Option<String> {
    let index = waypoints.iter().position(|&waypoint| waypoint == cell)?;
    let (earlier, so_far) = (waypoints.get(index.checked_sub(1)?)?, path.get(..number.checked_sub(1)?)?);
    (!so_far.contains(earlier)).then(|| format!("waypoint {index} must come before waypoint {}", index + 1))
}

pub struct Game<'p> {
    problem: &'p Problem,
    /// The cells with each number.
    cells: BTreeMap<usize, Vec<Cell>>,
}

impl<'p> Game<'p> {
    pub fn new(problem: &'p Problem, entries: &[Entry]) -> Self {
        let mut cells = BTreeMap::<_, Vec<_>>::new();
        for (cell, number) in problem.given_numbers().chain(entries.iter().copied()) {
            cells.entry(number).or_default().push(cell);
        }
        Self { problem, cells }
    }

    fn entries(&self) -> impl Iterator<Item = Entry> {
        self.cells.iter().flat_map(|(&number, cells)| cells.iter().map(move |&cell| (cell, number)))
    }

    fn at(&self, number: usize) -> impl Iterator<Item = Cell> {
        self.cells.get(&number).into_iter().flatten().copied()
    }

    /// The cells from 1 up to the first missing number.
    pub fn path(&self) -> Vec<Cell> {
        (1..).map_while(|number| self.at(number).next()).collect()
    }

    fn is_one_path(&self) -> bool {
        !self.cells.is_empty() && self.path().len() == self.entries().count()
    }

    /// A tour that has yet to close is no fault: the checker says that at the end.
    fn fault(&self, (cell, number): Entry) -> Option<String> {
        let (problem, last) = (self.problem, self.problem.cell_count());
        if !(1..=last).contains(&number) {
            return Some(format!("the numbers run from 1 to {last}"));
        }
        if let Some(other) = self.at(number).find(|&other| other != cell) {
            return Some(format!("{number} is at both {} and {}", problem.name(cell), problem.name(other)));
        }
        // A neighbour that is placed twice is at fault itself.
        let only = |number| self.cells.get(&number).filter(|cells| cells.len() == 1).map(|cells| cells[0]);
        [number - 1, number].into_iter().find_map(|lower| {
            let (from, to) = only(lower).zip(only(lower + 1)).filter(|&(from, to)| !problem.has_move(from, to))?;
            Some(format!(
                "no move leads from {lower} at {} to {} at {}",
                problem.name(from),
                lower + 1,
                problem.name(to)
            ))
        })
    }

    fn choices(&self, number: usize, chart: &Chart) -> Option<Vec<Cell>> {
        let (before, after) = (self.at(number.checked_sub(1)?).next(), self.at(number.checked_add(1)?).next());
        before.or(after)?;
        let taken: HashSet<_> = self.entries().map(|(cell, _)| cell).collect();
        let fits = |&cell: &Cell| {
            !taken.contains(&cell)
                && before.is_none_or(|before| self.problem.has_move(before, cell))
                && after.is_none_or(|after| self.problem.has_move(cell, after))
        };
        Some(chart.centres().map(|(cell, _)| cell).filter(fits).collect())
    }
}

//! A half-played game: the problem's numbers and the player's.
//!
//! Moving a piece and filling in a puzzle are one game here, in which cells get numbers.

use std::collections::{BTreeMap, HashSet};

use knightsat::{Cell, Problem, pictures::Chart, verify};
use serde::{Deserialize, Serialize};

use crate::{
    failure::{Failure, Result},
    pictures::{on_screen, printer},
    problems::{Statement, drawable},
};

#[derive(Deserialize)]
pub struct Play {
    problem: Statement,
    /// The player's cells, each with its number from 1.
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
    /// The problem of finishing the game.
    rest: Statement,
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
}

impl Play {
    pub fn run(self) -> Result<Position> {
        let (problem, mut builder) = (self.problem.build()?, self.problem.builder()?);
        let given: HashSet<_> = problem.given_numbers().map(|(_, number)| number).collect();
        for (name, number) in &self.entries {
            let cell = builder.parse_cell(name)?;
            if !problem.has_cell(cell) {
                return Err(Failure::Input(format!("{name} is a hole, or no cell of this problem")));
            }
            builder = builder.clue(cell, *number);
        }
        let rest = drawable(builder.build()?)?;
        let game =
            Game { problem: &problem, cells: rest.given_numbers().map(|(cell, number)| (number, cell)).collect() };
        game.refuse_false_moves(&given)?;

        let verdict = game.is_one_path().then(|| verify(&problem, game.cells.values().copied()));
        let (is_solved, is_full) = (matches!(verdict, Some(Ok(()))), game.cells.len() == problem.cell_count());
        // On a closed tour, 1 follows the last.
        let closing = (problem.is_closed() && (is_solved || is_full)).then_some(game.cells.len());
        let after = |number| game.cells.get(&if closing == Some(number) { 1 } else { number + 1 });

        let printer = printer(&problem, on_screen())?;
        let chart = printer.problem_chart()?;
        let numbers = game.cells.iter().map(|(&number, &cell)| Number {
            cell: problem.name(cell),
            number,
            is_given: given.contains(&number),
            track: after(number).and_then(|&next| chart.track(cell, next)),
        });
        Ok(Position {
            numbers: numbers.collect(),
            choices: self.next.and_then(|next| game.choices(next, &chart)),
            rest: Statement::of(&rest)?,
            is_solved,
            fault: verdict.and_then(Result::err).filter(|_| is_full).map(|fault| fault.to_string()),
        })
    }
}

struct Game<'p> {
    problem: &'p Problem,
    /// By their numbers.
    cells: BTreeMap<usize, Cell>,
}

impl Game<'_> {
    /// Whether the numbers run from 1 without a gap.
    fn is_one_path(&self) -> bool {
        self.cells.last_key_value().is_some_and(|(&last, _)| last == self.cells.len())
    }

    /// Two given numbers that are no move apart make the problem impossible, which is not the player's fault.
    /// Nor is a tour refused while it has yet to close: the checker says that at the end.
    fn refuse_false_moves(&self, given: &HashSet<usize>) -> Result<()> {
        for (&number, &from) in &self.cells {
            if let Some(&to) = self.cells.get(&(number + 1))
                && !self.problem.has_move(from, to)
                && !(given.contains(&number) && given.contains(&(number + 1)))
            {
                let [from, to] = [from, to].map(|cell| self.problem.name(cell));
                return Err(Failure::Input(format!("no move leads from {number} at {from} to {} at {to}", number + 1)));
            }
        }
        Ok(())
    }

    fn choices(&self, number: usize, chart: &Chart) -> Option<Vec<String>> {
        let (before, after) =
            (self.cells.get(&number.checked_sub(1)?).copied(), self.cells.get(&number.checked_add(1)?));
        before.or(after.copied())?;
        let taken: HashSet<_> = self.cells.values().collect();
        let fits = |&cell: &Cell| {
            !taken.contains(&cell)
                && before.is_none_or(|before| self.problem.has_move(before, cell))
                && after.is_none_or(|&after| self.problem.has_move(cell, after))
        };
        Some(chart.centres().map(|(cell, _)| cell).filter(fits).map(|cell| self.problem.name(cell)).collect())
    }
}

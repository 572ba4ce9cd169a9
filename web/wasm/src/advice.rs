//! Help for a player: whether the game can be finished, which numbers are wrong, and a hint.

use knightsat::{
    Cell, Error, Options, Outcome, Problem, explain,
    explanation::{Detail, Fact, Verdict},
    solve,
};
use serde::{Deserialize, Serialize};

use crate::{
    answers::Argument,
    explanations::Step,
    failure::Result,
    game::{self, Entry, Game},
    pictures::{on_screen, printer},
    problems::{Statement, names},
};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Advise {
    problem: Statement,
    entries: Vec<(String, usize)>,
    kind: Kind,
    wants_hint: bool,
}

/// How a game is played, and so how the player's entries are stated to the library.
#[derive(Clone, Copy, Deserialize, PartialEq)]
#[serde(rename_all = "lowercase")]
enum Kind {
    /// Numbers go anywhere, as clues.
    Numbers,
    /// A line is drawn through waypoints, as links.
    Line,
    /// A piece is moved, as a beginning.
    Piece,
}

#[derive(Serialize)]
#[serde(tag = "status", rename_all = "lowercase", rename_all_fields = "camelCase")]
pub enum Advice {
    /// A hint is some steps, and then the cells of which the player may take any for that number.
    Open { steps: Vec<Step>, cells: Vec<String>, number: usize },
    /// The problem itself has no tour if no entry is wrong. An entry is `always_wrong` if no other can make it right.
    Lost { wrong: Vec<(String, usize)>, is_always_wrong: bool, argument: Option<Box<Argument>> },
}

impl Advice {
    const NO_HINT: Self = Self::Open { steps: Vec::new(), cells: Vec::new(), number: 0 };
}

struct Adviser<'a> {
    statement: &'a Statement,
    problem: &'a Problem,
    kind: Kind,
    options: &'a Options,
}

impl Advise {
    pub fn run(self, options: &Options) -> Result<Advice> {
        let problem = &self.problem.build()?;
        let entries = game::entries(&self.problem, problem, &self.entries)?;
        // Links leave the direction of a closed tour open.
        let kind = if self.kind == Kind::Line && problem.is_closed() { Kind::Piece } else { self.kind };
        let adviser = Adviser { statement: &self.problem, problem, kind, options };
        match adviser.finish(&entries)? {
            Some((rest, Outcome::Found(tour))) if self.wants_hint => {
                adviser.hint(&entries, &rest, &tour.cells().collect::<Vec<_>>())
            }
            Some((_, Outcome::Found(_))) => Ok(Advice::NO_HINT),
            Some((rest, Outcome::Impossible(reason))) if kind == Kind::Piece => {
                adviser.mistakes(&entries, Some(Argument::new(&rest, &reason)?))
            }
            _ => adviser.mistakes(&entries, None),
        }
    }
}

impl Adviser<'_> {
    /// The problem of finishing the game, and its answer. There is none if the entries contradict each other.
    fn finish(&self, entries: &[Entry]) -> Result<Option<(Problem, Outcome)>> {
        let (builder, path) = (self.statement.builder()?, Game::new(self.problem, entries).path());
        let is_played = |entry: &&Entry| self.kind != Kind::Numbers && entry.1 <= path.len();
        let builder = match (self.kind, path.first()) {
            (Kind::Line, Some(&first)) => {
                path.windows(2).fold(builder.start(first), |b, made| b.link(made[0], made[1]))
            }
            (Kind::Piece, Some(_)) => builder.begin(path.iter().copied()),
            _ => builder,
        };
        let builder =
            entries.iter().filter(|entry| !is_played(entry)).fold(builder, |b, entry| b.clue(entry.0, entry.1));
        let Ok(rest) = builder.build().map(|rest| rest.chess_names(true)) else { return Ok(None) };
        match solve(&rest, self.options)? {
            Outcome::Unknown(stop) => Err(Error::from(stop).into()),
            outcome => Ok(Some((rest, outcome))),
        }
    }

    /// The safe moves of a piece. Otherwise the steps up to one that the player can enter, or else a word from the tour.
    fn hint(&self, entries: &[Entry], rest: &Problem, tour: &[Cell]) -> Result<Advice> {
        let (problem, printer) = (self.problem, printer(self.problem, on_screen())?);
        let path = Game::new(problem, entries).path();
        let Some(&next) = tour.get(path.len()) else { return Ok(Advice::NO_HINT) };
        let number = path.len() + 1;

        // A line grows only at its end, so its hint runs on until it gets there.
        let detail = if self.kind == Kind::Line { Detail::default().spare(false) } else { Detail::HINT };
        let explanation = explain(rest, detail, self.options)?;
        if let Some(safe) = explanation.safe_moves().filter(|_| self.kind == Kind::Piece) {
            let cells = names(problem, safe);
            let steps = vec![Step::about(printer.summary(&explanation)?, cells.clone())];
            return Ok(Advice::Open { steps, cells, number });
        }

        let mut steps = Vec::new();
        if let Verdict::Unique(way) = explanation.verdict() {
            let chart = printer.problem_chart()?;
            for step in way.steps() {
                steps.push(Step::of(step, problem, &chart));
                if let Some((cell, number)) = self.entry_of(step.fact(), &path, next) {
                    return Ok(Advice::Open { steps, cells: vec![problem.name(cell)], number });
                }
            }
        }

        let name = problem.name(next);
        let text = match self.kind {
            Kind::Numbers => format!("There is more than one solution. In one, {number} is at {name}."),
            _ if path.is_empty() => format!("Start at {name}."),
            _ => format!("Go on to {name}."),
        };
        steps.push(Step::about(text, vec![name.clone()]));
        Ok(Advice::Open { steps, cells: vec![name], number })
    }

    /// What a fact lets the player enter, who has come along the path and must go on to `next`.
    fn entry_of(&self, fact: Fact, path: &[Cell], next: Cell) -> Option<Entry> {
        let leads_on = |from, to| path.last() == Some(&from) && to == next;
        match fact {
            Fact::Number(cell, number) if self.kind == Kind::Numbers || number == path.len() + 1 => {
                Some((cell, number))
            }
            Fact::Drawn(a, b) if leads_on(a, b) || leads_on(b, a) => Some((next, path.len() + 1)),
            _ => None,
        }
    }

    /// Where the given numbers leave one solution, every entry that differs. Otherwise the first that lost the game.
    fn mistakes(&self, entries: &[Entry], argument: Option<Argument>) -> Result<Advice> {
        let (problem, argument) = (self.problem, argument.filter(|argument| argument.is_readable).map(Box::new));
        let lost = |wrong: Vec<&Entry>, is_always_wrong| {
            let wrong = wrong.into_iter().map(|&(cell, number)| (problem.name(cell), number)).collect();
            Ok(Advice::Lost { wrong, is_always_wrong, argument })
        };
        // With fewer numbers than this, one solution may be numbered in two directions.
        if problem.given_numbers().len() >= 2 + usize::from(problem.is_closed())
            && let Verdict::Unique(way) = explain(problem, Detail::HINT.limit(0), self.options)?.verdict()
        {
            let solution: Vec<_> = way.solution().cells().collect();
            let wrong = entries.iter().filter(|(cell, number)| solution.get(number.wrapping_sub(1)) != Some(cell));
            return lost(wrong.take(if self.kind == Kind::Numbers { usize::MAX } else { 1 }).collect(), true);
        }
        // No later entry undoes a mistake, so the shortest lost beginning is found by halves.
        let (mut sound, mut shortest) = (0, entries.len());
        while sound < shortest {
            let middle = (sound + shortest) / 2;
            match self.finish(&entries[..middle])? {
                Some((_, Outcome::Found(_))) => sound = middle + 1,
                _ => shortest = middle,
            }
        }
        lost(entries[..shortest].last().into_iter().collect(), false)
    }
}

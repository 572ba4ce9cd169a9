//! Writes a whole problem as a model.

use std::collections::HashMap;

use itertools::Itertools;
use toml::Value;

use super::{
    matrix::Columns,
    puzzle,
    statement::{self, Options, Stated, full_name},
};
use crate::{
    problem::{
        Layout, Name, Pin, Problem, Site,
        keyword::{self, Kind},
    },
    runtime::Result,
};

/// A longer list goes on in the next line.
const LONGEST_LINE: usize = 100;

impl Problem {
    /// The text of a model that holds all of the problem, and names no other file. A puzzle is written as its grid.
    ///
    /// ```
    /// use knightsat::{Problem, Reader};
    ///
    /// let model = Problem::board(3, 4).start((0, 0)).wall((0, 0), (1, 2)).build()?.model()?;
    /// assert_eq!(model, "version = 1\nsize = \"3x4\"\nstart = [0, 0]\nwalls = [[[0, 0], [1, 2]]]\n");
    /// assert_eq!(Reader::default().parse(&model)?.build()?.model()?, model);
    /// # Ok::<(), knightsat::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`statement`](Self::statement).
    pub fn model(&self) -> Result<String> {
        let mut options = statement::options(self, pins(self))?;
        if suits_a_grid(self) {
            gather_in_a_grid(self, &mut options)?;
        }
        let mut text = String::from("version = 1\n");
        for option in options.iter().map(|&(option, _)| option).unique() {
            let keyword = keyword::rules().map(|row| row.keyword).find(|keyword| keyword.name == option);
            let uses = options.iter().filter(|&&(other, _)| other == option);
            let values = uses.map(|(_, value)| spelled(self, value)).collect_vec();
            let is_list = keyword.is_some_and(|keyword| match keyword.kind {
                Kind::Cells => true,
                Kind::Region => false,
                _ => keyword.is_repeated,
            });
            let key = keyword.and_then(|keyword| keyword.key).unwrap_or(option);
            text += &format!("{key} = {}\n", if is_list { list(&values) } else { values.concat() });
        }
        Ok(text)
    }
}

/// The ends, and the clues or the moves that were played.
fn pins(problem: &Problem) -> Options {
    let (end, numbered) = problem.end_and_numbered_pins();
    let stated = |&pin: &Pin| match numbered {
        [Pin { step: 0, .. }] if !problem.is_puzzle() || problem.runs_between_its_waypoints() => {
            ("start", Stated::Cell(pin.site))
        }
        _ if problem.is_puzzle() => ("clue", Stated::Clue(pin)),
        _ => ("begin", Stated::Cell(pin.site)),
    };
    numbered.iter().map(stated).chain(end.map(|end| ("end", Stated::Cell(end)))).collect()
}

/// A first or last row that is full of numbers could be taken for a size, a heading or labels.
fn suits_a_grid(problem: &Problem) -> bool {
    let Layout::Board { rows, cols } = *problem.layout() else { return false };
    let numbered = problem.pins().iter().map(|pin| pin.site).chain(problem.waypoints().iter().copied());
    let in_row = numbered.unique().counts_by(|site| site as usize / cols);
    problem.is_puzzle() && [0, rows - 1].iter().all(|row| in_row.get(row) != Some(&cols))
}

/// Puts a grid in place of the size, the holes and the numbers. Walls stay a list, which can hold any of them.
fn gather_in_a_grid(problem: &Problem, options: &mut Options) -> Result<()> {
    let is_zip = problem.runs_between_its_waypoints() && !options.iter().any(|&(option, _)| option == "clue");
    let gathered: &[_] = if is_zip { &["size", "hole", "start", "end", "via"] } else { &["size", "hole", "clue"] };
    let clues = options.iter().filter_map(|(_, value)| match value {
        Stated::Clue(pin) => Some((pin.site, pin.step + 1)),
        _ => None,
    });
    let numbers: HashMap<Site, usize> = if is_zip { problem.numbers().into_iter().collect() } else { clues.collect() };
    options.retain(|(option, _)| !gathered.contains(option));
    options.extend(is_zip.then_some(("waypoints", Stated::Switch)));
    options.push(("grid", Stated::Text(puzzle::rows(problem, &numbers, Columns::Aligned, |_, _| false)?)));
    Ok(())
}

fn spelled(problem: &Problem, value: &Stated) -> String {
    let cell = |site| match problem.cell(site) {
        Name::Cell(cell) if problem.layout().is_board() => format!("[{}]", cell.to_string().replace(',', ", ")),
        // TOML's whole numbers have a sign, so the greatest vertices need quotes.
        Name::Cell(vertex) if vertex.to_string().parse::<i64>().is_ok() => vertex.to_string(),
        _ => Value::from(full_name(problem, site)).to_string(),
    };
    match *value {
        Stated::Switch => "true".into(),
        Stated::Text(ref text) => Value::from(text.as_str()).to_string(),
        Stated::Cell(site) => cell(site),
        Stated::Move(from, to) => format!("[{}, {}]", cell(from), cell(to)),
        Stated::Clue(pin) => format!("[{}, {}]", cell(pin.site), pin.step + 1),
    }
}

fn list(values: &[String]) -> String {
    let lines = values.iter().cloned().coalesce(|line, value| match line.len() + value.len() < LONGEST_LINE {
        true => Ok(format!("{line}, {value}")),
        false => Err((line, value)),
    });
    match &lines.collect_vec()[..] {
        [line] => format!("[{line}]"),
        lines => format!("[\n  {},\n]", lines.join(",\n  ")),
    }
}

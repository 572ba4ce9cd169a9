//! Puzzles on a worksheet, with their key.

use knightsat::{Error, generate, keywords::Task};
use serde::{Deserialize, Serialize};

use crate::{failure::Result, keywords::Keywords, problems::Statement, written};

/// An empty heading means none.
#[derive(Deserialize)]
pub struct Generate {
    problem: Statement,
    heading: String,
    #[serde(flatten)]
    keywords: Keywords,
}

#[derive(Serialize)]
pub struct Sheets {
    puzzles: Vec<Statement>,
    sheet: String,
    key: String,
    /// Why there are fewer puzzles than were asked for.
    shortfall: Option<String>,
}

impl Generate {
    pub fn run(self, megabytes: u32) -> Result<Sheets> {
        let keywords = self.keywords.with("title", self.heading).with("format", "svg");
        let (problem, settings) = (self.problem.build()?, keywords.settings(Some(Task::Generate), megabytes)?);
        let (mut worksheet, limit) = (settings.worksheet(), settings.limit.unwrap_or(1));
        worksheet.admits(&problem, limit)?;

        let (mut puzzles, mut shortfall) = (Vec::new(), None);
        for puzzle in generate(&problem, settings.design, &settings.options).take(limit) {
            match puzzle {
                Ok(puzzle) => {
                    worksheet.add_puzzle(&puzzle)?;
                    puzzles.push(Statement::of(puzzle.problem())?);
                }
                Err(Error::GaveUp { detail, .. }) if !puzzles.is_empty() => shortfall = Some(detail),
                Err(error) => return Err(error.into()),
            }
        }
        let (sheet, key) = (written(|out| worksheet.write_puzzles(out))?, written(|out| worksheet.write_key(out))?);
        Ok(Sheets { puzzles, sheet, key, shortfall })
    }
}

//! New puzzles, and their worksheet with its key.

use knightsat::{Error, generate, keywords::Task};
use serde::{Deserialize, Serialize};

use crate::{failure::Result, keywords::Keywords, problems::Statement, written};

#[derive(Deserialize)]
pub struct Generate {
    problem: Statement,
    /// Puzzles that must not come again.
    except: Vec<Statement>,
    #[serde(flatten)]
    keywords: Keywords,
}

#[derive(Serialize)]
pub struct Made {
    puzzles: Vec<Statement>,
    /// Why there are fewer puzzles than were asked for.
    shortfall: Option<String>,
}

impl Generate {
    pub fn run(self, megabytes: u32) -> Result<Made> {
        let (problem, settings) = (self.problem.build()?, self.keywords.settings(Some(Task::Generate), megabytes)?);
        let limit = settings.limit.unwrap_or(1);
        settings.worksheet().admits(&problem, limit)?;

        let (mut puzzles, mut shortfall) = (Vec::new(), None);
        for puzzle in generate(&problem, settings.design, &settings.options) {
            match puzzle {
                Ok(puzzle) => {
                    puzzles.extend(Some(Statement::of(puzzle.problem())?).filter(|new| !self.except.contains(new)))
                }
                Err(Error::GaveUp { detail, .. }) if puzzles.len() + self.except.len() > 0 => shortfall = Some(detail),
                Err(error) => return Err(error.into()),
            }
            if puzzles.len() == limit {
                break;
            }
        }
        Ok(Made { puzzles, shortfall })
    }
}

/// Lays puzzles out on pages.
#[derive(Deserialize)]
pub struct Lay {
    puzzles: Vec<Statement>,
    #[serde(flatten)]
    keywords: Keywords,
}

#[derive(Serialize)]
pub struct Sheets {
    sheet: String,
    key: String,
}

impl Lay {
    pub fn run(self, megabytes: u32) -> Result<Sheets> {
        let settings = self.keywords.with("format", "svg").settings(Some(Task::Draw), megabytes)?;
        let mut worksheet = settings.worksheet();
        for puzzle in &self.puzzles {
            worksheet.add_problem(&puzzle.build()?, &settings.options)?;
        }
        Ok(Sheets {
            sheet: written(|out| worksheet.write_puzzles(out))?,
            key: written(|out| worksheet.write_key(out))?,
        })
    }
}

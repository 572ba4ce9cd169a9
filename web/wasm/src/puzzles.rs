//! Puzzles on a worksheet, with their key.

use knightsat::{Design, Error, Options, Worksheet, generate};
use serde::{Deserialize, Serialize};

use crate::{failure::Result, problems::Statement, written};

/// An empty pattern or heading means none.
#[derive(Deserialize)]
pub struct Generate {
    problem: Statement,
    difficulty: String,
    pattern: String,
    waypoints: bool,
    limit: usize,
    seed: u64,
    paper: String,
    heading: String,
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
    pub fn run(self, options: Options) -> Result<Sheets> {
        let problem = self.problem.build()?;
        let mut design = Design::default().difficulty(self.difficulty.parse()?).waypoints(self.waypoints);
        if !self.pattern.is_empty() {
            design = design.pattern(self.pattern.parse()?);
        }
        let mut worksheet = Worksheet::new(self.paper.parse()?);
        if !self.heading.is_empty() {
            worksheet = worksheet.title(self.heading);
        }
        worksheet.admits(&problem, self.limit)?;

        let (mut puzzles, mut shortfall) = (Vec::new(), None);
        for puzzle in generate(&problem, design, &options.seed(self.seed)).take(self.limit) {
            match puzzle {
                Ok(puzzle) => {
                    worksheet.add(puzzle.problem(), puzzle.solution())?;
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

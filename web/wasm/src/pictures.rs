//! Pictures, with the places of their cells.

use knightsat::{Format, Look, Options, Printer, Problem, Style};
use serde::{Deserialize, Serialize};

use crate::{failure::Result, problems::Statement, written};

/// Draws a problem: blank, or with an answer in JSON, which is checked again.
#[derive(Deserialize)]
pub struct Draw {
    problem: Statement,
    answer: Option<String>,
    style: Option<StyleName>,
    #[serde(default)]
    caption: bool,
    #[serde(default)]
    labels: bool,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum StyleName {
    Line,
    Numbers,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Picture {
    svg: String,
    origin: [f32; 2],
    cell_size: f32,
    outline: Vec<[f32; 2]>,
    /// The name, the centre, and whether it is a hole.
    cells: Vec<(String, f32, f32, bool)>,
}

impl Draw {
    pub fn run(self, options: &Options) -> Result<Picture> {
        let problem = self.problem.build()?;
        let look = Look::default().caption(self.caption).labels(self.labels);
        let look = match self.style {
            None => look,
            Some(StyleName::Line) => look.style(Style::Line),
            Some(StyleName::Numbers) => look.style(Style::Numbers),
        };
        let printer = printer(&problem, look)?.limits(options);
        let (svg, chart) = match self.answer {
            Some(answer) => {
                (written(|out| printer.draw_stored(options, answer.as_bytes(), out))?, printer.answer_chart()?)
            }
            None => (written(|out| printer.problem(out))?, printer.problem_chart()?),
        };
        let cells = chart.centres().map(|(cell, [x, y])| (problem.name(cell), x, y, !problem.has_cell(cell))).collect();
        Ok(Picture { svg, origin: chart.origin(), cell_size: chart.cell_size(), outline: chart.outline(), cells })
    }
}

/// The page counts steps from 1, as clues do.
pub fn printer(problem: &Problem, look: Look) -> Result<Printer> {
    Ok(Printer::new(problem, Format::Svg)?.steps_from_one(true).look(look)?)
}

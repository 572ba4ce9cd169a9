//! Pictures, with the places of their cells.

use std::collections::HashMap;

use knightsat::{
    Cell, Format, Look, Options, Printer, Problem,
    pictures::{Chart, Style},
};
use serde::{Deserialize, Serialize};

use crate::{failure::Result, problems::Statement, written};

/// Draws a problem: blank, or with a tour that was found for it.
#[derive(Deserialize)]
pub struct Draw {
    problem: Statement,
    tour: Option<Vec<String>>,
    style: Option<StyleName>,
    #[serde(default)]
    purpose: Purpose,
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Purpose {
    #[default]
    Screen,
    File,
    Thumbnail,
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
        let look = match self.purpose {
            Purpose::Screen => on_screen(),
            Purpose::File => on_screen().caption(true).keep_places(false),
            Purpose::Thumbnail => on_screen().labels(false).keep_places(false),
        };
        let look = match self.style {
            None => look,
            Some(StyleName::Line) => look.style(Style::Line),
            Some(StyleName::Numbers) => look.style(Style::Numbers),
        };
        let printer = printer(&problem, look)?.limits(options);
        Ok(match self.tour {
            Some(tour) => {
                let chart = printer.answer_chart()?;
                let svg = written(|out| printer.draw_path(&cells_named(&tour, &problem, &chart), out))?;
                Picture::new(&problem, svg, &chart)
            }
            None => Picture::new(&problem, written(|out| printer.problem(out))?, &printer.problem_chart()?),
        })
    }
}

/// The line of each move of a tour on the blank picture, as SVG path data.
#[derive(Deserialize)]
pub struct Trace {
    problem: Statement,
    tour: Vec<String>,
}

impl Trace {
    pub fn run(self) -> Result<Vec<Option<String>>> {
        let problem = self.problem.build()?;
        let printer = printer(&problem, on_screen())?;
        let chart = printer.problem_chart()?;
        let mut cells = cells_named(&self.tour, &problem, &chart);
        cells.extend(cells.first().copied().filter(|_| problem.is_closed()));
        Ok(cells.windows(2).map(|made| chart.track(made[0], made[1])).collect())
    }
}

impl Picture {
    pub fn new(problem: &Problem, svg: String, chart: &Chart) -> Self {
        let cells = chart.centres().map(|(cell, [x, y])| (problem.name(cell), x, y, !problem.has_cell(cell))).collect();
        Self { svg, origin: chart.origin(), cell_size: chart.cell_size(), outline: chart.outline(), cells }
    }
}

/// The cells of a tour that the page was given. A name as it is shown may lack a line break, and so not parse.
fn cells_named(names: &[String], problem: &Problem, chart: &Chart) -> Vec<Cell> {
    let cells: HashMap<_, _> = chart.centres().map(|(cell, _)| (problem.name(cell), cell)).collect();
    names.iter().filter_map(|name| cells.get(name).copied()).collect()
}

/// How the page shows a board: with files and ranks, and no text. A vertex stays where the user clicked it.
pub fn on_screen() -> Look {
    Look::default().caption(false).labels(true).keep_places(true)
}

/// The page counts steps from 1, as clues do.
pub fn printer(problem: &Problem, look: Look) -> Result<Printer> {
    Ok(Printer::new(problem, Format::Svg)?.steps_from_one(true).look(look)?)
}

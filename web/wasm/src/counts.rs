//! The number of tours: in all, by the value of a sum, or as a heat map.

use knightsat::{Engine, Format, Key, Printer, count, keywords::Task};
use serde::{Deserialize, Serialize};

use crate::{
    failure::Result,
    keywords::Keywords,
    pictures::{Picture, on_screen, printer},
    problems::Statement,
    written,
};

#[derive(Deserialize)]
pub struct Count {
    problem: Statement,
    #[serde(flatten)]
    keywords: Keywords,
}

/// Numbers are in decimal, since JavaScript's own would be rounded.
#[derive(Serialize)]
pub struct Total {
    count: String,
    engine: Engine,
    /// Each value of the sum, or each move or cell, with its tours.
    rows: Vec<(String, String)>,
    picture: Option<Picture>,
    /// The picture with its caption.
    file: Option<String>,
    json: String,
}

impl Count {
    pub fn run(self, megabytes: u32) -> Result<Total> {
        let (problem, settings) = (self.problem.build()?, self.keywords.settings(Some(Task::Count), megabytes)?);
        let total = count(&problem, &settings.options)?;
        let row = |(key, tours): (Key, knightsat::Count)| {
            let name = match key {
                Key::Value(value) => value.to_string(),
                Key::Move(from, to) => format!("{}-{}", problem.name(from), problem.name(to)),
                Key::Cell(cell) => problem.name(cell),
                _ => return None,
            };
            Some((name, tours.to_string()))
        };
        let (mut picture, mut file) = (None, None);
        if settings.has("each") {
            let (screen, captioned) = (printer(&problem, on_screen())?, printer(&problem, on_screen().caption(true))?);
            picture =
                Some(Picture::new(&problem, written(|out| screen.count(Ok(&total), out))?, &screen.heat_chart()?));
            file = Some(written(|out| captioned.count(Ok(&total), out))?);
        }
        Ok(Total {
            count: total.to_string(),
            engine: total.engine(),
            rows: total.split().into_iter().flatten().filter_map(row).collect(),
            picture,
            file,
            json: written(|out| Printer::new(&problem, Format::Json)?.count(Ok(&total), out))?,
        })
    }
}

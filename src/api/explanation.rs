//! Writes an explanation as text, JSON or a picture.

use std::io::Write;

use super::{Format, Printer, cannot_write};
use crate::{
    answer::{Explanation, Tour},
    problem::Cell,
    runtime::{Limit, Result, refuse},
    write::{explanation, json},
};

impl Printer {
    /// Writes an explanation, or in JSON the limit that left it unknown.
    ///
    /// Its picture marks the first step, or the last if their number was [limited](crate::explanation::Detail::limit).
    /// For a game in progress, only JSON gives away more than the safe moves and the steps that were asked for.
    ///
    /// # Errors
    ///
    /// [`Error::Input`](crate::Error::Input) for a format other than text, JSON and the pictures.
    pub fn explanation(&self, explanation: Result<&Explanation, Limit>, mut out: impl Write) -> Result<()> {
        explanation.iter().try_for_each(|explanation| self.refuse_foreign(&explanation.layout))?;
        let mut printer = self.clone().steps_from_one(true);
        printer.problem = printer.problem.chess_names(true);
        match (self.format, explanation) {
            (Format::Json, Ok(explanation)) => json::write_explanation(explanation, &mut out),
            (Format::Json, Err(limit)) => json::write_unknown(None, limit, &mut out),
            (Format::Text, Ok(explanation)) => explanation::write(&printer.problem, explanation, &mut out),
            (Format::Svg | Format::Pdf, Ok(explanation)) => printer.artist().explanation(explanation)?.write(&mut out),
            (Format::Text | Format::Svg | Format::Pdf, Err(_)) => Ok(()),
            _ => refuse!("an explanation is written as text, JSON or a picture"),
        }
        .map_err(cannot_write)
    }

    /// The cells at which two solutions differ: in their numbers if the puzzle has some to fill in, and else in their moves.
    ///
    /// # Errors
    ///
    /// [`Error::Input`](crate::Error::Input) for a tour of another problem.
    pub fn differences(&self, tours: &[Tour; 2]) -> Result<Vec<Cell>> {
        tours.iter().try_for_each(|tour| self.refuse_foreign(&tour.layout))?;
        let sites = explanation::differing_cells(&self.problem, tours);
        Ok(sites.into_iter().map(|site| self.problem.layout().cell(site)).collect())
    }

    /// The sentences with which the text of an explanation begins: how many solutions there are, and in a game the
    /// safe moves.
    ///
    /// # Errors
    ///
    /// [`Error::Input`](crate::Error::Input) for the explanation of another problem.
    pub fn summary(&self, explanation: &Explanation) -> Result<String> {
        self.refuse_foreign(&explanation.layout)?;
        Ok(explanation::summary(&self.problem.clone().chess_names(true), explanation))
    }
}

//! Pictures of problems, tours and reasons.

mod animation;
mod blank;
mod canvas;
mod caption;
mod chart;
mod directed;
mod explanation;
mod game;
mod ground;
mod heat;
mod ink;
mod key;
mod limits;
mod look;
mod numbers;
mod optional;
mod pages;
mod paper;
mod paragraph;
mod picture;
mod reason;
mod rules;
mod syllables;
mod tour;
mod weights;
mod worksheet;

use canvas::{Canvas, NUMBERED_CELL};
pub use chart::Chart;
pub use look::{Look, Style};
pub use paper::Paper;
use paragraph::LINE_HEIGHT;
use picture::{MARGIN, Picture};
use svg::node::{
    Blob,
    element::{Group, Text},
};
pub use worksheet::Worksheet;

use super::{
    drawing::{LETTER, Spot},
    syllables::split,
};
use crate::{
    answer::{Explanation, Reason},
    problem::{Problem, Site},
    runtime::{Budget, Result, plural},
};

/// Makes the pictures of one problem.
pub(crate) struct Artist<'a> {
    pub problem: &'a Problem,
    pub first_step: usize,
    pub look: Look,
    /// What tours show in place of their numbers.
    pub text: Option<&'a str>,
    pub budget: Budget,
}

impl<'a> Artist<'a> {
    /// How many tours one picture can hold. Refuses a problem too large for one.
    pub fn capacity(&self) -> Result<usize> {
        limits::capacity(self.problem, self.look)
    }

    pub fn blank(&self) -> Result<Picture> {
        let canvas = self.blank_canvas()?;
        Ok(self.picture(canvas.blank(), canvas.size(), &self.problem.to_string(), None))
    }

    fn blank_canvas(&self) -> Result<Canvas<'a>> {
        let mut canvas = self.canvas(1)?;
        // However large a puzzle is, its clues must be read.
        let has_numbers =
            (canvas.has_clues() && !self.problem.pins().is_empty()) || !self.problem.waypoints().is_empty();
        if has_numbers && !canvas.is_legible() {
            limits::afford_clues(self.problem, &self.budget)?;
            canvas = Canvas::with_cell(self.problem, self.first_step, self.look, NUMBERED_CELL);
        }
        Ok(Canvas { palette: &ink::BLANK, ..canvas })
    }

    pub fn tour(&self, sites: &[Site]) -> Result<Picture> {
        self.captioned_tour(sites, &self.problem.to_string())
    }

    pub fn captioned_tour(&self, sites: &[Site], caption: &str) -> Result<Picture> {
        let pieces = self.pieces(sites)?;
        let mut canvas = self.canvas_for(&pieces, 1)?;
        let caption = &match pieces.is_empty() {
            true => caption.into(),
            false => format!("{caption}. The text begins in the yellow {}.", self.problem.layout().nouns().0),
        };
        if !self.look.keeps_places {
            canvas.drawing.follow(sites);
        }
        Ok(self.picture(canvas.tour(sites), canvas.size(), caption, Some(sites)))
    }

    pub fn reason(&self, reason: &Reason) -> Result<Picture> {
        let canvas = self.canvas(1)?;
        let (drawing, key) = canvas.reason(reason, &self.budget)?;
        let caption = caption::of(self.problem, &format!("No tour: {}. {reason}", self.problem), None);
        Ok(Picture::with_key(self.problem, self.look, drawing, canvas.size(), &caption, &key))
    }

    /// Its sentences name the squares, so a board has its files and ranks.
    pub fn explanation(self, explanation: &Explanation) -> Result<Picture> {
        let has_labels = self.problem.layout().is_board();
        let artist = Self { look: self.look.labels(has_labels).style(Style::Both), ..self };
        let (drawing, size, caption, key) = artist.canvas(2)?.explanation(explanation);
        let caption = caption::of(artist.problem, &caption, None);
        Ok(Picture::with_key(artist.problem, artist.look, drawing, size, &caption, &key))
    }

    /// What the colours and marks of a reason's picture mean.
    pub fn legend(&self, reason: &Reason) -> Result<Vec<(String, String)>> {
        Ok(self.canvas(1)?.reason(reason, &self.budget)?.1.into_rows())
    }

    /// Tours side by side, each above its label.
    pub fn contact_sheet(&self, tours: &[(Vec<Site>, String)]) -> Result<Picture> {
        // A text fits only tours of one length.
        let pieces = tours.iter().try_fold(Vec::new(), |_, (sites, _)| self.pieces(sites))?;
        let canvas = self.canvas_for(&pieces, tours.len())?;
        let longest_label = tours.iter().map(|(_, label)| label.len()).max().unwrap_or(0);
        let label_room =
            if self.look.has_caption { Spot::new(longest_label as f32 * LETTER, LINE_HEIGHT) } else { Spot::ZERO };
        let size = canvas.size();
        let pitch = Spot::new(size.x.max(label_room.x) + MARGIN, size.y + label_room.y + MARGIN);
        let across = ((tours.len() as f32 * pitch.y / pitch.x).sqrt().ceil() as usize).clamp(1, tours.len().max(1));
        let corner = |col: usize, row: usize| Spot::new(col as f32 * pitch.x, row as f32 * pitch.y);
        let mut sheet = Group::new();
        for (index, (sites, label)) in tours.iter().enumerate() {
            let label = self
                .look
                .has_caption
                .then(|| Text::new(label).set("class", "caption").set("y", size.y + LINE_HEIGHT - 2.0));
            let panel = ink::moved(
                label.into_iter().fold(canvas.tour(sites), Group::add),
                corner(index % across, index / across),
            );
            // As text, a panel takes a small part of the memory that its elements take.
            sheet = sheet.add(Blob::new(panel.to_string()));
        }
        let end = corner(across, tours.len().div_ceil(across));
        let size = Spot::new(end.x - MARGIN, (end.y - MARGIN).max(0.0));
        Ok(self.picture(sheet, size, &format!("{}: {}", plural(tours.len(), "tour"), self.problem), None))
    }

    /// A canvas for that many drawings, if they fit in memory.
    fn canvas(&self, drawings: usize) -> Result<Canvas<'a>> {
        limits::afford(self.problem, self.look, drawings, &self.budget)?;
        Ok(Canvas::new(self.problem, self.first_step, self.look))
    }

    fn pieces(&self, tour: &[Site]) -> Result<Vec<String>> {
        self.text.map_or(Ok(Vec::new()), |text| split(text, tour.len()))
    }

    /// [`canvas`](Self::canvas), with room for the pieces of a text.
    fn canvas_for<'p>(&'p self, pieces: &'p [String], drawings: usize) -> Result<Canvas<'p>> {
        let plain = self.canvas(drawings)?;
        let wide = || Canvas::with_cell(self.problem, self.first_step, self.look, syllables::cell_for(pieces));
        Ok(if pieces.is_empty() { plain } else { Canvas { pieces, ..wide() } })
    }

    fn picture(&self, drawing: Group, size: Spot, opening: &str, tour: Option<&[Site]>) -> Picture {
        Picture::new(self.problem, self.look, drawing, size, &caption::of(self.problem, opening, tour))
    }
}

//! Writes answers in the format that was asked for.

use std::{
    io::{self, Write},
    time::Duration,
};

use super::cannot_write;
use crate::{
    answer::{Best, Outcome, Reason, Split, Tour},
    jobs::Count,
    problem::{Layout, Problem},
    runtime::{Budget, Error, Limit, Options, Result, SplitBy, Stop, host::Instant, plural, refuse},
    write::{
        json,
        matrix::{self, Columns},
        record,
        svg::{Artist, Look},
        syllables, text,
    },
};

/// Tours that come slowly are not kept waiting in a buffer.
const FLUSH_INTERVAL: Duration = Duration::from_millis(50);
/// Each of the first tours is flushed as it comes. Later ones share a flush, which is faster.
const FLUSHED_AT_ONCE: usize = 1000;
pub(super) const NO_MODEL: &str = "a model holds a problem, and no answer: `show` writes one";
pub(super) const NO_PICTURE_OF_A_COUNT: &str =
    "only a count by --each move, end or visit has a picture: `list` draws the tours";

/// A way to write answers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, strum::VariantArray)]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum Format {
    /// For people: the verdict, then the tour or the reason.
    Text,
    /// The step of each cell.
    Matrix,
    /// One cell a line.
    Moves,
    /// One line of JSON for each answer.
    Json,
    /// A picture.
    Svg,
    /// The verdict alone, or the number of listed tours.
    None,
    /// The squares in algebraic notation, such as `e4 f6`, on one line.
    Chess,
    /// The step of each cell, with commas between them.
    Csv,
    /// A problem or a puzzle as a model in TOML. An answer has none.
    Model,
    /// A picture, to print. It needs the feature `pdf`.
    Pdf,
}

impl Format {
    /// Whether it is SVG or PDF.
    pub fn is_picture(self) -> bool {
        matches!(self, Self::Svg | Self::Pdf)
    }
}

/// Writes the answers to one problem as text, JSON or pictures. Give it a buffered writer.
///
/// ```
/// use knightsat::{Format, Options, Printer, Problem, solve};
///
/// let problem = Problem::board(4, 4).build()?;
/// let mut picture = Vec::new();
/// Printer::new(&problem, Format::Svg)?.answer(&solve(&problem, &Options::default())?, &mut picture)?;
/// assert!(picture.starts_with(b"<svg"));
/// # Ok::<(), knightsat::Error>(())
/// ```
///
/// Each method fails with [`Error::Io`] if writing does, and with
/// [`Error::Input`] for an answer that the format or the problem does not fit.
#[derive(Clone, Debug)]
#[must_use]
pub struct Printer {
    pub(super) problem: Problem,
    pub(super) format: Format,
    /// Which of a range of sizes the problem is. JSON answers begin with it.
    size: Option<String>,
    first_step: usize,
    look: Look,
    text: Option<String>,
    memory_limit: Option<u64>,
}

impl Printer {
    /// Refuses a picture that would be too large, or chess squares where there are none, so that no
    /// work is done for them.
    pub fn new(problem: &Problem, format: Format) -> Result<Self> {
        if format == Format::Chess && !problem.layout().has_chess_names() {
            refuse!("the {} has no chess squares: use --format moves", problem.layout());
        }
        let (first_step, look) = (problem.first_step(), Look::default());
        Self { problem: problem.clone(), format, size: None, first_step, look, text: None, memory_limit: None }
            .look(look)
    }

    /// Sets what pictures show. Like [`new`](Self::new), it refuses one that would be too large.
    pub fn look(self, look: Look) -> Result<Self> {
        let look = if self.text.is_some() { look.for_a_text()? } else { look };
        let printer = Self { look: look.pdf(self.format == Format::Pdf), ..self };
        if printer.format.is_picture() {
            printer.artist().capacity()?;
        }
        Ok(printer)
    }

    /// Puts a text in the cells of each tour, in its order, in place of the numbers. A cell gets a word, or a syllable
    /// between hyphens, or a letter, whichever the text has as many of as the tour has cells.
    ///
    /// ```
    /// use knightsat::{Format, Options, Printer, Problem, solve};
    ///
    /// let row = Problem::board(1, 3).piece("wazir".parse()?).start((0, 2)).build()?;
    /// let mut puzzle = Vec::new();
    /// Printer::new(&row, Format::Csv)?.text("Rös-sel-sprung")?.answer(&solve(&row, &Options::default())?, &mut puzzle)?;
    /// assert_eq!(puzzle, "sprung,sel,Rös\n".as_bytes());
    /// # Ok::<(), knightsat::Error>(())
    /// ```
    pub fn text(self, text: impl Into<String>) -> Result<Self> {
        let (text, look) = (text.into(), self.look);
        if !self.problem.has_optional_cells() {
            syllables::split(&text, self.problem.cell_count())?;
        }
        Self { text: Some(text), ..self }.look(look)
    }

    /// Draws within the memory limit of these options. Past it, a picture is [`Error::GaveUp`].
    pub fn limits(self, options: &Options) -> Self {
        Self { memory_limit: options.memory_limit, ..self }
    }

    /// Sets whether steps count from 1 or from 0. The default is from 1 only for puzzles and magic tours.
    pub fn steps_from_one(self, from_one: bool) -> Self {
        Self { first_step: usize::from(from_one), ..self }
    }

    /// Writes a tour, a reason or a limit. A format that has no way to say it writes nothing.
    pub fn answer(&self, outcome: &Outcome, mut out: impl Write) -> Result<()> {
        let (Self { problem, first_step, .. }, out) = (self, &mut out);
        if let Outcome::Found(Tour { layout, .. }) | Outcome::Impossible(Reason { layout, .. }) = outcome {
            self.refuse_foreign(layout)?;
        }
        if let Outcome::Found(tour) = outcome {
            self.refuse_unfit_text(tour)?;
        }
        match (self.format, outcome) {
            (Format::Model, _) => refuse!("{NO_MODEL}"),
            (Format::Json, _) => json::write_outcome(self.size.as_deref(), outcome, out),
            (Format::Text, Outcome::Found(tour)) => {
                text::write_verdict(problem, outcome, out).and_then(|()| self.write_tour(tour, out))
            }
            (Format::Text, _) => text::write_outcome(problem, outcome, *first_step, out),
            (Format::None, _) => text::write_verdict(problem, outcome, out),
            (_, Outcome::Unknown(_)) | (Format::Moves | Format::Chess, Outcome::Impossible(_)) => Ok(()),
            (Format::Svg | Format::Pdf, Outcome::Found(tour)) => self.artist().tour(&tour.sites)?.write(out),
            (Format::Svg | Format::Pdf, Outcome::Impossible(reason)) => self.artist().reason(reason)?.write(out),
            (Format::Matrix | Format::Csv, Outcome::Impossible(_)) => {
                matrix::write_no_steps(problem, self.columns(), out)
            }
            (Format::Matrix | Format::Moves | Format::Chess | Format::Csv, Outcome::Found(tour)) => {
                self.write_tour(tour, out)
            }
        }
        .map_err(cannot_write)
    }

    /// Writes the best tour. Text, JSON and pictures also give its value and its bound.
    pub fn best(&self, best: &Best, mut out: impl Write) -> Result<()> {
        let (problem, limit, out) = (&self.problem, best.limit(), &mut out);
        let found = match best {
            Best::Optimal(found) | Best::Found(found, _) => found,
            Best::Impossible(reason) => return self.answer(&Outcome::Impossible(reason.clone()), out),
            Best::Unknown(limit) => {
                return self.answer(&Outcome::Unknown(Stop { limit: *limit, detail: String::new() }), out);
            }
        };
        self.refuse_foreign(&found.tour.layout)?;
        match self.format {
            Format::Model => refuse!("{NO_MODEL}"),
            Format::Json => json::write_record(self.size.as_deref(), found, limit, out),
            Format::Text => record::write(problem, found, limit, self.first_step, out),
            Format::None => record::write_verdict(found, limit, out),
            Format::Svg | Format::Pdf => {
                self.artist().captioned_tour(&found.tour.sites, &record::caption(problem, found))?.write(out)
            }
            Format::Matrix | Format::Moves | Format::Chess | Format::Csv => self.write_tour(&found.tour, out),
        }
        .map_err(cannot_write)
    }

    /// Writes a count, or in JSON the limit that left it unknown. A split count has a line for each row, and one by
    /// [`each`](Options::each) move or cell has a heat map as its picture.
    pub fn count(&self, count: Result<&Count, Limit>, mut out: impl Write) -> Result<()> {
        let (size, split) = (self.size.as_deref(), count.ok().and_then(|count| count.split.as_ref()));
        split.and_then(|split| split.layout.as_ref()).map_or(Ok(()), |layout| self.refuse_foreign(layout))?;
        match (self.format, count, split) {
            (Format::Svg | Format::Pdf, Ok(count), Some(Split { by: SplitBy::Each(each), rows, .. })) => {
                self.artist().heat_map(*each, rows, &count.number)?.write(&mut out)
            }
            (Format::Model, ..) => refuse!("{NO_MODEL}"),
            (Format::Svg | Format::Pdf, Ok(_), _) => refuse!("{NO_PICTURE_OF_A_COUNT}"),
            (Format::Json, Ok(count), _) => {
                json::write_count(size, &count.to_string(), (count.written_part().as_ref(), split), &mut out)
            }
            (Format::Json, Err(limit), _) => json::write_unknown(size, limit, &mut out),
            (_, Ok(_), Some(split)) => text::write_split(&self.problem, split, &mut out),
            (_, Ok(count), None) => writeln!(out, "{count}"),
            (_, Err(_), _) => Ok(()),
        }
        .map_err(cannot_write)
    }

    /// Writes how a count ended, and gives the limit that it met.
    pub(super) fn counted(&self, count: Result<Count>, out: impl Write) -> Result<Option<Error>> {
        match count {
            Ok(count) => self.count(Ok(&count), out).map(|()| count.cross_check().stop().cloned().map(Error::from)),
            Err(error @ Error::GaveUp { limit, .. }) => self.count(Err(limit), out).map(|()| Some(error)),
            Err(error) => Err(error),
        }
    }

    /// Writes tours as they come, or draws them on one sheet, and says how many there were. An error
    /// among them ends the list.
    pub fn list(&self, tours: impl IntoIterator<Item = Result<Tour>>, mut out: impl Write) -> Result<usize> {
        let tours = (1..).zip(tours).map(|(number, tour)| {
            let so_far = || format!("the list is incomplete after {}", plural(number - 1, "tour"));
            let tour = tour.map_err(|error| error.after(so_far()))?;
            self.refuse_foreign(&tour.layout).and_then(|()| self.refuse_unfit_text(&tour)).map(|()| (number, tour))
        });
        match self.format {
            Format::Svg | Format::Pdf => return self.contact_sheet(tours, &mut out),
            Format::Model => refuse!("{NO_MODEL}"),
            _ => {}
        }
        let (mut total, mut next_flush) = (0, Instant::now());
        for listed in tours {
            let (number, tour) = listed?;
            self.write_listed(number, &tour, &mut out).map_err(cannot_write)?;
            if number <= FLUSHED_AT_ONCE || Instant::now() >= next_flush {
                out.flush().map_err(cannot_write)?;
                next_flush = Instant::now() + FLUSH_INTERVAL;
            }
            total = number;
        }
        if self.format == Format::None {
            writeln!(out, "{}", plural(total, "tour")).map_err(cannot_write)?;
        }
        Ok(total)
    }

    pub(super) fn with_size(self, size: &str) -> Self {
        Self { size: Some(size.into()), ..self }
    }

    pub(super) fn refuse_foreign(&self, layout: &Layout) -> Result<()> {
        if layout != self.problem.layout() {
            refuse!("the answer is for the {layout}, and the printer for the {}", self.problem.layout());
        }
        Ok(())
    }

    /// With optional cells, only the tour says how many pieces the text needs.
    fn refuse_unfit_text(&self, tour: &Tour) -> Result<()> {
        self.text.iter().try_for_each(|text| syllables::split(text, tour.sites.len()).map(drop))
    }

    fn write_listed(&self, number: usize, tour: &Tour, out: &mut impl Write) -> io::Result<()> {
        match self.format {
            Format::Json => return json::write_listed(number, tour, out),
            Format::None | Format::Svg | Format::Pdf => return Ok(()),
            _ if number > 1 => writeln!(out)?,
            _ => {}
        }
        if self.format == Format::Text || tour.marks.is_some() {
            // A label may have a comma.
            let quote = if self.format == Format::Csv { "\"" } else { "" };
            writeln!(out, "{quote}{}{quote}", text::label(number, tour))?;
        }
        self.write_tour(tour, out)
    }

    pub(super) fn columns(&self) -> Columns {
        if self.format == Format::Csv { Columns::Commas } else { Columns::Aligned }
    }

    fn write_tour(&self, tour: &Tour, out: &mut impl Write) -> io::Result<()> {
        match self.format {
            Format::Moves => matrix::write_moves(tour, out),
            Format::Chess => matrix::write_squares(tour, out),
            _ if let Some(text) = &self.text => {
                let pieces = syllables::split(text, tour.sites.len()).map_err(io::Error::other)?;
                syllables::write(&self.problem, &tour.sites, &pieces, self.columns(), out)
            }
            Format::Matrix | Format::Csv => {
                matrix::write_steps(&self.problem, tour, self.first_step, self.columns(), out)
            }
            _ => text::write_tour(&self.problem, tour, self.first_step, out),
        }
    }

    pub(super) fn artist(&self) -> Artist<'_> {
        let budget = Budget::new(&Options { memory_limit: self.memory_limit, ..Options::default() });
        Artist {
            problem: &self.problem,
            first_step: self.first_step,
            look: self.look,
            text: self.text.as_deref(),
            budget,
        }
    }

    fn contact_sheet(&self, tours: impl Iterator<Item = Result<(usize, Tour)>>, out: &mut impl Write) -> Result<usize> {
        let artist = self.artist();
        let capacity = artist.capacity()?;
        let panel = |(number, tour): (usize, Tour)| {
            let label = text::label(number, &tour);
            (tour.sites, label)
        };
        let panels = tours.take(capacity + 1).map(|listed| listed.map(panel)).collect::<Result<Vec<_>>>()?;
        if panels.len() > capacity {
            refuse!(
                "a picture of more than {} of this problem would be too large to open: choose fewer with --limit",
                plural(capacity, "tour")
            );
        }
        artist.contact_sheet(&panels)?.write(out).map_err(cannot_write)?;
        Ok(panels.len())
    }
}

//! Settles the format and the look of the output, before any work is done.

use knightsat::{Format, Look, Options, Printer, Problem};

use super::{
    args,
    failure::{Failure, Result},
};

impl args::Run {
    pub fn implied_format(&self) -> Result<Option<Format>> {
        Ok(self.output.as_deref().map_or(Ok(None), Format::of_file)?)
    }

    /// The format that was named, or else the implied one, or else text.
    pub fn format(&self, named: Option<Format>) -> Result<Format> {
        named.map_or_else(|| Ok(self.implied_format()?.unwrap_or(Format::Text)), Ok)
    }
}

impl args::Picture {
    pub fn look(&self) -> Look {
        let look = self.style.into_iter().fold(Look::default(), Look::style);
        look.labels(self.labels).caption(!self.no_caption).animate(self.animate)
    }
}

pub(super) struct Style {
    pub format: Format,
    from_one: Option<bool>,
    look: Look,
    has_chess_names: bool,
    limits: Options,
}

impl args::Style {
    pub fn resolve(&self, run: &args::Run) -> Result<Style> {
        Style::new(run.format(self.format)?, &self.numbering, &self.picture, run)
    }
}

impl Style {
    pub fn new(format: Format, numbering: &args::Numbering, picture: &args::Picture, run: &args::Run) -> Result<Self> {
        let look = picture.look();
        if format != Format::Svg && look != Look::default() {
            return Err(Failure::bad_input(
                "--style, --labels, --no-caption and --animate are for pictures: add -o FILE.svg or --format svg",
            ));
        }
        let (from_one, has_chess_names) =
            (numbering.first_step.map(|step| step == 1), format == Format::Chess || picture.labels);
        Ok(Self { format, from_one, look, has_chess_names, limits: run.options() })
    }

    /// The problem with its cells named as the output names them.
    pub fn rename(&self, problem: Problem) -> Problem {
        if self.has_chess_names { problem.chess_names(true) } else { problem }
    }

    pub fn printer(&self, problem: &Problem) -> Result<Printer> {
        let printer = Printer::new(problem, self.format)?.look(self.look)?.limits(&self.limits);
        Ok(self.from_one.into_iter().fold(printer, Printer::steps_from_one))
    }
}

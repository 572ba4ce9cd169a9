//! Settles the format and the look of the output, before any work is done.

use std::path::Path;

use knightsat::{Format, Look, Options, Printer, Problem};

use super::{
    args,
    failure::{Failure, Result},
};

/// Extensions that promise a format which is never written, with what to do instead.
const FOREIGN: [(&[&str], &str); 5] = [
    (
        &[
            "png", "jpg", "jpeg", "gif", "webp", "avif", "bmp", "tif", "tiff", "pdf", "ps", "eps", "svgz", "html",
            "htm", "mp4", "webm",
        ],
        "pictures are SVG only, so name a file that ends in .svg",
    ),
    (&["pgn", "fen", "epd"], "--format chess lists the squares, so use that with a file that ends in .txt"),
    (&["xls", "xlsx", "ods", "tsv"], "spreadsheets open CSV, so name a file that ends in .csv"),
    (
        &["xml", "yaml", "yml", "toml", "dot", "gv", "tex", "doc", "docx", "odt", "rtf"],
        "name a file that ends in .txt, .csv, .json or .svg",
    ),
    (&["gz", "bz2", "xz", "zst", "zip"], "pipe the output into a program that compresses it"),
];

/// The format that a file's extension implies. One that is never written is refused.
pub(super) fn implied_format(file: Option<&Path>) -> Result<Option<Format>> {
    let extension = file.and_then(Path::extension).unwrap_or_default();
    let extension = extension.to_string_lossy().to_lowercase();
    if let Some((_, advice)) = FOREIGN.iter().find(|(extensions, _)| extensions.contains(&extension.as_str())) {
        return Err(Failure::bad_input(format_args!("knightsat writes no .{extension} files: {advice}")));
    }
    Ok(match extension.as_str() {
        "csv" => Some(Format::Csv),
        "json" | "jsonl" => Some(Format::Json),
        "svg" => Some(Format::Svg),
        _ => None,
    })
}

impl args::Run {
    pub fn implied_format(&self) -> Result<Option<Format>> {
        implied_format(self.output.as_deref())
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

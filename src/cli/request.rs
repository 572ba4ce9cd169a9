//! Validates raw arguments into a problem, options and a style of output.

use std::path::Path;

use super::{
    args::{self, Format},
    console,
};
use crate::{
    format::{problem_file, source, svg},
    problem::{Budget, Error, Layout, Options, Problem, ProblemBuilder, Result, one_line, refuse},
};

impl args::Problem {
    pub fn build(&self) -> Result<Problem> {
        let size = self.size()?;
        let builder = match size {
            Some((rows, cols)) => Problem::board(rows, cols),
            None => problem_file::read(&self.problem, self.free.as_deref())?,
        };
        let in_file = |error: Error| if size.is_none() { error.at(source::name(&self.problem)) } else { error };
        let problem = self.apply(builder)?.build().map_err(in_file)?;
        if size.is_none() {
            let title = problem.title().map_or(String::new(), |title| format!(" ({})", one_line(title)));
            console::note(format_args!("read {}{title}: {problem}", source::name(&self.problem)));
        }
        Ok(problem)
    }

    /// The size, unless the argument names a file. A file called `8` is `./8`.
    fn size(&self) -> Result<Option<(usize, usize)>> {
        let text = self.problem.to_string_lossy();
        let is_meant_as_size = text != "-" && text.chars().all(|c| c.is_ascii_digit() || "xX×*,- ".contains(c));
        match Layout::parse_size(&text) {
            Ok(size) => Ok(Some(size)),
            Err(error) if is_meant_as_size && !self.problem.exists() => Err(error),
            Err(_) => Ok(None),
        }
    }

    fn apply(&self, mut builder: ProblemBuilder) -> Result<ProblemBuilder> {
        let layout = builder.layout().clone();
        layout.check_size()?;
        let cell = |option, text| layout.parse_cell(text).map_err(|error| error.at(option));
        if self.closed || self.open {
            builder = builder.closed(self.closed);
        }
        if let Some(piece) = &self.piece {
            builder = builder.piece(piece.clone());
        }
        if let Some(start) = &self.start {
            builder = builder.start(cell("--start", start)?);
        }
        if let Some(end) = &self.end {
            builder = builder.end(cell("--end", end)?);
        }
        self.hole.iter().try_fold(builder, |builder, hole| Ok(builder.hole(cell("--hole", hole)?)))
    }

    /// Reads the answer that goes with this problem.
    pub fn read_answer(&self, path: &Path, run: &args::Run) -> Result<String> {
        /// Parsing takes about this many bytes for each byte of text.
        const GROWTH: u64 = 12;
        if path == Path::new("-") && self.problem == path {
            refuse!("the problem and the answer cannot both come from standard input");
        }
        source::read(path, Budget::new(&run.options()).memory_limit() / GROWTH)
    }
}

impl args::Run {
    pub fn options(&self) -> Options {
        Options { time_limit: self.time_limit, memory_limit: self.memory_limit, ..Options::default() }
    }

    /// The format that was named, or that the output file's extension implies.
    pub fn format(&self, named: Option<Format>) -> Result<Format> {
        let extension = self.output.as_deref().and_then(Path::extension).unwrap_or_default().to_string_lossy();
        Ok(match (named, extension.to_lowercase().as_str()) {
            (Some(format), _) => format,
            (None, "json" | "jsonl") => Format::Json,
            (None, "svg") => Format::Svg,
            (None, "png" | "jpg" | "jpeg" | "gif" | "pdf") => {
                refuse!("pictures are SVG only: name a file that ends in .svg")
            }
            (None, _) => Format::Text,
        })
    }
}

impl args::Convention {
    pub fn apply(&self, options: Options) -> Options {
        options.directed(self.directed).up_to_symmetry(self.up_to_symmetry)
    }
}

#[derive(Clone, Copy)]
pub(super) struct Style {
    pub format: Format,
    pub first_step: usize,
}

impl args::Style {
    /// Refuses a picture that would be too large, before any work is done for it.
    pub fn resolve(&self, run: &args::Run, problem: &Problem) -> Result<Style> {
        let format = run.format(self.format)?;
        if format == Format::Svg {
            svg::capacity(problem)?;
        }
        Ok(Style { format, first_step: self.first_step.map_or(problem.first_step(), usize::from) })
    }
}

//! Validates raw arguments into a problem and options.

use std::{
    fs::File,
    io::{self, Read},
    path::Path,
};

use knightsat::{Argument, Content, Graphs, Options, Problem, ProblemBuilder, Reader, Sizes};

use super::{
    args, console,
    failure::{Failure, Result, file_name},
};

/// What the command line asks about.
pub(super) enum Subject {
    One(Problem),
    Many(Graphs<'static>),
    Range(Sizes),
}

impl args::Problem {
    pub fn build(&self, run: &args::Run) -> Result<Problem> {
        match self.subject(run)? {
            Subject::One(problem) => Ok(problem),
            Subject::Many(_) | Subject::Range(_) => Err(self.many("only `solve` and `count` answer for each")),
        }
    }

    /// The problem to make puzzles for, where `--waypoints` needs no numbers yet. A grid that has some keeps
    /// them as waypoints, if it is a file and so can be read twice.
    pub fn build_blank(&self, run: &args::Run) -> Result<Problem> {
        let numbered = (self.waypoints && self.problem.is_file()).then(|| self.build(run).ok()).flatten();
        numbered.map_or_else(|| Self { waypoints: false, ..self.clone() }.build(run), Ok)
    }

    pub fn many(&self, objection: &str) -> Failure {
        let what = if self.is_a_range() { "is a range of sizes" } else { "has many graphs" };
        Failure::bad_input(format_args!("{} {what}, and {objection}", file_name(&self.problem)))
    }

    pub fn is_a_range(&self) -> bool {
        matches!(Argument::of(&self.problem), Ok(Argument::Range(_)))
    }

    pub fn subject(&self, run: &args::Run) -> Result<Subject> {
        match Argument::of(&self.problem)?.waypoints(self.waypoints)? {
            Argument::Size(builder) => Ok(Subject::One(self.apply(builder)?.build()?)),
            Argument::Range(sizes) => Ok(Subject::Range(sizes)),
            Argument::File => self.subject_in_file(run),
        }
    }

    fn subject_in_file(&self, run: &args::Run) -> Result<Subject> {
        let builder = match self.read(run)? {
            Content::Problem(builder) => builder,
            Content::Graphs(graphs) => return Ok(Subject::Many(graphs)),
        };
        let reading = builder.reading().map_or(String::new(), |reading| format!("; {reading}"));
        let problem = self.apply(builder)?.build().map_err(Failure::in_file(&self.problem))?;
        let title = problem.title().map_or(String::new(), |title| format!(" ({})", console::one_line(title)));
        console::note(format_args!("read {}{title}: {problem}{reading}", file_name(&self.problem)));
        Ok(Subject::One(problem))
    }

    fn read(&self, run: &args::Run) -> Result<Content<'static>> {
        let mut reader =
            Reader::default().limits(&run.options()).shape(self.shape.unwrap_or_default()).waypoints(self.waypoints);
        reader =
            self.input.into_iter().fold(reader, Reader::input).board(self.piece.is_some() || !self.hole.is_empty());
        reader = self.heading.into_iter().fold(reader, Reader::heading);
        if let Some(mark) = &self.free {
            reader = reader.free(mark);
        }
        if let Some(mark) = &self.hole_mark {
            reader = reader.hole_mark(mark);
        }
        match self.problem == Path::new("-") {
            true => reader.open_from(io::stdin()).map_err(Failure::in_file(&self.problem)),
            false => Ok(reader.open(&self.problem)?),
        }
    }

    pub fn apply(&self, mut builder: ProblemBuilder) -> Result<ProblemBuilder> {
        if self.closed || self.open {
            builder = builder.closed(self.closed);
        }
        builder = self.shape.into_iter().fold(builder, ProblemBuilder::shape);
        if let Some(piece) = &self.piece {
            builder = builder.piece(piece.clone());
        }
        if self.uncrossed {
            builder = builder.uncrossed(true);
        }
        for (option, values) in [
            ("start", self.start.as_slice()),
            ("end", self.end.as_slice()),
            ("hole", &self.hole),
            ("clue", &self.clue),
            ("begin", self.begin.as_slice()),
            ("link", &self.link),
            ("wall", &self.wall),
            ("via", &self.via),
            ("symmetry", self.symmetry.as_slice()),
            ("magic", self.magic.as_slice()),
        ] {
            for value in values {
                builder = builder.set(option, value).map_err(Failure::at(format!("--{option}")))?;
            }
        }
        Ok(builder)
    }

    /// Opens the answer that goes with this problem.
    pub fn open_answer(&self, path: &Path) -> Result<Box<dyn Read>> {
        if path == Path::new("-") && self.problem == path {
            return Err(Failure::bad_input("the problem and the answer cannot both come from standard input"));
        }
        open(path)
    }
}

/// Opens a file, or standard input for `-`.
pub(super) fn open(path: &Path) -> Result<Box<dyn Read>> {
    if path == Path::new("-") {
        return Ok(Box::new(io::stdin()));
    }
    let file = File::open(path).map_err(|cause| Failure::io(format_args!("cannot read {}", path.display()), &cause))?;
    Ok(Box::new(file))
}

impl args::Run {
    pub fn options(&self) -> Options {
        let options = self.time_limit.into_iter().fold(Options::default(), Options::time_limit);
        self.memory_limit.into_iter().fold(options, Options::memory_limit)
    }
}

impl args::Cnf {
    pub fn apply(&self, options: Options) -> Options {
        self.encoding.into_iter().fold(options, Options::encoding).at_most_one(self.amo.unwrap_or_default())
    }
}

impl args::Threads {
    pub fn apply(&self, options: Options) -> Options {
        options.threads(self.threads.map_or(0, usize::from))
    }
}

impl args::Convention {
    pub fn apply(&self, options: Options) -> Options {
        options.directed(self.directed).up_to_symmetry(self.up_to_symmetry)
    }
}

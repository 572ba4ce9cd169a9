//! Turns keywords into the library's values, for every front end alike.

mod needs;
mod table;

use std::path::{Path, PathBuf};

use itertools::Itertools;

use super::{Argument, Format, Printer, printer::NO_MODEL};
use crate::{
    answer::{Best, Outcome},
    engines::proof::folder::check_proof_folder,
    jobs::{Detail, best_with_proof, best_within, solve},
    problem::{
        Design, Goal, Problem, ProblemBuilder,
        keyword::{Keyword, Kind, Need, Row, Task, Value, rules},
    },
    read::problem_file::Reader,
    runtime::{Budget, Error, Options, Result, quoted, refuse},
    write::svg::{Look, Paper, Worksheet},
};

/// What some [keywords](Keyword::all) ask for, once they are checked against each other.
///
/// ```
/// use knightsat::{Problem, count, keywords::{Settings, Task}};
///
/// let settings = Settings::new(Some(Task::Count), [("start", "a1".into()), ("time-limit", "10".into())])?;
/// let problem = settings.build(Problem::board(5, 5))?;
/// assert_eq!(count(&problem, &settings.options)?.to_u128(), Some(304));
/// assert!(Settings::new(Some(Task::Solve), [("proof-format", "pb".into())]).is_err());
/// # Ok::<(), knightsat::Error>(())
/// ```
///
/// Each method fails with [`Error::Input`] for a keyword that does not fit. Messages spell it as the command does.
#[derive(Clone, Debug)]
pub struct Settings {
    /// How to read the problem.
    pub reader: Reader,
    /// How to go about it.
    pub options: Options,
    /// The kind of puzzle to make.
    pub design: Design,
    /// What the best tour is best at.
    pub goal: Goal,
    /// How many tours, puzzles or steps are wanted.
    pub limit: Option<usize>,
    /// The folder for a proof.
    pub proof: Option<PathBuf>,
    /// The format of the result.
    pub format: Format,
    /// The file for the result.
    pub output: Option<PathBuf>,
    /// The file for the solutions of puzzles.
    pub key: Option<PathBuf>,
    /// Whether the exit code tells the verdict.
    pub has_sat_exit: bool,
    /// Whether sizes and times are wanted.
    pub has_stats: bool,
    look: Look,
    first_step: Option<u8>,
    paper: Paper,
    title: Option<String>,
    text: Option<String>,
    task: Option<Task>,
    given: Vec<(&'static Keyword, Value)>,
}

impl Settings {
    /// Takes keywords by name, a repeated one once for each value. With no task, any keyword may be given.
    pub fn new(task: Option<Task>, given: impl IntoIterator<Item = (impl AsRef<str>, Value)>) -> Result<Self> {
        let keywords = Keyword::all(task);
        let look_up = |name: &str, value| match keywords
            .iter()
            .find(|(_, keyword)| keyword.name == name || keyword.alias == Some(name))
        {
            Some(&(_, keyword)) => Ok((keyword, value)),
            None => refuse!("{} is not an option here", quoted(name)),
        };
        let given: Vec<_> = given.into_iter().map(|(name, value)| look_up(name.as_ref(), value)).try_collect()?;
        let chosen = Chosen { task, given: &given };
        let options = chosen.apply(table::METHOD.iter().chain(table::LIMITS), Options::default())?;
        let settings = Self {
            reader: chosen.apply(table::READING, Reader::default().limits(&options))?,
            design: chosen.apply(table::PUZZLES, Design::default())?,
            look: chosen.apply(table::PICTURES, Look::default())?,
            options,
            goal: Goal::Longest,
            limit: None,
            proof: None,
            format: Format::Text,
            output: None,
            key: None,
            has_sat_exit: false,
            has_stats: false,
            first_step: None,
            paper: Paper::default(),
            title: None,
            text: None,
            task,
            given: given.clone(),
        };
        let mut settings = chosen.apply(table::JOB.iter().chain(table::OUTPUT), settings)?;
        settings.format = settings.settled_format()?;
        settings.refuse_idle_keywords()?;

        // These keywords have a second effect: they tell what a text is, or what kind of puzzle to make.
        if let Some((keyword, shape)) = given.iter().find(|(keyword, _)| keyword.name == "shape") {
            settings.reader = settings.reader.shape(shape.parse().map_err(of(keyword))?);
        }
        let is_board = settings.has("piece") || settings.has("hole");
        Ok(Self {
            design: settings.design.waypoints(settings.has("waypoints")),
            reader: settings.reader.board(is_board),
            ..settings
        })
    }

    /// Whether a keyword was given. A switch that is off was not.
    pub fn has(&self, name: &str) -> bool {
        self.in_force().any(|keyword| keyword.name == name)
    }

    fn in_force(&self) -> impl Iterator<Item = &'static Keyword> {
        let is_off =
            |keyword: &Keyword, value: &Value| matches!((keyword.kind, value.switch()), (Kind::Switch, Ok(false)));
        self.given.iter().filter(move |(keyword, value)| !is_off(keyword, value)).map(|&(keyword, _)| keyword)
    }

    /// Reads the word that names the problem.
    pub fn argument(&self, word: impl AsRef<Path>) -> Result<Argument> {
        let argument = Argument::of(word)?;
        match argument {
            Argument::File => {}
            _ if self.has("waypoints") && self.task != Some(Task::Generate) => {
                refuse!("--waypoints needs a grid with numbers; on a size, use --via")
            }
            _ => self.rule_out(Need::File)?,
        }
        Ok(argument)
    }

    /// Adds what the keywords state to a problem.
    pub fn apply(&self, builder: ProblemBuilder) -> Result<ProblemBuilder> {
        if !builder.layout().is_board() {
            self.rule_out(Need::Board)?;
        }
        Chosen { task: self.task, given: &self.given }.apply(rules(), builder)
    }

    /// [`apply`](Self::apply), and then the valid problem.
    pub fn build(&self, builder: ProblemBuilder) -> Result<Problem> {
        Ok(self.rename(self.apply(builder)?.build()?))
    }

    /// The problem with its cells named as the output names them.
    pub fn rename(&self, problem: Problem) -> Problem {
        if self.format == Format::Chess || self.has("labels") { problem.chess_names(true) } else { problem }
    }

    /// A printer with the format and the look that were asked for.
    pub fn printer(&self, problem: &Problem) -> Result<Printer> {
        let printer = Printer::new(problem, self.format)?.look(self.look)?.limits(&self.options);
        let printer = self.text.iter().try_fold(printer, Printer::text)?;
        Ok(self.first_step.into_iter().fold(printer, |printer, step| printer.steps_from_one(step == 1)))
    }

    /// How much to explain.
    pub fn detail(&self) -> Detail {
        self.limit.into_iter().fold(Detail::default(), Detail::limit)
    }

    /// An empty worksheet.
    pub fn worksheet(&self) -> Worksheet {
        let blank = Worksheet::new(self.paper).look(self.look).pdf(self.format == Format::Pdf);
        self.text.iter().fold(self.title.iter().fold(blank, Worksheet::title), Worksheet::text)
    }

    /// The format of the file for the solutions, if there is one.
    pub fn key_format(&self) -> Result<Option<Format>> {
        match self.key.as_deref().map(Format::of_file).transpose()? {
            Some(Some(Format::Model)) => refuse!("--key: {NO_MODEL}"),
            implied => Ok(implied.map(|format| format.unwrap_or(Format::Text))),
        }
    }

    /// Solves with [`options`](Self::options) as the caller has completed them, and writes any proof that is
    /// wanted. With the outcome comes its shortfall: what stopped the search, the cross-check or the proof.
    pub fn solve(&self, problem: &Problem, options: &Options) -> Result<(Outcome, Option<Error>)> {
        self.proof.iter().try_for_each(|folder| check_proof_folder(folder, None))?;
        let mut outcome = solve(problem, options)?;
        let mut shortfall = outcome.stop().cloned().map(Error::from);
        if let (Some(folder), Outcome::Impossible(reason)) = (&self.proof, &mut outcome) {
            match reason.prove(problem, options, folder) {
                Err(error @ (Error::GaveUp { .. } | Error::Io { .. })) => shortfall = Some(error),
                written => written?,
            }
        }
        Ok((outcome, shortfall))
    }

    /// The same for the best tour. The shortfall is that of the proof, or says why a named engine could do no more.
    pub fn best(&self, problem: &Problem, options: &Options) -> Result<(Best, Option<Error>)> {
        match &self.proof {
            Some(folder) => best_with_proof(problem, self.goal.clone(), options, folder),
            None => best_within(problem, &self.goal, options, None, &Budget::new(options)),
        }
    }
}

/// The keywords that were given for a task.
struct Chosen<'a> {
    task: Option<Task>,
    given: &'a [(&'static Keyword, Value)],
}

impl Chosen<'_> {
    /// Applies those that are among the rows, in the order of the rows.
    fn apply<T: 'static>(&self, rows: impl IntoIterator<Item = &'static Row<T>>, mut subject: T) -> Result<T> {
        for row in rows.into_iter().filter(|row| row.keyword.is_for(self.task)).unique_by(|row| row.keyword.name) {
            for (keyword, value) in self.given.iter().filter(|(keyword, _)| keyword.name == row.keyword.name) {
                subject = keyword.admits(value).and_then(|()| (row.apply)(subject, value)).map_err(of(keyword))?;
            }
        }
        Ok(subject)
    }
}

fn of(keyword: &Keyword) -> impl FnOnce(Error) -> Error {
    |error| error.at(format_args!("--{}", keyword.name))
}

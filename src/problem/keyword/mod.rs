//! Keywords: the command's options, which are also the keys of models, Python's keywords and the page's fields.
//!
//! A keyword is one row of the table, as an option is one line of Kissat's `options.h`. The row says all that a
//! front end needs to offer it, and what it does. The rows that state a problem are in `rules`, where the reader of
//! models can see them. The table goes on in `api::settings`, with the rows that concern readers, jobs and output.

mod rules;
mod value;

pub(crate) use rules::{BOARD, RULES, rules};
pub use value::Value;

use crate::runtime::{Result, quoted, refuse};

/// A job that takes keywords. It displays as its command.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, strum::EnumString, strum::VariantArray)]
#[strum(serialize_all = "lowercase")]
#[allow(missing_docs, reason = "each is the command of that name")]
pub enum Task {
    Solve,
    Count,
    List,
    Sample,
    Generate,
    Explain,
    Best,
    Encode,
    Decode,
    Verify,
    Draw,
    Show,
    Judge,
}

impl Task {
    /// Every task.
    pub const ALL: &[Self] = strum::VariantArray::VARIANTS;
    /// All but `judge`, whose problems come from its input.
    pub(crate) const WITH_A_PROBLEM: &[Self] = Self::ALL.split_at(Self::Judge as usize).0;
}

/// The kind of a keyword's value. A front end turns its own values into a [`Value`] by this alone.
#[derive(Clone, Copy, Debug, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
pub enum Kind {
    /// On or off.
    Switch,
    /// `yes` or `no`, where leaving it out means neither.
    YesOrNo,
    /// One of these names.
    Name(fn() -> Vec<String>),
    /// Any text, with the word that stands for it in the help.
    Text(&'static str),
    /// A whole number.
    Whole,
    /// A time.
    Seconds,
    /// An amount of memory.
    Bytes,
    /// A file or a folder, with the word that stands for it in the help.
    Path(&'static str),
    /// A program with its arguments.
    Command,
    /// One of several parts, as `I/N`.
    Shard,
    /// What stands in a grid's cell.
    Mark,
    /// A piece's name, or its leaps.
    Piece,
    /// One cell.
    Cell,
    /// Several cells, in order.
    Cells,
    /// Cells in no order: `*` for all, or cells and rectangles.
    Region,
    /// Two sums and a comparison. It may begin with a minus sign.
    Requirement,
    /// A sum. It may begin with a minus sign.
    Sum,
    /// Two cells.
    Move,
    /// A cell and its number.
    Clue,
}

/// What must hold for a keyword to take effect. Where it does not, the keyword is refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Need {
    /// The problem is read from a text.
    File,
    /// The problem is no graph.
    Board,
    /// There is one problem, and no range of sizes or stream of graphs.
    OneProblem,
    /// There are tours to show.
    Tours,
    /// SAT may give the answer.
    Sat,
    /// A CNF is made.
    Cnf,
    /// That CNF is the step encoding.
    StepEncoding,
    /// The engine makes random choices.
    Chance,
    /// A proof is written.
    Proof,
    /// A picture is drawn.
    Picture,
    /// The output numbers the steps.
    Numbers,
    /// This other keyword is not given.
    Without(&'static str),
}

/// An option of the command, and all that a front end needs to offer it.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Keyword {
    /// Its name after `--`.
    pub name: &'static str,
    /// Another spelling of that.
    pub alias: Option<&'static str>,
    /// Its key in a model, if it states a part of the problem.
    pub key: Option<&'static str>,
    /// The kind of its value.
    pub kind: Kind,
    /// Whether each use adds a value. A model and Python then give a list.
    pub is_repeated: bool,
    /// One line for the help.
    pub help: &'static str,
    /// The tasks that take it. Another row may have the same name, for other tasks.
    pub tasks: &'static [Task],
    /// What it needs to take effect.
    pub needs: &'static [Need],
}

impl Keyword {
    /// Refuses a name that this row does not offer, such as an engine of another task.
    pub(crate) fn admits(&self, value: &Value) -> Result<()> {
        // A rule has one row, and its own parser may know more spellings.
        let (Kind::Name(names), None) = (self.kind, self.key) else { return Ok(()) };
        let (name, names) = (value.text()?, names());
        if !names.iter().any(|known| known.eq_ignore_ascii_case(name.trim())) {
            refuse!("{} is not one of {}", quoted(name), names.join(", "));
        }
        Ok(())
    }
}

/// A keyword, and what its value does to a `T`.
pub(crate) struct Row<T> {
    pub keyword: Keyword,
    pub apply: fn(T, &Value) -> Result<T>,
}

/// A row for every task that has a problem.
pub(crate) const fn row<T>(
    name: &'static str,
    kind: Kind,
    help: &'static str,
    apply: fn(T, &Value) -> Result<T>,
) -> Row<T> {
    let tasks = Task::WITH_A_PROBLEM;
    Row { keyword: Keyword { name, alias: None, key: None, kind, is_repeated: false, help, tasks, needs: &[] }, apply }
}

impl<T> Row<T> {
    pub const fn key(mut self, key: &'static str) -> Self {
        self.keyword.key = Some(key);
        self
    }

    pub const fn alias(mut self, alias: &'static str) -> Self {
        self.keyword.alias = Some(alias);
        self
    }

    pub const fn repeated(mut self) -> Self {
        self.keyword.is_repeated = true;
        self
    }

    pub const fn of(mut self, tasks: &'static [Task]) -> Self {
        self.keyword.tasks = tasks;
        self
    }

    pub const fn needs(mut self, needs: &'static [Need]) -> Self {
        self.keyword.needs = needs;
        self
    }
}

/// The names of an enum's values, for [`Kind::Name`].
pub(crate) fn names<T: strum::VariantArray + ToString>() -> Vec<String> {
    names_of(T::VARIANTS)
}

pub(crate) fn names_of(values: &[impl ToString]) -> Vec<String> {
    values.iter().map(|value| value.to_string().to_lowercase()).collect()
}

//! How to go about a problem.

mod engine;
mod limit_text;
mod shard;

use std::time::Duration;

pub use engine::Engine;
use serde::{Deserialize, Serialize};
pub use shard::Shard;

use super::Monitor;
use crate::runtime::host::Instant;

/// How a problem is stated as CNF.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::Display, strum::VariantArray)]
#[strum(serialize_all = "kebab-case")]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Encoding {
    /// A variable for "this cell has this step".
    Step,
    /// A variable for each move. It cannot state clues or magic sums.
    Edge,
}

/// How the step encoding says "at most one of these".
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, strum::Display, strum::VariantArray)]
#[strum(serialize_all = "kebab-case")]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum AtMostOne {
    /// A clause for each pair.
    Pairwise,
    /// A chain of helper variables.
    Sequential,
    /// A grid of helper variables.
    #[default]
    Product,
}

/// The language of a proof that no tour exists.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::Display, strum::VariantArray)]
#[strum(serialize_all = "kebab-case")]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum ProofFormat {
    /// A CNF with DRAT and LRAT proofs, which a SAT solver has to find.
    Drat,
    /// An OPB formula with a pseudo-Boolean proof for VeriPB, compiled from a reason or found by branch and cut.
    Pb,
}

/// What the bare numbers of a stored tour are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, strum::VariantArray)]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum AnswerInput {
    /// The step of each cell, in reading order.
    Matrix,
    /// The cells or vertices, in the order of the tour.
    Cells,
}

/// What a count is [split by](Options::each): it says for each of these how many tours have it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, strum::VariantArray)]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum Each {
    /// The tours that use a move.
    Move,
    /// The open tours that begin or end at a cell.
    End,
    /// The tours that visit a cell.
    Visit,
}

/// How a count is split.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum SplitBy {
    /// A sum, as it was typed.
    Sum(String),
    Each(Each),
}

/// How a job such as [`solve`](crate::solve) or [`count`](crate::count) goes about a problem, and its limits.
///
/// ```
/// use std::time::Duration;
/// use knightsat::{Engine, Limit, Options, Outcome, Problem, Stop, solve};
///
/// let options = Options::default().engine(Engine::Sat).time_limit(Duration::ZERO);
/// let outcome = solve(&Problem::board(16, 16).build()?, &options)?;
/// assert!(matches!(outcome, Outcome::Unknown(Stop { limit: Limit::Time, .. })));
/// # Ok::<(), knightsat::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Options {
    pub(crate) engine: Engine,
    pub(crate) encoding: Option<Encoding>,
    pub(crate) at_most_one: AtMostOne,
    /// An outside solver's program and arguments.
    pub(crate) solver: Option<Vec<String>>,
    pub(crate) cross_check: bool,
    pub(crate) proof_format: Option<ProofFormat>,
    pub(crate) answer_input: Option<AnswerInput>,
    pub(crate) seed: u64,
    pub(crate) time_limit: Option<Duration>,
    pub(crate) memory_limit: Option<u64>,
    pub(crate) threads: usize,
    pub(crate) directed: bool,
    pub(crate) up_to_symmetry: bool,
    pub(crate) shard: Option<Shard>,
    pub(crate) split: Option<SplitBy>,
    pub(crate) mark_symmetry: bool,
    pub(crate) monitor: Option<Monitor>,
    pub(crate) began: Option<Instant>,
}

impl Options {
    /// Chooses the engine. Counting and listing refuse one that cannot meet every tour.
    pub fn engine(self, engine: Engine) -> Self {
        Self { engine, ..self }
    }

    /// Solves by SAT with this encoding. The default depends on the problem's size.
    pub fn encoding(self, encoding: Encoding) -> Self {
        Self { encoding: Some(encoding), ..self }
    }

    /// Chooses the at-most-one clauses of the step encoding.
    pub fn at_most_one(self, at_most_one: AtMostOne) -> Self {
        Self { at_most_one, ..self }
    }

    /// Solves by SAT with an outside program, given with its arguments. It gets a DIMACS path as
    /// one more argument, and answers in competition format.
    pub fn solver(self, command: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { solver: Some(command.into_iter().map(Into::into).collect()), ..self }
    }

    /// Solves or counts again with an independent engine. A disagreement is
    /// [`Error::Internal`](crate::Error::Internal). The answer stands if only the check meets a limit,
    /// which its [`CrossCheck`](crate::evidence::CrossCheck) then names.
    pub fn cross_check(self, cross_check: bool) -> Self {
        Self { cross_check, ..self }
    }

    /// Chooses what [`Reason::prove`](crate::Reason::prove) writes. By default it tries DRAT, and
    /// writes a pseudo-Boolean proof if that gives up.
    pub fn proof_format(self, format: ProofFormat) -> Self {
        Self { proof_format: Some(format), ..self }
    }

    /// States how [`verify_answer`](crate::evidence::verify_answer) reads bare numbers. By default, rows of the board's
    /// shape are a matrix, and any other list holds cells or vertices.
    pub fn answer_input(self, input: AnswerInput) -> Self {
        Self { answer_input: Some(input), ..self }
    }

    /// Varies the tour. The same version, problem and options give the same tour.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Gives up after this long. There is no limit by default.
    pub fn time_limit(self, limit: Duration) -> Self {
        Self { time_limit: Some(limit), ..self }
    }

    /// Counts the time limit from now, over all calls with these options. Otherwise each call has
    /// the whole limit.
    pub fn start_clock(self) -> Self {
        Self { began: Some(Instant::now()), ..self }
    }

    /// Lets the monitor watch and cancel the calls with these options.
    pub fn monitor(self, monitor: &Monitor) -> Self {
        Self { monitor: Some(monitor.clone()), ..self }
    }

    /// Gives up rather than use more bytes than this. The default is three quarters of the
    /// memory that is available.
    pub fn memory_limit(self, bytes: u64) -> Self {
        Self { memory_limit: Some(bytes), ..self }
    }

    /// Works on up to this many threads, with the same answer for any number. The default, 0, means one
    /// for each core.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads, ..self }
    }

    /// Counts and lists both directions of a tour where the problem allows both.
    pub fn directed(self, directed: bool) -> Self {
        Self { directed, ..self }
    }

    /// Counts and lists one tour for each class under the rotations, reflections and reversal
    /// that map the problem to itself. It excludes [`directed`](Self::directed).
    pub fn up_to_symmetry(self, up_to_symmetry: bool) -> Self {
        Self { up_to_symmetry, ..self }
    }

    /// Counts only one part of the tours. The parts depend on nothing but the problem and their number,
    /// so it excludes a named engine, a cross-check and [`up_to_symmetry`](Self::up_to_symmetry).
    pub fn shard(self, shard: Shard) -> Self {
        Self { shard: Some(shard), ..self }
    }

    /// [Splits a count](crate::Count::split) by the value of a sum, such as `turn(*)`. It takes the place of
    /// [`each`](Self::each), and excludes [`up_to_symmetry`](Self::up_to_symmetry).
    pub fn by(self, sum: impl Into<String>) -> Self {
        Self { split: Some(SplitBy::Sum(sum.into())), ..self }
    }

    /// [Splits a count](crate::Count::split) into the tours through each move, end or cell. It takes the place of
    /// [`by`](Self::by), and excludes a shard and [`up_to_symmetry`](Self::up_to_symmetry).
    pub fn each(self, each: Each) -> Self {
        Self { split: Some(SplitBy::Each(each)), ..self }
    }

    /// Gives each listed tour its [`Marks`](crate::series::Marks). The list then remembers one tour of each class.
    pub fn mark_symmetry(self, mark_symmetry: bool) -> Self {
        Self { mark_symmetry, ..self }
    }
}

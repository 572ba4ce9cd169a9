//! The one error type, and the limits at which work stops.

use std::{fmt, io};

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a request has no answer.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The problem, an option or a file is malformed, or an outside solver misbehaved.
    #[error("{0}")]
    Input(String),
    /// Reading or writing failed.
    #[error("{action}: {source}")]
    #[non_exhaustive]
    Io {
        /// What was being done.
        action: String,
        /// What the system said.
        source: io::Error,
    },
    /// The checker rejected an answer that it was given. The text names the first fault.
    #[error("{0}")]
    Rejected(String),
    /// Work stopped at a limit. This says nothing about whether a tour exists.
    #[error("{detail}")]
    #[non_exhaustive]
    GaveUp {
        /// The limit that was reached.
        limit: Limit,
        /// What was reached, and how far the work got.
        detail: String,
    },
    /// A bug: two engines disagree, or an answer failed its own check.
    #[error("internal fault: {0}")]
    Internal(String),
}

impl Error {
    /// Wraps an I/O error, unless it only carries one of ours out of a writer.
    pub(crate) fn io(action: impl Into<String>) -> impl FnOnce(io::Error) -> Self {
        |source| source.downcast().unwrap_or_else(|source| Self::Io { action: action.into(), source })
    }

    pub(crate) fn gave_up(limit: Limit, detail: impl Into<String>) -> Self {
        Self::GaveUp { limit, detail: detail.into() }
    }

    /// The limit that this is, for an answer to carry. Any other error stays one.
    pub(crate) fn into_stop(self) -> Result<Stop> {
        match self {
            Self::GaveUp { limit, detail } => Ok(Stop { limit, detail }),
            other => Err(other),
        }
    }

    /// Says where bad input or a rejected answer was found.
    pub(crate) fn at(self, place: impl fmt::Display) -> Self {
        match self {
            Self::Input(cause) => Self::Input(format!("{place}: {cause}")),
            Self::Rejected(fault) => Self::Rejected(format!("{place}: {fault}")),
            other => other,
        }
    }

    /// Says how far the work got before a limit.
    pub(crate) fn after(self, progress: impl fmt::Display) -> Self {
        match self {
            Self::GaveUp { limit, detail } => Self::gave_up(limit, format!("{detail}; {progress}")),
            other => other,
        }
    }

    /// A rejected answer is a bug when one of our own engines gave it.
    pub(crate) fn blame(self, engine: impl fmt::Display) -> Self {
        match self {
            Self::Rejected(fault) => Self::Internal(format!("the answer of {engine} failed its check: {fault}")),
            other => other,
        }
    }
}

/// Returns [`Error::Input`] with a formatted cause.
macro_rules! refuse {
    ($($cause:tt)*) => { return Err($crate::runtime::Error::Input(format!($($cause)*))) };
}

/// Returns [`Error::Rejected`] with a formatted fault.
macro_rules! reject {
    ($($fault:tt)*) => { return Err($crate::runtime::Error::Rejected(format!($($fault)*))) };
}

pub(crate) use refuse;
pub(crate) use reject;

/// What stopped a search before it had an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum Limit {
    /// The time limit passed.
    Time,
    /// The work needs more memory than the limit allows.
    Memory,
    /// The problem is too large for the method.
    Size,
    /// A heuristic found no way on, or an outside solver answered "unknown".
    Stuck,
    /// The user interrupted the program.
    Interrupted,
}

/// A limit that was reached, as a part of an answer. It displays as the [`Limit`] does.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stop {
    /// Which limit it was.
    pub limit: Limit,
    /// What was reached, and how far the work got.
    pub detail: String,
}

impl fmt::Display for Stop {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.limit.fmt(f)
    }
}

impl From<Stop> for Error {
    fn from(Stop { limit, detail }: Stop) -> Self {
        Self::GaveUp { limit, detail }
    }
}

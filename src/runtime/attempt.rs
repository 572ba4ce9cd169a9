//! How one try at a question ends, short of an error or a limit on the whole request.

use std::borrow::Cow;

use super::{Error, Limit, Result};

/// Neither of the first two says anything about the problem. Each holds its cause.
#[derive(Debug)]
#[must_use]
pub(crate) enum Attempt<T> {
    /// The method is not for this problem.
    Declined(Cow<'static, str>),
    /// The method has spent the effort that it was given, or has run out of ideas.
    Spent(Cow<'static, str>),
    Answered(T),
}

impl<T> Attempt<T> {
    /// The answer of a method that can only try.
    pub fn or_spent(answer: Option<T>, cause: &'static str) -> Self {
        answer.map_or(Self::Spent(cause.into()), Self::Answered)
    }

    pub fn as_ref(&self) -> Attempt<&T> {
        match self {
            Self::Declined(cause) => Attempt::Declined(cause.clone()),
            Self::Spent(cause) => Attempt::Spent(cause.clone()),
            Self::Answered(answer) => Attempt::Answered(answer),
        }
    }

    pub fn map<U>(self, change: impl FnOnce(T) -> U) -> Attempt<U> {
        match self {
            Self::Declined(cause) => Attempt::Declined(cause),
            Self::Spent(cause) => Attempt::Spent(cause),
            Self::Answered(answer) => Attempt::Answered(change(answer)),
        }
    }

    /// For the last attempt of a request: to be left without an answer is then a limit.
    pub fn or_give_up(self) -> Result<T> {
        match self {
            Self::Declined(cause) | Self::Spent(cause) => Err(Error::gave_up(Limit::Stuck, cause)),
            Self::Answered(answer) => Ok(answer),
        }
    }

    pub fn answer(self) -> Option<T> {
        if let Self::Answered(answer) = self { Some(answer) } else { None }
    }
}

/// The answer of an attempt. Without one, the calling attempt ends in the same way.
macro_rules! answered {
    ($attempt:expr) => {
        match $attempt {
            $crate::runtime::Attempt::Answered(answer) => answer,
            $crate::runtime::Attempt::Declined(cause) => return Ok($crate::runtime::Attempt::Declined(cause)),
            $crate::runtime::Attempt::Spent(cause) => return Ok($crate::runtime::Attempt::Spent(cause)),
        }
    };
}
pub(crate) use answered;

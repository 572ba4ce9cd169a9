//! What a second engine made of an answer.

use crate::runtime::{Result, Stop};

/// Whether a second, independent engine has come to the same answer. If it comes to another, there is no
/// answer, but [`Error::Internal`](crate::Error::Internal).
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum CrossCheck {
    /// None was [asked for](crate::Options::cross_check), and none was quick enough to come unasked.
    #[default]
    NotMade,
    /// The second engine agreed.
    Agreed,
    /// One was asked for, and met a limit. The answer stands without it.
    Stopped(Box<Stop>),
}

impl CrossCheck {
    /// How a check that was asked for has ended.
    pub(crate) fn of(check: Result<()>) -> Result<Self> {
        match check {
            Ok(()) => Ok(Self::Agreed),
            Err(error) => Ok(Self::Stopped(error.after("the cross-check did not finish").into_stop()?.into())),
        }
    }

    /// Whether it is [`Agreed`](Self::Agreed).
    pub fn has_agreed(&self) -> bool {
        *self == Self::Agreed
    }

    /// The limit that it met.
    pub fn stop(&self) -> Option<&Stop> {
        if let Self::Stopped(stop) = self { Some(stop) } else { None }
    }
}

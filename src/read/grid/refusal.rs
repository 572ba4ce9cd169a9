//! Why a text was not read as a grid.

use crate::runtime::Error;

#[derive(Debug)]
pub(in crate::read) enum Refusal {
    /// No reading gives a puzzle. This is the fault of the likeliest one.
    NotAGrid(Error),
    /// The text is a grid, but it does not say which. The error names what settles it.
    Ambiguous(Error),
    /// A limit stopped the reading, which says nothing about what the text is.
    TooLarge(Error),
}

impl From<Error> for Refusal {
    fn from(error: Error) -> Self {
        if matches!(error, Error::Input(_)) { Self::NotAGrid(error) } else { Self::TooLarge(error) }
    }
}

impl From<Refusal> for Error {
    fn from(refusal: Refusal) -> Self {
        let (Refusal::NotAGrid(error) | Refusal::Ambiguous(error) | Refusal::TooLarge(error)) = refusal;
        error
    }
}

/// Returns [`Refusal::Ambiguous`] with a formatted cause.
macro_rules! doubt {
    ($($cause:tt)*) => {
        return Err($crate::read::grid::refusal::Refusal::Ambiguous($crate::runtime::Error::Input(format!($($cause)*))))
    };
}

/// Returns [`Refusal::NotAGrid`] with a formatted cause.
macro_rules! fault {
    ($($cause:tt)*) => { return Err($crate::runtime::Error::Input(format!($($cause)*)).into()) };
}

pub(super) use doubt;
pub(super) use fault;

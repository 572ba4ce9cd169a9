//! Why the program fails, and its exit code for that.

use std::{fmt::Display, io, path::Path};

use knightsat::{Error, Limit};

use super::console;

pub(super) type Result<T> = std::result::Result<T, Failure>;

pub(super) struct Failure {
    kind: Kind,
    message: String,
}

/// The values are the exit codes.
#[derive(Clone, Copy, PartialEq)]
enum Kind {
    /// Whoever read the output has had enough.
    ClosedPipe = 0,
    Rejected = 1,
    BadInput = 2,
    GaveUp = 3,
    Bug = 4,
    Interrupted = 130,
}

impl Failure {
    pub fn bad_input(cause: impl Display) -> Self {
        Self { kind: Kind::BadInput, message: cause.to_string() }
    }

    pub fn gave_up(cause: impl Display) -> Self {
        Self { kind: Kind::GaveUp, message: cause.to_string() }
    }

    pub fn interrupted() -> Self {
        Self { kind: Kind::Interrupted, message: "interrupted".into() }
    }

    pub fn io(action: impl Display, cause: &io::Error) -> Self {
        let kind = if cause.kind() == io::ErrorKind::BrokenPipe { Kind::ClosedPipe } else { Kind::BadInput };
        Self { kind, message: format!("{action}: {cause}") }
    }

    /// Says where bad input or a rejected answer was found.
    pub fn at(place: impl Display) -> impl FnOnce(Error) -> Self {
        move |error| match error {
            Error::Input(cause) => Error::Input(format!("{place}: {cause}")).into(),
            Error::Rejected(fault) => Error::Rejected(format!("{place}: {fault}")).into(),
            other => other.into(),
        }
    }

    pub fn in_file(path: &Path) -> impl FnOnce(Error) -> Self + use<> {
        Self::at(file_name(path))
    }

    /// Whether a limit or a signal ended work that was sound so far.
    pub fn is_early_stop(&self) -> bool {
        matches!(self.kind, Kind::GaveUp | Kind::Interrupted)
    }

    /// Prints the failure, and gives its exit code.
    pub fn explain(&self) -> u8 {
        let label = match self.kind {
            Kind::ClosedPipe => return 0,
            Kind::Rejected => "rejected",
            Kind::BadInput => "error",
            Kind::GaveUp => "gave up",
            Kind::Bug => "bug",
            Kind::Interrupted => "stopped",
        };
        console::complain(label, &self.message);
        self.kind as u8
    }
}

/// The name of a file in messages.
pub(super) fn file_name(path: &Path) -> String {
    if path == Path::new("-") { "standard input".into() } else { path.display().to_string() }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        let kind = match &error {
            Error::GaveUp { limit: Limit::Interrupted, .. } => Kind::Interrupted,
            Error::GaveUp { .. } => Kind::GaveUp,
            Error::Rejected(_) => Kind::Rejected,
            Error::Input(_) | Error::Io { .. } => Kind::BadInput,
            _ => Kind::Bug,
        };
        Self { kind, message: error.to_string() }
    }
}

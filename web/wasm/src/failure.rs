//! Why a request has no reply.

use knightsat::Error;
use serde::Serialize;

pub type Result<T, E = Failure> = std::result::Result<T, E>;

#[derive(Serialize)]
#[serde(tag = "kind", content = "message", rename_all = "lowercase")]
pub enum Failure {
    /// The user can correct it.
    Input(String),
    /// The work stopped at a limit, which says nothing about the answer.
    Limit(String),
    /// A bug.
    Fault(String),
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        match error {
            Error::Input(cause) | Error::Rejected(cause) => Self::Input(in_one_line(cause)),
            Error::Io { action, .. } => Self::Input(format!("{action}: a page has no files, so open that one itself")),
            Error::GaveUp { detail, .. } => Self::Limit(detail),
            other => Self::Fault(other.to_string()),
        }
    }
}

/// For a terminal, a fault in a sum has the sum below it, and below that a `^` at the place.
fn in_one_line(message: String) -> String {
    match message.lines().collect::<Vec<_>>()[..] {
        [cause, sum, mark] if mark.trim() == "^" => {
            let (before, after) = sum.split_at(sum.char_indices().nth(mark.len() - 1).map_or(sum.len(), |(at, _)| at));
            format!("{cause}, at the arrow in `{}→{after}`", before.trim_start())
        }
        _ => message,
    }
}

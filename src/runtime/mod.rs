//! What every request needs while it runs: its options, limits, progress and errors. It knows nothing of tours.

mod attempt;
mod budget;
mod clock;
mod error;
pub(crate) mod host;
mod monitor;
mod options;
mod words;

pub(crate) use attempt::{Attempt, answered};
pub(crate) use budget::{Budget, Meter};
pub(crate) use clock::{Clock, Work};
pub use error::{Error, Limit, Stop};
pub(crate) use error::{Result, refuse, reject};
pub use monitor::{Monitor, Progress, Statistics};
pub(crate) use options::SplitBy;
pub use options::{AnswerInput, AtMostOne, Each, Encoding, Engine, Options, ProofFormat, Shard};
pub(crate) use words::{by_name, bytes, for_a_shell, listed, one_line, plain_number, plural, quoted, sentence_a_line};

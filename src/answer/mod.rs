//! What is answered: outcomes, and the evidence for them.

mod best;
mod cross_check;
mod outcome;
mod puzzle;
mod split;
mod weights;

pub(crate) use best::Bound;
pub use best::{Best, BoundKind, Record};
pub use cross_check::CrossCheck;
pub use outcome::{Marks, Outcome, Reason, ReasonKind, Tour};
pub use puzzle::Puzzle;
pub use split::Key;
pub(crate) use split::{Row, Split};
pub(crate) use weights::{Group, Weights};

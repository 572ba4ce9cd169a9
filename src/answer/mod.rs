//! What is answered: outcomes, and the evidence for them.

mod best;
mod conflict;
mod cross_check;
mod duals;
mod explanation;
mod outcome;
mod puzzle;
mod split;
mod weights;

pub(crate) use best::Bound;
pub use best::{Best, BoundKind, Record};
pub use conflict::{Conflict, Given};
pub use cross_check::CrossCheck;
pub(crate) use duals::{Cut, Duals};
pub(crate) use explanation::Game;
pub use explanation::{Explanation, Fact, Step, Technique, Verdict, Walkthrough};
pub use outcome::{Marks, Outcome, Reason, ReasonKind, Tour};
pub use puzzle::Puzzle;
pub use split::Key;
pub(crate) use split::{Row, Split};
pub(crate) use weights::{Group, Weights};

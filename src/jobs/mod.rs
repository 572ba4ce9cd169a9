//! Which engine answers a request, and the check of its answer.
//!
//! Each job has a folder, and is a flat `portfolio` of attempts: `solve::decide` has those for one tour, and
//! `count::counter` those for a count. The thresholds between them are in `tuning`.

mod best;
mod by_sat;
mod count;
mod explain;
mod generate;
mod job;
mod list;
mod parts;
mod portfolio;
pub(crate) mod quick;
mod rival;
mod sample;
mod solve;
mod source;
mod stream;
mod tuning;
mod warm_up;

pub(crate) use best::best_within;
pub use best::{best, best_with_proof};
pub use count::{Count, count, counts};
pub use explain::{Detail, explain};
pub use generate::{Puzzles, generate};
pub use list::{Tours, tours};
pub use sample::{Samples, sample};
pub use solve::solve;
pub(crate) use solve::solve_within;

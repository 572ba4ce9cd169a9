//! Which engine answers a request, and the check of its answer.
//!
//! Each job is one flat `ladder` of attempts: `decide` has those for one tour, and `counter` those
//! for a count. The thresholds between them are in `tuning`.

mod attempts;
mod best;
mod burnside;
mod by_sat;
mod classes;
mod count;
mod counter;
mod decide;
mod generate;
mod job;
mod ladder;
mod list;
mod marks;
mod mixing;
mod prove;
mod puzzle;
pub(crate) mod quick;
mod race;
mod report;
mod sample;
mod search;
mod series;
mod setter;
mod shards;
mod solve;
mod stream;
mod tuning;
mod urn;

pub use best::best;
pub use count::{Count, count, count_report};
pub use generate::{Puzzles, generate};
pub use list::{Tours, tours};
pub use report::Report;
pub use sample::{Samples, sample};
pub use series::counts;
pub(crate) use solve::solve_within;
pub use solve::{solve, solve_report};

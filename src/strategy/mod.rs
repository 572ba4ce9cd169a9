//! Which engine answers a request, and the check of its answer.

mod auto;
mod count;
mod engines;
mod list;
mod solve;

pub(crate) use count::count_within;
pub use count::{Count, count};
pub(crate) use list::{Marker, Marks};
pub use list::{Tours, tours};
pub use solve::solve;
pub(crate) use solve::{Report, prove, report};

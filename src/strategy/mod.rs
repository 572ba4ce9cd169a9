//! Which engine answers a request, and the check of its answer.

mod auto;
mod count;
mod engines;
mod list;
mod marks;
mod search;
mod solve;

pub use count::{Count, count};
pub(crate) use count::{count_within, cross_check_count};
pub use list::{Tours, tours};
pub(crate) use marks::{Marker, Marks};
pub use solve::solve;
pub(crate) use solve::{Report, prove, report};

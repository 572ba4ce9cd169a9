//! The `merge` engine, which finds a cycle cover and merges its cycles. It proves nothing when it fails.
//!
//! `two_factor` finds the cover. A `merger` joins cycles by 2-opt moves and by a `long_trade`, and what is
//! still stuck may `wander`, or is solved in a `window`. `merge` runs these in turn. Where cells may be skipped,
//! `trim` first drops those that no cover can serve.

mod long_trade;
pub(crate) mod merge;
mod merger;
mod shortcuts;
pub(crate) mod trim;
pub(crate) mod two_factor;
mod wander;
mod window;

pub(crate) use merger::Merger;

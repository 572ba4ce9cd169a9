//! Counting tours by a frontier sweep, and telling tours apart under symmetry.
//!
//! The sweep takes the vertices of a circuit one at a time and settles each one's edges. The
//! frontier is the waiting vertices that have a settled neighbour. What is settled matters to the
//! rest only through two things, so partial tours that agree in both are counted together:
//!
//! - the *pattern*: how many edges each frontier vertex has so far, and
//! - the *pairing*: which frontier vertices are the two ends of one path.
//!
//! Patterns are few and can be worked out ahead, which drops those that no tour completes. The
//! pairings of one pattern then fit in the processor's cache, and patterns run in parallel.

mod layer;
mod order;
mod pairing;
mod patterns;
mod plan;
mod slots;
mod step;
mod sweep;
mod symmetry;
mod witness;

pub(crate) use order::Order;
pub(crate) use plan::Plan;
pub(crate) use sweep::count_cycles;
pub(crate) use symmetry::Symmetries;
pub(crate) use witness::find_cycle;

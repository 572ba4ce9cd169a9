//! The engines for large problems. They build a tour from parts that SAT solves, and prove
//! nothing when they fail.

pub(crate) mod repair;
pub(crate) mod tiles;
pub(crate) mod window;

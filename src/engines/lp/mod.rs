//! Branch and cut on the [linear program](crate::check::Program) of a problem (Padberg and Rinaldi, 1991).
//!
//! Let each variable be a fraction, and find the least loss. No tour does better. While the fractions break a cut, add
//! it. When they break none, pick a move that is used in part, and go on with two cases: the tour takes it, or does not.
//! A case is closed once its bound shows that it holds no tour that is wanted.
//!
//! Floating point is never trusted. The duals of each case are rounded to whole numbers, and its bound is what the
//! checker gets from those. So the tree of cases is a proof at any moment.
//!
//! | File | Job |
//! |---|---|
//! | `simplex` | Runs microlp within the limits |
//! | `relaxation` | States the program to it, and reads fractions and duals back |
//! | `separate`, `thin_borders` | Find the cuts that some fractions break |
//! | `search`, `pseudocosts` | Choose the next case, and the variable to split it by |
//! | `decode` | Reads a tour from whole fractions |
//! | `tree` | Keeps the cases and their evidence |

mod decode;
mod pseudocosts;
mod relaxation;
mod search;
mod separate;
pub(super) mod simplex;
pub(super) mod thin_borders;
mod tree;

pub(crate) use search::Search;
pub(crate) use tree::{Claim, Evidence, Tree};

/// Fractions that differ by less than this are equal.
pub(super) const TOLERANCE: f64 = 1e-6;

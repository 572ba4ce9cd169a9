//! Stating a problem as a formula in conjunctive normal form.
//!
//! Stored proofs refer to these clauses by position. They record their [`Choices`], but any other
//! change to the clauses or their order needs a new [`REVISION`], and the code for the old one must
//! stay for `verify`.

pub(crate) mod answer;
mod cardinality;
mod choices;
mod complete;
mod contraction;
pub(crate) mod dimacs;
mod direction;
mod edge;
mod formula;
mod linear;
mod moves;
mod reach;
mod step;
mod step_length;
mod step_order;
mod sums;
mod visits;

pub(crate) use choices::Choices;
pub(crate) use edge::EdgeEncoding;
pub(crate) use formula::{Formula, Lit, Model};
pub(crate) use step::StepEncoding;

/// The revision of both encodings that proof folders record.
pub(crate) const REVISION: u32 = 1;

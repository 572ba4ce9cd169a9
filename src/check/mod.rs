//! The last word on every answer.
//!
//! The checker reads only the problem's own rules. It shares no code with the engines, so a bug
//! in one of them cannot hide here.

mod acyclic;
mod bound;
mod clues;
pub(crate) mod directed;
mod ends;
mod length;
mod lines;
mod lrat;
mod moves;
mod pb;
mod program;
mod reason;
mod requirement;
mod rules;
mod symmetry;
mod tour;
mod value;
mod weights;

pub(crate) use acyclic::best_path;
pub(crate) use bound::bound;
pub(crate) use length::{Core, short_of_a_tour};
pub(crate) use lines::Lines;
pub(crate) use lrat::refutation;
pub(crate) use pb::{inequalities, opb_terms, pb_proof};
pub(crate) use program::{Form, Program, Row, Terms, Variable, collected};
pub(crate) use reason::{parts, reason};
pub(crate) use requirement::total;
pub(crate) use symmetry::obstacle;
pub use tour::verify;
pub(crate) use tour::{accept, tour};
pub(crate) use value::value;
pub(crate) use weights::{Balance, grouping, weights};

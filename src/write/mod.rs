//! An answer as text, JSON or a picture.

pub(crate) mod drawing;
pub(crate) mod explanation;
mod instruction;
pub(crate) mod json;
pub(crate) mod matrix;
mod model;
pub(crate) mod pdf;
pub(crate) mod puzzle;
pub(crate) mod record;
mod statement;
pub(crate) mod svg;
pub(crate) mod syllables;
pub(crate) mod text;
mod weights;

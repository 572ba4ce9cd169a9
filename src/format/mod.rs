//! The texts that users hand in and get back.

pub(crate) mod answer;
mod choice;
pub(crate) mod decoder;
pub(crate) mod folder;
mod foreign;
pub(crate) mod graph;
mod grid;
pub(crate) mod input;
mod instruction;
pub(crate) mod json;
pub(crate) mod judge;
pub(crate) mod matrix;
mod model;
pub(crate) mod problem_file;
#[cfg(test)]
mod properties;
pub(crate) mod puzzle;
pub(crate) mod record;
pub(crate) mod source;
mod statement;
pub(crate) mod svg;
pub(crate) mod text;
mod weights;
mod word;

//! A text as a problem or an answer.

pub(crate) mod answer;
mod booklet;
mod choice;
pub(crate) mod decoder;
mod foreign;
pub(crate) mod graph;
mod grid;
pub(crate) mod input;
pub(crate) mod judge;
mod model;
mod options;
pub(crate) mod problem_file;
#[cfg(test)]
mod properties;
pub(crate) mod source;
mod statement;
mod table;
mod word;

use self::options::Options;

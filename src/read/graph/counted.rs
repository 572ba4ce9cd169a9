//! Vertices that count from 1 up to a stated number, as in DIMACS and TSPLIB.

use crate::{
    problem::Layout,
    read::word::Word,
    runtime::{Result, refuse},
};

/// What may stand between numbers besides spaces.
pub(super) const SEPARATORS: &str = ",;:=|\"";

pub(super) fn vertex_count(word: Word) -> Result<usize> {
    let vertices = word.number("the number of vertices")?;
    Layout::of_vertices(vertices).check_size().map_err(|error| error.at(word.place))?;
    Ok(vertices)
}

pub(super) fn vertex(word: Word, vertices: usize) -> Result<usize> {
    match word.number("a vertex number")? {
        vertex if (1..=vertices).contains(&vertex) => Ok(vertex),
        vertex => refuse!("{}: there is no vertex {vertex}: the vertices are 1 to {vertices}", word.place),
    }
}

//! Reads an adjacency matrix, whose vertices count from 1. Any entry but 0 is an edge from its row to
//! its column, and a matrix that is not symmetric is directed.

use itertools::{Either, Itertools};

use super::build;
use crate::{
    format::word::{Word, plain_number},
    problem::{Budget, Error, ProblemBuilder, Result, Site, plural, quoted, refuse},
};

const SEPARATORS: &str = ",;|[](){}\"";

#[derive(Default)]
struct Matrix {
    side: usize,
    /// In ascending order.
    arcs: Vec<(Site, Site)>,
    weights: Vec<f64>,
}

pub(super) fn parse(text: &str, budget: &Budget) -> Result<ProblemBuilder> {
    Matrix::read(text, true, budget).map(Matrix::into_builder)
}

/// A mask of ones and zeros, or a puzzle, seldom has only zeros on its diagonal.
pub(super) fn propose(text: &str, budget: &Budget) -> Option<Result<ProblemBuilder>> {
    match Matrix::read(text, false, budget) {
        Ok(matrix) if matrix.is_plausible() => Some(Ok(matrix.into_builder())),
        Err(limit @ Error::GaveUp { .. }) => Some(Err(limit)),
        _ => None,
    }
}

fn lines(text: &str) -> impl Iterator<Item = Word<'_>> {
    Word::lines(text)
        .filter(|line| !line.text.trim_start().starts_with(['#', '%']) && line.words(SEPARATORS).next().is_some())
}

/// A row of ones and zeros may have no spaces.
fn entries(line: Word<'_>) -> impl Iterator<Item = Word<'_>> {
    match line.words(SEPARATORS).exactly_one() {
        Ok(word) if word.text.bytes().all(|byte| b"01".contains(&byte)) => {
            Either::Left((0..word.text.len()).map(move |at| Word { text: &word.text[at..=at], ..word }))
        }
        _ => Either::Right(line.words(SEPARATORS)),
    }
}

impl Matrix {
    fn read(text: &str, allows_loops: bool, budget: &Budget) -> Result<Self> {
        let (mut lines, total) = (lines(text).peekable(), lines(text).count());
        // The size is `N`, `N N`, or `N M` with the number of edges.
        let is_size = |line: &Word| {
            let words = line.words(SEPARATORS).take(3).collect_vec();
            words.len() < 3
                && total > 1
                && plain_number(words[0].text) == Some(total - 1)
                && (total > 2 || words.len() == 1)
        };
        let side = total - usize::from(lines.next_if(is_size).is_some());
        // All on one line, as a nested list is.
        let flat_side = lines.peek().filter(|_| side == 1).map(|&line| entries(line).count().isqrt());
        let mut matrix = Self { side: flat_side.unwrap_or(side), ..Self::default() };
        let (width, mut position) = (flat_side.map_or(side, |side| side * side), 0);
        for line in lines {
            let found = entries(line).count();
            if found != width {
                refuse!(
                    "{}: an adjacency matrix is square, but this has {} and a row of {found}",
                    line.place,
                    plural(side, "row")
                );
            }
            for entry in entries(line) {
                let Some(weight) = entry.text.parse::<f64>().ok().filter(|weight| weight.is_finite() && *weight >= 0.0)
                else {
                    refuse!("{}: expected 0, 1 or a weight, but found {}", entry.place, quoted(entry.text))
                };
                let (row, col) = (position / matrix.side, position % matrix.side);
                if weight != 0.0 {
                    if row == col && !allows_loops {
                        refuse!("{}: the diagonal is not 0", entry.place);
                    }
                    matrix.weights.push(weight);
                    matrix.arcs.push((row as Site, col as Site));
                    build::afford(0, matrix.arcs.len(), budget)?;
                }
                position += 1;
            }
        }
        Ok(matrix)
    }

    /// A puzzle's numbers are never symmetric, unless by one slip.
    fn is_plausible(&self) -> bool {
        let mirror = |&(from, to): &(Site, Site)| self.arcs.binary_search(&(to, from)).ok().map(|at| self.weights[at]);
        let is_symmetric = || self.arcs.iter().map(mirror).eq(self.weights.iter().copied().map(Some));
        self.arcs.len() > 2 && (self.weights.iter().all(|&weight| weight == 1.0) || is_symmetric())
    }

    fn into_builder(self) -> ProblemBuilder {
        let is_directed = self.arcs.iter().any(|&(from, to)| self.arcs.binary_search(&(to, from)).is_err());
        let reading =
            if is_directed { "adjacency matrix, directed since it is not symmetric" } else { "adjacency matrix" };
        build::builder(self.side, self.arcs, is_directed).read_as(reading.into())
    }
}

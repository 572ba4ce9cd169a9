//! Answers contest inputs.

use std::{
    collections::HashMap,
    io::{self, Read, Write},
};

use super::cannot_write;
use crate::{
    answer::{Outcome, Tour},
    jobs,
    problem::{Cell, Piece, Problem},
    read::{judge, source},
    runtime::{Budget, Error, Options, Result},
};

const MOST_INPUT_BYTES: u64 = 64 << 20;

/// A contest input: a number of cases, then the rows and columns of each.
///
/// ```
/// use knightsat::{Options, series::Judge};
///
/// let mut verdicts = Vec::new();
/// Judge::read("2  3 4  3 5".as_bytes())?.knight(&Options::default(), &mut verdicts)?;
/// assert_eq!(verdicts, b"Possible\nImpossible\n");
/// # Ok::<(), knightsat::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Judge {
    cases: Vec<(usize, usize)>,
}

impl Judge {
    /// Reads all the cases.
    ///
    /// # Errors
    ///
    /// [`Error::Input`](crate::Error::Input) with the place of the fault.
    pub fn read(input: impl Read) -> Result<Self> {
        Ok(Self { cases: judge::cases(&source::read_from(input, MOST_INPUT_BYTES, &Budget::unlimited())?)? })
    }

    /// Writes `Possible` or `Impossible` for a knight's tour of each board from its corner.
    ///
    /// # Errors
    ///
    /// [`Error::GaveUp`](crate::Error::GaveUp) at a limit, and [`Error::Io`](crate::Error::Io).
    pub fn knight(&self, options: &Options, mut out: impl Write) -> Result<()> {
        let mut verdicts = HashMap::new();
        for (case, &(rows, cols)) in (1..).zip(&self.cases) {
            let is_possible = match verdicts.get(&(rows, cols)) {
                Some(&known) => known,
                None => tour(case, &Problem::board(rows, cols).start((0, 0)).build()?, options)?.is_some(),
            };
            verdicts.insert((rows, cols), is_possible);
            writeln!(out, "{}", if is_possible { "Possible" } else { "Impossible" }).map_err(cannot_write)?;
        }
        Ok(())
    }

    /// Answers Code Jam 2019's Pylons, with the tours.
    ///
    /// # Errors
    ///
    /// As for [`knight`](Self::knight).
    pub fn pylons(&self, options: &Options, mut out: impl Write) -> Result<()> {
        for (case, &(rows, cols)) in (1..).zip(&self.cases) {
            let tour = tour(case, &Problem::board(rows, cols).piece(Piece::PYLONS).build()?, options)?;
            write_pylons(case, tour.as_ref(), &mut out).map_err(cannot_write)?;
        }
        Ok(())
    }
}

fn tour(case: usize, problem: &Problem, options: &Options) -> Result<Option<Tour>> {
    let outcome = jobs::solve(problem, options)?;
    match (outcome.stop().cloned(), outcome) {
        (Some(stop), _) => Err(Error::from(stop).after(format_args!("case {case} has no verdict"))),
        (None, Outcome::Found(tour)) => Ok(Some(tour)),
        (None, _) => Ok(None),
    }
}

fn write_pylons(case: usize, tour: Option<&Tour>, out: &mut impl Write) -> io::Result<()> {
    writeln!(out, "Case #{case}: {}", if tour.is_some() { "POSSIBLE" } else { "IMPOSSIBLE" })?;
    for cell in tour.into_iter().flat_map(Tour::cells) {
        if let Cell::Square(row, col) = cell {
            writeln!(out, "{} {}", row + 1, col + 1)?;
        }
    }
    Ok(())
}

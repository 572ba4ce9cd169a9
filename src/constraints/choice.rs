//! A sum as a series of choices: one way to pass each cell, and whether to use each move and pair.

use itertools::Itertools;

use super::{
    Fact,
    expand::{ANGLES, END, WAYS},
};
use crate::problem::{Problem, Site};

/// What is chosen, with the weight of each option that is still open. A cell's options are its ways. A move
/// or a pair has two: [`UNUSED`] and [`USED`].
#[derive(Clone, Copy)]
pub(super) struct Choice {
    pub subject: Subject,
    pub options: [Option<i64>; WAYS],
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Subject {
    Cell(Site),
    Other(Fact),
}

pub(super) const UNUSED: usize = 0;
pub(super) const USED: usize = 1;

impl Choice {
    pub fn of_fact(fact: Fact, weight: i64) -> Self {
        Self { subject: Subject::Other(fact), options: std::array::from_fn(|option| [0, weight].get(option).copied()) }
    }

    pub fn range(&self) -> Option<(i64, i64)> {
        self.options.into_iter().flatten().minmax().into_option()
    }

    pub fn can_pass_through(&self) -> bool {
        self.options[ANGLES..].iter().any(Option::is_some)
    }
}

/// The least and the most that the choices add up to if each is made freely, unless one has no option.
pub(super) fn total_range(choices: &[Choice]) -> Option<(i64, i64)> {
    choices.iter().map(Choice::range).fold_options((0, 0), |total, (low, high)| (total.0 + low, total.1 + high))
}

/// The most that the choices add up to, each times `sign`, given that a tour has only two ends.
pub(super) fn most_with_two_ends(problem: &Problem, choices: &[Choice], sign: i64) -> i64 {
    let (mut total, mut gains) = (0, Vec::new());
    for Choice { subject, options } in choices {
        let mut others = options.map(|option| option.map(|weight| sign * weight));
        let as_an_end = if let Subject::Cell(_) = subject { others[END].take() } else { None };
        let otherwise = others.into_iter().flatten().max();
        total += otherwise.or(as_an_end).unwrap_or(0);
        gains.extend(as_an_end.zip(otherwise).map(|(as_an_end, otherwise)| as_an_end - otherwise));
    }
    // An end may lie at a cell that is not counted here, or be both ends of a tour of one cell.
    let elsewhere = if problem.has_optional_cells() { 2 } else { problem.cell_count() - gains.len() };
    total
        + gains
            .into_iter()
            .chain(std::iter::repeat_n(0, elsewhere.min(2)))
            .k_largest(problem.free_end_count())
            .sum::<i64>()
}

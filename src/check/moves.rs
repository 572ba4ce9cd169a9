//! The moves of a tour.

use crate::problem::{Problem, Site};

/// The tour's moves in order, with the one that closes it.
pub(super) fn moves<'a>(problem: &Problem, tour: &'a [Site]) -> impl Iterator<Item = (Site, Site)> + use<'a> {
    let next = tour[1..].iter().chain(tour.first().filter(|_| problem.is_closed()));
    tour.iter().copied().zip(next.copied())
}

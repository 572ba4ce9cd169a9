//! What the ends of an open tour change in an argument. A closed tour has none.

use crate::problem::{Problem, Site};

/// How many parts a tour can join through that many removed cells. Each leads on to one more part,
/// unless it is a given end, or a closed tour needs it for the way back.
pub(super) fn joinable_parts(problem: &Problem, removed: usize, is_removed: impl Fn(Site) -> bool) -> usize {
    let removed_ends = problem.fixed_ends().into_iter().filter(|&end| is_removed(end)).count();
    if problem.is_closed() { removed.max(1) } else { removed + 1 - removed_ends }
}

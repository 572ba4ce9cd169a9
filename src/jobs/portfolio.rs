//! A strategy is a portfolio: a flat list of attempts, of which the first answer counts.

use crate::runtime::{Attempt, Error, Limit, Result};

/// "If the job is of this kind, try this."
pub(super) struct Entry<J, T> {
    is_for: fn(&J) -> bool,
    attempt: fn(&mut J) -> Result<Attempt<T>>,
    may_be_too_large: bool,
}

impl<J, T> Entry<J, T> {
    pub const fn when(is_for: fn(&J) -> bool, attempt: fn(&mut J) -> Result<Attempt<T>>) -> Self {
        Self { is_for, attempt, may_be_too_large: false }
    }

    pub const fn always(attempt: fn(&mut J) -> Result<Attempt<T>>) -> Self {
        Self::when(|_| true, attempt)
    }

    /// Lets the next entry have its turn if this one does not fit in memory.
    pub const fn if_it_fits(entry: Self) -> Self {
        Self { may_be_too_large: true, ..entry }
    }
}

/// The first answer. Without one, the portfolio ends as its last attempt did, unless an attempt needed
/// more memory than there is.
pub(super) fn first_answer<'a, J: 'a, T: 'a>(
    portfolio: impl IntoIterator<Item = &'a Entry<J, T>>,
    job: &mut J,
) -> Result<Attempt<T>> {
    let (mut too_large, mut last) = (None, Attempt::Declined("no engine is for this problem".into()));
    for entry in portfolio {
        if !(entry.is_for)(job) {
            continue;
        }
        match (entry.attempt)(job) {
            Ok(Attempt::Answered(answer)) => return Ok(Attempt::Answered(answer)),
            Ok(unanswered) => last = unanswered,
            Err(error @ Error::GaveUp { limit: Limit::Memory, .. }) if entry.may_be_too_large => {
                too_large = Some(error)
            }
            Err(error) => return Err(error),
        }
    }
    too_large.map_or(Ok(last), Err)
}

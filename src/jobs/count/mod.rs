//! Counts tours or their classes, and counts again if asked.

mod burnside;
mod by_parts;
mod classes;
pub(super) mod counter;
mod series;
mod shards;

use std::fmt;

use num_bigint::BigUint;
pub use series::counts;

use self::{
    counter::{Counter, Tally},
    shards::Fingerprint,
};
use super::{job::Job, list::search::refuse_unfit_options};
use crate::{
    answer::CrossCheck,
    constraints::Kind,
    problem::Problem,
    runtime::{Budget, Engine, Options, Result, Shard},
};

/// An exact number of tours, of any size. It displays in decimal, and two are equal if their numbers are.
#[derive(Clone, Debug)]
pub struct Count {
    pub(crate) number: BigUint,
    /// Present if this is only a part of the count.
    pub(crate) part: Option<(Shard, Fingerprint)>,
    engine: Engine,
    cross_check: CrossCheck,
}

impl Count {
    pub(crate) fn new(number: BigUint, engine: Engine) -> Self {
        Self { number, part: None, engine, cross_check: CrossCheck::NotMade }
    }

    /// The engine that counted. For a [`Sum`](crate::Sum) of shards it is [`Engine::Auto`].
    pub fn engine(&self) -> Engine {
        self.engine
    }

    /// What a second engine made of the number.
    pub fn cross_check(&self) -> &CrossCheck {
        &self.cross_check
    }

    /// The number, if it fits.
    pub fn to_u128(&self) -> Option<u128> {
        u128::try_from(&self.number).ok()
    }
}

impl PartialEq for Count {
    fn eq(&self, other: &Self) -> bool {
        self.number == other.number
    }
}

impl Eq for Count {}

impl fmt::Display for Count {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.number.fmt(f)
    }
}

/// Counts the tours exactly.
///
/// A tour and its reverse count once, and so do the rotations of a closed tour's numbering. A
/// fixed end or a clue of an open tour sets the direction.
///
/// ```
/// use knightsat::{Options, Problem, count};
///
/// let corners = Problem::board(4, 5).start((0, 0)).end((3, 4)).build()?;
/// assert_eq!(count(&corners, &Options::default())?.to_u128(), Some(12));
/// assert_eq!(count(&corners, &Options::default().up_to_symmetry(true))?.to_string(), "7");
/// # Ok::<(), knightsat::Error>(())
/// ```
///
/// # Errors
///
/// [`Error::GaveUp`](crate::Error::GaveUp) at a limit, or at once if the count is plainly out of
/// reach. [`Error::Input`](crate::Error::Input) for an engine that cannot count.
pub fn count(problem: &Problem, options: &Options) -> Result<Count> {
    count_knowing(None, problem, options, &Budget::new(options))
}

/// `known` is the number of tours, if a sweep that it shares with other problems has found that.
pub(super) fn count_knowing(
    known: Option<Tally>,
    problem: &Problem,
    options: &Options,
    budget: &Budget,
) -> Result<Count> {
    let job = Job::new(problem, options, budget)?;
    refuse_unfit_options(&job)?;
    if let Some(shard) = options.shard {
        return shards::count(&job, shard);
    }
    let mut counter = Counter::new(job);
    counter.known = known;
    let tally = if options.up_to_symmetry { classes::count(&mut counter)? } else { counter.count()? };
    let mut count = tally.answer(&mut counter.job)?;
    if options.cross_check {
        let check = match options.up_to_symmetry {
            true => classes::cross_check(&mut counter, &tally),
            false => counter.cross_check(&tally),
        };
        count.cross_check = CrossCheck::of(check)?;
    }
    Ok(count)
}

impl Tally {
    /// With `directed`, each tour that has two directions counts twice.
    pub(super) fn answer(&self, job: &mut Job) -> Result<Count> {
        let mut number = self.number.clone();
        if job.options.directed && job.problem.is_reversible() && number != BigUint::ZERO {
            let has_lone_tours = job.has(Kind::Skips) && job.options.shard.is_none_or(|shard| shard.index == 0);
            number = 2u8 * number - if has_lone_tours { job.graph()?.lone_tours(&job.budget)?.len() } else { 0 };
        }
        Ok(Count::new(number, self.engine))
    }
}

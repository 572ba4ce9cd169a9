//! Counts tours or their classes, and counts again if asked.

mod burnside;
mod by_parts;
mod classes;
pub(super) mod counter;
mod cross_check;
mod series;
mod shards;
mod split;

use std::fmt;

use num_bigint::BigUint;
pub use series::counts;

use self::{
    counter::{Counter, Tally},
    shards::Fingerprint,
    split::Splitter,
};
use super::{job::Job, list::search::refuse_unfit_options};
use crate::{
    answer::{CrossCheck, Key, Split},
    constraints::Kind,
    problem::Problem,
    runtime::{Budget, Engine, Options, Result, Shard},
};

/// An exact number of tours, of any size. It displays in decimal, and two are equal if their numbers are, and
/// their splits.
#[derive(Clone, Debug)]
pub struct Count {
    pub(crate) number: BigUint,
    /// Present if this is only a part of the count.
    pub(crate) part: Option<(Shard, Fingerprint)>,
    pub(crate) split: Option<Split>,
    engine: Engine,
    cross_check: CrossCheck,
}

impl Count {
    pub(crate) fn new(number: BigUint, engine: Engine) -> Self {
        Self { number, part: None, split: None, engine, cross_check: CrossCheck::NotMade }
    }

    pub(crate) fn split_as(self, split: Option<Split>) -> Self {
        Self { split, ..self }
    }

    /// The tours with each value of the sum that it was counted [`by`](Options::by), from the lowest up, or those
    /// through [`each`](Options::each) move or cell. It is `None` if neither was asked for.
    ///
    /// ```
    /// use knightsat::{Key, Options, Problem, count};
    ///
    /// let rook = Problem::board(4, 4).piece("wazir".parse()?).closed(true).build()?;
    /// let by_turns = count(&rook, &Options::default().by("turn(*)"))?;
    /// let rows: Vec<_> = by_turns.split().unwrap().map(|(key, tours)| (key, tours.to_string())).collect();
    /// assert_eq!(rows, [(Key::Value(8), "4".into()), (Key::Value(12), "2".into())]);
    /// # Ok::<(), knightsat::Error>(())
    /// ```
    pub fn split(&self) -> Option<impl Iterator<Item = (Key, Self)>> {
        let split = self.split.as_ref()?;
        Some(
            split
                .rows
                .iter()
                .filter_map(|(row, tours)| Some((split.key(*row)?, Self::new(tours.clone(), self.engine)))),
        )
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
        self.number == other.number && self.split == other.split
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
    (counter.known, counter.splitter) = (known, Splitter::of(&counter.job)?);
    let tally = if options.up_to_symmetry { classes::count(&mut counter)? } else { counter.count()? };
    let mut count = tally.answer(&mut counter)?;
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
    pub(super) fn answer(&self, counter: &mut Counter) -> Result<Count> {
        let (mut number, mut rows, job) = (self.number.clone(), self.rows.clone(), &counter.job);
        counter.splitter.iter().try_for_each(|splitter| splitter.check(&job.problem, &number, &rows))?;
        if job.options.directed && job.problem.is_reversible() && number != BigUint::ZERO {
            let has_skips = job.has(Kind::Skips);
            let lone = if has_skips { counter.lone_tours(self.engine)? } else { Self::plain(0u8, self.engine) };
            number = 2u8 * number - lone.number;
            for (row, tours) in &mut rows {
                *tours = 2u8 * &*tours - lone.rows.get(row).unwrap_or(&BigUint::ZERO);
            }
        }
        let by = counter.job.options.split.clone();
        let split = by.map(|by| split::answer(&mut counter.job, by, &number, rows)).transpose()?;
        Ok(Count::new(number, self.engine).split_as(split))
    }
}

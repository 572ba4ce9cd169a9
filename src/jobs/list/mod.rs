//! Lists tours lazily.

mod marks;
pub(super) mod search;

use std::iter::FusedIterator;

use self::{
    marks::Marker,
    search::{Search, any_tour, refuse_unfit_options},
};
use super::{
    job::{Job, checked_tour},
    stream::Stream,
};
use crate::{
    answer::Tour,
    constraints::Symmetries,
    problem::{Problem, Site},
    runtime::{Engine, Options, Result, refuse},
};

/// Lists the tours one at a time. Each has passed the checker.
///
/// It takes constant memory, unless it marks symmetry or a SAT engine is named.
///
/// The conventions are those of [`count`](crate::count). The time limit counts from this call.
/// An error, such as a limit, is the last item. The list owns a share of the problem, so it can
/// outlive the borrow and move to another thread.
///
/// ```
/// use knightsat::{Options, Problem, tours};
///
/// let chessboard = Problem::board(8, 8).closed(true).build()?;
/// for tour in tours(&chessboard, &Options::default()).take(3) {
///     assert_eq!(tour?.cells().len(), 64);
/// }
/// # Ok::<(), knightsat::Error>(())
/// ```
pub fn tours(problem: &Problem, options: &Options) -> Tours {
    Tours(Stream::new(problem, options))
}

/// The iterator that [`tours`] returns.
#[must_use]
pub struct Tours(Stream<Listing>);

struct Listing {
    search: Search,
    /// Present when only one tour of each class is wanted.
    symmetries: Option<Symmetries>,
    marker: Option<Marker>,
    listed: u64,
    /// The other direction of the last tour.
    reverse: Option<(Vec<Site>, Engine)>,
}

impl Listing {
    /// Solving first spares the search a hopeless problem, and the dead ends before a first tour.
    fn start(job: Job) -> Result<Option<Self>> {
        refuse_unfit_options(&job)?;
        if job.options.shard.is_some() {
            refuse!("only a count has shards");
        }
        if job.options.split.is_some() {
            refuse!("only a count can be split");
        }
        // Without a tour no search is made, so the engine is refused before solving.
        Search::refuse_unfit_engine(&job)?;
        let Some(guide) = any_tour(&job)? else { return Ok(None) };
        let symmetries = || Symmetries::of(&job.problem, &job.constraints, &guide, &job.budget);
        let marker = job.options.mark_symmetry.then(symmetries).transpose()?.map(Marker::new);
        let symmetries = job.options.up_to_symmetry.then(symmetries).transpose()?;
        Ok(Some(Self { search: Search::new(job, &guide)?, symmetries, marker, listed: 0, reverse: None }))
    }

    fn next_order(&mut self) -> Result<Option<(Vec<Site>, Engine)>> {
        if self.reverse.is_some() {
            return Ok(self.reverse.take());
        }
        while let Some((order, engine)) = self.search.next_tour()? {
            let Job { problem, options, budget, .. } = &self.search.job;
            budget.check()?;
            if options.directed && problem.is_reversible() && order.len() > 1 {
                self.reverse = Some((problem.reversed(&order), engine));
            }
            if self.symmetries.as_ref().is_none_or(|symmetries| symmetries.is_least(&order)) {
                return Ok(Some((order, engine)));
            }
        }
        Ok(None)
    }

    fn next_tour(&mut self) -> Result<Option<Tour>> {
        let Some((order, engine)) = self.next_order()? else { return Ok(None) };
        let Job { problem, budget, .. } = &self.search.job;
        let mut tour = checked_tour(problem, order, engine)?;
        tour.marks = self.marker.as_mut().map(|marker| marker.mark(&tour.sites, budget)).transpose()?;
        self.listed += 1;
        budget.monitor.set_progress("listing tours", self.listed, None);
        Ok(Some(tour))
    }
}

impl Iterator for Tours {
    type Item = Result<Tour>;

    fn next(&mut self) -> Option<Self::Item> {
        self.0.next(Listing::start, Listing::next_tour)
    }
}

impl FusedIterator for Tours {}

//! Lists tours lazily.

use std::{iter::FusedIterator, marker::PhantomData};

use super::{search::Search, solve::checked_outcome};
use crate::{
    check,
    count::Symmetries,
    graph::Graph,
    problem::{Budget, Method, Options, Outcome, Problem, Result, Site, Tour, refuse},
};

/// Lists the tours one at a time, in constant memory. Each has passed the checker.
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
pub fn tours(problem: &Problem, options: &Options) -> Tours<'static> {
    Tours::within(problem, options, Budget::new(options))
}

/// The iterator that [`tours`] returns.
#[must_use]
pub struct Tours<'p> {
    problem: Problem,
    /// The list borrows nothing, but programs name the type with a lifetime.
    lifetime: PhantomData<&'p Problem>,
    options: Options,
    budget: Budget,
    stage: Stage,
}

enum Stage {
    NotStarted,
    Listing(Box<Listing>),
    Finished,
}

struct Listing {
    search: Search,
    /// Present when only one tour of each class is wanted.
    symmetries: Option<Symmetries>,
    /// The other direction of the last tour.
    reverse: Option<(Vec<Site>, Method)>,
}

impl Tours<'_> {
    pub(crate) fn within(problem: &Problem, options: &Options, budget: Budget) -> Self {
        Self {
            problem: problem.clone(),
            lifetime: PhantomData,
            options: options.clone(),
            budget,
            stage: Stage::NotStarted,
        }
    }

    /// Solving first spares the search a hopeless problem, and the dead ends before a first tour.
    fn start(&self) -> Result<Stage> {
        let Self { problem, options, budget, .. } = self;
        refuse_mixed_conventions(options)?;
        let Some(guide) = any_tour(problem, options, budget)? else { return Ok(Stage::Finished) };
        let symmetries = options.up_to_symmetry.then(|| Symmetries::of(problem, &guide, budget)).transpose()?;
        let search = Search::new(Graph::compile(problem, budget)?, &guide, options.seed, budget)?;
        Ok(Stage::Listing(Box::new(Listing { search, symmetries, reverse: None })))
    }

    fn next_order(&mut self) -> Result<Option<(Vec<Site>, Method)>> {
        if matches!(self.stage, Stage::NotStarted) {
            self.stage = self.start()?;
        }
        let Stage::Listing(listing) = &mut self.stage else { return Ok(None) };
        if listing.reverse.is_some() {
            return Ok(listing.reverse.take());
        }
        while let Some((order, method)) = listing.search.next_tour(&self.budget)? {
            self.budget.check()?;
            if self.options.directed && self.problem.is_reversible() {
                listing.reverse = Some((self.problem.reversed(&order), method));
            }
            if listing.symmetries.as_ref().is_none_or(|symmetries| symmetries.is_least(&order)) {
                return Ok(Some((order, method)));
            }
        }
        Ok(None)
    }
}

impl Iterator for Tours<'_> {
    type Item = Result<Tour>;

    fn next(&mut self) -> Option<Self::Item> {
        let problem = &self.problem.clone();
        let accept = |(order, method): (_, Method)| {
            check::accept(problem, order, method).map_err(|error| error.blame(method.name()))
        };
        let tour = self.next_order().transpose().map(|found| found.and_then(accept));
        if !matches!(tour, Some(Ok(_))) {
            self.stage = Stage::Finished;
        }
        tour
    }
}

impl FusedIterator for Tours<'_> {}

pub(super) fn refuse_mixed_conventions(options: &Options) -> Result<()> {
    if options.directed && options.up_to_symmetry {
        refuse!("tours up to symmetry have no direction: ask for directed tours or for classes, not both");
    }
    Ok(())
}

/// One tour by the default strategy, or `None` if there is none.
pub(super) fn any_tour(problem: &Problem, options: &Options, budget: &Budget) -> Result<Option<Vec<Site>>> {
    Ok(match checked_outcome(problem, &Options::default().seed(options.seed), budget)? {
        Outcome::Found(tour) => Some(tour.sites),
        _ => None,
    })
}

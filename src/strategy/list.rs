//! Lists tours lazily, and marks those that are images of each other.

use std::{
    collections::{HashMap, hash_map::Entry},
    iter::FusedIterator,
};

use super::solve::checked_outcome;
use crate::{
    check,
    count::Symmetries,
    graph::Graph,
    problem::{Budget, Method, Options, Outcome, Problem, Result, Site, Tour, refuse},
    search::Backtracker,
};

/// Lists the tours one at a time, in constant memory. Each has passed the checker.
///
/// The conventions are those of [`count`](crate::count). The time limit counts from this call.
/// An error, such as a limit, is the last item.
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
pub fn tours<'p>(problem: &'p Problem, options: &Options) -> Tours<'p> {
    Tours::within(problem, options, Budget::new(options))
}

/// The iterator that [`tours`] returns.
#[must_use]
pub struct Tours<'p> {
    problem: &'p Problem,
    options: Options,
    budget: Budget,
    stage: Stage<'p>,
}

enum Stage<'p> {
    NotStarted,
    Searching(Box<Search<'p>>),
    Finished,
}

struct Search<'p> {
    backtracker: Backtracker<'p>,
    /// Present when only one tour of each class is wanted.
    symmetries: Option<Symmetries<'p>>,
    /// The other direction of the last tour.
    reverse: Option<Vec<Site>>,
}

impl<'p> Tours<'p> {
    pub(crate) fn within(problem: &'p Problem, options: &Options, budget: Budget) -> Self {
        Self { problem, options: options.clone(), budget, stage: Stage::NotStarted }
    }

    /// Solving first spares the search a hopeless problem, and the dead ends before a first tour.
    fn start(&self) -> Result<Stage<'p>> {
        refuse_mixed_conventions(&self.options)?;
        let Some(guide) = any_tour(self.problem, &self.options, &self.budget)? else { return Ok(Stage::Finished) };
        let backtracker =
            Backtracker::guided(Graph::compile(self.problem, &self.budget)?, &guide, self.options.seed, &self.budget)?;
        let symmetries = self.options.up_to_symmetry.then(|| Symmetries::of(self.problem, &guide));
        Ok(Stage::Searching(Box::new(Search { backtracker, symmetries, reverse: None })))
    }

    fn next_order(&mut self) -> Result<Option<Vec<Site>>> {
        if matches!(self.stage, Stage::NotStarted) {
            self.stage = self.start()?;
        }
        let Stage::Searching(search) = &mut self.stage else { return Ok(None) };
        if let Some(reverse) = search.reverse.take() {
            return Ok(Some(reverse));
        }
        while let Some(order) = search.backtracker.next_tour(u64::MAX, &self.budget)? {
            self.budget.check()?;
            if self.options.directed && self.problem.is_reversible() {
                let reverse = search.reverse.insert(order.clone());
                reverse[usize::from(self.problem.is_closed())..].reverse();
                self.problem.orient(reverse);
            }
            if search.symmetries.as_ref().is_none_or(|symmetries| symmetries.is_least(&order)) {
                return Ok(Some(order));
            }
        }
        Ok(None)
    }
}

impl Iterator for Tours<'_> {
    type Item = Result<Tour>;

    fn next(&mut self) -> Option<Self::Item> {
        let order = self.next_order().transpose();
        let tour = order.map(|order| {
            check::accept(self.problem, order?, Method::Backtrack).map_err(|error| error.blame("backtrack"))
        });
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

/// How a listed tour relates to the others.
#[derive(Clone, Copy)]
pub(crate) struct Marks {
    /// The number of the first tour of its class, unless it is that one.
    pub same_as: Option<usize>,
    pub is_symmetric: bool,
}

/// Remembers one tour of each class that it has seen.
#[derive(Default)]
pub(crate) struct Marker<'p> {
    symmetries: Option<Symmetries<'p>>,
    first_of_class: HashMap<Vec<u32>, usize>,
}

impl<'p> Marker<'p> {
    pub fn mark(&mut self, problem: &'p Problem, tour: &Tour, number: usize, budget: &Budget) -> Result<Marks> {
        const BYTES_PER_ENTRY: usize = 128;
        let bytes = (self.first_of_class.len() + 1) * (size_of_val(&tour.sites[..]) + BYTES_PER_ENTRY);
        budget.afford(bytes as u64, "remembering the classes of the tours")?;
        let (class, is_symmetric) =
            self.symmetries.get_or_insert_with(|| Symmetries::of(problem, &tour.sites)).classify(&tour.sites);
        let same_as = match self.first_of_class.entry(class) {
            Entry::Occupied(first) => Some(*first.get()),
            Entry::Vacant(first) => {
                first.insert(number);
                None
            }
        };
        Ok(Marks { same_as, is_symmetric })
    }
}

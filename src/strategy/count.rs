//! Counts tours: by the sweep where the frontier is narrow, and by search where tours are few.

use std::fmt;

use num_bigint::BigUint;

use super::{
    auto::MOST_STEP_CELLS,
    list::{any_tour, refuse_mixed_conventions},
};
use crate::{
    count::{Order, Plan, Symmetries, count_cycles},
    graph::{Circuit, Graph},
    problem::{Budget, Error, Limit, Options, Problem, Result, Site, unless_stuck},
    reason,
    sat::{Effort, by_steps},
    search::Backtracker,
};

/// A sweep with an estimated cost below this is done before a search would be.
const CHEAP_SWEEP: f64 = 1e8;
/// The nodes that a search gets to show that the tours are few.
const QUICK_SEARCH: u64 = 2_000_000;
/// Up to this many numberings, SAT finds them one by one in good time.
const FEW: usize = 200;
const SAT_EFFORT: Effort = Effort(20_000_000);
/// A search of more nodes, or a visit to more tours, would take hours.
const HOPELESS_NODES: f64 = 1e12;
const HOPELESS_TOURS: u32 = 2_000_000_000;
const ESTIMATE_DIVES: usize = 2000;

/// An exact number of tours, of any size. It displays in decimal.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Count(BigUint);

impl Count {
    /// The number, if it fits.
    pub fn to_u128(&self) -> Option<u128> {
        u128::try_from(&self.0).ok()
    }
}

impl fmt::Display for Count {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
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
/// [`Error::GaveUp`] at a limit, or at once if the count is plainly out of reach.
pub fn count(problem: &Problem, options: &Options) -> Result<Count> {
    count_within(problem, options, &Budget::new(options))
}

pub(crate) fn count_within(problem: &Problem, options: &Options, budget: &Budget) -> Result<Count> {
    refuse_mixed_conventions(options)?;
    let graph = Graph::compile(problem, budget)?;
    let counter = Counter { graph: &graph, options, budget };
    let tours = if options.up_to_symmetry { counter.classes()? } else { counter.tours()? };
    Ok(Count(if options.directed && problem.is_reversible() { tours * 2u8 } else { tours }))
}

struct Counter<'a> {
    graph: &'a Graph<'a>,
    options: &'a Options,
    budget: &'a Budget,
}

impl Counter<'_> {
    fn tours(&self) -> Result<BigUint> {
        let tours = self.tours_by_the_best_method()?;
        if self.options.cross_check {
            self.cross_check(&tours).map_err(|error| {
                error.after(format_args!("the count is {tours}, but its cross-check did not finish"))
            })?;
        }
        Ok(tours)
    }

    fn tours_by_the_best_method(&self) -> Result<BigUint> {
        if reason::in_graph(self.graph, self.budget)?.is_some() {
            return Ok(BigUint::ZERO);
        }
        let plan = self.plan()?;
        if let Some(plan) = plan.as_ref().filter(|plan| plan.cost < CHEAP_SWEEP) {
            return self.by_sweep(plan);
        }
        if let Some(tours) = unless_stuck(self.by_search(QUICK_SEARCH))? {
            return Ok(tours.into());
        }
        if any_tour(self.graph.problem, self.options, self.budget)?.is_none() {
            return Ok(BigUint::ZERO);
        }
        if let Some(plan) = plan {
            return self.by_sweep(&plan);
        }
        if let Some(tours) = self.few_by_sat()? {
            return Ok(tours.into());
        }
        self.refuse_hopeless_search("no sweep fits this problem")?;
        self.by_search(u64::MAX).map(BigUint::from)
    }

    fn plan(&self) -> Result<Option<Plan>> {
        if self.graph.problem.has_inner_clues() || self.graph.len() == 1 {
            return Ok(None);
        }
        self.budget.monitor.time("planning", || {
            let circuit = Circuit::of(self.graph).simplified(self.budget)?;
            let order = Order::plain(self.graph, &circuit, self.budget)?.improved(&circuit, self.budget)?;
            Plan::new(order, &circuit, self.budget)
        })
    }

    fn by_sweep(&self, plan: &Plan) -> Result<BigUint> {
        count_cycles(plan, self.options.threads, self.budget)
    }

    fn by_search(&self, most_nodes: u64) -> Result<u64> {
        self.searching(|search| Ok(search.advance(most_nodes, self.budget)?.then_some(true)))
    }

    /// Counts the times that `next` says true, until it says that the search is over.
    fn searching(&self, mut next: impl FnMut(&mut Backtracker) -> Result<Option<bool>>) -> Result<u64> {
        let mut search = Backtracker::new(self.graph.clone(), 0, self.budget)?;
        let mut found = 0;
        self.budget.monitor.time("backtracking", || {
            while let Some(counts) =
                next(&mut search).map_err(|error| error.after(format_args!("the search had counted {found} so far")))?
            {
                found += u64::from(counts);
                if found % 256 == 0 {
                    self.budget.monitor.progress("backtracking", found, None);
                }
            }
            Ok(found)
        })
    }

    /// `None` if there are more than a few, or SAT does not find them easily.
    fn few_by_sat(&self) -> Result<Option<usize>> {
        let problem = self.graph.problem;
        if self.graph.len() > MOST_STEP_CELLS && 16 * problem.pins().len() < self.graph.len() {
            return Ok(None);
        }
        let effort = if problem.has_inner_clues() { Effort::UNBOUNDED } else { SAT_EFFORT };
        let found = unless_stuck(by_steps::numberings(self.graph, FEW + 1, effort, &Options::default(), self.budget))?;
        Ok(found
            .filter(|found| found.len() <= FEW)
            .map(|found| found.len() / if problem.is_reversible() { 2 } else { 1 }))
    }

    fn refuse_hopeless_search(&self, why_search: &str) -> Result<()> {
        let nodes =
            Backtracker::new(self.graph.clone(), 0, self.budget)?.estimate_nodes(ESTIMATE_DIVES, self.budget)?;
        if nodes < HOPELESS_NODES {
            return Ok(());
        }
        let estimate = format!("{:.0e}", nodes.min(1e300));
        Err(Error::gave_up(
            Limit::Size,
            format!("{why_search}, and visiting each tour would take an estimated {estimate} search steps or more"),
        ))
    }

    fn cross_check(&self, tours: &BigUint) -> Result<()> {
        self.refuse_hopeless_search("a cross-check counts by search")?;
        let by_search = self.by_search(u64::MAX)?;
        let by_sat = if by_search <= FEW as u64 / 2 { self.few_by_sat()? } else { None };
        for (method, second) in
            [("backtracking", Some(by_search)), ("SAT enumeration", by_sat.map(|tours| tours as u64))]
        {
            if let Some(second) = second.filter(|&second| BigUint::from(second) != *tours) {
                return Err(Error::Internal(format!("the count is {tours}, but {method} counts {second}")));
            }
        }
        Ok(())
    }

    fn classes(&self) -> Result<BigUint> {
        let Some(guide) = any_tour(self.graph.problem, self.options, self.budget)? else { return self.tours() };
        let symmetries = Symmetries::of(self.graph.problem, &guide);
        if symmetries.is_trivial() {
            return self.tours();
        }
        const WHY: &str = "counting up to symmetry looks at every tour";
        if let Some(plan) = self.plan()?.filter(|plan| plan.cost < CHEAP_SWEEP) {
            let tours = self.by_sweep(&plan)?;
            if tours > HOPELESS_TOURS.into() {
                return Err(Error::gave_up(Limit::Size, format!("{WHY}, and there are {tours}")));
            }
        }
        self.refuse_hopeless_search(WHY)?;
        if self.options.cross_check {
            self.tours()?;
        }
        let is_least = |order: Vec<Site>| symmetries.is_least(&order);
        self.searching(|search| Ok(search.next_tour(u64::MAX, self.budget)?.map(is_least))).map(BigUint::from)
    }
}

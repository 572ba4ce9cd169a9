//! Counts tours: by the sweep where the frontier is narrow, and by search where tours are few.

use std::fmt;

use num_bigint::BigUint;

use super::{
    auto::suits_steps,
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
/// The moves that a search may look at to show that the tours are few.
const QUICK_SEARCH: u64 = 16_000_000;
/// SAT finds this many tours one by one in a moment, and this many in good time.
const FEW: u64 = 200;
const MANY: u64 = 20_000;
const SAT_EFFORT: Effort = Effort(5_000_000);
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
    let budget = Budget::new(options);
    let count = count_within(problem, options, &budget)?;
    cross_check_count(problem, &count, options, &budget).map(|()| count)
}

pub(crate) fn count_within(problem: &Problem, options: &Options, budget: &Budget) -> Result<Count> {
    refuse_mixed_conventions(options)?;
    let graph = Graph::compile(problem, budget)?;
    let counter = Counter { graph: &graph, options, budget };
    let tours = if options.up_to_symmetry { counter.classes()? } else { counter.tours()? };
    Ok(Count(tours * directions(problem, options)))
}

/// Counts again by search, if the options ask for that. For classes, it checks the count of all tours.
pub(crate) fn cross_check_count(problem: &Problem, count: &Count, options: &Options, budget: &Budget) -> Result<()> {
    if !options.cross_check {
        return Ok(());
    }
    let counter = Counter { graph: &Graph::compile(problem, budget)?, options, budget };
    let tours = if options.up_to_symmetry { counter.tours()? } else { &count.0 / directions(problem, options) };
    counter.cross_check(&tours).map_err(|error| error.after("the cross-check did not finish"))
}

fn directions(problem: &Problem, options: &Options) -> u8 {
    1 + u8::from(options.directed && problem.is_reversible())
}

struct Counter<'a> {
    graph: &'a Graph,
    options: &'a Options,
    budget: &'a Budget,
}

impl Counter<'_> {
    fn tours(&self) -> Result<BigUint> {
        if reason::in_graph(self.graph, self.budget)?.is_some() {
            return Ok(BigUint::ZERO);
        }
        let plan = self.plan()?;
        if let Some(plan) = plan.as_ref().filter(|plan| plan.cost < CHEAP_SWEEP) {
            return self.by_sweep(plan);
        }
        let nodes = QUICK_SEARCH / (self.graph.moves.arc_count() / self.graph.len()).max(8) as u64;
        let (seen, quick) = self.searching(|search| Ok(search.advance(nodes, self.budget)?.then_some(true)));
        if unless_stuck(quick)?.is_some() {
            return Ok(seen.into());
        }
        if seen == 0 && any_tour(&self.graph.problem, self.options, self.budget)?.is_none() {
            return Ok(BigUint::ZERO);
        }
        if let Some(plan) = plan {
            return self.by_sweep(&plan);
        }
        // A search that meets few tours is lost in dead ends, which SAT learns to avoid.
        let (mut at_least, most) =
            (seen.max(1), if self.graph.problem.rule_beyond(Circuit::states).is_some() { MANY } else { FEW });
        if seen < FEW
            && let Some(by_sat) = self.by_sat(most)?
        {
            if by_sat < most {
                return Ok(by_sat.into());
            }
            at_least = by_sat;
        }
        self.refuse_hopeless_search(&format!("there are at least {at_least} tours, no sweep fits this problem"))?;
        self.by_search().map(BigUint::from)
    }

    fn plan(&self) -> Result<Option<Plan>> {
        if self.graph.problem.rule_beyond(Circuit::states).is_some() || self.graph.len() == 1 {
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

    fn by_search(&self) -> Result<u64> {
        let (found, ending) = self.searching(|search| Ok(search.advance(u64::MAX, self.budget)?.then_some(true)));
        ending.map(|()| found)
    }

    /// How often `next` said true, and whether it went on until it said that the search is over.
    fn searching(&self, mut next: impl FnMut(&mut Backtracker) -> Result<Option<bool>>) -> (u64, Result<()>) {
        let mut found = 0;
        let ending = self.budget.monitor.time("backtracking", || {
            let mut search = Backtracker::new(self.graph.clone(), 0, self.budget)?;
            while let Some(counts) = next(&mut search)? {
                found += u64::from(counts);
                if found % 256 == 0 {
                    self.budget.monitor.progress("backtracking", found, None);
                }
            }
            Ok(())
        });
        (found, ending.map_err(|error: Error| error.after(format_args!("the search had counted {found} so far"))))
    }

    /// The tours that SAT finds one by one, up to `most`. `None` if that is too hard for it.
    fn by_sat(&self, most: u64) -> Result<Option<u64>> {
        let problem = &self.graph.problem;
        if !suits_steps(problem) {
            return Ok(None);
        }
        let effort = if problem.rule_beyond(Circuit::states).is_some() { Effort::UNBOUNDED } else { SAT_EFFORT };
        let numberings = 1 + u64::from(problem.is_reversible());
        let mut found = 0;
        let ending = by_steps::enumerate(self.graph, &[], effort, &Options::default(), self.budget, |_| {
            found += 1;
            found < most * numberings
        });
        let tours = found / numberings;
        Ok(unless_stuck(ending.map_err(|error| error.after(format_args!("SAT had found {tours} so far"))))?
            .map(|()| tours))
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
        let by_search = self.by_search()?;
        let by_sat = if by_search < FEW { self.by_sat(FEW)? } else { None };
        for (method, second) in [("backtracking", Some(by_search)), ("SAT enumeration", by_sat)] {
            if let Some(second) = second.filter(|&second| BigUint::from(second) != *tours) {
                return Err(Error::Internal(format!("the count is {tours}, but {method} counts {second}")));
            }
        }
        Ok(())
    }

    fn classes(&self) -> Result<BigUint> {
        let Some(guide) = any_tour(&self.graph.problem, self.options, self.budget)? else { return self.tours() };
        let symmetries = Symmetries::of(&self.graph.problem, &guide, self.budget)?;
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

        let is_least = |order: Vec<Site>| symmetries.is_least(&order);
        let (classes, ending) = self.searching(|search| Ok(search.next_tour(u64::MAX, self.budget)?.map(is_least)));
        ending.map(|()| classes.into())
    }
}

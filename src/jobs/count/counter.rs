//! The portfolio that counts tours: by the sweep where the frontier is narrow, and one by one where
//! the tours are few.

use std::sync::Arc;

use num_bigint::BigUint;

use super::{
    by_parts::by_parts,
    split::{Rows, Splitter},
};
use crate::{
    answer::Outcome,
    constraints::{Kind, parts::Whole, reduce::Reduction},
    engines::{
        sat::Effort,
        search::Backtracker,
        sweep::{Plan, Totals, count_totals, count_within, excess_of_patterns},
    },
    jobs::{
        by_sat,
        job::Job,
        list::search::Search,
        parts::Stage,
        portfolio::{Entry, first_answer},
        solve::{attempts, decide::decide},
        tuning::*,
    },
    problem::{Problem, Site},
    runtime::{Attempt, Encoding, Engine, Error, Limit, Result, Shard, answered},
};

/// A number of tours in one direction, and the engine that counted.
pub(in crate::jobs) struct Tally {
    pub number: BigUint,
    pub engine: Engine,
    /// Empty unless the count is split.
    pub rows: Rows,
}

impl Tally {
    pub fn plain(number: impl Into<BigUint>, engine: Engine) -> Self {
        Self { number: number.into(), engine, rows: Rows::new() }
    }

    /// Counts one more tour, which is spelled out only if the count is split.
    fn add(&mut self, splitter: Option<&Splitter>, problem: &Problem, tour: impl FnOnce() -> Vec<Site>) {
        self.number += 1u8;
        if let Some(splitter) = splitter {
            splitter.add(problem, &tour(), &mut self.rows);
        }
    }
}

type Plans = Arc<[(Reduction, Plan)]>;

type Counting = Result<Attempt<Tally>>;

const AUTO: &[Entry<Counter, Tally>] = &[
    Entry::always(|counter| none_if_impossible(attempts::by_contradiction(&mut counter.job)?)),
    Entry::always(|counter| none_if_impossible(attempts::by_reason_in_graph(&mut counter.job)?)),
    Entry::when(|counter| !counter.has_wide_states(), |counter| counter.by_sweep(CHEAP_SWEEP)),
    // How far a bounded sweep gets depends on the memory, and all shards must end on the same entry.
    Entry::when(
        |counter| counter.has_wide_states() && !counter.may_take_turns(),
        |counter| counter.by_sweep(CHEAP_SWEEP_WITH_SUMS),
    ),
    Entry::if_it_fits(Entry::when(Counter::may_take_turns, Counter::by_brief_sweep)),
    Entry::always(|counter| counter.unsplit(Counter::by_quick_search)),
    Entry::when(|counter| counter.seen == 0, Counter::by_solving),
    Entry::if_it_fits(Entry::always(Counter::by_parts_if_wide)),
    // SAT soon shows that a Zip has few solutions, but takes long to list many. A narrow one is swept in between.
    Entry::when(
        |counter| counter.suits_sat() && counter.has_order(),
        |counter| counter.unsplit(|counter| counter.by_sat_within(FEW_TOURS, FEW_TOURS_EFFORT)),
    ),
    Entry::if_it_fits(Entry::when(
        |counter| counter.has_order() && !counter.is_constrained() && !counter.is_a_shard(),
        |counter| counter.by_sweep(CHEAP_SWEEP),
    )),
    // Side constraints may leave a handful of tours, as in a puzzle, though the sweep meets countless states.
    Entry::when(
        |counter| counter.suits_sat() && (counter.is_constrained() || counter.has_order()),
        |counter| counter.unsplit(Counter::by_sat_if_few),
    ),
    Entry::if_it_fits(Entry::when(Counter::may_take_turns, Counter::by_turns)),
    Entry::when(
        |counter| counter.has_wide_states() && !counter.is_constrained() && !counter.is_a_shard(),
        Counter::by_sweep_or_else_search,
    ),
    Entry::always(Counter::by_long_sweep),
    Entry::when(
        |counter| counter.suits_sat() && !counter.is_constrained(),
        |counter| counter.unsplit(Counter::by_sat_if_few),
    ),
    Entry::always(|counter| {
        let why = format!("there are at least {} tours, no sweep of this problem would finish", counter.seen.max(1));
        counter.refuse_hopeless_search(&why)?;
        counter.by_search_within(counter.shard(), u64::MAX)
    }),
];

pub(in crate::jobs) struct Counter {
    pub job: Job,
    /// The answer, if it is there before the portfolio is run.
    pub known: Option<Tally>,
    /// Present if the count is split, so that each tally must have its rows.
    pub splitter: Option<Splitter>,
    /// The most tours that an attempt has met.
    seen: u64,
    plans: Option<Attempt<Plans>>,
}

fn counted(number: impl Into<BigUint>, engine: Engine) -> Counting {
    Ok(Attempt::Answered(Tally::plain(number, engine)))
}

fn none_if_impossible(decision: Attempt<Outcome>) -> Counting {
    match answered!(decision) {
        Outcome::Impossible(reason) => counted(0u8, reason.engine),
        _ => Ok(Attempt::Spent("there is a tour".into())),
    }
}

impl Counter {
    pub fn new(job: Job) -> Self {
        Self { job, known: None, splitter: None, seen: 0, plans: None }
    }

    /// Counts by the job's engine.
    pub fn count(&mut self) -> Result<Tally> {
        if let Some(known) = self.known.take() {
            return Ok(known);
        }
        match self.job.options.engine {
            Engine::Auto => first_answer(AUTO, self),
            Engine::Sweep => self.by_sweep(f64::INFINITY),
            Engine::Parts => self.by_parts(),
            Engine::Backtrack => self.by_search(u64::MAX),
            engine if engine.is_sat() => self.by_sat(self.job.encoding(), u64::MAX, Effort::UNBOUNDED),
            engine => {
                let mut search = Search::new(self.job.for_engine(engine), &[])?;
                let mut tally = Tally::plain(0u8, engine);
                while let Some((tour, _)) = search.next_tour()? {
                    tally.add(self.splitter.as_ref(), &self.job.problem, || tour);
                }
                Ok(Attempt::Answered(tally))
            }
        }?
        .or_give_up()
    }

    /// The sweeps that count, where `most_cost` bounds the search for their order.
    fn plan(&mut self, most_cost: f64) -> Result<Attempt<Plans>> {
        // A count need not find the way back from a folded cycle to its tour, so it takes more than a search for one.
        let reductions = answered!(self.job.swept_reductions(&[Kind::Sums, Kind::Conflicts])?);
        let plans = match &self.splitter {
            Some(splitter) => splitter.plans(&mut self.job, reductions, most_cost)?,
            None => self.job.plans_of(reductions, most_cost)?,
        };
        let (plans, graph) = (answered!(plans), self.job.graph()?);
        let halved = |(reduction, plan): (Reduction, Plan)| {
            plan.or_halved(&graph, &reduction, &self.job.budget).map(|plan| (reduction, plan))
        };
        plans.into_iter().map(halved).collect::<Result<_>>().map(Attempt::Answered)
    }

    /// The best sweeps, which are planned only once.
    fn plans(&mut self) -> Result<Attempt<Plans>> {
        let plans = self.plans.take().map_or_else(|| self.plan(f64::INFINITY), Ok)?;
        Ok(self.plans.insert(plans).as_ref().map(Plans::clone))
    }

    pub fn by_sweep(&mut self, most_cost: f64) -> Counting {
        let (plans, shard) = (answered!(self.plans()?), self.shard());
        if plans.iter().any(|(_, plan)| plan.cost >= most_cost) {
            return Ok(Attempt::Declined("the sweep would take long".into()));
        }
        for (_, plan) in plans.iter() {
            if let Some(patterns) = excess_of_patterns(plan, HOPELESS_PATTERNS, &self.job.budget)? {
                let cause =
                    format!("the sweep would take weeks, with an estimated {patterns:.0e} patterns in one layer");
                return Ok(Attempt::Declined(cause.into()));
            }
        }
        self.swept(&plans, |plan, job| {
            count_totals(plan, shard, job.options.threads, &job.budget).map(Attempt::Answered)
        })
    }

    fn by_bounded_sweep(&mut self, plans: &Plans, most_states: u64) -> Counting {
        self.swept(plans, |plan, job| count_within(plan, most_states, job.options.threads, &job.budget))
    }

    /// Adds up the sweeps of the plans, and the tours that no sweep meets.
    fn swept(&mut self, plans: &Plans, sweep: impl Fn(&Plan, &Job) -> Result<Attempt<Totals>>) -> Counting {
        let (graph, mut tally) = (self.job.graph()?, self.lone_tours(Engine::Sweep)?);
        for (reduction, plan) in plans.iter() {
            let totals = answered!(sweep(plan, &self.job)?);
            tally.number += &totals.cycles;
            if let Some(splitter) = &self.splitter {
                splitter.add_swept(&graph, reduction, totals, &mut tally.rows);
            }
        }
        Ok(Attempt::Answered(tally))
    }

    /// The tours of one cell, which belong to the first shard.
    pub fn lone_tours(&mut self, engine: Engine) -> Result<Tally> {
        let (graph, mut tally) = (self.job.graph()?, Tally::plain(0u8, engine));
        for cell in if self.shard().index == 0 { graph.lone_tours(&self.job.budget)? } else { Vec::new() } {
            self.job.budget.check()?;
            tally.add(self.splitter.as_ref(), &graph.problem, || vec![graph.site(cell)]);
        }
        Ok(tally)
    }

    /// Running sums may multiply the states or leave hardly any, and no estimate knows which. So the sweep is
    /// simply tried.
    fn by_brief_sweep(&mut self) -> Counting {
        let plans = answered!(self.plan(CHEAP_SWEEP)?);
        self.by_bounded_sweep(&plans, BRIEF_SWEEP_WITH_SUMS)
    }

    /// Waypoints, or a sum that splits the count, may multiply the sweep's states without end. So the sweep gets as
    /// long as the search is estimated to take, and then that has its turn.
    fn by_sweep_or_else_search(&mut self) -> Counting {
        let (plans, nodes) = (answered!(self.plans()?), self.estimate_nodes()?);
        if nodes >= MOST_NODES_IN_A_TURN as f64 {
            return Ok(Attempt::Declined("a search would take long".into()));
        }
        match self.by_bounded_sweep(&plans, (nodes as u64 / NODES_PER_STATE).max(BRIEF_SWEEP_WITH_SUMS)) {
            Ok(Attempt::Spent(_)) | Err(Error::GaveUp { limit: Limit::Memory, .. }) => {
                self.by_search(MOST_NODES_IN_A_TURN)
            }
            ending => ending,
        }
    }

    /// The sweep, whatever its cost. Running sums can make it outgrow the memory where a search still finishes. All
    /// shards must take the same engine, so they have no such second chance.
    fn by_long_sweep(&mut self) -> Counting {
        let may_search = (self.has_wide_states() || self.splitter.is_some()) && !self.is_a_shard();
        match self.by_sweep(f64::INFINITY) {
            Err(error @ Error::GaveUp { limit: Limit::Memory, .. }) if may_search => self
                .refuse_hopeless_search("")
                .map_or(Err(error), |()| Ok(Attempt::Spent("the sweep does not fit".into()))),
            ending => ending,
        }
    }

    /// Backtracking and the sweep in turn, with growing efforts, unless a search is out of reach. The estimate of
    /// either may be wrong by many orders of magnitude, and this way the wrong choice costs only a small factor.
    fn by_turns(&mut self) -> Counting {
        let (plans, nodes) = (answered!(self.plans()?), self.estimate_nodes()?);
        let mut states = BRIEF_SWEEP_WITH_SUMS;
        while nodes < MOST_NODES_IN_A_TURN as f64 && states * NODES_PER_STATE < MOST_NODES_IN_A_TURN {
            states *= TURN_GROWTH;
            if nodes < (states * NODES_PER_STATE) as f64
                && let Attempt::Answered(tally) = self.by_search(states * NODES_PER_STATE)?
            {
                return Ok(Attempt::Answered(tally));
            }
            if let Attempt::Answered(tally) = self.by_bounded_sweep(&plans, states)? {
                return Ok(Attempt::Answered(tally));
            }
        }
        Ok(Attempt::Spent("every turn is spent".into()))
    }

    fn may_take_turns(&self) -> bool {
        self.is_constrained() && !self.is_a_shard()
    }

    /// Whether a state of the sweep holds more than a pairing, which makes its cost hard to estimate.
    fn has_wide_states(&self) -> bool {
        self.is_constrained() || self.has_order() || matches!(self.splitter, Some(Splitter::By(_)))
    }

    /// Whether there are waypoints, and no clues to keep the sweep from them.
    fn has_order(&self) -> bool {
        self.job.has(Kind::Order) && !self.job.counts_steps()
    }

    fn is_constrained(&self) -> bool {
        self.job.constraints.has_any(&[Kind::Sums, Kind::Conflicts])
    }

    /// Few tours found means many dead ends. SAT handles those better, except with magic sums.
    fn suits_sat(&self) -> bool {
        self.seen < FEW_TOURS && !self.job.has(Kind::StepSums)
    }

    fn is_a_shard(&self) -> bool {
        self.job.options.shard.is_some()
    }

    fn shard(&self) -> Shard {
        self.job.options.shard.unwrap_or(Shard::WHOLE)
    }

    /// A count that is too quick to be worth splitting goes to the first shard.
    fn unsplit(&mut self, attempt: fn(&mut Self) -> Counting) -> Counting {
        let tally = answered!(attempt(self)?);
        Ok(Attempt::Answered(if self.shard().index == 0 { tally } else { Tally::plain(0u8, tally.engine) }))
    }

    /// The sweep crosses a small cut at little cost, and is quickest on a board whose geometry it knows.
    fn by_parts_if_wide(&mut self) -> Counting {
        answered!(self.job.constraints.suit(Engine::Parts, Whole::TAKES));
        let is_in_reach = |plans: Plans| plans.iter().all(|(_, plan)| plan.cost < SWEEP_BEFORE_PARTS);
        match self.job.problem.layout().is_board() && self.plans()?.answer().is_some_and(is_in_reach) {
            true => Ok(Attempt::Declined("the sweep of the whole board is quicker".into())),
            false => self.by_parts(),
        }
    }

    fn by_parts(&mut self) -> Counting {
        const GLANCE: &[Entry<Counter, Tally>] = &[
            Entry::when(
                |part| part.job.problem.cell_count() <= MOST_CELLS_SEARCHED_AT_ONCE,
                |part| part.by_search(u64::MAX),
            ),
            Entry::always(|part| none_if_impossible(attempts::by_reason_in_graph(&mut part.job)?)),
            Entry::always(|part| part.by_sweep(CHEAP_SWEEP)),
        ];
        const TURN: &[Entry<Counter, Tally>] =
            &[Entry::always(Counter::by_quick_search), Entry::when(|part| part.seen == 0, Counter::by_solving)];
        if self.splitter.is_some() {
            return Ok(Attempt::Declined("the parts engine cannot split a count".into()));
        }
        let count = |job, stage| {
            let portfolio = match stage {
                Stage::Glance => GLANCE,
                Stage::Turn => TURN,
                Stage::Last => AUTO,
            };
            Ok(first_answer(portfolio, &mut Self::new(job))?.map(|tally| tally.number))
        };
        counted(answered!(by_parts(&mut self.job, count)?), Engine::Parts)
    }

    fn by_solving(&mut self) -> Counting {
        none_if_impossible(Attempt::Answered(decide(&mut self.job.for_engine(Engine::Auto))?))
    }

    fn by_quick_search(&mut self) -> Counting {
        let is_slow = self.is_constrained() || self.splitter.is_some();
        let nodes = self.job.nodes_for(QUICK_COUNT_MOVES)? / if is_slow { COST_OF_A_CONSTRAINED_NODE } else { 1 };
        self.by_search(nodes)
    }

    pub fn by_search(&mut self, most_nodes: u64) -> Counting {
        self.by_search_within(Shard::WHOLE, most_nodes)
    }

    fn by_search_within(&mut self, shard: Shard, most_nodes: u64) -> Counting {
        let (graph, budget, mut found) = (self.job.graph()?, &self.job.budget, 0);
        let mut tally = Tally::plain(0u8, Engine::Backtrack);
        let ending = budget.monitor.time("backtracking", || {
            let mut search = Backtracker::of_shard(graph, shard, budget)?;
            while answered!(search.advance(most_nodes, budget)?) {
                found += 1;
                tally.add(self.splitter.as_ref(), &self.job.problem, || search.tour());
                if found % 256 == 0 {
                    budget.monitor.set_progress("backtracking", found, None);
                }
            }
            Ok(Attempt::Answered(tally))
        });
        self.seen = self.seen.max(found);
        ending.map_err(|error: Error| error.after(format_args!("the search had counted {found} so far")))
    }

    fn by_sat_if_few(&mut self) -> Counting {
        match self.job.counts_steps() || self.job.has(Kind::Order) {
            true => self.by_sat_within(MANY_TOURS, Effort::UNBOUNDED),
            false => self.by_sat_within(FEW_TOURS, FEW_TOURS_EFFORT),
        }
    }

    fn by_sat_within(&mut self, most: u64, effort: Effort) -> Counting {
        let job = self.job.for_engine(Engine::Sat);
        if !job.suits_listing_by_sat() {
            return Ok(Attempt::Declined("the problem is too large to count by SAT".into()));
        }
        self.by_sat(job.encoding(), most, effort)
    }

    /// Its effort is also spent once it has found `most` tours.
    pub fn by_sat(&mut self, encoding: Encoding, most: u64, effort: Effort) -> Counting {
        let (problem, mut found, mut tally) =
            (self.job.problem.clone(), 0, Tally::plain(0u8, by_sat::engine(encoding)));
        let ending = by_sat::visit(&mut self.job, encoding, &[], effort, |tour| {
            tally.add(self.splitter.as_ref(), &problem, || tour.to_vec());
            found += 1;
            found < most
        });
        self.seen = self.seen.max(found);
        answered!(ending.map_err(|error| error.after(format_args!("SAT had found {found} so far")))?);
        Ok(Attempt::or_spent((found < most).then_some(tally), "too many tours for SAT"))
    }

    fn estimate_nodes(&mut self) -> Result<f64> {
        let (graph, budget) = (self.job.graph()?, &self.job.budget);
        Backtracker::new(graph, 0, budget)?.estimate_nodes(ESTIMATE_PROBES, budget)
    }

    pub fn refuse_hopeless_search(&mut self, why_search: &str) -> Result<()> {
        let nodes = self.estimate_nodes()? / f64::from(self.shard().of);
        if nodes < HOPELESS_NODES {
            return Ok(());
        }
        let estimate = format!("{:.0e}", nodes.min(1e300));
        Err(Error::gave_up(
            Limit::Size,
            format!("{why_search}, and visiting each tour would take an estimated {estimate} search steps or more"),
        ))
    }
}

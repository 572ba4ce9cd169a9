//! The portfolio that counts tours: by the sweep where the frontier is narrow, and one by one where
//! the tours are few.

use num_bigint::BigUint;

use super::by_parts::by_parts;
use crate::{
    answer::Outcome,
    constraints::Kind,
    engines::{
        sat::Effort,
        search::Backtracker,
        sweep::{Plan, count_cycles, count_within, excess_of_patterns},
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
    runtime::{Attempt, Encoding, Engine, Error, Limit, Result, Shard, answered},
};

/// A number of tours in one direction, and the engine that counted.
pub(in crate::jobs) struct Tally {
    pub number: BigUint,
    pub engine: Engine,
}

type Counting = Result<Attempt<Tally>>;

const AUTO: &[Entry<Counter, Tally>] = &[
    Entry::always(|counter| none_if_impossible(attempts::by_contradiction(&mut counter.job)?)),
    Entry::always(|counter| none_if_impossible(attempts::by_reason_in_graph(&mut counter.job)?)),
    Entry::when(|counter| !counter.is_constrained(), |counter| counter.by_sweep(CHEAP_SWEEP)),
    // How far a bounded sweep gets depends on the memory, and all shards must end on the same entry.
    Entry::when(
        |counter| counter.is_constrained() && counter.is_a_shard(),
        |counter| counter.by_sweep(CHEAP_SWEEP_WITH_SUMS),
    ),
    Entry::if_it_fits(Entry::when(Counter::may_take_turns, Counter::by_brief_sweep)),
    Entry::always(|counter| counter.unsplit(Counter::by_quick_search)),
    Entry::when(|counter| counter.seen == 0, Counter::by_solving),
    Entry::if_it_fits(Entry::always(Counter::by_parts)),
    // Side constraints may leave a handful of tours, as in a puzzle, though the sweep meets countless states.
    Entry::when(
        |counter| counter.suits_sat() && counter.is_constrained(),
        |counter| counter.unsplit(Counter::by_sat_if_few),
    ),
    Entry::if_it_fits(Entry::when(Counter::may_take_turns, Counter::by_turns)),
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
    /// The most tours that an attempt has met.
    seen: u64,
    plans: Option<Attempt<Vec<Plan>>>,
}

fn counted(number: impl Into<BigUint>, engine: Engine) -> Counting {
    Ok(Attempt::Answered(Tally { number: number.into(), engine }))
}

fn plans_for_counting(job: &mut Job) -> Result<Attempt<Vec<Plan>>> {
    let (plans, graph) = (answered!(job.plans(f64::INFINITY)?), job.graph()?);
    let halved = plans.into_iter().map(|(reduction, plan)| plan.or_halved(&graph, &reduction, &job.budget));
    halved.collect::<Result<_>>().map(Attempt::Answered)
}

fn by_bounded_sweep(job: &mut Job, plans: &[Plan], most_states: u64) -> Counting {
    let mut number = BigUint::from(job.graph()?.lone_tours(&job.budget)?.len());
    for plan in plans {
        number += answered!(count_within(plan, most_states, job.options.threads, &job.budget)?);
    }
    counted(number, Engine::Sweep)
}

fn none_if_impossible(decision: Attempt<Outcome>) -> Counting {
    match answered!(decision) {
        Outcome::Impossible(reason) => counted(0u8, reason.engine),
        _ => Ok(Attempt::Spent("there is a tour".into())),
    }
}

impl Counter {
    pub fn new(job: Job) -> Self {
        Self { job, known: None, seen: 0, plans: None }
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
                let tours = std::iter::from_fn(|| search.next_tour().transpose());
                counted(tours.map(|tour| tour.map(|_| 1u64)).sum::<Result<u64>>()?, engine)
            }
        }?
        .or_give_up()
    }

    /// Counts again with each engine that can, other than the one that gave the tally.
    pub fn cross_check(&mut self, tally: &Tally) -> Result<()> {
        let compare = |second: Tally| match second.number == tally.number {
            true => Ok(()),
            false => Err(Error::Internal(format!(
                "{} counts {}, but {} counts {}",
                tally.engine, tally.number, second.engine, second.number
            ))),
        };
        if tally.engine == Engine::Backtrack {
            return compare(self.without_backtracking(&tally.number)?);
        }
        self.refuse_hopeless_search("a cross-check counts by search")?;
        compare(self.by_search(u64::MAX)?.or_give_up()?)?;
        if !tally.engine.is_sat() && tally.number < FEW_TOURS.into() && self.job.suits_steps() {
            self.by_sat(Encoding::Step, FEW_TOURS, FEW_TOURS_EFFORT)?.answer().map_or(Ok(()), compare)?;
        }
        Ok(())
    }

    /// A count that owes nothing to backtracking, where about that many tours are expected.
    pub fn without_backtracking(&mut self, expected: &BigUint) -> Result<Tally> {
        let suits_sat = *expected <= MANY_TOURS.into();
        match self.by_sweep(if suits_sat { CHEAP_SWEEP } else { f64::INFINITY })? {
            Attempt::Answered(tally) => Ok(tally),
            _ if suits_sat => {
                let encoding = self.job.for_engine(Engine::Sat).encoding();
                self.by_sat(encoding, u64::MAX, Effort::UNBOUNDED)?.or_give_up()
            }
            _ => Err(Error::gave_up(Limit::Size, "no sweep fits, and SAT cannot count so many tours one by one")),
        }
    }

    pub fn by_sweep(&mut self, most_cost: f64) -> Counting {
        let shard = self.shard();
        let plans = self.plans.take().map_or_else(|| plans_for_counting(&mut self.job), Ok)?;
        let plans = answered!(self.plans.insert(plans).as_ref());
        if plans.iter().any(|plan| plan.cost >= most_cost) {
            return Ok(Attempt::Declined("the sweep would take long".into()));
        }
        for plan in plans {
            if let Some(patterns) = excess_of_patterns(plan, HOPELESS_PATTERNS, &self.job.budget)? {
                let cause =
                    format!("the sweep would take weeks, with an estimated {patterns:.0e} patterns in one layer");
                return Ok(Attempt::Declined(cause.into()));
            }
        }
        let counts = plans.iter().map(|plan| count_cycles(plan, shard, self.job.options.threads, &self.job.budget));
        let cycles = counts.sum::<Result<BigUint>>()?;
        let lone_tours = if shard.index == 0 { self.job.graph()?.lone_tours(&self.job.budget)?.len() } else { 0 };
        counted(cycles + lone_tours, Engine::Sweep)
    }

    /// Running sums may multiply the states or leave hardly any, and no estimate knows which. So the sweep is
    /// simply tried.
    fn by_brief_sweep(&mut self) -> Counting {
        let plans = answered!(self.job.plans(CHEAP_SWEEP)?).into_iter().map(|(_, plan)| plan);
        by_bounded_sweep(&mut self.job, &plans.collect::<Vec<_>>(), BRIEF_SWEEP_WITH_SUMS)
    }

    /// The sweep, whatever its cost. Running sums can make it outgrow the memory where a search still finishes. All
    /// shards must take the same engine, so they have no such second chance.
    fn by_long_sweep(&mut self) -> Counting {
        match self.by_sweep(f64::INFINITY) {
            Err(error @ Error::GaveUp { limit: Limit::Memory, .. }) if self.is_constrained() && !self.is_a_shard() => {
                self.refuse_hopeless_search("")
                    .map_or(Err(error), |()| Ok(Attempt::Spent("the sweep does not fit".into())))
            }
            ending => ending,
        }
    }

    /// Backtracking and the sweep in turn, with growing efforts, unless a search is out of reach. The estimate of
    /// either may be wrong by many orders of magnitude, and this way the wrong choice costs only a small factor.
    fn by_turns(&mut self) -> Counting {
        let plans = answered!(plans_for_counting(&mut self.job)?);
        let (graph, budget) = (self.job.graph()?, &self.job.budget);
        let nodes = Backtracker::new(graph, 0, budget)?.estimate_nodes(ESTIMATE_PROBES, budget)?;
        let mut states = BRIEF_SWEEP_WITH_SUMS;
        while nodes < MOST_NODES_IN_A_TURN as f64 && states * NODES_PER_STATE < MOST_NODES_IN_A_TURN {
            states *= TURN_GROWTH;
            if nodes < (states * NODES_PER_STATE) as f64
                && let Attempt::Answered(tally) = self.by_search(states * NODES_PER_STATE)?
            {
                return Ok(Attempt::Answered(tally));
            }
            if let Attempt::Answered(tally) = by_bounded_sweep(&mut self.job, &plans, states)? {
                return Ok(Attempt::Answered(tally));
            }
        }
        Ok(Attempt::Spent("every turn is spent".into()))
    }

    fn may_take_turns(&self) -> bool {
        self.is_constrained() && !self.is_a_shard()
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
        let Tally { number, engine } = answered!(attempt(self)?);
        counted(if self.shard().index == 0 { number } else { BigUint::ZERO }, engine)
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
        let nodes =
            self.job.nodes_for(QUICK_COUNT_MOVES)? / if self.is_constrained() { COST_OF_A_CONSTRAINED_NODE } else { 1 };
        self.by_search(nodes)
    }

    pub fn by_search(&mut self, most_nodes: u64) -> Counting {
        self.by_search_within(Shard::WHOLE, most_nodes)
    }

    fn by_search_within(&mut self, shard: Shard, most_nodes: u64) -> Counting {
        let (graph, budget, mut found) = (self.job.graph()?, &self.job.budget, 0);
        let ending = budget.monitor.time("backtracking", || {
            let mut search = Backtracker::of_shard(graph, shard, budget)?;
            while answered!(search.advance(most_nodes, budget)?) {
                found += 1;
                if found % 256 == 0 {
                    budget.monitor.set_progress("backtracking", found, None);
                }
            }
            counted(found, Engine::Backtrack)
        });
        self.seen = self.seen.max(found);
        ending.map_err(|error| error.after(format_args!("the search had counted {found} so far")))
    }

    fn by_sat_if_few(&mut self) -> Counting {
        let job = self.job.for_engine(Engine::Sat);
        let is_puzzle = job.counts_steps() || job.has(Kind::Order);
        match (job.suits_listing_by_sat(), is_puzzle) {
            (false, _) => Ok(Attempt::Declined("the problem is too large to count by SAT".into())),
            (true, true) => self.by_sat(job.encoding(), MANY_TOURS, Effort::UNBOUNDED),
            (true, false) => self.by_sat(job.encoding(), FEW_TOURS, FEW_TOURS_EFFORT),
        }
    }

    /// Its effort is also spent once it has found `most` tours.
    fn by_sat(&mut self, encoding: Encoding, most: u64, effort: Effort) -> Counting {
        let mut found = 0;
        let ending = by_sat::visit(&mut self.job, encoding, &[], effort, |_| {
            found += 1;
            found < most
        });
        self.seen = self.seen.max(found);
        answered!(ending.map_err(|error| error.after(format_args!("SAT had found {found} so far")))?);
        if found < most {
            counted(found, by_sat::engine(encoding))
        } else {
            Ok(Attempt::Spent("too many tours for SAT".into()))
        }
    }

    pub fn refuse_hopeless_search(&mut self, why_search: &str) -> Result<()> {
        let (graph, budget) = (self.job.graph()?, &self.job.budget);
        let nodes =
            Backtracker::new(graph, 0, budget)?.estimate_nodes(ESTIMATE_PROBES, budget)? / f64::from(self.shard().of);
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

#[cfg(test)]
mod tests {
    use super::{super::classes, *};
    use crate::{
        problem::Problem,
        runtime::{Budget, Options},
    };

    fn counter(problem: &Problem) -> Counter {
        Counter::new(Job::new(problem, &Options::default(), &Budget::unlimited()).unwrap())
    }

    #[test]
    fn a_wrong_number_fails_its_cross_check_whichever_engine_counted() {
        let puzzle = Problem::board(3, 3).piece("king".parse().unwrap()).clue((0, 0), 2).clue((2, 2), 5);
        let loose_puzzle = Problem::board(3, 4).piece("king".parse().unwrap()).clue((0, 0), 2);
        for problem in [Problem::board(5, 5), puzzle, loose_puzzle].map(|problem| problem.build().unwrap()) {
            let (tours, classes) =
                (counter(&problem).count().unwrap(), classes::count(&mut counter(&problem)).unwrap());
            for engine in [Engine::Backtrack, Engine::Sweep, Engine::SatStep] {
                let off_by = |tally: &Tally, error: u8| Tally { number: &tally.number + error, engine };
                assert!(matches!(counter(&problem).cross_check(&off_by(&tours, 1)), Err(Error::Internal(_))));
                let check = classes::cross_check(&mut counter(&problem), &off_by(&classes, 1));
                assert!(matches!(check, Err(Error::Internal(_))));
            }
            counter(&problem).cross_check(&tours).unwrap();
            classes::cross_check(&mut counter(&problem), &classes).unwrap();
        }
    }

    #[test]
    fn a_count_by_backtracking_is_checked_by_another_engine() {
        let puzzle = Problem::board(3, 4).piece("king".parse().unwrap()).clue((0, 0), 2).build().unwrap();
        let first = counter(&puzzle).count().unwrap();
        let second = counter(&puzzle).without_backtracking(&first.number).unwrap();
        assert!(first.number > FEW_TOURS.into());
        assert_eq!((first.engine, second.engine, first.number), (Engine::Backtrack, Engine::SatStep, second.number));
    }
}

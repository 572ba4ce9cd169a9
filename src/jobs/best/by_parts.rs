//! Finds the best tour from the best of each part: the least, over the ways across a cut, of a sum.
//!
//! That needs a goal in which each term concerns one cell or one move. An angle or a crossing may lie across a cut.

use std::collections::{BTreeMap, HashMap};

use super::{
    optimiser::{Optimiser, Progress},
    portfolios,
};
use crate::{
    answer::Best,
    constraints::{Fact, Graph, Role, Weighing, parts::Part},
    engines::optimise::Incumbent,
    jobs::{
        job::Job,
        parts::{Finding, Parts, Question, Stage, Verdict},
        tuning::TURN_GROWTH,
    },
    problem::{Expression, Feature, Goal, Measure, Move, Objective, Problem, Region, Site, Vertex},
    runtime::{Attempt, Budget, Engine, Limit, Result, answered},
};

/// What each move and each visit adds to the loss, on the vertices of the whole circuit.
struct Prices {
    /// An end is a move to the hub. A move that has no direction is there both ways.
    moves: HashMap<Move, i64>,
    visits: HashMap<Vertex, i64>,
    hub: Vertex,
    is_length: bool,
    allowance: u64,
}

impl Prices {
    fn of(objective: &Objective, graph: &Graph, allowance: u64, budget: &Budget) -> Result<Attempt<Self>> {
        let (mut moves, mut visits, hub) = (HashMap::new(), HashMap::new(), graph.len() as Vertex);
        for (fact, weight) in Weighing::of(&objective.as_loss(), &graph.problem, &graph.constraints, budget)?.terms {
            let ((a, b), is_both_ways) = match fact.mapped(|site| graph.vertex(site)) {
                Fact::At(cell, Role::Skipped) => {
                    *visits.entry(cell).or_default() -= weight;
                    continue;
                }
                Fact::At(cell, Role::End) => ((cell, hub), true),
                Fact::Move(one) => (one, graph.arcs().is_none()),
                Fact::At(_, Role::Wedge(..)) | Fact::Pair(..) => {
                    return Ok(Attempt::Declined("the parts engine cannot weigh angles or crossings".into()));
                }
            };
            for one in [(a, b)].into_iter().chain(is_both_ways.then_some((b, a))) {
                *moves.entry(one).or_default() += weight;
            }
        }
        Ok(Attempt::Answered(Self { moves, visits, hub, is_length: objective.is_length(), allowance }))
    }

    /// Twice the loss of some moves. Each has half of the visits to its two cells.
    fn doubled_loss(&self, moves: &[Move]) -> i128 {
        let visit = |cell| i128::from(self.visits.get(cell).copied().unwrap_or(0));
        moves
            .iter()
            .map(|one| 2 * i128::from(self.moves.get(one).copied().unwrap_or(0)) + visit(&one.0) + visit(&one.1))
            .sum()
    }

    /// The goal for a part's problem, but for a constant.
    fn objective(&self, part: &Part, problem: &Problem) -> Objective {
        let aiming = |goal, terms| Objective {
            goal,
            problem: problem.clone(),
            sum: Expression { terms, constant: 0 },
            counts_changes_of_step: false,
        };
        if self.is_length {
            return aiming(Goal::Longest, vec![(1, Measure::Of(Feature::Visit, Region::All))]);
        }
        let name = |site: Site| part.in_the_whole([site]).next();
        let [mut visits, mut ends, mut moves]: [BTreeMap<i64, Vec<Move>>; 3] = Default::default();
        let note = |list: &mut BTreeMap<i64, Vec<Move>>, price: Option<&i64>, subject| {
            price
                .filter(|&&price| price != 0)
                .into_iter()
                .for_each(|&price| list.entry(price).or_default().push(subject));
        };
        for (site, cell) in problem.sites().filter_map(|site| Some((site, name(site)?))) {
            note(&mut visits, self.visits.get(&cell), (site, site));
            note(&mut ends, self.moves.get(&(cell, self.hub)).filter(|_| !problem.is_closed()), (site, site));
            problem.for_each_neighbour(site, |next| {
                let is_listed = problem.arcs().map_or(site < next, |arcs| arcs.joins(site, next));
                note(
                    &mut moves,
                    name(next).filter(|_| is_listed).and_then(|to| self.moves.get(&(cell, to))),
                    (site, next),
                );
            });
        }
        let of_cells = |feature| move |(price, cells)| (price, Measure::Of(feature, Region::Blocks(cells)));
        let terms =
            visits.into_iter().map(of_cells(Feature::Visit)).chain(ends.into_iter().map(of_cells(Feature::End)));
        let terms = terms.chain(moves.into_iter().map(|(price, moves)| (price, Measure::Moves(moves))));
        aiming(Goal::Minimise("the prices of a part".into()), terms.collect())
    }
}

impl Question for Prices {
    type Answer = Vec<Move>;

    const IS_ANY_ENOUGH: bool = false;

    /// The other engines of `best` wait for their turn, so no part may run to its end.
    fn turns(&self) -> Option<u32> {
        None
    }

    fn allowance(&self) -> u64 {
        self.allowance
    }

    fn time_of_attempt(&self, part: &Part, earlier: u32) -> u64 {
        Optimiser::first_effort(part.len()).saturating_mul(TURN_GROWTH.saturating_pow(earlier))
    }

    fn attempt(&self, job: &mut Job, part: &Part, stage: Stage) -> Result<Attempt<Verdict<Vec<Move>>>> {
        let objective = self.objective(part, &job.problem);
        let portfolios = portfolios(Engine::Auto, &objective)?;
        let mut optimiser = Optimiser::new(job.clone(), Incumbent::new(objective, &job.budget)?);
        optimiser.parts = Some(Attempt::Declined("it is a part".into()));
        optimiser.turns_left = if stage == Stage::Glance { 0 } else { job.turn + 1 };
        let _ = optimiser.pursue(portfolios)?;
        Ok(match optimiser.incumbent.into_best(Limit::Stuck) {
            Best::Optimal(record) => Attempt::Answered(Ok(part.moves_of(&record.tour.sites))),
            Best::Impossible(_) => Attempt::Answered(Err(None)),
            Best::Found(..) | Best::Unknown(_) => Attempt::Spent("the part's value has yet to meet its bound".into()),
        })
    }

    fn both(&self, one: Vec<Move>, other: &Vec<Move>) -> Vec<Move> {
        one.into_iter().chain(other.iter().copied()).collect()
    }

    fn either(&self, one: Vec<Move>, other: Vec<Move>) -> Vec<Move> {
        if self.doubled_loss(&other) < self.doubled_loss(&one) { other } else { one }
    }
}

impl Optimiser {
    /// Goes on with the parts, until they have had about as much time in all as this turn's effort. Named as the
    /// `engine`, it takes every cut.
    pub fn by_parts(&mut self, engine: Engine) -> Progress {
        // They are put back only if they fit in memory and have more to do.
        let parts = self.parts.replace(Attempt::Declined("the parts can do no more".into()));
        let mut parts = answered!(parts.map_or_else(|| Parts::of(&mut self.job.for_engine(engine)), Ok)?);
        let (graph, budget) = (self.job.graph()?, &self.job.budget);
        let prices = answered!(Prices::of(&self.incumbent.objective, &graph, self.effort, budget)?);
        match budget.monitor.time("answering parts", || parts.answer(&prices))?.answer() {
            Some(Finding::Tours(moves)) => self.incumbent.offer(parts.whole.tour(&moves), Engine::Parts)?,
            Some(Finding::NoTour(_)) => {}
            None => {
                self.parts = Some(Attempt::Answered(parts));
                return self.worked();
            }
        }
        self.offer_lone_tours()?;
        self.incumbent.exhausted(Engine::Parts)?;
        self.progress()
    }
}

//! All the tours of a problem, held so that each can be drawn with exactly the same chance.
//!
//! Each attempt has a bound on its work, so a large problem soon goes on to mixing.

use fastrand::Rng;
use num_bigint::BigUint;

use crate::{
    constraints::{Graph, Kind, reduce::Reduction},
    engines::{
        search::Backtracker,
        sweep::{Cycles, Plan},
    },
    jobs::{
        by_sat,
        job::Job,
        portfolio::{Entry, first_answer},
        tuning::*,
    },
    problem::Site,
    runtime::{Attempt, Engine, Error, Limit, Result, answered},
};

pub(super) enum Population {
    /// The tours of one cell, and the cycles that stand for all others.
    Swept(Graph, Vec<Site>, Vec<(Reduction, Cycles)>),
    Listed(Vec<Vec<Site>>, Engine),
}

struct Filling {
    job: Job,
    /// A tour, from which a search soon finds others.
    guide: Vec<Site>,
    /// The tours that the search has met.
    seen: usize,
}

const PORTFOLIO: &[Entry<Filling, Population>] = &[
    Entry::if_it_fits(Entry::always(|filling| by_bounded_sweep(&mut filling.job))),
    Entry::if_it_fits(Entry::when(|filling| filling.most_listed() > FEW_TOURS as usize, Filling::by_search)),
    // Few tours found means many dead ends. SAT handles those better, except with magic sums.
    Entry::if_it_fits(Entry::when(Filling::suits_sat, Filling::by_sat)),
];

impl Population {
    /// The population of a problem that has the tour `guide`, if it is quick to fill and fits in memory.
    pub fn if_small(job: &Job, guide: &[Site]) -> Result<Option<Self>> {
        match first_answer(
            PORTFOLIO,
            &mut Filling { job: job.for_engine(Engine::Auto), guide: guide.to_vec(), seen: 0 },
        ) {
            Err(Error::GaveUp { limit: Limit::Memory, .. }) => Ok(None),
            ending => Ok(ending?.answer()),
        }
    }

    pub fn by_sweep(job: &mut Job) -> Result<Attempt<Self>> {
        let plans = answered!(job.plans(f64::INFINITY)?);
        swept(job, plans, u64::MAX)
    }

    /// An order that is yet to be checked, and the engine that it is from. `None` if there is no tour.
    pub fn draw(&self, random: &mut Rng) -> Result<Option<(Vec<Site>, Engine)>> {
        let (graph, lone, parts) = match self {
            Self::Listed(orders, engine) => return Ok(random.choice(orders).map(|order| (order.clone(), *engine))),
            Self::Swept(graph, lone, parts) => (graph, lone, parts),
        };
        let total = parts.iter().map(|(_, cycles)| &cycles.total).sum::<BigUint>() + lone.len();
        let Some(mut rank) = below(&total, random) else {
            return Ok(None);
        };
        if let Some(&site) = usize::try_from(&rank).ok().and_then(|rank| lone.get(rank)) {
            return Ok(Some((vec![site], Engine::Sweep)));
        }
        rank -= lone.len();
        for (reduction, cycles) in parts {
            if rank < cycles.total {
                let Some(order) = reduction.random_tour(graph, &cycles.with_rank(rank)?, random) else { break };
                return Ok(Some((order, Engine::Sweep)));
            }
            rank -= &cycles.total;
        }
        Err(Error::Internal("a cycle of the sweep stands for no tour".into()))
    }
}

/// A number under the bound, each with the same chance. At least half of all draws are under it.
fn below(bound: &BigUint, random: &mut Rng) -> Option<BigUint> {
    let (bits, words) = (bound.bits(), bound.bits().div_ceil(32));
    let draw = || BigUint::new((0..words).map(|_| random.u32(..)).collect()) >> (32 * words - bits);
    (bits > 0).then(|| std::iter::repeat_with(draw).find(|number| number < bound)).flatten()
}

fn by_bounded_sweep(job: &mut Job) -> Result<Attempt<Population>> {
    let effort = SAMPLED_STATES / (1 + job.problem.cell_count() as u64 / CELLS_PER_WORD);
    let moves = job.graph()?.moves;
    let most_cost = SAMPLED_WORK / (moves.arc_count() as f64 / moves.len() as f64).powi(2);
    let cost = |plans: &[(Reduction, Plan)]| plans.iter().map(|(_, plan)| plan.cost).sum::<f64>();
    let mut plans = answered!(job.plans(ROUGH_PLAN)?);
    if (most_cost.min(ROUGH_PLAN)..HOPELESS_PLAN).contains(&cost(&plans)) {
        plans = answered!(job.plans(CAREFUL_PLAN)?);
    }
    job.budget.monitor.peak("estimated cost", cost(&plans) as usize);
    // Among optional cells, sums may leave far fewer states than the estimate, and the effort bounds them anyway.
    let is_estimated = !(job.has(Kind::Skips) && plans.iter().all(|(_, plan)| plan.has_sums()));
    if is_estimated && cost(&plans) > most_cost {
        return Ok(Attempt::Declined("the sweep would take long".into()));
    }
    swept(job, plans, effort)
}

fn swept(job: &mut Job, plans: Vec<(Reduction, Plan)>, effort: u64) -> Result<Attempt<Population>> {
    // The layers of all reductions are held at once.
    let (mut budget, mut parts) = (job.budget.share(plans.len().max(1)), Vec::new());
    budget.monitor = job.budget.monitor.clone();
    for (reduction, plan) in plans {
        parts.push((reduction, answered!(Cycles::new(plan, effort, job.options.threads, &budget)?)));
    }
    let graph = job.graph()?;
    let lone = graph.sites(graph.lone_tours(&budget)?);
    Ok(Attempt::Answered(Population::Swept(graph, lone, parts)))
}

impl Filling {
    fn most_listed(&self) -> usize {
        MOST_LISTED_CELLS / self.job.problem.cell_count()
    }

    fn by_search(&mut self) -> Result<Attempt<Population>> {
        let (graph, budget) = (self.job.graph()?, self.job.budget.clone());
        let (first_nodes, most_nodes) = (self.job.nodes_for(FIRST_LIST_MOVES)?, self.job.nodes_for(MOST_LIST_MOVES)?);
        let (mut search, mut orders) = (Backtracker::guided(graph.clone(), &self.guide, 0, &budget)?, Vec::new());
        budget.monitor.clone().time("backtracking", || {
            let mut ending = self.list(&mut search, &mut orders, first_nodes)?;
            // The estimate tends to be low, and far too low where dead ends leave few tours to meet.
            if matches!(ending, Attempt::Spent(_))
                && (self.seen >= FEW_TOURS as usize || self.job.has(Kind::StepSums))
                && Backtracker::new(graph, 0, &budget)?.estimate_nodes(LIST_PROBES, &budget)? < most_nodes as f64 / 2.0
            {
                ending = self.list(&mut search, &mut orders, most_nodes)?;
            }
            Ok(ending.map(|()| Population::Listed(orders, Engine::Backtrack)))
        })
    }

    /// Goes on with a search until it has no more tours.
    fn list(&mut self, search: &mut Backtracker, orders: &mut Vec<Vec<Site>>, most_nodes: u64) -> Result<Attempt<()>> {
        while let Some(order) = answered!(search.next_tour(most_nodes, &self.job.budget)?) {
            self.seen += 1;
            if self.seen > self.most_listed() {
                return Ok(Attempt::Declined("the tours are too many to list".into()));
            }
            let bytes_a_tour = size_of_val(&order[..]) + 3 * size_of_val(&order);
            self.job.budget.afford((self.seen * bytes_a_tour) as u64, "the list of tours")?;
            orders.push(order);
        }
        Ok(Attempt::Answered(()))
    }

    fn suits_sat(&self) -> bool {
        let job = &self.job;
        job.suits_listing_by_sat() && self.seen < FEW_TOURS as usize && !job.has(Kind::StepSums)
    }

    fn by_sat(&mut self) -> Result<Attempt<Population>> {
        let (encoding, most) = (self.job.encoding(), MOST_REMEMBERED_TOURS);
        let orders = answered!(by_sat::tours(&mut self.job, encoding, &[], most, FEW_TOURS_EFFORT)?);
        let population = (orders.len() < most).then(|| Population::Listed(orders, by_sat::engine(encoding)));
        Ok(Attempt::or_spent(population, "the tours are too many for SAT"))
    }
}

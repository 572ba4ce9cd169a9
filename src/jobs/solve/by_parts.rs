//! Finds a tour from one of each part, or a part that has none.

use itertools::Itertools;

use super::attempts::{Decision, Portfolio};
use crate::{
    answer::{Outcome, Reason},
    constraints::parts::{Part, Whole},
    engines::reason,
    jobs::{
        job::Job,
        parts::{Finding, Parts, Question, Stage, Verdict},
        portfolio::first_answer,
        tuning::{PARTING_TO_SOLVE, TURNS_OF_A_PART},
    },
    problem::Move,
    runtime::{Attempt, Engine, Error, Limit, Result, answered},
};

/// What a part gets at each [`Stage`].
pub(super) struct Portfolios {
    pub glance: Portfolio,
    pub turn: Portfolio,
    pub last: Portfolio,
}

impl Question for Portfolios {
    type Answer = Vec<Move>;

    const IS_ANY_ENOUGH: bool = true;

    fn turns(&self) -> Option<u32> {
        Some(TURNS_OF_A_PART)
    }

    fn allowance(&self) -> u64 {
        PARTING_TO_SOLVE
    }

    fn attempt(&self, job: &mut Job, part: &Part, stage: Stage) -> Result<Attempt<Verdict<Vec<Move>>>> {
        let portfolio = match stage {
            Stage::Glance => self.glance,
            Stage::Turn => self.turn,
            Stage::Last => self.last,
        };
        match first_answer(portfolio, job) {
            Err(Error::GaveUp { limit: Limit::Memory, detail }) if stage != Stage::Last => {
                Ok(Attempt::Spent(detail.into()))
            }
            decision => match answered!(decision?) {
                Outcome::Found(tour) => Ok(Attempt::Answered(Ok(part.moves_of(&tour.sites)))),
                Outcome::Impossible(reason) => Ok(Attempt::Answered(Err(Some(reason.into())))),
                Outcome::Unknown(stop) => Err(stop.into()),
            },
        }
    }

    fn both(&self, one: Vec<Move>, other: &Vec<Move>) -> Vec<Move> {
        one.into_iter().chain(other.iter().copied()).collect()
    }

    fn either(&self, one: Vec<Move>, _: Vec<Move>) -> Vec<Move> {
        one
    }
}

pub(super) fn by_parts(job: &mut Job, portfolios: &Portfolios) -> Decision {
    let mut parts = answered!(Parts::of(job)?);
    let graph = job.graph()?;
    match answered!(job.budget.monitor.time("answering parts", || parts.answer(portfolios))?) {
        Finding::Tours(moves) => job.found(parts.whole.tour(&moves), Engine::Parts),
        Finding::NoTour(blame) => match graph.lone_tours(&job.budget)?.first() {
            Some(&cell) => job.found(vec![graph.site(cell)], Engine::Parts),
            None => for_the_whole(job, &parts.whole, &blame.0, blame.1.as_deref()),
        },
    }
}

/// The cells of a part's reason, their neighbours, or those that weigh less than 0 often make a cut or a shortage of
/// the whole. If not, the part itself is named.
fn for_the_whole(job: &mut Job, whole: &Whole, part: &Part, reason: Option<&Reason>) -> Decision {
    let graph = job.graph()?;
    if let Some(reason) = reason.filter(|reason| reason.engine == Engine::Reason) {
        let (own, mut around) = (part.problem()?, Vec::new());
        reason.sites.iter().for_each(|&site| own.for_each_neighbour(site, |next| around.push(next)));
        let light = reason.weights.cells.iter().filter(|(_, weight)| *weight < 0).map(|&(site, _)| site).collect();
        for sites in [reason.sites.clone(), around, light] {
            let cells = whole.cells(part.in_the_whole(sites).sorted_unstable().dedup());
            if let Some(reason) = reason::cut_or_shortage(&graph, &cells, &job.budget)? {
                return job.argued(Some(reason));
            }
        }
    }
    let sites = graph.sites(whole.cells(part.names().iter().copied()));
    let (problem, them) = (&job.problem, reason::named(&job.problem, &sites));
    let text = match reason.map(Reason::engine) {
        Some(engine) => format!(
            "The problem comes apart at small cuts, and a tour would have to pass through each part. \
             The {engine} engine shows that there is no way through the part with {them}."
        ),
        None => format!(
            "The problem comes apart at a small cut among {them}. Each way to cross it leaves a part with no way through."
        ),
    };
    let sites = if reason.is_some() { sites } else { Vec::new() };
    Ok(Attempt::Answered(Outcome::Impossible(Reason { sites, ..Reason::searched(problem, Engine::Parts, text) })))
}

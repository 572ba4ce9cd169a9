//! Random tours of any problem, with no promise that all have the same chance.
//!
//! The first tour is mixed until each move has been replaced many times over. Each later one goes on
//! from the last, for as many proposals as that took: stopping after so many *changes* would favour the
//! tours that are easy to change. Where small changes seldom keep the constraints, each tour begins with a
//! new solve instead.

use std::sync::Arc;

use fastrand::Rng;

use crate::{
    answer::{Outcome, Tour},
    constraints::{Kind, Pairs},
    engines::{
        cover::merge::Patience,
        local::{Mixer, detours::Walk},
    },
    jobs::{
        job::Job,
        solve::{attempts::by_merging, decide::decide},
        tuning::{CHANCE_TO_SHRINK, DETOURS_PER_REPLACED_MOVE, MOST_DETOUR_TIME, MOST_PLAIN_STEP_CELLS},
        warm_up::{mixer, warm_up},
    },
    problem::Site,
    runtime::{Attempt, Engine, Error, Limit, Result},
};

pub(in crate::jobs) enum Mixing {
    /// A tour from a solver, which is yet to be mixed.
    Begun(Tour),
    /// A tour that mixes well, and the proposals from one tour to the next.
    Loose(Box<Mixer>, u64),
    Stiff,
}

impl Mixing {
    /// `None` if there is no tour.
    pub fn start(job: &Job) -> Result<Option<Self>> {
        Ok(solved(job, job.options.seed)?.map(Self::Begun))
    }

    /// An order that is yet to be checked, and the engine that it is from. `depth` moves are replaced for each cell.
    pub fn next_order(&mut self, job: &mut Job, depth: u64, random: &mut Rng) -> Result<(Vec<Site>, Engine)> {
        if let Self::Loose(mixer, proposals) = self {
            job.budget.monitor.time("mixing", || mixer.mix(*proposals, random, &job.budget))?;
            return Ok((mixer.tour(), Engine::Mix));
        }
        let (first, is_stiff) = match std::mem::replace(self, Self::Stiff) {
            Self::Begun(tour) => (Some(tour), job.counts_steps()),
            _ => (solved(job, random.u64(..))?, true),
        };
        let first = first.ok_or_else(|| Error::Internal("another seed finds no tour".into()))?;
        if job.has(Kind::Skips) {
            let order = job.budget.monitor.clone().time("mixing", || wander(job, &first.sites, depth, random))?;
            return Ok(credited(order, first, job));
        }
        let mut mixer = match mixer(job, &first.sites) {
            Ok(Attempt::Answered(mixer)) => mixer,
            Ok(_) | Err(Error::GaveUp { limit: Limit::Memory, .. }) => return Ok((first.sites, first.engine)),
            Err(error) => return Err(error),
        };
        let proposals = job.budget.monitor.time("mixing", || warm_up(&mut mixer, job, depth, random))?;
        let order = mixer.tour();
        if let Some(proposals) = proposals.filter(|_| !is_stiff) {
            *self = Self::Loose(mixer.into(), proposals);
        }
        Ok(credited(order, first, job))
    }
}

/// A mixed order with its engine, which is the first tour's if mixing has changed nothing.
fn credited(order: Vec<Site>, first: Tour, job: &Job) -> (Vec<Site>, Engine) {
    let is_unchanged = job.problem.normal_numbering(&order) == job.problem.normal_numbering(&first.sites);
    (order, if is_unchanged { first.engine } else { Engine::Mix })
}

/// The mixer keeps a tour's cells. Where cells may be skipped, random detours change those too.
fn wander(job: &mut Job, tour: &[Site], depth: u64, random: &mut Rng) -> Result<Vec<Site>> {
    let pairs = Arc::new(Pairs::of(&job.graph()?, &job.budget)?);
    let (mut walk, proposals) =
        (Walk::new(&pairs, tour, &job.budget)?, DETOURS_PER_REPLACED_MOVE * depth * pairs.graph.len() as u64);
    for _ in 0..proposals {
        if walk.work > MOST_DETOUR_TIME {
            break;
        }
        walk.step(CHANCE_TO_SHRINK, random, &job.budget)?;
    }
    Ok(walk.tour())
}

fn solved(job: &Job, seed: u64) -> Result<Option<Tour>> {
    let mut job = job.for_engine(Engine::Auto);
    job.options.seed = seed;
    // Merging is far quicker than the step encoding, which a small board would get.
    let is_small = job.problem.cell_count() <= MOST_PLAIN_STEP_CELLS;
    let merged = if is_small { by_merging(&mut job, Patience::Brief)?.answer() } else { None };
    Ok(match merged.map_or_else(|| decide(&mut job), Ok)? {
        Outcome::Found(tour) => Some(tour),
        _ => None,
    })
}

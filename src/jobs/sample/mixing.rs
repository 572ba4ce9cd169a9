//! Random tours of any problem, with no promise that all have the same chance.
//!
//! The first tour is mixed until each move has been replaced many times over. Each later one goes on
//! from the last, for as many proposals as that took: stopping after so many *changes* would favour the
//! tours that are easy to change. Where small changes seldom keep the constraints, each tour begins with a
//! new solve instead.

use fastrand::Rng;

use crate::{
    answer::{Outcome, Tour},
    engines::{cover::merge::Patience, local::Mixer},
    jobs::{
        job::Job,
        solve::{attempts::by_merging, decide::decide},
        tuning::MOST_PLAIN_STEP_CELLS,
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
        let is_unchanged = job.problem.normal_numbering(&order) == job.problem.normal_numbering(&first.sites);
        Ok((order, if is_unchanged { first.engine } else { Engine::Mix }))
    }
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

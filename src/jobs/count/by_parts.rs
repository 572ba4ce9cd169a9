//! Counts the tours of a problem from those of its parts: a sum over the ways across a cut, of a product.

use num_bigint::BigUint;

use crate::{
    constraints::parts::Part,
    jobs::{
        job::Job,
        parts::{Finding, Parts, Question, Stage, Verdict},
        tuning::PARTING_TO_COUNT,
    },
    runtime::{Attempt, Error, Limit, Result, answered},
};

/// Counts a part's tours, as hard as the stage says.
struct Counting(fn(Job, Stage) -> Result<Attempt<BigUint>>);

impl Question for Counting {
    type Answer = BigUint;

    const IS_ANY_ENOUGH: bool = false;

    fn turns(&self) -> Option<u32> {
        Some(1)
    }

    fn allowance(&self) -> u64 {
        PARTING_TO_COUNT
    }

    fn attempt(&self, job: &mut Job, _: &Part, stage: Stage) -> Result<Attempt<Verdict<BigUint>>> {
        match self.0(job.clone(), stage) {
            Err(Error::GaveUp { limit: Limit::Memory | Limit::Size | Limit::Stuck, detail }) => {
                Ok(Attempt::Spent(detail.into()))
            }
            number => Ok(number?.map(|number| if number == BigUint::ZERO { Err(None) } else { Ok(number) })),
        }
    }

    fn both(&self, one: BigUint, other: &BigUint) -> BigUint {
        one * other
    }

    fn either(&self, one: BigUint, other: BigUint) -> BigUint {
        one + other
    }
}

pub(super) fn by_parts(job: &mut Job, count: fn(Job, Stage) -> Result<Attempt<BigUint>>) -> Result<Attempt<BigUint>> {
    // All shards must take the same engine, and which one takes a part depends on the memory.
    if job.options.shard.is_some() {
        return Ok(Attempt::Declined("a count by parts cannot be split into shards".into()));
    }
    let mut parts = answered!(Parts::of(job)?);
    let lone_tours = BigUint::from(job.graph()?.lone_tours(&job.budget)?.len());
    Ok(job.budget.monitor.time("answering parts", || parts.answer(&Counting(count)))?.map(|finding| match finding {
        Finding::Tours(number) => number + lone_tours,
        Finding::NoTour(_) => lone_tours,
    }))
}

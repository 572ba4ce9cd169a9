//! Draws tours at random: from a population of them all where that is within reach, and else by mixing.

pub(super) mod mixing;
mod population;

use std::iter::FusedIterator;

use fastrand::Rng;

use self::{mixing::Mixing, population::Population};
use super::{
    job::{Job, checked_tour},
    stream::Stream,
    tuning::MIXED_PER_CELL,
};
use crate::{
    answer::Tour,
    problem::Problem,
    runtime::{Engine, Options, Result, refuse},
};

/// Draws random tours without end, so a tour may come twice. Each has passed the checker.
///
/// Where the sweep or a list of all tours is within reach, every tour has exactly the same chance.
/// Elsewhere a tour is mixed by small changes. [`Tour::is_uniform`] says which it was, and
/// [`Engine::Sweep`] or [`Engine::Mix`] asks for one of the two. The [seed](Options::seed) picks the tours.
///
/// There is no item if there is no tour. The time limit counts from this call, and an error, such as a
/// limit, is the last item.
///
/// ```
/// use knightsat::{Options, Problem, sample};
///
/// let problem = Problem::board(6, 6).closed(true).build()?;
/// for tour in sample(&problem, &Options::default().seed(7)).take(3) {
///     assert_eq!(tour?.is_uniform(), Some(true));
/// }
/// # Ok::<(), knightsat::Error>(())
/// ```
pub fn sample(problem: &Problem, options: &Options) -> Samples {
    Samples(Stream::new(problem, options))
}

/// The iterator that [`sample`] returns.
#[must_use]
pub struct Samples(Stream<Sampling>);

struct Sampling {
    job: Job,
    random: Rng,
    source: Source,
    drawn: u64,
}

enum Source {
    Exact(Population),
    Mixed(Mixing),
}

impl Source {
    /// `None` if there is no tour.
    fn of(job: &mut Job) -> Result<Option<Self>> {
        let Options { engine, up_to_symmetry, mark_symmetry, .. } = job.options;
        if up_to_symmetry || mark_symmetry {
            refuse!("a sample is of tours, and knows nothing of their classes under symmetry");
        }
        if job.options.solver.is_some() || !matches!(engine, Engine::Auto | Engine::Sweep | Engine::Mix) {
            refuse!("only the engines auto, sweep and mix draw tours at random");
        }
        if engine == Engine::Sweep {
            return Ok(Some(Self::Exact(Population::by_sweep(job)?.or_give_up()?)));
        }
        // Solving first spares the sweep and the search a hopeless problem.
        let Some(mixing) = Mixing::start(job)? else { return Ok(None) };
        let population = match &mixing {
            Mixing::Begun(tour) if engine == Engine::Auto => Population::if_small(job, &tour.sites)?,
            _ => None,
        };
        Ok(Some(population.map_or(Self::Mixed(mixing), Self::Exact)))
    }
}

impl Sampling {
    fn start(mut job: Job) -> Result<Option<Self>> {
        Ok(Source::of(&mut job)?.map(|source| Self { random: Rng::with_seed(job.options.seed), job, source, drawn: 0 }))
    }

    fn next_tour(&mut self) -> Result<Option<Tour>> {
        let Self { job, random, source, drawn } = self;

        let found = match source {
            Source::Exact(population) => population.draw(random)?,
            Source::Mixed(mixing) => Some(mixing.next_order(job, MIXED_PER_CELL, random)?),
        };
        let Some((mut order, engine)) = found else { return Ok(None) };
        job.budget.check()?;
        // The engines favour one direction, and a tour's first cell should be as random as its last.
        if job.problem.is_reversible() && random.bool() {
            order = job.problem.reversed(&order);
        }
        let tour = checked_tour(&job.problem, order, engine)?;
        *drawn += 1;
        job.budget.monitor.set_progress("drawing tours", *drawn, None);
        Ok(Some(Tour { is_uniform: Some(matches!(source, Source::Exact(_))), ..tour }))
    }
}

impl Iterator for Samples {
    type Item = Result<Tour>;

    fn next(&mut self) -> Option<Self::Item> {
        self.0.next(Sampling::start, Sampling::next_tour)
    }
}

impl FusedIterator for Samples {}

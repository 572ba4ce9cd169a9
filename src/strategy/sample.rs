//! Draws tours at random: from an urn of them all where that is within reach, and else by mixing.

use std::iter::FusedIterator;

use fastrand::Rng;

use super::{
    job::{Job, checked_tour},
    mixing::Mixing,
    tuning::MIXED_A_CELL,
    urn::Urn,
};
use crate::problem::{Budget, Engine, Options, Problem, Result, Tour, refuse};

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
    let job = Job::new(problem, options, &Budget::new(options));
    Samples { job, random: Rng::with_seed(options.seed), source: Source::NotStarted, drawn: 0 }
}

/// The iterator that [`sample`] returns.
#[must_use]
pub struct Samples {
    job: Job,
    random: Rng,
    source: Source,
    drawn: u64,
}

enum Source {
    NotStarted,
    Exact(Urn),
    Mixed(Mixing),
    Finished,
}

impl Source {
    fn of(job: &mut Job) -> Result<Self> {
        let Options { engine, up_to_symmetry, mark_symmetry, .. } = job.options;
        if up_to_symmetry || mark_symmetry {
            refuse!("a sample is of tours, and knows nothing of their classes under symmetry");
        }
        if job.options.solver.is_some() || !matches!(engine, Engine::Auto | Engine::Sweep | Engine::Mix) {
            refuse!("only the engines auto, sweep and mix draw tours at random");
        }
        if engine == Engine::Sweep {
            return Ok(Self::Exact(Urn::by_sweep(job)?.or_give_up()?));
        }
        // Solving first spares the sweep and the search a hopeless problem.
        let Some(mixing) = Mixing::start(job)? else { return Ok(Self::Finished) };
        let urn = match &mixing {
            Mixing::Begun(tour) if engine == Engine::Auto => Urn::if_small(job, &tour.sites)?,
            _ => None,
        };
        Ok(urn.map_or(Self::Mixed(mixing), Self::Exact))
    }
}

impl Samples {
    fn next_tour(&mut self) -> Result<Option<Tour>> {
        let Self { job, random, source, drawn } = self;
        if matches!(source, Source::NotStarted) {
            *source = Source::of(job)?;
        }
        let found = match source {
            Source::Exact(urn) => urn.draw(random)?,
            Source::Mixed(mixing) => Some(mixing.next_order(job, MIXED_A_CELL, random)?),
            Source::NotStarted | Source::Finished => None,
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
        let next = self.next_tour().transpose();
        if !matches!(next, Some(Ok(_))) {
            self.source = Source::Finished;
        }
        next
    }
}

impl FusedIterator for Samples {}

//! Counts one problem after another, with one sweep for boards that differ only in their length.

use itertools::Itertools;

use super::{Count, count_knowing, counter::Tally};
use crate::{
    constraints::reduce::Reduction,
    engines::sweep::{Plan, Trunk, excess_of_patterns},
    jobs::{job::Job, tuning::HOPELESS_PATTERNS},
    problem::Problem,
    runtime::{Budget, Engine, Error, Limit, Options, Result},
};

/// Counts the tours of each problem, lazily and in order.
///
/// Where boards follow each other that grow along one side, and the last is long, they share one
/// sweep, which takes two or three times as long as that of the last. The time limit is for them all,
/// and counts from this call.
///
/// ```
/// use knightsat::{Options, Problem, series::counts};
///
/// let boards = (9..=12).map(|cols| Problem::board(3, cols).closed(true).build()).collect::<Result<Vec<_>, _>>()?;
/// let numbers = counts(&boards, &Options::default()).map(|count| Ok(count?.to_string()));
/// assert_eq!(numbers.collect::<Result<Vec<_>, knightsat::Error>>()?, ["0", "16", "0", "176"]);
/// # Ok::<(), knightsat::Error>(())
/// ```
pub fn counts<'p>(problems: &'p [Problem], options: &Options) -> impl Iterator<Item = Result<Count>> + use<'p> {
    let mut series = Series { problems, options: options.clone(), budget: Budget::new(options), run: None };
    (0..problems.len()).map(move |index| series.count(index))
}

struct Series<'p> {
    problems: &'p [Problem],
    options: Options,
    budget: Budget,
    run: Option<Run>,
}

/// Boards in a row that grow along one axis.
struct Run {
    axis: usize,
    /// The index of the longest.
    last: usize,
    /// Absent if the longest cannot be swept that way.
    trunk: Option<Trunk>,
}

impl Series<'_> {
    fn count(&mut self, index: usize) -> Result<Count> {
        let Options { engine, shard, split, .. } = &self.options;
        let may_share = matches!(engine, Engine::Auto | Engine::Sweep) && shard.is_none() && split.is_none();
        let shared = if may_share { self.by_trunk(index) } else { Ok(None) };
        let known = match shared {
            Ok(known) => known,
            Err(error) => {
                self.run.iter_mut().for_each(|run| run.trunk = None);
                // On its own, a board can be counted by halves and in passes.
                if !matches!(error, Error::GaveUp { limit: Limit::Memory, .. }) {
                    return Err(error);
                }
                None
            }
        };
        count_knowing(known, &self.problems[index], &self.options, &self.budget)
    }

    fn by_trunk(&mut self, index: usize) -> Result<Option<Tally>> {
        if self.run.as_ref().is_none_or(|run| run.last < index) {
            self.run = None;
            let mut axes = self.problems[index..].iter().tuple_windows().map(|(short, long)| growing_axis(short, long));
            let Some(axis) = axes.next().flatten() else { return Ok(None) };
            let last = index + 1 + axes.take_while(|&next| next == Some(axis)).count();
            // If planning fails, this keeps the later boards of the run from trying again.
            self.run = Some(Run { axis, last, trunk: None });
            // A short board alone is counted by halves, and with its end in sight, which saves more than sharing does.
            let trunk = self.plan(last, axis)?.filter(Plan::is_long).map(Trunk::new);
            self.run = Some(Run { axis, last, trunk });
        }
        let Some(&Run { axis, trunk: Some(_), .. }) = self.run.as_ref() else { return Ok(None) };
        let (Some(plan), Some(Run { trunk: Some(trunk), .. })) = (self.plan(index, axis)?, &mut self.run) else {
            return Ok(None);
        };
        let number = trunk.count(&plan, self.options.threads, &self.budget)?;
        Ok(number.map(|number| Tally::plain(number, Engine::Sweep)))
    }

    fn plan(&self, index: usize, axis: usize) -> Result<Option<Plan>> {
        let mut job = Job::new(&self.problems[index], &self.options, &self.budget)?;
        let plan = match job.reductions(Engine::Sweep, Reduction::KINDS)?.answer().as_deref() {
            Some([reduction]) if reduction.is_direct() => Plan::along(axis, &job.graph()?, reduction, &self.budget)?,
            _ => None,
        };
        let Some(plan) = plan else { return Ok(None) };
        Ok(excess_of_patterns(&plan, HOPELESS_PATTERNS, &self.budget)?.is_none().then_some(plan))
    }
}

/// The one axis along which the second board is longer, if they are otherwise of one size.
fn growing_axis(short: &Problem, long: &Problem) -> Option<usize> {
    let (first, second) = (short.layout().sides(), long.layout().sides());
    let axis = first.iter().zip(&second).positions(|(a, b)| a != b).exactly_one().ok()?;
    let are_boards = short.layout().is_board() && long.layout().is_board() && first.len() == second.len();
    (are_boards && first[axis] < second[axis]).then_some(axis)
}

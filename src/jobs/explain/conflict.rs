//! Narrows a problem without a tour down to givens that cannot all hold, though they can if any one goes.
//!
//! This is the deletion method for a minimal unsatisfiable subset: each given goes if there is still no tour without
//! it. Fewer givens leave more tours, so one that was needed stays needed, and each is settled once. The cheapest
//! refutations get the first go, since what they need is little and easy to see.

use super::probe::{Depth, probe};
use crate::{
    answer::{Conflict, Given, Outcome, Reason, ReasonKind, Verdict},
    jobs::{job::Job, tuning::*},
    problem::{Condition, Problem},
    runtime::{Budget, Clock, Engine, Error, Limit, Options, Result},
};

/// The conflict of a problem that has no tour for this reason. A time limit takes the place of the usual effort.
pub(super) fn verdict(job: &Job, reason: Reason) -> Result<Verdict> {
    let usual = CONFLICT_TIME_PER_CELL * FEWEST_CONFLICT_CELLS.max(job.problem.cell_count() as u64);
    let effort = if job.budget.has_time_limit() { u64::MAX } else { usual };
    let mut narrowing = Narrowing::new(&job.problem, &job.options, reason);
    within(effort, &job.budget, |budget| narrowing.run(budget))?;
    let mut conflict = narrowing.conflict();
    within(BRIEF_CONFLICT, &job.budget, |budget| narrowing.seek_suspects(&mut conflict.suspects, budget))?;
    Ok(Verdict::Impossible(conflict, Some(narrowing.reason).filter(|reason| reason.engine == Engine::Reason)))
}

/// Puts a conflict in the place of a search's bare word, if a brief effort finds one. A named engine speaks for itself.
pub(in crate::jobs) fn with_conflict(
    outcome: Outcome,
    problem: &Problem,
    options: &Options,
    budget: &Budget,
) -> Result<Outcome> {
    let is_auto = options.engine == Engine::Auto && options.encoding.is_none() && options.solver.is_none();
    let is_bare = |reason: &Reason| {
        let is_of_a_search = matches!(reason.kind, ReasonKind::Refutation | ReasonKind::Exhausted);
        is_of_a_search && reason.engine != Engine::Reason && reason.sites.is_empty()
    };
    let (reason, stated) = match outcome {
        Outcome::Impossible(reason) if is_auto && is_bare(&reason) => (reason, problem.conditions().len()),
        other => return Ok(other),
    };
    if stated == 0 || stated.saturating_mul(problem.cell_count()) > MOST_CONFLICT_SIZE {
        return Ok(Outcome::Impossible(reason));
    }
    let mut narrowing = Narrowing::new(problem, options, reason.clone());
    within(BRIEF_CONFLICT, budget, |budget| narrowing.run(budget))?;
    let conflict = narrowing.conflict();
    if conflict.givens.is_empty() {
        return Ok(Outcome::Impossible(reason));
    }
    Ok(Outcome::Impossible(Reason { text: conflict.to_string(), conflict: Some(conflict.into()), ..reason }))
}

/// Works for at most that nominal time. What was found stands if that, the time or the memory runs out.
fn within(effort: u64, budget: &Budget, work: impl FnOnce(&Budget) -> Result<()>) -> Result<()> {
    let clock = Clock::until(effort);
    let mut bounded = budget.racing(&clock);
    // The figures of a request are those of the engine that answered it.
    bounded.monitor = budget.monitor.muted();
    match budget.monitor.time("seeking a conflict", || work(&bounded)) {
        Err(Error::GaveUp { limit, .. }) if clock.is_too_late() || matches!(limit, Limit::Time | Limit::Memory) => {
            Ok(())
        }
        ending => ending,
    }
}

struct Narrowing<'a> {
    problem: &'a Problem,
    options: &'a Options,
    /// They leave no tour. With each comes whether the others are known to leave one.
    kept: Vec<(Condition, bool)>,
    /// Why they leave none.
    reason: Reason,
    /// Whether a game may have been lost before the move at which it is cut off.
    is_move_in_doubt: bool,
}

impl<'a> Narrowing<'a> {
    fn new(problem: &'a Problem, options: &'a Options, reason: Reason) -> Self {
        let kept = problem.conditions().into_iter().map(|condition| (condition, false)).collect();
        Self { problem, options, kept, reason, is_move_in_doubt: !problem.played().is_empty() }
    }

    fn conflict(&self) -> Conflict {
        let givens = self.kept.iter().map(|(condition, _)| Given::new(self.problem, condition.clone())).collect();
        let is_minimal = !self.is_move_in_doubt && self.kept.iter().all(|&(_, is_needed)| is_needed);
        Conflict { givens, is_minimal, suspects: Vec::new() }
    }

    fn run(&mut self, budget: &Budget) -> Result<()> {
        self.cut_off_the_game(budget)?;
        for depth in [Depth::Reasons, Depth::Rules] {
            if self.keep_if_impossible(self.kept.clone(), depth, budget)? == Some(true) {
                let halves = std::iter::successors(Some(self.kept.len()), |&size| (size > 1).then_some(size / 2));
                halves
                    .filter(|&size| size > 1)
                    .chain([1])
                    .try_for_each(|size| self.drop_blocks(size, depth, budget))?;
            }
        }
        (0..CONFLICT_TURNS).try_for_each(|turn| self.drop_blocks(1, Depth::Search(turn), budget))
    }

    /// Says whether the givens leave no tour, if that depth decides it.
    fn keep_if_impossible(
        &mut self,
        givens: Vec<(Condition, bool)>,
        depth: Depth,
        budget: &Budget,
    ) -> Result<Option<bool>> {
        let problem = self.problem.under(givens.iter().map(|given| &given.0));
        Ok(match probe(&problem, depth, self.options, budget)? {
            Some(Outcome::Impossible(reason)) => {
                (self.kept, self.reason) = (givens, reason);
                Some(true)
            }
            Some(Outcome::Found(_)) => Some(false),
            Some(Outcome::Unknown(_)) | None => None,
        })
    }

    /// Tries without each block of so many givens in turn.
    fn drop_blocks(&mut self, size: usize, depth: Depth, budget: &Budget) -> Result<()> {
        let mut at = 0;
        while at < self.kept.len() {
            let end = self.kept.len().min(at + size);
            if self.kept[at..end].iter().all(|&(_, is_needed)| !is_needed) {
                match self.keep_if_impossible([&self.kept[..at], &self.kept[end..]].concat(), depth, budget)? {
                    Some(true) => continue,
                    Some(false) if end == at + 1 => self.kept[at].1 = true,
                    _ => {}
                }
            }
            at = end;
        }
        Ok(())
    }

    /// Finds the move that lost a game, by halving.
    fn cut_off_the_game(&mut self, budget: &Budget) -> Result<()> {
        let played = self.problem.played();
        let Some(at) = self.kept.iter().position(|given| matches!(given.0, Condition::Played(_))) else {
            return Ok(());
        };
        // The shortest beginning that may be lost, and the shortest that is known to be.
        let (mut least, mut lost, mut is_certain) = (0, played.len(), true);
        while least < lost {
            let (length, mut is_lost) = ((least + lost) / 2, None);
            let mut givens = self.kept.clone();
            givens[at].0 = Condition::Played(played[..length].to_vec());
            for turn in 0..CONFLICT_TURNS {
                if is_lost.is_none() {
                    is_lost = self.keep_if_impossible(givens.clone(), Depth::Search(turn), budget)?;
                }
            }
            match is_lost {
                Some(true) => lost = length,
                _ => (least, is_certain) = (length + 1, is_lost.is_some()),
            }
        }
        if lost == 0 {
            self.kept.remove(at);
        }
        self.is_move_in_doubt = !is_certain;
        Ok(())
    }

    /// A given that lies in every conflict lies in this one.
    fn seek_suspects(&self, suspects: &mut Vec<Given>, budget: &Budget) -> Result<()> {
        let (problem, all) = (self.problem, self.problem.conditions());
        if all.len() == 1 || !problem.played().is_empty() {
            return Ok(());
        }
        for (condition, _) in &self.kept {
            let others = problem.under(all.iter().filter(|&other| other != condition));
            if matches!(probe(&others, Depth::Search(0), self.options, budget)?, Some(Outcome::Found(_))) {
                suspects.push(Given::new(problem, condition.clone()));
            }
        }
        Ok(())
    }
}

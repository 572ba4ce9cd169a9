//! Branch and cut as one of the engines that take turns, and the proof that it leaves.

use std::path::Path;

use super::optimiser::{Optimiser, Progress};
use crate::{
    answer::{Bound, BoundKind},
    engines::{lp::Search, proof::pb},
    jobs::tuning::PROOF_OF_A_BOUND_TIME,
    runtime::{Attempt, Budget, Engine, Error, Limit, Result},
};

/// Why branch and cut can end short of the optimum.
const OUT_OF_CASES: &str = "the linear program cannot state all the rules, or their factors lie too far apart for it";

impl Optimiser {
    pub fn by_branch_and_cut(&mut self, effort: u64) -> Progress {
        self.branching.time = self.branching.time.saturating_add(effort);
        let objective = &self.incumbent.objective;
        if self.branching.is_too_large {
            return Ok(Attempt::Declined("the linear program does not fit in memory".into()));
        }
        if Search::time_to_begin(&objective.problem, Some(&objective.sum)) > self.branching.time {
            return self.worked();
        }
        let (budget, time) = (self.job.budget.clone(), self.branching.time);
        let goal = |optimiser: &Self| optimiser.incumbent.value();
        let may_go_on = budget.monitor.time("branching and cutting", || self.branch(time, goal, &budget));
        self.branching.is_too_large = matches!(may_go_on, Err(Error::GaveUp { limit: Limit::Memory, .. }));
        match may_go_on? {
            true => self.worked(),
            false if self.incumbent.is_settled() => self.progress(),
            false => Ok(Attempt::Declined(OUT_OF_CASES.into())),
        }
    }

    /// Goes on up to that time in all, to rule out every value that is better than `goal`. True if it can do more.
    fn branch(&mut self, time: u64, goal: fn(&Self) -> Option<i64>, budget: &Budget) -> Result<bool> {
        let objective = self.incumbent.objective.clone();
        let begin = || Search::for_least(&objective.problem, &objective.as_loss(), self.branching.keeps_proof, budget);
        let mut search = self.branching.search.take().map_or_else(begin, Ok)?;
        search.set_budget(budget);
        let was_settled = self.incumbent.is_settled();
        let mut run = || loop {
            self.take_the_bound_of(&search)?;
            let cutoff = goal(self).map_or(search.tree.loss.range().1, |value| objective.loss(value) - 1);
            if !search.can_reach(cutoff) || self.incumbent.is_settled() != was_settled {
                return Ok(false);
            }
            if search.time() >= time {
                return Ok(true);
            }
            if let Some(sites) = search.step(cutoff)? {
                self.incumbent.offer_if_valid(sites, Engine::Lp)?;
            }
        };
        let may_go_on = run();
        self.branching.search = Some(search);
        may_go_on
    }

    /// The root's bound comes with evidence, and so goes first.
    fn take_the_bound_of(&mut self, search: &Search) -> Result<()> {
        let incumbent = &mut self.incumbent;
        let [of_root, of_all] = [search.tree.root_bound(), search.bound()].map(|loss| incumbent.objective.loss(loss));
        if incumbent.would_gain_by_evidence_for(of_root) {
            let duals = Some(search.tree.root_duals().into());
            incumbent.argue(Bound { duals, engine: Engine::Lp, ..Bound::argued(BoundKind::Duals, Vec::new()) })?;
        }
        incumbent.searched(if incumbent.objective.is_length() { of_all.max(0) } else { of_all }, Engine::Lp)
    }

    /// Writes a proof of the incumbent's bound, or else of the best that branch and cut reaches. Returns the bound that it
    /// proves, and the limit that kept that short.
    pub fn prove(&mut self, folder: &Path) -> Result<(i64, Option<Error>)> {
        let budget = self.job.budget.or_within(PROOF_OF_A_BOUND_TIME);
        let goal = |optimiser: &Self| Some(optimiser.incumbent.bound());
        let limit = match budget.monitor.time("proving", || self.branch(u64::MAX, goal, &budget)) {
            Err(limit @ Error::GaveUp { .. }) => limit,
            ending => ending.map(|_| Error::gave_up(Limit::Stuck, OUT_OF_CASES))?,
        };
        let (objective, wanted) = (&self.incumbent.objective, self.incumbent.bound());
        let Some(Search { tree, .. }) = &self.branching.search else { return Err(limit) };
        let proven = objective.loss(tree.bound().min(objective.loss(wanted)));
        // As with the best tour, a limit stops the search but not the writing of what it has found.
        pb::of_cases(tree, Some((objective, proven)), folder, &Budget::unlimited())?.publish()?;
        let shortfall = format!("the proof shows only that none has {}", objective.amount_beyond(proven));
        Ok((proven, (proven != wanted).then(|| limit.after(shortfall))))
    }
}

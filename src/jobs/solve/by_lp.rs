//! Branch and cut as a way to a tour, or to a proof that there is none.

use super::attempts::Decision;
use crate::{
    engines::{
        lp::{Search, Tree},
        optimise::obeying,
    },
    jobs::job::Job,
    problem::Site,
    runtime::{Attempt, Engine, Result, answered},
};

/// What the search comes to.
pub(super) enum Ending {
    Tour(Vec<Site>),
    Refuted(Box<Tree>),
}

/// It counts, which SAT cannot, so it decides requirements that leave little room. `effort` is nominal time.
pub(super) fn by_branch_and_cut(job: &mut Job, effort: u64) -> Decision {
    let order = match answered!(branch(job, effort, false)?) {
        Ending::Tour(order) => Some(order),
        Ending::Refuted(_) => None,
    };
    job.decided(
        order,
        Engine::Lp,
        "Branch and cut split the tours into cases, and in each a sum of the rules is absurd.",
    )
}

pub(super) fn branch(Job { problem, budget, .. }: &Job, effort: u64, keeps_proof: bool) -> Result<Attempt<Ending>> {
    if Search::time_to_begin(problem, None) > effort {
        return Ok(Attempt::Spent("the linear program is too large for this effort".into()));
    }
    budget.monitor.time("branching and cutting", || {
        let mut search = Search::for_any(problem, keeps_proof, budget)?;
        while search.can_reach(0) && search.time() < effort {
            if let Some(order) = search.step(0)?.and_then(|cells| obeying(problem, cells)) {
                return Ok(Attempt::Answered(Ending::Tour(order)));
            }
        }
        let refutation = (search.bound() > 0).then(|| Ending::Refuted(search.tree.into()));
        Ok(Attempt::or_spent(refutation, "branch and cut left some cases open, which proves nothing"))
    })
}

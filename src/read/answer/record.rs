//! Checks what a stored answer of `best` claims: its value, its bound and its status.

use super::Answer;
use crate::{
    answer::{Bound, BoundKind, Duals, Reason, ReasonKind, Weights},
    check,
    problem::{Goal, Problem, Site},
    runtime::{Budget, Result, refuse, reject},
    write::record::described,
};

/// The keys that only `best` writes.
#[derive(Default)]
pub(super) struct Claim {
    pub goal: Option<String>,
    pub sum: Option<String>,
    pub value: Option<i64>,
    pub bound: Option<i64>,
    pub duals: Option<Box<Duals>>,
    pub kind: Option<BoundKind>,
    pub cells: Option<Result<Vec<Site>>>,
    pub weights: Option<Vec<u32>>,
}

impl Claim {
    pub fn checked(
        self,
        problem: &Problem,
        is_optimal: bool,
        sites: Vec<Site>,
        reason: Option<(ReasonKind, Vec<Site>, Weights)>,
        budget: &Budget,
    ) -> Result<Answer> {
        let (Some(goal), Some(claimed), Some(bound)) = (self.goal, self.value, self.bound) else {
            refuse!("an answer of `best` needs a `goal`, a `value` and a `bound`");
        };
        let mut objective = Goal::stored(&goal, self.sum.as_deref())?.on(problem)?;
        objective.counts_changes_of_step = objective.goal == Goal::Turns && self.sum.is_none();
        let value = check::value(&objective, &sites, budget)?;
        if value != claimed {
            reject!("the tour has {}, not {claimed}", objective.amount(value));
        }
        if objective.prefers(value, bound) {
            reject!("the tour has {}, which is past the bound of {bound}", objective.amount(value));
        }
        if is_optimal && value != bound {
            reject!("the status is optimal, but the value {value} does not meet the bound {bound}");
        }
        let as_reason = |(kind, sites, weights)| {
            Box::new(Reason { weights, ..Reason::argued(problem, kind, sites, String::new()) })
        };
        let evidence = Bound {
            weights: self.weights.unwrap_or_default(),
            reason: reason.map(as_reason),
            duals: self.duals,
            ..Bound::argued(self.kind.unwrap_or(BoundKind::Search), self.cells.transpose()?.unwrap_or_default())
        };
        let proven = check::bound(&objective, &evidence, budget)?;
        let verdict = match proven {
            Some(proven) if objective.prefers(proven, bound) => {
                reject!("the evidence proves a bound of {proven}, not of {bound}")
            }
            Some(_) => format!("and none has {}", objective.beyond(bound)),
            None => format!("but its bound of {bound} is the word of a search, which is not checked"),
        };
        let finding = format!("this is {}, {verdict}", described(&objective, value));
        Ok(Answer::Record { sites, finding, is_bound_checked: proven.is_some() })
    }
}

//! Checks what a stored answer of `best` claims: its value, its bound and its status.

use super::Answer;
use crate::{
    answer::{Bound, BoundKind, Reason, ReasonKind, Weights},
    check,
    problem::{Goal, Problem, Site},
    runtime::{Budget, Result, refuse, reject},
    write::record::{beyond, described},
};

/// The keys that only `best` writes.
#[derive(Default)]
pub(super) struct Claim {
    pub goal: Option<Goal>,
    pub value: Option<usize>,
    pub bound: Option<usize>,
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
        goal.refuse_unfit(problem)?;
        let value = check::value(problem, goal, &sites, budget)?;
        if value != claimed {
            reject!("the tour has {}, not {claimed}", goal.amount(value));
        }
        if goal.prefers(value, bound) {
            reject!("the tour has {}, which is past the bound of {bound}", goal.amount(value));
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
            ..Bound::argued(self.kind.unwrap_or(BoundKind::Search), self.cells.transpose()?.unwrap_or_default())
        };
        let proven = check::bound(problem, goal, &evidence, budget)?;
        let verdict = match proven {
            Some(proven) if goal.prefers(proven, bound) => {
                reject!("the evidence proves a bound of {proven}, not of {bound}")
            }
            Some(_) => format!("and none has {}", beyond(goal, bound)),
            None => format!("but its bound of {bound} is the word of a search, which is not checked"),
        };
        let finding = format!("this is {}, {verdict}", described(problem, goal, value));
        Ok(Answer::Record { sites, finding, is_bound_checked: proven.is_some() })
    }
}

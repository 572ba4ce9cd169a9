//! A sum as weights on the facts of a move graph, for an engine that must know each tour's value.

use std::cmp::Reverse;

use super::{
    Constraints, Fact, Role,
    expand::{ANGLES, END, Expander, SKIPPED},
};
use crate::{
    problem::{Expression, Problem},
    runtime::{Budget, Result},
};

/// The value of a tour of two or more cells is the constant, and the weight of each fact that holds.
pub(crate) struct Weighing {
    pub terms: Vec<(Fact, i64)>,
    pub constant: i64,
}

impl Weighing {
    /// On the sites of the problem.
    pub fn of(sum: &Expression, problem: &Problem, constraints: &Constraints, budget: &Budget) -> Result<Self> {
        let mut expander = Expander { problem, budget, terms: 0 };
        let (expansion, mut terms, mut constant) = (expander.expand(&sum.terms)?, Vec::new(), sum.constant);
        for (site, weights) in expansion.cells {
            let heeds_angles = weights[ANGLES..].iter().any(|&weight| weight != weights[ANGLES]);
            let mut roles = if heeds_angles { expander.wedges(site)? } else { Vec::new() };
            // One role holds at each cell, so the weight that most wedges have can move into the constant.
            let popularity = |&weight: &i64| Reverse(roles.iter().filter(|role| weights[role.0] == weight).count());
            let usual = weights[ANGLES..].iter().copied().min_by_key(popularity).unwrap_or(0);
            let may_skip = constraints.required.as_ref().is_some_and(|sites| sites.binary_search(&site).is_err());
            roles.extend(may_skip.then_some((SKIPPED, Role::Skipped)));
            roles.extend((!problem.is_closed()).then_some((END, Role::End)));
            expander.note(roles.len())?;
            terms.extend(roles.into_iter().map(|(way, role)| (Fact::At(site, role), weights[way] - usual)));
            constant += usual;
        }
        terms.extend(expansion.others);
        terms.retain(|&(fact, weight)| weight != 0 && !(constraints.is_uncrossed && matches!(fact, Fact::Pair(..))));
        Ok(Self { terms, constant })
    }
}

//! Reads a path or cycle from the variables of the program.

use itertools::Itertools;

use crate::{
    check::{Program, Variable},
    problem::Site,
};

/// The fractions must be whole, and break no cut. The cells follow the arcs if there are any, and else run either way.
pub(super) fn cells_in_order(program: &Program, fractions: &[f64]) -> Option<Vec<Site>> {
    let (problem, is_one) = (&program.problem, |number: usize| fractions[number] > 0.5);
    let holds = |variable| program.number(variable).is_some_and(is_one);
    let onward = |from: Site| {
        let used = program.links(from).iter().filter(|&&link| is_one(link));
        let others = used.filter_map(move |&link| match program.variables[link] {
            Variable::Move((a, b)) => Some(if a == from { b } else { a }),
            _ => None,
        });
        others.filter(move |&to| problem.arcs().is_none() || holds(Variable::Arc((from, to))))
    };
    let (visited, ends) =
        (problem.sites().filter(|&site| !holds(Variable::Skip(site))).collect_vec(), problem.fixed_ends());
    let may_begin = |&site: &Site| problem.is_closed() || ends.contains(&site) || holds(Variable::End(site));
    let first =
        visited.iter().copied().filter(may_begin).find(|&site| visited.len() == 1 || onward(site).next().is_some())?;
    let step = |&(last, here): &(Site, Site)| Some((here, onward(here).find(|&next| next != last)?));
    Some(std::iter::successors(Some((first, first)), step).map(|(_, here)| here).take(visited.len()).collect())
}

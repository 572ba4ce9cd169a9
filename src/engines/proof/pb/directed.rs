//! The sums that state the reasons of a directed graph.

use itertools::Itertools;

use crate::{
    answer::{Reason, ReasonKind},
    check::{
        Program, Terms, collected,
        directed::{given_ends, may_hold_an_end, onward, reach, usable_arcs},
    },
    problem::{Problem, Site},
    runtime::{Budget, Result},
};

/// A sound reason as a sum of rows.
#[derive(Default)]
pub(super) struct Sum {
    /// The row of each has the factor 1.
    pub groups: Vec<Vec<Site>>,
    /// A site or else the hub, whether it is the row of the arcs that leave it, and a factor.
    terms: Vec<(Option<Site>, bool, i64)>,
}

impl Sum {
    pub fn of(problem: &Problem, reason: &Reason, budget: &Budget) -> Result<Self> {
        let (arcs, sites, mut sum) = (usable_arcs(problem, budget)?, &reason.sites, Self::default());
        let listed = |sites: &mut dyn Iterator<Item = usize>| sites.map(|site| site as Site).collect_vec();
        match (reason.kind, &sites[..]) {
            (ReasonKind::Trap, _) if given_ends(problem)[0].is_some_and(|start| sites.contains(&start)) => {
                sum.groups.push(problem.sites().filter(|site| sites.binary_search(site).is_err()).collect());
            }
            (ReasonKind::Trap, _) => {
                sum.groups.push(sites.clone());
                sum.add_balance(sites);
            }
            // The tour would enter what the two reach twice, though it can leave that only by ending.
            (ReasonKind::Fork, &[one, other]) => {
                let (one, other) = (reach(&arcs, one, budget)?, reach(&arcs, other, budget)?);
                sum.groups = vec![listed(&mut one.difference(&other)), listed(&mut other.difference(&one))];
                sum.add_balance(&listed(&mut one.union(&other)));
                sum.terms.extend((!problem.is_closed()).then_some((None, false, -1)));
            }
            (kind, _) => {
                let is_forwards = kind == ReasonKind::FewSuccessors;
                let givers = onward(&if is_forwards { arcs } else { arcs.reversed() }, sites);
                let hub = may_hold_an_end(problem, sites, is_forwards).then_some(None);
                let givers = givers.ones().map(|site| Some(site as Site)).chain(hub);
                sum.terms.extend(sites.iter().map(|&site| (Some(site), is_forwards, 1)));
                sum.terms.extend(givers.map(|giver| (giver, !is_forwards, -1)));
            }
        }
        Ok(sum)
    }

    /// Adds that as many arcs leave a set as enter it.
    fn add_balance(&mut self, set: &[Site]) {
        self.terms.extend(set.iter().flat_map(|&site| [(Some(site), true, 1), (Some(site), false, -1)]));
    }

    /// The rows with their factors. Those of the groups are the program's last.
    pub fn factors(&self, program: &Program) -> Terms {
        let cells = program.problem.sites().collect_vec();
        let vertex = |site: Option<Site>| site.map_or(cells.len(), |site| cells.partition_point(|&cell| cell < site));
        let of_arcs =
            self.terms.iter().map(|&(site, is_leaving, factor)| (program.arc_row(vertex(site), is_leaving), factor));
        collected(of_arcs.chain((program.rows.len() - self.groups.len()..program.rows.len()).map(|row| (row, 1))))
    }
}

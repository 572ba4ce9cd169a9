//! The formula of a directed graph, and the sums that state its reasons.
//!
//! It is the assignment relaxation: one arc leaves each vertex, and one enters it. The hub of an open tour is one of
//! those vertices, and a skipped vertex takes a loop. An arc also enters each group. Stored proofs number the
//! variables and the rows, so their order must not change.

use fixedbitset::FixedBitSet;
use itertools::Itertools;

use crate::{
    answer::{Reason, ReasonKind},
    check::directed::{given_ends, may_hold_an_end, onward, reach, usable_arcs},
    constraints::{Graph, Relaxation, Row},
    problem::{Problem, Relation, Site, Vertex},
    runtime::{Budget, Result},
};

const BYTES_PER_ARC: u64 = 40;
const BYTES_PER_VERTEX: u64 = 240;

/// The rows for no groups: those of the arcs that leave and that enter the first vertex, then the second, and so on.
pub(super) fn relaxation(graph: &Graph, budget: &Budget) -> Result<Relaxation> {
    let (problem, hub) = (&graph.problem, graph.len() as Vertex);
    let (arcs, is_required) = (usable_arcs(problem, budget)?, problem.requiredness());
    let memory = BYTES_PER_ARC * arcs.arc_count() as u64 + BYTES_PER_VERTEX * graph.len() as u64;
    budget.afford(memory, "the sums that a tour satisfies")?;
    let [start, end] = given_ends(problem);
    let mut links = Vec::new();
    for vertex in graph.moves.vertices() {
        budget.poll(vertex as usize)?;
        let site = graph.site(vertex);
        let may_be = |given: Option<Site>| !problem.is_closed() && given.is_none_or(|given| given == site);
        links.extend(arcs.of(site).iter().map(|&next| (vertex, graph.vertex(next))));
        links.extend(may_be(start).then_some((hub, vertex)));
        links.extend(may_be(end).then_some((vertex, hub)));
        links.extend((!is_required(site)).then_some((vertex, vertex)));
    }
    let exactly_one = |_| Row { variables: Vec::new(), sum: 1, relation: Relation::Equal };
    let mut rows = (0..2 * (graph.len() + usize::from(!problem.is_closed()))).map(exactly_one).collect_vec();
    for (variable, &(from, to)) in links.iter().enumerate() {
        rows[row(from, true)].variables.push(variable);
        rows[row(to, false)].variables.push(variable);
    }
    Ok(Relaxation { links, hub, rows })
}

fn row(vertex: Vertex, is_leaving: bool) -> usize {
    2 * vertex as usize + usize::from(!is_leaving)
}

/// The row that says that a tour enters some distinct vertices, or starts among them.
pub(super) fn entry(relaxation: &Relaxation, group: &[Vertex]) -> Row {
    let members: FixedBitSet = group.iter().map(|&vertex| vertex as usize).collect();
    let arriving = group.iter().flat_map(|&vertex| &relaxation.rows[row(vertex, false)].variables).copied();
    let variables = arriving.filter(|&variable| !members.contains(relaxation.links[variable].0 as usize));
    Row { variables: variables.sorted_unstable().collect(), sum: 1, relation: Relation::AtLeast }
}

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

    /// The factor of each row. Those of the groups come last.
    pub fn factors(&self, graph: &Graph, relaxation: &Relaxation) -> Vec<i64> {
        let mut factors = vec![0; relaxation.rows.len() - self.groups.len()];
        for &(site, is_leaving, factor) in &self.terms {
            factors[row(site.map_or(relaxation.hub, |site| graph.vertex(site)), is_leaving)] += factor;
        }
        factors.resize(relaxation.rows.len(), 1);
        factors
    }
}

//! Adds up the sums of requirements, from the tour itself.

use std::{cell::OnceCell, collections::HashMap};

use itertools::Itertools;

use super::moves::moves;
use crate::{
    problem::{Expression, Feature, Measure, Move, Problem, Region, Requirement, Site},
    runtime::{Budget, Result, quoted, reject},
};

pub(super) fn met(problem: &Problem, requirements: &[Requirement], tour: &[Site]) -> Result<()> {
    let walk = Walk { problem, tour, steps: Steps::of(requirements, tour), crossings: OnceCell::new() };
    for requirement in requirements {
        if let Some(links) = requirement.as_links() {
            if let Some(&(a, b)) = links.iter().find(|&&link| !walk.uses(link)) {
                reject!("the link from {} to {} is not used", problem.cell(a), problem.cell(b));
            }
        } else if requirement.is_uncrossed() {
            uncrossed(problem, tour)?;
        } else {
            let (sum, (least, most)) = (walk.sum(&requirement.terms), requirement.limits());
            if least.is_some_and(|least| sum < least.into()) || most.is_some_and(|most| sum > most.into()) {
                reject!("the tour breaks {}: its left side is {sum}", quoted(&requirement.spelled(problem)));
            }
        }
    }
    Ok(())
}

/// The value of a sum on a tour. The parser's limits keep it within 64 bits.
pub(crate) fn total(problem: &Problem, sum: &Expression, tour: &[Site]) -> i64 {
    let walk = Walk { problem, tour, steps: Steps::table(tour), crossings: OnceCell::new() };
    sum.constant + walk.sum(&sum.terms) as i64
}

/// The same within the limits. Long moves can have a number of crossings that is the square of the cells.
pub(super) fn total_within(problem: &Problem, sum: &Expression, tour: &[Site], budget: &Budget) -> Result<i64> {
    let mut crossings = 0;
    if sum.terms.iter().any(|term| term.1 == Measure::Crossings) {
        problem.geometry().for_each_crossing(&moves(problem, tour).collect_vec(), |_, _| {
            crossings += 1;
            budget.poll(crossings)
        })?;
    }
    let walk = Walk { problem, tour, steps: Steps::table(tour), crossings: crossings.into() };
    Ok(sum.constant + walk.sum(&sum.terms) as i64)
}

/// Says which two moves cross, which a count would not.
fn uncrossed(problem: &Problem, tour: &[Site]) -> Result<()> {
    let moves = moves(problem, tour).collect_vec();
    let named = |index: usize| format!("from {} to {}", problem.cell(moves[index].0), problem.cell(moves[index].1));
    problem
        .geometry()
        .for_each_crossing(&moves, |one, other| reject!("the move {} crosses the move {}", named(one), named(other)))
}

struct Walk<'a> {
    problem: &'a Problem,
    tour: &'a [Site],
    steps: Steps,
    crossings: OnceCell<usize>,
}

/// Where each cell comes in the tour.
enum Steps {
    /// By site, from 1, with 0 for a cell that is left out.
    Table(Vec<u32>),
    /// A huge tour with a few links has no memory to spare, so only the linked cells are looked up.
    OfLinks(HashMap<Site, usize>),
}

impl Steps {
    fn of(requirements: &[Requirement], tour: &[Site]) -> Self {
        if requirements.iter().all(Requirement::has_a_name) {
            let links = requirements.iter().filter_map(Requirement::as_links).flatten();
            let linked = links.map(|link| link.0).sorted_unstable().collect_vec();
            return Self::OfLinks(
                tour.iter().copied().zip(0..).filter(|(site, _)| linked.binary_search(site).is_ok()).collect(),
            );
        }
        Self::table(tour)
    }

    fn table(tour: &[Site]) -> Self {
        let mut table = vec![0; tour.iter().max().map_or(0, |&last| last as usize + 1)];
        tour.iter().zip(1..).for_each(|(&site, number)| table[site as usize] = number);
        Self::Table(table)
    }

    fn get(&self, site: Site) -> Option<usize> {
        match self {
            Self::Table(table) => (*table.get(site as usize)? as usize).checked_sub(1),
            Self::OfLinks(steps) => steps.get(&site).copied(),
        }
    }
}

impl Walk<'_> {
    /// The cells before and after a cell, if the tour visits it.
    fn around(&self, site: Site) -> Option<[Option<Site>; 2]> {
        let (step, wrap) =
            (self.steps.get(site)?, |end: Option<&Site>| end.copied().filter(|_| self.problem.is_closed()));
        let before = self.tour[..step].last().copied().or(wrap(self.tour.last()));
        Some([before, self.tour.get(step + 1).copied().or(wrap(self.tour.first()))])
    }

    fn uses(&self, (from, to): Move) -> bool {
        let may_turn = self.problem.arcs().is_none();
        self.around(from).is_some_and(|[before, after]| after == Some(to) || (may_turn && before == Some(to)))
    }

    fn sum(&self, terms: &[(i64, Measure)]) -> i128 {
        terms.iter().map(|(factor, measure)| i128::from(*factor) * self.count(measure) as i128).sum()
    }

    fn count(&self, measure: &Measure) -> usize {
        match measure {
            Measure::Of(feature, region) => self.count_among(*feature, region),
            Measure::Moves(moves) => moves.iter().filter(|&&listed| self.uses(listed)).count(),
            Measure::Crossings => *self.crossings.get_or_init(|| {
                let mut total = 0;
                let all =
                    self.problem.geometry().for_each_crossing(&moves(self.problem, self.tour).collect_vec(), |_, _| {
                        total += 1;
                        Ok(())
                    });
                all.map_or(0, |()| total)
            }),
        }
    }

    fn count_among(&self, feature: Feature, region: &Region) -> usize {
        let (sites, angle) = (region.sites(self.problem.geometry()), self.problem.geometry().angles());
        let is_among = |site: &Site| sites.binary_search(site).is_ok();
        let at = |site: Site, [before, after]: [Option<Site>; 2]| match feature {
            Feature::Visit => 1,
            Feature::End => usize::from(before.is_none() || after.is_none()),
            // Each move is counted at the cell that it leaves.
            Feature::Inside => after.iter().filter(|next| is_among(next)).count(),
            Feature::Border => before.iter().chain(&after).filter(|next| !is_among(next)).count(),
            Feature::Acute | Feature::Right | Feature::Obtuse | Feature::Straight | Feature::Turn => usize::from(
                before.zip(after).is_some_and(|(from, to)| feature.angles().contains(&angle(from, site, to))),
            ),
        };
        sites.iter().filter_map(|&site| Some(at(site, self.around(site)?))).sum()
    }
}

//! Spells a requirement out as weights: on the ways to pass each cell, on moves, and on pairs that cross.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::{Fact, Role};
use crate::{
    problem::{Angle, Feature, Measure, Move, Problem, Site, ordered},
    runtime::{Budget, Result},
};

const PURPOSE: &str = "spelling out the requirements";
/// A term with its copies: in the maps here, in the constraint on sites, and in that on vertices.
const BYTES_PER_TERM: u64 = 200;

/// The ways to pass a cell: [`SKIPPED`], [`END`], and then each [`Angle`] from [`ANGLES`] on.
pub(super) const WAYS: usize = ANGLES + Angle::ALL.len();
pub(super) const SKIPPED: usize = 0;
pub(super) const END: usize = 1;
pub(super) const ANGLES: usize = 2;

/// The sum of a requirement.
#[derive(Default)]
pub(super) struct Expansion {
    /// For each cell, the weight of each way to pass it.
    pub cells: BTreeMap<Site, [i64; WAYS]>,
    /// The facts that are moves or pairs.
    pub others: BTreeMap<Fact, i64>,
}

pub(super) struct Expander<'a> {
    pub problem: &'a Problem,
    pub budget: &'a Budget,
    /// The terms so far, of all requirements.
    pub terms: usize,
}

impl Expander<'_> {
    pub fn expand(&mut self, terms: &[(i64, Measure)]) -> Result<Expansion> {
        let (problem, mut sum) = (self.problem, Expansion::default());
        let crossings = terms.iter().filter(|term| term.1 == Measure::Crossings).map(|term| term.0).sum();
        for &(factor, ref measure) in terms {
            match measure {
                Measure::Of(feature, region) => {
                    self.add_cells(&mut sum, *feature, &region.sites(problem.geometry()), factor)?
                }
                Measure::Moves(moves) => moves.iter().for_each(|&listed| self.add_move(&mut sum, listed, factor)),
                Measure::Crossings => {}
            }
        }
        if crossings != 0 {
            self.add_crossings(&mut sum, crossings)?;
        }
        sum.others.retain(|_, weight| *weight != 0);
        self.note(sum.cells.len() + sum.others.len()).map(|()| sum)
    }

    /// Counts terms that stay in memory.
    pub fn note(&mut self, terms: usize) -> Result<()> {
        self.terms += terms;
        self.afford(0)
    }

    fn afford(&self, more_terms: usize) -> Result<()> {
        self.budget.afford(BYTES_PER_TERM * (self.terms + more_terms) as u64, PURPOSE)
    }

    fn add_cells(&self, sum: &mut Expansion, feature: Feature, sites: &[Site], factor: i64) -> Result<()> {
        self.budget.check()?;
        for (turn, &site) in sites.iter().enumerate() {
            self.budget.poll(turn)?;
            self.afford(sum.cells.len() + sum.others.len())?;
            let ways = match feature {
                Feature::Visit => (END..WAYS).collect(),
                Feature::End => vec![END],
                Feature::Inside | Feature::Border => {
                    self.add_moves_at(sum, site, sites, feature == Feature::Inside, factor);
                    continue;
                }
                _ => feature.angles().iter().map(|&angle| ANGLES + angle as usize).collect(),
            };
            let weights = sum.cells.entry(site).or_default();
            ways.into_iter().for_each(|way| weights[way] += factor);
        }
        Ok(())
    }

    /// Adds the moves between a cell of a set and the later cells of that set, or else the cells outside it.
    fn add_moves_at(&self, sum: &mut Expansion, site: Site, set: &[Site], is_inside: bool, factor: i64) {
        self.problem.for_each_neighbour(site, |next| {
            if set.binary_search(&next).is_ok() == is_inside && (!is_inside || site < next) {
                let (low, high) = ordered((site, next));
                self.add_move(sum, (low, high), factor);
                self.problem.arcs().into_iter().for_each(|_| self.add_move(sum, (high, low), factor));
            }
        });
    }

    /// A move through a wall is never used, so it gets no term.
    fn add_move(&self, sum: &mut Expansion, (from, to): Move, factor: i64) {
        if self.problem.is_move(from, to) && self.problem.arcs().is_none_or(|arcs| arcs.joins(from, to)) {
            *sum.others.entry(Fact::Move((from, to))).or_default() += factor;
        }
    }

    fn add_crossings(&self, sum: &mut Expansion, factor: i64) -> Result<()> {
        let (geometry, mut moves) = (self.problem.geometry(), Vec::new());
        self.afford(geometry.most_arcs() as usize / 2)?;
        for site in geometry.sites() {
            self.budget.poll(site as usize)?;
            geometry.for_each_neighbour(site, |next| moves.extend((site < next).then_some((site, next))));
        }
        geometry.for_each_crossing(&moves, |one, other| {
            sum.others.insert(Fact::Pair(moves[one], moves[other]), factor);
            self.budget.poll(sum.others.len())?;
            self.afford(moves.len() + sum.cells.len() + sum.others.len())
        })
    }

    pub fn neighbours(&self, site: Site) -> Vec<Site> {
        let mut around = Vec::new();
        self.problem.for_each_neighbour(site, |next| around.push(next));
        around
    }

    /// Each wedge at a cell, after its way to pass the cell.
    pub fn wedges(&self, site: Site) -> Result<Vec<(usize, Role)>> {
        let (around, angle) = (self.neighbours(site), self.problem.geometry().angles());
        self.budget.check().and_then(|()| self.afford(around.len() * around.len() / 2))?;
        let wedge = |[&a, &b]: [&Site; 2]| (ANGLES + angle(a, site, b) as usize, Role::Wedge(a, b));
        Ok(around.iter().array_combinations().map(wedge).collect())
    }
}

//! Chooses the variable to split a case by: that whose earlier splits raised the loss most on both sides (Bénichou and
//! others, 1971).

use itertools::Itertools;

use super::{TOLERANCE, tree::Decision};
use crate::check::{Program, Variable};

/// A split that gains nothing on one side still counts for what it gains on the other.
const LEAST_RISE: f64 = 1e-3;
/// A rise from a smaller change than this says little about a whole unit.
const LEAST_CHANGE: f64 = 0.1;

pub(super) struct Pseudocosts {
    /// Once these are whole, rows and cuts make the products whole too.
    decidable: Vec<usize>,
    /// For each variable and each of its values: the rises in loss for a whole unit of change, added up, and their number.
    rises: Vec<[(f64, f64); 2]>,
}

impl Pseudocosts {
    pub fn new(Program { variables, .. }: &Program) -> Self {
        let decidable = variables.iter().positions(|variable| !matches!(variable, Variable::Both(..))).collect();
        Self { decidable, rises: vec![[(0.0, 0.0); 2]; variables.len()] }
    }

    pub fn learn(&mut self, (variable, is_one): Decision, fraction: f64, rise: f64) {
        let (total, splits) = &mut self.rises[variable][usize::from(is_one)];
        *total += rise.max(0.0) / (f64::from(is_one) - fraction).abs().max(LEAST_CHANGE);
        *splits += 1.0;
    }

    /// `None` if all that can be decided are whole.
    pub fn variable_to_split(&self, fractions: &[f64]) -> Option<usize> {
        let mean = |variable: usize, value: usize| {
            let (total, splits) = self.rises[variable][value];
            (splits > 0.0).then(|| total / splits)
        };
        // A variable that has never been split is taken to be like the others.
        let usual = [0, 1].map(|value| {
            let means = self.decidable.iter().filter_map(|&variable| mean(variable, value)).collect_vec();
            (means.iter().sum::<f64>() + LEAST_RISE) / (means.len() as f64 + LEAST_RISE)
        });
        let rise = |variable, value: usize| {
            mean(variable, value).unwrap_or(usual[value]) * (value as f64 - fractions[variable]).abs()
        };
        let score = |&variable: &usize| rise(variable, 0).max(LEAST_RISE) * rise(variable, 1).max(LEAST_RISE);
        let is_parted = |&variable: &usize| fractions[variable].min(1.0 - fractions[variable]) > 10.0 * TOLERANCE;
        self.decidable.iter().copied().filter(is_parted).min_by(|one, other| score(other).total_cmp(&score(one)))
    }
}

//! Waypoints and magic sums, in the variables of the step encoding.

use itertools::Itertools;

use super::{Lit, StepEncoding, sums};
use crate::{
    constraints::Kind,
    problem::Site,
    runtime::{Budget, Result},
};

impl StepEncoding<'_> {
    /// A variable for each waypoint and step says that the tour has passed it before that step.
    pub(super) fn add_order(&mut self, budget: &Budget) -> Result<()> {
        for (&earlier, &later) in self.graph.constraints.order.iter().tuple_windows() {
            budget.check()?;
            let mut has_passed: Option<Lit> = None;
            for step in 0..self.graph.len() {
                if let Some(is_here) = self.has_step(later, step) {
                    self.formula.add([-is_here].into_iter().chain(has_passed));
                }
                if let Some(is_here) = self.has_step(earlier, step) {
                    let (causes, by_now) = ([is_here].into_iter().chain(has_passed), self.formula.new_variable());
                    self.formula.add(causes.clone().chain([-by_now]));
                    causes.for_each(|cause| self.formula.add([-cause, by_now]));
                    has_passed = Some(by_now);
                }
            }
        }
        Ok(())
    }

    pub(super) fn add_step_sums(&mut self, budget: &Budget) -> Result<()> {
        let graph = self.graph;
        if !graph.has(Kind::StepSums) {
            return Ok(());
        }
        let mut digits = Vec::new();
        for site in graph.problem.sites() {
            budget.check()?;
            let values =
                (0..graph.len()).filter_map(|step| Some((step as u64 + 1, self.has_step(site, step)?))).collect_vec();
            let number = sums::digits(&mut self.formula, &values);
            // A cell that is skipped has the number 0.
            if graph.is_optional(graph.vertex(site)) {
                number.iter().for_each(|digit| self.formula.add(values.iter().map(|value| value.1).chain([-digit])));
            }
            digits.push(number);
        }
        for family in &graph.constraints.step_sums {
            let numbers =
                |sites: &[Site]| sites.iter().map(|&site| &digits[graph.vertex(site) as usize][..]).collect_vec();
            let lines = family.lines.iter().map(|line| numbers(&line.sites)).collect_vec();
            match family.sum() {
                _ if graph.has(Kind::Skips) => sums::add_up_alike(&mut self.formula, &lines),
                Some(sum) => lines.iter().for_each(|line| sums::add_up_to(&mut self.formula, line, sum)),
                None => self.formula.add([]),
            }
        }
        Ok(())
    }
}

//! The rules of a problem, in the variables of the step encoding.

use itertools::Itertools;

use super::{Lit, StepEncoding, moves::MoveVariables, sums};
use crate::problem::{Budget, Magic, Result, Rule, Site};

/// Whether the rule needs variables for the moves.
pub(super) fn speaks_of_moves(rule: &Rule) -> bool {
    match rule {
        Rule::Links(_) | Rule::Symmetry(_) | Rule::Uncrossed => true,
        Rule::Origin(_) | Rule::Ends(_) | Rule::Stretch(_) | Rule::Clues(_) => false,
        Rule::OneWay(_) | Rule::Via(_) | Rule::Magic(_) => false,
    }
}

impl StepEncoding<'_> {
    /// `is_used` is present if the rule speaks of moves.
    pub(super) fn add_rule(&mut self, rule: &Rule, is_used: Option<&MoveVariables>, budget: &Budget) -> Result<()> {
        let (graph, formula) = (self.graph, &mut self.formula);
        let is_used = || is_used.expect("the encoding has variables for moves when a rule speaks of them");
        match rule {
            // A pin is a step with only one candidate, and arcs are part of rule 3.
            Rule::Origin(_) | Rule::Ends(_) | Rule::Stretch(_) | Rule::Clues(_) | Rule::OneWay(_) => {}
            Rule::Links(links) => {
                graph.edges(links).into_iter().for_each(|(a, b)| formula.add(is_used().between(a, b)))
            }
            Rule::Symmetry(symmetry) => is_used().add_symmetry(graph, *symmetry, formula),
            Rule::Uncrossed => is_used().add_uncrossed(graph, formula, budget)?,
            Rule::Via(waypoints) => self.waypoints_in_order(waypoints, budget)?,
            Rule::Magic(lines) => self.equal_sums(*lines, budget)?,
        }
        Ok(())
    }

    /// A variable for each waypoint and step says that the tour has passed it before that step.
    fn waypoints_in_order(&mut self, waypoints: &[Site], budget: &Budget) -> Result<()> {
        for (&earlier, &later) in waypoints.iter().tuple_windows() {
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

    fn equal_sums(&mut self, lines: Magic, budget: &Budget) -> Result<()> {
        let graph = self.graph;
        let mut digits = Vec::new();
        for site in graph.problem.sites() {
            budget.check()?;
            let values =
                (0..graph.len()).filter_map(|step| Some((step as u64 + 1, self.has_step(site, step)?))).collect_vec();
            digits.push(sums::digits(&mut self.formula, &values));
        }
        for family in graph.problem.geometry().magic_lines(lines) {
            let Some(sum) = family.sum() else {
                self.formula.add([]);
                continue;
            };
            for line in &family.lines {
                sums::add_up_to(
                    &mut self.formula,
                    line.sites.iter().map(|&site| &digits[graph.vertex(site) as usize][..]),
                    sum,
                );
            }
        }
        Ok(())
    }
}

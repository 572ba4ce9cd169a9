//! Turns each requirement into the simplest constraints that say the same.
//!
//! A sum is a series of *choices*: one way to pass each cell, and whether to use each move and pair. Its
//! limits rule out an option if no other choices could make up for it. That is bound propagation, as in the
//! presolve of an integer program. If the options that are left cannot break the limits, the sum itself is
//! needless, and the fast engines serve. So `straight(*) = 0` becomes conflicts, and `end(a1) = 1` a fixed
//! edge to the hub.
//!
//! Stored proofs refer to the clauses of these constraints, so a change here needs a new revision of the CNF.

use std::cmp::Reverse;

use itertools::Itertools;

use super::{
    Constraints, Fact, HUB, Linear, Role,
    expand::{ANGLES, END, Expander, SKIPPED, WAYS},
};
use crate::{
    problem::{Problem, Requirement, Site},
    runtime::{Budget, Result, quoted},
};

pub(super) struct Presolver<'a> {
    problem: &'a Problem,
    constraints: &'a mut Constraints,
    expander: Expander<'a>,
    ends: Vec<Site>,
    /// The cells that the requirements turn out to need.
    required: Vec<Site>,
}

/// What is chosen, with the weight of each option that the problem leaves open. A move or a pair has two
/// options: unused, and used.
#[derive(Clone, Copy)]
struct Choice {
    subject: Subject,
    options: [Option<i64>; WAYS],
}

#[derive(Clone, Copy)]
enum Subject {
    Cell(Site),
    Other(Fact),
}

const UNUSED: usize = 0;
const USED: usize = 1;

impl Choice {
    fn range(&self) -> Option<(i64, i64)> {
        self.options.into_iter().flatten().minmax().into_option()
    }

    fn can_pass_through(&self) -> bool {
        self.options[ANGLES..].iter().any(Option::is_some)
    }
}

/// The least and the most that the choices add up to, unless one has no option.
fn total_range(choices: &[Choice]) -> Option<(i64, i64)> {
    choices.iter().map(Choice::range).fold_options((0, 0), |total, (low, high)| (total.0 + low, total.1 + high))
}

impl<'a> Presolver<'a> {
    pub fn new(problem: &'a Problem, constraints: &'a mut Constraints, budget: &'a Budget) -> Self {
        let expander = Expander { problem, budget, terms: 0 };
        Self { problem, constraints, expander, ends: problem.fixed_ends(), required: Vec::new() }
    }

    pub fn add_all(mut self, requirements: &[Requirement]) -> Result<()> {
        let (problem, mut sums) = (self.problem, Vec::new());
        self.constraints.fixed = problem.links();
        self.constraints.is_uncrossed = requirements.iter().any(Requirement::is_uncrossed);
        for requirement in requirements.iter().filter(|requirement| !requirement.has_a_name()) {
            sums.extend(self.add(requirement)?.map(|sum| (sum, requirement)));
        }
        let named = |requirement: &Requirement| quoted(&requirement.spelled(problem));
        let Constraints { required, fixed, banned, conflicts, sums: merged, contradiction, .. } = self.constraints;
        sums.sort_by(|(one, _), (other, _)| one.cmp(other));
        for alike in sums.chunk_by(|(one, _), (other, _)| one.terms == other.terms) {
            let (last, floor) = &alike[alike.len() - 1];
            let (first, ceiling) = alike.iter().min_by_key(|(sum, _)| sum.most).unwrap_or(&alike[0]);
            if let Some((_, absurd)) = alike.iter().find(|(sum, _)| sum.least > sum.most) {
                contradiction.get_or_insert(format!("The sum in {} can never take such a value here.", named(absurd)));
            } else if last.least > first.most {
                contradiction.get_or_insert(format!("{} and {} contradict each other.", named(floor), named(ceiling)));
            }
            merged.push(Linear { terms: last.terms.clone(), least: last.least, most: first.most });
        }
        if contradiction.is_some() {
            *merged = vec![absurd()];
        }
        if let Some(required) = required {
            let linked = fixed.iter().copied().flat_map(<[Site; 2]>::from).filter(|&site| site != HUB);
            required.extend(self.required.into_iter().chain(linked));
            sort_and_dedup(required);
        }
        [fixed, banned].into_iter().for_each(sort_and_dedup);
        sort_and_dedup(conflicts);
        Ok(())
    }

    /// Returns the requirement as a sum, unless simpler constraints have taken its place.
    fn add(&mut self, requirement: &Requirement) -> Result<Option<Linear>> {
        let expansion = self.expander.expand(requirement)?;
        let mut choices: Vec<_> =
            expansion.cells.into_iter().map(|(site, weights)| self.at_cell(site, weights)).try_collect()?;
        // A required cell with no way through it rules out every tour anyway, and an engine will say why.
        choices.retain(|choice| choice.range().is_some());
        choices.extend(expansion.others.into_iter().map(|(fact, weight)| Choice {
            subject: Subject::Other(fact),
            options: std::array::from_fn(|option| [0, weight].get(option).copied()),
        }));
        let (lowest, highest) = total_range(&choices).unwrap_or_default();
        let (least, most) = requirement.limits();
        let (least, most) =
            (least.map_or(lowest, |least| least.max(lowest)), most.map_or(highest, |most| most.min(highest)));
        let narrow = |choice: &Choice| {
            let (low, high) = choice.range().unwrap_or_default();
            let fits = |weight: &i64| lowest - low + weight <= most && highest - high + weight >= least;
            Choice { options: choice.options.map(|option| option.filter(fits)), ..*choice }
        };
        let narrowed = choices.iter().map(narrow).collect_vec();
        let Some((low, high)) = total_range(&narrowed).filter(|_| least <= most) else { return Ok(Some(absurd())) };
        if least <= low
            && high <= most
            && choices.iter().zip(&narrowed).all(|(before, after)| self.is_plain(before, after))
        {
            return choices
                .iter()
                .zip(&narrowed)
                .try_for_each(|(before, after)| self.rule_out(before, after))
                .map(|()| None);
        }
        self.as_sum(&choices, least, most).map(Some)
    }

    fn at_cell(&self, site: Site, weights: [i64; WAYS]) -> Result<Choice> {
        let (is_an_end, mut is_open) = (self.ends.contains(&site), [false; WAYS]);
        is_open[SKIPPED] = self.constraints.required.as_ref().is_some_and(|sites| sites.binary_search(&site).is_err());
        is_open[END] = is_an_end || (self.problem.free_end_count() > 0);
        if weights[ANGLES..].iter().all_equal() {
            is_open[ANGLES..].fill(!is_an_end && self.expander.neighbours(site).len() > 1);
        } else if !is_an_end {
            self.expander.wedges(site)?.into_iter().for_each(|(way, _)| is_open[way] = true);
        }
        Ok(Choice {
            subject: Subject::Cell(site),
            options: std::array::from_fn(|way| is_open[way].then_some(weights[way])),
        })
    }

    /// Whether the simple kinds can rule out the options that are gone. A fixed edge has no direction, and a
    /// conflict has none either, so neither serves a directed graph.
    fn is_plain(&self, before: &Choice, after: &Choice) -> bool {
        let is_directed = self.problem.arcs().is_some();
        match before.subject {
            Subject::Cell(_) => {
                !is_directed || after.can_pass_through() == before.can_pass_through() || after.options[END].is_none()
            }
            Subject::Other(Fact::Move(_)) if !is_directed => true,
            Subject::Other(_) => after.options[UNUSED].is_some(),
        }
    }

    fn rule_out(&mut self, before: &Choice, after: &Choice) -> Result<()> {
        let is_gone = |option: usize| before.options[option].is_some() && after.options[option].is_none();
        let Constraints { fixed, banned, conflicts, .. } = self.constraints;
        let site = match before.subject {
            Subject::Cell(site) => site,
            Subject::Other(fact) => {
                match fact {
                    Fact::Move(edge) if is_gone(UNUSED) => fixed.push(edge),
                    Fact::Move(edge) if is_gone(USED) => banned.push(edge),
                    Fact::Pair(one, other) if is_gone(USED) => conflicts.push([one, other]),
                    _ => {}
                }
                return Ok(());
            }
        };
        let (edge, [may_skip, may_end, ..]) =
            (|next: Site| (site.min(next), site.max(next)), after.options.map(|option| option.is_some()));
        self.required.extend(is_gone(SKIPPED).then_some(site));
        banned.extend(is_gone(END).then_some((site, HUB)));
        match (after.can_pass_through(), may_end, may_skip) {
            _ if !(ANGLES..WAYS).any(is_gone) => {}
            (false, false, _) => {
                for (low, high) in self.expander.neighbours(site).into_iter().map(edge) {
                    banned.extend([(low, high)].into_iter().chain(self.problem.arcs().map(|_| (high, low))));
                }
            }
            (false, true, false) => fixed.push((site, HUB)),
            _ => {
                let before = conflicts.len();
                for (way, wedge) in self.expander.wedges(site)? {
                    if let Role::Wedge(a, b) = wedge
                        && after.options[way].is_none()
                    {
                        conflicts.push([edge(a), edge(b)]);
                    }
                }
                self.expander.note(conflicts.len() - before)?;
            }
        }
        Ok(())
    }

    fn as_sum(&mut self, choices: &[Choice], least: i64, most: i64) -> Result<Linear> {
        let (mut terms, mut constant) = (Vec::new(), 0);
        for choice @ Choice { subject, options } in choices {
            let site = match *subject {
                Subject::Cell(site) => site,
                Subject::Other(fact) => {
                    terms.extend(options[USED].map(|weight| (fact, weight)));
                    continue;
                }
            };
            let heeds_angles = !options[ANGLES..].iter().flatten().all_equal();
            let wedges = if heeds_angles { self.expander.wedges(site)? } else { Vec::new() };
            // One way holds at each cell, so the weight that most wedges have can move into the limits.
            let popularity = |weight: &&i64| wedges.iter().filter(|&&(way, _)| options[way] == Some(**weight)).count();
            let candidates = &options[if choice.can_pass_through() { ANGLES } else { 0 }..];
            let usual =
                candidates.iter().flatten().min_by_key(|weight| Reverse(popularity(weight))).copied().unwrap_or(0);
            let (roles, before) = ([(SKIPPED, Role::Skipped), (END, Role::End)].into_iter().chain(wedges), terms.len());
            let weighed = roles.filter_map(|(way, role)| Some((Fact::At(site, role), options[way]? - usual)));
            terms.extend(weighed.filter(|&(_, weight)| weight != 0));
            self.expander.note(terms.len() - before)?;
            constant += usual;
        }
        Ok(Linear::new(terms, least - constant, most - constant))
    }
}

/// A constraint that no tour meets.
fn absurd() -> Linear {
    Linear { terms: Vec::new(), least: 1, most: 0 }
}

fn sort_and_dedup<T: Ord>(items: &mut Vec<T>) {
    items.sort_unstable();
    items.dedup();
}

//! Turns each requirement into the simplest constraints that say the same.
//!
//! A sum is a series of [`Choice`]s. Its limits rule out an option if no other choices could make up for it.
//! That is bound propagation, as in the presolve of an integer program.
//! If the options that are left cannot break the limits, the sum itself is
//! needless, and the fast engines serve. So `straight(*) = 0` becomes conflicts, and `end(a1) = 1` a fixed
//! edge to the hub. What one sum rules out is gone from the others too, which may then follow.
//!
//! Stored proofs refer to the clauses of these constraints, so a change here needs a new revision of the CNF.

use std::{cmp::Reverse, collections::HashMap};

use itertools::Itertools;

use super::{
    Constraints, Fact, HUB, Linear, Role,
    choice::{Choice, Subject, UNUSED, USED, most_with_two_ends, total_range},
    expand::{ANGLES, END, Expander, SKIPPED, WAYS},
};
use crate::{
    problem::{Problem, Requirement, Site, ordered},
    runtime::{Budget, Result, quoted},
};

pub(super) struct Presolver<'a> {
    problem: &'a Problem,
    constraints: &'a mut Constraints,
    expander: Expander<'a>,
    ends: Vec<Site>,
    /// The cells that the requirements turn out to need.
    required: Vec<Site>,
    /// The options that simple constraints have ruled out so far.
    gone: HashMap<Subject, [bool; WAYS]>,
}

/// A requirement that is still a sum.
struct Pending<'a> {
    requirement: &'a Requirement,
    choices: Vec<Choice>,
}

/// What the limits of a sum come to.
enum Finding {
    /// Simple constraints have taken its place.
    Replaced,
    /// It stays, with these limits.
    Within(i64, i64),
    Absurd,
}

/// A sum seldom becomes simple later than this, and each round looks at all that are left.
const MOST_ROUNDS: usize = 4;

impl<'a> Presolver<'a> {
    pub fn new(problem: &'a Problem, constraints: &'a mut Constraints, budget: &'a Budget) -> Self {
        let expander = Expander { problem, budget, terms: 0 };
        Self { problem, constraints, expander, ends: problem.fixed_ends(), required: Vec::new(), gone: HashMap::new() }
    }

    pub fn add_all(mut self, requirements: &[Requirement]) -> Result<()> {
        self.constraints.fixed = self.problem.links();
        self.constraints.is_uncrossed = requirements.iter().any(Requirement::is_uncrossed);
        for &link in requirements.iter().filter_map(Requirement::as_links).flatten() {
            self.gone.entry(Subject::Other(Fact::Move(link))).or_default()[UNUSED] = true;
        }
        let unnamed = requirements.iter().filter(|requirement| !requirement.has_a_name());
        let pending = unnamed.map(|requirement| self.expand(requirement)).try_collect()?;
        let sums = self.simplify(pending)?;
        self.merge(sums);
        let Constraints { required, fixed, banned, conflicts, sums, contradiction, .. } = self.constraints;
        if contradiction.is_some() {
            *sums = vec![Linear { terms: Vec::new(), least: 1, most: 0 }];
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

    fn expand<'r>(&mut self, requirement: &'r Requirement) -> Result<Pending<'r>> {
        let expansion = self.expander.expand(&requirement.terms)?;
        let mut choices: Vec<_> =
            expansion.cells.into_iter().map(|(site, weights)| self.at_cell(site, weights)).try_collect()?;
        // A required cell with no way through it rules out every tour anyway, and an engine will say why.
        choices.retain(|choice| choice.range().is_some());
        let can_hold = |(fact, _): &(Fact, i64)| !(self.constraints.is_uncrossed && matches!(fact, Fact::Pair(..)));
        choices
            .extend(expansion.others.into_iter().filter(can_hold).map(|(fact, weight)| Choice::of_fact(fact, weight)));
        Ok(Pending { requirement, choices })
    }

    /// Replaces sums by simple constraints while any can be, and returns those that are left.
    fn simplify<'r>(&mut self, mut pending: Vec<Pending<'r>>) -> Result<Vec<(Linear, &'r Requirement)>> {
        let mut limits = Vec::new();
        for _ in 0..MOST_ROUNDS {
            let before = pending.len();
            limits.clear();
            for mut sum in std::mem::take(&mut pending) {
                self.expander.budget.check()?;
                match self.examine(&mut sum)? {
                    Finding::Replaced => {}
                    Finding::Within(least, most) => {
                        limits.push((least, most));
                        pending.push(sum);
                    }
                    Finding::Absurd => self.note_absurd(sum.requirement),
                }
            }
            if pending.len() == before {
                break;
            }
        }
        let as_sum =
            |(sum, (least, most)): (Pending<'r>, _)| Ok((self.linear(&sum.choices, least, most)?, sum.requirement));
        pending.into_iter().zip(limits).map(as_sum).collect()
    }

    /// Makes one constraint of the sums that differ only in their limits.
    fn merge(&mut self, mut sums: Vec<(Linear, &Requirement)>) {
        sums.sort_by(|(one, _), (other, _)| one.cmp(other));
        for alike in sums.chunk_by(|(one, _), (other, _)| one.terms == other.terms) {
            let highest_floor = &alike[alike.len() - 1];
            let lowest_ceiling = alike.iter().min_by_key(|(sum, _)| sum.most).unwrap_or(highest_floor);
            let (least, most) = (highest_floor.0.least, lowest_ceiling.0.most);
            if let Some((_, absurd)) = alike.iter().find(|(sum, _)| sum.least > sum.most) {
                self.note_absurd(absurd);
            } else if least > most {
                let [one, other] =
                    [highest_floor.1, lowest_ceiling.1].map(|stated| quoted(&stated.spelled(self.problem)));
                self.constraints.contradiction.get_or_insert(format!("{one} and {other} contradict each other."));
            }
            self.constraints.sums.push(Linear { terms: highest_floor.0.terms.clone(), least, most });
        }
    }

    fn note_absurd(&mut self, requirement: &Requirement) {
        let others = if self.problem.requirements().len() > 1 { " and with the other rules" } else { "" };
        let text = || {
            format!(
                "The sum in {} cannot take such a value on these cells{others}.",
                quoted(&requirement.spelled(self.problem))
            )
        };
        self.constraints.contradiction.get_or_insert_with(text);
    }

    fn examine(&mut self, Pending { requirement, choices }: &mut Pending) -> Result<Finding> {
        for choice in choices.iter_mut() {
            let is_gone = self.gone.get(&choice.subject).copied().unwrap_or_default();
            choice.options = std::array::from_fn(|option| choice.options[option].filter(|_| !is_gone[option]));
        }
        let Some((lowest, highest)) = total_range(choices) else { return Ok(Finding::Absurd) };
        let (least, most) = requirement.limits();
        let (least, most) =
            (least.map_or(lowest, |least| least.max(lowest)), most.map_or(highest, |most| most.min(highest)));
        if least > most
            || least > most_with_two_ends(self.problem, choices, 1)
            || -most > most_with_two_ends(self.problem, choices, -1)
        {
            return Ok(Finding::Absurd);
        }
        let narrow = |choice: &Choice| {
            let (low, high) = choice.range().unwrap_or_default();
            let fits = |weight: &i64| lowest - low + weight <= most && highest - high + weight >= least;
            Choice { options: choice.options.map(|option| option.filter(fits)), ..*choice }
        };
        let narrowed = choices.iter().map(narrow).collect_vec();
        let Some((low, high)) = total_range(&narrowed) else { return Ok(Finding::Absurd) };
        if low < least
            || most < high
            || !choices.iter().zip(&narrowed).all(|(before, after)| self.is_plain(before, after))
        {
            return Ok(Finding::Within(least, most));
        }
        choices
            .iter()
            .zip(&narrowed)
            .try_for_each(|(before, after)| self.rule_out(before, after))
            .map(|()| Finding::Replaced)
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
            Subject::Other(_) => after.options[UNUSED].is_some() == before.options[UNUSED].is_some(),
        }
    }

    fn rule_out(&mut self, before: &Choice, after: &Choice) -> Result<()> {
        let is_gone = |option: usize| before.options[option].is_some() && after.options[option].is_none();
        (0..WAYS)
            .filter(|&option| is_gone(option))
            .for_each(|option| self.gone.entry(before.subject).or_default()[option] = true);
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
        let edge = |next: Site| ordered((site, next));
        let [may_skip, may_end, ..] = after.options.map(|option| option.is_some());
        self.required.extend(is_gone(SKIPPED).then_some(site));
        banned.extend(is_gone(END).then_some((site, HUB)));
        match (after.can_pass_through(), may_end, may_skip) {
            _ if !(ANGLES..WAYS).any(is_gone) => {}
            // The cell can only be skipped.
            (false, false, _) => {
                for (low, high) in self.expander.neighbours(site).into_iter().map(edge) {
                    banned.extend([(low, high)].into_iter().chain(self.problem.arcs().map(|_| (high, low))));
                }
            }
            // It can only be an end.
            (false, true, false) => fixed.push((site, HUB)),
            // Some of its wedges are gone.
            _ => {
                let before = conflicts.len();
                for (way, wedge) in self.expander.wedges(site)? {
                    if let Role::Wedge(a, b) = wedge
                        && is_gone(way)
                    {
                        conflicts.push([edge(a), edge(b)]);
                    }
                }
                self.expander.note(conflicts.len() - before)?;
            }
        }
        Ok(())
    }

    fn linear(&mut self, choices: &[Choice], least: i64, most: i64) -> Result<Linear> {
        let (mut terms, mut constant) = (Vec::new(), 0);
        for choice @ Choice { subject, options } in choices {
            let site = match *subject {
                Subject::Cell(site) => site,
                Subject::Other(fact) => {
                    match (options[UNUSED], options[USED]) {
                        (Some(_), Some(weight)) => terms.push((fact, weight)),
                        (_, weight) => constant += weight.unwrap_or(0),
                    }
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

fn sort_and_dedup<T: Ord>(items: &mut Vec<T>) {
    items.sort_unstable();
    items.dedup();
}

//! Linear constraints as clauses, for both encodings.
//!
//! Each fact gets a literal, and the wedges of one weight at a cell share one. A sum of those literals is
//! then limited by a sequential weight counter (Hölldobler, Manthey and Steinke), which propagates all that
//! follows from it. Where that would be too large, it is added up in binary, which propagates less.

use std::collections::{BTreeMap, HashMap};

use itertools::Itertools;

use super::{Formula, Lit, moves::MoveVariables, sums};
use crate::{
    constraints::{Fact, Graph, Linear, Role, range_of},
    problem::Vertex,
    runtime::{Budget, Result},
};

/// A counter has at most this many variables.
const MOST_PARTIAL_SUMS: usize = 300_000;
/// About how many literals a term takes, a variable of a counter, and a binary digit of a weight.
const LITERALS_PER_TERM: u64 = 12;
const LITERALS_PER_PARTIAL_SUM: u64 = 5;
const LITERALS_PER_DIGIT: u64 = 50;

/// What an encoding has for the plain facts. `None` stands for a fact that cannot hold.
pub(super) struct Facts<'a> {
    pub is_used: &'a MoveVariables<'a>,
    pub is_end: &'a dyn Fn(Vertex) -> Option<Lit>,
    /// The tour goes from one vertex to the other. It is asked only in a directed graph.
    pub takes: &'a dyn Fn(Vertex, Vertex) -> Option<Lit>,
}

impl Facts<'_> {
    pub fn add_sums(&self, graph: &Graph, formula: &mut Formula, budget: &Budget) -> Result<()> {
        let mut shared = HashMap::<Vec<Fact>, _>::new();
        for sum in graph.sums.iter() {
            budget.check()?;
            formula.afford_more(LITERALS_PER_TERM * sum.terms.len() as u64, budget)?;
            let mut terms = Vec::new();
            for group in sum.groups() {
                let is_wedge = |term: &(Fact, i64)| matches!(term.0, Fact::At(_, Role::Wedge(..)));
                let (wedges, others): (Vec<(Fact, i64)>, Vec<_>) = group.iter().copied().partition(is_wedge);
                let by_weight = wedges.into_iter().sorted_by_key(|term| term.1).chunk_by(|term| term.1);
                let wedges =
                    by_weight.into_iter().map(|(weight, terms)| (terms.map(|term| term.0).collect_vec(), weight));
                for (facts, weight) in others.into_iter().map(|(fact, weight)| (vec![fact], weight)).chain(wedges) {
                    let literal = shared.entry(facts).or_insert_with_key(|facts| self.any_of(facts, graph, formula));
                    terms.extend(literal.map(|literal| (literal, weight)));
                }
            }
            add_limits(formula, &terms, sum, budget)?;
        }
        Ok(())
    }

    /// The literal of one fact, or of some sorted wedges at one cell.
    fn any_of(&self, facts: &[Fact], graph: &Graph, formula: &mut Formula) -> Option<Lit> {
        let is_used = self.is_used;
        match facts[0] {
            Fact::At(cell, Role::Skipped) => is_used.visits.skips(cell),
            Fact::At(cell, Role::End) => (self.is_end)(cell),
            Fact::Move((a, b)) if graph.arcs().is_some() => (self.takes)(a, b),
            Fact::Move((a, b)) => is_used.between(a, b),
            Fact::Pair((a, b), (c, d)) => {
                formula.any_of(&[-is_used.between(a, b)?, -is_used.between(c, d)?]).map(|not| -not)
            }
            Fact::At(cell, Role::Wedge(..)) => {
                // A cell that is visited and is no end has exactly two moves, so one of these clauses decides.
                let holds = formula.new_variable();
                let moves = is_used.edges_at(cell).filter(|&(next, _)| (next as usize) < graph.len());
                for [(a, to_a), (b, to_b)] in moves.array_combinations() {
                    let is_listed = facts.binary_search(&Fact::At(cell, Role::Wedge(a, b))).is_ok();
                    formula.add([-to_a, -to_b, if is_listed { holds } else { -holds }]);
                }
                is_used
                    .visits
                    .skips(cell)
                    .into_iter()
                    .chain((self.is_end)(cell))
                    .for_each(|other| formula.add([-holds, -other]));
                Some(holds)
            }
        }
    }
}

/// Adds each limit that the sum could pass.
fn add_limits(formula: &mut Formula, terms: &[(Lit, i64)], sum: &Linear, budget: &Budget) -> Result<()> {
    let (lowest, highest) =
        sum.groups().map(range_of).fold((0, 0), |total, (low, high)| (total.0 + low, total.1 + high));
    for (sign, limit, furthest) in [(1, sum.most, highest), (-1, -sum.least, -lowest)] {
        if limit < furthest {
            // A negative weight on a literal is a positive one on its negation, and a higher limit.
            let signed = terms.iter().map(|&(literal, weight)| (literal, sign * weight));
            let limit = limit - signed.clone().map(|(_, weight)| weight.min(0)).sum::<i64>();
            let positive = signed.map(|(literal, weight)| (literal * weight.signum() as Lit, weight.unsigned_abs()));
            match u64::try_from(limit) {
                Ok(limit) => at_most(formula, &positive.collect_vec(), limit, budget)?,
                Err(_) => formula.add([]),
            }
        }
    }
    Ok(())
}

fn at_most(formula: &mut Formula, terms: &[(Lit, u64)], limit: u64, budget: &Budget) -> Result<()> {
    let Some(layers) = partial_sums(terms, limit) else {
        let digits: u64 = terms.iter().map(|term| u64::from(term.1.count_ones())).sum();
        return formula.afford_more(LITERALS_PER_DIGIT * digits, budget).map(|()| sums::at_most(formula, terms, limit));
    };
    formula
        .afford_more(LITERALS_PER_PARTIAL_SUM * layers.iter().map(|layer| layer.len() as u64).sum::<u64>(), budget)?;
    // For each partial sum, a variable that is true if some of the true terms so far add up to it.
    // They always reach 0.
    let mut reaches = BTreeMap::<u64, Option<Lit>>::from_iter(layers[0].iter().map(|&sum| (sum, None)));
    for (&(literal, weight), layer) in terms.iter().zip(&layers[1..]) {
        let next: BTreeMap<_, _> = layer.iter().map(|&sum| (sum, (sum > 0).then(|| formula.new_variable()))).collect();
        // These clauses are not needed, but with them the terms decide each variable, as a model counter wants.
        for (&sum, reached) in next.iter().filter_map(|(sum, reached)| Some((sum, (*reached)?))) {
            let kept = reaches.get(&sum).copied().flatten();
            match sum.checked_sub(weight).and_then(|rest| reaches.get(&rest)) {
                Some(rest) => [literal]
                    .iter()
                    .chain(rest)
                    .for_each(|&cause| formula.add([-reached, cause].into_iter().chain(kept))),
                None => formula.add([-reached].into_iter().chain(kept)),
            }
        }
        for (sum, reached) in reaches {
            let unless = reached.map(|reached| -reached);
            if let Some(&Some(kept)) = next.get(&sum) {
                formula.add(unless.into_iter().chain([kept]));
            }
            if let Some(&raised) = next.get(&(sum + weight)).or((sum + weight > limit).then_some(&None)) {
                formula.add(unless.into_iter().chain([-literal]).chain(raised));
            }
        }
        reaches = next;
    }
    Ok(())
}

/// Before each term and after the last: the sums so far that are within the limit and could still pass it.
/// `None` if they are too many.
fn partial_sums(terms: &[(Lit, u64)], limit: u64) -> Option<Vec<Vec<u64>>> {
    let mut rest: u64 = terms.iter().map(|term| term.1).sum();
    let (mut layers, mut size) = (vec![Vec::from_iter((rest > limit).then_some(0))], 0);
    for &(_, weight) in terms {
        rest -= weight;
        let before = layers.last()?.iter().copied();
        let sums = before.clone().merge(before.map(|sum| sum + weight)).dedup();
        layers.push(sums.filter(|&sum| sum <= limit && sum + rest > limit).collect());
        size += layers.last()?.len();
        (size <= MOST_PARTIAL_SUMS).then_some(())?;
    }
    Some(layers)
}

#[cfg(test)]
mod tests {
    use varisat::ExtendFormula;

    use super::*;

    /// Whether the clauses have a model in which the first variables have these bits as their values.
    fn allows(formula: &Formula, variables: usize, bits: u32) -> bool {
        let (mut solver, literal) =
            (varisat::Solver::new(), |literal: Lit| varisat::Lit::from_dimacs(literal as isize));
        formula.clauses().for_each(|clause| solver.add_clause(&clause.iter().copied().map(literal).collect_vec()));
        (0..variables as Lit)
            .for_each(|index| solver.add_clause(&[literal((index + 1) * (2 * (bits >> index & 1) as Lit - 1))]));
        solver.solve().unwrap()
    }

    #[test]
    fn the_counter_and_the_adders_allow_just_the_sums_within_the_limit() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..60 {
            let terms = (1..=random.i32(1..=5)).map(|variable| (variable, random.u64(1..12))).collect_vec();
            let limit = random.u64(..30);
            let (mut counted, mut added) = (Formula::after(terms.len()), Formula::after(terms.len()));
            at_most(&mut counted, &terms, limit, &Budget::unlimited()).unwrap();
            sums::at_most(&mut added, &terms, limit);
            for bits in 0..1 << terms.len() {
                let sum: u64 = terms.iter().filter(|term| bits >> (term.0 - 1) & 1 == 1).map(|term| term.1).sum();
                let verdicts = [&counted, &added].map(|formula| allows(formula, terms.len(), bits));
                assert_eq!(verdicts, [sum <= limit; 2], "{terms:?} within {limit} at {bits:b}");
            }
        }
    }
}

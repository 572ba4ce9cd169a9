//! The linear program of a problem: sums of 0/1 variables that every tour satisfies.
//!
//! Its core is the relaxation of Dantzig, Fulkerson and Johnson (1954): each cell has two moves, where an end of
//! an open tour stands in for one. `sums` adds what requirements and goals count, `arcs` the directions, and `cuts`
//! the rows that are too many to list. It knows nothing of clues that only number steps, of the order of waypoints or of
//! magic sums. So it may admit more than the tours, and a bound on it holds all the same.
//!
//! Stored evidence numbers the variables and the rows, so their order must not change.

mod arcs;
mod cuts;
mod sums;

use std::collections::HashMap;

use itertools::Itertools;

use crate::{
    problem::{Move, Problem, Relation, Site},
    runtime::{Budget, Result, reject},
};

const PURPOSE: &str = "the linear program";
/// With its name, its place in the tables here, and its terms in the rows.
const BYTES_PER_VARIABLE: u64 = 160;
const BYTES_PER_SITE: u64 = 160;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Variable {
    /// The tour uses this move, either way. The lower site is first.
    Move(Move),
    /// An end that is not given lies at this cell.
    End(Site),
    /// The cell is the whole tour, and so has its second end too.
    Alone(Site),
    Skip(Site),
    /// The tour takes this move of a directed graph.
    Arc(Move),
    /// An open tour of a directed graph begins or ends at this vertex.
    First(Site),
    Last(Site),
    /// Two earlier variables are both 1. They are moves that cross, or a *wedge*: two links at one cell.
    Both(usize, usize),
}

/// Variables with their coefficients. In a row they are sorted and distinct, and none has 0.
pub(crate) type Terms = Vec<(usize, i64)>;

/// A constant plus some terms.
#[derive(Clone, Debug, Default)]
pub(crate) struct Form {
    pub terms: Terms,
    pub constant: i64,
}

/// The terms add up to a number that stands in that relation to the bound.
#[derive(Clone, Debug)]
pub(crate) struct Row {
    pub terms: Terms,
    pub relation: Relation,
    pub bound: i64,
}

pub(crate) struct Program {
    pub problem: Problem,
    /// The moves come first, in order.
    pub variables: Vec<Variable>,
    pub rows: Vec<Row>,
    /// The rows that state the requirements come last.
    pub first_requirement_row: usize,
    /// What the goal would have as low as possible.
    pub loss: Form,
    first_arc_row: usize,
    numbers: HashMap<Variable, usize>,
    /// For each site its *links*: the variables of its moves and its ends.
    links: Vec<Vec<usize>>,
    /// For each move, the others whose product with it is known: as a variable, or else as 0.
    partners: Vec<Vec<(usize, Option<usize>)>>,
}

impl Program {
    /// The core alone, for a problem whose tours all have a move. It has a row for each cell, one for each forced
    /// move, and one for the free ends if there are any. An optional cell has at most two moves.
    pub fn core(problem: &Problem, budget: &Budget) -> Result<Self> {
        let (mut program, is_required) = (Self::of_links(problem, budget)?, problem.requiredness());
        let relation = |site| if is_required(site) { Relation::Equal } else { Relation::AtMost };
        program.rows = problem.sites().map(|site| program.degree(site, relation(site))).collect();
        program.add_forced_moves_and_ends();
        Ok(program)
    }

    /// The variables of the moves and the ends, and no rows.
    fn of_links(problem: &Problem, budget: &Budget) -> Result<Self> {
        let sites = problem.layout().site_count();
        let variables = problem.geometry().most_arcs() / 2 + problem.cell_count() as u64;
        budget.afford(variables.saturating_mul(BYTES_PER_VARIABLE) + BYTES_PER_SITE * sites as u64, PURPOSE)?;
        let mut moves = Vec::new();
        for site in problem.sites() {
            budget.poll(site as usize)?;
            problem.for_each_neighbour(site, |next| moves.extend((site < next).then_some((site, next))));
        }
        let mut program = Self {
            problem: problem.clone(),
            variables: Vec::new(),
            rows: Vec::new(),
            first_requirement_row: 0,
            loss: Form::default(),
            first_arc_row: 0,
            numbers: HashMap::new(),
            links: vec![Vec::new(); sites],
            partners: vec![Vec::new(); moves.len()],
        };
        let ends = problem.fixed_ends();
        let free_ends = problem.sites().filter(|site| problem.free_end_count() > 0 && !ends.contains(site));
        for variable in moves.into_iter().map(Variable::Move).chain(free_ends.map(Variable::End)) {
            budget.poll(program.add(variable))?;
        }
        Ok(program)
    }

    fn add(&mut self, variable: Variable) -> usize {
        let number = self.variables.len();
        self.variables.push(variable);
        self.numbers.insert(variable, number);
        match variable {
            Variable::Move((a, b)) => [a, b].into_iter().for_each(|site| self.links[site as usize].push(number)),
            Variable::End(site) | Variable::Alone(site) => self.links[site as usize].push(number),
            _ => {}
        }
        number
    }

    fn afford(&self, more_variables: usize, budget: &Budget) -> Result<()> {
        budget.afford(BYTES_PER_VARIABLE * (self.variables.len() + more_variables) as u64, PURPOSE)
    }

    /// A cell has two links, or one if it is a given end, or none if it is skipped.
    fn degree(&self, site: Site, relation: Relation) -> Row {
        let bound = 2 - i64::from(self.problem.fixed_ends().contains(&site));
        let skip = self.number(Variable::Skip(site)).map(|skip| (skip, bound));
        Row::new(ones(self.links(site).iter().copied()).chain(skip), relation, bound)
    }

    fn add_forced_moves_and_ends(&mut self) {
        let forced = self.problem.forced_moves().into_iter().filter_map(|forced| self.number_of_move(forced));
        let forced = forced.sorted().dedup().map(|number| Row::new([(number, 1)], Relation::Equal, 1)).collect_vec();
        self.rows.extend(forced);
        let ends =
            self.variables.iter().positions(|variable| matches!(variable, Variable::End(_) | Variable::Alone(_)));
        let free_ends = self.problem.free_end_count() as i64;
        self.rows.extend((free_ends > 0).then(|| Row::new(ones(ends), Relation::Equal, free_ends)));
    }

    pub fn number(&self, variable: Variable) -> Option<usize> {
        self.numbers.get(&variable).copied()
    }

    /// Its cells may come in either order.
    pub fn number_of_move(&self, (a, b): Move) -> Option<usize> {
        self.number(Variable::Move((a.min(b), a.max(b))))
    }

    /// Each move, in the order of the variables.
    pub fn moves(&self) -> impl Iterator<Item = Move> {
        self.variables
            .iter()
            .map_while(|variable| if let Variable::Move(cells) = variable { Some(*cells) } else { None })
    }

    pub fn links(&self, site: Site) -> &[usize] {
        &self.links[site as usize]
    }

    /// The moves whose product with this one is known, in order. Each comes with that variable, unless the product is 0.
    pub fn partners(&self, number: usize) -> &[(usize, Option<usize>)] {
        &self.partners[number]
    }
}

impl Row {
    pub fn new(terms: impl IntoIterator<Item = (usize, i64)>, relation: Relation, bound: i64) -> Self {
        Self { terms: collected(terms), relation, bound }
    }

    /// How far the sum of some fractions falls short of the bound. It is for the engines: no check uses floating point.
    pub fn violation(&self, fractions: &[f64]) -> f64 {
        self.bound as f64
            - self.terms.iter().map(|&(variable, weight)| fractions[variable] * weight as f64).sum::<f64>()
    }

    /// Whether a multiple of the row says that a sum is at least some number.
    pub fn admits(&self, factor: i64) -> bool {
        match self.relation {
            Relation::AtLeast => factor >= 0,
            Relation::Equal => true,
            Relation::AtMost => factor <= 0,
        }
    }
}

impl Form {
    /// The least and the greatest value, if each variable is chosen freely.
    pub fn range(&self) -> (i64, i64) {
        let total = |part: fn(i64, i64) -> i64| {
            self.terms.iter().fold(self.constant, |total, term| total.saturating_add(part(term.1, 0)))
        };
        (total(i64::min), total(i64::max))
    }

    /// The lower bound on this form that multiples of some rows prove, where `scale` is the form's own factor and
    /// some variables are fixed. What the rows leave of each coefficient is taken at its worst, so any factors give a
    /// true bound. That is weak duality, and all of it is done in whole numbers.
    pub fn bound<'a>(
        &self,
        variables: usize,
        scale: i64,
        multiples: impl IntoIterator<Item = (&'a Row, i64)>,
        fixed: &[(usize, bool)],
    ) -> Result<i64> {
        let (mut left, mut total) = (vec![0i128; variables], i128::from(scale) * i128::from(self.constant));
        self.terms.iter().for_each(|&(variable, weight)| left[variable] = i128::from(scale) * i128::from(weight));
        // No product reaches 2^126, so each sum is looked at before the next could overflow it.
        let is_small = |number: i128| number.unsigned_abs() >> 100 == 0;
        let mut fits = is_small(total) && left.iter().copied().all(is_small);
        for (row, factor) in multiples.into_iter().filter(|&(_, factor)| factor != 0) {
            if !row.admits(factor) {
                reject!("a factor has the wrong sign for its row");
            }
            if fits {
                total += i128::from(factor) * i128::from(row.bound);
                row.terms
                    .iter()
                    .for_each(|&(variable, weight)| left[variable] -= i128::from(factor) * i128::from(weight));
                fits = is_small(total) && row.terms.iter().all(|&(variable, _)| is_small(left[variable]));
            }
        }
        if scale < 1 || !fits {
            reject!("the scale is below 1, or the factors are too large");
        }
        for &(variable, is_one) in fixed {
            total = total.saturating_add(std::mem::take(&mut left[variable]) * i128::from(is_one));
        }
        let least = left.iter().fold(total, |total, &coefficient| total.saturating_add(coefficient.min(0)));
        let bound = num_integer::div_ceil(least, scale.into());
        Ok(bound.clamp((-i64::MAX).into(), i64::MAX.into()) as i64)
    }
}

fn ones(variables: impl IntoIterator<Item = usize>) -> impl Iterator<Item = (usize, i64)> {
    variables.into_iter().map(|variable| (variable, 1))
}

/// Adds up the coefficients of each variable.
pub(crate) fn collected(terms: impl IntoIterator<Item = (usize, i64)>) -> Terms {
    let merged = terms.into_iter().sorted_unstable().coalesce(|one, other| match one.0 == other.0 {
        true => Ok((one.0, one.1 + other.1)),
        false => Err((one, other)),
    });
    merged.filter(|&(_, coefficient)| coefficient != 0).collect()
}

//! The program in fractions, as the simplex method gets it.
//!
//! Two things differ from the program itself:
//!
//! - A link at a cell with wedges is the sum of some of those. Putting that sum in its place saves a row for each
//!   move, and nearly half the time.
//! - microlp has no duals for a program without a solution. So one more variable, the *escape*, satisfies every row
//!   by itself, at a cost that no tour reaches. The duals of a case that needs it show that the case has no tour.

use itertools::Itertools;
use microlp::{LinearExpr, OptimizationDirection::Minimize};

use super::simplex::{Optimum, Simplex, Size, Solved, comparison};
use crate::{
    check::{Form, Program, Row, Terms, Variable, collected},
    runtime::Result,
};

/// The escape costs this many times the range of the loss, so that a small share of it decides a case.
const COST_OF_ESCAPE: f64 = 64.0;

pub(super) struct Relaxation {
    /// The program's own rows, without those that define a link.
    base: microlp::Problem,
    size: Size,
    /// The number in the program of each of those rows.
    kept_rows: Vec<usize>,
    columns: Vec<Column>,
    escape: microlp::Variable,
}

enum Column {
    Own(microlp::Variable),
    /// A link, with the row that defines it and the wedges in that row.
    Sum(usize, Vec<usize>),
}

impl Relaxation {
    pub fn new(program: &Program, loss: &Form) -> Self {
        let is_product = |variable: usize| matches!(program.variables[variable], Variable::Both(..));
        let mut definitions: Vec<Option<(usize, Vec<usize>)>> = vec![None; program.variables.len()];
        for (number, row) in program.rows[..program.first_requirement_row].iter().enumerate() {
            if let [(link, -1), wedges @ ..] = &row.terms[..]
                && wedges.first().is_some_and(|term| is_product(term.0))
                && definitions[*link].as_ref().is_none_or(|(_, others)| wedges.len() < others.len())
            {
                definitions[*link] = Some((number, wedges.iter().map(|term| term.0).collect()));
            }
        }
        let mut costs = vec![0.0; definitions.len()];
        for &(variable, weight) in &loss.terms {
            let parts = definitions[variable].as_ref().map_or(std::slice::from_ref(&variable), |(_, wedges)| wedges);
            parts.iter().for_each(|&part| costs[part] += weight as f64);
        }
        let (mut base, mut defines) = (microlp::Problem::new(Minimize), vec![false; program.rows.len()]);
        let column = |(variable, definition): (usize, Option<(usize, _)>)| match definition {
            Some((row, wedges)) => {
                defines[row] = true;
                Column::Sum(row, wedges)
            }
            // The row of its cell keeps a wedge below 1, and the method is quicker without that bound.
            None => {
                let is_wedge =
                    matches!(program.variables[variable], Variable::Both(a, b) if program.apex(a, b).is_some());
                Column::Own(base.add_var(costs[variable], (0.0, if is_wedge { f64::INFINITY } else { 1.0 })))
            }
        };
        let columns = definitions.into_iter().enumerate().map(column).collect();
        let (least, most) = loss.range();
        let escape = base.add_var(COST_OF_ESCAPE * (most as f64 - least as f64 + 1.0), (0.0, f64::INFINITY));
        let kept_rows = defines.iter().positions(|&defines| !defines).collect_vec();
        let mut relaxation = Self { base, size: Size::default(), kept_rows: kept_rows.clone(), columns, escape };
        for row in kept_rows.into_iter().map(|number| &program.rows[number]) {
            let (sum, terms) = relaxation.sum(row);
            relaxation.base.add_constraint(sum, comparison(row.relation), row.bound as f64);
            relaxation.size.add_row(terms);
        }
        relaxation
    }

    pub fn size(&self) -> Size {
        self.size
    }

    /// The left side of a row, and the number of its terms.
    fn sum(&self, row: &Row) -> (LinearExpr, usize) {
        let mut terms = Terms::new();
        for &(variable, coefficient) in &row.terms {
            match &self.columns[variable] {
                Column::Own(_) => terms.push((variable, coefficient)),
                Column::Sum(_, wedges) => terms.extend(wedges.iter().map(|&wedge| (wedge, coefficient))),
            }
        }
        let own = collected(terms).into_iter().filter_map(|(variable, coefficient)| match self.columns[variable] {
            Column::Own(column) => Some((column, coefficient as f64)),
            Column::Sum(..) => None,
        });
        let all = own.chain((row.bound != 0).then_some((self.escape, row.bound as f64))).collect_vec();
        (all.iter().copied().collect(), all.len())
    }

    /// Solves afresh, with more rows that each give a lower bound. `None` if the arithmetic fails.
    pub fn solve<'a>(&self, added: impl Iterator<Item = &'a Row>, simplex: &mut Simplex) -> Result<Option<Optimum>> {
        let (mut program, mut size) = (self.base.clone(), self.size);
        for row in added {
            let (sum, terms) = self.sum(row);
            program.add_constraint(sum, comparison(row.relation), row.bound as f64);
            size.add_row(terms);
        }
        simplex.solve(&program, size).map(optimum)
    }

    /// Goes on from a solution, with one more such row.
    pub fn add(&self, before: Optimum, row: &Row, simplex: &mut Simplex) -> Result<Option<Optimum>> {
        let (sum, terms) = self.sum(row);
        simplex.demand(before, sum, terms, row.bound as f64).map(optimum)
    }

    /// The value of each variable of the program.
    pub fn fractions(&self, Optimum { solution, .. }: &Optimum) -> Vec<f64> {
        let own =
            |variable: usize| if let Column::Own(column) = self.columns[variable] { solution[column] } else { 0.0 };
        let value = |(variable, column): (usize, &Column)| match column {
            Column::Own(_) => own(variable),
            Column::Sum(_, wedges) => wedges.iter().copied().map(own).sum(),
        };
        self.columns.iter().enumerate().map(value).collect()
    }

    /// The duals of the added rows, in their order.
    pub fn added_duals<'a>(&self, optimum: &'a Optimum) -> &'a [f64] {
        optimum.solution.duals().and_then(|duals| duals.get(self.kept_rows.len()..)).unwrap_or_default()
    }

    /// The duals of the program's own rows. A row that defines a link passes all that is left of the link's cost on
    /// to its wedges.
    pub fn duals<'a>(
        &self,
        optimum: &Optimum,
        program: &'a Program,
        loss: &Form,
        added: impl Iterator<Item = &'a Row>,
    ) -> Vec<f64> {
        let (solved, mut left) = (optimum.solution.duals().unwrap_or_default(), vec![0.0; self.columns.len()]);
        loss.terms.iter().for_each(|&(variable, weight)| left[variable] = weight as f64);
        let rows = self.kept_rows.iter().map(|&number| &program.rows[number]).chain(added);
        for (row, dual) in rows.zip(solved).filter(|&(_, &dual)| dual != 0.0) {
            row.terms.iter().for_each(|&(variable, coefficient)| left[variable] -= dual * coefficient as f64);
        }
        let mut duals = vec![0.0; program.rows.len()];
        self.kept_rows.iter().zip(solved).for_each(|(&number, &dual)| duals[number] = dual);
        for (column, left) in self.columns.iter().zip(left) {
            if let Column::Sum(row, _) = column {
                duals[*row] = -left;
            }
        }
        duals
    }
}

fn optimum(solved: Solved) -> Option<Optimum> {
    if let Solved::Optimal(optimum) = solved { Some(optimum) } else { None }
}

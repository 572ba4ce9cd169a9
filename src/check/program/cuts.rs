//! The rows of cuts, each with the reason why every tour satisfies it.

use itertools::Itertools;
use num_integer::div_ceil;

use super::{Program, Row, Variable, ones};
use crate::{
    answer::Cut,
    problem::{Move, Relation, Site},
    runtime::{Budget, Result, reject},
};

const BYTES_PER_TERM: u64 = 16;

impl Program {
    /// The rows of some cuts from a stranger.
    pub fn rows_of(&self, cuts: &[Cut], budget: &Budget) -> Result<Vec<Row>> {
        let mut terms = 0;
        let checked = |(number, cut): (usize, &Cut)| {
            let Some(row) = self.row(cut) else { reject!("cut {number} does not hold for every tour of this problem") };
            terms += row.terms.len() as u64;
            budget.check().and_then(|()| budget.afford(BYTES_PER_TERM * terms, "the rows of the cuts")).map(|()| row)
        };
        (1..).zip(cuts).map(checked).collect()
    }

    /// `None` if the cut is not one of this problem.
    pub fn row(&self, cut: &Cut) -> Option<Row> {
        match cut {
            Cut::Cells { cells, outside } => self.subtour(cells, *outside),
            Cut::Moves { moves, outside } => self.stretch(moves, *outside),
            Cut::Entry { cells } => self.entry(cells),
            Cut::Clique { moves, against } => self.clique(moves, *against),
            Cut::Rounded { row, divisor } => self.rounded(*row, *divisor),
        }
    }

    /// The links across the border of some distinct cells, and the given ends among them, are at least two.
    pub fn border(&self, cells: &[Site]) -> Row {
        let touching = cells.iter().flat_map(|&site| self.links(site)).sorted_unstable().dedup_with_count();
        let crossing = touching.filter(|&(cells, _)| cells == 1).map(|(_, &link)| link);
        let given_ends = self.problem.fixed_ends().iter().filter(|end| cells.contains(end)).count();
        Row::new(ones(crossing), Relation::AtLeast, 2 - given_ends as i64)
    }

    /// A tour crosses the border twice unless it skips the first cell, or is closed and skips the one outside.
    fn subtour(&self, cells: &[Site], outside: Option<Site>) -> Option<Row> {
        if !cells.iter().all(|&site| self.is_cell(site)) || !cells.iter().all_unique() {
            return None;
        }
        let excuses =
            [self.number(Variable::Skip(*cells.first()?)), self.way_out(outside, |site| cells.contains(&site))?];
        let Row { terms, relation, bound } = self.border(cells);
        Some(Row::new(terms.into_iter().chain(excuses.into_iter().flatten().map(|skip| (skip, 2))), relation, bound))
    }

    /// The used moves among these fall into stretches, and each stretch has one more move than it has wedges. If the
    /// first move is used there is a stretch, so the other moves are at least as many as the wedges. The exception is a
    /// closed tour that has no other moves, and that skips the cell outside.
    ///
    /// This is the subtour cut of the line graph. Unlike that of the cells, it also forbids a fraction of a short cycle.
    fn stretch(&self, moves: &[Move], outside: Option<Site>) -> Option<Row> {
        let numbers = self.distinct_numbers(moves)?;
        let excuse = self.way_out(outside, |site| moves.iter().any(|&(a, b)| site == a || site == b))?;
        let sorted = numbers.iter().copied().sorted_unstable().collect_vec();
        let products =
            numbers.iter().flat_map(|&one| self.partners(one).iter().map(move |&(other, both)| (one, other, both)));
        let wedges = products
            .filter(|&(one, other, _)| {
                one < other && sorted.binary_search(&other).is_ok() && self.apex(one, other).is_some()
            })
            .filter_map(|(.., wedge)| Some((wedge?, -1)));
        Some(Row::new(ones(numbers.get(1..)?.iter().copied().chain(excuse)).chain(wedges), Relation::AtLeast, 0))
    }

    /// If a tour uses k of these moves, it has k(k − 1)/2 of their pairs. Let t be 1, or whether it uses the move
    /// `against`. As k − t is a whole number, (k − t)(k − t − 1)/2 is at least 0, and that is linear in the moves and the
    /// pairs. These are the clique and cut inequalities of Padberg's Boolean quadric polytope (1989).
    fn clique(&self, moves: &[Move], against: Option<Move>) -> Option<Row> {
        let numbers = self.distinct_numbers(moves)?;
        let product = |one: usize, other: usize, sign: i64| {
            let partners = self.partners(one);
            let index = partners.binary_search_by_key(&other, |partner| partner.0).ok()?;
            Some(partners[index].1.map(|both| (both, sign)))
        };
        let pairs = numbers.iter().array_combinations().map(|[&one, &other]| product(one, other, 1));
        let pairs = pairs.collect::<Option<Vec<_>>>()?.into_iter().flatten();
        let Some(against) = against else {
            return Some(Row::new(pairs.chain(numbers.iter().map(|&number| (number, -1))), Relation::AtLeast, -1));
        };
        let against = self.number_of_move(against)?;
        let with_it = numbers.iter().map(|&number| product(against, number, -1)).collect::<Option<Vec<_>>>()?;
        Some(Row::new(pairs.chain(with_it.into_iter().flatten()).chain([(against, 1)]), Relation::AtLeast, 0))
    }

    /// No variable is negative, so a lower limit still holds if its coefficients are rounded up. The sum is then a whole
    /// number, so the limit can be rounded up too (Chvátal, 1973). A negative divisor makes a lower limit of an upper one.
    fn rounded(&self, row: usize, divisor: i64) -> Option<Row> {
        let Row { terms, bound, .. } = self.rows.get(row).filter(|row| divisor != 0 && row.admits(divisor))?;
        let terms = terms.iter().map(|&(variable, weight)| (variable, div_ceil(weight, divisor)));
        Some(Row::new(terms, Relation::AtLeast, div_ceil(*bound, divisor)))
    }

    /// An open tour always leaves a cut, through its ends. A closed one does if it visits a cell outside, so this gives the
    /// variable that skips that cell, if it has one.
    fn way_out(&self, outside: Option<Site>, is_inside: impl Fn(Site) -> bool) -> Option<Option<usize>> {
        match outside {
            None => (!self.problem.is_closed()).then_some(None),
            Some(site) => (self.is_cell(site) && !is_inside(site)).then(|| self.number(Variable::Skip(site))),
        }
    }

    fn is_cell(&self, site: Site) -> bool {
        (site as usize) < self.links.len() && !self.problem.is_hole(site)
    }

    fn distinct_numbers(&self, moves: &[Move]) -> Option<Vec<usize>> {
        let numbers = moves.iter().map(|&cells| self.number_of_move(cells)).collect::<Option<Vec<_>>>()?;
        numbers.iter().all_unique().then_some(numbers)
    }
}

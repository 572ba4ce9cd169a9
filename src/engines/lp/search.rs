//! The search through the cases, a step at a time.
//!
//! It takes the case with the lowest bound, which raises the bound of the whole soonest. Now and then it dives to the
//! end of one branch, where the tours are.

use std::{cmp::Reverse, collections::BTreeMap};

use itertools::{Either, Itertools};

use super::{
    TOLERANCE,
    decode::cells_in_order,
    pseudocosts::Pseudocosts,
    relaxation::Relaxation,
    separate::broken_cuts,
    simplex::{Optimum, Simplex, Size},
    tree::{Decision, Tree},
};
use crate::{
    check::{Form, Program, Row, collected},
    problem::{Expression, Problem, Relation, Site},
    runtime::{Budget, Result, Work},
};

/// A cut that is broken by less than this is not worth its row, unless the fractions are whole.
const LEAST_VIOLATION: f64 = 0.2;
/// A case takes this many cuts. The root goes on until [`IDLE_ROOT_CUTS`] in a row have not raised its loss by
/// [`LEAST_RISE`].
const CUTS_PER_CASE: u32 = 5;
const IDLE_ROOT_CUTS: u32 = 20;
const LEAST_RISE: f64 = 0.05;
/// To solve afresh takes about as long as to add a cut for every so many rows.
const ROWS_PER_ADDED_CUT: u64 = 4;
/// A search for cuts takes about as long as this many steps of the simplex method.
const STEPS_PER_SEPARATION: u64 = 10;
/// The solutions of waiting cases may take this much memory, and a quarter of the limit at most. Other cases are
/// solved afresh.
const MOST_KEPT_BYTES: u64 = 1 << 29;

pub(crate) struct Search {
    pub tree: Tree,
    relaxation: Relaxation,
    simplex: Simplex,
    /// By bound, and among equal bounds the newest first.
    waiting: BTreeMap<(i64, Reverse<usize>), Open>,
    /// The case to go on with.
    next: Option<Open>,
    /// The least bound of the cases that are closed.
    closed: i64,
    kept_bytes: u64,
    /// A dive begins once the cases have doubled in number.
    next_dive: usize,
    is_diving: bool,
    pseudocosts: Pseudocosts,
}

/// A case that may yet hold a better tour.
#[derive(Clone)]
struct Open {
    case: usize,
    bound: i64,
    /// The rows beyond the program's own: each a cut, by its number, or a decision.
    added: Vec<Either<usize, Decision>>,
    optimum: Option<Optimum>,
    /// The cuts since it was split off, or for the root since its loss was `last_loss`.
    cuts: u32,
    last_loss: f64,
}

impl Search {
    /// About how much nominal time the first bound takes.
    pub fn time_to_begin(problem: &Problem, loss: Option<&Expression>) -> u64 {
        let (cells, arcs) = (problem.cell_count() as u64, problem.geometry().most_arcs());
        let size = match Program::would_have_wedges(problem, loss) {
            true => Size { rows: cells + arcs / 2, terms: arcs.saturating_mul(arcs / cells).min(u32::MAX.into()) },
            false => Size { rows: cells, terms: arcs.min(u32::MAX.into()) },
        };
        (2 * size.rows).saturating_mul(Work::Term.time(size.step()))
    }

    /// A search for the least loss.
    pub fn for_least(problem: &Problem, loss: &Expression, keeps_proof: bool, budget: &Budget) -> Result<Self> {
        let program = Program::of(problem, Some(loss), budget)?;
        let loss = program.loss.clone();
        Self::new(Tree::new(program, loss, keeps_proof), budget)
    }

    /// A search for any tour. It is steered by how far the requirements are from their limits, so a tour's loss is at
    /// most 0.
    pub fn for_any(problem: &Problem, keeps_proof: bool, budget: &Budget) -> Result<Self> {
        let program = Program::of(problem, None, budget)?;
        let rows = program.rows.iter().enumerate().skip(program.first_requirement_row);
        let factors = rows.map(|(number, row)| (number, tight_side(row))).collect_vec();
        let negated = |&(number, factor): &(usize, i64)| {
            program.rows[number].terms.iter().map(move |&(variable, weight)| (variable, -factor * weight))
        };
        let constant = factors.iter().map(|&(number, factor)| factor * program.rows[number].bound).sum();
        let loss = Form { terms: collected(factors.iter().flat_map(negated)), constant };
        let mut tree = Tree::new(program, loss, keeps_proof);
        tree.rows_of_loss = factors;
        Self::new(tree, budget)
    }

    fn new(tree: Tree, budget: &Budget) -> Result<Self> {
        let terms = tree.program.rows.iter().map(|row| row.terms.len() as u64).sum();
        budget.afford(Size { rows: 0, terms }.bytes() / 2, "the simplex method")?;
        let root =
            Open { case: 0, bound: tree.root_bound(), added: Vec::new(), optimum: None, cuts: 0, last_loss: f64::MIN };
        Ok(Self {
            relaxation: Relaxation::new(&tree.program, &tree.loss),
            simplex: Simplex::new(u64::MAX, budget),
            waiting: BTreeMap::new(),
            next: Some(root),
            closed: i64::MAX,
            kept_bytes: 0,
            next_dive: 0,
            is_diving: true,
            pseudocosts: Pseudocosts::new(&tree.program),
            tree,
        })
    }

    pub fn set_budget(&mut self, budget: &Budget) {
        self.simplex.budget = budget.clone();
    }

    /// The nominal time so far.
    pub fn time(&self) -> u64 {
        Work::Term.time(self.simplex.work)
    }

    /// No tour has a lower loss.
    pub fn bound(&self) -> i64 {
        self.open_bound().map_or(self.closed, |open| open.min(self.closed))
    }

    fn open_bound(&self) -> Option<i64> {
        self.next.iter().chain(self.waiting.values().next()).map(|open| open.bound).min()
    }

    /// Whether a case is left that may hold a tour with a loss of at most `cutoff`.
    pub fn can_reach(&self, cutoff: i64) -> bool {
        self.open_bound().is_some_and(|bound| bound <= cutoff)
    }

    /// Adds cuts to one case or splits it, in search of a loss of at most `cutoff`. Returns a path or cycle if it comes to
    /// one, which may break the rules that the program does not state.
    pub fn step(&mut self, cutoff: i64) -> Result<Option<Vec<Site>>> {
        let Some(open) = self.next.take().or_else(|| self.take_the_lowest()) else { return Ok(None) };
        // If a limit cuts the step short, the case counts as closed with the bound that it had.
        let closed = self.closed;
        self.closed = closed.min(open.bound);
        self.simplex.budget.afford(self.tree.bytes + self.kept_bytes, "the cases of branch and cut")?;
        let (mut cases, tour) = self.work_on(open, cutoff)?;
        self.closed = closed;
        cases.sort_by(|(one, _), (other, _)| one.bound.cmp(&other.bound).then(one.loss().total_cmp(&other.loss())));
        for (open, is_open) in cases {
            let is_lowest = self.waiting.keys().next().is_none_or(|&(lowest, _)| open.bound <= lowest);
            match is_open && open.bound <= cutoff {
                false => self.closed = self.closed.min(open.bound),
                true if self.next.is_none() && (is_lowest || self.is_diving) => self.next = Some(open),
                true => self.set_aside(open),
            }
        }
        Ok(tour)
    }

    fn take_the_lowest(&mut self) -> Option<Open> {
        let (_, open) = self.waiting.pop_first()?;
        self.kept_bytes -= open.bytes();
        let cases = self.waiting.len();
        self.is_diving = cases >= self.next_dive;
        self.next_dive = if self.is_diving { 2 * cases + 1 } else { self.next_dive };
        Some(open)
    }

    fn set_aside(&mut self, mut open: Open) {
        if self.kept_bytes + open.bytes() > MOST_KEPT_BYTES.min(self.simplex.budget.memory_limit() / 4) {
            self.forget_idle_cuts(&mut open);
        }
        self.kept_bytes += open.bytes();
        self.waiting.insert((open.bound, Reverse(open.case)), open);
    }

    /// The cases that this one becomes, each with whether more can be done for it.
    #[expect(clippy::type_complexity)]
    fn work_on(&mut self, mut open: Open, cutoff: i64) -> Result<(Vec<(Open, bool)>, Option<Vec<Site>>)> {
        if open.bound > cutoff {
            return Ok((vec![(open, false)], None));
        }
        if open.optimum.is_none() || self.is_cluttered(&open) {
            self.solve_afresh(&mut open)?;
            return Ok((vec![open.unless_failed()], None));
        }
        let fractions = self.fractions(&open);
        let variable = self.pseudocosts.variable_to_split(&fractions);
        if self.add_cuts(&mut open, &fractions, variable.is_none(), cutoff)? {
            return Ok((vec![open.unless_failed()], None));
        }
        let Some(variable) = variable else {
            return Ok((vec![(open, false)], cells_in_order(&self.tree.program, &fractions)));
        };
        self.simplex.budget.monitor.add("cases", 2);
        let mut halves = Vec::new();
        for (case, is_one) in self.tree.split(open.case, variable).into_iter().zip([false, true]) {
            let mut half = Open { case, cuts: 0, ..open.clone() };
            self.add_row(&mut half, Either::Right((variable, is_one)))?;
            // All that is past the cutoff is equally good, and a little better than what is not.
            let enough = cutoff as f64 - self.tree.loss.constant as f64 + 0.2;
            self.pseudocosts.learn((variable, is_one), fractions[variable], half.loss().min(enough) - open.loss());
            halves.push(half.unless_failed());
        }
        Ok((halves, None))
    }

    /// True if it added any.
    fn add_cuts(&mut self, open: &mut Open, fractions: &[f64], is_whole: bool, cutoff: i64) -> Result<bool> {
        if open.case == 0 && open.loss() > open.last_loss + LEAST_RISE {
            (open.cuts, open.last_loss) = (0, open.loss());
        }
        if !is_whole && open.cuts >= if open.case == 0 { IDLE_ROOT_CUTS } else { CUTS_PER_CASE } {
            return Ok(false);
        }
        let (least, size) = (if is_whole { 1000.0 * TOLERANCE } else { LEAST_VIOLATION }, open.size());
        self.simplex.note(STEPS_PER_SEPARATION * size.step());
        let broken = broken_cuts(&self.tree.program, fractions, least, &self.simplex.budget)?;
        // A row that is there already is broken only where the escape is used, or the arithmetic is failing.
        let is_new =
            |(cut, _): &(_, Row)| self.tree.number_of(cut).is_none_or(|row| !open.added.contains(&Either::Left(row)));
        let broken = broken.into_iter().filter(is_new).collect_vec();
        let has_any = !broken.is_empty();
        if open.case == 0 && broken.len() as u64 > (size.rows / ROWS_PER_ADDED_CUT).max(CUTS_PER_CASE.into()) {
            // Unless the loss has risen, a cut that is dropped could come back, and so on for ever.
            if open.cuts == 0 {
                self.forget_idle_cuts(open);
            }
            open.optimum = None;
            let most = broken.into_iter().take(size.rows as usize);
            open.added.extend(most.map(|(cut, row)| Either::Left(self.tree.add_cut(cut, row))));
            open.cuts += CUTS_PER_CASE;
            return self.solve_afresh(open).map(|()| true);
        }
        let (mut fractions, last) = (fractions.to_vec(), open.cuts + CUTS_PER_CASE);
        for (cut, row) in broken {
            if open.cuts < last && open.bound <= cutoff && open.optimum.is_some() && row.violation(&fractions) > least {
                let number = self.tree.add_cut(cut, row);
                self.add_row(open, Either::Left(number))?;
                (open.cuts, fractions) = (open.cuts + 1, self.fractions(open));
            }
        }
        Ok(has_any)
    }

    fn fractions(&self, open: &Open) -> Vec<f64> {
        open.optimum.as_ref().map_or_else(Vec::new, |optimum| self.relaxation.fractions(optimum))
    }

    fn rows(&self, open: &Open) -> Vec<Row> {
        open.added.iter().map(|&added| self.row(added)).collect()
    }

    fn row(&self, added: Either<usize, Decision>) -> Row {
        match added {
            Either::Left(cut) => self.tree.row(cut).clone(),
            Either::Right((variable, true)) => Row::new([(variable, 1)], Relation::AtLeast, 1),
            Either::Right((variable, false)) => Row::new([(variable, -1)], Relation::AtLeast, 0),
        }
    }

    fn add_row(&mut self, open: &mut Open, added: Either<usize, Decision>) -> Result<()> {
        let Some(before) = open.optimum.take() else { return Ok(()) };
        open.added.push(added);
        open.optimum = self.relaxation.add(before, &self.row(added), &mut self.simplex)?;
        self.argue(open);
        Ok(())
    }

    /// microlp cannot drop a row, and each makes its steps slower.
    fn is_cluttered(&self, open: &Open) -> bool {
        let duals = open.optimum.iter().flat_map(|optimum| self.relaxation.added_duals(optimum));
        let idle = open.added.iter().zip(duals).filter(|&(added, &dual)| added.is_left() && dual == 0.0).count();
        open.cuts == 0 && open.case > 0 && idle as u64 > self.relaxation.size().rows.max(open.size().rows / 2)
    }

    /// Drops the solution, and the cuts that it does not touch.
    fn forget_idle_cuts(&self, open: &mut Open) {
        let fractions = self.fractions(open);
        if open.optimum.take().is_some() {
            open.added
                .retain(|added| added.left().is_none_or(|cut| self.tree.row(cut).violation(&fractions) > -TOLERANCE));
        }
    }

    fn solve_afresh(&mut self, open: &mut Open) -> Result<()> {
        if open.optimum.is_some() {
            open.cuts += 1;
            self.forget_idle_cuts(open);
        }
        open.optimum = self.relaxation.solve(self.rows(open).iter(), &mut self.simplex)?;
        self.argue(open);
        Ok(())
    }

    /// Raises the bound of a case to what its duals prove.
    fn argue(&mut self, open: &mut Open) {
        let Some(optimum) = &open.optimum else { return };
        let (tree, rows) = (&self.tree, self.rows(open));
        let own = self.relaxation.duals(optimum, &tree.program, &tree.loss, rows.iter()).into_iter().enumerate();
        let of_cuts = open.added.iter().zip(self.relaxation.added_duals(optimum));
        let duals = own.chain(of_cuts.filter_map(|(added, &dual)| Some((added.left()?, dual))));
        open.bound = open.bound.max(self.tree.argue(open.case, &duals.filter(|&(_, dual)| dual != 0.0).collect_vec()));
    }
}

impl Open {
    /// The least loss in fractions, without its constant.
    fn loss(&self) -> f64 {
        self.optimum.as_ref().map_or(f64::MAX, |optimum| optimum.solution.objective())
    }

    fn size(&self) -> Size {
        self.optimum.as_ref().map_or_else(Size::default, |optimum| optimum.size)
    }

    /// A copy of a solution takes less than solving does.
    fn bytes(&self) -> u64 {
        self.size().bytes() / 3 + size_of_val(&self.added[..]) as u64
    }

    /// Nothing more can be done for a case whose arithmetic has failed.
    fn unless_failed(self) -> (Self, bool) {
        let is_solved = self.optimum.is_some();
        (self, is_solved)
    }
}

/// 1 if it is the row's lower limit that is hard to meet, and -1 if it is the upper.
fn tight_side(row: &Row) -> i64 {
    let (least, most) = Form { terms: row.terms.clone(), constant: 0 }.range();
    match row.relation {
        Relation::AtLeast => 1,
        Relation::AtMost => -1,
        // Few of the terms hold at once, so the sum is seldom far from 0.
        Relation::Equal => {
            if row.bound > (least + most) / 12 {
                1
            } else {
                -1
            }
        }
    }
}

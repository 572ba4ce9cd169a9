//! Splits a count into rows: by the value of a sum, or by each move, end or cell.
//!
//! The sweep gives all rows at once. Any other engine shows its tours one by one.

use std::collections::BTreeMap;

use itertools::Itertools;
use num_bigint::BigUint;

use crate::{
    answer::{Row, Split},
    check,
    constraints::{Fact, Graph, Role, Weighing, reduce::Reduction},
    engines::sweep::{Plan, Totals},
    jobs::job::Job,
    problem::{Expression, Problem, Site, Vertex},
    runtime::{Attempt, Each, Error, Result, SplitBy, refuse},
};

/// A row here and in the answer, with a short count.
const BYTES_PER_ROW: u64 = 200;

/// The tours in each row that has any.
pub(in crate::jobs) type Rows = BTreeMap<Row, BigUint>;

#[derive(Clone, Debug)]
pub(in crate::jobs) enum Splitter {
    By(Expression),
    Each(Each),
}

impl Splitter {
    /// What the job's options ask for, unless the plain count already tells every row.
    pub fn of(job: &Job) -> Result<Option<Self>> {
        let (problem, Some(split)) = (&job.problem, &job.options.split) else { return Ok(None) };
        if job.options.up_to_symmetry {
            refuse!(
                "the tours of a class may differ in their sums and moves, so classes cannot be split: \
                 count those of one value with --require"
            );
        }
        Ok(match split {
            SplitBy::Sum(text) => Some(Self::By(problem.expression(text).map_err(|error| error.at("in the sum"))?)),
            SplitBy::Each(_) if job.options.shard.is_some() => {
                refuse!("--each takes no shard: it splits itself into passes where the memory is short")
            }
            SplitBy::Each(Each::End) if problem.is_closed() => None,
            SplitBy::Each(Each::Visit) if !problem.has_optional_cells() => None,
            &SplitBy::Each(each) => Some(Self::Each(each)),
        })
    }

    /// The rows that a tour belongs to.
    pub fn rows_of(&self, problem: &Problem, tour: &[Site]) -> Vec<Row> {
        match self {
            Self::By(sum) => vec![Row::Value(check::total(problem, sum, tour))],
            Self::Each(Each::Visit) => tour.iter().copied().map(Row::Cell).collect(),
            Self::Each(Each::End) => [tour[0], tour[tour.len() - 1]].into_iter().dedup().map(Row::Cell).collect(),
            Self::Each(Each::Move) => {
                let (is_directed, moves) = (problem.arcs().is_some(), tour.len() - usize::from(!problem.is_closed()));
                let row = |(&a, &b): (&Site, &Site)| Row::Move(if is_directed || a < b { (a, b) } else { (b, a) });
                tour.iter().circular_tuple_windows().take(moves).map(row).collect()
            }
        }
    }

    pub fn add(&self, problem: &Problem, tour: &[Site], rows: &mut Rows) {
        self.rows_of(problem, tour).into_iter().for_each(|row| *rows.entry(row).or_default() += 1u8);
    }

    /// As [`Job::plans_of`], for sweeps that give the rows.
    pub fn plans(
        &self,
        job: &mut Job,
        reductions: Vec<Reduction>,
        most_cost: f64,
    ) -> Result<Attempt<Vec<(Reduction, Plan)>>> {
        let Self::By(sum) = self else {
            let each = |(reduction, plan): (_, Plan)| (reduction, plan.counting_each_edge());
            return Ok(job.plans_of(reductions, most_cost)?.map(|plans| plans.into_iter().map(each).collect()));
        };
        let graph = job.graph()?;
        let Weighing { terms, constant } = Weighing::of(sum, &job.problem, &job.constraints, &job.budget)?;
        let plan = |reduction: Reduction| {
            let restated = |&(fact, weight): &(Fact, i64)| {
                let facts = reduction.restated(&graph, fact.mapped(|site| graph.vertex(site)));
                facts.into_iter().map(move |fact| (fact, weight))
            };
            let gauged = Weighing { terms: terms.iter().flat_map(restated).collect(), constant };
            Ok(Plan::with_sums(&graph, &reduction, Some(&gauged), most_cost, &job.budget)?
                .map(|plan| (reduction, plan)))
        };
        let plans =
            job.budget.monitor.time("planning", || reductions.into_iter().map(plan).collect::<Result<Option<_>>>())?;
        Ok(plans
            .map_or(Attempt::Declined("the problem with this sum is too wide for the sweep".into()), Attempt::Answered))
    }

    /// Adds the rows that the sweep of one of those plans has found.
    pub fn add_swept(&self, graph: &Graph, reduction: &Reduction, totals: Totals, rows: &mut Rows) {
        let mut add = |row, more: BigUint| {
            if more != BigUint::ZERO {
                *rows.entry(row).or_default() += more;
            }
        };
        let tours_with = |fact| -> BigUint {
            let edges = reduction.restated(graph, fact).into_iter().filter_map(|fact| match fact {
                Fact::Move(one) => reduction.route(one),
                Fact::At(cell, Role::End) => reduction.route((cell, reduction.hub())),
                _ => None,
            });
            edges.filter_map(|edge| totals.by_edge.get(&edge)).sum()
        };
        let ends = || graph.moves.vertices().map(|cell| tours_with(Fact::At(cell, Role::End)));
        let moves = || moves(graph).map(|edge| (edge, tours_with(Fact::Move(edge))));
        let cells = graph.moves.vertices().map(|cell| Row::Cell(graph.site(cell)));
        match self {
            Self::By(_) => totals.by_value.iter().for_each(|(&value, tours)| add(Row::Value(value), tours.clone())),
            Self::Each(Each::Move) => {
                moves().for_each(|((a, b), tours)| add(Row::Move((graph.site(a), graph.site(b))), tours))
            }
            Self::Each(Each::End) => cells.zip(ends()).for_each(|(row, tours)| add(row, tours)),
            // A cell of a tour has two moves, or one move and an end.
            Self::Each(Each::Visit) => {
                let mut twice = ends().collect_vec();
                moves().for_each(|((a, b), tours)| [a, b].into_iter().for_each(|cell| twice[cell as usize] += &tours));
                cells.zip(twice).for_each(|(row, twice)| add(row, twice / 2u8));
            }
        }
    }

    /// Fails unless the rows add up to what so many tours must give.
    pub fn check(&self, problem: &Problem, tours: &BigUint, rows: &Rows) -> Result<()> {
        let (cells, is_open) = (problem.cell_count(), usize::from(!problem.is_closed()));
        let rows_of = |length: usize| match self {
            Self::By(_) => 1,
            Self::Each(Each::Move) => length - is_open,
            Self::Each(Each::End) => length.min(2),
            Self::Each(Each::Visit) => length,
        };
        let (shortest, sum) = (if problem.has_optional_cells() { 1 } else { cells }, rows.values().sum::<BigUint>());
        match (tours * rows_of(shortest)..=tours * rows_of(cells)).contains(&sum) {
            true => Ok(()),
            false => Err(Error::Internal(format!("the rows of a count of {tours} add up to {sum}"))),
        }
    }
}

/// The arcs of a directed graph, or else each move with its lower vertex first.
fn moves(graph: &Graph) -> impl Iterator<Item = (Vertex, Vertex)> {
    let all = graph.moves.vertices().flat_map(|from| graph.moves.of(from).iter().map(move |&to| (from, to)));
    all.filter(|&(a, b)| graph.problem.arcs().map_or(a < b, |arcs| arcs.joins(graph.site(a), graph.site(b))))
}

/// The split of so many `tours` as an answer, in which each move or cell has a row even if no tour has it.
pub(super) fn answer(job: &mut Job, by: SplitBy, tours: &BigUint, mut rows: Rows) -> Result<Split> {
    let SplitBy::Each(each) = by else { return Ok(Split { by, rows: rows.into_iter().collect(), layout: None }) };
    let problem = job.problem.clone();
    let most_rows = if each == Each::Move { problem.geometry().most_arcs() } else { problem.cell_count() as u64 };
    job.budget.afford(most_rows.saturating_mul(BYTES_PER_ROW + tours.bits() / 8), "the rows of the count")?;
    let all = match each {
        Each::Move => {
            let graph = job.graph()?;
            moves(&graph).map(|(a, b)| Row::Move((graph.site(a), graph.site(b)))).sorted_unstable().collect_vec()
        }
        Each::End | Each::Visit => problem.sites().map(Row::Cell).collect(),
    };
    let usual = if each == Each::Visit && !problem.has_optional_cells() { tours.clone() } else { BigUint::ZERO };
    let rows = all.into_iter().map(|row| (row, rows.remove(&row).unwrap_or_else(|| usual.clone()))).collect();
    Ok(Split { by, rows, layout: Some(problem.layout().clone()) })
}

//! Weights from the subtour linear program of Dantzig, Fulkerson and Johnson (1954).
//!
//! Let each move be used to a fraction, with a sum of two at each cell, or at most two at an optional one. While a solution has a group
//! of cells with less than two across its border, ask for two there as well. If the solutions run
//! out, some weighted sum of the demands is absurd, and a second program finds a light one. Its
//! weights are rounded until the checker accepts them, so no floating-point number is trusted.

pub(super) mod one_trees;
mod plain;

use itertools::Itertools;
use microlp::{ComparisonOp, LinearExpr, OptimizationDirection::Minimize, Variable};
pub(crate) use plain::as_weights;

use crate::{
    answer::{Group, Reason, Weights},
    check::{self, Balance, Program, Row},
    constraints::Graph,
    engines::lp::{
        TOLERANCE,
        simplex::{Simplex, Size, Solved, comparison},
        thin_borders,
    },
    problem::{Problem, Relation, Site},
    runtime::{Budget, Error, Result, plural},
};

/// What it costs a reader, beside the 1 for a cell's weight: a group, each of its cells, and a move with a worth.
const COST_OF_GROUP: f64 = 1.0;
const COST_OF_MEMBER: f64 = 0.1;
const COST_OF_MOVE: f64 = 1.0;
/// Once no tour can exist, the weights are worth this many times the effort.
const EXTRA_EFFORT: u64 = 4;
/// The heaviest weight is rounded to each number up to this, and then to its doubles.
const SMALL_WEIGHT: i32 = 64;

/// Weights, or the cut or shortage that they come down to. `effort` bounds the simplex steps times
/// the size of the program.
pub(crate) fn by_weights(graph: &Graph, effort: u64, budget: &Budget) -> Result<Option<Reason>> {
    // The simplex method takes at least a step for each cell, so a large program cannot finish within the effort.
    if !graph.problem.needs_a_move() || graph.len() as u64 * graph.moves.arc_count() as u64 > effort {
        return Ok(None);
    }
    let mut relaxation = Program::core(&graph.problem, budget)?;
    let Some(groups) = refuting_groups(&mut relaxation, Simplex::new(effort, budget))? else { return Ok(None) };
    let Some(fractions) = lightest(&relaxation, &groups, Simplex::new(EXTRA_EFFORT * effort, budget))? else {
        return Ok(None);
    };
    let Some((weights, balance)) = rounded(graph, &groups, &fractions, budget)? else { return Ok(None) };
    let weighed = || Reason::weighed(&graph.problem, explained(&graph.problem, &weights, &balance), weights.clone());
    Ok(Some(plain::within(graph, &weights, budget)?.unwrap_or_else(weighed)))
}

/// Adds the rows of groups to the relaxation until it has no solution, if it comes to that.
fn refuting_groups(relaxation: &mut Program, mut simplex: Simplex) -> Result<Option<Vec<Vec<Site>>>> {
    let (mut program, problem) = (microlp::Problem::new(Minimize), relaxation.problem.clone());
    let variables = relaxation.variables.iter().map(|_| program.add_var(0.0, (0.0, 1.0))).collect_vec();
    let sum = |row: &Row| row.terms.iter().map(|&(variable, _)| (variables[variable], 1.0)).collect::<LinearExpr>();
    for row in &relaxation.rows {
        program.add_constraint(sum(row), comparison(row.relation), row.bound as f64);
    }
    let mut solved = simplex.solve(&program, size(relaxation))?;
    let (mut groups, mut candidates, as_group) = (Vec::new(), Vec::new(), check::grouping(&problem));
    loop {
        let optimum = match solved {
            Solved::Optimal(optimum) => optimum,
            Solved::Infeasible => return Ok(Some(groups)),
            Solved::Spent => return Ok(None),
        };
        let fractions = variables.iter().map(|&variable| optimum.solution[variable]).collect_vec();
        let next_broken = |candidates: &mut Vec<Vec<Site>>| {
            let mut rows = std::iter::from_fn(|| candidates.pop()).map(|group| (relaxation.border(&group), group));
            rows.find(|(row, _)| row.violation(&fractions) > TOLERANCE)
        };
        let mut broken = next_broken(&mut candidates);
        if broken.is_none() {
            candidates =
                thin_borders::find(relaxation, &fractions, |group| as_group(group).is_some(), &simplex.budget)?;
            broken = next_broken(&mut candidates);
        }
        let Some((row, group)) = broken else { return Ok(None) };
        solved = simplex.demand(optimum, sum(&row), row.terms.len(), row.bound as f64)?;
        relaxation.rows.push(row);
        groups.push(group);
    }
}

fn size(relaxation: &Program) -> Size {
    Size { rows: relaxation.rows.len() as u64, terms: relaxation.rows.iter().map(|row| row.terms.len() as u64).sum() }
}

/// A multiplier for each row, such that their sum is absurd and a reader has the least to add up.
fn lightest(relaxation: &Program, groups: &[Vec<Site>], mut simplex: Simplex) -> Result<Option<Vec<f64>>> {
    let mut program = microlp::Problem::new(Minimize);
    let (cells, first_group) = (relaxation.problem.cell_count(), relaxation.rows.len() - groups.len());
    let (mut worths, mut excess) = (vec![LinearExpr::empty(); relaxation.variables.len()], LinearExpr::empty());
    // A multiplier that may be negative is the difference of two terms.
    let mut multipliers: Vec<Vec<(Variable, f64)>> = Vec::new();
    for (index, row) in relaxation.rows.iter().enumerate() {
        let (cost, signs) = match index.checked_sub(first_group) {
            Some(group) => (COST_OF_GROUP + COST_OF_MEMBER * groups[group].len() as f64, &[1.0][..]),
            None if row.relation == Relation::AtMost => (1.0, &[-1.0][..]),
            None => (if index < cells { 1.0 } else { 0.0 }, &[1.0, -1.0][..]),
        };
        let terms = signs.iter().map(|&sign| (program.add_var(cost, (0.0, f64::INFINITY)), sign)).collect_vec();
        for &(term, sign) in &terms {
            excess.add(term, sign * row.bound as f64);
            row.terms.iter().for_each(|&(variable, _)| worths[variable].add(term, sign));
        }
        multipliers.push(terms);
    }
    for mut worth in worths {
        let available = program.add_var(COST_OF_MOVE, (0.0, f64::INFINITY));
        worth.add(available, -1.0);
        excess.add(available, -1.0);
        program.add_constraint(worth, ComparisonOp::Le, 0.0);
    }
    program.add_constraint(excess, ComparisonOp::Ge, 1.0);
    let Solved::Optimal(optimum) = simplex.solve(&program, size(relaxation))? else { return Ok(None) };
    let value = |terms: &Vec<(Variable, f64)>| terms.iter().map(|&(term, sign)| sign * optimum.solution[term]).sum();
    Ok(Some(multipliers[..cells].iter().chain(&multipliers[first_group..]).map(value).collect()))
}

/// The smallest whole numbers that the checker accepts, in about the proportion of the `fractions`.
/// Those are the weights of the cells, and then of the groups.
fn rounded(
    graph: &Graph,
    groups: &[Vec<Site>],
    fractions: &[f64],
    budget: &Budget,
) -> Result<Option<(Weights, Balance)>> {
    let largest = fractions.iter().fold(TOLERANCE, |largest, fraction| fraction.abs().max(largest));
    for heaviest in (1..SMALL_WEIGHT).chain(std::iter::successors(Some(SMALL_WEIGHT), |weight| weight.checked_mul(2))) {
        budget.check()?;
        let mut whole = fractions.iter().map(|fraction| (fraction / largest * f64::from(heaviest)).round() as i32);
        let cells = graph.problem.sites().zip(whole.by_ref()).filter(|&(_, weight)| weight != 0).collect();
        let groups = groups.iter().zip(whole).filter(|&(_, weight)| weight > 0).sorted();
        let group = |(cells, weight): (&Vec<_>, i32)| Group { weight: weight as u32, sites: cells.clone() };
        let weights = Weights { cells, groups: groups.map(group).collect() };
        match check::weights(&graph.problem, &weights, budget) {
            Err(Error::Rejected(_)) => {}
            balance => return Ok(Some((weights, balance?))),
        }
    }
    Ok(None)
}

fn explained(problem: &Problem, weights: &Weights, &Balance { needed, spared, available }: &Balance) -> String {
    let (cell, cells) = problem.layout().nouns();
    let (groups, of_groups, at_groups) = match weights.groups.len() {
        0 => Default::default(),
        count => (
            format!(" and to {} of {cells}", plural(count, "group")),
            ", plus the weight of each group that it enters or leaves",
            " and must enter and leave each group",
        ),
    };
    let weighed = format!("{} {}", weights.cells.len(), if weights.cells.len() == 1 { cell } else { cells });
    let ends = match problem.is_closed() {
        true => String::new(),
        false => format!(
            " Each of its two ends saves one of those moves, which takes off at most {spared} and leaves {}.",
            needed - spared
        ),
    };
    let optional = match problem.has_optional_cells() {
        true => format!(" An optional {cell} may have fewer, but none of those weighs more than 0."),
        false => String::new(),
    };
    let has_forced = !problem.forced_moves().is_empty();
    let supply = match (has_forced, available) {
        (true, _) => format!("the given moves and all others that are worth more than 0 add up to only {available}"),
        (false, 0) => "no move is worth more than 0".into(),
        (false, _) => format!("all the moves that are worth more than 0 add up to only {available}"),
    };
    format!(
        "Give weights to {weighed}{groups}. Let a move be worth the weights of its two {cells}{of_groups}. \
         A tour has two moves at each {cell}{at_groups}, so its moves are worth at least twice the sum of \
         the weights, which makes {needed}.{optional}{ends} But {supply}."
    )
}

//! Works out the bound that some evidence proves. The arguments that hold for any sum are here, and those about length are
//! in `length`.

use itertools::Itertools;

use super::{Program, best_path, length, tour::distinct_cells};
use crate::{
    answer::{Bound, BoundKind, Duals},
    problem::{Angle, Expression, Feature, Measure, Objective, Problem, Site},
    runtime::{Budget, Result, reject},
};

const BYTES_PER_SITE: u64 = 56;

/// The bound that the evidence proves, whatever it claims. A search leaves no evidence.
pub(crate) fn bound(objective: &Objective, evidence: &Bound, budget: &Budget) -> Result<Option<i64>> {
    let (problem, loss) = (&objective.problem, objective.as_loss());
    distinct_cells(problem, &evidence.sites)?;
    let least = match (evidence.kind, &evidence.duals) {
        (BoundKind::Search, _) => return Ok(None),
        (BoundKind::Trivial, _) => by_terms(problem, &loss),
        (BoundKind::Corners, _) => by_cells(objective, loss, budget)?,
        (BoundKind::Acyclic, _) => match best_path(objective, budget)? {
            Some((_, value)) => objective.loss(value),
            None => reject!("the moves have a cycle, or the sum counts angles or crossings"),
        },
        (BoundKind::Duals, None) => reject!("unproven: the bound gives no duals"),
        (BoundKind::Duals, Some(duals)) if objective.is_length() => {
            let most = (-by_duals(problem, &loss, duals, budget)?).clamp(0, problem.cell_count() as i64);
            -(length::rounded_to_parity(problem, most as usize, budget)? as i64)
        }
        (BoundKind::Duals, Some(duals)) if !objective.counts_changes_of_step => {
            by_duals(problem, &loss, duals, budget)?
        }
        _ if objective.is_length() => -(length::most(problem, evidence, budget)? as i64),
        _ => reject!("this kind of bound says nothing about the goal {}", objective.goal.name()),
    };
    Ok(Some(objective.loss(least)))
}

/// Each count lies between 0 and the most that its cells have room for.
fn by_terms(problem: &Problem, loss: &Expression) -> i64 {
    let (cells, free_ends) = (problem.cell_count() as i64, if problem.is_closed() { 0 } else { 2 });
    let most = |measure: &Measure| match measure {
        Measure::Of(Feature::End, region) => region.len(problem.geometry()).min(free_ends) as i64,
        Measure::Of(Feature::Border, region) => cells.min(2 * region.len(problem.geometry()) as i64),
        Measure::Of(_, region) => region.len(problem.geometry()) as i64,
        Measure::Moves(moves) => cells.min(moves.len() as i64),
        Measure::Crossings => cells * (cells - 1) / 2,
    };
    let gains =
        loss.terms.iter().filter(|term| term.0 < 0).map(|(factor, measure)| factor.saturating_mul(most(measure)));
    gains.fold(loss.constant, i64::saturating_add).max(-i64::MAX)
}

/// What a sum adds at one cell, by the way that the tour passes it. A skipped cell adds nothing.
#[derive(Clone, Copy, Default)]
struct Ways {
    end: i64,
    angles: [i64; Angle::ALL.len()],
}

/// Each cell adds at least what the best way through it does, unless the tour ends there. So it must turn wherever no two
/// moves are in line.
fn by_cells(objective: &Objective, mut loss: Expression, budget: &Budget) -> Result<i64> {
    let (problem, geometry) = (&objective.problem, objective.problem.geometry());
    budget.afford(BYTES_PER_SITE * problem.layout().site_count() as u64, "checking the bound")?;
    let mut ways = vec![Ways::default(); problem.layout().site_count()];
    let is_at_cells = |term: &mut (i64, Measure)| matches!(term.1, Measure::Of(feature, _) if ![Feature::Inside, Feature::Border].contains(&feature));
    for (factor, measure) in loss.terms.extract_if(.., is_at_cells) {
        let Measure::Of(feature, region) = measure else { continue };
        let angles = if feature == Feature::Visit { &Angle::ALL } else { feature.angles() };
        budget.check()?;
        for site in region.sites(geometry) {
            ways[site as usize].end += if feature.angles().is_empty() { factor } else { 0 };
            angles.iter().for_each(|&angle| ways[site as usize].angles[angle as usize] += factor);
        }
    }
    let (angle, is_same_step) = (geometry.angles(), geometry.straightness());
    let angle = |from: Site, via: Site, to: Site| match objective.counts_changes_of_step {
        true if is_same_step(from, via, to) => Angle::Straight,
        true => Angle::Right,
        false => angle(from, via, to),
    };
    let (is_required, ends) = (problem.requiredness(), problem.fixed_ends());
    let (mut total, mut savings, mut around) = (by_terms(problem, &loss), Vec::new(), Vec::new());
    for site in problem.sites() {
        let Ways { end, angles } = ways[site as usize];
        around.clear();
        problem.for_each_neighbour(site, |next| around.push(next));
        // No tour passes through a cell with fewer than two moves, so any weight is true of it.
        let (ideal, mut least) = angles.into_iter().minmax().into_option().unwrap_or_default();
        for (turn, [&from, &to]) in around.iter().array_combinations().enumerate() {
            budget.poll(site as usize + turn)?;
            least = least.min(angles[angle(from, site, to) as usize]);
            if least == ideal {
                break;
            }
        }
        let least = if is_required(site) { least } else { least.min(0) };
        total = total.saturating_add(if ends.contains(&site) { end } else { least });
        savings.extend((end < least && !ends.contains(&site)).then_some(least - end));
    }
    Ok(savings.into_iter().k_largest(problem.free_end_count()).fold(total, i64::saturating_sub).max(-i64::MAX))
}

fn by_duals(problem: &Problem, loss: &Expression, duals: &Duals, budget: &Budget) -> Result<i64> {
    let program = Program::of(problem, Some(loss), budget)?;
    let cuts = program.rows_of(&duals.cuts, budget)?;
    let rows = program.rows.len() + cuts.len();
    if duals.factors.len() != rows {
        reject!("the bound has {} factors, and this problem's program has {rows} rows", duals.factors.len());
    }
    let multiples = program.rows.iter().chain(&cuts).zip(duals.factors.iter().copied());
    program.loss.bound(program.variables.len(), duals.scale, multiples, &[])
}

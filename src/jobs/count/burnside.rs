//! Counts the classes of tours without looking at one.
//!
//! By Burnside's lemma, the number of classes is the mean, over all symmetries, of the tours that the
//! symmetry leaves as they are. For the identity that is the plain count. For the others it is a count
//! of symmetric tours, on a board of half the size or less.

use itertools::Itertools;
use num_bigint::BigUint;

use super::counter::{Counter, Tally};
use crate::{
    constraints::{Circuit, Cover, Symmetries, orbit, reduce::Reduction},
    engines::{search::Brancher, sweep::count_cycles},
    jobs::job::Job,
    problem::Vertex,
    runtime::{Attempt, Engine, Error, Result, Shard, answered},
};

/// Each tour must be one cycle of the problem's own circuit, so that a symmetry of one is a symmetry of the other.
pub(super) fn is_for(job: &Job) -> bool {
    matches!(job.options.engine, Engine::Auto | Engine::Sweep) && job.constraints.are_within(Circuit::KINDS)
}

pub(super) fn count(counter: &mut Counter, symmetries: &Symmetries) -> Result<Tally> {
    let Tally { number: mut sum, engine, .. } = counter.count()?;
    let (graph, mut order) = (counter.job.graph()?, 1);
    for (image, of_its_kind) in symmetries.kinds(&counter.job.budget)? {
        sum += unchanged_by(&mut counter.job, graph.mapped(image))? * of_its_kind;
        order += of_its_kind;
    }
    if &sum % order != BigUint::ZERO {
        return Err(Error::Internal(format!("{order} symmetries leave {sum} tours as they are, which is no multiple")));
    }
    Ok(Tally::plain(sum / order, engine))
}

/// The tours that a map of the cells leaves as they are.
fn unchanged_by(job: &mut Job, image: Vec<Vertex>) -> Result<BigUint> {
    let circuit = job.circuit()?;
    let whole = circuit.with_its_hub(image.clone());
    let orbit_sizes = circuit.moves.vertices().map(|vertex| orbit(&whole, vertex).count());
    // A symmetry either reverses a cycle, and so swaps the vertices in twos but for a few that stay, or slides
    // it along itself, and so gives all orbits one size. With any other sizes it leaves no cycle as it is.
    let swept = match orbit_sizes.sorted().dedup().collect_vec()[..] {
        [1, 2] | [2] | [4] => by_folding(job, &circuit, image)?.answer(),
        [_] => None,
        _ => Some(BigUint::ZERO),
    };
    swept.map_or_else(|| by_branching(job, &circuit, whole), Ok)
}

fn by_folding(job: &mut Job, circuit: &Circuit, image: Vec<Vertex>) -> Result<Attempt<BigUint>> {
    let reductions = answered!(Reduction::folded(circuit, image, &job.budget)?);
    let plans = answered!(job.plans_of(reductions, f64::INFINITY)?);
    let counts = plans.iter().map(|(_, plan)| count_cycles(plan, Shard::WHOLE, job.options.threads, &job.budget));
    counts.sum::<Result<_>>().map(Attempt::Answered)
}

/// Counts one by one where no folded board can be swept, as with a turn by a third or a sixth. Such
/// symmetric tours are few: about the cube root of all, or fewer.
fn by_branching(job: &Job, circuit: &Circuit, image: Vec<Vertex>) -> Result<BigUint> {
    let (order, guide) = (circuit.moves.vertices().collect(), Cover::empty(circuit.len()));
    let (mut search, mut found) = (Brancher::new(circuit, order, guide, &job.budget)?.symmetric_under(image), 0u64);
    while search.next_cycle(u64::MAX, &job.budget)?.or_give_up()?.is_some() {
        found += 1;
    }
    Ok(found.into())
}

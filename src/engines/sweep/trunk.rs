//! Shares one sweep among boards that differ only in their length.
//!
//! Swept along that side, a shorter board has the same stages as the longest until its end comes in sight.
//! The sweep of the longest is the *trunk*. Each shorter board forks off it, and runs only its last stages.

use num_bigint::BigUint;

use super::{
    layer::Layer, line::Line, pairing::Pairing, plan::Plan, run::Sweep, stage::Stage, step::Wanted, tree::in_a_line,
};
use crate::{
    constraints::{Circuit, Graph, reduce::Reduction},
    runtime::{Budget, Result, host::on_threads},
};

/// A board joins the trunk unless a sweep of its own, in another direction, is cheaper by this factor.
const MOST_DETOUR: f64 = 4.0;

pub(crate) struct Trunk {
    plan: Plan,
    /// The number of stages that have run.
    done: usize,
    layer: AnyLayer,
}

enum AnyLayer {
    Narrow(Layer<u64>),
    Wide(Layer<u128>),
}

impl Plan {
    /// The sweep of a board along an axis, unless that is the wrong way to sweep it. The reduction must be direct.
    pub fn along(axis: usize, graph: &Graph, reduction: &Reduction, budget: &Budget) -> Result<Option<Self>> {
        // The circuit is not simplified, since that could reach from a board's far end into the shared stages.
        let (circuit, coordinate): (&Circuit, _) = (&reduction.circuit, graph.problem.layout().coordinate(axis));
        let order = reduction.sorted_by(graph, circuit.cell_count(), |cell| coordinate(graph.site(cell)));
        let Some(plan) = Self::new(in_a_line(order), circuit, &|_, _| [1, 0], false, budget)? else { return Ok(None) };
        Ok((plan.cost <= MOST_DETOUR * Line::plain(graph, reduction, circuit, budget)?.cost).then_some(plan))
    }
}

impl Trunk {
    pub fn new(plan: Plan) -> Self {
        let layer =
            if plan.slots <= u64::SLOTS { AnyLayer::Narrow(Layer::first()) } else { AnyLayer::Wide(Layer::first()) };
        Self { plan, done: 0, layer }
    }

    /// The cycles of a board that is no longer than the trunk's, unless the trunk has passed its fork.
    /// After an error, the trunk is of no further use.
    pub fn count(&mut self, board: &Plan, threads: usize, budget: &Budget) -> Result<Option<BigUint>> {
        let (trunk, own) = (&self.plan.branches[0].stages, &board.branches[0].stages);
        let fork = trunk.iter().zip(own).take_while(|(trunk, own)| trunk.stands_in_for(own)).count();
        if fork < self.done || board.slots > self.plan.slots {
            return Ok(None);
        }
        let stages = [&trunk[std::mem::replace(&mut self.done, fork)..fork], &own[fork..]];
        let count = budget.monitor.time("sweeping", || match &mut self.layer {
            AnyLayer::Narrow(layer) => advance(layer, board, stages, threads, budget),
            AnyLayer::Wide(layer) => advance(layer, board, stages, threads, budget),
        });
        count.map(Some)
    }
}

/// Takes the layer through the shared stages, and counts what the board's own stages make of it.
fn advance<P: Pairing>(
    layer: &mut Layer<P>,
    board: &Plan,
    [shared, own]: [&[Stage]; 2],
    threads: usize,
    budget: &Budget,
) -> Result<BigUint> {
    on_threads(threads, |threads| {
        let mut sweep = Sweep::new(board, Wanted::EveryCycle, threads, budget);
        sweep.done = board.stage_count() - shared.len() - own.len();
        *layer = sweep.settle(std::mem::replace(layer, Layer::first()), shared)?;
        sweep.bytes_aside = layer.bytes();
        Ok(sweep.settle(layer.clone(), own)?.total())
    })
}

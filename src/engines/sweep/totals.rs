//! What a count reads off its sweep.

use std::{collections::BTreeMap, ops::AddAssign};

use num_bigint::BigUint;

use super::{backward, close, layer::number, pairing::Pairing, run::Sweep};
use crate::{constraints::reduce::Route, runtime::Result};

/// The number of cycles, and how they are split where the plan asks for that.
#[derive(Default)]
pub(crate) struct Totals {
    pub cycles: BigUint,
    /// Those with each value of the sum that is gauged.
    pub by_value: BTreeMap<i64, BigUint>,
    /// Those that use each edge, by each of its ways.
    pub by_edge: BTreeMap<Route, BigUint>,
}

impl AddAssign for Totals {
    fn add_assign(&mut self, other: Self) {
        self.cycles += other.cycles;
        other.by_value.into_iter().for_each(|(value, more)| *self.by_value.entry(value).or_default() += more);
        other.by_edge.into_iter().for_each(|(edge, more)| *self.by_edge.entry(edge).or_default() += more);
    }
}

impl<P: Pairing> Sweep<'_, P> {
    pub fn totals(&mut self) -> Result<Totals> {
        let (plan, budget) = (self.plan, self.budget);
        if plan.counts_each_edge {
            (self.kept, self.keeps_one_in) = (Some(Vec::new()), backward::stages_per_kept_layer(plan));
        }
        let (last, mut totals) = (self.run()?.or_give_up()?, Totals::default());
        totals.cycles = match &plan.seam {
            Some(seam) => {
                budget.monitor.time("joining the halves", || close::cycles(&last, seam, self.threads, budget))?
            }
            None => last.total(),
        };
        if let Some(gauge) = plan.sums.as_ref().and_then(|sums| sums.gauge) {
            for (states, counts) in last.occupied().map(|(index, _)| last.states(index)) {
                for (&state, count) in states.iter().zip(counts.chunks_exact(last.limbs)) {
                    *totals.by_value.entry(gauge.read(state)).or_default() += number(count);
                }
            }
        }
        if plan.counts_each_edge && last.state_count() > 0 {
            totals.by_edge = budget.monitor.time("sweeping back", || backward::cycles_by_edge(self, &last))?;
        }
        Ok(totals)
    }
}

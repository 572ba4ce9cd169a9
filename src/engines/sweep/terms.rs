//! Plans the running `sums`: the stage at which each term is known, each sum's windows, and its bits in a state.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::{
    cost::Weight,
    pairing::Word,
    slots::{Pattern, one},
    stage::{Choice, SKIP, Stage},
    sums::{Effect, Field, Range, Sums, Update, is_within},
    wide::U256,
};
use crate::{
    constraints::{Fact, Linear, Role, SideConstraints, range_of},
    engines::frontier::share_slots,
    problem::{Move, Vertex},
    runtime::{Budget, Result},
};

/// A term in the lists of the planning.
const BYTES_PER_TERM: usize = 160;
/// A rough guess at how much a remembered move multiplies the states.
const WEIGHT_OF_A_MOVE: Weight = 3;

/// When a fact holds, in the sweep's terms.
#[derive(Clone, Copy)]
struct Event {
    stage: usize,
    /// The bits that the choice of that stage must have `taken`.
    taken: Pattern,
    /// A move that an earlier stage must have taken.
    earlier: Option<Memo>,
}

/// A remembered move, and the vertex that it shares with the later move, if that is why it is remembered.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Memo {
    stage: usize,
    taken: Pattern,
    shared: Option<Vertex>,
}

/// The order of the sweep, to look facts up in.
struct Timetable<'a> {
    stages: &'a [Stage],
    stage_of: Vec<usize>,
}

impl<'a> Timetable<'a> {
    fn new(stages: &'a [Stage]) -> Self {
        let mut stage_of = vec![0; stages.len()];
        stages.iter().enumerate().for_each(|(index, stage)| stage_of[stage.vertex as usize] = index);
        Self { stages, stage_of }
    }

    /// `None` if the fact never holds, since the circuit lacks one of its moves.
    fn event(&self, fact: Fact) -> Option<Event> {
        match fact {
            Fact::At(cell, Role::Skipped) => {
                Some(Event { stage: self.stage_of[cell as usize], taken: SKIP, earlier: None })
            }
            // The hub is the last vertex.
            Fact::At(cell, Role::End) => self.of_move((cell, self.stages.len() as Vertex - 1)),
            Fact::At(cell, Role::Wedge(a, b)) => self.of_pair([(a, cell), (cell, b)]),
            Fact::Move(one) => self.of_move(one),
            Fact::Pair(one, other) => self.of_pair([one, other]),
        }
    }

    fn of_move(&self, (a, b): Move) -> Option<Event> {
        let (stage, far) = (self.stage_of[a as usize], b).min((self.stage_of[b as usize], a));
        let next = self.stages[stage].neighbours.iter().find(|next| next.vertex == far)?;
        Some(Event { stage, taken: one(next.slot), earlier: None })
    }

    fn of_pair(&self, [(a, b), (c, d)]: [Move; 2]) -> Option<Event> {
        let (one, other) = (self.of_move((a, b))?, self.of_move((c, d))?);
        let (first, last) = if one.stage < other.stage { (one, other) } else { (other, one) };
        let shared = [a, b].into_iter().find(|&end| end == c || end == d);
        Some(match first.stage == last.stage {
            true => Event { taken: first.taken | last.taken, ..last },
            false => Event { earlier: Some(Memo { stage: first.stage, taken: first.taken, shared }), ..last },
        })
    }
}

/// A sum as the sweep meets it: each stage at which it has terms, with its field there and those terms.
struct Running(Vec<(usize, Field, Vec<Term>)>);

/// An event and its weight.
type Term = (Event, i64);

/// The terms of a sum at one stage.
#[derive(Default)]
struct Batch {
    terms: Vec<Term>,
    /// The least and the most that they add.
    adds: Range,
    /// The same for the groups of terms that end here. A group may span stages, and adds only once.
    ending: Range,
}

impl Running {
    fn new(sum: &Linear, timetable: &Timetable) -> Self {
        let batches = batches(sum, timetable);
        let mut to_come = batches.values().fold((0, 0), |all, batch| plus(all, batch.ending));
        let mut kept = (0, 0);
        let with_its_field = |(stage, batch): (usize, Batch)| {
            to_come = plus(to_come, (-batch.ending.0, -batch.ending.1));
            let (reach, old_base) = (plus(kept, batch.adds), kept.0);
            let window = (reach.0.max(sum.least - to_come.1), reach.1.min(sum.most - to_come.0));
            let safe = (window.0.max(sum.least - to_come.0), window.1.min(sum.most - to_come.1));
            let usual = if safe.0 == window.0 { safe.1 } else { safe.0 };
            let ends = [window.0, window.1].map(|end| if is_within(end, safe) { usual } else { end });
            kept = (ends[0], ends[1].max(ends[0]));
            (stage, Field { shift: 0, mask: 0, old_base, window, safe, usual, kept }, batch.terms)
        };
        Self(batches.into_iter().map(with_its_field).collect())
    }

    fn bits(&self) -> usize {
        self.0.iter().map(|(_, field, _)| field.bits()).max().unwrap_or(0)
    }
}

impl Field {
    fn bits(&self) -> usize {
        (u64::BITS - self.kept.1.abs_diff(self.kept.0).leading_zeros()) as usize
    }
}

fn plus(one: Range, other: Range) -> Range {
    (one.0 + other.0, one.1 + other.1)
}

/// By stage. A sum without terms is checked at the first.
fn batches(sum: &Linear, timetable: &Timetable) -> BTreeMap<usize, Batch> {
    let (mut batches, mut moves) = (BTreeMap::<usize, Batch>::new(), Vec::new());
    for group in sum.groups() {
        let terms = group.iter().filter_map(|&(fact, weight)| Some((timetable.event(fact)?, weight))).collect_vec();
        terms.iter().for_each(|&term| batches.entry(term.0.stage).or_default().terms.push(term));
        if let (&[(Fact::Move(_), _)], &[(event, weight)]) = (group, &terms[..]) {
            moves.push((event.stage, weight));
            continue;
        }
        let stages = terms.iter().map(|term| term.0.stage).sorted().dedup().collect_vec();
        for stage in &stages {
            let batch = batches.entry(*stage).or_default();
            batch.adds = plus(batch.adds, range_of(group));
            if Some(stage) == stages.last() {
                batch.ending = plus(batch.ending, range_of(group));
            }
        }
    }
    moves.sort_unstable();
    // A stage takes at most two moves.
    for together in moves.chunk_by(|one, other| one.0 == other.0) {
        let weights = together.iter().map(|&(_, weight)| weight);
        let range = (weights.clone().take(2).map(|w| w.min(0)).sum(), weights.rev().take(2).map(|w| w.max(0)).sum());
        let batch = batches.entry(together[0].0).or_default();
        (batch.adds, batch.ending) = (plus(batch.adds, range), plus(batch.ending, range));
    }
    if batches.is_empty() {
        batches.insert(0, Batch::default());
    }
    batches
}

impl Sums {
    /// `None` if they do not fit in the widest word beside so many slots. It drops the choices that break a conflict
    /// by themselves, so that the look ahead knows of those.
    pub fn new(side: &SideConstraints, stages: &mut [Stage], slots: usize, budget: &Budget) -> Result<Option<Self>> {
        let terms = side.conflicts.len() + side.sums.iter().map(|sum| sum.terms.len() + 1).sum::<usize>();
        let mut bytes = terms * BYTES_PER_TERM;
        budget.afford(bytes as u64, "the plan of the sweep")?;
        let timetable = Timetable::new(stages);
        let running = |sum| budget.check().map(|()| Running::new(sum, &timetable));
        let sums: Vec<Running> = side.sums.iter().map(running).try_collect()?;
        let conflicts = side.conflicts.iter().filter_map(|&pair| timetable.of_pair(pair)).collect_vec();
        let Some(layout) = Layout::new(&sums, &conflicts, slots) else { return Ok(None) };
        for conflict in conflicts.iter().filter(|conflict| conflict.earlier.is_none()) {
            stages[conflict.stage].choices.retain(|choice| !conflict.follows_from(choice));
        }
        let blank = |stage: &Stage| Update {
            effects: stage.choices.iter().map(|_| Effect::default()).collect(),
            ..Update::default()
        };
        let touched = sums.iter().flat_map(|sum| &sum.0).map(|&(stage, ..)| stages[stage].choices.len() * 32);
        bytes += touched.chain(stages.iter().map(|stage| stage.choices.len() * size_of::<Effect>())).sum::<usize>();
        budget.afford(bytes as u64, "the plan of the sweep")?;
        let mut all = Self {
            stages: stages.iter().map(blank).collect(),
            word: layout.word,
            bits: !U256::ZERO << layout.first_bit,
        };
        for (sum, &shift) in sums.iter().zip(&layout.shifts) {
            budget.check()?;
            all.add_sum(sum, shift, &layout, stages);
        }
        for (&memo, &(bit, last)) in &layout.memos {
            all.add_memo(memo, U256::ONE << bit, last, stages);
        }
        for conflict in &conflicts {
            let bit = conflict.earlier.map_or(U256::ZERO, |memo| U256::ONE << layout.memos[&memo].0);
            all.effects_of(conflict, stages).for_each(|effect| effect.barred |= bit);
        }
        Ok(Some(all))
    }

    fn effects_of<'a>(&'a mut self, event: &'a Event, stages: &'a [Stage]) -> impl Iterator<Item = &'a mut Effect> {
        let effects = self.stages[event.stage].effects.iter_mut().zip(&stages[event.stage].choices);
        effects.filter(|(_, choice)| event.follows_from(choice)).map(|(effect, _)| effect)
    }

    fn add_sum(&mut self, sum: &Running, shift: u8, layout: &Layout, stages: &[Stage]) {
        let (mask, mut terms_so_far) = (u64::MAX.unbounded_shr(u64::BITS - sum.bits() as u32), 0);
        for (index, (stage, field, terms)) in sum.0.iter().enumerate() {
            let (update, mask) = (&mut self.stages[*stage], if index == 0 { 0 } else { mask });
            update.fields.push(Field { shift, mask, ..*field });
            update.cleared |= U256::from(mask) << shift;
            update.effects.iter_mut().for_each(|effect| effect.terms.push(Default::default()));
            for (event, weight) in terms {
                for (certain, remembered) in self.effects_of(event, stages).filter_map(|effect| effect.terms.last_mut())
                {
                    match event.earlier {
                        None => *certain += weight,
                        Some(memo) => remembered.push((layout.memos[&memo].0, *weight)),
                    }
                }
            }
            // Large weights leave most totals of a window out, and few totals go with any one pattern.
            terms_so_far += terms.len() as u64;
            let weight = 5 * (field.kept.1.abs_diff(field.kept.0).min(terms_so_far) + 1).ilog2() as Weight;
            let until = sum.0.get(index + 1).filter(|_| weight > 0).map_or(*stage, |next| next.0);
            self.stages[*stage..until].iter_mut().for_each(|update| update.weight += weight);
        }
    }

    fn add_memo(&mut self, Memo { stage, taken, shared }: Memo, bit: U256, last: usize, stages: &[Stage]) {
        self.effects_of(&Event { stage, taken, earlier: None }, stages).for_each(|effect| effect.remembered |= bit);
        self.stages[last].cleared |= bit;
        for (update, stage) in self.stages[stage..last].iter_mut().zip(&stages[stage..]) {
            update.weight += WEIGHT_OF_A_MOVE;
            let reached = stage.neighbours.iter().find(|next| Some(next.vertex) == shared);
            update.cleared_if_full.extend(reached.map(|next| (next.slot, bit)));
        }
    }
}

impl Event {
    fn follows_from(&self, choice: &Choice) -> bool {
        choice.taken & self.taken == self.taken
    }
}

/// Where a state keeps what.
struct Layout {
    word: Word,
    first_bit: u8,
    /// The lowest bit of each sum.
    shifts: Vec<u8>,
    /// The bit of each remembered move, and the last stage that reads it.
    memos: BTreeMap<Memo, (u8, usize)>,
}

impl Layout {
    fn new(sums: &[Running], conflicts: &[Event], slots: usize) -> Option<Self> {
        let terms = sums.iter().flat_map(|sum| &sum.0).flat_map(|(.., terms)| terms).map(|term| &term.0);
        let mut last_reads = BTreeMap::new();
        for (memo, stage) in terms.chain(conflicts).filter_map(|event| Some((event.earlier?, event.stage))) {
            last_reads.entry(memo).and_modify(|last| *last = stage.max(*last)).or_insert(stage);
        }
        // A stage reads the old state and writes a new one, so the last stage to read some bits may reuse them.
        let span = |first: usize, last: usize| first as u32..=last.saturating_sub(1) as u32;
        let of_sums = sums.iter().map(|sum| (span(sum.0[0].0, sum.0[sum.0.len() - 1].0), sum.bits()));
        let things = of_sums.chain(last_reads.iter().map(|(memo, &last)| (span(memo.stage, last), 1))).collect_vec();
        let (places, width) = share_slots(&things, 8 * size_of::<U256>())?;
        let (word, first_bit) = Word::holding(slots, width)?;
        let bit =
            |(place, &(_, bits)): (u32, &(_, usize))| if bits == 0 { 0 } else { (first_bit + place as usize) as u8 };
        let mut shifts = places.into_iter().zip(&things).map(bit).collect_vec();
        let memos =
            last_reads.into_iter().zip(shifts.split_off(sums.len())).map(|((memo, last), bit)| (memo, (bit, last)));
        Some(Self { word, first_bit: first_bit as u8, shifts, memos: memos.collect() })
    }
}

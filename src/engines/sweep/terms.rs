//! Plans the running `sums`: the stage at which each term is known, each sum's windows, and its bits in a state.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::{
    cost::Weight,
    labels::Labels,
    pairing::Word,
    slots::{ONES, Pattern, Slot, one},
    stage::{Choice, SKIP, Stage},
    sums::{Effect, Field, Gauge, Range, Sums, Update, is_within},
    wide::U256,
};
use crate::{
    constraints::{
        Fact, Linear, Role, SideConstraints, Weighing, range_of,
        reduce::{Reduction, Route},
    },
    engines::frontier::share_slots,
    problem::{Move, Vertex},
    runtime::{Budget, Result},
};

/// A term in the lists of the planning.
const BYTES_PER_TERM: usize = 160;
/// A rough guess at how much a remembered move multiplies the states.
const WEIGHT_OF_A_MOVE: Weight = 3;
/// The same for the labels of waypoints. A few waypoints multiply them about that much, and many rule most of them out.
const WEIGHT_OF_LABELS: Weight = 20;

/// When a fact holds, in the sweep's terms.
#[derive(Clone, Copy)]
struct Event {
    stage: usize,
    /// The bits that the choice of that stage must have `taken`, and the `ways` of those edges.
    taken: Pattern,
    ways: Pattern,
    /// A move that an earlier stage must have taken.
    earlier: Option<Memo>,
}

/// A bit that a state keeps about the move which that stage takes by that digit.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Memo {
    stage: usize,
    taken: Pattern,
    ways: Pattern,
    /// Whether it says that the move is barred. Otherwise it says that the move was used.
    is_a_bar: bool,
    /// The bit is read only when these vertices get a further edge.
    read_at: [Option<Vertex>; 2],
}

/// Two moves in conflict: the event of the earlier, and the bit that then bars the later.
type Conflict = (Event, Memo);

/// The order of the sweep, to look facts up in.
struct Timetable<'a> {
    stages: &'a [Stage],
    reduction: &'a Reduction,
    stage_of: Vec<usize>,
    /// The stage at which each vertex joins the frontier, if it does, and its slot.
    entry_of: Vec<Option<(usize, Slot)>>,
}

impl<'a> Timetable<'a> {
    fn new(stages: &'a [Stage], reduction: &'a Reduction) -> Self {
        let (mut stage_of, mut entry_of) = (vec![0; stages.len()], vec![None; stages.len()]);
        for (index, stage) in stages.iter().enumerate().rev() {
            stage_of[stage.vertex as usize] = index;
            stage.neighbours.iter().for_each(|next| entry_of[next.vertex as usize] = Some((index, next.slot)));
        }
        Self { stages, reduction, stage_of, entry_of }
    }

    /// `None` if the fact never holds, since the circuit lacks one of its moves.
    fn event(&self, fact: Fact) -> Option<Event> {
        match fact {
            Fact::At(cell, Role::Skipped) => {
                Some(Event { stage: self.stage_of[cell as usize], taken: SKIP, ways: 0, earlier: None })
            }
            Fact::At(cell, Role::End) => self.of_move((cell, self.reduction.hub())),
            Fact::At(cell, Role::Wedge(a, b)) => self.of_pair([(a, cell), (cell, b)]),
            Fact::Move(one) => self.of_move(one),
            Fact::Pair(one, other) => self.of_pair([one, other]),
        }
    }

    fn of_move(&self, real: Move) -> Option<Event> {
        self.of_route(self.reduction.route(real)?)
    }

    fn of_route(&self, Route { ends: (a, b), way }: Route) -> Option<Event> {
        let (stage, far) = (self.stage_of[a as usize], b).min((self.stage_of[b as usize], a));
        let next = self.stages[stage].neighbours.iter().find(|next| next.vertex == far)?;
        Some(Event { stage, taken: one(next.slot), ways: Pattern::from(way) * one(next.slot), earlier: None })
    }

    /// The events of two moves, the earlier first, each with the ends of its edge. `None` if no cycle has both, as
    /// with two ways of one edge.
    fn in_order(&self, moves: [Move; 2]) -> Option<[(Event, Move); 2]> {
        let [one, other] = [self.reduction.route(moves[0])?, self.reduction.route(moves[1])?];
        let mut both = [(self.of_route(one)?, one.ends), (self.of_route(other)?, other.ends)];
        both.sort_by_key(|(event, _)| event.stage);
        (one.ends != other.ends || one.way == other.way).then_some(both)
    }

    fn of_pair(&self, moves: [Move; 2]) -> Option<Event> {
        let [(first, (a, b)), (last, (c, d))] = self.in_order(moves)?;
        let shared = [a, b].into_iter().find(|&end| end == c || end == d);
        Some(match first.stage == last.stage {
            true => Event { taken: first.taken | last.taken, ways: first.ways | last.ways, ..last },
            false => Event { earlier: Some(first.memo(false, [shared, None])), ..last },
        })
    }

    fn conflict(&self, moves: [Move; 2]) -> Option<Conflict> {
        let [(first, _), (last, (a, b))] = self.in_order(moves)?;
        Some((first, last.memo(true, [Some(a), Some(b)])))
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

    /// A sum whose every total is kept apart. The last stage reads it once more, so that it lasts until then.
    fn gauged(sum: &Weighing, timetable: &Timetable) -> Self {
        let terms = sum.terms.iter().copied().sorted_unstable().collect();
        let (mut batches, mut kept) = (batches(&Linear { terms, least: 0, most: 0 }, timetable), (0, 0));
        batches.entry(timetable.stages.len() - 1).or_default();
        let with_its_field = |(stage, batch): (usize, Batch)| {
            let old_base = kept.0;
            kept = plus(kept, batch.adds);
            (stage, Field { shift: 0, mask: 0, old_base, window: kept, safe: (1, 0), usual: 0, kept }, batch.terms)
        };
        Self(batches.into_iter().map(with_its_field).collect())
    }

    fn mask(&self) -> u64 {
        u64::MAX.unbounded_shr(u64::BITS - self.bits() as u32)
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
    let (mut batches, mut moves) = (BTreeMap::<usize, Batch>::new(), BTreeMap::<_, i64>::new());
    for group in sum.groups() {
        let terms = group.iter().filter_map(|&(fact, weight)| Some((timetable.event(fact)?, weight))).collect_vec();
        terms.iter().for_each(|&term| batches.entry(term.0.stage).or_default().terms.push(term));
        if let (&[(Fact::Move(_), _)], &[(event, weight)]) = (group, &terms[..]) {
            *moves.entry((event.stage, event.taken, event.ways)).or_default() += weight;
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
    // A stage takes at most two edges. On a folded board, each is a move with its images.
    let moves = moves.into_iter().map(|((stage, ..), weight)| (stage, weight)).sorted_unstable().collect_vec();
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
    pub fn new(
        (side, reduction): (&SideConstraints, &Reduction),
        (ring, gauged): (&[Vertex], Option<&Weighing>),
        stages: &mut [Stage],
        slots: usize,
        budget: &Budget,
    ) -> Result<Option<Self>> {
        let terms = side.conflicts.len() + side.sums.iter().map(|sum| sum.terms.len() + 1).sum::<usize>();
        let mut bytes = (terms + gauged.map_or(0, |sum| sum.terms.len())) * BYTES_PER_TERM;
        budget.afford(bytes as u64, "the plan of the sweep")?;
        let timetable = Timetable::new(stages, reduction);
        let running = |sum| budget.check().map(|()| Running::new(sum, &timetable));
        let mut sums: Vec<Running> = side.sums.iter().map(running).try_collect()?;
        sums.extend(gauged.map(|sum| Running::gauged(sum, &timetable)));
        let conflicts = side.conflicts.iter().filter_map(|&moves| timetable.conflict(moves));
        let (at_once, conflicts): (Vec<_>, Vec<_>) = conflicts.partition(|(first, bar)| first.stage == bar.stage);
        let Some(layout) = Layout::new(&sums, &conflicts, slots, slots * Labels::bits(ring)) else { return Ok(None) };
        let entry_of = timetable.entry_of;
        for (first, bar) in at_once {
            let both = Event { taken: first.taken | bar.taken, ways: first.ways | bar.ways, ..first };
            stages[both.stage].choices.retain(|choice| !both.follows_from(choice));
        }
        let blank = |stage: &Stage| Update {
            effects: stage.choices.iter().map(|_| Effect::default()).collect(),
            weight: if ring.is_empty() { 0 } else { WEIGHT_OF_LABELS },
            ..Update::default()
        };
        let touched = sums.iter().flat_map(|sum| &sum.0).map(|&(stage, ..)| stages[stage].choices.len() * 32);
        bytes += touched.chain(stages.iter().map(|stage| stage.choices.len() * size_of::<Effect>())).sum::<usize>();
        budget.afford(bytes as u64, "the plan of the sweep")?;
        let gauge = |(whole, (sum, &shift)): (&Weighing, (&Running, _))| Gauge {
            shift,
            mask: sum.mask(),
            base: whole.constant + sum.0[sum.0.len() - 1].1.kept.0,
        };
        let mut all = Self {
            gauge: gauged.zip(sums.last().zip(layout.shifts.last())).map(gauge),
            labels: (!ring.is_empty()).then(|| Labels::new(ring, stages, layout.first_bit)),
            stages: stages.iter().map(blank).collect(),
            word: layout.word,
            bits: !U256::ZERO << layout.first_bit,
        };
        for (sum, &shift) in sums.iter().zip(&layout.shifts) {
            budget.check()?;
            all.add_sum(sum, shift, &layout, stages);
        }
        for (&memo, (bit, span)) in &layout.memos {
            budget.check()?;
            all.add_memo(memo, U256::ONE << *bit, span.clone(), &entry_of, stages);
        }
        for (first, bar) in &conflicts {
            all.effects_of(first, stages).for_each(|effect| effect.remembered |= U256::ONE << layout.memos[bar].0);
        }
        Ok(Some(all))
    }

    fn effects_of<'a>(&'a mut self, event: &'a Event, stages: &'a [Stage]) -> impl Iterator<Item = &'a mut Effect> {
        let effects = self.stages[event.stage].effects.iter_mut().zip(&stages[event.stage].choices);
        effects.filter(|(_, choice)| event.follows_from(choice)).map(|(effect, _)| effect)
    }

    fn add_sum(&mut self, sum: &Running, shift: u8, layout: &Layout, stages: &[Stage]) {
        let (mask, mut terms_so_far) = (sum.mask(), 0);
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

    fn add_memo(&mut self, memo: Memo, bit: U256, span: Span, entry_of: &[Option<(usize, Slot)>], stages: &[Stage]) {
        for effect in
            self.effects_of(&Event { stage: memo.stage, taken: memo.taken, ways: memo.ways, earlier: None }, stages)
        {
            *(if memo.is_a_bar { &mut effect.barred } else { &mut effect.remembered }) |= bit;
        }
        self.stages[span.end].cleared |= bit;
        let entries = memo.read_at.iter().flatten().filter_map(|&vertex| entry_of[vertex as usize]).collect_vec();
        for stage in span {
            let Update { weight, cleared_if_full, .. } = &mut self.stages[stage];
            *weight += WEIGHT_OF_A_MOVE;
            for &(_, slot) in entries.iter().filter(|&&(entry, _)| entry <= stage) {
                match cleared_if_full.iter_mut().find(|(other, _)| *other == slot) {
                    Some((_, bits)) => *bits |= bit,
                    None => cleared_if_full.push((slot, bit)),
                }
            }
        }
    }
}

impl Event {
    fn follows_from(&self, choice: &Choice) -> bool {
        choice.taken & self.taken == self.taken && choice.ways & (3 * (self.taken & ONES)) == self.ways
    }

    fn memo(self, is_a_bar: bool, read_at: [Option<Vertex>; 2]) -> Memo {
        Memo { stage: self.stage, taken: self.taken, ways: self.ways, is_a_bar, read_at }
    }
}

/// From the first stage that writes some bits to the last that reads them. That one writes a new state, and so may
/// reuse them.
type Span = std::ops::Range<usize>;

/// Where a state keeps what.
struct Layout {
    word: Word,
    first_bit: u8,
    /// The lowest bit of each sum.
    shifts: Vec<u8>,
    memos: BTreeMap<Memo, (u8, Span)>,
}

impl Layout {
    /// The labels of waypoints take so many bits, and come first.
    fn new(sums: &[Running], conflicts: &[Conflict], slots: usize, labels: usize) -> Option<Self> {
        let terms = sums.iter().flat_map(|sum| &sum.0).flat_map(|(.., terms)| terms).map(|term| &term.0);
        let of_terms = terms.filter_map(|event| event.earlier.map(|memo| (memo, memo.stage..event.stage)));
        let mut spans = BTreeMap::<Memo, Span>::new();
        for (memo, span) in of_terms.chain(conflicts.iter().map(|&(first, bar)| (bar, first.stage..bar.stage))) {
            let all = spans.entry(memo).or_insert(span.clone());
            *all = all.start.min(span.start)..all.end.max(span.end);
        }
        let of_sums = sums.iter().map(|sum| (sum.0[0].0..sum.0[sum.0.len() - 1].0, sum.bits()));
        let things = of_sums.chain(spans.values().map(|span| (span.clone(), 1)));
        let things =
            things.map(|(span, bits)| (span.start as u32..=span.end.saturating_sub(1) as u32, bits)).collect_vec();
        let (places, width) = share_slots(&things, 8 * size_of::<U256>())?;
        let (word, first_bit) = Word::holding(slots, labels + width)?;
        let bit = |(place, &(_, bits)): (u32, &(_, usize))| {
            if bits == 0 { 0 } else { (first_bit + labels + place as usize) as u8 }
        };
        let mut shifts = places.into_iter().zip(&things).map(bit).collect_vec();
        let memos = spans.into_iter().zip(shifts.split_off(sums.len())).map(|((memo, span), bit)| (memo, (bit, span)));
        Some(Self { word, first_bit: first_bit as u8, shifts, memos: memos.collect() })
    }
}

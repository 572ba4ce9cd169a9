//! Sweeps across the cells with all partial tours at once, and keeps only the best of those that can go on alike.
//!
//! What the later cells can do depends only on how the chosen moves meet the *frontier*, the later cells
//! that are a move from an earlier one. So it is enough to keep the least *loss* for each such state: its
//! cost, or minus its moves. This is dynamic programming over a path decomposition.
//!
//! Where there are too many states, it keeps a *beam* of the most promising. That finds good tours, and
//! still proves a bound: no tour is better than the best that a dropped state could hope for. As the beam
//! widens the two close in, and they meet at the latest when nothing is dropped.

mod layer;
mod plan;
mod step;

use itertools::Itertools;
use layer::{Entry, Layer, NO_MOVES, Trails};
pub(crate) use plan::Plan;
use step::{DONE, Demands, NO_EDGE, Outlook, Step, header};

use super::Incumbent;
use crate::{
    constraints::{Cover, Edge, Kind, Pairs},
    problem::{Objective, Site},
    runtime::{Budget, Engine, Result, Work},
};

/// The beam ranks states in units this much finer than the loss.
const FINE: i32 = 128;
/// In those units, what each end of an unfinished path counts against a state, since all must be joined up.
const LOSS_OF_AN_OPEN_PATH: i32 = 16;

/// The kinds that the sweep keeps. It ignores the others, so its bound holds, but its tour may break them.
pub(crate) const TAKES: &[Kind] = &[Kind::Skips, Kind::FixedMoves, Kind::Conflicts];

pub(crate) fn knows(objective: &Objective) -> bool {
    objective.is_length() || objective.is_turns() || objective.is_crossings()
}

/// The width of beam that an effort pays for.
pub(crate) fn width_for(plan: &Plan, effort: u64) -> u64 {
    Work::Word.within(effort) / (plan.order.len() * plan.words()) as u64
}

/// One sweep with a beam of about that width. True if a wider one could do no better.
pub(crate) fn run(
    pairs: &Pairs,
    plan: &Plan,
    width: usize,
    incumbent: &mut Incumbent,
    budget: &Budget,
) -> Result<bool> {
    let (scale, demands) = (Scale::of(pairs, incumbent), Demands::of(pairs, incumbent.objective.is_length()));
    let to_beat = incumbent.value().map_or(i32::MAX, |value| scale.loss(value));
    let (mut step, mut trails) = (Step::new(pairs, plan, &demands), Trails::default());
    let (mut layer, mut next, mut room) = (Layer::default(), Layer::default(), vec![0; plan.words()]);
    layer.reset(plan.words(), 1);
    layer.insert(&room, Entry { loss: 0, hope: 0, guess: 0, class: 0, trail: NO_MOVES, edges: [NO_EDGE; 2] });
    let (mut best_dropped, mut peak) = (i32::MAX, 0);
    for number in 0..plan.order.len() {
        budget.check()?;
        budget.monitor.set_progress("sweeping", number as u64, Some(plan.order.len() as u64));
        step.begin(number as u32);
        next.reset(plan.words(), layer.entries.len());
        for (index, before) in layer.entries.iter().enumerate() {
            step.for_each_successor(layer.state(index), &mut room, |state, added, edges| {
                let loss = before.loss + added;
                if let Some(outlook) = step.outlook(state).filter(|outlook| loss + outlook.hope < to_beat) {
                    let (guess, class) = (scale.guess(outlook), scale.class(header(state), outlook));
                    next.insert(state, Entry { loss, hope: outlook.hope, guess, class, trail: before.trail, edges });
                }
            });
            if index % 256 == 0 {
                budget.check()?;
                peak = peak.max(next.entries.len());
                budget.afford(2 * peak as u64 * Layer::bytes_per_state(plan.words()) + trails.bytes(), "the sweep")?;
            }
        }
        budget.monitor.peak("peak states", next.entries.len());
        budget.monitor.add("states", next.entries.len());
        if next.entries.len() > width {
            best_dropped = best_dropped.min(narrow(&mut next, width));
        }
        trails.extend(&mut next.entries);
        std::mem::swap(&mut layer, &mut next);
    }

    let finished = (0..layer.entries.len()).find(|&index| header(layer.state(index)) == DONE);
    let finished = finished.map(|index| layer.entries[index]);
    if let Some(entry) = finished {
        incumbent.offer_if_valid(tour(pairs, trails.edges(entry.trail)), Engine::Sweep)?;
    }
    let least = finished.map_or(to_beat, |entry| entry.loss);
    incumbent.searched(scale.bound(least.min(best_dropped)), Engine::Sweep)?;
    Ok(least <= best_dropped)
}

/// Turns values into losses and back, and guesses at the loss that is yet to come.
struct Scale {
    is_length: bool,
    is_uncrossed: bool,
    /// The cells that a path has beyond its moves.
    spare_cell: i32,
    /// The bound if the sweep meets no tour: a single cell has no moves, and so is not met.
    without_moves: i64,
    /// What each end of a move adds to the loss of a good tour, in fine units.
    rate: i32,
}

impl Scale {
    fn of(pairs: &Pairs, incumbent: &Incumbent) -> Self {
        let (problem, is_length) = (&pairs.graph.problem, incumbent.objective.is_length());
        let is_uncrossed = pairs.barred.arc_count() > 0;
        // Only where moves may cross is the bound on the length usually close.
        let likely = if is_length && !is_uncrossed { incumbent.bound() } else { incumbent.value().unwrap_or(0) };
        let rate = (likely as u64 * FINE as u64 / 2 / pairs.graph.len() as u64) as i32;
        Self {
            is_length,
            is_uncrossed,
            spare_cell: i32::from(!problem.is_closed()),
            without_moves: i64::from(is_length && !problem.is_closed() && pairs.graph.required().nth(1).is_none()),
            rate: if is_length { -rate } else { rate },
        }
    }

    fn loss(&self, value: i64) -> i32 {
        if self.is_length { self.spare_cell - value as i32 } else { value as i32 }
    }

    fn bound(&self, loss: i32) -> i64 {
        match loss {
            i32::MAX => self.without_moves,
            _ if self.is_length => (self.spare_cell - loss).into(),
            _ => loss.into(),
        }
    }

    fn guess(&self, Outlook { room, hope, open }: Outlook) -> i32 {
        let certain = if self.is_length { 0 } else { hope.saturating_mul(FINE / 2) };
        certain.saturating_add(self.rate.saturating_mul(room as i32)).saturating_add(LOSS_OF_AN_OPEN_PATH * open as i32)
    }

    /// States that have spent the tour's ends look better than they are. So do those with many uncrossed paths,
    /// which the last cells cannot join up. A state therefore competes only with those that are like it.
    fn class(&self, header: u8, outlook: Outlook) -> u16 {
        let paths = if self.is_uncrossed { outlook.open as u16 / 2 } else { 0 };
        paths * (u16::from(DONE) + 1) + u16::from(header)
    }
}

/// Keeps the most promising states of each class, and returns the least loss that a dropped one could reach.
fn narrow(layer: &mut Layer, width: usize) -> i32 {
    let rank = |entry: &Entry| i64::from(entry.loss) * i64::from(FINE) + i64::from(entry.guess);
    let classes = layer.entries.iter().map(|entry| usize::from(entry.class) + 1).max().unwrap_or(0);
    let mut ranks = vec![Vec::new(); classes];
    (0..).zip(&layer.entries).for_each(|(index, entry)| ranks[usize::from(entry.class)].push((rank(entry), index)));
    let mut worst_kept = vec![(i64::MAX, 0); classes];
    let mut left = width;
    for (served, class) in (0..ranks.len()).sorted_by_key(|&class| ranks[class].len()).enumerate() {
        let share = (left / (classes - served)).max(1);
        if ranks[class].len() > share {
            worst_kept[class] = *ranks[class].select_nth_unstable(share - 1).1;
        }
        left = left.saturating_sub(share.min(ranks[class].len()));
    }
    let (mut best_dropped, mut index) = (i32::MAX, 0);
    layer.retain(|entry| {
        let is_kept = (rank(entry), index) <= worst_kept[usize::from(entry.class)];
        if !is_kept {
            best_dropped = best_dropped.min(entry.loss + entry.hope);
        }
        index += 1;
        is_kept
    });
    best_dropped
}

/// The cells of one path or cycle, in order.
fn tour(pairs: &Pairs, edges: impl Iterator<Item = Edge>) -> Vec<Site> {
    let (graph, mut cover) = (&pairs.graph, Cover::empty(pairs.graph.len()));
    edges.map(|edge| pairs.ends[edge as usize]).for_each(|(a, b)| cover.link(a, b));
    let first = [1, 0].into_iter().find_map(|need| graph.moves.vertices().find(|&vertex| cover.need(vertex) == need));
    first.map_or_else(Vec::new, |first| graph.sites(cover.walk(first)))
}

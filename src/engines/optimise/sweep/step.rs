//! One step of the sweep: the ways in which a cell can take its moves to later cells.
//!
//! A state has a byte for each cell of the frontier, which says how the chosen moves meet it:
//!
//! | Byte | The cell |
//! |---|---|
//! | `FREE` | Has no move |
//! | `FULL` | Has two moves |
//! | `LOOSE` | Has one, on a path that leads to an end of the tour |
//! | `MATE` + a slot | Has one, on a path that leads to the cell in that slot |
//!
//! Its header counts the free ends that are spent, or says that the tour is `DONE`. Its marks say which
//! later edges are barred, and which earlier ones are used and may still cost something. A full cell
//! bars its edges. After that it counts as free unless it is required, so that more states are equal.

use itertools::Itertools;

use super::plan::Plan;
use crate::{
    constraints::{Edge, Pairs},
    problem::Vertex,
};

const FREE: u8 = 0;
const FULL: u8 = 1;
const LOOSE: u8 = 2;
const MATE: u8 = 3;
const HEADER: u32 = 0;
pub(super) const DONE: u8 = 3;
pub(super) const NO_EDGE: Edge = Edge::MAX;

type Marks = Vec<u64>;

/// What is asked of each cell and edge.
pub(super) struct Demands {
    is_closed: bool,
    free_ends: u8,
    is_required: Vec<bool>,
    is_end: Vec<bool>,
    is_forced: Vec<bool>,
    /// Whether any two moves at the cell are a costly pair.
    is_corner: Vec<bool>,
    /// What each move adds to the loss: -1 if the goal is length.
    loss_of_a_move: i32,
}

impl Demands {
    pub fn of(pairs: &Pairs, is_length: bool) -> Self {
        let (graph, problem) = (&pairs.graph, &pairs.graph.problem);
        let is_required = graph.moves.vertices().map(|vertex| !graph.is_optional(vertex)).collect();
        let mut is_forced = vec![false; pairs.ends.len()];
        let forced = graph.fixed_edges().into_iter();
        forced.filter_map(|(a, b)| pairs.edge(a, b)).for_each(|edge| is_forced[edge as usize] = true);
        let ends = graph.fixed_ends();
        let is_corner = |vertex| {
            let mut passes = pairs.around(vertex).array_combinations();
            !is_length
                && !graph.is_optional(vertex)
                && !ends.contains(&vertex)
                && passes.all(|[(_, a), (_, b)]| pairs.costly.joins(a, b))
        };
        Self {
            is_closed: problem.is_closed(),
            free_ends: problem.free_end_count() as u8,
            is_required,
            is_end: graph.moves.vertices().map(|vertex| ends.contains(&vertex)).collect(),
            is_forced,
            is_corner: graph.moves.vertices().map(is_corner).collect(),
            loss_of_a_move: -i32::from(is_length),
        }
    }

    fn most_moves(&self, vertex: Vertex) -> u32 {
        2 - u32::from(self.is_end[vertex as usize])
    }
}

/// A cell of the frontier.
struct Waiting {
    vertex: Vertex,
    slot: u32,
    /// The barred bits of its edges that later steps decide.
    edges: Marks,
    most_moves: u32,
    is_required: bool,
    is_corner: bool,
}

/// A move from this step's cell to a later one.
struct Onward {
    edge: Edge,
    /// The index of its far cell in the frontier.
    target: usize,
    barred_bit: u32,
    /// The marks that it sets, and those that each make it cost 1.
    sets: Marks,
    costs: Marks,
    is_forced: bool,
}

/// What the cells after a step can still add.
#[derive(Clone, Copy, Default)]
pub(super) struct Outlook {
    /// The most ends of moves that they can take.
    pub room: u32,
    /// The least that they add to the loss.
    pub hope: i32,
    /// How many are the end of an unfinished path.
    pub open: u32,
}

pub(super) struct Step<'a> {
    pairs: &'a Pairs,
    plan: &'a Plan,
    demands: &'a Demands,
    vertex: Vertex,
    frontier: Vec<Waiting>,
    onward: Vec<Onward>,
    expiring: Marks,
    /// The room and the corners of the cells that have yet to join the frontier.
    far_room: u32,
    far_corners: u32,
}

#[inline]
fn get(state: &[u64], slot: u32) -> u8 {
    (state[slot as usize / 8] >> (slot % 8 * 8)) as u8
}

#[inline]
fn set(state: &mut [u64], slot: u32, byte: u8) {
    let (word, shift) = (&mut state[slot as usize / 8], slot % 8 * 8);
    *word = *word & !(0xff << shift) | u64::from(byte) << shift;
}

pub(super) fn header(state: &[u64]) -> u8 {
    get(state, HEADER)
}

impl<'a> Step<'a> {
    /// The moment before the first step.
    pub fn new(pairs: &'a Pairs, plan: &'a Plan, demands: &'a Demands) -> Self {
        let mut step = Self {
            pairs,
            plan,
            demands,
            vertex: 0,
            frontier: vec![],
            onward: vec![],
            expiring: vec![],
            far_room: 0,
            far_corners: 0,
        };
        step.far_room = plan.order.iter().map(|&vertex| step.room_at(vertex)).sum();
        step.far_corners = demands.is_corner.iter().map(|&is_corner| u32::from(is_corner)).sum();
        step
    }

    fn room_at(&self, vertex: Vertex) -> u32 {
        self.demands.most_moves(vertex).min(self.pairs.graph.moves.degree(vertex) as u32)
    }

    /// Goes on to the step with this number, which must be the next.
    pub fn begin(&mut self, number: u32) {
        let Self { pairs, plan, demands, .. } = *self;
        let marks = |bits: &mut dyn Iterator<Item = u32>| {
            let mut marks = vec![0; plan.mark_words];
            bits.for_each(|bit| marks[bit as usize / 64] |= 1 << (bit % 64));
            marks
        };
        let decision = |edge: Edge| {
            let (a, b) = pairs.ends[edge as usize];
            plan.place[a as usize].min(plan.place[b as usize])
        };
        let vertex = plan.order[number as usize];
        let mut waiting = self.frontier.iter().map(|cell| cell.vertex).collect_vec();
        for &new in
            [vertex].iter().chain(pairs.graph.moves.of(vertex)).filter(|&&new| plan.entry[new as usize] == number)
        {
            self.far_room -= self.room_at(new);
            self.far_corners -= u32::from(demands.is_corner[new as usize]);
            waiting.push(new);
        }
        waiting.retain(|&other| other != vertex);
        let cell = |&vertex: &Vertex| Waiting {
            vertex,
            slot: plan.slot[vertex as usize],
            edges: marks(
                &mut pairs.around(vertex).filter(|way| decision(way.1) > number).map(|way| plan.barred_bit(way.1)),
            ),
            most_moves: demands.most_moves(vertex),
            is_required: demands.is_required[vertex as usize],
            is_corner: demands.is_corner[vertex as usize],
        };
        let onward = |(next, edge): (Vertex, Edge)| {
            let barred = pairs.barred.of(edge).iter().filter(|&&other| decision(other) > number);
            let costly = pairs.costly.of(edge).iter().filter(|&&other| decision(other) <= number);
            Some(Onward {
                edge,
                target: waiting.iter().position(|&other| other == next)?,
                barred_bit: plan.barred_bit(edge),
                sets: marks(&mut barred.map(|&other| plan.barred_bit(other)).chain([plan.used_bit(edge)])),
                costs: marks(&mut costly.map(|&other| plan.used_bit(other))),
                is_forced: demands.is_forced[edge as usize],
            })
        };
        self.vertex = vertex;
        self.frontier = waiting.iter().map(cell).collect();
        self.onward = pairs.around(vertex).filter_map(onward).collect();
        self.expiring = marks(&mut plan.expiring[number as usize].iter().copied());
    }

    /// Shows `visit` each state that can follow, with the loss that it adds and the edges that it takes.
    /// `next` is room for one state.
    #[inline]
    pub fn for_each_successor(&self, state: &[u64], next: &mut [u64], mut visit: impl FnMut(&[u64], i32, [Edge; 2])) {
        let Demands { free_ends, is_required, is_end, .. } = self.demands;
        let (slot, marks) = (self.plan.slot[self.vertex as usize], &state[self.plan.slot_words..]);
        let (is_end, is_done) = (is_end[self.vertex as usize], header(state) == DONE);
        let degree = match get(state, slot) {
            FREE => 0,
            FULL => 2,
            _ => 1,
        };
        let forced = self.onward.iter().filter(|way| way.is_forced).count();
        let mut attempt = |ways: &[&Onward]| {
            let fits = match degree + ways.len() {
                0 => !is_required[self.vertex as usize],
                1 => is_end || header(state) < *free_ends,
                _ => !is_end,
            };
            if fits && ways.iter().filter(|way| way.is_forced).count() == forced {
                next.copy_from_slice(state);
                if let Some(loss) = self.take(next, ways, degree + ways.len() == 1) {
                    visit(next, loss, [0, 1].map(|index| ways.get(index).map_or(NO_EDGE, |way| way.edge)));
                }
            }
        };
        attempt(&[]);
        if degree == 2 || is_done {
            return;
        }
        let is_open = |way: &&Onward| marks[way.barred_bit as usize / 64] >> (way.barred_bit % 64) & 1 == 0;
        for (index, one) in self.onward.iter().enumerate().filter(|(_, way)| is_open(way)) {
            attempt(&[one]);
            if degree == 0 {
                self.onward[..index].iter().filter(is_open).for_each(|other| attempt(&[one, other]));
            }
        }
    }

    /// Takes some moves, and lets the cell leave the frontier. Returns the added loss, unless no tour can follow.
    #[inline]
    fn take(&self, state: &mut [u64], ways: &[&Onward], ends_here: bool) -> Option<i32> {
        let (slots, marks) = state.split_at_mut(self.plan.slot_words);
        let (here, mut loss, mut is_finished) = (self.plan.slot[self.vertex as usize], 0, false);
        for way in ways {
            let target = &self.frontier[way.target];
            loss += self.demands.loss_of_a_move;
            for ((mark, sets), costs) in marks.iter_mut().zip(&way.sets).zip(&way.costs) {
                if *mark & costs != 0 {
                    loss += (*mark & costs).count_ones() as i32;
                }
                *mark |= sets;
            }
            is_finished = self.link(slots, here, target.slot)?;
            if get(slots, target.slot) == FULL {
                if target.most_moves < 2 {
                    return None;
                }
                marks.iter_mut().zip(&target.edges).for_each(|(mark, edges)| *mark |= edges);
                set(slots, target.slot, if target.is_required { FULL } else { FREE });
            }
        }
        if ends_here {
            set(slots, HEADER, header(slots) + u8::from(!self.demands.is_end[self.vertex as usize]));
            match get(slots, here) {
                LOOSE => is_finished = true,
                mate => set(slots, u32::from(mate - MATE), LOOSE),
            }
        }
        set(slots, here, FREE);
        marks.iter_mut().zip(&self.expiring).for_each(|(mark, expiring)| *mark &= !expiring);
        if is_finished {
            if self.frontier.iter().any(|cell| get(slots, cell.slot) >= LOOSE) {
                return None;
            }
            set(slots, HEADER, DONE);
            marks.fill(0);
        }
        Some(loss)
    }

    /// Joins the paths at two cells. True if that finishes a tour, and `None` if it closes a path that must stay open.
    #[inline]
    fn link(&self, slots: &mut [u64], a: u32, b: u32) -> Option<bool> {
        let far = |slot: u32| match get(slots, slot) {
            FREE => MATE + slot as u8,
            far => far,
        };
        let (far_a, far_b) = (far(a), far(b));
        set(slots, a, FULL);
        set(slots, b, FULL);
        if far_a == MATE + b as u8 {
            return self.demands.is_closed.then_some(true);
        }
        for (end, other) in [(far_a, far_b), (far_b, far_a)] {
            if end != LOOSE {
                set(slots, u32::from(end - MATE), other);
            }
        }
        Some(far_a == LOOSE && far_b == LOOSE)
    }

    /// `None` if the frontier's cells lack more moves than the free ends can stand in for.
    #[inline]
    pub fn outlook(&self, state: &[u64]) -> Option<Outlook> {
        if header(state) == DONE {
            let is_missed = |cell: &Waiting| cell.is_required && get(state, cell.slot) == FREE;
            return (!self.frontier.iter().any(is_missed)).then(Outlook::default);
        }
        let (marks, free_ends) = (&state[self.plan.slot_words..], u32::from(self.demands.free_ends - header(state)));
        let (mut room, mut corners, mut lack, mut open) = (self.far_room, self.far_corners, 0, 0);
        for cell in &self.frontier {
            let byte = get(state, cell.slot);
            let is_open = byte >= LOOSE;
            let need = if byte == FULL { 0 } else { cell.most_moves - u32::from(is_open) };
            // Only whether it has one edge or two matters, which is quicker to see than their number.
            let edges = cell.edges.iter().zip(marks).map(|(edges, barred)| edges & !barred);
            let supply: u32 =
                edges.map(|left| u32::from(left != 0) + u32::from(left & left.wrapping_sub(1) != 0)).sum();
            let served = need.min(supply);
            room += if free_ends == 0 && served < need { 0 } else { served };
            lack += if is_open || cell.is_required { need - served } else { 0 };
            corners += u32::from(cell.is_corner && byte != FULL);
            open += u32::from(is_open);
        }
        let hope = self.demands.loss_of_a_move * (room / 2) as i32 + corners.saturating_sub(free_ends) as i32;
        (lack <= free_ends).then_some(Outlook { room, hope, open })
    }
}

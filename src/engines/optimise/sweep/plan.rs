//! The order of the sweep, and where a state keeps what.
//!
//! Each thing that a state must remember matters only for a span of steps, so things whose spans do
//! not overlap share a place.

use std::{cmp::Reverse, collections::BinaryHeap, ops::RangeInclusive};

use itertools::Itertools;

use crate::{
    constraints::{Edge, Graph, NONE, Pairs},
    problem::Vertex,
    runtime::{Budget, Result},
};

/// A wider frontier is hopeless, even for a narrow beam.
const MOST_SLOTS: usize = 120;
const MANY_SLOTS: usize = 40;
const MOST_MARKS: usize = 4096;
const BYTES_PER_EDGE: u64 = 100;

pub(crate) struct Plan {
    pub(super) order: Vec<Vertex>,
    /// Each vertex's step, and the step at which it joins the frontier.
    pub(super) place: Vec<u32>,
    pub(super) entry: Vec<u32>,
    /// Each vertex's byte in a state.
    pub(super) slot: Vec<u32>,
    /// The bits of a state that say that an edge is barred, and that it was used.
    bits: Vec<u32>,
    /// For each step, the bits that mean nothing after it.
    pub(super) expiring: Vec<Vec<u32>>,
    /// A state has so many words of slots, and then so many of bits.
    pub(super) slot_words: usize,
    pub(super) mark_words: usize,
}

impl Plan {
    /// `None` if the problem is too wide.
    pub fn of(pairs: &Pairs, budget: &Budget) -> Result<Option<Self>> {
        let graph = &pairs.graph;
        budget.afford(BYTES_PER_EDGE * (pairs.ends.len() + graph.len()) as u64, "planning the sweep")?;
        let Some(order) = narrowest_order(graph, budget)? else { return Ok(None) };
        let (place, entry) = places(graph, &order);
        let spans = graph.moves.vertices().map(|vertex| entry[vertex as usize]..=place[vertex as usize]);
        let (slot, slots) = share_places(&spans.collect_vec());

        let decision = |&edge: &Edge| {
            let (a, b) = pairs.ends[edge as usize];
            place[a as usize].min(place[b as usize])
        };
        let mut spans = Vec::new();
        for (edge, &(a, b)) in (0..).zip(&pairs.ends) {
            budget.poll(edge as usize)?;
            let first_barred =
                pairs.barred.of(edge).iter().map(decision).fold(entry[a as usize].min(entry[b as usize]), u32::min);
            let last_charged = pairs.costly.of(edge).iter().map(decision).fold(decision(&edge), u32::max);
            spans.extend([first_barred..=decision(&edge), decision(&edge)..=last_charged]);
        }
        let (bits, marks) = share_places(&spans);
        let mut expiring = vec![Vec::new(); order.len()];
        spans.iter().zip(&bits).for_each(|(span, &bit)| expiring[*span.end() as usize].push(bit));
        // Slot 0 is the state's header.
        let slot = slot.into_iter().map(|slot| slot + 1).collect();
        let (slot_words, mark_words) = ((slots + 1).div_ceil(8), marks.div_ceil(64));
        Ok((marks <= MOST_MARKS).then_some(Self { order, place, entry, slot, bits, expiring, slot_words, mark_words }))
    }

    pub(super) fn barred_bit(&self, edge: Edge) -> u32 {
        self.bits[2 * edge as usize]
    }

    pub(super) fn used_bit(&self, edge: Edge) -> u32 {
        self.bits[2 * edge as usize + 1]
    }

    /// Whether a beam keeps too small a share of the states to find the longest path.
    pub fn is_wide(&self) -> bool {
        8 * self.slot_words > MANY_SLOTS
    }

    pub(super) fn words(&self) -> usize {
        self.slot_words + self.mark_words
    }
}

fn places(graph: &Graph, order: &[Vertex]) -> (Vec<u32>, Vec<u32>) {
    let mut place = vec![0; order.len()];
    order.iter().zip(0..).for_each(|(&vertex, step)| place[vertex as usize] = step);
    let entry =
        |vertex| graph.moves.of(vertex).iter().map(|&next| place[next as usize]).fold(place[vertex as usize], u32::min);
    let entry = graph.moves.vertices().map(entry).collect();
    (place, entry)
}

/// A place for each span, and how many places there are.
fn share_places(spans: &[RangeInclusive<u32>]) -> (Vec<u32>, usize) {
    let (mut places, mut held) = (vec![0; spans.len()], BinaryHeap::new());
    for index in (0..spans.len()).sorted_by_key(|&index| spans[index].start()) {
        places[index] = match held.peek() {
            Some(&Reverse((end, place))) if end < *spans[index].start() => {
                held.pop();
                place
            }
            _ => held.len() as u32,
        };
        held.push(Reverse((*spans[index].end(), places[index])));
    }
    (places, held.len())
}

/// Along one axis of a board, or else greedily.
fn narrowest_order(graph: &Graph, budget: &Budget) -> Result<Option<Vec<Vertex>>> {
    let layout = graph.problem.layout();
    let axes = if layout.is_board() { layout.sides().len() } else { 0 };
    let along = |axis| {
        let coordinate = layout.coordinate(axis);
        // A straight frontier cuts fewer pairs of moves than a ragged one of the same size.
        (graph.moves.vertices().sorted_by_key(|&vertex| coordinate(graph.site(vertex))).collect_vec(), 5)
    };
    let mut best: Option<(u64, Vec<Vertex>)> = None;
    for (order, weight) in (0..axes).map(along).chain(greedy_order(graph, budget)?.map(|order| (order, 6))) {
        budget.check()?;
        let (place, entry) = places(graph, &order);
        let mut entering = vec![0; order.len()];
        entry.iter().for_each(|&step| entering[step as usize] += 1);
        let sizes = entering.iter().enumerate().scan(0, |entered, (step, new)| {
            *entered += new;
            Some(*entered - step)
        });
        let area: u64 = place.iter().zip(&entry).map(|(place, entry)| u64::from(place - entry)).sum();
        if sizes.max() <= Some(MOST_SLOTS) && best.as_ref().is_none_or(|(least, _)| weight * area < *least) {
            best = Some((weight * area, order));
        }
    }
    Ok(best.map(|(_, order)| order))
}

/// Always takes the vertex of the frontier that brings the fewest others into it.
fn greedy_order(graph: &Graph, budget: &Budget) -> Result<Option<Vec<Vertex>>> {
    let moves = &graph.moves;
    let mut unseen_neighbours = moves.vertices().map(|vertex| moves.degree(vertex) as u32).collect_vec();
    let mut starts = moves.vertices().sorted_by_key(|&vertex| moves.degree(vertex));
    let (mut order, mut frontier) = (Vec::new(), Vec::<Vertex>::new());
    let mut is_seen = vec![false; graph.len()];
    while order.len() < graph.len() && frontier.len() <= MOST_SLOTS {
        budget.poll(order.len())?;
        let vertex = match frontier.iter().position_min_by_key(|&vertex| unseen_neighbours[vertex as usize]) {
            Some(index) => frontier.remove(index),
            None => starts.find(|&vertex| !is_seen[vertex as usize]).unwrap_or(NONE),
        };
        order.push(vertex);
        for &new in [vertex].iter().chain(moves.of(vertex)) {
            if !std::mem::replace(&mut is_seen[new as usize], true) {
                moves.of(new).iter().for_each(|&next| unseen_neighbours[next as usize] -= 1);
                frontier.extend((new != vertex).then_some(new));
            }
        }
    }
    Ok((order.len() == graph.len()).then_some(order))
}

//! The order of a cycle's vertices, which can be cut up and put together again without moving them.
//!
//! Reversing a stretch of a plain list takes time in proportion to the board. Here the list stays as it
//! was written down, and the cycle is a sequence of *runs* of it, each read forwards or backwards. A change
//! splits a few runs and reorders them. Once there are about √n runs the list is written down again, so
//! a change takes about √n steps.

use crate::problem::Vertex;

/// The runs that may pile up, for each √n.
const RUNS_PER_ROOT: usize = 2;

pub(super) struct Ring {
    written: Vec<Vertex>,
    /// Each vertex's index in `written`.
    index: Vec<u32>,
    /// The run that each index is in.
    run_of: Vec<u32>,
    runs: Vec<Run>,
    /// The runs in the order of the cycle.
    sequence: Vec<u32>,
    /// Room for the next `sequence` or `written`.
    spare: Vec<u32>,
}

#[derive(Clone, Copy)]
struct Run {
    /// Its lowest index in the list.
    low: u32,
    length: u32,
    /// Its first place on the cycle.
    place: u32,
    is_reversed: bool,
}

/// So many places from the first on, which may wrap round the end.
#[derive(Clone, Copy, Debug)]
pub(super) struct Segment {
    pub first: u32,
    pub length: u32,
    pub is_reversed: bool,
}

impl Run {
    /// Turns an offset in the list into one on the cycle, and back.
    fn turned(&self, offset: u32) -> u32 {
        if self.is_reversed { self.length - 1 - offset } else { offset }
    }
}

impl Ring {
    pub fn new(order: Vec<Vertex>) -> Self {
        let (index, run_of) = (vec![0; order.len()], vec![0; order.len()]);
        let mut ring = Self { written: order, index, run_of, runs: vec![], sequence: vec![], spare: vec![] };
        ring.make_one_run();
        ring
    }

    fn make_one_run(&mut self) {
        (0..).zip(&self.written).for_each(|(index, &vertex)| self.index[vertex as usize] = index);
        self.run_of.fill(0);
        self.runs.clear();
        self.runs.push(Run { low: 0, length: self.len(), place: 0, is_reversed: false });
        self.sequence.clear();
        self.sequence.push(0);
    }

    pub fn len(&self) -> u32 {
        self.written.len() as u32
    }

    #[inline]
    pub fn place(&self, vertex: Vertex) -> u32 {
        let index = self.index[vertex as usize];
        let run = &self.runs[self.run_of[index as usize] as usize];
        run.place + run.turned(index - run.low)
    }

    /// Whether `to` comes just after `from`.
    #[inline]
    pub fn leads(&self, from: Vertex, to: Vertex) -> bool {
        let (next, to) = (self.place(from) + 1, self.place(to));
        next == to || (to == 0 && next == self.len())
    }

    pub fn at(&self, place: u32) -> Vertex {
        let run = &self.runs[self.sequence[self.rank(place)] as usize];
        self.written[(run.low + run.turned(place - run.place)) as usize]
    }

    /// Where in the sequence the run with that place is.
    fn rank(&self, place: u32) -> usize {
        self.sequence.partition_point(|&run| self.runs[run as usize].place <= place) - 1
    }

    /// Puts segments that share out all the places in this order.
    pub fn rearrange(&mut self, segments: &[Segment]) {
        segments.iter().for_each(|segment| self.split_before(segment.first));
        self.spare.clear();
        for segment in segments {
            let (from, to) = (self.rank(segment.first), self.rank((segment.first + segment.length) % self.len()));
            let start = self.spare.len();
            self.spare.extend(&self.sequence[from..if from < to { to } else { self.sequence.len() }]);
            self.spare.extend(&self.sequence[..if from < to { 0 } else { to }]);
            if segment.is_reversed {
                self.spare[start..].reverse();
                self.spare[start..].iter().for_each(|&run| self.runs[run as usize].is_reversed ^= true);
            }
        }
        std::mem::swap(&mut self.sequence, &mut self.spare);
        let mut place = 0;
        for &run in &self.sequence {
            self.runs[run as usize].place = place;
            place += self.runs[run as usize].length;
        }
        if self.runs.len().pow(2) > RUNS_PER_ROOT.pow(2) * self.written.len() {
            self.write_down();
        }
    }

    fn split_before(&mut self, place: u32) {
        let rank = self.rank(place);
        let (old, new) = (self.sequence[rank], self.runs.len() as u32);
        let run = self.runs[old as usize];
        if run.place == place {
            return;
        }
        let (before, after) = (place - run.place, run.place + run.length - place);
        let lows = if run.is_reversed { (run.low + after, run.low) } else { (run.low, run.low + before) };
        let (head, tail) =
            (Run { low: lows.0, length: before, ..run }, Run { low: lows.1, length: after, place, ..run });
        // The shorter part takes the new number, since each of its indices must be told.
        let (long, short) = if before < after { (tail, head) } else { (head, tail) };
        self.runs[old as usize] = long;
        self.runs.push(short);
        self.run_of[short.low as usize..][..short.length as usize].fill(new);
        self.sequence.insert(rank + usize::from(before >= after), new);
    }

    fn write_down(&mut self) {
        self.spare.clear();
        for run in self.sequence.iter().map(|&run| self.runs[run as usize]) {
            let vertices = &self.written[run.low as usize..][..run.length as usize];
            if run.is_reversed { self.spare.extend(vertices.iter().rev()) } else { self.spare.extend(vertices) }
        }
        std::mem::swap(&mut self.written, &mut self.spare);
        self.make_one_run();
    }
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;
    use itertools::Itertools;

    use super::*;

    #[test]
    fn a_ring_is_rearranged_as_a_plain_list_is() {
        let mut random = Rng::with_seed(1);
        for size in 1..60 {
            let mut list = (0..size).collect_vec();
            let mut ring = Ring::new(list.clone());
            for _ in 0..40 {
                let cuts = (0..random.u8(1..6)).map(|_| random.u32(..size)).sorted().dedup().collect_vec();
                let segment = |(&first, &next): (&u32, &u32)| Segment {
                    first,
                    length: (next + size - first - 1) % size + 1,
                    is_reversed: random.bool(),
                };
                let mut segments = cuts.iter().circular_tuple_windows().map(segment).collect_vec();
                random.shuffle(&mut segments);
                let places = |segment: &Segment| {
                    let Segment { first, length, is_reversed } = *segment;
                    (0..length).map(move |offset| first + if is_reversed { length - 1 - offset } else { offset })
                };
                list = segments.iter().flat_map(places).map(|place| list[(place % size) as usize]).collect();
                ring.rearrange(&segments);
                assert!(
                    (0..).zip(&list).all(|(place, &vertex)| ring.at(place) == vertex && ring.place(vertex) == place)
                );
            }
        }
    }
}

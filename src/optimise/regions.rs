//! Follows every path on up to 64 cells, and remembers what each region that is left can add.
//!
//! How a path can go on depends only on its last cell and on the moves that it still reaches. An uncrossed
//! path soon walls itself into a small region, and many paths end up in the same one. So a bound on what
//! each region adds is kept in a table. Sets of cells are single words, which makes looking ahead cheap.

use itertools::Itertools;

use super::{Pairs, Standing};
use crate::{
    graph::Graph,
    problem::{Budget, Engine, Result, Rule, Site},
};

const EDGE_WORDS: usize = 4;
const NODE_TIME: u64 = 200;
/// The gain of a path that cannot be finished. It stays negative however many cells come before.
const NEVER: i32 = -100;
/// The table doubles with every three cells, between these powers of 2.
const TABLE_BITS: (usize, usize) = (8, 22);

type Cells = u64;
type Edges = [u64; EDGE_WORDS];

pub(crate) struct Regions {
    graph: Graph,
    ends: Vec<(usize, usize)>,
    /// For each cell, the cells that its unbarred moves lead to, and its edges.
    exits: [Cells; 64],
    edges_at: Vec<Edges>,
    /// For each two cells a move apart, that edge and those that it bars.
    bars: Vec<Edges>,
    dark: Option<Cells>,
    /// The first cells that are yet to be tried, each with its images.
    starts: Vec<(usize, Cells)>,
    /// The cells that a path may visit after its first.
    usable: Cells,
    /// The cell to which the last move must go: the start of a cycle, or a second given end.
    home: Option<usize>,
    /// A region's edges, and then a word with the last cell, the home and the most gain.
    table: Vec<[u64; EDGE_WORDS + 1]>,
    path: Vec<usize>,
    to_beat: i32,
    nodes_left: u64,
}

fn members(mut set: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let member = (set != 0).then(|| set.trailing_zeros() as usize)?;
        set &= set - 1;
        Some(member)
    })
}

impl Regions {
    pub fn suits(pairs: &Pairs) -> bool {
        let honours = |rule: &Rule| match rule {
            Rule::Ends(_) | Rule::Uncrossed => true,
            Rule::Origin(pin) => pin.step == 0,
            Rule::Stretch(_) | Rule::Clues(_) | Rule::Links(_) | Rule::OneWay(_) => false,
            Rule::Via(_) | Rule::Symmetry(_) | Rule::Magic(_) => false,
        };
        let fits = pairs.graph.len() <= 64 && pairs.ends.len() <= 64 * EDGE_WORDS;
        fits && pairs.graph.problem.rule_beyond(honours).is_none()
    }

    pub fn new(pairs: &Pairs, budget: &Budget) -> Result<Self> {
        let (graph, cells) = (&pairs.graph, pairs.graph.len());
        let (mut exits, mut edges_at, mut bars) =
            ([0; 64], vec![[0; EDGE_WORDS]; cells], vec![[0; EDGE_WORDS]; 64 * cells]);
        let add = |edges: &mut Edges, edge: usize| edges[edge / 64] |= 1 << (edge % 64);
        let ends = pairs.ends.iter().map(|&(a, b)| (a as usize, b as usize)).collect_vec();
        for (edge, &(a, b)) in ends.iter().enumerate() {
            for (from, to) in [(a, b), (b, a)] {
                exits[from] |= 1 << to;
                add(&mut edges_at[from], edge);
                add(&mut bars[64 * from + to], edge);
                pairs.barred.of(edge as u32).iter().for_each(|&other| add(&mut bars[64 * from + to], other as usize));
            }
        }
        let given = graph.pins().into_iter().map(|(_, vertex)| vertex as usize).collect_vec();
        let starts = given.first().map_or_else(|| Self::unlike_starts(graph, budget), |&start| Ok(vec![(start, 0)]))?;
        let home = given.get(1).copied();
        let as_set = |colours: &[bool]| colours.iter().positions(|&is_dark| is_dark).map(|cell| 1u64 << cell).sum();
        let bytes = |bits: &usize| (size_of::<[u64; EDGE_WORDS + 1]>() as u64) << bits;
        let mut sizes = (TABLE_BITS.0..=(cells / 3 + 2).clamp(TABLE_BITS.0, TABLE_BITS.1)).rev();
        let bits = sizes.find(|bits| budget.afford(2 * bytes(bits), "backtracking").is_ok()).unwrap_or(TABLE_BITS.0);
        Ok(Self {
            graph: graph.clone(),
            ends,
            exits,
            edges_at,
            bars,
            dark: graph.colouring(budget)?.colours().map(as_set),
            starts,
            usable: !home.map_or(0, |home| 1 << home),
            home,
            table: vec![[0; EDGE_WORDS + 1]; 1 << bits],
            path: Vec::new(),
            to_beat: 0,
            nodes_left: 0,
        })
    }

    /// One cell from each class under the board's symmetries, with that class.
    fn unlike_starts(graph: &Graph, budget: &Budget) -> Result<Vec<(usize, Cells)>> {
        let is_plane = graph.problem.layout().is_board() && graph.problem.layout().sides().len() == 2;
        let images = if is_plane { graph.problem.geometry().images(budget)? } else { Vec::new() };
        let images = images.iter().map(|image| graph.mapped(image)).collect_vec();
        let class = |cell: usize| images.iter().fold(1u64 << cell, |class, image| class | 1 << image[cell]);
        let classes = (0..graph.len()).rev().map(|cell| (cell, class(cell)));
        Ok(classes.filter(|&(cell, class)| class.trailing_zeros() as usize == cell).collect())
    }

    /// Takes up the start at which it stopped, with the table as it was. Once it has tried all, the standing is settled.
    pub fn run(&mut self, standing: &mut Standing, effort: u64, budget: &Budget) -> Result<()> {
        self.nodes_left = effort / NODE_TIME;
        while let Some(&(start, class)) = self.starts.last() {
            let is_closed = self.graph.problem.is_closed();
            self.home = if is_closed { Some(start) } else { self.home };
            self.path.clear();
            self.to_beat = standing.value().unwrap_or(0) as i32;
            self.most_gain(start, self.usable & !(1 << start), [u64::MAX; EDGE_WORDS], standing, budget)?;
            if self.nodes_left == 0 || standing.is_settled() {
                return Ok(());
            }
            self.starts.pop();
            // Every cycle through these cells has been met, or its image has.
            self.usable &= if is_closed { !class } else { u64::MAX };
        }
        standing.exhausted(Engine::Backtrack)
    }

    /// Steps to a cell, and bounds how many more can follow. The bound means nothing once the nodes have run out.
    fn most_gain(
        &mut self,
        head: usize,
        free: Cells,
        alive: Edges,
        standing: &mut Standing,
        budget: &Budget,
    ) -> Result<i32> {
        self.nodes_left = self.nodes_left.saturating_sub(1);
        budget.poll(self.nodes_left as usize)?;
        self.path.push(head);
        let last = self.home.filter(|&home| home != self.path[0]);
        let length = (self.path.len() + usize::from(last.is_some())) as i32;
        let may_stop = self.home.is_none_or(|home| self.exits[head] >> home & 1 == 1);
        if may_stop && length > self.to_beat {
            let sites: Vec<Site> = self.graph.sites(self.path.iter().copied().chain(last).map(|cell| cell as u32));
            standing.offer_if_valid(sites, Engine::Backtrack)?;
            self.to_beat = length;
        }
        let (region, mut most) = self.look_ahead(head, free);
        if most > 0 && length + most > self.to_beat && self.to_beat < standing.bound() as i32 {
            let mut edges = [0; EDGE_WORDS];
            members(region).for_each(|cell| {
                (0..EDGE_WORDS).for_each(|word| edges[word] |= self.edges_at[cell][word] & alive[word])
            });
            let tag = (1 + head as u64 + 64 * self.home.unwrap_or(0) as u64) << 8;
            let mix = |hash: u64, word: &u64| (hash ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(29);
            let slot = (edges.iter().fold(tag, mix).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32) as usize
                & (self.table.len() - 1);
            let [known @ .., noted] = self.table[slot];
            if known == edges && noted & !0xff == tag {
                most = most.min(i32::from(noted as i8));
            }
            if length + most > self.to_beat {
                most = most.min(self.try_each_move(head, region, edges, standing, budget)?);
                if self.nodes_left > 0 {
                    self.table[slot][..EDGE_WORDS].copy_from_slice(&edges);
                    self.table[slot][EDGE_WORDS] = tag | u64::from(most as u8);
                }
            }
        }
        self.path.pop();
        Ok(if may_stop { most.max(0) } else { most })
    }

    fn try_each_move(
        &mut self,
        head: usize,
        region: Cells,
        mut edges: Edges,
        standing: &mut Standing,
        budget: &Budget,
    ) -> Result<i32> {
        if self.home != Some(head) {
            (0..EDGE_WORDS).for_each(|word| edges[word] &= !self.edges_at[head][word]);
        }
        let mut most = NEVER;
        for next in members(self.exits[head] & region) {
            if self.nodes_left == 0 {
                break;
            }
            let barred: Edges = std::array::from_fn(|word| edges[word] & self.bars[64 * head + next][word]);
            let alive = std::array::from_fn(|word| edges[word] ^ barred[word]);
            self.toggle(&barred);
            most = most.max(1 + self.most_gain(next, region & !(1 << next), alive, standing, budget)?);
            self.toggle(&barred);
        }
        Ok(most)
    }

    fn toggle(&mut self, edges: &Edges) {
        for (word, &set) in edges.iter().enumerate() {
            for (a, b) in members(set).map(|bit| self.ends[64 * word + bit]) {
                self.exits[a] ^= 1 << b;
                self.exits[b] ^= 1 << a;
            }
        }
    }

    /// The free cells that the head reaches, and the most of them that a path can take: in alternating
    /// colours, and with one dead end at most.
    fn look_ahead(&self, head: usize, free: Cells) -> (Cells, i32) {
        let (first, last) = (self.exits[head] & free, self.home.map_or(0, |home| self.exits[home]));
        let (mut region, mut pending, mut once, mut twice) = (first, first, first | last, first & last);
        while pending != 0 {
            let onward = self.exits[pending.trailing_zeros() as usize % 64] & free;
            pending = pending & (pending - 1) | onward & !region;
            (region, twice, once) = (region | onward, twice | once & onward, once | onward);
        }
        let passable = twice & region;
        let passed = self.dark.map_or(passable.count_ones(), |dark| {
            let like = if dark >> head & 1 == 1 { dark } else { !dark };
            (2 * (passable & !like).count_ones()).min(2 * (passable & like).count_ones() + 1)
        });
        let gain = passed as i32 + i32::from(self.home.is_none() && passable != region);
        (region, if gain == 0 || (self.home.is_some() && last & region == 0) { NEVER } else { gain })
    }
}

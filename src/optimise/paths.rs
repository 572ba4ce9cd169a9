//! Follows every path that could beat the best so far, under any rules: depth-first branch and bound.
//!
//! A path can gain only cells that its last cell still reaches, in alternating colours, and at most one
//! dead end. Links and the images of moves under a symmetry are *promised*: they take up a cell's two
//! moves before the path gets there.

use std::sync::Arc;

use itertools::Itertools;

use super::{
    Pairs, PathSearch, Standing,
    pairs::{Bars, Edge},
};
use crate::{
    graph::{Cover, NONE},
    problem::{Budget, Engine, Result, Rule, Vertex},
};

const BYTES_PER_VERTEX: u64 = 160;
/// The nominal times of a node, and of each arc that it looks at.
const NODE_TIME: u64 = 100;
const ARC_TIME: u64 = 5;

pub(super) struct Paths {
    pairs: Arc<Pairs>,
    /// The first cells that are yet to be tried.
    starts: Vec<Vertex>,
    /// Whether a cycle may be numbered from any cell, so that later ones can do without an earlier start.
    drops_starts: bool,
    steps: Vec<Step>,
    /// The onward moves that each step has yet to try.
    choices: Vec<(Vertex, Edge)>,
    is_taken: Vec<bool>,
    bars: Bars,
    promised: Cover,
    promises: Vec<(Vertex, Vertex)>,
    /// The image of each vertex. It is empty without a symmetry.
    image: Vec<Vertex>,
    /// The step that a vertex must have, and its place among the waypoints, or else [`NONE`].
    pinned_step: Vec<u32>,
    waypoint: Vec<u32>,
    last: Vertex,
    is_required: Vec<bool>,
    required: usize,
    colours: Option<Vec<bool>>,
    /// The cells that the last look ahead reached.
    reached: Vec<Vertex>,
    is_reached: Vec<bool>,
    work: u64,
}

#[derive(Clone, Copy)]
struct Step {
    vertex: Vertex,
    /// The edge that led here.
    edge: Option<Edge>,
    /// How many choices and promises there were before this step.
    choices: usize,
    promises: usize,
    /// The required cells and the waypoints on the path up to here.
    required: usize,
    waypoints: u32,
}

impl Paths {
    pub fn new(pairs: Arc<Pairs>, budget: &Budget) -> Result<Self> {
        let (graph, cells) = (pairs.graph.clone(), pairs.graph.len());
        let problem = &graph.problem;
        budget.afford(BYTES_PER_VERTEX * cells as u64 + 8 * graph.moves.arc_count() as u64, "backtracking")?;
        let required = problem.required_sites();
        let first = problem.pinned_at(0).or(problem.anchor().filter(|pin| pin.step == 0).map(|pin| pin.site));
        let by_degree = || graph.moves.vertices().sorted_by_key(|&vertex| graph.moves.degree(vertex)).rev().collect();
        let mut paths = Self {
            starts: first.map_or_else(by_degree, |site| vec![graph.vertex(site)]),
            drops_starts: problem.is_closed() && problem.anchor().is_none(),
            steps: Vec::new(),
            choices: Vec::new(),
            is_taken: vec![false; cells],
            bars: Bars::new(&pairs),
            promised: Cover::empty(cells),
            promises: Vec::new(),
            image: Vec::new(),
            pinned_step: vec![NONE; cells],
            waypoint: vec![NONE; cells],
            last: NONE,
            is_required: vec![false; cells],
            required: required.len(),
            colours: graph.colouring(budget)?.colours().map(<[bool]>::to_vec),
            reached: Vec::new(),
            is_reached: vec![false; cells],
            work: 0,
            pairs,
        };
        required.iter().for_each(|&site| paths.is_required[graph.vertex(site) as usize] = true);
        for (step, vertex) in graph.pins() {
            if step + 1 == cells { paths.last = vertex } else { paths.pinned_step[vertex as usize] = step as u32 }
        }
        let mut links = Vec::new();
        for rule in problem.rules() {
            match rule {
                // The pins are set above, and the table of pairs knows the arcs and the crossings.
                Rule::Origin(_)
                | Rule::Ends(_)
                | Rule::Stretch(_)
                | Rule::Clues(_)
                | Rule::OneWay(_)
                | Rule::Uncrossed => {}
                Rule::Links(given) => links = graph.edges(given),
                Rule::Via(sites) => {
                    sites
                        .iter()
                        .zip(0..)
                        .for_each(|(&site, place)| paths.waypoint[graph.vertex(site) as usize] = place);
                }
                Rule::Symmetry(symmetry) => paths.image = graph.images(*symmetry),
                // The checker sees each path before it counts.
                Rule::Magic(_) => {}
            }
        }
        if !links.into_iter().all(|link| paths.promise(link)) {
            paths.starts.clear();
        }
        Ok(paths)
    }

    /// Adds a step. False if it breaks a rule.
    fn advance(&mut self, vertex: Vertex, edge: Option<Edge>) -> bool {
        let (before, index, at) = (self.steps.last().copied(), self.steps.len(), vertex as usize);
        let (required, waypoints) = before.map_or((0, 0), |step| (step.required, step.waypoints));
        self.steps.push(Step {
            vertex,
            edge,
            choices: self.choices.len(),
            promises: self.promises.len(),
            required: required + usize::from(self.is_required[at]),
            waypoints: waypoints + u32::from(self.waypoint[at] != NONE),
        });
        self.is_taken[at] = true;
        edge.into_iter().for_each(|edge| self.bars.note(&self.pairs, edge, true));
        let graph = &self.pairs.graph;
        let is_pinned_elsewhere = graph.problem.pinned_at(index).is_some_and(|site| site != graph.site(vertex));
        !is_pinned_elsewhere
            && [NONE, index as u32].contains(&self.pinned_step[at])
            && [NONE, waypoints].contains(&self.waypoint[at])
            && before.is_none_or(|before| self.promise((before.vertex, vertex)))
            && (self.pairs.graph.problem.is_closed() || self.promised.need(self.steps[0].vertex) > 0)
    }

    fn retreat(&mut self) {
        let Some(step) = self.steps.pop() else { return };
        self.is_taken[step.vertex as usize] = self.steps.is_empty() && self.drops_starts;
        step.edge.into_iter().for_each(|edge| self.bars.note(&self.pairs, edge, false));
        self.promises.drain(step.promises..).for_each(|(a, b)| self.promised.unlink(a, b));
    }

    /// Promises a move and its images. False if one is no move, or a cell would have three.
    fn promise(&mut self, (mut a, mut b): (Vertex, Vertex)) -> bool {
        while !self.promised.is_linked(a, b) {
            if self.promised.need(a) == 0 || self.promised.need(b) == 0 {
                return false;
            }
            self.promised.link(a, b);
            self.promises.push((a, b));
            if !self.image.is_empty() {
                (a, b) = (self.image[a as usize], self.image[b as usize]);
                if a == NONE || b == NONE || self.pairs.edge(a, b).is_none() {
                    return false;
                }
            }
        }
        true
    }

    fn may_take(&self, from: Vertex, (to, edge): (Vertex, Edge)) -> bool {
        self.bars.allow(edge) && self.pairs.may_go(from, to)
    }

    fn closes_from(&self, vertex: Vertex) -> bool {
        let start = self.steps[0].vertex;
        self.pairs.edge(vertex, start).is_some_and(|edge| self.may_take(vertex, (start, edge)))
    }

    fn offer(&mut self, standing: &mut Standing) -> Result<()> {
        let (length, graph) = (self.steps.len(), &self.pairs.graph);
        let (head, is_closed) = (self.steps[length - 1], graph.problem.is_closed());
        if standing.is_beaten_by(length)
            && head.required == self.required
            && self.promises.len() < length + usize::from(is_closed)
            && (!is_closed || self.closes_from(head.vertex))
        {
            self.work += NODE_TIME * length as u64;
            standing.offer_if_valid(graph.sites(self.steps.iter().map(|step| step.vertex)), Engine::Backtrack)?;
        }
        Ok(())
    }

    /// The most cells that the path can gain, unless going on cannot obey the rules.
    fn most_gain(&mut self) -> Option<usize> {
        let (start, head) = (self.steps[0].vertex, self.steps[self.steps.len() - 1]);
        if head.vertex == self.last {
            return None;
        }
        let (pairs, is_closed) = (&*self.pairs, self.pairs.graph.problem.is_closed());
        let (mut by_colour, mut dead_ends, mut required) = ([0, 0], 0, head.required);
        let (mut closes, mut done) = (!is_closed, 0);
        self.reached.clear();
        self.reached.push(head.vertex);
        while let Some(&vertex) = self.reached.get(done) {
            let mut exits = 0;
            for (next, edge) in pairs.around(vertex).filter(|&(_, edge)| self.bars.allow(edge)) {
                let is_home = is_closed && next == start;
                let is_free = !self.is_taken[next as usize];
                exits += usize::from(is_free || is_home || next == head.vertex);
                closes |= is_home && done > 0 && self.may_take(vertex, (next, edge));
                if is_free && !self.is_reached[next as usize] && pairs.may_go(vertex, next) {
                    self.is_reached[next as usize] = true;
                    self.reached.push(next);
                }
            }
            if done > 0 {
                required += usize::from(self.is_required[vertex as usize]);
                let is_like_head = |colours: &Vec<bool>| colours[vertex as usize] == colours[head.vertex as usize];
                let colour = usize::from(self.colours.as_ref().is_some_and(is_like_head));
                if exits < 2 { dead_ends = usize::from(!is_closed) } else { by_colour[colour] += 1 }
            }
            self.work += ARC_TIME * pairs.graph.moves.degree(vertex) as u64;
            done += 1;
        }
        self.reached.iter().for_each(|&vertex| self.is_reached[vertex as usize] = false);
        let [unlike, like]: [usize; 2] = by_colour;
        let passed = if self.colours.is_some() { (2 * unlike).min(2 * like + 1) } else { unlike };
        (closes && required == self.required).then_some(passed + dead_ends)
    }

    /// The cell with the fewest onward moves is tried first, as in Warnsdorff's rule.
    fn list_choices(&mut self, vertex: Vertex) {
        let mut choices = std::mem::take(&mut self.choices);
        let first = choices.len();
        let onward = |from| {
            let paths = &*self;
            paths.pairs.around(from).filter(move |&way| !paths.is_taken[way.0 as usize] && paths.may_take(from, way))
        };
        choices.extend(onward(vertex));
        choices[first..].sort_by_cached_key(|&(next, _)| std::cmp::Reverse(onward(next).count()));
        self.choices = choices;
    }
}

impl PathSearch for Paths {
    fn run(&mut self, standing: &mut Standing, effort: u64, budget: &Budget) -> Result<()> {
        let (end, mut next_look) = (self.work.saturating_add(effort), 0);
        while self.work < end && !standing.is_settled() {
            self.work += NODE_TIME;
            if self.work >= next_look {
                budget.check()?;
                next_look = self.work + 1000 * NODE_TIME;
            }
            let (vertex, edge) = match self.steps.last() {
                Some(step) => match (self.choices.len() > step.choices).then(|| self.choices.pop()).flatten() {
                    Some((vertex, edge)) => (vertex, Some(edge)),
                    None => {
                        self.retreat();
                        continue;
                    }
                },
                None => match self.starts.pop() {
                    Some(start) => (start, None),
                    None => return standing.exhausted(Engine::Backtrack),
                },
            };
            if self.advance(vertex, edge) {
                self.offer(standing)?;
                if self.most_gain().is_some_and(|gain| standing.is_beaten_by(self.steps.len() + gain)) {
                    self.list_choices(vertex);
                }
            }
        }
        Ok(())
    }

    fn outruns_the_sweep(&self) -> bool {
        false
    }
}

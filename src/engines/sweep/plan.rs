//! The plan of a sweep: its branches, and the stages of each.
//!
//! The plan depends only on the graph and the order, so all that concerns vertices is worked out
//! here, once. The sweep itself sees only slots.

use super::{
    circle::Circle,
    cost::{TOO_WIDE, states},
    frontier::{Frontier, Needs},
    junction::Junction,
    line::Line,
    pairing::{Pairing, Word},
    seam::Seam,
    slots::{CLOSED, Pattern, TWISTED},
    stage::{Neighbour, Stage},
    sums::Sums,
    tree::{self, Action, in_a_line},
};
use crate::{
    constraints::{
        Circuit, Cover, Graph, Kind, Linear, NONE, SideConstraints, Weighing,
        reduce::{Reduction, Ways},
    },
    problem::Vertex,
    runtime::{Budget, Result},
};

/// The search for a tree may look at this many pairs of vertices for each state that a line would take.
const TREE_SHARE: f64 = 0.1;
const MOST_TREE_WORK: f64 = 4e7;
/// A short branch cannot look ahead to prune its patterns, so its states count this many times.
const TREE_HANDICAP: f64 = 4.0;
/// A plan with more vertices than this for each slot is long. For the knight that is about twelve columns.
const MOST_VERTICES_PER_SLOT: usize = 6;
/// A sweep in which no paths cross is about this many times as fast. Below that cost it is over too soon to gain.
const PLANAR_ADVANTAGE: f64 = 3.0;
const LEAST_PLANAR_COST: f64 = if cfg!(test) { 0.0 } else { 1e4 };

pub(crate) struct Plan {
    /// A branch comes after the two that it merges. The last one settles the last vertex.
    pub(super) branches: Vec<Branch>,
    pub(super) vertices: usize,
    /// The width of the widest frontier.
    pub(super) slots: usize,
    /// A rough estimate of the states that the sweep passes through.
    pub cost: f64,
    /// The pattern after the last stage.
    pub(super) last: Pattern,
    /// Present if the branches cover only one half of a symmetric circuit.
    pub(super) seam: Option<Seam>,
    /// Present if there are linear constraints, conflicts or waypoints. The plan is then one line.
    pub(super) sums: Option<Sums>,
    /// Present if the plan is one line in which no paths cross: the circle before each stage, and after the last.
    pub(super) circles: Option<Vec<Circle>>,
    /// Whether most vertices may be skipped, so that few patterns are dead ends.
    pub(super) is_mostly_optional: bool,
    /// Whether a count also says how many cycles use each edge.
    pub(super) counts_each_edge: bool,
}

pub(super) struct Branch {
    /// Merges the two latest branches that are not merged yet. Without it, the branch starts from nothing.
    pub junction: Option<Junction>,
    pub stages: Vec<Stage>,
}

impl Plan {
    /// The kinds of constraint that the sweep takes. Beside a symmetry it takes only those of a [`Reduction`], and
    /// for a count also sums and conflicts.
    pub const TAKES: &[Kind] = &[
        Kind::FixedMoves,
        Kind::BannedMoves,
        Kind::Arcs,
        Kind::Symmetry,
        Kind::Skips,
        Kind::Sums,
        Kind::Conflicts,
        Kind::Order,
    ];

    /// The sweep in a line or in a tree, whichever looks cheaper. `None` if both are too wide.
    ///
    /// The search for an order takes a share of the sweep's cost, or of `most_cost` if that is less.
    pub fn cheapest(graph: &Graph, reduction: &Reduction, most_cost: f64, budget: &Budget) -> Result<Option<Self>> {
        if reduction.has_side_constraints(graph) || reduction.ring(graph).is_none_or(|ring| !ring.is_empty()) {
            return Self::with_sums(graph, reduction, None, most_cost, budget);
        }
        let circuit = reduction.circuit.simplified(budget)?;
        let plan = |actions| Self::new(actions, &circuit, &|a, b| reduction.ways(a, b), reduction.must_twist(), budget);
        let line = Line::plain(graph, reduction, &circuit, budget)?;
        let stake = line.cost.min(most_cost);
        let tree = tree::actions(&circuit, (TREE_SHARE * stake).min(MOST_TREE_WORK) as u64, budget)?;
        let tree = tree.map(plan).transpose()?.flatten();
        let cost_of_tree = tree.as_ref().map_or(TOO_WIDE, |tree| TREE_HANDICAP * tree.cost);
        let (plain, plain_cost) = (line.cells.clone(), line.cost);
        let line = line.improved(&circuit, stake.min(cost_of_tree), budget)?;
        let may_be_planar = reduction.is_direct() && line.cost > LEAST_PLANAR_COST;
        let on_circles = |mut plan: Self| {
            plan.circles = may_be_planar.then(|| Circle::all(graph, &plan.branches[0].stages)).flatten();
            plan
        };
        if line.cost >= cost_of_tree {
            return Ok(tree);
        }
        let may_go_back = may_be_planar && line.cells != plain && plain_cost < PLANAR_ADVANTAGE * line.cost;
        match plan(in_a_line(line.cells))?.map(on_circles) {
            Some(best) if best.circles.is_none() && may_go_back => {
                Ok(plan(in_a_line(plain))?.map(on_circles).filter(|plain| plain.circles.is_some()).or(Some(best)))
            }
            best => Ok(best),
        }
    }

    /// The sweep in one line, with the side constraints and the waypoints in its states. A count is split by the value of a sum that is
    /// `gauged`, which the reduction has restated. `None` if the states would be too wide.
    pub fn with_sums(
        graph: &Graph,
        reduction: &Reduction,
        gauged: Option<&Weighing>,
        most_cost: f64,
        budget: &Budget,
    ) -> Result<Option<Self>> {
        let circuit = reduction.circuit.simplified(budget)?;
        let line = Line::plain(graph, reduction, &circuit, budget)?;
        let stake = line.cost.min(most_cost);
        let actions = in_a_line(line.improved(&circuit, stake, budget)?.cells);
        let ways = |a, b| reduction.ways(a, b);
        let Some(plan) = Self::new(actions, &circuit, &ways, reduction.must_twist(), budget)? else { return Ok(None) };
        let (mut side, ring) = (reduction.side_constraints(graph, budget)?, reduction.ring(graph));
        side.sums.extend(ring.is_none().then(|| Linear { terms: Vec::new(), least: 1, most: 0 }));
        plan.keeping((&side, reduction), (&ring.unwrap_or_default(), gauged), budget)
    }

    /// The same plan for a count that also says how many cycles use each edge.
    pub fn counting_each_edge(self) -> Self {
        Self { counts_each_edge: true, circles: None, ..self }
    }

    /// This plan of one line, with the constraints in its states. `None` if they do not fit there.
    fn keeping(
        mut self,
        side: (&SideConstraints, &Reduction),
        more: (&[Vertex], Option<&Weighing>),
        budget: &Budget,
    ) -> Result<Option<Self>> {
        let stages = &mut self.branches[0].stages;
        let Some(sums) = Sums::new(side, more, stages, self.slots, budget)? else { return Ok(None) };
        let cost =
            stages.iter().zip(&sums.stages).map(|(stage, update)| states(stage.needs.weight + update.weight)).sum();
        Ok(Some(Self { sums: Some(sums), cost, ..self }))
    }

    pub(super) fn word(&self) -> Word {
        let plain = if self.slots <= u64::SLOTS { Word::Single } else { Word::Double };
        self.sums.as_ref().map_or(plain, |sums| sums.word)
    }

    pub fn has_sums(&self) -> bool {
        self.sums.is_some()
    }

    /// The hub is settled after the actions. `None` if a frontier is too wide.
    pub(super) fn new(
        mut actions: Vec<Action>,
        circuit: &Circuit,
        ways: &dyn Fn(Vertex, Vertex) -> Ways,
        must_twist: bool,
        budget: &Budget,
    ) -> Result<Option<Self>> {
        actions.extend((circuit.hub != NONE).then_some(Action::Settle(circuit.hub)));
        let mut planner = Planner::new(circuit, ways, if must_twist { CLOSED | TWISTED } else { CLOSED });
        Ok(planner.take_all(actions, budget)?.map(|()| planner.plan))
    }

    /// The stages of all branches, in order.
    pub(super) fn stages(&self) -> impl Iterator<Item = &Stage> {
        self.branches.iter().flat_map(|branch| &branch.stages)
    }

    pub(super) fn stage_count(&self) -> usize {
        if self.seam.is_some() { self.branches[0].stages.len() } else { self.vertices }
    }

    /// A rough estimate of the states in the largest layer.
    pub(super) fn peak(&self) -> f64 {
        states(self.stages().map(|stage| stage.needs.weight).max().unwrap_or(0))
    }

    /// Whether most layers lie so far from both ends that they are all about as large.
    pub fn is_long(&self) -> bool {
        self.vertices > MOST_VERTICES_PER_SLOT * self.slots
    }

    pub fn is_a_tree(&self) -> bool {
        self.branches.len() > 1
    }

    /// The pattern of a cover after each junction and each stage, in their order.
    pub(super) fn patterns_of(&self, cover: &Cover) -> Vec<Pattern> {
        let (mut patterns, mut waiting) = (Vec::new(), Vec::new());
        for branch in &self.branches {
            let mut pattern = 0;
            if let Some(junction) = &branch.junction {
                pattern = waiting.pop().map_or(0, |side| junction.moved(side)) + waiting.pop().unwrap_or(0);
                patterns.push(pattern);
            }
            for stage in &branch.stages {
                pattern = stage.following(pattern, cover);
                patterns.push(pattern);
            }
            waiting.push(pattern);
        }
        patterns
    }
}

pub(super) struct Planner<'a> {
    pub plan: Plan,
    circuit: &'a Circuit,
    /// The number of vertices that may not be skipped.
    required: usize,
    ways: &'a dyn Fn(Vertex, Vertex) -> Ways,
    /// One for each branch that is not merged yet.
    pub frontiers: Vec<Frontier<'a>>,
    is_settled: Vec<bool>,
    bytes: usize,
}

impl<'a> Planner<'a> {
    pub fn new(circuit: &'a Circuit, ways: &'a dyn Fn(Vertex, Vertex) -> Ways, last: Pattern) -> Self {
        let required = circuit.len() - circuit.optional.count_ones(..);
        let plan = Plan {
            branches: Vec::new(),
            vertices: circuit.len(),
            slots: 0,
            cost: 0.0,
            last,
            seam: None,
            sums: None,
            circles: None,
            is_mostly_optional: 2 * required < circuit.len(),
            counts_each_edge: false,
        };
        Self { plan, circuit, required, ways, frontiers: Vec::new(), is_settled: vec![false; circuit.len()], bytes: 0 }
    }

    /// `None` if a frontier grows too wide.
    pub fn take_all(&mut self, actions: Vec<Action>, budget: &Budget) -> Result<Option<()>> {
        for (index, action) in actions.into_iter().enumerate() {
            budget.poll(index)?;
            if self.take(action).is_none() {
                return Ok(None);
            }
            budget.afford(2 * self.bytes as u64, "the plan of the sweep")?;
        }
        Ok(Some(()))
    }

    fn take(&mut self, action: Action) -> Option<()> {
        match action {
            Action::Begin => {
                self.frontiers.push(Frontier::new(self.circuit, self.required));
                self.plan.branches.push(Branch { junction: None, stages: Vec::new() });
            }
            Action::Settle(vertex) => self.settle(vertex)?,
            Action::Merge => self.merge()?,
        }
        Some(())
    }

    fn settle(&mut self, vertex: Vertex) -> Option<()> {
        let slot = self.frontiers.last_mut()?.settle(vertex)?;
        self.is_settled[vertex as usize] = true;
        let waiting = self.circuit.moves.of(vertex).iter().copied().filter(|&next| !self.is_settled[next as usize]);
        let (neighbours, needs) = self.reach(vertex, &waiting.collect::<Vec<_>>())?;
        self.add(Stage::settling(vertex, self.circuit.is_optional(vertex), slot, neighbours, needs, self.plan.last))
    }

    /// Decides the edges from a vertex to some of its neighbours, and leaves it waiting.
    pub fn offer(&mut self, vertex: Vertex, others: &[Vertex]) -> Option<()> {
        let slot = self.frontiers.last_mut()?.reach(vertex, others.len())?;
        let (neighbours, needs) = self.reach(vertex, others)?;
        self.add(Stage::offering(vertex, slot, neighbours, needs))
    }

    fn reach(&mut self, vertex: Vertex, others: &[Vertex]) -> Option<(Vec<Neighbour>, Needs)> {
        let frontier = self.frontiers.last_mut()?;
        let neighbour = |&next: &Vertex| {
            let (ways, is_fixed) = ((self.ways)(vertex, next), self.circuit.is_fixed(vertex, next));
            Some(Neighbour { slot: frontier.reach(next, 1)?, vertex: next, ways, is_fixed })
        };
        let neighbours = others.iter().map(neighbour).collect::<Option<_>>()?;
        self.plan.slots = self.plan.slots.max(frontier.width());
        Some((neighbours, frontier.needs(self.plan.last)))
    }

    fn add(&mut self, stage: Stage) -> Option<()> {
        self.bytes += stage.bytes();
        self.plan.cost += states(stage.needs.weight);
        self.plan.branches.last_mut()?.stages.push(stage);
        Some(())
    }

    fn merge(&mut self) -> Option<()> {
        let side = self.frontiers.pop()?;
        let main = self.frontiers.last_mut()?;
        let (pairs, apart) = (main.weight() + side.weight(), main.held().count() + side.held().count());
        let junction = Junction::new(main.merge(&side)?, main.needs(self.plan.last));
        // Each vertex that the two share rules out about half of the pairs of states.
        self.plan.cost += states(pairs - 7 * (apart - main.held().count()) as i32);
        self.plan.slots = self.plan.slots.max(main.width());
        self.bytes += 2 * size_of::<Branch>();
        self.plan.branches.push(Branch { junction: Some(junction), stages: Vec::new() });
        Some(())
    }
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::super::{fixtures, slots::MOST_SLOTS};

    #[test]
    fn slots_are_reused_and_limited() {
        let ring = (0..100).map(|vertex| (vertex, (vertex + 1) % 100)).collect_vec();
        assert_eq!(fixtures::plan(100, &ring, &[]).unwrap().slots, 2);
        let width = |vertices| fixtures::plan(vertices, &fixtures::complete(vertices), &[]).map(|plan| plan.slots);
        assert_eq!([width(MOST_SLOTS + 1), width(MOST_SLOTS + 2)], [Some(MOST_SLOTS), None]);
    }
}

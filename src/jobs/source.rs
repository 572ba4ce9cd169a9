//! The searches that yield one tour after another.

use super::{job::Job, tuning::NODES_PER_BRANCH};
use crate::{
    constraints::{Graph, reduce::Reduction},
    engines::search::{Backtracker, Brancher, Orderings},
    problem::Site,
    runtime::{Attempt, Budget, Engine, Result, answered},
};

pub(super) enum Source {
    Backtracking(Box<Backtracker>),
    Branching(Box<(Brancher, Reduction, Graph)>),
    Orderings(Orderings),
}

impl Source {
    /// The branch engine, if it can take the constraints. It begins with the tour `guide`, if there is one.
    pub fn branching(job: &mut Job, guide: &[Site]) -> Result<Attempt<Self>> {
        let (graph, reductions) = (job.graph()?, answered!(job.reductions(Engine::Branch, Brancher::TAKES)?));
        let reduction = answered!(Attempt::or_spent(reductions.into_iter().next(), "the problem has no circuit"));
        let distance = graph.distances(guide.first().map_or(0, |&site| graph.vertex(site)), usize::MAX, &job.budget)?;
        let order = reduction.sorted_by(&graph, reduction.circuit.len(), |cell| distance[cell as usize]);
        let is_left_to_the_seed = guide.is_empty() && job.options.seed != 0;
        let guide = if is_left_to_the_seed { job.cover(&reduction.circuit)? } else { reduction.guide(&graph, guide) };
        let brancher = Brancher::new(&reduction.circuit, order, guide, &job.budget)?;
        Ok(Attempt::Answered(Self::Branching((brancher, reduction, graph).into())))
    }

    pub fn backtracking(job: &mut Job, guide: &[Site]) -> Result<Self> {
        Ok(Self::Backtracking(Backtracker::guided(job.graph()?, guide, job.options.seed, &job.budget)?.into()))
    }

    pub fn engine(&self) -> Engine {
        match self {
            Self::Backtracking(_) => Engine::Backtrack,
            Self::Branching(_) => Engine::Branch,
            Self::Orderings(_) => Engine::Permutations,
        }
    }

    /// The next tour, or `None` when there are no more. Its effort is spent after as long as that
    /// many more nodes of backtracking take.
    pub fn next_tour(&mut self, nodes: u64, budget: &Budget) -> Result<Attempt<Option<Vec<Site>>>> {
        match self {
            Self::Backtracking(search) => search.next_tour(search.nodes().saturating_add(nodes), budget),
            Self::Branching(search) => {
                let (brancher, reduction, graph) = &mut **search;
                let nodes = nodes / NODES_PER_BRANCH + 2 * reduction.circuit.len() as u64;
                Ok(brancher.next_cycle(nodes, budget)?.map(|cycle| reduction.tour(graph, cycle?)))
            }
            Self::Orderings(orderings) => Ok(Attempt::Answered(orderings.next_tour(budget)?)),
        }
    }
}

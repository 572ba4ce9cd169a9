//! Produces each tour once: by a search, and by SAT where the search is lost in dead ends.
//!
//! A search is quick from one tour to the next and remembers nothing, but it cannot learn from a dead end.
//! SAT can, but must be told every tour so far. So the first tours are remembered: SAT leaves them out, and
//! the search skips those that SAT has found.

use std::collections::VecDeque;

use crate::{
    answer::Outcome,
    constraints::Kind,
    engines::{sat::Effort, search::Orderings},
    jobs::{
        by_sat,
        job::Job,
        solve::decide::decide,
        source::Source,
        tuning::{MOST_REMEMBERED_CELLS, MOST_REMEMBERED_TOURS, NODES_WITHOUT_A_TOUR},
    },
    problem::Site,
    runtime::{Attempt, Encoding, Engine, Result, refuse},
};

pub(in crate::jobs) struct Search {
    pub job: Job,
    /// Absent if SAT finds all tours.
    source: Option<Source>,
    is_finished: bool,
    /// The first tours, of which the last `found_by_sat` may still turn up in the search.
    remembered: Vec<Vec<Site>>,
    most_remembered: usize,
    found_by_sat: usize,
    waiting: VecDeque<(Vec<Site>, Engine)>,
}

/// One tour by the job's engine, or `None` if there is none.
pub(in crate::jobs) fn any_tour(job: &Job) -> Result<Option<Vec<Site>>> {
    Ok(match decide(&mut job.for_engine(job.options.engine))? {
        Outcome::Found(tour) => Some(tour.sites),
        _ => None,
    })
}

/// Refuses the options that make no sense for all tours, as they do for one.
pub(in crate::jobs) fn refuse_unfit_options(job: &Job) -> Result<()> {
    if job.options.directed && job.options.up_to_symmetry {
        refuse!("tours up to symmetry have no direction: ask for directed tours or for classes, not both");
    }
    if (job.options.up_to_symmetry || job.options.mark_symmetry) && !job.problem.layout().is_board() {
        refuse!("--up-to-symmetry and --mark-symmetry turn and reflect a board: a graph's symmetries are not sought");
    }
    if job.options.solver.is_some() {
        refuse!("an outside solver finds one tour: it cannot count or list them");
    }
    if job.options.engine.is_sat() { job.refuse_unfit_encoding() } else { Ok(()) }
}

impl Search {
    pub fn refuse_unfit_engine(job: &Job) -> Result<()> {
        use Engine::*;
        match job.options.engine {
            Auto | Backtrack | Branch | Sat | SatStep | SatEdge | Permutations => Ok(()),
            engine @ (Greedy | Reason | Merge | Tiles | Sweep | Reroute | Mix | Parts | Beam | Lp) => {
                refuse!("the {engine} engine cannot visit every tour: use auto, backtrack, branch, sat or permutations")
            }
        }
    }

    /// A search by the job's engine. It begins with the tour `guide`, if there is one.
    pub fn new(mut job: Job, guide: &[Site]) -> Result<Self> {
        let cells = job.problem.cell_count();
        Self::refuse_unfit_engine(&job)?;
        let source = match job.options.engine {
            Engine::Permutations => Some(Source::Orderings(Orderings::new(&job.problem)?)),
            engine if engine.is_sat() => None,
            Engine::Branch => Some(Source::branching(&mut job, guide)?.or_give_up()?),
            Engine::Auto => match Source::branching(&mut job, guide)?.answer() {
                None => Some(Source::backtracking(&mut job, guide)?),
                branching => branching,
            },
            _ => Some(Source::backtracking(&mut job, guide)?),
        };
        let most_remembered = match job.options.engine {
            Engine::Auto if !job.has(Kind::StepSums) && (!job.counts_steps() || job.suits_steps()) => {
                MOST_REMEMBERED_TOURS.min(MOST_REMEMBERED_CELLS / cells)
            }
            engine if engine.is_sat() => usize::MAX,
            _ => 0,
        };
        let (remembered, waiting) = (Vec::new(), VecDeque::new());
        Ok(Self { job, source, is_finished: false, remembered, most_remembered, found_by_sat: 0, waiting })
    }

    pub fn next_tour(&mut self) -> Result<Option<(Vec<Site>, Engine)>> {
        while self.waiting.is_empty() && !self.is_finished {
            let has_room = self.remembered.len() < self.most_remembered;
            // Once the search has been lost, SAT goes on while there is room.
            let Some(source) = self.source.as_mut().filter(|_| self.found_by_sat == 0 || !has_room) else {
                self.ask_sat()?;
                continue;
            };
            let engine = source.engine();
            match source.next_tour(if has_room { NODES_WITHOUT_A_TOUR } else { u64::MAX }, &self.job.budget)? {
                Attempt::Declined(_) | Attempt::Spent(_) => self.ask_sat()?,
                Attempt::Answered(None) => self.is_finished = true,
                Attempt::Answered(Some(order)) if self.was_found_by_sat(&order) => {}
                Attempt::Answered(Some(order)) => {
                    self.remembered.extend(has_room.then(|| order.clone()));
                    return Ok(Some((order, engine)));
                }
            }
        }
        Ok(self.waiting.pop_front())
    }

    fn was_found_by_sat(&self, order: &[Site]) -> bool {
        let by_sat = &self.remembered[self.remembered.len() - self.found_by_sat..];
        !by_sat.is_empty() && by_sat.contains(&self.job.problem.normal_numbering(order))
    }

    /// Each call starts a new solver and asks for as many tours as all calls before it, so the
    /// list stays lazy and the restarts stay few.
    fn ask_sat(&mut self) -> Result<()> {
        let job = &mut self.job;
        let wanted = self.found_by_sat.clamp(1, self.most_remembered - self.remembered.len());
        let bytes = (self.remembered.len() + 2 * wanted) * job.problem.cell_count() * size_of::<Site>();
        job.budget.afford(bytes as u64, "remembering the tours for SAT")?;
        let encoding = match job.named_encoding() {
            Some(Encoding::Step) => Encoding::Step,
            Some(Encoding::Edge) | None => job.smallest_encoding(),
        };
        let found = by_sat::tours(job, encoding, &self.remembered, wanted, Effort::UNBOUNDED)?.or_give_up()?;
        self.is_finished = found.len() < wanted;
        self.found_by_sat += found.len();
        for order in found.iter().map(|order| job.problem.normal_numbering(order)) {
            self.waiting.push_back((order.clone(), by_sat::engine(encoding)));
            self.remembered.push(order);
        }
        Ok(())
    }
}

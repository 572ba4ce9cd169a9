//! The best tour and the best bound so far. Both get in only past the checker.

use std::sync::Arc;

use crate::{
    answer::{Best, Bound, BoundKind, Reason, Record, Tour},
    check,
    problem::{Objective, Problem, Site},
    runtime::{Budget, Engine, Error, Limit, Result},
};

pub(crate) struct Incumbent {
    pub objective: Arc<Objective>,
    budget: Budget,
    /// Made once, since a new budget asks the system for its caps.
    unlimited: Budget,
    best: Option<(Tour, i64)>,
    bound: Bound,
    impossibility: Option<Reason>,
}

impl Incumbent {
    pub fn new(objective: Objective, budget: &Budget) -> Result<Self> {
        let (unlimited, trivial) = (Budget::unlimited(), Bound::argued(BoundKind::Trivial, Vec::new()));
        let value = check::bound(&objective, &trivial, &unlimited)?.unwrap_or_default();
        budget.monitor.set_incumbent(None, Some(value));
        let bound = Bound { value, ..trivial };
        Ok(Self {
            objective: objective.into(),
            budget: budget.clone(),
            unlimited,
            best: None,
            bound,
            impossibility: None,
        })
    }

    pub fn value(&self) -> Option<i64> {
        self.best.as_ref().map(|&(_, value)| value)
    }

    /// The cells of the best tour, or 0 without one.
    pub fn length(&self) -> usize {
        self.tour().map_or(0, <[Site]>::len)
    }

    pub fn tour(&self) -> Option<&[Site]> {
        self.best.as_ref().map(|(tour, _)| &tour.sites[..])
    }

    pub fn bound(&self) -> i64 {
        self.bound.value
    }

    pub fn is_beaten_by(&self, value: i64) -> bool {
        self.value().is_none_or(|best| self.objective.prefers(value, best))
    }

    /// Whether the value meets the bound, or there is no room for any tour.
    pub fn is_settled(&self) -> bool {
        self.impossibility.is_some()
            || self.value().or(self.objective.is_length().then_some(0)) == Some(self.bound.value)
    }

    /// Takes an engine's tour if it is the best so far. To break a rule is the engine's bug.
    pub fn offer(&mut self, sites: Vec<Site>, engine: Engine) -> Result<()> {
        let value = self.value_of(&sites).map_err(|error| error.blame(engine))?;
        self.keep(sites, value, engine)
    }

    /// For an engine that ignores some constraints: takes its moves if they obey all, in either direction.
    pub fn offer_if_valid(&mut self, sites: Vec<Site>, engine: Engine) -> Result<()> {
        match obeying(&self.objective.problem, sites) {
            Some(sites) => self.offer(sites, engine),
            None => Ok(()),
        }
    }

    /// Only the check of the first tour can meet a limit. A later one may be an engine's last word at that limit.
    fn value_of(&self, sites: &[Site]) -> Result<i64> {
        let budget = if self.best.is_none() { &self.budget } else { &self.unlimited };
        check::value(&self.objective, sites, budget)
    }

    fn keep(&mut self, sites: Vec<Site>, value: i64, engine: Engine) -> Result<()> {
        if self.is_beaten_by(value) {
            let tour = Tour::new(&self.objective.problem, sites, engine);
            self.best = Some((tour, value));
        }
        self.publish()
    }

    /// Whether evidence for this bound would be tighter than what there is, or take the place of an engine's word.
    pub fn would_gain_by_evidence_for(&self, bound: i64) -> bool {
        self.objective.prefers(self.bound.value, bound)
            || (bound == self.bound.value && self.bound.kind == BoundKind::Search)
    }

    /// Takes the bound that the checker gets from some evidence, if it is the tightest so far.
    pub fn argue(&mut self, evidence: Bound) -> Result<()> {
        let proven = check::bound(&self.objective, &evidence, &self.budget);
        let proven = proven.map_err(|error| error.blame("the search for a bound"))?;
        proven.map_or(Ok(()), |value| self.tighten(Bound { value, ..evidence }))
    }

    /// Takes an engine's word for a bound.
    pub fn searched(&mut self, value: i64, engine: Engine) -> Result<()> {
        self.tighten(Bound::searched(value, engine))
    }

    /// Takes an engine's word that it has met everything that could be better than the best so far.
    pub fn exhausted(&mut self, engine: Engine) -> Result<()> {
        self.searched(self.value().unwrap_or(0), engine)
    }

    /// Takes a reason why the objective's problem has no tour, however many optional cells are left out.
    pub fn rule_out_every_tour(&mut self, reason: Reason) -> Result<()> {
        let engine = self.impossibility.insert(reason).engine;
        if self.objective.is_length() { self.searched(0, engine) } else { Ok(()) }
    }

    fn tighten(&mut self, bound: Bound) -> Result<()> {
        if self.would_gain_by_evidence_for(bound.value)
            && (bound.kind != BoundKind::Search || bound.value != self.bound.value)
        {
            self.bound = bound;
        }
        self.publish()
    }

    fn publish(&self) -> Result<()> {
        let Bound { value: bound, engine, .. } = self.bound;
        self.budget.monitor.set_incumbent(self.value(), Some(bound));
        match self.value().filter(|&value| self.objective.prefers(value, bound)) {
            Some(value) => Err(Error::Internal(format!("a tour of value {value} is past {engine}'s bound of {bound}"))),
            None => Ok(()),
        }
    }

    /// The answer. The limit counts only if the search is not settled.
    pub fn into_best(self, limit: Limit) -> Best {
        let is_settled = self.is_settled();
        let Self { objective, best, bound, impossibility, .. } = self;
        let problem = &objective.problem;
        let record = |(tour, value), bound| Record {
            objective: Box::new((*objective).clone()),
            tour,
            value,
            bound,
            proven: None,
        };
        match best {
            Some(best) if is_settled => Best::Optimal(record(best, bound)),
            Some(best) => Best::Found(record(best, bound), limit),
            None if is_settled => {
                let path = if problem.is_closed() { "cycle" } else { "path" };
                let text = format!("No {path} of any length obeys the rules.");
                Best::Impossible(impossibility.unwrap_or_else(|| Reason::searched(problem, bound.engine, text)))
            }
            None => Best::Unknown(limit),
        }
    }
}

/// A numbering of some moves that is a tour, if there is one in either direction.
pub(crate) fn obeying(problem: &Problem, mut sites: Vec<Site>) -> Option<Vec<Site>> {
    for _ in 0..2 {
        problem.rotate_to_anchor(&mut sites);
        if check::tour(problem, &sites).is_ok() {
            return Some(sites);
        }
        sites.reverse();
    }
    None
}

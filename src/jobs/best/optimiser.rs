//! The search for the best tour while it is under way, and the entries that serve every goal.

use std::sync::Arc;

use fastrand::Rng;

use crate::{
    answer::{Bound, BoundKind, Outcome},
    check,
    constraints::{Kind, Pairs},
    engines::{
        lp::Search,
        optimise::{Incumbent, PathSearch, Scales, sweep},
        sat::Effort,
    },
    jobs::{
        job::Job,
        parts::Parts,
        portfolio::{Entry, first_answer},
        solve::{
            attempts::{Decision, by_contradiction, by_edges, by_steps, by_sweep},
            decide::decide,
        },
        source::Source,
        tuning::*,
    },
    problem::Move,
    runtime::{Attempt, Encoding, Engine, Error, Limit, Result, Work, answered},
};

/// An attempt is answered once the value meets the bound.
pub(super) type Portfolio = &'static [Entry<Optimiser, ()>];
pub(super) type Progress = Result<Attempt<()>>;

/// The search under way, and what one turn leaves for the next.
pub(super) struct Optimiser {
    pub job: Job,
    /// The job for the tours that visit every cell, made at first need.
    pub full: Option<Job>,
    pub incumbent: Incumbent,
    pub random: Rng,
    /// The effort of this turn, in nominal nanoseconds.
    pub effort: u64,
    /// Whether an engine has worked in this turn, and could do more in the next.
    may_go_on: bool,
    pairs: Option<Result<Arc<Pairs>, Limit>>,
    /// It is made at first need, and taken away once a wider sweep cannot help.
    plan: Option<Option<sweep::Plan>>,
    pub paths: Option<Box<dyn PathSearch>>,
    pub tours: Option<Source>,
    pub has_many_solutions: bool,
    pub scales: Option<Scales>,
    pub branching: Branching,
    /// They are sought at first need. The answer for each is the moves of its best tour.
    pub parts: Option<Attempt<Parts<Vec<Move>>>>,
    pub turns_left: u32,
}

/// Branch and cut, as it waits for its next turn.
#[derive(Default)]
pub(super) struct Branching {
    /// It is begun once it has been given the time that this takes.
    pub search: Option<Search>,
    /// The nominal time that it has been given.
    pub time: u64,
    pub is_too_large: bool,
    pub keeps_proof: bool,
}

impl Optimiser {
    pub fn new(job: Job, incumbent: Incumbent) -> Self {
        Self {
            incumbent,
            random: Rng::with_seed(job.options.seed),
            effort: Self::first_effort(job.problem.cell_count()),
            may_go_on: true,
            full: None,
            pairs: None,
            plan: None,
            paths: None,
            tours: None,
            has_many_solutions: false,
            scales: None,
            branching: Branching::default(),
            parts: None,
            turns_left: u32::MAX,
            job,
        }
    }

    pub fn first_effort(cells: usize) -> u64 {
        FIRST_BEST_TURN.max(FIRST_BEST_TURN_PER_CELL * cells as u64)
    }

    /// Runs the opening, and then turns while an engine can do more. It ends as the last attempt did.
    pub fn pursue(&mut self, [opening, turn]: [Portfolio; 2]) -> Progress {
        if !self.incumbent.objective.is_length() {
            self.find_a_first_tour()?;
        }
        let mut ending = if self.incumbent.is_settled() { self.progress() } else { first_answer(opening, self) };
        while !self.incumbent.is_settled()
            && matches!(ending, Ok(_) | Err(Error::GaveUp { limit: Limit::Memory, .. }))
            && std::mem::take(&mut self.may_go_on)
            && self.turns_left > 0
        {
            self.turns_left -= 1;
            ending = self.job.budget.check().and_then(|()| first_answer(turn, self));
            self.effort = self.effort.saturating_mul(TURN_GROWTH);
        }
        ending
    }

    fn find_a_first_tour(&mut self) -> Result<()> {
        match decide(&mut self.job)? {
            Outcome::Found(tour) => {
                self.incumbent.offer(tour.sites, tour.engine).and_then(|()| self.offer_lone_tours())
            }
            Outcome::Impossible(reason) => self.incumbent.rule_out_every_tour(reason),
            Outcome::Unknown(stop) => Err(stop.into()),
        }
    }

    pub fn progress(&self) -> Progress {
        Ok(Attempt::or_spent(self.incumbent.is_settled().then_some(()), "the value has yet to meet the bound"))
    }

    /// The progress of an engine that more effort could take further.
    pub fn worked(&mut self) -> Progress {
        self.may_go_on = true;
        self.progress()
    }

    pub fn cells(&self) -> usize {
        self.job.problem.cell_count()
    }

    pub fn part(&self) -> u64 {
        self.effort / PARTS_OF_A_TURN
    }

    pub fn has_its_own_sweep(&self) -> bool {
        sweep::knows(&self.incumbent.objective)
    }

    pub fn suits_the_sweep(&self) -> bool {
        matches!(self.plan, Some(Some(_))) && self.job.constraints.are_within(sweep::TAKES)
    }

    /// A table that did not fit in memory is not built again.
    pub fn pairs(&mut self) -> Result<Arc<Pairs>> {
        if self.pairs.is_none() {
            let (graph, budget) = (self.job.graph()?, &self.job.budget);
            self.pairs = Some(
                match budget
                    .monitor
                    .time("pairing moves", || Pairs::of(&graph, budget)?.with_costs(&self.incumbent.objective, budget))
                {
                    Err(Error::GaveUp { limit, .. }) => Err(limit),
                    pairs => Ok(pairs?.into()),
                },
            );
        }
        let pairs = self.pairs.clone().unwrap_or(Err(Limit::Memory));
        pairs.map_err(|limit| Error::gave_up(limit, "the table of pairs of moves was not finished"))
    }

    /// The sweep and branching meet no tour of a single cell.
    pub fn offer_lone_tours(&mut self) -> Result<()> {
        if self.job.has(Kind::Skips) {
            let graph = self.job.graph()?;
            let mut tours =
                graph.lone_tours(&self.job.budget)?.into_iter().map(|cell| vec![graph.site(cell)]).peekable();
            let best = match tours.peek().is_none() || self.has_its_own_sweep() {
                true => tours.next(),
                false => {
                    let mut scales = self.take_scales()?;
                    tours.min_by_key(|tour| scales.weigh(tour))
                }
            };
            best.map_or(Ok(()), |tour| self.incumbent.offer(tour, Engine::Greedy))?;
        }
        Ok(())
    }

    /// They are put back only if they are empty again.
    pub fn take_scales(&mut self) -> Result<Scales> {
        let pairs = self.pairs()?;
        self.scales.take().map_or_else(|| Scales::new(&self.incumbent.objective, pairs, &self.job.budget), Ok)
    }

    /// SAT with a new seed.
    pub fn by_sat(&mut self, effort: u64) -> impl FnOnce(&mut Job) -> Decision + use<> {
        let (effort, seed) = (Effort(Work::TraceByte.within(effort)), self.random.u64(..) << 32);
        move |job| {
            job.options.seed = seed;
            match job.encoding() {
                Encoding::Step => by_steps(job, effort),
                Encoding::Edge => by_edges(job, effort),
            }
        }
    }

    /// The quick engines come first, since their bounds may have evidence.
    pub fn is_due_for_parts(&self) -> bool {
        self.effort >= EFFORT_BEFORE_PARTS.max(TURN_GROWTH * Self::first_effort(self.cells()))
    }

    pub fn has_sums(&self) -> bool {
        self.job.has(Kind::Sums)
    }

    /// A better tour is one more requirement, for engines that know no objective: the counting sweep, and SAT.
    pub fn by_asking_for_better(&mut self) -> Progress {
        let mut effort = self.part();
        while let Some(value) = self.incumbent.value().filter(|_| !self.incumbent.is_settled()) {
            let mut job = self.job.for_problem(&self.job.problem.requiring(self.incumbent.objective.beating(value)))?;
            let mut outcome = by_contradiction(&mut job)?.answer();
            if outcome.is_none() && !job.counts_steps() {
                outcome = by_sweep(&mut job, Work::State.within(effort))?.answer();
            }
            if outcome.is_none() {
                outcome = self.by_sat(effort)(&mut job)?.answer();
            }
            match outcome {
                Some(Outcome::Found(tour)) => self.incumbent.offer(tour.sites, tour.engine)?,
                Some(Outcome::Impossible(reason)) => self.incumbent.exhausted(reason.engine)?,
                Some(Outcome::Unknown(_)) | None => break,
            }
            // Each success earns another try, with less effort, so that the turn takes a bounded time.
            effort -= effort.div_ceil(PARTS_OF_A_TURN);
        }
        self.worked()
    }

    pub fn by_evidence(&mut self, kind: BoundKind) -> Progress {
        self.job.budget.monitor.time("seeking a bound", || self.incumbent.argue(Bound::argued(kind, Vec::new())))?;
        self.progress()
    }

    /// A forest has fewer moves than cells.
    pub fn may_be_acyclic(&self) -> bool {
        let problem = &self.job.problem;
        problem.arcs().is_some() || problem.geometry().most_arcs() < 2 * self.cells() as u64 || self.cells() < HUGE
    }

    /// The argument is so short that to check it is to find the path.
    pub fn by_peeling(&mut self) -> Progress {
        let path = check::best_path(&self.incumbent.objective, &self.job.budget)?;
        let (path, _) = answered!(Attempt::or_spent(path, "one pass does not find the best path"));
        if !path.is_empty() {
            self.incumbent.offer_if_valid(path, Engine::Reason)?;
        }
        self.by_evidence(BoundKind::Acyclic)
    }

    pub fn by_sweeping(&mut self) -> Progress {
        let (pairs, budget) = (self.pairs()?, &self.job.budget);
        // The plan is put back only if the sweep fits in memory and can do more.
        let plan = match self.plan.replace(None) {
            Some(plan) => plan,
            None => budget.monitor.time("planning", || sweep::Plan::of(&pairs, budget))?,
        };
        let plan = answered!(Attempt::or_spent(plan, "the sweep can do no more"));
        let is_second = self.backtracking_leads()
            || (self.incumbent.objective.is_length() && plan.is_wide())
            || !self.job.constraints.are_within(sweep::TAKES);
        let effort = if is_second { self.part() / 2 } else { self.effort };
        let width = sweep::width_for(&plan, effort).min(WIDEST_BEAM);
        let run = || sweep::run(&pairs, &plan, width as usize, &mut self.incumbent, budget);
        if (width > 0 && budget.monitor.time("sweeping", run)?) || width == WIDEST_BEAM {
            return self.progress();
        }
        self.plan = Some(Some(plan));
        self.worked()
    }

    pub fn backtracking_leads(&self) -> bool {
        self.paths.as_ref().is_some_and(|paths| paths.outruns_the_sweep())
    }
}

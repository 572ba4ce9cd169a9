//! The ladders that seek the best tour: an opening, and then turns of growing effort until the value meets the bound.
//!
//! Evidence that the checker can follow comes first, since a later bound must be tighter to replace it.

use std::sync::Arc;

use fastrand::Rng;

use super::{
    attempts::*,
    by_sat,
    decide::decide,
    job::Job,
    ladder::{Rung, climb},
    search::Source,
    tuning::*,
};
use crate::{
    check::{self, Core},
    construct::repair::Patience,
    graph::Circuit,
    optimise::{Pairs, PathSearch, Standing, anneal, bounds, detours, first, path_search, sweep, trim},
    problem::{
        Attempt, Best, Bound, BoundKind, Budget, Encoding, Engine, Error, Goal, Limit, Options, Outcome, Problem,
        ReasonKind, Result, answered, refuse,
    },
    sat::Effort,
    search::Backtracker,
};

/// Finds the longest path or cycle, or the full tour with the fewest turns or crossings.
///
/// It runs until the best tour meets a proven bound, which on a large problem may be never. At a limit,
/// or when its [`Monitor`](crate::Monitor) cancels it, it returns the best so far as [`Best::Found`].
/// Of the options it heeds the limits, the seed, and the engines `Auto`, `Sweep` and `Backtrack`.
///
/// ```
/// use knightsat::{Best, BoundKind, Goal, Options, Problem, best};
///
/// let Best::Optimal(record) = best(&Problem::board(4, 4).build()?, Goal::Longest, &Options::default())? else {
///     panic!("there is no limit");
/// };
/// assert_eq!((record.value(), record.bound_kind()), (15, BoundKind::Cut));
/// # Ok::<(), knightsat::Error>(())
/// ```
///
/// # Errors
///
/// [`Error::Input`] if the goal has no meaning for the problem or another engine is named, and
/// [`Error::Internal`] for a bug.
pub fn best(problem: &Problem, goal: Goal, options: &Options) -> Result<Best> {
    goal.refuse_unfit(problem)?;
    let (opening, turn): (Ladder, Ladder) = match (options.engine, goal) {
        (Engine::Auto, Goal::Longest) => (LONGEST_OPENING, LONGEST_TURN),
        (Engine::Auto, Goal::Turns | Goal::Crossings) => (CHEAPEST_OPENING, CHEAPEST_TURN),
        (Engine::Sweep, _) => (FIRST_PATH, SWEEP_ALONE),
        (Engine::Backtrack, Goal::Longest) => (&[], PATHS_ALONE),
        (Engine::Backtrack, Goal::Turns | Goal::Crossings) => (&[], LISTING_ALONE),
        (other, _) => refuse!("the {other} engine cannot seek the best tour: use auto, sweep or backtrack"),
    };
    let budget = Budget::new(options);
    let mut quest = Quest::new(Job::new(problem, options, &budget).for_engine(Engine::Auto), goal);
    let ending = budget.check().and_then(|()| match goal {
        Goal::Longest => quest.pursue(opening, turn),
        Goal::Turns | Goal::Crossings => match decide(&mut quest.job)? {
            Outcome::Found(tour) => {
                quest.standing.offer(tour.sites, tour.engine).and_then(|()| quest.pursue(opening, turn))
            }
            Outcome::Impossible(reason) => Ok(Some(Best::Impossible(reason))),
            Outcome::Unknown(limit) => Ok(Some(Best::Unknown(limit))),
        },
    });
    budget.monitor.set_standing(None, None);
    match ending {
        Ok(answer) => Ok(answer.unwrap_or_else(|| quest.standing.into_best(Limit::Stuck))),
        Err(Error::GaveUp { limit, .. }) => Ok(quest.standing.into_best(limit)),
        Err(error) => Err(error),
    }
}

/// An attempt is answered once the value meets the bound.
type Ladder = &'static [Rung<Quest, ()>];
type Progress = Result<Attempt<()>>;

const LONGEST_OPENING: Ladder = &[
    // These need no move graph.
    Rung::when(|quest| quest.job.problem.geometry().is_dense(), |quest| quest.as_full_tour(by_greedy)),
    Rung::if_it_fits(Rung::when(|quest| quest.cells() > MOST_STEP_CELLS, |quest| quest.as_full_tour(by_tiles))),
    Rung::if_it_fits(Rung::always(|quest| quest.by_evidence(BoundKind::Cut))),
    Rung::if_it_fits(Rung::always(|quest| quest.by_evidence(BoundKind::Colours))),
    Rung::if_it_fits(Rung::always(Quest::by_a_short_way)),
    Rung::if_it_fits(Rung::when(Quest::suits_trimming, |quest| quest.by_trimming(1))),
    Rung::if_it_fits(Rung::always(Quest::by_flow)),
    Rung::if_it_fits(Rung::when(Quest::may_be_full, |quest| quest.as_full_tour(by_reason_in_graph))),
    Rung::if_it_fits(Rung::when(Quest::may_be_full, |quest| quest.as_full_tour(by_reason_in_cover))),
    Rung::if_it_fits(Rung::when(Quest::may_be_full, |quest| quest.as_full_tour(by_reason_in_remainder))),
    Rung::if_it_fits(Rung::when(Quest::may_be_full, |quest| {
        quest.as_full_tour(|job| by_merging(job, Patience::Brief))
    })),
];

const LONGEST_TURN: Ladder = &[
    Rung::if_it_fits(Rung::when(|quest| quest.standing.value().is_none(), Quest::by_a_short_way)),
    Rung::if_it_fits(Rung::when(Quest::suits_trimming, |quest| {
        quest.by_trimming(quest.part() / (MERGED_CELL_TIME * quest.cells() as u64))
    })),
    Rung::if_it_fits(Rung::always(Quest::by_detours)),
    Rung::if_it_fits(Rung::when(Quest::is_just_short, |quest| quest.as_full_tour(by_weights))),
    Rung::if_it_fits(Rung::always(Quest::by_sweeping)),
    Rung::if_it_fits(Rung::always(Quest::by_every_path)),
    Rung::if_it_fits(Rung::when(Quest::may_be_full, Quest::by_sat)),
];

const CHEAPEST_OPENING: Ladder =
    &[Rung::when(|quest| quest.standing.goal == Goal::Turns, |quest| quest.by_evidence(BoundKind::Corners))];

const CHEAPEST_TURN: Ladder = &[
    Rung::if_it_fits(Rung::always(Quest::by_annealing)),
    Rung::if_it_fits(Rung::when(
        |quest| quest.effort <= BRIEF_LISTING || !quest.suits_the_sweep(),
        |quest| quest.by_every_tour(true),
    )),
    Rung::if_it_fits(Rung::always(Quest::by_sweeping)),
    Rung::if_it_fits(Rung::when(|quest| quest.job.counts_steps() && quest.job.suits_steps(), Quest::by_few_solutions)),
];

/// The sweep meets no path of a single cell.
const FIRST_PATH: Ladder = &[Rung::when(|quest| quest.standing.goal == Goal::Longest, Quest::by_a_short_way)];
const SWEEP_ALONE: Ladder = &[Rung::always(Quest::by_sweeping)];
const PATHS_ALONE: Ladder = &[Rung::always(Quest::by_every_path)];
const LISTING_ALONE: Ladder = &[Rung::always(|quest| quest.by_every_tour(false))];

/// The search under way, and what one turn leaves for the next.
struct Quest {
    job: Job,
    standing: Standing,
    random: Rng,
    /// The effort of this turn, in nominal nanoseconds.
    effort: u64,
    /// Whether an engine has worked in this turn, and could do more in the next.
    may_go_on: bool,
    pairs: Option<Result<Arc<Pairs>, Limit>>,
    /// It is made at first need, and taken away once a wider sweep cannot help.
    plan: Option<Option<sweep::Plan>>,
    paths: Option<Box<dyn PathSearch>>,
    tours: Option<Source>,
    has_many_solutions: bool,
}

impl Quest {
    fn new(job: Job, goal: Goal) -> Self {
        Self {
            standing: Standing::new(&job.problem, goal, &job.budget),
            random: Rng::with_seed(job.options.seed),
            effort: FIRST_BEST_TURN.max(FIRST_BEST_TURN_A_CELL * job.problem.cell_count() as u64),
            may_go_on: true,
            pairs: None,
            plan: None,
            paths: None,
            tours: None,
            has_many_solutions: false,
            job,
        }
    }

    fn pursue(&mut self, opening: Ladder, turn: Ladder) -> Result<Option<Best>> {
        let mut ending = if self.standing.is_settled() { self.progress() } else { climb(opening, self) };
        while !self.standing.is_settled()
            && matches!(ending, Ok(_) | Err(Error::GaveUp { limit: Limit::Memory, .. }))
            && std::mem::take(&mut self.may_go_on)
        {
            ending = self.job.budget.check().and_then(|()| climb(turn, self));
            self.effort = self.effort.saturating_mul(TURN_GROWTH);
        }
        ending.map(|_| None)
    }

    fn progress(&self) -> Progress {
        Ok(Attempt::or_spent(self.standing.is_settled().then_some(()), "the value has yet to meet the bound"))
    }

    /// The progress of an engine that more effort could take further.
    fn worked(&mut self) -> Progress {
        self.may_go_on = true;
        self.progress()
    }

    fn cells(&self) -> usize {
        self.job.problem.cell_count()
    }

    fn part(&self) -> u64 {
        self.effort / PARTS_OF_A_TURN
    }

    fn may_be_full(&self) -> bool {
        self.standing.bound() == self.cells()
    }

    /// Whether to show that no full tour exists would all but settle the search.
    fn is_just_short(&self) -> bool {
        let size = (self.cells() as u64).saturating_mul(self.job.problem.geometry().most_arcs());
        self.may_be_full() && !self.standing.is_beaten_by(self.cells().saturating_sub(2)) && size <= self.part()
    }

    fn suits_trimming(&self) -> bool {
        self.cells() > 2 && self.job.problem.rule_beyond(Circuit::states).is_none()
    }

    fn suits_the_sweep(&self) -> bool {
        matches!(self.plan, Some(Some(_))) && self.job.problem.rule_beyond(sweep::honours).is_none()
    }

    /// A table that did not fit in memory is not built again.
    fn pairs(&mut self) -> Result<Arc<Pairs>> {
        if self.pairs.is_none() {
            let (graph, budget) = (self.job.graph()?, &self.job.budget);
            self.pairs =
                Some(match budget.monitor.time("pairing moves", || Pairs::of(&graph, self.standing.goal, budget)) {
                    Err(Error::GaveUp { limit, .. }) => Err(limit),
                    pairs => Ok(pairs?.into()),
                });
        }
        let pairs = self.pairs.clone().unwrap_or(Err(Limit::Memory));
        pairs.map_err(|limit| Error::gave_up(limit, "the table of pairs of moves was not finished"))
    }

    fn by_evidence(&mut self, kind: BoundKind) -> Progress {
        self.job.budget.monitor.time("seeking a bound", || self.standing.argue(Bound::argued(kind, Vec::new())))?;
        self.progress()
    }

    fn by_flow(&mut self) -> Progress {
        let (graph, budget) = (self.job.graph()?, &self.job.budget);
        for core in Core::all(&graph.problem, budget)? {
            self.standing.argue(budget.monitor.time("seeking a bound", || bounds::weights(&graph, &core, budget))?)?;
        }
        self.progress()
    }

    /// A full tour is the longest, and a reason why there is none is a bound.
    fn as_full_tour(&mut self, attempt: impl FnOnce(&mut Job) -> Decision) -> Progress {
        match answered!(attempt(&mut self.job)?) {
            Outcome::Found(tour) => self.standing.offer(tour.sites, tour.engine)?,
            Outcome::Impossible(reason) if reason.engine == Engine::Reason => {
                if reason.kind == ReasonKind::Cut {
                    self.standing.argue(Bound::argued(BoundKind::Cut, reason.sites.clone()))?;
                }
                self.standing
                    .argue(Bound { reason: Some(reason.into()), ..Bound::argued(BoundKind::NoTour, vec![]) })?;
            }
            Outcome::Impossible(reason) => {
                self.standing.searched(check::short_of_a_tour(&self.job.problem, &self.job.budget)?, reason.engine)?;
            }
            Outcome::Unknown(_) => {}
        }
        self.progress()
    }

    /// SAT gets a whole turn, since a full tour would settle everything.
    fn by_sat(&mut self) -> Progress {
        let effort = Effort(self.effort / NODE_TIME);
        self.job.options.seed = self.random.u64(..) << 32;
        self.as_full_tour(|job| match job.encoding() {
            Encoding::Step => by_steps(job, effort),
            Encoding::Edge => by_edges(job, effort),
        })
    }

    fn by_a_short_way(&mut self) -> Progress {
        if let Some(sites) = first::short_tour(&*self.pairs()?, &mut self.random, &self.job.budget)? {
            self.standing.offer_if_valid(sites, Engine::Greedy)?;
        }
        self.progress()
    }

    fn by_trimming(&mut self, tries: u64) -> Progress {
        let (graph, circuit, budget) = (self.job.graph()?, self.job.circuit()?, &self.job.budget);
        for _ in 0..tries.max(1) {
            // A seed's low half blurs the cover, which leaves more cycles to merge.
            let seed = self.random.u64(..) << if self.random.bool() || tries <= 1 { 32 } else { 0 };
            let tour = budget.monitor.time("merging cycles", || trim::long_tour(&graph, &circuit, seed, budget))?;
            if let Some(sites) = tour.filter(|sites| self.standing.is_beaten_by(sites.len())) {
                self.standing.offer_if_valid(sites, Engine::Merge)?;
            }
            if self.standing.is_settled() {
                break;
            }
        }
        self.worked()
    }

    fn by_detours(&mut self) -> Progress {
        let (pairs, effort, budget) = (self.pairs()?, self.part(), &self.job.budget);
        let run = || detours::run(&pairs, &mut self.standing, effort, &mut self.random, budget);
        answered!(budget.monitor.time("making detours", run)?);
        self.worked()
    }

    fn by_annealing(&mut self) -> Progress {
        let (pairs, circuit, budget) = (self.pairs()?, self.job.circuit()?, &self.job.budget);
        let effort = self.effort;
        let run = || anneal::run(&pairs, &circuit, &mut self.standing, effort, &mut self.random, budget);
        answered!(budget.monitor.time("annealing", run)?);
        self.worked()
    }

    fn by_sweeping(&mut self) -> Progress {
        let (pairs, budget) = (self.pairs()?, &self.job.budget);
        // The plan is put back only if the sweep fits in memory and can do more.
        let plan = match self.plan.replace(None) {
            Some(plan) => plan,
            None => budget.monitor.time("planning", || sweep::Plan::of(&pairs, budget))?,
        };
        let plan = answered!(Attempt::or_spent(plan, "the sweep can do no more"));
        let is_second = self.backtracking_leads() || self.job.problem.rule_beyond(sweep::honours).is_some();
        let effort = if is_second { self.part() / 2 } else { self.effort };
        let width = sweep::width_for(&plan, effort).min(WIDEST_BEAM);
        let run = || sweep::run(&pairs, &plan, width as usize, &mut self.standing, budget);
        if (width > 0 && budget.monitor.time("sweeping", run)?) || width == WIDEST_BEAM {
            return self.progress();
        }
        self.plan = Some(Some(plan));
        self.worked()
    }

    fn by_every_path(&mut self) -> Progress {
        let pairs = self.pairs()?;
        let effort = if self.suits_the_sweep() && !self.backtracking_leads() { self.part() } else { self.effort };
        let (standing, budget) = (&mut self.standing, &self.job.budget);
        let paths = self.paths.take().map_or_else(|| path_search(pairs, budget), Ok)?;
        budget.monitor.time("backtracking", || self.paths.insert(paths).run(standing, effort, budget))?;
        self.worked()
    }

    fn backtracking_leads(&self) -> bool {
        self.paths.as_ref().is_some_and(|paths| paths.outruns_the_sweep())
    }

    /// Branching lists tours sooner than backtracking does, where it can honour the rules.
    fn by_every_tour(&mut self, may_branch: bool) -> Progress {
        if self.tours.is_none() && may_branch {
            self.tours = Source::branching(&mut self.job, &[])?.answer();
        }
        let (pairs, budget) = (self.pairs()?, &self.job.budget);
        let backtracking = || Backtracker::new(pairs.graph.clone(), self.job.options.seed, budget);
        let tours =
            self.tours.take().map_or_else(|| backtracking().map(|search| Source::Backtracking(search.into())), Ok)?;
        let engine = tours.engine();
        let (tours, mut work) = (self.tours.insert(tours), 0);
        budget.monitor.set_progress("listing tours", 0, None);
        while work < self.effort && !self.standing.is_settled() {
            budget.check()?;
            work += NODES_AT_ONCE * NODE_TIME;
            match tours.next_tour(NODES_AT_ONCE, budget)?.answer() {
                Some(Some(sites)) => {
                    work += LISTED_CELL_TIME * sites.len() as u64;
                    if self.standing.is_beaten_by(pairs.cost(&sites)) {
                        self.standing.offer(sites, engine)?;
                    }
                }
                Some(None) => self.standing.exhausted(engine)?,
                None => {}
            }
        }
        self.worked()
    }

    /// A puzzle often has few solutions, and SAT lists those far sooner than backtracking does.
    fn by_few_solutions(&mut self) -> Progress {
        if self.has_many_solutions {
            return self.progress();
        }
        let effort = Effort(self.effort / NODE_TIME);
        let tours = answered!(by_sat::tours(&mut self.job, Encoding::Step, &[], FEW_PUZZLE_TOURS, effort)?);
        self.has_many_solutions = tours.len() == FEW_PUZZLE_TOURS;
        tours.into_iter().try_for_each(|sites| self.standing.offer(sites, Engine::SatStep))?;
        if !self.has_many_solutions {
            self.standing.exhausted(Engine::SatStep)?;
        }
        self.progress()
    }
}

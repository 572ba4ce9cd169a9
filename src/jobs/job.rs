//! A request under way, and what one attempt leaves for the next.
//!
//! The graph, the circuit and the cover are built at first need and then kept. So an entry of a portfolio asks
//! for what it needs, whichever entries came before it.

use std::sync::Arc;

use super::tuning::{
    CELLS_OF_FIRST_TURN, CELLS_PER_CLUE, MOST_CANDIDATE_CELLS, MOST_CELLS_ENUMERATED, MOST_STEP_CELLS, TURN_GROWTH,
};
use crate::{
    answer::{Outcome, Reason, Tour},
    check,
    constraints::{Circuit, Constraints, Cover, Graph, Kind, reduce::Reduction},
    engines::{cover::two_factor, deduce::Candidates, sat, sat::cnf::EdgeEncoding, sweep::Plan},
    problem::{Problem, Site},
    runtime::{Attempt, Budget, Clock, Encoding, Engine, Options, Result, answered, refuse},
};

#[derive(Clone)]
pub(super) struct Job {
    pub problem: Problem,
    pub options: Options,
    pub budget: Budget,
    pub constraints: Arc<Constraints>,
    graph: Option<Graph>,
    circuit: Option<Circuit>,
    /// The circuit that was last worked on, with its best cover so far.
    covered: Option<(Circuit, Cover)>,
    pub weights: WeightsSearch,
    /// How often its portfolio has been run before.
    pub turn: u32,
}

/// The search for weights gives the same result every time, so a job makes it only once.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum WeightsSearch {
    NotBegun,
    /// It found a reason, or a limit cut it short.
    Begun,
    /// It ran to its end and found nothing.
    Failed,
}

impl Job {
    pub fn new(problem: &Problem, options: &Options, budget: &Budget) -> Result<Self> {
        Ok(Self::of_compiled(problem, Constraints::of(problem, budget)?, options, budget))
    }

    fn of_compiled(problem: &Problem, constraints: Arc<Constraints>, options: &Options, budget: &Budget) -> Self {
        Self {
            constraints,
            problem: problem.clone(),
            options: options.clone(),
            budget: budget.clone(),
            graph: None,
            circuit: None,
            covered: None,
            weights: WeightsSearch::NotBegun,
            turn: 0,
        }
    }

    /// The same problem and limits for another engine, which takes no other advice but the seed.
    pub fn for_engine(&self, engine: Engine) -> Self {
        let options = Options::default().engine(engine).seed(self.options.seed).threads(self.options.threads);
        Self {
            graph: self.graph.clone(),
            ..Self::of_compiled(&self.problem, self.constraints.clone(), &options, &self.budget)
        }
    }

    /// The job for a problem on the same cells and moves. It shares their table.
    pub fn for_problem(&self, problem: &Problem) -> Result<Self> {
        let job = Self::new(problem, &self.options, &self.budget)?;
        Ok(Self { graph: self.graph.as_ref().map(|graph| graph.constrained(problem, job.constraints.clone())), ..job })
    }

    /// The job for one runner of a race.
    pub fn racing(&self, clock: &Clock) -> Self {
        Self { options: self.options.clone().threads(1), budget: self.budget.racing(clock), ..self.clone() }
    }

    /// Begins the next turn with a new seed, since a search that was unlucky once would be so again.
    pub fn next_turn(&mut self) {
        (self.turn, self.covered) = (self.turn + 1, None);
        self.options.seed = self.options.seed.wrapping_add(1 << 32);
    }

    /// The effort for this turn, given that for the first turn on a small problem.
    pub fn effort(&self, first: u64) -> u64 {
        let size = self.problem.cell_count().max(CELLS_OF_FIRST_TURN) as u64;
        (first * size / CELLS_OF_FIRST_TURN as u64).saturating_mul(TURN_GROWTH.pow(self.turn))
    }

    pub fn graph(&mut self) -> Result<Graph> {
        let compile = || {
            self.budget
                .monitor
                .time("compiling moves", || Graph::new(&self.problem, self.constraints.clone(), &self.budget))
        };
        let graph = self.graph.take().map_or_else(compile, Ok)?;
        Ok(self.graph.insert(graph).clone())
    }

    /// The problem's own circuit.
    pub fn circuit(&mut self) -> Result<Circuit> {
        let graph = self.graph()?;
        Ok(self.circuit.get_or_insert_with(|| Circuit::of(&graph)).clone())
    }

    /// A largest cover of a circuit, or the one that an earlier attempt has kept.
    pub fn take_cover(&mut self, circuit: &Circuit) -> Result<Cover> {
        match self.covered.take_if(|(covered, _)| covered == circuit) {
            Some((_, cover)) => Ok(cover),
            None => {
                let cover = || two_factor::largest_cover(circuit, self.options.seed, &self.budget);
                self.budget.monitor.time("covering by cycles", cover)
            }
        }
    }

    /// A copy of that cover, which stays for the next attempt.
    pub fn cover(&mut self, circuit: &Circuit) -> Result<Cover> {
        let cover = self.take_cover(circuit)?;
        self.keep_cover(circuit, cover.clone());
        Ok(cover)
    }

    /// The search for a reason builds a cover, merging improves it, and SAT starts from that.
    pub fn keep_cover(&mut self, circuit: &Circuit, cover: Cover) {
        self.covered = Some((circuit.clone(), cover));
    }

    pub fn window_solver(&self) -> impl Fn(&Circuit, &Cover) -> Result<Option<Cover>> {
        |circuit, guess| sat::solve_window(circuit, guess, &self.options, &self.budget)
    }

    /// The problem as plain circuits, if the engine takes all its constraints.
    pub fn reductions(&mut self, engine: Engine, takes: &[Kind]) -> Result<Attempt<Vec<Reduction>>> {
        answered!(self.constraints.suit(engine, takes));
        Reduction::of(&self.graph()?, self.circuit()?, &self.budget)
    }

    /// A sweep for each reduction, if all are narrow enough. `most_cost` bounds the search for an order.
    pub fn plans(&mut self, most_cost: f64) -> Result<Attempt<Vec<(Reduction, Plan)>>> {
        let reductions = answered!(self.swept_reductions(&[])?);
        self.plans_of(reductions, most_cost)
    }

    /// The reductions for a sweep. Beside a symmetry it takes only the kinds of a reduction, and some `more`.
    pub fn swept_reductions(&mut self, more: &[Kind]) -> Result<Attempt<Vec<Reduction>>> {
        let reductions = answered!(self.reductions(Engine::Sweep, Plan::TAKES)?);
        if let Some(kind) =
            self.constraints.beyond(&[Reduction::KINDS, more].concat()).filter(|_| self.has(Kind::Symmetry))
        {
            return Ok(Attempt::Declined(format!("the sweep engine cannot honour a symmetry beside {kind}").into()));
        }
        Ok(Attempt::Answered(reductions))
    }

    pub fn plans_of(&mut self, reductions: Vec<Reduction>, most_cost: f64) -> Result<Attempt<Vec<(Reduction, Plan)>>> {
        let (graph, budget) = (self.graph()?, &self.budget);
        let plan = |reduction| Ok(Plan::cheapest(&graph, &reduction, most_cost, budget)?.map(|plan| (reduction, plan)));
        let plans =
            budget.monitor.time("planning", || reductions.into_iter().map(plan).collect::<Result<Option<_>>>())?;
        Ok(plans.map_or(Attempt::Declined("the problem is too wide for the sweep".into()), Attempt::Answered))
    }

    pub fn has(&self, kind: Kind) -> bool {
        self.constraints.has(kind)
    }

    /// Whether a tour must obey more than a circuit can state, in a way that annealing can mend.
    pub fn has_side_constraints(&self) -> bool {
        self.constraints.has_any(&[Kind::Conflicts, Kind::Sums])
    }

    /// Whether the constraints speak of steps in a way that only the step encoding and backtracking can follow.
    pub fn counts_steps(&self) -> bool {
        !self.constraints.are_within(EdgeEncoding::TAKES)
    }

    /// Whether the step encoding is the first choice: it is small, and no constraint is better said of moves.
    pub fn suits_steps(&self) -> bool {
        let is_small = self.problem.cell_count() <= MOST_STEP_CELLS.max(CELLS_PER_CLUE * self.problem.pins().len());
        is_small && (self.counts_steps() || self.constraints.are_within(Circuit::KINDS))
    }

    /// Whether it is a puzzle of numbers, on which a search among the candidates of each cell does well.
    pub fn suits_candidates(&self) -> bool {
        self.has(Kind::Steps)
            && self.constraints.are_within(Candidates::KNOWS)
            && self.problem.cell_count() <= MOST_CANDIDATE_CELLS
    }

    /// Whether SAT can find the tours one by one, if they are few.
    pub fn suits_listing_by_sat(&self) -> bool {
        self.suits_steps() || (!self.counts_steps() && self.problem.cell_count() <= MOST_CELLS_ENUMERATED)
    }

    /// The nodes in which backtracking looks at about that many moves.
    pub fn nodes_for(&mut self, moves: u64) -> Result<u64> {
        let graph = self.graph()?;
        Ok(moves / (graph.moves.arc_count() / graph.len()).max(8) as u64)
    }

    /// The encoding that the options name.
    pub fn named_encoding(&self) -> Option<Encoding> {
        match self.options.engine {
            Engine::SatStep => Some(Encoding::Step),
            Engine::SatEdge => Some(Encoding::Edge),
            _ => self.options.encoding,
        }
    }

    /// The named encoding, or else the one that suits the problem.
    pub fn encoding(&self) -> Encoding {
        self.named_encoding().unwrap_or(if self.suits_steps() || self.counts_steps() {
            Encoding::Step
        } else {
            Encoding::Edge
        })
    }

    /// The edge encoding, which is far smaller, unless the constraints need the step encoding.
    pub fn smallest_encoding(&self) -> Encoding {
        if self.counts_steps() { Encoding::Step } else { Encoding::Edge }
    }

    pub fn refuse_unfit_encoding(&self) -> Result<()> {
        if self.options.encoding.is_some_and(|stated| stated != self.encoding()) {
            let own = if self.encoding() == Encoding::Step { "step" } else { "edge" };
            refuse!("the {} engine uses only the {own} encoding", self.options.engine);
        }
        if self.encoding() == Encoding::Edge { EdgeEncoding::refuse_unfit(&self.constraints) } else { Ok(()) }
    }

    /// An engine's tour as the answer, once the checker has accepted it.
    pub fn found(&self, order: Vec<Site>, engine: Engine) -> Result<Attempt<Outcome>> {
        let tour = self.budget.monitor.time("checking", || checked_tour(&self.problem, order, engine))?;
        Ok(Attempt::Answered(Outcome::Found(tour)))
    }

    /// A readable reason as the answer, once the checker has accepted it.
    pub fn argued(&self, reason: Option<Reason>) -> Result<Attempt<Outcome>> {
        let reason = answered!(Attempt::or_spent(reason, "no readable reason was found, which proves nothing"));
        let check = || check::reason(&self.problem, reason.kind, &reason.sites, &reason.weights, &self.budget);
        self.budget.monitor.time("checking", check).map_err(|error| error.blame("the search for a reason"))?;
        Ok(Attempt::Answered(Outcome::Impossible(reason)))
    }

    /// The answer of a complete engine: its tour, or its word that there is none.
    pub fn decided(&self, order: Option<Vec<Site>>, engine: Engine, otherwise: &str) -> Result<Attempt<Outcome>> {
        let Some(order) = order else {
            return Ok(Attempt::Answered(Outcome::Impossible(Reason::searched(&self.problem, engine, otherwise))));
        };
        self.found(order, engine)
    }
}

/// An engine's order as a tour. If the checker rejects it, that is a bug in the engine.
pub(super) fn checked_tour(problem: &Problem, order: Vec<Site>, engine: Engine) -> Result<Tour> {
    check::accept(problem, order, engine).map_err(|error| error.blame(engine))
}

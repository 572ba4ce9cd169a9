//! Answers a question about a problem from the answers for its [parts](crate::constraints::parts).
//!
//! The parts make an AND/OR graph. A part's answer comes from any or all of the ways across its cut, and a way's from
//! both its parts. A part that many ways share is answered once.
//!
//! Each part first gets a glance, and is cut only if that leaves it open. Those with no cut get turns of growing
//! effort, side by side, so that one with no tour need not wait for a hard one. A walk through the graph says which
//! are still wanted. It runs on one thread, so the answer does not depend on their number.

use std::{collections::HashMap, sync::Arc};

use super::{
    job::Job,
    tuning::{CUT_LOOKS, DEEPEST_PART, FEWEST_IN_A_PART, PARTING_PER_SIZE, TIME_PER_PART_SIZE},
};
use crate::{
    answer::Reason,
    constraints::parts::{Looks, Part, Separation, Whole},
    runtime::{Attempt, Budget, Engine, Options, Result, Work, answered, host::on_threads},
};

/// What a part takes while it is open, with its problem and its graph, for each vertex and arc.
const BYTES_PER_SIZE: u64 = 64;

/// How hard a part is tried.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Stage {
    /// In about linear time.
    Glance,
    /// With the effort of the job's turn.
    Turn,
    /// To the end, with all threads.
    Last,
}

#[derive(Clone)]
pub(super) enum Finding<T> {
    Tours(T),
    NoTour(Blame),
}

/// The smallest part that is to blame, and its reason unless that lies in several ways across it.
pub(super) type Blame = Arc<(Arc<Part>, Option<Box<Reason>>)>;

/// The answer for a part, or else perhaps a reason why it has no tour.
pub(super) type Verdict<T> = Result<T, Option<Box<Reason>>>;

/// What a job wants to know of a part that has tours, such as one of them or their number.
pub(super) trait Question: Sync {
    type Answer: Clone + Send;

    /// Whether the first way with a tour is enough.
    const IS_ANY_ENOUGH: bool;

    /// How many turns a part gets before its last stage, which comes at once if no other is open. `None` if there is no such stage.
    fn turns(&self) -> Option<u32>;

    /// The nominal time of an attempt after so many, if that is to count against the allowance.
    fn time_of_attempt(&self, _: &Part, _earlier: u32) -> u64 {
        0
    }

    /// The nominal time that may go into cutting and glancing, beside a share for the size of the problem.
    fn allowance(&self) -> u64;

    /// The job is for the part's problem.
    fn attempt(&self, job: &mut Job, part: &Part, stage: Stage) -> Result<Attempt<Verdict<Self::Answer>>>;

    /// The answer for a way, from those for its two parts.
    fn both(&self, one: Self::Answer, other: &Self::Answer) -> Self::Answer;

    /// The answer for two ways together.
    fn either(&self, one: Self::Answer, other: Self::Answer) -> Self::Answer;
}

struct Node<T> {
    part: Arc<Part>,
    depth: usize,
    finding: Option<Finding<T>>,
    /// It is kept from one turn to the next.
    job: Option<Job>,
    /// The glance and the turns so far.
    attempts: u32,
    /// It is sought after the glance.
    separation: Option<Option<Separation>>,
    /// The nodes of the ways so far. A way that is ruled out has none.
    ways: Vec<Vec<usize>>,
    /// The last walk that came here, and whether it left something to do in this turn.
    visit: (usize, bool),
}

pub(super) struct Parts<T> {
    pub whole: Whole,
    nodes: Vec<Node<T>>,
    known: HashMap<Arc<Part>, usize>,
    options: Options,
    budget: Budget,
    /// The nominal time for cutting and glancing so far, and the size of all parts.
    spent: u64,
    size: u64,
    walk: Walk,
}

#[derive(Default)]
struct Walk {
    number: usize,
    /// How many turns each part is to have had.
    turn: u32,
    most_spent: u64,
    /// The parts that are yet to have theirs, and those that are open after it.
    wanted: Vec<usize>,
    open: Vec<usize>,
    /// Whether it has settled a node, after which some of those may no longer matter.
    has_settled: bool,
}

impl<T: Clone + Send> Parts<T> {
    /// Declines unless the problem has a cut, and no constraint that would tie its parts together.
    pub fn of(job: &mut Job) -> Result<Attempt<Self>> {
        answered!(job.constraints.suit(Engine::Parts, Whole::TAKES));
        let (graph, circuit, budget) = (job.graph()?, job.circuit()?, job.budget.clone());
        budget.afford(BYTES_PER_SIZE * (circuit.len() + circuit.moves.arc_count()) as u64, "the parts")?;
        let declined = || Ok(Attempt::Declined("no small cut was found at which to take the problem apart".into()));
        let Some((whole, part)) = Whole::new(&graph, circuit, &budget)? else { return declined() };
        let options = Options::default().engine(job.options.engine).seed(job.options.seed).threads(job.options.threads);
        let (nodes, known, walk) = Default::default();
        let mut parts = Self { whole, nodes, known, options, budget, spent: 0, size: 0, walk };
        let root = parts.node(part, 0)?;
        parts.nodes[root].attempts = 1;
        if job.budget.monitor.time("seeking a cut", || parts.has_a_cut(root))? {
            Ok(Attempt::Answered(parts))
        } else {
            declined()
        }
    }

    /// What the parts say of the whole, but for its tours of one cell. Once the allowance is spent, a call with a greater one goes on from there.
    pub fn answer<Q: Question<Answer = T>>(&mut self, question: &Q) -> Result<Attempt<Finding<T>>> {
        self.walk.most_spent = question.allowance().saturating_add(PARTING_PER_SIZE * self.nodes[0].part.size());
        loop {
            // The pool ends before a last stage, which starts its own.
            on_threads(self.options.threads, |threads| {
                while self.walks_on(question)? {
                    let budget = self.budget.share(threads.count().min(self.walk.wanted.len()));
                    let options = Options::default().seed(self.options.seed).threads(1);
                    let tasks: Vec<_> = self.walk.wanted.iter().map(|&index| &self.nodes[index]).collect();
                    let tasks: Vec<_> =
                        tasks.iter().map(|node| (node.part.clone(), node.job.clone(), node.attempts)).collect();
                    let results: Result<Vec<_>> = threads.map_chunks(
                        &tasks,
                        1,
                        || (),
                        |(), task| {
                            let (part, job, attempts) = &task[0];
                            let mut job =
                                job.clone().map_or_else(|| Job::new(&part.problem()?, &options, &budget), Ok)?;
                            job.budget = budget.clone();
                            let stage = if *attempts == 0 { Stage::Glance } else { Stage::Turn };
                            let answer = question.attempt(&mut job, part, stage)?.answer();
                            if stage == Stage::Turn {
                                job.next_turn();
                            }
                            Ok(answer.ok_or(job))
                        },
                    );
                    for (index, result) in std::mem::take(&mut self.walk.wanted).into_iter().zip(results?) {
                        let node = &mut self.nodes[index];
                        self.spent = self.spent.saturating_add(question.time_of_attempt(&node.part, node.attempts));
                        node.note(result);
                    }
                }
                Ok::<_, crate::runtime::Error>(())
            })?;
            if let Some(finding) = self.nodes[0].finding.clone() {
                return Ok(Attempt::Answered(finding));
            }
            let Some(&index) = self.walk.open.first().filter(|_| self.spent <= self.walk.most_spent) else {
                return Ok(Attempt::Spent("the problem has too many parts".into()));
            };
            let node = &mut self.nodes[index];
            let mut job =
                node.job.take().map_or_else(|| Job::new(&node.part.problem()?, &self.options, &self.budget), Ok)?;
            (job.options, job.budget) = (job.options.threads(self.options.threads), self.budget.clone());
            let answer = answered!(question.attempt(&mut job, &node.part, Stage::Last)?);
            node.note(Ok(answer));
        }
    }

    /// Finds the parts that are wanted next. False if none is, or if what is open needs its last stage.
    fn walks_on<Q: Question<Answer = T>>(&mut self, question: &Q) -> Result<bool> {
        loop {
            self.walk = Walk {
                number: self.walk.number + 1,
                wanted: Vec::new(),
                open: Vec::new(),
                has_settled: false,
                ..self.walk
            };
            self.visit(0, question)?;
            let done = self.nodes.iter().filter(|node| node.finding.is_some()).count();
            self.budget.monitor.set_progress("answering parts", done as u64, Some(self.nodes.len() as u64));
            if self.nodes[0].finding.is_some() || self.spent > self.walk.most_spent {
                return Ok(false);
            }
            if self.walk.has_settled {
                continue;
            }
            if !self.walk.wanted.is_empty() {
                return Ok(true);
            }
            if self.walk.open.is_empty()
                || question.turns().is_some_and(|turns| self.walk.open.len() < 2 || self.walk.turn >= turns)
            {
                return Ok(false);
            }
            self.walk.turn += 1;
        }
    }

    /// Settles a node if its ways allow. True if something is left to do for it in this turn.
    fn visit<Q: Question<Answer = T>>(&mut self, index: usize, question: &Q) -> Result<bool> {
        let node = &self.nodes[index];
        if node.finding.is_some() || node.visit.0 == self.walk.number {
            return Ok(node.finding.is_none() && node.visit.1);
        }
        let is_waiting = if self.has_a_cut(index)? {
            self.visit_ways(index, question)?
        } else {
            let is_wanted = self.nodes[index].attempts <= self.walk.turn;
            if is_wanted { &mut self.walk.wanted } else { &mut self.walk.open }.push(index);
            is_wanted
        };
        self.nodes[index].visit = (self.walk.number, is_waiting);
        Ok(is_waiting)
    }

    fn visit_ways<Q: Question<Answer = T>>(&mut self, index: usize, question: &Q) -> Result<bool> {
        let (mut answers, mut blame, mut is_open, mut is_waiting) = (Vec::new(), Vec::new(), false, false);
        for way in 0.. {
            let Some(members) = self.way(index, way)? else { break };
            // A way with a part that has no tour needs no answer for the other, so that is looked at first.
            let fault = |nodes: &[Node<_>]| members.iter().find_map(|&member| nodes[member].fault());
            let mut waits = self.spent > self.walk.most_spent;
            for &member in &members {
                waits |= fault(&self.nodes).is_none() && self.visit(member, question)?;
            }
            if let Some(fault) = fault(&self.nodes) {
                blame.push(fault);
            } else if members.iter().any(|&member| self.nodes[member].finding.is_none()) {
                (is_open, is_waiting) = (true, is_waiting || waits);
            } else if !members.is_empty() {
                answers.push(members);
            }
            if self.spent > self.walk.most_spent {
                return Ok(true);
            }
            if Q::IS_ANY_ENOUGH && (is_waiting || !answers.is_empty()) {
                break;
            }
        }
        if is_open && (answers.is_empty() || !Q::IS_ANY_ENOUGH) {
            return Ok(is_waiting);
        }
        let of_way = |members: Vec<usize>| {
            let mut answers = members.into_iter().filter_map(|member| self.nodes[member].answer());
            let first = answers.next()?.clone();
            Some(answers.fold(first, |one, other| question.both(one, other)))
        };
        let answer = answers.into_iter().filter_map(of_way).reduce(|one, other| question.either(one, other));
        let node = &mut self.nodes[index];
        let blame = blame.pop().filter(|_| blame.is_empty()).unwrap_or_else(|| Arc::new((node.part.clone(), None)));
        node.finding = Some(answer.map_or(Finding::NoTour(blame), Finding::Tours));
        self.walk.has_settled = true;
        Ok(false)
    }

    fn has_a_cut(&mut self, index: usize) -> Result<bool> {
        // Asked for by name, the engine does not wait for a glance, and no part is too small for it.
        let (node, takes_every_cut) = (&mut self.nodes[index], self.options.engine == Engine::Parts);
        if node.separation.is_none() && (node.attempts > 0 || takes_every_cut) {
            let fewest = if takes_every_cut { 2 } else { FEWEST_IN_A_PART };
            let mut looks = Looks { most: CUT_LOOKS, done: 0 };
            let separation = match node.depth < DEEPEST_PART {
                true => Separation::of(&node.part, fewest, &mut looks, &self.budget)?,
                false => None,
            };
            self.spent += Work::Glance.time(looks.done);
            node.job = node.job.take().filter(|_| separation.is_none());
            node.separation = Some(separation);
        }
        Ok(matches!(node.separation, Some(Some(_))))
    }

    /// The nodes of a way, if the cut has that many. Its parts are made at first need.
    fn way(&mut self, index: usize, way: usize) -> Result<Option<Vec<usize>>> {
        let Node { part, depth, separation, ways, .. } = &self.nodes[index];
        if let Some(separation) = separation.iter().flatten().find(|cut| way == ways.len() && way < cut.way_count()) {
            self.budget.check()?;
            self.spent += Work::Move.time(part.size());
            let (parts, depth) = (separation.parts(part, way).unwrap_or_default(), depth + 1);
            let members = parts.into_iter().map(|part| self.node(part, depth)).collect::<Result<_>>()?;
            self.nodes[index].ways.push(members);
        }
        Ok(self.nodes[index].ways.get(way).cloned())
    }

    fn node(&mut self, part: Part, depth: usize) -> Result<usize> {
        if let Some(&index) = self.known.get(&part) {
            return Ok(index);
        }
        self.size += part.size();
        self.spent += TIME_PER_PART_SIZE * part.size();
        self.budget.afford(BYTES_PER_SIZE * self.size, "the parts")?;
        self.budget.monitor.add("parts", 1);
        let part = Arc::new(part);
        self.known.insert(part.clone(), self.nodes.len());
        let (finding, job, separation, ways, visit) = Default::default();
        self.nodes.push(Node { part, depth, finding, job, attempts: 0, separation, ways, visit });
        Ok(self.nodes.len() - 1)
    }
}

impl<T> Node<T> {
    /// Takes the answer of an attempt, or else its job back.
    fn note(&mut self, result: Result<Verdict<T>, Job>) {
        self.attempts += 1;
        (self.finding, self.job) = match result {
            Ok(Ok(answer)) => (Some(Finding::Tours(answer)), None),
            Ok(Err(reason)) => (Some(Finding::NoTour(Arc::new((self.part.clone(), reason)))), None),
            Err(job) => (None, Some(job)),
        };
    }

    fn answer(&self) -> Option<&T> {
        if let Some(Finding::Tours(answer)) = &self.finding { Some(answer) } else { None }
    }

    fn fault(&self) -> Option<Blame> {
        if let Some(Finding::NoTour(blame)) = &self.finding { Some(blame.clone()) } else { None }
    }
}

//! Where the rules run out: a number, a cell or a move for which each choice but one ends in a contradiction.
//!
//! SAT solvers call this failed-literal probing. Here the trial must also be short enough to read. So the rules are
//! first followed for only a round or two, and the forced steps that the contradiction can do without are dropped.

use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;

use super::position::{Fact, Position, Told, claim, name, spelled};
use crate::{
    answer::Technique,
    constraints::Graph,
    problem::Vertex,
    runtime::{Budget, Result, listed},
};

/// The kinds of trial, from the simplest.
const REACHES: [Reach; 8] = [
    Reach { choices: 2, rounds: 1, counts: false, inner_choices: 0 },
    Reach { choices: 3, rounds: 3, counts: false, inner_choices: 0 },
    Reach { choices: 3, rounds: 3, counts: true, inner_choices: 0 },
    Reach { choices: 4, rounds: usize::MAX, counts: false, inner_choices: 0 },
    Reach { choices: 4, rounds: usize::MAX, counts: true, inner_choices: 0 },
    Reach { choices: 2, rounds: usize::MAX, counts: false, inner_choices: 2 },
    Reach { choices: 6, rounds: usize::MAX, counts: true, inner_choices: 0 },
    Reach { choices: 3, rounds: usize::MAX, counts: true, inner_choices: 3 },
];
/// So many of the trials that look shortest are cut down to see which is.
const FINALISTS: usize = 6;
/// The facts that may be entered in search of a trial within a trial: for one step, and for a whole puzzle.
const NESTED_EFFORT: usize = 8_000;
const WHOLE_NESTED_EFFORT: usize = 60_000;

#[derive(Clone, Copy)]
struct Reach {
    choices: usize,
    /// How often all that is forced gets entered.
    rounds: usize,
    /// Whether too few numbers for some cells are a contradiction.
    counts: bool,
    /// Where a guess leads to no contradiction, a second may be made among this many choices.
    inner_choices: usize,
}

/// A wrong guess and what it forces. That is a contradiction, or leaves only guesses that each end in one.
#[derive(Clone)]
struct Case {
    guess: Fact,
    forced: Vec<Fact>,
    inner: Vec<Case>,
}

impl Case {
    /// The effort of reading it.
    fn length(&self) -> usize {
        2 + self.forced.len() + self.inner.iter().map(Self::length).sum::<usize>()
    }
}

pub(super) struct Trials<'a> {
    graph: &'a Graph,
    budget: &'a Budget,
    entered: usize,
    nested_effort_left: usize,
}

impl<'a> Trials<'a> {
    pub fn new(graph: &'a Graph, budget: &'a Budget) -> Self {
        Self { graph, budget, entered: 0, nested_effort_left: WHOLE_NESTED_EFFORT }
    }

    /// The shortest trial that is found, with its first guess and what that forces.
    pub fn shortest(&mut self, position: &impl Position) -> Result<Option<(Told, Vec<Fact>)>> {
        let truths: BTreeSet<_> = position.missing().into_iter().collect();
        let counting = position.counting();
        for reach in REACHES {
            let Some(position) = (if reach.counts { counting.as_ref() } else { Some(position) }) else { continue };
            let mut trials = self.within(reach, position, &truths)?;
            trials.sort_by_key(|(_, cases)| cases.iter().map(Case::length).sum::<usize>());
            let mut finalists = Vec::new();
            for (truth, cases) in trials.into_iter().take(FINALISTS) {
                let cases: Vec<_> = cases.into_iter().map(|case| self.cut_down(position, case)).try_collect()?;
                // A trial is worth more if the rules can go on from it.
                let is_idle = self.after(position, &[truth])?.forced().is_empty();
                finalists.push((
                    cases.iter().map(Case::length).sum::<usize>() + 2 * usize::from(is_idle),
                    truth,
                    cases,
                ));
            }
            if let Some((_, truth, cases)) = finalists.into_iter().min_by_key(|finalist| finalist.0) {
                return self.tell(position, truth, &cases).map(Some);
            }
        }
        Ok(None)
    }

    /// The true facts whose every alternative fails.
    fn within(
        &mut self,
        reach: Reach,
        position: &impl Position,
        truths: &BTreeSet<Fact>,
    ) -> Result<Vec<(Fact, Vec<Case>)>> {
        let (mut trials, mut known, begun) = (Vec::new(), BTreeMap::new(), self.entered);
        let is_nested = reach.inner_choices > 0;
        let effort = if is_nested { NESTED_EFFORT.min(self.nested_effort_left) } else { usize::MAX };
        'choices: for choice in position.choices(reach.choices).into_iter().sorted_by_key(Vec::len) {
            let Some(&truth) = choice.iter().find(|fact| truths.contains(fact)) else { continue };
            let mut cases = Vec::new();
            for &guess in choice.iter().filter(|&&fact| fact != truth) {
                if self.entered - begun >= effort || (is_nested && trials.len() == FINALISTS) {
                    break 'choices;
                }
                let case = match known.remove(&guess) {
                    Some(case) => case,
                    None => self.refute(position, guess, reach)?,
                };
                let Some(case) = known.entry(guess).or_insert(case) else { continue 'choices };
                cases.push(case.clone());
            }
            trials.push((truth, cases));
        }
        if is_nested {
            self.nested_effort_left = self.nested_effort_left.saturating_sub(self.entered - begun);
        }
        Ok(trials)
    }

    fn refute(&mut self, position: &impl Position, guess: Fact, reach: Reach) -> Result<Option<Case>> {
        self.budget.check()?;
        let mut position = self.after(position, &[guess])?;
        let forced = self.follow(&mut position, reach.rounds)?;
        if position.has_fault() {
            return Ok(Some(Case { guess, forced, inner: Vec::new() }));
        }
        let choices = if reach.inner_choices > 0 { position.choices(reach.inner_choices) } else { Vec::new() };
        'choices: for choice in choices.into_iter().sorted_by_key(Vec::len) {
            let mut inner = Vec::new();
            for second in choice {
                let Some(case) = self.refute(&position, second, Reach { inner_choices: 0, ..reach })? else {
                    continue 'choices;
                };
                inner.push(case);
            }
            return Ok(Some(Case { guess, forced, inner }));
        }
        Ok(None)
    }

    /// Enters what is forced for so many rounds or up to a contradiction, and says what that was.
    pub fn follow(&mut self, position: &mut impl Position, rounds: usize) -> Result<Vec<Fact>> {
        let mut entered = Vec::new();
        for _ in 0..rounds {
            let round = if position.has_fault() { Vec::new() } else { position.forced() };
            if round.is_empty() {
                break;
            }
            for fact in round {
                if position.allows(fact) {
                    position.enter(fact, self.budget)?;
                    entered.push(fact);
                }
            }
        }
        self.entered += entered.len();
        Ok(entered)
    }

    pub fn after<P: Position>(&mut self, position: &P, facts: &[Fact]) -> Result<P> {
        let mut position = position.clone();
        self.entered += facts.len();
        facts.iter().try_for_each(|&fact| position.enter(fact, self.budget)).map(|()| position)
    }

    /// Drops each forced fact that the rest can do without, from the last to the first.
    fn cut_down(&mut self, position: &impl Position, mut case: Case) -> Result<Case> {
        let mut positions = vec![self.after(position, &[case.guess])?];
        while let Some(&fact) =
            case.forced.get(positions.len() - 1).filter(|_| !positions[positions.len() - 1].has_fault())
        {
            positions.push(self.after(&positions[positions.len() - 1], &[fact])?);
        }
        case.forced.truncate(positions.len() - 1);
        for at in (0..case.forced.len()).rev() {
            if let Some(needed) = self.replay(&positions[at], &case.forced[at + 1..], &case.inner)? {
                case.forced.remove(at);
                case.forced.truncate(at + needed);
            }
        }
        let last = self.after(&positions[0], &case.forced)?;
        let inner = if last.has_fault() { Vec::new() } else { case.inner };
        Ok(Case { inner: inner.into_iter().map(|inner| self.cut_down(&last, inner)).try_collect()?, ..case })
    }

    /// How many of the facts it takes to reach a contradiction or the inner cases, if each is forced in its turn.
    fn replay(&mut self, position: &impl Position, facts: &[Fact], inner: &[Case]) -> Result<Option<usize>> {
        let mut position = position.clone();
        for (done, &fact) in facts.iter().enumerate() {
            if position.has_fault() || !position.forced().contains(&fact) {
                return Ok(position.has_fault().then_some(done));
            }
            position.enter(fact, self.budget)?;
        }
        if !position.has_fault() {
            if inner.is_empty() || !position.choices(inner.len()).contains(&guesses(inner)) {
                return Ok(None);
            }
            for case in inner {
                let guessed = self.after(&position, &[case.guess])?;
                if self.replay(&guessed, &case.forced, &case.inner)?.is_none() {
                    return Ok(None);
                }
            }
        }
        Ok(Some(facts.len()))
    }

    fn tell(&mut self, position: &impl Position, truth: Fact, cases: &[Case]) -> Result<(Told, Vec<Fact>)> {
        let graph = self.graph;
        let mut sentences = vec![format!("{}.", claim(graph, truth))];
        if let (Fact::Number(cell, _), Fact::Number(other, _)) = (truth, cases[0].guess) {
            let (noun, others) = (graph.problem.layout().nouns().0, self.alternatives(&guesses(cases), cell == other));
            sentences.push(match cell == other {
                true => format!("Otherwise that {noun} could only be {others}."),
                false => format!("Otherwise it could only be at {others}."),
            });
        }
        let mut grounds = Vec::new();
        for case in cases {
            let (mut text, cells) = self.tell_case(position, case)?;
            text[..1].make_ascii_uppercase();
            sentences.push(text + ".");
            grounds.push(cells);
        }
        let (text, tried) = (sentences.join(" "), [&[cases[0].guess], &cases[0].forced[..]].concat());
        Ok((Told { fact: truth, technique: Technique::Trial, text, grounds: grounds.swap_remove(0) }, tried))
    }

    /// The numbers or else the cells of some facts, with "or".
    fn alternatives(&self, facts: &[Fact], are_of_one_cell: bool) -> String {
        let word = |&fact: &Fact| match fact {
            Fact::Number(_, number) if are_of_one_cell => number.to_string(),
            Fact::Number(cell, _) => name(self.graph, cell).to_string(),
            other => spelled(self.graph, other),
        };
        listed(&facts.iter().map(word).collect_vec(), "or")
    }

    /// The words for a case, and the cells of its contradiction.
    fn tell_case(&mut self, position: &impl Position, case: &Case) -> Result<(String, Vec<Vertex>)> {
        let (graph, last) = (self.graph, self.after(position, &[&[case.guess], &case.forced[..]].concat())?);
        let verb = match case.guess {
            Fact::Number(..) => "putting",
            Fact::Drawn(..) => "drawing",
            Fact::RuledOut(..) => "leaving out",
        };
        let forced = case.forced.iter().map(|&fact| spelled(graph, fact)).join(", then ");
        let forces = if forced.is_empty() { forced } else { format!("force {forced}, and ") };
        let opening = format!("{verb} {} would {forces}leave", spelled(graph, case.guess));
        if let Some(fault) = last.fault(graph) {
            return Ok((format!("{opening} {}", fault.words), fault.cells));
        }
        let choice = match guesses(&case.inner)[..] {
            ref all @ [Fact::Number(cell, _), Fact::Number(other, _), ..] if cell == other => {
                format!("only {} for {}", self.alternatives(all, true), name(graph, cell))
            }
            ref all @ [Fact::Number(_, number), ..] => format!("only {} for {number}", self.alternatives(all, false)),
            ref all => format!("no good choice for {}", self.alternatives(&all[..1], false)),
        };
        let inner: Vec<_> = case.inner.iter().map(|inner| self.tell_case(&last, inner)).try_collect()?;
        Ok((format!("{opening} {choice}: then {}", inner.iter().map(|told| &told.0).format("; ")), Vec::new()))
    }
}

fn guesses(cases: &[Case]) -> Vec<Fact> {
    cases.iter().map(|case| case.guess).collect()
}

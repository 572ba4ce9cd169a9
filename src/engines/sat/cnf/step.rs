//! The step encoding: one variable for each statement "cell c has step k".
//!
//! A tour of n cells gives each cell one of the steps 0 to n - 1, by three rules:
//!
//! 1. Each cell has exactly one step.
//! 2. Each step has exactly one cell.
//! 3. If a cell has step k, then a cell a move away has step k + 1.
//!
//! Those alone are correct, and slow. Three additions leave the tours as they are and make the
//! solver fast:
//!
//! - A statement that distance or colour rules out gets no variable (see `reach`). A start, an
//!   end or a clue is a step with only one cell left.
//! - Rule 3 is also stated backwards, so that a choice propagates both ways.
//! - Rule 4: a variable for each move says that the tour uses it, and each cell is on exactly two
//!   used moves. With it the solver sees a stranded cell at once, without trying each step for it.
//!   In a puzzle, a used move also passes a step on: if one of its cells has k, the other has k ± 1.
//!
//! `step_length` has what changes where cells may be skipped, and `step_order` has waypoints and magic sums.

use itertools::Itertools;

use super::{
    Choices, Formula, Lit, Model,
    cardinality::{exactly_one, exactly_one_size, exactly_two},
    linear::Facts,
    moves::MoveVariables,
    reach,
    reach::variable,
    step_length::Length,
    visits::Visits,
};
use crate::{
    constraints::{Constraints, Graph, Kind},
    problem::{Problem, Site, Vertex},
    runtime::{AtMostOne, Budget, Result, Work, reject},
};

/// The first guesses rank cells by their number of moves, and a seed adds up to this many at random.
const MOST_BLUR: usize = 6;

pub(crate) struct StepEncoding<'g> {
    pub graph: &'g Graph,
    pub formula: Formula,
    /// For each step: the sorted vertices that may have it, and their variables.
    pub(super) steps: Vec<Vec<(Vertex, Lit)>>,
    /// Present if cells may be skipped.
    length: Option<Length>,
    /// Present if the encoding has rule 4.
    pub(super) is_used: Option<MoveVariables<'g>>,
}

impl<'g> StepEncoding<'g> {
    pub fn new(graph: &'g Graph, style: AtMostOne, choices: Choices, budget: &Budget) -> Result<Self> {
        let (problem, constraints) = (&graph.problem, &*graph.constraints);
        Self::afford(problem, constraints, style, &choices, budget)?;
        let afford = |statements| Formula::afford(size(problem, constraints, statements, style, &choices), budget);
        let candidates = reach::candidates(graph, budget, afford)?;
        let statements = candidates.iter().map(|cells| cells.len() as u64).sum();
        afford(statements)?;
        // The work is noted before it is done, so that a rival in a race need not wait for it.
        budget.note(Work::Literal, size(problem, constraints, statements, style, &choices));

        let mut formula = Formula::new(choices);
        let mut name = |cells: Vec<Vertex>| cells.into_iter().map(|cell| (cell, formula.new_variable())).collect();
        let steps = candidates.into_iter().map(&mut name).collect();
        let has_skips = graph.has(Kind::Skips);
        let visits = if has_skips {
            Visits::new(graph.len(), |cell| graph.is_optional(cell), &mut formula)
        } else {
            Visits::default()
        };
        let length = has_skips.then(|| Length::new(graph, &mut formula));
        let mut encoding = Self { graph, formula, steps, length, is_used: None };
        encoding.one_step_a_cell(&visits, style, budget)?;
        encoding.one_cell_a_step(style, budget)?;
        encoding.steps_a_move_apart(budget)?;
        if let Some(length) = &encoding.length {
            length.add_last_cell(graph, &encoding.steps, &visits, &mut encoding.formula, budget)?;
        }
        let is_used = states_moves(problem, constraints, &choices)
            .then(|| encoding.two_moves_a_cell(visits, budget))
            .transpose()?;
        encoding.add_constraints(is_used.as_ref(), budget)?;
        Ok(Self { is_used, ..encoding })
    }

    /// A pin is a step with only one candidate, and arcs are part of rule 3. This adds the other constraints.
    fn add_constraints(&mut self, is_used: Option<&MoveVariables>, budget: &Budget) -> Result<()> {
        let graph = self.graph;
        let Some(is_used) = is_used else { return self.add_order(budget).and_then(|()| self.add_step_sums(budget)) };
        let (fixed, banned) = (graph.edges(&graph.constraints.fixed), graph.banned_edges());
        let speaks_of_ends =
            graph.has(Kind::Sums) || fixed.iter().chain(&banned).any(|&(_, b)| b as usize == graph.len());
        let cells = graph.moves.vertices().filter(|_| speaks_of_ends);
        let ends = cells
            .map(|cell| self.ends_at(cell))
            .collect_vec()
            .iter()
            .map(|ends| self.formula.any_of(ends))
            .collect_vec();
        let literal =
            |(a, b): (Vertex, Vertex)| if b as usize == graph.len() { ends[a as usize] } else { is_used.between(a, b) };
        fixed.into_iter().for_each(|edge| self.formula.add(literal(edge)));
        let banned = banned.into_iter().filter(|&(_, b)| graph.arcs().is_none() || b as usize == graph.len());
        banned.filter_map(literal).for_each(|is_used| self.formula.add([-is_used]));
        self.add_order(budget)?;
        is_used.add_symmetry(graph, &mut self.formula);
        self.add_step_sums(budget)?;
        is_used.add_conflicts(graph, &mut self.formula, budget)?;
        let takes =
            if graph.has(Kind::Arcs) && graph.has(Kind::Sums) { self.directions(is_used, budget)? } else { Vec::new() };
        let takes = &|from, to| graph.moves.arc(from, to).map(|arc| takes[arc]);
        Facts { is_used, is_end: &|cell| ends[cell as usize], takes }.add_sums(graph, &mut self.formula, budget)
    }

    /// Refuses an encoding that is sure to be too large, before anything is built for it.
    pub fn afford(
        problem: &Problem,
        constraints: &Constraints,
        style: AtMostOne,
        choices: &Choices,
        budget: &Budget,
    ) -> Result<()> {
        let cells = problem.cell_count() as u64;
        let statements = if has_inner_pins(problem, constraints) { cells } else { cells * cells / 3 };
        Formula::afford(size(problem, constraints, statements, style, choices), budget)
    }

    /// How many variables would state a step. Counting stops at `most`, so it is quick on any board.
    pub fn statement_count(graph: &Graph, most: u64, budget: &Budget) -> Result<u64> {
        reach::candidate_count(graph, most, budget)
    }

    /// Rule 1.
    fn one_step_a_cell(&mut self, visits: &Visits, style: AtMostOne, budget: &Budget) -> Result<()> {
        let mut steps_of = self.graph.moves.vertices().map(|cell| Vec::from_iter(visits.skips(cell))).collect_vec();
        for &(cell, has_step) in self.steps.iter().flatten() {
            steps_of[cell as usize].push(has_step);
        }
        for steps in steps_of {
            budget.check()?;
            exactly_one(&mut self.formula, &steps, style);
        }
        Ok(())
    }

    /// Rule 2.
    fn one_cell_a_step(&mut self, style: AtMostOne, budget: &Budget) -> Result<()> {
        for (step, cells) in self.steps.iter().enumerate() {
            budget.check()?;
            let ways = cells.iter().map(|&(_, has_step)| has_step).chain(self.stops_before(step)).collect_vec();
            exactly_one(&mut self.formula, &ways, style);
        }
        Ok(())
    }

    /// Rule 3, forwards and backwards.
    fn steps_a_move_apart(&mut self, budget: &Budget) -> Result<()> {
        if self.graph.problem.is_closed() && self.graph.len() < 3 {
            self.formula.add([]);
        }
        let graph = self.graph;
        for (step, other_step, is_forwards) in
            self.consecutive_steps().flat_map(|(step, next)| [(step, next, true), (next, step, false)])
        {
            budget.check()?;
            for &(cell, is_here) in &self.steps[step] {
                let is_allowed =
                    |&&other: &&Vertex| if is_forwards { graph.may_go(cell, other) } else { graph.may_go(other, cell) };
                let neighbours = self.graph.moves.of(cell).iter().filter(is_allowed);
                let is_beside = neighbours.filter_map(|&other| variable(&self.steps[other_step], other));
                let stops = self.stops_before(other_step).filter(|_| is_forwards);
                self.formula.add([-is_here].into_iter().chain(is_beside).chain(stops));
            }
        }
        Ok(())
    }

    /// Rule 4. Being the first or the last cell of an open tour counts as one of the two moves.
    fn two_moves_a_cell(&mut self, visits: Visits, budget: &Budget) -> Result<MoveVariables<'g>> {
        let moves = &*self.graph.moves;
        let is_used = MoveVariables::new(moves, &mut self.formula).with_visits(visits, &mut self.formula);
        self.imply_by_steps(|from, to| is_used.between(from, to), budget)?;
        if passes_steps(&self.graph.problem, &self.graph.constraints, &self.formula.choices) {
            self.pass_steps(&is_used, budget)?;
        }
        for cell in moves.vertices() {
            let ways = [is_used.around(cell), &self.ends_at(cell)].concat();
            exactly_two(&mut self.formula, &ways, is_used.visits.skips(cell));
        }
        Ok(is_used)
    }

    /// Adds that a used move from a cell with step k leads to one with step k - 1 or k + 1.
    fn pass_steps(&mut self, is_used: &MoveVariables, budget: &Budget) -> Result<()> {
        let beside = self.consecutive_steps().flat_map(|(step, next)| [(step, next), (next, step)]).into_group_map();
        for (step, cells) in self.steps.iter().enumerate() {
            budget.check()?;
            for &(cell, is_here) in cells {
                for (other, is_used) in is_used.edges_at(cell) {
                    let is_beside = beside[&step].iter().filter_map(|&next| variable(&self.steps[next], other));
                    self.formula.add([-is_here, -is_used].into_iter().chain(is_beside));
                }
            }
        }
        Ok(())
    }

    /// A variable for each arc of the moves, which says that the tour takes it.
    fn directions(&mut self, is_used: &MoveVariables, budget: &Budget) -> Result<Vec<Lit>> {
        let (moves, takes) = (is_used.moves, self.formula.new_variables(is_used.moves.arc_count()));
        let literal = |from, to| moves.arc(from, to).map(|arc| takes[arc]);
        self.imply_by_steps(literal, budget)?;
        for (is_used, a, b) in is_used.statements() {
            let both = [literal(a, b), literal(b, a)].into_iter().flatten();
            both.clone().for_each(|takes| self.formula.add([-takes, is_used]));
            self.formula.add(both.map(|takes| -takes));
        }
        Ok(takes)
    }

    /// Adds that if one cell follows another, the literal of that move is true.
    fn imply_by_steps(&mut self, literal: impl Fn(Vertex, Vertex) -> Option<Lit>, budget: &Budget) -> Result<()> {
        let closing =
            self.length.as_ref().filter(|_| self.graph.problem.is_closed()).map(|length| (&length.last_cell, 0));
        for (cells, next) in self.consecutive_steps().map(|(step, next)| (&self.steps[step], next)).chain(closing) {
            budget.check()?;
            for &(cell, is_here) in cells {
                for &other in self.graph.moves.of(cell) {
                    if let Some(is_next) = variable(&self.steps[next], other) {
                        self.formula.add([-is_here, -is_next].into_iter().chain(literal(cell, other)));
                    }
                }
            }
        }
        Ok(())
    }

    /// The variables that make a cell the first of an open tour, or its last.
    fn ends_at(&self, cell: Vertex) -> Vec<Lit> {
        let last = self.length.as_ref().map_or(&self.steps[self.steps.len() - 1], |length| &length.last_cell);
        let ends = [&self.steps[0], last].into_iter().filter(|_| !self.graph.problem.is_closed());
        ends.filter_map(|cells| variable(cells, cell)).collect()
    }

    /// The literal for "the tour has no such step", if cells may be skipped.
    fn stops_before(&self, step: usize) -> Option<Lit> {
        self.length.as_ref()?.reaches.get(step).map(|reaches| -reaches)
    }

    /// The variable for "this cell has this step", unless that is ruled out.
    pub fn has_step(&self, site: Site, step: usize) -> Option<Lit> {
        variable(&self.steps[step], self.graph.vertex(site))
    }

    /// Each step with the next, and on a full closed tour the last with the first.
    fn consecutive_steps(&self) -> impl Iterator<Item = (usize, usize)> + use<> {
        let steps = self.steps.len();
        (0..steps - usize::from(!self.graph.problem.is_closed() || self.length.is_some()))
            .map(move |step| (step, (step + 1) % steps))
    }

    /// Each variable that states a step, with its cell and step.
    pub fn statements(&self) -> impl Iterator<Item = (Lit, Site, usize)> {
        let steps = self.steps.iter().enumerate();
        steps.flat_map(move |(step, cells)| {
            cells.iter().map(move |&(cell, has_step)| (has_step, self.graph.site(cell), step))
        })
    }

    /// What the solver should try first: step by step, the cell with the fewest moves.
    ///
    /// Ties are too rare to vary the tour, so any seed but 0 also blurs the number of moves.
    pub fn first_guesses(&self, seed: u64) -> Vec<Lit> {
        let (tie_break, mut random) = (self.graph.tie_breaks(seed), fastrand::Rng::with_seed(seed));
        let mut urgency = |&&(cell, _): &&(Vertex, Lit)| {
            let blur = if seed == 0 { 0 } else { random.usize(..=MOST_BLUR) };
            (self.graph.moves.degree(cell) + blur, tie_break[cell as usize])
        };
        let in_order = self.steps.iter().flat_map(|cells| cells.iter().sorted_by_cached_key(&mut urgency));
        in_order.map(|&(_, has_step)| has_step).collect()
    }

    /// Reads the order of the cells from a model.
    pub fn decode(&self, model: &Model) -> Result<Vec<Site>> {
        let cell_at = |(step, cells): (usize, &Vec<(Vertex, Lit)>)| {
            let chosen = cells.iter().filter(|&&(_, has_step)| model.holds(has_step)).collect_vec();
            match chosen[..] {
                [&(cell, _)] => Ok(self.graph.site(cell)),
                _ => reject!("the model gives step {step} to {} cells", chosen.len()),
            }
        };
        let is_reached = |&(step, _): &(usize, _)| self.stops_before(step).is_none_or(|stops| !model.holds(stops));
        self.steps.iter().enumerate().take_while(is_reached).map(cell_at).collect()
    }

    /// The clauses that rule out one tour, in each numbering that the encoding has for it.
    pub fn excluding(&self, order: &[Site]) -> Formula {
        let (problem, mut formula) = (&self.graph.problem, Formula::after(self.formula.variable_count()));
        let order = problem.normal_numbering(order);
        for order in problem.is_reversible().then(|| problem.reversed(&order)).into_iter().chain([order]) {
            let goes_on = self.stops_before(order.len()).map(|stops| -stops);
            let cells = self.steps.iter().zip(order).map(|(cells, site)| variable(cells, self.graph.vertex(site)));
            if let Some(cells) = cells.collect::<Option<Vec<_>>>() {
                formula.add(cells.into_iter().map(|has_step| -has_step).chain(goes_on));
            }
        }
        formula
    }
}

fn moves_a_cell(problem: &Problem) -> u64 {
    problem.geometry().most_arcs() / problem.cell_count() as u64
}

/// Whether there are pins besides the two ends of the numbering.
fn has_inner_pins(problem: &Problem, constraints: &Constraints) -> bool {
    let end_pins = if problem.is_closed() { 2 } else { problem.fixed_ends().len() };
    constraints.has(Kind::Steps) || problem.pins().len() > end_pins
}

/// Whether the encoding has rule 4: where it makes the solver faster, or a constraint needs its variables.
fn states_moves(problem: &Problem, constraints: &Constraints, choices: &Choices) -> bool {
    let has_many_clues =
        has_inner_pins(problem, constraints) && choices.cells_a_clue * problem.pins().len() >= problem.cell_count();
    let pays = moves_a_cell(problem) <= choices.crowded && !has_many_clues;
    (pays && problem.cell_count() > 2)
        || constraints.is_uncrossed
        || !constraints.are_within(&[Kind::Steps, Kind::Arcs, Kind::Order, Kind::StepSums])
}

/// Whether rule 4 passes steps on. That pays between clues, and needs a tour whose last step is known.
fn passes_steps(problem: &Problem, constraints: &Constraints, choices: &Choices) -> bool {
    let is_full = !constraints.has(Kind::Skips) && problem.cell_count() > 2;
    choices.moves_pass_steps && has_inner_pins(problem, constraints) && is_full
}

/// About how many literals the encoding has, given how many variables state a step.
fn size(problem: &Problem, constraints: &Constraints, statements: u64, style: AtMostOne, choices: &Choices) -> u64 {
    let cells = problem.cell_count() as u64;
    let exactly_one = exactly_one_size(statements / cells, style).saturating_mul(2 * cells);
    let literals_a_move = match [states_moves, passes_steps].map(|has| has(problem, constraints, choices)) {
        [false, _] => 1,
        [true, false] => 5,
        [true, true] => 9,
    };
    exactly_one.saturating_add(statements.saturating_mul(literals_a_move * moves_a_cell(problem)))
}

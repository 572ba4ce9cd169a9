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
//!
//! A problem's own rules, such as waypoints and magic sums, are in `step_rules`.

use itertools::Itertools;

use super::{
    Choices, Formula, Lit, Model,
    cardinality::{exactly_one, exactly_one_size, exactly_two},
    moves::MoveVariables,
    reach,
    step_rules::speaks_of_moves,
};
use crate::{
    graph::Graph,
    problem::{AtMostOne, Budget, Problem, Result, Rule, Site, Vertex, Work, reject},
};

/// The first guesses rank cells by their number of moves, and a seed adds up to this many at random.
const MOST_BLUR: usize = 6;

pub(crate) struct StepEncoding<'g> {
    pub graph: &'g Graph,
    pub formula: Formula,
    /// For each step: the sorted vertices that may have it, and their variables.
    steps: Vec<Vec<(Vertex, Lit)>>,
}

impl<'g> StepEncoding<'g> {
    pub fn new(graph: &'g Graph, style: AtMostOne, choices: Choices, budget: &Budget) -> Result<Self> {
        Self::afford(&graph.problem, style, budget)?;
        let afford = |statements| Formula::afford(size(&graph.problem, statements, style), budget);
        let candidates = reach::candidates(graph, budget, afford)?;
        let statements = candidates.iter().map(|cells| cells.len() as u64).sum();
        afford(statements)?;
        // The work is noted before it is done, so that a rival in a race need not wait for it.
        budget.note(Work::Literal, size(&graph.problem, statements, style));

        let mut formula = Formula::new(choices);
        let mut name = |cells: Vec<Vertex>| cells.into_iter().map(|cell| (cell, formula.new_variable())).collect();
        let steps = candidates.into_iter().map(&mut name).collect();
        let mut encoding = Self { graph, formula, steps };
        encoding.one_step_a_cell(style, budget)?;
        encoding.one_cell_a_step(style, budget)?;
        encoding.steps_a_move_apart(budget)?;
        let is_used = states_moves(&graph.problem, &choices).then(|| encoding.two_moves_a_cell(budget)).transpose()?;
        for rule in graph.problem.rules() {
            encoding.add_rule(rule, is_used.as_ref(), budget)?;
        }
        Ok(encoding)
    }

    /// Refuses an encoding that is sure to be too large, before anything is built for it.
    pub fn afford(problem: &Problem, style: AtMostOne, budget: &Budget) -> Result<()> {
        let cells = problem.cell_count() as u64;
        let statements = if has_inner_pins(problem) { cells } else { cells * cells / 3 };
        Formula::afford(size(problem, statements, style), budget)
    }

    /// How many variables would state a step. Counting stops at `most`, so it is quick on any board.
    pub fn statement_count(graph: &Graph, most: u64, budget: &Budget) -> Result<u64> {
        reach::candidate_count(graph, most, budget)
    }

    /// Rule 1.
    fn one_step_a_cell(&mut self, style: AtMostOne, budget: &Budget) -> Result<()> {
        let mut steps_of = vec![Vec::new(); self.graph.len()];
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
        for cells in &self.steps {
            budget.check()?;
            exactly_one(&mut self.formula, &cells.iter().map(|&(_, has_step)| has_step).collect_vec(), style);
        }
        Ok(())
    }

    /// Rule 3, forwards and backwards.
    fn steps_a_move_apart(&mut self, budget: &Budget) -> Result<()> {
        if self.graph.problem.is_closed() && self.graph.len() < 3 {
            self.formula.add([]);
        }
        let arcs = self.graph.problem.arcs();
        for (step, other_step, is_forwards) in
            self.consecutive_steps().flat_map(|(step, next)| [(step, next, true), (next, step, false)])
        {
            budget.check()?;
            for &(cell, is_here) in &self.steps[step] {
                let is_allowed = |&&other: &&Vertex| {
                    arcs.is_none_or(|arcs| if is_forwards { arcs.joins(cell, other) } else { arcs.joins(other, cell) })
                };
                let neighbours = self.graph.moves.of(cell).iter().filter(is_allowed);
                let is_beside = neighbours.filter_map(|&other| variable(&self.steps[other_step], other));
                self.formula.add([-is_here].into_iter().chain(is_beside));
            }
        }
        Ok(())
    }

    /// Rule 4. Being the first or the last cell of an open tour counts as one of the two moves.
    fn two_moves_a_cell(&mut self, budget: &Budget) -> Result<MoveVariables<'g>> {
        let moves = &*self.graph.moves;
        let is_used = MoveVariables::new(moves, &mut self.formula);
        for (step, next) in self.consecutive_steps() {
            budget.check()?;
            for &(cell, is_here) in &self.steps[step] {
                for (&other, &is_used) in moves.of(cell).iter().zip(is_used.around(cell)) {
                    if let Some(is_next) = variable(&self.steps[next], other) {
                        self.formula.add([-is_here, -is_next, is_used]);
                    }
                }
            }
        }
        let ends = if self.graph.problem.is_closed() { vec![] } else { vec![0, self.graph.len() - 1] };
        for cell in moves.vertices() {
            let is_end = ends.iter().filter_map(|&step| variable(&self.steps[step], cell));
            exactly_two(&mut self.formula, &is_used.around(cell).iter().copied().chain(is_end).collect_vec());
        }
        Ok(is_used)
    }

    /// The variable for "this cell has this step", unless that is ruled out.
    pub fn has_step(&self, site: Site, step: usize) -> Option<Lit> {
        variable(&self.steps[step], self.graph.vertex(site))
    }

    /// Each step with the next, and on a closed tour the last with the first.
    fn consecutive_steps(&self) -> impl Iterator<Item = (usize, usize)> + use<> {
        let steps = self.steps.len();
        (0..steps - usize::from(!self.graph.problem.is_closed())).map(move |step| (step, (step + 1) % steps))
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
        self.steps.iter().enumerate().map(cell_at).collect()
    }

    /// The clauses that rule out one tour, in each numbering that the encoding has for it.
    pub fn excluding(&self, order: &[Site]) -> Formula {
        let (problem, mut formula) = (&self.graph.problem, Formula::after(self.formula.variable_count()));
        let order = problem.normal_numbering(order);
        for order in problem.is_reversible().then(|| problem.reversed(&order)).into_iter().chain([order]) {
            let cells = self.steps.iter().zip(order).map(|(cells, site)| variable(cells, self.graph.vertex(site)));
            formula.add(cells.flatten().map(|has_step| -has_step));
        }
        formula
    }
}

/// The variable for "this cell has this step", unless that is ruled out.
fn variable(step: &[(Vertex, Lit)], cell: Vertex) -> Option<Lit> {
    step.binary_search_by_key(&cell, |&(cell, _)| cell).ok().map(|index| step[index].1)
}

fn moves_a_cell(problem: &Problem) -> u64 {
    problem.geometry().most_arcs() / problem.cell_count() as u64
}

/// Whether there are pins besides the two ends of the numbering.
fn has_inner_pins(problem: &Problem) -> bool {
    let has_clues = problem.rules().iter().any(|rule| matches!(rule, Rule::Clues(_)));
    let end_pins = if problem.is_closed() { 2 } else { problem.fixed_ends().len() };
    has_clues || problem.pins().len() > end_pins
}

/// Whether the encoding has rule 4: where it makes the solver faster, or a rule of the problem needs its variables.
fn states_moves(problem: &Problem, choices: &Choices) -> bool {
    let has_many_clues = has_inner_pins(problem) && choices.cells_a_clue * problem.pins().len() >= problem.cell_count();
    let pays = moves_a_cell(problem) <= choices.crowded && !has_many_clues;
    (pays && problem.cell_count() > 2) || problem.rules().iter().any(speaks_of_moves)
}

/// About how many literals the encoding has, given how many variables state a step.
fn size(problem: &Problem, statements: u64, style: AtMostOne) -> u64 {
    let cells = problem.cell_count() as u64;
    let exactly_one = exactly_one_size(statements / cells, style).saturating_mul(2 * cells);
    let literals_a_move = if states_moves(problem, &Choices::default()) { 5 } else { 1 };
    exactly_one.saturating_add(statements.saturating_mul(literals_a_move * moves_a_cell(problem)))
}

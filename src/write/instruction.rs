//! The rule of a puzzle in one sentence, which speaks of the marks in its picture.

use itertools::Itertools;

use crate::{
    problem::{Magic, Problem, Requirement, Rule, Symmetry},
    runtime::one_line,
};

impl Problem {
    /// What a person must do to solve it, in the sentence that heads a [`Worksheet`](crate::Worksheet).
    pub fn instruction(&self) -> String {
        sentence(self, false)
    }
}

/// Whether the answer is a line through waypoints, and not a number in each cell.
pub(super) fn asks_for_a_line(problem: &Problem) -> bool {
    let has_clues = !problem.pins().is_empty() && !problem.runs_between_its_waypoints();
    !problem.waypoints().is_empty() && !has_clues && problem.magic().is_none()
}

/// With `has_text`, the cells are full, and the task is to read them.
pub(super) fn sentence(problem: &Problem, has_text: bool) -> String {
    let (geometry, cells) = (problem.geometry(), problem.cell_count());
    let cell = if problem.layout().is_board() { "cell" } else { "circle" };
    let is_full = !problem.has_optional_cells();
    let (task, closing) = match asks_for_a_line(problem) {
        _ if has_text => (
            format!("Begin in the shaded {cell}, and read the text along one path"),
            "returns to its start by one more move".into(),
        ),
        true => (
            if is_full { format!("Draw one path through every {cell}") } else { "Draw one path".into() },
            "returns to its start by one more move".into(),
        ),
        false if !is_full => (
            format!("Number {cell}s from 1 upwards along one path"),
            "returns from its highest number to 1 by one more move".into(),
        ),
        false => (
            format!("Number the {cell}s from 1 to {cells} along one path"),
            format!("returns from {cells} to 1 by one more move"),
        ),
    };
    let mut clauses = vec![format!("moves {}", geometry.moves_in_words())];
    if geometry.shape().joins_columns() {
        let twist = if geometry.shape().is_twisted() { " (upside down if they point opposite ways)" } else { "" };
        clauses.push(format!("may leave at one edge and come back at the edge with like arrows{twist}"));
    }
    if !is_full && !has_text {
        clauses.push(format!("may leave out only the {cell}s with a dashed outline"));
        let is_end_marked = problem.last().is_some() && !problem.runs_between_its_waypoints();
        clauses.extend(is_end_marked.then(|| "ends in the rounded square".into()));
    }
    clauses.extend((!geometry.walls().is_empty()).then(|| "makes no move that has a black bar across it".into()));
    clauses.extend(problem.rules().iter().filter_map(|rule| clause(problem, rule)).map(String::from));
    clauses.extend(problem.requirements().iter().map(|requirement| demand(problem, requirement)).unique());
    clauses.extend(problem.is_closed().then_some(closing));
    match &clauses[..] {
        [most @ .., last] if !most.is_empty() => format!("{task} that {}, and {last}.", most.join(", ")),
        _ => format!("{task} that {}.", clauses.concat()),
    }
}

fn clause(problem: &Problem, rule: &Rule) -> Option<&'static str> {
    Some(match rule {
        Rule::Require(_) => return None,
        Rule::Via(waypoints) if waypoints.len() == 1 => "visits the black disc",
        Rule::Via(_) if problem.runs_between_its_waypoints() => {
            "visits the black discs in order, starting at 1 and ending at the highest"
        }
        Rule::Via(_) => "visits the black discs in order",

        Rule::OneWay(_) => "follows the arrows",
        Rule::Symmetry(Symmetry::Half) => "looks the same after a half turn",
        Rule::Symmetry(Symmetry::Quarter) => "looks the same after a quarter turn",
        Rule::Symmetry(Symmetry::LeftRight | Symmetry::TopBottom | Symmetry::Diagonal) => {
            "is its own mirror image in the line of dots and dashes"
        }
        Rule::Magic(Magic::Rows) => "gives all rows the same sum",
        Rule::Magic(Magic::Columns) => "gives all columns the same sum",
        Rule::Magic(Magic::Both) => "gives all rows one sum and all columns one sum",
        Rule::Magic(Magic::Diagonals) => "gives all rows and columns and both long diagonals the same sum",
    })
}

fn demand(problem: &Problem, requirement: &Requirement) -> String {
    match requirement.as_links() {
        Some(_) => "uses every thick grey line".into(),
        None if requirement.is_uncrossed() => "never crosses itself".into(),
        None => format!("has {}", one_line(&requirement.spelled(problem))),
    }
}

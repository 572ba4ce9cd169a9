//! Reads what a SAT solver answers: competition output, with the habits of real solvers, or
//! MiniSat's result file.
//!
//! A solver that lists models ends with "unsatisfiable" or "unknown", which then only says that it
//! found no more. So the first model outweighs the verdicts after it, and the other models are not read.

use std::io::BufRead;

use super::{Formula, Lit, Model};
use crate::{
    check::Lines,
    runtime::{Budget, Result, quoted, refuse, reject},
};

/// What a solver says about a formula. Where it says several things, the greatest counts.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Answer {
    Unknown,
    Unsatisfiable,
    /// The model's literals, if it gave any.
    Satisfiable(Vec<Lit>),
}

/// `None` if the text has neither a verdict nor a model.
pub(crate) fn read(text: impl BufRead, budget: &Budget) -> Result<Option<Answer>> {
    let mut lines = Lines::new(text, "the solver's answer", budget);
    let (mut verdict, mut literals, mut is_closed) = (None, Vec::<Lit>::new(), false);
    loop {
        let (number, in_use) = (lines.number + 1, (literals.capacity() * size_of::<Lit>()) as u64);
        budget.afford(2 * in_use, "the solver's model")?;
        let Some(words) = lines.next_words(in_use)? else { break };
        let mut words = words.map(String::from_utf8_lossy).peekable();
        let is_bare_model = matches!(verdict, Some(Answer::Satisfiable(_)))
            && !is_closed
            && words.peek().is_some_and(|first| first.parse::<i64>().is_ok());
        if !is_bare_model && words.next_if(|first| first == "v").is_none() {
            let [first, second, third] = std::array::from_fn(|_| words.next().unwrap_or_default());
            verdict = verdict.max(verdict_of([&first, &second, &third]));
            continue;
        }
        for word in words {
            let Ok(literal) = word.parse::<Lit>() else { refuse!("line {number}: {} is not a literal", quoted(&word)) };
            // Some solvers close each line with 0, so only a step back in the variables begins the next model.
            let goes_back = literals.last().is_some_and(|last| literal.unsigned_abs() <= last.unsigned_abs());
            if literal != 0 && is_closed && goes_back {
                return Ok(Some(Answer::Satisfiable(literals)));
            }
            is_closed = literal == 0;
            literals.extend(Some(literal).filter(|_| !is_closed));
        }
    }
    Ok(match verdict {
        // A local search that gives up may print its best try.
        Some(Answer::Unknown) => verdict,
        _ if literals.is_empty() => verdict,
        _ => Some(Answer::Satisfiable(literals)),
    })
}

/// Reads the first words of a line. Any other line is a comment or a log.
fn verdict_of(words: [&str; 3]) -> Option<Answer> {
    match words {
        ["s", "UNSATISFIABLE", ""] | ["UNSAT" | "UNSATISFIABLE", "", _] | ["s", "SOLUTIONS", "0"] => {
            Some(Answer::Unsatisfiable)
        }
        ["s", "SATISFIABLE", ""] | ["SAT" | "SATISFIABLE", "", _] => Some(Answer::Satisfiable(Vec::new())),
        ["s" | "c", "UNKNOWN" | "INDETERMINATE", ""] | ["INDET" | "INDETERMINATE", "", _] => Some(Answer::Unknown),
        _ => None,
    }
}

pub(crate) const NO_VERDICT: &str = "there is no verdict, such as the line `s SATISFIABLE`";
pub(crate) const NO_MODEL: &str = "the verdict is satisfiable, but no `v` line gives the model";

/// The model that a solver gave, if it satisfies the formula.
pub(crate) fn checked_model(formula: &Formula, literals: Vec<Lit>) -> Result<Model> {
    let variables = formula.variable_count();
    if let Some(stray) = literals.iter().find(|literal| literal.unsigned_abs() as usize > variables) {
        reject!("the model sets variable {}, but the CNF has only {variables}", stray.unsigned_abs());
    }
    let model = Model::new(variables, literals);
    match model.first_broken_clause(formula) {
        Some(clause) => reject!("the model leaves clause {clause} of the CNF false"),
        None => Ok(model),
    }
}

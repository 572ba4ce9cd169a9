//! The DIMACS text that SAT solvers read, and the answers that they write.

use std::io::{self, Write};

use super::{Formula, Lit, Model, StepEncoding};
use crate::problem::{Problem, Result, one_line, quoted, refuse, reject};

/// Writes the header and the clauses.
pub(crate) fn write(formula: &Formula, out: &mut impl Write) -> io::Result<()> {
    writeln!(out, "p cnf {} {}", formula.variable_count(), formula.clause_count())?;
    let (mut line, mut number) = (Vec::new(), itoa::Buffer::new());
    for clause in formula.clauses() {
        line.clear();
        for &literal in clause {
            line.extend(number.format(literal).bytes().chain([b' ']));
        }
        line.extend(b"0\n");
        out.write_all(&line)?;
    }
    Ok(())
}

/// Writes comments that state the problem.
pub(crate) fn describe(problem: &Problem, out: &mut impl Write) -> io::Result<()> {
    if let Some(title) = problem.title() {
        writeln!(out, "c title: {}", one_line(title))?;
    }
    writeln!(out, "c problem: {problem}")?;
    for hole in problem.geometry().holes() {
        writeln!(out, "c hole {}", problem.cell(hole))?;
    }
    for &(a, b) in problem.geometry().walls() {
        writeln!(out, "c wall {}-{}", problem.cell(a), problem.cell(b))?;
    }
    for &waypoint in problem.waypoints() {
        writeln!(out, "c via {}", problem.cell(waypoint))?;
    }
    for pin in problem.pins() {
        writeln!(out, "c given: cell {} has step {}", problem.cell(pin.site), pin.step)?;
    }
    Ok(())
}

/// Writes the step encoding, with comments that say what each variable means.
pub(crate) fn write_steps(encoding: &StepEncoding, out: &mut impl Write) -> io::Result<()> {
    let problem = &encoding.graph.problem;
    describe(problem, out)?;
    writeln!(out, "c step encoding: steps count from 0, and variables not listed here are helpers")?;
    for (variable, site, step) in encoding.statements() {
        writeln!(out, "c var {variable} = cell {} step {step}", problem.cell(site))?;
    }
    write(&encoding.formula, out)
}

/// What a solver says about a formula.
pub(crate) enum Answer {
    Satisfiable(Vec<Lit>),
    Unsatisfiable,
    Unknown,
}

/// Reads competition output (`s` and `v` lines) or MiniSat's result file.
pub(crate) fn read_answer(text: &str) -> Result<Answer> {
    let (mut answer, mut literals) = (None, Vec::new());
    for (number, line) in (1..).zip(text.lines()) {
        let words: Vec<_> = line.split_whitespace().collect();
        let values = match words[..] {
            ["s", "SATISFIABLE"] | ["SAT"] => {
                answer = Some(Answer::Satisfiable(Vec::new()));
                continue;
            }
            ["s", "UNSATISFIABLE"] | ["UNSAT"] => return Ok(Answer::Unsatisfiable),
            ["s", "UNKNOWN" | "INDETERMINATE"] | ["INDET"] => return Ok(Answer::Unknown),
            ["v", ..] => &words[1..],
            [first, ..] if answer.is_some() && first.parse::<i64>().is_ok() => &words[..],
            _ => continue, // Comments, and the logs that some solvers print without a `c`.
        };
        for word in values {
            match word.parse::<Lit>() {
                Ok(0) => {}
                Ok(literal) => literals.push(literal),
                Err(_) => refuse!("line {number}: {} is not a literal", quoted(word)),
            }
        }
    }
    match answer {
        None => refuse!("there is no verdict, such as the line `s SATISFIABLE`"),
        Some(_) if literals.is_empty() => refuse!("the verdict is satisfiable, but no `v` line gives the model"),
        Some(_) => Ok(Answer::Satisfiable(literals)),
    }
}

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

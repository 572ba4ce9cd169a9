//! The DIMACS text that SAT solvers read.

use std::io::{self, Write};

use super::{EdgeEncoding, Formula, StepEncoding, moves::MoveVariables};
use crate::{
    constraints::Graph,
    problem::Problem,
    runtime::{AtMostOne, one_line},
};

const DECODE: &str = "c decode and verify need the same problem and";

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
    for requirement in problem.requirements() {
        writeln!(out, "c require {}", one_line(&requirement.spelled(problem)))?;
    }
    for pin in problem.pins() {
        writeln!(out, "c given: cell {} has step {}", problem.cell(pin.site), pin.step)?;
    }
    Ok(())
}

/// Writes the step encoding, with comments that say what each variable means.
pub(crate) fn write_steps(encoding: &StepEncoding, style: AtMostOne, out: &mut impl Write) -> io::Result<()> {
    let problem = &encoding.graph.problem;
    describe(problem, out)?;
    writeln!(out, "{DECODE} --encoding step --amo {}", format!("{style:?}").to_lowercase())?;
    writeln!(out, "c step encoding: steps count from 0, and variables not listed here are helpers")?;
    for (variable, site, step) in encoding.statements() {
        writeln!(out, "c var {variable} = cell {} step {step}", problem.cell(site))?;
    }
    encoding.is_used.iter().try_for_each(|is_used| name_moves_and_visits(is_used, encoding.graph, out))?;
    write(&encoding.formula, out)
}

/// Writes the complete edge encoding, with comments that say what each variable means.
pub(crate) fn write_edges(encoding: &EdgeEncoding, graph: &Graph, out: &mut impl Write) -> io::Result<()> {
    describe(&graph.problem, out)?;
    writeln!(out, "{DECODE} --encoding edge")?;
    writeln!(out, "c edge encoding: a move is used either way round, and variables not listed here are helpers")?;
    name_moves_and_visits(&encoding.is_used, graph, out)?;
    write(&encoding.formula, out)
}

fn name_moves_and_visits(is_used: &MoveVariables, graph: &Graph, out: &mut impl Write) -> io::Result<()> {
    let cell = |vertex| graph.problem.cell(graph.site(vertex));
    for (variable, a, b) in is_used.statements() {
        match b as usize == graph.len() {
            true => writeln!(out, "c var {variable} = end {}", cell(a))?,
            false => writeln!(out, "c var {variable} = move {}-{}", cell(a), cell(b))?,
        }
    }
    for (vertex, variable) in graph.moves.vertices().filter_map(|vertex| Some((vertex, is_used.visits.of(vertex)?))) {
        writeln!(out, "c var {variable} = visit {}", cell(vertex))?;
    }
    Ok(())
}

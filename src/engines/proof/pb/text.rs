//! The OPB file of a program, and the proof that sums its rows.

use std::io::{self, Write};

use itertools::Itertools;

use crate::{
    check::{Program, Row, Variable, inequalities, opb_terms},
    engines::lp::{Claim, Evidence},
    problem::Relation,
    runtime::one_line,
};

/// `objective` says what is minimised, if anything is.
pub(super) fn write_formula(program: &Program, objective: Option<&str>, out: &mut dyn Write) -> io::Result<()> {
    let Program { problem, variables, rows, .. } = program;
    writeln!(out, "* #variable= {} #constraint= {}", variables.len(), rows.len())?;
    writeln!(out, "* problem: {}", one_line(&problem.to_string()))?;
    objective.iter().try_for_each(|objective| writeln!(out, "* objective: {}", one_line(objective)))?;
    let name = |site| one_line(&problem.cell(site).to_string());
    for (number, &variable) in (1..).zip(variables) {
        write!(out, "* x{number} = ")?;
        match variable {
            Variable::Move((a, b)) => writeln!(out, "the move between {} and {}", name(a), name(b)),
            Variable::End(site) => writeln!(out, "an end at {}", name(site)),
            Variable::Alone(site) => writeln!(out, "{} is the whole tour", name(site)),
            Variable::Skip(site) => writeln!(out, "{} is left out", name(site)),
            Variable::Arc((a, b)) => writeln!(out, "the move from {} to {}", name(a), name(b)),
            Variable::First(site) => writeln!(out, "the start at {}", name(site)),
            Variable::Last(site) => writeln!(out, "the last vertex is {}", name(site)),
            Variable::Both(one, other) => writeln!(out, "x{} and x{}", one + 1, other + 1),
        }?;
    }
    writeln!(out, "* The rows of each cell, the given moves, the free ends, the other rules, and the cuts:")?;
    lines(program, objective.is_some()).try_for_each(|line| writeln!(out, "{line}"))
}

/// The lines of the formula that are no comments.
pub(super) fn lines(program: &Program, has_objective: bool) -> impl Iterator<Item = String> {
    let objective = has_objective.then(|| {
        // OPB has no constants, but a variable and its negation add up to 1.
        let constant = Some(program.loss.constant).filter(|&constant| constant != 0);
        let constant = constant.map_or(String::new(), |constant| format!("{constant:+} x1 {constant:+} ~x1 "));
        format!("min: {}{constant};", opb_terms(&program.loss.terms, 1))
    });
    objective.into_iter().chain(program.rows.iter().map(constraint))
}

fn constraint(Row { terms, relation, bound }: &Row) -> String {
    // OPB has no `<=`, so both sides are negated.
    let sign = if *relation == Relation::AtMost { -1 } else { 1 };
    format!("{}{} {} ;", opb_terms(terms, sign), if *relation == Relation::Equal { "=" } else { ">=" }, sign * bound)
}

/// The proof of a bound on the loss, or else that the rows have no solution. The last claim has no decisions.
pub(super) fn write_proof(
    program: &Program,
    bound: Option<i64>,
    claims: &[Claim],
    out: &mut dyn Write,
) -> io::Result<()> {
    let given = inequalities(&program.rows).collect_vec();
    writeln!(out, "pseudo-Boolean proof version 3.0\nf {} ;", given.len())?;
    if let Some(bound) = bound {
        writeln!(out, "pbc {}>= {} : subproof", opb_terms(&program.loss.terms, 1), bound - program.loss.constant)?;
    }
    let (mut last, mut clauses) = (given.len() + usize::from(bound.is_some()), Vec::new());
    for Claim { decisions, evidence } in claims {
        let multiples = match evidence {
            Some(Evidence { scale, factors }) => {
                // An equation's upper bound follows its lower one.
                let number = |row, factor: i64| {
                    given.partition_point(|&(other, sign)| (other, -sign) <= (row, -factor.signum()))
                };
                let of_rows = factors.iter().map(|&(row, factor)| (number(row, factor), factor.abs()));
                of_rows.chain(bound.map(|_| (given.len() + 1, *scale))).collect_vec()
            }
            None => clauses.drain(clauses.len() - 2..).map(|clause| (clause, 1)).collect(),
        };
        write!(out, "pol")?;
        for (index, (constraint, factor)) in multiples.into_iter().enumerate() {
            write!(out, " {constraint} {factor} *{}", if index > 0 { " +" } else { "" })?;
        }
        writeln!(out, " ;")?;
        if !decisions.is_empty() {
            let literal =
                |&(variable, is_one): &(usize, bool)| format!("+1 {}x{}", if is_one { "~" } else { "" }, variable + 1);
            writeln!(out, "rup {} >= 1 : -1 ;", decisions.iter().rev().map(literal).format(" "))?;
            last += 2;
            clauses.push(last);
        }
    }
    match bound {
        Some(bound) => writeln!(out, "qed : -1 ;\noutput NONE ;\nconclusion BOUNDS {bound} : -1 INF ;")?,
        None => writeln!(out, "output NONE ;\nconclusion UNSAT : -1 ;")?,
    }
    writeln!(out, "end pseudo-Boolean proof ;")
}

//! The OPB file of a relaxation, and the proof that sums its rows.

use std::io::{self, Write};

use crate::{
    constraints::{Graph, Relaxation, Row},
    problem::Relation,
    runtime::one_line,
};

pub(super) fn write_formula(
    graph: &Graph,
    relaxation: &Relaxation,
    is_directed: bool,
    out: &mut dyn Write,
) -> io::Result<()> {
    let Relaxation { links, rows, .. } = relaxation;
    writeln!(out, "* #variable= {} #constraint= {}", links.len(), rows.len())?;
    writeln!(out, "* problem: {}", one_line(&graph.problem.to_string()))?;
    let name = |vertex| one_line(&graph.problem.cell(graph.site(vertex)).to_string());
    let names: Vec<_> = graph.moves.vertices().map(name).collect();
    for (variable, &(a, b)) in (1..).zip(links) {
        match (names.get(a as usize), names.get(b as usize)) {
            (Some(cell), _) if a == b => writeln!(out, "* x{variable} = {cell} is left out")?,
            (Some(a), Some(b)) if is_directed => writeln!(out, "* x{variable} = the arc from {a} to {b}")?,
            (Some(a), Some(b)) => writeln!(out, "* x{variable} = the move between {a} and {b}")?,
            (Some(last), None) if is_directed => writeln!(out, "* x{variable} = the end at {last}")?,
            (Some(end), None) => writeln!(out, "* x{variable} = an end at {end}")?,
            (None, _) => writeln!(out, "* x{variable} = the start at {}", names[b as usize])?,
        }
    }
    let order = match is_directed {
        true => "The arcs from and to each vertex, the start and the end of an open tour, and the arcs into each group",
        false => {
            "The moves at each cell, each given move, the free ends, and the moves across the border of each group"
        }
    };
    writeln!(out, "* {order}:")?;
    rows.iter().try_for_each(|row| writeln!(out, "{}", constraint(row)))
}

pub(super) fn constraint(row: &Row) -> String {
    let (mut line, mut number) = (String::new(), itoa::Buffer::new());
    // OPB has no `<=`, so both sides are negated.
    let (term, relation) = match row.relation {
        Relation::Equal => ("+1 x", "= "),
        Relation::AtLeast => ("+1 x", ">= "),
        Relation::AtMost => ("-1 x", ">= -"),
    };
    row.variables.iter().for_each(|variable| line.extend([term, number.format(variable + 1), " "]));
    line.extend([relation, number.format(row.sum), " ;"]);
    line
}

/// Each row, and whether it is taken as an upper bound. VeriPB reads an equation as a lower and then an upper one.
pub(super) fn inequalities(relaxation: &Relaxation) -> impl Iterator<Item = (usize, bool)> {
    relaxation.rows.iter().enumerate().flat_map(|(index, row)| {
        let lower = (row.relation != Relation::AtMost).then_some((index, false));
        lower.into_iter().chain((row.relation != Relation::AtLeast).then_some((index, true)))
    })
}

pub(super) fn write_proof(relaxation: &Relaxation, factors: &[i64], out: &mut dyn Write) -> io::Result<()> {
    write!(out, "pseudo-Boolean proof version 3.0\nf {} ;\npol", inequalities(relaxation).count())?;
    let terms = inequalities(relaxation).map(|(row, is_upper)| if is_upper { -factors[row] } else { factors[row] });
    for (index, (constraint, factor)) in (1..).zip(terms).filter(|&(_, factor)| factor > 0).enumerate() {
        write!(out, " {constraint} {factor} *{}", if index > 0 { " +" } else { "" })?;
    }
    writeln!(out, " ;\noutput NONE ;\nconclusion UNSAT : -1 ;\nend pseudo-Boolean proof ;")
}

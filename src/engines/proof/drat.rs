//! Proof folders: a CNF, its refutation in two formats, and what it takes to rebuild the CNF.

use std::{
    io::{self, BufRead, Write},
    path::Path,
};

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::folder::{CNF, DRAT, Draft, LRAT, MANIFEST, cannot_write, open, read_manifest};
use crate::{
    check::{self, Lines},
    constraints::{Circuit, Cover, Graph},
    engines::sat::{
        Effort, Refinement, Rounds,
        cnf::{Choices, EdgeEncoding, Formula, REVISION, StepEncoding, dimacs},
        embedded,
    },
    problem::{Problem, Vertex},
    runtime::{AtMostOne, Attempt, Budget, Encoding, Options, Result, refuse, reject},
};

const VERSION: u32 = 2;

#[derive(Serialize, Deserialize)]
struct Manifest {
    version: u32,
    /// For people. `verify` takes the problem from its own command line.
    problem: String,
    encoding: Encoding,
    revision: u32,
    amo: AtMostOne,
    choices: Choices,
    /// The edge encoding's cuts. Cells count from 0 in reading order without the holes, and the
    /// extra vertex of an open tour comes last.
    cuts: Vec<Vec<Vertex>>,
    /// Whether the edge encoding has the clauses that forbid short cycles by contraction.
    contraction: bool,
}

/// Writes a checked refutation into `folder`. No file appears there until all are complete.
/// If the problem has a tour, the error is a rejection.
pub(crate) fn write(
    problem: &Problem,
    encoding: Encoding,
    amo: AtMostOne,
    folder: &Path,
    budget: &Budget,
) -> Result<()> {
    let graph = Graph::compile(problem, budget)?;
    // A single cell has no move to give a variable to.
    let encoding = if graph.len() == 1 && !problem.is_closed() { Encoding::Step } else { encoding };
    let Refinement { cuts, is_contracted: contraction } =
        if encoding == Encoding::Edge { refuting_refinement(&graph, budget)? } else { Refinement::default() };
    let manifest = Manifest {
        version: VERSION,
        problem: problem.to_string(),
        encoding,
        revision: REVISION,
        amo,
        choices: Choices::default(),
        cuts,
        contraction,
    };
    let (draft, cannot_write) = (Draft::new(folder)?, || cannot_write(folder));
    let create = |name| draft.create(name, budget);

    let mut cnf = create(CNF)?;
    let formula = match encoding {
        Encoding::Step => {
            let steps = StepEncoding::new(&graph, amo, manifest.choices, budget)?;
            dimacs::write_steps(&steps, amo, &mut cnf).map(|()| steps.formula)
        }
        Encoding::Edge => {
            let formula = manifest.formula(&graph, budget)?;
            dimacs::describe(problem, &mut cnf)
                .and_then(|()| writeln!(cnf, "c edge encoding with the cuts in {MANIFEST}: it has no model to decode"))
                .and_then(|()| dimacs::write(&formula, &mut cnf))
                .map(|()| formula)
        }
    }
    .map_err(cannot_write())?;
    let mut lrat = create(LRAT)?;
    let is_refuted = budget.monitor.time("proving", || embedded::refute(&formula, &mut lrat, budget));
    budget.check()?;
    if !is_refuted? {
        reject!("varisat finds that the CNF has a model");
    }
    lrat.flush().map_err(cannot_write())?;
    let mut drat = create(DRAT)?;
    check::refutation(formula.clauses(), open(draft.path(), LRAT)?, LRAT, budget, |is_deletion, clause| {
        let line = clause.iter().chain(&[0]).format(" ");
        writeln!(drat, "{}{line}", if is_deletion { "d " } else { "" }).map_err(|cause| cannot_write()(cause))
    })
    .map_err(|error| error.blame("varisat"))?;
    let mut json = create(MANIFEST)?;
    serde_json::to_writer(&mut json, &manifest)
        .map_err(io::Error::from)
        .and_then(|()| writeln!(json))
        .map_err(cannot_write())?;

    [cnf, drat, lrat, json].into_iter().try_for_each(|mut file| file.flush()).map_err(cannot_write())?;
    draft.publish()
}

fn refuting_refinement(graph: &Graph, budget: &Budget) -> Result<Refinement> {
    let circuit = Circuit::of(graph);
    let (no_guess, options) = (Cover::empty(circuit.len()), Options::default());
    let encoding = EdgeEncoding::new(&circuit, Choices::default(), budget)?.with_constraints(graph, budget)?;
    let mut rounds = Rounds::start(encoding, &no_guess, Effort::UNBOUNDED, &options, budget)?;
    match rounds.next_cycle(|cycle| check::tour(&graph.problem, &circuit.tour(graph, cycle)).is_ok())? {
        Attempt::Answered(None) => Ok(rounds.refinement),
        _ => reject!("varisat finds a tour"),
    }
}

/// Checks that `folder` refutes this problem. Nothing in it is taken on trust, and its DRAT file, which
/// is for outside checkers, is not read.
pub(crate) fn verify(problem: &Problem, folder: &Path, budget: &Budget) -> Result<()> {
    let manifest = Manifest::read(folder, budget)?;
    let mismatch = || reject!("{CNF} is not the CNF of this problem ({problem})");
    let mut stored = Lines::new(open(folder, CNF)?, CNF, budget);
    let header = significant_line(&mut stored)?.unwrap_or_default();
    // Both encodings have a variable for each cell, which spares building a large CNF in vain.
    if header.split(' ').nth(2).and_then(|variables| variables.parse::<usize>().ok()) < Some(problem.cell_count()) {
        return mismatch();
    }
    let formula = manifest.formula(&Graph::compile(problem, budget)?, budget)?;
    if header != format!("p cnf {} {}", formula.variable_count(), formula.clause_count()) {
        return mismatch();
    }
    for clause in formula.clauses() {
        if significant_line(&mut stored)? != Some(clause.iter().chain(&[0]).join(" ")) {
            return mismatch();
        }
    }
    if significant_line(&mut stored)?.is_some() {
        return mismatch();
    }
    check::refutation(formula.clauses(), open(folder, LRAT)?, LRAT, budget, |_, _| Ok(()))
}

impl Manifest {
    fn read(folder: &Path, budget: &Budget) -> Result<Self> {
        let manifest: Self = read_manifest(folder, budget, |json| {
            if json["version"] == 1 {
                json["choices"] = serde_json::json!(Choices::OF_VERSION_1);
                json["version"] = 2.into();
            }
            for (key, known) in [("version", VERSION), ("revision", REVISION)] {
                if let Some(stated) = json[key].as_u64().filter(|&stated| stated != u64::from(known)) {
                    refuse!("{MANIFEST} has {key} {stated}, and this release reads up to {key} {known}");
                }
            }
            Ok(())
        })?;
        if !manifest.choices.are_sane() {
            refuse!("the choices in {MANIFEST} are out of range");
        }
        Ok(manifest)
    }

    fn formula(&self, graph: &Graph, budget: &Budget) -> Result<Formula> {
        if self.encoding == Encoding::Step {
            return Ok(StepEncoding::new(graph, self.amo, self.choices, budget)?.formula);
        }
        if graph.len() == 1 && !graph.problem.is_closed() {
            reject!("a single cell is a tour");
        }
        let circuit = Circuit::of(graph);
        let encoding = EdgeEncoding::new(&circuit, self.choices, budget)?.with_constraints(graph, budget)?;
        let mut formula = encoding.formula.clone();
        for (number, side) in (1..).zip(&self.cuts) {
            let is_set = side.iter().chain([&(circuit.len() as Vertex)]).tuple_windows().all(|(a, b)| a < b);
            if !is_set || side.is_empty() || side.len() == circuit.len() {
                reject!("cut {number} of {MANIFEST} does not split the cells of this problem in two");
            }
            budget.check()?;
            encoding.add_cut(side, &mut formula);
        }
        if self.contraction {
            encoding.add_contraction(&mut formula, budget)?;
        }

        Ok(formula)
    }
}

/// The next line that is not a comment, evenly spaced.
fn significant_line(lines: &mut Lines<impl BufRead>) -> Result<Option<String>> {
    while let Some(words) = lines.next_words(0)? {
        let line = words.map(String::from_utf8_lossy).join(" ");
        if !line.is_empty() && !line.starts_with('c') {
            return Ok(Some(line));
        }
    }
    Ok(None)
}

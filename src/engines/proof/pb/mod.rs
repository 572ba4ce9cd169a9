//! Pseudo-Boolean proofs for VeriPB 3 (Gocht, McCreesh and Nordström).
//!
//! The formula is the subtour relaxation, with a row for each group of a reason's weights. The
//! weights are the factors of one sum of those rows that no moves can satisfy. So the proof takes
//! no search, where resolution needs exponentially many steps for as little as a colour count.

mod directed;
mod text;

use std::{
    io::{self, Write},
    path::Path,
};

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::folder::{self, CNF, DRAT, Draft, LRAT, MANIFEST, OPB, PBP};
use crate::{
    answer::{Reason, Weights},
    check::{self, Inequality, Lines},
    constraints::{Graph, Relaxation},
    problem::{Problem, Site},
    runtime::{Budget, ProofFormat, Result, refuse, reject},
};

/// Versions 1 and 2 are folders with a CNF.
const VERSION: u32 = 3;
const BYTES_PER_TERM: u64 = 16;

#[derive(Serialize, Deserialize)]
struct Manifest {
    version: u32,
    format: ProofFormat,
    /// For people. `verify` takes the problem from its own command line.
    problem: String,
    /// Cells count from 0 in reading order, with the holes.
    groups: Vec<Vec<Site>>,
    /// Whether the variables are the arcs of a directed graph.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    directed: bool,
}

/// Whether a folder has any part of a proof in this format.
pub(crate) fn is_in(folder: &Path) -> bool {
    [OPB, PBP].iter().any(|name| folder.join(name).exists())
}

/// A checked proof for `folder`, from weights that the checker accepts.
pub(crate) fn draft(problem: &Problem, weights: &Weights, folder: &Path, budget: &Budget) -> Result<Draft> {
    let groups = weights.groups.iter().map(|group| group.sites.clone()).collect();
    let factors = |graph: &_, relaxation: &_| factors(graph, relaxation, weights);
    draft_sum(problem, &Manifest::new(problem, groups, false), &factors, folder, budget)
}

/// The same from a reason that is about arcs.
pub(crate) fn draft_directed(problem: &Problem, reason: &Reason, folder: &Path, budget: &Budget) -> Result<Draft> {
    let sum = directed::Sum::of(problem, reason, budget)?;
    let factors = |graph: &_, relaxation: &_| sum.factors(graph, relaxation);
    draft_sum(problem, &Manifest::new(problem, sum.groups.clone(), true), &factors, folder, budget)
}

fn draft_sum(
    problem: &Problem,
    manifest: &Manifest,
    factors: &dyn Fn(&Graph, &Relaxation) -> Vec<i64>,
    folder: &Path,
    budget: &Budget,
) -> Result<Draft> {
    let (graph, relaxation) = manifest.formula(problem, budget)?;
    let draft = Draft::new(folder)?;
    let write = |name, content: &dyn Fn(&mut dyn Write) -> io::Result<()>| {
        let mut file = draft.create(name, budget)?;
        content(&mut file).and_then(|()| file.flush()).map_err(folder::cannot_write(folder))
    };
    write(OPB, &|out| text::write_formula(&graph, &relaxation, manifest.directed, out))?;
    write(PBP, &|out| text::write_proof(&relaxation, &factors(&graph, &relaxation), out))?;
    write(MANIFEST, &|out| writeln!(out, "{}", serde_json::to_string(manifest)?))?;
    check_proof(&relaxation, draft.path(), budget).map_err(|error| error.blame("the writer of proofs"))?;
    Ok(draft)
}

/// The factor of each row. A cell's or a group's row has its weight. The rows between those are for the forced
/// moves and the free ends. Their factors make a forced move count even if it is worth less than 0, and make
/// only the ends that are worth most count at all.
fn factors(graph: &Graph, relaxation: &Relaxation, weights: &Weights) -> Vec<i64> {
    let rows = &relaxation.rows;
    let (mut factors, first_group) = (vec![0; rows.len()], rows.len() - weights.groups.len());
    weights.cells.iter().for_each(|&(site, weight)| factors[graph.vertex(site) as usize] = weight.into());
    factors[first_group..].iter_mut().zip(&weights.groups).for_each(|(factor, group)| *factor = group.weight.into());
    let mut worth = vec![0; relaxation.links.len()];
    for (row, factor) in rows.iter().zip(&factors) {
        row.variables.iter().for_each(|&variable| worth[variable] += factor);
    }
    for (row, factor) in rows.iter().zip(&mut factors).take(first_group).skip(graph.len()) {
        let dearest = row.variables.iter().map(|&variable| worth[variable]).k_largest(row.sum.into());
        *factor = -dearest.min().unwrap_or(0);
    }
    factors
}

/// Checks that `folder` refutes this problem. Nothing in it is taken on trust.
pub(crate) fn verify(problem: &Problem, folder: &Path, budget: &Budget) -> Result<()> {
    if let Some(other) = [CNF, DRAT, LRAT].into_iter().find(|name| folder.join(name).exists()) {
        refuse!("the folder mixes two proofs: {other} does not go with {OPB} and {PBP}");
    }
    let (_, relaxation) = Manifest::read(folder, budget)?.formula(problem, budget)?;
    let mut stored = Lines::new(folder::open(folder, OPB)?, OPB, budget);
    let mut expected = relaxation.rows.iter().map(text::constraint);
    let mismatch = || reject!("{OPB} is not the formula of this problem ({problem})");
    while let Some(words) = stored.next_words(0)? {
        let line = words.collect_vec().join(&b' ');
        let is_comment = line.is_empty() || line.starts_with(b"*");
        if !is_comment && expected.next().is_none_or(|row| row.as_bytes() != line) {
            return mismatch();
        }
    }
    if expected.next().is_some() { mismatch() } else { check_proof(&relaxation, folder, budget) }
}

fn check_proof(relaxation: &Relaxation, folder: &Path, budget: &Budget) -> Result<()> {
    let inequality = |(row, is_upper): (usize, bool)| {
        let row = &relaxation.rows[row];
        Inequality { variables: &row.variables, bound: row.sum, is_upper }
    };
    let constraints = text::inequalities(relaxation).map(inequality).collect_vec();
    check::absurd_sum(&constraints, relaxation.links.len(), folder::open(folder, PBP)?, PBP, budget)
}

impl Manifest {
    fn new(problem: &Problem, groups: Vec<Vec<Site>>, directed: bool) -> Self {
        Self { version: VERSION, format: ProofFormat::Pb, problem: problem.to_string(), groups, directed }
    }

    fn read(folder: &Path, budget: &Budget) -> Result<Self> {
        folder::read_manifest(folder, budget, |json| match json["version"].as_u64() {
            Some(version) if version != u64::from(VERSION) => {
                refuse!("{MANIFEST} has version {version}, and this release reads {OPB} at version {VERSION}")
            }
            _ => Ok(()),
        })
    }

    /// The rows that every tour of the problem satisfies, whatever the groups are.
    fn formula(&self, problem: &Problem, budget: &Budget) -> Result<(Graph, Relaxation)> {
        if !self.directed && !problem.needs_a_move() {
            reject!("a single cell of this problem needs no moves");
        }
        let graph = Graph::compile(problem, budget)?;
        let mut relaxation =
            if self.directed { directed::relaxation(&graph, budget) } else { Relaxation::of(&graph, budget) }?;
        let mut terms = 0;
        let as_group = check::grouping(problem);
        for (number, sites) in (1..).zip(&self.groups) {
            if as_group(sites).is_none() {
                reject!(
                    "group {number} of {MANIFEST} is no set of cells that a tour of this problem must enter and leave"
                );
            }
            let group = sites.iter().map(|&site| graph.vertex(site)).collect_vec();
            let row = if self.directed { directed::entry(&relaxation, &group) } else { relaxation.border(&group) };
            terms += row.variables.len() as u64;
            budget.check().and_then(|()| budget.afford(BYTES_PER_TERM * terms, "the borders of the groups"))?;
            relaxation.rows.push(row);
        }
        Ok((graph, relaxation))
    }
}

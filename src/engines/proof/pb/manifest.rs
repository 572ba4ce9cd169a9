//! What a pseudo-Boolean proof claims, and the rows that it adds to the problem's program.

use std::path::Path;

use serde::{Deserialize, Serialize};

use crate::{
    answer::Cut,
    check::{self, Program},
    engines::proof::folder::{self, MANIFEST, OPB},
    problem::{Goal, Objective, Problem, Site},
    runtime::{Budget, ProofFormat, Result, refuse, reject},
};

/// Versions 1 and 2 are folders with a CNF. The formula of these two is the core of the program, or all of it.
pub(super) const CORE: u32 = 3;
pub(super) const WHOLE: u32 = 4;
const BYTES_PER_TERM: u64 = 16;

/// Cells count from 0 in reading order, with the holes.
#[derive(Serialize, Deserialize)]
pub(super) struct Manifest {
    pub version: u32,
    format: ProofFormat,
    /// For people. `verify` takes the problem from its own command line.
    problem: String,
    /// These three are as in the JSON of `best`. Without them the proof shows that no tour exists.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub goal: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sum: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub bound: Option<i64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub groups: Option<Vec<Vec<Site>>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cuts: Option<Vec<Cut>>,
}

impl Manifest {
    pub fn new(version: u32, problem: &Problem) -> Self {
        let (format, problem) = (ProofFormat::Pb, problem.to_string());
        Self { version, format, problem, goal: None, sum: None, bound: None, groups: None, cuts: None }
    }

    pub fn read(folder: &Path, budget: &Budget) -> Result<Self> {
        folder::read_manifest(folder, budget, |json| match json["version"].as_u64() {
            Some(version) if ![CORE, WHOLE].map(u64::from).contains(&version) => {
                refuse!("{MANIFEST} has version {version}, and this release reads {OPB} at versions {CORE} and {WHOLE}")
            }
            _ => Ok(()),
        })
    }

    /// The objective and its bound, if that is the claim.
    pub fn claim(&self, problem: &Problem) -> Result<Option<(Objective, i64)>> {
        match (&self.goal, &self.sum, self.bound) {
            (None, None, None) => Ok(None),
            (Some(goal), Some(sum), Some(bound)) if self.version == WHOLE && bound > i64::MIN => {
                Ok(Some((Goal::stored(goal, Some(sum))?.on(problem)?, bound)))
            }
            _ => refuse!("{MANIFEST} is malformed: a bound needs version {WHOLE}, a `goal` and a `sum`"),
        }
    }

    /// Rows that every tour of the problem satisfies, whatever the manifest says.
    pub fn formula(&self, problem: &Problem, objective: Option<&Objective>, budget: &Budget) -> Result<Program> {
        match (self.version, &self.groups, &self.cuts) {
            (CORE, Some(groups), _) => with_groups(problem, groups, budget),
            (WHOLE, _, Some(cuts)) => {
                let problem = objective.map_or(problem, |objective| &objective.problem);
                let mut program = Program::of(problem, objective.map(Objective::as_loss).as_ref(), budget)?;
                program.rows.extend(program.rows_of(cuts, budget)?);
                Ok(program)
            }
            _ => refuse!("{MANIFEST} is malformed: it lacks its `groups` or its `cuts`"),
        }
    }
}

fn with_groups(problem: &Problem, groups: &[Vec<Site>], budget: &Budget) -> Result<Program> {
    if !problem.needs_a_move() {
        reject!("a single cell of this problem needs no moves");
    }
    let (mut program, as_group, mut terms) = (Program::core(problem, budget)?, check::grouping(problem), 0);
    for (number, sites) in (1..).zip(groups) {
        if as_group(sites).is_none() {
            reject!("group {number} of {MANIFEST} is no set of cells that a tour of this problem must enter and leave");
        }
        let row = program.border(sites);
        terms += row.terms.len() as u64;
        budget.check().and_then(|()| budget.afford(BYTES_PER_TERM * terms, "the borders of the groups"))?;
        program.rows.push(row);
    }
    Ok(program)
}

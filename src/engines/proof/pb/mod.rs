//! Pseudo-Boolean proofs for VeriPB 3 (Gocht, McCreesh and Nordström).
//!
//! The formula is the problem's linear program, with the cuts that the proof uses. A reason's weights are the factors of one
//! sum of its rows that no moves can satisfy. So the proof takes no search, where resolution needs exponentially many steps
//! for as little as a colour count. Branch and cut gives such a sum for each of its cases.

mod directed;
mod manifest;
mod text;

use std::{
    io::{self, Write},
    path::Path,
};

use itertools::Itertools;
use manifest::{CORE, Manifest, WHOLE};

use super::folder::{self, CNF, DRAT, Draft, LRAT, MANIFEST, OPB, PBP};
use crate::{
    answer::{Cut, Reason, Weights},
    check::{self, Lines, Program, Terms, collected},
    engines::lp::{Claim, Evidence, Tree},
    problem::{Objective, Problem},
    runtime::{Budget, Result, refuse, reject},
};

/// Whether a folder has any part of a proof in this format.
pub(crate) fn is_in(folder: &Path) -> bool {
    [OPB, PBP].iter().any(|name| folder.join(name).exists())
}

/// A checked proof for `folder`, from weights that the checker accepts.
pub(crate) fn of_weights(problem: &Problem, weights: &Weights, folder: &Path, budget: &Budget) -> Result<Draft> {
    let mut manifest = Manifest::new(CORE, problem);
    manifest.groups = Some(weights.groups.iter().map(|group| group.sites.clone()).collect());
    let program = manifest.formula(problem, None, budget)?;
    of_one_sum(&manifest, &program, collected(factors(&program, weights).into_iter().enumerate()), folder, budget)
}

/// The same from a reason that is about arcs.
pub(crate) fn of_arcs(problem: &Problem, reason: &Reason, folder: &Path, budget: &Budget) -> Result<Draft> {
    let (sum, mut manifest) = (directed::Sum::of(problem, reason, budget)?, Manifest::new(WHOLE, problem));
    manifest.cuts = Some(sum.groups.iter().map(|cells| Cut::Entry { cells: cells.clone() }).collect());
    let program = manifest.formula(problem, None, budget)?;
    of_one_sum(&manifest, &program, sum.factors(&program), folder, budget)
}

fn of_one_sum(manifest: &Manifest, program: &Program, factors: Terms, folder: &Path, budget: &Budget) -> Result<Draft> {
    let claim = Claim { decisions: Vec::new(), evidence: Some(Evidence { scale: 0, factors }) };
    draft(manifest, program, None, &[claim], folder, budget)
}

/// The factor of each row. A cell's or a group's row has its weight. The rows between those are for the forced
/// moves and the free ends. Their factors make a forced move count even if it is worth less than 0, and make
/// only the ends that are worth most count at all.
fn factors(program: &Program, weights: &Weights) -> Vec<i64> {
    let (rows, cells) = (&program.rows, program.problem.sites().collect_vec());
    let (mut factors, first_group) = (vec![0; rows.len()], rows.len() - weights.groups.len());
    weights
        .cells
        .iter()
        .for_each(|&(site, weight)| factors[cells.partition_point(|&cell| cell < site)] = weight.into());
    factors[first_group..].iter_mut().zip(&weights.groups).for_each(|(factor, group)| *factor = group.weight.into());
    let mut worth = vec![0; program.variables.len()];
    for (row, factor) in rows.iter().zip(&factors) {
        row.terms.iter().for_each(|&(variable, _)| worth[variable] += factor);
    }
    for (row, factor) in rows.iter().zip(&mut factors).take(first_group).skip(cells.len()) {
        let dearest = row.terms.iter().map(|&(variable, _)| worth[variable]).k_largest(row.bound as usize);
        *factor = -dearest.min().unwrap_or(0);
    }
    factors
}

/// A checked proof for `folder`, from the cases of branch and cut. With an objective it shows a bound that the tree
/// reaches, and else that no tour exists.
pub(crate) fn of_cases(tree: &Tree, claim: Option<(&Objective, i64)>, folder: &Path, budget: &Budget) -> Result<Draft> {
    let (problem, own_rows) = (&tree.program.problem, tree.program.rows.len());
    let mut claims = tree.claims(claim.map_or(1, |(objective, bound)| objective.loss(bound)));
    let rows = claims.iter().flat_map(|claim| &claim.evidence).flat_map(|evidence| &evidence.factors);
    let used = rows.map(|&(row, _)| row).filter(|&row| row >= own_rows).sorted_unstable().dedup().collect_vec();
    for (row, _) in claims.iter_mut().flat_map(|claim| &mut claim.evidence).flat_map(|evidence| &mut evidence.factors) {
        *row = used.binary_search(row).map_or(*row, |index| own_rows + index);
    }
    let mut manifest = Manifest::new(WHOLE, problem);
    manifest.cuts = Some(used.iter().map(|row| tree.cuts[row - own_rows].0.clone()).collect());
    if let Some((objective, bound)) = claim {
        (manifest.goal, manifest.sum) = (Some(objective.goal.name().into()), Some(objective.goal.sum().into()));
        manifest.bound = Some(bound);
    }
    let program = manifest.formula(problem, claim.map(|claim| claim.0), budget)?;
    draft(&manifest, &program, claim, &claims, folder, budget)
}

fn draft(
    manifest: &Manifest,
    program: &Program,
    claim: Option<(&Objective, i64)>,
    claims: &[Claim],
    folder: &Path,
    budget: &Budget,
) -> Result<Draft> {
    let draft = Draft::new(folder)?;
    let write = |name, content: &dyn Fn(&mut dyn Write) -> io::Result<()>| {
        let mut file = draft.create(name, budget)?;
        content(&mut file).and_then(|()| file.flush()).map_err(folder::cannot_write(folder))
    };
    let minimised = claim.map(|(objective, _)| match objective.goal.seeks_the_most() {
        true => format!("-({})", objective.goal.sum()),
        false => objective.goal.sum().into(),
    });
    let bound = claim.map(|(objective, bound)| objective.loss(bound));
    write(OPB, &|out| text::write_formula(program, minimised.as_deref(), out))?;
    write(PBP, &|out| text::write_proof(program, bound, claims, out))?;
    write(MANIFEST, &|out| writeln!(out, "{}", serde_json::to_string(manifest)?))?;
    let checked = check::pb_proof(program, bound, folder::open(draft.path(), PBP)?, PBP, budget);
    checked.map_err(|error| error.blame("the writer of proofs")).map(|()| draft)
}

/// Checks that `folder` refutes this problem, or else gives the bound that it proves. Nothing in it is taken on trust.
pub(crate) fn verify(problem: &Problem, folder: &Path, budget: &Budget) -> Result<Option<(Objective, i64)>> {
    if let Some(other) = [CNF, DRAT, LRAT].into_iter().find(|name| folder.join(name).exists()) {
        refuse!("the folder mixes two proofs: {other} does not go with {OPB} and {PBP}");
    }
    let manifest = Manifest::read(folder, budget)?;
    let claim = manifest.claim(problem)?;
    let program = manifest.formula(problem, claim.as_ref().map(|claim| &claim.0), budget)?;
    let mut stored = Lines::new(folder::open(folder, OPB)?, OPB, budget);
    let mut expected = text::lines(&program, claim.is_some());
    let mismatch = || reject!("{OPB} is not the formula of this problem ({problem})");
    while let Some(words) = stored.next_words(0)? {
        let line = words.collect_vec().join(&b' ');
        let is_comment = line.is_empty() || line.starts_with(b"*");
        if !is_comment && expected.next().is_none_or(|row| row.as_bytes() != line) {
            return mismatch();
        }
    }
    if expected.next().is_some() {
        return mismatch();
    }
    let bound = claim.as_ref().map(|(objective, bound)| objective.loss(*bound));
    check::pb_proof(&program, bound, folder::open(folder, PBP)?, PBP, budget).map(|()| claim)
}

//! Works out what the keys of a JSON answer claim, and hands that to the checker.

use super::{Answer, record::Claim};
use crate::{
    answer::{Group, ReasonKind, Weights},
    check,
    problem::{Problem, Site},
    runtime::{Budget, Result, quoted, refuse, reject},
    write::json::VERSION,
};

/// The keys of an answer, or of its reason or a group in that. A cell that the problem lacks is a fault of the answer
/// and not of the JSON, so it waits in a `Result`.
#[derive(Default)]
pub(super) struct Stored {
    pub version: Option<u64>,
    pub status: Option<String>,
    pub tour: Option<Result<Vec<Site>>>,
    pub reason: Option<Box<Stored>>,
    pub kind: Option<ReasonKind>,
    pub cells: Option<Result<Vec<Site>>>,
    pub weights: Option<Vec<i32>>,
    pub groups: Option<Result<Vec<Group>>>,
    pub weight: Option<u32>,
    pub claim: Claim,
}

impl Stored {
    fn into_reason(self) -> Result<(ReasonKind, Vec<Site>, Weights)> {
        let Some(kind) = self.kind else { refuse!("the reason has no `kind`") };
        let sites = self.cells.transpose()?.unwrap_or_default();
        let of_cells = self.weights.unwrap_or_default();
        if kind == ReasonKind::Weights && of_cells.len() != sites.len() {
            reject!("the reason does not have one weight for each of its cells");
        }
        let groups = self.groups.transpose()?.unwrap_or_default();
        let weights = Weights { cells: sites.iter().copied().zip(of_cells).collect(), groups };
        Ok((kind, sites, weights))
    }

    pub fn checked(self, problem: &Problem, budget: &Budget) -> Result<Answer> {
        if let Some(version) = self.version.filter(|&version| version != VERSION) {
            refuse!("this release reads JSON answers of version {VERSION}, not {version}");
        }
        match (self.status.as_deref(), self.tour, self.reason) {
            (Some(status @ ("optimal" | "found")), sites, reason)
                if status == "optimal" || self.claim.goal.is_some() =>
            {
                let Some(sites) = sites else { refuse!("the JSON answer has no `tour`") };
                let reason = reason.map(|reason| reason.into_reason()).transpose()?;
                self.claim.checked(problem, status == "optimal", sites?, reason, budget)
            }
            (Some("found") | None, ..) if self.claim.bound.is_some() => {
                refuse!("a `bound` needs a `status`, a `goal` and a `value`, as `best` writes them")
            }
            (Some("found") | None, Some(sites), _) => {
                let sites = sites?;
                check::tour(problem, &sites).map(|()| Answer::Tour { sites, reading: String::new() })
            }
            (Some("impossible"), _, Some(reason)) => {
                let (kind, sites, weights) = reason.into_reason()?;
                check::reason(problem, kind, &sites, &weights, budget)
                    .map(|()| Answer::Impossible(kind, sites, weights))
            }
            (Some("impossible"), ..) => reject!("unproven: the answer gives no reason"),
            (Some("found") | None, ..) => refuse!("the JSON answer has no `tour`"),
            (Some(status), ..) => {
                reject!("the status is {}, which claims neither a tour nor that there is none", quoted(status))
            }
        }
    }
}

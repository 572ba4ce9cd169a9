//! Checks stored answers and proofs.

use std::{io::Read, path::Path};

use super::read_answer;
use crate::{
    check,
    format::answer::{self, Claim},
    problem::{Budget, Error, Options, Problem, Result, plural},
    sat::proof,
};

/// Checks a tour or a reason in any form that people store them in, and says what it shows.
///
/// ```
/// use knightsat::{Options, Problem, verify_answer};
///
/// let square = Problem::board(2, 2).piece("wazir".parse()?).build()?;
/// assert_eq!(verify_answer(&square, &Options::default(), "1 2\n4 3\n".as_bytes())?, "this is a tour");
/// # Ok::<(), knightsat::Error>(())
/// ```
///
/// # Errors
///
/// [`Error::Rejected`] with the first fault, or [`Error::Input`] if the text is no answer.
pub fn verify_answer(problem: &Problem, options: &Options, answer: impl Read) -> Result<String> {
    let claims = answer::parse(&read_answer(answer, options)?, problem)?;
    verify_claims(problem, claims, &Budget::new(options))
}

/// Checks that a folder from [`Report::prove`](crate::Report::prove) refutes this problem.
///
/// # Errors
///
/// [`Error::Rejected`] with the first fault, or [`Error::Input`] or [`Error::Io`] if it is no such folder.
pub fn verify_proof(problem: &Problem, options: &Options, folder: impl AsRef<Path>) -> Result<()> {
    proof::verify(problem, folder.as_ref(), &Budget::new(options))
}

/// What the claims show.
fn verify_claims(problem: &Problem, claims: Vec<Claim>, budget: &Budget) -> Result<String> {
    let (total, mut finding) = (claims.len(), "");
    for (number, claim) in (1..).zip(claims) {
        let locate = |error: Error| if total > 1 { error.at(format_args!("answer {number}")) } else { error };
        finding = verify_claim(problem, claim, budget).map_err(locate)?;
    }
    Ok(if total > 1 { format!("all {} hold", plural(total, "answer")) } else { finding.into() })
}

fn verify_claim(problem: &Problem, claim: Claim, budget: &Budget) -> Result<&'static str> {
    match claim {
        Claim::Tour { cells, other_reading } => {
            let verdict = check::verify(problem, cells);
            verdict.or_else(|fault| other_reading.and_then(|cells| check::verify(problem, cells).ok()).ok_or(fault))?;
            Ok("this is a tour")
        }
        Claim::Impossible(kind, cells) => {
            check::reason(problem, kind, &check::sites_of(problem, cells)?, budget)?;
            Ok("the reason shows that no tour exists")
        }
    }
}

//! `verify`.

use std::io::Write;

use super::{args, console::Watched, output::Output};
use crate::{
    check,
    format::{
        answer::{self, Claim},
        source,
    },
    problem::{Budget, Error, Problem, Result, plural},
    sat::proof,
};

pub(super) fn run(args: &args::Verify) -> Result<()> {
    let problem = args.problem.build()?;
    let text = if args.answer.is_dir() && args.answer.as_os_str() != "-" {
        None
    } else {
        Some(args.problem.read_answer(&args.answer, &args.run)?)
    };
    let watched = Watched::start(&args.run, args.run.options());
    let mut output = Output::open(args.run.output.as_deref(), &watched.monitor)?;
    let budget = &Budget::new(&watched.options);
    let verify = |_: &_| match text {
        Some(text) => verify_claims(&problem, answer::parse(&text, &problem)?, budget),
        None => proof::verify(&problem, &args.answer, budget).map(|()| "the proof shows that no tour exists".into()),
    };
    let finding = watched.with_progress(verify).map_err(|error| error.at(source::name(&args.answer)))?;
    output.write(|out| writeln!(out, "Valid: {finding} ({problem})."))?;
    output.finish()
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

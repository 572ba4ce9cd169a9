//! Checks stored answers and proofs.

use std::{
    collections::BTreeSet,
    io::{BufRead, BufReader, Read},
    path::Path,
};

use itertools::Itertools;

use super::{extension::extension, verify_lrat};
use crate::{
    engines::proof::{drat, pb},
    problem::{Goal, Objective, Problem},
    read::{
        answer::{self, Answer},
        source,
    },
    runtime::{Budget, Error, Limit, Options, Result, plural, refuse},
};

/// Checks a tour or a reason in any form that people store them in, and says what it shows.
///
/// The input may hold any number of answers, and only one is in memory at a time. The time limit
/// counts from when it begins to arrive.
///
/// ```
/// use knightsat::{Options, Problem, evidence::verify_answer};
///
/// let square = Problem::board(2, 2).piece("wazir".parse()?).build()?;
/// assert_eq!(verify_answer(&square, &Options::default(), "1 2\n4 3\n".as_bytes())?, "this is a tour");
/// # Ok::<(), knightsat::Error>(())
/// ```
///
/// # Errors
///
/// [`Error::Rejected`] with the first fault, or [`Error::Input`] if the text is no answer. If nothing is wrong, but
/// a bound of [`best`](crate::best) has no evidence to check, [`Error::GaveUp`] says what does hold.
pub fn verify_answer(problem: &Problem, options: &Options, answer: impl Read) -> Result<String> {
    let (mut total, mut finding, mut readings) = (0, String::new(), BTreeSet::new());
    let mut unchecked_bounds = 0;
    read_answers(problem, options, answer, |answer| {
        total += 1;
        finding = match answer {
            Answer::Tour { reading, .. } => {
                readings.extend(Some(reading).filter(|reading| !reading.is_empty()));
                "this is a tour".into()
            }
            Answer::Impossible(..) => "the reason shows that no tour exists".into(),
            Answer::Record { finding, is_bound_checked, .. } => {
                unchecked_bounds += usize::from(!is_bound_checked);
                finding
            }
        };
    })?;
    let finding = match (total, unchecked_bounds) {
        (..=1, _) => finding,
        (_, 0) => format!("all {} hold", plural(total, "answer")),
        _ => format!(
            "all {} hold, but for {} that only a search vouches for",
            plural(total, "answer"),
            plural(unchecked_bounds, "bound")
        ),
    };
    if unchecked_bounds > 0 {
        return Err(Error::gave_up(Limit::Stuck, finding));
    }
    Ok(if readings.is_empty() { finding } else { format!("{finding}, read as {}", readings.iter().format(" or ")) })
}

/// Hands over each answer that the checker accepts.
pub(super) fn read_answers(
    problem: &Problem,
    options: &Options,
    answer: impl Read,
    take: impl FnMut(Answer),
) -> Result<()> {
    let mut input = BufReader::new(answer);
    // The program that writes into a pipe may take its time, so the clock starts at its first bytes. If this
    // read fails, so will the next, which reports it. A terminal must not be read again after its end.
    let has_ended = input.fill_buf().is_ok_and(<[u8]>::is_empty);
    let input = input.take(if has_ended { 0 } else { u64::MAX });
    answer::read(problem, input, options.answer_input, &Budget::new(options), take)
}

/// Checks whatever is stored at a path, and says what it shows. A folder holds a proof from
/// [`Reason::prove`](crate::Reason::prove) or [`best_with_proof`](crate::best_with_proof).
/// A file goes to [`verify_lrat`] if its extension says so or the options
/// name an encoding, and else to [`verify_answer`].
///
/// # Errors
///
/// Those of the two, with the path in their text.
pub fn verify_file(problem: &Problem, options: &Options, path: impl AsRef<Path>) -> Result<String> {
    let (path, extension) = (path.as_ref(), extension(path.as_ref()));
    let refuted = |()| "the proof shows that no tour exists".into();
    if extension == "drat" && path.is_file() {
        refuse!("verify takes LRAT proofs: convert this one by `rate problem.cnf proof.drat --lrat proof.lrat`");
    }
    let is_lrat = extension.ends_with("lrat") || options.encoding.is_some();
    if options.answer_input.is_some() && (path.is_dir() || is_lrat) {
        refuse!("--answer-input is for tours, and {} is a proof", path.display());
    }
    let bounded = |(objective, bound): (Objective, i64)| {
        let (kind, amount) =
            (if objective.goal == Goal::Longest { "path or cycle" } else { "tour" }, objective.amount_beyond(bound));
        format!("the proof shows that no {kind} has {amount}")
    };
    let finding = if path.is_dir() && pb::is_in(path) {
        pb::verify(problem, path, &Budget::new(options)).map(|claim| claim.map_or_else(|| refuted(()), bounded))
    } else if path.is_dir() {
        drat::verify(problem, path, &Budget::new(options)).map(refuted)
    } else if is_lrat {
        verify_lrat(problem, options, source::open(path)?.0).map(refuted)
    } else {
        verify_answer(problem, options, source::open(path)?.0)
    };
    finding.map_err(|error| error.at(path.display()))
}

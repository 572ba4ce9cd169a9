//! The words under the picture of a problem or a tour.

use itertools::Itertools;

use crate::{
    problem::{Problem, Site},
    runtime::one_line,
    write::text,
};

/// Requirements are spelled out only up to this many letters in all, since a puzzle may have thousands.
const MOST_LETTERS: usize = 240;

/// A caption that begins with some words. It adds the requirements, which have no marks, and explains the marks
/// of optional cells.
pub(super) fn of(problem: &Problem, opening: &str, tour: Option<&[Site]>) -> String {
    let is_required = problem.requiredness();
    let short = tour.filter(|tour| tour.len() < problem.cell_count());
    let cells = problem.layout().nouns().1;
    let sentences = [
        requirements(problem),
        (!problem.sites().all(is_required)).then(|| format!("Outlined {cells} are optional.")),
        short.map(|tour| format!("The tour has {} in grey.", text::length(problem, tour))),
    ];
    match sentences.into_iter().flatten().join(" ") {
        more if more.is_empty() => opening.into(),
        more => format!("{}. {more}", opening.trim_end().trim_end_matches('.')),
    }
}

fn requirements(problem: &Problem) -> Option<String> {
    let sums = || problem.requirements().iter().filter(|requirement| !requirement.has_a_name());
    let mut letters = 0;
    let fits = |text: &String| {
        letters += text.chars().count();
        letters <= MOST_LETTERS
    };
    let shown = sums().map(|requirement| one_line(&requirement.spelled(problem))).take_while(fits).collect_vec();
    let rest = match sums().count() - shown.len() {
        0 => String::new(),
        more => format!("; and {more} more"),
    };
    (!shown.is_empty()).then(|| format!("Required: {}{rest}.", shown.join("; ")))
}

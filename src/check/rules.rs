//! Checks that an order of all the cells obeys one rule.

use crate::problem::{Pin, Problem, Result, Rule, Site, reject};

pub(super) fn obeyed(problem: &Problem, rule: &Rule, tour: &[Site]) -> Result<()> {
    match rule {
        Rule::Origin(pin) => pins(problem, &[*pin], tour),
        Rule::Ends(given) | Rule::Stretch(given) | Rule::Clues(given) => pins(problem, given, tour),
        Rule::Links(given) => links(problem, given, tour),
    }
}

/// The tour's moves in order, with the one that closes it.
fn moves<'a>(problem: &Problem, tour: &'a [Site]) -> impl Iterator<Item = (Site, Site)> + use<'a> {
    let next = tour[1..].iter().chain(tour.first().filter(|_| problem.is_closed()));
    tour.iter().copied().zip(next.copied())
}

fn pins(problem: &Problem, pins: &[Pin], tour: &[Site]) -> Result<()> {
    let Some(pin) = pins.iter().find(|pin| tour[pin.step] != pin.site) else { return Ok(()) };
    let step = pin.step + problem.first_step();
    reject!("step {step} must be at {}, but is at {}", problem.cell(pin.site), problem.cell(tour[pin.step]))
}

fn links(problem: &Problem, links: &[(Site, Site)], tour: &[Site]) -> Result<()> {
    let mut is_used = vec![false; links.len()];
    for (a, b) in moves(problem, tour) {
        if let Ok(index) = links.binary_search(&(a.min(b), a.max(b))) {
            is_used[index] = true;
        }
    }
    match is_used.iter().position(|is_used| !is_used).map(|index| links[index]) {
        Some((a, b)) => reject!("the link from {} to {} is not used", problem.cell(a), problem.cell(b)),
        None => Ok(()),
    }
}

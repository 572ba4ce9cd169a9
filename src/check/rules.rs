//! Checks that an order of the cells meets the pins and obeys each rule.

use itertools::Itertools;

use super::moves::moves;
use crate::{
    problem::{Adjacency, Magic, Pin, Problem, Rule, Site, Symmetry},
    runtime::{Result, reject},
};

const LEFT_OUT: u32 = u32::MAX;

pub(super) fn obeyed(problem: &Problem, rule: &Rule, tour: &[Site]) -> Result<()> {
    match rule {
        Rule::OneWay(arcs) => one_way(problem, arcs, tour),
        Rule::Via(waypoints) => via(problem, waypoints, tour),
        Rule::Symmetry(symmetry) => symmetric(problem, *symmetry, tour),
        Rule::Magic(lines) => magic(problem, *lines, tour),
        Rule::Require(all) => super::requirement::met(problem, all, tour),
    }
}

pub(super) fn pins(problem: &Problem, tour: &[Site]) -> Result<()> {
    let end = problem.last().filter(|_| problem.has_optional_cells()).map(|site| Pin { step: tour.len() - 1, site });
    for pin in problem.pins().iter().copied().chain(end) {
        let (step, cell) = (pin.step + problem.first_step(), problem.cell(pin.site));
        match tour.get(pin.step) {
            Some(&site) if site == pin.site => {}
            Some(&site) => reject!("step {step} must be at {cell}, but is at {}", problem.cell(site)),
            None => reject!("step {step} must be at {cell}, but the tour ends before it"),
        }
    }
    Ok(())
}

fn one_way(problem: &Problem, arcs: &Adjacency, tour: &[Site]) -> Result<()> {
    match moves(problem, tour).find(|&(from, to)| !arcs.joins(from, to)) {
        Some((from, to)) => reject!("the tour may not go from {} to {}", problem.cell(from), problem.cell(to)),
        None => Ok(()),
    }
}

/// The step of each site, from 0, or [`LEFT_OUT`].
fn steps(problem: &Problem, tour: &[Site]) -> Vec<u32> {
    let mut steps = vec![LEFT_OUT; problem.layout().site_count()];
    tour.iter().zip(0..).for_each(|(&site, step)| steps[site as usize] = step);
    steps
}

fn via(problem: &Problem, waypoints: &[Site], tour: &[Site]) -> Result<()> {
    let steps = steps(problem, tour);
    if let Some(&missed) = waypoints.iter().find(|&&site| steps[site as usize] == LEFT_OUT) {
        reject!("the waypoint {} is left out", problem.cell(missed));
    }
    match waypoints.iter().tuple_windows().find(|&(&a, &b)| steps[a as usize] > steps[b as usize]) {
        Some((&a, &b)) => reject!("the waypoint {} must come before {}", problem.cell(a), problem.cell(b)),
        None => Ok(()),
    }
}

fn symmetric(problem: &Problem, symmetry: Symmetry, tour: &[Site]) -> Result<()> {
    let (steps, turn) = (steps(problem, tour), problem.geometry().turn(symmetry));
    let is_used = |(a, b): (Site, Site)| {
        let (a, b) = (steps[a as usize], steps[b as usize]);
        let apart = a.abs_diff(b) as usize;
        a.max(b) != LEFT_OUT && (apart == 1 || (problem.is_closed() && apart == tour.len() - 1))
    };
    match moves(problem, tour).find(|&(a, b)| !turn.image(a).zip(turn.image(b)).is_some_and(is_used)) {
        Some((a, b)) => reject!(
            "the tour moves from {} to {}, but does not use the image of that under {}",
            problem.cell(a),
            problem.cell(b),
            symmetry.noun()
        ),
        None => Ok(()),
    }
}

fn magic(problem: &Problem, lines: Magic, tour: &[Site]) -> Result<()> {
    let steps = steps(problem, tour);
    // A cell that is left out adds nothing.
    let number = |&site: &Site| u64::from(steps[site as usize].wrapping_add(1));
    for family in problem.geometry().magic_lines(lines) {
        let sums = family.lines.iter().map(|line| (&line.name, line.sites.iter().map(number).sum::<u64>()));
        if let Some(((one, its_sum), (other, sum))) = sums.tuple_windows().find(|(a, b)| a.1 != b.1) {
            reject!("with steps from 1, {one} sums to {its_sum}, but {other} to {sum}");
        }
    }
    Ok(())
}

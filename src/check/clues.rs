//! Checks that clues contradict each other.

use std::collections::VecDeque;

use itertools::Itertools;

use crate::{
    problem::{Pin, Problem, Site},
    runtime::{Budget, Result, reject},
};

const UNREACHED: u32 = u32::MAX;

/// The contradiction is between clues that follow each other among the given ones, or between
/// the first and the number of cells of its colour.
pub(super) fn contradiction(problem: &Problem, sites: &[Site], budget: &Budget) -> Result<()> {
    let mut pins = Vec::new();
    for &site in sites {
        match problem.pins().iter().find(|pin| pin.site == site) {
            Some(&pin) => pins.push(pin),
            None => reject!("{} has no clue", problem.cell(site)),
        }
    }
    pins.sort();
    // The way round a cycle and the colour count depend on the length of the tour.
    let is_full = !problem.has_optional_cells();
    for (&from, &to) in pins.iter().circular_tuple_windows().filter(|(from, to)| from != to) {
        let moves = from.step.abs_diff(to.step);
        let lengths = [moves]
            .into_iter()
            .chain((problem.is_closed() && is_full).then(|| problem.cell_count() - moves))
            .collect_vec();
        if lengths.contains(&1) && !problem.is_move(from.site, to.site) {
            return Ok(());
        }
        let survey = Survey::around(problem, from.site, budget)?;
        if lengths.into_iter().any(|moves| survey.cannot_reach(to.site, moves)) {
            return Ok(());
        }
    }
    if is_full
        && let Some(&pin) = pins.first()
        && Survey::around(problem, pin.site, budget)?.miscounts_colours(problem, pin)
    {
        return Ok(());
    }
    reject!("the clues do not contradict each other by distance or colour")
}

/// The fewest moves from one cell to all others.
pub(super) struct Survey {
    distance: Vec<u32>,
    /// Every move joins an even distance to an odd one.
    is_two_coloured: bool,
}

impl Survey {
    pub fn around(problem: &Problem, origin: Site, budget: &Budget) -> Result<Self> {
        let mut distance = vec![UNREACHED; problem.layout().site_count()];
        distance[origin as usize] = 0;
        let (mut queue, mut is_two_coloured) = (VecDeque::from([origin]), true);
        while let Some(site) = queue.pop_front() {
            budget.poll(site as usize)?;
            let here = distance[site as usize];
            problem.for_each_neighbour(site, |next| {
                is_two_coloured &= distance[next as usize] != here;
                if distance[next as usize] == UNREACHED {
                    distance[next as usize] = here + 1;
                    queue.push_back(next);
                }
            });
        }
        Ok(Self { distance, is_two_coloured })
    }

    fn cannot_reach(&self, site: Site, moves: usize) -> bool {
        self.distance[site as usize] as usize > moves || self.has_wrong_colour(site, moves)
    }

    /// Whether the colours keep the cell from being that many moves away.
    pub fn has_wrong_colour(&self, site: Site, moves: usize) -> bool {
        let fewest = self.distance[site as usize];
        self.is_two_coloured && fewest != UNREACHED && fewest as usize % 2 != moves % 2
    }

    /// The origin's colour takes every second step, so it needs that many cells.
    fn miscounts_colours(&self, problem: &Problem, origin: Pin) -> bool {
        let cells = self.distance.iter().filter(|&&distance| distance != UNREACHED && distance % 2 == 0).count();
        self.is_two_coloured && cells != (origin.step % 2..problem.cell_count()).step_by(2).count()
    }
}

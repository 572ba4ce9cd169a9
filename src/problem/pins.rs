//! The cells whose place in the tour is given: the start, the end, the clues and the moves that were played.

use itertools::Itertools;

use super::{Move, Problem, Site};

/// A cell whose step, counted from 0, is given.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Pin {
    pub step: usize,
    pub site: Site,
}

impl Problem {
    /// The pins, by step. The given end is among them only if every cell is visited, since its step is known then.
    pub(crate) fn pins(&self) -> &[Pin] {
        &self.pins
    }

    pub(crate) fn pinned_at(&self, step: usize) -> Option<Site> {
        let index = self.pins.binary_search_by_key(&step, |pin| pin.step).ok()?;
        Some(self.pins[index].site)
    }

    /// The cell that must come last, however long the tour is.
    pub(crate) fn last(&self) -> Option<Site> {
        self.end.or_else(|| self.pinned_at(self.cell_count() - 1))
    }

    /// The cell that was given as the end, and the pins that were given by their numbers. The two differ for the
    /// longest path, where an end gives up its number and a clue does not.
    pub(crate) fn end_and_numbered_pins(&self) -> (Option<Site>, &[Pin]) {
        let is_only_an_end = self.end.is_some() && !self.is_end_numbered && !self.has_optional_cells();
        (self.end, &self.pins[..self.pins.len() - usize::from(is_only_an_end)])
    }

    /// The given first and last cells of an open tour. A closed tour has no ends.
    pub(crate) fn fixed_ends(&self) -> Vec<Site> {
        self.pinned_at(0).into_iter().chain(self.last()).filter(|_| !self.closed).dedup().collect()
    }

    /// How many ends of the tour are not given.
    pub(crate) fn free_end_count(&self) -> usize {
        if self.closed { 0 } else { 2 - self.fixed_ends().len() }
    }

    /// Whether the tour starts at the first waypoint and ends at the last, with no other step given, as in Zip.
    pub(crate) fn runs_between_its_waypoints(&self) -> bool {
        let &[first, .., last] = self.waypoints() else { return false };
        self.pinned_at(0) == Some(first)
            && self.last() == Some(last)
            && self.pins.len() == 1 + usize::from(!self.has_optional_cells())
    }

    /// The runs of two or more given cells that follow one another, on a closed tour or from an end. Such a
    /// run only forces moves. `None` if the pins say more than that, so that steps must be counted.
    pub(crate) fn stretches(&self) -> Option<Vec<Vec<Site>>> {
        let runs = self.pins.chunk_by(|a, b| a.step + 1 == b.step).collect_vec();
        let (begins, ends) =
            (|run: &[Pin]| run[0].step == 0, |run: &[Pin]| run[run.len() - 1].step + 1 == self.cell_count());
        let sites = |run: &[Pin]| run.iter().map(|pin| pin.site).collect_vec();
        let has_an_end = self.pinned_at(0).or(self.last()).is_some();
        // Magic sums depend on where a cycle's numbering begins, and so do waypoints unless it begins or ends at one.
        let is_numbered = self.magic().is_some() || (!self.waypoints().is_empty() && !has_an_end);
        let mut stretches = match runs[..] {
            _ if self.closed && is_numbered && (has_an_end || !runs.is_empty()) => return None,
            [] => Vec::new(),
            // The length is open, so only a run from the start is sure of its steps.
            [run] if self.has_optional_cells() && begins(run) && !run.iter().any(|pin| Some(pin.site) == self.end) => {
                vec![self.end.filter(|_| self.closed).into_iter().chain(sites(run)).collect()]
            }
            _ if self.has_optional_cells() => return None,
            [run] if self.closed => vec![sites(run)],
            [first, last] if self.closed && begins(first) && ends(last) => vec![[sites(last), sites(first)].concat()],
            _ if !self.closed && runs.iter().all(|run| begins(run) || ends(run)) => {
                runs.into_iter().map(sites).collect()
            }
            _ => return None,
        };
        stretches.retain(|stretch| stretch.len() > 1);
        Some(stretches)
    }

    /// The moves along the [`stretches`](Self::stretches), each in its direction.
    pub(crate) fn played_moves(&self) -> Vec<Move> {
        self.stretches().into_iter().flatten().flat_map(|stretch| stretch.into_iter().tuple_windows()).collect()
    }

    /// The problem whose tours are these from last to first, if only the pins need change for that.
    pub(crate) fn backwards(&self) -> Option<Self> {
        let unpinned = Self { pins: [].into(), end: None, ..self.clone() };
        let pins = self.pins.iter().rev().map(|pin| Pin { step: self.cell_count() - 1 - pin.step, ..*pin });
        (!self.has_optional_cells()
            && self.waypoints().is_empty()
            && unpinned.clone().with_its_direction().is_reversible)
            .then(|| Self { pins: pins.collect(), ..unpinned }.with_its_direction())
    }

    /// The same open problem from a given start. It must have no pins yet.
    pub(crate) fn starting_at(&self, site: Site) -> Self {
        debug_assert!(self.pins.is_empty() && !self.closed);
        Self { pins: [Pin { step: 0, site }].into(), ..self.clone() }.with_its_direction()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn stretches(closed: bool, optional: &str, clues: &[usize]) -> Option<Vec<Vec<Site>>> {
        let row = Problem::board(1, 9).closed(closed);
        let row = if optional.is_empty() { row } else { row.optional_cells(optional) };
        clues.iter().fold(row, |row, &number| row.clue((0, number - 1), number)).build().unwrap().stretches()
    }

    #[test]
    fn pins_that_run_from_an_end_or_round_a_cycle_only_force_moves() {
        assert_eq!(stretches(false, "", &[1, 2, 3, 9]), Some(vec![vec![0, 1, 2]]));
        assert_eq!(stretches(true, "", &[1, 8, 9]), Some(vec![vec![7, 8, 0]]));
        assert_eq!(stretches(true, "", &[5]), Some(vec![]));
        assert_eq!(stretches(true, "*", &[1, 2]), Some(vec![vec![0, 1]]));
    }

    #[test]
    fn any_other_pins_need_steps_to_be_counted() {
        assert_eq!(stretches(false, "", &[4, 5]), None);
        assert_eq!(stretches(true, "", &[1, 3]), None);
        assert_eq!(stretches(true, "*", &[5]), None);
        assert_eq!(stretches(false, "*", &[1, 9]), None);
    }
}

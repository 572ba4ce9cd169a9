//! The board that is left of a half-played game.

use super::{Pin, Problem};

impl Problem {
    /// What a tour has still to do after the given stretches: an open tour of the other cells, from
    /// where one stretch stops to where one goes on. All other rules are dropped, so a remainder
    /// with no tour refutes the problem, and one with a tour proves nothing.
    ///
    /// There is none before a move is played, when nothing is left to play, or if cells are optional.
    pub(crate) fn remainder(&self) -> Option<Self> {
        let (mut first, mut last) = (self.pinned_at(0), self.pinned_at(self.cell_count() - 1));
        let mut gone = None::<Vec<_>>;
        for stretch in self.stretches().filter(|_| !self.has_optional_cells())? {
            let &[from, ref between @ .., to] = &stretch[..] else { continue };
            let gone = gone.get_or_insert_default();
            gone.extend(between);
            match (self.closed, Some(from) == self.pinned_at(0)) {
                (true, _) => (first, last) = (Some(to), Some(from)),
                (false, _) if stretch.len() == self.cell_count() => return None,
                (false, true) => gone.extend(first.replace(to)),
                (false, false) => gone.extend(last.replace(from)),
            }
        }
        let geometry = self.geometry.without(&gone?);
        let ends = [(0, first), (geometry.cell_count() - 1, last)];
        let ends: Vec<_> = ends.into_iter().filter_map(|(step, site)| Some(Pin { step, site: site? })).collect();
        Some(Self {
            geometry: geometry.into(),
            closed: false,
            pins: ends.into(),
            is_played_given: [].into(),
            end: last,
            rules: [].into(),
            is_reversible: false,
            is_puzzle: false,
            ..self.clone()
        })
    }
}

//! The rotations and reflections that map a geometry to itself.

use itertools::{Itertools, iproduct};

use super::{Geometry, Site, Space};

impl Geometry {
    /// The distinct maps of the cells to themselves that keep the moves, the identity first.
    pub fn images(&self) -> Vec<Vec<Site>> {
        let Space::Board(board) = &self.space else { return vec![self.sites().collect()] };
        // A shape may be symmetric without lying in the middle of its grid.
        let extent = |side: fn((u32, u32)) -> u32| {
            self.sites().map(|site| side(board.square(site))).minmax().into_option().unwrap_or_default()
        };
        let ((top, bottom), (left, right)) = (extent(|square| square.0), extent(|square| square.1));
        let turns = iproduct!([false, true], [false, true], [false, true])
            .filter(|&(transposes, _, _)| !transposes || bottom - top == right - left);
        let image_under = |(transposes, flips_rows, flips_cols)| {
            let mut image = vec![0; self.layout().site_count()];
            for site in self.sites() {
                let (row, col) = board.square(site);
                let (down, across) = (
                    if flips_rows { bottom - row } else { row - top },
                    if flips_cols { right - col } else { col - left },
                );
                let (down, across) = if transposes { (across, down) } else { (down, across) };
                image[site as usize] =
                    Some(board.site(top + down, left + across)).filter(|&site| !self.is_hole(site))?;
            }
            Some(image)
        };
        turns.filter_map(image_under).unique().collect()
    }
}

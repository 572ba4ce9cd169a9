//! Small random problems, and all their tours by a search with no pruning.

use std::collections::BTreeSet;

use fastrand::Rng;
use itertools::{Itertools, iproduct};
use knightsat::Problem;

pub type Square = (usize, usize);

const PIECES: [(&str, &[Square], usize); 6] = [
    ("knight", &[(1, 2)], 20),
    ("wazir", &[(0, 1)], 16),
    ("king", &[(0, 1), (1, 1)], 9),
    ("0,1+1,2", &[(0, 1), (1, 2)], 9),
    ("0,2+1,2", &[(0, 2), (1, 2)], 12),
    ("pylons", &[(1, 2), (1, 3), (1, 4), (2, 3), (2, 4), (3, 4)], 10),
];

#[derive(Debug)]
pub struct Small {
    pub size: Square,
    piece: &'static str,
    leaps: &'static [Square],
    pub cells: Vec<Square>,
    pub closed: bool,
    /// Cells with their steps from 0.
    pub pins: Vec<(Square, usize)>,
}

impl Small {
    pub fn random(seed: u64) -> Self {
        let mut random = Rng::with_seed(seed);
        let (piece, leaps, most_cells) = PIECES[random.usize(..PIECES.len())];
        let size = (random.usize(1..=4), random.usize(2..=5));
        let mut cells = iproduct!(0..size.0, 0..size.1).collect_vec();
        random.shuffle(&mut cells);
        cells.truncate(cells.len().saturating_sub(random.usize(..5).saturating_sub(2)).clamp(1, most_cells));
        let mut small = Self { size, piece, leaps, cells, closed: random.bool(), pins: Vec::new() };

        // Pins mostly come from a real tour, or nearly all puzzles would be impossible.
        let order = random.choice(small.numberings()).filter(|_| random.u8(..4) > 0).unwrap_or(small.cells.clone());
        let steps = [(0, 3), (order.len() - 1, 3), (random.usize(..order.len()), 5), (order.len() / 2, 8)];
        let steps = steps.into_iter().filter(|&(_, odds)| random.u8(..odds) == 0).map(|(step, _)| step);
        small.pins = steps.unique().map(|step| (order[step], step)).collect();
        small
    }

    pub fn problem(&self) -> Problem {
        let holes = iproduct!(0..self.size.0, 0..self.size.1).filter(|square| !self.cells.contains(square));
        let board = Problem::board(self.size.0, self.size.1).piece(self.piece.parse().unwrap()).closed(self.closed);
        let board = holes.fold(board, |board, hole| board.hole(hole));
        self.pins.iter().fold(board, |board, &(cell, step)| board.clue(cell, step + 1)).build().unwrap()
    }

    fn is_move(&self, a: Square, b: Square) -> bool {
        let (rows, cols) = (a.0.abs_diff(b.0), a.1.abs_diff(b.1));
        self.leaps.contains(&(rows.min(cols), rows.max(cols)))
    }

    /// Every order of the cells that obeys the rules.
    pub fn numberings(&self) -> Vec<Vec<Square>> {
        let mut paths = vec![Vec::new()];
        for step in 0..self.cells.len() {
            let fits = |path: &[Square], cell: Square| {
                !path.contains(&cell)
                    && path.last().is_none_or(|&last| self.is_move(last, cell))
                    && self.pins.iter().all(|&pin| (pin.0 == cell) == (pin.1 == step))
            };
            let longer = iproduct!(&paths, &self.cells).filter(|&(path, &cell)| fits(path, cell));
            paths = longer.map(|(path, &cell)| [&path[..], &[cell]].concat()).collect();
        }
        paths.retain(|path| !self.closed || (path.len() > 2 && self.is_move(path[0], path[path.len() - 1])));
        paths
    }

    /// The same for all numberings that count as one tour.
    pub fn identity(&self, order: &[Square], directed: bool) -> BTreeSet<[Square; 2]> {
        let keeps_direction = directed || (!self.closed && !self.pins.is_empty());
        let moves = order.iter().copied().circular_tuple_windows().take(order.len() - usize::from(!self.closed));
        moves.map(|(a, b)| if keeps_direction || a < b { [a, b] } else { [b, a] }).collect()
    }
}

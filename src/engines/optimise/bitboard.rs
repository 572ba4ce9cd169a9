//! A small board's moves as a few words, so that one shift follows a move from every cell at once.
//!
//! A set of cells is a word with a bit for each site. The moves that go the same number of sites onward
//! form a *lane*, and a set of moves has a word for each lane, with a bit at each move's lower site.
//!
//! Turn each lane by some number of bits, and lay them on top of one another. The moves that then share a bit
//! are a *bundle*. If any two moves of each bundle cross, an uncrossed path has no more moves than there
//! are bundles. The knight has four such ways to turn its lanes, each with a bundle for each square between
//! four cell centres.

use std::array;

use itertools::{Itertools, iproduct};
use num_traits::PrimInt;

use crate::{constraints::Pairs, problem::Site};

/// Enough for any single leap, and for the king.
const LANES: usize = 4;
/// Each further way to bundle the moves costs more time than it saves.
const MOST_BUNDLINGS: usize = 4;

pub(super) trait Cells: PrimInt + 'static {
    const BITS: u32 = 8 * size_of::<Self>() as u32;

    #[inline]
    fn of(site: Site) -> Self {
        Self::one().unsigned_shl(site)
    }

    #[inline]
    fn has(self, site: Site) -> bool {
        !(self & Self::of(site)).is_zero()
    }
}

impl Cells for u64 {}
impl Cells for u128 {}

#[derive(Clone, Copy)]
pub(super) struct Moves<C>([C; LANES]);

impl<C: Cells> Moves<C> {
    #[inline]
    pub fn with(self, other: Self) -> Self {
        Self(array::from_fn(|lane| self.0[lane] | other.0[lane]))
    }

    #[inline]
    pub fn without(self, other: Self) -> Self {
        Self(array::from_fn(|lane| self.0[lane] & !other.0[lane]))
    }
}

pub(super) struct Bitboard<C> {
    /// How many sites onward each lane goes.
    strides: [u32; LANES],
    pub all: Moves<C>,
    /// The moves at each site.
    pub at: Vec<Moves<C>>,
    /// For each site and lane: that move, and those that cross it.
    bars: Vec<[Moves<C>; LANES]>,
    /// For each way to bundle the moves, the turn of each lane.
    bundlings: Vec<[u32; LANES]>,
}

impl<C: Cells> Bitboard<C> {
    /// `None` if the sites do not fit in a word, or the moves in the lanes.
    pub fn of(pairs: &Pairs) -> Option<Self> {
        let graph = &pairs.graph;
        if graph.problem.layout().site_count() > C::BITS as usize {
            return None;
        }
        let ends = pairs.ends.iter().map(|&(a, b)| (graph.site(a), graph.site(b))).collect_vec();
        let strides = ends.iter().map(|&(a, b)| a.abs_diff(b)).unique().pad_using(LANES, |_| 0).collect_array()?;
        let (none, sites) = (Moves([C::zero(); LANES]), C::BITS as usize);
        let mut board =
            Self { strides, all: none, at: vec![none; sites], bars: vec![[none; LANES]; sites], bundlings: Vec::new() };
        for (edge, &(a, b)) in (0..).zip(&ends) {
            let (own, lane) = (board.moves([(a, b)]), board.lane(a, b));
            let crossing = board.moves(pairs.barred.of(edge).iter().map(|&other| ends[other as usize]));
            board.bars[a.min(b) as usize][lane] = own.with(crossing);
            board.all = board.all.with(own);
            for end in [a as usize, b as usize] {
                board.at[end] = board.at[end].with(own);
            }
        }
        let by_size = board.every_bundling().sorted_by_key(|turns| Self::bundles(board.all, turns));
        board.bundlings = by_size.take(MOST_BUNDLINGS).collect();
        Some(board)
    }

    #[inline]
    fn lane(&self, a: Site, b: Site) -> usize {
        (1..LANES).map(|lane| lane * usize::from(self.strides[lane] == a.abs_diff(b))).sum()
    }

    pub fn moves(&self, moves: impl IntoIterator<Item = (Site, Site)>) -> Moves<C> {
        let mut lanes = [C::zero(); LANES];
        for (a, b) in moves {
            lanes[self.lane(a, b)] = lanes[self.lane(a, b)] | C::of(a.min(b));
        }
        Moves(lanes)
    }

    /// The move between two cells, and those that cross it.
    #[inline]
    pub fn barred_by(&self, a: Site, b: Site) -> Moves<C> {
        self.bars[a.min(b) as usize][self.lane(a, b)]
    }

    /// The cells that are one of these moves from one of those cells.
    #[inline]
    pub fn neighbours(&self, cells: C, moves: Moves<C>) -> C {
        self.strides.iter().zip(moves.0).fold(C::zero(), |reached, (&stride, lane)| {
            reached | (cells & lane).unsigned_shl(stride) | (cells.unsigned_shr(stride) & lane)
        })
    }

    /// Those of the moves that have both ends among the cells.
    #[inline]
    pub fn within(&self, cells: C, moves: Moves<C>) -> Moves<C> {
        Moves(array::from_fn(|lane| moves.0[lane] & cells & cells.unsigned_shr(self.strides[lane])))
    }

    /// The cells that have two or more of the moves.
    #[inline]
    pub fn passable(&self, moves: Moves<C>) -> C {
        let (mut once, mut twice) = (C::zero(), C::zero());
        for (&stride, lane) in self.strides.iter().zip(moves.0) {
            for ends in [lane, lane.unsigned_shl(stride)] {
                (once, twice) = (once | ends, twice | (once & ends));
            }
        }
        twice
    }

    /// Bounds on how many of the moves an uncrossed path can have.
    #[inline]
    pub fn most_uncrossed(&self, moves: Moves<C>) -> impl Iterator<Item = u32> {
        self.bundlings.iter().map(move |turns| Self::bundles(moves, turns))
    }

    #[inline]
    fn bundles(moves: Moves<C>, turns: &[u32; LANES]) -> u32 {
        (1..LANES).fold(moves.0[0], |all, lane| all | moves.0[lane].rotate_left(turns[lane])).count_ones()
    }

    /// The first lane is never turned.
    fn every_bundling(&self) -> impl Iterator<Item = [u32; LANES]> {
        let with_lane = |so_far: Vec<[u32; LANES]>, lane: usize| {
            let turned = iproduct!(so_far, 0..C::BITS).map(|(mut turns, turn)| {
                turns[lane] = turn;
                turns
            });
            turned.filter(|turns| (0..lane).all(|other| self.cross_where_they_meet(turns, lane, other))).collect()
        };
        (1..LANES).fold(vec![[0; LANES]], with_lane).into_iter()
    }

    /// Whether two lanes, so turned, share a bit, and their moves cross at each bit that they share.
    fn cross_where_they_meet(&self, turns: &[u32; LANES], one: usize, other: usize) -> bool {
        let turned = |moves: Moves<C>, lane: usize| moves.0[lane].rotate_left(turns[lane]);
        let shared = turned(self.all, one) & turned(self.all, other);
        let crosses = |bit: u32| {
            let site = (bit + C::BITS - turns[one]) % C::BITS;
            turned(self.bars[site as usize][one], other).has(bit)
        };
        !shared.is_zero() && (0..C::BITS).filter(|&bit| shared.has(bit)).all(crosses)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        constraints::Graph,
        problem::{Problem, ProblemBuilder},
        runtime::Budget,
    };

    fn bitboard<C: Cells>(board: ProblemBuilder) -> Option<Bitboard<C>> {
        let budget = Budget::unlimited();
        let graph = Graph::compile(&board.uncrossed(true).build().unwrap(), &budget).unwrap();
        Bitboard::of(&Pairs::of(&graph, &budget).unwrap())
    }

    #[test]
    fn the_knight_has_a_bundle_for_each_square_between_four_cells() {
        let board = bitboard::<u128>(Problem::board(8, 9)).unwrap();
        assert_eq!(board.most_uncrossed(board.all).collect_vec(), [7 * 8; 4]);
    }

    #[test]
    fn too_many_sites_or_lanes_do_not_fit() {
        assert!(bitboard::<u64>(Problem::board(8, 9)).is_none());
        assert!(bitboard::<u64>(Problem::board(8, 8).piece("0,1+1,2".parse().unwrap())).is_none());
    }
}

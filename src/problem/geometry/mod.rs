//! The cells and the moves between them.
//!
//! A geometry owns coordinates, moves, colours, angles and symmetries. Nothing else asks what kind of
//! board it has, except a drawing and an engine that is for one kind only.

mod board;
mod cell;
mod chess;
mod crossings;
mod images;
mod layout;
mod lines;
mod names;
mod piece;
mod shape;
mod solid;
mod symmetry;
mod turns;
mod wording;

use std::{fmt, sync::Arc};

pub(crate) use board::Board;
use cell::MOST_AXES;
pub use cell::{Cell, Point};
pub(crate) use chess::File;
use fixedbitset::FixedBitSet;
pub(crate) use images::Turn;
use itertools::Itertools;
pub(crate) use layout::{Layout, Name, Site, coordinates};
pub(crate) use lines::Family;
pub use lines::Magic;
pub(crate) use names::{Names, Words};
pub use piece::Piece;
pub use shape::Shape;
pub(crate) use solid::Solid;
pub use symmetry::Symmetry;
pub(crate) use turns::Angle;

use super::Adjacency;
use crate::runtime::plural;

/// Two cells that are a move apart.
pub(crate) type Move = (Site, Site);

/// A move without its direction, which has its lower end first.
#[inline]
pub(crate) fn ordered((a, b): Move) -> Move {
    (a.min(b), a.max(b))
}

/// The moves without their directions: sorted and distinct, each with its lower site first.
pub(crate) fn undirected(moves: impl IntoIterator<Item = Move>) -> Vec<Move> {
    moves.into_iter().map(ordered).sorted().dedup().collect()
}

#[derive(Clone, Debug)]
pub(crate) struct Geometry {
    layout: Layout,
    space: Space,
    /// Only as long as the last hole needs, so a full board takes no memory.
    holes: FixedBitSet,
    /// The moves that are taken away. They are sorted, each with its lower site first.
    walls: Vec<Move>,
    cell_count: usize,
    /// Where to draw each vertex of a graph, with y upwards. It is empty if that is not given.
    positions: Arc<[Position]>,
}

/// An x and a y, in any unit.
pub(crate) type Position = [f64; 2];

/// The places and moves that there would be without holes and walls.
#[derive(Clone, Debug)]
pub(crate) enum Space {
    Board(Board),
    Solid(Solid),
    Graph(Arc<Adjacency>),
}

impl Geometry {
    pub(super) fn new(layout: Layout, space: Space, holes: FixedBitSet) -> Self {
        let cell_count = layout.site_count() - holes.count_ones(..);
        Self { cell_count, layout, space, holes, walls: Vec::new(), positions: Arc::default() }
    }

    pub(super) fn with_positions(self, positions: Arc<[Position]>) -> Self {
        Self { positions, ..self }
    }

    pub fn positions(&self) -> &[Position] {
        &self.positions
    }

    pub(super) fn with_walls(self, walls: Vec<Move>) -> Self {
        Self { walls, ..self }
    }

    /// This geometry with more holes.
    pub(super) fn without(&self, sites: &[Site]) -> Self {
        let holes = self.holes.ones().chain(sites.iter().map(|&site| site as usize)).collect();
        Self::new(self.layout.clone(), self.space.clone(), holes).with_walls(self.walls.clone())
    }

    pub fn layout(&self) -> &Layout {
        &self.layout
    }

    pub fn space(&self) -> &Space {
        &self.space
    }

    pub fn cell_count(&self) -> usize {
        self.cell_count
    }

    /// The cells, in order.
    pub fn sites(&self) -> impl Iterator<Item = Site> {
        (0..self.layout.site_count() as Site).filter(|&site| !self.is_hole(site))
    }

    #[inline]
    pub fn is_hole(&self, site: Site) -> bool {
        self.holes.contains(site as usize)
    }

    pub fn holes(&self) -> impl Iterator<Item = Site> {
        self.holes.ones().map(|site| site as Site)
    }

    pub fn walls(&self) -> &[Move] {
        &self.walls
    }

    #[inline(always)]
    pub fn is_wall(&self, a: Site, b: Site) -> bool {
        !self.walls.is_empty() && self.is_among_walls(a, b)
    }

    #[inline(never)]
    fn is_among_walls(&self, a: Site, b: Site) -> bool {
        self.walls.binary_search(&ordered((a, b))).is_ok()
    }

    /// Whether a move joins two cells, in one direction at least.
    #[inline(always)]
    pub fn is_move(&self, from: Site, to: Site) -> bool {
        !self.is_wall(from, to)
            && match &self.space {
                Space::Board(board) => board.is_move(from, to),
                Space::Solid(solid) => solid.is_move(from, to),
                Space::Graph(graph) => graph.joins(from, to),
            }
    }

    /// The first two successive cells that no move joins.
    pub fn first_gap(&self, sites: &[Site]) -> Option<(Site, Site)> {
        let at = match &self.space {
            // Huge tours are of such boards, and here each cell's row and column are worked out only once.
            Space::Board(board) if board.shape == Shape::Flat && self.walls.is_empty() => {
                let mut moves = sites.iter().map(|&site| board.square(site)).tuple_windows();
                moves.position(|(from, to): ((u32, u32), (u32, u32))| {
                    !board.piece.spans(from.0.abs_diff(to.0), from.1.abs_diff(to.1))
                })
            }
            _ => sites.windows(2).position(|pair| !self.is_move(pair[0], pair[1])),
        }?;
        Some((sites[at], sites[at + 1]))
    }

    /// Visits the cells a move away, in order.
    #[inline]
    pub fn for_each_neighbour(&self, site: Site, mut visit: impl FnMut(Site)) {
        let visit = |next| {
            if !self.is_hole(next) && !self.is_wall(site, next) {
                visit(next);
            }
        };
        match &self.space {
            Space::Board(board) => board.for_each_neighbour(site, visit),
            Space::Solid(solid) => solid.for_each_neighbour(site, visit),
            Space::Graph(graph) => graph.of(site).iter().copied().for_each(visit),
        }
    }

    /// An upper bound on the moves, counting both directions.
    pub fn most_arcs(&self) -> u64 {
        match &self.space {
            Space::Board(board) => board.most_moves() * self.cell_count as u64,
            Space::Solid(solid) => solid.most_moves() * self.cell_count as u64,
            Space::Graph(graph) => graph.arc_count() as u64,
        }
    }

    /// Whether a cell can move to a large share of the others.
    pub fn is_dense(&self) -> bool {
        let cells = self.cell_count as u64;
        matches!(&self.space, Space::Board(board) if board.piece == Piece::PYLONS)
            || (cells > 32 && self.most_arcs() >= cells * cells / 3)
    }

    /// Says which cells are dark, if the board is chequered so that every move changes colour.
    pub fn chequering(&self) -> Option<impl Fn(Site) -> bool> {
        let changes_colour = match &self.space {
            Space::Board(board) => board.changes_colour(),
            Space::Solid(solid) => solid.changes_colour(),
            Space::Graph(_) => false,
        };
        changes_colour.then_some(|site| self.is_dark(site))
    }

    /// Whether a square is dark when the board is drawn as a chessboard.
    pub fn is_dark(&self, site: Site) -> bool {
        match &self.space {
            Space::Board(board) => board.is_dark(site),
            Space::Solid(solid) => solid.is_dark(site),
            Space::Graph(_) => false,
        }
    }

    /// Whether each move goes to a touching cell.
    pub fn has_short_moves(&self) -> bool {
        match &self.space {
            Space::Board(Board { piece, .. }) | Space::Solid(Solid { piece, .. }) => piece.steps_to_touching_cells(),
            Space::Graph(_) => false,
        }
    }

    /// The piece as an option spells it. Hexagons and graphs need none.
    pub fn piece_name(&self) -> Option<String> {
        match &self.space {
            Space::Board(board) => (board.shape != Shape::Hex).then(|| board.piece.to_string()),
            Space::Solid(solid) => Some(solid.to_string()),
            Space::Graph(_) => None,
        }
    }

    /// A box and a graph count as flat.
    pub fn shape(&self) -> Shape {
        if let Space::Board(board) = &self.space { board.shape } else { Shape::Flat }
    }

    /// Gives a figure that grows with a cell's distance from the centre, or 0 where there is none.
    pub fn remoteness(&self) -> impl Fn(Site) -> u32 + use<> {
        let sides = self.layout.sides();
        move |site| {
            let axes = coordinates(site, &sides).into_iter().zip(&sides);
            axes.map(|(at, &side)| (2 * at + 1).abs_diff(side as u32).saturating_pow(2)).fold(0, u32::saturating_add)
        }
    }

    /// The board, if it is a flat rectangle on which the knight has all its moves.
    pub fn knights_rectangle(&self) -> Option<&Board> {
        match &self.space {
            Space::Board(board)
                if board.shape == Shape::Flat && board.piece == Piece::default() && self.walls.is_empty() =>
            {
                Some(board)
            }
            _ => None,
        }
    }
}

impl fmt::Display for Geometry {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}, ", self.layout)?;
        match &self.space {
            Space::Board(board) => write!(f, "{}, {board}", plural(self.cell_count, "cell")),
            Space::Solid(solid) => write!(f, "{}, {solid}", plural(self.cell_count, "cell")),
            Space::Graph(graph) => write!(f, "{}", plural(graph.arc_count() / 2, "edge")),
        }?;
        if self.walls.is_empty() { Ok(()) } else { write!(f, ", {}", plural(self.walls.len(), "wall")) }
    }
}

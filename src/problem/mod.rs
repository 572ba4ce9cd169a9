//! What is asked: a geometry and its rules, as they were stated.

mod adjacency;
mod builder;
mod condition;
mod geometry;
mod goal;
pub(crate) mod keyword;
mod numbering;
mod optional;
mod pins;
mod puzzle;
mod remainder;
mod requirement;
mod rule;
mod summary;
pub(crate) mod tokens;

use std::sync::Arc;

pub(crate) use adjacency::{Adjacency, Vertex};
pub use builder::ProblemBuilder;
pub(crate) use condition::Condition;
use fixedbitset::FixedBitSet;
pub(crate) use geometry::{
    Angle, Board, Family, File, Geometry, Layout, Move, Name, Names, Position, Site, Space, Turn, Words, coordinates,
    ordered, undirected,
};
pub use geometry::{Cell, Magic, Piece, Point, Shape, Symmetry};
pub use goal::Goal;
pub(crate) use goal::Objective;
use itertools::Itertools;
pub(crate) use pins::Pin;
pub use puzzle::{Design, Difficulty};
pub(crate) use requirement::{Expression, Feature, Measure, Region, Relation, Requirement};
pub(crate) use rule::Rule;

use crate::runtime::Result;

/// A validated tour problem: the cells, the moves between them, and what is fixed.
///
/// ```
/// use knightsat::Problem;
///
/// let corners = Problem::board(4, 5).start((0, 0)).end((3, 4)).build()?;
/// assert_eq!(corners.cell_count(), 20);
///
/// let triangle = Problem::graph(3, [(1, 2), (2, 3), (3, 1)]).closed(true).build()?;
/// assert!(triangle.is_closed());
/// # Ok::<(), knightsat::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Problem {
    geometry: Arc<Geometry>,
    closed: bool,
    rules: Arc<[Rule]>,
    /// The cells whose steps are known, by step.
    pins: Arc<[Pin]>,
    /// For each cell that was given as played: whether the start or a clue gives it that step too.
    is_played_given: Arc<[bool]>,
    /// The cell that was given as the last, whatever its step is.
    end: Option<Site>,
    /// Whether a clue or a played move gives the end the last step too, so that it keeps that step if cells become optional.
    is_end_numbered: bool,
    /// The cells that may not be left out, unless those are all.
    mandatory: Option<Arc<FixedBitSet>>,
    title: Option<Arc<str>>,
    is_reversible: bool,
    /// Its users speak of clues, and count steps from 1.
    is_puzzle: bool,
    has_chess_names: bool,
}

impl Problem {
    /// The number of cells. A tour visits them all, unless [some are optional](Self::has_optional_cells).
    pub fn cell_count(&self) -> usize {
        self.geometry.cell_count()
    }

    /// Whether the last cell must be one move from the first.
    pub fn is_closed(&self) -> bool {
        self.closed
    }

    /// Whether this cell is on the board, and is no hole.
    pub fn has_cell(&self, cell: Cell) -> bool {
        self.free_site(cell).is_some()
    }

    /// Whether a move leads from one cell to the other, with regard to holes, walls and directions.
    ///
    /// ```
    /// use knightsat::{Cell, Problem};
    ///
    /// let problem = Problem::digraph(3, [(1, 2), (2, 3)]).build()?;
    /// assert!(problem.has_move(Cell::Vertex(1), Cell::Vertex(2)));
    /// assert!(!problem.has_move(Cell::Vertex(2), Cell::Vertex(1)));
    /// # Ok::<(), knightsat::Error>(())
    /// ```
    pub fn has_move(&self, from: Cell, to: Cell) -> bool {
        let (Some(from), Some(to)) = (self.free_site(from), self.free_site(to)) else { return false };
        from != to && self.is_move(from, to) && self.arcs().is_none_or(|arcs| arcs.joins(from, to))
    }

    /// The cells whose numbers are given as a start, an end, a clue or a played move, in the order
    /// of those numbers, which count from 1.
    pub fn given_numbers(&self) -> impl ExactSizeIterator<Item = (Cell, usize)> {
        self.pins.iter().map(|pin| (self.layout().cell(pin.site), pin.step + 1))
    }

    /// Reads a sum over this problem's cells and moves.
    pub(crate) fn expression(&self, text: &str) -> Result<Expression> {
        let is_open = |a, b| a != b && self.arcs().map_or_else(|| self.is_move(a, b), |arcs| arcs.joins(a, b));
        let is_move = |a: Site, b: Site| is_open(a, b) || self.geometry.walls().contains(&ordered((a, b)));
        requirement::Parser::new(&self.geometry, &is_move, self.arcs().is_some()).expression(text)
    }

    fn free_site(&self, cell: Cell) -> Option<Site> {
        self.layout().site(cell).filter(|&site| !self.is_hole(site))
    }

    pub(crate) fn geometry(&self) -> &Geometry {
        &self.geometry
    }

    pub(crate) fn layout(&self) -> &Layout {
        self.geometry.layout()
    }

    /// A cell of this problem as its user writes it: by its coordinates, as a chess square, or by its name
    /// in a graph's file.
    pub fn name(&self, cell: Cell) -> String {
        self.layout().site(cell).map_or_else(|| cell.to_string(), |site| self.cell(site).to_string())
    }

    /// A cell, for a message.
    pub(crate) fn cell(&self, site: Site) -> Name<'_> {
        self.layout().name_in(site, self.has_chess_names)
    }

    /// Sets whether messages, reasons and captions name a board's cells as chess squares. They do so
    /// by default if the problem was stated with one, by [`ProblemBuilder::set`] or in a model.
    ///
    /// ```
    /// use knightsat::{Cell, Problem};
    ///
    /// let problem = Problem::board(8, 8).build()?.chess_names(true);
    /// assert_eq!(problem.name(Cell::Square(4, 4)), "e4");
    /// # Ok::<(), knightsat::Error>(())
    /// ```
    #[must_use]
    pub fn chess_names(self, has_chess_names: bool) -> Self {
        Self { has_chess_names, ..self }
    }

    /// Some cells, for a message. A name may have commas of its own, unless it is a chess square.
    pub(crate) fn cell_list(&self, sites: &[Site]) -> String {
        let are_squares = sites.iter().all(|&site| matches!(self.cell(site), Name::Chess { .. }));
        sites.iter().map(|&site| self.cell(site)).join(if are_squares { ", " } else { "; " })
    }

    /// The title, if the problem has one.
    pub fn title(&self) -> Option<&str> {
        self.title.as_deref()
    }

    /// The number that this problem's users give to the first step: 1 in a puzzle or a magic tour, or else 0.
    pub(crate) fn first_step(&self) -> usize {
        usize::from(self.is_puzzle || self.magic().is_some())
    }

    pub(crate) fn is_puzzle(&self) -> bool {
        self.is_puzzle
    }

    /// The same problem, with its given steps as clues that count from 1.
    pub(crate) fn as_puzzle(&self) -> Self {
        Self { is_puzzle: true, ..self.clone() }
    }

    pub(crate) fn sites(&self) -> impl Iterator<Item = Site> {
        self.geometry.sites()
    }

    #[inline]
    pub(crate) fn is_hole(&self, site: Site) -> bool {
        self.geometry.is_hole(site)
    }

    #[inline(always)]
    pub(crate) fn is_move(&self, from: Site, to: Site) -> bool {
        self.geometry.is_move(from, to)
    }

    #[inline]
    pub(crate) fn for_each_neighbour(&self, site: Site, visit: impl FnMut(Site)) {
        self.geometry.for_each_neighbour(site, visit);
    }
}

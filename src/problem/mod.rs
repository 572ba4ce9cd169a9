//! What is asked and what is answered. Every other module builds on this one.

mod adjacency;
mod attempt;
mod budget;
mod builder;
mod clock;
mod engine;
mod error;
mod geometry;
mod goal;
pub(crate) mod keyword;
mod limit_text;
mod monitor;
mod numbering;
mod options;
mod outcome;
mod partial;
mod puzzle;
mod remainder;
mod rule;
mod shard;
mod weights;
mod words;

use std::{fmt, sync::Arc};

use itertools::Itertools;

pub(crate) use adjacency::{Adjacency, Vertex};
pub(crate) use attempt::{Attempt, answered};
pub(crate) use budget::{Budget, Meter};
pub use builder::ProblemBuilder;
pub(crate) use clock::{Clock, Work};
pub use engine::Engine;
pub use error::{Error, Limit};
pub(crate) use error::{Result, refuse, reject};
pub(crate) use geometry::{Board, Geometry, Layout, Name, Names, Site, Turn, Words, drawing};
pub use geometry::{Cell, Magic, Piece, Point, Shape, Symmetry};
pub(crate) use goal::Bound;
pub use goal::{Best, BoundKind, Goal, Record};
pub use monitor::{Monitor, Progress, Statistics};
pub use options::{AnswerInput, AtMostOne, Encoding, Options, ProofFormat};
pub use outcome::{Marks, Outcome, Reason, ReasonKind, Tour};
pub use puzzle::{Design, Difficulty, Puzzle};
pub(crate) use rule::{Pin, Rule};
pub use shard::Shard;
pub(crate) use weights::{Group, Weights};
pub(crate) use words::{by_name, bytes, one_line, plural, quoted};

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
    /// The pins of all rules, by step. They say how a tour is numbered.
    pins: Arc<[Pin]>,
    /// A single waypoint is no rule, since every tour visits it. Only a path that leaves cells out can miss it.
    lone_waypoint: Option<Site>,
    title: Option<Arc<str>>,
    is_reversible: bool,
    /// Its users speak of clues, and count steps from 1.
    is_puzzle: bool,
    has_chess_names: bool,
}

impl Problem {
    /// The number of cells that a tour visits.
    pub fn cell_count(&self) -> usize {
        self.geometry.cell_count()
    }

    /// Whether the last cell must be one move from the first.
    pub fn is_closed(&self) -> bool {
        self.closed
    }

    /// Whether a tour must visit this cell: it is on the board, and is no hole.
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

    /// The pins, by step.
    pub(crate) fn pins(&self) -> &[Pin] {
        &self.pins
    }

    pub(crate) fn pinned_at(&self, step: usize) -> Option<Site> {
        let index = self.pins.binary_search_by_key(&step, |pin| pin.step).ok()?;
        Some(self.pins[index].site)
    }

    pub(crate) fn rules(&self) -> &[Rule] {
        &self.rules
    }

    /// The first rule that an engine does not honour.
    pub(crate) fn rule_beyond(&self, honours: impl Fn(&Rule) -> bool) -> Option<&Rule> {
        self.rules.iter().find(|rule| !honours(rule))
    }

    /// The given first and last cells of an open tour. A closed tour has no ends.
    pub(crate) fn fixed_ends(&self) -> Vec<Site> {
        let ends = self.rules.iter().flat_map(|rule| if let Rule::Ends(ends) = rule { &ends[..] } else { &[] });
        ends.map(|end| end.site).collect()
    }

    /// How many ends of the tour are not given.
    pub(crate) fn free_end_count(&self) -> usize {
        if self.closed { 0 } else { 2 - self.fixed_ends().len() }
    }

    /// The cells that the tour visits in this order, if there are any.
    pub(crate) fn waypoints(&self) -> &[Site] {
        self.rules
            .iter()
            .find_map(|rule| if let Rule::Via(waypoints) = rule { Some(&waypoints[..]) } else { None })
            .unwrap_or_default()
    }

    /// Whether the tour starts at the first waypoint and ends at the last, with no other step given, as in Zip.
    pub(crate) fn runs_between_its_waypoints(&self) -> bool {
        let &[first, .., last] = self.waypoints() else { return false };
        self.pins[..] == [Pin { step: 0, site: first }, Pin { step: self.cell_count() - 1, site: last }]
    }

    pub(crate) fn symmetry(&self) -> Option<Symmetry> {
        self.rules.iter().find_map(|rule| if let Rule::Symmetry(symmetry) = rule { Some(*symmetry) } else { None })
    }

    pub(crate) fn magic(&self) -> Option<Magic> {
        self.rules.iter().find_map(|rule| if let Rule::Magic(lines) = rule { Some(*lines) } else { None })
    }

    /// The arcs, if the moves go one way. Only a graph has them, and its sites are its vertices.
    pub(crate) fn arcs(&self) -> Option<&Adjacency> {
        self.rules.iter().find_map(|rule| if let Rule::OneWay(arcs) = rule { Some(arcs) } else { None })
    }

    /// The same open problem from a given start. There must be no rules yet.
    pub(crate) fn starting_at(&self, site: Site) -> Self {
        debug_assert!(self.rules.is_empty() && !self.closed);
        let start = Pin { step: 0, site };
        Self { pins: [start].into(), rules: [Rule::Ends(vec![start])].into(), is_reversible: false, ..self.clone() }
    }
}

/// One line that says what the problem is.
impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.arcs() {
            Some(arcs) => write!(f, "directed {}, {}", self.layout(), plural(arcs.arc_count(), "arc"))?,
            None => write!(f, "{}", self.geometry)?,
        }
        f.write_str(if self.closed { ", closed" } else { ", open" })?;
        let is_end = |pin: &&Pin| pin.step == 0 || pin.step == self.cell_count() - 1;
        let played = self.pins.iter().filter(|pin| !is_end(pin)).count();
        if self.is_puzzle && (played > 0 || self.waypoints().is_empty()) {
            write!(f, ", {}", plural(self.pins.len(), "clue"))?;
        } else {
            for pin in self.pins.iter().filter(is_end) {
                write!(f, ", {} {}", if pin.step == 0 { "from" } else { "to" }, self.cell(pin.site))?;
            }
            if played > 0 {
                write!(f, ", {} played", plural(played, "move"))?;
            }
        }
        for rule in self.rules() {
            match rule {
                Rule::Origin(_) | Rule::Ends(_) | Rule::Stretch(_) | Rule::Clues(_) | Rule::OneWay(_) => {}
                Rule::Links(links) => write!(f, ", {}", plural(links.len(), "link"))?,
                Rule::Via(waypoints) => write!(f, ", {}", plural(waypoints.len(), "waypoint"))?,
                Rule::Symmetry(symmetry) => write!(f, ", {symmetry} symmetry")?,
                Rule::Magic(Magic::Both) => f.write_str(", magic rows and columns")?,
                Rule::Magic(Magic::Diagonals) => f.write_str(", magic rows, columns and diagonals")?,
                Rule::Magic(lines) => write!(f, ", magic {lines}")?,
                Rule::Uncrossed => f.write_str(", uncrossed")?,
            }
        }
        Ok(())
    }
}

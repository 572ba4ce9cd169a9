//! What is asked and what is answered. Every other module builds on this one.

mod adjacency;
mod budget;
mod builder;
mod error;
mod geometry;
mod monitor;
mod options;
mod outcome;
mod words;

use std::{fmt, sync::Arc};

use itertools::Itertools;

pub(crate) use adjacency::{Adjacency, Vertex};
pub(crate) use budget::{Budget, Meter};
pub use builder::ProblemBuilder;
pub use error::{Error, Limit};
pub(crate) use error::{Result, refuse, reject, unless_stuck};
pub(crate) use geometry::{Board, Geometry, Layout, Site};
pub use geometry::{Cell, Piece};
pub(crate) use monitor::Monitor;
pub use options::{AtMostOne, Encoding, Engine, Options};
pub(crate) use outcome::Method;
pub use outcome::{Outcome, Reason, ReasonKind, Tour};
pub(crate) use words::{bytes, one_line, plural, quoted};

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
    pins: Arc<[Pin]>,
    fixed_moves: Arc<[(Site, Site)]>,
    title: Option<Arc<str>>,
    first_step: usize,
}

/// A cell whose step, counted from 0, is given: a start, an end or a clue.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Pin {
    pub step: usize,
    pub site: Site,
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

    pub(crate) fn geometry(&self) -> &Geometry {
        &self.geometry
    }

    pub(crate) fn layout(&self) -> &Layout {
        self.geometry.layout()
    }

    pub(crate) fn cell(&self, site: Site) -> Cell {
        self.layout().cell(site)
    }

    pub(crate) fn title(&self) -> Option<&str> {
        self.title.as_deref()
    }

    /// The number that this problem's users give to the first step: 1 in a puzzle, or else 0.
    pub(crate) fn first_step(&self) -> usize {
        self.first_step
    }

    pub(crate) fn sites(&self) -> impl Iterator<Item = Site> {
        self.geometry.sites()
    }

    #[inline]
    pub(crate) fn is_hole(&self, site: Site) -> bool {
        self.geometry.is_hole(site)
    }

    #[inline]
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

    /// The pins that rule out tours. The lone pin of a closed tour only sets the numbering.
    pub(crate) fn binding_pins(&self) -> &[Pin] {
        if self.closed && self.pins.len() == 1 { &[] } else { &self.pins }
    }

    pub(crate) fn pinned_at(&self, step: usize) -> Option<Site> {
        let index = self.pins.binary_search_by_key(&step, |pin| pin.step).ok()?;
        Some(self.pins[index].site)
    }

    /// The given first and last cells of an open tour. A closed tour has no ends.
    pub(crate) fn fixed_ends(&self) -> Vec<Site> {
        self.pins.iter().filter(|pin| !self.closed && self.is_end(pin.step)).map(|pin| pin.site).collect()
    }

    fn is_end(&self, step: usize) -> bool {
        step == 0 || step == self.cell_count() - 1
    }

    /// Moves that every tour must use, each with its lower site first.
    pub(crate) fn fixed_moves(&self) -> &[(Site, Site)] {
        &self.fixed_moves
    }

    /// Whether the pins say more than ends and fixed moves can, so that an engine must count steps.
    pub(crate) fn has_inner_clues(&self) -> bool {
        match self.pins[..] {
            _ if !self.closed => self.pins.iter().any(|pin| !self.is_end(pin.step)),
            [] | [_] => false,
            [a, b] => b.step - a.step != 1 && b.step - a.step != self.cell_count() - 1,
            _ => true,
        }
    }

    /// Whether the reverse of a tour is the same tour. Pins set a direction, except on a closed
    /// tour where they read the same both ways.
    pub(crate) fn is_reversible(&self) -> bool {
        match self.pins[..] {
            [] => self.cell_count() > 1,
            [_] => self.closed,
            [a, b] => self.closed && 2 * (b.step - a.step) == self.cell_count(),
            _ => false,
        }
    }

    /// Rotates a closed order and turns any order so that it meets the pins, if it can.
    pub(crate) fn orient(&self, order: &mut [Site]) {
        for _ in 0..2 {
            if self.closed
                && let Some(pin) = self.pins.first()
                && let Some(at) = order.iter().position(|&site| site == pin.site)
            {
                order.rotate_left((at + order.len() - pin.step % order.len()) % order.len());
            }
            if self.pins.iter().all(|pin| order.get(pin.step) == Some(&pin.site)) {
                return;
            }
            order.reverse();
        }
    }

    /// The other direction of a reversible tour.
    pub(crate) fn reversed(&self, order: &[Site]) -> Vec<Site> {
        let mut reverse = order.to_vec();
        reverse[usize::from(self.closed)..].reverse();
        self.orient(&mut reverse);
        reverse
    }

    /// One numbering for all that count as the same tour.
    pub(crate) fn normal_numbering(&self, order: &[Site]) -> Vec<Site> {
        let mut order = order.to_vec();
        if self.closed && self.pins.is_empty() {
            let least = order.iter().position_min().unwrap_or(0);
            order.rotate_left(least);
        }
        if self.is_reversible() { self.reversed(&order).min(order) } else { order }
    }

    /// The same problem from a given start. There must be no pins yet.
    pub(crate) fn starting_at(&self, site: Site) -> Self {
        debug_assert!(self.pins.is_empty());
        Self { pins: [Pin { step: 0, site }].into(), ..self.clone() }
    }
}

/// One line that says what the problem is.
impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}, {}", self.geometry, if self.closed { "closed" } else { "open" })?;
        if self.first_step == 1 {
            write!(f, ", {}", plural(self.pins.len(), "clue"))?;
        } else {
            for pin in self.pins() {
                write!(f, ", {} {}", if pin.step == 0 { "from" } else { "to" }, self.cell(pin.site))?;
            }
        }
        if !self.fixed_moves.is_empty() {
            write!(f, ", {}", plural(self.fixed_moves.len(), "fixed edge"))?;
        }
        Ok(())
    }
}

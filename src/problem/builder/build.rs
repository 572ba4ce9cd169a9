//! Validates a stated problem, and refuses one that makes no sense.

use std::collections::HashSet;

use itertools::Itertools;

use super::ProblemBuilder;
use crate::{
    problem::{
        Adjacency, Board, Cell, Geometry, Layout, Name, Pin, Problem, Shape, Site,
        geometry::{Solid, Space},
    },
    runtime::{Result, plural, refuse},
};

impl ProblemBuilder {
    /// Validates the problem.
    ///
    /// # Errors
    ///
    /// [`Error::Input`](crate::Error::Input) for an empty or oversized problem, a cell off the
    /// board or on a hole, a clue that is repeated or out of range, a link, a wall or a played move
    /// that is no move, a requirement that cannot be read, or a rule that has no meaning on this shape.
    pub fn build(self) -> Result<Problem> {
        self.layout.check_size()?;
        let geometry = self.geometry()?.with_positions(self.positions.clone());
        if geometry.cell_count() == 0 {
            refuse!("every {} is a hole", if self.layout.is_board() { "cell of the board" } else { "vertex" });
        }
        if let Some(&again) = self.begin.iter().duplicates().next() {
            refuse!("{} is played twice, and a tour visits it once", self.name(self.site("the played cell", again)?));
        }
        let (mandatory, stated) = self.sums(&geometry)?;
        let is_full = mandatory.is_none();
        let turned = self.turned_pins(&geometry).filter(|_| is_full);
        let pins = turned.map_or_else(|| self.pins(&geometry, self.clues.iter().copied(), is_full), Ok)?;
        let end = self.end.map(|cell| self.free_site(&geometry, "the end", cell)).transpose()?;
        let cells = geometry.cell_count();
        let is_end_numbered = self.clues.iter().any(|clue| clue.1 == cells)
            || self.begin.len() == cells
            || (cells == 1 && self.start.is_some());
        let has_chess_names = self.has_chess_names || stated.has_chess_names;
        let (geometry, rules) = self.rules(geometry, &pins, stated.requirements)?;
        let numbers = self.clues.iter().map(|clue| clue.1).chain(self.start.map(|_| 1));
        let given: HashSet<_> = numbers.filter(|&number| number <= self.begin.len()).collect();
        let problem = Problem {
            geometry: geometry.into(),
            closed: self.closed,
            rules: rules.into(),
            pins: pins.into(),
            is_played_given: (1..=self.begin.len()).map(|number| given.contains(&number)).collect(),
            end,
            is_end_numbered,
            mandatory: mandatory.map(Into::into),
            title: self.title.as_deref().map(Into::into),
            is_reversible: false,
            is_puzzle: self.is_puzzle,
            has_chess_names,
        };
        Ok(problem.with_its_direction())
    }

    fn geometry(&self) -> Result<Geometry> {
        let space = self.space()?;
        let holes = self.holes.iter().map(|&hole| self.site("the hole", hole).map(|site| site as usize));
        Ok(Geometry::new(self.layout.clone(), space, holes.chain(self.hole_sites.ones().map(Ok)).try_collect()?))
    }

    fn space(&self) -> Result<Space> {
        match self.layout {
            Layout::Board { rows, cols } => {
                Board::new(rows as u32, cols as u32, self.shape, self.piece.clone()).map(Space::Board)
            }
            _ if self.shape != Shape::Flat => {
                refuse!("the {} cannot have the shape {}: that needs rows and columns alone", self.layout, self.shape)
            }
            Layout::Box { ref sides } => Solid::new(sides, self.piece.clone().unwrap_or_default()).map(Space::Solid),
            Layout::Graph { .. } if self.piece.is_some() => refuse!("a graph has no piece: its edges are the moves"),
            Layout::Graph { vertices, .. } => {
                let counted = Layout::of_vertices(vertices);
                let end = |vertex| {
                    counted
                        .site(Cell::Vertex(vertex))
                        .map_or_else(|| refuse!("the vertex {vertex} is off the {counted}"), Ok)
                };
                let edges: Result<Vec<_>> = self.edges.iter().map(|&(a, b)| Ok((end(a)?, end(b)?))).collect();
                Ok(Space::Graph(Adjacency::from_edges(vertices, edges?).into()))
            }
        }
    }

    fn site(&self, role: &str, cell: Cell) -> Result<Site> {
        self.layout.site(cell).map_or_else(|| refuse!("{role} {cell} is off the {}", self.layout), Ok)
    }

    pub(super) fn free_site(&self, geometry: &Geometry, role: &str, cell: Cell) -> Result<Site> {
        match self.site(role, cell)? {
            site if geometry.is_hole(site) => refuse!("{role} {} is on a hole", self.name(site)),
            site => Ok(site),
        }
    }

    /// The pins with the first clue as the last step, if it may be that and a move leads there.
    fn turned_pins(&self, geometry: &Geometry) -> Option<Vec<Pin>> {
        let (tour, others) = self.clues.split_at(self.turnable_clues);
        let [first, second, .., last] = tour else { return None };
        let [from, via, to] = [last, first, second].map(|&(cell, _)| self.layout.site(cell));
        // A round trip fits both ways, but these rules hold for only one numbering of it.
        let keeps_its_start = geometry.is_move(via?, to?) && (self.magic.is_some() || !self.via.is_empty());
        if keeps_its_start || !geometry.is_move(from?, via?) {
            return None;
        }
        let turned = tour[1..].iter().chain([first]).map(|&(cell, _)| cell).zip(1..);
        self.pins(geometry, turned.chain(others.iter().copied()), true).ok()
    }

    /// The end is a pin only if the tour `is_full`, since its step is not known otherwise.
    fn pins(&self, geometry: &Geometry, clues: impl Iterator<Item = (Cell, usize)>, is_full: bool) -> Result<Vec<Pin>> {
        let cells = geometry.cell_count();
        let ends =
            [("the start", self.start, 1), ("the end", self.end.filter(|_| is_full || self.start == self.end), cells)];
        let ends = ends.into_iter().filter_map(|(role, cell, number)| Some((role, cell?, number)));
        let clues = clues.map(|(cell, number)| ("the clue at", cell, number));
        let played = self.begin.iter().zip(1..).map(|(&cell, number)| ("the played cell", cell, number));
        let mut pins = Vec::new();
        for (role, cell, number) in ends.chain(clues).chain(played) {
            if !(1..=cells).contains(&number) {
                let cell = self.layout.site(cell).map_or(Name::Cell(cell), |site| self.name(site));
                refuse!("{role} {cell} is {number}, but the tour has {}", plural(cells, "cell"));
            }
            pins.push((Pin { step: number - 1, site: self.free_site(geometry, role, cell)? }, role));
        }
        pins.sort_by_key(|(pin, _)| *pin);
        pins.dedup_by_key(|(pin, _)| *pin);
        let name = |&(pin, role): &(Pin, &str)| format!("{role} {}", self.name(pin.site));
        if let Some((a, b)) = pins.iter().tuple_windows().find(|(a, b)| a.0.step == b.0.step) {
            refuse!("{} and {} both take number {} of the tour", name(a), name(b), a.0.step + 1);
        }
        let by_site = pins.iter().sorted_by_key(|(pin, _)| pin.site);
        if let Some((a, b)) = by_site.tuple_windows().find(|(a, b)| a.0.site == b.0.site) {
            let is_round_trip = self.start.is_some() && self.start == self.end;
            let hint = if is_round_trip { "; for a round trip, ask for a closed tour and give no end" } else { "" };
            refuse!("{} and {} are one cell, which a tour visits once{hint}", name(a), name(b));
        }
        Ok(pins.into_iter().map(|(pin, _)| pin).collect())
    }
}

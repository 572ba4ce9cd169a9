//! Stating a problem, and refusing one that makes no sense.

use fixedbitset::FixedBitSet;
use itertools::Itertools;

use super::{
    Adjacency, Board, Cell, Geometry, Layout, Piece, Pin, Problem, Result, Rule, Shape, Site,
    geometry::{Solid, Space},
    plural, refuse,
};

/// A problem being stated. [`build`](Self::build) validates it.
#[derive(Clone, Debug)]
#[must_use]
pub struct ProblemBuilder {
    layout: Layout,
    edges: Vec<(usize, usize)>,
    shape: Shape,
    piece: Option<Piece>,
    closed: bool,
    start: Option<Cell>,
    end: Option<Cell>,
    holes: Vec<Cell>,
    /// The holes of a grid, which may be millions.
    hole_sites: FixedBitSet,
    clues: Vec<(Cell, usize)>,
    links: Vec<(Cell, Cell)>,
    title: Option<String>,
    reading: String,
    is_puzzle: bool,
}

impl Problem {
    /// Begins an open knight's tour of a full board, which may have up to 10⁹ squares.
    pub fn board(rows: usize, cols: usize) -> ProblemBuilder {
        ProblemBuilder::new(Layout::Board { rows, cols }, Vec::new())
    }

    /// Begins an open knight's tour of a box with up to eight sides. [`Cell::at`] names its cells.
    pub fn cuboid(sides: &[usize]) -> ProblemBuilder {
        ProblemBuilder::new(Layout::of_sides(sides), Vec::new())
    }

    /// Begins an open knight's tour of a size such as `5x6`, which has five rows, `8` or `4x4x4`.
    ///
    /// # Errors
    ///
    /// [`Error::Input`](crate::Error::Input) if the text is no size, or the board is empty or too large.
    pub fn of_size(size: &str) -> Result<ProblemBuilder> {
        let layout = Layout::parse_size(size)?;
        layout.check_size().map(|()| ProblemBuilder::new(layout, Vec::new()))
    }

    /// Begins an open tour of an undirected graph with up to 10⁷ vertices, numbered from 1.
    /// Repeated edges and loops are ignored.
    pub fn graph(vertices: usize, edges: impl IntoIterator<Item = (usize, usize)>) -> ProblemBuilder {
        ProblemBuilder::new(Layout::of_vertices(vertices), edges.into_iter().collect())
    }
}

impl ProblemBuilder {
    fn new(layout: Layout, edges: Vec<(usize, usize)>) -> Self {
        Self {
            layout,
            edges,
            shape: Shape::Flat,
            piece: None,
            closed: false,
            start: None,
            end: None,
            holes: Vec::new(),
            hole_sites: FixedBitSet::new(),
            clues: Vec::new(),
            links: Vec::new(),
            title: None,
            reading: String::new(),
            is_puzzle: false,
        }
    }

    /// Sets how the cells of a board with rows and columns fit together.
    pub fn shape(self, shape: Shape) -> Self {
        Self { shape, ..self }
    }

    /// Sets the piece that moves on the board.
    pub fn piece(self, piece: Piece) -> Self {
        Self { piece: Some(piece), ..self }
    }

    /// Sets whether the last cell must be one move from the first.
    pub fn closed(self, closed: bool) -> Self {
        Self { closed, ..self }
    }

    /// Sets the first cell. On a closed tour this only says where the numbering begins.
    pub fn start(self, cell: impl Into<Cell>) -> Self {
        Self { start: Some(cell.into()), ..self }
    }

    /// Sets the last cell.
    pub fn end(self, cell: impl Into<Cell>) -> Self {
        Self { end: Some(cell.into()), ..self }
    }

    /// Removes a cell from the board.
    pub fn hole(mut self, cell: impl Into<Cell>) -> Self {
        self.holes.push(cell.into());
        self
    }

    /// Gives a cell its number in the tour. Clues count from 1.
    pub fn clue(mut self, cell: impl Into<Cell>, number: usize) -> Self {
        self.clues.push((cell.into(), number));
        self.puzzle()
    }

    pub(crate) fn link(mut self, a: impl Into<Cell>, b: impl Into<Cell>) -> Self {
        self.links.push((a.into(), b.into()));
        self
    }

    /// How the text of the problem was understood, where it could have been meant otherwise.
    pub fn reading(&self) -> Option<&str> {
        Some(self.reading.as_str()).filter(|reading| !reading.is_empty())
    }

    pub(crate) fn read_as(self, reading: String) -> Self {
        Self { reading, ..self }
    }

    pub(crate) fn hole_sites(self, hole_sites: FixedBitSet) -> Self {
        Self { hole_sites, ..self }
    }

    /// Sets the text that heads pictures and DIMACS files.
    pub fn title(self, title: impl Into<String>) -> Self {
        Self { title: Some(title.into()), ..self }
    }

    /// Numbers the steps from 1.
    pub(crate) fn puzzle(self) -> Self {
        Self { is_puzzle: true, ..self }
    }

    /// Reads a cell of this problem: coordinates such as `ROW,COL`, a chess square such as `a1`, or a vertex.
    ///
    /// # Errors
    ///
    /// [`Error::Input`](crate::Error::Input) if the text names no cell.
    pub fn parse_cell(&self, text: &str) -> Result<Cell> {
        self.layout.check_size()?;
        self.layout.parse_cell(text)
    }

    /// Reads cells with spaces, dashes or arrows between them, such as `a1-b3`.
    ///
    /// # Errors
    ///
    /// As for [`parse_cell`](Self::parse_cell).
    pub fn parse_cells(&self, text: &str) -> Result<Vec<Cell>> {
        self.layout.check_size()?;
        self.layout.parse_cells(text)
    }

    pub(crate) fn layout(&self) -> &Layout {
        &self.layout
    }

    /// Validates the problem.
    ///
    /// # Errors
    ///
    /// [`Error::Input`](crate::Error::Input) for an empty or oversized problem, a cell off the
    /// board or on a hole, or a clue that is repeated or out of range.
    pub fn build(self) -> Result<Problem> {
        self.layout.check_size()?;
        let mut problem = Problem {
            geometry: self.geometry()?.into(),
            closed: self.closed,
            pins: [].into(),
            rules: [].into(),
            title: self.title.as_deref().map(Into::into),
            is_puzzle: self.is_puzzle,
        };
        if problem.cell_count() == 0 {
            refuse!("every cell of the board is a hole");
        }
        problem.pins = self.pins(&problem)?.into();
        let mut rules = Rule::of_pins(&problem.pins, problem.cell_count(), self.closed);
        rules.extend(Some(self.links(&problem)?).filter(|links| !links.is_empty()).map(Rule::Links));
        problem.rules = rules.into();
        Ok(problem)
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
            Layout::Graph { .. } if !self.holes.is_empty() => {
                refuse!("a graph has no holes: leave the vertex out of it")
            }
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

    fn free_site(&self, problem: &Problem, role: &str, cell: Cell) -> Result<Site> {
        match self.site(role, cell)? {
            site if problem.is_hole(site) => refuse!("{role} {cell} is on a hole"),
            site => Ok(site),
        }
    }

    fn pins(&self, problem: &Problem) -> Result<Vec<Pin>> {
        let cells = problem.cell_count();
        let ends = [("the start", self.start, 1), ("the end", self.end, cells)];
        let ends = ends.into_iter().filter_map(|(role, cell, number)| Some((role, cell?, number)));
        let clues = self.clues.iter().map(|&(cell, number)| ("the clue at", cell, number));
        let mut pins = Vec::new();
        for (role, cell, number) in ends.chain(clues) {
            if !(1..=cells).contains(&number) {
                refuse!("{role} {cell} is {number}, but the tour has {}", plural(cells, "cell"));
            }
            pins.push((Pin { step: number - 1, site: self.free_site(problem, role, cell)? }, role));
        }
        pins.sort_by_key(|(pin, _)| *pin);
        pins.dedup_by_key(|(pin, _)| *pin);
        let name = |&(pin, role): &(Pin, &str)| format!("{role} {}", problem.cell(pin.site));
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

    fn links(&self, problem: &Problem) -> Result<Vec<(Site, Site)>> {
        let mut moves = Vec::new();
        for &(from, to) in &self.links {
            let end = |cell| self.free_site(problem, "the fixed edge's end", cell);
            let (a, b) = (end(from)?, end(to)?);
            if !problem.is_move(a, b) {
                refuse!("the fixed edge from {from} to {to} is not among the edges");
            }
            moves.push((a.min(b), a.max(b)));
        }
        Ok(moves.into_iter().sorted().dedup().collect())
    }
}

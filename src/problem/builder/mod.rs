//! Stating a problem.

mod build;
mod rules;

use std::{collections::HashMap, sync::Arc};

use fixedbitset::FixedBitSet;

use super::{Cell, Layout, Magic, Move, Name, Names, Piece, Position, Problem, Shape, Site, Symmetry, Words};
use crate::runtime::{Result, refuse};

/// A problem being stated. [`build`](Self::build) validates it.
#[derive(Clone, Debug)]
#[must_use]
pub struct ProblemBuilder {
    layout: Layout,
    edges: Vec<(usize, usize)>,
    positions: Arc<[Position]>,
    shape: Shape,
    piece: Option<Piece>,
    closed: bool,
    start: Option<Cell>,
    end: Option<Cell>,
    holes: Vec<Cell>,
    /// The holes of a grid, which may be millions.
    hole_sites: FixedBitSet,
    clues: Vec<(Cell, usize)>,
    /// How many of the clues are a whole tour whose first cell may be meant as its last.
    turnable_clues: usize,
    begin: Vec<Cell>,
    links: Vec<(Cell, Cell)>,
    walls: Vec<(Cell, Cell)>,
    via: Vec<Cell>,
    /// The waypoints that a grid's numbers give. They include the start and the end.
    numbered_waypoints: Vec<Cell>,
    symmetry: Option<Symmetry>,
    magic: Option<Magic>,
    is_uncrossed: bool,
    /// Texts are read when the problem is built, since only then are its cells and moves known.
    requirements: Vec<String>,
    optional_cells: Vec<String>,
    optional: Vec<Cell>,
    is_directed: bool,
    title: Option<String>,
    reading: String,
    is_puzzle: bool,
    has_chess_names: bool,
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

    /// [`graph`](Self::graph) with arcs, along which a tour moves from the first vertex to the second.
    pub fn digraph(vertices: usize, arcs: impl IntoIterator<Item = (usize, usize)>) -> ProblemBuilder {
        ProblemBuilder { is_directed: true, ..Self::graph(vertices, arcs) }
    }
}

impl ProblemBuilder {
    fn new(layout: Layout, edges: Vec<(usize, usize)>) -> Self {
        Self {
            layout,
            edges,
            positions: Arc::default(),
            shape: Shape::Flat,
            piece: None,
            closed: false,
            start: None,
            end: None,
            holes: Vec::new(),
            hole_sites: FixedBitSet::new(),
            clues: Vec::new(),
            turnable_clues: 0,
            begin: Vec::new(),
            links: Vec::new(),
            walls: Vec::new(),
            via: Vec::new(),
            numbered_waypoints: Vec::new(),
            symmetry: None,
            magic: None,
            is_uncrossed: false,
            requirements: Vec::new(),
            optional_cells: Vec::new(),
            optional: Vec::new(),
            is_directed: false,
            title: None,
            reading: String::new(),
            is_puzzle: false,
            has_chess_names: false,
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

    /// Removes a cell from the board, or a vertex from the graph.
    pub fn hole(mut self, cell: impl Into<Cell>) -> Self {
        self.holes.push(cell.into());
        self
    }

    /// Gives a cell its number in the tour. Clues count from 1.
    pub fn clue(mut self, cell: impl Into<Cell>, number: usize) -> Self {
        self.clues.push((cell.into(), number));
        self.puzzle()
    }

    /// Sets the first cells of the tour, as played so far.
    pub fn begin(self, cells: impl IntoIterator<Item = impl Into<Cell>>) -> Self {
        Self { begin: cells.into_iter().map(Into::into).collect(), ..self }
    }

    /// Makes the tour use a move: either way round, or in a directed graph from `a` to `b`.
    pub fn link(mut self, a: impl Into<Cell>, b: impl Into<Cell>) -> Self {
        self.links.push((a.into(), b.into()));
        self
    }

    /// Takes a move away: both ways, or in a directed graph from `a` to `b`.
    pub fn wall(mut self, a: impl Into<Cell>, b: impl Into<Cell>) -> Self {
        self.walls.push((a.into(), b.into()));
        self
    }

    /// Adds a waypoint. The tour visits the waypoints in the order in which they are added.
    pub fn via(mut self, cell: impl Into<Cell>) -> Self {
        self.via.push(cell.into());
        self
    }

    /// Asks for a tour whose set of moves has this symmetry.
    pub fn symmetry(self, symmetry: Symmetry) -> Self {
        Self { symmetry: Some(symmetry), ..self }
    }

    /// Asks for equal sums in these lines of the order matrix.
    pub fn magic(self, lines: Magic) -> Self {
        Self { magic: Some(lines), ..self }
    }

    /// Sets whether no two moves may cross.
    pub fn uncrossed(self, is_uncrossed: bool) -> Self {
        Self { is_uncrossed, ..self }
    }

    /// Adds a requirement: two sums, compared by `<=`, `=` or `>=`. [`build`](Self::build) reads it.
    ///
    /// A sum's terms are whole numbers and counts, which may have a factor. The counts are `visit`, `end`,
    /// `inside`, `border`, `acute`, `right`, `obtuse`, `straight` and `turn` of some
    /// [cells](Self::optional_cells), `move(A-B …)` and `crossings`.
    ///
    /// ```
    /// use knightsat::{Options, Problem, count};
    ///
    /// let problem = Problem::board(6, 6).closed(true).require("straight(*) >= 5").build()?;
    /// assert_eq!(count(&problem, &Options::default())?.to_u128(), Some(0));
    /// # Ok::<(), knightsat::Error>(())
    /// ```
    pub fn require(mut self, requirement: impl Into<String>) -> Self {
        self.requirements.push(requirement.into());
        self
    }

    /// Lets the tour leave a cell out. Ends, clues and waypoints are visited all the same.
    pub fn optional(mut self, cell: impl Into<Cell>) -> Self {
        self.optional.push(cell.into());
        self
    }

    /// Makes cells [optional](Self::optional): `*` for all, or cells and rectangles such as `a1:d4` with spaces
    /// between them. [`build`](Self::build) reads the text.
    ///
    /// ```
    /// use knightsat::{Options, Problem, count};
    ///
    /// let walks = Problem::board(3, 3).piece("wazir".parse()?).start((0, 0)).end((2, 2)).optional_cells("*");
    /// assert_eq!(count(&walks.build()?, &Options::default())?.to_u128(), Some(12));
    /// # Ok::<(), knightsat::Error>(())
    /// ```
    pub fn optional_cells(mut self, cells: impl Into<String>) -> Self {
        self.optional_cells.push(cells.into());
        self
    }

    /// Takes the ends, the clues, the waypoints, the walls and the links of a puzzle in place of its own.
    pub(crate) fn numbered_as(self, puzzle: &Problem) -> Self {
        let cell = |site| puzzle.layout().cell(site);
        let moves = |moves: &[Move]| moves.iter().map(|&(a, b)| (cell(a), cell(b))).collect();
        // A directed graph keeps its own, which have a direction.
        let chosen = (!self.is_directed).then(|| (moves(puzzle.geometry().walls()), moves(&puzzle.links())));
        let (walls, links) = chosen.unwrap_or_else(|| (self.walls.clone(), self.links.clone()));
        Self {
            walls,
            links,
            start: None,
            end: puzzle.end.map(cell),
            clues: puzzle.pins().iter().map(|pin| (cell(pin.site), pin.step + 1)).collect(),
            turnable_clues: 0,
            begin: Vec::new(),
            via: puzzle.waypoints().iter().map(|&site| cell(site)).collect(),
            numbered_waypoints: Vec::new(),
            ..self.puzzle()
        }
    }

    /// Says that the clues so far are a whole tour in order, and that the first may be meant as the last.
    pub(crate) fn first_clue_may_be_last(self) -> Self {
        Self { turnable_clues: self.clues.len(), ..self }
    }

    /// Keeps of the clues only their order, from the start to the end.
    pub(crate) fn clues_as_waypoints(mut self) -> Result<Self> {
        self.clues.sort_by_key(|&(_, number)| number);
        self.via = self.clues.drain(..).map(|(cell, _)| cell).collect();
        self.numbered_waypoints = self.via.clone();
        match self.via[..] {
            [first, .., last] => Ok(self.start(first).end(last)),
            _ => refuse!("waypoints need a grid with at least two numbers: the start and the end"),
        }
    }

    /// How the text of the problem was understood, where it could have been meant otherwise.
    pub fn reading(&self) -> Option<&str> {
        Some(self.reading.as_str()).filter(|reading| !reading.is_empty())
    }

    pub(crate) fn read_as(self, reading: String) -> Self {
        Self { reading, ..self }
    }

    /// Gives a graph's vertices the names by which they are read and written. A [`Cell::Vertex`] stays a
    /// position from 1.
    ///
    /// ```
    /// use knightsat::{Cell, Problem};
    ///
    /// let trip = Problem::digraph(2, [(1, 2)]).vertex_names(["Oslo", "Rome"])?.set("end", "Rome")?.build()?;
    /// assert_eq!(trip.name(Cell::Vertex(1)), "Oslo");
    /// assert!(Problem::graph(2, []).vertex_names(["Oslo", "Oslo"]).is_err());
    /// # Ok::<(), knightsat::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::Input`](crate::Error::Input) unless this is a graph, and each vertex gets a name of its own.
    pub fn vertex_names(self, names: impl IntoIterator<Item = impl Into<String>>) -> Result<Self> {
        self.layout.check_size()?;
        let words: Vec<String> = names.into_iter().map(Into::into).collect();
        let sites: HashMap<_, _> = words.iter().cloned().zip(0..).collect();
        if self.layout.is_board() || words.len() != self.layout.site_count() || sites.len() != words.len() {
            refuse!("the names do not fit the {}: each vertex of a graph needs one of its own", self.layout);
        }
        Ok(self.names(Names::Words(Words { words, sites }.into())))
    }

    /// Says where pictures show each vertex of a graph, in order: an x and a y in any unit, with y upwards.
    ///
    /// # Errors
    ///
    /// [`Error::Input`](crate::Error::Input) unless this is a graph, and each vertex gets a finite position.
    pub fn vertex_positions(self, positions: impl IntoIterator<Item = [f64; 2]>) -> Result<Self> {
        let positions: Arc<[Position]> = positions.into_iter().collect();
        let are_finite = positions.as_flattened().iter().all(|coordinate| coordinate.is_finite());
        if self.layout.is_board() || positions.len() != self.layout.site_count() || !are_finite {
            refuse!("the positions do not fit the {}: each vertex of a graph needs two finite numbers", self.layout);
        }
        Ok(Self { positions, ..self })
    }

    /// Takes the positions that a file gives, if it gives one to every vertex.
    pub(crate) fn placed(self, positions: impl IntoIterator<Item = Option<Position>>) -> Self {
        let is_finite = |position: &Position| position.iter().all(|coordinate| coordinate.is_finite());
        let all: Option<_> = positions.into_iter().map(|position| position.filter(is_finite)).collect();
        Self { positions: all.unwrap_or_default(), ..self }
    }

    /// The length of each side of the board or the box. A graph has none.
    pub fn sides(&self) -> Vec<usize> {
        self.layout.sides()
    }

    /// Names a graph's vertices. Its edges stay positions from 1.
    pub(crate) fn names(self, names: Names) -> Self {
        Self { layout: Layout::Graph { vertices: self.layout.site_count(), names }, ..self }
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

    /// Notes how the user wrote some cells, so that messages can write them alike.
    pub(crate) fn spelled_as(self, cells: &str) -> Self {
        // On a board, only a chess square has letters.
        let is_chess = self.layout.has_chess_names() && cells.contains(|c: char| c.is_ascii_alphabetic());
        Self { has_chess_names: self.has_chess_names || is_chess, ..self }
    }

    /// A cell, for a message.
    fn name(&self, site: Site) -> Name<'_> {
        self.layout.name_in(site, self.has_chess_names)
    }

    pub(crate) fn layout(&self) -> &Layout {
        &self.layout
    }
}

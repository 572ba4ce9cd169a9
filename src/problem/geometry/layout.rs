//! How cells are named outside, and numbered inside.

use std::{fmt, sync::Arc};

use itertools::Itertools;

use super::{Cell, MOST_AXES, Names, Point, Words, chess};
use crate::runtime::{Result, one_line, quoted, refuse};

const MOST_SQUARES: usize = 1_000_000_000;
const MOST_VERTICES: usize = 10_000_000;

/// A cell's number: its place in reading order, holes included, or a vertex's place from 0.
pub(crate) type Site = u32;

/// The extent of a problem, which is all it takes to turn cells into sites and back.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Layout {
    Board {
        rows: usize,
        cols: usize,
    },
    /// The last two sides are the rows and the columns of a layer.
    Box {
        sides: Arc<[usize]>,
    },
    Graph {
        vertices: usize,
        names: Names,
    },
}

/// A cell as its user writes it.
#[derive(Clone, Copy)]
pub(crate) enum Name<'a> {
    Cell(Cell),
    Chess { file: chess::File, rank: usize },
    Word(&'a str),
}

impl Layout {
    pub fn of_sides(sides: &[usize]) -> Self {
        match *sides {
            [rows, cols] => Self::Board { rows, cols },
            _ => Self::Box { sides: sides.into() },
        }
    }

    pub fn of_vertices(vertices: usize) -> Self {
        Self::Graph { vertices, names: Names::Counted }
    }

    /// Refuses an empty or oversized problem, before anything is allocated for it.
    pub fn check_size(&self) -> Result<()> {
        let sides = self.sides();
        match *self {
            Self::Graph { vertices: 0, .. } => refuse!("the graph has no vertices"),
            Self::Graph { vertices, .. } if vertices > MOST_VERTICES => {
                refuse!("a graph of {vertices} vertices is too large: the limit is {MOST_VERTICES}")
            }
            Self::Graph { .. } => Ok(()),
            _ if !(2..=MOST_AXES).contains(&sides.len()) => {
                refuse!("a board has 2 to {MOST_AXES} sides, not {}", sides.len())
            }
            _ if sides.contains(&0) => refuse!("the {self} has no cells: each side must be at least 1"),
            _ if sides.into_iter().fold(1, usize::saturating_mul) > MOST_SQUARES => {
                refuse!("the {self} is too large: the limit is {MOST_SQUARES} squares")
            }
            _ => Ok(()),
        }
    }

    /// Reads `ROWSxCOLS`, more sides for a box, or one side of a square.
    pub fn parse_size(text: &str) -> Result<Self> {
        let side = |part: &str| {
            let digits = part.trim();
            if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
                refuse!("{} is not a size: write ROWSxCOLS, such as 8x8", quoted(text));
            }
            digits.parse().or_else(|_| refuse!("the size {} is too large", quoted(text)))
        };
        Ok(match text.split(['x', 'X', '×']).map(side).collect::<Result<Vec<_>>>()?[..] {
            [side] => Self::of_sides(&[side, side]),
            ref sides => Self::of_sides(sides),
        })
    }

    /// Reads coordinates or a chess square on a board, and a vertex's name in a graph.
    pub fn parse_cell(&self, text: &str) -> Result<Cell> {
        let text = text.trim();
        let coordinates = || text.split(',').map(|part| part.trim().parse().ok()).collect::<Option<Vec<usize>>>();
        match *self {
            Self::Graph { names: Names::Words(ref words), .. } => match words.sites.get(text) {
                Some(&site) => Ok(self.cell(site)),
                None => refuse!("the graph has no vertex {}", quoted(text)),
            },
            Self::Graph { .. } => {
                text.parse().map(Cell::Vertex).or_else(|_| refuse!("{} is not a vertex number", quoted(text)))
            }
            Self::Box { ref sides } => match coordinates().filter(|coordinates| coordinates.len() == sides.len()) {
                Some(coordinates) => Cell::at(&coordinates),
                None => refuse!(
                    "{} is not a cell of the {self}: write {} numbers, such as {}",
                    quoted(text),
                    sides.len(),
                    self.cell(0)
                ),
            },
            Self::Board { rows, cols } => match (coordinates().as_deref(), chess::square(text)) {
                (Some(&[row, col]), _) => Ok(Cell::Square(row, col)),
                (_, Some((col, rank))) if col < cols && (1..=rows).contains(&rank) => {
                    Ok(Cell::Square(rows - rank, col))
                }
                (_, Some(_)) => refuse!("{text} is off the {self}"),
                _ => refuse!("{} is not a cell: write ROW,COL from 0,0, or a chess square such as a1", quoted(text)),
            },
        }
    }

    /// The rows and columns of the order matrix. A box's layers follow one another, and a graph's
    /// matrix is one row.
    pub fn matrix_size(&self) -> (usize, usize) {
        match *self {
            Self::Board { rows, cols } => (rows, cols),
            Self::Box { ref sides } => (sides[..sides.len() - 1].iter().product(), sides[sides.len() - 1]),
            Self::Graph { vertices, .. } => (1, vertices),
        }
    }

    /// Whether the cells have coordinates, as a graph's do not.
    pub fn is_board(&self) -> bool {
        !matches!(self, Self::Graph { .. })
    }

    /// The names of the vertices, if they are not all numbers.
    pub fn words(&self) -> Option<&Words> {
        if let Self::Graph { names: Names::Words(words), .. } = self { Some(words) } else { None }
    }

    /// The word for one cell, and for several.
    pub fn nouns(&self) -> (&'static str, &'static str) {
        if self.is_board() { ("cell", "cells") } else { ("vertex", "vertices") }
    }

    /// The length of each axis. A graph has none.
    pub fn sides(&self) -> Vec<usize> {
        match self {
            &Self::Board { rows, cols } => vec![rows, cols],
            Self::Box { sides } => sides.to_vec(),
            Self::Graph { .. } => Vec::new(),
        }
    }

    /// Gives each cell's coordinate on one axis.
    pub fn coordinate(&self, axis: usize) -> impl Fn(Site) -> u32 + use<> {
        let sides = self.sides();
        let (stride, side) = (sides[axis + 1..].iter().product::<usize>() as u32, sides[axis] as u32);
        move |site| site / stride % side
    }

    pub fn site_count(&self) -> usize {
        let (rows, cols) = self.matrix_size();
        rows * cols
    }

    pub fn site(&self, cell: Cell) -> Option<Site> {
        let site = match (self, cell) {
            (&Self::Board { rows, cols }, Cell::Square(row, col)) if row < rows && col < cols => row * cols + col,
            (Self::Box { sides }, Cell::Point(point)) if point.coordinates().len() == sides.len() => {
                let mut axes = point.coordinates().zip(sides.iter());
                axes.try_fold(0, |site, (at, &side)| (at < side).then(|| site * side + at))?
            }
            (Self::Graph { vertices, names }, Cell::Vertex(number)) => {
                names.position(number).filter(|at| at < vertices)?
            }
            _ => return None,
        };
        Some(site as Site)
    }

    #[inline(always)]
    pub fn cell(&self, site: Site) -> Cell {
        match self {
            &Self::Board { cols, .. } => Cell::Square((site / cols as Site) as usize, (site % cols as Site) as usize),
            Self::Box { sides } => Cell::Point(Point::new(coordinates(site, sides), sides.len())),
            Self::Graph { names, .. } => Cell::Vertex(names.number(site)),
        }
    }

    #[inline(always)]
    pub fn name(&self, site: Site) -> Name<'_> {
        match self {
            Self::Graph { names: Names::Words(words), .. } => Name::Word(&words.words[site as usize]),
            _ => Name::Cell(self.cell(site)),
        }
    }

    /// Whether the cells have names such as `e4`.
    pub fn has_chess_names(&self) -> bool {
        matches!(self, Self::Board { .. })
    }

    /// The name of a chess square if that is wanted and there is one, or else the plain name.
    pub fn name_in(&self, site: Site, is_chess: bool) -> Name<'_> {
        match (self, self.cell(site)) {
            (Self::Board { rows, .. }, Cell::Square(row, col)) if is_chess && row < *rows => {
                Name::Chess { file: chess::File(col), rank: rows - row }
            }
            _ => self.name(site),
        }
    }
}

/// A site's place on each axis of a box.
#[inline]
pub(crate) fn coordinates(mut site: Site, sides: &[usize]) -> [u32; MOST_AXES] {
    let mut coordinates = [0; MOST_AXES];
    for (coordinate, &side) in coordinates.iter_mut().zip(sides).rev() {
        (site, *coordinate) = (site / side as u32, site % side as u32);
    }
    coordinates
}

impl fmt::Display for Layout {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Board { rows, cols } => write!(f, "{rows}x{cols} board"),
            Self::Box { sides } => write!(f, "{} box", sides.iter().format("x")),
            &Self::Graph { vertices, ref names } => match names {
                Names::Counted => write!(f, "graph on vertices 1 to {vertices}"),
                Names::Numbers(all) if all.last().map(|last| last - all[0] + 1) == Some(vertices) => {
                    write!(f, "graph on vertices {} to {}", all[0], all[vertices - 1])
                }
                _ => write!(f, "graph on {vertices} {}", if vertices == 1 { "vertex" } else { "vertices" }),
            },
        }
    }
}

impl fmt::Display for Name<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Cell(cell) => cell.fmt(f),
            Self::Chess { file, rank } => write!(f, "{file}{rank}"),
            Self::Word(word) => f.write_str(&one_line(word)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn chess_squares_count_from_the_bottom_left() {
        let layout = Layout::Board { rows: 5, cols: 30 };
        assert_eq!(layout.parse_cell("a1").unwrap(), Cell::Square(4, 0));
        assert_eq!(layout.parse_cell("AB5").unwrap(), Cell::Square(0, 27));
        for bad in ["a0", "a6", "ae1", "7", "1,", "-1,0", "é1", ""] {
            assert!(layout.parse_cell(bad).is_err(), "{bad}");
        }
    }
}

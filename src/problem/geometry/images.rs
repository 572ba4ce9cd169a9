//! The rotations and reflections that map a geometry to itself.
//!
//! Each is a linear map of the lattice that the cells lie on, and then a shift. A figure may be
//! symmetric without lying in the middle of its grid, so the shift depends on the cells. On a board
//! with seams it depends on the whole grid.

use itertools::Itertools;

use super::{Geometry, MOST_AXES, Shape, Site, Space, layout::coordinates};
use crate::runtime::{Budget, Error, Limit, Result};

/// A box with more symmetries takes too long to compare each tour with its images.
const MOST_IMAGES: usize = 50_000;

/// The shift of a turn that lands between the cells.
const OFF_EVERY_BOARD: i64 = 1 << 40;

type Vector = [i64; MOST_AXES];
/// A row for each axis.
type Matrix = Vec<Vec<i64>>;

/// A rotation or a reflection of the board.
pub(crate) struct Turn<'g> {
    geometry: &'g Geometry,
    sides: Vec<usize>,
    matrix: Matrix,
    shift: Vector,
}

impl<'g> Turn<'g> {
    /// Applies the matrix, then shifts so that the first cell of the image lands on the first cell. If any
    /// shift maps the cells to themselves, this one does.
    pub(super) fn fitting(geometry: &'g Geometry, matrix: Matrix) -> Self {
        let mut turn = Self { geometry, sides: geometry.layout.sides(), matrix, shift: [0; MOST_AXES] };
        let first = turn.figure().next().map(|site| turn.position(site)).unwrap_or_default();
        let first_image = turn.figure().map(|site| turn.moved(site)).min().unwrap_or_default();
        turn.shift = std::array::from_fn(|axis| first[axis] - first_image[axis]);
        turn
    }

    /// Applies the matrix about the centre of the smallest rectangle that holds the cells of a board.
    pub(super) fn centred(geometry: &'g Geometry, matrix: Matrix) -> Self {
        let mut turn = Self { geometry, sides: geometry.layout.sides(), matrix, shift: [0; MOST_AXES] };
        let slant = i64::from(geometry.shape() == Shape::Hex);
        let both_extremes = |of: &dyn Fn(Vector) -> i64| {
            let extremes = turn.figure().map(|site| of(turn.position(site))).minmax().into_option();
            extremes.map_or(0, |(low, high)| low + high)
        };
        // A hexagon's place across the board is a multiple of half a cell, so the centre is counted in quarters.
        let (down, across) = (both_extremes(&|at| at[0]), both_extremes(&|at| 2 * at[1] + slant * at[0]));
        let centre = [2 * down, across - slant * down];
        for (axis, row) in turn.matrix.iter().enumerate() {
            let quarters = centre[axis] - row[0] * centre[0] - row[1] * centre[1];
            turn.shift[axis] = if quarters % 4 == 0 { quarters / 4 } else { OFF_EVERY_BOARD };
        }
        turn
    }

    /// The squares that decide the shift.
    fn figure(&self) -> impl Iterator<Item = Site> + use<'g> {
        let (geometry, has_seams) = (self.geometry, self.geometry.shape().joins_columns());
        (0..geometry.layout.site_count() as Site).filter(move |&site| has_seams || !geometry.is_hole(site))
    }

    /// How far a row's hexagons lie to the right of the lattice's slanted axis.
    fn slant(&self, row: i64) -> i64 {
        if self.geometry.shape() == Shape::Hex { row.div_euclid(2) } else { 0 }
    }

    fn position(&self, site: Site) -> Vector {
        let mut position = coordinates(site, &self.sides).map(i64::from);
        position[1] -= self.slant(position[0]);
        position
    }

    fn moved(&self, site: Site) -> Vector {
        let (position, mut moved) = (self.position(site), self.shift);
        for (coordinate, row) in moved.iter_mut().zip(&self.matrix) {
            *coordinate += row.iter().zip(position).map(|(factor, at)| factor * at).sum::<i64>();
        }
        moved
    }

    fn site_after(&self, site: Site) -> Option<Site> {
        let mut moved = self.moved(site);
        moved[1] += self.slant(moved[0]);
        let mut axes = moved.into_iter().zip(&self.sides);
        axes.try_fold(0, |site, (at, &side)| (0..side as i64).contains(&at).then(|| site * side as Site + at as Site))
    }

    /// The cell that this one turns into, unless it leaves the board or meets a hole.
    pub fn image(&self, site: Site) -> Option<Site> {
        self.site_after(site).filter(|&image| !self.geometry.is_hole(image))
    }

    /// The image of each site, if the turn maps the cells and the moves to themselves.
    fn table(&self) -> Option<Vec<Site>> {
        let geometry = self.geometry;
        let mut table = vec![0; geometry.layout.site_count()];
        for site in geometry.sites() {
            table[site as usize] = self.image(site)?;
        }
        let is_wall = |&(a, b): &(Site, Site)| geometry.is_wall(table[a as usize], table[b as usize]);
        geometry.walls.iter().all(is_wall).then_some(table)
    }
}

impl Geometry {
    /// The distinct maps of the cells to themselves that keep the moves, the identity first.
    pub fn images(&self, budget: &Budget) -> Result<Vec<Vec<Site>>> {
        if !self.layout.is_board() {
            return Ok(vec![self.sites().collect()]);
        }
        let mut images = Vec::new();
        for table in self.matrices().filter_map(|matrix| Turn::fitting(self, matrix).table()).unique() {
            budget.check()?;
            // The table is held here, in the set of those seen, and with each direction of a tour.
            budget.afford((4 * (images.len() + 1) * size_of_val(&table[..])) as u64, "the board's symmetries")?;
            if images.len() == MOST_IMAGES {
                return Err(Error::gave_up(Limit::Size, format!("the box has more than {MOST_IMAGES} symmetries")));
            }
            images.push(table);
        }
        Ok(images)
    }

    /// The linear maps that keep the lattice and the seams, the identity first.
    fn matrices(&self) -> Box<dyn Iterator<Item = Matrix>> {
        if self.shape() == Shape::Hex {
            let sixth_of_a_turn = |map: &Matrix| {
                Some(vec![vec![map[0][0] + map[1][0], map[0][1] + map[1][1]], vec![-map[0][0], -map[0][1]]])
            };
            let starts = [vec![vec![1, 0], vec![0, 1]], vec![vec![0, 1], vec![1, 0]]];
            return Box::new(
                starts.into_iter().flat_map(move |start| std::iter::successors(Some(start), sixth_of_a_turn).take(6)),
            );
        }
        // Two axes can trade places only if the cells reach equally far along both.
        let may_trade = matches!(&self.space, Space::Solid(_)) || matches!(self.shape(), Shape::Flat | Shape::Torus);
        let extent = |axis| match self.shape().joins_columns() {
            true => self.layout.sides()[axis] as u32 - 1,
            false => self
                .sites()
                .map(self.layout.coordinate(axis))
                .minmax()
                .into_option()
                .map_or(0, |(low, high)| high - low),
        };
        let extents = (0..self.layout.sides().len()).map(extent).collect_vec();
        let (axes, signs) = (
            extents.len(),
            extents.iter().map(|&extent| if extent == 0 { vec![1] } else { vec![1, -1] }).collect_vec(),
        );
        let fits = move |order: &Vec<usize>| {
            order
                .iter()
                .enumerate()
                .all(|(to, &from)| to == from || (may_trade && extents[to] == extents[from] && extents[to] > 0))
        };
        let signed =
            (0..axes).permutations(axes).filter(fits).cartesian_product(signs.into_iter().multi_cartesian_product());
        Box::new(signed.map(move |(order, signs)| {
            order
                .into_iter()
                .zip(signs)
                .map(|(from, sign)| (0..axes).map(|axis| if axis == from { sign } else { 0 }).collect())
                .collect()
        }))
    }
}

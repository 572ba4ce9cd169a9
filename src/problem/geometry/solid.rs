//! A box of three to eight dimensions, and the piece that moves in it.

use std::{fmt, sync::Arc};

use itertools::Itertools;

use super::{MOST_AXES, Piece, Site, layout::coordinates};
use crate::runtime::{Result, refuse};

#[derive(Clone, Debug)]
pub(crate) struct Solid {
    sides: Arc<[usize]>,
    pub piece: Piece,
    /// In the order of the sites that they lead to.
    steps: Vec<Step>,
}

#[derive(Clone, Debug)]
struct Step {
    /// The axes along which it goes, and how far.
    along: Vec<(usize, i64)>,
    /// What it adds to a site.
    stride: i64,
}

impl Solid {
    pub fn new(sides: &Arc<[usize]>, piece: Piece) -> Result<Self> {
        let Some(offsets) = piece.offsets() else { refuse!("pylons is played on a flat board only") };
        let mut vectors = Vec::new();
        for ([first, second], &(a, b)) in (0..sides.len()).array_combinations().cartesian_product(&offsets) {
            let mut vector = vec![0; sides.len()];
            (vector[first], vector[second]) = (a, b);
            vectors.push(vector);
        }
        if piece.has_kings_move() {
            vectors.extend(sides.iter().map(|_| -1..=1).multi_cartesian_product());
        }
        let fits = |vector: &Vec<i64>| vector.iter().zip(sides.iter()).all(|(far, &side)| far.abs() < side as i64);
        let step = |vector: Vec<i64>| Step {
            stride: vector.iter().zip(sides.iter()).fold(0, |stride, (far, &side)| stride * side as i64 + far),
            along: vector.into_iter().enumerate().filter(|&(_, far)| far != 0).collect(),
        };
        let steps = vectors.into_iter().filter(fits).sorted().dedup().map(step).filter(|step| !step.along.is_empty());
        Ok(Self { sides: Arc::clone(sides), steps: steps.collect(), piece })
    }

    pub fn is_dark(&self, site: Site) -> bool {
        coordinates(site, &self.sides).iter().sum::<u32>() % 2 == 1
    }

    pub fn changes_colour(&self) -> bool {
        self.piece.changes_colour()
    }

    pub fn most_moves(&self) -> u64 {
        self.steps.len() as u64
    }

    #[inline(never)]
    pub fn is_move(&self, from: Site, to: Site) -> bool {
        let (from, to) = (coordinates(from, &self.sides), coordinates(to, &self.sides));
        let mut spans: [u32; MOST_AXES] = std::array::from_fn(|axis| from[axis].abs_diff(to[axis]));
        spans.sort_unstable();
        let [.., third, second, longest] = spans;
        (third == 0 && self.piece.spans(second, longest)) || (longest == 1 && self.piece.has_kings_move())
    }

    /// Visits the cells a move away, in order.
    #[inline]
    pub fn for_each_neighbour(&self, site: Site, mut visit: impl FnMut(Site)) {
        let here = coordinates(site, &self.sides);
        let stays_inside =
            |&(axis, far): &(usize, i64)| (0..self.sides[axis] as i64).contains(&(i64::from(here[axis]) + far));
        for step in self.steps.iter().filter(|step| step.along.iter().all(stays_inside)) {
            visit((i64::from(site) + step.stride) as Site);
        }
    }
}

impl fmt::Display for Solid {
    /// In a box the king also moves along three or more axes at once, so it is not 0,1+1,1.
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.piece.to_string().as_str() {
            "king" if !self.piece.has_kings_move() => f.write_str("0,1+1,1"),
            name if name != "king" && self.piece.has_kings_move() => write!(f, "king+{name}"),
            name => f.write_str(name),
        }
    }
}

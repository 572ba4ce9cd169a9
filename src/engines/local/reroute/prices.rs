//! What a visit to a cell costs, and what it costs a leg to have the wrong length.
//!
//! The figures were tuned together, on planted puzzles of 20x20 and 30x30.

use super::{Cost, walk::Walk};
use crate::{constraints::Graph, problem::Vertex};

/// What the first visit to a cell earns, and what a later one costs for each before it. The second is far more,
/// since two legs that cross are hard to part.
const FIRST_VISIT: Cost = 4500;
pub(super) const REPEAT: Cost = 16_000;
/// What a leg pays for each cell too many or too few. That rises by [`STEEPER`] with each of the first ten.
const WRONG_LENGTH: Cost = 5500;
const STEEPER: Cost = 600;
/// How far the price of a leg's cells moves each time that its length is worked on.
const LEG_RISE: Cost = 160;

pub(super) struct Prices {
    /// By cell. The lasting part learns which cells are scarce, and the fading part keeps a flaw from going
    /// straight back.
    lasting: Vec<Cost>,
    fading: Vec<Cost>,
    legs: Vec<Cost>,
    /// How far the fading part moves each time that a flaw is worked on.
    rise: Cost,
}

impl Prices {
    pub fn new(graph: &Graph, walk: &Walk) -> Self {
        // Where cells have few moves a flaw has few ways out, and needs a harder push. The range runs from what suits
        // the knight to what suits the wazir.
        let (cells, arcs) = (graph.len() as Cost, graph.moves.arc_count().max(1) as Cost);
        let rise = (0..3).fold(77_000, |rise: Cost, _| rise.saturating_mul(cells) / arcs).clamp(300, 1300);
        Self { lasting: vec![0; graph.len()], fading: vec![0; graph.len()], legs: vec![0; walk.legs.len()], rise }
    }

    /// A partial route is followed if it costs at most this much more than the cheapest of its length.
    pub fn beam(&self) -> Cost {
        1000 + 10 * self.rise
    }

    /// What one more visit to the cell costs.
    #[inline]
    pub fn of_visit(&self, walk: &Walk, cell: Vertex) -> Cost {
        self.after_visits(cell, walk.visits(cell))
    }

    #[inline]
    fn after_visits(&self, cell: Vertex, visits: usize) -> Cost {
        let crowding = if visits == 0 { -FIRST_VISIT } else { REPEAT * visits as Cost };
        self.lasting[cell as usize] + self.fading[cell as usize] + crowding
    }

    /// What a route costs, with its own repeats.
    pub fn of_route(&self, walk: &Walk, route: &[Vertex]) -> Cost {
        let repeats = |index: usize| route[..index].iter().filter(|&&earlier| earlier == route[index]).count();
        route.iter().enumerate().map(|(index, &cell)| self.after_visits(cell, walk.visits(cell) + repeats(index))).sum()
    }

    /// What it costs a leg to have that many cells.
    #[inline]
    pub fn of_length(&self, walk: &Walk, leg: usize, length: usize) -> Cost {
        let surplus = walk.legs[leg].surplus_at(length);
        surplus.abs() * (WRONG_LENGTH + STEEPER * surplus.abs().min(10)) + surplus * self.legs[leg]
    }

    /// Raises the price of a cell that has too many visits, or lowers it if `excess` is negative.
    pub fn raise_cell(&mut self, cell: Vertex, excess: Cost) {
        self.lasting[cell as usize] += self.rise * 3 / 10 * excess;
        self.fading[cell as usize] += self.rise * excess;
    }

    pub fn raise_leg(&mut self, leg: usize, surplus: Cost) {
        self.legs[leg] += LEG_RISE * surplus.signum();
    }

    pub fn fade(&mut self) {
        self.fading.iter_mut().for_each(|price| *price -= *price / 8);
    }
}

//! Variables for "the tour visits this vertex", where some vertices may be skipped.

use super::{Formula, Lit};
use crate::problem::Vertex;

/// It is empty if every vertex is visited.
#[derive(Default)]
pub(super) struct Visits {
    /// A required vertex has no variable.
    of_vertex: Vec<Option<Lit>>,
    /// For each vertex, a variable that is true just if a lower one is visited, and one for a higher one.
    beyond: Vec<[Lit; 2]>,
    required: usize,
}

impl Visits {
    pub fn new(vertices: usize, is_optional: impl Fn(Vertex) -> bool, formula: &mut Formula) -> Self {
        let of_vertex: Vec<_> =
            (0..vertices as Vertex).map(|vertex| is_optional(vertex).then(|| formula.new_variable())).collect();
        let beyond: Vec<_> = (0..vertices).map(|_| [formula.new_variable(), formula.new_variable()]).collect();
        for (side, from, to) in (1..vertices).flat_map(|vertex| [(0, vertex - 1, vertex), (1, vertex, vertex - 1)]) {
            formula.add([-beyond[from][side], beyond[to][side]]);
            formula.add(of_vertex[from].map(|visits| -visits).into_iter().chain([beyond[to][side]]));
            of_vertex[from].into_iter().for_each(|visits| formula.add([-beyond[to][side], beyond[from][side], visits]));
        }
        [beyond[0][0], beyond[vertices - 1][1]].into_iter().for_each(|past_the_edge| formula.add([-past_the_edge]));
        let required = of_vertex.iter().filter(|visits| visits.is_none()).count();
        if required == 0 {
            formula.add(of_vertex.iter().flatten().copied());
        }
        Self { of_vertex, beyond, required }
    }

    pub fn of(&self, vertex: Vertex) -> Option<Lit> {
        *self.of_vertex.get(vertex as usize)?
    }

    /// The literal for "it is skipped", unless it cannot be.
    pub fn skips(&self, vertex: Vertex) -> Option<Lit> {
        self.of(vertex).map(|visits| -visits)
    }

    /// The variable that is true just if a lower vertex is visited.
    pub fn any_lower(&self, vertex: Vertex) -> Lit {
        self.beyond[vertex as usize][0]
    }

    /// Literals of which one can be true only if the tour stays inside a sorted set of vertices, or outside it.
    ///
    /// One cycle of a cover may be a whole tour by itself, so a cut holds only if both its sides are visited.
    pub fn keeps_to_one_side(&self, side: &[Vertex], formula: &mut Formula) -> Vec<Lit> {
        let (Some(&low), Some(&high), false) = (side.first(), side.last(), self.of_vertex.is_empty()) else {
            return Vec::new();
        };
        let inside = side.iter().filter_map(|&vertex| self.of(vertex)).collect::<Vec<_>>();
        let outside = (side.len() - inside.len() == self.required).then(|| {
            let between =
                (low..high).filter(|vertex| side.binary_search(vertex).is_err()).filter_map(|vertex| self.of(vertex));
            between.chain([self.beyond[low as usize][0], self.beyond[high as usize][1]]).collect()
        });
        let none_of = |visits: Vec<Lit>| {
            let any = formula.new_variable();
            visits.into_iter().for_each(|visit| formula.add([-visit, any]));
            -any
        };
        (inside.len() == side.len()).then_some(inside).into_iter().chain(outside).map(none_of).collect()
    }
}

//! A linear constraint: the weights of the facts that hold for a tour add up to within two limits.

use itertools::Itertools;

use crate::problem::{Move, Vertex};

/// Something that holds for a tour or does not. Facts sort by cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Fact {
    At(Vertex, Role),
    /// The tour uses the move: that way round in a directed graph, and elsewhere either way.
    Move(Move),
    /// It uses both moves, which share no cell.
    Pair(Move, Move),
}

/// What a tour does at a cell. Exactly one role holds at each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Role {
    Skipped,
    /// The cell is first or last on an open tour, or both.
    End,
    /// Its two moves lead to these cells, the lower first. Knuth calls that a wedge.
    Wedge(Vertex, Vertex),
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Linear {
    /// Sorted by fact. No weight is 0, and the first is positive.
    pub terms: Vec<(Fact, i64)>,
    pub least: i64,
    pub most: i64,
}

/// What a cycle must obey beyond its circuit, on the vertices of that circuit.
pub(crate) struct SideConstraints {
    pub sums: Vec<Linear>,
    /// Pairs of edges of which at most one is used.
    pub conflicts: Vec<[Move; 2]>,
}

impl Fact {
    pub fn cell(self) -> Option<Vertex> {
        if let Self::At(cell, _) = self { Some(cell) } else { None }
    }

    /// The same fact on other numbers for the cells. A move keeps its direction if `map` keeps the order of its cells.
    pub fn mapped(self, map: impl Fn(Vertex) -> Vertex) -> Self {
        let map_move = |(a, b): Move| if (a < b) == (map(a) < map(b)) { (map(a), map(b)) } else { (map(b), map(a)) };
        match self {
            Fact::At(cell, Role::Wedge(a, b)) => {
                Fact::At(map(cell), Role::Wedge(map(a).min(map(b)), map(a).max(map(b))))
            }
            Fact::At(cell, role) => Fact::At(map(cell), role),
            Fact::Move(one) => Fact::Move(map_move(one)),
            Fact::Pair(one, other) => {
                Fact::Pair(map_move(one).min(map_move(other)), map_move(one).max(map_move(other)))
            }
        }
    }
}

impl Linear {
    /// Puts the terms in their one form, so that equal constraints compare as equal.
    pub fn new(mut terms: Vec<(Fact, i64)>, least: i64, most: i64) -> Self {
        terms.retain(|&(_, weight)| weight != 0);
        terms.sort_unstable();
        let divisor = terms.iter().fold(0, |divisor, &(_, weight)| num_integer::gcd(divisor, weight)).max(1);
        let sign = terms.first().map_or(1, |&(_, weight)| weight.signum());
        terms.iter_mut().for_each(|(_, weight)| *weight /= sign * divisor);
        let (least, most) = if sign < 0 { (-most, -least) } else { (least, most) };
        Self { terms, least: -(-least).div_euclid(divisor), most: most.div_euclid(divisor) }
    }

    /// The same constraint on other numbers for the cells.
    pub fn mapped(&self, map: impl Fn(Vertex) -> Vertex) -> Self {
        Self::new(self.terms.iter().map(|&(fact, weight)| (fact.mapped(&map), weight)).collect(), self.least, self.most)
    }

    /// The terms in groups of which at most one holds: those of one cell, or else a single one.
    pub fn groups(&self) -> impl Iterator<Item = &[(Fact, i64)]> {
        self.terms.chunk_by(|(one, _), (other, _)| one.cell().is_some() && one.cell() == other.cell())
    }

    /// How far a total lies outside the limits.
    #[inline]
    pub fn excess(&self, total: i64) -> i64 {
        (self.least - total).max(total - self.most).max(0)
    }
}

/// The least and the most that a group of terms can add.
pub(crate) fn range_of(group: &[(Fact, i64)]) -> (i64, i64) {
    group.iter().map(|&(_, weight)| weight).chain([0]).minmax().into_option().unwrap_or_default()
}

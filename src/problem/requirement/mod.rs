//! Requirements: sums over what a tour visits and how it moves, each compared with a number.

mod parse;
mod region;
mod spell;

pub(super) use parse::Parser;
pub(crate) use region::Region;
use strum::{EnumString, IntoStaticStr, VariantNames};

use super::{Angle, Move};

/// A sum by itself, which gives each tour a value.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Expression {
    /// Each measure with its factor.
    pub terms: Vec<(i64, Measure)>,
    pub constant: i64,
}

/// The terms add up to at most the bound, to just that, or to at least that.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Requirement {
    /// Each measure with its factor.
    pub terms: Vec<(i64, Measure)>,
    pub relation: Relation,
    pub bound: i64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Relation {
    AtMost,
    Equal,
    AtLeast,
}

/// Something that can be counted on a tour.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Measure {
    Of(Feature, Region),
    /// Those of these moves that the tour uses. They are sorted and distinct. In a directed graph each has its
    /// direction, and elsewhere its lower site is first.
    Moves(Vec<Move>),
    /// The pairs of its moves that cross.
    Crossings,
}

/// What is counted among some cells.
#[derive(Clone, Copy, Debug, PartialEq, EnumString, IntoStaticStr, VariantNames)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub(crate) enum Feature {
    Visit,
    /// The cells that are first or last on an open tour.
    End,
    /// The moves that have both their cells among them.
    Inside,
    /// The moves that have just one.
    Border,
    Acute,
    Right,
    Obtuse,
    Straight,
    /// The cells with any angle but a straight one.
    Turn,
}

impl Feature {
    /// The angles at which a cell counts. There are none if the feature is not about angles.
    pub fn angles(self) -> &'static [Angle] {
        match self {
            Self::Visit | Self::End | Self::Inside | Self::Border => &[],
            Self::Acute => &[Angle::Acute],
            Self::Right => &[Angle::Right],
            Self::Obtuse => &[Angle::Obtuse],
            Self::Straight => &[Angle::Straight],
            Self::Turn => &[Angle::Acute, Angle::Right, Angle::Obtuse],
        }
    }
}

impl Requirement {
    /// That the tour uses all these moves, which are as for [`Measure::Moves`].
    pub fn links(moves: Vec<Move>) -> Self {
        Self { bound: moves.len() as i64, terms: vec![(1, Measure::Moves(moves))], relation: Relation::Equal }
    }

    /// That no two moves cross.
    pub fn uncrossed() -> Self {
        Self { terms: vec![(1, Measure::Crossings)], relation: Relation::Equal, bound: 0 }
    }

    /// The moves, if it says just that the tour uses them all.
    pub fn as_links(&self) -> Option<&[Move]> {
        let [(1, Measure::Moves(moves))] = &self.terms[..] else { return None };
        (self.bound == moves.len() as i64 && self.relation != Relation::AtMost).then_some(moves)
    }

    /// Whether it says just that no two moves cross.
    pub fn is_uncrossed(&self) -> bool {
        self.terms == [(1, Measure::Crossings)] && self.bound == 0 && self.relation != Relation::AtLeast
    }

    /// The moves that it lists.
    pub fn named_moves(&self) -> impl Iterator<Item = Move> {
        self.terms.iter().flat_map(|term| if let Measure::Moves(moves) = &term.1 { &moves[..] } else { &[] }).copied()
    }

    /// Whether people know it as links or as "uncrossed", and not as a sum.
    pub fn has_a_name(&self) -> bool {
        self.as_links().is_some() || self.is_uncrossed()
    }

    /// The least and the greatest sum that it allows, where it sets one.
    pub fn limits(&self) -> (Option<i64>, Option<i64>) {
        let unless = |relation| (self.relation != relation).then_some(self.bound);
        (unless(Relation::AtMost), unless(Relation::AtLeast))
    }
}

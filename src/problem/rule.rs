//! What a tour must do, besides joining its cells by moves and meeting its [pins](super::pins).
//!
//! Rules are kept as they were stated. The checker and the compiler of constraints each match [`Rule`]
//! without a wildcard, so a new rule does not build until both have said what it means. No engine sees one.

use fixedbitset::FixedBitSet;

use super::{Adjacency, Magic, Move, Problem, Requirement, Site, Symmetry, undirected};

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Rule {
    /// Each move is one of these arcs. The geometry has the moves without their directions.
    OneWay(Adjacency),
    /// The tour visits these waypoints, in this order.
    Via(Vec<Site>),
    Symmetry(Symmetry),
    Magic(Magic),
    /// Sums over what the tour does. Links and "uncrossed" are among them.
    Require(Vec<Requirement>),
}

/// The content of the problem's rule of one variant, if it has that rule.
macro_rules! stated {
    ($problem:expr, $variant:ident) => {
        $problem.rules.iter().find_map(|rule| if let Rule::$variant(content) = rule { Some(content) } else { None })
    };
}

impl Problem {
    pub(crate) fn rules(&self) -> &[Rule] {
        &self.rules
    }

    /// The arcs between the sites of a directed graph.
    pub(crate) fn arcs(&self) -> Option<&Adjacency> {
        stated!(self, OneWay)
    }

    /// The waypoints, if there are two or more to put in order.
    pub(crate) fn waypoints(&self) -> &[Site] {
        stated!(self, Via).filter(|waypoints| waypoints.len() > 1).map_or(&[], Vec::as_slice)
    }

    pub(crate) fn symmetry(&self) -> Option<Symmetry> {
        stated!(self, Symmetry).copied()
    }

    pub(crate) fn magic(&self) -> Option<Magic> {
        stated!(self, Magic).copied()
    }

    pub(crate) fn requirements(&self) -> &[Requirement] {
        stated!(self, Require).map_or(&[], Vec::as_slice)
    }

    /// The same problem with one more requirement, which names no move of a directed graph.
    pub(crate) fn requiring(&self, requirement: Requirement) -> Self {
        let all = Rule::Require([self.requirements(), &[requirement]].concat());
        let others = self.rules.iter().filter(|rule| !matches!(rule, Rule::Require(_))).cloned();
        Self { rules: others.chain([all]).collect(), ..self.clone() }
    }

    /// The moves that a requirement asks for by name. They are sorted, each with its lower site first.
    pub(crate) fn links(&self) -> Vec<Move> {
        undirected(self.requirements().iter().filter_map(Requirement::as_links).flatten().copied())
    }

    /// The moves that every tour plainly uses: those that were played, and the links.
    pub(crate) fn forced_moves(&self) -> Vec<Move> {
        [self.played_moves(), self.links()].concat()
    }

    /// The cells that every tour plainly visits, in order.
    pub(crate) fn required_sites(&self) -> Vec<Site> {
        let Some(required) = self.required_set() else { return self.sites().collect() };
        required.ones().map(|site| site as Site).collect()
    }

    /// Says whether a cell is among the [`required_sites`](Self::required_sites).
    pub(crate) fn requiredness(&self) -> impl Fn(Site) -> bool + use<> {
        let required = self.required_set();
        move |site| required.as_ref().is_none_or(|required| required.contains(site as usize))
    }

    /// Whether every tour plainly has a move. An open one may be a single cell, unless two are required.
    pub(crate) fn needs_a_move(&self) -> bool {
        let required = self.required_set().map_or(self.cell_count(), |required| required.count_ones(..));
        required > 1 || (self.closed && self.cell_count() > 1)
    }

    fn required_set(&self) -> Option<FixedBitSet> {
        let mut required = FixedBitSet::clone(self.mandatory.as_ref()?);
        let given = self.pins.iter().map(|pin| pin.site).chain(self.end);
        let passed = stated!(self, Via).into_iter().flatten().copied();
        let linked = self.links().into_iter().flat_map(<[Site; 2]>::from);
        required.extend(given.chain(passed).chain(linked).map(|site| site as usize));
        Some(required)
    }
}

//! What an answer holds.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{Conflict, CrossCheck, Weights};
use crate::{
    problem::{Cell, Layout, Problem, Site},
    runtime::{Engine, ProofFormat, Result, Stop},
};

/// The answer of [`solve`](crate::solve).
#[derive(Clone, Debug)]
pub enum Outcome {
    /// A tour, which the checker has accepted.
    Found(Tour),
    /// No tour exists.
    Impossible(Reason),
    /// The search stopped at a limit.
    Unknown(Stop),
}

impl Outcome {
    /// The outcome of work that may have ended at a limit.
    pub(crate) fn of(result: Result<Self>) -> Result<Self> {
        result.or_else(|error| error.into_stop().map(Self::Unknown))
    }

    /// The engine that gave the answer, unless it is unknown.
    pub fn engine(&self) -> Option<Engine> {
        match self {
            Self::Found(tour) => Some(tour.engine),
            Self::Impossible(reason) => Some(reason.engine),
            Self::Unknown(_) => None,
        }
    }

    /// What a second engine made of the answer.
    pub fn cross_check(&self) -> &CrossCheck {
        match self {
            Self::Found(Tour { cross_check, .. }) | Self::Impossible(Reason { cross_check, .. }) => cross_check,
            Self::Unknown(_) => &CrossCheck::NotMade,
        }
    }

    /// The limit that left the answer unknown, or that cut its cross-check short.
    pub fn stop(&self) -> Option<&Stop> {
        if let Self::Unknown(stop) = self { Some(stop) } else { self.cross_check().stop() }
    }
}

/// Cells in the order of their visits. It has every cell that is not [optional](crate::ProblemBuilder::optional),
/// unless it is the [longest](crate::Goal::Longest).
#[derive(Clone, Debug)]
pub struct Tour {
    pub(crate) sites: Vec<Site>,
    pub(crate) layout: Layout,
    pub(crate) engine: Engine,
    pub(crate) marks: Option<Marks>,
    pub(crate) is_uniform: Option<bool>,
    pub(crate) cross_check: CrossCheck,
}

/// How a listed tour relates to the others.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Marks {
    /// The number, from 1, of the first tour of its class, unless it is that one.
    pub same_as: Option<usize>,
    /// Whether a symmetry of the problem maps the tour to itself.
    pub is_symmetric: bool,
}

impl Tour {
    pub(crate) fn new(problem: &Problem, sites: Vec<Site>, engine: Engine) -> Self {
        let (layout, cross_check) = (problem.layout().clone(), CrossCheck::NotMade);
        Self { sites, layout, engine, marks: None, is_uniform: None, cross_check }
    }

    /// Present in a list with [`Options::mark_symmetry`](crate::Options::mark_symmetry).
    pub fn marks(&self) -> Option<Marks> {
        self.marks
    }

    /// Present for a tour from [`sample`](crate::sample): whether every tour had exactly the same chance.
    pub fn is_uniform(&self) -> Option<bool> {
        self.is_uniform
    }

    /// The cells, from the first to the last. A closed tour does not repeat its first.
    pub fn cells(&self) -> impl ExactSizeIterator<Item = Cell> + DoubleEndedIterator {
        self.sites.iter().map(|&site| self.layout.cell(site))
    }

    /// The engine that found the tour.
    pub fn engine(&self) -> Engine {
        self.engine
    }
}

/// The form of the argument in a [`Reason`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum ReasonKind {
    /// Removing the cells leaves more parts than a tour can join.
    Cut,
    /// No two of the cells are a move apart, and they need more moves than they can get.
    Shortage,
    /// The cells' clues contradict each other by distance or colour.
    Clues,
    /// A SAT solver refuted the CNF.
    Refutation,
    /// A search tried everything.
    Exhausted,
    /// The symmetry can neither slide a tour along itself nor reverse it.
    Symmetry,
    /// By the [weights](Reason::weights) of the cells and of some [groups](Reason::groups), a tour
    /// is worth more than all the moves together.
    Weights,
    /// A cut of the board that is left after the moves that were played.
    RemainingCut,
    /// A shortage on the board that is left after the moves that were played.
    RemainingShortage,
    /// No arc leaves the vertices, and a tour would have to.
    Trap,
    /// No arcs lead from either of two vertices to the other.
    Fork,
    /// The arcs from the vertices lead to too few for each to have a successor of its own.
    FewSuccessors,
    /// The arcs to the vertices come from too few for each to have a predecessor of its own.
    FewPredecessors,
}

impl ReasonKind {
    /// Whether the argument is about the arcs of a directed graph.
    pub(crate) fn is_directed(self) -> bool {
        matches!(self, Self::Trap | Self::Fork | Self::FewSuccessors | Self::FewPredecessors)
    }
}

/// Why no tour exists. It displays as a short argument.
#[derive(Clone, Debug)]
pub struct Reason {
    pub(crate) kind: ReasonKind,
    pub(crate) sites: Vec<Site>,
    /// Empty, unless the reason is of that kind.
    pub(crate) weights: Weights,
    pub(crate) layout: Layout,
    pub(crate) text: String,
    pub(crate) is_outside_claim: bool,
    /// The colour of a cut's cells, if its text counts two colours and does not speak of removing them.
    pub(crate) colour: Option<&'static str>,
    pub(crate) engine: Engine,
    pub(crate) cross_check: CrossCheck,
    pub(crate) proof_format: Option<ProofFormat>,
    pub(crate) conflict: Option<Box<Conflict>>,
}

impl Reason {
    /// An argument about some cells, which the checker can follow.
    pub(crate) fn argued(problem: &Problem, kind: ReasonKind, mut sites: Vec<Site>, text: String) -> Self {
        sites.sort_unstable();
        let (weights, layout) = (Weights::default(), problem.layout().clone());
        Self {
            kind,
            sites,
            weights,
            layout,
            text,
            engine: Engine::Reason,
            is_outside_claim: false,
            colour: None,
            cross_check: CrossCheck::NotMade,
            proof_format: None,
            conflict: None,
        }
    }

    /// An argument by weights, whose cells are in order.
    pub(crate) fn weighed(problem: &Problem, text: String, weights: Weights) -> Self {
        let sites = weights.cells.iter().map(|&(site, _)| site).collect();
        Self { weights, ..Self::argued(problem, ReasonKind::Weights, sites, text) }
    }

    /// Whether the cells are to be removed, from the whole board or from what is left of it.
    pub(crate) fn is_cut(&self) -> bool {
        matches!(self.kind, ReasonKind::Cut | ReasonKind::RemainingCut)
    }

    /// The board that the argument speaks of: the problem's own, or what is left of it.
    pub(crate) fn board(&self, problem: &Problem) -> Problem {
        let is_of_remainder = matches!(self.kind, ReasonKind::RemainingCut | ReasonKind::RemainingShortage);
        is_of_remainder.then(|| problem.remainder()).flatten().unwrap_or_else(|| problem.clone())
    }

    /// The word of an engine that finished its search.
    pub(crate) fn searched(problem: &Problem, engine: Engine, text: impl Into<String>) -> Self {
        let kind = if engine.is_sat() { ReasonKind::Refutation } else { ReasonKind::Exhausted };
        Self { engine, ..Self::argued(problem, kind, Vec::new(), text.into()) }
    }

    /// The encoding that a SAT engine solves, as a verdict names it.
    pub(crate) fn encoding_name(engine: Engine) -> &'static str {
        if engine == Engine::SatStep { "step" } else { "edge" }
    }

    /// The word of an outside solver, which nothing has checked.
    pub(crate) fn claimed(problem: &Problem, engine: Engine, solver: &str) -> Self {
        let encoding = Self::encoding_name(engine);
        let text = format!("{solver} claims that the {encoding} encoding has no model. That claim is unverified.");
        Self { is_outside_claim: true, ..Self::searched(problem, engine, text) }
    }

    /// Whether this is only an outside solver's word, which no proof or cross-check has confirmed.
    pub fn is_outside_claim(&self) -> bool {
        self.is_outside_claim
    }

    /// The form of the argument.
    pub fn kind(&self) -> ReasonKind {
        self.kind
    }

    /// The cells that the argument is about. A refutation or an exhausted search has none.
    pub fn cells(&self) -> impl ExactSizeIterator<Item = Cell> + DoubleEndedIterator {
        self.sites.iter().map(|&site| self.layout.cell(site))
    }

    /// The cells of a [`ReasonKind::Weights`], each with its weight. All others weigh 0.
    pub fn weights(&self) -> impl ExactSizeIterator<Item = (Cell, i32)> {
        self.weights.cells.iter().map(|&(site, weight)| (self.layout.cell(site), weight))
    }

    /// The groups of a [`ReasonKind::Weights`], each with the worth of a move across its border.
    pub fn groups(&self) -> impl ExactSizeIterator<Item = (Vec<Cell>, u32)> {
        let cells = |sites: &[Site]| sites.iter().map(|&site| self.layout.cell(site)).collect();
        self.weights.groups.iter().map(move |group| (cells(&group.sites), group.weight))
    }

    /// Where a search has the last word: the givens that it needs, as far as a brief effort has narrowed them down.
    pub fn conflict(&self) -> Option<&Conflict> {
        self.conflict.as_deref()
    }

    /// The format of the proof that [`prove`](Self::prove) has written.
    pub fn proof_format(&self) -> Option<ProofFormat> {
        self.proof_format
    }

    /// The engine that gave the reason.
    pub fn engine(&self) -> Engine {
        self.engine
    }
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.text)
    }
}

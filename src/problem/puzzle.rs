//! What kind of puzzle is asked for, and how a problem shows its numbers.

use std::str::FromStr;

use super::{Pin, Problem, Rule, Site, Symmetry};
use crate::runtime::{Error, Result, by_name};

/// What a person must do to solve a puzzle. It is parsed from its name, such as `hard`.
///
/// With [waypoints](Design::waypoints), an easy puzzle falls to counting the moves that each cell has left,
/// and a medium one to trying out one move at a time.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::Display, strum::VariantArray)]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum Difficulty {
    /// It falls to one rule: a number beside a placed one has only one free cell that is a move from its
    /// placed neighbours.
    Easy,
    /// It is not easy, but falls to candidates: a cell can hold k only if cells a move away can hold k − 1
    /// and k + 1, and a number with one cell, or a cell with one number, is placed.
    #[default]
    Medium,
    /// It falls to neither, and no clue can go but the first, the last and those that were given.
    Hard,
}

impl FromStr for Difficulty {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        by_name(text, "a difficulty", strum::VariantArray::VARIANTS)
    }
}

/// The kind of puzzle to [`generate`](crate::generate). The default is a medium one with numbers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[must_use]
pub struct Design {
    pub(crate) difficulty: Difficulty,
    pub(crate) pattern: Option<Symmetry>,
    pub(crate) has_waypoints: bool,
    pub(crate) walls: usize,
    pub(crate) links: usize,
}

impl Design {
    /// Sets the difficulty.
    pub fn difficulty(self, difficulty: Difficulty) -> Self {
        Self { difficulty, ..self }
    }

    /// Gives the cells with clues this symmetry. A clue then comes or goes only with its images.
    pub fn pattern(self, symmetry: Symmetry) -> Self {
        Self { pattern: Some(symmetry), ..self }
    }

    /// Makes the clues waypoints, which give only an order, as in Zip. A problem that has waypoints always gets that kind.
    pub fn waypoints(self, has_waypoints: bool) -> Self {
        Self { has_waypoints, ..self }
    }

    /// Gives each puzzle this many walls, besides those of the problem. Without any one it has a second solution, or
    /// where no such puzzle turns up, it is harder.
    pub fn walls(self, walls: usize) -> Self {
        Self { walls, ..self }
    }

    /// The same for links.
    pub fn links(self, links: usize) -> Self {
        Self { links, ..self }
    }

    pub(crate) fn chooses_moves(self) -> bool {
        self.walls > 0 || self.links > 0
    }
}

impl Problem {
    /// The waypoints with their order, or else the pins with their steps, from 1.
    pub(crate) fn numbers(&self) -> Vec<(Site, usize)> {
        match self.waypoints() {
            [] => self.pins.iter().map(|pin| (pin.site, pin.step + 1)).collect(),
            waypoints => waypoints.iter().copied().zip(1..).collect(),
        }
    }

    /// This problem with some steps of a tour in place of its own pins and waypoints. The steps are in
    /// order, and include the first and the last.
    pub(crate) fn showing(&self, tour: &[Site], steps: &[usize], as_waypoints: bool) -> Self {
        let is_pinned =
            |&&step: &&usize| !as_waypoints || step == 0 || (step == tour.len() - 1 && !self.has_optional_cells());
        let pins = steps.iter().filter(is_pinned).map(|&step| Pin { step, site: tour[step] }).collect();
        let waypoints =
            (as_waypoints && steps.len() > 1).then(|| Rule::Via(steps.iter().map(|&step| tour[step]).collect()));
        let rules = self.rules.iter().filter(|rule| !matches!(rule, Rule::Via(_))).cloned().chain(waypoints).collect();
        // A printed number does not say that it is the last, so with optional cells the puzzle must do without the end.
        let end = tour.last().copied().filter(|_| as_waypoints).or(self.end.filter(|_| !self.has_optional_cells()));
        let is_played_given = [].into();
        Self { pins, rules, end, is_played_given, is_end_numbered: !as_waypoints, is_puzzle: true, ..self.clone() }
            .with_its_direction()
    }
}

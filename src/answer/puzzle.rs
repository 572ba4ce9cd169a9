//! A puzzle that was made, with its solution.

use super::outcome::Tour;
use crate::problem::{Cell, Difficulty, Problem, ProblemBuilder};

/// A problem that is proved to have one solution, with that solution.
#[derive(Clone, Debug)]
pub struct Puzzle {
    pub(crate) problem: Problem,
    pub(crate) solution: Tour,
    pub(crate) difficulty: Difficulty,
    /// Whether walls or links were chosen for it, so that nobody could know whether a grid would hold them.
    pub(crate) has_chosen_moves: bool,
}

impl Puzzle {
    /// The problem that it was made for, with the clues.
    pub fn problem(&self) -> &Problem {
        &self.problem
    }

    /// What a person must do to solve it.
    pub fn difficulty(&self) -> Difficulty {
        self.difficulty
    }

    /// The one solution.
    pub fn solution(&self) -> &Tour {
        &self.solution
    }

    /// The cells that show a number, each with that number, from 1 upwards.
    pub fn clues(&self) -> impl Iterator<Item = (Cell, usize)> {
        self.problem.numbers().into_iter().map(|(site, number)| (self.problem.layout().cell(site), number))
    }
}

impl ProblemBuilder {
    /// States a puzzle that was [generated](crate::generate) for this problem, so that more can be asked of
    /// it. Its numbers take the place of the ends, the clues, the beginning and the waypoints. It brings
    /// its walls and links.
    ///
    /// ```
    /// use knightsat::{Design, Options, Problem, count, generate};
    ///
    /// let (blank, options) = (Problem::board(5, 5).piece("king".parse()?), Options::default());
    /// let puzzle = generate(&blank.clone().build()?, Design::default(), &options).next().unwrap()?;
    /// assert_eq!(count(&blank.numbers_of(&puzzle).build()?, &options)?.to_u128(), Some(1));
    /// # Ok::<(), knightsat::Error>(())
    /// ```
    pub fn numbers_of(self, puzzle: &Puzzle) -> Self {
        self.numbered_as(&puzzle.problem)
    }
}

//! The rules for waypoints, which draw lines where the others write numbers.
//!
//! The easy rules: a cell with no move to spare takes all that it has, and a full cell takes no more. A
//! move is ruled out if it closes a loop, or joins two waypoints that do not follow each other.
//!
//! The medium rule adds a trial: a move is ruled out if drawing it leads to a contradiction by the easy rules,
//! and drawn if ruling it out does.

use itertools::Itertools;

use super::{Board, Deduction};
use crate::{
    constraints::{Circuit, NONE, Propagation},
    problem::Vertex,
    runtime::{Budget, Error, Result},
};

#[derive(Clone)]
pub(crate) struct Lines<'s> {
    pub(super) board: &'s Board,
    pub(super) circuit: &'s Circuit,
    makes_trials: bool,
    pub(super) moves: Propagation,
    /// By step.
    is_shown: Vec<bool>,
    /// By vertex: which waypoint it is, or [`NONE`].
    pub(super) number: Vec<u32>,
    waypoints: u32,
}

impl<'s> Lines<'s> {
    /// The circuit must have the solution's ends. The line from the last waypoint then goes on to the first,
    /// through the hub if the tour is open.
    pub fn new(board: &'s Board, circuit: &'s Circuit, makes_trials: bool) -> Result<Self> {
        let moves = Propagation::begun(circuit);
        let moves = moves.ok_or_else(|| Error::Internal("the rules for lines rule out a tour".into()))?;
        let (is_shown, number) = (vec![false; board.steps], vec![NONE; circuit.len()]);
        Ok(Self { board, circuit, makes_trials, moves, is_shown, number, waypoints: 0 })
    }

    pub(super) fn may_follow(&self, a: u32, b: u32) -> bool {
        a == NONE || b == NONE || a.abs_diff(b) == 1 || a.abs_diff(b) == self.waypoints - 1
    }

    /// For each end of a line, the first waypoint on it. `None` if a line has its waypoints out of order.
    pub(super) fn nearest_waypoints(&self) -> Option<Vec<u32>> {
        let drawn = &self.moves.fixed;
        let (mut nearest, mut is_walked) = (self.number.clone(), vec![false; self.circuit.len()]);
        // A whole tour has no end, and is walked from anywhere.
        let is_whole = self.is_whole();
        for end in self.circuit.moves.vertices().filter(|&end| drawn.need(end) == 1 || (is_whole && end == 0)) {
            if is_walked[end as usize] {
                continue;
            }
            let (mut first, mut last, mut far_end) = (NONE, NONE, end);
            for vertex in drawn.walk(end) {
                let number = self.number[vertex as usize];
                self.may_follow(last, number).then_some(())?;
                if number != NONE {
                    (first, last) = (if first == NONE { number } else { first }, number);
                }
                far_end = vertex;
            }
            (nearest[end as usize], nearest[far_end as usize], is_walked[far_end as usize]) = (first, last, true);
        }
        Some(nearest)
    }

    fn is_whole(&self) -> bool {
        self.circuit.moves.vertices().all(|vertex| self.moves.fixed.need(vertex) == 0)
    }

    /// Applies the easy rules until none is left to apply. False at a contradiction.
    fn settle(&mut self, budget: &Budget) -> Result<bool> {
        while self.moves.follow_up(budget)? {
            match self.rule_out_wrong_orders() {
                Some(true) => {}
                Some(false) => return Ok(true),
                None => break,
            }
        }
        Ok(false)
    }

    /// Says whether there was such a move. `None` at a contradiction.
    pub(super) fn rule_out_wrong_orders(&mut self) -> Option<bool> {
        let nearest = self.nearest_waypoints()?;
        let is_wrong = |&(a, b): &(Vertex, Vertex)| !self.may_follow(nearest[a as usize], nearest[b as usize]);
        let wrong = self.undecided(|vertex| nearest[vertex as usize] != NONE).filter(is_wrong).collect_vec();
        wrong.iter().for_each(|&(a, b)| self.moves.discard(a, b));
        Some(!wrong.is_empty())
    }

    /// Makes waypoints of the steps that are shown.
    pub(super) fn number_waypoints(&mut self) {
        self.waypoints = 0;
        for step in self.is_shown.iter().positions(|&is_shown| is_shown) {
            self.number[self.board.tour[step] as usize] = self.waypoints;
            self.waypoints += 1;
        }
    }

    /// The moves that are neither drawn nor ruled out, and whose lower end is wanted.
    pub(super) fn undecided(&self, is_wanted: impl Fn(Vertex) -> bool) -> impl Iterator<Item = (Vertex, Vertex)> {
        let open = self.circuit.moves.vertices().filter(move |&a| self.moves.fixed.need(a) > 0 && is_wanted(a));
        open.flat_map(|a| self.moves.undecided(a).filter(move |&b| a < b).map(move |b| (a, b)))
    }

    /// Draws a move or rules it out, and follows that up. False at a contradiction.
    fn decide(&mut self, (a, b): (Vertex, Vertex), is_drawn: bool, budget: &Budget) -> Result<bool> {
        if !is_drawn {
            self.moves.discard(a, b);
        }
        Ok((!is_drawn || self.moves.fix(a, b)) && self.settle(budget)?)
    }

    /// Tries each move both ways. True if that has decided any.
    fn make_trials(&mut self, budget: &Budget) -> Result<bool> {
        let mut has_decided = false;
        for ((a, b), is_drawn) in self.undecided(|_| true).collect_vec().into_iter().cartesian_product([true, false]) {
            if self.moves.undecided(a).contains(&b) {
                budget.check()?;
                let before = self.moves.mark();
                let may_hold = self.decide((a, b), is_drawn, budget)?;
                self.moves.go_back(before);
                has_decided |= !may_hold && self.decide((a, b), !is_drawn, budget)?;
            }
        }
        Ok(has_decided)
    }
}

impl Deduction for Lines<'_> {
    fn show(&mut self, step: usize) {
        self.is_shown[step] = true;
    }

    fn solves(&mut self, budget: &Budget) -> Result<bool> {
        budget.check()?;
        self.number_waypoints();
        let is_sound = self.settle(budget)?;
        while is_sound && self.makes_trials && self.make_trials(budget)? {}
        Ok(is_sound && self.is_whole())
    }
}

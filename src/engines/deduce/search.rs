//! A brief search for a tour of every cell, among the candidates.
//!
//! After each guess it applies the medium rules, the easy rules for lines, and a [`Matching`]. It guesses where the
//! ways are few and the failures many, and restarts now and then with what it has learnt of those (Boussemart's
//! dom/wdeg). Otherwise a fault in one corner would be found again for each way to fill another. A failure counts
//! against the guess, and more against the cell that it left without a step, which may lie far from it.

use itertools::Itertools;

use super::{
    Board, Deduction,
    candidates::{BITS, Candidates, only},
    matching::Matching,
};
use crate::{
    constraints::{Circuit, Graph, Kind, Propagation},
    problem::Vertex,
    runtime::{Attempt, Budget, Result, Work, answered},
};

/// The guesses that may fail before the first restart. Each later run has half as many again.
const FIRST_RUN: usize = 20;
/// A cell that is left without a step counts as this many failures.
const WIPE_OUT_WEIGHT: u64 = 2;

type Found = Attempt<Option<Vec<Vertex>>>;

pub(crate) struct Search<'a, F> {
    /// Without it the search applies the medium rules alone, and never restarts. That is quicker where a few guesses decide.
    circuit: Option<&'a Circuit>,
    /// Whether a numbering meets the rules that the search does not know.
    obeys: F,
    guesses_left: usize,
    /// One more than the failures so far: by step, and by cell.
    failures: [Vec<u64>; 2],
    budget: &'a Budget,
}

#[derive(Clone)]
struct Case<'s> {
    candidates: Candidates<'s>,
    lines: Option<(Propagation, Matching)>,
    /// The step and the cell that were last put together or apart.
    guess: Option<[usize; 2]>,
}

impl<'s> Candidates<'s> {
    /// The kinds of constraint that a [`Search`] makes use of.
    pub const KNOWS: &'static [Kind] = &[Kind::Steps, Kind::Arcs, Kind::FixedMoves, Kind::BannedMoves];

    /// The candidates that the pins of a problem leave.
    pub fn of_pins(board: &'s Board, graph: &Graph, budget: &Budget) -> Result<Self> {
        let mut candidates = Self::new(board, budget)?;
        graph.pins().into_iter().for_each(|(step, cell)| candidates.put(cell, step));
        Ok(candidates)
    }
}

impl<'a, F: Fn(&[Vertex]) -> bool> Search<'a, F> {
    pub fn new(circuit: Option<&'a Circuit>, most_guesses: usize, obeys: F, budget: &'a Budget) -> Self {
        Self { circuit, obeys, guesses_left: most_guesses, failures: Default::default(), budget }
    }

    /// A tour with one of these steps elsewhere than the board's own tour has it, or `None` if there is none.
    pub fn rival(&mut self, mut candidates: Candidates, steps: &[usize]) -> Result<Found> {
        for &step in steps {
            let mut elsewhere = candidates.clone();
            elsewhere.rule_out(candidates.board.tour[step], step);
            if let Some(rival) = answered!(self.tour(elsewhere)?) {
                return Ok(Attempt::Answered(Some(rival)));
            }
            candidates.show(step);
        }
        Ok(Attempt::Answered(None))
    }

    /// Any tour, or `None` if there is none.
    pub fn tour(&mut self, candidates: Candidates) -> Result<Found> {
        let cells = candidates.board.steps;
        self.failures.iter_mut().for_each(|failures| failures.resize(cells, 1));
        let lines = match self.circuit.map(Propagation::begun) {
            Some(None) => return Ok(Attempt::Answered(None)),
            moves => moves.flatten().map(|moves| (moves, Matching::new(cells))),
        };
        let mut root = Case { candidates, lines, guess: None };
        let (mut waiting, mut run, mut failed) = (vec![root.clone()], FIRST_RUN, 0);
        while let Some(mut case) = waiting.pop() {
            if self.guesses_left == 0 {
                return Ok(Attempt::Spent("the search among candidates reached its work bound".into()));
            }
            self.guesses_left -= 1;
            self.budget.note(Work::Node, (cells * (5 + cells / 24)) as u64);
            if !case.settle(self.budget)? {
                if let Some(guess) = case.guess.filter(|_| self.circuit.is_some()) {
                    self.blame(guess, &case.candidates);
                    failed += 1;
                }
                continue;
            }
            // With nothing else waiting, all that was ruled out on the way here stays so.
            if waiting.is_empty() {
                root = case.clone();
            } else if failed >= run {
                (waiting, run, failed) = (vec![root.clone()], run + run / 2, 0);
                continue;
            }
            let Some((cell, step)) = self.best_guess(&case.candidates) else {
                let tour = (0..cells as Vertex).sorted_by_key(|&cell| case.candidates.steps(cell).next()).collect_vec();
                if (self.obeys)(&tour) {
                    return Ok(Attempt::Answered(Some(tour)));
                }
                continue;
            };
            let bytes = Candidates::bytes(cells) + 16 * case.candidates.board.onward.arc_count() as u64;
            self.budget.afford(bytes * (waiting.len() as u64 + 4), "the search among candidates")?;
            case.guess = Some([step, cell as usize]);
            let mut guessed = case.clone();
            guessed.candidates.put(cell, step);
            case.candidates.rule_out(cell, step);
            waiting.extend([case, guessed]);
        }
        Ok(Attempt::Answered(None))
    }

    fn blame(&mut self, [step, cell]: [usize; 2], failed: &Candidates) {
        let [by_step, by_cell] = &mut self.failures;
        by_step[step] += 1;
        by_cell[cell] += 1;
        for wiped_out in failed.open_cells().filter(|&cell| failed.steps(cell).next().is_none()) {
            by_cell[wiped_out as usize] += WIPE_OUT_WEIGHT;
        }
    }

    /// A rival is mostly like the board's tour, so of the ways to place a step or a cell, that one comes first.
    fn best_guess(&self, candidates: &Candidates) -> Option<(Vertex, usize)> {
        let (tour, mut ways) = (&candidates.board.tour, vec![0; candidates.board.steps]);
        let rank = |ways: usize, failures: u64| ((ways as u64) << 20) / failures;
        let ranked = |cell: Vertex| {
            let steps = candidates.steps(cell).inspect(|&step| ways[step] += 1).count();
            (rank(steps, self.failures[1][cell as usize]), cell)
        };
        let (least, cell) = candidates.open_cells().map(ranked).min()?;
        let steps = ways.iter().enumerate().filter(|&(_, &ways)| ways > 0);
        match steps.map(|(step, &ways)| (rank(ways, self.failures[0][step]), step)).min() {
            Some((rank, step)) if rank <= least => {
                let cells = candidates.open_cells().filter(|&cell| candidates.has(cell, step));
                Some((cells.find_or_first(|cell| tour.get(step) == Some(cell))?, step))
            }
            _ => Some((cell, candidates.steps(cell).find_or_first(|&step| tour.get(step) == Some(&cell))?)),
        }
    }
}

impl Case<'_> {
    /// False at a contradiction.
    fn settle(&mut self, budget: &Budget) -> Result<bool> {
        let Self { candidates, lines, .. } = self;
        while candidates.settle(budget)? {
            let Some((moves, matching)) = lines else { return Ok(true) };
            let Some(has_shrunk) = follow_the_moves(candidates, moves, budget)? else { break };
            if !has_shrunk && matching.mend(candidates).is_err() {
                break;
            }
            if !has_shrunk && !matching.filter(candidates) {
                return Ok(true);
            }
        }
        Ok(false)
    }
}

/// Rules out the moves that no two candidates follow each other along, and then the candidates that no two of
/// a cell's moves lead to and from. Says whether there were any of those. `None` at a contradiction.
fn follow_the_moves(candidates: &mut Candidates, moves: &mut Propagation, budget: &Budget) -> Result<Option<bool>> {
    let (cells, words, mut dropped) = (candidates.board.steps, candidates.words, Vec::new());
    // By vertex and word: the steps that may come just after it, and just before it. The hub comes last.
    let mut beside = Vec::with_capacity((cells + 1) * words);
    for cell in 0..cells as Vertex {
        beside.extend((0..words).map(|word| shifted(candidates, cell, word)));
    }
    beside.extend((0..words).map(|word| [only(0, word), only(cells - 1, word)]));
    let beside = |vertex: Vertex| &beside[vertex as usize * words..][..words];
    for cell in (0..cells as Vertex).filter(|&cell| moves.fixed.need(cell) > 0) {
        let row = candidates.row(cell);
        let is_idle = |&next: &Vertex| beside(next).iter().zip(row).all(|([a, b], row)| (a | b) & row == 0);
        dropped.extend(moves.undecided(cell).filter(|&next| cell < next).filter(is_idle).map(|next| (cell, next)));
    }
    dropped.into_iter().for_each(|(a, b)| moves.discard(a, b));
    if !moves.follow_up(budget)? {
        return Ok(None);
    }
    let mut has_shrunk = false;
    for cell in 0..cells as Vertex {
        has_shrunk |= candidates.keep(cell, |_, word| {
            // The steps that two different moves allow, and those that one alone allows before and after.
            let add = |[both, a, b]: [u64; 3], next| {
                let [c, d] = beside(next)[word];
                [both | a & d | b & c, a | c, b | d]
            };
            let [[of_drawn, a, b], [of_open, c, d]] =
                [moves.fixed.links(cell).fold([0; 3], add), moves.undecided(cell).fold([0; 3], add)];
            [of_drawn, a & d | b & c, of_open][moves.fixed.need(cell)]
        });
        if candidates.steps(cell).next().is_none() {
            return Ok(None);
        }
    }
    Ok(Some(has_shrunk))
}

/// One word of the steps that follow a cell's candidates, and of those that come before them.
fn shifted(candidates: &Candidates, cell: Vertex, word: usize) -> [u64; 2] {
    let (row, last) = (candidates.row(cell), candidates.board.steps - 1);
    let wrapped = |from, to| if candidates.board.wraps && candidates.has(cell, from) { only(to, word) } else { 0 };
    let below = word.checked_sub(1).map_or(0, |below| row[below] >> (BITS - 1));
    let above = row.get(word + 1).map_or(0, |above| above << (BITS - 1));
    [row[word] << 1 | below | wrapped(last, 0), row[word] >> 1 | above | wrapped(0, last)]
}

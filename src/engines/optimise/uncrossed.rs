//! Follows every uncrossed path of a small board that could beat the best so far.
//!
//! An uncrossed path soon walls itself into a small *region*: the cells that its last one still reaches. It is
//! given up if the region has too few cells that it can pass through, or too few moves that do not cross. On
//! a [`Bitboard`] that takes a few dozen instructions to see.

use itertools::Itertools;

use super::{
    Incumbent, PathSearch,
    bitboard::{Bitboard, Cells, Moves},
};
use crate::{
    constraints::{Graph, Kind, Pairs},
    problem::Site,
    runtime::{Budget, Engine, Result, Work},
};

/// Each further row of cells takes many times as long, so past this the search is not expected to finish.
const MOST_CELLS_FINISHED: u32 = 81;

pub(super) struct Uncrossed<C> {
    board: Bitboard<C>,
    is_closed: bool,
    dark: Option<C>,
    /// The first moves that are yet to be tried, each with its images.
    openings: Vec<((Site, Site), Moves<C>)>,
    /// The moves that later openings may use.
    usable: Moves<C>,
    /// A path of one cell has no opening.
    lone_cell: Site,
    /// The cell to which the last move must go, if any: the start of a cycle, or a second given end.
    home: C,
    path: Vec<Step<C>>,
}

struct Step<C> {
    cell: Site,
    /// The moves that the path can use after its next.
    moves: Moves<C>,
    /// The next cells that are yet to be tried.
    choices: C,
}

impl<C: Cells> Uncrossed<C> {
    /// `None` if the problem has no conflicts to avoid, has other constraints beyond its ends, or does not fit a bitboard.
    pub fn new(pairs: &Pairs, budget: &Budget) -> Result<Option<Self>> {
        let (graph, problem) = (&pairs.graph, &pairs.graph.problem);
        let given =
            problem.pinned_at(0).into_iter().chain(problem.last().filter(|_| !problem.is_closed())).collect_vec();
        let suits = pairs.barred.arc_count() > 0
            && graph.constraints.are_within(&[Kind::Skips, Kind::Conflicts])
            && graph.constraints.played.is_empty()
            && graph.required().count() == given.len();
        let Some(board) = suits.then(|| Bitboard::of(pairs)).flatten() else { return Ok(None) };

        let dark = |colours: &[bool]| {
            let sites = colours.iter().positions(|&is_dark| is_dark).map(|vertex| graph.site(vertex as u32));
            sites.fold(C::zero(), |dark, site| dark | C::of(site))
        };
        let openings = openings(graph, given.first().copied(), budget)?;
        Ok(Some(Self {
            is_closed: problem.is_closed(),
            dark: graph.colouring(budget)?.colours().map(dark),
            openings: openings.into_iter().rev().map(|class| (class[0], board.moves(class))).collect(),
            usable: board.all,
            lone_cell: given.first().copied().unwrap_or(graph.site(0)),
            home: given.get(1).map_or(C::zero(), |&end| C::of(end)),
            path: Vec::new(),
            board,
        }))
    }

    /// Begins the next opening. False if there is none.
    fn open(&mut self) -> bool {
        let Some(((cell, next), images)) = self.openings.pop() else { return false };
        let mut moves = self.usable;
        if self.is_closed {
            // Every cycle with one of these moves is about to be met, or its image is.
            (self.home, self.usable) = (C::of(cell), self.usable.without(images));
        } else {
            moves = moves.without(self.board.at[cell as usize]);
        }
        self.path.push(Step { cell, moves, choices: C::of(next) });
        true
    }

    /// The step at a cell, unless no path from there has more than `to_beat` of these moves.
    #[inline]
    fn step(&self, cell: Site, moves: Moves<C>, to_beat: u32) -> Option<Step<C>> {
        let Self { board, home, .. } = self;
        let (choices, onward) = (board.neighbours(C::of(cell), moves), moves.without(board.at[cell as usize]));
        let (mut region, mut known) = (choices, C::zero());
        while region != known {
            // Two rounds to each test, since the test is hard to predict.
            known = region | board.neighbours(region & !*home, onward);
            region = known | board.neighbours(known & !*home, onward);
        }
        if region.count_ones() <= to_beat || region & *home != *home {
            return None;
        }
        let reachable = board.within(region | C::of(cell), moves);
        let passable = board.passable(reachable) & region & !*home;
        let passed = self.dark.map_or(passable.count_ones(), |dark| {
            let like = if dark.has(cell) { dark } else { !dark };
            (2 * (passable & !like).count_ones()).min(2 * (passable & like).count_ones() + 1)
        });
        let has_room = passed + u32::from(passable != region) > to_beat;
        (has_room && board.most_uncrossed(reachable).all(|most| most > to_beat)).then(|| Step {
            cell,
            moves: board.within(region, onward),
            choices,
        })
    }
}

impl<C: Cells> PathSearch for Uncrossed<C> {
    fn run(&mut self, incumbent: &mut Incumbent, effort: u64, budget: &Budget) -> Result<()> {
        let spare_cell = usize::from(!self.is_closed);
        incumbent.offer_if_valid(vec![self.lone_cell], Engine::Backtrack)?;
        if let Some(most) = self.board.most_uncrossed(self.board.all).min() {
            incumbent.searched(most as i64 + spare_cell as i64, Engine::Backtrack)?;
        }
        let mut most_moves = incumbent.length().saturating_sub(spare_cell);
        for node in 0..Work::BitboardNode.within(effort) / u64::from(C::BITS / 64) {
            budget.poll(node as usize)?;
            while self.path.pop_if(|step| step.choices.is_zero()).is_some() {}
            let Some(last) = self.path.last_mut() else {
                if !self.open() {
                    return incumbent.exhausted(Engine::Backtrack);
                }
                continue;
            };
            let next = last.choices.trailing_zeros();
            last.choices = last.choices ^ C::of(next);
            let (moves, length) = (last.moves.without(self.board.barred_by(last.cell, next)), self.path.len());
            if length > most_moves && (self.home.is_zero() || self.home.has(next)) {
                let cells = self.path.iter().map(|step| step.cell).chain([next]);
                incumbent.offer_if_valid(cells.take(length + spare_cell).collect(), Engine::Backtrack)?;
                most_moves = length;
                if incumbent.is_settled() {
                    break;
                }
            }
            if !self.home.has(next)
                && let Some(step) = self.step(next, moves, most_moves.saturating_sub(length) as u32)
            {
                self.path.push(step);
            }
        }
        Ok(())
    }

    fn outruns_the_sweep(&self) -> bool {
        self.board.neighbours(!C::zero(), self.board.all).count_ones() <= MOST_CELLS_FINISHED
    }
}

/// The first moves, in classes whose paths are images of one another. A cycle's first move has no direction.
fn openings(graph: &Graph, start: Option<Site>, budget: &Budget) -> Result<Vec<Vec<(Site, Site)>>> {
    let problem = &graph.problem;
    let moves = graph.moves.edges().map(|(a, b)| (graph.site(a), graph.site(b)));
    let arcs = moves.flat_map(|(a, b)| [(a, b), (b, a)]).sorted_unstable();
    if let Some(start) = start {
        return Ok(arcs.filter(|arc| arc.0 == start).map(|arc| vec![arc]).collect());
    }
    let mut images = problem.geometry().images(budget)?;
    images.retain(|image| graph.constraints.are_kept_by(image));
    let class = |(a, b): (Site, Site)| {
        let arcs = [(a, b)].into_iter().chain(images.iter().map(|image| (image[a as usize], image[b as usize])));
        arcs.flat_map(|(a, b)| [(a, b)].into_iter().chain(problem.is_closed().then_some((b, a)))).collect_vec()
    };
    Ok(arcs.map(class).filter(|class| class.iter().min() == class.first()).collect())
}

//! The guard for banned moves, conflicts and sums.
//!
//! A cell is *settled* once the path has passed through it. Each sum keeps the least and the most that the
//! unsettled cells and their moves can still add, and the path stops when that cannot meet its limits.

use super::Path;
use crate::{
    constraints::{Fact, Graph, NONE, Role, Violations, range_of},
    problem::Vertex,
    runtime::{Budget, Result},
};

pub(super) struct Linear {
    /// An optional cell counts as skipped in it until the path reaches it.
    pub violations: Violations,
    /// For each cell, what is decided when the path reaches it, namely that it is not skipped.
    arrivals: Vec<Vec<Stake>>,
    /// For each cell, what is decided when it is settled.
    stakes: Vec<Vec<Stake>>,
    /// For each sum, the least and the most that can still be added.
    open: Vec<(i64, i64)>,
    /// The sums with pairs of moves far apart, which any move may change.
    with_pairs: Vec<usize>,
    is_settled: Vec<bool>,
}

#[derive(Clone, Copy)]
struct Stake {
    sum: usize,
    range: (i64, i64),
    /// The other cell of a move, which decides it if it is settled first, or else [`NONE`].
    rival: Vertex,
}

impl Linear {
    pub fn of(graph: &Graph, budget: &Budget) -> Result<Option<Self>> {
        let Some(mut violations) = Violations::if_needed(graph, budget)? else { return Ok(None) };
        graph.optional.ones().for_each(|cell| violations.set_skipped(cell as Vertex, true));
        let (mut stakes, mut open, mut with_pairs) = (vec![Vec::new(); graph.len()], Vec::new(), Vec::new());
        let mut arrivals = vec![Vec::new(); graph.len()];
        for (sum, linear) in graph.sums.iter().enumerate() {
            let mut total = (0, 0);
            for group in linear.groups() {
                // A sum may speak of skipping a cell that another requirement has since made required.
                let counted = match group[0] {
                    (Fact::At(cell, Role::Skipped), weight) if graph.is_optional(cell) => weight,
                    _ => 0,
                };
                let (low, high) = range_of(group);
                let stake = |rival| Stake { sum, range: (low - counted, high - counted), rival };
                match group[0].0 {
                    Fact::At(cell, Role::Skipped) => {
                        let visited = range_of(&group[1..]);
                        let range = (low - counted - visited.0, high - counted - visited.1);
                        arrivals[cell as usize].push(Stake { range, ..stake(NONE) });
                        stakes[cell as usize].push(Stake { range: visited, ..stake(NONE) });
                    }
                    Fact::At(cell, _) => stakes[cell as usize].push(stake(NONE)),
                    Fact::Move((a, b)) => {
                        [(a, b), (b, a)].into_iter().for_each(|(cell, rival)| stakes[cell as usize].push(stake(rival)))
                    }
                    Fact::Pair(..) => with_pairs.push(sum),
                }
                total = (total.0 + low - counted, total.1 + high - counted);
            }
            with_pairs.dedup();
            open.push(total);
        }
        Ok(Some(Self { violations, arrivals, stakes, open, with_pairs, is_settled: vec![false; graph.len()] }))
    }

    pub fn enter(&mut self, path: Path) -> bool {
        let settled = self.note(path, true);
        let can_be_met = |sum: usize| {
            let (linear, total, (low, high)) = (&path.graph.sums[sum], self.violations.total(sum), self.open[sum]);
            (total + low).max(linear.least) <= (total + high).min(linear.most)
        };
        let decided = settled.iter().flat_map(|&cell| &self.stakes[cell as usize]);
        let changed = decided.chain(&self.arrivals[path.head() as usize]).map(|stake| stake.sum);
        !self.violations.has_a_clash() && changed.chain(self.with_pairs.iter().copied()).all(can_be_met)
    }

    pub fn leave(&mut self, path: Path) {
        self.note(path, false);
    }

    /// Notes that the move to the head is gained or lost, and returns the cell that it settles. The first cell
    /// of a closed tour stays unsettled, since its second move comes last.
    fn note(&mut self, path: Path, is_gained: bool) -> Option<Vertex> {
        let (head, sign) = (path.head(), if is_gained { -1 } else { 1 });
        let mut decide = |&Stake { sum, range: (low, high), .. }: &Stake| {
            self.open[sum] = (self.open[sum].0 + sign * low, self.open[sum].1 + sign * high);
        };
        self.violations.set_skipped(head, !is_gained && path.graph.is_optional(head));
        self.arrivals[head as usize].iter().for_each(&mut decide);
        let (from, to) = path.move_to_head()?;
        self.violations.set_move(from, to, is_gained);
        if path.vertices.len() == 2 {
            if path.graph.problem.is_closed() {
                return None;
            }
            self.violations.set_end(from, is_gained);
        }
        self.is_settled[from as usize] = is_gained;
        let is_open = |stake: &&Stake| stake.rival == NONE || !self.is_settled[stake.rival as usize];
        self.stakes[from as usize].iter().filter(is_open).for_each(decide);
        Some(from)
    }

    pub fn accepts(&mut self, path: Path) -> bool {
        let mut amount_if = |ends_here: bool| {
            match path.closing_move() {
                Some((from, to)) => self.violations.set_move(from, to, ends_here),
                None => self.violations.set_end(path.head(), ends_here),
            }
            self.violations.amount()
        };
        [true, false].map(&mut amount_if)[0] == 0
    }
}

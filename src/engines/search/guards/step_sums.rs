//! The guard for equal sums of steps, as in a magic tour.
//!
//! Each line lacks a sum that its unvisited cells must make up. Those cells get different numbers,
//! each no sooner than the path can reach it and no later than the clues allow. A line with one or
//! two cells left is tested exactly.

use itertools::Itertools;

use super::{Guard, Path};
use crate::{
    constraints::{Graph, NONE},
    problem::{Site, Vertex},
    runtime::{Budget, Result},
};

/// How much a path's promise suffers if it fills some lines sooner than others.
const EVEN_PACE: f64 = 0.1;

pub(super) struct StepSums {
    lines: Vec<Line>,
    /// The lines through each cell without a pin.
    lines_at: Vec<Vec<usize>>,
    /// The fewest moves between any two cells.
    distance: Vec<Vec<u32>>,
    changes_colour: bool,
    /// For each cell and each number from 1: the least number from there on that the pins leave it.
    earliest: Vec<Vec<u32>>,
    /// For each cell, the greatest such number.
    latest: Vec<u32>,
    /// For each number from 0: how many later ones have no pin, their sum, and the sum of their squares.
    numbers_after: Vec<[f64; 3]>,
}

struct Line {
    /// Its cells without a pin.
    cells: Vec<Vertex>,
    /// What those that are not visited must add up to.
    lacks: i64,
    /// How many those are.
    left: i64,
}

impl StepSums {
    pub fn new(graph: &Graph, budget: &Budget) -> Result<Self> {
        let cells = graph.len();
        budget.afford(8 * (cells as u64).pow(2), "the search for magic sums")?;
        let distance: Vec<_> =
            graph.moves.vertices().map(|cell| graph.distances(cell, usize::MAX, budget)).try_collect()?;
        let (changes_colour, pins) = (graph.colouring(budget)?.colours().is_some(), graph.pins());
        let mut number_at = vec![0; cells];
        pins.iter().for_each(|&(step, cell)| number_at[cell as usize] = step as i64 + 1);
        let mut sums = Self {
            lines: Vec::new(),
            lines_at: vec![Vec::new(); cells],
            distance,
            changes_colour,
            earliest: Vec::new(),
            latest: Vec::new(),
            numbers_after: vec![[0.0; 3]; cells + 1],
        };
        for step in (0..cells).rev() {
            let ([count, sum, squares], number) = (sums.numbers_after[step + 1], (step + 1) as f64);
            let is_free = f64::from(pins.binary_search_by_key(&step, |pin| pin.0).is_err());
            sums.numbers_after[step] = [count + is_free, sum + is_free * number, squares + is_free * number * number];
        }
        for cell in graph.moves.vertices() {
            budget.check()?;
            let may_have = |step: usize| {
                let next = pins.partition_point(|pin| pin.0 < step);
                pins[next.saturating_sub(1)..pins.len().min(next + 1)]
                    .iter()
                    .all(|&(at, pin)| sums.can_walk(pin, cell, at.abs_diff(step) as u32))
            };
            let mut earliest = vec![NONE; cells + 2];
            for number in (1..=cells).rev() {
                earliest[number] = if may_have(number - 1) { number as u32 } else { earliest[number + 1] };
            }
            sums.latest.push(earliest.iter().copied().filter(|&number| number != NONE).max().unwrap_or(0));
            sums.earliest.push(earliest);
        }
        for family in &graph.constraints.step_sums {
            for line in &family.lines {
                let (pinned, cells): (Vec<_>, Vec<_>) =
                    line.sites.iter().map(|&site| graph.vertex(site)).partition(|&cell| number_at[cell as usize] > 0);
                cells.iter().for_each(|&cell| sums.lines_at[cell as usize].push(sums.lines.len()));
                // If the total does not divide evenly, the sum is -1, which no line can reach.
                let sum = family.sum().map_or(-1, |sum| sum as i64);
                sums.lines.push(Line {
                    left: cells.len() as i64,
                    cells,
                    lacks: sum - pinned.iter().map(|&cell| number_at[cell as usize]).sum::<i64>(),
                });
            }
        }
        Ok(sums)
    }

    fn can_walk(&self, from: Vertex, to: Vertex, moves: u32) -> bool {
        let fewest = self.distance[from as usize][to as usize];
        fewest <= moves && !(self.changes_colour && (moves - fewest) % 2 == 1)
    }

    /// Whether an unvisited cell could get that number.
    fn can_get(&self, cell: Vertex, number: i64, path: Path) -> bool {
        let now = path.vertices.len() as i64;
        number > now
            && self.earliest[cell as usize].get(number as usize) == Some(&(number as u32))
            && self.can_walk(path.head(), cell, (number - now) as u32)
    }

    fn can_be_completed(&self, line: &Line, path: Path) -> bool {
        let (now, last) = (path.vertices.len() as i64, path.graph.len() as i64);
        let from_head = &self.distance[path.head() as usize];
        let (mut left, mut least, mut most, mut odd, mut open) = (0, 0, 0, 0, [NONE; 2]);
        for &cell in line.cells.iter().filter(|&&cell| !path.visited[cell as usize]) {
            let soonest = now + i64::from(from_head[cell as usize]);
            least += i64::from(self.earliest[cell as usize].get(soonest as usize).copied().unwrap_or(NONE));
            most += i64::from(self.latest[cell as usize]);
            (odd, open) = (odd + soonest % 2, [cell, open[0]]);
            left += 1;
        }
        // Different numbers must spread out. Where colours alternate, the odd and the even ones do so apart.
        let spread = |count: i64| count * (count - 1) / 2;
        let apart = if self.changes_colour { 2 * (spread(odd) + spread(left - odd)) } else { spread(left) };
        let fits = least.max(left * (now + 1) + apart) <= line.lacks && line.lacks <= most.min(left * last - apart);
        fits && !(self.changes_colour && (line.lacks - odd) % 2 != 0)
            && match (left, open) {
                (1, [cell, _]) => self.can_get(cell, line.lacks, path),
                (2, [a, b]) => ((now + 1).max(line.lacks - last)..=last.min(line.lacks - now - 1)).any(|number| {
                    let other = line.lacks - number;
                    self.can_get(a, number, path)
                        && self.can_get(b, other, path)
                        && self.can_walk(a, b, number.abs_diff(other) as u32)
                }),
                _ => true,
            }
    }

    fn add(&mut self, path: Path, sign: i64) {
        for &line in &self.lines_at[path.head() as usize] {
            self.lines[line].left -= sign;
            self.lines[line].lacks -= sign * path.vertices.len() as i64;
        }
    }
}

impl Guard for StepSums {
    fn enter(&mut self, path: Path) -> bool {
        self.add(path, 1);
        path.is_known || self.lines.iter().all(|line| self.can_be_completed(line, path))
    }

    fn leave(&mut self, path: Path) {
        self.add(path, -1);
    }

    /// If the numbers that are left were dealt out at random, each line's sum would be about normally distributed.
    fn promise(&self, path: Path) -> f64 {
        let [count, sum, squares] = self.numbers_after[path.vertices.len()];
        if count < 2.0 {
            return 0.0;
        }
        let (mean, share_left) = (sum / count, count / self.numbers_after[0][0]);
        let variance = (squares / count - mean * mean) / (count - 1.0);
        let surprise = |line: &Line| {
            let left = line.left as f64;
            let (miss, lag) = (line.lacks as f64 - left * mean, left - share_left * line.cells.len() as f64);
            miss * miss / (2.0 * left * (count - left) * variance + 1.0) + EVEN_PACE * lag * lag
        };
        -self.lines.iter().map(surprise).sum::<f64>()
    }
}

/// Where cells may be skipped, the sum of a line depends on the tour's length. It is tested only at the end.
pub(super) struct AtTheEnd;

impl Guard for AtTheEnd {
    fn enter(&mut self, _: Path) -> bool {
        true
    }

    fn accepts(&mut self, path: Path) -> bool {
        let mut numbers = vec![0; path.graph.len()];
        path.vertices.iter().zip(1u64..).for_each(|(&cell, number)| numbers[cell as usize] = number);
        let sum = |sites: &[Site]| sites.iter().map(|&site| numbers[path.graph.vertex(site) as usize]).sum::<u64>();
        path.graph
            .constraints
            .step_sums
            .iter()
            .all(|family| family.lines.iter().map(|line| sum(&line.sites)).all_equal())
    }
}

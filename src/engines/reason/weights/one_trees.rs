//! Weights from Held and Karp's 1-trees (1970), for graphs on which the simplex method takes too long.
//!
//! Set one vertex aside: the hub of an open tour, or else a cell. A *1-tree* is a spanning tree of the others, with
//! two edges at that one. Every tour is a 1-tree. Put a toll on each cell, paid for each move there: a tour pays twice
//! the sum of the tolls. So if even the cheapest 1-tree pays more, there is no tour. Such tolls exist just when the
//! subtour linear program has no solution.
//!
//! Subgradient ascent raises the toll where the cheapest tree has more than two moves, and lowers it where it has one.
//! Its tolls stay too noisy to prove anything for a long time, but they soon fall into a few levels. So they are
//! rounded in many ways, and each is tried. The components that Kruskal's method meets are the groups of the weights.

use itertools::{Itertools, iproduct};

use super::{explained, plain};
use crate::{
    answer::{Group, Reason, Weights},
    check,
    constraints::{Graph, NONE, UnionFind},
    problem::{Vertex, ordered},
    runtime::{Budget, Error, Result, Work},
};

/// Step t moves a toll by this over t + [`STEP_DELAY`]. Steps that shrink so fast are what makes the levels show.
const STEP_SCALE: i64 = 1 << 24;
const STEP_DELAY: i64 = 10;
/// A cell with very many moves must not get a toll that takes thousands of steps to fall again.
const MOST_SURPLUS: i64 = 6;
const MOST_STEPS: i64 = 5000;
/// The tolls that are rounded are an average over about the last of this many parts of the steps.
const AVERAGED_PART: i64 = 8;
/// They are first rounded at this step, and again whenever the steps have grown by half.
const FIRST_ROUNDING: i64 = 50;
/// Their range is cut into up to this many levels, each at [`OFFSETS`] different places.
const MOST_LEVELS: i64 = 6;
const OFFSETS: i64 = 8;
const BYTES_PER_ARC: u64 = 16;

/// Weights, or the cut or shortage that they come down to, if they are found in about that nominal time.
pub(crate) fn by_one_trees(graph: &Graph, time: u64, budget: &Budget) -> Result<Option<Reason>> {
    if graph.problem.has_optional_cells() || graph.len() < 3 {
        return Ok(None);
    }
    let mut lightest = None;
    for weights in proposals(graph, time, budget)? {
        let balance = match check::weights(&graph.problem, &weights, budget) {
            Err(Error::Rejected(_)) => continue,
            balance => balance?,
        };
        if let Some(plain) = plain::within(graph, &weights, budget)? {
            return Ok(Some(plain));
        }
        lightest.get_or_insert((explained(&graph.problem, &weights, &balance), weights));
    }
    Ok(lightest.map(|(text, weights)| Reason::weighed(&graph.problem, text, weights)))
}

/// Weights that may well show that there is no tour, the lightest first.
fn proposals(graph: &Graph, time: u64, budget: &Budget) -> Result<Vec<Weights>> {
    let glances = (graph.moves.arc_count() + 4 * graph.len()) as u64;
    let mut trees_left = (time / Work::Glance.time(glances)) as i64;
    if trees_left < FIRST_ROUNDING + MOST_LEVELS * OFFSETS {
        return Ok(Vec::new());
    }
    budget.afford(BYTES_PER_ARC * glances, "the search for weights")?;
    let (Some(mut tree), colouring) = (OneTree::of(graph), graph.colouring(budget)?) else { return Ok(Vec::new()) };
    let (mut tolls, mut average, mut next_rounding) = (vec![0; graph.len()], vec![0; graph.len()], FIRST_ROUNDING);
    for step in 1..=MOST_STEPS {
        let stride = STEP_SCALE / (step + STEP_DELAY);
        tree.grow(&tolls.iter().map(|toll: &i64| (2 * toll).div_euclid(stride)).collect_vec());
        for ((toll, average), &surplus) in tolls.iter_mut().zip(&mut average).zip(&tree.surplus) {
            *toll += stride * surplus.min(MOST_SURPLUS);
            *average += (*toll - *average) * AVERAGED_PART / (step + AVERAGED_PART);
        }
        let mut trees = 1;
        if step == next_rounding {
            let mut found = Vec::new();
            for (levels, offset) in iproduct!(1..=MOST_LEVELS, 0..OFFSETS) {
                budget.check()?;
                let tolls = rounded(&average, levels, offset, colouring.colours());
                if tree.grow(&tolls) > 0 {
                    found.push(tree.weights(&tolls));
                }
            }
            if !found.is_empty() {
                found.sort_by_cached_key(length);
                return Ok(found);
            }
            (next_rounding, trees) = (step + step / 2, trees + MOST_LEVELS * OFFSETS);
        }
        budget.note(Work::Glance, glances * trees as u64);
        budget.check()?;
        trees_left -= trees;
        if next_rounding - step > trees_left {
            break;
        }
    }
    Ok(Vec::new())
}

/// Where there are two colours, what matters is the sum of the tolls across a move. So one colour is rounded up where
/// the other is rounded down.
fn rounded(tolls: &[i64], levels: i64, offset: i64, colours: Option<&[bool]>) -> Vec<i64> {
    let (low, high) = tolls.iter().copied().minmax().into_option().unwrap_or_default();
    let (range, shift) = (high - low + 1, (high - low) * (2 * offset + 1) / OFFSETS);
    let level = |(cell, &toll): (usize, &i64)| {
        let shift = if colours.is_some_and(|colours| colours[cell]) { -shift } else { shift };
        ((2 * toll - low - high) * levels + shift).div_euclid(2 * range)
    };
    tolls.iter().enumerate().map(level).collect()
}

/// How much a reader has to add up.
fn length(weights: &Weights) -> u64 {
    let of_groups = weights.groups.iter().map(|group| u64::from(group.weight) + group.sites.len() as u64 / 10);
    weights.cells.iter().map(|&(_, weight)| u64::from(weight.unsigned_abs())).chain(of_groups).sum()
}

type Edge = (Vertex, Vertex);

struct OneTree<'g> {
    graph: &'g Graph,
    /// The cell that is set aside, or [`NONE`] for the hub.
    aside: Vertex,
    /// The cells that it must be joined to, and those that it may be.
    given_ends: Vec<Vertex>,
    free_ends: Vec<Vertex>,
    /// The moves among the other cells.
    forced: Vec<Edge>,
    edges: Vec<Edge>,
    // The rest is about the last tree that was grown.
    /// The edges, the cheapest first.
    sorted: Vec<Edge>,
    /// The tolls of the dearest edge of the spanning tree, and of the dearer free end.
    dearest: (i64, i64),
    /// Each cell's edges, less two.
    surplus: Vec<i64>,
}

impl<'g> OneTree<'g> {
    fn of(graph: &'g Graph) -> Option<Self> {
        let (moves, given_ends) = (&graph.moves, graph.fixed_ends());
        let forced = graph.edges(&graph.problem.forced_moves());
        let mut is_tied = vec![false; graph.len()];
        forced.iter().flat_map(|&(a, b)| [a, b]).for_each(|cell| is_tied[cell as usize] = true);
        let (aside, free_ends) = if graph.problem.is_closed() {
            let aside =
                moves.vertices().filter(|&cell| !is_tied[cell as usize]).max_by_key(|&cell| moves.degree(cell))?;
            (aside, moves.of(aside).to_vec())
        } else {
            (NONE, moves.vertices().filter(|cell| !given_ends.contains(cell)).collect())
        };
        let edges = moves.edges().filter(|&(a, b)| a != aside && b != aside).collect_vec();
        let (sorted, surplus) = (edges.clone(), vec![0; graph.len()]);
        Some(Self { graph, aside, given_ends, free_ends, forced, edges, sorted, dearest: (0, 0), surplus })
    }

    /// Finds the cheapest 1-tree by Kruskal's method, and says how much more it pays than a tour.
    fn grow(&mut self, tolls: &[i64]) -> i64 {
        self.sort(tolls);
        self.surplus.fill(-2);
        let mut components = UnionFind::new(self.graph.len());
        for (index, &(a, b)) in self.forced.iter().chain(&self.sorted).enumerate() {
            if components.merge(b, a) {
                self.surplus[a as usize] += 1;
                self.surplus[b as usize] += 1;
                if index >= self.forced.len() {
                    self.dearest.0 = tolls[a as usize] + tolls[b as usize];
                }
            }
        }
        self.given_ends.iter().for_each(|&end| self.surplus[end as usize] += 1);
        let free_ends = self.free_ends.iter().map(|&end| (tolls[end as usize], end));
        for (toll, end) in free_ends.k_smallest(2 - self.given_ends.len()) {
            self.surplus[end as usize] += 1;
            self.dearest.1 = toll;
        }
        if let Some(surplus) = self.surplus.get_mut(self.aside as usize) {
            *surplus = 0;
        }
        self.surplus.iter().zip(tolls).map(|(surplus, toll)| surplus * toll).sum()
    }

    /// A counting sort, since the tolls are small whole numbers.
    fn sort(&mut self, tolls: &[i64]) {
        let (low, high) = tolls.iter().copied().minmax().into_option().unwrap_or_default();
        let key = |(a, b): Edge| (tolls[a as usize] + tolls[b as usize] - 2 * low) as usize;
        let mut starts = vec![0u32; 2 * (high - low + 1) as usize];
        self.edges.iter().for_each(|&edge| starts[key(edge) + 1] += 1);
        (1..starts.len()).for_each(|index| starts[index] += starts[index - 1]);
        for &edge in &self.edges {
            self.sorted[starts[key(edge)] as usize] = edge;
            starts[key(edge)] += 1;
        }
    }

    /// The dual solution of the last tree. With T for the toll of its dearest edge, a cell weighs T less twice its own
    /// toll. At each level below T, each component of the edges up to that level is a group, and its cells weigh 1
    /// less. Then no move is worth more than 0. A component without a cycle needs no group: its moves keep a worth.
    fn weights(&self, tolls: &[i64]) -> Weights {
        let (graph, (top, dearer_end)) = (self.graph, self.dearest);
        let toll = |&(a, b): &Edge| tolls[a as usize] + tolls[b as usize];
        let mut of_cells = tolls.iter().map(|toll| top - 2 * toll).collect_vec();
        let mut groups = Vec::new();
        for level in self.sorted.first().map_or(top, toll)..top {
            let mut components = UnionFind::new(self.graph.len());
            let edges =
                self.forced.iter().copied().chain(self.sorted.iter().copied().take_while(|edge| toll(edge) <= level));
            let edges = edges.map(ordered).unique();
            let closing = edges.filter(|&(a, b)| !components.merge(b, a)).collect_vec();
            let mut members = components.members();
            let leaders = closing.into_iter().map(|(a, _)| components.leader(a)).unique();
            groups.extend(leaders.map(|leader| std::mem::take(&mut members[leader as usize])));
        }
        groups.iter().flatten().for_each(|&cell| of_cells[cell as usize] -= 1);
        if let Some(weight) = of_cells.get_mut(self.aside as usize) {
            *weight = 2 * dearer_end - top;
        }
        let groups = groups.into_iter().sorted().dedup_with_count().collect_vec();
        let is_even = of_cells.iter().all(|weight| weight % 2 == 0) && groups.iter().all(|group| group.0 % 2 == 0);
        let unit = if is_even { 2 } else { 1 };
        let cells = graph.problem.sites().zip(of_cells).filter(|&(_, weight)| weight != 0);
        let group =
            |(count, cells): (usize, Vec<Vertex>)| Group { weight: count as u32 / unit, sites: graph.sites(cells) };
        Weights {
            cells: cells.map(|(site, weight)| (site, weight as i32 / unit as i32)).collect(),
            groups: groups.into_iter().map(group).collect(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::{super::by_weights, *};
    use crate::problem::Problem;

    #[test]
    fn they_refute_the_small_boards_that_the_simplex_method_refutes() {
        let (budget, mut refuted) = (Budget::unlimited(), 0);
        for (rows, cols, variant) in iproduct!(3..=4, 4..=8, 0..5) {
            let board = Problem::board(rows, cols);
            let board = match variant {
                0 => board,
                1 => board.closed(true),
                2 => board.start((1, 1)),
                3 => board.start((0, 0)).end((2, 3)),
                _ => board.link((0, 1), (1, 3)).link((1, 3), (2, 1)),
            };
            let graph = Graph::compile(&board.build().unwrap(), &budget).unwrap();
            let reason = by_one_trees(&graph, 5_000_000, &budget).unwrap();
            let expected = by_weights(&graph, 1 << 30, &budget).unwrap();
            assert_eq!(reason.is_some(), expected.is_some(), "{}", graph.problem);
            if let Some(Reason { kind, sites, weights, .. }) = reason {
                check::reason(&graph.problem, kind, &sites, &weights, &budget).unwrap();
                refuted += 1;
            }
        }
        assert!(refuted > 10, "{refuted}");
    }
}

//! Finds cuts that some fractions break.
//!
//! Where the fractions are whole numbers and no tour, it always finds one. Otherwise it is greedy, and may miss some.

use itertools::Itertools;

use super::{TOLERANCE, thin_borders};
use crate::{
    answer::Cut,
    check::{Program, Row, Variable},
    problem::{Move, Site},
    runtime::{Budget, Result},
};

/// A set that is grown from one move or one optional cell stops at this size.
const MOST_GROWN: usize = 24;
/// Of two cuts that are broken alike, the shorter is better. Each member takes off this share.
const COST_OF_A_MEMBER: f64 = 0.01;

/// For each node, its neighbours with the weight of the edge to each.
type Support = Vec<Vec<(usize, f64)>>;

/// The cuts that are broken by more than `least`, with their rows. The most broken comes first.
pub(super) fn broken_cuts(
    program: &Program,
    fractions: &[f64],
    least: f64,
    budget: &Budget,
) -> Result<Vec<(Cut, Row)>> {
    let visits = program
        .problem
        .sites()
        .map(|site| (site, 1.0 - program.number(Variable::Skip(site)).map_or(0.0, |skip| fractions[skip])));
    let most_visited = visits.sorted_by(|one, other| other.1.total_cmp(&one.1)).collect_vec();
    let mut visits = vec![0.0; program.problem.layout().site_count()];
    most_visited.iter().for_each(|&(site, visit)| visits[site as usize] = visit);
    let separator =
        Separator { program, fractions, least, moves: program.moves().collect(), most_visited, visits, budget };

    let cuts = [separator.subtours()?, separator.stretches()?, separator.cliques()?, roundings(program)];
    let scored = cuts.concat().into_iter().unique().filter_map(|cut| {
        let row = program.row(&cut)?;
        let (violation, length) = (row.violation(fractions), row.terms.len() as f64);
        (violation > least).then(|| (violation / (1.0 + length / 200.0), cut, row))
    });
    Ok(scored.sorted_by(|one, other| other.0.total_cmp(&one.0)).map(|(_, cut, row)| (cut, row)).collect())
}

/// Each requirement over the common factor of its weights, and over the largest. Without these, no bound shows that an even
/// sum is never odd, and a sum with a large factor is met by fractions that pass for whole numbers.
fn roundings(program: &Program) -> Vec<Cut> {
    let of_row = |(row, Row { terms, .. }): (usize, &Row)| {
        let weights = || terms.iter().map(|term| term.1.abs());
        let divisors = weights().reduce(num_integer::gcd).into_iter().chain(weights().max());
        let signed = divisors.filter(|&divisor| divisor > 1).flat_map(|divisor| [divisor, -divisor]);
        signed.map(|divisor| Cut::Rounded { row, divisor }).collect_vec()
    };
    program.rows.iter().enumerate().skip(program.first_requirement_row).flat_map(of_row).collect()
}

struct Separator<'a> {
    program: &'a Program,
    fractions: &'a [f64],
    least: f64,
    moves: Vec<Move>,
    /// How much of each site is visited: in falling order, and by site.
    most_visited: Vec<(Site, f64)>,
    visits: Vec<f64>,
    budget: &'a Budget,
}

impl Separator<'_> {
    fn subtours(&self) -> Result<Vec<Cut>> {
        let is_broken = |cells: &[Site]| {
            let row = self.subtour(cells).and_then(|cut| self.program.row(&cut));
            row.is_some_and(|row| row.violation(self.fractions) > self.least)
        };
        let mut sets = thin_borders::find(self.program, self.fractions, is_broken, self.budget)?;
        // A border can be thin just because its cells are partly skipped, and that misleads the search for thin ones.
        if self.program.problem.has_optional_cells() {
            let mut support = vec![Vec::new(); self.visits.len()];
            for (&(a, b), &share) in self.moves.iter().zip(self.fractions).filter(|&(_, &share)| share > TOLERANCE) {
                support[a as usize].push((b as usize, share));
                support[b as usize].push((a as usize, share));
            }
            let as_sites = |set: Vec<usize>| set.into_iter().map(|site| site as Site).sorted_unstable().collect();
            sets.extend(self.grown(&support, &self.visits)?.into_iter().map(as_sites));
        }
        Ok(sets.iter().filter_map(|cells| self.subtour(cells)).collect())
    }

    /// The strongest cut for some sorted cells, which names the most visited cell on each side.
    fn subtour(&self, cells: &[Site]) -> Option<Cut> {
        let visit = |site: &Site| self.visits[*site as usize];
        let first = cells.iter().position_min_by(|one, other| visit(other).total_cmp(&visit(one)))?;
        if visit(&cells[first]) < TOLERANCE {
            return None;
        }
        let outside = self.outside(|site| cells.binary_search(&site).is_ok());
        let mut cells = cells.to_vec();
        cells[..=first].rotate_right(1);
        Some(Cut::Cells { cells, outside })
    }

    fn outside(&self, is_inside: impl Fn(Site) -> bool) -> Option<Site> {
        let mut cells = self.most_visited.iter().map(|&(site, _)| site);
        self.program.problem.is_closed().then(|| cells.find(|&site| !is_inside(site))).flatten()
    }

    /// Subtours of the line graph, whose nodes are the moves and whose edges are the wedges.
    fn stretches(&self) -> Result<Vec<Cut>> {
        let wedges_at = |one: usize| {
            let shares =
                self.program.partners(one).iter().filter_map(|&(other, both)| Some((other, self.fractions[both?])));
            shares.filter(|&(other, share)| share > TOLERANCE && self.program.apex(one, other).is_some()).collect()
        };
        let sets = self.grown(&(0..self.moves.len()).map(wedges_at).collect(), self.fractions)?;
        let as_cut = |mut set: Vec<usize>| {
            set[1..].sort_unstable();
            let moves = set.into_iter().map(|number| self.moves[number]).collect_vec();
            let outside = self.outside(|site| moves.iter().any(|&(a, b)| a == site || b == site));
            Cut::Moves { moves, outside }
        };
        Ok(sets.into_iter().map(as_cut).collect())
    }

    /// Sets of nodes that hold a part of a cycle: their edges weigh more than all their nodes but the first. Each set is
    /// grown from that node, by the neighbour that adds most to the excess.
    fn grown(&self, support: &Support, weights: &[f64]) -> Result<Vec<Vec<usize>>> {
        let (mut sets, mut attachment, mut is_covered) =
            (Vec::new(), vec![0.0; support.len()], vec![false; support.len()]);
        let seeds = (0..support.len()).filter(|&seed| weights[seed] > self.least && !support[seed].is_empty());
        for seed in seeds.sorted_by(|&one, &other| weights[other].total_cmp(&weights[one])) {
            // A lighter seed in a set that was found would mostly find it again.
            if is_covered[seed] {
                continue;
            }
            self.budget.poll(seed)?;
            let (mut set, mut fringe, mut excess, mut best) = (vec![seed], Vec::new(), 0.0, (self.least / 2.0, 0));
            while set.len() < MOST_GROWN {
                for &(next, share) in support[set[set.len() - 1]].iter().filter(|(next, _)| !set.contains(next)) {
                    fringe.extend((attachment[next] == 0.0).then_some(next));
                    attachment[next] += share;
                }
                // Among equals, the neighbour that is tied in more firmly is likelier to close a cycle.
                let gain = |&node: &usize| 1.15 * attachment[node] - weights[node];
                let Some(index) = fringe.iter().position_max_by(|one, other| gain(one).total_cmp(&gain(other))) else {
                    break;
                };
                let node = fringe.swap_remove(index);
                excess += std::mem::take(&mut attachment[node]) - weights[node];
                set.push(node);
                let score = excess * (1.0 - COST_OF_A_MEMBER * set.len() as f64);
                best = if score > best.0 { (score, set.len()) } else { best };
            }
            fringe.into_iter().for_each(|node| attachment[node] = 0.0);
            set.truncate(best.1);
            set.iter().for_each(|&node| is_covered[node] = true);
            sets.extend((!set.is_empty()).then_some(set));
        }
        Ok(sets)
    }

    /// Grows two cliques from each pair of moves that cross: one that asks for more of the pairs, and one for fewer.
    fn cliques(&self) -> Result<Vec<Cut>> {
        let (mut cuts, is_used) = (Vec::new(), |number: usize| self.fractions[number] > TOLERANCE);
        for one in 0..self.moves.len() {
            self.budget.poll(one)?;
            for &(other, both) in self.program.partners(one) {
                let (is_paired, are_used) = (both.is_some_and(is_used), one < other && is_used(one) && is_used(other));
                if (is_paired || are_used) && self.program.apex(one, other).is_none() {
                    cuts.extend(are_used.then(|| self.clique(vec![one, other], None)).flatten());
                    cuts.extend(is_paired.then(|| self.clique(vec![other], Some(one))).flatten());
                }
            }
        }
        Ok(cuts)
    }

    fn product(&self, one: usize, other: usize) -> Option<f64> {
        let partners = self.program.partners(one);
        let (_, both) = partners[partners.binary_search_by_key(&other, |partner| partner.0).ok()?];
        Some(both.map_or(0.0, |both| self.fractions[both]))
    }

    /// Adds the move that gains most, while one loses nothing. A move that gains nothing now makes the cut stronger later.
    fn clique(&self, mut members: Vec<usize>, against: Option<usize>) -> Option<Cut> {
        let gain = |candidate: usize, members: &[usize]| {
            let own = against.map_or(Some(self.fractions[candidate]), |against| self.product(against, candidate))?;
            members.iter().try_fold(own, |gain, &member| Some(gain - self.product(member, candidate)?))
        };
        let mut excess = -against.map_or(1.0, |against| self.fractions[against]);
        for (index, &member) in members.iter().enumerate() {
            excess += gain(member, &members[..index])?;
        }
        let mut candidates = self.program.partners(members[0]).iter().map(|partner| partner.0).collect_vec();
        loop {
            let gains = candidates.iter().filter_map(|&candidate| Some((candidate, gain(candidate, &members)?)));
            let gains = gains.filter(|&(_, gain)| gain > -TOLERANCE).collect_vec();
            let Some(&(best, gain)) = gains.iter().max_by(|one, other| one.1.total_cmp(&other.1)) else { break };
            members.push(best);
            excess += gain;
            candidates = gains.into_iter().map(|(candidate, _)| candidate).collect();
        }
        let moves = members.into_iter().sorted_unstable().map(|number| self.moves[number]);
        (excess > self.least)
            .then(|| Cut::Clique { moves: moves.collect(), against: against.map(|against| self.moves[against]) })
    }
}

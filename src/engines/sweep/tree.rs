//! Chooses an order for a sweep in many branches: a tree decomposition.
//!
//! A graph can be narrow as a tree and wide as a line, as a maze is. The sweep then starts afresh in
//! each dead end, and merges two branches where they meet. The vertices are eliminated by least
//! fill-in, and each is settled after the branches of those that were eliminated around it.

use crate::{
    constraints::{Circuit, Elimination, Prefer},
    problem::Vertex,
    runtime::{Budget, Result},
};

/// A junction looks at each pair of states, so wider branches than this would never finish.
const WIDEST_BRANCH: usize = 18;

/// One step of an order. An order in one line begins once and never merges.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Action {
    Begin,
    Settle(Vertex),
    Merge,
}

pub(super) fn in_a_line(cells: impl IntoIterator<Item = Vertex>) -> Vec<Action> {
    [Action::Begin].into_iter().chain(cells.into_iter().map(Action::Settle)).collect()
}

/// The actions that settle every cell. `None` if the graph is too wide, or finding that out would take
/// more than `most_work` looks at a pair of vertices.
pub(super) fn actions(circuit: &Circuit, most_work: u64, budget: &Budget) -> Result<Option<Vec<Action>>> {
    let cells = circuit.cell_count();
    let first_look = |vertex| circuit.moves.degree(vertex).min(WIDEST_BRANCH).pow(2) as u64;
    if circuit.moves.vertices().map(first_look).sum::<u64>() > most_work / 4 {
        return Ok(None);
    }
    let mut elimination = Elimination::new(&circuit.moves, cells, Prefer::FewestNewLinks, WIDEST_BRANCH, budget)?;
    let (mut taken, mut place) = (Vec::new(), vec![0; cells]);
    while elimination.remaining() > 0 {
        let Some((vertex, around)) = elimination.take()?.filter(|_| elimination.work <= most_work) else {
            return Ok(None);
        };
        place[vertex as usize] = taken.len();
        taken.push((vertex, Vec::from_iter(around)));
    }
    // A vertex's branch goes on at the first of its neighbours to be taken. The root is one past the cells.
    let (mut children, mut sizes) = (vec![Vec::new(); cells + 1], vec![1_usize; cells + 1]);
    for (vertex, around) in taken {
        let parent = around.into_iter().map(|next| next as usize).min_by_key(|&next| place[next]).unwrap_or(cells);
        children[parent].push(vertex);
        sizes[parent] += sizes[vertex as usize];
    }
    // With the largest branch first, few finished branches wait at a time.
    children.iter_mut().for_each(|children| children.sort_by_key(|&child| std::cmp::Reverse(sizes[child as usize])));
    Ok(Some(leaves_first(&children)))
}

/// Walks the tree from the root with the last child first, and reverses that.
fn leaves_first(children: &[Vec<Vertex>]) -> Vec<Action> {
    let root = children.len() as Vertex - 1;
    let (mut actions, mut pending) = (Vec::new(), vec![(Action::Settle(root), true)]);
    while let Some((action, has_a_branch)) = pending.pop() {
        actions.push(action);
        let (Action::Settle(vertex), true) = (action, has_a_branch) else { continue };
        let Some((&first, others)) = children[vertex as usize].split_first() else {
            actions.push(Action::Begin);
            continue;
        };
        pending.push((Action::Settle(first), true));
        for &child in others {
            // A stage is quicker than a junction, so a lone vertex is settled in the branch that it would join.
            let has_a_branch = !children[child as usize].is_empty();
            pending.push((Action::Settle(child), has_a_branch));
            pending.extend(has_a_branch.then_some((Action::Merge, false)));
        }
    }
    actions.into_iter().skip(1).rev().collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn branches_are_merged_before_their_parent_is_settled() {
        use Action::*;
        // 0 and 1 hang from 2, 3 from 4, and 2 and 4 from the root.
        let children = [vec![], vec![], vec![0, 1], vec![], vec![3], vec![2, 4]];
        let expected = [Begin, Settle(0), Settle(1), Settle(2), Begin, Settle(3), Settle(4), Merge];
        assert_eq!(leaves_first(&children), expected);
    }
}

//! Forbids short cycles wholesale, by eliminating vertices (after Rankooh and Rintanen).
//!
//! Lazy cuts forbid cycles one by one, and some graphs have exponentially many. Here a vertex with
//! few neighbours is taken out, and a new variable for each pair of its neighbours says "the tour
//! links these two through vertices that are gone". Two such links between one pair would be a
//! cycle that misses the vertices that remain. On a narrow graph nearly all vertices go, and the
//! solver can then learn about whole families of covers at once.

use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;

use super::{Formula, Lit};
use crate::problem::{Budget, Result, Vertex};

/// `links` gives each vertex's neighbours, with the variable that says that the tour links them.
pub(super) fn forbid_short_cycles(
    mut links: Vec<BTreeMap<Vertex, Lit>>,
    formula: &mut Formula,
    budget: &Budget,
) -> Result<()> {
    let (first_variable, choices) = (formula.variable_count(), formula.choices);
    let mut by_degree: BTreeSet<_> = (0..).zip(&links).map(|(vertex, around)| (around.len(), vertex)).collect();
    // The cycle through the last three vertices is the tour.
    while by_degree.len() > 3
        && formula.variable_count() - first_variable < choices.most_contracted_pairs
        && let Some((_, vertex)) =
            by_degree.pop_first().filter(|&(degree, _)| degree <= choices.most_contracted_neighbours)
    {
        budget.poll(by_degree.len())?;
        let around = std::mem::take(&mut links[vertex as usize]);
        for &neighbour in around.keys() {
            by_degree.remove(&(links[neighbour as usize].len(), neighbour));
            links[neighbour as usize].remove(&vertex);
        }
        for [(&a, &to_a), (&b, &to_b)] in around.iter().array_combinations() {
            let is_linked = formula.new_variable();
            formula.add([-to_a, -to_b, is_linked]);
            links[b as usize].insert(a, is_linked);
            if let Some(was_linked) = links[a as usize].insert(b, is_linked) {
                formula.add([-was_linked, is_linked]);
                formula.add([-was_linked, -to_a, -to_b]);
            }
        }
        by_degree.extend(around.keys().map(|&neighbour| (links[neighbour as usize].len(), neighbour)));
    }
    Ok(())
}

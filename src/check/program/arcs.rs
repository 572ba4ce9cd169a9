//! What a directed graph adds to the program: one arc leaves each vertex, and one enters it. An open tour's first and last
//! vertex do without one, and a skipped vertex without both.

use itertools::Itertools;

use super::{Program, Row, Variable, ones};
use crate::{
    check::{
        directed::{given_ends, usable_arcs},
        grouping,
    },
    problem::{Relation, Site},
    runtime::{Budget, Result},
};

impl Program {
    /// The rows of the arcs that leave and that enter each vertex, and of the first and the last vertex. Then each move is one
    /// of its arcs, and a played arc is taken.
    pub(super) fn add_arcs(&mut self, budget: &Budget) -> Result<()> {
        let (problem, arcs) = (self.problem.clone(), usable_arcs(&self.problem, budget)?);
        self.afford(arcs.arc_count() + 2 * arcs.len(), budget)?;
        let ([start, end], mut sums) = (given_ends(&problem), vec![[Vec::new(), Vec::new()]; arcs.len() + 1]);
        for site in problem.sites() {
            budget.poll(site as usize)?;
            let may_be = |given: Option<Site>| !problem.is_closed() && given.is_none_or(|given| given == site);
            let (here, hub) = (site as usize, arcs.len());
            let onward = arcs.of(site).iter().map(|&next| (Variable::Arc((site, next)), here, next as usize));
            let ends =
                [(may_be(start), (Variable::First(site), hub, here)), (may_be(end), (Variable::Last(site), here, hub))];
            for (variable, from, to) in onward.chain(ends.into_iter().filter_map(|(exists, end)| exists.then_some(end)))
            {
                let number = self.add(variable);
                sums[from][0].push(number);
                sums[to][1].push(number);
            }
            sums[here].iter_mut().for_each(|sum| sum.extend(self.number(Variable::Skip(site))));
        }
        self.first_arc_row = self.rows.len();
        let vertices = problem.sites().map(|site| site as usize).chain((!problem.is_closed()).then_some(arcs.len()));
        self.rows.extend(
            vertices
                .flat_map(|vertex| &sums[vertex])
                .map(|sum| Row::new(ones(sum.iter().copied()), Relation::Equal, 1)),
        );

        let arc = |cells| self.number(Variable::Arc(cells));
        let of_moves = self.moves().enumerate().map(|(number, (a, b))| {
            Row::new(ones(arc((a, b)).into_iter().chain(arc((b, a)))).chain([(number, -1)]), Relation::Equal, 0)
        });
        let played = problem.played_moves().into_iter().map(|played| Row::new(ones(arc(played)), Relation::Equal, 1));
        let rows = of_moves.chain(played).collect_vec();
        self.rows.extend(rows);
        Ok(())
    }

    /// The number of the row of the arcs that leave or enter a vertex. Vertices count from 0 without the holes, and an open
    /// tour leaves one more to reach its first, and enters that from its last.
    pub fn arc_row(&self, vertex: usize, is_leaving: bool) -> usize {
        self.first_arc_row + 2 * vertex + usize::from(!is_leaving)
    }

    /// A tour enters a set that has a required vertex, or starts in it. A closed one needs a required vertex outside too.
    pub(super) fn entry(&self, cells: &[Site]) -> Option<Row> {
        let members = self.problem.arcs().and(grouping(&self.problem)(cells))?;
        let mut entering = cells.iter().map(|&site| Variable::First(site)).collect_vec();
        for &site in cells {
            self.problem.for_each_neighbour(site, |from| {
                entering.extend((!members.contains(&from)).then_some(Variable::Arc((from, site))))
            });
        }
        Some(Row::new(ones(entering.into_iter().filter_map(|variable| self.number(variable))), Relation::AtLeast, 1))
    }
}

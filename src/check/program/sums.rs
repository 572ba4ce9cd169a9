//! The whole program of a problem: the core, with the variables and rows for what its sums count.
//!
//! Where an angle counts, each two links of a cell get a variable, which Knuth calls a wedge. The cell has one
//! wedge, and each link is used as much as the wedges with it are. Crossings get wedges too, since cliques with them
//! give far better bounds.

use itertools::Itertools;

use super::{Form, PURPOSE, Program, Row, Terms, Variable, collected, ones};
use crate::{
    problem::{Expression, Feature, Measure, Problem, Region, Relation, Requirement, Site},
    runtime::{Budget, Result},
};

const BYTES_PER_TERM: u64 = 48;

impl Program {
    /// The program with all that can be stated. `loss` is the sum to be bounded from below, if there is one.
    pub fn of(problem: &Problem, loss: Option<&Expression>, budget: &Budget) -> Result<Self> {
        let mut program = Self::of_links(problem, budget)?;
        program.add_choices();
        let measures = measures(problem, loss).collect_vec();
        let has_crossings = measures.contains(&&Measure::Crossings) && problem.geometry().has_crossings();
        let angled = measures.iter().filter_map(|measure| match measure {
            Measure::Of(feature, region) if !feature.angles().is_empty() => Some(region),
            Measure::Crossings if has_crossings => Some(&Region::All),
            _ => None,
        });
        let mut has_wedges = vec![false; program.links.len()];
        for region in angled {
            budget.check()?;
            region.sites(problem.geometry()).into_iter().for_each(|site| has_wedges[site as usize] = true);
        }
        problem.fixed_ends().into_iter().for_each(|end| has_wedges[end as usize] = false);

        for site in problem.sites() {
            budget.poll(site as usize)?;
            match has_wedges[site as usize] {
                true => program.add_wedges(site, budget)?,
                false => program.rows.push(program.degree(site, Relation::Equal)),
            }
        }
        program.add_forced_moves_and_ends();
        program.add_plain_facts();
        if problem.arcs().is_some() {
            program.add_arcs(budget)?;
        }
        program.add_symmetry();
        if has_crossings {
            program.add_crossings(budget)?;
        }
        program.partners.iter_mut().for_each(|partners| partners.sort_unstable());
        program.add_requirements(budget)?;
        if let Some(loss) = loss {
            program.loss = program.form(&loss.terms, budget)?;
            program.loss.constant += loss.constant;
        }
        Ok(program)
    }

    /// Whether the program of this problem and loss would have wedges, which make it several times as large.
    pub fn would_have_wedges(problem: &Problem, loss: Option<&Expression>) -> bool {
        measures(problem, loss).any(|measure| match measure {
            Measure::Of(feature, _) => !feature.angles().is_empty(),
            Measure::Moves(_) => false,
            Measure::Crossings => problem.geometry().has_crossings(),
        })
    }

    /// The variables for a tour of one cell, and for skipped cells.
    fn add_choices(&mut self) {
        let (problem, required) = (self.problem.clone(), self.problem.required_sites());
        let may_be_alone = |site: &Site| !problem.is_closed() && required.iter().all(|other| other == site);
        let alone = problem.sites().filter(may_be_alone).map(Variable::Alone);
        let skips = problem.sites().filter(|site| required.binary_search(site).is_err()).map(Variable::Skip);
        for variable in alone.chain(skips) {
            self.add(variable);
        }
    }

    /// The row that gives the cell one wedge, and then a row for each link.
    fn add_wedges(&mut self, site: Site, budget: &Budget) -> Result<()> {
        let links = self.links(site).to_vec();
        budget.check().and_then(|()| self.afford(links.len() * links.len() / 2, budget))?;
        let (first, mut of_link) = (self.variables.len(), links.iter().map(|&link| vec![(link, -1)]).collect_vec());
        for [one, other] in (0..links.len()).array_combinations() {
            let wedge = self.add_product(links[one], links[other]);
            [one, other].into_iter().for_each(|link| of_link[link].push((wedge, 1)));
        }
        let ways = (first..self.variables.len()).chain(self.number(Variable::Skip(site)));
        self.rows.push(Row::new(ones(ways), Relation::Equal, 1));
        self.rows.extend(of_link.into_iter().map(|terms| Row::new(terms, Relation::Equal, 0)));
        Ok(())
    }

    fn add_product(&mut self, one: usize, other: usize) -> usize {
        let product = self.add(Variable::Both(one.min(other), one.max(other)));
        self.note_product(one, other, Some(product));
        product
    }

    fn note_product(&mut self, one: usize, other: usize, product: Option<usize>) {
        if one.max(other) < self.partners.len() {
            self.partners[one].push((other, product));
            self.partners[other].push((one, product));
        }
    }

    /// A closed tour has three cells, a cell that is alone has its first end too, and played cells are a move apart.
    fn add_plain_facts(&mut self) {
        let problem = &self.problem;
        if problem.played_moves().into_iter().any(|played| self.number_of_move(played).is_none()) {
            self.rows.push(Row::new([], Relation::AtLeast, 1));
        }
        if problem.is_closed() && problem.required_sites().is_empty() {
            self.rows.push(Row::new(ones(0..self.partners.len()), Relation::AtLeast, 3));
        }
        for site in problem.sites() {
            if let (Some(end), Some(alone)) = (self.number(Variable::End(site)), self.number(Variable::Alone(site))) {
                self.rows.push(Row::new([(end, 1), (alone, -1)], Relation::AtLeast, 0));
            }
        }
    }

    /// A move is used as much as its image, and not at all if it has none.
    fn add_symmetry(&mut self) {
        let Some(symmetry) = self.problem.symmetry() else { return };
        let turn = self.problem.geometry().turn(symmetry);
        let rows = self.moves().enumerate().map(|(number, (a, b))| {
            let image = turn.image(a).zip(turn.image(b)).and_then(|image| self.number_of_move(image));
            Row::new([(number, 1)].into_iter().chain(image.map(|image| (image, -1))), Relation::Equal, 0)
        });
        let rows = rows.filter(|row| !row.terms.is_empty()).collect_vec();
        self.rows.extend(rows);
    }

    /// These variables are in no row of their own: cliques tie them to their moves.
    fn add_crossings(&mut self, budget: &Budget) -> Result<()> {
        let is_uncrossed = self.problem.requirements().iter().any(Requirement::is_uncrossed);
        let mut pairs = Vec::new();
        self.problem.geometry().for_each_crossing(&self.moves().collect_vec(), |one, other| {
            pairs.push((one, other));
            budget.poll(pairs.len()).and_then(|()| self.afford(pairs.len(), budget))
        })?;
        for (one, other) in pairs.into_iter().sorted_unstable() {
            match is_uncrossed {
                true => self.note_product(one, other, None),
                false => _ = self.add_product(one, other),
            }
        }
        Ok(())
    }

    fn add_requirements(&mut self, budget: &Budget) -> Result<()> {
        let (problem, mut terms) = (self.problem.clone(), 0);
        self.first_requirement_row = self.rows.len();
        for requirement in problem.requirements().iter().filter(|requirement| !requirement.is_uncrossed()) {
            let form = self.form(&requirement.terms, budget)?;
            // A bound far out of reach says no more than one just out of reach, and is hard on floating point.
            let (least, most) = form.range();
            let bound = requirement.bound.clamp(least - 1, most + 1) - form.constant;
            terms += form.terms.len() as u64;
            budget.afford(BYTES_PER_TERM * terms, PURPOSE)?;
            self.rows.push(Row { terms: form.terms, relation: requirement.relation, bound });
        }
        Ok(())
    }

    fn form(&self, sum: &[(i64, Measure)], budget: &Budget) -> Result<Form> {
        let mut total = Form::default();
        for (factor, measure) in sum {
            budget.check()?;
            let Form { terms, constant } = self.count(measure);
            total.terms.extend(terms.into_iter().map(|(variable, weight)| (variable, weight * factor)));
            total.constant += constant * factor;
            // A sum may have a term for each move, so to collect after each would take quadratic time.
            if total.terms.len() > 2 * self.variables.len() {
                total.terms = collected(total.terms);
            }
        }
        Ok(Form { terms: collected(total.terms), ..total })
    }

    fn count(&self, measure: &Measure) -> Form {
        let plain = |terms: Terms| Form { terms, constant: 0 };
        match measure {
            Measure::Of(feature, region) => self.count_among(*feature, &region.sites(self.problem.geometry())),
            Measure::Moves(moves) => {
                let kind = if self.problem.arcs().is_some() { Variable::Arc } else { Variable::Move };
                plain(ones(moves.iter().filter_map(|&cells| self.number(kind(cells)))).collect())
            }
            Measure::Crossings => {
                let crosses = |variable: &Variable| match *variable {
                    Variable::Both(one, other) => self.apex(one, other).is_none(),
                    _ => false,
                };
                plain(ones(self.variables.iter().positions(crosses)).collect())
            }
        }
    }

    fn count_among(&self, feature: Feature, sites: &[Site]) -> Form {
        let each = |kind: fn(Site) -> Variable| sites.iter().filter_map(move |&site| self.number(kind(site)));
        let is_among = |site: &Site| sites.binary_search(site).is_ok();
        let mut constant = 0;
        let terms = match feature {
            Feature::Visit => {
                constant = sites.len();
                each(Variable::Skip).map(|skip| (skip, -1)).collect()
            }
            Feature::End => {
                constant = self.problem.fixed_ends().into_iter().filter(is_among).count();
                ones(each(Variable::End)).collect()
            }
            Feature::Inside | Feature::Border => {
                let links = sites.iter().flat_map(|&site| self.links(site)).filter(|&&link| link < self.partners.len());
                let cells_among = 1 + usize::from(feature == Feature::Inside);
                let moves = links.sorted_unstable().dedup_with_count().filter(|&(cells, _)| cells == cells_among);
                ones(moves.map(|(_, &number)| number)).collect()
            }
            Feature::Acute | Feature::Right | Feature::Obtuse | Feature::Straight | Feature::Turn => {
                let angle = self.problem.geometry().angles();
                let at = |&site: &Site| {
                    let mut around = Vec::new();
                    self.problem.for_each_neighbour(site, |next| around.push(next));
                    // The moves come first among a cell's links, in the order of its neighbours.
                    let wedges = around.into_iter().zip(self.links(site)).array_combinations();
                    let counted =
                        wedges.filter(|&[(from, _), (to, _)]| feature.angles().contains(&angle(from, site, to)));
                    counted.filter_map(|[(_, &one), (_, &other)]| self.number(Variable::Both(one, other))).collect_vec()
                };
                ones(sites.iter().flat_map(at)).collect()
            }
        };
        Form { terms, constant: constant as i64 }
    }

    /// The cell at which two links meet, if they do.
    pub fn apex(&self, one: usize, other: usize) -> Option<Site> {
        let cells = match self.variables[one] {
            Variable::Move((a, b)) => [a, b],
            Variable::End(site) | Variable::Alone(site) => [site; 2],
            _ => return None,
        };
        cells.into_iter().find(|&site| self.links(site).binary_search(&other).is_ok())
    }
}

fn measures<'a>(problem: &'a Problem, loss: Option<&'a Expression>) -> impl Iterator<Item = &'a Measure> {
    let required = problem.requirements().iter().flat_map(|requirement| &requirement.terms);
    required.chain(loss.into_iter().flat_map(|loss| &loss.terms)).map(|(_, measure)| measure)
}

//! Clauses in memory, and an assignment to their variables.

use super::Choices;
use crate::runtime::{Budget, Result};

/// A variable from 1, or its negation, as in DIMACS.
pub(crate) type Lit = i32;

/// What a literal costs in this formula and in the solver that loads it, by measurement.
const BYTES_PER_LITERAL: u64 = 36;
/// What it costs in this formula alone, with the step encoding's tables: 5 to 6.2 by measurement.
const BYTES_PER_UNSOLVED_LITERAL: u64 = 7;

#[derive(Clone, Default)]
pub(crate) struct Formula {
    /// How constraints become clauses here.
    pub(super) choices: Choices,
    variables: usize,
    clauses: usize,
    /// The clauses end to end, each closed by 0.
    literals: Vec<Lit>,
}

impl Formula {
    /// Fails if a formula with about that many literals would not fit in memory.
    pub fn afford(literals: u64, budget: &Budget) -> Result<()> {
        let bytes = if budget.is_without_solver { BYTES_PER_UNSOLVED_LITERAL } else { BYTES_PER_LITERAL };
        budget.afford(literals.saturating_mul(bytes), "the CNF")
    }

    /// The same for this formula with about that many more.
    pub(super) fn afford_more(&self, literals: u64, budget: &Budget) -> Result<()> {
        Self::afford(literals + self.literals.len() as u64, budget)
    }

    pub fn new(choices: Choices) -> Self {
        Self { choices, ..Self::default() }
    }

    /// No clauses yet, to add to a solver that knows that many variables.
    pub fn after(variables: usize) -> Self {
        Self { variables, ..Self::default() }
    }

    pub fn new_variable(&mut self) -> Lit {
        self.variables += 1;
        self.variables as Lit
    }

    pub fn new_variables(&mut self, count: usize) -> Vec<Lit> {
        (0..count).map(|_| self.new_variable()).collect()
    }

    pub fn add(&mut self, clause: impl IntoIterator<Item = Lit>) {
        let before = self.literals.len();
        self.literals.extend(clause);
        if self.literals.len() == before {
            // Outside checkers reject or crash on the empty proof that an empty clause leads to.
            let contradiction = self.new_variable();
            self.add([contradiction]);
            self.literals.push(-contradiction);
        }
        self.literals.push(0);
        self.clauses += 1;
    }

    /// A new variable that is true just if an odd number of these few literals are.
    pub(super) fn parity(&mut self, literals: &[Lit]) -> Lit {
        let is_odd = self.new_variable();
        for chosen in 0..1u32 << literals.len() {
            let differs =
                (0..).zip(literals).map(|(index, &literal)| if chosen >> index & 1 == 1 { -literal } else { literal });
            self.add(differs.chain([if chosen.count_ones() % 2 == 1 { is_odd } else { -is_odd }]));
        }
        is_odd
    }

    /// A literal that is true just if any of these is. There is none if they are none.
    pub(super) fn any_of(&mut self, literals: &[Lit]) -> Option<Lit> {
        if literals.len() < 2 {
            return literals.first().copied();
        }
        let any = self.new_variable();
        literals.iter().for_each(|&literal| self.add([-literal, any]));
        self.add(literals.iter().copied().chain([-any]));
        Some(any)
    }

    pub fn append(&mut self, later: &Self) {
        self.variables = self.variables.max(later.variables);
        self.clauses += later.clauses;
        self.literals.extend(&later.literals);
    }

    pub fn variable_count(&self) -> usize {
        self.variables
    }

    pub fn clause_count(&self) -> usize {
        self.clauses
    }

    pub fn clauses(&self) -> impl Iterator<Item = &[Lit]> {
        self.literals.split(|&literal| literal == 0).take(self.clauses)
    }
}

/// A truth value for each variable.
pub(crate) struct Model(Vec<bool>);

impl Model {
    /// Variables that are not mentioned are false.
    pub fn new(variables: usize, literals: impl IntoIterator<Item = Lit>) -> Self {
        let mut values = vec![false; variables + 1];
        literals.into_iter().filter(|&literal| literal > 0).for_each(|variable| values[variable as usize] = true);
        Self(values)
    }

    pub fn holds(&self, literal: Lit) -> bool {
        self.0[literal.unsigned_abs() as usize] == (literal > 0)
    }

    /// The number, from 1, of the first clause that this model leaves false.
    pub fn first_broken_clause(&self, formula: &Formula) -> Option<usize> {
        let broken = formula.clauses().position(|clause| !clause.iter().any(|&literal| self.holds(literal)));
        broken.map(|index| index + 1)
    }
}

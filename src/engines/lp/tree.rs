//! The cases of a search, each with the whole numbers that prove its bound.

use std::collections::HashMap;

use itertools::Itertools;

use crate::{
    answer::{Cut, Duals},
    check::{Form, Program, Row, collected},
};

/// Duals are multiplied by the first of these that loses nothing of the bound, and rounded.
const SCALES: [i64; 9] = [1, 2, 4, 12, 60, 840, 1 << 14, 1 << 22, 1 << 32];
/// The finest scale gives the largest dual about this many bits.
const FINEST_BITS: u32 = 50;
const BYTES_PER_CASE: u64 = 256;
const BYTES_PER_TERM: u64 = 48;

/// A variable, and whether it is 1.
pub(super) type Decision = (usize, bool);

pub(crate) struct Tree {
    pub program: Program,
    /// The form that the bounds are on.
    pub loss: Form,
    /// If the loss is no goal: the rows, with their factors, whose sum says that it is at most 0.
    pub(super) rows_of_loss: Vec<(usize, i64)>,
    pub cuts: Vec<(Cut, Row)>,
    numbers: HashMap<Cut, usize>,
    /// The root is first, and the two halves of a case come together, after it.
    cases: Vec<Case>,
    /// Whether the evidence of every case is kept, and not only that of the root.
    keeps_proof: bool,
    pub(super) bytes: u64,
}

struct Case {
    /// The case that it is half of, and what was decided there.
    origin: Option<(usize, Decision)>,
    first_half: Option<usize>,
    /// What the case's own evidence proves.
    bound: i64,
    evidence: Evidence,
}

/// The loss times `scale`, less multiples of some rows. The rows of the cuts are numbered after the program's own.
#[derive(Clone, Default)]
pub(crate) struct Evidence {
    pub scale: i64,
    pub factors: Vec<(usize, i64)>,
}

/// That no tour with these decisions has a loss below some bound.
pub(crate) struct Claim {
    pub decisions: Vec<Decision>,
    /// Without it, the claim follows from the last two that are yet to be used.
    pub evidence: Option<Evidence>,
}

impl Tree {
    pub(super) fn new(program: Program, loss: Form, keeps_proof: bool) -> Self {
        let root = Case {
            origin: None,
            first_half: None,
            bound: loss.range().0,
            evidence: Evidence { scale: 1, factors: Vec::new() },
        };
        Self {
            program,
            loss,
            rows_of_loss: Vec::new(),
            cuts: Vec::new(),
            numbers: HashMap::new(),
            cases: vec![root],
            keeps_proof,
            bytes: 0,
        }
    }

    pub(super) fn number_of(&self, cut: &Cut) -> Option<usize> {
        Some(self.program.rows.len() + self.numbers.get(cut)?)
    }

    /// The number of the cut's row.
    pub(super) fn add_cut(&mut self, cut: Cut, row: Row) -> usize {
        let index = *self.numbers.entry(cut).or_insert_with_key(|cut| {
            self.bytes += BYTES_PER_TERM * row.terms.len() as u64;
            self.cuts.push((cut.clone(), row));
            self.cuts.len() - 1
        });
        self.program.rows.len() + index
    }

    pub fn row(&self, number: usize) -> &Row {
        self.program.rows.get(number).unwrap_or_else(|| &self.cuts[number - self.program.rows.len()].1)
    }

    /// The two halves of a case, in which the variable is 0 and 1.
    pub(super) fn split(&mut self, case: usize, variable: usize) -> [usize; 2] {
        self.cases[case].first_half = Some(self.cases.len());
        self.bytes += 2 * BYTES_PER_CASE;
        [false, true].map(|is_one| {
            let origin = Some((case, (variable, is_one)));
            self.cases.push(Case { origin, first_half: None, bound: i64::MIN, evidence: Evidence::default() });
            self.cases.len() - 1
        })
    }

    pub(super) fn decisions(&self, case: usize) -> Vec<Decision> {
        let origins = std::iter::successors(self.cases[case].origin, |&(parent, _)| self.cases[parent].origin);
        origins.map(|(_, decision)| decision).collect()
    }

    /// Rounds the duals of some rows, keeps them if they are the case's best so far, and returns its bound.
    pub(super) fn argue(&mut self, case: usize, duals: &[(usize, f64)]) -> i64 {
        let decisions = self.decisions(case);
        let rounded = |scale: i64| {
            let factors = duals.iter().map(|&(row, dual)| (row, (dual * scale as f64).round() as i64));
            let factors = factors.filter(|&(row, factor)| factor != 0 && self.row(row).admits(factor)).collect_vec();
            let multiples = factors.iter().map(|&(row, factor)| (self.row(row), factor));
            let bound = self.loss.bound(self.program.variables.len(), scale, multiples, &decisions);
            (bound.unwrap_or(i64::MIN), Evidence { scale, factors })
        };
        let largest = duals.iter().fold(1.0, |largest: f64, &(_, dual)| largest.max(dual.abs()));
        let finest = rounded(1 << FINEST_BITS.saturating_sub((largest as u64).ilog2()));
        if finest.0 > self.cases[case].bound {
            let (bound, evidence) = match self.keeps_proof || case == 0 {
                true => SCALES.into_iter().map(rounded).find(|&(bound, _)| bound >= finest.0).unwrap_or(finest),
                false => (finest.0, Evidence::default()),
            };
            self.bytes += size_of_val(&evidence.factors[..]) as u64;
            self.cases[case] = Case { bound, evidence, ..self.cases[case] };
        }
        self.cases[case].bound
    }

    /// What the root proves with no cases.
    pub fn root_bound(&self) -> i64 {
        self.cases[0].bound
    }

    /// The evidence for that.
    pub fn root_duals(&self) -> Duals {
        let Evidence { scale, factors } = &self.cases[0].evidence;
        let (mut all, mut cuts) = (vec![0; self.program.rows.len()], Vec::new());
        for &(row, factor) in factors {
            match row.checked_sub(self.program.rows.len()) {
                None => all[row] = factor,
                Some(cut) => {
                    all.push(factor);
                    cuts.push(self.cuts[cut].0.clone());
                }
            }
        }
        Duals { scale: *scale, factors: all, cuts }
    }

    /// The highest bound that the cases prove together.
    pub fn bound(&self) -> i64 {
        let mut bounds = self.cases.iter().map(|case| case.bound).collect_vec();
        for (number, case) in self.cases.iter().enumerate().rev() {
            if let Some(half) = case.first_half {
                bounds[number] = case.bound.max(bounds[half].min(bounds[half + 1]));
            }
        }
        bounds[0]
    }

    /// The claims that prove a bound of at most [`bound`](Self::bound), each after those that it rests on.
    pub fn claims(&self, bound: i64) -> Vec<Claim> {
        let (mut claims, mut pending) = (Vec::new(), vec![0]);
        while let Some(number) = pending.pop() {
            let case = &self.cases[number];
            let halves = case.first_half.filter(|_| case.bound < bound);
            pending.extend(halves.into_iter().flat_map(|half| [half, half + 1]));
            claims.push(Claim {
                decisions: self.decisions(number),
                evidence: halves.is_none().then(|| self.in_full(&case.evidence)),
            });
        }
        claims.reverse();
        claims
    }

    fn in_full(&self, Evidence { scale, factors }: &Evidence) -> Evidence {
        let of_loss = self.rows_of_loss.iter().map(|&(row, factor)| (row, factor * scale));
        Evidence { scale: *scale, factors: collected(factors.iter().copied().chain(of_loss)) }
    }
}

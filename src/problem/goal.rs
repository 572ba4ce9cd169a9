//! What makes one tour better than another.

use std::{fmt, str::FromStr};

use super::{
    Problem,
    requirement::{Expression, Feature, Measure, Region, Relation, Requirement},
};
use crate::runtime::{Error, Result, one_line, quoted, refuse};

/// What [`best`](crate::best) seeks. The first three are parsed from their names in lower case.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Goal {
    /// The most cells on one path, or on one cycle if the problem is closed: the most of `visit(*)`. Every cell is
    /// optional, unless the problem says which are.
    Longest,
    /// The least of `turn(*)`.
    Turns,
    /// The least of `crossings`.
    Crossings,
    /// The least of a sum, written as in a [requirement](crate::ProblemBuilder::require).
    Minimise(String),
    /// The most of a sum.
    Maximise(String),
}

/// A goal on one problem.
#[derive(Clone, Debug)]
pub(crate) struct Objective {
    pub goal: Goal,
    /// The problem whose tours compete.
    pub problem: Problem,
    pub sum: Expression,
    /// In a stored answer that has no sum, a turn is any change of step, even to a longer one along the same line.
    pub counts_changes_of_step: bool,
}

impl Goal {
    pub(crate) const NAMED: [Self; 3] = [Self::Longest, Self::Turns, Self::Crossings];

    pub(crate) fn name(&self) -> &'static str {
        match self {
            Self::Longest => "longest",
            Self::Turns => "turns",
            Self::Crossings => "crossings",
            Self::Minimise(_) => "minimise",
            Self::Maximise(_) => "maximise",
        }
    }

    pub(crate) fn sum(&self) -> &str {
        match self {
            Self::Longest => "visit(*)",
            Self::Turns => "turn(*)",
            Self::Crossings => "crossings",
            Self::Minimise(sum) | Self::Maximise(sum) => sum.trim(),
        }
    }

    pub(crate) fn seeks_the_most(&self) -> bool {
        matches!(self, Self::Longest | Self::Maximise(_))
    }

    /// The goal with this [name](Self::name) and sum.
    pub(crate) fn stored(name: &str, sum: Option<&str>) -> Result<Self> {
        let goal = match (name, sum) {
            ("minimise", Some(sum)) => Self::Minimise(sum.into()),
            ("maximise", Some(sum)) => Self::Maximise(sum.into()),
            ("minimise" | "maximise", None) => refuse!("the goal `{name}` needs a `sum`"),
            _ => name.parse()?,
        };
        match sum.filter(|sum| sum.trim() != goal.sum()) {
            Some(sum) => refuse!("the goal `{name}` is about `{}`, and not {}", goal.sum(), quoted(sum)),
            None => Ok(goal),
        }
    }

    pub(crate) fn on(&self, problem: &Problem) -> Result<Objective> {
        match self {
            Self::Turns => problem.geometry().refuse_unfit_angles()?,
            Self::Crossings => problem.geometry().refuse_unfit_crossings()?,
            _ => {}
        }
        let sum =
            problem.expression(self.sum()).map_err(|error| error.at(format_args!("in the sum to {}", self.name())))?;
        let problem = if *self == Self::Longest { problem.or_all_optional() } else { problem.clone() };
        Ok(Objective { goal: self.clone(), problem, sum, counts_changes_of_step: false })
    }
}

impl Objective {
    /// A value as something to be kept low, and the other way round.
    pub fn loss(&self, value: i64) -> i64 {
        if self.goal.seeks_the_most() { value.saturating_neg() } else { value }
    }

    /// The sum whose value is the loss.
    pub fn as_loss(&self) -> Expression {
        let terms = self.sum.terms.iter().map(|(factor, measure)| (self.loss(*factor), measure.clone()));
        Expression { terms: terms.collect(), constant: self.loss(self.sum.constant) }
    }

    /// Whether one value is better than another.
    pub fn prefers(&self, one: i64, other: i64) -> bool {
        self.loss(one) < self.loss(other)
    }

    /// Whether the best tour is the longest of some that differ in length, however that was spelled.
    pub fn is_length(&self) -> bool {
        self.is_just(&Measure::Of(Feature::Visit, Region::All), true) && self.problem.has_optional_cells()
    }

    pub fn is_turns(&self) -> bool {
        self.is_just(&Measure::Of(Feature::Turn, Region::All), false)
    }

    pub fn is_crossings(&self) -> bool {
        self.is_just(&Measure::Crossings, false)
    }

    fn is_just(&self, measure: &Measure, is_most: bool) -> bool {
        matches!(&self.sum.terms[..], [(1, only)] if only == measure)
            && self.sum.constant == 0
            && self.goal.seeks_the_most() == is_most
    }

    /// The requirement that every tour better than this value meets.
    pub fn beating(&self, value: i64) -> Requirement {
        let (relation, step) = if self.goal.seeks_the_most() { (Relation::AtLeast, 1) } else { (Relation::AtMost, -1) };
        Requirement { terms: self.sum.terms.clone(), relation, bound: value - self.sum.constant + step }
    }

    /// A value in words, such as "15 cells" or "right(*) = 2".
    pub fn amount(&self, value: i64) -> String {
        self.unit(value)
            .map_or_else(|| format!("{} = {value}", one_line(self.goal.sum())), |unit| format!("{value} {unit}"))
    }

    fn unit(&self, value: i64) -> Option<String> {
        let noun = match self.goal {
            Goal::Longest => "cell",
            Goal::Turns => "turn",
            Goal::Crossings => "crossing",
            Goal::Minimise(_) | Goal::Maximise(_) => return None,
        };
        Some(format!("{noun}{}", if value == 1 { "" } else { "s" }))
    }

    /// What is past a bound, such as "more than 15".
    pub fn beyond(&self, bound: i64) -> String {
        let word = match self.goal {
            Goal::Longest | Goal::Maximise(_) => "more",
            Goal::Turns | Goal::Crossings => "fewer",
            Goal::Minimise(_) => "less",
        };
        format!("{word} than {bound}")
    }

    /// The same with what is counted, such as "more than 15 cells" or "right(*) < 2".
    pub fn amount_beyond(&self, bound: i64) -> String {
        match self.unit(bound) {
            Some(unit) => format!("{} {unit}", self.beyond(bound)),
            None => {
                format!("{} {} {bound}", one_line(self.goal.sum()), if self.goal.seeks_the_most() { '>' } else { '<' })
            }
        }
    }
}

impl fmt::Display for Goal {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Minimise(sum) | Self::Maximise(sum) => write!(f, "{} {sum}", self.name()),
            _ => f.write_str(self.name()),
        }
    }
}

impl FromStr for Goal {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        crate::runtime::by_name(text, "a goal", &Self::NAMED.each_ref()).cloned()
    }
}

//! Writes requirements and regions so that the parser reads them back.

use itertools::Itertools;

use super::{Measure, Region, Relation, Requirement};
use crate::problem::{Problem, Site};

impl Requirement {
    pub fn spelled(&self, problem: &Problem) -> String {
        let mut text = String::new();
        for (factor, measure) in &self.terms {
            text += match (text.is_empty(), *factor < 0) {
                (true, false) => "",
                (true, true) => "-",
                (false, false) => " + ",
                (false, true) => " - ",
            };
            text.extend((factor.abs() != 1).then(|| format!("{}*", factor.abs())));
            text += &measure.spelled(problem);
        }
        let relation = match self.relation {
            Relation::AtMost => "<=",
            Relation::Equal => "=",
            Relation::AtLeast => ">=",
        };
        format!("{} {relation} {}", if text.is_empty() { "0" } else { &text }, self.bound)
    }
}

impl Measure {
    fn spelled(&self, problem: &Problem) -> String {
        match self {
            Self::Of(feature, region) => format!("{}({})", <&str>::from(feature), region.spelled(problem)),
            Self::Moves(moves) => {
                let moves =
                    moves.iter().map(|&(a, b)| format!("{}-{}", problem.quoted_cell(a), problem.quoted_cell(b)));
                format!("move({})", moves.format(" "))
            }
            Self::Crossings => "crossings".into(),
        }
    }
}

impl Region {
    pub fn spelled(&self, problem: &Problem) -> String {
        let Self::Blocks(blocks) = self else { return "*".into() };
        blocks
            .iter()
            .map(|&(a, b)| [a, b].into_iter().dedup().map(|site| problem.quoted_cell(site)).join(":"))
            .join(" ")
    }
}

impl Problem {
    /// A cell as a sum names it. A vertex's name stands in quotes unless it is one plain word.
    pub(crate) fn quoted_cell(&self, site: Site) -> String {
        match self.layout().words().map(|names| &names.words[site as usize]) {
            Some(name) if name.is_empty() || !name.chars().all(char::is_alphanumeric) => {
                format!("\"{}\"", name.replace('\\', "\\\\").replace('"', "\\\""))
            }
            _ => self.cell(site).to_string(),
        }
    }
}

//! A tour, the best tour or the reason why there is none, and the CNF.

use std::io::Cursor;

use knightsat::{
    Best, Engine, Error, Format, Outcome, Printer, Problem, Reason, Record, best,
    cnf::encode,
    evidence::{BoundKind, ReasonKind},
    keywords::Task,
    solve,
};
use serde::{Deserialize, Serialize};

use crate::{
    failure::{Failure, Result},
    keywords::Keywords,
    pictures::{Picture, on_screen, printer},
    problems::{Statement, names},
    written,
};

/// A CNF is copied several times on its way to a file.
const MOST_CNF_MEGABYTES: usize = 64;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Solve {
    problem: Statement,
    #[serde(default)]
    seeks_best: bool,
    #[serde(flatten)]
    keywords: Keywords,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Answer {
    #[serde(flatten)]
    verdict: Verdict,
    engine: Engine,
    is_cross_checked: bool,
    /// As the program writes it with `--format json`.
    json: String,
}

#[derive(Serialize)]
#[serde(tag = "status", rename_all = "lowercase")]
enum Verdict {
    Found { tour: Vec<String>, record: Option<Claim> },
    Impossible(Argument),
}

/// How good the best tour is, in words.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Claim {
    value: String,
    beyond: String,
    is_optimal: bool,
    is_checked: bool,
}

/// A reason is drawn at once, because its JSON does not say how its text argues.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Argument {
    reason: String,
    /// The bare word of a search has nothing to check.
    is_checked: bool,
    /// Whether it tells a reader more than that a search has failed.
    pub is_readable: bool,
    picture: Picture,
    /// A sample of each mark in the picture, with its meaning.
    legend: Vec<(String, String)>,
    /// The picture with its caption.
    file: String,
}

impl Argument {
    pub fn new(problem: &Problem, reason: &Reason) -> Result<Self> {
        let (screen, file) = (printer(problem, on_screen())?, printer(problem, on_screen().caption(true))?);
        let is_checked = !matches!(reason.kind(), ReasonKind::Refutation | ReasonKind::Exhausted);
        let outcome = Outcome::Impossible(reason.clone());
        Ok(Self {
            reason: reason.to_string(),
            is_checked,
            is_readable: is_checked || reason.conflict().is_some(),
            picture: Picture::new(problem, written(|out| screen.answer(&outcome, out))?, &screen.answer_chart()?),
            legend: screen.legend(reason)?,
            file: written(|out| file.answer(&outcome, out))?,
        })
    }
}

impl Claim {
    fn of(record: &Record) -> Self {
        Self {
            value: record.to_string(),
            beyond: record.beyond_the_bound(),
            is_optimal: record.value() == record.bound(),
            is_checked: record.bound_kind() != BoundKind::Search,
        }
    }
}

impl Solve {
    pub fn run(self, megabytes: u32) -> Result<Answer> {
        let problem = self.problem.build()?;
        let settings =
            self.keywords.settings(Some(if self.seeks_best { Task::Best } else { Task::Solve }), megabytes)?;
        let stored = Printer::new(&problem, Format::Json)?;
        let (outcome, record, json) = if self.seeks_best {
            let best = best(&problem, settings.goal, &settings.options)?;
            let (record, json) = (best.record().map(Claim::of), written(|out| stored.best(&best, out))?);
            let outcome = match best {
                Best::Optimal(record) | Best::Found(record, _) => Outcome::Found(record.tour().clone()),
                Best::Impossible(reason) => Outcome::Impossible(reason),
                Best::Unknown(limit) => {
                    return Err(Failure::Limit(format!("no tour was found within the {limit} limit")));
                }
            };
            (outcome, record, json)
        } else {
            let outcome = solve(&problem, &settings.options)?;
            let json = written(|out| stored.answer(&outcome, out))?;
            (outcome, None, json)
        };
        let (verdict, engine) = match &outcome {
            Outcome::Found(tour) => (Verdict::Found { tour: names(&problem, tour.cells()), record }, tour.engine()),
            Outcome::Impossible(reason) => (Verdict::Impossible(Argument::new(&problem, reason)?), reason.engine()),
            Outcome::Unknown(stop) => return Err(Error::from(stop.clone()).into()),
        };
        Ok(Answer { verdict, engine, is_cross_checked: outcome.cross_check().has_agreed(), json })
    }
}

#[derive(Deserialize)]
pub struct Encode {
    problem: Statement,
    #[serde(flatten)]
    keywords: Keywords,
}

impl Encode {
    pub fn run(self, megabytes: u32) -> Result<String> {
        // Writing fails when the buffer is full.
        let mut out = Cursor::new(vec![0; MOST_CNF_MEGABYTES << 20].into_boxed_slice());
        match encode(&self.problem.build()?, &self.keywords.settings(Some(Task::Encode), megabytes)?.options, &mut out)
        {
            Ok(()) => Ok(String::from_utf8_lossy(&out.get_ref()[..out.position() as usize]).into_owned()),
            Err(Error::Io { .. }) => Err(Failure::Limit(format!(
                "the CNF has more than {MOST_CNF_MEGABYTES} MB, which is too large for a browser"
            ))),
            Err(error) => Err(error.into()),
        }
    }
}

//! Tours, counts and the CNF.

use std::io::Cursor;

use knightsat::{
    Engine, Error, Format, Outcome, Printer, Problem, Reason, cnf::encode, count, evidence::ReasonKind, keywords::Task,
    solve,
};
use serde::{Deserialize, Serialize};

use crate::{
    failure::{Failure, Result},
    keywords::Keywords,
    pictures::{Picture, on_screen, printer},
    problems::Statement,
    written,
};

/// A CNF is copied several times on its way to a file.
const MOST_CNF_MEGABYTES: usize = 64;

#[derive(Deserialize)]
pub struct Solve {
    problem: Statement,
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
    /// As `knightsat solve --format json` writes it.
    json: String,
}

#[derive(Serialize)]
#[serde(tag = "status", rename_all = "lowercase")]
enum Verdict {
    Found { tour: Vec<String> },
    Impossible(Argument),
}

/// A reason is drawn at once, because its JSON does not say how its text argues.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Argument {
    reason: String,
    /// The bare word of a search has nothing to check.
    is_checked: bool,
    picture: Picture,
    legend: Option<String>,
    /// The picture with its caption.
    file: String,
}

impl Argument {
    fn new(problem: &Problem, outcome: &Outcome, reason: &Reason) -> Result<Self> {
        let (screen, file) = (printer(problem, on_screen())?, printer(problem, on_screen().caption(true))?);
        Ok(Self {
            reason: reason.to_string(),
            is_checked: !matches!(reason.kind(), ReasonKind::Refutation | ReasonKind::Exhausted),
            picture: Picture::new(problem, written(|out| screen.answer(outcome, out))?, &screen.answer_chart()?),
            legend: screen.legend(reason)?,
            file: written(|out| file.answer(outcome, out))?,
        })
    }
}

impl Solve {
    pub fn run(self, megabytes: u32) -> Result<Answer> {
        let problem = self.problem.build()?;
        let outcome = solve(&problem, &self.keywords.settings(Some(Task::Solve), megabytes)?.options)?;
        let (verdict, engine) = match &outcome {
            Outcome::Found(tour) => {
                (Verdict::Found { tour: tour.cells().map(|cell| problem.name(cell)).collect() }, tour.engine())
            }
            Outcome::Impossible(reason) => {
                (Verdict::Impossible(Argument::new(&problem, &outcome, reason)?), reason.engine())
            }
            Outcome::Unknown(stop) => return Err(Error::from(stop.clone()).into()),
        };
        let json = written(|out| Printer::new(&problem, Format::Json)?.answer(&outcome, out))?;
        Ok(Answer { verdict, engine, is_cross_checked: outcome.cross_check().has_agreed(), json })
    }
}

#[derive(Deserialize)]
pub struct Count {
    problem: Statement,
    #[serde(flatten)]
    keywords: Keywords,
}

#[derive(Serialize)]
pub struct Total {
    /// In decimal, since JavaScript's numbers would round it.
    count: String,
    engine: Engine,
}

impl Count {
    pub fn run(self, megabytes: u32) -> Result<Total> {
        let total = count(&self.problem.build()?, &self.keywords.settings(Some(Task::Count), megabytes)?.options)?;
        Ok(Total { count: total.to_string(), engine: total.engine() })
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
                "the CNF has more than {MOST_CNF_MEGABYTES} MB, which is too large for a browser: use `knightsat encode`"
            ))),
            Err(error) => Err(error.into()),
        }
    }
}

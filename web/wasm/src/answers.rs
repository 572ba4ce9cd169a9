//! Tours, counts and the CNF.

use std::io::Cursor;

use knightsat::{
    Error, Format, Outcome, Printer, Problem, Reason, ReasonKind, Report, Task, count_report, encode, solve_report,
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
    engine: &'static str,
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
    fn new(problem: &Problem, report: &Report, reason: &Reason) -> Result<Self> {
        let (screen, file) = (printer(problem, on_screen())?, printer(problem, on_screen().caption(true))?);
        Ok(Self {
            reason: reason.to_string(),
            is_checked: !matches!(reason.kind(), ReasonKind::Refutation | ReasonKind::Exhausted),
            picture: Picture::new(problem, written(|out| screen.answer(report, out))?, &screen.answer_chart()?),
            legend: screen.legend(reason)?,
            file: written(|out| file.answer(report, out))?,
        })
    }
}

impl Solve {
    pub fn run(self, megabytes: u32) -> Result<Answer> {
        let problem = self.problem.build()?;
        let report = solve_report(&problem, &self.keywords.settings(Some(Task::Solve), megabytes)?.options)?;
        let (verdict, engine) = match &report.answer {
            Outcome::Found(tour) => {
                (Verdict::Found { tour: tour.cells().map(|cell| problem.name(cell)).collect() }, tour.engine())
            }
            Outcome::Impossible(reason) => {
                (Verdict::Impossible(Argument::new(&problem, &report, reason)?), reason.engine())
            }
            Outcome::Unknown(limit) => {
                return Err(report.shortfall.map_or_else(|| Failure::Limit(limit.to_string()), Failure::from));
            }
        };
        let json = written(|out| Printer::new(&problem, Format::Json)?.answer(&report, out))?;
        Ok(Answer { verdict, engine, is_cross_checked: report.is_cross_checked, json })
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
    engine: Option<&'static str>,
}

impl Count {
    pub fn run(self, megabytes: u32) -> Result<Total> {
        let report =
            count_report(&self.problem.build()?, &self.keywords.settings(Some(Task::Count), megabytes)?.options)?;
        Ok(Total { count: report.answer.to_string(), engine: report.engine.map(|engine| engine.name()) })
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

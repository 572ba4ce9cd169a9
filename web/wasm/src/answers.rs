//! Tours, counts and the CNF.

use std::io::Cursor;

use knightsat::{Encoding, Error, Format, Options, Outcome, Printer, ReasonKind, count_report, encode, solve_report};
use serde::{Deserialize, Serialize};

use crate::{
    failure::{Failure, Result},
    problems::Statement,
    written,
};

/// A CNF is copied several times on its way to a file.
const MOST_CNF_MEGABYTES: usize = 64;

#[derive(Deserialize)]
pub struct Solve {
    problem: Statement,
    #[serde(default)]
    seed: u64,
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
    Found {
        tour: Vec<String>,
    },
    #[serde(rename_all = "camelCase")]
    Impossible {
        kind: ReasonKind,
        reason: String,
        /// The bare word of a search has nothing to check or draw.
        is_drawable: bool,
    },
}

impl Solve {
    pub fn run(self, options: Options) -> Result<Answer> {
        let problem = self.problem.build()?;
        let report = solve_report(&problem, &options.seed(self.seed))?;
        let (verdict, engine) = match &report.answer {
            Outcome::Found(tour) => {
                (Verdict::Found { tour: tour.cells().map(|cell| problem.name(cell)).collect() }, tour.engine())
            }
            Outcome::Impossible(reason) => {
                let kind = reason.kind();
                let is_drawable = !matches!(kind, ReasonKind::Refutation | ReasonKind::Exhausted);
                (Verdict::Impossible { kind, reason: reason.to_string(), is_drawable }, reason.engine())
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
#[serde(rename_all = "camelCase")]
pub struct Count {
    problem: Statement,
    up_to_symmetry: bool,
}

#[derive(Serialize)]
pub struct Total {
    /// In decimal, since JavaScript's numbers would round it.
    count: String,
    engine: Option<&'static str>,
}

impl Count {
    pub fn run(self, options: Options) -> Result<Total> {
        let report = count_report(&self.problem.build()?, &options.up_to_symmetry(self.up_to_symmetry))?;
        Ok(Total { count: report.answer.to_string(), engine: report.engine.map(|engine| engine.name()) })
    }
}

#[derive(Deserialize)]
pub struct Encode {
    problem: Statement,
    encoding: Encoding,
}

impl Encode {
    pub fn run(self, options: Options) -> Result<String> {
        // Writing fails when the buffer is full.
        let mut out = Cursor::new(vec![0; MOST_CNF_MEGABYTES << 20].into_boxed_slice());
        match encode(&self.problem.build()?, &options.encoding(self.encoding), &mut out) {
            Ok(()) => Ok(String::from_utf8_lossy(&out.get_ref()[..out.position() as usize]).into_owned()),
            Err(Error::Io { .. }) => Err(Failure::Limit(format!(
                "the CNF has more than {MOST_CNF_MEGABYTES} MB, which is too large for a browser: use `knightsat encode`"
            ))),
            Err(error) => Err(error.into()),
        }
    }
}

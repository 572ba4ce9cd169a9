//! What `explain` says of a puzzle, in parts that the page can show one at a time.

use knightsat::{
    Format, Options, Printer, Problem, explain,
    explanation::{self, Detail, Fact, Given, Verdict},
    pictures::Chart,
};
use serde::{Deserialize, Serialize};

use crate::{
    failure::Result,
    pictures::{on_screen, printer},
    problems::{Statement, names},
    written,
};

#[derive(Deserialize)]
pub struct Explain {
    problem: Statement,
}

#[derive(Serialize)]
pub struct Explanation {
    #[serde(flatten)]
    finding: Finding,
    summary: String,
    file: String,
    json: String,
}

#[derive(Serialize)]
#[serde(tag = "status", rename_all = "lowercase")]
enum Finding {
    Unique { steps: Vec<Step>, spare: Vec<String> },
    Many { tours: [Vec<String>; 2], cells: Vec<String> },
    Impossible { conflict: String, cells: Vec<String>, suspects: Vec<String> },
}

/// One deduction. It gives its one cell a number, or else draws or rules out the move between its two.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Step {
    text: String,
    cells: Vec<String>,
    number: Option<usize>,
    /// SVG path data for the move.
    track: Option<String>,
    is_ruled_out: bool,
    grounds: Vec<String>,
}

impl Step {
    pub fn of(step: &explanation::Step, problem: &Problem, chart: &Chart) -> Self {
        let (cells, number, track) = match step.fact() {
            Fact::Number(cell, number) => (vec![cell], Some(number), None),
            Fact::Drawn(a, b) | Fact::RuledOut(a, b) => {
                (vec![a, b], None, chart.track(a, b).or_else(|| chart.track(b, a)))
            }
        };
        let (is_ruled_out, grounds) = (matches!(step.fact(), Fact::RuledOut(..)), names(problem, step.grounds()));
        Self { text: step.to_string(), cells: names(problem, cells), number, track, is_ruled_out, grounds }
    }

    /// Words that only point at some cells.
    pub fn about(text: String, cells: Vec<String>) -> Self {
        Self { text, cells, number: None, track: None, is_ruled_out: false, grounds: Vec::new() }
    }
}

impl Explain {
    pub fn run(self, options: &Options) -> Result<Explanation> {
        let problem = &self.problem.build()?;
        let explanation = explain(problem, Detail::default(), options)?;
        let (screen, file) = (printer(problem, on_screen())?, printer(problem, on_screen().caption(true))?);
        let in_words = |givens: &[Given]| givens.iter().map(Given::to_string).collect();
        let finding = match explanation.verdict() {
            Verdict::Unique(way) => {
                let chart = screen.problem_chart()?;
                let steps = way.steps().iter().map(|step| Step::of(step, problem, &chart)).collect();
                Finding::Unique { steps, spare: in_words(way.spare().unwrap_or_default()) }
            }
            Verdict::Many(tours) => Finding::Many {
                tours: tours.each_ref().map(|tour| names(problem, tour.cells())),
                cells: names(problem, screen.differences(tours)?),
            },
            Verdict::Impossible(conflict, _) => Finding::Impossible {
                conflict: conflict.to_string(),
                cells: names(problem, conflict.givens().iter().flat_map(Given::cells).copied()),
                suspects: in_words(conflict.suspects()),
            },
        };
        Ok(Explanation {
            finding,
            summary: screen.summary(&explanation)?,
            file: written(|out| file.explanation(Ok(&explanation), out))?,
            json: written(|out| Printer::new(problem, Format::Json)?.explanation(Ok(&explanation), out))?,
        })
    }
}

//! Refuses a keyword that could not take effect, since the user would think that it had.

use super::Settings;
use crate::{
    api::{
        Format,
        printer::{NO_MODEL, NO_PICTURE_OF_A_COUNT},
    },
    problem::keyword::{Need, Task},
    runtime::{Encoding, Engine, ProofFormat, Result, refuse},
};

impl Settings {
    /// Says that a need is not met, where only the caller can know, as for [`Need::OneProblem`].
    ///
    /// # Errors
    ///
    /// [`Error::Input`](crate::Error::Input) if a keyword that was given has that need.
    pub fn rule_out(&self, need: Need) -> Result<()> {
        let Some(keyword) = self.in_force().find(|keyword| keyword.needs.contains(&need)) else { return Ok(()) };
        let advice = match need {
            Need::File => "says how a file or a grid is read, and this problem is neither",
            Need::Board => "is for boards and grids, and this is a graph",
            Need::OneProblem => "is for one problem, and these are many",
            Need::Tours => "is for tours that are shown, and here none are",
            Need::Sat => "needs --engine sat or auto",
            Need::Cnf => "needs a CNF: --engine sat or auto, or a --proof in the drat format",
            Need::StepEncoding => "is for the step encoding, and this is the edge encoding",
            Need::Chance => "cannot vary the answer of an outside solver, or of the engines permutations and reason",
            Need::Proof => "needs a folder: give --proof too",
            Need::Picture => "is for pictures: add -o FILE.svg, -o FILE.pdf or --format svg",
            Need::Numbers => "changes what the cells show, and this output shows no numbers in cells",
            Need::Without(other) => refuse!("--{} and --{other} exclude each other", keyword.name),
        };
        refuse!("--{} {advice}", keyword.name)
    }

    /// Checks the needs that the other keywords decide.
    pub(super) fn refuse_idle_keywords(&self) -> Result<()> {
        let mut needs = self.in_force().flat_map(|keyword| keyword.needs);
        needs.try_for_each(|&need| if self.meets(need)? { Ok(()) } else { self.rule_out(need) })
    }

    fn meets(&self, need: Need) -> Result<bool> {
        let (options, engine) = (&self.options, self.options.engine);
        Ok(match need {
            Need::Without(other) => !self.has(other),
            // Keywords for no task are kept for later, when any of them may come to matter.
            _ if self.task.is_none() => true,
            Need::File | Need::Board | Need::OneProblem => true,
            Need::Tours => self.format != Format::None,
            Need::Sat => engine == Engine::Auto || engine.is_sat(),
            // A DRAT proof is about a CNF, whichever engine answered.
            Need::Cnf => {
                self.meets(Need::Sat)? || (self.proof.is_some() && options.proof_format != Some(ProofFormat::Pb))
            }
            Need::StepEncoding => engine != Engine::SatEdge && options.encoding != Some(Encoding::Edge),
            Need::Chance => {
                options.seed == 0
                    || (options.solver.is_none() && !matches!(engine, Engine::Permutations | Engine::Reason))
            }
            Need::Proof => self.proof.is_some(),
            Need::Picture => self.format.is_picture() || self.key_format()?.is_some_and(Format::is_picture),
            Need::Numbers => {
                matches!(self.format, Format::Text | Format::Matrix | Format::Csv) || self.format.is_picture()
            }
        })
    }

    /// The format that was named, or else that of the output's extension, if the task can write it.
    pub(super) fn settled_format(&self) -> Result<Format> {
        let named = self.has("format").then_some(self.format);
        let implied = if named.is_some() { named } else { self.output.as_deref().map_or(Ok(None), Format::of_file)? };
        match (self.task, implied) {
            (Some(Task::Count), Some(Format::Svg | Format::Pdf)) if !self.has("each") => {
                refuse!("{NO_PICTURE_OF_A_COUNT}")
            }
            _ if named.is_some() => Ok(self.format),
            (Some(Task::Draw), None | Some(Format::Svg | Format::Pdf)) => Ok(implied.unwrap_or(Format::Svg)),
            (Some(Task::Draw), _) => refuse!("draw writes pictures only: name a file that ends in .svg or .pdf"),
            (Some(Task::Show), None | Some(Format::Model)) => Ok(Format::Model),
            (Some(Task::Show), _) => refuse!("show writes a model: name a file that ends in .toml"),
            (Some(task), Some(Format::Model)) if task != Task::Generate => refuse!("{NO_MODEL}"),
            (Some(Task::Explain), Some(Format::Csv)) => refuse!("explain writes text, JSON or a picture, not CSV"),
            (Some(Task::Encode), Some(other)) => {
                refuse!("encode writes DIMACS, not {other}: name a file that ends in .cnf")
            }
            (Some(task @ (Task::Verify | Task::Judge)), Some(other)) => {
                refuse!("{task} writes text, not {other}: name a file that ends in .txt")
            }
            _ => Ok(implied.unwrap_or(Format::Text)),
        }
    }
}

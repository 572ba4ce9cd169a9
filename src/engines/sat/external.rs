//! An outside solver: a program that takes a DIMACS path and answers in competition format.

use std::{
    borrow::Cow,
    fs::File,
    io::{self, BufReader, BufWriter, Read, Seek, SeekFrom, Write},
    path::Path,
    process::ExitStatus,
};

use super::{
    Solver,
    cnf::{
        Formula, Lit, Model,
        answer::{self, Answer, NO_MODEL, NO_VERDICT},
        dimacs,
    },
};
use crate::runtime::{Attempt, Budget, Error, Limit, Result, host::Child, quoted, refuse};

const CNF: &str = "problem.cnf";
const OUT: &str = "out";
const ERR: &str = "err";
const RESULT: &str = "result";

/// The exit codes of a program that met a limit of its own: CryptoMiniSat's, that of `timeout`, and
/// a shell's for the signals of an alarm and of `ulimit -t`.
const AT_A_LIMIT: [i32; 4] = [15, 124, 128 + 14, 128 + 24];

/// Runs the program afresh on all clauses at each call.
pub(super) struct External<'a> {
    command: &'a [String],
    /// MiniSat and its heirs print no model, but write it to a file that is named after the CNF.
    needs_result_file: bool,
    formula: Formula,
    budget: &'a Budget,
}

impl<'a> External<'a> {
    pub fn new(command: &'a [String], budget: &'a Budget) -> Self {
        // Under any other name, its first answer shows what it needs.
        let needs_result_file = command.first().is_some_and(|program| Path::new(program).ends_with("minisat"));
        Self { command, needs_result_file, formula: Formula::default(), budget }
    }

    fn name(&self) -> String {
        format!("the solver {}", quoted(&self.command.join(" ")))
    }

    fn run(&self, formula: &Formula, folder: &Path) -> Result<ExitStatus> {
        let cnf = folder.join(CNF);
        let written = File::create(&cnf).and_then(|file| {
            let mut file = BufWriter::new(self.budget.guard(file));
            dimacs::write(formula, &mut file).and_then(|()| file.flush())
        });
        written.map_err(Error::io("cannot write the CNF for the solver"))?;
        let (mut command, mut last_argument) = (self.command.to_vec(), cnf);
        if self.needs_result_file {
            command.push(std::mem::replace(&mut last_argument, folder.join(RESULT)).display().to_string());
        }
        let child = Child::start(&command, &last_argument, &folder.join(OUT), &folder.join(ERR));
        let mut child = child.map_err(Error::io(format!("cannot run {}", self.name())))?;
        loop {
            if let Some(status) = child.wait_briefly().map_err(Error::io(format!("cannot wait for {}", self.name())))? {
                return Ok(status);
            }
            self.budget.check()?;
        }
    }
}

impl Solver for External<'_> {
    /// DIMACS has no way to say this.
    fn prefer(&mut self, _: &[Lit], _: usize) -> Result<()> {
        Ok(())
    }

    fn add(&mut self, clauses: &Formula) -> Result<()> {
        self.formula.append(clauses);
        Ok(())
    }

    fn solve(&mut self, assumptions: &[Lit]) -> Result<Attempt<Option<Model>>> {
        let mut formula = Cow::Borrowed(&self.formula);
        assumptions.iter().for_each(|&literal| formula.to_mut().add([literal]));
        let folder = tempfile::tempdir().map_err(Error::io("cannot make a folder for the solver's files"))?;
        let status = self.run(&formula, folder.path())?;
        let open = |name| {
            File::open(folder.path().join(name)).map_or(Box::new(io::empty()) as Box<dyn Read>, |file| Box::new(file))
        };
        let answer = answer::read(BufReader::new(open(OUT).chain(&b"\n"[..]).chain(open(RESULT))), self.budget);
        let complaint = last_line(&folder.path().join(ERR)).map(|line| format!(", last saying {}", quoted(&line)));
        let (name, code) = (self.name(), shell_code(status));
        let ending = format!("it ended with {status}{}", complaint.unwrap_or_default());
        let gave_up = || Err(Error::gave_up(Limit::Stuck, format!("{name} gave up")));
        let fault = match answer {
            Ok(Some(Answer::Satisfiable(literals))) if literals.is_empty() => {
                if !std::mem::replace(&mut self.needs_result_file, true) {
                    return self.solve(assumptions);
                }
                format!("gave no answer: {NO_MODEL}")
            }
            // A model that passes its check needs no exit code to vouch for it.
            Ok(Some(Answer::Satisfiable(literals))) => match answer::checked_model(&formula, literals) {
                Ok(model) => return Ok(Attempt::Answered(Some(model))),
                Err(fault) => format!("gave a wrong answer: {fault}"),
            },
            Ok(Some(Answer::Unsatisfiable)) if matches!(code, Some(0 | 20)) => return Ok(Attempt::Answered(None)),
            Ok(Some(Answer::Unsatisfiable)) => "says unsatisfiable, but its exit code does not".into(),
            Ok(Some(Answer::Unknown)) => return gave_up(),
            Ok(None) => format!("gave no answer: {NO_VERDICT}"),
            Err(Error::Input(fault)) => format!("gave no answer: {fault}"),
            Err(error) => return Err(error),
        };
        if code.is_some_and(|code| AT_A_LIMIT.contains(&code)) {
            gave_up()
        } else {
            refuse!("{name} {fault}; {ending}")
        }
    }
}

/// The exit code as a shell reports it.
fn shell_code(status: ExitStatus) -> Option<i32> {
    #[cfg(unix)]
    if let Some(signal) = std::os::unix::process::ExitStatusExt::signal(&status) {
        return Some(128 + signal);
    }
    status.code()
}

/// The last line of a file that is not blank, or the end of it.
fn last_line(path: &Path) -> Option<String> {
    const MOST_BYTES: u64 = 4096;
    let (mut file, mut end) = (File::open(path).ok()?, Vec::new());
    file.seek(SeekFrom::Start(file.metadata().ok()?.len().saturating_sub(MOST_BYTES))).ok()?;
    file.take(MOST_BYTES).read_to_end(&mut end).ok()?;
    String::from_utf8_lossy(&end).lines().rfind(|line| !line.trim().is_empty()).map(str::to_owned)
}

//! An outside solver: a program that takes a DIMACS path and answers in competition format.

use std::{
    fs::{self, File},
    io::{self, BufWriter, Write},
    path::Path,
    process::{Child, Command, ExitStatus, Stdio},
    thread,
    time::Duration,
};

use super::Solver;
use crate::{
    cnf::{
        Formula, Model,
        dimacs::{self, Answer},
    },
    problem::{Budget, Error, Limit, Result, quoted, refuse},
};

const LONGEST_PAUSE: Duration = Duration::from_millis(20);

/// Runs the program afresh on all clauses at each call.
pub(super) struct External<'a> {
    command: &'a [String],
    formula: Formula,
    budget: &'a Budget,
}

impl<'a> External<'a> {
    pub fn new(command: &'a [String], budget: &'a Budget) -> Self {
        Self { command, formula: Formula::default(), budget }
    }

    fn name(&self) -> String {
        format!("the solver {}", quoted(&self.command.join(" ")))
    }

    /// Output goes to files, so that a talkative solver never blocks on a full pipe.
    fn launch(&self, folder: &Path) -> io::Result<Running> {
        let (program, arguments) = self.command.split_first().ok_or(io::ErrorKind::InvalidInput)?;
        let mut command = Command::new(program);
        command.args(arguments).arg(folder.join("problem.cnf")).stdin(Stdio::null());
        command.stdout(File::create(folder.join("out"))?).stderr(File::create(folder.join("err"))?);
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        command.spawn().map(Running)
    }

    fn run(&self, folder: &Path) -> Result<ExitStatus> {
        let written = File::create(folder.join("problem.cnf")).and_then(|file| {
            let mut file = BufWriter::new(self.budget.guard(file));
            dimacs::write(&self.formula, &mut file).and_then(|()| file.flush())
        });
        written.map_err(Error::io("cannot write the CNF for the solver"))?;
        let mut running = self.launch(folder).map_err(Error::io(format!("cannot run {}", self.name())))?;
        let mut pause = Duration::from_micros(250);
        loop {
            if let Some(status) = running.0.try_wait().map_err(Error::io(format!("cannot wait for {}", self.name())))? {
                return Ok(status);
            }
            self.budget.check()?;
            thread::sleep(pause);
            pause = LONGEST_PAUSE.min(pause * 2);
        }
    }
}

impl Solver for External<'_> {
    fn add(&mut self, clauses: &Formula) -> Result<()> {
        self.formula.append(clauses);
        Ok(())
    }

    fn solve(&mut self) -> Result<Option<Model>> {
        let folder = tempfile::tempdir().map_err(Error::io("cannot make a folder for the solver's files"))?;
        let status = self.run(folder.path())?;
        let read = |name| String::from_utf8_lossy(&fs::read(folder.path().join(name)).unwrap_or_default()).into_owned();
        let complaint = read("err")
            .lines()
            .rfind(|line| !line.trim().is_empty())
            .map(|line| format!(", last saying {}", quoted(line)));
        let ending = format!("it ended with {status}{}", complaint.unwrap_or_default());
        if !matches!(status.code(), Some(0 | 10 | 20)) {
            refuse!("{} failed: {ending}", self.name());
        }
        match dimacs::read_answer(&read("out")) {
            Ok(Answer::Satisfiable(literals)) => match dimacs::checked_model(&self.formula, literals) {
                Ok(model) => Ok(Some(model)),
                Err(fault) => refuse!("{} gave a wrong answer: {fault}", self.name()),
            },
            Ok(Answer::Unsatisfiable) if status.code() == Some(10) => {
                refuse!("{} says unsatisfiable, but its exit code says satisfiable", self.name())
            }
            Ok(Answer::Unsatisfiable) => Ok(None),
            Ok(Answer::Unknown) => Err(Error::gave_up(Limit::Stuck, format!("{} gave up", self.name()))),
            Err(fault) => refuse!("{} gave no answer: {fault}; {ending}", self.name()),
        }
    }
}

/// A child that does not outlive its handle, and neither do the programs that it started.
struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        // A failure below means that the process has ended already.
        #[cfg(unix)]
        {
            use rustix::process::{Pid, Signal, kill_process_group};
            if kill_process_group(Pid::from_child(&self.0), Signal::TERM).is_ok() {
                // A launcher such as mpirun needs a moment to stop its workers.
                thread::sleep(5 * LONGEST_PAUSE);
                let _ = kill_process_group(Pid::from_child(&self.0), Signal::KILL);
            }
        }
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

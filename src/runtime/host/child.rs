//! Runs another program.

use std::{
    fs::File,
    io,
    path::Path,
    process::{self, Command, ExitStatus, Stdio},
    thread,
    time::Duration,
};

const SHORTEST_PAUSE: Duration = Duration::from_micros(250);
const LONGEST_PAUSE: Duration = Duration::from_millis(20);

/// A program that does not outlive its handle, and neither do the programs that it started.
pub(crate) struct Child {
    process: process::Child,
    pause: Duration,
}

impl Child {
    /// Runs `command input`. Its output goes to files, so that it never blocks on a full pipe.
    pub fn start(command: &[String], input: &Path, stdout: &Path, stderr: &Path) -> io::Result<Self> {
        let (program, arguments) = command.split_first().ok_or(io::ErrorKind::InvalidInput)?;
        let mut command = Command::new(program);
        command.args(arguments).arg(input).stdin(Stdio::null());
        command.stdout(File::create(stdout)?).stderr(File::create(stderr)?);
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        Ok(Self { process: command.spawn()?, pause: SHORTEST_PAUSE })
    }

    /// How the program ended, or `None` after a short pause if it still runs.
    pub fn wait_briefly(&mut self) -> io::Result<Option<ExitStatus>> {
        let status = self.process.try_wait()?;
        if status.is_none() {
            thread::sleep(self.pause);
            self.pause = LONGEST_PAUSE.min(self.pause * 2);
        }
        Ok(status)
    }
}

impl Drop for Child {
    fn drop(&mut self) {
        // A failure below means that the process has ended already.
        #[cfg(unix)]
        {
            use rustix::process::{Pid, Signal, kill_process_group};
            if kill_process_group(Pid::from_child(&self.process), Signal::TERM).is_ok() {
                // A launcher such as mpirun needs a moment to stop its workers.
                thread::sleep(5 * LONGEST_PAUSE);
                let _ = kill_process_group(Pid::from_child(&self.process), Signal::KILL);
            }
        }
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

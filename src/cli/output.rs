//! Where results go: standard output, or a file that is replaced whole or not at all.

use std::{
    fmt::Display,
    io::{self, BufWriter, IsTerminal, Write},
    path::{Path, PathBuf},
};

use knightsat::{Error, Monitor};

use super::{
    console,
    failure::{Failure, Result},
    target::Target,
};

const BUFFER_BYTES: usize = 1 << 16;

pub(super) struct Output {
    writer: BufWriter<Sink>,
    name: String,
    /// Empty for standard output.
    path: PathBuf,
}

pub(super) struct Sink {
    target: Target,
    monitor: Monitor,
}

impl Output {
    /// Fails now if the file cannot be made, so that no long work is wasted.
    pub fn open(path: Option<&Path>, monitor: &Monitor) -> Result<Self> {
        let path = path.filter(|&path| path != Path::new("-"));
        let name = path.map_or("standard output".into(), |path| path.display().to_string());
        let target = path.map_or(Ok(Target::Stdout), Target::open).map_err(|cause| cannot_write(&name, &cause))?;
        let writer = BufWriter::with_capacity(BUFFER_BYTES, Sink { target, monitor: monitor.clone() });
        Ok(Self { writer, name, path: path.map(PathBuf::from).unwrap_or_default() })
    }

    /// An output for [`finish_part`](Self::finish_part). A signal stops the work, but not the writing of a file,
    /// which then ends after a whole item.
    pub fn open_for_parts(path: Option<&Path>, monitor: &Monitor) -> Result<Self> {
        let mut output = Self::open(path, monitor)?;
        if let Sink { target: Target::Replace { .. } | Target::Overwrite { .. }, monitor } = output.writer.get_mut() {
            *monitor = Monitor::default();
        }
        Ok(output)
    }

    pub fn is_terminal(&self) -> bool {
        self.is_stdout() && io::stdout().is_terminal()
    }

    pub fn is_stdout(&self) -> bool {
        matches!(self.writer.get_ref().target, Target::Stdout)
    }

    /// Lets the library write. Its only input and output must be this.
    pub fn write<T>(&mut self, write: impl FnOnce(&mut BufWriter<Sink>) -> std::result::Result<T, Error>) -> Result<T> {
        write(&mut self.writer).map_err(|error| match &error {
            Error::Io { source, .. } => self.failure(source),
            _ => error.into(),
        })
    }

    pub fn line(&mut self, line: impl Display) -> Result<()> {
        writeln!(self.writer, "{line}").map_err(|cause| self.failure(&cause))
    }

    pub fn bytes(&mut self, bytes: &[u8]) -> Result<()> {
        self.writer.write_all(bytes).map_err(|cause| self.failure(&cause))
    }

    /// Puts the file in place. An output that is dropped instead leaves any old file as it was.
    pub fn finish(mut self) -> Result<()> {
        self.writer.flush().map_err(|cause| self.failure(&cause))?;
        self.writer.into_parts().0.target.finish().map_err(|cause| cannot_write(&self.name, &cause))
    }

    /// For output that is of use in part, such as a table or a list. If the work stopped early, what it had
    /// finished is kept without harm to an old file.
    pub fn finish_part(mut self, is_whole: bool) -> Result<()> {
        if is_whole {
            return self.finish();
        }
        self.writer.flush().map_err(|cause| self.failure(&cause))?;
        let target = self.writer.into_parts().0.target;
        // The exit code is that of the early stop, which is why the output is not whole.
        match target.keep_part(&self.path) {
            Ok(Some(path)) => console::note(format_args!("what was finished is in {}", path.display())),
            Ok(None) => {}
            Err(cause) => console::note(format_args!("cannot keep what was finished beside {}: {cause}", self.name)),
        }
        Ok(())
    }

    fn failure(&self, cause: &io::Error) -> Failure {
        if self.writer.get_ref().monitor.is_cancelled() {
            Failure::interrupted()
        } else {
            cannot_write(&self.name, cause)
        }
    }
}

fn cannot_write(name: &str, cause: &io::Error) -> Failure {
    Failure::io(format_args!("cannot write to {name}"), cause)
}

impl Write for Sink {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.monitor.is_cancelled() {
            return Err(io::Error::other("interrupted"));
        }
        self.target.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.target.flush()
    }
}

//! Where results go: standard output, or a file that is replaced whole or not at all.

use std::{
    io::{self, BufWriter, IsTerminal, Write},
    path::Path,
};

use super::target::Target;
use crate::problem::{Error, Limit, Monitor, Result};

const BUFFER_BYTES: usize = 1 << 16;

pub(super) struct Output {
    writer: BufWriter<Sink>,
    name: String,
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
        let target = path.map_or(Ok(Target::Stdout), Target::open).map_err(cannot_write(&name))?;
        Ok(Self { writer: BufWriter::with_capacity(BUFFER_BYTES, Sink { target, monitor: monitor.clone() }), name })
    }

    pub fn is_terminal(&self) -> bool {
        self.is_stdout() && io::stdout().is_terminal()
    }

    pub fn is_stdout(&self) -> bool {
        matches!(self.writer.get_ref().target, Target::Stdout)
    }

    pub fn write(&mut self, write: impl FnOnce(&mut BufWriter<Sink>) -> io::Result<()>) -> Result<()> {
        write(&mut self.writer).map_err(|error| cannot_write(&self.name)(error))
    }

    /// Puts the file in place. An output that is dropped instead leaves any old file as it was.
    pub fn finish(mut self) -> Result<()> {
        self.write(BufWriter::flush)?;
        self.writer.into_parts().0.target.finish().map_err(cannot_write(&self.name))
    }
}

fn cannot_write(name: &str) -> impl FnOnce(io::Error) -> Error + use<> {
    Error::io(format!("cannot write to {name}"))
}

impl Write for Sink {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.monitor.is_cancelled() {
            return Err(io::Error::other(Error::gave_up(Limit::Interrupted, "interrupted")));
        }
        self.target.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.target.flush()
    }
}

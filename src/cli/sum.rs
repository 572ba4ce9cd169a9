//! `sum`.

use std::path::PathBuf;

use knightsat::{Key, Monitor, Sum};

use super::{
    failure::{Failure, Result},
    output::Output,
    request,
};

pub(super) fn run<'a>(parts: impl Iterator<Item = &'a PathBuf>) -> Result<()> {
    let mut sum = Sum::default();
    for path in parts {
        sum.read(request::open(path)?).map_err(Failure::in_file(path))?;
    }
    let mut output = Output::open(None, &Monitor::default())?;
    let total = sum.total()?;
    match total.split() {
        None => output.line(&total)?,
        Some(rows) => {
            for (key, tours) in rows {
                if let Key::Value(value) = key {
                    output.line(format_args!("{value} {tours}"))?;
                }
            }
        }
    }
    output.finish()
}

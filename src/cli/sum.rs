//! `sum`.

use knightsat::{Monitor, Sum};

use super::{
    args,
    failure::{Failure, Result},
    output::Output,
    request,
};

pub(super) fn run(args: &args::Sum) -> Result<()> {
    let mut sum = Sum::default();
    for path in &args.parts {
        sum.read(request::open(path)?).map_err(Failure::in_file(path))?;
    }
    let mut output = Output::open(None, &Monitor::default())?;
    output.line(sum.total()?)?;
    output.finish()
}

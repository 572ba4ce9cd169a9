//! `judge`.

use std::io;

use knightsat::Judge;

use super::{
    args::{self, Contest},
    console::Watched,
    failure::Result,
    output::Output,
};

pub(super) fn run(args: &args::Judge) -> Result<()> {
    args.run.implied_format()?;
    let judge = Judge::read(io::stdin())?;
    let watched = Watched::start(&args.run, args.run.options());
    let mut output = Output::open(args.run.output.as_deref(), &watched.monitor)?;
    watched.with_progress_unless(output.is_terminal(), |options| {
        output.write(|out| match args.contest {
            Contest::Knight => judge.knight(options, out),
            Contest::Pylons => judge.pylons(options, out),
        })
    })?;
    output.finish()
}

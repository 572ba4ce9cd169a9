//! `judge`.

use std::io;

use knightsat::{keywords::Settings, series::Judge};

use super::{console::Watched, failure::Result, output::Output};

pub(super) fn run(settings: &Settings, is_pylons: bool) -> Result<()> {
    let judge = Judge::read(io::stdin())?;
    let watched = Watched::start(settings);
    let mut output = Output::open(settings.output.as_deref(), &watched.monitor)?;
    watched.with_progress_unless(output.is_terminal(), |options| {
        output.write(|out| if is_pylons { judge.pylons(options, out) } else { judge.knight(options, out) })
    })?;
    output.finish()
}

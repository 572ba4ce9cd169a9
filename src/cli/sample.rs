//! `sample`.

use knightsat::{Format, sample};

use super::{args, console, failure::Result, list};

pub(super) fn run(args: &args::Sample) -> Result<()> {
    let style = args.style.resolve(&args.run)?;
    let problem = style.rename(args.problem.build(&args.run)?);
    let printer = style.printer(&problem)?;
    let options = args.threads.apply(args.run.options()).engine(args.engine).seed(args.seed);
    let mut is_uniform = true;
    list::write(&args.run, options, (&printer, style.format), args.limit, |options| {
        sample(&problem, options)
            .inspect(|tour| is_uniform &= !tour.as_ref().is_ok_and(|tour| tour.is_uniform() == Some(false)))
    })?;
    // The other formats have no place to say so.
    if !is_uniform && !matches!(style.format, Format::Text | Format::Json) {
        console::note("the sample is not exactly uniform");
    }
    Ok(())
}

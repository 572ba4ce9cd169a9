//! `sample`.

use knightsat::{Format, sample};

use super::{console, failure::Result, list, request::Request};

pub(super) fn run(request: &Request) -> Result<()> {
    let settings = &request.settings;
    let problem = request.build()?;
    let mut is_uniform = true;
    list::write(settings, &problem, 1, |options| {
        sample(&problem, options)
            .inspect(|tour| is_uniform &= !tour.as_ref().is_ok_and(|tour| tour.is_uniform() == Some(false)))
    })?;
    // The other formats have no place to say so.
    if !is_uniform && !matches!(settings.format, Format::Text | Format::Json) {
        console::note("the sample is not exactly uniform");
    }
    Ok(())
}

//! `list`.

use std::{
    io::{self, Write},
    time::{Duration, Instant},
};

use super::{
    args::{self, Format},
    console::{self, Watched},
    output::Output,
    request::Style,
    solve::write_tour,
};
use crate::{
    format::{json, matrix, svg},
    problem::{Marks, Problem, Result, Tour, plural, refuse},
    strategy::tours,
};

/// Tours that come slowly are not kept waiting in the buffer.
const FLUSH_INTERVAL: Duration = Duration::from_millis(50);
const FLUSHED_AT_ONCE: usize = 1000;

struct Listed {
    number: usize,
    tour: Tour,
    marks: Option<Marks>,
}

pub(super) fn run(args: &args::List) -> Result<()> {
    let problem = args.problem.build()?;
    let style = args.style.resolve(&args.run, &problem)?;
    let options =
        args.convention.apply(args.run.options()).engine(args.engine).seed(args.seed).mark_symmetry(args.mark_symmetry);
    let watched = Watched::start(&args.run, options);
    let mut output = Output::open(args.run.output.as_deref(), &watched.monitor)?;

    let scrolls_by = output.is_terminal() && style.format != Format::None;

    let list = |options: &_| {
        let tours = (1..=args.limit.unwrap_or(usize::MAX)).zip(tours(&problem, options));
        let listed = tours.map(|(number, tour)| {
            let tour = tour.map_err(|error| {
                error.after(format_args!("the list is incomplete after {}", plural(number - 1, "tour")))
            })?;
            let marks = tour.marks();
            watched.monitor.set_progress("listing tours", number as u64, args.limit.map(|limit| limit as u64));
            Ok(Listed { number, tour, marks })
        });
        if style.format == Format::Svg {
            draw(&problem, listed, style, &mut output)
        } else {
            stream(&problem, listed, style, &mut output)
        }
    };
    let total = watched.with_progress_unless(scrolls_by, list)?;
    if style.format == Format::None {
        output.write(|out| writeln!(out, "{}", plural(total, "tour")))?;
    } else if total == 0 && args.limit != Some(0) {
        console::note("there is no tour; `solve` says why");
    }
    output.finish()
}

fn stream(
    problem: &Problem,
    tours: impl Iterator<Item = Result<Listed>>,
    style: Style,
    output: &mut Output,
) -> Result<usize> {
    let (mut total, mut next_flush) = (0, Instant::now());
    for listed in tours {
        let listed = listed?;
        output.write(|out| write_listed(problem, &listed, style, out))?;
        if listed.number <= FLUSHED_AT_ONCE || Instant::now() >= next_flush {
            output.write(Write::flush)?;
            next_flush = Instant::now() + FLUSH_INTERVAL;
        }
        total = listed.number;
    }
    Ok(total)
}

fn write_listed(problem: &Problem, listed: &Listed, style: Style, out: &mut impl Write) -> io::Result<()> {
    let Listed { number, tour, marks } = listed;
    match style.format {
        Format::Json => {
            return json::write_listed(*number, tour, marks.map(|marks| (marks.same_as, marks.is_symmetric)), out);
        }
        Format::None | Format::Svg => return Ok(()),
        _ if *number > 1 => writeln!(out)?,
        _ => {}
    }
    if style.format == Format::Text || marks.is_some() {
        writeln!(out, "{}", label(listed))?;
    }
    match style.format {
        Format::Moves => matrix::write_moves(tour, out),
        Format::Matrix => matrix::write_steps(problem, Some(tour), style.first_step, out),
        _ => write_tour(problem, tour, style.first_step, out),
    }
}

fn draw(
    problem: &Problem,
    tours: impl Iterator<Item = Result<Listed>>,
    style: Style,
    output: &mut Output,
) -> Result<usize> {
    let capacity = svg::capacity(problem)?;
    let panels = tours.take(capacity + 1).map(|listed| listed.map(|listed| (listed.tour.clone(), label(&listed))));
    let panels = panels.collect::<Result<Vec<_>>>()?;
    if panels.len() > capacity {
        refuse!(
            "a picture of more than {} of this problem would be too large to open: choose fewer with --limit",
            plural(capacity, "tour")
        );
    }
    output.write(|out| svg::contact_sheet(problem, &panels, style.first_step).write(out))?;
    Ok(panels.len())
}

fn label(Listed { number, marks, .. }: &Listed) -> String {
    let Some(Marks { same_as, is_symmetric }) = marks else { return format!("Tour {number}") };
    let class = same_as.map_or("new".into(), |first| format!("image of tour {first}"));
    format!("Tour {number}: {class}{}", if *is_symmetric { ", its own image" } else { "" })
}

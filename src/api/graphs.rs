//! Answers a file of many graphs, a line for each.

use std::{
    io::{Read, Write},
    path::Path,
};

use super::{Format, Grids, Printer, cannot_write, ends_the_series};
use crate::{
    answer::Outcome,
    jobs::quick,
    problem::ProblemBuilder,
    read::{
        graph::{Stream, of_graph6},
        problem_file::Reader,
        source,
    },
    runtime::{Budget, Error, Options, Result, host::on_threads, plural, refuse},
};

/// Each thread gets about this many runs of a batch, so that none is left alone with a slow one.
const RUNS_PER_THREAD: usize = 32;

/// What [`Reader::open`] finds.
#[allow(clippy::large_enum_variant, reason = "there is one for a whole file")]
pub enum Content<'a> {
    /// One problem.
    Problem(ProblemBuilder),
    /// Two or more lines of graph6, sparse6 or digraph6.
    Graphs(Graphs<'a>),
    /// Two or more grids.
    Grids(Grids),
}

impl Reader {
    /// [`read`](Self::read), for a file that may hold many graphs or grids.
    ///
    /// # Errors
    ///
    /// As for [`read`](Self::read).
    pub fn open(&self, path: impl AsRef<Path>) -> Result<Content<'static>> {
        let path = path.as_ref();
        let (file, length) = source::open(path)?;
        self.open_as(file, |input| self.read_file(input, length, path))
    }

    /// [`read_from`](Self::read_from), for a stream that may hold many graphs or grids.
    ///
    /// # Errors
    ///
    /// As for [`read`](Self::read).
    pub fn open_from<'a>(&self, input: impl Read + 'a) -> Result<Content<'a>> {
        self.open_as(input, |input| self.read_stream(input))
    }

    fn open_as<'a>(
        &self,
        input: impl Read + 'a,
        read_whole: impl FnOnce(&mut dyn Read) -> Result<Vec<ProblemBuilder>>,
    ) -> Result<Content<'a>> {
        let mut stream = Stream::new(input);
        match self.allows_graph6() && stream.has_many(&self.budget())? {
            true => Ok(Content::Graphs(Graphs(stream))),
            false => Ok(match <[_; 1]>::try_from(read_whole(&mut stream.into_input())?) {
                Ok([problem]) => Content::Problem(problem),
                Err(grids) => Content::Grids(Grids(grids)),
            }),
        }
    }
}

/// A stream of graphs. They are answered on all cores, in order, and only a few are in memory at a time.
///
/// ```
/// use knightsat::{Format, Options, Printer, ProblemBuilder, Reader, series::Content};
///
/// let Content::Graphs(graphs) = Reader::default().open_from("C~\nCF\n".as_bytes())? else { panic!() };
/// let cycles = |graph: ProblemBuilder| Printer::new(&graph.closed(true).build()?, Format::Text);
/// let mut counts = Vec::new();
/// graphs.count(&Options::default(), cycles, &mut counts)?;
/// assert_eq!(counts, b"3\n0\n");
/// # Ok::<(), knightsat::Error>(())
/// ```
///
/// Each method calls `state` to make a problem of each graph and a printer for its answer, and
/// returns the number of graphs. The time limit is for the whole stream, and ends it. At any other
/// limit that graph's line says "unknown", and [`Error::GaveUp`] comes after the last line. A line
/// that is no graph is [`Error::Input`], after the lines before it are answered.
pub struct Graphs<'a>(Stream<'a>);

/// The lines for a run of graphs.
#[derive(Default)]
struct Run {
    text: Vec<u8>,
    lines: usize,
    /// The first limit that left a line unknown.
    shortfall: Option<Error>,
    /// What ends the stream.
    failure: Option<Error>,
}

impl Graphs<'_> {
    /// Writes a tour of each graph, or why there is none.
    pub fn solve(
        self,
        options: &Options,
        state: impl Fn(ProblemBuilder) -> Result<Printer> + Sync,
        out: impl Write,
    ) -> Result<usize> {
        self.answer(options, out, |graph, options, budget, line| {
            let printer = state(graph)?;
            if printer.format.is_picture() {
                refuse!("a file of many graphs has no picture: draw one graph at a time");
            }
            let outcome = quick::solve(&printer.problem, options, budget)?;
            printer.answer(&outcome, &mut *line)?;
            if line.is_empty() && matches!(outcome, Outcome::Impossible(_)) {
                line.extend(b"impossible");
            }
            Ok(outcome.stop().cloned().map(Error::from))
        })
    }

    /// Writes the number of tours of each graph.
    pub fn count(
        self,
        options: &Options,
        state: impl Fn(ProblemBuilder) -> Result<Printer> + Sync,
        out: impl Write,
    ) -> Result<usize> {
        self.answer(options, out, |graph, options, budget, line| {
            let printer = state(graph)?;
            if options.split.is_some() && printer.format != Format::Json {
                refuse!("a file of many graphs has one line for each, so its split counts need --format json");
            }
            printer.counted(quick::count(&printer.problem, options, budget), line)
        })
    }

    /// `write` prints one graph's answer, and gives the limit that it met.
    fn answer(
        mut self,
        options: &Options,
        mut out: impl Write,
        write: impl Fn(ProblemBuilder, &Options, &Budget, &mut Vec<u8>) -> Result<Option<Error>> + Sync,
    ) -> Result<usize> {
        let whole = Budget::new(options);
        let (mut total, mut shortfall) = (0, None);
        loop {
            let batch = self.0.next_batch(&whole)?;
            if batch.graphs.is_empty() {
                return shortfall.map_or(Ok(total), Err);
            }
            let runs: Vec<Run> = on_threads(options.threads, |threads| {
                let share = || (Options { threads: 1, monitor: None, ..options.clone() }, whole.share(threads.count()));
                let size = batch.graphs.len().div_ceil(threads.count() * RUNS_PER_THREAD);
                threads.map_chunks(&batch.graphs, size, share, |(options, budget), graphs| {
                    let graphs = graphs.iter().map(|(number, bytes)| (*number, &batch.bytes[bytes.clone()]));
                    Run::of(graphs, |graph, line| {
                        budget.check()?;
                        write(of_graph6(graph, budget)?, options, budget, line)
                    })
                })
            });
            for run in runs {
                out.write_all(&run.text).map_err(cannot_write)?;
                (total, shortfall) = (total + run.lines, shortfall.or(run.shortfall));
                if let Some(failure) = run.failure {
                    out.flush().map_err(cannot_write)?;
                    return Err(failure.after(format_args!("the output ends after {}", plural(total, "graph"))));
                }
            }
            out.flush().map_err(cannot_write)?;
            whole.monitor.set_progress("answering graphs", total as u64, None);
        }
    }
}

impl Run {
    fn of<'a>(
        graphs: impl Iterator<Item = (usize, &'a [u8])>,
        write: impl Fn(&[u8], &mut Vec<u8>) -> Result<Option<Error>>,
    ) -> Self {
        let (mut run, mut answer) = (Self::default(), Vec::new());
        for (number, graph) in graphs {
            answer.clear();
            let shortfall = match write(graph, &mut answer) {
                Ok(None) => None,
                Ok(Some(limit)) if !ends_the_series(&limit) => Some(limit),
                Ok(Some(failure)) | Err(failure) => {
                    return Self { failure: Some(failure.at(format_args!("line {number}"))), ..run };
                }
            };
            let locate = |limit: Error| limit.after(format_args!("that was first at line {number}"));
            run.shortfall = run.shortfall.or_else(|| shortfall.map(locate));
            let answer = if answer.is_empty() { b"unknown" } else { answer.trim_ascii_end() };
            run.text.extend(answer.iter().map(|&byte| if byte == b'\n' { b' ' } else { byte }));
            run.text.push(b'\n');
            run.lines += 1;
        }
        run
    }
}

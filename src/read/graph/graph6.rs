//! Reads nauty's graph6, sparse6 and digraph6, as Brendan McKay's `formats.txt` defines them.
//!
//! A line is one graph, with vertices from 0. Each character from `?` to `~` holds six bits.

use itertools::iproduct;

use super::build;
use crate::{
    problem::{Layout, Names, ProblemBuilder, Site},
    read::word::Word,
    runtime::{Budget, Result, refuse},
};

const HEADERS: [&[u8]; 4] = [b"\xef\xbb\xbf", b">>graph6<<", b">>sparse6<<", b">>digraph6<<"];

/// The one graph of a text.
pub(super) fn parse(text: &str, budget: &Budget) -> Result<ProblemBuilder> {
    let mut lines = Word::lines(text).filter(|line| !code(line.text.as_bytes()).is_empty());
    let Some(first) = lines.next() else { refuse!("the file has no graph") };
    let graph =
        of_line(first.text.as_bytes(), budget).map_err(|error| error.at(format_args!("line {}", first.place.line)))?;
    match lines.next() {
        None => Ok(graph.read_as(Line::of(first.text.as_bytes())?.kind.name().into())),
        Some(second) if Line::of(second.text.as_bytes()).is_ok() => {
            refuse!("this file has many graphs, and only `solve` and `count` answer for each")
        }
        Some(second) => of_line(second.text.as_bytes(), budget)
            .map_err(|error| error.at(format_args!("line {}", second.place.line))),
    }
}

pub(super) fn is_graph(line: &[u8]) -> bool {
    Line::of(line).is_ok_and(|line| line.vertices > 0)
}

/// A line without its header and spaces.
pub(super) fn code(line: &[u8]) -> &[u8] {
    HEADERS.iter().fold(line.trim_ascii(), |line, header| line.strip_prefix(*header).unwrap_or(line))
}

pub(crate) fn of_line(line: &[u8], budget: &Budget) -> Result<ProblemBuilder> {
    let Line { kind, vertices, data } = Line::of(line)?;
    Layout::of_vertices(vertices).check_size()?;
    let ones = data.iter().map(|byte| (byte - b'?').count_ones() as usize).sum();
    let bits = data.iter().flat_map(|byte| (0..6).rev().map(move |place| (byte - b'?') >> place & 1 == 1));
    let width = vertices.next_power_of_two().ilog2() as usize;
    let most_edges = if kind == Kind::Sparse { 6 * data.len() / (width + 1) } else { ones };
    build::afford(0, most_edges + vertices, budget)?;

    let (mut edges, sites) = (Vec::with_capacity(most_edges), 0..vertices as Site);
    let if_set = |(pair, is_set): (_, bool)| is_set.then_some(pair);
    match kind {
        Kind::Plain => edges.extend(sites.flat_map(|b| (0..b).map(move |a| (a, b))).zip(bits).filter_map(if_set)),
        Kind::Directed => edges.extend(iproduct!(sites.clone(), sites).zip(bits).filter_map(if_set)),
        Kind::Sparse => sparse_edges(bits, width, sites.end, &mut edges),
    }
    Ok(build::builder(vertices, edges, kind == Kind::Directed).names(Names::Numbers((0..vertices).collect())))
}

/// Each entry is a bit that steps to the next vertex, and a vertex: a later one to jump to, or a neighbour.
fn sparse_edges(mut bits: impl Iterator<Item = bool>, width: usize, vertices: Site, edges: &mut Vec<(Site, Site)>) {
    let mut current = 0;
    while let Some(steps) = bits.next()
        && let Some(other) = (0..width).try_fold(0, |high, _| Some(2 * high + Site::from(bits.next()?)))
    {
        current += Site::from(steps);
        if current.max(other) >= vertices {
            break;
        }
        edges.extend((other < current).then_some((other, current)));
        current = current.max(other);
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Plain,
    Sparse,
    Directed,
}

impl Kind {
    fn name(self) -> &'static str {
        match self {
            Self::Plain => "graph6",
            Self::Sparse => "sparse6",
            Self::Directed => "digraph6",
        }
    }
}

struct Line<'a> {
    kind: Kind,
    vertices: usize,
    data: &'a [u8],
}

impl<'a> Line<'a> {
    fn of(line: &'a [u8]) -> Result<Self> {
        let (kind, code) = match code(line) {
            [b':', code @ ..] => (Kind::Sparse, code),
            [b'&', code @ ..] => (Kind::Directed, code),
            [b';', ..] => refuse!("incremental sparse6 is not read: convert it with nauty's `copyg -s`"),
            code => (Kind::Plain, code),
        };
        let name = kind.name();
        if !code.iter().all(|byte| (b'?'..=b'~').contains(byte)) {
            refuse!("{name} has only the characters from `?` to `~`");
        }
        let Some((size, data)) = (match code {
            [b'~', b'~', rest @ ..] => rest.split_at_checked(6),
            [b'~', rest @ ..] => rest.split_at_checked(3),
            _ => code.split_at_checked(1),
        }) else {
            refuse!("the {name} line ends before its number of vertices")
        };
        let vertices = size.iter().fold(0, |high, byte| high << 6 | u128::from(byte - b'?'));
        let bits = match kind {
            Kind::Plain => vertices * vertices.saturating_sub(1) / 2,
            Kind::Directed => vertices * vertices,
            Kind::Sparse => 6 * data.len() as u128,
        };
        if bits.div_ceil(6) != data.len() as u128 {
            let (needed, has) = (bits.div_ceil(6), data.len());
            refuse!("{name} for {vertices} vertices takes {needed} characters after their number, and this has {has}");
        }
        let padding = (bits.next_multiple_of(6) - bits) as u32;
        if data.last().is_some_and(|last| (last - b'?').trailing_zeros() < padding) {
            refuse!("the {name} line has bits beyond its last edge");
        }
        Ok(Self { kind, vertices: vertices.try_into().unwrap_or(usize::MAX), data })
    }
}

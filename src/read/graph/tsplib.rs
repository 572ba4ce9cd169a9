//! Reads a graph in TSPLIB's HCP format.

use std::collections::HashMap;

use itertools::Itertools;

use super::{
    build,
    counted::{SEPARATORS, vertex, vertex_count},
    named,
};
use crate::{
    problem::{Position, Problem, ProblemBuilder},
    read::word::Word,
    runtime::{Budget, Result, quoted, refuse},
};

pub(super) fn is_announced_by(line: Word, has_section: impl Fn() -> bool) -> bool {
    let first = line.words(SEPARATORS).next().map_or("", |word| word.text);
    let is = |key: &str| first.eq_ignore_ascii_case(key);
    is("EDGE_DATA_SECTION") || is("EDGE_DATA_FORMAT") || (is("DIMENSION") && has_section())
}

#[derive(PartialEq)]
enum Section {
    Edges,
    Fixed,
    /// Where to draw the vertices.
    Display,
}

#[derive(Default)]
struct Tsplib<'a> {
    name: Option<&'a str>,
    is_cycle: bool,
    vertices: Option<usize>,
    is_adjacency_list: bool,
    edges: Option<Vec<Word<'a>>>,
    fixed: Vec<Word<'a>>,
    positions: HashMap<usize, Position>,
    has_eof: bool,
}

pub(super) fn parse(text: &str, budget: &Budget) -> Result<ProblemBuilder> {
    // A line may hold any number of edges, and each word is kept until the whole file is read.
    build::afford(0, Word::lines(text).flat_map(|line| line.words(SEPARATORS)).count(), budget)?;
    let file = Tsplib::read(text)?;
    let Some(vertices) = file.vertices else { refuse!("there is no DIMENSION line") };
    let Some(numbers) = &file.edges else { refuse!("there is no EDGE_DATA_SECTION") };
    let closing_marks = |section: &[Word]| section.iter().rev().take_while(|word| word.text == "-1").count();
    let is_closed = closing_marks(numbers) > usize::from(file.is_adjacency_list)
        && (file.fixed.is_empty() || closing_marks(&file.fixed) > 0);
    if !file.has_eof && !is_closed {
        refuse!("a section of edges ends without its last -1 or EOF; is the file cut short?");
    }
    let mut builder = Problem::graph(vertices, edges(numbers, vertices, file.is_adjacency_list)?).closed(file.is_cycle);
    builder = builder.placed((1..=vertices).map(|vertex| file.positions.get(&vertex).copied()));
    if let Some(name) = file.name {
        builder = builder.title(name);
    }
    Ok(edges(&file.fixed, vertices, false)?.into_iter().fold(builder, |builder, (a, b)| builder.link(a, b)))
}

impl<'a> Tsplib<'a> {
    fn read(text: &'a str) -> Result<Self> {
        let mut file = Self::default();
        let (mut section, mut has_key) = (Section::Edges, false);
        for line in Word::lines(text) {
            let mut words = line.words(SEPARATORS);
            let Some(first) = words.next() else { continue };
            let (key, value) = (first.text.to_uppercase(), line.words(SEPARATORS).nth(1));
            let looks_like_a_key = first.text == key && line.text.contains([':', '_']);
            match (key.as_str(), value.map(|value| value.text.to_uppercase()).as_deref(), value) {
                ("NAME", ..) => file.name = line.text.split_once([':', '=']).map(|(_, name)| name.trim()),
                ("TYPE", Some("HCP"), _) => file.is_cycle = true,
                ("TYPE", _, Some(kind)) => refuse!(
                    "{}: only TSPLIB files of TYPE HCP are graphs, and this is {}",
                    kind.place,
                    quoted(kind.text)
                ),
                ("DIMENSION", _, Some(size)) => file.vertices = Some(vertex_count(size)?),
                ("EDGE_DATA_FORMAT", Some(format @ ("EDGE_LIST" | "ADJ_LIST")), _) => {
                    file.is_adjacency_list = format == "ADJ_LIST"
                }
                ("EDGE_DATA_FORMAT", ..) => refuse!("{}: EDGE_DATA_FORMAT is EDGE_LIST or ADJ_LIST", first.place),
                ("EDGE_DATA_SECTION", ..) => {
                    section = Section::Edges;
                    file.edges.get_or_insert_default().extend(words);
                }
                ("FIXED_EDGES" | "FIXED_EDGES_SECTION", ..) => {
                    section = Section::Fixed;
                    file.fixed.extend(words);
                }
                ("DISPLAY_DATA_SECTION" | "NODE_COORD_SECTION", ..) => section = Section::Display,
                ("EOF", ..) => return Ok(Self { has_eof: true, ..file }),
                (
                    "COMMENT" | "CAPACITY" | "EDGE_WEIGHT_TYPE" | "EDGE_WEIGHT_FORMAT" | "NODE_COORD_TYPE"
                    | "DISPLAY_DATA_TYPE",
                    ..,
                ) => {}
                _ if section == Section::Display && first.text.parse::<f64>().is_ok() => {
                    let coordinates = line.text.trim_start().strip_prefix(first.text).and_then(named::position);
                    file.positions.extend(first.text.parse().ok().zip(coordinates));
                }
                _ if section == Section::Fixed => file.fixed.extend(line.words(SEPARATORS)),
                _ => match &mut file.edges {
                    Some(numbers) => numbers.extend(line.words(SEPARATORS)),
                    // Only a title may come before the first key.
                    None if first.text.starts_with('#') || !(has_key || looks_like_a_key) => continue,
                    None => refuse!("{}: {} is not a key of a TSPLIB graph", first.place, quoted(first.text)),
                },
            }
            has_key = true;
        }
        Ok(file)
    }
}

/// Reads pairs, or lists of a vertex and its neighbours. -1 ends a list.
fn edges(numbers: &[Word], vertices: usize, is_adjacency_list: bool) -> Result<Vec<(usize, usize)>> {
    let mut edges = Vec::new();
    for list in numbers.split(|word| word.text == "-1") {
        let ends: Vec<_> = list.iter().map(|&word| vertex(word, vertices)).try_collect()?;
        if is_adjacency_list {
            edges.extend(ends.iter().skip(1).map(|&neighbour| (ends[0], neighbour)));
            continue;
        }
        // A lone number on a line would shift all later pairs, so it is looked for line by line.
        let is_by_lines = list.first_chunk().is_some_and(|[a, b]| a.place.line == b.place.line);
        let odd_line =
            list.chunk_by(|a, b| !is_by_lines || a.place.line == b.place.line).find(|line| line.len() % 2 == 1);
        if let Some(lone) = odd_line.and_then(<[_]>::last) {
            refuse!("{}: this edge has only one end", lone.place);
        }
        edges.extend(ends.into_iter().tuples::<(_, _)>());
    }
    Ok(edges)
}

//! Reads graphs: DIMACS, and TSPLIB's HCP.

use itertools::Itertools;

use super::source::{Place, Word};
use crate::problem::{Layout, Problem, ProblemBuilder, Result, quoted, refuse};

/// What may stand between numbers besides spaces.
const SEPARATORS: &str = ",;:=|\"";

/// `None` if the text is in neither format.
pub(super) fn parse(text: &str) -> Option<Result<ProblemBuilder>> {
    Word::lines(text).find_map(|line| {
        let mut words = line.words(SEPARATORS);
        match (words.next()?.text.to_uppercase().as_str(), words.last()) {
            ("P" | "E", Some(last)) if last.text.bytes().all(|byte| byte.is_ascii_digit()) => Some(dimacs(text)),
            ("DIMENSION", Some(_)) if text.to_uppercase().contains("_SECTION") => Some(tsplib(text)),
            ("EDGE_DATA_SECTION" | "EDGE_DATA_FORMAT", _) => Some(tsplib(text)),
            _ => None,
        }
    })
}

fn vertex_count(word: Word) -> Result<usize> {
    let vertices = word.number("the number of vertices")?;
    Layout::of_vertices(vertices).check_size().map_err(|error| error.at(word.place))?;
    Ok(vertices)
}

fn vertex(word: Word, vertices: usize) -> Result<usize> {
    match word.number("a vertex number")? {
        vertex if (1..=vertices).contains(&vertex) => Ok(vertex),
        vertex => refuse!("{}: there is no vertex {vertex}: the vertices are 1 to {vertices}", word.place),
    }
}

fn dimacs(text: &str) -> Result<ProblemBuilder> {
    let mut header: Option<(usize, usize, Place)> = None;
    let mut edges = Vec::new();
    for line in Word::lines(text) {
        let words = line.words(SEPARATORS).collect_vec();
        let Some((kind, rest)) = words.split_first() else { continue };
        match (kind.text.to_lowercase().as_str(), rest, header) {
            ("p", _, Some(_)) => refuse!("{}: this is a second `p` line", kind.place),
            ("p", [format, _, _], _) if !["edge", "edges", "col"].contains(&format.text.to_lowercase().as_str()) => {
                refuse!(
                    "{}: a graph begins with `p edge` or `p col`, and this is {}",
                    format.place,
                    quoted(format.text)
                );
            }
            ("p", [vertices, edges] | [_, vertices, edges], _) => {
                header = Some((vertex_count(*vertices)?, edges.number("the number of edges")?, edges.place))
            }
            ("p", ..) => refuse!("{}: expected `p edge VERTICES EDGES`", kind.place),
            ("e", _, None) => refuse!("{}: an edge comes before the line `p edge VERTICES EDGES`", kind.place),
            ("e", [a, b] | [a, b, _], Some((vertices, ..))) => {
                edges.push((vertex(*a, vertices)?, vertex(*b, vertices)?))
            }
            ("e", ..) => refuse!("{}: expected `e FROM TO`", kind.place),
            // A title, comments, and what colouring files say about weights and solutions.
            (_, _, None) | ("n" | "s" | "d" | "v" | "x" | "eof", ..) => {}
            (other, ..) if other.starts_with(['c', '#', '%']) => {}
            _ => refuse!("{}: expected `e FROM TO`, but found {}", kind.place, quoted(line.text.trim())),
        }
    }
    let Some((vertices, stated, place)) = header else { refuse!("there is no line `p edge VERTICES EDGES`") };
    // Some files count each edge in both directions but list it once.
    if edges.len() < stated && 2 * edges.len() != stated {
        refuse!("{place}: the header states {stated} edges, but the file has {}; is it cut short?", edges.len());
    }
    Ok(Problem::graph(vertices, edges))
}

#[derive(Default)]
struct Tsplib<'a> {
    name: Option<&'a str>,
    is_cycle: bool,
    vertices: Option<usize>,
    is_adjacency_list: bool,
    edges: Option<Vec<Word<'a>>>,
    fixed: Vec<Word<'a>>,
    has_eof: bool,
}

fn tsplib(text: &str) -> Result<ProblemBuilder> {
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
    if let Some(name) = file.name {
        builder = builder.title(name);
    }
    Ok(edges(&file.fixed, vertices, false)?.into_iter().fold(builder, |builder, (a, b)| builder.link(a, b)))
}

impl<'a> Tsplib<'a> {
    fn read(text: &'a str) -> Result<Self> {
        let mut file = Self::default();
        let (mut is_in_fixed, mut has_key) = (false, false);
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
                    is_in_fixed = false;
                    file.edges.get_or_insert_default().extend(words);
                }
                ("FIXED_EDGES" | "FIXED_EDGES_SECTION", ..) => {
                    is_in_fixed = true;
                    file.fixed.extend(words);
                }
                ("EOF", ..) => return Ok(Self { has_eof: true, ..file }),
                (
                    "COMMENT" | "CAPACITY" | "EDGE_WEIGHT_TYPE" | "EDGE_WEIGHT_FORMAT" | "NODE_COORD_TYPE"
                    | "DISPLAY_DATA_TYPE",
                    ..,
                ) => {}
                _ if is_in_fixed => file.fixed.extend(line.words(SEPARATORS)),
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

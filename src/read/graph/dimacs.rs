//! Reads a DIMACS graph: a line `p edge N M`, then edges `e A B` or arcs `a A B`.

use itertools::Itertools;

use super::{
    build,
    counted::{SEPARATORS, vertex, vertex_count},
};
use crate::{
    problem::{Problem, ProblemBuilder},
    read::word::{Place, Word},
    runtime::{Budget, Result, quoted, refuse},
};

/// Whether a line is a header or an edge. An edge list may have vertices called `p` and `e` too.
pub(super) fn is_announced_by(line: Word) -> bool {
    let is_number = |word: &&str| word.bytes().all(|byte| byte.is_ascii_digit());
    // A row of another table has commas, a colon or more numbers.
    let is_bare =
        || matches!(line.text.split_whitespace().filter(is_number).count(), 2 | 3) && !line.text.contains(':');
    let mut words = line.words(SEPARATORS).map(|word| word.text);
    match words.next() {
        Some("p" | "P") => words.next().is_some_and(is_a_kind_of_graph) || is_bare(),
        Some("e" | "E") => words.all(|word| is_number(&word)) && is_bare(),
        _ => false,
    }
}

fn is_a_kind_of_graph(word: &str) -> bool {
    ["edge", "edges", "col", "sp", "arc", "arcs", "max", "min"].iter().any(|kind| kind.eq_ignore_ascii_case(word))
}

pub(super) fn parse(text: &str, budget: &Budget) -> Result<ProblemBuilder> {
    build::afford(0, text.lines().count(), budget)?;
    let mut header: Option<(usize, usize, Place)> = None;
    let (mut edges, mut arcs) = (Vec::new(), Vec::new());
    for line in Word::lines(text) {
        // No line needs more than four words, and a fifth shows that it has too many.
        let words = line.words(SEPARATORS).take(5).collect_vec();
        let Some((kind, rest)) = words.split_first() else { continue };
        match (kind.text.to_lowercase().as_str(), rest, header) {
            ("p", _, Some(_)) => refuse!("{}: this is a second `p` line", kind.place),
            ("p", [format, _, _], _) if !is_a_kind_of_graph(format.text) => {
                refuse!(
                    "{}: a graph begins with `p edge`, `p col` or `p sp`, and this is {}",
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
            ("a", [from, to, ..], Some((vertices, ..))) => {
                arcs.push((vertex(*from, vertices)?, vertex(*to, vertices)?))
            }
            ("a", _, Some(_)) => refuse!("{}: expected `a FROM TO`", kind.place),
            // A title, comments, and what colouring files say about weights and solutions.
            (_, _, None) | ("n" | "s" | "d" | "v" | "x" | "eof", ..) => {}
            (other, ..) if other.starts_with(['c', '#', '%']) => {}
            _ => refuse!("{}: expected `e FROM TO`, but found {}", kind.place, quoted(line.text.trim())),
        }
    }
    let Some((vertices, stated, place)) = header else { refuse!("there is no line `p edge VERTICES EDGES`") };
    let listed = edges.len() + arcs.len();
    // Some files count each edge in both directions but list it once. A file cut in half looks the same.
    let is_counted_twice = arcs.is_empty() && listed > 0 && 2 * listed == stated;
    if listed < stated && !is_counted_twice {
        refuse!("{place}: the header states {stated} edges, but the file has {listed}; is it cut short?");
    }
    if !arcs.is_empty() {
        arcs.extend(edges.into_iter().flat_map(|(a, b)| [(a, b), (b, a)]));
        return Ok(Problem::digraph(vertices, arcs));
    }
    let notice =
        format!("the header's {stated} edges are taken as {listed} counted twice, unless the file is cut short");
    Ok(Problem::graph(vertices, edges).read_as(if is_counted_twice { notice } else { String::new() }))
}

//! Any graph reads back from any spelling, and no mutation of it panics.

use std::collections::BTreeSet;

use itertools::{Itertools, iproduct};
use proptest::prelude::*;

use super::tests::arcs;
use crate::read::{
    input::Input,
    problem_file::Reader,
    properties::{mutated, mutations, seeded},
};

/// A ring, so that no vertex is isolated, with chords. An undirected edge has its lower end first.
#[derive(Debug)]
struct Sample {
    vertices: usize,
    edges: BTreeSet<(usize, usize)>,
    is_directed: bool,
}

fn samples() -> impl Strategy<Value = Sample> {
    let chords = prop::collection::vec((0..70usize, 0..70usize), 0..20);
    (prop_oneof![4..10usize, 60..70usize], chords, any::<bool>()).prop_map(|(vertices, chords, is_directed)| {
        let pairs = (0..vertices).map(|a| (a, a + 1)).chain(chords).map(|(a, b)| (a % vertices, b % vertices));
        let pairs = pairs.filter(|&(a, b)| a != b && (a, b) != (1, 0));
        let edges = pairs.map(|(a, b)| if is_directed { (a, b) } else { (a.min(b), a.max(b)) }).collect();
        Sample { vertices, edges, is_directed }
    })
}

type Naming = fn(usize) -> String;
const FROM_0: Naming = |vertex| vertex.to_string();
const FROM_1: Naming = |vertex| (vertex + 1).to_string();
const WORDS: Naming = |vertex| format!("v{vertex}");
const PHRASES: Naming = |vertex| format!("é, {vertex}");

impl Sample {
    fn has(&self, a: usize, b: usize) -> bool {
        self.edges.contains(&(a, b)) || (!self.is_directed && self.edges.contains(&(b, a)))
    }

    fn lines(&self, name: Naming, pattern: &str) -> String {
        self.edges.iter().map(|&(a, b)| pattern.replace('A', &name(a)).replace('B', &name(b)) + "\n").collect()
    }

    fn six(&self, lead: &str, bits: impl Iterator<Item = bool>, padding: bool) -> String {
        let n = self.vertices as u8;
        let size = if n < 63 { vec![n] } else { vec![63, 0, n / 64, n % 64] };
        let bits = bits.collect_vec();
        let pack = |six: &[bool]| (0..6).fold(0, |high, at| 2 * high + u8::from(*six.get(at).unwrap_or(&padding)));
        lead.chars().chain(size.into_iter().chain(bits.chunks(6).map(pack)).map(|six| char::from(six + 63))).collect()
    }

    fn spellings(&self) -> Vec<(Input, Naming, String)> {
        let (n, m, all) = (self.vertices, self.edges.len(), 0..self.vertices);
        let (list, kind, operator, letter) =
            if self.is_directed { (Input::Arcs, "digraph", "->", "a") } else { (Input::Edges, "graph", "--", "e") };
        let matrix = |gap| all.clone().map(|a| all.clone().map(|b| u8::from(self.has(a, b))).join(gap)).join("\n");
        let neighbours = |a| all.clone().filter(move |&b| self.has(a, b));
        let nodes = all.clone().map(|vertex| format!("<node id='{}'/>", PHRASES(vertex))).join("");
        let edge = format!("<edge source='A' target='B' directed='{}'/>", self.is_directed);
        let mut spellings = vec![
            (list, FROM_0, self.lines(FROM_0, "A B")),
            (list, FROM_1, format!("# c\n{n} {m}\n{}", self.lines(FROM_1, "A\tB 2.5"))),
            (list, FROM_0, self.lines(FROM_0, "(A, B),")),
            (list, PHRASES, format!("[{}]", self.lines(PHRASES, "('A', 'B'),"))),
            (
                Input::Json,
                WORDS,
                format!(
                    "{{'directed': {}, 'links': [{}]}}",
                    self.is_directed,
                    self.lines(WORDS, "{'source': 'A', 'target': 'B'},")
                ),
            ),
            (
                Input::Adjacency,
                WORDS,
                all.clone().map(|a| format!("v{a}: {}\n", neighbours(a).map(WORDS).format(", "))).collect(),
            ),
            (
                Input::Graphml,
                PHRASES,
                format!("<graphml><graph>{nodes}{}</graph></graphml>", self.lines(PHRASES, &edge)),
            ),
            (list, WORDS, self.lines(WORDS, &format!("A {operator} B"))),
            (list, PHRASES, format!("source,target\n{}", self.lines(PHRASES, "\"A\",\"B\""))),
            (Input::Matrix, FROM_1, matrix("")),
            (Input::Matrix, FROM_1, format!("{n}\n{}", matrix(", "))),
            (Input::Dot, FROM_0, format!("{kind} {{\n{}}}", self.lines(FROM_0, &format!("A{operator}B;")))),
            (
                Input::Dot,
                PHRASES,
                format!("{kind} g {{{}}}", self.lines(PHRASES, &format!("\"A\" {operator} {{\"B\"}} [w=1]"))),
            ),
            (Input::Dimacs, FROM_1, format!("p edge {n} {m}\n{}", self.lines(FROM_1, &format!("{letter} A B")))),
        ];
        if self.is_directed {
            let bits = iproduct!(all.clone(), all.clone()).map(|(a, b)| self.has(a, b));
            spellings.push((Input::Graph6, FROM_0, self.six("&", bits, false)));
        } else {
            let bits = all.clone().flat_map(|b| (0..b).map(move |a| (a, b))).map(|(a, b)| self.has(a, b));
            spellings.push((Input::Graph6, FROM_0, self.six("", bits, false)));
            let width = n.next_power_of_two().ilog2();
            let entry = |vertex: usize| (0..=width).rev().map(move |place| vertex >> place & 1 == 1);
            let bits = self.edges.iter().sorted_by_key(|edge| edge.1).flat_map(|&(a, b)| entry(b).chain(entry(a)));
            spellings.push((Input::Graph6, FROM_0, self.six(":", bits, true)));
        }
        spellings
    }
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn a_written_graph_reads_back(sample in samples()) {
        let moves = iproduct!(0..sample.vertices, 0..sample.vertices).filter(|&(a, b)| sample.has(a, b));
        for (input, name, text) in sample.spellings() {
            let expected = (sample.vertices, moves.clone().map(|(a, b)| (name(a), name(b))).sorted().collect_vec());
            // Nothing in a bare list says that it is directed.
            let unstated = (input != Input::Arcs).then(Reader::default);
            for reader in unstated.into_iter().chain([Reader::default().input(input)]) {
                let read = reader.parse(&text).map(arcs).map_err(|fault| fault.to_string());
                prop_assert_eq!(read.as_ref(), Ok(&expected), "{}", text);
            }
        }
    }

    #[test]
    fn a_mutated_graph_is_read_or_refused(sample in samples(), edits in mutations()) {
        for (input, _, text) in sample.spellings() {
            for reader in [Reader::default(), Reader::default().input(input)] {
                let problem = reader.read_from(&mutated(&text, &edits)[..]).and_then(|builder| builder.build());
                prop_assert!(problem.map_or_else(|fault| !fault.to_string().is_empty(), |graph| graph.cell_count() > 0));
            }
        }
    }
}

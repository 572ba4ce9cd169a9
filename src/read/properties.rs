//! What holds for all readers: they never panic, and they read back what was written.

use fastrand::Rng;
use itertools::{Itertools, iproduct};
use proptest::{prelude::*, sample::Index, test_runner::RngSeed};

use super::{answer, judge, problem_file::Reader};
use crate::{
    problem::{Problem, Site},
    runtime::{Budget, Result},
};

pub(super) fn read(content: &[u8], free: Option<&str>) -> Result<Problem> {
    free.into_iter().fold(Reader::default(), Reader::free).read_from(content)?.build()
}

#[track_caller]
pub(super) fn assert_refused(text: &str, message: &str) {
    let fault = read(text.as_bytes(), None).unwrap_err().to_string();
    assert!(fault.contains(message), "{text}: {fault}");
}

pub(super) fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() }
}

/// A place, the number of bytes to delete there, and what to insert.
type Edit = (Index, usize, &'static str);

pub(super) fn mutations() -> impl Strategy<Value = Vec<Edit>> {
    const INSERTS: &[&str] = &[
        "",
        "\n",
        "\n\n",
        " ",
        "\t",
        "|",
        ",",
        "-",
        "-1",
        "0",
        "99",
        "4294967296",
        "18446744073709551615",
        "é",
        "\"",
        "=",
        "x",
        "#",
        "{",
        "}",
        "[",
        "<",
        "~",
        ":",
        "\\",
        "/*",
        "->",
    ];
    prop::collection::vec((any::<Index>(), 0..6usize, prop::sample::select(INSERTS)), 1..5)
}

pub(super) fn mutated(text: &str, edits: &[Edit]) -> Vec<u8> {
    let mut content = text.as_bytes().to_vec();
    for (place, deleted, insert) in edits {
        let at = place.index(content.len() + 1);
        content.splice(at..content.len().min(at + deleted), insert.bytes());
    }
    content
}

/// The text as an editor might save it.
pub(super) fn saved(text: &str, random: &mut Rng) -> Vec<u8> {
    let text = text.replace('\n', ["\n", "\r\n", "\r"][random.usize(..3)]);
    let marked = format!("\u{feff}{text}");
    match random.u8(..4) {
        0 => marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        1 => marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        2 => marked.into_bytes(),
        _ => text.into_bytes(),
    }
}

#[test]
fn a_written_graph_reads_back() {
    let mut random = Rng::with_seed(2);
    for _ in 0..500 {
        let vertices = random.usize(1..12);
        let edges =
            (0..random.usize(..20)).map(|_| (random.usize(1..=vertices), random.usize(1..=vertices))).collect_vec();
        let lines = |before: &str, after: &str| edges.iter().map(|(a, b)| format!("{before}{a} {b}{after}\n")).join("");
        let tsplib = |format, data| {
            format!(
                "NAME : g\nDISPLAY_DATA_TYPE : NO_DISPLAY\nDIMENSION: {vertices}\nEDGE_DATA_FORMAT : {format}\nEDGE_DATA_SECTION\n{data}-1\nEOF\n"
            )
        };
        let text = match random.u8(..3) {
            0 => format!(
                "c a = b\np {}{vertices} {}\n{}",
                ["edge ", "col ", ""][random.usize(..3)],
                edges.len(),
                lines("e ", "")
            ),
            1 => tsplib("EDGE_LIST", lines("  ", "")),
            _ => tsplib("ADJ_LIST", lines("", " -1")),
        };
        let text = [text.to_lowercase(), text.to_uppercase(), text][random.usize(..3)].clone();
        let expected = Problem::graph(vertices, edges).build().unwrap();
        let moves = |graph: &Problem| {
            iproduct!(graph.sites().collect_vec(), 0..vertices as Site).map(|(a, b)| graph.is_move(a, b)).collect_vec()
        };
        assert_eq!(moves(&read(&saved(&text, &mut random), None).unwrap()), moves(&expected), "{text}");
    }
}

const SAMPLES: [&str; 8] = [
    "Title\n+--+--+\n| 1| .|\n|  | #|\n+--+--+\n",
    "  0 0\n0   0\n1 0 0\n",
    "1,,#\n,,\n",
    "size = \"4x5\"\nstart = [0, 0]\nholes = [\"a1\"]\npiece = \"1,2\"\n",
    "grid = \"\"\"\n1 .\n. .\n\"\"\"\nclosed = true\n",
    "p edge 3 2\ne 1 2\ne 2 3\n",
    "TYPE : HCP\nDIMENSION : 3\nEDGE_DATA_SECTION\n1 2\n2 3\n-1\nFIXED_EDGES :\n1 2\n-1\nEOF\n",
    "{\"status\":\"found\",\"tour\":[[0,0],[1,2]]}",
];

#[test]
fn mangled_files_are_read_or_refused_and_never_panic() {
    let mut random = Rng::with_seed(3);
    let (board, mut refused) = (Problem::board(2, 3).build().unwrap(), 0);
    for _ in 0..40_000 {
        let mut content = SAMPLES[random.usize(..SAMPLES.len())].as_bytes().to_vec();
        for _ in 0..random.usize(1..5) {
            let at = random.usize(..=content.len());
            let insert =
                ["", "", "\n", " ", "\t", "|", ",", "-", "0", "99", "é", "\"", "=", "x", "---\n"][random.usize(..15)];
            content.splice(at..content.len().min(at + random.usize(..6)), insert.bytes());
        }
        refused += usize::from(read(&content, [None, None, Some("0"), Some("")][random.usize(..4)]).is_err());
        let text = String::from_utf8_lossy(&content);
        let _ = (answer::read(&board, &content[..], None, &Budget::unlimited(), drop), judge::cases(&text));
    }
    assert!((1000..39_000).contains(&refused), "{refused} were refused");
}

#[test]
fn faults_in_models_and_graphs_are_named() {
    for (text, message) in [
        ("", "empty"),
        ("size = \"8x8\"\nclosd = true\n", "line 2, column 1: unknown key `closd`; did you mean `closed`?"),
        ("version = 99\nnovelty = 1\n", "not 99"),
        ("size = 8x8\n", "line 1, column"),
        ("size = \"8\"\ngrid = \"..\"\n", "only one of"),
        ("title = \"t\"\n", "needs one of"),
        ("size = \"8\"\nstart = [0, 9]\n", "line 2, column 9: start: 0,9 is off the 8x8 board"),
        ("piece = \"king\"\ngrid = \"\"\"\n1 .\n. 9\n\"\"\"\n", "line 4, column 3: the clue 9"),
        ("p edge 3 2\ne 1 2\ne 2 7\n", "line 3, column 5: there is no vertex 7"),
        ("p edge 99999999999 1\ne 1 2\n", "too large"),
        ("p edge 3 3\ne 1 2\n", "cut short"),
        (
            "DIMENSION : 3\nFIXED_EDGE_SECTION\n1 3\n-1\nEDGE_DATA_SECTION\n1 2\n-1\n",
            "line 2, column 1: `FIXED_EDGE_SECTION` is not a key",
        ),
        ("TYP : HCP\nDIMENSION : 3\nEDGE_DATA_SECTION\n1 2\n-1\n", "`TYP` is not a key"),
        ("DIMENSION : 3\nEDGE_DATA_FORMAT : ADJ_LIST\nEDGE_DATA_SECTION\n1 2 3 -1\n", "cut short"),
        ("p cnf 3 2\n1 2 0\n", "this is `cnf`"),
        ("TYPE : TSP\nDIMENSION : 3\nNODE_COORD_SECTION\n", "this is `TSP`"),
        ("DIMENSION : 3\nEDGE_DATA_SECTION\n1 2\n", "cut short"),
        ("DIMENSION : 3\nEDGE_DATA_SECTION\n1 2\n3\n2 3\n1\n-1\n", "line 4, column 1: this edge has only one end"),
        ("DIMENSION : 3\nEDGE_DATA_SECTION\n1 2\n-1\nFIXED_EDGES\n1 3\n-1\n", "not among the edges"),
    ] {
        assert_refused(text, message);
    }
}

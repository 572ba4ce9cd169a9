//! Which format is taken for a text, and the faults of each.

use crate::{
    format::{input::Input, problem_file::Reader, properties::assert_refused},
    problem::{Error, Options, ProblemBuilder},
};

/// The moves by the names of their ends, with each edge in both directions.
pub(super) fn arcs(builder: ProblemBuilder) -> (usize, Vec<(String, String)>) {
    let graph = builder.build().unwrap();
    let mut arcs = Vec::new();
    for from in graph.sites() {
        let heads = graph
            .sites()
            .filter(|&to| graph.arcs().map_or_else(|| graph.is_move(from, to), |arcs| arcs.joins(from, to)));
        arcs.extend(heads.map(|to| (graph.cell(from).to_string(), graph.cell(to).to_string())));
    }
    arcs.sort();
    (graph.cell_count(), arcs)
}

#[track_caller]
fn assert_reads(text: &str, vertices: usize, moves: &str, reading: &str) {
    let builder = Reader::default().parse(text).unwrap_or_else(|fault| panic!("{text}: {fault}"));
    assert!(builder.reading().unwrap_or_default().contains(reading), "{text}: {:?}", builder.reading());
    let (found, arcs) = arcs(builder);
    let spelled: Vec<_> = arcs.iter().map(|(from, to)| format!("{from}>{to}")).collect();
    assert_eq!((found, spelled.join(" ").as_str()), (vertices, moves), "{text}");
}

#[test]
fn dot_has_chains_subgraphs_attributes_and_comments() {
    let text = "/* c */ strict DiGraph \"g\" { size=\"7,7\"; node [shape=box]\n# 1\na:n -> {b; subgraph s {c}} -> \"d\" + \"\\\"\" [l=<<b>]</b>>] // -> e\n f }";
    assert_reads(text, 5, "a>b a>c b>d\" c>d\"", "DOT");
    assert_reads("graph{10--2,3}", 3, "10>2 10>3 2>10 3>10", "DOT");
    let deep = format!("graph {}a{}", "{".repeat(200_000), "}".repeat(200_000));
    assert_reads(&deep, 1, "", "DOT");
}

#[test]
fn an_edge_list_may_have_a_size_a_heading_and_weights() {
    assert_reads("4 2\n0 1\n1 2\n", 4, "0>1 1>0 1>2 2>1", "edge list, size line");
    assert_reads("3 4\n2 3\n1 2\n", 4, "1>2 2>1 2>3 3>2 3>4 4>3", "edge list");
    assert_reads("% c\n5 -> 70 # c\n70 -> 9\n9 -> 5\n", 3, "5>70 70>9 9>5", "arc list");
    let table = "From,To,km\nLa Paz,\"A, B\",1.5\n\"A, B\",e,2\ne,La Paz,3\n";
    assert_reads(table, 3, "A, B>La Paz A, B>e La Paz>A, B La Paz>e e>A, B e>La Paz", "weights ignored");
    assert_reads("a b\n1 2\n2 a\nb 1\n", 4, "1>2 1>b 2>1 2>a a>2 a>b b>1 b>a", "edge list");
    let swapped = Reader::default().input(Input::Arcs).parse("Our roads\n\ntarget,source\nb,a\n").unwrap();
    assert_eq!(arcs(swapped), (2, vec![("a".into(), "b".into())]));
    assert_reads("0 1 {}\n1 2 {'weight': 2}\n", 3, "0>1 1>0 1>2 2>1", "edge list");
}

#[test]
fn labels_and_signs_do_not_pass_for_vertices() {
    for text in [",source,target\n0,a,b\n1,b,c\n", "id,from,to,km\n7,a,b,1\n8,b,c,2\n9,c,a,3\n", "u v\na b\nb c\n"] {
        assert_eq!(arcs(Reader::default().parse(text).unwrap()).0, 3, "{text}");
    }
    assert_reads("a --> b\nb --> c\nc --> a\n", 3, "a>b b>c c>a", "arc list");
    let header = "%%MatrixMarket matrix coordinate pattern general";
    assert_reads(&format!("{header}\n3 3 2\n1 2\n2 3\n"), 3, "1>2 2>3", "arc list");
    for text in ["a <-> b\na <-> c\nb <-> c\n", "1: 2 3\n2: 1 3\n3: 1 2\n"] {
        assert!(Reader::default().parse(text).is_err(), "{text}");
        assert!(Reader::default().input(Input::Edges).parse(text).unwrap_err().to_string().contains("write an edge"));
    }
}

#[test]
fn nautys_own_examples_read_as_it_says() {
    assert_reads(">>graph6<<DQc\n", 5, "0>2 0>4 1>3 2>0 3>1 3>4 4>0 4>3", "graph6");
    assert_reads(":Fa@x^\n", 7, "0>1 0>2 1>0 1>2 2>0 2>1 5>6 6>5", "sparse6");
    assert_reads("&DI?AO?\n", 5, "0>2 0>4 3>1 3>4", "digraph6");
}

#[test]
fn dimacs_and_tsplib_have_their_variants() {
    assert_reads("p sp 3 2\na 1 2 9\na 3 2 9\n", 3, "1>2 3>2", "");
    assert_reads("p edge 2 2\ne 1 2\n", 2, "1>2 2>1", "counted twice");
    let display = "DISPLAY_DATA_SECTION\n1 0.5 1e3\n2 -1 7\n";
    let edges = "EDGE_DATA_SECTION\n1 2\n-1\n";
    assert_reads(&format!("DIMENSION: 2\n{display}{edges}"), 2, "1>2 2>1", "");
    assert_reads(&format!("DIMENSION: 2\n{edges}{display}EOF\n"), 2, "1>2 2>1", "");
}

#[test]
fn a_grid_stays_a_grid_even_with_a_slip() {
    for text in [
        "1 0\n0 4\n",
        "1 2\n4 3\n",
        "1 0\n0 2\n0 3\n",
        "1,0\n2,0\n",
        "1 00\n00 4\n",
        "0 1\n0 0\n",
        "0 1 0\n0 0 2\n0 0 0\n",
        "1 0 3\n0 2 0\n",
        "Cs\n\n1 .\n. .\n",
    ] {
        assert!(Reader::default().parse(text).unwrap().layout().is_board(), "{text}");
    }
    for text in
        ["1 0 3\n0 5 0\n7 0 3\n", "1 0\n0 1\n", "0 1 0\n0 0 1\n0 0 0\n", "1 .\n2 1\n. 3\n", "0 2 0\n2 0 0\n0 0 0\n"]
    {
        assert_refused(text, "clue");
    }
}

#[test]
fn a_doubt_or_a_fault_names_its_remedy() {
    for (text, message) in [
        ("0 1\n0 2\n", "--input grid or --input edges"),
        ("hello world\nand all\n", "--input"),
        ("5 8\n0 1\n0 2\n1 2\n2 3\n3 4\n", "cut short"),
        ("1 2\n2 3\n3 4\n4 1\n2 4\n1\n", "line 6, column 1: expected two vertices"),
        ("graph { a -- b", "cut short"),
        ("graph { a -> b }", "line 1, column 11: expected `--` in a graph"),
        ("digraph { a -> }", "expected a name"),
        ("graph { a } graph { b }", "after one graph"),
        (">>graph6<<DQ", "takes 2 characters"),
        (":~~~~~~~~", "too large"),
        ("DQc\nDQc\n", "many graphs"),
    ] {
        assert_refused(text, message);
    }
    for reader in [Reader::default().input(Input::Grid), Reader::default().board(true)] {
        assert!(reader.parse("0 1\n0 2\n").unwrap().layout().is_board());
    }
}

#[test]
fn a_short_text_for_a_huge_graph_meets_the_memory_limit() {
    let side = (0..3000).map(|vertex| format!("{vertex} ")).collect::<String>();
    let reader = Reader::default().limits(&Options::default().memory_limit(10 << 20));
    for text in [
        format!("graph {{ {{{side}}} -- {{{side}}} }}"),
        "9000000 2\n1 2\n2 3\n".into(),
        format!("DIMENSION: 2\nEDGE_DATA_SECTION\n{}-1\n", "1 2 ".repeat(200_000)),
    ] {
        assert!(matches!(reader.parse(&text), Err(Error::GaveUp { .. })));
    }
}

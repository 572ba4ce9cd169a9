//! Which format is taken for a text, and the faults of each.

use itertools::Itertools;

use crate::{
    problem::ProblemBuilder,
    read::{input::Input, problem_file::Reader, properties::assert_refused},
    runtime::{Error, Options},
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
fn dot_means_what_it_means_to_graphviz() {
    assert_reads("graph { a -- b /*/ b -- c /*/ }", 2, "a>b b>a", "DOT");
    assert_reads(
        "digraph { subgraph s { a } subgraph t { subgraph s { c } } x -> subgraph s { b } }",
        4,
        "x>a x>b",
        "DOT",
    );
    assert_reads("digraph { subgraph s { a } -> x -> subgraph s { b } }", 3, "a>x b>x x>a x>b", "DOT");
}

/// A square with one diagonal, as `assert_reads` spells it.
fn diamond(names: [&str; 4], is_directed: bool) -> String {
    let arcs = [(0, 1), (1, 2), (2, 3), (3, 0), (0, 2)].into_iter();
    let arcs = arcs.flat_map(|(a, b)| [(a, b), if is_directed { (a, b) } else { (b, a) }]);
    arcs.map(|(a, b)| (names[a], names[b])).sorted().dedup().map(|(a, b)| format!("{a}>{b}")).join(" ")
}

#[test]
fn a_graph_reads_the_same_as_each_program_writes_it() {
    let graphml = |kind| {
        let nodes = ["A", "B", "C", "D"].map(|id| format!("<node id='{id}'><data key='k'><edge/></data></node>"));
        let edges = ["AB", "BC", "CD", "DA", "AC"]
            .map(|ends| format!("<edge source='{}' target='{}'/>", &ends[..1], &ends[1..]));
        format!(
            "<?xml version='1.0'?><graphml><graph edgedefault='{kind}'>{}{}</graph></graphml>",
            edges.concat(),
            nodes.concat()
        )
    };
    let undirected = [
        "origin,destination\nA,B\nB,C\nC,D\nD,A\nA,C\n,\n",
        "Ferries\n\n;source;target;km\n;A;B;1,5\n;B;C;2\n;C;D;2\n;D;A;2\n;A;C;2\n",
        "A B 1,5\nB C 2,5\nC D 3,5\nD A 4,5\nA C 5,5\n",
        "Id,Source,Target,Type\n0,A,B,Undirected\n1,B,C,Undirected\n2,C,D,Undirected\n3,D,A,Undirected\n4,A,C,Undirected\n",
        "  source target\n0      A      B\n1      B      C\n2      C      D\n3      D      A\n4      A      C\n",
        ",A,B,C,D\nA,0,1,1,1\nC,1,1,0,1\nB,1,,1,\nD,1,0,1,0\n",
        "Ferries\n  A B C D\nA 0 1 1 1\nB 1 0 1 0\nC 1 1 0 1\nD 1 0 1 0\n",
        "| from | to |\n|---|---|\n| A | B |\n| B | C |\n| C | D |\n| D | A |\n| A | C |\n",
        ",A,B,C,D\nA,False,True,True,True\nB,True,False,True,False\nC,True,True,False,True\nD,True,False,True,False\n",
        "0,1\nA,B\nB,C\nC,D\nD,A\nA,C\n",
        ",here,there,km\n0,A,B,1\n1,B,C,1\n2,C,D,2\n3,D,A,1\n4,A,C,3\n",
        "from, to\n\"A\", \"B\"\nB, C\nC, D\nD, A\nA, C\n",
        "A: B, C, D\nB: A, C\nC: A, B, D\nD: A, C\n",
        "A B C D\nB C\nC D\nD\n",
        "graph = {'A': {'B', 'C', 'D'}, 'B': ['A', 'C'],  # two\n 'C': {'A': 1, 'B': 2, 'D': 3}, 'D': [('A', 7), ('C', 2),]}",
        "EdgeView([('A', 'B'), ('B', 'C'), ('C', 'D'), ('D', 'A'), ('A', 'C')])",
        r#"{"nodes": [{"name": "A"}, {"name": "B"}, {"name": "C"}, {"name": "D"}],
            "links": [{"source": 0, "target": 1}, [1, 2], [2, 3], [3, 0], {"from": "A", "to": "C"}]}"#,
        &graphml("undirected"),
    ];
    let directed = [
        "# Directed graph: ferries\n# FromNodeId\tToNodeId\nA\tB\nB\tC\nC\tD\nD\tA\nA\tC\n",
        "# This is a directed graph.\nA B\nB C\nC D\nD A\nA C\n",
        "% asym positive\nA B 1 9\nB C 1 9\nC D 1 9\nD A 1 9\nA C 1 9\n",
        "Target,Source,Type\nB,A,Directed\nC,B,Directed\nD,C,Directed\nA,D,Directed\nC,A,Directed\n",
        "A -> B C\nB -> C C\nC -> D\nD -> A\n",
        "{'A': ['B', 'C'], 'B': ['C'], 'C': ['D'], 'D': ['A']}",
        r#"{"directed": true, "edges": [["A", "B"], ["B", "C"], ["C", "D"], ["D", "A"], ["A", "C"]]}"#,
        &graphml("directed"),
    ];
    for (texts, is_directed) in [(&undirected[..], false), (&directed, true)] {
        texts.iter().for_each(|text| assert_reads(text, 4, &diamond(["A", "B", "C", "D"], is_directed), ""));
    }
    for text in [
        "4\n5\n0 1\n1 2\n2 3\n3 0\n0 2\n",
        "4\n0 1 2 3\n1 0 2\n2 0 1 3\n3 0 2\n",
        ",0,1\n0,0,1\n1,1,2\n2,2,3\n3,3,0\n4,0,2\n",
        "   0  1\n0  0  1\n1  1  2\n2  2  3\n3  3  0\n4  0  2\n",
        "0,1\n1,2\n2,3\n3,0\n0,2\n",
        "[[1, 2, 3], [0, 2], [0, 1, 3], [0, 2]]",
        ",0,1,2,3\n0,0,1,1,1\n1,1,0,1,0\n2,1,1,0,1\n3,1,0,1,0\n",
    ] {
        assert_reads(text, 4, &diamond(["0", "1", "2", "3"], false), "");
    }
}

#[test]
fn names_are_data() {
    for names in [["Gate #1", "Gate #2", "#3", "%4"], ["(a)", "[b]", "c - d", "e"], ["x", "y", "source", "target"]] {
        let [a, b, c, d] = names;
        let text = format!("from,to\n{a},{b}\n{b},{c}\n{c},{d}\n{d},{a}\n{a},{c}\n");
        assert_reads(&text, 4, &diamond(names, false), "heading");
    }
    let coordinates = "0,0 0,1\n0,1 1,1\n1,1 1,0\n1,0 0,0\n0,0 1,1\n";
    assert_reads(coordinates, 4, &diamond(["0,0", "0,1", "1,1", "1,0"], false), "edge list");
    let names @ [a, b, c, d] = ["(0, 0)", "(0, 1)", "(1, 1)", "(1, 0)"];
    let lines = format!("{a} {b} {{}}\n{b} {c} {{}}\n{c} {d} {{}}\n{d} {a} {{}}\n{a} {c} {{'w': 1, 'x': 2}}\n");
    assert_reads(&lines, 4, &diamond(names, false), "edge list");
    assert_reads(
        &format!("{{{a}: [{b}, {c}], {b}: [{c}], {c}: [{d}], {d}: [{a}]}}"),
        4,
        &diamond(names, true),
        "directed",
    );
}

#[test]
fn a_first_line_that_may_be_an_edge_is_dropped_only_if_the_user_says_so() {
    for (text, without, with) in [
        ("4 3\n3 2\n2 1\n1 4\n", (4, 6), (4, 8)),
        ("here,there\naa,b\nb,c\nc,aa\n", (3, 6), (5, 8)),
        ("0,1\n1,2\n2,3\n3,1\n", (3, 6), (4, 8)),
    ] {
        assert_refused(text, "--heading yes or --heading no");
        for (has_heading, expected) in [(true, without), (false, with)] {
            let (vertices, arcs) = arcs(Reader::default().heading(has_heading).parse(text).unwrap());
            assert_eq!((vertices, arcs.len()), expected, "{text}");
        }
    }
}

#[test]
fn lists_with_each_edge_once_need_their_direction() {
    for text in ["{1: [2, 3], 2: [3], 3: []}", "1: 2 3\n2: 3\n3:\n"] {
        assert_refused(text, "--input edges or --input arcs");
        for (input, moves) in [(Input::Edges, 6), (Input::Arcs, 3)] {
            assert_eq!(arcs(Reader::default().input(input).parse(text).unwrap()).1.len(), moves, "{text}");
        }
    }
}

#[test]
fn a_format_that_is_not_read_is_named() {
    for (content, name) in [
        (&b"graph [\n node [ id 0 ]\n]"[..], "GML"),
        (b"*Vertices 2\n*Edges\n1 2\n", "Pajek"),
        (b"<?xml version='1.0'?>\n<gexf/>", "GEXF"),
        (b"%%MatrixMarket matrix array real general\n2 2\n0\n1\n1\n0\n", "Matrix Market"),
        (b"\x1f\x8b\x08\0", "gzip"),
        (b"PK\x03\x04\x14\0\0\0\0", "xlsx"),
        (br#"{"rows": 2, "cols": 2, "waypoints": [[0, 0], [1, 0]]}"#, "JSON"),
    ] {
        let fault = Reader::default().read_from(content).unwrap_err().to_string();
        assert!(fault.contains(name) && !fault.contains("--free"), "{fault}");
    }
}

#[test]
fn an_edge_list_may_have_a_size_a_heading_and_weights() {
    assert_reads("4 2\n0 1\n1 2\n", 4, "0>1 1>0 1>2 2>1", "edge list, size line");
    assert_reads("3 4\n2 3\n1 2\n", 4, "1>2 2>1 2>3 3>2 3>4 4>3", "edge list");
    assert_reads("% c\n5 -> 70 # c\n70 -> 9\n9 -> 5\n", 3, "5>70 70>9 9>5", "arc list");
    let table = "From,To,km\nLa Paz,\"A, B\",1.5\n\"A, B\",e,2\ne,La Paz,3\n";
    assert_reads(table, 3, "A, B>La Paz A, B>e La Paz>A, B La Paz>e e>A, B e>La Paz", "heading");
    assert_reads("a b\n1 2\n2 a\nb 1\n", 4, "1>2 1>b 2>1 2>a a>2 a>b b>1 b>a", "edge list");
    let swapped = Reader::default().input(Input::Arcs).parse("Our roads\n\ntarget,source\nb,a\n").unwrap();
    assert_eq!(arcs(swapped), (2, vec![("a".into(), "b".into())]));
    assert_reads("0 1 {}\n1 2 {'weight': 2}\n", 3, "0>1 1>0 1>2 2>1", "edge list");
}

#[test]
fn a_stated_size_has_vertices_without_edges() {
    assert_reads("# Directed graph\n# Nodes: 4 Edges: 2\n0\t1\n1\t2\n", 4, "0>1 1>2", "arc list");
    assert_reads("% asym unweighted\n% 2 4 4\n1 2\n2 3\n", 4, "1>2 2>3", "arc list");
    assert_reads("%%MatrixMarket matrix coordinate pattern general\n4 4 2\n1 2\n2 3\n", 4, "1>2 2>3", "size line");
    assert_reads("%%MatrixMarket matrix coordinate real symmetric\n%\n3 3 1\n2 1 0.5\n", 3, "1>2 2>1", "size line");
}

#[test]
fn labels_and_signs_do_not_pass_for_vertices() {
    for text in [",source,target\n0,a,b\n1,b,c\n", "id,from,to,km\n7,a,b,1\n8,b,c,2\n9,c,a,3\n", "u v\na b\nb c\n"] {
        assert_eq!(arcs(Reader::default().parse(text).unwrap()).0, 3, "{text}");
    }
    assert_reads("a --> b\nb --> c\nc --> a\n", 3, "a>b b>c c>a", "arc list");
    assert_refused("a <-> b\na <-> c\nb <-> c\n", "write an edge");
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
        ("1 2\n2 3\n3 4\n4 1\n2 -> 4\n", "line 5, column 1: expected two vertices"),
        ("from,to\nOslo,Rome\nRome,Lima\nLima,oslo\nOslo,Bern\n", "`oslo` could be a misspelling"),
        ("1 2\n2 3\n3 4\n4 1\n0 0\n", "a mark of the end"),
        ("1: 2 3 0\n2: 1 3 0\n3: 1 2 0\n", "a mark of each list's end"),
        ("a: b(3) c(4)\nb: a(3) c(1)\nc: a(4) b(1)\n", "a vertex and a weight"),
        ("A - B, 5\nB - C, 3\nC - A, 5\nC - D, 3\n", "could be an edge"),
        ("1 a\n2 b\n3 c\n#\n1 2\n2 3\n3 1\n", "Trivial Graph Format"),
        ("road,a,b,km\nM1,x,y,1\nM1,y,z,1\nM2,z,x,1\nM2,x,z,1\n", "call them `source` and `target`"),
        ("from,to\n1,2\n2,3\n3,1\nTotal,3\n", "a footer"),
        ("Vertex 0: 1 2\nVertex 1: 0 2\nVertex 2: 0 1\n", "a part of another name"),
        ("from,to\na,b\nb,c\n#c,a\n", "could be a comment"),
        ("from,to\na,\"b\nb,c\n", "never closed"),
        ("a -> b 5\nb -> c 2\nc -> a 1\n", "a vertex and a weight"),
        ("0,0,1\n1,0,2\n2,1,2\n3,2,3\n4,3,0\n5,1,3\n6,4,0\n7,4,1\n", "could number the rows"),
        ("a -> b -> c\nc -> d\nd -> a\n", "line 1, column 1: expected two vertices"),
        ("# Undirected graph\n# Nodes: 4 Edges: 5\n0 1\n1 2\n2 3\n", "cut short"),
        ("# Undirected graph\n# Nodes: 4 Edges: 2\n10 20\n20 30\n", "states 4 vertices"),
        ("%%MatrixMarket matrix coordinate real general\n2 3 2\n1 2 1\n2 3 1\n", "square"),
        ("{'a': {'a': 0, 'b': 1}, 'b': {'a': 1, 'b': 0}}", "adjacency matrix"),
        ("{0: [0, 1, 1], 1: [1, 0, 0], 2: [1, 0, 0]}", "adjacency matrix"),
        ("5\n1 2\n2 3\n3 4\n4 1\n1 3\n", "the size or the number of edges"),
        ("1 2 3\n2 3\n3 4\n4 1\n", "--input edges or --input adjacency"),
        (",A,B,C\nA,0,1,1\nB,1,0,1\n", "square"),
        (r#"{"nodes": [1, 2], "edges": [[1, 3]]}"#, "`3`, which is no node"),
        (r#"{"nodes": [1, 2], "edges": [[1, 2]"#, "JSON"),
        ("<graphml><graph><node id='a'/>", "cut short"),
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

#[test]
fn a_mapping_may_be_named_as_adjacency_lists() {
    let builder = Reader::default().input(Input::Adjacency).parse(r#"{"a": ["b"], "b": ["a"]}"#).unwrap();
    assert_eq!(arcs(builder), (2, vec![("a".into(), "b".into()), ("b".into(), "a".into())]));
}

//! Files of many graphs.

use itertools::Itertools;
use knightsat::{Format, Options, Printer, ProblemBuilder, Reader, count, evidence::verify_answer, series::Content};

use crate::common::{assert_fails, knightsat, run};

/// All graphs on five numbered vertices, in graph6.
fn all_graphs() -> Vec<String> {
    (0..1024u32)
        .map(|bits| [5, bits >> 4, bits << 2 & 63].map(|six| char::from(six as u8 + 63)).iter().collect())
        .collect()
}

fn answers(text: &str, closed: bool, is_count: bool) -> Vec<String> {
    let Content::Graphs(graphs) = Reader::default().open_from(text.as_bytes()).unwrap() else { panic!("one graph") };
    let format = if is_count { Format::Text } else { Format::Json };
    let state = |graph: ProblemBuilder| Printer::new(&graph.closed(closed).build()?, format);
    let (options, mut out) = (Options::default().threads(3), Vec::new());
    let total =
        if is_count { graphs.count(&options, state, &mut out) } else { graphs.solve(&options, state, &mut out) };
    let lines = String::from_utf8(out).unwrap().lines().map(String::from).collect_vec();
    assert_eq!(total.unwrap(), lines.len());
    lines
}

#[test]
fn each_line_answers_its_own_graph() {
    let graphs = all_graphs();
    let text = graphs.join("\r\n");
    for closed in [false, true] {
        let lines = answers(&text, closed, false).into_iter().zip_eq(answers(&text, closed, true));
        for (graph, (answer, number)) in graphs.iter().zip_eq(lines) {
            let problem = Reader::default().parse(graph).unwrap().closed(closed).build().unwrap();
            assert_eq!(number, count(&problem, &Options::default()).unwrap().to_string(), "{graph}");
            assert_eq!(answer.contains("\"found\""), number != "0", "{graph}");
            verify_answer(&problem, &Options::default(), answer.as_bytes()).unwrap();
        }
    }
}

#[test]
fn the_order_holds_across_batches() {
    let text = all_graphs().join("\n") + "\n";
    assert_eq!(answers(&text.repeat(20), true, true), vec![answers(&text, true, true); 20].concat());
}

#[test]
fn a_fault_comes_after_the_lines_before_it() {
    let result = run(knightsat("count - --closed").write_stdin("C~\n\nCF\nC\nC~\n"));
    assert_eq!((result.code, result.out.as_str()), (2, "3\n0\n"));
    assert!(result.err.contains("line 4"), "{}", result.err);
    for (command, code, cause) in [
        ("list -", 2, "many graphs"),
        ("solve - --sat-exit", 2, "is for one problem"),
        ("solve - --format svg", 2, "no picture"),
        ("solve - --start 4", 2, "line 1"),
        ("solve - --time-limit 0", 3, "after 0 graphs"),
        ("solve - --engine greedy --closed", 3, "line 2"),
    ] {
        assert_fails(knightsat(command).write_stdin("C~\nCF\n"), code, cause);
    }
}

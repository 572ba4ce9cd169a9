//! What is printed for tours that leave cells out, and that it reads back.

use knightsat::{Cell, Format, Options, Printer, Problem, Tour, evidence::verify_answer, tours};
use proptest::prelude::*;

use crate::common::{self, assert_fails, board, knightsat, output, small::any_problem};

fn listed(printer: &Printer, tours: &[Tour]) -> Vec<u8> {
    let mut text = Vec::new();
    printer.list(tours.iter().cloned().map(Ok), &mut text).unwrap();
    text
}

/// The picture shows every step of every tour, so equal pictures mean that the same tours were read.
fn drawn(problem: &Problem, answer: &[u8]) -> String {
    let mut picture = Vec::new();
    let printer = Printer::new(problem, Format::Svg).unwrap();
    let result = printer.draw_stored(&Options::default(), answer, &mut picture);
    result.unwrap_or_else(|fault| panic!("{fault}\n{}", String::from_utf8_lossy(answer)));
    String::from_utf8(picture).unwrap()
}

/// The two cases that need `--answer-input`: a graph's matrix without signs, and coordinates that are also the
/// steps of a whole layer.
fn is_ambiguous(problem: &Problem, format: Format, tour: &Tour, sides: &[usize]) -> bool {
    match (format, sides) {
        (Format::Matrix | Format::Csv, []) => tour.cells().len() == problem.cell_count(),
        (Format::Moves, [1, 2] | [_, 1, 3]) => tour.cells().len() == 1,
        _ => false,
    }
}

proptest! {
    #![proptest_config(common::seeded(300))]

    #[test]
    fn every_format_reads_back_as_the_same_tours(small in any_problem()) {
        let (problem, options) = (&small.problem, Options::default().threads(1));
        let sides = Problem::of_statement(&problem.statement().unwrap()).unwrap().sides();
        let mut all: Vec<_> = tours(problem, &options).take(40).map(Result::unwrap).collect();
        // Short tours are the hard ones to tell apart.
        all.sort_by_key(|tour| tour.cells().len());
        let longest = all.pop();
        all.truncate(4);
        all.extend(longest);
        for format in [Format::Text, Format::Matrix, Format::Csv, Format::Moves, Format::Chess] {
            let Ok(printer) = Printer::new(problem, format) else { continue };
            let tours: Vec<_> = all.iter().filter(|tour| !is_ambiguous(problem, format, tour, &sides)).cloned().collect();
            for tours in [&tours[..], &tours[tours.len() / 2..tours.len().min(tours.len() / 2 + 1)]] {
                if !tours.is_empty() {
                    let json = listed(&Printer::new(problem, Format::Json).unwrap(), tours);
                    prop_assert!(drawn(problem, &listed(&printer, tours)) == drawn(problem, &json), "{format}");
                }
            }
        }
    }
}

#[test]
fn the_verdict_gives_the_length_of_the_tour() {
    let problem = "1x4 --piece wazir --optional '*' --start 0,0 --end 0,1";
    let text = output(&format!("solve {problem}"));
    assert!(text.starts_with("Found a tour of 2 cells, with 2 left out (") && text.ends_with("\n0 1 . .\n"), "{text}");
    knightsat(&format!("verify {problem} -")).write_stdin(text).assert().success();
}

#[test]
fn a_short_list_is_never_shifted_onto_the_board() {
    let problem = board(3, 3, "wazir").optional_cells("*").hole((1, 1)).build().unwrap();
    for (list, fault) in [("3,3\n3,2\n", "3,3 is off the 3x3 board"), ("1,1\n1,2\n", "1,1 is not a cell")] {
        let message = verify_answer(&problem, &Options::default(), list.as_bytes()).unwrap_err().to_string();
        assert!(message.contains(fault), "{message}");
    }
}

#[test]
fn verify_names_the_first_requirement_that_is_broken() {
    let requirements = "--require 'visit(*) >= 2' --require 'turn(*) >= 1' --require 'visit(c1) = 0'";
    let mut command = knightsat(&format!("verify 3x3 --piece wazir --optional '*' {requirements} -"));
    assert_fails(command.write_stdin("a1 b1 c1"), 1, "breaks `turn(*) >= 1`: its left side is 0");
}

#[test]
fn a_hole_removes_a_vertex_of_a_graph() {
    let ring = Problem::digraph(4, [(1, 2), (2, 3), (3, 4), (4, 1)]).hole(2).build().unwrap();
    let tour = common::tour(&ring, &Options::default());
    assert!(tour.cells().eq([3, 4, 1].map(Cell::Vertex)));
    assert_eq!(listed(&Printer::new(&ring, Format::Matrix).unwrap(), &[tour]), b"2 # 0 1\n");
    assert_eq!(drawn(&ring, b"2 # 0 1\n"), drawn(&ring, b"3 4 1\n"));
    let fault = verify_answer(&ring, &Options::default(), &b"1 2 3"[..]).unwrap_err();
    assert!(fault.to_string().contains("2 is not a cell"), "{fault}");
}

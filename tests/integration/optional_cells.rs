//! What is printed for tours that leave cells out, and that it reads back.

use knightsat::{
    Cell, Engine, Error, Format, Goal, Look, Options, Outcome, Printer, Problem, Tour, Worksheet, best,
    evidence::verify_answer,
    pictures::{Paper, Style},
    solve, tours,
};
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

/// How many cells a picture draws in a class.
fn cells_in(picture: &str, class: &str) -> usize {
    let picture = roxmltree::Document::parse(picture).unwrap();
    let paths = picture.descendants().filter(|node| node.attribute("class") == Some(class));
    paths.map(|path| path.attribute("d").unwrap().matches('M').count()).sum()
}

/// The words of a picture, whose lines are wrapped.
fn words_in(picture: &str) -> String {
    let picture = roxmltree::Document::parse(picture).unwrap();
    let texts = picture.descendants().filter(|node| node.has_tag_name("text")).filter_map(|node| node.text());
    texts.map(str::trim).collect::<Vec<_>>().join(" ")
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
    fn a_reason_for_the_problem_without_optional_cells_passes_only_if_there_is_no_tour(
        small in any_problem().prop_filter("full", |small| small.problem.has_optional_cells()),
    ) {
        let options = Options::default().engine(Engine::Reason);
        let mut statement = small.problem.statement().unwrap();
        statement.retain(|(option, _)| *option != "optional");
        let Ok(full) = Problem::of_statement(&statement).unwrap().build() else { return Ok(()) };
        for problem in [&full, &small.problem] {
            let outcome @ Outcome::Impossible(_) = solve(problem, &options).unwrap() else { continue };
            let mut stored = Vec::new();
            Printer::new(problem, Format::Json).unwrap().answer(&outcome, &mut stored).unwrap();
            if verify_answer(&small.problem, &options, &stored[..]).is_ok() {
                prop_assert!(small.numberings.is_empty());
                prop_assert!(drawn(&small.problem, &stored).contains("No tour"));
            }
        }
    }

    #[test]
    fn no_bound_is_beaten_and_each_stored_one_holds(small in any_problem()) {
        prop_assume!(small.problem.has_optional_cells());
        let (problem, options) = (&small.problem, Options::default().threads(1));
        let found = match best(problem, Goal::Longest, &options) {
            Err(Error::Input(_)) => return Ok(()),
            found => found.unwrap(),
        };
        let mut stored = Vec::new();
        Printer::new(problem, Format::Json).unwrap().best(&found, &mut stored).unwrap();
        let written: serde_json::Value = serde_json::from_slice(&stored).unwrap();
        prop_assert_eq!(written["bound"].as_u64(), small.numberings.iter().map(|order| order.len() as u64).max());
        match verify_answer(problem, &options, &stored[..]) {
            Ok(_) | Err(Error::GaveUp { .. }) => {}
            Err(fault) => prop_assert!(small.numberings.is_empty() && fault.to_string().starts_with("unproven"), "{fault}"),
        }
    }

    #[test]
    fn every_style_marks_the_optional_cells_and_those_left_out(small in any_problem(), is_animated: bool, has_labels: bool) {
        let problem = &small.problem;
        let Some(tour) = tours(problem, &Options::default().threads(1)).next().map(Result::unwrap) else { return Ok(()) };
        let left_out = problem.cell_count() - tour.cells().len();
        for style in [Style::Line, Style::Numbers, Style::Both] {
            let look = Look::default().style(style).animate(is_animated).labels(has_labels);
            let Ok(printer) = Printer::new(problem, Format::Svg).unwrap().look(look) else { continue };
            let picture = String::from_utf8(listed(&printer, std::slice::from_ref(&tour))).unwrap();
            prop_assert!(!picture.contains("NaN"));
            prop_assert_eq!(cells_in(&picture, "left-out"), left_out);
            prop_assert!((left_out..=problem.cell_count()).contains(&cells_in(&picture, "optional")));
        }
    }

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
fn a_picture_explains_its_optional_cells_and_states_its_requirements() {
    let problem = "2x3 --piece wazir --optional '*' --start a1 --end c1 --require 'turn(*) = 0'";
    let (blank, solved) = (output(&format!("draw {problem}")), output(&format!("solve {problem} --format svg")));
    assert_eq!([&blank, &solved].map(|picture| cells_in(picture, "optional")), [4, 4]);
    assert!(words_in(&blank).ends_with("Required: turn(*) = 0. Outlined cells are optional."), "{blank}");
    assert!(words_in(&solved).ends_with("The tour has 3 cells, with 3 left out in grey."), "{solved}");
}

#[test]
fn a_name_in_a_requirement_stays_text() {
    let graph = Problem::graph(2, [(1, 2)]).vertex_names(["<b>&\u{1}", "c"]).unwrap();
    let problem = graph.require("end(\"<b>&\u{1}\") = 1").build().unwrap();
    let mut picture = Vec::new();
    Printer::new(&problem, Format::Svg).unwrap().problem(&mut picture).unwrap();
    assert!(words_in(str::from_utf8(&picture).unwrap()).contains("Required: end(\"<b>&"));
    assert!(!problem.instruction().contains('\u{1}'));
}

#[test]
fn an_instruction_speaks_of_optional_cells_the_end_and_requirements() {
    let problem = board(3, 3, "wazir").optional((1, 1)).clue((0, 0), 1).end((0, 2)).require("turn(*) <= 2");
    let instruction = problem.build().unwrap().instruction();
    assert!(instruction.starts_with("Number cells from 1 upwards"), "{instruction}");
    let rules = "may leave out only the cells with a dashed outline, ends in the rounded square, and has turn(*) <= 2.";
    assert!(instruction.ends_with(rules), "{instruction}");
}

#[test]
fn a_worksheet_refuses_a_rule_that_leaves_no_room_for_puzzles() {
    let problem = (100..999).fold(board(4, 4, "king"), |board, most| board.require(format!("turn(*) <= {most}")));
    let (problem, sheet) = (problem.build().unwrap(), Worksheet::new(Paper::A4));
    assert!(sheet.admits(&problem, 1).unwrap_err().to_string().contains("would fill most of the page"));
    sheet.look(Look::default().caption(false)).admits(&problem, 1).unwrap();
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
fn a_sum_may_count_a_cell_that_another_requirement_makes_required() {
    let problem = "4x3 --piece wazir --closed --start 0,0 --optional '0,2 1,0 3,2' --require 'move(1,0-0,0) + acute(*) = 1' \
                   --require 'border(3,2 0,2 1,0 0,0) + right(3,0 1,0 1,2) = 8'";
    for engine in ["backtrack", "sat"] {
        assert_eq!(output(&format!("count {problem} --engine {engine}")), "2\n", "{engine}");
    }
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

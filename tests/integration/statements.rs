//! A problem's statement gives the problem back.

use knightsat::{Design, Options, Problem, Reader, count, generate, verify};
use proptest::prelude::*;

use crate::common;

fn restated(problem: &Problem) -> Problem {
    Problem::of_statement(&problem.statement().unwrap()).unwrap().build().unwrap()
}

proptest! {
    #![proptest_config(common::seeded(600))]

    #[test]
    fn any_problem_keeps_its_tours(small in common::small::any_problem()) {
        let (again, options) = (restated(&small.problem), Options::default().threads(1));
        prop_assert!(small.numberings.iter().all(|order| verify(&again, order.iter().copied()).is_ok()));
        prop_assert_eq!(count(&again, &options).unwrap(), count(&small.problem, &options).unwrap());
    }
}

#[test]
fn each_model_keeps_its_title_and_summary() {
    let paths = std::fs::read_dir("models").unwrap().map(|entry| entry.unwrap().path());
    for path in paths.filter(|path| path.extension().is_some_and(|extension| extension == "toml")) {
        let problem = Problem::read(path).unwrap().build().unwrap().chess_names(true);
        let again = restated(&problem).chess_names(true);
        // Only a grid is a puzzle without having clues.
        let summary = problem.to_string().replace(", 0 clues", "");
        assert_eq!((again.title(), again.to_string()), (problem.title(), summary));
    }
}

#[test]
fn vertices_keep_their_names_and_order() {
    let dot = r#"digraph { "node" -> "a \"b\"" -> <c\> -> "d-e" -> 7; alone }"#;
    let problem = Reader::default().parse(dot).unwrap().set("link", "d-e-7").unwrap().build().unwrap();
    let again = restated(&problem);
    let names: Vec<_> = (1..=6).map(|vertex| again.name(vertex.into())).collect();
    assert_eq!(names, ["node", "a \"b\"", "c\\", "d-e", "7", "alone"]);
    assert_eq!(again.to_string(), problem.to_string());
}

#[test]
fn a_puzzle_made_from_a_single_waypoint_states_each_of_its_own_once() {
    let blank = Problem::board(4, 4).piece("wazir".parse().unwrap()).via((1, 2)).build().unwrap();
    let design = Design::default().difficulty(knightsat::Difficulty::Easy).waypoints(true);
    let puzzle = generate(&blank, design, &Options::default()).next().unwrap().unwrap();
    let statement = puzzle.problem().statement().unwrap();
    assert_eq!(statement.iter().filter(|(option, _)| *option == "via").count(), puzzle.clues().count());
}

#[test]
fn an_end_stays_an_end_beside_clues_and_played_moves() {
    let row = || common::board(1, 4, "wazir").optional_cells("*");
    for (problem, tours) in [
        (row().clue((0, 2), 2).end((0, 2)), 2),
        (row().begin([(0, 1)]).end((0, 1)), 1),
        (row().clue((0, 3), 4).end((0, 3)), 1),
        (row().clue((0, 3), 4).end((0, 1)), 0),
    ] {
        let again = restated(&problem.build().unwrap());
        assert_eq!(count(&again, &Options::default()).unwrap().to_u128(), Some(tours), "{again}");
    }
}

#[test]
fn a_hole_in_a_graph_keeps_its_edges_so_that_a_form_can_fill_it() {
    for (graph, dot) in [
        (Problem::graph(3, [(1, 2), (2, 3)]), "graph{1;2;3;1--2;2--3}"),
        (Problem::digraph(3, [(1, 2), (2, 3)]), "digraph{1;2;3;1->2;2->3}"),
    ] {
        let problem = graph.hole(1).build().unwrap();
        assert_eq!(problem.statement().unwrap(), [("graph", dot.to_owned()), ("hole", "1".to_owned())]);
        assert!(restated(&problem).to_string().ends_with("1 hole, open"), "{problem}");
    }
}

#[test]
fn a_single_waypoint_is_kept() {
    let statement = Problem::board(3, 4).via((1, 2)).build().unwrap().statement().unwrap();
    assert_eq!(statement, [("size", "3x4".to_owned()), ("via", "1,2".to_owned())]);
}

#[test]
fn a_bad_statement_is_refused() {
    for (statement, fault) in [
        (&[("closed", "")][..], "exactly one `size` or `graph`"),
        (&[("size", "5"), ("size", "6")], "exactly one `size` or `graph`"),
        (&[("size", "5"), ("closed", "maybe")], "expected yes or no"),
        (&[("size", "5"), ("colour", "red")], "`colour` is not an option"),
    ] {
        let message = Problem::of_statement(statement).unwrap_err().to_string();
        assert!(message.contains(fault), "{message}");
    }
}

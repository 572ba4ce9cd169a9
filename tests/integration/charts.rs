//! A program can find the cells and the moves of a problem, and where its pictures show them.

use itertools::Itertools;
use knightsat::{
    Cell, Format, Look, Options, Outcome, Printer, Problem,
    pictures::{Chart, Style},
    solve,
};
use proptest::prelude::*;

use crate::common;

proptest! {
    #![proptest_config(common::seeded(200))]

    #[test]
    fn a_chart_has_the_cells_and_the_moves_of_every_tour(small in common::small::mixed()) {
        let (problem, printer) = (&small.problem, Printer::new(&small.problem, Format::Svg).unwrap());
        let chart = printer.problem_chart().unwrap();
        let cells = chart.centres().map(|(cell, _)| cell).filter(|&cell| problem.has_cell(cell)).collect_vec();
        prop_assert_eq!(&cells, &small.cells);
        let pins = small.pins.iter().map(|&(cell, step)| (cell, step + 1)).sorted_by_key(|pin| pin.1);
        prop_assert_eq!(problem.given_numbers().collect_vec(), pins.collect_vec());
        for (&from, &to) in small.numberings.iter().take(20).flat_map(|order| order.iter().tuple_windows()) {
            prop_assert!(chart.track(from, to).is_some());
        }
    }
}

#[test]
fn holes_and_walls_leave_no_move() {
    let problem = Problem::board(3, 3).hole((1, 2)).wall((0, 1), (2, 0)).build().unwrap();
    let has_move = |from: (usize, usize), to: (usize, usize)| problem.has_move(from.into(), to.into());
    assert!(has_move((0, 0), (2, 1)) && has_move((2, 1), (0, 0)));
    assert!(!has_move((0, 0), (1, 2)) && !has_move((0, 1), (2, 0)) && !has_move((0, 0), (0, 1)));
    assert!(!has_move((2, 2), (3, 4)));
}

/// The picture's drawing lies at the chart's origin, and its number 1 in the middle of that cell.
fn assert_places_the_first_number(chart: &Chart, picture: Vec<u8>, first: Cell) {
    let picture = String::from_utf8(picture).unwrap();
    let [x, y] = chart.origin();
    assert!(picture.contains(&format!("translate({x} {y})")));
    let document = roxmltree::Document::parse(&picture).unwrap();
    let clue = document.descendants().find(|node| node.attribute("class") == Some("clue")).unwrap();
    let number = clue.descendants().find(|node| node.has_tag_name("text")).unwrap();
    let [x, y] = ["x", "y"].map(|axis| number.attribute(axis).unwrap().parse::<f32>().unwrap());
    let (_, centre) = chart.centres().find(|&(cell, _)| cell == first).unwrap();
    assert!(x == centre[0] && (y - centre[1]).abs() < chart.cell_size() / 4.0);
}

#[test]
fn a_chart_fits_its_picture() {
    for look in [Look::default().style(Style::Both), Look::default().labels(true).caption(false)] {
        let problem = Problem::board(6, 6).title("A title").clue((2, 3), 1).build().unwrap();
        let printer = Printer::new(&problem, Format::Svg).unwrap().look(look).unwrap();
        let mut picture = Vec::new();
        printer.answer(&solve(&problem, &Options::default()).unwrap(), &mut picture).unwrap();
        assert_places_the_first_number(&printer.answer_chart().unwrap(), picture, Cell::Square(2, 3));
    }
}

#[test]
fn a_large_puzzle_has_a_chart_of_its_own() {
    let problem = Problem::board(60, 60).clue((40, 50), 1).build().unwrap();
    let (printer, mut picture) = (Printer::new(&problem, Format::Svg).unwrap(), Vec::new());
    printer.problem(&mut picture).unwrap();
    let chart = printer.problem_chart().unwrap();
    assert_places_the_first_number(&chart, picture, Cell::Square(40, 50));
    assert!(chart.cell_size() > printer.answer_chart().unwrap().cell_size());
}

#[test]
fn a_legend_explains_the_marks_of_a_reason() {
    let legend = |rows, cols| {
        let problem = Problem::board(rows, cols).closed(true).build().unwrap();
        let Ok(Outcome::Impossible(reason)) = solve(&problem, &Options::default()) else { panic!("{problem}") };
        Printer::new(&problem, Format::Svg).unwrap().legend(&reason).unwrap()
    };
    assert!(legend(3, 8).iter().any(|(_, sentence)| sentence.contains("marks a group of weight")));
    let (sample, sentence) = legend(4, 4).swap_remove(1);
    assert!(sentence.contains("Each strong colour is a part"));
    let sample = roxmltree::Document::parse(&sample).unwrap();
    // The cut leaves two corners, each with a colour, and the plain rest.
    assert_eq!(sample.descendants().filter(|node| node.has_tag_name("rect")).count(), 2);
}

#[test]
fn a_chart_follows_a_narrow_board_to_the_middle_of_its_heat_map() {
    let problem = Problem::board(3, 4).build().unwrap();
    let (printer, mut picture) =
        (Printer::new(&problem, Format::Svg).unwrap().look(Look::default().caption(false)).unwrap(), Vec::new());
    printer
        .count(Ok(&knightsat::count(&problem, &Options::default().each(knightsat::Each::End)).unwrap()), &mut picture)
        .unwrap();
    let (picture, chart) = (String::from_utf8(picture).unwrap(), printer.heat_chart().unwrap());
    let width: f32 =
        roxmltree::Document::parse(&picture).unwrap().root_element().attribute("width").unwrap().parse().unwrap();
    assert_eq!(chart.origin()[0] + 2.0 * chart.cell_size(), width / 2.0);
}

#[test]
fn the_instruction_states_the_rules() {
    let instruction = Problem::board(6, 6).closed(true).build().unwrap().instruction();
    assert!(instruction.starts_with("Number the cells from 1 to 36") && instruction.contains("returns from 36 to 1"));
}

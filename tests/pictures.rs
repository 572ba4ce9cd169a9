//! Pictures are read back, and their lines measured against the tour that they show.

mod common;

use common::{assert_fails, knightsat, output, run};
use itertools::{Itertools, iproduct};
use roxmltree::{Document, Node};

type Spot = (f32, f32);

const BLUE: &str = "#0072b2";
const VERMILION: &str = "#d55e00";
const CELL: f32 = 48.0;

fn picture(arguments: &str) -> String {
    let ran = run(&mut knightsat(&format!("{arguments} --format svg")));
    assert!(ran.code <= 1, "{arguments}: {}", ran.err);
    ran.out
}

fn number(node: Node, name: &str) -> f32 {
    node.attribute(name).map_or(0.0, |value| value.parse().unwrap())
}

fn with<'a>(svg: &'a Document, name: &str, value: &str) -> Vec<Node<'a, 'a>> {
    svg.descendants().filter(|node| node.attribute(name) == Some(value)).collect()
}

/// The points of each stroke of a path whose coordinates are absolute.
fn strokes(path: Node) -> Vec<Vec<Spot>> {
    let numbers = |stroke: &str| stroke.split([' ', 'Q', 'z']).filter_map(|word| word.parse().ok()).tuples().collect();
    path.attribute("d").unwrap().split('M').skip(1).map(numbers).collect()
}

fn strokes_in(svg: &Document, colour: &str) -> Vec<Vec<Spot>> {
    with(svg, "stroke", colour).into_iter().flat_map(strokes).collect()
}

/// The top left and bottom right corners of each rectangle of squares.
fn frames(svg: &Document) -> Vec<[Spot; 2]> {
    let corners = |node| {
        let (x, y) = (number(node, "x"), number(node, "y"));
        [(x, y), (x + number(node, "width"), y + number(node, "height"))]
    };
    with(svg, "stroke", "#222222").into_iter().filter(|node| node.has_tag_name("rect")).map(corners).collect()
}

fn holds([low, high]: [Spot; 2], (x, y): Spot) -> bool {
    (low.0..=high.0).contains(&x) && (low.1..=high.1).contains(&y)
}

/// The centres of the numbered discs, in the order of the tour.
fn steps(svg: &Document) -> Vec<Spot> {
    let discs = with(svg, "fill", "white").into_iter().filter(|node| node.has_tag_name("circle"));
    discs.map(|disc| (number(disc, "cx"), number(disc, "cy"))).collect()
}

fn texts(nodes: Vec<Node>) -> Vec<String> {
    let texts = nodes.into_iter().filter(|node| node.has_tag_name("text"));
    texts.map(|node| node.text().unwrap().trim().to_owned()).collect()
}

fn distance(a: Spot, b: Spot) -> f32 {
    (a.0 - b.0).hypot(a.1 - b.1)
}

#[test]
fn a_line_that_leaves_by_a_seam_comes_back_at_the_joined_place() {
    let pieces = [("5x6", "knight", 5), ("3x3", "2,5", 29), ("2x3", "1,4+0,1", 0), ("4x5", "king", 0)];
    for (shape, (size, piece, leap_squared)) in iproduct!(["cylinder", "moebius", "torus", "klein"], pieces) {
        if piece == "2,5" && !["torus", "klein"].contains(&shape) {
            continue;
        }
        let command = format!("solve {size} --shape {shape} --piece {piece} --closed");
        let text = picture(&command);
        let svg = Document::parse(&text).unwrap();
        let (frame @ [low, high], cells) = (frames(&svg)[0], steps(&svg));
        let lines = [strokes_in(&svg, BLUE), strokes_in(&svg, VERMILION)].concat();
        assert!(lines.iter().flatten().all(|&spot| holds(frame, spot)), "{command}");
        let visited = lines.iter().flatten().filter(|spot| cells.contains(spot)).dedup().copied().collect_vec();
        assert_eq!(visited, [&cells[..], &cells[..1]].concat(), "{command}");

        let is_twisted = ["moebius", "klein"].contains(&shape);
        for (before, after) in lines.iter().tuple_windows() {
            let (mut x, mut y) = before[before.len() - 1];
            let is_at_seam_of_rows = y == low.1 || y == high.1;
            if x == low.0 || x == high.0 {
                (x, y) = (low.0 + high.0 - x, if is_twisted { low.1 + high.1 - y } else { y });
            }
            if is_at_seam_of_rows {
                y = low.1 + high.1 - y;
            }
            assert!(distance((x, y), after[0]) < 0.2, "{command}: {before:?}, then {after:?}");
        }
        let length: f32 = lines.iter().flat_map(|line| line.windows(2)).map(|ends| distance(ends[0], ends[1])).sum();
        let leap = length / CELL / cells.len() as f32;
        assert!(leap_squared == 0 || (leap * leap - leap_squared as f32).abs() < 0.05, "{command}: {leap}");
    }
}

#[test]
fn a_move_crosses_a_seam_only_if_it_must() {
    for (size, parts) in [("1x5", 2), ("2x2", 1)] {
        let text = picture(&format!("solve {size} --shape torus --piece wazir --closed"));
        let svg = Document::parse(&text).unwrap();
        assert_eq!(strokes_in(&svg, BLUE).len() + strokes_in(&svg, VERMILION).len(), parts + 1, "{size}");
    }
    let text = picture("solve 3x3 --shape torus --piece 1,1000000000");
    assert_eq!(strokes(with(&Document::parse(&text).unwrap(), "class", "arcs")[0]).len(), 8);
}

#[test]
fn arrows_show_how_edges_are_joined() {
    let (down, up, right) = ((0, 1), (0, -1), (1, 0));
    for (shape, expected) in [
        ("flat", vec![]),
        ("cylinder", vec![down, down]),
        ("moebius", vec![down, up]),
        ("torus", vec![down, down, right, right]),
        ("klein", vec![down, up, right, right]),
    ] {
        let text = picture(&format!("solve 5x6 --shape {shape}"));
        let svg = Document::parse(&text).unwrap();
        let direction = |seam: Node| {
            let [tip, left, right] = strokes(seam.last_element_child().unwrap())[0][..] else { panic!("no arrowhead") };
            let sign = |tip: f32, base: f32| (tip - base).round().clamp(-1.0, 1.0) as i32;
            (sign(tip.0, left.0.midpoint(right.0)), sign(tip.1, left.1.midpoint(right.1)))
        };
        assert_eq!(with(&svg, "class", "seam").into_iter().map(direction).collect_vec(), expected, "{shape}");
    }
}

#[test]
fn touching_hexagons_are_drawn_a_cell_apart() {
    let text = picture("solve 5x6 --shape hex --closed --start 0,0");
    let svg = Document::parse(&text).unwrap();
    let cells = steps(&svg);
    assert_eq!((cells.len(), cells[0].0), (30, CELL / 2.0));
    assert!(cells.iter().circular_tuple_windows().all(|(&a, &b)| (distance(a, b) - CELL).abs() < 0.2));
    assert!(cells.iter().array_combinations().all(|[&a, &b]| distance(a, b) > CELL - 0.2));
}

#[test]
fn a_box_is_drawn_as_layers_with_arcs_between_them() {
    for (size, labels) in [("3x4x4", "0 1 2"), ("2x3x3x4", "0,0 0,1 0,2 1,0 1,1 1,2")] {
        let text = picture(&format!("solve {size}"));
        let svg = Document::parse(&text).unwrap();
        assert_eq!(texts(with(&svg, "font-weight", "bold")).join(" "), labels);
        let frames = frames(&svg);
        let layer = |spot| frames.iter().positions(|&frame| holds(frame, spot)).exactly_one().ok().unwrap();
        assert!(strokes_in(&svg, BLUE).iter().all(|line| line.iter().map(|&spot| layer(spot)).all_equal()));

        let answer: serde_json::Value = serde_json::from_str(&output(&format!("solve {size} --format json"))).unwrap();
        let tour: Vec<Vec<usize>> = serde_json::from_value(answer["tour"].clone()).unwrap();
        for (cell, spot) in tour.iter().zip_eq(steps(&svg)) {
            let [ref leading @ .., row, col] = cell[..] else { panic!("no cell") };
            let [corner, _] = frames[layer(spot)];
            assert_eq!(labels.split(' ').nth(layer(spot)).unwrap(), leading.iter().join(","));
            assert_eq!(spot, (corner.0 + (col as f32 + 0.5) * CELL, corner.1 + (row as f32 + 0.5) * CELL));
        }
        let changes = steps(&svg).into_iter().map(layer).dedup().count() - 1;
        assert_eq!(strokes(with(&svg, "class", "arcs")[0]).len(), changes);
    }
}

#[test]
fn reasons_and_sheets_keep_to_the_board() {
    let text = picture("solve 4x7 --shape moebius --closed");
    let svg = Document::parse(&text).unwrap();
    let frame = frames(&svg)[0];
    let moves = strokes(with(&svg, "stroke-width", "1")[0]);
    assert!(moves.iter().all(|line| distance(line[0], line[1]) < 2.24 * CELL && holds(frame, line[0])));
    assert!(moves.iter().flatten().any(|spot| spot.0 == frame[0].0));

    let text = picture("list 3x3 --shape torus --limit 6");
    assert_eq!(with(&Document::parse(&text).unwrap(), "class", "seam").len(), 6 * 4);
}

#[test]
fn every_shape_has_its_limits() {
    for (problem, cause) in [
        ("501x500 --shape hex", "250000 cells"),
        ("63x63x63", "250000 cells"),
        ("5001x3 --shape torus", "5000 a side"),
        ("80x80x2x2", "5000 layers"),
    ] {
        assert_fails(&mut knightsat(&format!("solve {problem} --format svg")), 2, cause);
    }
}

//! Pictures are read back, and their lines measured against the tour that they show.

use itertools::{Itertools, iproduct};
use knightsat::{Format, Options, Printer, Problem, solve};
use roxmltree::{Document, Node};

use crate::common::{assert_fails, knightsat, output, run};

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

/// The corners of each loop of a path that goes from a point by level and upright steps.
fn loops(path: Node) -> Vec<Vec<Spot>> {
    let corners = |outline: &str| {
        let mut numbers = outline.split([' ', 'h', 'v', 'z']).filter_map(|word| word.parse::<f32>().ok());
        let mut corners = vec![numbers.next_tuple::<Spot>().unwrap()];
        for (heading, length) in outline.matches(['h', 'v']).zip(numbers) {
            let (x, y) = corners[corners.len() - 1];
            corners.push(if heading == "h" { (x + length, y) } else { (x, y + length) });
        }
        corners
    };
    path.attribute("d").unwrap().split('M').skip(1).map(corners).collect()
}

/// The top left and bottom right corners of each rectangle of squares.
fn frames(svg: &Document) -> Vec<[Spot; 2]> {
    loops(with(svg, "class", "border")[0]).into_iter().map(|corners| [corners[0], corners[2]]).collect()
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
    let text = picture("solve 4x6 --shape cylinder --piece 1,1");
    let svg = Document::parse(&text).unwrap();
    let frame = frames(&svg)[0];
    let moves = strokes(with(&svg, "class", "moves")[0]);
    assert!(moves.iter().all(|line| distance(line[0], line[1]) < 2.24 * CELL && holds(frame, line[0])));
    assert!(moves.iter().flatten().any(|spot| spot.0 == frame[0].0));

    let text = picture("list 3x3 --shape torus --limit 6");
    assert_eq!(with(&Document::parse(&text).unwrap(), "class", "seam").len(), 6 * 4);
}

#[test]
fn every_shape_has_its_limits() {
    for (problem, cause) in [
        ("501x500 --shape klein", "250000 cells"),
        ("400x400 --shape torus --piece 1,800", "83333 cells"),
        ("354x354 --shape hex", "125000 cells"),
        ("50x50x51", "125000 cells"),
        ("5001x3 --shape torus", "5000 a side"),
        ("80x80x2x2", "5000 layers"),
    ] {
        assert_fails(&mut knightsat(&format!("solve {problem} --format svg")), 2, cause);
    }
}

/// The strokes of each path in a group of marks.
fn marks(svg: &Document, class: &str) -> Vec<Vec<Vec<Spot>>> {
    with(svg, "class", class)[0].descendants().filter(|node| node.has_tag_name("path")).map(strokes).collect()
}

#[test]
fn walls_stand_between_touching_cells_and_bar_leaps() {
    let text = picture("solve 4x4 --piece wazir+knight --wall 0,0-0,1 --wall 1,0-2,2 --link 3,0-3,1");
    let svg = Document::parse(&text).unwrap();
    let [sides, leaps, bars] = &marks(&svg, "walls")[..] else { panic!("no walls") };
    assert_eq!(sides, &[[(48.0, 0.0), (48.0, 48.0)]]);
    assert_eq!(leaps, &[[(24.0, 72.0), (120.0, 120.0)]]);
    assert!(distance((bars[0][0].0.midpoint(bars[0][1].0), bars[0][0].1.midpoint(bars[0][1].1)), (72.0, 96.0)) < 0.2);
    assert_eq!(marks(&svg, "links"), [[[(24.0, 168.0), (72.0, 168.0)]]]);

    // A wall on a twisted seam stands at the top of one edge and at the bottom of the other.
    let text = picture("solve 3x4 --shape moebius --piece wazir --wall 0,0-2,3");
    let svg = Document::parse(&text).unwrap();
    let [low, high] = frames(&svg)[0];
    assert_eq!(marks(&svg, "walls")[0], [[(low.0, CELL), low], [(high.0, 2.0 * CELL), high]]);
}

#[test]
fn a_link_never_hides_a_number() {
    let text = picture("draw 3x4 --piece wazir --clue 0,0=11 --clue 0,1=12 --link 0,0-0,1");
    assert_eq!(marks(&Document::parse(&text).unwrap(), "links"), [[[(41.3, 24.0), (54.7, 24.0)]]]);
    // A leap runs through the middle of another cell, whose number then lies on a disc above it.
    let text = picture("draw 3x4 --piece 0,2+0,1 --clue 0,1=12 --link 0,0-0,2");
    assert_eq!(steps(&Document::parse(&text).unwrap()), [(72.0, 24.0)]);
    assert!(text.find("\"links\"") < text.find("\"steps\""));
}

#[test]
fn a_hole_among_hexagons_is_filled_and_has_a_border() {
    for (holes, filled, sides) in [("", 0, 22), ("--hole 1,1", 1, 28), ("--hole 0,0", 0, 20)] {
        let text = picture(&format!("solve 3x3 --shape hex {holes}"));
        let svg = Document::parse(&text).unwrap();
        let border = strokes(with(&svg, "class", "border")[0]).iter().map(|line| line.len() - 1).sum::<usize>();
        assert_eq!((strokes(with(&svg, "class", "holes")[0]).len(), border), (filled, sides), "{holes}");
    }
}

#[test]
fn a_lost_game_shows_its_moves_its_piece_and_the_stranded_cell() {
    let text = picture("solve 8x8 --begin 'b3 d4 c2 e3'");
    let svg = Document::parse(&text).unwrap();
    assert_eq!(marks(&svg, "line"), [[[(72.0, 264.0), (168.0, 216.0), (120.0, 312.0), (216.0, 264.0)]]]);
    let piece = with(&svg, "class", "reached")[0];
    assert_eq!((number(piece, "cx"), number(piece, "cy")), (216.0, 264.0));
    let stranded = with(&svg, "class", "part").into_iter().flat_map(loops).map(|corners| corners[0]);
    assert_eq!(stranded.collect_vec(), [(0.0, 336.0)]);
    assert_eq!((marks(&svg, "moves")[0].len(), marks(&svg, "lost")[0].len()), (0, 2));
    assert!(texts_of(&svg, "key").join(" ").contains("stranded"));
}

#[test]
fn every_colour_of_a_reason_is_in_its_key() {
    for problem in [
        "4x4",
        "3x3",
        "5x5 --closed",
        "3x8 --closed",
        "5x5 --clue a1=1 --clue e5=2",
        "8x8 --begin 'a1 c2 e1 g2' --closed --wall a1-b3",
    ] {
        let text = picture(&format!("solve {problem}"));
        let svg = Document::parse(&text).unwrap();
        let samples =
            with(&svg, "class", "key")[0].descendants().filter_map(|node| node.attribute("fill")).collect_vec();
        let parts =
            with(&svg, "class", "part").into_iter().filter(|part| part.attribute("d") != Some("")).collect_vec();
        assert!(
            !parts.is_empty() && parts.iter().all(|part| samples.contains(&part.attribute("fill").unwrap())),
            "{problem}"
        );
    }
}

#[test]
fn waypoints_show_their_order() {
    let text = picture("solve 5x5 --piece wazir --via 2,2 --via 0,4 --via 4,0");
    let svg = Document::parse(&text).unwrap();
    let badges = with(&svg, "class", "waypoints")[0].children().collect_vec();
    let square = |disc: &Node| ((number(*disc, "cy") / CELL) as usize, (number(*disc, "cx") / CELL) as usize);
    assert_eq!(
        badges.iter().filter(|node| node.has_tag_name("circle")).map(square).collect_vec(),
        [(2, 2), (0, 4), (4, 0)]
    );
    assert_eq!(texts(badges), ["1", "2", "3"]);
}

#[test]
fn a_symmetry_shows_as_its_mirror_or_its_centre() {
    let text = picture("solve 4x6 --piece wazir --closed --symmetry left-right");
    assert_eq!(marks(&Document::parse(&text).unwrap(), "symmetry"), [[[(144.0, 0.0), (144.0, 192.0)]]]);
    let text = picture("solve 6x6 --closed --symmetry quarter");
    assert_eq!(marks(&Document::parse(&text).unwrap(), "symmetry")[0].len(), 4);
}

#[test]
fn a_magic_tour_has_its_sums_in_the_margin() {
    let text = picture("solve 3x3 --piece king+knight --magic diagonals --first-step 1");
    let svg = Document::parse(&text).unwrap();
    assert_eq!(texts(with(&svg, "class", "sums")[0].children().collect()), ["15"; 8]);
}

#[test]
fn each_arc_has_a_head_at_its_end() {
    let arcs = [(1, 2), (2, 3), (3, 2), (3, 5), (5, 4), (4, 1), (2, 4), (1, 5)];
    let problem = Problem::digraph(5, arcs).closed(true).start(1).build().unwrap();
    let mut text = Vec::new();
    let outcome = solve(&problem, &Options::default()).unwrap();
    Printer::new(&problem, Format::Svg).unwrap().answer(&outcome, &mut text).unwrap();
    let svg = Document::parse(str::from_utf8(&text).unwrap()).unwrap();
    let vertices = steps(&svg).into_iter().zip([1, 2, 3, 5, 4]).collect_vec();
    let nearest =
        |head: &Vec<Spot>| vertices.iter().find(|(centre, _)| distance(*centre, head[0]) < CELL / 2.0).unwrap().1;
    let targets = marks(&svg, "directions")[0].iter().map(nearest).sorted().collect_vec();
    assert_eq!(targets, arcs.iter().map(|arc| arc.1).sorted().collect_vec());
    assert_eq!(
        with(&svg, "fill", BLUE).into_iter().flat_map(strokes).map(|head| nearest(&head)).collect_vec(),
        [2, 3, 5, 4]
    );
}

/// The centres of the steps of a graph's tour, from the vertex 1.
fn graph_tour(file: &str) -> Vec<Spot> {
    let ran = run(knightsat("solve - --start 1 --format svg").write_stdin(file));
    steps(&Document::parse(&ran.out).unwrap_or_else(|_| panic!("{}", ran.err)))
}

#[test]
fn a_graph_is_drawn_at_the_positions_of_its_file() {
    let nodes =
        |node: fn(usize, i32, i32) -> String| [(3, 2, 1), (1, 0, 0), (2, 2, 0)].map(|(id, x, y)| node(id, x, y));
    let json = |nodes: [String; 3]| format!(r#"{{"nodes": [{}], "links": [[1, 2], [2, 3]]}}"#, nodes.join(","));
    let graphml = |nodes: [String; 3]| {
        let keys = r#"<key id="d0" attr.name="x"/><key id="d1" attr.name="y"/>"#;
        let edges = r#"<edge source="1" target="2"><data key="d0">9</data></edge><edge source="2" target="3"/>"#;
        format!("<graphml>{keys}<graph>{}{edges}</graph></graphml>", nodes.concat())
    };
    let dot = nodes(|id, x, y| format!(r#"{id} [shape=box, pos="{x},{y}!"];"#)).concat();
    let dot = format!(r#"graph {{ {dot} 1 -- 2 -- 3 [pos="5,5 6,6"] }}"#);
    let tsplib = nodes(|id, x, y| format!("{id} {x}.0 {y}\n")).concat();
    for file in [
        run(knightsat("show -").write_stdin(dot.clone())).out,
        dot,
        json(nodes(|id, x, y| format!(r#"{{"id": {id}, "pos": [{x}, {y}]}}"#))),
        json(nodes(|id, x, y| format!(r#"{{"id": {id}, "x": {x}, "y": -{y}.0}}"#))),
        json(nodes(|id, x, y| format!(r#"{{"data": {{"id": {id}}}, "position": {{"x": {x}, "y": -{y}.0}}}}"#))),
        graphml(nodes(|id, x, y| {
            format!(r#"<node id="{id}"><data key="d0">{x}</data><data key="d1">{y}</data></node>"#)
        })),
        graphml(nodes(|id, x, y| {
            format!(r#"<node id="{id}"><data key="g"><y:Geometry x="{x}" y="-{y}"/></data></node>"#)
        })),
        format!("DIMENSION : 3\nDISPLAY_DATA_SECTION\n{tsplib}EDGE_DATA_SECTION\n1 2\n2 3\n-1\nEOF\n"),
    ] {
        let [a, b, c] = graph_tour(&file)[..] else { panic!("{file}") };
        assert_eq!([b.0 - a.0, b.1 - a.1, c.0 - b.0, c.1 - b.1], [6.0 * CELL, 0.0, 0.0, -3.0 * CELL], "{file}");
    }
}

#[test]
fn without_a_position_for_every_vertex_a_tour_runs_around_the_circle() {
    for positions in ["", r#"1 [pos="0,0"]; 2 [pos="1,1"]"#, r#"1, 2, 3, 4, 5 [pos="0,0"]"#] {
        let steps = graph_tour(&format!("graph {{ 1 -- 3 -- 5 -- 2 -- 4; {positions} }}"));
        let sides = steps.iter().circular_tuple_windows().map(|(&a, &b)| distance(a, b).round());
        assert!(
            sides.clone().all_equal() && sides.clone().all(|side| side < distance(steps[0], steps[2])),
            "{steps:?}"
        );
    }
}

#[test]
fn a_colour_count_shows_the_colours_of_its_caption() {
    for (problem, caption, shown) in [
        ("5x5 --closed", "13 light and 12 dark", [("#f8f3e3", 13), ("#9a9484", 12)]),
        ("1x5 --shape hex --closed", "3 red and 2 blue", [(VERMILION, 3), (BLUE, 2)]),
    ] {
        assert!(output(&format!("solve {problem}")).contains(caption));
        let text = picture(&format!("solve {problem}"));
        let svg = Document::parse(&text).unwrap();
        for (colour, cells) in shown {
            let is_a_part = |node: &Node| node.attribute("class") == Some("part");
            assert_eq!(
                strokes(with(&svg, "fill", colour).into_iter().find(is_a_part).unwrap()).len(),
                cells,
                "{problem}"
            );
        }
    }
}

fn texts_of(svg: &Document, class: &str) -> Vec<String> {
    texts(with(svg, "class", class).into_iter().flat_map(|group| group.descendants()).collect())
}

const SHAPES: [&str; 6] =
    ["6x6", "5x6 --shape klein", "4x5 --shape hex", "3x4x4", "models/petersen.col", "models/zip.toml"];

#[test]
fn a_style_shows_the_line_or_the_numbers_on_every_shape() {
    for (problem, command) in iproduct!(SHAPES, ["solve", "list --limit 1"]) {
        for (style, has_line, has_numbers) in [("line", true, false), ("numbers", false, true), ("both", true, true)] {
            let labels = if problem.contains("petersen") { "" } else { "--labels" };
            let text = picture(&format!("{command} {problem} --style {style} {labels} --no-caption"));
            let svg = Document::parse(&text).unwrap();
            let shown = (!with(&svg, "class", "line").is_empty(), !texts_of(&svg, "steps").is_empty());
            assert_eq!(shown, (has_line, has_numbers), "{command} {problem} {style}");
            assert!(texts_of(&svg, "caption").is_empty() && texts_of(&svg, "title").is_empty());
        }
    }
    assert_fails(&mut knightsat("solve 8 --labels"), 2, "is for pictures");
}

#[test]
fn numbers_that_are_asked_for_get_room_or_are_refused() {
    let numbers = |command| texts_of(&Document::parse(&picture(command)).unwrap(), "steps").len();
    assert_eq!((numbers("solve 60"), numbers("solve 60 --style numbers")), (0, 3600));
    assert_fails(&mut knightsat("solve 201 --style both --format svg"), 2, "use --style line");
    assert_fails(&mut knightsat("solve 201 --animate --format svg"), 2, "leave out --animate");
    assert_fails(&mut knightsat("solve 300 --format svg --memory-limit 8M"), 3, "the picture needs more memory");
}

#[test]
fn labels_line_up_with_the_square_that_they_name() {
    let text = picture("solve 5x6 --start e2 --labels");
    let svg = Document::parse(&text).unwrap();
    assert_eq!(texts_of(&svg, "labels").join(" "), "1 2 3 4 5 a b c d e f");
    let labels = with(&svg, "class", "labels")[0];
    let label = |name| labels.children().find(|node| node.text().is_some_and(|text| text.trim() == name)).unwrap();
    let (x, y) = steps(&svg)[0];
    assert!(number(label("e"), "x") == x && (number(label("2"), "y") - y).abs() < 6.0);
}

#[test]
fn the_border_leaves_holes_out() {
    let text = picture("solve 3x4 --piece king --hole 0,3 --hole 1,1");
    let loops = loops(with(&Document::parse(&text).unwrap(), "class", "board")[0]);
    let in_cells = |corners: &Vec<Spot>| corners.iter().map(|(x, y)| format!("{},{}", x / CELL, y / CELL)).join(" ");
    assert_eq!(loops.iter().map(in_cells).collect_vec(), ["0,0 3,0 3,1 4,1 4,3 0,3", "1,1 1,2 2,2 2,1"]);
}

#[test]
fn an_animation_goes_in_order_and_hides_nothing_from_other_viewers() {
    for problem in SHAPES {
        let [still, played] = ["", "--animate"].map(|option| picture(&format!("solve {problem} {option}")));
        let [still, played] = [&still, &played].map(|text| Document::parse(text).unwrap());
        assert_eq!((strokes_in(&still, BLUE), steps(&still)), (strokes_in(&played, BLUE), steps(&played)));
        let hides = |node: Node| ["visibility", "opacity", "display"].iter().any(|&name| node.has_attribute(name));
        assert!(
            !played.descendants().any(hides)
                && !with(&played, "class", "line").iter().any(|line| line.has_attribute("stroke-dasharray"))
        );

        let times = |node: Node| {
            node.attribute("keyTimes").unwrap().split(';').map(|time| time.parse::<f32>().unwrap()).collect_vec()
        };
        let animations = played.descendants().filter(|node| node.has_tag_name("animate"));
        for animation in animations.clone() {
            assert!(
                times(animation).is_sorted()
                    && times(animation).len() == animation.attribute("values").unwrap().split(';').count()
            );
        }
        let of_steps =
            animations.filter(|node| node.ancestors().any(|above| above.attribute("class") == Some("steps")));
        let arrivals = of_steps.map(|node| times(node)[1]).collect_vec();
        assert!(arrivals.len() == steps(&played).len() - 1 && arrivals.is_sorted_by(|a, b| a < b), "{problem}");
    }
}

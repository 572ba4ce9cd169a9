//! Worksheets are read back, and measured on their paper.

use std::{env, fs, path::Path};

use itertools::Itertools;
use knightsat::{Error, Magic, Options, Problem, ProblemBuilder, Shape, Tour, Worksheet, pictures::Paper};
use roxmltree::{Document, Node};

use crate::common::{board, tour};

fn solution(problem: &ProblemBuilder, seed: u64) -> Tour {
    tour(&problem.clone().build().unwrap(), &Options::default().seed(seed))
}

/// A worksheet of puzzles in which every fourth step is a clue.
fn worksheet(paper: Paper, problem: &ProblemBuilder, puzzles: u64) -> Worksheet {
    let mut worksheet = Worksheet::new(paper);
    for tour in (0..puzzles).map(|seed| solution(problem, seed)) {
        let puzzle =
            tour.cells().zip(1..).step_by(4).fold(problem.clone(), |puzzle, (cell, step)| puzzle.clue(cell, step));
        worksheet.add(&puzzle.build().unwrap(), &tour).unwrap();
    }
    worksheet
}

/// The puzzles and the key. To look at them, name a folder in `KEEP_WORKSHEETS`.
fn written(worksheet: &Worksheet, name: &str) -> [String; 2] {
    let (mut puzzles, mut key) = (Vec::new(), Vec::new());
    worksheet.write_puzzles(&mut puzzles).and_then(|()| worksheet.write_key(&mut key)).unwrap();
    if let Some(folder) = env::var_os("KEEP_WORKSHEETS") {
        fs::write(Path::new(&folder).join(format!("{name}.svg")), &puzzles).unwrap();
        fs::write(Path::new(&folder).join(format!("{name}-key.svg")), &key).unwrap();
    }
    [puzzles, key].map(|text| String::from_utf8(text).unwrap())
}

fn of_class<'a>(root: Node<'a, 'a>, class: &str) -> Vec<Node<'a, 'a>> {
    root.descendants().filter(|node| node.attribute("class") == Some(class)).collect()
}

fn words(node: Node) -> String {
    node.descendants().filter(Node::is_text).flat_map(|node| node.text().unwrap().split_whitespace()).join(" ")
}

fn transform(node: Node) -> Vec<f32> {
    node.attribute("transform").unwrap().split(['(', ' ', ')']).filter_map(|word| word.parse().ok()).collect()
}

#[test]
fn puzzles_stay_legible_apart_and_on_their_pages() {
    for (paper, width, height) in [(Paper::A4, 210.0, 297.0), (Paper::Letter, 215.9, 279.4)] {
        for (side, puzzles, pages) in [(6, 1, 1), (6, 6, 1), (7, 50, 9), (10, 6, 2), (20, 2, 2)] {
            let [sheet, key] =
                written(&worksheet(paper, &board(side, side, "king"), puzzles), &format!("{paper}-{side}-{puzzles}"));
            for (text, class, least_cell) in [(&sheet, "blank", 8.0), (&key, "tour", 5.5)] {
                let svg = Document::parse(text).unwrap();
                assert_eq!(svg.root_element().attribute("width").unwrap(), format!("{width}mm"));
                assert_eq!(of_class(svg.root(), class).len(), puzzles as usize);
                assert!(class == "tour" || of_class(svg.root(), "page").len() == pages, "{paper} {side} {puzzles}");
                for page in of_class(svg.root(), "page") {
                    // The left, the top and the side of each, in millimetres.
                    let square = |drawing: Node| {
                        let (outer, inner) = (transform(drawing.parent().unwrap()), transform(drawing));
                        [outer[0] + inner[0], outer[1], inner[2] * 48.0 * side as f32].map(|length| length / 4.0)
                    };
                    let squares = of_class(page, class).into_iter().map(square).collect_vec();
                    for &[x, y, length] in &squares {
                        assert!(length / side as f32 >= least_cell - 0.01);
                        assert!(x > 13.0 && y > 30.0 && x + length < width - 13.0 && y + length < height - 13.0);
                    }
                    let are_apart = |[a, b]: [&[f32; 3]; 2]| (a[0] - b[0]).abs().max((a[1] - b[1]).abs()) > a[2] + 5.0;
                    assert!(squares.iter().array_combinations().all(are_apart));
                }
            }
        }
    }
}

#[test]
fn the_key_fills_in_the_puzzles_and_nothing_has_colour() {
    let [sheet, key] =
        written(&worksheet(Paper::A4, &board(3, 4, "knight").shape(Shape::Klein), 2).title("<b>&\u{7}"), "klein");
    for (text, numbers, title) in [(sheet, "1 5 9".to_owned(), "<b>&"), (key, (1..=12).join(" "), "<b>& : answers")] {
        let svg = Document::parse(&text).unwrap();
        assert_eq!(of_class(svg.root(), "steps").into_iter().map(words).collect_vec(), [numbers.clone(), numbers]);
        assert_eq!(words(of_class(svg.root(), "title")[0]), title);
        assert!(text.split("\"#").skip(1).all(|colour| colour[..2] == colour[2..4] && colour[..2] == colour[4..6]));
    }
}

#[test]
fn each_rule_has_its_sentence_and_its_own_page() {
    let read = |name| Problem::read(format!("models/{name}.toml")).unwrap();
    let cases = [
        (
            read("hidato"),
            "Number the cells from 1 to 44 along one path that moves one cell in any direction (diagonals too).",
        ),
        (
            read("zip"),
            "Draw one path through every cell that moves one cell up, down, left or right, and visits the black discs in order, starting at 1",
        ),
        (read("honeycomb"), "moves to a touching hexagon."),
        (board(6, 6, "knight").closed(true).start((0, 0)), "to the side), and returns from 36 to 1 by one more move."),
        (board(5, 5, "0,3+2,2"), "moves 3 cells straight or 2 cells diagonally."),
        (
            board(4, 4, "wazir").wall((0, 0), (0, 1)).link((3, 0), (3, 1)),
            "bar across it, and uses every thick grey line.",
        ),
        (board(3, 3, "king+knight").magic(Magic::Rows), "gives all rows the same sum."),
        (Problem::cuboid(&[2, 3, 3]).piece("wazir".parse().unwrap()), "one cell straight in a stack of these layers."),
        (
            Problem::digraph(3, [(1, 2), (2, 3)]),
            "circles from 1 to 3 along one path that moves along the lines, and follows the arrows.",
        ),
    ];
    let mut worksheet = Worksheet::new(Paper::A4);
    for (puzzle, _) in &cases {
        worksheet.add(&puzzle.clone().build().unwrap(), &solution(puzzle, 0)).unwrap();
    }
    let [sheet, _] = written(&worksheet, "rules");
    let svg = Document::parse(&sheet).unwrap();
    for (rule, (_, expected)) in of_class(svg.root(), "rule").into_iter().map(words).zip_eq(cases) {
        assert!(rule.contains(expected), "{rule}");
    }
}

#[test]
fn what_would_make_a_bad_worksheet_is_refused() {
    let (mut worksheet, puzzle) = (Worksheet::new(Paper::A4), board(5, 5, "knight"));
    assert!(matches!(worksheet.write_key(Vec::new()), Err(Error::Input(_))));
    assert!(matches!(
        worksheet.add(&board(5, 5, "king").build().unwrap(), &solution(&puzzle, 0)),
        Err(Error::Rejected(_))
    ));
    assert!(worksheet.admits(&board(50, 50, "king").build().unwrap(), 1).is_err());
    assert!(worksheet.admits(&puzzle.build().unwrap(), usize::MAX).is_err());
}

//! Reads what someone claims about a problem: JSON, an order matrix, a move list or a TSPLIB tour.

use itertools::Itertools;

use super::{json, source::Word};
use crate::problem::{Cell, Layout, Problem, ReasonKind, Result, Site, plural, quoted, refuse, reject};

const SEPARATORS: &str = ",;|()[]\"";

pub(crate) enum Claim {
    /// The cells in order. A text that is both a matrix and a move list has two readings.
    Tour {
        cells: Vec<Cell>,
        other_reading: Option<Vec<Cell>>,
    },
    Impossible(ReasonKind, Vec<Cell>),
}

impl Claim {
    fn tour(cells: Vec<Cell>) -> Self {
        Self::Tour { cells, other_reading: None }
    }
}

/// The claims of a text. Only JSON lines can hold several.
pub(crate) fn parse(text: &str, problem: &Problem) -> Result<Vec<Claim>> {
    if text.trim_start().starts_with('{') {
        return json::read(text)?.into_iter().map(from_json).collect();
    }
    let lines = Word::lines(text)
        .map(|line| line.words(SEPARATORS).collect_vec())
        .filter(|words| !words.is_empty())
        .collect_vec();
    if let Some(start) = lines.iter().position(|line| line[0].text.to_uppercase().starts_with("TOUR_SECTION")) {
        let numbers = lines[start + 1..]
            .iter()
            .flatten()
            .take_while(|word| word.text != "-1" && !word.text.eq_ignore_ascii_case("EOF"));
        return Ok(vec![Claim::tour(cell_list(numbers.copied(), problem)?)]);
    }
    let heading = lines.iter().take_while(|line| is_heading(line)).count();
    if lines.first().is_some_and(|line| line[0].text == "No") {
        reject!("unproven: a reason in words cannot be checked; save it with --format json");
    }
    let is_rule = |line: &[Word]| {
        line.iter().all(|word| word.text.len() > 2 && word.text.bytes().all(|byte| b"+-=".contains(&byte)))
    };
    let lines = lines[heading..].iter().filter(|line| !is_rule(line)).collect_vec();
    if lines.is_empty() {
        refuse!("this is not a JSON answer, an order matrix, a move list or a TSPLIB tour");
    }
    let as_list = || cell_list(lines.iter().copied().flatten().copied(), problem);
    let (rows, cols) = problem.layout().matrix_size();
    let fits_matrix = lines.len() == rows && lines.iter().all(|line| line.len() == cols);
    if !fits_matrix
        && matches!(problem.layout(), Layout::Board { .. })
        && lines.iter().all(|line| line.len() > 2 && !is_chess_square(line[0]))
        && lines.len() > 1
    {
        reject!(
            "the matrix has {} of {}, and does not fit the {}",
            plural(lines.len(), "row"),
            plural(lines[0].len(), "cell"),
            problem.layout()
        );
    }
    if !fits_matrix {
        return Ok(vec![Claim::tour(as_list()?)]);
    }
    // One row of vertices, or a column of pairs, could also be a move list.
    let could_be_list = !problem.layout().is_board() || cols <= 2;
    match (order_matrix(&lines, problem), could_be_list.then(as_list).and_then(Result::ok)) {
        (Ok(cells), other_reading) => Ok(vec![Claim::Tour { cells, other_reading }]),
        (Err(fault), list) => {
            Ok(vec![Claim::tour(list.filter(|list| list.len() == problem.cell_count()).ok_or(fault)?)])
        }
    }
}

fn from_json(answer: json::Stored) -> Result<Claim> {
    let cells = |cells: Vec<json::JsonCell>| cells.into_iter().map(json::JsonCell::cell).collect::<Result<_>>();
    match (answer.status.as_deref(), answer.tour, answer.reason) {
        (Some("found") | None, Some(tour), _) => Ok(Claim::tour(cells(tour)?)),
        (Some("impossible"), _, Some(reason)) => Ok(Claim::Impossible(reason.kind, cells(reason.cells)?)),
        (Some("impossible"), ..) => reject!("unproven: the answer gives no reason"),
        (Some("found") | None, ..) => refuse!("the JSON answer has no `tour`"),
        (Some(status), ..) => {
            reject!("the status is {}, which claims neither a tour nor that there is none", quoted(status))
        }
    }
}

fn is_chess_square(word: Word) -> bool {
    word.text.starts_with(|c: char| c.is_ascii_alphabetic()) && word.text.ends_with(|c: char| c.is_ascii_digit())
}

fn is_heading(line: &[Word]) -> bool {
    line[0].text.len() > 1 && line[0].text.starts_with(char::is_alphabetic) && !is_chess_square(line[0])
}

/// Cells one after another. A closed tour may name its first cell again at the end.
fn cell_list<'a>(mut words: impl Iterator<Item = Word<'a>>, problem: &Problem) -> Result<Vec<Cell>> {
    let mut cells = Vec::new();
    while let Some(word) = words.next() {
        cells.push(match problem.layout() {
            Layout::Graph { .. } => Cell::Vertex(word.number("a vertex number")?),
            board if is_chess_square(word) => {
                board.parse_cell(word.text).or_else(|fault| reject!("{}: {fault}", word.place))?
            }
            Layout::Box { sides } => {
                let coordinates = [word].into_iter().chain(words.by_ref().take(sides.len() - 1));
                Cell::at(&coordinates.map(|word| word.number("a coordinate")).collect::<Result<Vec<_>>>()?)?
            }
            Layout::Board { .. } => match (word.number("a row")?, words.next()) {
                (row, Some(col)) => Cell::Square(row, col.number("a column")?),
                (_, None) => refuse!("{}: this row has no column", word.place),
            },
        });
    }
    if problem.is_closed() && cells.len() == problem.cell_count() + 1 && cells.first() == cells.last() {
        cells.pop();
    }
    Ok(cells)
}

fn order_matrix(lines: &[&Vec<Word>], problem: &Problem) -> Result<Vec<Cell>> {
    let mut steps = Vec::new();
    for (site, &word) in (0 as Site..).zip(lines.iter().copied().flatten()) {
        match (word.text, problem.is_hole(site)) {
            ("#" | "-" | "." | "-1", true) => {}
            ("-1", false) => reject!("unproven: a matrix with -1 only says that there is no tour"),
            ("#" | "-" | ".", false) => reject!("{}: the cell {} has no step", word.place, problem.cell(site)),
            (_, true) => reject!("{}: the hole {} has a step", word.place, problem.cell(site)),
            (_, false) => steps.push((word.number("a step")?, site)),
        }
    }
    steps.sort_unstable();
    let first = steps.first().map_or(0, |step| step.0.min(1));
    match steps.iter().zip(first..).find(|&(&(step, _), expected)| step != expected) {
        Some((&(step, site), expected)) if step < expected => {
            reject!("step {step} appears twice, once at {}", problem.cell(site))
        }
        Some((_, expected)) => reject!("no cell has step {expected}"),
        None => Ok(steps.into_iter().map(|(_, site)| problem.layout().cell(site)).collect()),
    }
}

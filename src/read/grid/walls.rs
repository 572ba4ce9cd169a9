//! Finds the walls that a grid draws between its cells.
//!
//! ```text
//! 1 . .|.      +---+---+---+
//!   -          | 1     |   |
//! . . . .      +   +---+   +
//! ```
//!
//! A line that looks the same across the whole grid is only layout. In any other, the strokes that are
//! drawn, or drawn more heavily than the rest, are walls.

use std::ops::Range;

use itertools::Itertools;

use super::{
    brackets::Syntax,
    frame::Frame,
    sheet::{Field, Table},
    title::PIPES,
};
use crate::{
    read::word::Word,
    runtime::{Result, refuse},
};

type Square = (usize, usize);

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Stroke {
    Absent,
    /// People dot both the lines that may be crossed and those that may not.
    Dotted,
    Light,
    Heavy,
}

impl Stroke {
    fn of(sign: char) -> Self {
        match sign {
            '=' | '━' | '═' | '┃' | '║' => Self::Heavy,
            '-' | '_' | '‾' | '─' | '|' | '│' | '¦' => Self::Light,
            '.' | ':' | '┄' | '┈' | '╌' => Self::Dotted,
            _ => Self::Absent,
        }
    }

    fn heaviest(signs: impl Iterator<Item = char>) -> Self {
        signs.map(Self::of).max().unwrap_or(Self::Absent)
    }
}

/// Whether a sign in a horizontal line stands between two columns.
pub(super) fn is_junction(sign: char) -> bool {
    sign == '+' || PIPES.contains(&sign) || (('─'..='╿').contains(&sign) && Stroke::of(sign) == Stroke::Absent)
}

/// The pairs of cells with a wall between them.
pub(super) fn drawn(
    table: &Table,
    frame: &Frame,
    is_cell: impl Fn(Field) -> bool,
    is_hex: bool,
) -> Result<Vec<(Square, Square)>> {
    let (rows, text, mut walls) = (&table.rows, frame.text, Vec::new());
    let cells = |&(a, b): &(Square, Square)| [a, b].into_iter().filter(|&(row, col)| is_cell(rows[row][col])).count();
    // Adds the walls of one line, and tells whether it has none. Its strokes between two holes do not count.
    let mut add_line = |mut line: Vec<((Square, Square), Stroke)>| {
        line.retain(|(pair, _)| cells(pair) > 0);
        let lightest = line.iter().map(|&(_, stroke)| stroke).min();
        line.retain(|&(_, stroke)| Some(stroke) > lightest);
        walls.extend(line.iter().map(|&(pair, _)| pair).filter(|pair| cells(pair) == 2));
        line.is_empty()
    };
    if frame.syntax == Syntax::Lines && frame.lines.iter().any(|line| line.text.contains(PIPES)) {
        for col in 1..table.cols() {
            let stroke = |(row, fields): (usize, &&[Field])| {
                let between = text.get(fields.get(col - 1)?.end()..fields.get(col)?.offset())?;
                Some((((row, col - 1), (row, col)), Stroke::heaviest(between.chars())))
            };
            add_line(rows.iter().enumerate().filter_map(stroke).collect());
        }
    }
    for (row, pair) in rows.windows(2).enumerate() {
        for &rule in frame.rules_between(pair[0][0].offset(), pair[1][0].offset()) {
            let strokes = strokes(rule, [pair[0], pair[1]], text)?;
            let is_dotted = strokes.contains(&Stroke::Dotted);
            let pairs = (0..pair[0].len().min(pair[1].len())).map(|col| ((row, col), (row + 1, col)));
            if !add_line(pairs.zip(strokes).collect()) && (is_dotted || is_hex) {
                let remedy = if is_hex { "on hexagons, give it with --wall" } else { "draw walls as `-`, and no dots" };
                refuse!("{}: it is not clear where this line has a wall; {remedy}", rule.place);
            }
        }
    }
    Ok(walls)
}

/// The stroke of a horizontal line in each column of the rows above and below it.
fn strokes(rule: Word, rows: [&[Field]; 2], text: &str) -> Result<Vec<Stroke>> {
    let (line, cols) = (rule.text.trim(), rows[0].len().max(rows[1].len()));
    let inner = line.strip_prefix(is_junction).and_then(|line| line.strip_suffix(is_junction)).unwrap_or(line);
    let segments = inner.split(is_junction).map(|segment| Stroke::heaviest(segment.chars())).collect_vec();
    if segments.len() == cols {
        return Ok(segments);
    }
    // Without a junction between each two columns, a stroke belongs to the cells that it lines up with.
    let signs = rule.text.chars().collect_vec();
    let places = columns(rows[0], text).into_iter().zip(columns(rows[1], text));
    let rows_line_up = places.clone().all(|(a, b)| a.start < b.end && b.start < a.end);
    let places =
        places.map(|(a, b)| a.start.min(b.start).min(signs.len())..a.end.max(b.end).min(signs.len())).collect_vec();
    let mut is_at_a_cell = vec![false; signs.len()];
    places.iter().for_each(|place| is_at_a_cell[place.clone()].fill(true));
    let placed = signs.iter().copied().zip(is_at_a_cell).collect_vec();
    let misses_the_cells = |run: &[(char, bool)]| !run.is_empty() && run.iter().all(|&(_, is_at_a_cell)| !is_at_a_cell);
    let lines_up = rows_line_up
        && !placed.iter().any(|&(sign, is_at_a_cell)| is_at_a_cell && is_junction(sign))
        && !placed.split(|&(sign, _)| Stroke::of(sign) == Stroke::Absent || is_junction(sign)).any(misses_the_cells);
    let is_unbroken = segments.iter().all_equal() && !line.contains("  ");
    if lines_up {
        Ok(places.into_iter().map(|place| Stroke::heaviest(signs[place].iter().copied())).collect())
    } else if is_unbroken && (segments.len() > 1 || line.chars().count() + 1 >= 2 * cols) {
        Ok(Vec::new())
    } else {
        refuse!("{}: these strokes could be walls, but they do not line up with the cells", rule.place)
    }
}

/// The characters of its line that each field takes up. A blank one takes its first.
fn columns(row: &[Field], text: &str) -> Vec<Range<usize>> {
    let (mut at, mut column) = (text[..row[0].offset()].rfind('\n').map_or(0, |end| end + 1), 0);
    let place = |field: &Field| {
        column += text[at..field.offset()].chars().count();
        at = field.offset();
        column..column + field.spelling(text).chars().count().max(1)
    };
    row.iter().map(place).collect()
}

//! Reads a text of several grids, one below the other.
//!
//! One grid may have empty lines too, so a text is cut up only if it is no single grid. That is nearly always
//! because a clue is repeated.

use itertools::Itertools;

use super::{Options, grid, word::Word};
use crate::{
    problem::ProblemBuilder,
    runtime::{Error, Result},
};

/// The memory of a builder, without its clues, and the most that those take for each byte of text.
const BYTES_PER_GRID: usize = size_of::<ProblemBuilder>();
const BYTES_PER_BYTE: usize = 32;

/// Each grid of the text, or `None` if it does not fall into parts that are plainly grids.
pub(super) fn parse(text: &str, options: Options) -> Result<Option<Vec<ProblemBuilder>>> {
    let lines = text.lines().count();
    options.budget.afford((text.len() * BYTES_PER_BYTE + lines * BYTES_PER_GRID) as u64, "reading the grids")?;
    // A line of dashes may be a wall or a part of a box, so it parts grids only if nothing else does.
    let mut ways = [false, true].into_iter().map(|is_parted_by_rules| parts(text, is_parted_by_rules));
    let Some(parts) = ways.find(|parts| parts.len() > 1) else { return Ok(None) };
    let (mut grids, mut faulty) = (Vec::new(), Vec::new());
    for (part, number) in parts.iter().zip(1..) {
        match grid::parse(part.text, options) {
            Ok(grid) => grids.push(grid),
            Err(Error::Input(_)) => faulty.push((part, number)),
            Err(limit) => return Err(limit),
        }
    }
    match faulty.first() {
        None => Ok(Some(grids)),
        Some(_) if faulty.len() > grids.len() && !begin_alike(&parts) => Ok(None),
        // Below enough empty lines, the fault has the line number that it has in the file.
        Some((part, number)) => grid::parse(&("\n".repeat(part.place.line - 1) + part.text), options)
            .map(|_| None)
            .map_err(|fault| fault.at(format_args!("grid {number} of {}", parts.len()))),
    }
}

/// Whether several parts have both a dot for a cell and the clue 1, and so are meant as grids whatever their faults.
fn begin_alike(parts: &[Word]) -> bool {
    let has = |part: &Word, mark| part.words(",;|").any(|word| word.text == mark);
    parts.iter().filter(|part| has(part, ".") && has(part, "1")).count() > 1
}

/// A part ends after two or more rows, where a title follows, or more empty lines than between any two rows. Text is
/// the footer of the part above if it clings to that and stands apart from the next, or if no further grid follows.
fn parts(text: &str, is_parted_by_rules: bool) -> Vec<Word<'_>> {
    // A spreadsheet saves an empty line as separators, which are a row only where free cells are empty.
    let spells_free_cells = text.contains(['.', '_']) || text.split(|c: char| !c.is_ascii_digit()).contains(&"0");
    let is_blank = |c: char| c.is_whitespace() || (spells_free_cells && ",;\"".contains(c));
    let is_rule = |line: &str| line.chars().all(|c| c.is_whitespace() || "-=*`".contains(c));
    let is_left_out = |line: &str| line.chars().all(is_blank) || (is_parted_by_rules && is_rule(line));
    let lines = Word::lines(text).filter(|line| !is_left_out(line.text));
    let lines = lines.map(|line| (line, grid::has_prose(line.text))).collect_vec();
    let gap = |pair: &[(Word, bool)]| pair[1].0.place.line - pair[0].0.place.line;
    let row_gap = lines.windows(2).filter(|pair| !pair[0].1 && !pair[1].1).map(gap).min().unwrap_or(1);

    let (mut parts, mut rows) = (Vec::<[Word; 2]>::new(), 0);
    for paragraph in lines.chunk_by(|a, b| b.0.place.line - a.0.place.line <= row_gap) {
        let last_row = paragraph.iter().rposition(|&(_, is_title)| !is_title);
        for (index, &(line, is_title)) in paragraph.iter().enumerate() {
            let begins_a_grid = index == 0 || (is_title && last_row.is_some_and(|last_row| index < last_row));
            match parts.last_mut() {
                Some([_, last]) if rows < 2 || !begins_a_grid => *last = line,
                _ => {
                    parts.push([line; 2]);
                    rows = 0;
                }
            }
            rows += usize::from(!is_title && !is_rule(line.text));
        }
    }
    if let ([.., [_, last], [_, end]], 0 | 1) = (&mut parts[..], rows) {
        *last = *end;
        parts.pop();
    }
    let offset = |line: Word| super::word::offset(text, line.text);
    let part = |[first, last]: [Word; 2]| Word {
        text: &text[offset(first)..offset(last) + last.text.len()],
        place: first.place,
    };
    parts.into_iter().map(part).collect()
}

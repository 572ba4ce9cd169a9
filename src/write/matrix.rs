//! Writes tours and reasons as plain text: the order matrix, the move list and the marked board.

use std::io::{self, Write};

use itertools::Itertools;

use crate::{
    answer::{Reason, Tour},
    problem::{Cell, Name, Problem, Shape, Site},
};

/// How the cells of a row are set apart.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Columns {
    Aligned,
    Commas,
}

/// The step of each cell, with `#` for a hole and `.` for a cell that is left out.
pub(crate) fn write_steps(
    problem: &Problem,
    tour: &Tour,
    first_step: usize,
    columns: Columns,
    out: &mut impl Write,
) -> io::Result<()> {
    let mut step_at = vec![u32::MAX; problem.layout().site_count()];
    tour.sites.iter().zip(first_step as u32..).for_each(|(&site, step)| step_at[site as usize] = step);
    let mut number = itoa::Buffer::new();
    let width = number.format(tour.sites.len() - 1 + first_step).len();
    write_cells(problem, width, columns, out, |site, text| match step_at[site as usize] {
        u32::MAX => text.push(b'.'),
        step => text.extend(number.format(step).bytes()),
    })
}

/// The order matrix of a problem without a tour, which has -1 in each cell.
pub(crate) fn write_no_steps(problem: &Problem, columns: Columns, out: &mut impl Write) -> io::Result<()> {
    write_cells(problem, 2, columns, out, |_, text| text.extend(b"-1"))
}

/// The board with `X` on the cells of a reason, and `o` on any other that a tour may leave out.
pub(crate) fn write_marks(problem: &Problem, reason: &Reason, out: &mut impl Write) -> io::Result<()> {
    let is_required = problem.requiredness();
    write_cells(problem, 1, Columns::Aligned, out, |site, text| match reason.sites.binary_search(&site) {
        Ok(_) => text.push(b'X'),
        Err(_) => text.push(if is_required(site) { b'.' } else { b'o' }),
    })
}

/// The board, with at most `width` letters that `spell` gives for each cell. An empty line parts the layers
/// of a box.
pub(super) fn write_cells(
    problem: &Problem,
    width: usize,
    columns: Columns,
    out: &mut impl Write,
    spell: impl FnMut(Site, &mut Vec<u8>),
) -> io::Result<()> {
    write_walled_cells(problem, width, columns, |_, _| false, out, spell)
}

/// [`write_cells`], with `|` or a line of `-` between two squares that a wall parts.
pub(super) fn write_walled_cells(
    problem: &Problem,
    width: usize,
    columns: Columns,
    is_wall: impl Fn(Site, Site) -> bool,
    out: &mut impl Write,
    mut spell: impl FnMut(Site, &mut Vec<u8>),
) -> io::Result<()> {
    let (rows, cols) = problem.layout().matrix_size();
    let sides = problem.layout().sides();
    let layer_rows = if sides.len() > 2 { sides[sides.len() - 2] } else { rows };
    // On hexagons, an even pitch lets the odd rows lie exactly between the others.
    let is_hex = problem.geometry().shape() == Shape::Hex && columns == Columns::Aligned;
    let width = if is_hex { width | 1 } else { width };
    let spaces = vec![b' '; width];
    let separator = if columns == Columns::Aligned { b' ' } else { b',' };
    let mut text = Vec::new();
    for row in 0..rows {
        if row > 0 && row % layer_rows == 0 {
            writeln!(out)?;
        }
        if is_hex && row % 2 == 1 {
            out.write_all(&spaces[..width.div_ceil(2)])?;
        }
        for col in 0..cols {
            let site = (row * cols + col) as Site;
            text.clear();
            if problem.is_hole(site) {
                text.push(b'#')
            } else {
                spell(site, &mut text)
            }
            text.push(if col + 1 == cols {
                b'\n'
            } else if is_wall(site, site + 1) {
                b'|'
            } else {
                separator
            });
            if columns == Columns::Aligned {
                out.write_all(&spaces[..(width + 1).saturating_sub(text.len())])?;
            }
            out.write_all(&text)?;
        }
        let walls_below = (row * cols..(row + 1) * cols).map(|site| is_wall(site as Site, (site + cols) as Site));
        if walls_below.clone().any(|is_wall| is_wall) {
            let line = walls_below.map(|is_wall| if is_wall { "-" } else { " " }.repeat(width)).join(" ");
            writeln!(out, "{}", line.trim_end())?;
        }
    }
    Ok(())
}

/// One cell a line.
pub(crate) fn write_moves(tour: &Tour, out: &mut impl Write) -> io::Result<()> {
    let mut number = itoa::Buffer::new();
    for &site in &tour.sites {
        match tour.layout.name(site) {
            // Huge tours are of squares, and this is much quicker than formatting.
            Name::Cell(Cell::Square(row, col)) => {
                for (coordinate, after) in [(row, b","), (col, b"\n")] {
                    out.write_all(number.format(coordinate).as_bytes())?;
                    out.write_all(after)?;
                }
            }
            name => writeln!(out, "{name}")?,
        }
    }
    Ok(())
}

/// The squares in algebraic notation, on one line.
pub(crate) fn write_squares(tour: &Tour, out: &mut impl Write) -> io::Result<()> {
    writeln!(out, "{}", tour.sites.iter().map(|&site| tour.layout.name_in(site, true)).format(" "))
}

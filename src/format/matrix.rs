//! Writes tours and reasons as plain text: the order matrix, the move list and the marked board.

use std::io::{self, Write};

use crate::problem::{Cell, Problem, Reason, Site, Tour};

/// The step of each cell, in aligned columns, with `#` for a hole. Without a tour, each is -1.
pub(crate) fn write_steps(
    problem: &Problem,
    tour: Option<&Tour>,
    first_step: usize,
    out: &mut impl Write,
) -> io::Result<()> {
    let Some(tour) = tour else { return write_cells(problem, 2, out, |_, text| text.extend(b"-1")) };
    let mut step_at = vec![0u32; problem.layout().site_count()];
    tour.sites.iter().zip(first_step as u32..).for_each(|(&site, step)| step_at[site as usize] = step);
    let mut number = itoa::Buffer::new();
    let width = number.format(tour.sites.len() - 1 + first_step).len();
    write_cells(problem, width, out, |site, text| text.extend(number.format(step_at[site as usize]).bytes()))
}

/// The board with `X` on the cells of a reason.
pub(crate) fn write_marks(problem: &Problem, reason: &Reason, out: &mut impl Write) -> io::Result<()> {
    write_cells(problem, 1, out, |site, text| {
        text.push(if reason.sites.binary_search(&site).is_ok() { b'X' } else { b'.' })
    })
}

fn write_cells(
    problem: &Problem,
    width: usize,
    out: &mut impl Write,
    mut spell: impl FnMut(Site, &mut Vec<u8>),
) -> io::Result<()> {
    const SPACES: [u8; 10] = [b' '; 10];
    let (rows, cols) = problem.layout().matrix_size();
    let mut text = Vec::new();
    for row in 0..rows {
        for col in 0..cols {
            let site = (row * cols + col) as Site;
            text.clear();
            if problem.is_hole(site) {
                text.push(b'#')
            } else {
                spell(site, &mut text)
            }
            text.push(if col + 1 == cols { b'\n' } else { b' ' });
            out.write_all(&SPACES[..width + 1 - text.len()])?;
            out.write_all(&text)?;
        }
    }
    Ok(())
}

/// One cell a line.
pub(crate) fn write_moves(tour: &Tour, out: &mut impl Write) -> io::Result<()> {
    let mut number = itoa::Buffer::new();
    for cell in tour.cells() {
        if let Cell::Square(row, _) = cell {
            out.write_all(number.format(row).as_bytes())?;
            out.write_all(b",")?;
        }
        let (Cell::Square(_, last) | Cell::Vertex(last)) = cell;
        out.write_all(number.format(last).as_bytes())?;
        out.write_all(b"\n")?;
    }
    Ok(())
}

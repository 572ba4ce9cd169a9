//! What the tokens of a tour may mean.
//!
//! A reading is offered only if the text has its shape. The first that gives a tour is taken, and named
//! unless it is a standard spelling. If none does, the fault is that of the likeliest.

use std::ops::Range;

use itertools::Itertools;

use super::{
    Answer,
    block::Block,
    tokens::{self, Token},
};
use crate::{
    check,
    problem::{Cell, Error, Problem, Result, Site, plural, refuse, reject},
};

pub(super) struct Failure {
    pub fault: Error,
    /// The legal moves of a reading in which most moves are legal, or else 0.
    likelihood: usize,
}

impl Failure {
    /// The likelier of the two, or the earlier if they tie.
    pub fn or_likelier(self, earlier: Option<Self>) -> Self {
        earlier.filter(|earlier| earlier.likelihood >= self.likelihood).unwrap_or(self)
    }
}

enum Reading {
    /// The step of each square, in these rows.
    Matrix { rows: Vec<Range<usize>>, has_labels: bool },
    /// The same without line ends.
    FlatMatrix,
    /// Rows and columns, but not those of the board. This is always a fault.
    OtherMatrix { rows: usize, cols: usize },
    /// Chess squares or vertices, or coordinates that count from `base`.
    Cells { base: u32 },
    /// Coordinates, each after the number of its step.
    NumberedCells { base: u32 },
    /// The places of the cells in reading order.
    CellNumbers { base: u32 },
}

/// The tokens that a reading covers: all, or those below a size line.
struct Body<'a> {
    problem: &'a Problem,
    block: &'a Block,
    range: Range<usize>,
    lines: &'a [Range<usize>],
}

/// The tour of the first reading that gives one. A TSPLIB tour has no size line, and is never a matrix.
pub(super) fn choose(problem: &Problem, block: &Block, is_tsplib: bool) -> Result<Answer, Failure> {
    let lines = block.first_lines();
    let body = |lines| Body::new(problem, block, lines);
    let has_size = !is_tsplib && lines.len() > 1 && is_size(problem, block, &lines[0]);
    // The whole text is tried first, unless a matrix stands below the size line.
    let mut bodies = [Some(body(&lines)), has_size.then(|| body(&lines[1..]))];
    if bodies[1].as_ref().is_some_and(|below| below.matrix().is_some() || below.is_flat_matrix()) {
        bodies.reverse();
    }
    let mut failure = None;
    for body in bodies.iter().flatten() {
        for reading in body.readings(is_tsplib) {
            match body.check(&reading) {
                Ok(tour) => return Ok(tour),
                Err(new) => failure = Some(new.or_likelier(failure)),
            }
        }
    }
    Err(failure.expect("every text has a reading"))
}

/// Whether a line gives the sides in any order, one side of a square, or the length of the list.
fn is_size(problem: &Problem, block: &Block, line: &Range<usize>) -> bool {
    let sides = problem.layout().sides().into_iter().sorted().collect_vec();
    let number = |token| if let Token::Number(number) = token { Some(number as usize) } else { None };
    let numbers: Option<Vec<_>> = block.tokens(line.clone()).take(sides.len() + 2).map(number).collect();
    numbers.is_some_and(|numbers| {
        numbers.iter().sorted().eq(&sides)
            || numbers == [problem.cell_count()]
            || (problem.is_closed() && numbers == [problem.cell_count() + 1])
            || numbers.iter().eq(sides.iter().dedup())
    })
}

impl<'a> Body<'a> {
    fn new(problem: &'a Problem, block: &'a Block, lines: &'a [Range<usize>]) -> Self {
        Self { problem, block, range: lines[0].start..block.len(), lines }
    }

    fn tokens(&self) -> impl Iterator<Item = Token> + Clone {
        self.block.tokens(self.range.clone())
    }

    /// The likeliest comes first.
    fn readings(&self, is_tsplib: bool) -> Vec<Reading> {
        let layout = self.problem.layout();
        let ((rows, cols), axes) = (layout.matrix_size(), layout.sides().len());
        if self.tokens().any(|token| matches!(token, Token::Named(_))) {
            return vec![Reading::Cells { base: 0 }];
        }
        let bases = bases_of(self.tokens());
        let numbers = bases.iter().map(|&base| Reading::CellNumbers { base });
        let matrix = self.matrix().filter(|_| !is_tsplib);
        if !layout.is_board() {
            // The steps of a graph stand on one line, as its vertices may. Those are likelier.
            let matrix =
                matrix.map(|_| Reading::FlatMatrix).filter(|_| self.lines.len() == 1 && self.range.len() == cols);
            let says_none = self.tokens().contains(&Token::MinusOne) && matrix.is_some();
            let vertices = (!says_none).then_some(Reading::Cells { base: 0 });
            return vertices
                .into_iter()
                .chain(matrix)
                .chain(numbers.take(usize::from(layout.words().is_none())))
                .collect();
        }
        let coordinates = bases.iter().map(|&base| Reading::Cells { base });
        if let Some(matrix) = matrix {
            let is_narrow = cols <= axes || rows == 1;
            return [matrix].into_iter().chain(coordinates.filter(|_| is_narrow)).collect();
        }
        if self.has_step_numbers(axes) {
            let bases = bases_of(self.without_step_numbers(axes));
            return bases.iter().map(|&base| Reading::NumberedCells { base }).collect();
        }
        let has_width = |is_wide: &dyn Fn(usize) -> bool| self.lines.iter().all(|line| is_wide(line.len()));
        if self.lines.len() > 1 && has_width(&|width| width == axes) {
            return coordinates.collect();
        }
        let is_table = self.lines.len() > 1 && has_width(&|width| width > 2) && self.block.few_lines().is_some();
        let other_matrix = is_table.then(|| Reading::OtherMatrix { rows: self.lines.len(), cols: self.lines[0].len() });
        let mut readings =
            other_matrix.into_iter().chain(self.is_flat_matrix().then_some(Reading::FlatMatrix)).collect_vec();
        readings.retain(|_| !is_tsplib);
        let (length, cells) = (self.tokens().filter(|&token| token != Token::Dash).count(), self.problem.cell_count());
        if (cells.div_ceil(2)..=cells + cells / 2).contains(&length) {
            readings.extend(numbers);
        }
        readings.extend(coordinates);
        readings
    }

    fn is_flat_matrix(&self) -> bool {
        let layout = self.problem.layout();
        let is_one_line_or_column = self.lines.len() == 1 || self.lines.iter().all(|line| line.len() == 1);
        layout.is_board() && is_one_line_or_column && self.range.len() == layout.site_count()
    }

    /// Whether a count stands before each cell's coordinates, in a text too long for the coordinates alone.
    fn has_step_numbers(&self, axes: usize) -> bool {
        let counts_from =
            |base| self.tokens().step_by(axes + 1).zip(base..).all(|(token, step)| token == Token::Number(step));
        self.range.len() > axes * (self.problem.cell_count() + 1)
            && self.range.len().is_multiple_of(axes + 1)
            && (counts_from(0) || counts_from(1))
    }

    fn without_step_numbers(&self, axes: usize) -> impl Iterator<Item = Token> {
        self.tokens().enumerate().filter(move |(at, _)| !at.is_multiple_of(axes + 1)).map(|(_, token)| token)
    }

    /// The reading as a matrix, if the lines are the board's rows once any labels are off.
    fn matrix(&self) -> Option<Reading> {
        self.block.few_lines()?;
        let (rows, cols) = self.problem.layout().matrix_size();
        let is_ruler = |line: &Range<usize>| line.len() == cols && are_labels(self.block.tokens(line.clone()));
        let lines = match (self.lines.len().checked_sub(rows)?, self.lines) {
            (0, lines) => lines,
            (1, [above, lines @ ..]) if is_ruler(above) => lines,
            (1, [lines @ .., below]) if is_ruler(below) => lines,
            (2, [above, lines @ .., below]) if is_ruler(above) && is_ruler(below) => lines,
            _ => return None,
        };
        // Holes may be left out.
        let cells_in = |row| (row * cols..(row + 1) * cols).filter(|&site| !self.problem.is_hole(site as Site)).count();
        [(0, 0), (1, 0), (0, 1), (1, 1)].into_iter().find_map(|(left, right)| {
            let column = |at: fn(&Range<usize>) -> usize| lines.iter().map(move |line| self.block.get(at(line)));
            let widths = lines.iter().map(|line| line.len().wrapping_sub(left + right));
            let fits = (widths.clone().all(|width| width == cols) || widths.eq((0..rows).map(cells_in)))
                && (left == 0 || are_labels(column(|line| line.start)))
                && (right == 0 || are_labels(column(|line| line.end - 1)));
            fits.then(|| Reading::Matrix {
                rows: lines.iter().map(|line| line.start + left..line.end - right).collect(),
                has_labels: left + right > 0 || lines.len() < self.lines.len(),
            })
        })
    }

    fn check(&self, reading: &Reading) -> Result<Answer, Failure> {
        let name = self.name(reading);
        let failure = |fault: Error, likelihood| {
            let fault = if name.is_empty() { fault } else { fault.at(format_args!("read as {name}")) };
            Failure { fault, likelihood }
        };
        let mut sites = self.sites(reading).map_err(|fault| failure(fault, 0))?;
        if self.problem.is_closed() && sites.len() == self.problem.cell_count() + 1 && sites.first() == sites.last() {
            sites.pop();
        }
        // A fault in a list of chess squares is told in those.
        let has_squares = matches!(reading, Reading::Cells { .. })
            && self.tokens().take(2).any(|token| matches!(token, Token::Named(_)));
        let renamed = has_squares.then(|| self.problem.clone().chess_names(true));
        if let Err(fault) = check::tour(renamed.as_ref().unwrap_or(self.problem), &sites) {
            let legal = sites.iter().tuple_windows().filter(|&(&from, &to)| self.problem.is_move(from, to)).count();
            return Err(failure(fault, if 2 * legal > sites.len() { legal } else { 0 }));
        }
        Ok(Answer::Tour { sites, reading: name })
    }

    fn name(&self, reading: &Reading) -> String {
        let (has_size, noun) = (self.range.start > 0, self.problem.layout().nouns().0);
        let name = match reading {
            Reading::Matrix { has_labels: true, .. } => "an order matrix with labels".into(),
            Reading::Matrix { .. } if has_size => "an order matrix".into(),
            Reading::FlatMatrix => format!("the step of each {noun}"),
            Reading::Cells { base: 1.. } => "coordinates from 1".into(),
            Reading::Cells { .. } if has_size => "a list".into(),
            Reading::NumberedCells { base } => format!("numbered coordinates from {base}"),
            Reading::CellNumbers { base } => format!("{noun} numbers from {base}"),
            Reading::Matrix { .. } | Reading::OtherMatrix { .. } | Reading::Cells { .. } => return String::new(),
        };
        if has_size { name + " below a size line" } else { name }
    }

    fn sites(&self, reading: &Reading) -> Result<Vec<Site>> {
        let layout = self.problem.layout();
        match *reading {
            Reading::Matrix { ref rows, .. } => {
                by_steps(self.problem, rows.iter().flat_map(|row| self.block.tokens(row.clone())))
            }
            Reading::FlatMatrix => by_steps(self.problem, self.tokens()),
            Reading::OtherMatrix { rows, cols } => {
                reject!(
                    "the matrix has {} of {}, and does not fit the {layout}",
                    plural(rows, "row"),
                    plural(cols, "cell")
                )
            }
            Reading::Cells { base } => self.cells(self.tokens(), base),
            Reading::NumberedCells { base } => self.cells(self.without_step_numbers(layout.sides().len()), base),
            Reading::CellNumbers { base } => {
                let site = |token| match number(token)? {
                    number if ((number - base) as usize) < layout.site_count() => Ok(number - base),
                    number => reject!("{number} is off the {layout}"),
                };
                self.tokens().filter(|&token| token != Token::Dash).map(site).collect()
            }
        }
    }

    fn cells(&self, tokens: impl Iterator<Item = Token>, base: u32) -> Result<Vec<Site>> {
        let (layout, mut sites) = (self.problem.layout(), Vec::new());
        let mut coordinates = layout.sides();
        let mut tokens = tokens.filter(|&token| token != Token::Dash).peekable();
        while let Some(token) = tokens.next() {
            sites.push(match token {
                Token::Named(site) => site,
                _ if !layout.is_board() => tokens::vertex(layout, number(token)? as usize)?,
                // The number of a move, as in `1. a1 2. b3`.
                Token::Number(_) if matches!(tokens.peek(), Some(Token::Named(_))) => continue,
                _ => {
                    let mut numbers = [token].into_iter().chain(tokens.by_ref());
                    for coordinate in &mut coordinates {
                        let Some(token) = numbers.next() else { refuse!("the last cell lacks a coordinate") };
                        *coordinate = (number(token)? - base) as usize;
                    }
                    check::site_of(layout, Cell::at(&coordinates)?)?
                }
            });
        }
        Ok(sites)
    }
}

/// What the numbers may count from, the likelier first.
fn bases_of(mut tokens: impl Iterator<Item = Token>) -> &'static [u32] {
    if tokens.any(|token| token == Token::Number(0)) { &[0] } else { &[1, 0] }
}

fn number(token: Token) -> Result<u32> {
    match token {
        Token::Number(number) => Ok(number),
        Token::MinusOne => reject!("unproven: -1 only says that there is no tour"),
        _ => refuse!("the list has a letter or a sign in place of a number, and it is no matrix of this problem"),
    }
}

/// Whether the tokens are letters, or count up from 0 or 1, or down to it.
fn are_labels(mut tokens: impl Iterator<Item = Token> + Clone) -> bool {
    let length = tokens.clone().count() as u32;
    let counts = |run: Range<u32>| {
        tokens.clone().eq(run.clone().map(Token::Number)) || tokens.clone().eq(run.rev().map(Token::Number))
    };
    (length > 1 && (counts(0..length) || counts(1..length + 1))) || tokens.all(|token| token == Token::Letter)
}

/// The cells in the order of their steps. There is a token for each square, or for each that is no hole.
fn by_steps(problem: &Problem, tokens: impl Iterator<Item = Token> + Clone) -> Result<Vec<Site>> {
    const UNSEEN: Site = Site::MAX;
    let squares = problem.layout().site_count();
    let spells_holes = tokens.clone().count() == squares;
    let steps = || (0..squares as Site).filter(|&site| spells_holes || !problem.is_hole(site)).zip(tokens.clone());
    let first = u32::from(!steps().any(|(site, token)| token == Token::Number(0) && !problem.is_hole(site)));
    let mut sites = vec![UNSEEN; problem.cell_count()];
    for (site, token) in steps() {
        match (token, problem.is_hole(site)) {
            (Token::Number(step), true) if step >= first => reject!("the hole {} has a step", problem.cell(site)),
            (_, true) => {}
            (Token::Number(step), false) => match sites.get_mut((step - first) as usize) {
                Some(slot @ &mut UNSEEN) => *slot = site,
                Some(_) => reject!("step {step} appears twice, once at {}", problem.cell(site)),
                None => {}
            },
            (Token::MinusOne, false) => reject!("unproven: a matrix with -1 only says that there is no tour"),
            (Token::Letter, false) => refuse!("the cell {} has a letter in place of a step", problem.cell(site)),
            (_, false) => reject!("the cell {} has no step", problem.cell(site)),
        }
    }
    match sites.iter().position(|&site| site == UNSEEN) {
        Some(missing) => reject!("no cell has step {}", missing + first as usize),
        None => Ok(sites),
    }
}

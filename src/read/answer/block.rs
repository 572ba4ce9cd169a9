//! The tokens of one tour, in four bytes each.

use std::ops::Range;

use crate::problem::{
    Problem,
    tokens::{NUMBER_BOUND, Token},
};

/// A verdict, and a line for each side.
pub(super) const MOST_SIZE_LINES: usize = 3;
const MARKS: [Token; 4] = [Token::Blank, Token::Dash, Token::MinusOne, Token::Letter];

pub(super) struct Block {
    /// Numbers, then sites, then marks each have a range of [`NUMBER_BOUND`] codes.
    codes: Vec<u32>,
    /// Where the first lines end. Of a text that is too long for a matrix, the other lines do not matter.
    ends: Vec<usize>,
    most_lines: usize,
    /// Where the first chess square or named vertex is.
    first_name: Option<usize>,
}

impl Block {
    pub fn new(problem: &Problem) -> Self {
        // Labels may stand above and below a matrix.
        let most_lines = MOST_SIZE_LINES + problem.layout().matrix_size().0 + 2;
        Self { codes: Vec::new(), ends: Vec::new(), most_lines, first_name: None }
    }

    pub fn len(&self) -> usize {
        self.codes.len()
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.codes[..]) + size_of_val(&self.ends[..])
    }

    pub fn push(&mut self, token: Token) {
        let code = match token {
            Token::Number(number) => number,
            Token::Named(site) => {
                self.first_name.get_or_insert(self.codes.len());
                NUMBER_BOUND + site
            }
            mark => 2 * NUMBER_BOUND + MARKS.iter().take_while(|&&other| other != mark).count() as u32,
        };
        self.codes.push(code);
    }

    /// A row without tokens does not count.
    pub fn end_row(&mut self) {
        if self.ends.len() <= self.most_lines && self.len() > self.ends.last().map_or(0, |&end| end) {
            self.ends.push(self.len());
        }
    }

    pub fn truncate(&mut self, length: usize) {
        self.codes.truncate(length);
        self.first_name.take_if(|at| *at >= length);
        self.ends.truncate(self.ends.partition_point(|&end| end <= length));
    }

    pub fn get(&self, index: usize) -> Token {
        let code = self.codes[index];
        match (code / NUMBER_BOUND, code % NUMBER_BOUND) {
            (0, number) => Token::Number(number),
            (1, site) => Token::Named(site),
            (_, mark) => MARKS[mark as usize],
        }
    }

    pub fn tokens(&self, range: Range<usize>) -> impl Iterator<Item = Token> + Clone {
        range.map(|index| self.get(index))
    }

    /// The rows, or the first of them if they are too many for a matrix.
    pub fn first_rows(&self) -> Vec<Range<usize>> {
        [0].iter().chain(&self.ends).zip(&self.ends).map(|(&start, &end)| start..end).collect()
    }

    pub fn has_names(&self) -> bool {
        self.first_name.is_some()
    }
}

/// The tokens of a block from one of its rows on.
#[derive(Clone, Copy)]
pub(super) struct Rows<'a> {
    pub block: &'a Block,
    /// At least one row.
    pub first: &'a [Range<usize>],
}

impl<'a> Rows<'a> {
    pub fn tokens(self) -> impl Iterator<Item = Token> + Clone {
        self.block.tokens(self.first[0].start..self.block.len())
    }

    pub fn below(self, rows: usize) -> Self {
        Self { first: &self.first[rows..], ..self }
    }

    /// `None` if the rows are too many for a matrix.
    pub fn all(self) -> Option<&'a [Range<usize>]> {
        (self.block.ends.len() <= self.block.most_lines).then_some(self.first)
    }

    /// Whether it has only numbers and signs.
    pub fn is_bare(self) -> bool {
        !self.block.has_names()
    }
}

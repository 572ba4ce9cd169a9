//! The tokens of one tour, in four bytes each.

use std::ops::Range;

use super::tokens::{NUMBER_BOUND, Token};
use crate::problem::Problem;

/// A matrix may have a size line, and labels above and below.
const MOST_LINES_AROUND_A_MATRIX: usize = 3;
const MARKS: [Token; 4] = [Token::Blank, Token::Dash, Token::MinusOne, Token::Letter];

pub(super) struct Block {
    /// Numbers, then sites, then marks each have a range of [`NUMBER_BOUND`] codes.
    codes: Vec<u32>,
    /// Where the first lines end. Of a text that is too long for a matrix, the other lines do not matter.
    ends: Vec<usize>,
    most_lines: usize,
}

impl Block {
    pub fn new(problem: &Problem) -> Self {
        let most_lines = problem.layout().matrix_size().0 + MOST_LINES_AROUND_A_MATRIX;
        Self { codes: Vec::new(), ends: Vec::new(), most_lines }
    }

    pub fn len(&self) -> usize {
        self.codes.len()
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.codes[..]) + size_of_val(&self.ends[..])
    }

    pub fn push(&mut self, token: Token) {
        self.codes.push(match token {
            Token::Number(number) => number,
            Token::Named(site) => NUMBER_BOUND + site,
            mark => 2 * NUMBER_BOUND + MARKS.iter().take_while(|&&other| other != mark).count() as u32,
        });
    }

    /// A line without tokens does not count.
    pub fn end_line(&mut self) {
        if self.ends.len() <= self.most_lines && self.len() > self.ends.last().map_or(0, |&end| end) {
            self.ends.push(self.len());
        }
    }

    pub fn truncate(&mut self, length: usize) {
        self.codes.truncate(length);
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

    /// The lines, or the first of them if they are too many for a matrix.
    pub fn first_lines(&self) -> Vec<Range<usize>> {
        [0].iter().chain(&self.ends).zip(&self.ends).map(|(&start, &end)| start..end).collect()
    }

    /// The number of lines, unless they are too many for a matrix.
    pub fn few_lines(&self) -> Option<usize> {
        Some(self.ends.len()).filter(|&lines| lines <= self.most_lines)
    }
}

//! Finds the tours in a text, below their headings or in the sections of a TSPLIB file.
//!
//! An empty line may part two tours, or the layers or rows of one. So it ends a tour only if the
//! lines above it are one.

use std::io::{BufRead, Read};

use super::{
    Answer, PURPOSE,
    block::Block,
    readings::{self, Failure},
    tokens::{self, Stray, Token},
};
use crate::{
    format::{
        decoder::CANNOT_READ_INPUT,
        word::{Place, Word, offset},
    },
    problem::{Budget, Error, Problem, Result, Site, plural, quoted, refuse, reject},
};

/// A line is read in chunks of this size, so that an endless one meets the memory limit.
const CHUNK: u64 = 1 << 16;

pub(super) fn read(
    problem: &Problem,
    mut text: impl BufRead,
    budget: &Budget,
    take: &mut impl FnMut(Result<Answer>) -> Result<()>,
) -> Result<()> {
    let block = Block::new(problem);
    let axes = problem.layout().sides().len().max(1);
    let mut tours = Tours {
        problem,
        budget,
        take,
        axes,
        block,
        failure: None,
        heading: None,
        tried: 0,
        total: 0,
        is_tsplib: false,
    };
    let mut line = Vec::new();
    for number in 1.. {
        line.clear();
        line.shrink_to(CHUNK as usize);
        while line.last() != Some(&b'\n')
            && text.by_ref().take(CHUNK).read_until(b'\n', &mut line).map_err(Error::io(CANNOT_READ_INPUT))? > 0
        {
            tours.afford(line.len())?;
        }
        let (text, place) = (&String::from_utf8_lossy(&line), Place { line: number, column: 1 });
        if line.is_empty() || !tours.read_line(Word { text, place })? {
            break;
        }
    }
    tours.finish()
}

struct Tours<'a, F> {
    problem: &'a Problem,
    budget: &'a Budget,
    take: F,
    /// The most numbers that name one cell.
    axes: usize,
    block: Block,
    /// The likeliest fault of the block at the empty lines so far.
    failure: Option<Failure>,
    /// The error for the last heading, in case no tour follows it.
    heading: Option<Error>,
    /// The length of the block when it was last tried.
    tried: usize,
    total: usize,
    is_tsplib: bool,
}

impl<F: FnMut(Result<Answer>) -> Result<()>> Tours<'_, F> {
    /// Tells whether to read on.
    fn read_line(&mut self, line: Word) -> Result<bool> {
        if line.text.trim_start().is_empty() {
            return self.try_to_end_tour().map(|()| true);
        }
        let mut start = self.block.len();
        // Words before the first number or cell make the line a heading, unless a tour follows them.
        let (mut has_cells, mut heading) = (false, None);
        for (word, token) in tokens::of_line(self.problem.layout(), line.text) {
            match token {
                Ok(Token::MinusOne) if self.is_tsplib => {
                    self.end_tour()?;
                    start = 0;
                }
                Ok(token) => {
                    has_cells |= matches!(token, Token::Number(_) | Token::Named(_));
                    self.push(token, line)?;
                }
                Err(_) if self.is_tsplib && word.eq_ignore_ascii_case("EOF") => return Ok(false),
                Err(Stray::Word) if self.begins_heading(line, word, has_cells) || heading.is_some() => {
                    self.block.truncate(start);
                    if heading.is_none() {
                        heading = Some(self.stray(line, word, Stray::Word));
                        self.is_tsplib = word.to_uppercase().starts_with("TOUR_SECTION");
                    }
                }
                Err(_) if heading.is_some() => self.block.truncate(start),
                Err(stray) => return Err(self.stray(line, word, stray)),
            }
        }
        match heading {
            // A heading ends the tour above it. The line is then read again, as the first of the next tour.
            Some(stray) if start > 0 => {
                self.block.truncate(start);
                self.try_to_end_tour()?;
                if self.block.len() > 0 {
                    let failure = self.failure.take().map_or(stray, |failure| failure.fault);
                    (self.take)(Err(failure))?;
                }
                return self.read_line(line);
            }
            Some(stray) if !self.is_tsplib && self.block.len() < self.shortest_tour() => {
                self.block.truncate(0);
                self.heading = Some(stray);
                self.check_heading(line)?;
            }
            _ => self.block.end_line(),
        }
        Ok(true)
    }

    /// How many tokens must follow the words of a line, as in `Path: a1 b3 …`, to make it a tour and not a heading.
    fn shortest_tour(&self) -> usize {
        const MORE_THAN_A_HEADING_HAS: usize = 8;
        let cells = self.problem.cell_count();
        (cells / 2 + 1).max(MORE_THAN_A_HEADING_HAS).min(cells).max(3)
    }

    fn begins_heading(&self, line: Word, word: &str, has_cells: bool) -> bool {
        let is_words = word.starts_with(char::is_alphabetic) || word.contains(['x', '×']);
        !self.is_tsplib && ((!has_cells && is_words) || line.text.trim_start().starts_with(['%', '/']))
    }

    /// Rejects a heading that states another size, or says that there is no tour.
    fn check_heading(&self, line: Word) -> Result<()> {
        let words: Vec<_> = line.words(":=.").take(4).collect();
        let is = |word: &Word, key: &str| word.text.eq_ignore_ascii_case(key);
        let cells = self.problem.cell_count();
        match &words[..] {
            [key, size, ..] if is(key, "DIMENSION") && size.number("").is_ok_and(|size| size != cells) => {
                let has = plural(cells, "cell");
                reject!("{}: the tour's DIMENSION is {}, but the problem has {has}", size.place, size.text)
            }
            [first, ..] if is(first, "No") || words.iter().any(|word| is(word, "impossible")) => {
                reject!("unproven: a reason in words cannot be checked; save it with --format json")
            }
            _ => Ok(()),
        }
    }

    fn stray(&self, line: Word, word: &str, stray: Stray) -> Error {
        let place = Place { line: line.place.line, ..Place::of(line.text, offset(line.text, word)) };
        let error = match stray {
            Stray::Missing(fault) => fault,
            Stray::Word if self.problem.layout().words().is_some() && self.block.len() > 0 => {
                Error::Rejected(format!("the graph has no vertex {}", quoted(word)))
            }
            Stray::Word => Error::Input(format!("expected a number or a cell, but found {}", quoted(word))),
        };
        error.at(place)
    }

    fn push(&mut self, token: Token, line: Word) -> Result<()> {
        self.block.push(token);
        if self.block.len().is_multiple_of(1 << 12) {
            self.afford(line.text.len())?;
            // Even with labels and dashes no tour is this long, so the fault is among these tokens.
            if self.block.len() > 4 * (self.axes + 1) * (self.problem.layout().site_count() + 2) {
                self.end_tour()?;
            }
        }
        Ok(())
    }

    fn afford(&self, more_bytes: usize) -> Result<()> {
        self.budget.afford((self.block.bytes() + more_bytes) as u64, PURPOSE)
    }

    /// Ends the tour if the block is one. Only a block of about the right length is tried, which keeps the time linear.
    fn try_to_end_tour(&mut self) -> Result<()> {
        let (length, cells, layout) = (self.block.len(), self.problem.cell_count(), self.problem.layout());
        let is_near = |whole: usize| (whole..=whole + 2 * self.axes).contains(&length);
        let has_all_rows = self.block.few_lines().is_some_and(|lines| lines >= layout.matrix_size().0);
        let may_be_whole = has_all_rows || [cells, layout.site_count(), self.axes * cells].into_iter().any(is_near);
        if may_be_whole && length >= cells && length != self.tried && !self.is_tsplib {
            self.try_readings()
        } else {
            Ok(())
        }
    }

    /// Ends the tour, and hands over the fault if the block is none.
    fn end_tour(&mut self) -> Result<()> {
        if self.block.len() > 0 {
            self.block.end_line();
            self.try_readings()?;
        }
        self.failure.take().map_or(Ok(()), |failure| (self.take)(Err(failure.fault)))
    }

    fn try_readings(&mut self) -> Result<()> {
        self.afford(self.problem.cell_count().min(self.block.len()) * size_of::<Site>())?;
        self.tried = self.block.len();
        match readings::choose(self.problem, &self.block, self.is_tsplib) {
            Ok(tour) => {
                self.block.truncate(0);
                (self.failure, self.heading, self.tried, self.total) = (None, None, 0, self.total + 1);
                (self.take)(Ok(tour))?;
            }
            Err(failure) => self.failure = Some(failure.or_likelier(self.failure.take())),
        }
        Ok(())
    }

    fn finish(mut self) -> Result<()> {
        self.end_tour()?;
        match self.heading {
            _ if self.total == 0 && self.is_tsplib => reject!("the TOUR_SECTION has no tour"),
            Some(stray) if self.total > 0 => Err(stray),
            stray if self.total == 0 => refuse!(
                "this is not a JSON answer, an order matrix, a move list or a TSPLIB tour{}",
                stray.map_or(String::new(), |stray| format!(": {stray}"))
            ),
            _ => Ok(()),
        }
    }
}

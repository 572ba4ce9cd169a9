//! Finds the tours in a text, below their headings, between empty lines, or in the sections of a TSPLIB file.

use std::io::{BufRead, Read};

use super::{
    Answer, PURPOSE,
    block::Block,
    reading::{self, Reading},
    tokens::{self, Piece, Stray, Token},
};
use crate::{
    check,
    problem::{Goal, Problem, Site},
    read::{
        decoder::CANNOT_READ_INPUT,
        word::{Place, Word, offset},
    },
    runtime::{AnswerInput, Budget, Error, Result, plural, quoted, refuse, reject},
    write::record::described,
};

/// A line is read in chunks of this size, so that an endless one meets the memory limit.
const CHUNK: u64 = 1 << 16;

pub(super) fn read(
    problem: &Problem,
    mut text: impl BufRead,
    stated: Option<AnswerInput>,
    budget: &Budget,
    take: &mut impl FnMut(Result<Answer>) -> Result<()>,
) -> Result<()> {
    let block = Block::new(problem);
    let mut tours = Tours { problem, stated, budget, take, block, found: Found::default() };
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
        if line.is_empty() || (tours.found.is_tsplib && text.trim().eq_ignore_ascii_case("EOF")) {
            break;
        }
        tours.read_line(Word { text, place })?;
    }
    tours.finish()
}

struct Tours<'a, F> {
    problem: &'a Problem,
    stated: Option<AnswerInput>,
    budget: &'a Budget,
    take: F,
    block: Block,
    found: Found,
}

#[derive(Default)]
struct Found {
    tours: usize,
    is_tsplib: bool,
    /// The error for the last heading, in case no tour follows it.
    heading: Option<Error>,
    /// The goal in a heading that `best` wrote.
    goal: Option<Goal>,
    /// The length of the block at the last empty line.
    paragraph: usize,
}

impl<F: FnMut(Result<Answer>) -> Result<()>> Tours<'_, F> {
    fn read_line(&mut self, line: Word) -> Result<()> {
        if line.text.trim_start().is_empty() {
            let since = std::mem::replace(&mut self.found.paragraph, self.block.len());
            let goes_on = since == self.block.len() || self.found.is_tsplib;
            return if goes_on || reading::is_unfinished(self.problem, &self.block, since, self.stated) {
                Ok(())
            } else {
                self.end_tour()
            };
        }
        if line.text.starts_with("```") || self.is_tsplib_key(line)? {
            return Ok(());
        }
        let mut start = self.block.len();
        // Words before the first number or cell make the line a heading, unless a tour follows them.
        let (mut has_cells, mut heading) = (false, None);
        for (word, piece) in tokens::of_line(self.problem.layout(), line.text) {
            match piece {
                Piece::RowEnd => self.block.end_row(),
                Piece::Token(Token::MinusOne) if self.found.is_tsplib => {
                    self.end_tour()?;
                    start = 0;
                }
                Piece::Token(token) => {
                    has_cells |= matches!(token, Token::Number(_) | Token::Named(_));
                    self.push(token, line)?;
                }
                Piece::Stray(_) if self.found.is_tsplib && word.eq_ignore_ascii_case("EOF") => {}
                Piece::Stray(_) if heading.is_some() => self.block.truncate(start),
                Piece::Stray(Stray::Word) if self.begins_heading(line, word, has_cells) => {
                    // A heading ends the tour above it.
                    self.block.truncate(start);
                    heading = Some(self.stray(line, word, Stray::Word));
                    self.end_tour()?;
                    start = 0;
                    self.found.is_tsplib = word.to_uppercase().starts_with("TOUR_SECTION");
                }
                Piece::Stray(stray) => return Err(self.stray(line, word, stray)),
            }
        }
        if heading.is_some() && !self.found.is_tsplib && self.block.len() < self.more_than_a_heading() {
            self.block.truncate(0);
            self.found.heading = heading;
            self.note_claim(line)?;
        }
        self.block.end_row();
        Ok(())
    }

    /// How many tokens must follow the words of a line, as in `Path: a1 b3 …`, to make it a tour and not a heading.
    fn more_than_a_heading(&self) -> usize {
        self.problem.cell_count().clamp(3, 8)
    }

    fn begins_heading(&self, line: Word, word: &str, has_cells: bool) -> bool {
        let is_words = word.starts_with(char::is_alphabetic) || word.contains(['x', '×']);
        let is_prose = line.text.trim_start().starts_with(['%', '/']) || (self.found.goal.is_some() && is_words);
        !self.found.is_tsplib && ((!has_cells && is_words) || is_prose)
    }

    /// Whether the line is one of TSPLIB's `KEY : VALUE`. Only the `DIMENSION` claims anything.
    fn is_tsplib_key(&self, line: Word) -> Result<bool> {
        if !line.text.trim_start().starts_with(char::is_alphabetic) {
            return Ok(false);
        }
        let (mut words, cells) = (line.words(":="), self.problem.cell_count());
        let key = words.next().map_or(String::new(), |key| key.text.to_uppercase());
        let is_wrong = |length: usize| length > cells || (length < cells && !self.problem.has_optional_cells());
        if let Some(size) = words.next().filter(|size| key == "DIMENSION" && size.number("").is_ok_and(is_wrong)) {
            let has = plural(cells, "cell");
            reject!("{}: the tour's DIMENSION is {}, but the problem has {has}", size.place, size.text)
        }
        Ok(["NAME", "TYPE", "COMMENT", "DIMENSION"].contains(&key.as_str()) && line.text.contains(':'))
    }

    /// A heading may say that there is no tour, or that this one is the best. Neither can be checked from words.
    fn note_claim(&mut self, line: Word) -> Result<()> {
        let text = line.text.trim().to_lowercase();
        if let Some(tour) = ["optimal: a ", "best so far: a "].iter().find_map(|verdict| text.strip_prefix(verdict)) {
            let goals = [(" turn", Goal::Turns), (" crossing", Goal::Crossings), (" of ", Goal::Longest)];
            self.found.goal = goals.into_iter().find(|(word, _)| tour.contains(word)).map(|(_, goal)| goal);
        }
        let says_none =
            text.split(' ').next() == Some("no") || text.trim_end_matches(['.', '!']).ends_with("impossible");
        if says_none && self.found.goal.is_none() {
            reject!("unproven: a reason in words cannot be checked; save it with --format json")
        }
        Ok(())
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
            let layout = self.problem.layout();
            if self.block.len() > 4 * (layout.sides().len() + 2) * (layout.site_count() + 2) {
                self.end_tour()?;
            }
        }
        Ok(())
    }

    fn afford(&self, more_bytes: usize) -> Result<()> {
        self.budget.afford((self.block.bytes() + more_bytes) as u64, PURPOSE)
    }

    /// Hands over the tour in the block, or its fault.
    fn end_tour(&mut self) -> Result<()> {
        if self.block.len() == 0 {
            return Ok(());
        }
        self.block.end_row();
        self.afford(self.block.len().min(2 * self.problem.cell_count()) * size_of::<Site>())?;
        let Reading { sites, name, other } = reading::of(self.problem, &self.block, self.stated, self.found.is_tsplib);
        let answer = sites.and_then(|sites| self.checked(sites, &name)).map_err(|fault| {
            let fault = if name.is_empty() { fault } else { fault.at(format_args!("read as {name}")) };
            match (fault, other) {
                (Error::Rejected(fault), Some(other)) => {
                    Error::Rejected(format!("{fault}; --answer-input {other} reads these numbers the other way"))
                }
                (fault, _) => fault,
            }
        });
        self.block.truncate(0);
        self.found = Found { tours: self.found.tours + 1, is_tsplib: self.found.is_tsplib, ..Found::default() };
        (self.take)(answer)
    }

    fn checked(&self, sites: Vec<Site>, reading: &str) -> Result<Answer> {
        if let Some(goal) = self.found.goal {
            goal.refuse_unfit(self.problem)?;
            let tour = described(self.problem, goal, check::value(self.problem, goal, &sites, self.budget)?);
            let finding = format!("this is {tour}, but a bound in words is not checked: save it with --format json");
            return Ok(Answer::Record { sites, finding, is_bound_checked: false });
        }
        // A fault in a list of chess squares is told in those.
        let renamed = self.block.has_names().then(|| self.problem.clone().chess_names(true));
        check::tour(renamed.as_ref().unwrap_or(self.problem), &sites)?;
        Ok(Answer::Tour { sites, reading: reading.into() })
    }

    fn finish(mut self) -> Result<()> {
        self.end_tour()?;
        let Found { tours, is_tsplib, heading, .. } = self.found;
        match heading {
            _ if tours == 0 && is_tsplib => reject!("the TOUR_SECTION has no tour"),
            Some(stray) if tours > 0 => Err(stray),
            stray if tours == 0 => refuse!(
                "this is not a JSON answer, an order matrix, a move list or a TSPLIB tour{}",
                stray.map_or(String::new(), |stray| format!(": {stray}"))
            ),
            _ => Ok(()),
        }
    }
}

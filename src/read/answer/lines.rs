//! Finds the tours in a text, below their headings, between empty lines, or in the sections of a TSPLIB file.

use std::io::{BufRead, Read};

use super::{
    Answer, PURPOSE,
    block::Block,
    reading::{self, Reading},
};
use crate::{
    check,
    problem::{
        Goal, Problem, Site,
        tokens::{self, Piece, Stray, Token},
    },
    read::{
        decoder::CANNOT_READ_INPUT,
        word::{Place, Word, offset},
    },
    runtime::{AnswerInput, Budget, Error, Result, plural, quoted, refuse, reject},
    write::record::described,
};

/// A line is read in chunks of this size, so that an endless one meets the memory limit.
const CHUNK: u64 = 1 << 16;
/// Words that announce a tour, as in `Path 2: a b c`.
const LABELS: [&str; 4] = ["tour", "path", "cycle", "route"];
/// Other words that programs print on a line above a tour.
const HEADINGS: [&str; 5] = ["yes", "possible", "solution", "answer", "tour_section"];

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
    /// Another program's heading calls the tour optimal.
    is_called_optimal: bool,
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
        let (mut has_cells, mut heading, mut names_in_a_row) = (false, None, 0);
        let colon = line.text.find(':');
        for (word, piece) in tokens::of_line(self.problem.layout(), line.text) {
            match piece {
                Piece::RowEnd => self.block.end_row(),
                Piece::Token(Token::MinusOne) if self.found.is_tsplib => {
                    self.end_tour()?;
                    start = 0;
                }
                Piece::Token(_) if heading.is_some() && Some(offset(line.text, word)) < colon => {}
                Piece::Token(token) => {
                    names_in_a_row = if matches!(token, Token::Named(_)) { names_in_a_row + 1 } else { 0 };
                    has_cells |= matches!(token, Token::Number(_) | Token::Named(_));
                    self.push(token, line)?;
                }
                Piece::Stray(_) if self.found.is_tsplib && word.eq_ignore_ascii_case("EOF") => {}
                // A heading may mention a cell or two. More are a part of the tour, and must not be dropped.
                Piece::Stray(_) if heading.is_some() && names_in_a_row < 3 => {
                    self.block.truncate(start);
                    names_in_a_row = 0;
                }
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
        if heading.is_some() && !self.found.is_tsplib && self.block.len() < self.shortest_tour_in(line) {
            self.block.truncate(0);
            self.found.heading = heading;
            self.note_claim(line)?;
        } else if heading.is_some() {
            self.found.is_called_optimal |= begins_with(line, &["optimal"]);
        }
        self.block.end_row();
        Ok(())
    }

    /// How many tokens must follow the words of a line, as in `Path: a1 b3 …`, to make it a tour and not a heading.
    fn shortest_tour_in(&self, line: Word) -> usize {
        if begins_with(line, &LABELS) && line.text.contains(':') { 2 } else { self.problem.cell_count().clamp(3, 8) }
    }

    fn begins_heading(&self, line: Word, word: &str, has_cells: bool) -> bool {
        let is_words = word.starts_with(char::is_alphabetic) || word.contains(['x', '×']);
        let is_prose = line.text.trim_start().starts_with(['%', '/']) || (self.found.goal.is_some() && is_words);
        !self.found.is_tsplib && ((!has_cells && is_words && !self.may_list_vertices(line)) || is_prose)
    }

    /// Where vertices are words, an unknown word may be a wrong vertex, so a heading needs some evidence.
    fn may_list_vertices(&self, line: Word) -> bool {
        let Some(vertices) = self.problem.layout().words() else { return false };
        let words = || line.words(",;'\"[]()->");
        let is_title = self.found.tours + self.block.len() == 0
            && words().count() > 1 + 2 * words().filter(|word| vertices.sites.contains_key(word.text)).count();
        !(is_title || line.text.contains([':', '=', '#']) || begins_with(line, &LABELS) || begins_with(line, &HEADINGS))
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
            let named = || goals.into_iter().find(|(word, _)| tour.contains(word)).map(|(_, goal)| goal);
            // Only the tour's value is checked, so it does not matter which way the sum was pushed.
            let sum = line.text.split_once("tour with ").and_then(|(_, rest)| rest.rsplit_once(" = "));
            self.found.goal = sum.map(|(sum, _)| Goal::Minimise(sum.into())).or_else(named);
        }
        self.found.is_called_optimal |= begins_with(line, &["optimal"]);
        let says_none = text.split(' ').next() == Some("no")
            || text.contains("there is no ")
            || text.trim_end_matches(['.', '!']).ends_with("impossible");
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
        if self.stated == Some(AnswerInput::Matrix) && (self.block.has_names() || self.found.is_tsplib) {
            refuse!("--answer-input matrix is for bare numbers, and this is a list of cells");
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
        if let Some(goal) = &self.found.goal {
            let objective = goal.on(self.problem)?;
            let tour = described(&objective, check::value(&objective, &sites, self.budget)?);
            let finding = format!("this is {tour}, but a bound in words is not checked: save it with --format json");
            return Ok(Answer::Record { sites, finding, is_bound_checked: false });
        }
        // A fault in a list of chess squares is told in those.
        let renamed = self.block.has_names().then(|| self.problem.clone().chess_names(true));
        check::tour(renamed.as_ref().unwrap_or(self.problem), &sites)?;
        if self.found.is_called_optimal {
            let finding = "this is a tour, but its heading calls it optimal, which is not checked".into();
            return Ok(Answer::Record { sites, finding, is_bound_checked: false });
        }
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

/// Whether the first word of a line is one of these, in any letter case.
fn begins_with(line: Word, words: &[&str]) -> bool {
    line.words(":!.").next().is_some_and(|first| words.iter().any(|word| word.eq_ignore_ascii_case(first.text)))
}

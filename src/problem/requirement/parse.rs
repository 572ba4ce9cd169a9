//! Reads a requirement or a region, by recursive descent.
//!
//! ```text
//! requirement = sum ("<=" | "<" | "=" | "==" | ">" | ">=") sum
//! sum         = ["+" | "-"] term {("+" | "-") term}
//! term        = NUMBER | [NUMBER "*"] measure
//! measure     = FEATURE "(" region ")" | "move" "(" {cell "-" cell} ")" | "crossings"
//! region      = "*" | {cell [":" cell]}
//! ```

use itertools::Itertools;
use strum::VariantNames;

use super::{Expression, Feature, Measure, Region, Relation, Requirement, region};
use crate::{
    problem::{Geometry, Layout, Move, Site, undirected},
    runtime::{Error, Result, one_line, quoted},
};

/// The most that the factors of a requirement may add up to, and its plain numbers. An engine holds each thing
/// that a sum counts in memory, so there are fewer than 10⁹ of them, and every total fits in 64 bits.
const MOST_FACTORS: i64 = 1_000_000_000;
const MOST_NUMBERS: i64 = 1_000_000_000_000_000_000;
/// The most cells that one requirement may name, where a rectangle counts for its area and `*` for one.
const MOST_CELLS: usize = 10_000_000;
/// A message shows this many characters on each side of the fault.
const CONTEXT: usize = 36;
/// A vertex's name without quotes is tried up to this many of its dashes.
const MOST_DASHES: usize = 16;

/// Each spelling of a relation, with what it adds to the bound. The longer of two alike comes first.
const RELATIONS: [(&str, Relation, i64); 8] = [
    ("<=", Relation::AtMost, 0),
    ("≤", Relation::AtMost, 0),
    ("<", Relation::AtMost, -1),
    (">=", Relation::AtLeast, 0),
    ("≥", Relation::AtLeast, 0),
    (">", Relation::AtLeast, 1),
    ("==", Relation::Equal, 0),
    ("=", Relation::Equal, 0),
];
const MINUS: [&str; 3] = ["-", "−", "–"];
const JOINTS: [&str; 5] = ["->", "--", "-", "→", "–"];

pub(crate) struct Parser<'a> {
    text: &'a str,
    rest: &'a str,
    geometry: &'a Geometry,
    /// Says whether a move leads from one cell to another. A wall does not count here.
    is_move: &'a dyn Fn(Site, Site) -> bool,
    is_directed: bool,
    /// The totals so far of what is limited.
    factors: i64,
    numbers: i64,
    cells: usize,
    /// Whether a cell was named as a chess square.
    pub has_chess_names: bool,
}

impl<'a> Parser<'a> {
    pub fn new(geometry: &'a Geometry, is_move: &'a dyn Fn(Site, Site) -> bool, is_directed: bool) -> Self {
        Self {
            text: "",
            rest: "",
            geometry,
            is_move,
            is_directed,
            factors: 0,
            numbers: 0,
            cells: 0,
            has_chess_names: false,
        }
    }

    fn begin(&mut self, text: &'a str) {
        *self = Self { text, rest: text.trim_start(), factors: 0, numbers: 0, cells: 0, ..*self };
    }

    pub fn requirement(&mut self, text: &'a str) -> Result<Requirement> {
        self.begin(text);
        let mut terms = Vec::new();
        let left = self.sum(1, &mut terms)?;
        let Some((_, relation, nudge)) = RELATIONS.into_iter().find(|(sign, ..)| self.take(&[sign])) else {
            return self.fault(self.rest, "expected `+`, `-`, or a comparison by `<=`, `=` or `>=`");
        };
        let right = self.sum(-1, &mut terms)?;
        if !self.rest.is_empty() {
            return self.fault(self.rest, "expected `+`, `-` or the end: a requirement is one comparison of two sums");
        }
        // No sum reaches the largest number, so a strict comparison with it need not step past.
        Ok(Requirement { terms, relation, bound: (nudge - left - right).clamp(-MOST_NUMBERS, MOST_NUMBERS) })
    }

    pub fn expression(&mut self, text: &'a str) -> Result<Expression> {
        self.begin(text);
        let mut terms = Vec::new();
        let constant = self.sum(1, &mut terms)?;
        if !self.rest.is_empty() {
            return self.fault(self.rest, "expected `+`, `-` or the end: this is one sum, with no comparison");
        }
        Ok(Expression { terms, constant })
    }

    pub fn whole_region(&mut self, text: &'a str) -> Result<Region> {
        self.begin(text);
        let region = self.region()?;
        if self.rest.is_empty() { Ok(region) } else { self.fault(self.rest, "expected the end of the cells") }
    }

    /// Adds the measures to `terms` and returns the total of the plain numbers, all times `side`.
    fn sum(&mut self, side: i64, terms: &mut Vec<(i64, Measure)>) -> Result<i64> {
        let (mut constant, mut sign) = (0, self.sign().unwrap_or(1));
        loop {
            let place = self.rest;
            let number = self.number()?;
            if let Some(number) = number.filter(|_| !self.take(&["*", "×"])) {
                self.numbers = self.numbers.saturating_add(number);
                if self.numbers > MOST_NUMBERS {
                    return self.fault(place, "the numbers of a requirement may add up to 10^18");
                }
                constant += side * sign * number;
            } else {
                let factor = number.unwrap_or(1);
                self.factors = self.factors.saturating_add(factor);
                if self.factors > MOST_FACTORS {
                    return self.fault(place, "the factors of a requirement may add up to 10^9");
                }
                terms.push((side * sign * factor, self.measure()?));
            }
            if self.rest.starts_with(['*', '×']) {
                return self.fault(self.rest, "a count can only be multiplied by a number before it, as in 2*turn(*)");
            }
            sign = if let Some(sign) = self.sign() { sign } else { return Ok(constant) };
        }
    }

    fn sign(&mut self) -> Option<i64> {
        self.take(&["+"]).then_some(1).or_else(|| self.take(&MINUS).then_some(-1))
    }

    /// A number that is too large comes as the largest, which is past every limit.
    fn number(&mut self) -> Result<Option<i64>> {
        let place = self.rest;
        let digits = self.take_while(|c| c.is_ascii_digit());
        if !digits.is_empty() && self.rest.starts_with(['.', ',', '/']) {
            return self.fault(place, "a sum has only whole numbers: multiply both sides");
        }
        Ok((!digits.is_empty()).then(|| digits.parse().unwrap_or(i64::MAX)))
    }

    fn measure(&mut self) -> Result<Measure> {
        let place = self.rest;
        let name = self.take_while(char::is_alphabetic).to_lowercase();
        if name == "crossings" {
            self.geometry.refuse_unfit_crossings().or_else(|cause| self.fault(place, cause))?;
            return Ok(Measure::Crossings);
        }
        let feature = name.parse::<Feature>().ok();
        if feature.is_none() && name != "move" {
            let names = Feature::VARIANTS.iter().format(", ");
            return self.fault(place, format!("expected a number or a count: {names}, move or crossings"));
        }
        if feature.is_some_and(|feature| !feature.angles().is_empty()) {
            self.geometry.refuse_unfit_angles().or_else(|cause| self.fault(place, cause))?;
        }
        if !self.take(&["("]) {
            let example = if feature.is_some() { "*" } else { "A-B" };
            return self.fault(self.rest, format!("expected `(`, as in {name}({example})"));
        }
        let measure = match feature {
            Some(feature) => Measure::Of(feature, self.region()?),
            None => Measure::Moves(self.moves()?),
        };
        if self.take(&[")"]) { Ok(measure) } else { self.fault(self.rest, "expected `)`") }
    }

    fn region(&mut self) -> Result<Region> {
        if self.take(&["*"]) {
            return Ok(Region::All);
        }
        let mut blocks = Vec::new();
        while blocks.is_empty() || self.has_another() {
            let (place, layout) = (self.rest, self.geometry.layout());
            let corner = self.square()?;
            let opposite = if layout.is_board() && self.take(&[":"]) { self.square()? } else { corner };
            self.note_cells(place, region::area(layout, (corner, opposite)))?;
            if corner == opposite {
                self.refuse_hole(place, corner)?;
            }
            if JOINTS.iter().any(|joint| self.rest.starts_with(joint)) {
                return self.fault(self.rest, "cells have spaces between them, and a rectangle is written as a1:d4");
            }
            blocks.push((corner, opposite));
        }
        Ok(Region::Blocks(blocks))
    }

    fn moves(&mut self) -> Result<Vec<Move>> {
        let mut moves = Vec::new();
        while moves.is_empty() || self.has_another() {
            let (mut place, before) = (self.rest, moves.len());
            let mut from = self.cell()?;
            while self.take(&JOINTS) {
                let next_place = self.rest;
                let to = self.cell()?;
                if !(self.is_move)(from, to) {
                    let fault =
                        if self.geometry.layout().is_board() { "a move of the piece" } else { "among the edges" };
                    return self.fault(place, format!("this is not {fault}"));
                }
                moves.push((from, to));
                (from, place) = (to, next_place);
            }
            if moves.len() == before {
                return self.fault(self.rest, "expected `-`: a move is written as A-B");
            }
        }
        Ok(if self.is_directed { moves.into_iter().sorted().dedup().collect() } else { undirected(moves) })
    }

    /// Passes over a comma or a semicolon between two items of a list, and says whether the list goes on.
    fn has_another(&mut self) -> bool {
        self.take(&[",", ";"]);
        !self.rest.is_empty() && !self.rest.starts_with(')')
    }

    fn cell(&mut self) -> Result<Site> {
        let place = self.rest;
        let site = self.square()?;
        self.note_cells(place, 1)?;
        self.refuse_hole(place, site).map(|()| site)
    }

    /// A cell or a hole.
    fn square(&mut self) -> Result<Site> {
        let (place, layout) = (self.rest, self.geometry.layout());
        let name = match self.quotation()? {
            Some(name) => name,
            None => self.take_bytes(bare_name(layout, self.rest).len()).into(),
        };
        if self.rest.len() == place.len() {
            return self.fault(place, format!("expected a {}", layout.nouns().0));
        }
        self.has_chess_names |= layout.has_chess_names() && name.starts_with(char::is_alphabetic);
        if let Some(&site) = layout.words().and_then(|words| words.sites.get(&name)) {
            return Ok(site);
        }
        match layout.parse_cell(&name).map(|cell| layout.site(cell)) {
            Ok(Some(site)) => Ok(site),
            Ok(None) => self.fault(place, format!("{} is off the {layout}", quoted(&name))),
            Err(cause) => self.fault(place, cause),
        }
    }

    /// The text between double quotes, in which a backslash makes the next character plain.
    fn quotation(&mut self) -> Result<Option<String>> {
        let Some(inside) = self.rest.strip_prefix('"') else { return Ok(None) };
        let (mut chars, mut name) = (inside.chars(), String::new());
        while let Some(next) = chars.next() {
            if next == '"' {
                self.rest = chars.as_str().trim_start();
                return Ok(Some(name));
            }
            name.extend(if next == '\\' { chars.next() } else { Some(next) });
        }
        self.fault(self.rest, "this quote is never closed")
    }

    fn refuse_hole(&self, place: &str, site: Site) -> Result<()> {
        if self.geometry.is_hole(site) { self.fault(place, "this is a hole") } else { Ok(()) }
    }

    fn note_cells(&mut self, place: &str, cells: usize) -> Result<()> {
        self.cells += cells;
        if self.cells > MOST_CELLS {
            return self.fault(place, format!("up to {MOST_CELLS} cells may be named, or all by `*`"));
        }
        Ok(())
    }

    /// Passes over one of the tokens, if one comes next.
    fn take(&mut self, tokens: &[&str]) -> bool {
        tokens.iter().find(|token| self.rest.starts_with(**token)).map(|token| self.take_bytes(token.len())).is_some()
    }

    fn take_while(&mut self, is_wanted: impl Fn(char) -> bool) -> &'a str {
        self.take_bytes(prefix(self.rest, is_wanted).len())
    }

    fn take_bytes(&mut self, length: usize) -> &'a str {
        let (taken, rest) = self.rest.split_at(length);
        self.rest = rest.trim_start();
        taken
    }

    /// An error that shows the text, with a mark where its tail `place` begins.
    fn fault<T>(&self, place: &str, cause: impl std::fmt::Display) -> Result<T> {
        let before = &self.text[..self.text.len() - place.len()];
        let skipped = before.chars().count().saturating_sub(CONTEXT);
        let before =
            String::from(if skipped > 0 { "…" } else { "" }) + &String::from_iter(before.chars().skip(skipped));
        let after = String::from_iter(place.chars().take(CONTEXT));
        let more = if after.len() < place.len() { "…" } else { "" };
        let indent = " ".repeat(before.chars().count());
        Err(Error::Input(format!("{cause}\n    {}{}{more}\n    {indent}^", one_line(&before), one_line(&after))))
    }
}

fn prefix(text: &str, is_wanted: impl Fn(char) -> bool) -> &str {
    &text[..text.len() - text.trim_start_matches(is_wanted).len()]
}

/// The name at the start of a text, which has no quotes to say where it ends.
fn bare_name<'t>(layout: &Layout, text: &'t str) -> &'t str {
    if layout.words().is_some() {
        // A name may have dashes of its own, so the longest reading that is a vertex counts.
        let word = prefix(text, |c| !c.is_whitespace() && !"),;".contains(c));
        let parts = word.match_indices(['-', '→', '–']).take(MOST_DASHES).map(|(at, _)| &word[..at]);
        return parts.chain([word]).filter(|name| layout.parse_cell(name).is_ok()).last().unwrap_or(word);
    }
    let mut name = prefix(text, char::is_alphanumeric);
    // Coordinates go on across commas, which may have spaces beside them until the cell is complete.
    for axis in (1..).take_while(|_| layout.is_board() && text.starts_with(|c: char| c.is_ascii_digit())) {
        let is_space = |c: char| c == ' ' && axis < layout.sides().len();
        let Some(next) = text[name.len()..].trim_start_matches(is_space).strip_prefix(',') else { break };
        let next = next.trim_start_matches(is_space);
        match prefix(next, |c| c.is_ascii_digit()) {
            "" => break,
            digits => name = &text[..text.len() - next.len() + digits.len()],
        }
    }
    name
}

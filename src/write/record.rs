//! Puts the best tour's value and bound into words.

use std::{
    fmt,
    io::{self, Write},
};

use itertools::Itertools;

use super::text;
use crate::{
    answer::{BoundKind, Record},
    problem::{Goal, Objective, Problem},
    runtime::{Limit, plural, sentence_a_line},
};

/// The text names the cells of a cut up to this size. JSON has them all.
const MOST_NAMED: usize = 24;

impl fmt::Display for Record {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&described(&self.objective, self.value))
    }
}

impl Record {
    /// What no tour has, in words such as "fewer than 45 turns".
    pub fn beyond_the_bound(&self) -> String {
        self.objective.amount_beyond(self.bound.value)
    }
}

/// One line that gives the value, and says whether it is optimal.
pub(crate) fn write_verdict(record: &Record, limit: Option<Limit>, out: &mut impl Write) -> io::Result<()> {
    let (tour, engine) = (described(&record.objective, record.value), record.tour.engine());
    match limit {
        None => writeln!(out, "Optimal: {tour} (engine: {engine})."),
        Some(limit) => writeln!(out, "Best so far: {tour} (engine: {engine}, limit: {limit})."),
    }
}

/// The verdict, and then the argument for the bound and the tour.
pub(crate) fn write(
    problem: &Problem,
    record: &Record,
    limit: Option<Limit>,
    first_step: usize,
    out: &mut impl Write,
) -> io::Result<()> {
    write_verdict(record, limit, out)?;
    let (beyond, argument) = (record.objective.beyond(record.bound.value), argument(problem, record));
    writeln!(out, "None has {beyond}: {}", sentence_a_line(&argument))?;
    text::write_tour(problem, &record.tour, first_step, out)
}

pub(crate) fn caption(problem: &Problem, Record { objective, value, bound, .. }: &Record) -> String {
    let tour = described(objective, *value);
    match *value == bound.value {
        true => format!("{problem}. Optimal: {tour}."),
        false => format!("{problem}. Best so far: {tour}. None has {}.", objective.beyond(bound.value)),
    }
}

/// Such as "a path of 15 cells".
pub(crate) fn described(objective: &Objective, value: i64) -> String {
    let what = match (objective.goal == Goal::Longest, objective.problem.is_closed()) {
        (true, false) => "path of",
        (true, true) => "cycle of",
        (false, false) => "tour with",
        (false, true) => "closed tour with",
    };
    format!("a {what} {}", objective.amount(value))
}

fn argument(problem: &Problem, Record { objective, bound, .. }: &Record) -> String {
    let (cell, cells) = problem.layout().nouns();
    let path = if problem.is_closed() { "cycle" } else { "path" };
    match bound.kind {
        BoundKind::Trivial if objective.is_length() => format!("there are no more {cells}."),
        BoundKind::Trivial => "that goes for every tour.".into(),
        BoundKind::Colours => format!("every move changes colour, and one colour has too few {cells} for more."),
        BoundKind::Cut if bound.sites.is_empty() => {
            format!("a {path} stays among {cells} that moves join, and cannot pass through a dead end.")
        }
        BoundKind::Cut => {
            let removed = match bound.sites.len() {
                ..=MOST_NAMED => bound.sites.iter().map(|&site| problem.cell(site)).join(" "),
                count => format!("a cut of {count} {cells}"),
            };
            format!("without {removed}, the rest falls into more parts than a {path} can join.")
        }
        BoundKind::Weights => {
            format!(
                "with at most two moves at each {cell}, {} show that no more fit.",
                plural(bound.sites.len(), "weight")
            )
        }
        BoundKind::NoTour => {
            let is_rounded = bound.value + 1 < problem.cell_count() as i64;
            let parity = if is_rounded { ", and the colours rule out one that is just short of it" } else { "" };
            let reason = bound.reason.as_ref().map_or("", |reason| &reason.text);
            format!("no full tour exists{parity}. {reason}")
        }
        BoundKind::Corners if objective.is_turns() => {
            format!("a tour must turn at each {cell} where no two moves are in line.")
        }
        BoundKind::Corners => format!("that is the sum if each {cell} is passed in the way that is best for it."),
        BoundKind::Acyclic => "the moves have no cycle, so one pass from the dead ends finds the best path.".into(),
        BoundKind::Duals => {
            "sums that hold for every tour add up to that, by the factors that the JSON answer gives.".into()
        }
        BoundKind::Search => format!("a search has ruled that out (engine: {}).", bound.engine),
    }
}

//! Puts the best tour's value and bound into words.

use std::io::{self, Write};

use itertools::Itertools;

use super::text;
use crate::{
    answer::{BoundKind, Record},
    problem::{Goal, Problem},
    runtime::{Limit, plural, sentence_a_line},
};

/// The text names the cells of a cut up to this size. JSON has them all.
const MOST_NAMED: usize = 24;

/// One line that gives the value, and says whether it is optimal.
pub(crate) fn write_verdict(
    problem: &Problem,
    record: &Record,
    limit: Option<Limit>,
    out: &mut impl Write,
) -> io::Result<()> {
    let (tour, engine) = (described(problem, record.goal, record.value), record.tour.engine());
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
    write_verdict(problem, record, limit, out)?;
    let (beyond, argument) = (beyond(record.goal, record.bound.value), argument(problem, record));
    writeln!(out, "None has {beyond}: {}", sentence_a_line(&argument))?;
    text::write_tour(problem, &record.tour, first_step, out)
}

pub(crate) fn caption(problem: &Problem, Record { goal, value, bound, .. }: &Record) -> String {
    let tour = described(problem, *goal, *value);
    match *value == bound.value {
        true => format!("{problem}. Optimal: {tour}."),
        false => format!("{problem}. Best so far: {tour}. None has {}.", beyond(*goal, bound.value)),
    }
}

/// Such as "a path of 15 cells".
pub(crate) fn described(problem: &Problem, goal: Goal, value: usize) -> String {
    let what = match (goal, problem.is_closed()) {
        (Goal::Longest, false) => "path of",
        (Goal::Longest, true) => "cycle of",
        (Goal::Turns | Goal::Crossings, false) => "tour with",
        (Goal::Turns | Goal::Crossings, true) => "closed tour with",
    };
    format!("a {what} {}", goal.amount(value))
}

/// Such as "more than 15".
pub(crate) fn beyond(goal: Goal, bound: usize) -> String {
    format!("{} than {bound}", if goal == Goal::Longest { "more" } else { "fewer" })
}

fn argument(problem: &Problem, Record { goal, bound, .. }: &Record) -> String {
    let (cell, cells) = problem.layout().nouns();
    let path = if problem.is_closed() { "cycle" } else { "path" };
    match bound.kind {
        BoundKind::Trivial if *goal == Goal::Longest => format!("there are no more {cells}."),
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
            let is_rounded = bound.value + 1 < problem.cell_count();
            let parity = if is_rounded { ", and the colours rule out one that is just short of it" } else { "" };
            let reason = bound.reason.as_ref().map_or("", |reason| &reason.text);
            format!("no full tour exists{parity}. {reason}")
        }
        BoundKind::Corners => format!("a tour must turn at each {cell} where no two moves are in line."),
        BoundKind::Search => format!("a search has ruled that out (engine: {}).", bound.engine),
    }
}

//! Writes the JSON answers.

use std::io::{self, Write};

use serde::{Deserialize, Serialize, Serializer};

use crate::{
    answer::{
        BoundKind, Conflict, Duals, Explanation, Fact, Given, Outcome, Puzzle, Reason, ReasonKind, Record, Row, Split,
        Step, Tour, Verdict,
    },
    problem::{Cell, Layout, Name, Site},
    runtime::{Engine, Limit, SplitBy, plain_number},
};

pub(crate) const VERSION: u64 = 1;
/// JavaScript rounds greater numbers, so they are written as strings.
const MOST_EXACT: u64 = (1 << 53) - 1;

/// Streams cells, so that a huge tour is never held twice.
struct Cells<'a>(&'a Layout, &'a [Site]);

impl Serialize for Cells<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match *self.0 {
            // Huge tours are of squares, and a pair is much quicker to make than a name.
            Layout::Board { cols, .. } => {
                serializer.collect_seq(self.1.iter().map(|&site| (site / cols as Site, site % cols as Site)))
            }
            _ => serializer.collect_seq(self.1.iter().map(|&site| self.0.name(site))),
        }
    }
}

impl Serialize for Name<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match *self {
            Self::Cell(Cell::Square(row, col)) => (row, col).serialize(serializer),
            Self::Cell(Cell::Point(point)) => serializer.collect_seq(point.coordinates()),
            Self::Cell(Cell::Vertex(number)) if number as u64 <= MOST_EXACT => number.serialize(serializer),
            Self::Cell(Cell::Vertex(number)) => serializer.collect_str(&number),
            Self::Chess { .. } => serializer.collect_str(self),
            Self::Word(word) => match plain_number::<u64>(word).filter(|&number| number <= MOST_EXACT) {
                Some(number) => number.serialize(serializer),
                None => word.serialize(serializer),
            },
        }
    }
}

#[derive(Serialize)]
#[serde(tag = "status", rename_all = "lowercase")]
enum Status<'a> {
    Found {
        engine: Engine,
        cross_checked: bool,
        tour: Cells<'a>,
    },
    Impossible {
        engine: Engine,
        cross_checked: bool,
        reason: WrittenReason<'a>,
    },
    Unknown {
        limit: String,
    },
    Counted {
        count: &'a str,
        #[serde(flatten)]
        part: Option<&'a PartOfCount>,
        #[serde(flatten)]
        split: Option<WrittenSplit<'a>>,
    },
}

#[derive(Serialize)]
struct WrittenSplit<'a> {
    #[serde(flatten)]
    heading: Heading<'a>,
    counts: Vec<WrittenRow<'a>>,
}

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
enum Heading<'a> {
    By(&'a str),
    Each(String),
}

#[derive(Serialize)]
struct WrittenRow<'a> {
    #[serde(flatten)]
    key: WrittenKey<'a>,
    count: String,
}

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
enum WrittenKey<'a> {
    Value(serde_json::Value),
    Move([Name<'a>; 2]),
    Cell(Name<'a>),
}

impl<'a> WrittenSplit<'a> {
    fn of(Split { by, rows, layout }: &'a Split) -> Self {
        let name = |site| Some(layout.as_ref()?.name(site));
        let key = |row| {
            Some(match row {
                Row::Value(value) if i64::unsigned_abs(value) <= MOST_EXACT => WrittenKey::Value(value.into()),
                Row::Value(value) => WrittenKey::Value(value.to_string().into()),
                Row::Move((from, to)) => WrittenKey::Move([name(from)?, name(to)?]),
                Row::Cell(site) => WrittenKey::Cell(name(site)?),
            })
        };
        let counts =
            rows.iter().filter_map(|(row, tours)| Some(WrittenRow { key: key(*row)?, count: tours.to_string() }));
        let heading = match by {
            SplitBy::Sum(text) => Heading::By(text),
            SplitBy::Each(each) => Heading::Each(each.to_string()),
        };
        Self { heading, counts: counts.collect() }
    }
}

/// What the count of a shard has beside its number.
#[derive(Serialize, Deserialize)]
pub(crate) struct PartOfCount {
    /// As `I/N`.
    pub shard: String,
    pub fingerprint: String,
}

#[derive(Serialize)]
struct WrittenReason<'a> {
    kind: ReasonKind,
    cells: Cells<'a>,
    text: &'a str,
    /// Present, and false, only for an outside solver's claim.
    #[serde(skip_serializing_if = "Option::is_none")]
    verified: Option<bool>,
    #[serde(flatten)]
    weights: Option<WrittenWeights<'a>>,
    #[serde(flatten)]
    conflict: Option<WrittenConflict<'a>>,
}

impl<'a> WrittenReason<'a> {
    fn of(reason: &'a Reason) -> Self {
        Self {
            kind: reason.kind,
            cells: Cells(&reason.layout, &reason.sites),
            text: &reason.text,
            verified: reason.is_outside_claim.then_some(false),
            weights: WrittenWeights::of(reason),
            conflict: reason.conflict().map(WrittenConflict::of),
        }
    }
}

#[derive(Serialize)]
struct WrittenWeights<'a> {
    /// One for each of the reason's cells.
    weights: Vec<i32>,
    groups: Vec<WrittenGroup<'a>>,
}

#[derive(Serialize)]
struct WrittenGroup<'a> {
    weight: u32,
    cells: Cells<'a>,
}

impl<'a> WrittenWeights<'a> {
    fn of(Reason { kind, weights, layout, .. }: &'a Reason) -> Option<Self> {
        let groups = weights
            .groups
            .iter()
            .map(|group| WrittenGroup { weight: group.weight, cells: Cells(layout, &group.sites) });
        let weights = weights.cells.iter().map(|&(_, weight)| weight);
        (*kind == ReasonKind::Weights).then(|| Self { weights: weights.collect(), groups: groups.collect() })
    }
}

#[derive(Serialize)]
struct WrittenConflict<'a> {
    conflict: Vec<&'a str>,
    minimal: bool,
}

impl<'a> WrittenConflict<'a> {
    fn of(conflict: &'a Conflict) -> Self {
        Self { conflict: options(&conflict.givens), minimal: conflict.is_minimal }
    }
}

fn options(givens: &[Given]) -> Vec<&str> {
    givens.iter().map(Given::option).collect()
}

fn write_line(value: &impl Serialize, out: &mut impl Write) -> io::Result<()> {
    serde_json::to_writer(&mut *out, value)?;
    writeln!(out)
}

/// `size` says which of a range of sizes the line is for.
fn write_status(size: Option<&str>, status: Status, out: &mut impl Write) -> io::Result<()> {
    #[derive(Serialize)]
    struct Versioned<'a> {
        #[serde(skip_serializing_if = "Option::is_none")]
        size: Option<&'a str>,
        version: u64,
        #[serde(flatten)]
        status: Status<'a>,
    }
    write_line(&Versioned { size, version: VERSION, status }, out)
}

pub(crate) fn write_outcome(size: Option<&str>, outcome: &Outcome, out: &mut impl Write) -> io::Result<()> {
    let cross_checked = outcome.cross_check().has_agreed();
    let status = match outcome {
        Outcome::Found(tour) => {
            Status::Found { engine: tour.engine(), cross_checked, tour: Cells(&tour.layout, &tour.sites) }
        }
        Outcome::Impossible(reason) => {
            Status::Impossible { engine: reason.engine(), cross_checked, reason: WrittenReason::of(reason) }
        }
        Outcome::Unknown(stop) => return write_unknown(size, stop.limit, out),
    };
    write_status(size, status, out)
}

/// The answer of `best`. It is optimal unless a limit stopped the search.
pub(crate) fn write_record(
    size: Option<&str>,
    record: &Record,
    limit: Option<Limit>,
    out: &mut impl Write,
) -> io::Result<()> {
    #[derive(Serialize)]
    struct Written<'a> {
        #[serde(skip_serializing_if = "Option::is_none")]
        size: Option<&'a str>,
        version: u64,
        status: &'a str,
        #[serde(skip_serializing_if = "Option::is_none")]
        limit: Option<String>,
        goal: &'a str,
        sum: &'a str,
        value: i64,
        bound: i64,
        engine: Engine,
        tour: Cells<'a>,
        bound_kind: BoundKind,
        bound_engine: Engine,
        #[serde(skip_serializing_if = "Option::is_none")]
        bound_cells: Option<Cells<'a>>,
        #[serde(skip_serializing_if = "Option::is_none")]
        bound_weights: Option<&'a [u32]>,
        #[serde(skip_serializing_if = "Option::is_none")]
        bound_duals: Option<&'a Duals>,
        #[serde(skip_serializing_if = "Option::is_none")]
        reason: Option<WrittenReason<'a>>,
    }
    let Record { objective, tour, value, bound, .. } = record;
    let has_weights = bound.kind == BoundKind::Weights;
    let written = Written {
        size,
        version: VERSION,
        status: if limit.is_some() { "found" } else { "optimal" },
        limit: limit.map(|limit| limit.to_string()),
        goal: objective.goal.name(),
        sum: objective.goal.sum(),
        value: *value,
        bound: bound.value,
        engine: tour.engine(),
        tour: Cells(&tour.layout, &tour.sites),
        bound_kind: bound.kind,
        bound_engine: bound.engine,
        bound_cells: (has_weights || bound.kind == BoundKind::Cut).then_some(Cells(&tour.layout, &bound.sites)),
        bound_weights: has_weights.then_some(&bound.weights[..]),
        bound_duals: bound.duals.as_deref(),
        reason: bound.reason.as_deref().map(WrittenReason::of),
    };
    write_line(&written, out)
}

pub(crate) fn write_unknown(size: Option<&str>, limit: Limit, out: &mut impl Write) -> io::Result<()> {
    write_status(size, Status::Unknown { limit: limit.to_string() }, out)
}

/// The count is a string, because many readers round large numbers.
pub(crate) fn write_count(
    size: Option<&str>,
    count: &str,
    (part, split): (Option<&PartOfCount>, Option<&Split>),
    out: &mut impl Write,
) -> io::Result<()> {
    write_status(size, Status::Counted { count, part, split: split.map(WrittenSplit::of) }, out)
}

/// One line of `list` or `sample`.
pub(crate) fn write_listed(index: usize, tour: &Tour, out: &mut impl Write) -> io::Result<()> {
    #[derive(Serialize)]
    struct Listed<'a> {
        index: usize,
        tour: Cells<'a>,
        #[serde(skip_serializing_if = "Option::is_none")]
        same_as: Option<Option<usize>>,
        #[serde(skip_serializing_if = "Option::is_none")]
        symmetric: Option<bool>,
        #[serde(skip_serializing_if = "Option::is_none")]
        uniform: Option<bool>,
    }
    let (same_as, symmetric) = tour.marks.map(|marks| (marks.same_as, marks.is_symmetric)).unzip();
    write_line(
        &Listed { index, tour: Cells(&tour.layout, &tour.sites), same_as, symmetric, uniform: tour.is_uniform },
        out,
    )
}

/// One line of `generate`. The grid is empty if the puzzle has none.
pub(crate) fn write_puzzle(index: usize, puzzle: &Puzzle, grid: &str, out: &mut impl Write) -> io::Result<()> {
    #[derive(Serialize)]
    struct Made<'a> {
        index: usize,
        difficulty: String,
        clues: Vec<(Name<'a>, usize)>,
        waypoints: bool,
        #[serde(skip_serializing_if = "Vec::is_empty")]
        walls: Vec<[Name<'a>; 2]>,
        #[serde(skip_serializing_if = "Vec::is_empty")]
        links: Vec<[Name<'a>; 2]>,
        #[serde(skip_serializing_if = "str::is_empty")]
        grid: &'a str,
        tour: Cells<'a>,
    }
    let Puzzle { problem, solution: Tour { layout, sites, .. }, difficulty, .. } = puzzle;
    let clues = problem.numbers().into_iter().map(|(site, number)| (layout.name(site), number)).collect();
    let (difficulty, waypoints) = (difficulty.to_string(), !problem.waypoints().is_empty());
    let pair = |(a, b)| [layout.name(a), layout.name(b)];
    let walls = problem.geometry().walls().iter().copied().map(pair).collect();
    let links = super::puzzle::links(problem).map(pair).collect();
    write_line(&Made { index, difficulty, clues, waypoints, walls, links, grid, tour: Cells(layout, sites) }, out)
}

#[derive(Serialize)]
struct WrittenStep<'a> {
    #[serde(flatten)]
    fact: WrittenFact<'a>,
    rule: String,
    text: &'a str,
    grounds: Cells<'a>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum WrittenFact<'a> {
    Number { cell: Name<'a>, number: usize },
    Move { r#move: [Name<'a>; 2], drawn: bool },
}

impl<'a> WrittenStep<'a> {
    fn of(Step { layout, fact, technique, text, grounds, .. }: &'a Step) -> Self {
        let fact = match fact.map(|site| layout.name(site)) {
            Fact::Number(cell, number) => WrittenFact::Number { cell, number },
            Fact::Drawn(a, b) => WrittenFact::Move { r#move: [a, b], drawn: true },
            Fact::RuledOut(a, b) => WrittenFact::Move { r#move: [a, b], drawn: false },
        };
        Self { fact, rule: technique.to_string(), text, grounds: Cells(layout, grounds) }
    }
}

/// The answer of `explain`.
pub(crate) fn write_explanation(explanation: &Explanation, out: &mut impl Write) -> io::Result<()> {
    #[derive(Serialize)]
    struct Written<'a> {
        version: u64,
        status: &'a str,
        #[serde(skip_serializing_if = "Option::is_none")]
        safe: Option<Cells<'a>>,
        #[serde(flatten)]
        verdict: WrittenVerdict<'a>,
    }
    #[derive(Serialize)]
    #[serde(untagged)]
    enum WrittenVerdict<'a> {
        Unique {
            difficulty: String,
            steps: Vec<WrittenStep<'a>>,
            #[serde(skip_serializing_if = "Option::is_none")]
            spare: Option<Vec<&'a str>>,
            #[serde(skip_serializing_if = "Option::is_none")]
            tour: Option<Cells<'a>>,
        },
        Many {
            tours: [Cells<'a>; 2],
        },
        Impossible {
            #[serde(flatten)]
            conflict: WrittenConflict<'a>,
            suspects: Vec<&'a str>,
            text: String,
        },
    }
    let Explanation { layout, verdict, game } = explanation;
    let written = match verdict {
        Verdict::Unique(way) => WrittenVerdict::Unique {
            difficulty: way.difficulty.to_string(),
            steps: way.steps.iter().map(WrittenStep::of).collect(),
            spare: way.spare.as_deref().map(options),
            tour: (!way.is_limited).then_some(Cells(layout, &way.solution.sites)),
        },
        Verdict::Many(tours) => WrittenVerdict::Many { tours: tours.each_ref().map(|tour| Cells(layout, &tour.sites)) },
        Verdict::Impossible(conflict, _) => WrittenVerdict::Impossible {
            conflict: WrittenConflict::of(conflict),
            suspects: options(&conflict.suspects),
            text: conflict.to_string(),
        },
    };
    let safe = game.as_ref().map(|game| Cells(layout, &game.safe));
    write_line(&Written { version: VERSION, status: verdict.status(), safe, verdict: written }, out)
}

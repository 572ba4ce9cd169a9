//! The options for making puzzles.

use std::{num::NonZeroUsize, path::PathBuf};

use clap::Args;
use knightsat::{Difficulty, Format, Paper, Symmetry};

use super::{Problem, Run, Threads, values::named};

#[derive(Args)]
#[command(mut_arg("waypoints", |arg| arg.help("Make Zip puzzles, whose numbers give only an order")))]
pub(crate) struct Generate {
    /// easy, medium or hard: what a person must do to solve it
    #[arg(long, value_name = "LEVEL", default_value = "medium")]
    pub difficulty: Difficulty,
    /// half, quarter, left-right, top-bottom or diagonal: the symmetry of the cells with clues
    #[arg(long, value_name = "KIND")]
    pub pattern: Option<Symmetry>,
    /// Make this many different puzzles
    #[arg(long, value_name = "N", default_value = "1")]
    pub limit: NonZeroUsize,
    /// Make other puzzles; the same seed gives the same ones
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub seed: u64,
    /// Write the solutions: as csv, json or svg by the extension, or else as text
    #[arg(long, value_name = "FILE")]
    pub key: Option<PathBuf>,
    #[command(flatten)]
    pub threads: Threads,
    #[command(flatten)]
    pub problem: Problem,
    #[command(flatten)]
    pub run: Run,
    /// [default: csv, json or svg by the extension of -o, or else text]
    #[arg(long, value_parser = named([("text", Format::Text), ("csv", Format::Csv), ("json", Format::Json), ("svg", Format::Svg)]))]
    pub format: Option<Format>,
    #[command(flatten)]
    pub sheet: Sheet,
}

#[derive(Args)]
#[command(next_help_heading = "Worksheets")]
pub(crate) struct Sheet {
    /// a4 (default) or letter
    #[arg(long, value_name = "SIZE")]
    pub paper: Option<Paper>,
    /// The heading of each page
    #[arg(long, value_name = "TEXT")]
    pub title: Option<String>,
    /// Name the files and ranks beside the board
    #[arg(long)]
    pub labels: bool,
    /// Leave out the title and the rule
    #[arg(long)]
    pub no_caption: bool,
}

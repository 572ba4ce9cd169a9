//! The options for limits and output.

use std::{path::PathBuf, time::Duration};

use clap::Args;
use knightsat::{Format, Options};

use super::values::named;

#[derive(Args)]
#[command(next_help_heading = "Limits and output")]
pub(crate) struct Run {
    /// Give up after this many seconds
    #[arg(long, value_name = "SECONDS", value_parser = Options::parse_seconds, allow_negative_numbers = true)]
    pub time_limit: Option<Duration>,
    /// Give up rather than use more memory, such as 200M or 4G [default: 3/4 of what is available]
    #[arg(long, value_name = "SIZE", value_parser = Options::parse_memory)]
    pub memory_limit: Option<u64>,
    /// Write the result to a file, whole or not at all
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,
    /// Print sizes and times on standard error
    #[arg(long)]
    pub stats: bool,
}

const FORMATS: [(&str, Format); 8] = [
    ("text", Format::Text),
    ("matrix", Format::Matrix),
    ("moves", Format::Moves),
    ("chess", Format::Chess),
    ("csv", Format::Csv),
    ("json", Format::Json),
    ("svg", Format::Svg),
    ("none", Format::None),
];

#[derive(Args)]
pub(crate) struct Style {
    /// [default: csv, json or svg by the extension of -o, or else text]
    #[arg(long, value_parser = named(FORMATS))]
    pub format: Option<Format>,
    #[command(flatten)]
    pub numbering: Numbering,
    #[command(flatten)]
    pub picture: Picture,
}

#[derive(Args)]
pub(crate) struct Numbering {
    /// The number of the first step [default: 1 for a grid, clues or magic sums, or else 0]
    #[arg(long, value_name = "0|1", value_parser = clap::value_parser!(u8).range(..=1))]
    pub first_step: Option<u8>,
}

const STYLES: [(&str, knightsat::Style); 3] =
    [("line", knightsat::Style::Line), ("numbers", knightsat::Style::Numbers), ("both", knightsat::Style::Both)];

#[derive(Args)]
#[command(next_help_heading = "Pictures")]
pub(crate) struct Picture {
    /// How a tour is shown [default: both, or line where cells are too small for numbers]
    #[arg(long, value_parser = named(STYLES))]
    pub style: Option<knightsat::Style>,
    /// Name the files and ranks beside the board
    #[arg(long)]
    pub labels: bool,
    /// Leave out the title and the caption
    #[arg(long)]
    pub no_caption: bool,
    /// Play the tour when the picture is opened in a browser
    #[arg(long)]
    pub animate: bool,
}

//! The command line as it is typed.

use std::{path::PathBuf, time::Duration};

use clap::{
    Args, Parser, Subcommand, ValueEnum,
    builder::{PossibleValuesParser, TypedValueParser},
};
use knightsat::{AtMostOne, Encoding, Engine, Format, Input, Piece, ProofFormat, Shape};

const RULES: &str = "Rules";

const EXAMPLES: &str = "\
Examples:
  knightsat solve 8x8                          a knight's tour of the chessboard
  knightsat solve 4x4                          why there is none
  knightsat solve 100x100 --closed -o t.svg    a large closed tour, as a picture
  knightsat solve puzzle.txt --piece king      a Hidato puzzle
  knightsat count 6x6 --closed                 the exact number of tours

Exit codes: 0 answered, 1 answer rejected, 2 bad input, 3 gave up at a limit, 4 internal fault";

/// Finds, counts and disproves knight's tours and their relatives, with evidence that anyone can check
#[derive(Parser)]
#[command(name = "knightsat", version, after_help = EXAMPLES)]
pub(super) struct Cli {
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Subcommand)]
pub(super) enum Command {
    /// Find one tour, or show that none exists
    #[command(
        after_help = "Examples:\n  knightsat solve 8x8 --start d4 --closed\n  knightsat solve 3x6 --proof proof\n  knightsat solve 20x20 --piece 2,3 --format json"
    )]
    Solve(Solve),
    /// Print the exact number of tours
    #[command(
        after_help = "Examples:\n  knightsat count 6x8 --closed\n  knightsat count 4x5 --start 0,0 --end 3,4 --up-to-symmetry"
    )]
    Count(Count),
    /// Stream the tours
    #[command(
        after_help = "Examples:\n  knightsat list 8x8 --closed --limit 10\n  knightsat list 3x4 --mark-symmetry -o sheet.svg"
    )]
    List(List),
    /// Write a DIMACS CNF whose models are the tours
    #[command(
        after_help = "Examples:\n  knightsat encode 6x6 -o problem.cnf\n  knightsat encode 20x20 --closed --encoding edge -o problem.cnf"
    )]
    Encode(Encode),
    /// Turn any SAT solver's answer to that CNF into a checked tour
    #[command(after_help = "Example:\n  cadical problem.cnf | knightsat decode 6x6 -")]
    Decode(Decode),
    /// Check a tour or a certificate of impossibility
    #[command(after_help = "Example:\n  knightsat solve 4x4 --format json | knightsat verify 4x4 -")]
    Verify(Verify),
    /// Answer a contest input on standard input: a number of cases, then ROWS COLS for each
    #[command(after_help = "Example:\n  echo 2 3 4 3 5 | knightsat judge knight")]
    Judge(Judge),
    /// Print shell completions
    Completions { shell: clap_complete::Shell },
}

#[derive(Args)]
#[command(next_help_heading = "The problem")]
pub(super) struct Problem {
    /// A size such as 8x8 or 4x4x4, or a file with a model, a grid or a graph (- for standard input)
    #[arg(help_heading = None)]
    pub problem: PathBuf,
    /// The last cell is one move from the first
    #[arg(long, overrides_with = "open")]
    pub closed: bool,
    /// The tour need not close, whatever the file says
    #[arg(long)]
    pub open: bool,
    /// The first cell: ROW,COL from 0,0 at the top left, a chess square, or a vertex
    #[arg(long, value_name = "CELL", allow_hyphen_values = true)]
    pub start: Option<String>,
    /// The last cell
    #[arg(long, value_name = "CELL", allow_hyphen_values = true)]
    pub end: Option<String>,
    /// Remove a cell; repeatable
    #[arg(long, value_name = "CELL", allow_hyphen_values = true)]
    pub hole: Vec<String>,
    /// knight (default), king, wazir, camel, zebra, giraffe, pylons, a leap A,B, or a sum such as 0,3+2,2
    #[arg(long)]
    pub piece: Option<Piece>,
    /// flat (default), cylinder, moebius, torus, klein, or hex for hexagons
    #[arg(long)]
    pub shape: Option<Shape>,
    /// This cell is the Nth, from 1; repeatable
    #[arg(long, value_name = "CELL=N", help_heading = RULES)]
    pub clue: Vec<String>,
    /// The first cells as played so far, such as 'a1 b3 d4'
    #[arg(long, value_name = "CELLS", help_heading = RULES)]
    pub begin: Option<String>,
    /// The tour uses this move; repeatable
    #[arg(long, value_name = "A-B", help_heading = RULES)]
    pub link: Vec<String>,
    /// The tour does not use this move; repeatable
    #[arg(long, value_name = "A-B", help_heading = RULES)]
    pub wall: Vec<String>,
    /// A waypoint; repeat it for cells that come in this order
    #[arg(long, value_name = "CELL", help_heading = RULES)]
    pub via: Vec<String>,
    /// A grid's numbers give only an order, from the start to the end (Zip)
    #[arg(long, conflicts_with = "via", help_heading = RULES)]
    pub waypoints: bool,
    /// half, quarter, left-right, top-bottom or diagonal: it maps the tour's moves to themselves
    #[arg(long, value_name = "KIND", help_heading = RULES)]
    pub symmetry: Option<String>,
    /// rows, columns, both or diagonals: these lines of the order matrix have equal sums
    #[arg(long, value_name = "LINES", help_heading = RULES)]
    pub magic: Option<String>,
    /// No two moves cross
    #[arg(long, help_heading = RULES)]
    pub uncrossed: bool,
    /// The file's format, if in doubt: grid, edges, arcs, matrix, graph6, dot, dimacs, tsplib or model
    #[arg(long, value_name = "FORMAT")]
    pub input: Option<Input>,
    /// The mark of a grid's free cells; its other marks are then holes
    #[arg(long, value_name = "MARK", allow_negative_numbers = true)]
    pub free: Option<String>,
    /// The mark of a grid's holes; with --free, any other mark is an error
    #[arg(long, value_name = "MARK", allow_negative_numbers = true)]
    pub hole_mark: Option<String>,
}

#[derive(Args)]
#[command(next_help_heading = "Limits and output")]
pub(super) struct Run {
    /// Give up after this many seconds
    #[arg(long, value_name = "SECONDS", value_parser = seconds, allow_negative_numbers = true)]
    pub time_limit: Option<Duration>,
    /// Give up rather than use more memory, such as 200M or 4G [default: 3/4 of what is available]
    #[arg(long, value_name = "SIZE", value_parser = memory)]
    pub memory_limit: Option<u64>,
    /// Write the result to a file, whole or not at all
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,
    /// Print sizes and times on standard error
    #[arg(long)]
    pub stats: bool,
}

const FORMATS: [(&str, Format); 6] = [
    ("text", Format::Text),
    ("matrix", Format::Matrix),
    ("moves", Format::Moves),
    ("json", Format::Json),
    ("svg", Format::Svg),
    ("none", Format::None),
];

#[derive(Args)]
pub(super) struct Style {
    /// [default: json or svg by the extension of -o, or else text]
    #[arg(long, value_parser = named(FORMATS))]
    pub format: Option<Format>,
    /// The number of the first step [default: 1 for a grid, clues or magic sums, or else 0]
    #[arg(long, value_name = "0|1", value_parser = clap::value_parser!(u8).range(..=1))]
    pub first_step: Option<u8>,
}

#[derive(Args)]
pub(super) struct Cnf {
    /// The CNF has a variable for each cell and step, or for each move
    #[arg(long, value_parser = named([("step", Encoding::Step), ("edge", Encoding::Edge)]))]
    pub encoding: Option<Encoding>,
    /// The at-most-one clauses of the step encoding [default: product]
    #[arg(long, value_parser = named([("pairwise", AtMostOne::Pairwise), ("sequential", AtMostOne::Sequential), ("product", AtMostOne::Product)]))]
    pub amo: Option<AtMostOne>,
}

#[derive(Args)]
pub(super) struct Solve {
    /// A named engine runs alone, with no shortcut before it
    #[arg(long, default_value = "auto", value_parser = engines(&[]))]
    pub engine: Engine,
    #[command(flatten)]
    pub cnf: Cnf,
    /// Solve by SAT with a program that takes a DIMACS path and answers in competition format
    #[arg(long, value_name = "COMMAND")]
    pub solver: Option<String>,
    /// Also decide by backtracking, and exit 4 if that disagrees
    #[arg(long)]
    pub cross_check: bool,
    /// If there is no tour, write a formula and a checked proof that refutes it
    #[arg(long, value_name = "DIR")]
    pub proof: Option<PathBuf>,
    /// A CNF with DRAT and LRAT proofs, or OPB for VeriPB [default: drat, and pb if that gives up]
    #[arg(long, value_name = "FORMAT", requires = "proof", value_parser = named([("drat", ProofFormat::Drat), ("pb", ProofFormat::Pb)]))]
    pub proof_format: Option<ProofFormat>,
    /// Find another tour; the same seed gives the same tour
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub seed: u64,
    /// Exit 10 for a tour and 20 for impossible
    #[arg(long)]
    pub sat_exit: bool,
    #[command(flatten)]
    pub problem: Problem,
    #[command(flatten)]
    pub run: Run,
    #[command(flatten)]
    pub style: Style,
}

#[derive(Args)]
pub(super) struct Convention {
    /// Take both directions of a tour where the problem allows both
    #[arg(long)]
    pub directed: bool,
    /// Take one tour of each class under rotation, reflection and reversal
    #[arg(long)]
    pub up_to_symmetry: bool,
}

#[derive(Args)]
pub(super) struct Count {
    /// A named engine counts alone
    #[arg(long, default_value = "auto", value_parser = engines(&[Engine::Greedy, Engine::Reason, Engine::Merge, Engine::Tiles]))]
    pub engine: Engine,
    #[command(flatten)]
    pub convention: Convention,
    /// Count again with another engine
    #[arg(long)]
    pub cross_check: bool,
    /// [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    pub threads: Option<u16>,
    #[command(flatten)]
    pub problem: Problem,
    #[command(flatten)]
    pub run: Run,
    /// [default: json by the extension of -o, or else text]
    #[arg(long, value_parser = named([("text", Format::Text), ("json", Format::Json)]))]
    pub format: Option<Format>,
}

#[derive(Args)]
pub(super) struct List {
    /// A named engine lists alone
    #[arg(long, default_value = "auto", value_parser = engines(&[Engine::Greedy, Engine::Reason, Engine::Merge, Engine::Tiles, Engine::Sweep]))]
    pub engine: Engine,
    #[command(flatten)]
    pub convention: Convention,
    /// Stop after this many tours
    #[arg(long, value_name = "N")]
    pub limit: Option<usize>,
    /// Mark a tour that is an image of an earlier one, and a tour that is its own image
    #[arg(long)]
    pub mark_symmetry: bool,
    /// List in another order
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub seed: u64,
    #[command(flatten)]
    pub problem: Problem,
    #[command(flatten)]
    pub run: Run,
    #[command(flatten)]
    pub style: Style,
}

#[derive(Args)]
pub(super) struct Encode {
    #[command(flatten)]
    pub cnf: Cnf,
    #[command(flatten)]
    pub problem: Problem,
    #[command(flatten)]
    pub run: Run,
}

#[derive(Args)]
pub(super) struct Decode {
    /// Exit 10 for a tour and 20 for the claim that there is none
    #[arg(long)]
    pub sat_exit: bool,
    #[command(flatten)]
    pub encode: Encode,
    #[command(flatten)]
    pub style: Style,
    /// The solver's output or MiniSat's result file (- for standard input)
    #[arg(help_heading = None)]
    pub answer: PathBuf,
}

#[derive(Args)]
pub(super) struct Verify {
    #[command(flatten)]
    pub cnf: Cnf,
    #[command(flatten)]
    pub problem: Problem,
    #[command(flatten)]
    pub run: Run,
    /// A JSON answer, an order matrix, a move list, a TSPLIB tour, a proof folder or FILE.lrat (- for standard input)
    #[arg(help_heading = None)]
    pub answer: PathBuf,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub(super) enum Contest {
    /// Possible or Impossible, for a knight's tour from 0,0
    Knight,
    /// Code Jam 2019's Pylons, with the tours
    Pylons,
}

#[derive(Args)]
pub(super) struct Judge {
    pub contest: Contest,
    #[command(flatten)]
    pub run: Run,
}

/// Parses a library enum by name, which keeps clap's traits out of the public API.
fn named<T: Copy + Send + Sync + 'static>(
    values: impl IntoIterator<Item = (&'static str, T)>,
) -> impl TypedValueParser<Value = T> {
    let values = Vec::from_iter(values);
    let names = PossibleValuesParser::new(values.iter().map(|value| value.0));
    names.try_map(move |name| values.iter().find(|known| known.0 == name).map(|known| known.1).ok_or("unknown name"))
}

fn engines(except: &[Engine]) -> impl TypedValueParser<Value = Engine> + use<> {
    let offered = Engine::ALL.iter().filter(|engine| !except.contains(engine));
    named(offered.map(|&engine| (engine.name(), engine)).collect::<Vec<_>>())
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.strip_suffix('s').unwrap_or(text).parse().ok();
    seconds
        .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok())
        .ok_or("expected a number of seconds, such as 10 or 0.5")
}

fn memory(text: &str) -> Result<u64, &'static str> {
    let text = text.to_uppercase();
    let (number, unit) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
    let unit = unit.strip_suffix("IB").or_else(|| unit.strip_suffix('B')).unwrap_or(unit);
    let power = ["", "K", "M", "G", "T"].iter().position(|&known| known == unit);
    let bytes = number.trim().parse::<f64>().ok().zip(power).map(|(number, power)| number * 1024f64.powi(power as i32));
    bytes.filter(|&bytes| bytes >= 1.0).map(|bytes| bytes as u64).ok_or("expected a size, such as 200M or 4G")
}

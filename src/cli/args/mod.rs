//! The command line as it is typed.

mod generate;
mod output;
mod problem;
mod values;

use std::path::PathBuf;

use clap::{Args, Parser, Subcommand, ValueEnum};
pub(super) use generate::{Generate, Sheet};
use knightsat::{AtMostOne, Encoding, Engine, Format, Goal, ProofFormat, Shard};
pub(super) use output::{Numbering, Picture, Run, Style};
pub(super) use problem::Problem;
use values::{engines, named};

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
        after_help = "Examples:\n  knightsat count 6x8 --closed\n  knightsat count 4x5 --start 0,0 --end 3,4 --up-to-symmetry\n  knightsat count 5x5..30 --closed\n  knightsat count 7x8 --shard 3/16 -o part3.json"
    )]
    Count(Count),
    /// Add up the shards of a count, and check that each is there once
    #[command(
        after_help = "Example:\n  seq 4 | parallel knightsat count 7x7 --shard {}/4 --format json | knightsat sum -"
    )]
    Sum(Sum),
    /// Stream the tours
    #[command(
        after_help = "Examples:\n  knightsat list 8x8 --closed --limit 10\n  knightsat list 3x4 --mark-symmetry -o sheet.svg"
    )]
    List(List),
    /// Draw tours at random
    #[command(
        after_help = "Examples:\n  knightsat sample 6x6 --closed --limit 10 --seed 1\n  knightsat sample 30x30 --piece wazir -o maze.svg"
    )]
    Sample(Sample),
    /// Make puzzles that have exactly one solution
    #[command(
        after_help = "Examples:\n  knightsat generate 8x8 --piece king --difficulty hard\n  knightsat generate 6x6 --piece wazir --waypoints --limit 6 -o zip.svg --key key.svg"
    )]
    Generate(Generate),
    /// Find the longest path or cycle, or the tour with the fewest turns or crossings
    #[command(
        after_help = "Examples:\n  knightsat best 4x4 --goal longest\n  knightsat best 7x7 --goal longest --uncrossed -o path.svg\n  knightsat best 8x8 --closed --goal turns --time-limit 10"
    )]
    Best(Best),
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
    /// Draw a blank problem, or a stored tour or reason
    #[command(
        after_help = "Examples:\n  knightsat draw puzzle.txt --piece king -o puzzle.svg\n  knightsat draw 8x8 tour.txt --style line --labels -o tour.svg"
    )]
    Draw(Draw),
    /// Answer a contest input on standard input: a number of cases, then ROWS COLS for each
    #[command(after_help = "Example:\n  echo 2 3 4 3 5 | knightsat judge knight")]
    Judge(Judge),
    /// Print shell completions
    Completions { shell: clap_complete::Shell },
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
pub(crate) struct Threads {
    /// The answer is the same for any number [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    pub threads: Option<u16>,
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
    #[command(flatten)]
    pub threads: Threads,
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
    #[arg(long, default_value = "auto", value_parser = engines(&[Engine::Greedy, Engine::Reason, Engine::Merge, Engine::Tiles, Engine::Reroute, Engine::Mix]))]
    pub engine: Engine,
    #[command(flatten)]
    pub convention: Convention,
    /// Count again with another engine
    #[arg(long)]
    pub cross_check: bool,
    /// Count only the Ith of N parts, which add up to the whole
    #[arg(long, value_name = "I/N")]
    pub shard: Option<Shard>,
    #[command(flatten)]
    pub threads: Threads,
    #[command(flatten)]
    pub problem: Problem,
    #[command(flatten)]
    pub run: Run,
    /// [default: json by the extension of -o, or else text]
    #[arg(long, value_parser = named([("text", Format::Text), ("json", Format::Json)]))]
    pub format: Option<Format>,
}

#[derive(Args)]
pub(super) struct Sum {
    /// What `count --shard` wrote as JSON (- for standard input)
    #[arg(required = true)]
    pub parts: Vec<PathBuf>,
}

#[derive(Args)]
pub(super) struct List {
    /// A named engine lists alone
    #[arg(long, default_value = "auto", value_parser = engines(&[Engine::Greedy, Engine::Reason, Engine::Merge, Engine::Tiles, Engine::Sweep, Engine::Reroute, Engine::Mix]))]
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
pub(super) struct Sample {
    /// sweep is exactly uniform whatever that takes, and mix is quick
    #[arg(long, default_value = "auto", value_parser = named([("auto", Engine::Auto), ("sweep", Engine::Sweep), ("mix", Engine::Mix)]))]
    pub engine: Engine,
    /// Draw this many tours; one may come twice
    #[arg(long, value_name = "N", default_value_t = 1)]
    pub limit: usize,
    /// Draw other tours; the same seed gives the same ones
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub seed: u64,
    #[command(flatten)]
    pub threads: Threads,
    #[command(flatten)]
    pub problem: Problem,
    #[command(flatten)]
    pub run: Run,
    #[command(flatten)]
    pub style: Style,
}

#[derive(Args)]
pub(super) struct Best {
    /// The most cells on one path or cycle, or a full tour with the fewest turns or crossings
    #[arg(long, default_value = "longest", value_parser = named([("longest", Goal::Longest), ("turns", Goal::Turns), ("crossings", Goal::Crossings)]))]
    pub goal: Goal,
    /// A named engine searches alone
    #[arg(long, default_value = "auto", value_parser = named([("auto", Engine::Auto), ("sweep", Engine::Sweep), ("backtrack", Engine::Backtrack)]))]
    pub engine: Engine,
    /// Search another way; the same seed gives the same optimal tour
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

#[derive(Args)]
pub(super) struct Draw {
    #[command(flatten)]
    pub problem: Problem,
    #[command(flatten)]
    pub run: Run,
    #[command(flatten)]
    pub numbering: Numbering,
    #[command(flatten)]
    pub picture: Picture,
    /// Tours or a reason, in any form that verify reads (- for standard input) [default: the blank problem]
    #[arg(help_heading = None)]
    pub answer: Option<PathBuf>,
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

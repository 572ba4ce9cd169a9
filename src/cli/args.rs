//! The command line as it is typed. The options of each command come from the library's table of keywords.

use std::{ffi::OsStr, path::PathBuf};

use clap::{
    Arg, ArgAction, ArgMatches, Command,
    builder::{PossibleValue, StringValueParser, TypedValueParser},
    value_parser,
};
use knightsat::keywords::{Keyword, Kind, Task, Value};

const EXAMPLES: &str = "\
Examples:
  knightsat solve 8x8                          a knight's tour of the chessboard
  knightsat solve 4x4                          why there is none
  knightsat solve 100x100 --closed -o t.svg    a large closed tour, as a picture
  knightsat solve puzzle.txt --piece king      a Hidato puzzle
  knightsat count 6x6 --closed                 the exact number of tours
  knightsat best 8x8 --closed --goal turns     the tour with the fewest turns
  knightsat generate 7x7 --piece king          a new Hidato
  knightsat explain puzzle.txt --piece king    a puzzle's solution, step by step

Exit codes: 0 answered, 1 answer rejected, 2 bad input, 3 gave up at a limit, 4 internal fault";

pub(super) fn program() -> Command {
    let path = |name: &'static str, help| Arg::new(name).required(true).value_parser(value_parser!(PathBuf)).help(help);
    let of_a_problem = |task: Task, about, examples| {
        let help = match task {
            Task::Solve | Task::Count | Task::Best => {
                "A size such as 8x8 or 4x4x4, sizes such as 6x5..40, or a file with a model, a grid or a graph (- for standard input)"
            }
            _ => "A size such as 8x8 or 4x4x4, or a file with a model, a grid or a graph (- for standard input)",
        };
        command(&task.to_string(), about, examples).arg(path("PROBLEM", help)).args(options(task))
    };
    let contests = [
        PossibleValue::new("knight").help("Possible or Impossible, for a knight's tour from 0,0"),
        PossibleValue::new("pylons").help("Code Jam 2019's Pylons, with the tours"),
    ];
    let commands = [
        of_a_problem(Task::Solve, "Find one tour, or show that none exists", &[
            "knightsat solve 8x8 --start d4 --closed", "knightsat solve 3x6 --proof proof", "knightsat solve 8x8 --require 'straight(*) = 0'", "knightsat solve 20x20 --piece 2,3 --format json"]),
        of_a_problem(Task::Count, "Print the exact number of tours", &[
            "knightsat count 6x8 --closed", "knightsat count 4x5 --start 0,0 --end 3,4 --up-to-symmetry", "knightsat count 5x5..30 --closed", "knightsat count 7x8 --shard 3/16 -o part3.json",
            "knightsat count 2..8 --piece wazir --closed --optional '*'", "knightsat count 6x6 --closed --by 'turn(*)'", "knightsat count 6x6 --closed --each move -o heat.svg"]),
        command("sum", "Add up the shards of a count, and check that each is there once", &["seq 4 | parallel knightsat count 7x7 --shard {}/4 --format json | knightsat sum -"])
            .arg(path("PARTS", "What `count --shard` wrote as JSON (- for standard input)").num_args(1..)),
        of_a_problem(Task::List, "Stream the tours", &["knightsat list 8x8 --closed --limit 10", "knightsat list 3x4 --mark-symmetry -o sheet.svg"]),
        of_a_problem(Task::Sample, "Draw tours at random", &["knightsat sample 6x6 --closed --limit 10 --seed 1", "knightsat sample 30x30 --piece wazir -o maze.svg"]),
        of_a_problem(Task::Generate, "Make puzzles that have exactly one solution", &[
            "knightsat generate 8x8 --piece king --difficulty hard", "knightsat generate 6x6 --piece wazir --waypoints --limit 6 -o zip.svg --key key.svg"]),
        of_a_problem(Task::Explain, "Say whether a puzzle has one solution, and walk through it or show what is wrong", &[
            "knightsat explain puzzle.txt --piece king", "knightsat explain zip.txt --piece wazir --waypoints --limit 5 -o step.svg", "knightsat explain 5x5 --begin 'a1 b3 a5'"]),
        of_a_problem(Task::Best, "Find the longest path, or the tour with the least or the most of a sum, and bound the rest", &[
            "knightsat best 4x4 --goal longest", "knightsat best 7x7 --goal longest --uncrossed -o path.svg", "knightsat best 8x8 --closed --goal turns --proof proof",
            "knightsat best 8x8 --closed --maximise 'right(*)'", "knightsat best 4x3..8"]),
        of_a_problem(Task::Encode, "Write a DIMACS CNF whose models are the tours", &["knightsat encode 6x6 -o problem.cnf", "knightsat encode 20x20 --closed --encoding edge -o problem.cnf"]),
        of_a_problem(Task::Decode, "Turn any SAT solver's answer to that CNF into a checked tour", &["cadical problem.cnf | knightsat decode 6x6 -"])
            .arg(path("ANSWER", "The solver's output or MiniSat's result file (- for standard input)")),
        of_a_problem(Task::Verify, "Check a tour or a certificate of impossibility", &["knightsat solve 4x4 --format json | knightsat verify 4x4 -"])
            .arg(path("ANSWER", "A JSON answer, an order matrix, a move list, a TSPLIB tour, a proof folder or FILE.lrat (- for standard input)")),
        of_a_problem(Task::Draw, "Draw a blank problem, a worksheet of puzzles, or a stored tour or reason", &["knightsat draw puzzles.txt --piece king --title Hidato -o book.pdf --key key.pdf", "knightsat draw puzzle.txt --piece king -o puzzle.svg", "knightsat draw 8x8 tour.txt --style line --labels -o tour.svg"])
            .arg(path("ANSWER", "Tours or a reason, in any form that verify reads (- for standard input)").required(false)),
        of_a_problem(Task::Show, "Print the problem as it was understood, as a model that holds all of it", &["knightsat show puzzle.txt --piece king --link a1-b2 -o puzzle.toml"]),
        command("judge", "Answer a contest input on standard input: a number of cases, then ROWS COLS for each", &["echo 2 3 4 3 5 | knightsat judge knight"])
            .arg(Arg::new("CONTEST").required(true).value_parser(contests))
            .args(options(Task::Judge)),
        Command::new("completions").about("Print shell completions").arg(Arg::new("SHELL").required(true).value_parser(value_parser!(clap_complete::Shell))),
    ];
    Command::new("knightsat")
        .version(env!("CARGO_PKG_VERSION"))
        .about("Finds, counts and disproves knight's tours and their relatives, with evidence that anyone can check")
        .after_help(EXAMPLES)
        .subcommand_required(true)
        .arg_required_else_help(true)
        .subcommands(commands)
}

fn command(name: &str, about: &'static str, examples: &[&str]) -> Command {
    Command::new(name.to_owned()).about(about).after_help(format!("Examples:\n  {}", examples.join("\n  ")))
}

/// clap has the heading "Options" already, for `--help`.
fn options(task: Task) -> impl Iterator<Item = Arg> {
    Keyword::all(Some(task))
        .into_iter()
        .map(|(heading, keyword)| option(keyword).help_heading(Some(heading).filter(|&heading| heading != "Options")))
}

fn option(keyword: &Keyword) -> Arg {
    let option = Arg::new(keyword.name).long(keyword.name).visible_aliases(keyword.alias).help(keyword.help);
    let option = match keyword.name {
        "output" => option.short('o'),
        // The last one wins, so that a script can add either to a command that has the other.
        "closed" => option.overrides_with("open"),
        _ if keyword.is_repeated => option.action(ArgAction::Append).help(format!("{}; repeatable", keyword.help)),
        _ => option,
    };
    let takes = |placeholder: &'static str| option.clone().value_name(placeholder).allow_negative_numbers(true);
    match keyword.kind {
        Kind::Switch => option.action(ArgAction::SetTrue),
        Kind::Name(names) => takes("NAME").value_parser(Suggested(names)),
        Kind::Path(placeholder) => takes(placeholder).value_parser(value_parser!(PathBuf)),
        Kind::Text(placeholder) => takes(placeholder),
        Kind::Cell => takes("CELL").allow_hyphen_values(true),
        Kind::Region => takes("CELLS").allow_hyphen_values(true),
        Kind::Requirement => takes("SUM OP SUM").allow_hyphen_values(true),
        Kind::Sum => takes("SUM").allow_hyphen_values(true),
        Kind::YesOrNo => takes("yes|no"),
        Kind::Whole => takes("N"),
        Kind::Bytes => takes("SIZE"),
        Kind::Shard => takes("I/N"),
        Kind::Move => takes("A-B"),
        Kind::Clue => takes("CELL=N"),
        other => option.value_name(<&str>::from(other).to_uppercase()).allow_negative_numbers(true),
    }
}

/// The options that were given, with their values as the library takes them.
pub(super) fn given(task: Task, matches: &ArgMatches) -> Vec<(&'static str, Value)> {
    let values = |keyword: &Keyword| match keyword.kind {
        Kind::Switch => Vec::from_iter(matches.get_flag(keyword.name).then(|| "".into())),
        Kind::Path(_) => matches.get_many(keyword.name).into_iter().flatten().cloned().map(Value::Path).collect(),
        _ => matches.get_many(keyword.name).into_iter().flatten().cloned().map(Value::Text).collect(),
    };
    let uses = |(_, keyword): (_, &'static Keyword)| values(keyword).into_iter().map(|value| (keyword.name, value));
    Keyword::all(Some(task)).into_iter().flat_map(uses).collect()
}

/// Names for the help and for completions. Any text passes, since the library judges it.
#[derive(Clone)]
struct Suggested(fn() -> Vec<String>);

impl TypedValueParser for Suggested {
    type Value = String;

    fn parse_ref(&self, command: &Command, option: Option<&Arg>, value: &OsStr) -> Result<String, clap::Error> {
        StringValueParser::new().parse_ref(command, option, value)
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(self.0().into_iter().map(PossibleValue::new)))
    }
}

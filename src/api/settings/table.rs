//! The table of keywords, after the rows that state a problem: how to read it, solve it and show the answer.

use super::Settings;
use crate::{
    api::Format,
    problem::{
        Design, Difficulty, Goal, Symmetry,
        keyword::{BOARD, Keyword, Kind::*, Need::*, RULES, Row, Task, Task::*, Value, names, names_of, row},
    },
    read::{input::Input, problem_file::Reader},
    runtime::{AnswerInput, AtMostOne, Each, Encoding, Engine, Options, ProofFormat, Result},
    write::svg::{Look, Paper, Style},
};

const MOST_THREADS: usize = 1024;
const WITH_A_CNF: &[Task] = &[Solve, Encode, Decode, Verify];
const WITH_TOURS: &[Task] = &[Solve, List, Sample, Best, Decode, Draw];
const WITH_PICTURES: &[Task] = &[Solve, Count, List, Sample, Best, Decode, Draw, Generate];
const WITH_CAPTIONS: &[Task] = &[Solve, Count, List, Sample, Best, Decode, Draw, Generate, Explain];
const LISTERS: &[Engine] = {
    use Engine::*;
    &[Auto, Sat, Backtrack, Permutations, SatStep, SatEdge, Branch]
};

#[rustfmt::skip]
pub(super) const READING: &[Row<Reader>] = &[
    row("input", Name(names::<Input>), "The file's format, if it is in doubt", |r: Reader, v| Ok(r.input(v.parse()?))).needs(&[File]),
    row("heading", YesOrNo, "Whether a table's first line is a heading or a size, and not data", |r: Reader, v| Ok(r.heading(v.switch()?))).needs(&[File]),
    row("free", Mark, "The mark of a grid's free cells; its other marks are then holes", |r: Reader, v| Ok(r.free(v.text()?))).needs(&[File, Board]),
    row("hole-mark", Mark, "The mark of a grid's holes; with --free, any other mark is an error", |r: Reader, v| Ok(r.hole_mark(v.text()?))).needs(&[File, Board]),
    row("waypoints", Switch, "A grid's numbers give only an order, from the start to the end (Zip)", waypoints).of(&[Solve, Count, List, Sample, Explain, Best, Encode, Decode, Verify, Draw, Show]).needs(&[File]),
    row("waypoints", Switch, "Make Zip puzzles, whose numbers give only an order", waypoints).of(&[Generate]),
];

#[rustfmt::skip]
pub(super) const METHOD: &[Row<Options>] = &[
    row("engine", Name(names::<Engine>), "A named engine runs alone, with no shortcut before it; auto by default", engine).of(&[Solve]),
    row("engine", Name(|| names_of(&[LISTERS, &[Engine::Sweep, Engine::Parts]].concat())), "A named engine counts alone; auto by default", engine).of(&[Count]),
    row("engine", Name(|| names_of(LISTERS)), "A named engine lists alone; auto by default", engine).of(&[List]),
    row("engine", Name(|| names_of(&[Engine::Auto, Engine::Sweep, Engine::Mix])), "sweep is exactly uniform whatever that takes, and mix is quick; auto by default", engine).of(&[Sample]),
    row("engine", Name(|| names_of(&[Engine::Auto, Engine::Lp, Engine::Parts, Engine::Sweep, Engine::Backtrack])), "A named engine searches alone; auto by default", engine).of(&[Best]),
    row("encoding", Name(names::<Encoding>), "The CNF has a variable for each cell and step, or for each move", |o: Options, v| Ok(o.encoding(v.choice()?))).of(WITH_A_CNF).needs(&[Cnf]),
    row("amo", Name(names::<AtMostOne>), "Use the step encoding, with these at-most-one clauses in place of product", at_most_one).of(WITH_A_CNF).needs(&[Cnf, StepEncoding]),
    row("solver", Command, "Solve by SAT with a program that takes a DIMACS path and answers in competition format", |o: Options, v| Ok(o.solver(v.command()?))).of(&[Solve]).needs(&[Sat]),
    row("proof-format", Name(names::<ProofFormat>), "A CNF with DRAT and LRAT proofs, or OPB for VeriPB; by default drat, and pb if that gives up", |o: Options, v| Ok(o.proof_format(v.choice()?))).of(&[Solve]).needs(&[Proof]),
    row("answer-input", Name(names::<AnswerInput>), "Whether bare numbers are the step of each cell, or the cells in the tour's order; by default their shape tells", |o: Options, v| Ok(o.answer_input(v.choice()?))).of(&[Verify, Draw]),
    row("cross-check", Switch, "Answer again with another engine, and fail if that disagrees", |o: Options, v| Ok(o.cross_check(v.switch()?))).of(&[Solve, Count]),
    row("directed", Switch, "Take both directions of a tour where the problem allows both", |o: Options, v| Ok(o.directed(v.switch()?))).of(&[Count, List]),
    row("up-to-symmetry", Switch, "Take one tour of each class under rotation, reflection and reversal", |o: Options, v| Ok(o.up_to_symmetry(v.switch()?))).of(&[Count, List]),
    row("mark-symmetry", Switch, "Mark a tour that is an image of an earlier one, and a tour that is its own image", |o: Options, v| Ok(o.mark_symmetry(v.switch()?))).of(&[List]).needs(&[Tours]),
    row("by", Sum, "A line for each value of this sum, such as 'turn(*)', with the tours that have it", |o: Options, v| Ok(o.by(v.text()?))).of(&[Count]).needs(&[Without("each")]),
    row("each", Name(names::<Each>), "A line for each move or cell, with the tours that use it, end there or visit it; its picture is a heat map", |o: Options, v| Ok(o.each(v.choice()?))).of(&[Count]),
    row("shard", Shard, "Count only the Ith of N parts, which add up to the whole", |o: Options, v| Ok(o.shard(v.parse()?))).of(&[Count]),
    row("seed", Whole, "Vary the heuristics, which may still end at the same tour; the same seed gives the same optimal tour", seed).of(&[Best]),
    row("seed", Whole, "Vary the tours or puzzles, or a list's order; the same seed gives the same output", seed).of(&[Solve, List, Sample, Generate]).needs(&[Chance]),
    row("threads", Whole, "The answer is the same for any number; by default one for each core", |o: Options, v| Ok(o.threads(v.whole(1..=MOST_THREADS)?))).of(&[Solve, Count, Sample, Generate, Explain]),
];

#[rustfmt::skip]
pub(super) const LIMITS: &[Row<Options>] = &[
    row("time-limit", Seconds, "Give up after this many seconds", |o: Options, v| Ok(o.time_limit(Options::parse_seconds(v.text()?)?))).of(Task::ALL),
    row("memory-limit", Bytes, "Give up rather than use more memory, such as 200M or 4G; by default 3/4 of what is available", |o: Options, v| Ok(o.memory_limit(Options::parse_memory(v.text()?)?))).of(Task::ALL),
];

#[rustfmt::skip]
pub(super) const PUZZLES: &[Row<Design>] = &[
    row("difficulty", Name(names::<Difficulty>), "What a person must do to solve it; medium by default", |d: Design, v| Ok(d.difficulty(v.parse()?))).of(&[Generate]),
    row("pattern", Name(names::<Symmetry>), "The symmetry of the cells with clues", |d: Design, v| Ok(d.pattern(v.parse()?))).of(&[Generate]),
    row("walls", Whole, "Give each puzzle this many walls, each of them needed", |d: Design, v| Ok(d.walls(v.whole(0..=usize::MAX)?))).of(&[Generate]),
    row("links", Whole, "Give each puzzle this many links, each of them needed", |d: Design, v| Ok(d.links(v.whole(0..=usize::MAX)?))).of(&[Generate]),
];

#[rustfmt::skip]
pub(super) const JOB: &[Row<Settings>] = &[
    row("goal", Name(|| names_of(&Goal::NAMED)), "The most cells on one path or cycle (default), or the tour with the fewest turns or crossings", |s, v| Ok(Settings { goal: v.parse()?, ..s })).of(&[Best]).needs(&[Without("minimise"), Without("maximise")]),
    row("minimise", Sum, "Seek the tour with the least of this sum, such as 'right(*)'", |s, v| Ok(Settings { goal: Goal::Minimise(v.text()?.into()), ..s })).of(&[Best]).alias("minimize").needs(&[Without("maximise")]),
    row("maximise", Sum, "Seek the tour with the most of this sum", |s, v| Ok(Settings { goal: Goal::Maximise(v.text()?.into()), ..s })).of(&[Best]).alias("maximize"),
    row("limit", Whole, "Stop after this many tours", limit::<0>).of(&[List]),
    row("limit", Whole, "Draw this many tours in place of one; a tour may come twice", limit::<0>).of(&[Sample]),
    row("limit", Whole, "Make this many different puzzles in place of one", limit::<1>).of(&[Generate]),
    row("limit", Whole, "Stop after this many steps, and do not show the solution; a picture marks the last", limit::<0>).of(&[Explain]),
    row("proof", Path("DIR"), "If there is no tour, write a formula and a checked proof that refutes it to this folder", |s, v| Ok(Settings { proof: Some(v.path()?), ..s })).of(&[Solve]).needs(&[OneProblem]),
    row("proof", Path("DIR"), "Write a formula and a checked proof of the bound to this folder, for VeriPB", |s, v| Ok(Settings { proof: Some(v.path()?), ..s })).of(&[Best]).needs(&[OneProblem]),
];

#[rustfmt::skip]
pub(super) const OUTPUT: &[Row<Settings>] = &[
    row("output", Path("FILE"), "Write the result to a file", |s, v| Ok(Settings { output: Some(v.path()?), ..s })).of(Task::ALL),
    row("format", Name(names::<Format>), "How to write it", format).of(&[]),
    row("format", Name(answer_formats), "By default csv, json, svg or pdf by the extension of -o, or else text", format).of(&[Solve, List, Sample, Best, Decode]),
    row("format", Name(|| names_of(&[Format::Text, Format::Json, Format::Svg, Format::Pdf])), "By default json, svg or pdf by the extension of -o, or else text", format).of(&[Count, Explain]),
    row("format", Name(|| names_of(&[Format::Text, Format::Csv, Format::Json, Format::Model, Format::Svg, Format::Pdf])), "By default csv, json, model, svg or pdf by the extension of -o, or else text", format).of(&[Generate]),
    row("format", Name(|| names_of(&[Format::Svg, Format::Pdf])), "By default pdf by the extension of -o, or else svg", format).of(&[Draw]),
    row("format", Name(|| names_of(&[Format::Model])), "A model in TOML, as by default", format).of(&[Show]),
    row("first-step", Whole, "The number of the first step, 0 or 1; by default 1 for a grid, clues or magic sums", |s, v| Ok(Settings { first_step: Some(v.whole(0..=1)?), ..s })).of(WITH_TOURS).needs(&[Numbers]),
    row("text", Text("WORDS"), "Put these words in the cells, in the tour's order, in place of numbers; hyphens may part syllables", |s, v| Ok(Settings { text: Some(v.text()?.into()), ..s })).of(&[Solve, List, Sample, Decode, Draw]).needs(&[Numbers, Without("first-step")]),
    row("key", Path("FILE"), "Write the solutions: as csv, json, svg or pdf by the extension, or else as text", |s, v| Ok(Settings { key: Some(v.path()?), ..s })).of(&[Generate]),
    row("key", Path("FILE"), "Lay the puzzles out as a worksheet, and draw their solutions in this file, as svg or pdf", |s, v| Ok(Settings { key: Some(v.path()?), ..s })).of(&[Draw]),
    row("paper", Name(names::<Paper>), "The size of a worksheet's pages; a4 by default", |s, v| Ok(Settings { paper: v.parse()?, ..s })).of(&[Generate, Draw]).needs(&[Picture]),
    row("title", Text("TEXT"), "The heading of each page of a worksheet", |s, v| Ok(Settings { title: Some(v.text()?.into()), ..s })).of(&[Generate, Draw]).needs(&[Picture]),
    row("sat-exit", Switch, "Exit 10 for a tour and 20 for impossible", |s, v| Ok(Settings { has_sat_exit: v.switch()?, ..s })).of(&[Solve, Decode]).needs(&[OneProblem]),
    row("stats", Switch, "Print sizes and times on standard error", |s, v| Ok(Settings { has_stats: v.switch()?, ..s })).of(Task::ALL),
];

#[rustfmt::skip]
pub(super) const PICTURES: &[Row<Look>] = &[
    row("style", Name(names::<Style>), "How a tour is shown; by default both, or line where cells are too small for numbers", |l: Look, v| Ok(l.style(v.choice()?))).of(WITH_TOURS).needs(&[Picture]),
    row("labels", Switch, "Name the files and ranks beside the board", |l: Look, v| Ok(l.labels(v.switch()?))).of(WITH_PICTURES).needs(&[Picture, Board]),
    row("no-caption", Switch, "Leave out the title and the caption", |l: Look, v| Ok(l.caption(!v.switch()?))).of(WITH_CAPTIONS).needs(&[Picture]),
    row("animate", Switch, "Play the tour when the picture is opened in a browser", |l: Look, v| Ok(l.animate(v.switch()?))).of(WITH_TOURS).needs(&[Picture, Tours]),
];

impl Keyword {
    /// The keywords of a task, or with `None` of any, each with the heading that it has in the help.
    /// For `None`, the first row with a name stands for the others.
    pub fn all(task: Option<Task>) -> Vec<(&'static str, &'static Self)> {
        fn under<T>(heading: &'static str, rows: &'static [Row<T>]) -> Vec<(&'static str, &'static Keyword)> {
            rows.iter().map(|row| (heading, &row.keyword)).collect()
        }
        let sections = [
            under("Options", JOB),
            under("Options", PUZZLES),
            under("Options", METHOD),
            under("The problem", BOARD),
            under("Rules", RULES),
            under("Reading a file", READING),
            under("Limits and output", LIMITS),
            under("Limits and output", OUTPUT),
            under("Pictures", PICTURES),
        ];
        let offered = sections.concat().into_iter().filter(|(_, keyword)| keyword.is_for(task));
        itertools::Itertools::unique_by(offered, |(_, keyword)| keyword.name).collect()
    }

    pub(super) fn is_for(&self, task: Option<Task>) -> bool {
        task.is_none_or(|task| self.tasks.contains(&task))
    }
}

fn waypoints(reader: Reader, value: &Value) -> Result<Reader> {
    Ok(reader.waypoints(value.switch()?))
}

fn engine(options: Options, value: &Value) -> Result<Options> {
    Ok(options.engine(value.choice()?))
}

fn at_most_one(options: Options, value: &Value) -> Result<Options> {
    let encoding = options.encoding.unwrap_or(Encoding::Step);
    Ok(options.encoding(encoding).at_most_one(value.choice()?))
}

fn seed(options: Options, value: &Value) -> Result<Options> {
    Ok(options.seed(value.whole(0..=u64::MAX)?))
}

fn limit<const LEAST: usize>(settings: Settings, value: &Value) -> Result<Settings> {
    Ok(Settings { limit: Some(value.whole(LEAST..=usize::MAX)?), ..settings })
}

fn answer_formats() -> Vec<String> {
    names::<Format>().into_iter().filter(|name| *name != Format::Model.to_string()).collect()
}

fn format(settings: Settings, value: &Value) -> Result<Settings> {
    Ok(Settings { format: value.choice()?, ..settings })
}

//! Every keyword of every command takes effect, or is refused.

use knightsat::keywords::{Keyword, Kind, Need, Settings, Task, Value};

use crate::common::{assert_fails, knightsat, output};

fn example(keyword: &Keyword) -> String {
    match keyword.kind {
        Kind::Switch => "",
        Kind::Name(names) => return names().remove(0),
        Kind::YesOrNo => "yes",
        Kind::Shard => "1/2",
        Kind::Bytes => "1G",
        Kind::Cell => "a1",
        _ => "1",
    }
    .into()
}

/// A problem and options that do not meet the need, if the task can be asked that way.
fn without(need: Need, task: Task) -> Option<String> {
    let asked = match (need, task) {
        (Need::File, _) => "5x5",
        (Need::Board, _) => "models/petersen.toml",
        (Need::OneProblem, Task::Solve) => "3..4",
        (Need::Tours, Task::Draw) => "5x5",
        (Need::Tours, _) => "5x5 --format none",
        (Need::Sat | Need::Cnf, Task::Solve) => "5x5 --engine backtrack",
        (Need::StepEncoding, _) => "5x5 --encoding edge",
        (Need::Chance, Task::Solve | Task::List) => "3x3 --engine permutations",
        (Need::Picture | Need::Numbers, Task::Draw) => return None,
        (Need::Proof | Need::Picture, _) => "5x5",
        (Need::Numbers, _) => "5x5 --format moves",
        (Need::Without("first-step"), _) => "5x5 --first-step 1",
        (Need::Without(other), _) => {
            let (_, keyword) = Keyword::all(Some(task)).into_iter().find(|(_, keyword)| keyword.name == other)?;
            return Some(format!("models/hidato.toml --{other} {}", example(keyword))).filter(|_| other != "closed");
        }
        _ => return None,
    };
    Some(asked.into())
}

#[test]
fn a_keyword_is_refused_where_it_cannot_take_effect() {
    let mut refusals = 0;
    for &task in Task::ALL {
        for (_, keyword) in Keyword::all(Some(task)) {
            for asked in keyword.needs.iter().filter_map(|&need| without(need, task)) {
                let answer = if matches!(task, Task::Decode | Task::Verify) { "-" } else { "" };
                let line = format!("{task} {asked} {answer} --{} {}", keyword.name, example(keyword));
                assert_fails(&mut knightsat(&line), 2, &format!("--{} ", keyword.name));
                refusals += 1;
            }
        }
    }
    assert!(refusals > 100, "{refusals}");
}

#[test]
fn a_command_offers_its_own_keywords_and_no_others() {
    for &task in Task::ALL {
        let (help, own) = (output(&format!("{task} --help")), Keyword::all(Some(task)));
        for (_, keyword) in Keyword::all(None) {
            let is_own = own.iter().any(|(_, own)| own.name == keyword.name);
            let lists_it = |line: &str| {
                line.trim_start().trim_start_matches("-o, ").split(' ').next() == Some(&format!("--{}", keyword.name))
            };
            assert!(!is_own || help.lines().any(lists_it), "{task} --{}", keyword.name);
            assert!(is_own || Settings::new(Some(task), [(keyword.name, Value::Text(example(keyword)))]).is_err());
        }
    }
}

#[test]
fn a_value_or_a_file_that_does_not_fit_the_command_is_refused() {
    for (arguments, cause) in [
        ("encode 5 -o e.svg", "DIMACS"),
        ("encode 5 -o e.json", "DIMACS"),
        ("verify 5 - -o v.json", "writes text"),
        ("judge knight -o j.csv", "writes text"),
        ("count 5 --format moves", "not one of text, json"),
        ("count 5 --engine greedy", "not one of auto"),
        ("generate 5 --limit 0", "from 1"),
        ("solve 5 --solver cadical --seed 1", "cannot vary"),
        ("solve 4 --engine backtrack --encoding edge --proof p --proof-format pb", "needs a CNF"),
        ("solve 3..4 --first-step 1", "no numbers"),
        ("verify 4 models --encoding step", "a folder states its own"),
    ] {
        assert_fails(&mut knightsat(arguments), 2, cause);
    }
    assert_fails(knightsat("solve - --free x").write_stdin("size = 5"), 2, "this model has none");
}

#[test]
fn the_last_of_open_and_closed_wins_and_amo_chooses_the_step_encoding() {
    assert_eq!([output("count 3x4 --closed --open"), output("count 3x4 --open --closed")], ["8\n", "0\n"]);
    assert!(output("solve 4x4 --piece wazir --amo pairwise --format none").contains("sat-step"));
}

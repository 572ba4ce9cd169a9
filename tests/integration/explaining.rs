//! What `explain` says is held against a plain search, and its sentences against a plain reading of them.

use std::collections::{BTreeMap, BTreeSet};

use itertools::{Itertools, iproduct};
use knightsat::{
    Cell, Design, Difficulty, Options, Outcome, Problem, ProblemBuilder, Puzzle, Shape, explain,
    explanation::{Detail, Fact, Given, Step, Technique, Verdict, Walkthrough},
    generate, solve, tours, verify,
};
use proptest::prelude::*;

use crate::common::{as_json, board, knightsat, output, run, seeded, small};

const LEVELS: [Difficulty; 3] = [Difficulty::Easy, Difficulty::Medium, Difficulty::Hard];

fn verdict(problem: &Problem) -> Verdict {
    explain(problem, Detail::default(), &Options::default()).unwrap().verdict().clone()
}

#[track_caller]
fn walkthrough(problem: &Problem) -> Walkthrough {
    match verdict(problem) {
        Verdict::Unique(way) => way,
        other => panic!("{problem}: {other:?}"),
    }
}

fn made(board: &ProblemBuilder, design: Design, seed: u64) -> Puzzle {
    generate(&board.clone().build().unwrap(), design, &Options::default().seed(seed)).next().unwrap().unwrap()
}

/// How many solutions, up to two, a board has under options as `explain` writes them.
fn solutions<'a>(board: &ProblemBuilder, options: impl IntoIterator<Item = &'a str>) -> usize {
    let set = |board: ProblemBuilder, option: &str| {
        let words = shlex::split(option).unwrap();
        board.set(&words[0][2..], words.get(1).map_or("", String::as_str)).unwrap()
    };
    let problem = options.into_iter().fold(board.clone(), set).build().unwrap();
    tours(&problem, &Options::default()).take(2).map(Result::unwrap).count()
}

fn without<'a>(options: &'a [String], gone: &'a str) -> impl Iterator<Item = &'a str> {
    options.iter().map(String::as_str).filter(move |&option| option != gone)
}

fn options(givens: &[Given]) -> Vec<String> {
    givens.iter().map(|given| given.option().to_owned()).collect()
}

#[track_caller]
fn assert_minimal(board: &ProblemBuilder, conflict: &[String]) {
    assert_eq!(solutions(board, without(conflict, "")), 0, "{conflict:?}");
    assert!(conflict.iter().all(|gone| solutions(board, without(conflict, gone)) > 0), "{conflict:?}");
}

/// A half-filled open puzzle without links, and what a player can see on it.
#[derive(Clone)]
struct Sheet {
    problem: Problem,
    cells: Vec<Cell>,
    placed: BTreeMap<usize, Cell>,
}

impl Sheet {
    fn free(&self) -> BTreeSet<Cell> {
        self.cells.iter().copied().filter(|cell| !self.placed.values().contains(cell)).collect()
    }

    /// For each missing number, the cells that its placed neighbours allow, and those that both sides can reach.
    fn places(&self) -> [BTreeMap<usize, BTreeSet<Cell>>; 2] {
        let (free, numbers) = (self.free(), 1..=self.cells.len());
        let reach = |numbers: Vec<usize>| {
            let (mut last, mut all) = (None::<BTreeSet<Cell>>, BTreeMap::new());
            for number in numbers {
                let is_near =
                    |&cell: &Cell| last.iter().all(|last| last.iter().any(|&from| self.problem.has_move(from, cell)));
                let cells = self
                    .placed
                    .get(&number)
                    .map_or_else(|| free.iter().copied().filter(is_near).collect(), |&cell| [cell].into());
                all.insert(number, last.insert(cells).clone());
            }
            all
        };
        let (up, down) = (reach(numbers.clone().collect()), reach(numbers.clone().rev().collect()));
        let missing = numbers.filter(|number| !self.placed.contains_key(number));
        let beside = |number: usize| {
            let posts = [number - 1, number + 1].iter().filter_map(|other| self.placed.get(other)).collect_vec();
            let fits = |&cell: &Cell| posts.iter().all(|&&post| self.problem.has_move(post, cell));
            (!posts.is_empty()).then(|| (number, free.iter().copied().filter(fits).collect()))
        };
        [
            missing.clone().filter_map(beside).collect(),
            missing.map(|number| (number, &up[&number] & &down[&number])).collect(),
        ]
    }

    /// The rules that place a number, for each one that some rule places.
    fn forced(&self) -> Vec<(Fact, Technique)> {
        let ([beside, reached], mut forced) = (self.places(), Vec::new());
        for (places, technique) in [(&beside, Technique::Neighbour), (&reached, Technique::OnlyCell)] {
            let single =
                |(&number, cells): (_, &BTreeSet<_>)| Some(Fact::Number(*cells.iter().exactly_one().ok()?, number));
            forced.extend(places.iter().filter_map(single).map(|fact| (fact, technique)));
        }
        for cell in self.free() {
            let numbers = reached.iter().filter(|(_, cells)| cells.contains(&cell));
            forced.extend(
                numbers.exactly_one().ok().map(|(&number, _)| (Fact::Number(cell, number), Technique::OnlyNumber)),
            );
        }
        forced
    }

    /// The numbers and cells of the phrases `17 at b5` in a text.
    fn entries(&self, text: &str) -> Vec<(usize, Cell)> {
        let words = text.split([' ', ',', '.', ':']).tuple_windows();
        let cell = |name| self.cells.iter().copied().find(|&cell| self.problem.name(cell) == name);
        words
            .filter(|&(_, at, _)| at == "at")
            .filter_map(|(number, _, name)| Some((number.parse().ok()?, cell(name)?)))
            .collect()
    }

    /// The guesses are all the alternatives, each entry after one is forced, and the named fault is there.
    fn check_trial(&self, step: &Step, cell: Cell, number: usize) {
        let (text, [_, reached]) = (step.to_string(), self.places());
        let cases = text.split(". Putting ").skip(1).collect_vec();
        let guesses: BTreeSet<_> = cases.iter().map(|case| self.entries(case)[0]).chain([(number, cell)]).collect();
        let all = reached.iter().flat_map(|(&number, cells)| cells.iter().map(move |&cell| (number, cell)));
        let is_asked =
            |other: &(usize, Cell)| if text.contains("that cell") { other.1 == cell } else { other.0 == number };
        assert_eq!(guesses, all.filter(is_asked).collect(), "{text}");
        for case in cases.into_iter().filter(|case| !case.contains(": then")) {
            let mut sheet = self.clone();
            for (at, (number, cell)) in self.entries(case).into_iter().enumerate() {
                assert!(
                    at == 0 || sheet.forced().iter().any(|forced| forced.0 == Fact::Number(cell, number)),
                    "{text}"
                );
                sheet.placed.insert(number, cell);
            }
            let ([_, reached], fault) = (sheet.places(), case.rsplit("leave ").next().unwrap());
            let words = fault.split([' ', ',', '.']).collect_vec();
            let named =
                sheet.free().into_iter().filter(|&cell| words.contains(&&*sheet.problem.name(cell))).collect_vec();
            let numbers = reached.iter().filter(|(_, cells)| named.iter().any(|cell| cells.contains(cell)));
            let numbers = numbers.map(|(&number, _)| number).collect_vec();
            let is_there = if fault.contains("dead end") {
                let is_next = |placed: usize| numbers.iter().any(|number| number.abs_diff(placed) == 1);
                let open = sheet.placed.iter().filter(|(placed, _)| is_next(**placed)).map(|(_, &cell)| cell);
                open.chain(sheet.free()).filter(|&way| sheet.problem.has_move(way, named[0])).count() < 2
            } else if named.is_empty() {
                reached.values().any(BTreeSet::is_empty)
            } else {
                numbers.len() < named.len()
            };
            assert!(is_there, "{text}");
        }
    }
}

#[test]
fn each_step_follows_by_the_simplest_rule_from_those_before_it() {
    let boards =
        [board(5, 5, "king"), board(6, 6, "wazir"), board(5, 5, "knight"), Problem::board(5, 5).shape(Shape::Hex)];
    let mut used = BTreeSet::new();
    for (board, level, seed) in iproduct!(boards, LEVELS, 0..2) {
        let puzzle = made(&board, Design::default().difficulty(level), seed);
        let (way, cells) = (walkthrough(puzzle.problem()), puzzle.solution().cells().collect_vec());
        let placed = puzzle.clues().map(|(cell, number)| (number, cell)).collect();
        let mut sheet = Sheet { problem: puzzle.problem().clone().chess_names(true), cells, placed };
        for step in way.steps() {
            let (Fact::Number(cell, number), forced) = (step.fact(), sheet.forced()) else { panic!("{step}") };
            let is_easy = forced.iter().any(|forced| forced.1 == Technique::Neighbour);
            match step.technique() {
                Technique::Trial | Technique::Search => {
                    assert!(forced.is_empty() && level == Difficulty::Hard, "{step}")
                }
                rule => assert!(
                    forced.contains(&(step.fact(), rule)) && is_easy == (rule == Technique::Neighbour),
                    "{step}"
                ),
            }
            if step.technique() == Technique::Trial {
                sheet.check_trial(step, cell, number);
            }
            assert!(step.to_string().starts_with(&format!("{number} must be at {}", sheet.problem.name(cell))));
            assert_eq!(sheet.placed.insert(number, cell), None);
            used.insert(step.technique().to_string());
        }
        assert_eq!((sheet.placed.into_values().collect_vec(), way.difficulty()), (sheet.cells, level));

        let clues = puzzle.clues().map(|(cell, number)| format!("--clue {cell}={number}")).collect_vec();
        let spare = clues.iter().filter(|gone| solutions(&board, without(&clues, gone)) == 1).cloned();
        assert_eq!(options(way.spare().unwrap()), spare.collect_vec());
    }
    assert!(["neighbour", "only-cell", "only-number", "trial"].iter().all(|&rule| used.contains(rule)), "{used:?}");
}

#[test]
fn a_zip_is_drawn_move_by_move() {
    for (level, is_closed) in iproduct!([Difficulty::Easy, Difficulty::Medium], [false, true]) {
        let puzzle =
            made(&board(6, 6, "wazir").closed(is_closed), Design::default().difficulty(level).waypoints(true), 1);
        let (way, cells) = (walkthrough(puzzle.problem()), puzzle.solution().cells().collect_vec());
        let moves: BTreeSet<_> = cells.iter().tuple_windows().map(|(&a, &b)| [a.min(b), a.max(b)]).collect();
        // The way back to the start of a closed puzzle is given.
        let given = [cells[0].min(cells[35]), cells[0].max(cells[35])];
        let (mut drawn, mut out) = (BTreeSet::new(), BTreeSet::new());
        for step in way.steps() {
            let need = |cell| 2 - drawn.iter().chain([&given]).filter(|made| made.contains(&cell)).count();
            if let (Technique::OnlyWay, Some(cell)) = (step.technique(), step.grounds().next()) {
                let is_open = |&&next: &&Cell| {
                    let made = [cell.min(next), cell.max(next)];
                    puzzle.problem().has_move(cell, next)
                        && need(next) > 0
                        && !drawn.contains(&made)
                        && !out.contains(&made)
                };
                assert_eq!(cells.iter().filter(is_open).count(), need(cell), "{step}");
            }
            assert!(match step.fact() {
                Fact::Drawn(a, b) => drawn.insert([a, b]),
                Fact::RuledOut(a, b) => out.insert([a, b]),
                Fact::Number(..) => false,
            });
        }
        let has_trials = way.steps().iter().any(|step| step.technique() == Technique::Trial);
        assert!(drawn == moves && out.is_disjoint(&moves));
        assert_eq!((way.difficulty(), has_trials), (level, level == Difficulty::Medium));
    }
}

#[test]
fn a_numbering_that_nothing_fixes_is_chosen_and_not_deduced() {
    for (board, chosen) in [(board(2, 3, "wazir").closed(true), 2), (board(1, 4, "wazir"), 1)] {
        let way = walkthrough(&board.build().unwrap());
        let techniques = way.steps().iter().map(Step::technique).collect_vec();
        assert_eq!(
            techniques.iter().positions(|&rule| rule == Technique::Numbering).collect_vec(),
            Vec::from_iter(0..chosen)
        );
        assert!(!techniques.contains(&Technique::Search) && techniques.len() == way.solution().cells().len());
    }
}

#[test]
fn a_mistyped_clue_leaves_a_minimal_conflict() {
    let (board, mut by_search) = (board(6, 6, "king"), 0);
    for seed in 0..3 {
        let clues = made(&board, Design::default().difficulty(Difficulty::Hard), seed).clues().collect_vec();
        for &(slip, _) in clues.iter().tuple_windows().filter(|(clue, next)| clue.1 + 1 < next.1).map(|pair| pair.0) {
            let clues = clues.iter().map(|&(cell, number)| (cell, number + usize::from(cell == slip)));
            let problem =
                clues.clone().fold(board.clone(), |board, (cell, number)| board.clue(cell, number)).build().unwrap();
            let Verdict::Impossible(conflict, _) = verdict(&problem) else { continue };
            assert_minimal(&board, &options(conflict.givens()));
            let all = clues.map(|(cell, number)| format!("--clue {cell}={number}")).collect_vec();
            assert!(conflict.is_minimal() && conflict.suspects().iter().any(|given| given.cells() == [slip]));
            assert!(conflict.suspects().iter().all(|given| solutions(&board, without(&all, given.option())) > 0));
            let Ok(Outcome::Impossible(reason)) = solve(&problem, &Options::default()) else { panic!("{problem}") };
            assert_eq!(reason.conflict().is_some(), reason.engine() != knightsat::Engine::Reason);
            if let Some(conflict) = reason.conflict() {
                assert_minimal(&board, &options(conflict.givens()));
                by_search += 1;
            }
        }
    }
    assert!(by_search > 0);
}

#[test]
fn a_conflict_that_leaves_most_cells_free_is_proved_minimal() {
    let clues = "0,1=1 0,2=7 1,0=2 1,3=6 1,5=39 2,0=51 2,2=45 2,5=15 2,7=36 3,3=43 3,6=13 4,0=48 4,4=17 4,6=64 \
        5,5=29 5,6=31 6,2=21 7,1=57 7,3=20";
    let told = as_json(&format!("explain 8x8 --piece king --clue {}", clues.split(' ').join(" --clue ")));
    assert_eq!((&told["status"], &told["minimal"]), (&"impossible".into(), &true.into()));
}

#[test]
fn a_conflict_may_be_of_any_rules() {
    for (rules, expected) in [
        ("--wall 0,0-0,1 --wall 1,1-1,2 --closed", &["--wall 0,0-0,1"][..]),
        (
            "--link 1,1-1,2 --link 3,0-3,1 --require 'move(1,1-1,2 2,2-2,3) = 0'",
            &["--require 'move(1,1-1,2 2,2-2,3) = 0'", "--link 1,1-1,2"],
        ),
        ("--start 0,0 --via 3,3 --via 0,1 --via 2,2 --end 1,1", &["--start 0,0", "--end 1,1"]),
        ("--begin '0,1 1,1 1,0 2,0 2,1' --closed", &["--begin '0,1 1,1 1,0'"]),
        ("--hole 0,0 --hole 3,3 --start 0,1", &[]),
    ] {
        let told = as_json(&format!("explain 4x4 --piece wazir {rules}"));
        assert_eq!((&told["conflict"], &told["minimal"]), (&expected.into(), &true.into()), "{rules}");
    }
}

#[test]
fn the_safe_moves_are_those_that_some_tour_makes_and_the_text_says_no_more() {
    for (board, played) in [
        (board(5, 5, "knight"), &[(4, 0), (2, 1), (0, 0), (1, 2), (0, 4)][..]),
        (board(4, 4, "wazir").closed(true).clue((3, 3), 7), &[(0, 0), (0, 1), (1, 1), (2, 1)]),
        (board(2, 3, "wazir").closed(true), &[(0, 0), (0, 1)]),
    ] {
        for length in 1..=played.len() {
            let game = board.clone().begin(played[..length].iter().copied()).build().unwrap();
            let all =
                tours(&game, &Options::default().directed(true)).map(|tour| tour.unwrap().cells().nth(length).unwrap());
            let safe = explain(&game, Detail::HINT, &Options::default()).unwrap().safe_moves().unwrap();
            assert_eq!(safe, all.sorted().dedup().collect_vec(), "{game}");
        }
    }
    let text = output("explain 3x3 --piece wazir --begin a1,a2,b2");
    assert!(text.contains("The only safe move is to b1.") && !text.contains(['4', '9']), "{text}");
}

#[test]
fn a_limit_stops_the_steps_and_the_picture_marks_the_last() {
    let grid = output("generate 5x5 --piece king");
    let told =
        |options: &str| run(knightsat(&format!("explain - --piece king {options}")).write_stdin(grid.clone())).out;
    let steps = |text: String| text.lines().filter(|line| line.contains("must be")).map(String::from).collect_vec();
    let (all, picture) = (steps(told("")), told("--limit 3 --format svg"));
    assert_eq!(steps(told("--limit 3")), all[..3]);
    let picture = roxmltree::Document::parse(&picture).unwrap();
    let words =
        picture.descendants().filter(|node| node.is_text()).flat_map(|node| node.text().unwrap().split_whitespace());
    assert!(words.collect_vec().join(" ").contains(&all[2]));
    assert!(
        picture.descendants().any(|node| node.attribute("class") == Some("step") && node.attribute("d") != Some(""))
    );
}

#[test]
fn the_picture_of_a_lost_game_says_what_its_colour_means() {
    let picture = output("explain 6x6 --begin 'b3 d4 c2 e3' --format svg");
    assert!(picture.contains("Once the piece stands on the orange cell") && !picture.contains("cannot all hold"));
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn the_verdict_on_any_problem_is_that_of_a_plain_search(case in small::any_problem()) {
        let distinct = tours(&case.problem, &Options::default()).take(2).count();
        prop_assert_eq!(distinct == 0, case.numberings.is_empty());
        match verdict(&case.problem) {
            Verdict::Impossible(conflict, _) => prop_assert!(distinct == 0 && conflict.is_minimal()),
            Verdict::Many(tours) => {
                prop_assert!(distinct == 2 && !tours[0].cells().eq(tours[1].cells()));
                prop_assert!(tours.iter().all(|tour| verify(&case.problem, tour.cells()).is_ok()));
            }
            Verdict::Unique(way) => {
                let cells = way.solution().cells().collect_vec();
                let is_used = |a, b| cells.iter().circular_tuple_windows().any(|(&c, &d)| [(c, d), (d, c)].contains(&(a, b)));
                prop_assert_eq!(distinct, 1);
                for step in way.steps() {
                    let is_true = match step.fact() {
                        Fact::Number(cell, number) => cells[number - 1] == cell,
                        Fact::Drawn(a, b) => is_used(a, b),
                        Fact::RuledOut(a, b) => !is_used(a, b) || !case.problem.is_closed(),
                    };
                    prop_assert!(is_true, "{}", step);
                }
            }
        }
    }
}

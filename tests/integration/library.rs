//! What a program that embeds the library can count on.

use std::{thread, time::Duration};

use knightsat::{Engine, Error, Limit, Monitor, Options, Outcome, Problem, Stop, count, series::Tours, solve, tours};

#[test]
fn an_answer_stands_when_only_its_cross_check_meets_a_limit() {
    let options = Options::default().cross_check(true);
    let long = Problem::board(3, 40).closed(true).build().unwrap();
    // Only a search can check the rows of a split count, and these tours are too many for one.
    let total = count(&long, &options.clone().by("straight(*)")).unwrap();
    assert_eq!(total.cross_check().stop().map(|stop| stop.limit), Some(Limit::Size));
    assert_eq!(total.to_string(), "11010065269439104");

    // The reason needs no move graph, and the check's does not fit.
    let (odd, options) = (Problem::board(401, 401).closed(true).build().unwrap(), options.memory_limit(1 << 20));
    let outcome = solve(&odd, &options).unwrap();
    assert_eq!(outcome.stop().map(|stop| stop.limit), Some(Limit::Memory));
    assert!(matches!(outcome, Outcome::Impossible(_)));
}

#[test]
fn a_count_or_a_list_obeys_the_named_engine_or_refuses_it() {
    let problem = Problem::board(3, 4).build().unwrap();
    for engine in [Engine::Backtrack, Engine::SatStep, Engine::SatEdge, Engine::Sweep] {
        let total = count(&problem, &Options::default().engine(engine)).unwrap();
        assert_eq!((total.to_u128(), total.engine()), (Some(8), engine));
    }
    let first = |engine| tours(&problem, &Options::default().engine(engine)).next().unwrap();
    assert_eq!(first(Engine::SatStep).unwrap().engine(), Engine::SatStep);
    assert!(matches!(first(Engine::Greedy), Err(Error::Input(_))));
    assert!(matches!(count(&problem, &Options::default().engine(Engine::Greedy)), Err(Error::Input(_))));
}

#[test]
fn the_path_dash_is_a_file_like_any_other() {
    assert!(matches!(Problem::read("-"), Err(Error::Io { action, .. }) if action == "cannot read -"));
}

#[test]
fn a_list_outlives_its_problem_and_changes_threads() {
    let list: Tours = tours(&Problem::board(3, 4).build().unwrap(), &Options::default());
    assert_eq!(thread::spawn(|| list.count()).join().unwrap(), 8);
}

#[test]
fn another_thread_watches_and_cancels_a_search() {
    let monitor = Monitor::default();
    let options = Options::default().engine(Engine::Backtrack).monitor(&monitor);
    let endless = thread::spawn(move || solve(&Problem::board(4, 60).closed(true).build().unwrap(), &options));
    while monitor.progress().activity != "backtracking" {
        thread::sleep(Duration::from_millis(1));
    }
    monitor.cancel();
    assert!(matches!(endless.join().unwrap(), Ok(Outcome::Unknown(Stop { limit: Limit::Interrupted, .. }))));
}

#[test]
fn a_monitor_has_the_statistics() {
    let monitor = Monitor::default();
    solve(&Problem::board(8, 8).build().unwrap(), &Options::default().monitor(&monitor)).unwrap();
    assert!(monitor.statistics().figures.contains(&("SAT calls", 1)));
}

#[test]
fn an_unknown_outcome_says_what_was_reached() {
    let options = Options::default().engine(Engine::Sat).memory_limit(1 << 20);
    let Ok(Outcome::Unknown(stop)) = solve(&Problem::board(50, 50).build().unwrap(), &options) else { panic!() };
    assert_eq!(stop.to_string(), "memory");
    assert!(stop.detail.contains("the CNF needs more memory"), "{}", stop.detail);
}

#[test]
fn a_reason_proves_nothing_of_another_problem() {
    let (folder, options) = (tempfile::tempdir().unwrap(), Options::default());
    let Ok(Outcome::Impossible(mut reason)) = solve(&Problem::board(4, 4).build().unwrap(), &options) else { panic!() };
    let refusal = reason.prove(&Problem::board(3, 4).build().unwrap(), &options, &folder);
    assert!(matches!(refusal, Err(Error::Input(_))) && reason.proof_format().is_none());
}

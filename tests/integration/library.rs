//! What a program that embeds the library can count on.

use std::{thread, time::Duration};

use knightsat::{
    Engine, Error, Limit, Monitor, Options, Outcome, Problem, Tours, count, count_report, solve, solve_report, tours,
};

#[test]
fn an_answer_stands_when_only_its_cross_check_meets_a_limit() {
    let options = Options::default().cross_check(true);
    let long = Problem::board(3, 40).closed(true).build().unwrap();
    let report = count_report(&long, &options).unwrap();
    assert!(!report.is_cross_checked && matches!(report.shortfall, Some(Error::GaveUp { limit: Limit::Size, .. })));
    assert_eq!(count(&long, &options).unwrap().to_string(), "11010065269439104");

    // The reason needs no move graph, and the check's does not fit.
    let (odd, options) = (Problem::board(401, 401).closed(true).build().unwrap(), options.memory_limit(1 << 20));
    assert!(matches!(
        solve_report(&odd, &options).unwrap().shortfall,
        Some(Error::GaveUp { limit: Limit::Memory, .. })
    ));
    assert!(matches!(solve(&odd, &options).unwrap(), Outcome::Impossible(_)));
}

#[test]
fn a_count_or_a_list_obeys_the_named_engine_or_refuses_it() {
    let problem = Problem::board(3, 4).build().unwrap();
    for engine in [Engine::Backtrack, Engine::SatStep, Engine::SatEdge, Engine::Sweep] {
        let report = count_report(&problem, &Options::default().engine(engine)).unwrap();
        assert_eq!((report.answer.to_u128(), report.engine), (Some(8), Some(engine)));
    }
    let first = |engine| tours(&problem, &Options::default().engine(engine)).next().unwrap();
    assert_eq!(first(Engine::SatStep).unwrap().engine(), "sat-step");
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
    assert!(matches!(endless.join().unwrap(), Ok(Outcome::Unknown(Limit::Interrupted))));
}

#[test]
fn a_report_has_the_statistics() {
    let report = solve_report(&Problem::board(8, 8).build().unwrap(), &Options::default()).unwrap();
    assert!(report.statistics.figures.contains(&("SAT calls", 1)));
}

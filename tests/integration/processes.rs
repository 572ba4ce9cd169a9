//! Outside solvers, signals and pipes. The misbehaving solvers are shell scripts.

#![cfg(unix)]

use std::{
    fs,
    io::Read,
    os::unix::process::ExitStatusExt,
    path::Path,
    process::{Child, Command, Stdio},
    thread,
    time::Duration,
};

use rustix::process::{Pid, Signal, kill_process, test_kill_process};
use tempfile::TempDir;

use crate::common::{assert_fails, knightsat, names_in, run};

const PROGRAM: &str = env!("CARGO_BIN_EXE_knightsat");

fn with_solver(arguments: &str, script: &str) -> assert_cmd::Command {
    let mut command = knightsat(arguments);
    command.arg("--solver").arg(format!("sh -c '{script}' solver"));
    command
}

#[test]
fn a_misbehaving_solver_gets_a_clear_error() {
    assert_fails(&mut knightsat("solve 6 --solver no-such-solver"), 2, "cannot run the solver `no-such-solver`");
    for (script, code, cause) in [
        ("true", 2, "gave no answer"),
        ("echo out of luck >&2; exit 1", 2, "out of luck"),
        ("kill -9 $$", 2, "signal"),
        ("echo s SATISFIABLE", 2, "no `v` line"),
        ("echo s SATISFIABLE; echo v 1 2 3 0", 2, "gave a wrong answer"),
        ("echo s UNSATISFIABLE; exit 10", 2, "its exit code does not"),
        ("echo s SATISFIABLE; echo s UNSATISFIABLE; exit 20", 2, "no `v` line"),
        ("echo s UNKNOWN", 3, "gave up"),
        ("echo c UNKNOWN", 3, "gave up"),
        ("echo s UNKNOWN; exit 1", 3, "gave up"),
        ("exit 124", 3, "gave up"),
    ] {
        for encoding in ["step", "edge"] {
            assert_fails(&mut with_solver(&format!("solve 6 --encoding {encoding}"), script), code, cause);
        }
    }
}

#[test]
fn an_unsat_claim_is_labelled_and_can_be_caught_out() {
    assert!(run(&mut with_solver("solve 6", "echo s UNSATISFIABLE")).out.contains("unverified claim"));
    assert!(
        run(&mut with_solver("solve 3x6 --engine sat --cross-check", "echo s UNSATISFIABLE"))
            .out
            .contains("backtracking confirms")
    );
    assert_fails(&mut with_solver("solve 6 --cross-check", "echo s UNSATISFIABLE"), 2, "but backtrack found a tour");
}

fn wait_for_pid(file: &Path) -> Pid {
    for _ in 0..3000 {
        if let Some(pid) = fs::read_to_string(file).ok().and_then(|text| Pid::from_raw(text.trim().parse().ok()?)) {
            return pid;
        }
        thread::sleep(Duration::from_millis(10));
    }
    panic!("the solver never started");
}

const SLEEPER: &str = "echo $$ > pid; exec sleep 600";

#[test]
fn the_time_limit_ends_the_solver() {
    let scratch = TempDir::new().unwrap();
    assert_fails(with_solver("solve 6 --time-limit 1", SLEEPER).current_dir(&scratch), 3, "time limit");
    assert!(test_kill_process(wait_for_pid(&scratch.path().join("pid"))).is_err());
}

/// Starts `solve -o` on a solver that never ends, after the shell has run `prelude`.
fn start_endless(prelude: &str, scratch: &TempDir) -> (Child, Pid) {
    let mut command = Command::new("sh");
    command.args(["-c", &format!("ulimit -c 0; {prelude} exec \"$@\""), "sh", PROGRAM]);
    command.args(["solve", "6", "-o", "tour.txt", "--solver", &format!("sh -c '{SLEEPER}' solver")]);
    let program = command.current_dir(scratch).env("TMPDIR", scratch.path()).stderr(Stdio::null()).spawn().unwrap();
    (program, wait_for_pid(&scratch.path().join("pid")))
}

/// The signals that end a program, less those that the tests themselves were told to ignore.
fn deadly_signals() -> impl Iterator<Item = Signal> {
    [Signal::INT, Signal::TERM, Signal::HUP, Signal::QUIT].into_iter().filter(|signal| {
        let script = format!("ulimit -c 0; kill -{} $$", signal.as_raw());
        !Command::new("sh").args(["-c", &script]).status().unwrap().success()
    })
}

fn assert_dies_by(mut program: Child, signal: Signal) {
    kill_process(Pid::from_child(&program), signal).unwrap();
    assert_eq!(program.wait().unwrap().signal(), Some(signal.as_raw()));
}

#[test]
#[cfg(target_os = "linux")]
fn a_signal_ends_the_solver_and_leaves_no_file() {
    for signal in deadly_signals() {
        let scratch = TempDir::new().unwrap();
        let (program, solver) = start_endless("", &scratch);
        assert_dies_by(program, signal);
        assert!(test_kill_process(solver).is_err(), "{signal:?}");
        assert_eq!(names_in(scratch.path()), ["pid"], "{signal:?}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_signal_removes_the_drafts_of_a_list_and_of_a_proof() {
    // A list keeps its finished tours.
    let proof = "solve 11x11 --start 0,1 --proof proof --encoding step";
    for (arguments, kept) in [("list 8x8 -o tours.txt", &["tours.txt"][..]), (proof, &[])] {
        for signal in deadly_signals().filter(|&signal| signal != Signal::QUIT) {
            let scratch = TempDir::new().unwrap();
            let mut command = Command::new(PROGRAM);
            let mut program =
                command.args(arguments.split(' ')).current_dir(&scratch).stderr(Stdio::null()).spawn().unwrap();
            while names_in(scratch.path()).is_empty() {
                assert!(program.try_wait().unwrap().is_none(), "{arguments} made no draft");
                thread::sleep(Duration::from_millis(5));
            }
            assert_dies_by(program, signal);
            assert_eq!(names_in(scratch.path()), kept, "{arguments}");
        }
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_signal_that_was_ignored_at_the_start_stays_ignored() {
    let scratch = TempDir::new().unwrap();
    let (mut program, solver) = start_endless("trap '' HUP INT QUIT;", &scratch);
    for signal in [Signal::HUP, Signal::INT, Signal::QUIT] {
        kill_process(Pid::from_child(&program), signal).unwrap();
    }
    // The program lives to report that its solver failed.
    kill_process(solver, Signal::KILL).unwrap();
    assert_eq!(program.wait().unwrap().code(), Some(2));
}

#[test]
fn a_closed_pipe_ends_the_program_quietly() {
    let mut program =
        Command::new(PROGRAM).args(["list", "8x8"]).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    program.stdout.take().unwrap().read_exact(&mut [0; 10]).unwrap();
    let ended = program.wait_with_output().unwrap();
    assert!(ended.status.success() && ended.stderr.is_empty(), "{ended:?}");
}

#[test]
fn a_solver_that_never_ran_gets_no_credit() {
    assert!(run(&mut with_solver("solve 1 --closed", "exit 1")).out.contains("at least three cells"));
}

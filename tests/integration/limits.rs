//! The memory limit: what it sees of the system, and what it charges to a request.

#![cfg(target_os = "linux")]

use std::{
    env, fs,
    hint::black_box,
    os::unix::fs::symlink,
    sync::mpsc::{self, RecvTimeoutError},
    thread,
    time::Duration,
};

use assert_cmd::Command;
use knightsat::{Engine, Limit, Options, Outcome, Problem, cnf::Encoding, solve};

use crate::common::{assert_fails, knightsat, run};

const MEGABYTE: usize = 1 << 20;

fn under_ulimit(cap: &str, program: impl AsRef<std::ffi::OsStr>, arguments: &str) -> Command {
    let mut command = Command::new("sh");
    command.args(["-c", &format!("ulimit {cap}; exec \"$0\" {arguments}")]).arg(program);
    command
}

fn capped(cap: &str, arguments: &str) -> Command {
    under_ulimit(cap, env!("CARGO_BIN_EXE_knightsat"), arguments)
}

#[test]
fn work_past_a_cap_on_the_address_space_meets_the_memory_limit() {
    for cap in ["-v 60000", "-d 30000"] {
        for arguments in [
            "solve 30x30 --encoding step",
            "solve 30000x30000",
            "solve 30000x30000 --memory-limit 100G",
            "solve 2000x2000 --piece 1,4",
            "solve 499x499 --closed --format svg",
            "list 25x25 --limit 400 --format svg",
            "count 8x8 --closed --threads 16",
        ] {
            assert_fails(&mut capped(cap, arguments), 3, "cap on this process");
        }
    }
}

#[test]
fn work_within_a_cap_is_answered_even_where_no_thread_fits() {
    assert_eq!(run(&mut capped("-v 60000", "count 6x6 --closed --threads 64")).out, "9862\n");
    assert!(run(&mut capped("-v 60000", "solve 100x100")).out.starts_with("Found"));
}

#[test]
fn a_count_goes_on_alone_when_no_thread_starts() {
    let unmappable_stack = (1_u64 << 60).to_string();
    assert_eq!(run(knightsat("count 6x6 --closed").env("RUST_MIN_STACK", unmappable_stack)).out, "9862\n");
}

/// The limit that ends a SAT search which would go on for hours.
fn limit_of_endless_search(options: Options) -> Limit {
    let problem = Problem::board(9, 9).start((0, 1)).build().unwrap();
    let options = options.engine(Engine::Sat).encoding(Encoding::Step).time_limit(Duration::from_secs(1));
    match solve(&problem, &options).unwrap() {
        Outcome::Unknown(stop) => stop.limit,
        answer => panic!("{answer:?}"),
    }
}

#[test]
fn what_the_host_held_before_is_not_charged() {
    // The default limit is low only under a cap, which needs a process of its own.
    if env::var_os("IS_CAPPED").is_none() {
        let mut this_test = under_ulimit("-d 400000", env::current_exe().unwrap(), "limits::what_the_host_held_before");
        let ran = run(this_test.env("IS_CAPPED", "1"));
        return assert!(ran.out.contains(" 1 passed"), "{}{}", ran.out, ran.err);
    }
    let _held = black_box(vec![1_u8; 250 * MEGABYTE]);
    assert_eq!(limit_of_endless_search(Options::default()), Limit::Time);
}

#[test]
fn what_the_host_allocates_meanwhile_is_not_charged() {
    let (is_solving, is_done) = mpsc::channel::<()>();
    let host = thread::spawn(move || {
        let mut held = Vec::new();
        while is_done.recv_timeout(Duration::from_millis(20)) == Err(RecvTimeoutError::Timeout) {
            held.extend((held.len() < 20).then(|| black_box(vec![1_u8; 20 * MEGABYTE])));
        }
    });
    assert_eq!(limit_of_endless_search(Options::default().memory_limit(150 * MEGABYTE as u64)), Limit::Time);
    drop(is_solving);
    host.join().unwrap();
}

#[test]
fn what_the_sat_solver_learns_is_charged() {
    let arguments = "solve 9x9 --start 0,1 --engine sat --encoding step --memory-limit 6M --time-limit 100";
    assert_fails(&mut knightsat(arguments), 3, "the SAT solver needs more memory");
    assert_fails(&mut capped("-d 16000", &arguments.replace("6M", "1G")), 3, "the SAT solver needs more memory");
}

#[test]
fn an_endless_line_in_any_file_of_a_proof_meets_the_memory_limit() {
    for name in ["problem.cnf", "proof.lrat"] {
        let folder = tempfile::tempdir().unwrap();
        knightsat("solve 3x3 --proof proof").current_dir(&folder).assert().success();
        let file = folder.path().join("proof").join(name);
        fs::remove_file(&file).unwrap();
        symlink("/dev/zero", file).unwrap();
        let cause = format!("line 1 of {name} needs more memory");
        assert_fails(capped("-d 400000", "verify 3x3 proof --memory-limit 20M").current_dir(&folder), 3, &cause);
    }
}

#[test]
fn threads_and_long_ranges_fit_under_a_cap() {
    for cap in ["-v 143360", "-v 153600", "-v 163840"] {
        capped(cap, "count 6x6 --closed").assert().success().stdout("9862\n");
    }
    capped("-v 71680", "count 3x10..90000 --closed --time-limit 0.5").assert().code(3);
}

#[test]
fn a_cnf_that_is_only_written_needs_no_room_for_a_solver() {
    knightsat("encode 12x12 --memory-limit 12M").assert().success();
    assert_fails(&mut knightsat("solve 12x12 --engine sat-step --memory-limit 12M"), 3, "the CNF needs more memory");
}

#[test]
fn the_memory_that_slurm_grants_is_a_cap() {
    let grants = [
        [("SLURM_MEM_PER_NODE", "100"), ("SLURM_CPUS_ON_NODE", "64")],
        [("SLURM_MEM_PER_CPU", "50"), ("SLURM_CPUS_PER_TASK", "2")],
    ];
    for grant in grants {
        assert_fails(knightsat("encode 30x30").envs(grant), 3, "the system's cap");
    }
}

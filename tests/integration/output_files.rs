//! What `-o` does with descriptors, links and permissions.

#![cfg(unix)]

use std::{
    fs::{self, Permissions},
    os::unix::{
        fs::{MetadataExt, PermissionsExt},
        process::CommandExt,
    },
    process::Command,
};

use tempfile::TempDir;

use crate::common::{Ran, assert_fails, knightsat, names_in, run};

const NOBODY: u32 = 65534;
const ANSWER: &str = "8\n";

/// A folder in which a shell runs as an ordinary user, since permissions do not bind root.
struct Home(TempDir);

impl Home {
    fn new() -> Self {
        let home = TempDir::new().unwrap();
        fs::set_permissions(&home, Permissions::from_mode(0o777)).unwrap();
        Self(home)
    }

    /// In the script, `answer` prints [`ANSWER`] and `give_up` meets a limit after some output.
    fn shell(&self, script: &str) -> Ran {
        // That user may have no way into the build folder, so the program is copied out of it.
        let tools = Self::new();
        let program = tools.0.path().join("knightsat");
        assert!(Command::new("cp").arg(env!("CARGO_BIN_EXE_knightsat")).arg(&program).status().unwrap().success());
        let functions = r#"answer() { "$0" count 3x4 "$@"; }; give_up() { "$0" list 8x8 --time-limit 0.1 "$@"; }"#;
        let mut shell = Command::new("sh");
        shell.arg("-c").arg(format!("{functions}; {script}")).arg(program).current_dir(&self.0);
        if rustix::process::geteuid().is_root() {
            shell.uid(NOBODY).gid(NOBODY);
        }
        run(assert_cmd::Command::from(shell).env("TMPDIR", tools.0.path()))
    }

    /// What a script prints, which must succeed.
    #[track_caller]
    fn output(&self, script: &str) -> String {
        let ran = self.shell(script);
        assert_eq!(ran.code, 0, "{script}: {}", ran.err);
        ran.out
    }
}

#[test]
fn a_descriptor_is_written_where_it_stands() {
    let mut cases = vec![("/dev/stdout", 1), ("/dev/stderr", 2), ("/dev/fd/1", 1), ("/dev/fd/7", 7), ("link", 1)];
    if cfg!(target_os = "linux") {
        cases.extend([("/proc/self/fd/1", 1), ("/proc/thread-self/fd/2", 2), ("fds/7", 7)]);
    }
    for (path, descriptor) in cases {
        let script = format!(
            "ln -s /dev/stdout link; ln -s /dev/fd fds; echo kept > log
             {{ answer -o {path}; echo after >&{descriptor}; }} {descriptor}>> log; cat log"
        );
        assert_eq!(Home::new().output(&script), format!("kept\n{ANSWER}after\n"), "{path}");
    }
    let script = "{ echo before >&2; answer -o /dev/stderr; echo after >&2; } 2> log; cat log";
    assert_eq!(Home::new().output(script), format!("before\n{ANSWER}after\n"));
}

#[test]
fn links_are_written_through() {
    let home = Home::new();
    let dangling = "mkdir sub; ln -s sub/next link; ln -s ../new sub/next; answer -o link; test -L link && cat new";
    assert_eq!(home.output(dangling), ANSWER);
    assert_eq!(home.output("echo a longer text > one; ln one two; answer -o one; cat two"), ANSWER);
    assert_eq!(home.output("echo > one; answer -o one; cat two"), ANSWER);
}

#[test]
fn what_cannot_be_written_is_refused_and_kept() {
    for (script, cause) in [
        ("chmod 444 old; answer -o old", "Permission denied"),
        ("ln -s loop loop; answer -o loop", "symbolic links"),
        ("answer -o missing/new", "No such file"),
        ("answer -o old/", "directory"),
        ("answer -o /dev/fd/9", "cannot write to /dev/fd/9"),
    ] {
        let home = Home::new();
        let ran = home.shell(&format!("echo kept > old; {script}"));
        assert!(ran.code == 2 && ran.err.contains(cause), "{script}: {}", ran.err);
        assert_eq!(home.output("cat old"), "kept\n");
    }
}

#[test]
fn a_file_in_a_read_only_folder_gets_only_a_whole_answer() {
    let script = "mkdir shut; echo kept > shut/file; chmod 555 shut
                  give_up -o shut/file; echo $?; cat shut/file
                  answer -o shut/new; echo $?
                  answer -o shut/file; cat shut/file; chmod 755 shut";
    assert_eq!(Home::new().output(script), format!("3\nkept\n2\n{ANSWER}"));
}

#[test]
fn a_file_keeps_its_owner_and_permissions() {
    let home = Home::new();
    let path = home.0.path().join("file");
    fs::write(&path, "old").unwrap();
    fs::set_permissions(&path, Permissions::from_mode(0o606)).unwrap();
    let identity = || fs::metadata(&path).map(|file| (file.uid(), file.gid(), file.mode())).unwrap();
    let before = identity();
    assert_eq!(home.output("answer -o file; cat file"), ANSWER);
    assert_eq!(identity(), before);
    assert_eq!(names_in(home.0.path()), ["file"]);
}

#[test]
fn a_proof_replaces_only_an_earlier_proof() {
    for name in ["problem.cnf", "problem.opb", "proof.drat", "proof.json"] {
        let folder = TempDir::new().unwrap();
        fs::write(folder.path().join(name), "{\"version\": 1}").unwrap();
        assert_fails(knightsat("solve 4 --proof").arg(folder.path()), 2, "no part of an earlier proof");
        assert_eq!(names_in(folder.path()), [name]);
    }
    let folder = TempDir::new().unwrap();
    let prove = |options: &str| {
        let mut command = knightsat(&format!("solve 3 --proof . {options}"));
        command.current_dir(&folder);
        command
    };
    assert_fails(&mut prove("-o proof.json"), 2, "give -o another");
    prove("--proof-format pb").assert().success();
    prove("--proof-format drat -o answer.json").assert().success();
    assert_eq!(names_in(folder.path()), ["answer.json", "problem.cnf", "proof.drat", "proof.json", "proof.lrat"]);
    fs::write(folder.path().join("problem.opb"), "mine").unwrap();
    assert_fails(&mut prove(""), 2, "problem.opb is no part");
}

#[test]
fn puzzles_and_tours_that_stop_early_are_kept() {
    let folder = TempDir::new().unwrap();
    let path = |name| folder.path().join(name);
    let stop = |arguments: &str| knightsat(arguments).current_dir(&folder).assert().code(3);
    let printed = stop("generate 1x4 --piece wazir --difficulty easy --limit 9").get_output().stdout.clone();
    stop("generate 1x4 --piece wazir --difficulty easy --limit 9 -o puzzles.txt --key key.txt");
    assert!(!printed.is_empty() && fs::read(path("puzzles.txt")).unwrap() == printed);
    knightsat("verify 1x4 --piece wazir").arg(path("key.txt")).assert().success();
    // No machine lists them all within the limit.
    stop("list 8x8 --time-limit 2 -o tours.txt");
    knightsat("verify 8x8").arg(path("tours.txt")).assert().success();
}

#[test]
fn a_table_that_stops_early_keeps_its_rows_and_any_other_text() {
    let folder = TempDir::new().unwrap();
    let read = |name| fs::read_to_string(folder.path().join(name)).unwrap();
    let stop = |arguments: &str| knightsat(arguments).current_dir(&folder).assert().code(3);
    let table = "solve 3x4..5 --engine greedy -o table.txt";
    stop("solve 3x4..5 --time-limit 0 -o table.txt");
    assert!(names_in(folder.path()).is_empty());
    stop(table);
    let rows = read("table.txt");
    assert!(rows.starts_with("3x4 ") && rows.ends_with("3x5 unknown\n"), "{rows}");
    stop(table);
    assert_eq!(names_in(folder.path()), ["table.txt"]);
    fs::write(folder.path().join("table.txt"), "a whole table").unwrap();
    stop(table);
    assert_eq!([read("table.txt"), read("table.partial-1.txt")], ["a whole table", &rows]);
    knightsat("count - -o graphs.txt").current_dir(&folder).write_stdin("C~\nC~\n!\n").assert().code(2);
    assert_eq!(read("graphs.txt"), "12\n12\n");
}

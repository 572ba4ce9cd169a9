//! The commands in the docs run, and print what the docs say.
//!
//! In a `console` block, a line that begins with `$ ` is a command, and the lines after it are its
//! output and notes. A line of `...` stands for any lines.

#![cfg(unix)]

use std::{env, fs, os::unix::fs::symlink, path::Path, process::Command};

use tempfile::TempDir;

fn matches(expected: &[&str], printed: &[&str]) -> bool {
    match expected.split_first() {
        None => printed.is_empty(),
        Some((&"...", rest)) => (0..=printed.len()).any(|skipped| matches(rest, &printed[skipped..])),
        Some((line, rest)) => printed.first() == Some(line) && matches(rest, &printed[1..]),
    }
}

/// Runs the blocks that need an outside program, or those that do not, and counts the commands.
fn run_blocks(with_outside_programs: bool) -> usize {
    let programs = Path::new(env!("CARGO_BIN_EXE_knightsat")).parent().unwrap();
    let path = format!("{}:{}", programs.display(), env::var("PATH").unwrap());
    let pages = fs::read_dir("docs").unwrap().map(|entry| entry.unwrap().path()).filter(|page| page.is_file());
    let mut commands = 0;
    for page in pages.chain(["README.md".into()]) {
        let text = fs::read_to_string(&page).unwrap();
        let blocks = text.split("```console").skip(1).map(|rest| rest.split("```").next().unwrap());
        let needs_outside =
            |block: &str| ["cadical", "$ rate", "$ veripb", "| parallel"].iter().any(|program| block.contains(program));
        for block in blocks.filter(|block| needs_outside(block) == with_outside_programs) {
            let scratch = TempDir::new().unwrap();
            symlink(fs::canonicalize("models").unwrap(), scratch.path().join("models")).unwrap();
            for example in block.split("\n$ ").skip(1) {
                let lines: Vec<_> = example.lines().collect();
                let mut shell = Command::new("sh");
                shell.args(["-c", &format!("exec 2>&1; {}", lines[0])]).env("PATH", &path).current_dir(&scratch);
                let printed = String::from_utf8(shell.output().unwrap().stdout).unwrap();
                assert!(
                    matches(&lines[1..], &printed.lines().collect::<Vec<_>>()),
                    "{}: {} printed\n{printed}",
                    page.display(),
                    lines[0]
                );
                commands += 1;
            }
        }
    }
    commands
}

#[test]
fn the_examples_print_what_the_docs_say() {
    assert!(run_blocks(false) > 0);
}

#[test]
#[ignore = "needs cadical, rate, veripb and GNU parallel"]
fn the_examples_with_outside_programs_print_what_the_docs_say() {
    assert!(run_blocks(true) > 0);
}

//! Imports run one way, and the checker imports no engine.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    path::{Path, PathBuf},
};

/// A module may import only from the floors before its own.
const FLOORS: [&str; 11] =
    ["runtime", "problem", "answer", "check", "constraints", "write", "read", "engines", "jobs", "api", "cli"];

fn source_of(folder: &Path) -> String {
    // The host is the one place that may ask the system, and it imports nothing of ours.
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).filter(|path| !path.ends_with("host"));
    paths.map(|path| if path.is_dir() { source_of(&path) } else { fs::read_to_string(path).unwrap() }).collect()
}

fn imports(module: &str) -> BTreeSet<String> {
    let mut names = first_segments(&source_of(&Path::new("src").join(module)), "crate::");
    names.remove(module);
    names
}

/// The first segment of every path that follows the prefix.
fn first_segments(source: &str, prefix: &str) -> BTreeSet<String> {
    let code: String = source.lines().filter(|line| !line.trim_start().starts_with("//")).collect();
    let mut names = BTreeSet::new();
    for path in code.split(prefix).skip(1) {
        let (mut depth, mut is_first_segment) = (0, true);
        for token in path.split_inclusive(|c: char| !c.is_alphanumeric() && c != '_') {
            let name = token.trim_end_matches(|c: char| !c.is_alphanumeric());
            if !name.is_empty() && std::mem::take(&mut is_first_segment) {
                names.insert(name.to_owned());
            }
            depth += i32::from(token.ends_with('{')) - i32::from(token.ends_with('}'));
            is_first_segment |= depth == 1 && token.ends_with(',');
            if depth <= 0 {
                break;
            }
        }
    }
    names
}

#[test]
fn the_checker_imports_no_constraints_and_no_engine() {
    assert_eq!(imports("check"), ["answer", "problem", "runtime"].map(String::from).into());
}

#[test]
fn each_module_imports_only_from_lower_floors() {
    for (floor, module) in FLOORS.iter().enumerate() {
        for import in imports(module) {
            assert!(FLOORS[..floor].contains(&import.as_str()), "{module} imports {import}");
        }
    }
    assert!(imports("jobs").contains("engines"));
    let folders = fs::read_dir("src").unwrap().filter(|entry| entry.as_ref().unwrap().path().is_dir());
    assert_eq!(folders.count(), FLOORS.len());
}

#[test]
fn no_engine_and_no_job_sees_a_rule() {
    for module in ["engines", "jobs"] {
        assert!(!source_of(&Path::new("src").join(module)).contains("Rule::"), "{module} matches a rule");
    }
}

#[test]
fn only_the_host_asks_for_what_webassembly_lacks() {
    for module in FLOORS.into_iter().filter(|&module| module != "cli") {
        let source = source_of(&Path::new("src").join(module));
        let imports = source.split("use std::").skip(1).map(|rest| rest.split(';').next().unwrap());
        let paths = source.split("std::").skip(1).map(|rest| rest.split([' ', '(']).next().unwrap());
        let from_std: String = imports.chain(paths).collect();
        for name in ["Instant", "SystemTime", "thread", "Command"] {
            assert!(!from_std.contains(name), "{module} uses {name} from std");
        }
        assert!(["rayon", "sysinfo", "rustix"].iter().all(|name| !source.contains(name)), "{module} asks the system");
    }
}

/// Each file of a folder, with the others there that it imports through `super`.
fn siblings(folder: &Path) -> BTreeMap<String, BTreeSet<String>> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).filter(|path| path.is_file());
    let import = |path: PathBuf| {
        let source = fs::read_to_string(&path).unwrap();
        let without_tests = source.split("#[cfg(test)]").next().unwrap();
        (path.file_stem().unwrap().to_str().unwrap().to_owned(), first_segments(without_tests, "super::"))
    };
    paths.map(import).collect()
}

#[test]
fn no_files_of_a_folder_import_each_other_in_a_circle() {
    let mut folders = vec![PathBuf::from("src")];
    while let Some(folder) = folders.pop() {
        folders.extend(fs::read_dir(&folder).unwrap().map(|entry| entry.unwrap().path()).filter(|path| path.is_dir()));
        let mut files = siblings(&folder);
        while let Some((leaf, _)) =
            files.iter().find(|(_, imports)| !imports.iter().any(|name| files.contains_key(name)))
        {
            files.remove(&leaf.clone());
        }
        assert!(files.is_empty(), "{} has a circle among {:?}", folder.display(), files.keys());
    }
}

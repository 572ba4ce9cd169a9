//! Linux's control groups, with which containers and batch systems such as Slurm cap memory.
//!
//! A process is bound by its own group and by each group above it. sysinfo reads these too, but it
//! gives up if the lowest group does no accounting, and it overlooks the other tasks of a job.

use std::{
    fs,
    path::{Path, PathBuf},
};

/// The names that one version of the interface uses.
struct Version {
    file_system: &'static str,
    /// Version 1 has a tree of groups for each controller. Version 2 has one tree, with no name.
    controller: &'static str,
    cap_file: &'static str,
    /// The figure for the memory that the kernel cannot take back, as it can cached files.
    held: &'static str,
}

const VERSIONS: [Version; 2] = [
    Version { file_system: "cgroup", controller: "memory", cap_file: "memory.limit_in_bytes", held: "total_rss" },
    Version { file_system: "cgroup2", controller: "", cap_file: "memory.max", held: "anon" },
];

/// The least that is left under any cap on a process, given its folder in `/proc`.
pub(super) fn memory_left(process: &Path) -> Option<u64> {
    let read = |name| fs::read(process.join(name)).ok().map(|text| String::from_utf8_lossy(&text).into_owned());
    let (memberships, mounts) = (read("cgroup")?, read("mountinfo")?);
    let left = |version: &Version| {
        let own = version.own_group(&memberships)?;
        let (top, folder) = mounts.lines().find_map(|mount| version.locate(own, mount))?;
        folder.ancestors().take_while(|group| group.starts_with(top)).filter_map(|group| version.left_in(group)).min()
    };
    VERSIONS.iter().filter_map(left).min()
}

impl Version {
    fn is_among(&self, controllers: &str) -> bool {
        controllers.split(',').any(|controller| controller == self.controller)
    }

    /// A membership reads `NUMBER:CONTROLLERS:GROUP`.
    fn own_group<'a>(&self, memberships: &'a str) -> Option<&'a Path> {
        let mut groups = memberships.lines().filter_map(|line| line.split_once(':')?.1.split_once(':'));
        groups.find(|(controllers, _)| self.is_among(controllers)).map(|(_, group)| Path::new(group))
    }

    /// The top folder of a mount and the group's folder in it, if the mount shows that group.
    /// A mount reads `_ _ _ TOP_GROUP TOP_FOLDER … - FILE_SYSTEM _ CONTROLLERS`.
    fn locate<'a>(&self, group: &Path, mount: &'a str) -> Option<(&'a Path, PathBuf)> {
        let words: Vec<_> = mount.split(' ').collect();
        let [_, _, _, top_group, top_folder, .., file_system, _, controllers] = words[..] else { return None };
        let is_meant = file_system == self.file_system && (self.controller.is_empty() || self.is_among(controllers));
        let top_folder = Path::new(top_folder);
        is_meant.then_some((top_folder, top_folder.join(group.strip_prefix(top_group).ok()?)))
    }

    fn left_in(&self, group: &Path) -> Option<u64> {
        let cap: u64 = fs::read_to_string(group.join(self.cap_file)).ok()?.trim().parse().ok()?;
        let statistics = fs::read_to_string(group.join("memory.stat")).unwrap_or_default();
        Some(cap.saturating_sub(figure(&statistics, self.held).unwrap_or(0)))
    }
}

/// The number after a name, in one of the kernel's tables.
pub(super) fn figure(table: &str, name: &str) -> Option<u64> {
    let mut rows = table.lines().map(str::split_whitespace);
    rows.find_map(|mut row| if row.next()? == name { row.next()?.parse().ok() } else { None })
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    /// Writes the files into a new folder, which `@` stands for, and reads them as a process's.
    fn left(files: &[(&str, &str)]) -> Option<u64> {
        let root = tempfile::tempdir().unwrap();
        for (name, text) in files {
            let path = root.path().join(name);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, text.replace('@', root.path().to_str().unwrap())).unwrap();
        }
        memory_left(root.path())
    }

    #[test]
    fn a_task_is_bound_by_what_its_whole_job_has_left() {
        let task = [
            ("cgroup", "0::/slurm/job/step/task\n"),
            ("mountinfo", "1 0 8:1 / / rw - ext4 /dev/a rw\n2 1 0:9 / @/tree rw shared:4 - cgroup2 cgroup2 rw\n"),
            ("tree/slurm/memory.max", "9000\n"),
            ("tree/slurm/job/memory.max", "1000\n"),
            ("tree/slurm/job/memory.stat", "anon_thp 7\nanon 300\nfile 600\n"),
            ("tree/slurm/job/step/memory.max", "max\n"),
            ("tree/slurm/other/memory.max", "5\n"),
            ("memory.max", "5\n"),
        ];
        assert_eq!(left(&task), Some(700));
        assert_eq!(left(&task[..2]), None);
    }

    #[test]
    fn version_1_is_found_in_a_container_that_sees_only_its_own_part() {
        let container = [
            ("cgroup", "5:cpu:/elsewhere\n4:memory:/docker/abc/inner\n0::/\n"),
            (
                "mountinfo",
                "1 0 0:8 / @/cpu rw - cgroup cgroup rw,cpu\n2 0 0:9 /docker/abc @/memory rw - cgroup cgroup rw,memory\n",
            ),
            ("memory/memory.limit_in_bytes", "9223372036854771712\n"),
            ("memory/inner/memory.limit_in_bytes", "1000\n"),
            ("memory/inner/memory.stat", "rss 10\ntotal_rss 100\n"),
        ];
        assert_eq!(left(&container), Some(900));
    }
}

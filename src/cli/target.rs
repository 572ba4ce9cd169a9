//! What `-o PATH` writes to. A file changes only when the answer is whole; in all else it is treated
//! as the shell's `>` treats it.

use std::{
    fs::{self, File, Metadata},
    io::{self, BufReader, Read, Seek, SeekFrom, Write},
    path::{Path, PathBuf},
};

use tempfile::NamedTempFile;

/// As many symbolic links in a row as Linux follows.
const MOST_LINKS: usize = 40;

pub(super) enum Target {
    Stdout,
    /// A device, a pipe or an open descriptor, which gets each byte as it comes.
    Stream(File),
    /// A draft beside the file takes its place. The draft is made at the first write, so a program
    /// that is killed while it searches leaves none.
    Replace {
        path: PathBuf,
        old: Option<File>,
        draft: Option<NamedTempFile>,
    },
    /// A file that no draft can stand in for is overwritten at the end, from a nameless copy.
    Overwrite {
        old: File,
        copy: File,
    },
}

impl Target {
    /// Fails now if the path cannot be written, so that no long work is wasted.
    pub fn open(path: &Path) -> io::Result<Self> {
        let destination = follow_links(path)?;
        if is_descriptor(&destination) {
            return open_descriptor(&destination);
        }
        let old = match File::options().write(true).open(path) {
            Ok(file) if !file.metadata()?.is_file() => return Ok(Self::Stream(file)),
            Ok(file) => Some(file),
            Err(error) if error.kind() == io::ErrorKind::NotFound => None,
            Err(error) => return Err(error),
        };
        match (draft_for(&destination, old.as_ref()), old) {
            (Ok(_trial), old) => Ok(Self::Replace { path: destination, old, draft: None }),
            (Err(_), Some(old)) => Ok(Self::Overwrite { old, copy: tempfile::tempfile()? }),
            (Err(error), None) => Err(error),
        }
    }

    /// Keeps the beginning of an unfinished output, and says where. An old file that holds anything else may be
    /// the whole output of an earlier run, so it stays, and the beginning gets a new file beside it.
    pub fn keep_part(self, named: &Path) -> io::Result<Option<PathBuf>> {
        let mut part = match &self {
            Self::Replace { draft: Some(draft), .. } => draft.reopen()?,
            Self::Overwrite { copy, .. } if copy.metadata()?.len() > 0 => copy.try_clone()?,
            _ => return Ok(None),
        };
        part.rewind()?;
        if !named.exists() || File::open(named).is_ok_and(|old| begins_with(&part, old)) {
            return self.finish().map(|()| Some(named.into()));
        }
        let extension = named.extension().map_or(String::new(), |own| format!(".{}", own.display()));
        let mut names = (1..).map(|number| named.with_extension(format!("partial-{number}{extension}")));
        let path = names.find(|path| path.symlink_metadata().is_err()).unwrap_or_default();
        part.rewind()?;
        io::copy(&mut part, &mut File::create_new(&path)?).map(|_| Some(path))
    }

    /// Puts the answer in place. A target that is dropped instead leaves any old file as it was.
    pub fn finish(self) -> io::Result<()> {
        match self {
            Self::Stdout | Self::Stream(_) => Ok(()),
            Self::Overwrite { old, copy } => overwrite(&old, &copy),
            Self::Replace { path, old, draft } => {
                let draft = draft.map_or_else(|| draft_for(&path, old.as_ref()), Ok)?;
                match (draft.persist(path), old) {
                    (Ok(_), _) => Ok(()),
                    // A file that is mounted by itself, as in a container, cannot be renamed over.
                    (Err(failure), Some(old)) => overwrite(&old, failure.file.as_file()),
                    (Err(failure), None) => Err(failure.error),
                }
            }
        }
    }
}

impl Write for Target {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match self {
            Self::Stdout => io::stdout().write(bytes),
            Self::Stream(file) | Self::Overwrite { copy: file, .. } => file.write(bytes),
            Self::Replace { draft: Some(draft), .. } => draft.as_file_mut().write(bytes),
            Self::Replace { path, old, draft } => {
                draft.insert(draft_for(path, old.as_ref())?).as_file_mut().write(bytes)
            }
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        if matches!(self, Self::Stdout) { io::stdout().flush() } else { Ok(()) }
    }
}

fn begins_with(whole: &File, start: File) -> bool {
    let mut whole = BufReader::new(whole).bytes();
    BufReader::new(start).bytes().all(|byte| matches!((byte, whole.next()), (Ok(a), Some(Ok(b))) if a == b))
}

/// Where the path leads, whether or not a file is there yet. It stops at a descriptor, which looks
/// like a link to the file that it has open.
pub(super) fn follow_links(path: &Path) -> io::Result<PathBuf> {
    let mut path = std::path::absolute(path)?;
    for _ in 0..MOST_LINKS {
        let (Some(folder), Some(name)) = (path.parent(), path.file_name()) else { break };
        if path.to_string_lossy().ends_with(std::path::is_separator) {
            return Err(io::ErrorKind::IsADirectory.into());
        }
        path = fs::canonicalize(folder)?.join(name);
        match fs::read_link(&path) {
            Ok(next) if !is_descriptor(&path) => path.set_file_name(next),
            _ => break,
        }
    }
    Ok(path)
}

fn is_descriptor(path: &Path) -> bool {
    path.parent().is_some_and(|folder| folder == "/dev/fd" || (folder.starts_with("/proc") && folder.ends_with("fd")))
}

/// Whoever opened the descriptor chose between `>` and `>>`, so the answer goes where it points now.
fn open_descriptor(path: &Path) -> io::Result<Target> {
    fs::symlink_metadata(path)?;
    let is_ours = path.starts_with("/dev") || fs::canonicalize("/proc/self").is_ok_and(|ours| path.starts_with(ours));
    let number = path.file_name().and_then(|name| name.to_str()?.parse().ok()).filter(|_| is_ours);
    if number == Some(1) {
        return Ok(Target::Stdout);
    }
    let mut stream = number.and_then(duplicate).map_or_else(|| File::options().append(true).open(path), Ok)?;
    // Even an empty write fails if the descriptor is only for reading.
    stream.write(&[]).map(|_| Target::Stream(stream))
}

/// On Linux, opening a descriptor's path gives a position of its own, which later writers would not share.
#[cfg(target_os = "linux")]
fn duplicate(descriptor: i32) -> Option<File> {
    use std::os::fd::AsFd;

    use rustix::process::{PidfdFlags, PidfdGetfdFlags, getpid, pidfd_getfd, pidfd_open};

    if descriptor == 2 {
        return io::stderr().as_fd().try_clone_to_owned().ok().map(File::from);
    }
    let this_process = pidfd_open(getpid(), PidfdFlags::empty()).ok()?;
    pidfd_getfd(this_process, descriptor, PidfdGetfdFlags::empty()).ok().map(File::from)
}

#[cfg(not(target_os = "linux"))]
fn duplicate(_descriptor: i32) -> Option<File> {
    None
}

/// An empty file beside the path that can stand in for the old one.
fn draft_for(path: &Path, old: Option<&File>) -> io::Result<NamedTempFile> {
    let create = |draft: &Path| File::create_new(draft);
    let draft = tempfile::Builder::new().prefix(".knightsat-").make_in(path.parent().unwrap_or(path), create)?;
    if let Some(old) = old {
        take_identity(draft.as_file(), &old.metadata()?)?;
    }
    Ok(draft)
}

fn take_identity(draft: &File, old: &Metadata) -> io::Result<()> {
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        if old.nlink() > 1 {
            return Err(io::Error::other("the file's other names would keep the old text"));
        }
        fchown(draft, Some(old.uid()), Some(old.gid()))?;
    }
    draft.set_permissions(old.permissions())
}

/// The part past the old end is written first, so that a full disk leaves the old text as it was.
fn overwrite(old: &File, new: &File) -> io::Result<()> {
    let (old_length, new_length) = (old.metadata()?.len(), new.metadata()?.len());
    let copy = |start, length| {
        let (mut from, mut to) = (new, old);
        from.seek(SeekFrom::Start(start))?;
        to.seek(SeekFrom::Start(start))?;
        io::copy(&mut from.take(length), &mut to)
    };
    if let Err(error) = copy(old_length, new_length.saturating_sub(old_length)) {
        return old.set_len(old_length).and(Err(error));
    }
    copy(0, old_length)?;
    old.set_len(new_length)
}

//! The files of a proof folder, which appear whole or not at all.

use std::{
    fs::{self, File},
    io::{self, BufReader, BufWriter, Write},
    path::{Path, PathBuf},
};

use serde::{
    Deserialize,
    de::{DeserializeOwned, IgnoredAny},
};
use serde_json::{Map, Value};
use tempfile::TempDir;

use crate::{
    read::source::cannot_read,
    runtime::{Budget, Error, Result, refuse},
};

pub(crate) const CNF: &str = "problem.cnf";
pub(crate) const DRAT: &str = "proof.drat";
pub(crate) const LRAT: &str = "proof.lrat";
pub(crate) const OPB: &str = "problem.opb";
pub(crate) const PBP: &str = "proof.pbp";
pub(crate) const MANIFEST: &str = "proof.json";
/// The manifest comes last, so a folder that has it is complete.
const FILES: [&str; 6] = [CNF, DRAT, LRAT, OPB, PBP, MANIFEST];
const BYTES_PER_MANIFEST_BYTE: u64 = 32;

pub(crate) fn open(folder: &Path, name: &str) -> Result<BufReader<File>> {
    let path = folder.join(name);
    File::open(&path).map(BufReader::new).map_err(Error::io(cannot_read(&path)))
}

/// Reads the manifest. `update` sees its JSON first, to migrate an older version or refuse an unknown one.
pub(crate) fn read_manifest<T: DeserializeOwned>(
    folder: &Path,
    budget: &Budget,
    update: impl FnOnce(&mut Value) -> Result<()>,
) -> Result<T> {
    let size = folder.join(MANIFEST).metadata().map_or(0, |file| file.len());
    budget.afford(size.saturating_mul(BYTES_PER_MANIFEST_BYTE), MANIFEST)?;
    let malformed = |error| Error::Input(format!("{MANIFEST} is malformed: {error}"));
    let object: Map<String, Value> = serde_json::from_reader(open(folder, MANIFEST)?).map_err(malformed)?;
    let mut json = Value::Object(object);
    update(&mut json)?;
    serde_json::from_value(json).map_err(malformed)
}

/// Checks that a proof can be written to this folder with no loss of anything but an earlier proof, and that it
/// would not meet `other_output`, the absolute path of a file that is written too.
///
/// # Errors
///
/// [`Error::Input`] with the file that is in the way.
pub fn check_proof_folder(folder: &Path, other_output: Option<&Path>) -> Result<()> {
    if folder.exists() && !folder.is_dir() {
        refuse!("--proof needs a folder, and {} is a file", folder.display());
    }
    if let (Some(output), Ok(folder)) = (other_output, folder.canonicalize().or_else(|_| std::path::absolute(folder))) {
        let has_a_proofs_name =
            FILES.iter().any(|name| output.file_name().is_some_and(|own| own.eq_ignore_ascii_case(name)));
        if folder.starts_with(output) || (has_a_proofs_name && output.parent() == Some(&folder)) {
            refuse!("the proof needs the name {}: give -o another", output.display());
        }
    }
    let earlier = files_of_earlier_proof(folder);
    let mut others = FILES.iter().filter(|name| !earlier.contains(name)).map(|name| folder.join(name));
    match others.find(|path| path.symlink_metadata().is_ok()) {
        Some(path) => {
            refuse!("{} is no part of an earlier proof: move it, or give --proof another folder", path.display())
        }
        None => Ok(()),
    }
}

/// The files that the folder's manifest vouches for. Names alone prove nothing: anyone may have a `problem.cnf`.
fn files_of_earlier_proof(folder: &Path) -> &'static [&'static str] {
    #[derive(Deserialize)]
    struct Signature {
        version: u32,
        #[serde(rename = "problem")]
        _problem: String,
        cuts: Option<IgnoredAny>,
        format: Option<String>,
    }
    let manifest = folder.join(MANIFEST).is_file().then(|| open(folder, MANIFEST).ok()).flatten();
    match manifest.and_then(|file| serde_json::from_reader(file).ok()) {
        Some(Signature { version: 3.., format: Some(format), .. }) if format == "pb" => &[OPB, PBP, MANIFEST],
        Some(Signature { version: 1.., cuts: Some(_), .. }) => &[CNF, DRAT, LRAT, MANIFEST],
        _ => &[],
    }
}

/// A proof that is not yet in its folder. Dropping it leaves nothing behind.
pub(crate) struct Draft {
    files: TempDir,
    folder: PathBuf,
}

impl Draft {
    pub fn new(folder: &Path) -> Result<Self> {
        check_proof_folder(folder, None)?;
        let beside = folder.ancestors().find(|ancestor| ancestor.is_dir()).unwrap_or(Path::new("."));
        let files = tempfile::Builder::new().prefix(".knightsat-").tempdir_in(beside).map_err(cannot_write(folder))?;
        Ok(Self { files, folder: folder.into() })
    }

    pub fn path(&self) -> &Path {
        self.files.path()
    }

    /// A new file, which takes no more once the budget is spent.
    pub fn create<'a>(&self, name: &str, budget: &'a Budget) -> Result<impl Write + use<'a>> {
        let file = File::create(self.path().join(name)).map_err(cannot_write(&self.folder))?;
        Ok(BufWriter::new(budget.guard(file)))
    }

    /// Puts the files in the place of any proof that the folder holds, of whatever format.
    pub fn publish(self) -> Result<()> {
        let unless_absent = |result: io::Result<()>| match result {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(()),
            other => other,
        };
        let Self { files, folder } = &self;
        // The search may have taken hours, in which files can appear.
        check_proof_folder(folder, None)?;
        let replace = || -> io::Result<()> {
            fs::create_dir_all(folder)?;
            FILES.iter().rev().try_for_each(|name| unless_absent(fs::remove_file(folder.join(name))))?;
            let mut drafted = FILES.iter().filter(|name| files.path().join(name).exists());
            drafted.try_for_each(|name| fs::rename(files.path().join(name), folder.join(name)))
        };
        replace().map_err(cannot_write(folder))
    }
}

pub(crate) fn cannot_write(folder: &Path) -> impl FnOnce(io::Error) -> Error + use<> {
    Error::io(format!("cannot write the proof to {}", folder.display()))
}

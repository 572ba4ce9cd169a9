//! Tells a size from the name of a file.

use std::path::Path;

use super::Sizes;
use crate::{
    problem::{Problem, ProblemBuilder},
    runtime::Result,
};

/// What the word that names a problem stands for. A file called `8` is `./8`.
///
/// ```
/// use knightsat::keywords::Argument;
///
/// assert!(matches!(Argument::of("8x8")?, Argument::Size(_)));
/// assert!(matches!(Argument::of("6x5..40")?, Argument::Range(_)));
/// assert!(matches!(Argument::of("8x8.txt")?, Argument::File));
/// assert!(Argument::of("0x8").is_err());
/// # Ok::<(), knightsat::Error>(())
/// ```
#[derive(Debug)]
#[allow(clippy::large_enum_variant, reason = "there is one for a whole request")]
pub enum Argument {
    /// A size such as `8x8`.
    Size(ProblemBuilder),
    /// Sizes such as `6x5..40`.
    Range(Sizes),
    /// A file for a [`Reader`](crate::Reader), whether or not it exists.
    File,
}

impl Argument {
    /// Reads the word.
    ///
    /// # Errors
    ///
    /// [`Error::Input`](crate::Error::Input) for a word that is meant as a size or a range, and is none.
    pub fn of(word: impl AsRef<Path>) -> Result<Self> {
        let (path, text) = (word.as_ref(), word.as_ref().to_string_lossy());
        let has_digits_and = |signs: &str| text.chars().all(|c| c.is_ascii_digit() || signs.contains(c));
        if text.contains("..") && text != ".." && has_digits_and("xX×.= ") {
            return text.parse().map(Self::Range);
        }
        match Problem::of_size(&text) {
            Ok(builder) => Ok(Self::Size(builder)),
            Err(error) if text != "-" && has_digits_and("xX×*,- ") && !path.exists() => Err(error),
            Err(_) => Ok(Self::File),
        }
    }
}

//! The words for those of the library's enums that have no `FromStr` or `Display`.

use std::fmt::Debug;

use knightsat::Error;
use serde::Serialize;

/// The value with that name, in any case.
pub fn choose<T: Copy>(word: &str, values: &[T], name: impl Fn(T) -> String) -> Result<T, Error> {
    values.iter().copied().find(|&value| name(value).eq_ignore_ascii_case(word)).ok_or_else(|| {
        let names: Vec<_> = values.iter().map(|&value| name(value)).collect();
        Error::Input(format!("{word:?} is not one of {}", names.join(", ")))
    })
}

/// The variant with that name.
pub fn variant<T: Copy + Debug>(word: &str, values: &[T]) -> Result<T, Error> {
    choose(word, values, variant_name)
}

pub fn variant_name(value: impl Debug) -> String {
    format!("{value:?}").to_lowercase()
}

/// The word that JSON has for a kind of reason or bound.
pub fn json_name(kind: impl Serialize) -> String {
    serde_json::to_value(kind).ok().and_then(|word| word.as_str().map(str::to_owned)).unwrap_or_default()
}

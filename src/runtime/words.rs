//! Small helpers for messages.

use std::{fmt::Display, str::FromStr};

use itertools::Itertools;

use super::{Result, refuse};

/// "1 cell" or "2 cells".
pub(crate) fn plural(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// A user's text, quoted for a message: short, and free of control characters.
pub(crate) fn quoted(text: &str) -> String {
    const LONGEST: usize = 60;
    let shown: String = text.chars().take(LONGEST).collect();
    let rest = if shown.len() < text.len() { "…" } else { "" };
    format!("`{}{rest}`", one_line(&shown))
}

/// A user's text without the characters that could end a comment, steer a terminal or break XML.
pub(crate) fn one_line(text: &str) -> String {
    let unsafe_char = |c: char| c.is_control() || matches!(c, '\u{2028}' | '\u{2029}' | '\u{fffe}' | '\u{ffff}');
    text.replace(unsafe_char, " ")
}

/// A number of bytes, in the units that `--memory-limit` takes.
pub(crate) fn bytes(amount: u64) -> String {
    let mut size = amount as f64 / 1024.0;
    for unit in ["K", "M", "G"] {
        if size < 1024.0 {
            return format!("{size:.1}{unit}");
        }
        size /= 1024.0;
    }
    format!("{size:.1}T")
}

/// The value that displays as `text`, in any case. `what` is what it should be, as in "a shape".
pub(crate) fn by_name<T: Copy + Display>(text: &str, what: &str, all: &[T]) -> Result<T> {
    match all.iter().find(|value| value.to_string().eq_ignore_ascii_case(text.trim())) {
        Some(&value) => Ok(value),
        None => refuse!("{} is not {what}: use one of {}", quoted(text), all.iter().format(", ")),
    }
}

/// The unsigned number that a name spells, unless it has a sign or a leading zero: `007` is a name, and not 7.
pub(crate) fn plain_number<N: FromStr>(name: &str) -> Option<N> {
    name.parse().ok().filter(|_| name == "0" || !name.starts_with(['0', '+']))
}

pub(crate) fn sentence_a_line(text: &str) -> String {
    text.replace(". ", ".\n")
}

/// "a, b and c". Items that have commas of their own are parted by semicolons.
pub(crate) fn listed(items: &[String], conjunction: &str) -> String {
    let [others @ .., last] = items else { return String::new() };
    match others.len() {
        0 => last.clone(),
        2.. if items.iter().any(|item| item.contains(',')) => format!("{}; {conjunction} {last}", others.join("; ")),
        _ => format!("{} {conjunction} {last}", others.join(", ")),
    }
}

/// The value of an option, in quotes unless a shell leaves it alone.
pub(crate) fn for_a_shell(value: &str) -> String {
    let is_plain = |c: char| c.is_alphanumeric() || "=,._-".contains(c);
    if value.chars().all(is_plain) { value.into() } else { format!("'{}'", value.replace('\'', r"'\''")) }
}

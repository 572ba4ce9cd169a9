//! Reads limits as people write them.

use std::time::Duration;

use super::Options;
use crate::runtime::error::{Result, refuse};

impl Options {
    /// Reads a [time limit](Self::time_limit) such as `10`, `0.5` or `30s`.
    ///
    /// # Errors
    ///
    /// [`Error::Input`](crate::Error::Input) if the text is no such time.
    pub fn parse_seconds(text: &str) -> Result<Duration> {
        let seconds = text.strip_suffix('s').unwrap_or(text).parse().ok();
        match seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok()) {
            Some(limit) => Ok(limit),
            None => refuse!("expected a number of seconds, such as 10 or 0.5"),
        }
    }

    /// Reads a [memory limit](Self::memory_limit) such as `200M` or `4GiB`, and gives its bytes.
    ///
    /// ```
    /// assert_eq!(knightsat::Options::parse_memory("1.5k")?, 1536);
    /// # Ok::<(), knightsat::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::Input`](crate::Error::Input) if the text is no such size.
    pub fn parse_memory(text: &str) -> Result<u64> {
        let text = text.to_uppercase();
        let (number, unit) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
        let unit = unit.strip_suffix("IB").or_else(|| unit.strip_suffix('B')).unwrap_or(unit);
        let power = ["", "K", "M", "G", "T"].iter().position(|&known| known == unit);
        match number.trim().parse::<f64>().ok().zip(power).map(|(number, power)| number * 1024f64.powi(power as i32)) {
            Some(bytes) if bytes >= 1.0 => Ok(bytes as u64),
            _ => refuse!("expected a size, such as 200M or 4G"),
        }
    }
}

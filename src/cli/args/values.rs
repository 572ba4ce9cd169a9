//! Parsers for the values of options.

use std::time::Duration;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use knightsat::Engine;

/// Parses a library enum by name, which keeps clap's traits out of the public API.
pub(super) fn named<T: Copy + Send + Sync + 'static>(
    values: impl IntoIterator<Item = (&'static str, T)>,
) -> impl TypedValueParser<Value = T> {
    let values = Vec::from_iter(values);
    let names = PossibleValuesParser::new(values.iter().map(|value| value.0));
    names.try_map(move |name| values.iter().find(|known| known.0 == name).map(|known| known.1).ok_or("unknown name"))
}

pub(super) fn engines(except: &[Engine]) -> impl TypedValueParser<Value = Engine> + use<> {
    let offered = Engine::ALL.iter().filter(|engine| !except.contains(engine));
    named(offered.map(|&engine| (engine.name(), engine)).collect::<Vec<_>>())
}

pub(super) fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.strip_suffix('s').unwrap_or(text).parse().ok();
    seconds
        .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok())
        .ok_or("expected a number of seconds, such as 10 or 0.5")
}

pub(super) fn memory(text: &str) -> Result<u64, &'static str> {
    let text = text.to_uppercase();
    let (number, unit) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
    let unit = unit.strip_suffix("IB").or_else(|| unit.strip_suffix('B')).unwrap_or(unit);
    let power = ["", "K", "M", "G", "T"].iter().position(|&known| known == unit);
    let bytes = number.trim().parse::<f64>().ok().zip(power).map(|(number, power)| number * 1024f64.powi(power as i32));
    bytes.filter(|&bytes| bytes >= 1.0).map(|bytes| bytes as u64).ok_or("expected a size, such as 200M or 4G")
}

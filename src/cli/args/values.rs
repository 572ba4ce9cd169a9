//! Parsers for the values of options.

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

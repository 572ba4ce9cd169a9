//! Turns keywords into the library's options.

use knightsat::{AtMostOne, Encoding, Engine, Error, Options, ProofFormat};
use pyo3::prelude::*;

use crate::{
    error::{exception, of_keyword},
    words::{choose, variant},
};

/// The keywords that were given, each with its value in the command line's words. A switch has none.
#[derive(FromPyObject)]
pub struct Settings(Vec<(String, Vec<String>)>);

impl Settings {
    pub fn options(&self) -> PyResult<Options> {
        let apply =
            |options, (keyword, words): &(String, Vec<_>)| set(options, keyword, words).map_err(of_keyword(keyword));
        self.0.iter().try_fold(Options::default(), apply).map_err(exception)
    }
}

fn set(options: Options, keyword: &str, words: &[String]) -> Result<Options, Error> {
    let no_number = |fault: std::num::ParseIntError| Error::Input(fault.to_string());
    Ok(match (keyword, words) {
        ("engine", [word]) => options.engine(choose(word, Engine::ALL, |engine| engine.to_string())?),
        ("encoding", [word]) => options.encoding(variant(word, &[Encoding::Step, Encoding::Edge])?),
        ("amo", [word]) => {
            options.at_most_one(variant(word, &[AtMostOne::Pairwise, AtMostOne::Sequential, AtMostOne::Product])?)
        }
        ("proof_format", [word]) => options.proof_format(variant(word, &[ProofFormat::Drat, ProofFormat::Pb])?),
        ("solver", [_, ..]) => options.solver(words),
        ("seed", [word]) => options.seed(word.parse().map_err(no_number)?),
        ("threads", [word]) => options.threads(word.parse().map_err(no_number)?),
        ("shard", [word]) => options.shard(word.parse()?),
        ("time_limit", [word]) => options.time_limit(Options::parse_seconds(word)?),
        ("memory_limit", [word]) => options.memory_limit(Options::parse_memory(word)?),
        ("cross_check", []) => options.cross_check(true),
        ("directed", []) => options.directed(true),
        ("up_to_symmetry", []) => options.up_to_symmetry(true),
        ("mark_symmetry", []) => options.mark_symmetry(true),
        _ => return Err(Error::Input(format!("it does not take {words:?}"))),
    })
}

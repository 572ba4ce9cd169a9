//! Counts one shard, and marks it with the count that it is a part of.

use std::fmt::{self, Write};

use super::{Count, counter::Counter, split::Splitter};
use crate::{
    jobs::job::Job,
    runtime::{Engine, Result, Shard, refuse},
};

/// Raise it whenever a change may move a tour from one shard to another. A test in `tests/integration/shards.rs` notices that.
const SPLIT_REVISION: u32 = 4;

/// The same for the parts of one count, and for no others but by a rare chance.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Fingerprint(pub u64);

pub(super) fn count(job: &Job, shard: Shard) -> Result<Count> {
    let options = &job.options;
    if options.up_to_symmetry {
        refuse!("a class has tours in many shards, so classes cannot be counted by shards");
    }
    if options.engine != Engine::Auto || options.cross_check {
        refuse!("each engine splits a count in its own way, so a shard takes neither an engine nor a cross-check");
    }
    // No other option may reach the portfolio, or it could end on another entry for another shard.
    let mut counter = Counter::new(job.for_engine(Engine::Auto));
    counter.job.options = counter.job.options.seed(0).shard(shard).directed(options.directed);
    (counter.job.options.split, counter.splitter) = (options.split.clone(), Splitter::of(job)?);
    let mut count = counter.count()?.answer(&mut counter)?;
    let mut print = fingerprint(&mut counter.job, options.directed)?;
    if let Some(splitter) = &counter.splitter {
        let _ = write!(print, "{splitter:?}");
    }
    count.part = Some((shard, print));
    Ok(count)
}

fn fingerprint(job: &mut Job, directed: bool) -> Result<Fingerprint> {
    let (graph, problem) = (job.graph()?, &job.problem);
    let (sides, closed) = (problem.layout().sides(), problem.is_closed());
    let mut print = Fingerprint(0xcbf2_9ce4_8422_2325);
    let (cells, rules) = (graph.sites(graph.moves.vertices()), problem.rules());
    let _ = write!(print, "{SPLIT_REVISION} {directed} {closed} {sides:?} {cells:?} {:?} {rules:?}", graph.moves);
    if !problem.pins().is_empty() || problem.has_optional_cells() {
        let _ = write!(print, "{:?} {:?} {:?}", problem.pins(), problem.last(), job.constraints.required);
    }
    Ok(print)
}

/// The FNV-1a hash, since that of the standard library may change between releases of Rust.
impl Write for Fingerprint {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.0 = text.bytes().fold(self.0, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3));
        Ok(())
    }
}

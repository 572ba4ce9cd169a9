//! Adds up the shards of a count.

use std::{
    collections::{BTreeMap, BTreeSet},
    io::{BufRead, BufReader, Read},
};

use itertools::Itertools;
use num_bigint::BigUint;
use serde::Deserialize;

use crate::{
    answer::{Row, Split},
    jobs::Count,
    runtime::{Engine, Error, Result, Shard, SplitBy, plural, quoted, refuse},
    write::json::{PartOfCount, VERSION},
};

/// No count is this long, so a file that is something else is refused before it fills the memory.
const LONGEST_LINE: u64 = 1 << 26;
/// A message names this many of the shards that are missing.
const MOST_NAMED: usize = 10;

/// Adds up the shards of one count, and refuses a part that is missing, repeated or of another count.
///
/// ```
/// use knightsat::{Options, Problem, Sum, count};
///
/// let (problem, mut sum) = (Problem::board(5, 5).build()?, Sum::default());
/// sum.add(&count(&problem, &Options::default().shard("1/2".parse()?))?)?;
/// assert_eq!(sum.total().unwrap_err().to_string(), "1 shard of 2 is missing: 2");
/// sum.add(&count(&problem, &Options::default().shard("2/2".parse()?))?)?;
/// assert_eq!(sum.total()?.to_string(), "864");
/// # Ok::<(), knightsat::Error>(())
/// ```
///
/// Each method fails with [`Error::Input`] for such a part.
#[derive(Clone, Debug, Default)]
pub struct Sum {
    number: BigUint,
    /// The number of shards and the fingerprint, as the first part has them.
    whole: Option<(u32, String)>,
    indices: BTreeSet<u32>,
    /// The sum by which the parts are split, as the first has it, and the tours with each of its values.
    by: Option<String>,
    rows: BTreeMap<Row, BigUint>,
}

#[derive(Deserialize)]
struct Line {
    version: u64,
    count: Option<String>,
    #[serde(flatten)]
    part: Option<PartOfCount>,
    by: Option<String>,
    #[serde(default)]
    counts: Vec<WrittenRow>,
}

#[derive(Deserialize)]
struct WrittenRow {
    /// A number, or if that is large a string.
    #[serde(default)]
    value: serde_json::Value,
    count: String,
}

fn tours(count: &str) -> Result<BigUint> {
    count.parse().or_else(|_| refuse!("{} is not a number of tours", quoted(count)))
}

impl WrittenRow {
    fn read(&self) -> Result<(Row, BigUint)> {
        match self.value.as_i64().or_else(|| self.value.as_str()?.parse().ok()) {
            Some(value) => Ok((Row::Value(value), tours(&self.count)?)),
            None => refuse!("{} is not a value of a sum", quoted(&self.value.to_string())),
        }
    }
}

impl Count {
    pub(super) fn written_part(&self) -> Option<PartOfCount> {
        self.part
            .map(|(shard, print)| PartOfCount { shard: shard.to_string(), fingerprint: format!("{:016x}", print.0) })
    }
}

impl Sum {
    /// Adds a count that was made with [`Options::shard`](crate::Options::shard).
    pub fn add(&mut self, part: &Count) -> Result<()> {
        self.add_written(&part.number, part.written_part(), part.split.clone())
    }

    /// Adds the parts in a file of JSON answers, one a line.
    pub fn read(&mut self, input: impl Read) -> Result<()> {
        let (mut input, mut line) = (BufReader::new(input), Vec::new());
        for number in 1.. {
            line.clear();
            let read = input.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut line);
            if read.map_err(Error::io("cannot read the part"))? == 0 {
                break;
            }
            self.read_line(&line)
                .map_err(|error| if number > 1 { error.at(format_args!("line {number}")) } else { error })?;
        }
        Ok(())
    }

    fn read_line(&mut self, line: &[u8]) -> Result<()> {
        let line = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line).trim_ascii();
        match serde_json::from_slice(line) {
            _ if line.is_empty() => Ok(()),
            Ok(Line { version, .. }) if version > VERSION => {
                refuse!("this answer has version {version}, and needs a newer knightsat")
            }
            Ok(Line { count: None, .. }) => refuse!("this answer has no count: if a shard gave up, run it again"),
            Ok(Line { count: Some(count), part, by, counts, .. }) => {
                let rows = || counts.iter().map(WrittenRow::read).try_collect();
                let split = by.map(|by| rows().map(|rows| Split { by: SplitBy::Sum(by), rows, layout: None }));
                self.add_written(&tours(&count)?, part, split.transpose()?)
            }
            Err(_) => refuse!("this is not the JSON of a shard: write it with `count --shard I/N --format json`"),
        }
    }

    fn add_written(&mut self, number: &BigUint, part: Option<PartOfCount>, split: Option<Split>) -> Result<()> {
        let Some(PartOfCount { shard, fingerprint }) = part else { refuse!("this is a whole count, and not a shard") };
        let shard: Shard = shard.parse()?;
        if split.as_ref().is_some_and(|split| split.rows.iter().map(|row| &row.1).sum::<BigUint>() != *number) {
            refuse!("the counts by value in shard {shard} do not add up to its count");
        }
        match self.whole.get_or_insert_with(|| (shard.of, fingerprint.clone())) {
            (of, _) if *of != shard.of => {
                refuse!("shard {shard} does not go with the parts before it, which are of {of}")
            }
            (_, first) if *first != fingerprint => {
                refuse!(
                    "shard {shard} is of another count than the parts before it: the problem, its options or the release differ"
                )
            }
            _ if !self.indices.insert(shard.index) => refuse!("shard {shard} comes twice"),
            _ => self.number += number,
        }
        if let Some(Split { by: SplitBy::Sum(by), rows, .. }) = split {
            self.by.get_or_insert(by);
            rows.into_iter().for_each(|(row, tours)| *self.rows.entry(row).or_default() += tours);
        }
        Ok(())
    }

    /// The whole count, once every shard is there. It is split if they are.
    pub fn total(&self) -> Result<Count> {
        let Some((of, _)) = self.whole else { refuse!("there are no shards to add up") };
        let missing = (0..of).filter(|index| !self.indices.contains(index)).map(|index| index + 1);
        let split = |by| Split { by: SplitBy::Sum(by), rows: self.rows.clone().into_iter().collect(), layout: None };
        match of as usize - self.indices.len() {
            0 => Ok(Count::new(self.number.clone(), Engine::Auto).split_as(self.by.clone().map(split))),
            count => refuse!(
                "{} of {of} {} missing: {}{}",
                plural(count, "shard"),
                if count == 1 { "is" } else { "are" },
                missing.take(MOST_NAMED).join(", "),
                if count > MOST_NAMED { " and more" } else { "" }
            ),
        }
    }
}

//! Reads a contest input: a number of cases, then the rows and columns of each.

use super::word::Word;
use crate::{
    problem::Layout,
    runtime::{Result, plural, quoted, refuse},
};

pub(crate) fn cases(text: &str) -> Result<Vec<(usize, usize)>> {
    let mut words = Word::lines(text).flat_map(|line| line.words(""));
    let Some(first) = words.next() else { refuse!("the input is empty: it begins with the number of cases") };
    let stated = first.number("the number of cases")?;
    let mut cases = Vec::new();
    while cases.len() < stated {
        let (Some(rows), Some(cols)) = (words.next(), words.next()) else {
            refuse!("the input states {}, but ends after {}", plural(stated, "case"), cases.len());
        };
        let (place, rows, cols) =
            (rows.place, rows.number("the number of rows")?, cols.number("the number of columns")?);
        Layout::Board { rows, cols }.check_size().map_err(|error| error.at(place))?;
        cases.push((rows, cols));
    }
    match words.next() {
        Some(extra) => refuse!(
            "{}: the input states {}, but goes on with {}",
            extra.place,
            plural(stated, "case"),
            quoted(extra.text)
        ),
        None => Ok(cases),
    }
}

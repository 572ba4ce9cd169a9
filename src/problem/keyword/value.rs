//! A keyword's value, and the ways to read it.

use std::{fmt::Display, ops::RangeInclusive, path::PathBuf, str::FromStr};

use crate::{
    problem::{Cell, ProblemBuilder as Builder, tokens},
    runtime::{Error, Result, by_name, quoted, refuse},
};

/// The value of one use of a keyword.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Value {
    /// As it is typed on the command line. A switch is empty, `true` or `false`.
    Text(String),
    /// Cells, or the words of a command. They are already apart, so that no name of a
    /// vertex is taken for two.
    List(Vec<String>),
    /// A file or a folder, whose name need not be text.
    Path(PathBuf),
}

impl From<&str> for Value {
    fn from(text: &str) -> Self {
        Self::Text(text.into())
    }
}

impl Value {
    pub(crate) fn text(&self) -> Result<&str> {
        match self {
            Self::Text(text) => Ok(text),
            Self::List(items) => refuse!("expected one value, but found a list of {}", items.len()),
            Self::Path(path) => refuse!("{} is not text", quoted(&path.to_string_lossy())),
        }
    }

    pub(crate) fn path(&self) -> Result<PathBuf> {
        if let Self::Path(path) = self { Ok(path.clone()) } else { self.text().map(PathBuf::from) }
    }

    pub(crate) fn parse<T: FromStr<Err = Error>>(&self) -> Result<T> {
        self.text()?.parse()
    }

    /// The value of an enum that has this name.
    pub(crate) fn choice<T: strum::VariantArray + Copy + Display>(&self) -> Result<T> {
        by_name(self.text()?, "known", T::VARIANTS)
    }

    pub(crate) fn switch(&self) -> Result<bool> {
        match self.text()?.to_lowercase().as_str() {
            "" | "true" | "yes" => Ok(true),
            "false" | "no" => Ok(false),
            other => refuse!("expected yes or no, but found {}", quoted(other)),
        }
    }

    pub(crate) fn whole<N: FromStr + PartialOrd + Display>(&self, range: RangeInclusive<N>) -> Result<N> {
        let (text, least, most) = (self.text()?, range.start(), range.end());
        match text.trim().parse() {
            Ok(number) if range.contains(&number) => Ok(number),
            _ => refuse!("expected a whole number from {least} to {most}, but found {}", quoted(text)),
        }
    }

    /// A program and its arguments. A text is split as a shell would.
    pub(crate) fn command(&self) -> Result<Vec<String>> {
        let words = if let Self::List(words) = self { Some(words.clone()) } else { shlex::split(self.text()?) };
        words.filter(|words| !words.is_empty()).map_or_else(|| refuse!("expected a command with balanced quotes"), Ok)
    }

    pub(crate) fn cell(&self, builder: Builder, set: fn(Builder, Cell) -> Builder) -> Result<Builder> {
        let (name, cell) = (self.text()?, builder.parse_cell(self.text()?)?);
        Ok(set(builder.spelled_as(name), cell))
    }

    pub(crate) fn cells(&self, builder: Builder, set: fn(Builder, Vec<Cell>) -> Builder) -> Result<Builder> {
        self.read_cells(builder).map(|(builder, cells)| set(builder, cells))
    }

    /// A text is a region. So is an item of a list, unless it is one cell.
    pub(crate) fn region(
        &self,
        builder: Builder,
        add_cell: fn(Builder, Cell) -> Builder,
        add_region: fn(Builder, String) -> Builder,
    ) -> Result<Builder> {
        let Self::List(items) = self else { return Ok(add_region(builder, self.text()?.into())) };
        Ok(items.iter().fold(builder, |builder, item| match builder.parse_cell(item) {
            Ok(cell) => add_cell(builder.spelled_as(item), cell),
            Err(_) => add_region(builder, item.clone()),
        }))
    }

    pub(crate) fn pair(&self, builder: Builder, set: fn(Builder, Cell, Cell) -> Builder) -> Result<Builder> {
        let (builder, cells) = self.read_cells(builder)?;
        let [from, to] = cells[..] else { refuse!("a move joins two cells, as in A-B, and this has {}", cells.len()) };
        Ok(set(builder, from, to))
    }

    pub(crate) fn clue(&self, builder: Builder, set: fn(Builder, Cell, usize) -> Builder) -> Result<Builder> {
        let text = self.text()?;
        match text.rsplit_once('=').and_then(|(name, number)| Some((name, number.trim().parse().ok()?))) {
            Some((name, number)) => builder.parse_cell(name).map(|cell| set(builder.spelled_as(name), cell, number)),
            None => refuse!("{} is not a clue: write CELL=NUMBER", quoted(text)),
        }
    }

    fn read_cells(&self, builder: Builder) -> Result<(Builder, Vec<Cell>)> {
        builder.layout().check_size()?;
        let (cells, spelling) = match self {
            Self::List(names) => (names.iter().map(|name| builder.parse_cell(name)).collect(), names.concat()),
            _ => (tokens::cells(builder.layout(), self.text()?), self.text()?.into()),
        };
        Ok((builder.spelled_as(&spelling), cells?))
    }
}

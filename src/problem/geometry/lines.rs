//! The lines of a board that a magic tour makes equal.

use std::str::FromStr;

use itertools::Itertools;

use super::{Geometry, Layout, Shape, Site};
use crate::runtime::{Error, Result, by_name, refuse};

/// Which lines of the order matrix have equal sums, with the steps counted from 1. It is parsed
/// from its name in lower case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, strum::VariantArray)]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum Magic {
    /// The rows.
    Rows,
    /// The columns.
    Columns,
    /// The rows, and the columns too.
    Both,
    /// The rows, the columns and the two long diagonals.
    Diagonals,
}

/// Lines that must have the same sum. None is empty.
pub(crate) struct Family {
    pub lines: Vec<Line>,
    /// The first `parts` lines hold every cell once. Any others are columns and diagonals.
    parts: usize,
}

pub(crate) struct Line {
    pub name: String,
    pub sites: Vec<Site>,
    /// Its first and last squares, which may be holes.
    pub ends: [Site; 2],
}

impl Family {
    /// Whether its lines are equally long, so that their sums are equal backwards too.
    pub fn is_even(&self) -> bool {
        self.lines.iter().map(|line| line.sites.len()).all_equal()
    }

    /// The sum of each line, unless the steps cannot be shared out evenly.
    pub fn sum(&self) -> Option<u64> {
        let cells: u64 = self.lines[..self.parts].iter().map(|line| line.sites.len() as u64).sum();
        let (total, parts) = (cells * (cells + 1) / 2, self.parts as u64);
        (total % parts == 0).then_some(total / parts)
    }
}

impl Geometry {
    pub(in crate::problem) fn refuse_unfit_magic(&self, magic: Magic) -> Result<()> {
        match *self.layout() {
            Layout::Board { .. } if self.shape() == Shape::Hex && magic != Magic::Rows => {
                refuse!("hexagons have rows but no columns, so only their rows can be magic")
            }
            Layout::Board { rows, cols } if magic == Magic::Diagonals && rows != cols => {
                refuse!("the {} has no long diagonals: magic diagonals need a square", self.layout)
            }
            Layout::Board { .. } => Ok(()),
            _ => refuse!("magic sums need a board of rows and columns, and this is a {}", self.layout),
        }
    }

    pub fn magic_lines(&self, magic: Magic) -> Vec<Family> {
        let (rows, cols) = self.layout.matrix_size();
        let line = |name: String, first: usize, stride: usize, length: usize| {
            let sites = (0..length).map(|index| (first + index * stride) as Site).filter(|&site| !self.is_hole(site));
            let ends = [first, first + (length - 1) * stride].map(|site| site as Site);
            Some(Line { name, sites: sites.collect(), ends }).filter(|line| !line.sites.is_empty())
        };
        let family = |lines: Vec<Line>| Family { parts: lines.len(), lines };
        let rows_family =
            || family((0..rows).filter_map(|row| line(format!("row {row}"), row * cols, 1, cols)).collect());
        let columns = || family((0..cols).filter_map(|col| line(format!("column {col}"), col, cols, rows)).collect());
        match magic {
            Magic::Rows => vec![rows_family()],
            Magic::Columns => vec![columns()],
            Magic::Both => vec![rows_family(), columns()],
            Magic::Diagonals => {
                let mut all = rows_family();
                all.lines.extend(columns().lines);
                all.lines.extend(line("the falling diagonal".into(), 0, cols + 1, rows));
                all.lines.extend(line("the rising diagonal".into(), cols - 1, cols - 1, rows));
                vec![all]
            }
        }
    }

    /// Whether the reverse of a magic tour is magic.
    pub fn is_magic_both_ways(&self, magic: Magic) -> bool {
        self.magic_lines(magic).iter().all(Family::is_even)
    }
}

impl FromStr for Magic {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        by_name(text, "a choice of magic lines", strum::VariantArray::VARIANTS)
    }
}

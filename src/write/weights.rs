//! Shows the weights of a reason to people: on the board where they fit, or else in lists.

use std::{
    collections::BTreeMap,
    io::{self, Write},
};

use itertools::Itertools;

use super::matrix;
use crate::{
    answer::Weights,
    problem::{Problem, Site},
    runtime::sentence_a_line,
};

const LETTERS: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";
/// With a longer label in one cell, the board would be too wide to read.
const LONGEST_LABEL: usize = 7;

/// Nobody adds up more moves than this by hand.
const MOST_LISTED_MOVES: usize = 40;

/// The weights as they are written on a board.
pub(super) struct Labels {
    /// A cell's weight, and the letter of each group that it is in.
    pub of_cells: BTreeMap<Site, String>,
    pub longest: usize,
    /// Sentences that say what the labels mean.
    pub key: String,
}

impl Labels {
    /// There are none if the groups are too many, or too deeply nested.
    pub fn of(weights: &Weights) -> Option<Self> {
        let letters = LETTERS.get(..weights.groups.len())?.chars();
        let mut of_cells: BTreeMap<_, _> =
            weights.cells.iter().map(|&(site, weight)| (site, weight.to_string())).collect();
        let mut by_weight = BTreeMap::<_, Vec<_>>::new();
        for (group, letter) in weights.groups.iter().zip(letters) {
            group.sites.iter().for_each(|&site| of_cells.entry(site).or_default().push(letter));
            by_weight.entry(group.weight).or_default().push(letter);
        }
        let mut key = String::from("A number is a weight, and where there is none the weight is 0.");
        for (weight, letters) in by_weight {
            key += &match &letters[..] {
                [letter] => format!(" The letter {letter} marks a group of weight {weight}."),
                _ => format!(" Each of the letters {} marks a group of weight {weight}.", letters.iter().format(", ")),
            };
        }
        let longest = of_cells.values().map(String::len).max().unwrap_or(1);
        (longest <= LONGEST_LABEL).then_some(Self { of_cells, longest, key })
    }
}

pub(super) fn write(problem: &Problem, weights: &Weights, fits_screen: bool, out: &mut impl Write) -> io::Result<()> {
    if let Some(Labels { of_cells, longest, key }) = Labels::of(weights).filter(|_| fits_screen) {
        let label = |site| of_cells.get(&site).map_or(".", String::as_str);
        matrix::write_cells(problem, longest, matrix::Columns::Aligned, out, |site, text| {
            text.extend(label(site).bytes())
        })?;
        writeln!(out, "\n{}", sentence_a_line(&key))?;
        return write_moves(problem, weights, out);
    }
    let list = |sites: &[Site]| problem.cell_list(sites);
    let by_weight = weights.cells.iter().map(|&(site, weight)| (weight, site)).into_group_map();
    for (weight, sites) in by_weight.into_iter().sorted() {
        writeln!(out, "Weight {weight} each: {}", list(&sites))?;
    }
    weights
        .groups
        .iter()
        .try_for_each(|group| writeln!(out, "A group of weight {}: {}", group.weight, list(&group.sites)))
}

/// The moves that the argument adds up, with their worths, if they are few.
fn write_moves(problem: &Problem, weights: &Weights, out: &mut impl Write) -> io::Result<()> {
    let worth = |a: Site, b: Site| {
        let of_cells = weights.cells.iter().filter(|cell| cell.0 == a || cell.0 == b).map(|cell| i128::from(cell.1));
        let crossed = weights.groups.iter().filter(|group| group.sites.contains(&a) != group.sites.contains(&b));
        of_cells.chain(crossed.map(|group| i128::from(group.weight))).sum::<i128>()
    };
    let given = problem.forced_moves().into_iter().map(|(a, b)| (a.min(b), a.max(b))).unique().collect_vec();
    let mut others = Vec::new();
    for a in problem.sites() {
        problem.for_each_neighbour(a, |b| {
            let counts = others.len() <= MOST_LISTED_MOVES && a < b && worth(a, b) > 0 && !given.contains(&(a, b));
            others.extend(counts.then_some((a, b)));
        });
    }
    for (heading, moves) in [("The given moves", &given), ("The moves worth more than 0", &others)] {
        if !moves.is_empty() && given.len() + others.len() <= MOST_LISTED_MOVES {
            let with_worth =
                |&(a, b): &(Site, Site)| format!("{}-{} ({})", problem.cell(a), problem.cell(b), worth(a, b));
            writeln!(out, "{heading}: {}.", moves.iter().map(with_worth).format("; "))?;
        }
    }
    Ok(())
}

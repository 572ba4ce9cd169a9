//! How sure it is that some names are the vertices of a graph, and not the marks of a grid.

use std::borrow::Cow;

use itertools::Itertools;

use crate::{read::input::Input, runtime::plain_number};

/// A grid repeats a clue only by a typo, so a text in which this many names recur is no grid.
pub(super) const MANY_RECURRING: usize = 5;

#[derive(Clone, Copy)]
pub(in crate::read) enum Detection {
    Sure(Input),
    /// A small grid could look the same.
    Perhaps(Input),
    /// It names vertices, but in no known form.
    SomeGraph,
    NoGraph,
}

pub(super) fn is_name(name: &str) -> bool {
    name.contains(char::is_alphanumeric) && !name.starts_with('-') && !["None", "null"].contains(&name)
}

pub(super) fn is_zero(name: &str) -> bool {
    name.bytes().all(|byte| byte == b'0')
}

/// Tells pairs of names that are edges from the rows of a grid two or three cells wide. `None` means a grid.
pub(super) fn of_pairs(pairs: &[[&Cow<str>; 2]], has_weights: bool, has_size: bool, input: Input) -> Option<Detection> {
    let proper = pairs.iter().filter(|[a, b]| a != b).map(|&[a, b]| [a.min(b), a.max(b)]).unique().collect_vec();
    let degrees = proper.iter().flatten().counts();
    let recurring = degrees.iter().filter(|&(name, &degree)| degree > 1 && is_name(name) && !is_zero(name)).count();
    let loops = pairs.iter().filter(|[a, b]| a == b).count();
    let marks = pairs.iter().flatten().filter(|name| !is_name(name)).count();
    let are_words = degrees.keys().all(|name| name.contains(char::is_alphabetic));
    let is_gapless = degrees.keys().all(|name| plain_number(name).is_some_and(|number: usize| number <= degrees.len()));
    // A star around 0 could be a grid whose free mark is 0. A program that lists a star puts the centre first.
    let is_tree = degrees.len() == pairs.len() + 1 && (recurring > 0 || pairs.iter().all(|[from, _]| is_zero(from)));
    let is_small_graph = !has_weights && loops == 0 && (has_size || (is_tree && (are_words || is_gapless)));
    if recurring >= MANY_RECURRING && 4 * marks < pairs.len() {
        return Some(Detection::Sure(input));
    }
    (proper.len() > 1
        && 2 * loops < pairs.len()
        && (marks == 0 || marks + 1 < recurring)
        && (recurring > 1 || is_small_graph))
        .then_some(Detection::Perhaps(input))
}

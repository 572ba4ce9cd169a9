//! A graph whose vertices are named as they are mentioned.

use std::{borrow::Cow, collections::HashMap};

use itertools::Itertools;

use super::build::{afford, builder};
use crate::{
    problem::{Names, Position, ProblemBuilder, Site, Words},
    runtime::{Budget, Result, plain_number},
};

#[derive(Default)]
pub(super) struct NamedGraph<'a> {
    sites: HashMap<Cow<'a, str>, Site>,
    pub edges: Vec<(Site, Site)>,
    /// With any of these, the graph is directed, and each of its `edges` leads both ways.
    pub arcs: Vec<(Site, Site)>,
    /// Where to draw the vertices, with y upwards.
    pub positions: HashMap<Site, Position>,
}

impl<'a> NamedGraph<'a> {
    pub fn vertex(&mut self, name: Cow<'a, str>) -> Site {
        let next = self.sites.len() as Site;
        *self.sites.entry(name).or_insert(next)
    }

    pub fn join(&mut self, from: Site, to: Site, is_directed: bool) {
        if is_directed { &mut self.arcs } else { &mut self.edges }.push((from, to));
    }

    pub fn pairs(&self) -> impl Iterator<Item = (Site, Site)> + Clone {
        self.edges.iter().chain(&self.arcs).copied()
    }

    /// Whether some vertex is written first in one edge, and second in another.
    pub fn has_tail_as_head(&self) -> bool {
        let mut is_tail = vec![false; self.len()];
        self.pairs().for_each(|(tail, _)| is_tail[tail as usize] = true);
        self.pairs().any(|(_, head)| is_tail[head as usize])
    }

    pub fn has(&self, name: &str) -> bool {
        self.sites.contains_key(name)
    }

    pub fn len(&self) -> usize {
        self.sites.len()
    }

    pub fn edge_count(&self) -> usize {
        self.edges.len() + self.arcs.len()
    }

    pub fn afford(&self, more_edges: usize, budget: &Budget) -> Result<()> {
        afford(self.len(), self.edge_count().saturating_add(more_edges), budget)
    }

    /// The names in the order of their first mention.
    pub fn names(&self) -> Vec<&str> {
        let mut names = vec![""; self.len()];
        self.sites.iter().for_each(|(name, &site)| names[site as usize] = name);
        names
    }

    /// The same, if all are numbers.
    pub fn numbers(&self) -> Option<Vec<usize>> {
        self.names().into_iter().map(plain_number).collect()
    }

    /// Numbered vertices are put in ascending order. `is_directed` says that the `edges` lead one way.
    pub fn into_builder(mut self, is_directed: bool) -> ProblemBuilder {
        let is_directed = is_directed || !self.arcs.is_empty();
        if !self.arcs.is_empty() {
            self.arcs.extend(self.edges.iter().flat_map(|&(a, b)| [(a, b), (b, a)]));
            self.edges = std::mem::take(&mut self.arcs);
        }
        let positions = std::mem::take(&mut self.positions);
        let position = |site: usize| positions.get(&(site as Site)).copied();
        let Some(numbers) = self.numbers() else {
            let words = self.names().into_iter().map(str::to_owned).collect_vec();
            let sites = self.sites.into_iter().map(|(name, site)| (name.into_owned(), site)).collect();
            let graph = builder(words.len(), self.edges, is_directed).placed((0..words.len()).map(position));
            return graph.names(Names::Words(Words { words, sites }.into()));
        };
        let sorted = numbers.iter().copied().sorted_unstable().collect_vec();
        let sites = numbers.iter().map(|number| sorted.partition_point(|other| other < number) as Site).collect_vec();
        let edges = self.edges.into_iter().map(|(a, b)| (sites[a as usize], sites[b as usize]));
        let is_counted = sorted.iter().copied().eq(1..=sorted.len());
        let mentioned = (0..if positions.is_empty() { 0 } else { sites.len() }).sorted_by_key(|&site| sites[site]);
        builder(sorted.len(), edges, is_directed).placed(mentioned.map(position)).names(if is_counted {
            Names::Counted
        } else {
            Names::Numbers(sorted.into())
        })
    }
}

/// The first two numbers of a text such as `1,2!`, `(1, 2)` or `[1. 2.]`.
pub(super) fn position(text: &str) -> Option<Position> {
    let words = text.split(|c: char| c.is_whitespace() || ",;!()[]".contains(c)).filter(|word| !word.is_empty());
    let [x, y] = words.map(str::parse).next_array()?;
    Some([x.ok()?, y.ok()?])
}

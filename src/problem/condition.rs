//! A problem as a board and a list of conditions, each of which could be taken away by itself.

use itertools::Itertools;

use super::{Magic, Move, Pin, Problem, Requirement, Rule, Site, Symmetry, undirected};
use crate::runtime::{for_a_shell, one_line};

/// What one option states. The cells, the piece and whether the tour closes are the board, and always stay.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Condition {
    Clue(Pin),
    Start(Site),
    End(Site),
    Played(Vec<Site>),
    Via(Site),
    Wall(Move),
    Link(Move),
    Require(Requirement),
    Symmetry(Symmetry),
    Magic(Magic),
}

impl Problem {
    /// The cells that were given as played so far.
    pub(crate) fn played(&self) -> Vec<Site> {
        self.pins[..self.is_played_given.len()].iter().map(|pin| pin.site).collect()
    }

    /// The walls and links of a directed graph are part of its arcs, and so are not among these.
    pub(crate) fn conditions(&self) -> Vec<Condition> {
        let (is_full, played) = (!self.has_optional_cells(), self.played());
        let end = self.end.filter(|_| !is_full || !self.is_end_numbered);
        let is_stated = |pin: &&Pin| self.is_played_given.get(pin.step) != Some(&false);
        let pins = self.pins.iter().filter(is_stated).filter(|pin| !is_full || Some(pin.site) != end);
        let has_a_start = !self.is_puzzle || !self.waypoints().is_empty();
        let pinned = |&pin: &Pin| match pin.step {
            0 if has_a_start => Condition::Start(pin.site),
            _ => Condition::Clue(pin),
        };
        let mut all = pins.map(pinned).collect_vec();
        let has_start = self.is_played_given.first() != Some(&false);
        all.extend((!played.is_empty()).then_some(Condition::Played(played)));
        for rule in self.rules() {
            match rule {
                Rule::OneWay(_) => {}
                // That the start comes first and the end last says nothing.
                Rule::Via(waypoints) => {
                    let start = self.pinned_at(0).filter(|_| has_start);
                    let inner = waypoints.strip_prefix(start.as_slice()).unwrap_or(waypoints);
                    let inner = inner.strip_suffix(end.as_slice()).unwrap_or(inner);
                    all.extend(inner.iter().copied().map(Condition::Via));
                }
                Rule::Symmetry(symmetry) => all.push(Condition::Symmetry(*symmetry)),
                Rule::Magic(lines) => all.push(Condition::Magic(*lines)),
                Rule::Require(sums) => {
                    all.extend(sums.iter().filter(|sum| sum.as_links().is_none()).cloned().map(Condition::Require));
                }
            }
        }
        all.extend(end.map(Condition::End));
        if self.arcs().is_none() {
            all.extend(self.geometry.walls().iter().copied().map(Condition::Wall));
            all.extend(self.links().into_iter().map(Condition::Link));
        }
        all
    }

    /// The same board under some of its conditions, in their order. A game may have other moves than were played.
    pub(crate) fn under<'a>(&self, conditions: impl IntoIterator<Item = &'a Condition>) -> Self {
        let (mut pins, mut played, mut end) = (Vec::new(), &[][..], None);
        let (mut via, mut walls, mut links) = (Vec::new(), Vec::new(), Vec::new());
        let mut rules = self.rules.iter().filter(|rule| matches!(rule, Rule::OneWay(_))).cloned().collect_vec();
        let is_of_the_arcs = |sum: &&Requirement| self.arcs().is_some() && sum.as_links().is_some();
        let mut sums = self.requirements().iter().filter(is_of_the_arcs).cloned().collect_vec();
        for condition in conditions {
            match condition {
                &Condition::Clue(pin) => pins.push(pin),
                &Condition::Start(site) => pins.push(Pin { step: 0, site }),
                &Condition::End(site) => end = Some(site),
                Condition::Played(sites) => played = sites,
                &Condition::Via(site) => via.push(site),
                &Condition::Wall(wall) => walls.push(wall),
                &Condition::Link(link) => links.push(link),
                Condition::Require(sum) => sums.push(sum.clone()),
                &Condition::Symmetry(symmetry) => rules.push(Rule::Symmetry(symmetry)),
                &Condition::Magic(lines) => rules.push(Rule::Magic(lines)),
            }
        }
        let last = self.cell_count() - 1;
        let is_end_numbered = pins.iter().any(|pin| pin.step == last) || played.len() > last;
        let is_played_given = (0..played.len()).map(|step| pins.iter().any(|pin| pin.step == step)).collect();
        pins.extend(played.iter().enumerate().map(|(step, &site)| Pin { step, site }));
        pins.extend(end.filter(|_| !self.has_optional_cells()).map(|site| Pin { step: last, site }));
        let pins = pins.into_iter().sorted().dedup().collect_vec();
        if self.closed {
            anchor_waypoints(&mut via, &pins, end, last);
        }
        rules.extend((!via.is_empty()).then_some(Rule::Via(via)));
        sums.extend((!links.is_empty()).then(|| Requirement::links(undirected(links))));
        rules.extend((!sums.is_empty()).then_some(Rule::Require(sums)));
        let (pins, rules) = (pins.into(), rules.into());
        let problem = Self { pins, rules, end, is_end_numbered, is_played_given, ..self.clone() }.with_its_direction();
        if self.arcs().is_some() { problem } else { problem.walled(walls) }
    }

    /// The same undirected problem with more walls and links.
    pub(crate) fn with_moves_decided(&self, walls: &[Move], links: &[Move]) -> Self {
        let walled = self.clone().walled([self.geometry.walls(), walls].concat());
        if links.is_empty() { walled } else { walled.requiring(Requirement::links(undirected(links.iter().copied()))) }
    }

    fn walled(self, walls: Vec<Move>) -> Self {
        match undirected(walls) {
            walls if walls == self.geometry.walls() => self,
            walls => Self { geometry: (*self.geometry).clone().with_walls(walls).into(), ..self },
        }
    }
}

/// The given start of a closed tour counts as the first waypoint, or else its given end as the last.
pub(super) fn anchor_waypoints(via: &mut Vec<Site>, pins: &[Pin], end: Option<Site>, last_step: usize) {
    let pinned_at = |step| pins.iter().find(|pin| pin.step == step).map(|pin| pin.site);
    match (pinned_at(0), end.or(pinned_at(last_step))) {
        _ if via.len() < 2 => {}
        (Some(start), _) if !via.contains(&start) => via.insert(0, start),
        (None, Some(end)) if !via.contains(&end) => via.push(end),
        _ => {}
    }
}

impl Condition {
    /// The cells that it names.
    pub fn sites(&self) -> Vec<Site> {
        match *self {
            Self::Clue(Pin { site, .. }) | Self::Start(site) | Self::End(site) | Self::Via(site) => vec![site],
            Self::Played(ref sites) => sites.clone(),
            Self::Wall((a, b)) | Self::Link((a, b)) => vec![a, b],
            Self::Require(_) | Self::Symmetry(_) | Self::Magic(_) => Vec::new(),
        }
    }

    /// As on the command line, with coordinates.
    pub fn option(&self, problem: &Problem) -> String {
        let problem = &problem.clone().chess_names(false);
        let cells = |joint| self.sites().into_iter().map(|site| problem.cell(site)).join(joint);
        let (option, value) = match self {
            Self::Clue(pin) => ("clue", format!("{}={}", cells(""), pin.step + 1)),
            Self::Start(_) => ("start", cells("")),
            Self::End(_) => ("end", cells("")),
            Self::Played(_) => ("begin", cells(" ")),
            Self::Via(_) => ("via", cells("")),
            Self::Wall(_) => ("wall", cells("-")),
            Self::Link(_) => ("link", cells("-")),
            Self::Require(sum) if sum.is_uncrossed() => return "--uncrossed".into(),
            Self::Require(sum) => ("require", sum.spelled(problem)),
            Self::Symmetry(symmetry) => ("symmetry", symmetry.to_string()),
            Self::Magic(lines) => ("magic", lines.to_string()),
        };
        format!("--{option} {}", for_a_shell(&value))
    }

    /// As an item of a list in a sentence.
    pub fn in_words(&self, problem: &Problem) -> String {
        let cells = |joint| self.sites().into_iter().map(|site| problem.cell(site)).join(joint);
        match self {
            Self::Clue(pin) => format!("{} at {}", pin.step + 1, cells("")),
            Self::Start(_) => format!("the start at {}", cells("")),
            Self::End(_) => format!("the end at {}", cells("")),
            Self::Played(sites) => match sites[..] {
                [_, .., last] => format!("the moves played as far as {}", problem.cell(last)),
                _ => format!("the start at {}", cells("")),
            },
            Self::Via(site) => match problem.waypoints().iter().position(|waypoint| waypoint == site) {
                Some(place) => format!("waypoint {} at {}", place + 1, cells("")),
                None => format!("the waypoint at {}", cells("")),
            },
            Self::Wall(_) => format!("the wall {}", cells("-")),
            Self::Link(_) => format!("the link {}", cells("-")),
            Self::Require(sum) if sum.is_uncrossed() => "the ban on crossings".into(),
            Self::Require(sum) => format!("the requirement {}", one_line(&sum.spelled(problem))),
            Self::Symmetry(symmetry) => format!("the {symmetry} symmetry"),
            Self::Magic(_) => "the magic sums".into(),
        }
    }
}

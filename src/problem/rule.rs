//! What a tour must do, besides visiting each cell once.
//!
//! The checker, the encoders and each engine match [`Rule`] without a wildcard. A new rule does not
//! compile until each of them has said what it does with it. That matters most for counts and
//! finished searches, which no checker sees.

use itertools::Itertools;

use super::{Adjacency, Magic, Site, Symmetry};

/// A cell whose step, counted from 0, is given: a start, an end or a clue.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Pin {
    pub step: usize,
    pub site: Site,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Rule {
    /// The lone pin of a closed tour. It rules out no cycle, and only says how one is numbered.
    Origin(Pin),
    /// The first cell of an open tour, its last, or both.
    Ends(Vec<Pin>),
    /// Pins that follow one another, on a closed tour or from an end. They only force moves.
    Stretch(Vec<Pin>),
    /// All the pins, where they say more than ends and forced moves can, so that steps must be counted.
    Clues(Vec<Pin>),
    /// Moves that the tour uses. They are sorted, each with its lower site first.
    Links(Vec<(Site, Site)>),
    /// Each move is one of these arcs. The geometry has the moves without their directions.
    OneWay(Adjacency),
    /// Two or more waypoints, which the tour visits in this order.
    Via(Vec<Site>),
    Symmetry(Symmetry),
    Magic(Magic),
    /// No two moves cross.
    Uncrossed,
}

impl Rule {
    /// What some pins, sorted by step, demand of a tour of that many cells.
    pub(super) fn of_pins(pins: &[Pin], cells: usize, closed: bool) -> Vec<Self> {
        let mut runs = pins.chunk_by(|a, b| a.step + 1 == b.step).map(<[_]>::to_vec).collect_vec();
        let is_end = |pin: &Pin| pin.step == 0 || pin.step == cells - 1;
        if closed {
            // A run may go on from the last step to the first.
            if runs.len() == 2 && pins[0].step == 0 && pins[pins.len() - 1].step == cells - 1 {
                runs = vec![[&runs[1][..], &runs[0]].concat()];
            }
            return match (pins, runs.len()) {
                ([], _) => Vec::new(),
                (&[origin], _) => vec![Self::Origin(origin)],
                (_, 1) => runs.into_iter().map(Self::Stretch).collect(),
                _ => vec![Self::Clues(pins.to_vec())],
            };
        }
        let ends = pins.iter().copied().filter(is_end).collect_vec();
        let mut rules = Vec::from_iter((!ends.is_empty()).then_some(Self::Ends(ends)));
        if runs.iter().all(|run| run.iter().any(is_end)) {
            rules.extend(runs.into_iter().filter(|run| run.len() > 1).map(Self::Stretch));
        } else {
            rules.push(Self::Clues(pins.to_vec()));
        }
        rules
    }

    /// The moves that the rule makes every tour use.
    pub fn forced_moves(&self) -> Vec<(Site, Site)> {
        match self {
            Self::Stretch(pins) => pins.iter().map(|pin| pin.site).tuple_windows().collect(),
            Self::Links(links) => links.clone(),
            Self::Origin(_)
            | Self::Ends(_)
            | Self::Clues(_)
            | Self::OneWay(_)
            | Self::Via(_)
            | Self::Symmetry(_)
            | Self::Magic(_)
            | Self::Uncrossed => Vec::new(),
        }
    }

    /// The rule's name, as in "this engine cannot honour clues".
    pub fn name(&self) -> &'static str {
        match self {
            Self::Origin(_) => "a start",
            Self::Ends(_) => "fixed ends",
            Self::Stretch(_) => "given moves",
            Self::Clues(_) => "clues",
            Self::Links(_) => "links",
            Self::OneWay(_) => "one-way moves",
            Self::Via(_) => "waypoints",
            Self::Symmetry(_) => "a symmetry",
            Self::Magic(_) => "magic sums",
            Self::Uncrossed => "uncrossed moves",
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pins_are_classified_by_what_they_demand() {
        for (steps, closed, names) in [
            (&[][..], false, &[][..]),
            (&[0, 9], false, &["fixed ends"]),
            (&[0, 1, 2, 8, 9], false, &["fixed ends", "given moves", "given moves"]),
            (&[0, 4, 5], false, &["fixed ends", "clues"]),
            (&[4], true, &["a start"]),
            (&[0, 1, 9], true, &["given moves"]),
            (&[0, 2], true, &["clues"]),
        ] {
            let pins = steps.iter().map(|&step| Pin { step, site: step as Site }).collect_vec();
            assert_eq!(Rule::of_pins(&pins, 10, closed).iter().map(Rule::name).collect_vec(), names, "{steps:?}");
        }
    }
}

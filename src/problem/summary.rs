//! A problem in one line, as notes, verdicts and captions give it.

use std::fmt;

use super::{Magic, Pin, Problem, Requirement, Rule, Site};
use crate::runtime::plural;

/// One line that says what the problem is.
impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.arcs() {
            Some(arcs) => write!(f, "directed {}, {}", self.layout(), plural(arcs.arc_count(), "arc"))?,
            None => write!(f, "{}", self.geometry)?,
        }
        // A board's number of cells tells of its holes.
        let holes = self.layout().site_count() - self.cell_count();
        if holes > 0 && !self.layout().is_board() {
            write!(f, ", {}", plural(holes, "hole"))?;
        }
        f.write_str(if self.closed { ", closed" } else { ", open" })?;
        let is_end = |pin: &&Pin| pin.step == 0 || Some(pin.site) == self.last();
        let played = self.pins.iter().filter(|pin| !is_end(pin)).count();
        let has_clues = self.is_puzzle && (played > 0 || self.waypoints().is_empty());
        let ends = [("from", self.pinned_at(0)), ("to", self.last().filter(|&last| Some(last) != self.pinned_at(0)))];
        let mut parts = Vec::from_iter(has_clues.then(|| plural(self.pins.len(), "clue")));
        for (word, site) in ends {
            let is_a_clue = |&site: &Site| has_clues && self.pins.iter().any(|pin| pin.site == site);
            parts.extend(site.filter(|site| !is_a_clue(site)).map(|site| format!("{word} {}", self.cell(site))));
        }
        let counted = |number: usize, noun: &str| (number > 0).then(|| plural(number, noun));
        parts.extend(counted(played, "move").filter(|_| !has_clues).map(|moves| moves + " played"));
        parts.extend(counted(
            self.cell_count() - self.mandatory.as_ref().map_or(self.cell_count(), |set| set.count_ones(..)),
            "optional cell",
        ));
        parts.extend(counted(self.links().len(), "link"));
        for rule in self.rules() {
            match rule {
                Rule::OneWay(_) => {}
                Rule::Via(waypoints) => parts.push(plural(waypoints.len(), "waypoint")),
                Rule::Symmetry(symmetry) => parts.push(format!("{symmetry} symmetry")),
                Rule::Magic(Magic::Both) => parts.push("magic rows and columns".into()),
                Rule::Magic(Magic::Diagonals) => parts.push("magic rows, columns and diagonals".into()),
                Rule::Magic(lines) => parts.push(format!("magic {lines}")),
                Rule::Require(all) => {
                    parts.extend(all.iter().any(Requirement::is_uncrossed).then(|| "uncrossed".into()));
                    parts.extend(counted(all.iter().filter(|one| !one.has_a_name()).count(), "requirement"));
                }
            }
        }
        parts.iter().try_for_each(|part| write!(f, ", {part}"))
    }
}

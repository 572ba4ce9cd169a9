//! Turns what was stated into rules. Those that only contradict each other are left for an engine
//! to refute.

use itertools::Itertools;

use super::ProblemBuilder;
use crate::problem::{Adjacency, Cell, Geometry, Pin, Result, Rule, Site, refuse};

type Move = (Site, Site);

impl ProblemBuilder {
    /// The geometry with its walls, and the rules.
    pub(super) fn rules(&self, geometry: Geometry, pins: &[Pin]) -> Result<(Geometry, Vec<Rule>)> {
        let arcs = self.is_directed.then(|| self.arcs(&[]));
        let moves = |role, pairs: &[(Cell, Cell)]| -> Result<Vec<Move>> {
            pairs.iter().map(|&pair| self.checked_move(&geometry, arcs.as_ref(), role, pair)).try_collect()
        };
        let (links, walls) = (moves("the link", &self.links)?, moves("the wall", &self.walls)?);
        let played = moves("the played move", &self.begin.iter().copied().tuple_windows().collect_vec())?;
        let is_walled = |&&(a, b): &&Move| walls.contains(&(a, b)) || (!self.is_directed && walls.contains(&(b, a)));
        if let Some(&(a, b)) = played.iter().find(is_walled) {
            refuse!("the played move from {} to {} runs into a wall", self.name(a), self.name(b));
        }
        let via = self.waypoints(&geometry, pins)?;
        self.symmetry.map_or(Ok(()), |symmetry| geometry.refuse_unfit_symmetry(symmetry))?;
        self.magic.map_or(Ok(()), |lines| geometry.refuse_unfit_magic(lines))?;
        if self.is_uncrossed {
            geometry.refuse_unfit_crossings()?;
        }

        // The numbering of a cycle matters to magic sums, and to waypoints unless its start or end is given.
        let has_an_end = pins.iter().any(|pin| pin.step == 0 || pin.step == geometry.cell_count() - 1);
        let numbering_matters = self.magic.is_some() || (via.len() > 1 && !has_an_end);
        let mut rules = match self.closed && numbering_matters && !pins.is_empty() {
            true => vec![Rule::Clues(pins.to_vec())],
            false => Rule::of_pins(pins, geometry.cell_count(), self.closed),
        };
        // A link from A to B is stored undirected. Deleting the arc from B to A gives it its direction.
        let arcs = arcs.map(|_| {
            self.arcs(&walls.iter().copied().chain(links.iter().map(|&(a, b)| (b, a))).sorted().collect_vec())
        });
        let is_gone = |&(a, b): &Move| arcs.as_ref().is_none_or(|arcs| !arcs.joins(a, b) && !arcs.joins(b, a));
        let geometry = geometry.with_walls(undirected(walls.into_iter().filter(is_gone)));
        rules.extend((!links.is_empty()).then(|| Rule::Links(undirected(links))));
        rules.extend(arcs.map(Rule::OneWay));
        rules.extend((via.len() > 1).then_some(Rule::Via(via)));
        rules.extend(self.symmetry.map(Rule::Symmetry));
        rules.extend(self.magic.map(Rule::Magic));
        rules.extend(self.is_uncrossed.then_some(Rule::Uncrossed));
        Ok((geometry, rules))
    }

    /// The arcs of a directed graph, but for some sorted ones.
    fn arcs(&self, left_out: &[Move]) -> Adjacency {
        let arcs = self.edges.iter().map(|&(from, to)| (from as Site - 1, to as Site - 1));
        Adjacency::from_arcs(self.layout.site_count(), arcs.filter(|arc| left_out.binary_search(arc).is_err()))
    }

    fn checked_move(
        &self,
        geometry: &Geometry,
        arcs: Option<&Adjacency>,
        role: &str,
        (a, b): (Cell, Cell),
    ) -> Result<Move> {
        let end = |cell| self.free_site(geometry, &format!("{role} at"), cell);
        let (a, b) = (end(a)?, end(b)?);
        if !arcs.map_or_else(|| geometry.is_move(a, b), |arcs| arcs.joins(a, b)) {
            let fault = if self.layout.is_board() { "not a move of the piece" } else { "not among the edges" };
            refuse!("{role} from {} to {} is {fault}", self.name(a), self.name(b));
        }
        Ok((a, b))
    }

    /// The given start of a closed tour counts as the first waypoint, or else its given end as the last.
    fn waypoints(&self, geometry: &Geometry, pins: &[Pin]) -> Result<Vec<Site>> {
        if let [first, .., last] = self.numbered_waypoints[..]
            && (self.via != self.numbered_waypoints || self.start != Some(first) || self.end != Some(last))
        {
            refuse!("the grid's numbers are the waypoints, from the start to the end, so no others can be given");
        }
        let mut via: Vec<_> =
            self.via.iter().map(|&cell| self.free_site(geometry, "the waypoint", cell)).try_collect()?;
        if let Some(&repeated) = via.iter().duplicates().next() {
            refuse!("the waypoint {} is given twice, and a tour visits it once", self.name(repeated));
        }
        let pinned_at = |step| pins.iter().find(|pin| pin.step == step).filter(|_| self.closed && via.len() > 1);
        match (pinned_at(0), pinned_at(geometry.cell_count() - 1)) {
            (Some(start), _) if !via.contains(&start.site) => via.insert(0, start.site),
            (None, Some(end)) if !via.contains(&end.site) => via.push(end.site),
            _ => {}
        }
        Ok(via)
    }
}

fn undirected(moves: impl IntoIterator<Item = Move>) -> Vec<Move> {
    moves.into_iter().map(|(a, b)| (a.min(b), a.max(b))).sorted().dedup().collect()
}

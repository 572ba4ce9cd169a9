//! Turns what was stated into rules. Those that only contradict each other are left for an engine
//! to refute.

use fixedbitset::FixedBitSet;
use itertools::Itertools;

use super::ProblemBuilder;
use crate::{
    problem::{
        Adjacency, Cell, Geometry, Move, Pin, Region, Requirement, Rule, Site, condition::anchor_waypoints,
        requirement::Parser, undirected,
    },
    runtime::{Result, refuse},
};

/// What was stated in the language of sums.
pub(super) struct Sums {
    pub requirements: Vec<Requirement>,
    pub has_chess_names: bool,
}

impl ProblemBuilder {
    /// The geometry with its walls, and the rules.
    pub(super) fn rules(
        &self,
        geometry: Geometry,
        pins: &[Pin],
        mut requirements: Vec<Requirement>,
    ) -> Result<(Geometry, Vec<Rule>)> {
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

        let links = if self.is_directed { links.into_iter().sorted().dedup().collect() } else { undirected(links) };
        requirements.extend((!links.is_empty()).then(|| Requirement::links(links)));
        requirements.extend(self.is_uncrossed.then(Requirement::uncrossed));
        let links = requirements.iter().filter_map(Requirement::as_links).flatten().collect_vec();
        // Engines fix an edge whichever way it goes. Deleting the arc from B to A gives a link from A to B its direction.
        let arcs = arcs.map(|_| {
            self.arcs(&walls.iter().copied().chain(links.iter().map(|&&(a, b)| (b, a))).sorted().collect_vec())
        });
        let is_gone = |&(a, b): &Move| arcs.as_ref().is_none_or(|arcs| !arcs.joins(a, b) && !arcs.joins(b, a));
        let geometry = geometry.with_walls(undirected(walls.into_iter().filter(is_gone)));
        let mut rules = Vec::from_iter(arcs.map(Rule::OneWay));
        rules.extend((!via.is_empty()).then_some(Rule::Via(via)));
        rules.extend(self.symmetry.map(Rule::Symmetry));
        rules.extend(self.magic.map(Rule::Magic));
        rules.extend((!requirements.is_empty()).then_some(Rule::Require(requirements)));
        Ok((geometry, rules))
    }

    /// Reads the requirements, and finds the cells that may not be left out, unless those are all.
    pub(super) fn sums(&self, geometry: &Geometry) -> Result<(Option<FixedBitSet>, Sums)> {
        let arcs = (self.is_directed && !self.requirements.is_empty()).then(|| self.arcs(&[]));
        let is_move = |a, b| a != b && arcs.as_ref().map_or_else(|| geometry.is_move(a, b), |arcs| arcs.joins(a, b));
        let mut parser = Parser::new(geometry, &is_move, self.is_directed);
        let requirements = self.requirements.iter().zip(1..).map(|(text, number)| {
            parser.requirement(text).map_err(|error| match self.requirements.len() {
                1 => error.at("in the requirement"),
                all => error.at(format_args!("in requirement {number} of {all}")),
            })
        });
        let requirements = requirements.try_collect()?;
        let regions = self.optional_cells.iter().map(|text| parser.whole_region(text));
        let mut regions: Vec<_> = regions.try_collect().map_err(|error| error.at("in the optional cells"))?;
        for &cell in &self.optional {
            let site = self.free_site(geometry, "the optional cell", cell)?;
            regions.push(Region::Blocks(vec![(site, site)]));
        }
        let mandatory = (!regions.is_empty()).then(|| {
            if regions.contains(&Region::All) {
                return FixedBitSet::new();
            }
            let mut mandatory: FixedBitSet = geometry.sites().map(|site| site as usize).collect();
            regions.iter().flat_map(|region| region.sites(geometry)).for_each(|site| mandatory.remove(site as usize));
            mandatory
        });
        let mandatory = mandatory.filter(|mandatory| mandatory.count_ones(..) < geometry.cell_count());
        Ok((mandatory, Sums { requirements, has_chess_names: parser.has_chess_names }))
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
        if self.closed {
            anchor_waypoints(
                &mut via,
                pins,
                self.end.and_then(|cell| self.layout.site(cell)),
                geometry.cell_count() - 1,
            );
        }
        Ok(via)
    }
}

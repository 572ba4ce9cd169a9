//! The rotations and reflections that map a problem to itself, and the classes of tours they make.

use std::collections::{BTreeSet, HashSet};

use itertools::Itertools;

use super::{compile::Constraints, kind::Kind};
use crate::{
    problem::{Family, Pin, Problem, Site, undirected},
    runtime::{Budget, Result},
};

/// A rotation or reflection of the board, with the renumbering that puts the pins back in place.
struct Symmetry {
    image: Vec<Site>,
    reverses: bool,
    shift: usize,
}

pub(crate) struct Symmetries {
    problem: Problem,
    /// Those that can turn a tour into another.
    others: Vec<Symmetry>,
    /// The order in which sites compare.
    rank: Vec<u32>,
    /// Where the numbering of a closed tour begins. Without one, it begins at its cell of least rank.
    origin: Option<Site>,
    /// Whether two tours with the same moves are one, whichever way they are numbered.
    has_no_direction: bool,
}

impl Symmetries {
    /// Tours compare by how closely they follow `guide`, a tour, so a search that begins with it
    /// meets the least of a class at once. A graph has no rotations or reflections.
    pub fn of(problem: &Problem, constraints: &Constraints, guide: &[Site], budget: &Budget) -> Result<Self> {
        /// The images and their copies, beside the graph and the search that go with them.
        const BYTES_PER_SITE: u64 = 256;
        budget.afford(BYTES_PER_SITE * problem.layout().site_count() as u64, "comparing tours under symmetry")?;
        let mut rank = (guide.len() as u32..).take(problem.layout().site_count()).collect_vec();
        guide.iter().zip(0..).for_each(|(&site, step)| rank[site as usize] = step);
        // The lone pin of a full closed tour rules out no cycle, and only says how one is numbered.
        let has_skips = constraints.has(Kind::Skips);
        let is_mere_origin = problem.is_closed() && problem.pins().len() == 1 && !constraints.has(Kind::Steps);
        let pins = if is_mere_origin && !has_skips { &[] } else { problem.pins() };
        // Steps cannot be counted back from an end whose step is open. The pins are then kept as ends and moves, if that is all they are.
        let is_by_moves = has_skips && !constraints.has_any(&[Kind::Steps, Kind::Arcs, Kind::Order, Kind::StepSums]);
        let mut others = Vec::new();
        for (index, image) in problem.geometry().images(budget)?.into_iter().enumerate() {
            if !constraints.are_kept_by(&image) {
                continue;
            }
            let shift = |reverses| match has_skips {
                false => shift(problem, pins, &image, reverses),
                true if is_by_moves => {
                    (!reverses && keeps_ends_and_played_moves(problem, constraints, &image)).then_some(0)
                }
                true => keeps_numbering(problem, &image, reverses).then_some(0),
            };
            let fitting = [false, true].into_iter().filter(|&reverses| keeps(problem, constraints, &image, reverses));
            let fitting = fitting.filter_map(|reverses| Some((reverses, shift(reverses)?)));
            // Where a tour and its reverse are one tour, one direction stands for both.
            let fitting = fitting.take(if problem.is_reversible() || problem.cell_count() == 1 { 1 } else { 2 });
            let is_identity = |&(reverses, _): &(bool, usize)| index == 0 && !reverses;
            others.extend(fitting.filter(|fit| !is_identity(fit)).map(|(reverses, shift)| Symmetry {
                image: image.clone(),
                reverses,
                shift,
            }));
        }
        let origin = if has_skips { problem.anchor().filter(|_| !is_by_moves) } else { pins.first().copied() };
        let has_no_direction = problem.is_reversible() || is_by_moves;
        Ok(Self { problem: problem.clone(), others, rank, origin: origin.map(|pin| pin.site), has_no_direction })
    }

    pub fn is_trivial(&self) -> bool {
        self.others.is_empty()
    }

    /// One map of the sites for each kind of symmetry but the identity, with the number of that kind.
    /// Two are of a kind if a third turns one into the other, so both leave equally many tours as they are.
    pub fn kinds(&self, budget: &Budget) -> Result<Vec<(&[Site], usize)>> {
        let (mut kinds, mut seen) = (Vec::new(), HashSet::new());
        for Symmetry { image, .. } in &self.others {
            let before = seen.len();
            if seen.insert(image.clone()) {
                for Symmetry { image: third, .. } in &self.others {
                    budget.check()?;
                    let mut turned = vec![0; image.len()];
                    for site in self.problem.sites().map(|site| site as usize) {
                        turned[third[site] as usize] = third[image[site] as usize];
                    }
                    seen.insert(turned);
                }
                kinds.push((&image[..], seen.len() - before));
            }
        }
        Ok(kinds)
    }

    /// Whether the tour is the one that stands for its class.
    pub fn is_least(&self, tour: &[Site]) -> bool {
        let own = self.normal_form(tour.to_vec());
        self.images(tour).all(|image| own <= image)
    }

    /// How many different tours the class of this one has.
    pub fn class_size(&self, tour: &[Site]) -> usize {
        self.images(tour).chain([self.normal_form(tour.to_vec())]).unique().count()
    }

    /// A key that is the same for all tours of a class, and whether the tour is its own image.
    pub fn classify(&self, tour: &[Site]) -> (Vec<u32>, bool) {
        let (own, images) = (self.normal_form(tour.to_vec()), self.images(tour).collect_vec());
        let is_symmetric = images.contains(&own);
        (images.into_iter().fold(own, Ord::min), is_symmetric)
    }

    fn images(&self, tour: &[Site]) -> impl Iterator<Item = Vec<u32>> {
        self.others.iter().map(move |symmetry| {
            let mut image = tour.iter().map(|&site| symmetry.image[site as usize]).collect_vec();
            if symmetry.reverses {
                image.reverse();
            }
            image.rotate_right(symmetry.shift);
            self.normal_form(image)
        })
    }

    /// The ranks along a tour, the same for all numberings that count as one tour.
    fn normal_form(&self, mut tour: Vec<Site>) -> Vec<u32> {
        let closed = self.problem.is_cyclic();
        let begin = tour.iter().position_min_by_key(|&site| (Some(site) != self.origin, self.rank[site as usize]));
        let begin = begin.filter(|_| closed).unwrap_or(0);
        tour.rotate_left(begin);
        tour.iter_mut().for_each(|site| *site = self.rank[*site as usize]);
        let turning = &mut tour[usize::from(closed)..];
        if self.has_no_direction && turning.first() > turning.last() {
            turning.reverse();
        }
        tour
    }
}

/// Whether the image of a tour obeys the constraints that depend on its direction or on the board's axes, given
/// that it meets the pins.
fn keeps(problem: &Problem, constraints: &Constraints, image: &[Site], reverses: bool) -> bool {
    let image_of = |&site: &Site| image[site as usize];
    let keeps_order = || {
        let (order, mut images) = (&constraints.order, constraints.order.iter().map(image_of).collect_vec());
        if reverses {
            images.reverse();
        }
        if problem.has_cyclic_waypoints() && !constraints.has(Kind::Skips) {
            let first = images.iter().position(|&site| site == order[0]).unwrap_or(0);
            images.rotate_left(first);
        } else if problem.is_cyclic() && shift(problem, problem.pins(), image, reverses) != Some(0) {
            return false;
        }
        images == *order
    };
    // The image of a symmetric tour is symmetric about the image of the mirror or the centre.
    let keeps_symmetry = |symmetry| {
        let turn = problem.geometry().turn(symmetry);
        let commutes = |site| turn.image(image_of(&site)) == turn.image(site).as_ref().map(image_of);
        let inverts = |site| turn.image(site).and_then(|turned| turn.image(image_of(&turned))) == Some(image_of(&site));
        problem.sites().all(commutes) || problem.sites().all(inverts)
    };
    let lines = |map: &dyn Fn(&Site) -> Site| -> BTreeSet<BTreeSet<BTreeSet<Site>>> {
        let families = constraints.step_sums.iter();
        families.map(|family| family.lines.iter().map(|line| line.sites.iter().map(map).collect()).collect()).collect()
    };
    let sums_hold_backwards = || !constraints.has(Kind::Skips) && constraints.step_sums.iter().all(Family::is_even);
    (!reverses || !constraints.has(Kind::Arcs))
        && (!constraints.has(Kind::Order) || keeps_order())
        && constraints.symmetry.is_none_or(keeps_symmetry)
        && (!constraints.has(Kind::StepSums)
            || (lines(&image_of) == lines(&|&site| site) && (!reverses || sums_hold_backwards())))
}

fn keeps_ends_and_played_moves(problem: &Problem, constraints: &Constraints, image: &[Site]) -> bool {
    let (ends, played) = (problem.fixed_ends(), undirected(constraints.played.iter().copied()));
    ends.iter().all(|&end| ends.contains(&image[end as usize]))
        && undirected(played.iter().map(|&(a, b)| (image[a as usize], image[b as usize]))) == played
}

/// Whether the image of a tour of any length meets the pins and the end.
fn keeps_numbering(problem: &Problem, image: &[Site], reverses: bool) -> bool {
    let image_of = |site: Option<Site>| site.map(|site| image[site as usize]);
    let (start, end) = (problem.pinned_at(0), problem.last());
    match reverses {
        false => image_of(end) == end && problem.pins().iter().all(|pin| image[pin.site as usize] == pin.site),
        true => problem.pins().iter().all(|pin| pin.step == 0) && (image_of(start), image_of(end)) == (end, start),
    }
}

/// How far to rotate the numbering of an image so that it meets the pins, if anything does.
fn shift(problem: &Problem, pins: &[Pin], image: &[Site], reverses: bool) -> Option<usize> {
    let cells = problem.cell_count();
    let step = |pin: &Pin| if reverses { cells - 1 - pin.step } else { pin.step };
    let shift = match pins.first() {
        Some(first) if problem.is_cyclic() => {
            (pins.iter().find(|pin| pin.site == image[first.site as usize])?.step + cells - step(first)) % cells
        }
        _ => 0,
    };
    pins.iter()
        .all(|pin| problem.pinned_at((step(pin) + shift) % cells) == Some(image[pin.site as usize]))
        .then_some(shift)
}

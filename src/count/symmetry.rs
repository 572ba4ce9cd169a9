//! The rotations and reflections that map a problem to itself, and the classes of tours they make.

use std::collections::{BTreeSet, HashSet};

use itertools::Itertools;

use crate::problem::{Budget, Pin, Problem, Result, Rule, Site};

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
    /// Where the numbering of a closed tour begins when no pins fix it.
    origin: Site,
}

impl Symmetries {
    /// Tours compare by how closely they follow `guide`, a tour, so a search that begins with it
    /// meets the least of a class at once. A graph has no rotations or reflections.
    pub fn of(problem: &Problem, guide: &[Site], budget: &Budget) -> Result<Self> {
        /// The images and their copies, beside the graph and the search that go with them.
        const BYTES_PER_SITE: u64 = 256;
        budget.afford(BYTES_PER_SITE * problem.layout().site_count() as u64, "comparing tours under symmetry")?;
        let mut rank = vec![0; problem.layout().site_count()];
        guide.iter().zip(0..).for_each(|(&site, step)| rank[site as usize] = step);
        let pins = binding_pins(problem);
        let mut others = Vec::new();
        for (index, image) in problem.geometry().images(budget)?.into_iter().enumerate() {
            let fitting = [false, true]
                .into_iter()
                .filter(|&reverses| problem.rules().iter().all(|rule| keeps(problem, rule, &image, reverses)))
                .filter_map(|reverses| Some((reverses, shift(problem, pins, &image, reverses)?)));
            // Where a tour and its reverse are one tour, one direction stands for both.
            let fitting = fitting.take(if problem.is_reversible() || guide.len() == 1 { 1 } else { 2 });
            let is_identity = |&(reverses, _): &(bool, usize)| index == 0 && !reverses;
            others.extend(fitting.filter(|fit| !is_identity(fit)).map(|(reverses, shift)| Symmetry {
                image: image.clone(),
                reverses,
                shift,
            }));
        }
        let origin = pins.first().map_or(guide[0], |pin| pin.site);
        Ok(Self { problem: problem.clone(), others, rank, origin })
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
        let begin = tour.iter().position(|&site| closed && site == self.origin).unwrap_or(0);
        tour.rotate_left(begin);
        tour.iter_mut().for_each(|site| *site = self.rank[*site as usize]);
        let turning = &mut tour[usize::from(closed)..];
        if self.problem.is_reversible() && turning.first() > turning.last() {
            turning.reverse();
        }
        tour
    }
}

/// The pins that rule out tours.
fn binding_pins(problem: &Problem) -> &[Pin] {
    let has_mere_origin = problem.rules().iter().any(|rule| matches!(rule, Rule::Origin(_)));
    if has_mere_origin { &[] } else { problem.pins() }
}

/// Whether the image of a tour that obeys the rule obeys it too, given that it meets the pins.
fn keeps(problem: &Problem, rule: &Rule, image: &[Site], reverses: bool) -> bool {
    let image_of = |&site: &Site| image[site as usize];
    match rule {
        Rule::Origin(_) | Rule::Ends(_) | Rule::Stretch(_) | Rule::Clues(_) | Rule::Uncrossed => true,
        Rule::Links(links) => links.iter().all(|(a, b)| {
            let (a, b) = (image_of(a), image_of(b));
            links.binary_search(&(a.min(b), a.max(b))).is_ok()
        }),
        Rule::OneWay(arcs) => {
            !reverses || arcs.vertices().all(|from| arcs.of(from).iter().all(|&to| arcs.joins(to, from)))
        }
        Rule::Via(waypoints) => {
            let mut images = waypoints.iter().map(image_of).collect_vec();
            if reverses {
                images.reverse();
            }
            if problem.has_cyclic_waypoints() {
                let first = images.iter().position(|&site| site == waypoints[0]).unwrap_or(0);
                images.rotate_left(first);
            } else if problem.is_cyclic() && shift(problem, problem.pins(), image, reverses) != Some(0) {
                return false;
            }
            images == *waypoints
        }
        // The image of a symmetric tour is symmetric about the image of the mirror or the centre.
        Rule::Symmetry(symmetry) => {
            let turn = problem.geometry().turn(*symmetry);
            let commutes = |site| turn.image(image_of(&site)) == turn.image(site).as_ref().map(image_of);
            let inverts =
                |site| turn.image(site).and_then(|turned| turn.image(image_of(&turned))) == Some(image_of(&site));
            problem.sites().all(commutes) || problem.sites().all(inverts)
        }
        Rule::Magic(lines) => {
            let families = problem.geometry().magic_lines(*lines);
            let as_sets = |map: &dyn Fn(&Site) -> Site| -> BTreeSet<BTreeSet<BTreeSet<Site>>> {
                families
                    .iter()
                    .map(|family| family.lines.iter().map(|line| line.sites.iter().map(map).collect()).collect())
                    .collect()
            };
            as_sets(&image_of) == as_sets(&|&site| site) && (!reverses || problem.geometry().is_magic_both_ways(*lines))
        }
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

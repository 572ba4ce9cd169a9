//! The rotations and reflections that map a problem to itself, and the classes of tours they make.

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
            if problem.rule_beyond(|rule| keeps(rule, &image)).is_some() {
                continue;
            }
            let fitting = [false, true]
                .into_iter()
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
        let closed = self.problem.is_closed();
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
    if problem.rules().iter().any(|rule| matches!(rule, Rule::Origin(_))) { &[] } else { problem.pins() }
}

/// Whether the image of a tour that obeys the rule obeys it too, given that it meets the pins.
fn keeps(rule: &Rule, image: &[Site]) -> bool {
    match rule {
        Rule::Origin(_) | Rule::Ends(_) | Rule::Stretch(_) | Rule::Clues(_) => true,
        Rule::Links(links) => links.iter().all(|&(a, b)| {
            let (a, b) = (image[a as usize], image[b as usize]);
            links.binary_search(&(a.min(b), a.max(b))).is_ok()
        }),
    }
}

/// How far to rotate the numbering of an image so that it meets the pins, if anything does.
fn shift(problem: &Problem, pins: &[Pin], image: &[Site], reverses: bool) -> Option<usize> {
    let cells = problem.cell_count();
    let step = |pin: &Pin| if reverses { cells - 1 - pin.step } else { pin.step };
    let shift = match pins.first() {
        Some(first) if problem.is_closed() => {
            (pins.iter().find(|pin| pin.site == image[first.site as usize])?.step + cells - step(first)) % cells
        }
        _ => 0,
    };
    pins.iter()
        .all(|pin| problem.pinned_at((step(pin) + shift) % cells) == Some(image[pin.site as usize]))
        .then_some(shift)
}

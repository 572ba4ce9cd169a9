//! The `branch` engine: take an edge or leave it, follow up what that forces, and go on to the next.
//!
//! This is Selby's method (1970), which Knuth's program SSHAM also follows. A search that extends one
//! path sees a dead end only when it gets there. This one grows many paths at once, wherever they are
//! forced, so it is the better way to list the tours of a sparse graph.
//!
//! It takes the vertices in a fixed order, outwards from one cell, and begins with a known tour. The last
//! decisions are revised first. They concern one compact region, so it never strays far from a tour.

use fastrand::Rng;

use crate::{
    constraints::{Circuit, Cover, Kind, Mark, Propagation},
    problem::Vertex,
    runtime::{Attempt, Budget, Result},
};

/// The propagation's arrays, and the record of each change that may be taken back.
const BYTES_PER_ARC: u64 = 10;
const BYTES_PER_VERTEX: u64 = 128;

#[derive(Clone)]
pub(crate) struct Brancher {
    /// Absent if the circuit contradicts itself.
    propagation: Option<Propagation>,
    order: Vec<Vertex>,
    guide: Cover,
    /// If only symmetric cycles are wanted, the image of each vertex. An edge is then decided with its images.
    image: Option<Vec<Vertex>>,
    /// Present if it extends the longest path, and then picks the next edge.
    random: Option<Rng>,
    /// The edges that were taken by choice, and have yet to be left out.
    taken: Vec<Decision>,
    /// The place in the order before which every vertex has its two edges.
    place: usize,
    /// Whether nothing new lies ahead, after a contradiction or a cycle.
    must_go_back: bool,
    nodes: u64,
}

#[derive(Clone)]
struct Decision {
    edge: (Vertex, Vertex),
    place: usize,
    before: Mark,
}

impl Brancher {
    /// A cycle of a folded board may stand for many tours, and branching would list only one. So it takes no symmetry.
    pub const TAKES: &[Kind] = &[Kind::FixedMoves, Kind::BannedMoves, Kind::Arcs];

    /// The edges of the `guide` are tried first.
    pub fn new(circuit: &Circuit, order: Vec<Vertex>, guide: Cover, budget: &Budget) -> Result<Self> {
        let bytes = BYTES_PER_ARC * circuit.moves.arc_count() as u64 + BYTES_PER_VERTEX * circuit.len() as u64;
        budget.afford(bytes, "the branch engine")?;
        let propagation = Propagation::of(circuit, budget)?;
        Ok(Self {
            propagation,
            order,
            guide,
            image: None,
            random: None,
            taken: Vec::new(),
            place: 0,
            must_go_back: false,
            nodes: 0,
        })
    }

    /// Seeks only the cycles that a symmetry of the circuit maps to themselves.
    pub fn symmetric_under(self, image: Vec<Vertex>) -> Self {
        Self { image: Some(image), ..self }
    }

    /// The search nodes so far.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// Always decides at an end of the longest path so far. A dead end then shows soon after its cause, which
    /// finds a first cycle sooner where the cycles are few.
    pub fn extending(self, seed: u64) -> Self {
        Self { random: Some(Rng::with_seed(seed)), ..self }
    }

    /// How often it has dropped an edge, which takes most of its time.
    pub fn drops(&self) -> u64 {
        self.propagation.as_ref().map_or(0, |propagation| propagation.drops)
    }

    /// The next cycle, or `None` when there are no more. Its effort is spent after that many more nodes.
    pub fn next_cycle(&mut self, most_nodes: u64, budget: &Budget) -> Result<Attempt<Option<&Cover>>> {
        let Some(propagation) = &mut self.propagation else { return Ok(Attempt::Answered(None)) };
        let with_images = |edge: (Vertex, Vertex)| {
            let next = |&(a, b): &_| self.image.as_ref().map(|image| (image[a as usize], image[b as usize]));
            std::iter::successors(Some(edge), move |last| next(last).filter(|&image| image != edge))
        };
        for _ in 0..most_nodes {
            self.nodes += 1;
            budget.poll(self.nodes as usize)?;
            if self.must_go_back {
                let Some(Decision { edge, place, before }) = self.taken.pop() else {
                    return Ok(Attempt::Answered(None));
                };
                propagation.go_back(before);
                with_images(edge).for_each(|(a, b)| propagation.discard(a, b));
                (self.place, self.must_go_back) = (place, !propagation.follow_up(budget)?);
                continue;
            }
            let edge = if let Some(random) = &mut self.random {
                // Where the path begins matters as much as any later choice.
                let starts = (0..propagation.fixed.len() as Vertex).filter(|&start| propagation.fixed.need(start) > 0);
                let start = self.taken.is_empty().then(|| starts.min_by_key(|_| random.u32(..))).flatten();
                let end = start.unwrap_or(propagation.end_of_longest_path());
                propagation.undecided(end).min_by_key(|_| random.u16(..)).map(|next| (end, next))
            } else {
                self.place +=
                    self.order[self.place..].iter().take_while(|&&vertex| propagation.fixed.need(vertex) == 0).count();
                self.order.get(self.place).and_then(|&vertex| {
                    let priority = |&next: &Vertex| (!self.guide.is_linked(vertex, next), propagation.degree(next));
                    Some((vertex, propagation.undecided(vertex).min_by_key(priority)?))
                })
            };
            let Some(edge) = edge else {
                self.must_go_back = true;
                return Ok(Attempt::Answered(Some(&propagation.fixed)));
            };
            self.taken.push(Decision { edge, place: self.place, before: propagation.mark() });
            let is_taken = with_images(edge).all(|(a, b)| propagation.fixed.is_linked(a, b) || propagation.fix(a, b));
            self.must_go_back = !(is_taken && propagation.follow_up(budget)?);
        }
        Ok(Attempt::Spent("branching reached its work bound".into()))
    }
}

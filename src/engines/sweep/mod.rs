//! Counting tours by a frontier sweep.
//!
//! The sweep counts the cycles through all required vertices without visiting them. It is known as the transfer-matrix
//! method, or as frontier-based search.
//!
//! # Definitions
//!
//! The sweep takes the vertices one at a time. Each *stage* *settles* one vertex: it chooses the
//! edges that the vertex still lacks, among those to *waiting* vertices. The *frontier* is the
//! waiting vertices that have a settled neighbour. The edges chosen so far form paths, which matter
//! to the rest of the work only through two things:
//!
//! - the *pattern*: how many edges each frontier vertex has so far, and
//! - the *pairing*: which frontier vertices are the two ends of one path.
//!
//! A pattern with a pairing is a *state*. A *layer* holds the states between two stages, each with
//! its *count*: the number of ways to choose edges that lead to it.
//!
//! # An example
//!
//! Take four vertices a, b, c and d, each joined to all the others.
//!
//! | Settled | Edges chosen so far      | Pattern       | Pairing | Count |
//! |---------|--------------------------|---------------|---------|-------|
//! | a       | ab ac                    | b 1, c 1, d 0 | b–c     | 1     |
//! |         | ab ad                    | b 1, c 0, d 1 | b–d     | 1     |
//! |         | ac ad                    | b 0, c 1, d 1 | c–d     | 1     |
//! | b       | ab ac bd, or ab ad bc    | c 1, d 1      | c–d     | 2     |
//! |         | ac ad bc bd              | c 2, d 2      |         | 1     |
//! | c       | any of the three cycles  | d 2           |         | 3     |
//! | d       | the same                 |               |         | 3     |
//!
//! At b, two sets of edges reach one state, and from then on they cost the work of one. The choice
//! of bc after ab ac is dropped, since it closes a cycle without d. The last count is the answer.
//!
//! # Invariants
//!
//! After each stage the following holds, and the tests in `run` check it.
//!
//! - Each settled vertex has two edges, or none if it is optional. No vertex has more.
//! - The edges hold no cycle, unless the pattern is marked as *closed*. They are then one cycle, which
//!   passes through every required vertex.
//! - The pairing matches the vertices that have one edge in twos, and mentions no other.
//! - A layer's patterns are in increasing order, no state occurs twice, and no count is 0.
//!
//! # Branches
//!
//! A sweep in one line needs a graph that is narrow all along. Where it is narrow only as a tree, the
//! sweep has many *branches*, each with its own frontier, and two of them merge at a *junction*.
//!
//! # The parts
//!
//! `line` and `tree` each propose an order, and `plan` takes the one of less `cost` and lists its
//! `stage`s and `junction`s. Patterns are few, so `patterns` works them out ahead and drops those that
//! no cycle completes. `step` then fills in the pairings of one pattern at a time, which fit in the
//! processor's cache, and runs patterns in parallel. `run` goes from layer to layer. To find one
//! cycle it keeps only a `basis` of the pairings, and may narrow the layers to a `beam`. `witness` then walks back.
//!
//! Linear constraints and conflicts add running `sums` to each state, which `terms` plans, and waypoints add
//! `labels`. Where the frontier stands on a `circle` and no paths cross, a count ranks the `planar` pairings and hashes none.
//!
//! A count may sweep one of two `halves` and `close` them. It is split into `part`s for shards, and for
//! `passes` where the memory is short. The sizes of a range share a `trunk`. Its `totals` may be split by
//! the value of a sum, or by a sweep `backward` into those through each edge.

mod backward;
mod basis;
mod beam;
mod circle;
mod close;
mod completions;
mod cost;
mod cursor;
mod dense;
#[cfg(test)]
mod fixtures;
mod frontier;
mod halves;
mod junction;
mod labels;
mod layer;
mod line;
mod pairing;
mod part;
mod passes;
mod patterns;
mod plan;
mod planar;
mod run;
mod seam;
mod slots;
mod stage;
mod step;
mod sums;
mod terms;
mod totals;
mod tree;
mod trunk;
mod wide;
mod witness;

pub(crate) use passes::{count_cycles, count_totals, count_within};
pub(crate) use patterns::excess_of_patterns;
pub(crate) use plan::Plan;
pub(crate) use totals::Totals;
pub(crate) use trunk::Trunk;
pub(crate) use witness::{Cycles, find_cycle};

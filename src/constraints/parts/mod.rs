//! Takes a problem apart where few moves hold it together.
//!
//! Say that removing up to three vertices of a circuit leaves two sides. A cycle changes sides only at those
//! vertices, and an even number of times, so twice or never. If twice, it is one path on each side, with the same
//! two ends. Close each path by a *link* that stands for the other, and each side is a circuit of its own:
//!
//! ```text
//!     1 - a - 3          1 - a        a - 3
//!     |       |    =     |   :   ×    :   |
//!     2 - b - 4          2 - b        b - 4
//! ```
//!
//! Each choice of the two ends, of their direction, and of the side that has the third vertex is a *way* across. So
//! a problem's tours are shared out between the ways, and those of one way are all pairs of a tour of each part.
//!
//! | Cut | Ways |
//! |---|---|
//! | Two vertices, or two edges | One, or two in a directed graph |
//! | One vertex of an open tour | The same, since the hub is the second |
//! | Two vertices of an open tour | Up to six, or twelve, since the hub is the third |
//! | Between strong components | One for each vertex from which the tour may cross, which it does once |
//!
//! Where vertices are optional, keeping to one side is a way too.

mod cuts;
mod part;
mod separation;

pub(crate) use cuts::Looks;
pub(crate) use part::{Part, Whole};
pub(crate) use separation::Separation;

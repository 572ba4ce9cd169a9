//! The kinds of constraint. An engine lists those that it takes, and declines a problem that has any other.
//!
//! To decline is the default because nothing checks a count or a finished search: an engine that
//! overlooked a constraint would give a wrong answer. Every engine takes given ends and played moves.

use strum::Display;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Display)]
pub(crate) enum Kind {
    /// Some vertices may be skipped.
    #[strum(to_string = "optional cells")]
    Skips,
    /// Each edge may be taken only along an arc.
    #[strum(to_string = "one-way moves")]
    Arcs,
    /// Some edges must be used. An edge to the hub makes its cell an end.
    #[strum(to_string = "links")]
    FixedMoves,
    /// Some edges must not be.
    #[strum(to_string = "forbidden moves")]
    BannedMoves,
    /// Of some pairs of edges, at most one is used.
    #[strum(to_string = "forbidden pairs of moves, such as those that cross")]
    Conflicts,
    /// Linear constraints that are none of the three above.
    #[strum(to_string = "requirements")]
    Sums,
    /// A map of the vertices takes the used edges to themselves.
    #[strum(to_string = "a symmetry")]
    Symmetry,
    /// Pins that say more than ends and fixed moves can.
    #[strum(to_string = "clues")]
    Steps,
    /// Some vertices come in a given order.
    #[strum(to_string = "waypoints")]
    Order,
    /// The steps of some sets of vertices have equal sums.
    #[strum(to_string = "magic sums")]
    StepSums,
}

//! The engines by name.

/// An engine to ask for, or the one that gave an answer. A named engine runs alone.
///
/// It displays as on the command line and in answers, such as `sat-step`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::Display, strum::VariantArray, serde::Serialize)]
#[strum(serialize_all = "kebab-case")]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Engine {
    /// Looks for a readable reason, then picks a method by the problem's size and kind.
    #[default]
    Auto,
    /// SAT solving, with the encoding that suits the problem.
    Sat,
    /// Depth-first search, fewest onward moves first.
    Backtrack,
    /// Warnsdorff's rule, then gap repair. It proves nothing when stuck.
    Greedy,
    /// Every ordering of the cells, for up to 12 cells.
    Permutations,
    /// SAT solving with the step encoding.
    SatStep,
    /// SAT solving with the edge encoding.
    SatEdge,
    /// The search for a readable reason. It finds no tours.
    Reason,
    /// Covers the cells by cycles and merges them. It proves nothing when stuck.
    Merge,
    /// Fills a large rectangle with tiles of a knight's tour. It proves nothing when stuck.
    Tiles,
    /// Follows all partial tours at once, across a board or a graph that is narrow as a line or as a tree.
    Sweep,
    /// Takes or leaves one move after another, and follows up what each choice forces.
    Branch,
    /// Reroutes a walk through the clues or the waypoints until it misses no cell. It proves nothing when it fails.
    Reroute,
    /// Changes the merge engine's tour at random, a few moves at a time. It proves nothing when stuck.
    Mix,
    /// Takes the problem apart at small cuts, and gives each part to the engine that suits it.
    Parts,
    /// Follows only the most promising paths towards magic sums. It proves nothing when it fails.
    Beam,
    /// Branch and cut on a linear program. It finds and rules out tours under tight requirements, and bounds the best.
    Lp,
}

impl Engine {
    pub(crate) fn is_sat(self) -> bool {
        matches!(self, Self::Sat | Self::SatStep | Self::SatEdge)
    }
}

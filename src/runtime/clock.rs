//! A clock that counts work and not time, so that a race between engines ends the same way on every machine.

use std::sync::{
    Arc,
    atomic::{AtomicU64, Ordering::Relaxed},
};

/// The units in which the engines count their work.
#[derive(Clone, Copy)]
pub(crate) enum Work {
    /// A byte of a small SAT solver's proof trace.
    TraceByte,
    /// A state or a pattern of the sweep.
    State,
    /// A look at a cell or a pair of cells, in choosing the order of a sweep.
    Look,
    /// A coefficient in one step of the simplex method.
    Term,
    /// A literal of the step encoding, written and loaded.
    Literal,
    /// A move that local search looks at.
    Move,
    /// A node of backtracking.
    Node,
    /// A move that a search glances at, to see how far a path can still go.
    Glance,
    /// An edge that propagation drops, and later puts back.
    Drop,
    /// A node of a search on a bitboard, for each 64 bits.
    BitboardNode,
    /// A small change that annealing proposes.
    Proposal,
    /// A cell that local search moves in a list.
    Shift,
    /// A cell of a tour that is spelled out and costed or checked.
    Cell,
    /// A cell that is covered by cycles and merged.
    MergedCell,
    /// A word of a state in the sweep for the best tour.
    Word,
}

impl Work {
    /// About how long a unit takes. This is the one model of cost: every effort that is shared between
    /// engines is in these nominal nanoseconds. `benches/ladder.py rates` measures the units that races count.
    fn nanoseconds(self) -> u64 {
        match self {
            Self::TraceByte => 90,
            Self::State => 100,
            Self::Look => 10,
            Self::Term => 30,
            Self::Literal => 40,
            Self::Move => 20,
            Self::Node => 40,
            Self::Glance => 5,
            Self::Drop => 100,
            Self::BitboardNode => 60,
            Self::Proposal => 200,
            Self::Shift => 1,
            Self::Cell => 20,
            Self::MergedCell => 4000,
            Self::Word => 120,
        }
    }

    /// The nominal time of so many units.
    pub fn time(self, units: u64) -> u64 {
        units * self.nanoseconds()
    }

    /// How many units that much nominal time pays for.
    pub fn within(self, time: u64) -> u64 {
        time / self.nanoseconds()
    }

    /// The figure of the statistics that sums these units.
    pub fn figure(self) -> &'static str {
        match self {
            Self::TraceByte => "SAT work",
            Self::State | Self::Word => "sweep work",
            Self::Look => "planning work",
            Self::Term => "simplex work",
            Self::Literal => "encoding work",
            Self::Move | Self::Shift => "rerouting work",
            Self::Node | Self::Glance | Self::BitboardNode => "backtracking work",
            Self::Drop => "branching work",
            Self::Proposal => "mixing work",
            Self::Cell => "checking work",
            Self::MergedCell => "merging work",
        }
    }
}

/// One runner's clock, in nominal nanoseconds. Clones are the same clock.
#[derive(Clone, Debug)]
pub(crate) struct Clock {
    now: Arc<AtomicU64>,
    /// The time that it must not pass. All runners of a race share it.
    finish: Arc<AtomicU64>,
}

impl Clock {
    pub fn until(finish: u64) -> Self {
        Self { now: Arc::default(), finish: Arc::new(finish.into()) }
    }

    /// The clock of another runner in the same race, which starts at that time.
    pub fn rival(&self, start: u64) -> Self {
        Self { now: Arc::new(start.into()), finish: self.finish.clone() }
    }

    pub fn advance(&self, work: Work, units: u64) {
        self.now.fetch_add(work.time(units), Relaxed);
    }

    pub fn now(&self) -> u64 {
        self.now.load(Relaxed)
    }

    /// Stops the other runners once they pass this one's time.
    pub fn finish_now(&self) {
        self.finish.fetch_min(self.now(), Relaxed);
    }

    pub fn is_too_late(&self) -> bool {
        self.now() > self.finish.load(Relaxed)
    }
}

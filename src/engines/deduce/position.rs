//! A half-solved puzzle as a player sees it, whether it is solved by numbering or by drawing.

use crate::{
    answer::{self, Technique},
    constraints::Graph,
    problem::{Name, Vertex},
    runtime::{Budget, Result},
};

/// A move has its lower end first.
pub(super) type Fact = answer::Fact<Vertex>;

/// A fact with the rule that shows it, its sentence, and the other cells that it rests on.
pub(super) struct Told {
    pub fact: Fact,
    pub technique: Technique,
    pub text: String,
    pub grounds: Vec<Vertex>,
}

/// A contradiction. Its words follow "would leave".
pub(super) struct Fault {
    pub words: String,
    pub cells: Vec<Vertex>,
}

pub(super) trait Position: Clone {
    /// Writes or draws what the position [`allows`](Self::allows). What that plainly rules out needs no step.
    fn enter(&mut self, fact: Fact, budget: &Budget) -> Result<()>;

    /// Whether a fact is possible, and not yet entered.
    fn allows(&self, fact: Fact) -> bool;

    /// All that one use of a rule would enter.
    fn forced(&self) -> Vec<Fact>;

    /// The simplest of those, near the `last` where there is a choice. Before it comes whatever must be said
    /// for it to be followed.
    fn simplest(
        &self,
        last: Option<Fact>,
        told: &dyn Fn(Fact) -> bool,
        graph: &Graph,
        budget: &Budget,
    ) -> Result<Vec<Told>>;

    /// The same position for a player who also counts cells against numbers, if that can show more faults.
    fn counting(&self) -> Option<Self> {
        None
    }

    fn has_fault(&self) -> bool;

    fn fault(&self, graph: &Graph) -> Option<Fault>;

    /// Sets of at most so many facts, of each of which exactly one is true.
    fn choices(&self, most: usize) -> Vec<Vec<Fact>>;

    /// What the solution has and the position lacks.
    fn missing(&self) -> Vec<Fact>;

    /// Grows with what is still undecided.
    fn freedom(&self) -> usize;
}

pub(super) fn name(graph: &Graph, cell: Vertex) -> Name<'_> {
    graph.problem.cell(graph.site(cell))
}

/// `17 at b5`, or `b5-b6`.
pub(super) fn spelled(graph: &Graph, fact: Fact) -> String {
    match fact {
        Fact::Number(cell, number) => format!("{number} at {}", name(graph, cell)),
        Fact::Drawn(a, b) | Fact::RuledOut(a, b) => format!("{}-{}", name(graph, a), name(graph, b)),
    }
}

/// How the sentence of a step begins.
pub(super) fn claim(graph: &Graph, fact: Fact) -> String {
    match fact {
        Fact::Number(cell, number) => format!("{number} must be at {}", name(graph, cell)),
        Fact::Drawn(..) => format!("Draw {}", spelled(graph, fact)),
        Fact::RuledOut(..) => format!("Rule out {}", spelled(graph, fact)),
    }
}

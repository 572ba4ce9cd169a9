//! Writes a problem as options with their values, which a form or a web address can hold and edit.

use std::collections::BTreeSet;

use itertools::Itertools;

use crate::{
    problem::{Adjacency, Pin, Problem, Requirement, Rule, Shape, Site, Space},
    runtime::{Result, refuse},
};

impl Problem {
    /// The options from which [`of_statement`](Self::of_statement) makes a problem with the same tours.
    /// Played moves become clues.
    ///
    /// ```
    /// use knightsat::Reader;
    ///
    /// let puzzle = Reader::default().parse("1 . .\n. # .\n")?.build()?.chess_names(true);
    /// let statement: Vec<_> = puzzle.statement()?.iter().map(|(option, value)| format!("{option} {value}")).collect();
    /// assert_eq!(statement, ["size 2x3", "hole b1", "clue a2=1"]);
    /// # Ok::<(), knightsat::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::Input`](crate::Error::Input) for a vertex whose name DOT cannot quote.
    pub fn statement(&self) -> Result<Vec<(&'static str, String)>> {
        let name = |site| full_name(self, site);
        let spelled = |(option, value)| match value {
            Stated::Switch => (option, String::new()),
            Stated::Text(text) => (option, text),
            Stated::Cell(site) => (option, name(site)),
            Stated::Move(from, to) => (option, format!("{}-{}", name(from), name(to))),
            Stated::Clue(pin) => (option, format!("{}={}", name(pin.site), pin.step + 1)),
        };
        Ok(options(self, pins(self))?.into_iter().map(spelled).collect())
    }
}

/// The value of one use of an option.
pub(super) enum Stated {
    Switch,
    Text(String),
    Cell(Site),
    Move(Site, Site),
    Clue(Pin),
}

pub(super) type Options = Vec<(&'static str, Stated)>;

/// All that states the problem. There are several ways to state its `pins` and its end, so the caller gives those.
pub(super) fn options(problem: &Problem, pins: Options) -> Result<Options> {
    use Stated::{Cell, Move, Switch, Text};
    let geometry = problem.geometry();
    let mut all = Vec::from_iter(problem.title().map(|title| ("title", Text(title.into()))));
    all.push(match geometry.space() {
        Space::Graph(graph) => ("graph", Text(dot(problem, graph)?)),
        Space::Board(_) | Space::Solid(_) => ("size", Text(problem.layout().sides().iter().join("x"))),
    });
    all.extend(geometry.piece_name().filter(|piece| piece != "knight").map(|piece| ("piece", Text(piece))));
    all.extend((geometry.shape() != Shape::Flat).then(|| ("shape", Text(geometry.shape().to_string()))));
    all.extend(problem.is_closed().then_some(("closed", Switch)));
    all.extend(geometry.holes().map(|site| ("hole", Cell(site))));
    all.extend(pins);
    all.extend(walls(problem).into_iter().map(|(a, b)| ("wall", Move(a, b))));
    all.extend(problem.has_optional_cells().then(|| ("optional", Text(problem.optional_region().spelled(problem)))));
    for rule in problem.rules() {
        match rule {
            // The graph has said this.
            Rule::OneWay(_) => {}
            Rule::Via(waypoints) => all.extend(waypoints.iter().map(|&site| ("via", Cell(site)))),
            Rule::Symmetry(symmetry) => all.push(("symmetry", Text(symmetry.to_string()))),
            Rule::Magic(lines) => all.push(("magic", Text(lines.to_string()))),
            Rule::Require(requirements) => {
                for requirement in requirements {
                    match requirement.as_links() {
                        Some(links) => all.extend(links.iter().map(|&(a, b)| ("link", Move(a, b)))),
                        None if requirement.is_uncrossed() => all.push(("uncrossed", Switch)),
                        None => all.push(("require", Text(requirement.spelled(problem)))),
                    }
                }
            }
        }
    }
    Ok(all)
}

/// The ends and the clues, as a form shows them.
fn pins(problem: &Problem) -> Options {
    let ends_are_clues = problem.is_puzzle() && !problem.runs_between_its_waypoints();
    // With optional cells the end has no step, so it is no pin, unless its cell has a clue as well.
    let end = problem.last().filter(|&end| problem.pinned_at(problem.cell_count() - 1) != Some(end));
    let pins = problem.pins().iter().map(|&pin| match pin.step {
        0 if !ends_are_clues && end != Some(pin.site) => ("start", Stated::Cell(pin.site)),
        step if !ends_are_clues && !problem.has_optional_cells() && step + 1 == problem.cell_count() => {
            ("end", Stated::Cell(pin.site))
        }
        _ => ("clue", Stated::Clue(pin)),
    });
    pins.chain(end.map(|end| ("end", Stated::Cell(end)))).collect()
}

/// A message may change a vertex's name to keep it on one line, but a statement must not.
pub(super) fn full_name(problem: &Problem, site: Site) -> String {
    problem.layout().words().map_or_else(|| problem.cell(site).to_string(), |names| names.words[site as usize].clone())
}

/// A directed graph has lost the arcs of its walls. Those that are drawn come back, and those that a requirement names.
fn walls(problem: &Problem) -> Vec<(Site, Site)> {
    let Some(arcs) = problem.arcs() else { return problem.geometry().walls().to_vec() };
    let named = problem.requirements().iter().flat_map(Requirement::named_moves);
    let named: BTreeSet<_> = named.filter(|&(a, b)| !arcs.joins(a, b)).collect();
    let drawn = problem.geometry().walls().iter().copied().filter(|&(a, b)| !named.contains(&(b, a)));
    drawn.chain(named.iter().copied()).sorted().dedup().collect()
}

/// The graph with its holes and the edges of its walls. The vertices come first, to keep their order and those
/// with no edge.
fn dot(problem: &Problem, graph: &Adjacency) -> Result<String> {
    let names: Vec<_> = graph.vertices().map(|site| dot_name(&full_name(problem, site))).try_collect()?;
    let (kind, joint, edges) = match problem.arcs() {
        Some(arcs) => {
            let open = arcs.vertices().flat_map(|from| arcs.of(from).iter().map(move |&to| (from, to)));
            ("digraph", "->", walls(problem).into_iter().chain(open).collect_vec())
        }
        None => ("graph", "--", graph.edges().collect()),
    };
    let edges = edges.into_iter().map(|(from, to)| format!("{}{joint}{}", names[from as usize], names[to as usize]));
    let vertices = names.iter().enumerate().map(|(site, name)| match problem.geometry().positions().get(site) {
        Some([x, y]) => format!("{name}[pos=\"{x:?},{y:?}\"]"),
        None => name.clone(),
    });
    Ok(format!("{kind}{{{}}}", vertices.chain(edges).format(";")))
}

/// In quotes, a backslash could escape what follows it. DOT's angle brackets have no escapes.
fn dot_name(name: &str) -> Result<String> {
    Ok(match name {
        _ if !name.is_empty() && name.bytes().all(|byte| byte.is_ascii_digit()) => name.to_owned(),
        _ if !name.contains('\\') => format!("\"{}\"", name.replace('"', "\\\"")),
        _ if !name.contains(['<', '>']) => format!("<{name}>"),
        _ => refuse!("a vertex's name cannot have both a backslash and an angle bracket"),
    })
}

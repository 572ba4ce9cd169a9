//! Writes a problem as options with their values, which a form or a web address can hold and edit.

use itertools::Itertools;

use crate::{
    problem::{Adjacency, Problem, Requirement, Rule, Shape, Site, Space},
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
        let (geometry, name) = (self.geometry(), |site| full_name(self, site));
        let pair = |(from, to)| format!("{}-{}", name(from), name(to));
        let mut statement = Vec::from_iter(self.title().map(|title| ("title", title.to_owned())));
        statement.push(match geometry.space() {
            Space::Graph(graph) => ("graph", dot(self, graph)?),
            Space::Board(_) | Space::Solid(_) => ("size", self.layout().sides().iter().join("x")),
        });
        statement.extend(geometry.piece_name().filter(|piece| piece != "knight").map(|piece| ("piece", piece)));
        statement.extend((geometry.shape() != Shape::Flat).then(|| ("shape", geometry.shape().to_string())));
        statement.extend(self.is_closed().then(|| ("closed", String::new())));
        statement.extend(geometry.holes().map(|site| ("hole", name(site))));
        let ends_are_clues = self.is_puzzle() && !self.runs_between_its_waypoints();
        // With optional cells the end has no step, so it is no pin, unless its cell has a clue as well.
        let end = self.last().filter(|&end| self.pinned_at(self.cell_count() - 1) != Some(end));
        statement.extend(self.pins().iter().map(|pin| match pin.step {
            0 if !ends_are_clues && end != Some(pin.site) => ("start", name(pin.site)),
            step if !ends_are_clues && !self.has_optional_cells() && step + 1 == self.cell_count() => {
                ("end", name(pin.site))
            }
            step => ("clue", format!("{}={}", name(pin.site), step + 1)),
        }));
        statement.extend(walls(self).into_iter().map(|wall| ("wall", pair(wall))));
        statement.extend(end.map(|end| ("end", name(end))));
        statement.extend(self.has_optional_cells().then(|| ("optional", self.optional_region().spelled(self))));
        for rule in self.rules() {
            match rule {
                // The graph has said this.
                Rule::OneWay(_) => {}
                Rule::Via(waypoints) => statement.extend(waypoints.iter().map(|&site| ("via", name(site)))),
                Rule::Symmetry(symmetry) => statement.push(("symmetry", symmetry.to_string())),
                Rule::Magic(lines) => statement.push(("magic", lines.to_string())),
                Rule::Require(all) => {
                    for requirement in all {
                        match requirement.as_links() {
                            Some(links) => statement.extend(links.iter().map(|&link| ("link", pair(link)))),
                            None if requirement.is_uncrossed() => statement.push(("uncrossed", String::new())),
                            None => statement.push(("require", requirement.spelled(self))),
                        }
                    }
                }
            }
        }
        Ok(statement)
    }
}

/// A message may change a vertex's name to keep it on one line, but a statement must not.
fn full_name(problem: &Problem, site: Site) -> String {
    problem.layout().words().map_or_else(|| problem.cell(site).to_string(), |names| names.words[site as usize].clone())
}

/// A directed graph has lost the arcs of its walls. Only a move that a requirement names still needs one.
fn walls(problem: &Problem) -> Vec<(Site, Site)> {
    let Some(arcs) = problem.arcs() else { return problem.geometry().walls().to_vec() };
    let named = problem.requirements().iter().flat_map(Requirement::named_moves);
    named.filter(|&(a, b)| !arcs.joins(a, b)).sorted().dedup().collect()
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
    Ok(format!("{kind}{{{}}}", names.iter().cloned().chain(edges).format(";")))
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

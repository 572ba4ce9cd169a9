//! The rules for numbers, one number at a time and in words.
//!
//! A cell's candidates follow from the placed numbers alone: it can hold k if the placed numbers before and after k
//! can both reach it over free cells in just the moves that they have. So a sentence needs no pencil marks.

use itertools::Itertools;

use super::{
    Board,
    candidates::Candidates,
    matching::{Matching, Shortage},
    neighbours::Neighbours,
    position::{Fact, Fault, Position, Told, claim, name},
};
use crate::{
    answer::Technique,
    constraints::Graph,
    problem::{Shape, Vertex},
    runtime::{Budget, Result, listed, plural},
};

/// To see that only one number fits a cell is about as hard as to follow the ways across a gap of this many moves.
const GAP_AS_HARD_AS_A_CELL: usize = 6;

/// A shortage of numbers for more cells than this is too hard to see.
const MOST_CELLS_COUNTED: usize = 8;
const GIVEN_THE_LINKS: &str = ", given the links";

#[derive(Clone)]
pub(super) struct Numbering<'s> {
    board: &'s Board,
    placed: Neighbours<'s>,
    candidates: Candidates<'s>,
    /// Present if a trial may end in too few numbers for some cells.
    matching: Option<Matching>,
}

/// The nearest placed step on one side of a step.
#[derive(Clone, Copy)]
struct Post {
    number: usize,
    cell: Vertex,
    moves: usize,
}

enum Contradiction {
    NoCell(usize),
    NoNumber(Vertex),
    DeadEnd(Vertex),
    Shortage(Shortage),
}

impl<'s> Numbering<'s> {
    pub fn new(board: &'s Board, graph: &Graph, budget: &Budget) -> Result<Self> {
        Self::of_placed(board, graph.pins(), budget)
    }

    fn of_placed(board: &'s Board, steps: Vec<(usize, Vertex)>, budget: &Budget) -> Result<Self> {
        let (mut placed, mut candidates) = (Neighbours::new(board), Candidates::new(board, budget)?);
        for (step, cell) in steps {
            placed.place(cell, step);
            candidates.place(cell, step);
        }
        candidates.narrow(budget)?;
        Ok(Self { board, placed, candidates, matching: None })
    }

    fn missing_steps(&self) -> impl Iterator<Item = usize> {
        (0..self.board.steps).filter(|&step| self.placed.cell_of(step).is_none())
    }

    fn posts(&self, step: usize) -> [Option<Post>; 2] {
        [Board::before, Board::after].map(|next| {
            let steps = std::iter::successors(next(self.board, step), |&step| next(self.board, step));
            let post = |(moves, step)| Some(Post { number: step + 1, cell: self.placed.cell_of(step)?, moves });
            (1..self.board.steps).zip(steps).find_map(post)
        })
    }

    /// The rules of a difficulty know no dead ends. A trial does, since a player sees one at a glance.
    fn contradiction(&self) -> Option<Contradiction> {
        let cells = || self.candidates.open_cells().filter(|_| self.board.is_full);
        (self.candidates.homeless_step().map(Contradiction::NoCell))
            .or_else(|| cells().find(|&cell| self.is_dead_end(cell)).map(Contradiction::DeadEnd))
            .or_else(|| cells().find(|&cell| self.candidates.steps(cell).next().is_none()).map(Contradiction::NoNumber))
            .or_else(|| {
                let shortage = self.matching.clone()?.mend(&self.candidates).err()?;
                (shortage.cells.len() <= MOST_CELLS_COUNTED).then_some(Contradiction::Shortage(shortage))
            })
    }

    /// Whether a free cell, which is no end of the tour, has only one neighbour to come from and to go to.
    fn is_dead_end(&self, cell: Vertex) -> bool {
        let (board, holds) = (self.board, |step| self.candidates.has(cell, step));
        let leads_here = |step| [board.before(step), board.after(step)].into_iter().flatten().any(holds);
        let is_a_way = |&next: &Vertex| self.placed.is_free(next) || self.candidates.steps(next).any(leads_here);
        let mut ways = board.around(cell).filter(is_a_way);
        ways.next().is_some_and(|way| ways.all(|other| other == way))
            && (board.wraps || !(holds(0) || holds(board.steps - 1)))
    }

    /// What a sentence about candidates must add while a link may have narrowed them.
    fn proviso(&self) -> &'static str {
        let has_link = self.candidates.open_cells().any(|cell| !self.board.linked(cell).is_empty());
        if has_link { GIVEN_THE_LINKS } else { "" }
    }

    /// Whether a medium rule would not place a step without the links.
    fn needs_links(&self, single: (Vertex, usize), technique: Technique, budget: &Budget) -> Result<bool> {
        if self.proviso().is_empty() {
            return Ok(false);
        }
        let board = Board { links: None, ..self.board.clone() };
        let placed = (0..board.steps).filter_map(|step| Some((step, self.placed.cell_of(step)?))).collect();
        let plain = Numbering::of_placed(&board, placed, budget)?.candidates;
        Ok(match technique {
            Technique::OnlyCell => !plain.steps_with_one_cell().contains(&single),
            Technique::OnlyNumber => !plain.cells_with_one_step().contains(&single),
            _ => false,
        })
    }

    fn reasoning(
        &self,
        (cell, step): (Vertex, usize),
        technique: Technique,
        proviso: &str,
        graph: &Graph,
    ) -> (String, Vec<Post>) {
        let (posts, noun, number) = (self.posts(step), graph.problem.layout().nouns(), step + 1);
        let text = match technique {
            Technique::Neighbour => {
                let posts = posts.map(|post| post.filter(|post| post.moves == 1));
                let text = format!(", the only free {} {}", noun.0, beside(posts, graph));
                return (text, posts.into_iter().flatten().collect());
            }
            Technique::Link => {
                let linked = self.placed.linked_cell(step).map(|(_, neighbour)| neighbour + 1);
                let post = posts.into_iter().flatten().filter(|post| Some(post.number) == linked).take(1).collect_vec();
                let text = post.iter().map(|post| {
                    format!(", which is linked to {0}: no other missing number can be next to {0}", post.number)
                });
                return (text.collect(), post);
            }
            Technique::OnlyCell => {
                let (one, over) = (noun.0, format!("over free {}", noun.1));
                let from = |post: Post| format!("that {} can reach in {}", post.number, plural(post.moves, "move"));
                let to = |post: Post| format!("that can reach {} in {}", post.number, plural(post.moves, "move"));
                let alone = |words| format!(", the only {one} {words} {over}, with room for the rest{proviso}");
                match posts {
                    [Some(before), Some(after)] if before.moves + after.moves == 2 => {
                        format!(", the only free {one} {}{proviso}", beside(posts, graph))
                    }
                    [Some(before), Some(after)] => {
                        format!(", the only {one} {} and {}, {over}{proviso}", from(before), to(after))
                    }
                    [Some(before), None] => alone(from(before)),
                    [None, Some(after)] => alone(to(after)),
                    [None, None] => format!(", the only {one} that leaves room for the other numbers{proviso}"),
                }
            }
            _ => {
                let way = way(posts);
                let cell = name(graph, cell);
                format!(
                    ", since no other number fits there: only the way {way} can pass {cell}, and only as {number}{proviso}"
                )
            }
        };
        (text, posts.into_iter().flatten().collect())
    }
}

/// What follows "the way", for the missing numbers between two posts.
fn way(posts: [Option<Post>; 2]) -> String {
    match posts.map(|post| post.map(|post| post.number)) {
        [Some(before), Some(after)] => format!("from {before} to {after}"),
        [Some(before), None] => format!("from {before} to the end"),
        [None, Some(after)] => format!("from the start to {after}"),
        [None, None] => "from the start to the end".into(),
    }
}

/// What follows "the only free cell", for a step with these placed neighbours.
fn beside(posts: [Option<Post>; 2], graph: &Graph) -> String {
    let geometry = graph.problem.geometry();
    if graph.arcs().is_some() {
        let sides = posts.into_iter().zip(["after", "before"]);
        return sides.filter_map(|(post, side)| Some(format!("a move {side} {}", post?.number))).join(" and ");
    }
    let is_plain = geometry.walls().is_empty() && matches!(geometry.shape(), Shape::Flat | Shape::Hex);
    let relation = match geometry.piece_name().as_deref() {
        None | Some("king") if is_plain && geometry.has_short_moves() => "that touches",
        Some("wazir") if is_plain => "that shares a side with",
        Some("knight") if is_plain => "a knight's move from",
        _ => "a move from",
    };
    let both = if posts.iter().all(Option::is_some) { "both " } else { "" };
    format!("{relation} {both}{}", posts.iter().flatten().map(|post| post.number).format(" and "))
}

fn fact((cell, step): (Vertex, usize)) -> Fact {
    Fact::Number(cell, step + 1)
}

impl Position for Numbering<'_> {
    fn enter(&mut self, fact: Fact, budget: &Budget) -> Result<()> {
        if let Fact::Number(cell, number) = fact {
            self.placed.place(cell, number - 1);
            self.candidates.place(cell, number - 1);
        }
        self.candidates.narrow(budget)
    }

    fn allows(&self, fact: Fact) -> bool {
        matches!(fact, Fact::Number(cell, number) if self.placed.is_free(cell) && self.candidates.has(cell, number - 1))
    }

    /// The medium rules find all that the easy ones do.
    fn forced(&self) -> Vec<Fact> {
        let singles = self.candidates.steps_with_one_cell().into_iter().chain(self.candidates.cells_with_one_step());
        singles.sorted_unstable_by_key(|&(cell, step)| (step, cell)).dedup().map(fact).collect()
    }

    fn simplest(
        &self,
        last: Option<Fact>,
        _: &dyn Fn(Fact) -> bool,
        graph: &Graph,
        budget: &Budget,
    ) -> Result<Vec<Told>> {
        let last = if let Some(Fact::Number(_, number)) = last { number - 1 } else { 0 };
        let easy = self.missing_steps().filter_map(|step| match self.placed.linked_cell(step) {
            Some((cell, _)) => Some((cell, step, Technique::Link)),
            None => Some((self.placed.only_cell(step)?, step, Technique::Neighbour)),
        });
        let medium = || {
            let gap = |step| self.posts(step).into_iter().flatten().map(|post| post.moves).sum();
            let cells = self.candidates.steps_with_one_cell().into_iter();
            let cells = cells.map(|(cell, step)| (gap(step), (cell, step, Technique::OnlyCell)));
            let numbers = self.candidates.cells_with_one_step();
            let numbers = numbers.map(|(cell, step)| (GAP_AS_HARD_AS_A_CELL, (cell, step, Technique::OnlyNumber)));
            Some(cells.chain(numbers).min_by_key(|&(effort, (_, step, _))| (effort, step.abs_diff(last)))?.1)
        };
        let Some((cell, step, technique)) = easy.min_by_key(|&(_, step, _)| step.abs_diff(last)).or_else(medium) else {
            return Ok(Vec::new());
        };
        let proviso = if self.needs_links((cell, step), technique, budget)? { GIVEN_THE_LINKS } else { "" };
        let (fact, (reasoning, posts)) = (fact((cell, step)), self.reasoning((cell, step), technique, proviso, graph));
        let grounds = posts.into_iter().map(|post| post.cell).dedup().collect();
        Ok(vec![Told { fact, technique, text: format!("{}{reasoning}.", claim(graph, fact)), grounds }])
    }

    fn counting(&self) -> Option<Self> {
        let mut matching = Matching::new(self.board.steps);
        (self.board.is_full && matching.mend(&self.candidates).is_ok())
            .then(|| Self { matching: Some(matching), ..self.clone() })
    }

    fn has_fault(&self) -> bool {
        self.contradiction().is_some()
    }

    fn fault(&self, graph: &Graph) -> Option<Fault> {
        let (words, cells) = match self.contradiction()? {
            Contradiction::NoCell(step) => {
                let posts = self.posts(step);
                let words = match posts {
                    [Some(before), Some(after)] if before.moves + after.moves > 2 => {
                        format!("no way {} in {} moves", way(posts), before.moves + after.moves)
                    }
                    [Some(_), Some(_)] => format!("no place for {}", step + 1),
                    _ => format!("no way {}", way(posts)),
                };
                (words + self.proviso(), posts.into_iter().flatten().map(|post| post.cell).collect())
            }
            Contradiction::NoNumber(cell) => {
                (format!("no number that can reach {}{}", name(graph, cell), self.proviso()), vec![cell])
            }
            Contradiction::DeadEnd(cell) => (format!("{} a dead end", name(graph, cell)), vec![cell]),
            Contradiction::Shortage(Shortage { cells, steps }) => {
                let numbers = listed(&steps.iter().map(|step| (step + 1).to_string()).collect_vec(), "and");
                let names =
                    listed(&cells.iter().sorted().map(|&cell| name(graph, cell).to_string()).collect_vec(), "and");
                (format!("too few numbers for {names}, which only {numbers} can reach{}", self.proviso()), cells)
            }
        };
        Some(Fault { words, cells })
    }

    fn choices(&self, most: usize) -> Vec<Vec<Fact>> {
        let (mut by_step, mut by_cell) = (vec![Vec::new(); self.board.steps], Vec::new());
        for cell in self.candidates.open_cells() {
            for step in self.candidates.steps(cell) {
                if by_step[step].len() <= most {
                    by_step[step].push(fact((cell, step)));
                }
            }
            let facts = self.candidates.steps(cell).map(|step| fact((cell, step))).take(most + 1);
            by_cell.extend(self.board.is_full.then(|| facts.collect_vec()));
        }
        by_step.into_iter().chain(by_cell).filter(|facts| (2..=most).contains(&facts.len())).collect()
    }

    fn missing(&self) -> Vec<Fact> {
        self.missing_steps().map(|step| fact((self.board.tour[step], step))).collect()
    }

    fn freedom(&self) -> usize {
        self.candidates.open_cells().map(|cell| self.candidates.steps(cell).count()).sum()
    }
}

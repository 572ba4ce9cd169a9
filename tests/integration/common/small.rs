//! Small random problems that shrink, and all their tours by a search with no pruning.
//!
//! The moves and the pins are stated here a second time. The other rules are left to the checker.

use std::collections::BTreeSet;

use itertools::{Itertools, iproduct};
use knightsat::{Cell, Magic, Problem, ProblemBuilder, Shape, Symmetry, verify};
use proptest::{
    collection::vec,
    option,
    prelude::*,
    sample::{Index, select},
};

/// A case with more paths than this, whole or partial, is left out.
const MOST_PATHS: usize = 12_000;

const PIECES: [(&str, &[(i64, i64)]); 6] = [
    ("wazir", &[(0, 1)]),
    ("knight", &[(1, 2)]),
    ("king", &[(0, 1), (1, 1)]),
    ("0,1+1,2", &[(0, 1), (1, 2)]),
    ("0,2+1,2", &[(0, 2), (1, 2)]),
    ("pylons", &[(1, 2), (1, 3), (1, 4), (2, 3), (2, 4), (3, 4)]),
];

const COUNTS: [&str; 11] =
    ["visit", "end", "inside", "border", "move", "crossings", "acute", "right", "obtuse", "straight", "turn"];

#[derive(Clone, Debug)]
pub enum Ground {
    Board { rows: usize, cols: usize, shape: Shape, piece: usize },
    Box { sides: Vec<usize>, piece: usize },
    Graph { vertices: usize, arcs: Vec<(Index, Index)>, is_directed: bool },
}

/// A rule, with its cells given as steps of a planted tour, or else nearly all cases would be impossible.
#[derive(Clone, Debug)]
pub enum Wish {
    Start,
    End,
    Clue(Index),
    Begin(usize),
    Link(Index),
    Wall(Index),
    Via(Vec<Index>),
    Symmetry(Symmetry),
    Magic(Magic),
    Uncrossed,
    /// Terms, each with a factor, one of [`COUNTS`] and its cells. Their sum on the planted tour, plus the last
    /// number, is the bound.
    Require(Vec<(i64, &'static str, Vec<Index>)>, &'static str, i64),
}

/// What is drawn at random.
#[derive(Clone, Debug)]
pub struct Recipe {
    pub ground: Ground,
    holes: Vec<Index>,
    /// The optional cells, where an empty list stands for all.
    optional: Option<Vec<Index>>,
    pub closed: bool,
    planted: Option<Index>,
    pub wishes: Vec<Wish>,
}

#[derive(Clone)]
pub struct Small {
    pub recipe: Recipe,
    pub problem: Problem,
    pub cells: Vec<Cell>,
    /// Cells with their steps from 0.
    pub pins: Vec<(Cell, usize)>,
    /// The given end, if cells are optional. Otherwise it is a pin.
    pub end: Option<Cell>,
    /// Every order of the cells, or of enough of them, that obeys the rules.
    pub numberings: Vec<Vec<Cell>>,
}

impl std::fmt::Debug for Small {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "{} with the pins {:?}, from {:?}", self.problem, self.pins, self.recipe)
    }
}

fn flat_boards() -> impl Strategy<Value = Ground> {
    let piece = prop_oneof![Just(0), 0..PIECES.len()];
    (1..=4usize, 2..=5usize, piece).prop_map(|(rows, cols, piece)| Ground::Board {
        rows,
        cols,
        shape: Shape::Flat,
        piece,
    })
}

fn grounds() -> impl Strategy<Value = Ground> {
    use Shape::*;
    prop_oneof![
        3 => flat_boards(),
        3 => (1..=4usize, 1..=4usize, select(vec![Cylinder, Moebius, Torus, Klein, Hex]), 0..3usize)
            .prop_map(|(rows, cols, shape, piece)| Ground::Board { rows, cols, shape, piece }),
        1 => (vec(1..=3usize, 3..=4), 0..3usize).prop_map(|(sides, piece)| Ground::Box { sides, piece }),
        2 => (1..=7usize, vec(any::<(Index, Index)>(), 0..36), any::<bool>())
            .prop_map(|(vertices, arcs, is_directed)| Ground::Graph { vertices, arcs, is_directed }),
    ]
}

fn pins() -> impl Strategy<Value = Wish> {
    prop_oneof![Just(Wish::Start), Just(Wish::End), any::<Index>().prop_map(Wish::Clue)]
}

fn wishes() -> impl Strategy<Value = Wish> {
    use Symmetry::*;
    prop_oneof![
        3 => pins(),
        1 => (2..5usize).prop_map(Wish::Begin),
        1 => any::<Index>().prop_map(Wish::Link),
        1 => any::<Index>().prop_map(Wish::Wall),
        2 => vec(any::<Index>(), 2..5).prop_map(Wish::Via),
        3 => select(vec![Half, Quarter, LeftRight, TopBottom, Diagonal]).prop_map(Wish::Symmetry),
        1 => select(vec![Magic::Rows, Magic::Columns, Magic::Both, Magic::Diagonals]).prop_map(Wish::Magic),
        1 => Just(Wish::Uncrossed),
    ]
}

/// The terms of a sum, each with a factor, one of [`COUNTS`] and its cells.
pub fn terms() -> impl Strategy<Value = Vec<(i64, &'static str, Vec<Index>)>> {
    let factor = prop_oneof![4 => Just(1), 2 => Just(-1), 1 => -3..4i64, 1 => Just(1_000_003)];
    vec((factor, select(&COUNTS[..]), vec(any::<Index>(), 0..5)), 1..3)
}

fn requirements() -> impl Strategy<Value = Wish> {
    let miss = prop_oneof![4 => Just(0), 1 => -1..2i64];
    (terms(), select(vec!["<=", "=", ">="]), miss)
        .prop_map(|(terms, relation, miss)| Wish::Require(terms, relation, miss))
}

fn cases(
    ground: impl Strategy<Value = Ground>,
    optional: impl Strategy<Value = Option<Vec<Index>>>,
    wish: impl Strategy<Value = Wish>,
) -> impl Strategy<Value = Small> {
    let holes = prop_oneof![2 => Just(Vec::new()), 1 => vec(any::<Index>(), 1..3)];
    (ground, holes, optional, any::<bool>(), option::weighted(0.8, any::<Index>()), vec(wish, 0..4)).prop_filter_map(
        "too large, or with no meaning",
        |(ground, holes, optional, closed, planted, wishes)| {
            Small::new(Recipe { ground, holes, optional, closed, planted, wishes })
        },
    )
}

/// Flat boards with holes, ends and clues.
pub fn plain() -> impl Strategy<Value = Small> {
    cases(flat_boards(), Just(None), pins())
}

/// Any shape with any rules but sums, and with no optional cells.
pub fn mixed() -> impl Strategy<Value = Small> {
    cases(grounds(), Just(None), wishes())
}

/// Any shape with any rules, sums and optional cells.
pub fn any_problem() -> impl Strategy<Value = Small> {
    let optional =
        prop_oneof![2 => Just(None), 1 => Just(Some(Vec::new())), 1 => vec(any::<Index>(), 1..7).prop_map(Some)];
    cases(grounds(), optional, prop_oneof![wishes(), requirements()])
}

impl Ground {
    fn builder(&self) -> ProblemBuilder {
        let piece = |index: usize| PIECES[index].0.parse().unwrap();
        match *self {
            Self::Board { rows, cols, shape: Shape::Hex, .. } => Problem::board(rows, cols).shape(Shape::Hex),
            Self::Board { rows, cols, shape, piece: index } => {
                Problem::board(rows, cols).shape(shape).piece(piece(index))
            }
            Self::Box { ref sides, piece: index } => Problem::cuboid(sides).piece(piece(index)),
            Self::Graph { vertices, is_directed: true, .. } => Problem::digraph(vertices, self.arcs()),
            Self::Graph { vertices, .. } => Problem::graph(vertices, self.arcs()),
        }
    }

    fn arcs(&self) -> Vec<(usize, usize)> {
        let Self::Graph { vertices, arcs, .. } = self else { return Vec::new() };
        arcs.iter().map(|(from, to)| (from.index(*vertices) + 1, to.index(*vertices) + 1)).collect()
    }

    /// A term of a sum, with its sign. With no indices it counts among all cells.
    fn term(&self, (factor, count, indices): &(i64, &str, Vec<Index>), cells: &[Cell]) -> String {
        let moves = iproduct!(cells, cells).filter(|&(&from, &to)| self.is_move(from, to)).collect_vec();
        let count = match (*count, &indices[..]) {
            ("crossings", _) => "crossings".into(),
            ("move", [_, ..]) if !moves.is_empty() => {
                format!(
                    "move({})",
                    indices.iter().map(|index| index.get(&moves)).map(|(a, b)| format!("{a}-{b}")).join(" ")
                )
            }
            ("move", _) => "inside(*)".into(),
            (_, []) => format!("{count}(*)"),
            _ => format!("{count}({})", indices.iter().map(|index| index.get(cells)).join(" ")),
        };
        format!("{factor:+}*{count}")
    }

    fn cells(&self) -> Vec<Cell> {
        match self {
            &Self::Board { rows, cols, .. } => iproduct!(0..rows, 0..cols).map(Cell::from).collect(),
            Self::Box { sides, .. } => {
                sides.iter().map(|&side| 0..side).multi_cartesian_product().map(|at| Cell::at(&at).unwrap()).collect()
            }
            &Self::Graph { vertices, .. } => (1..=vertices).map(Cell::Vertex).collect(),
        }
    }

    fn is_move(&self, from: Cell, to: Cell) -> bool {
        let is_leap =
            |piece: usize, a: i64, b: i64| PIECES[piece].1.contains(&(a.abs().min(b.abs()), a.abs().max(b.abs())));
        from != to
            && match (self, from, to) {
                (Self::Board { shape: Shape::Hex, .. }, Cell::Square(a, b), Cell::Square(c, d)) => {
                    matches!((a.abs_diff(c), (2 * b + a % 2).abs_diff(2 * d + c % 2)), (0, 2) | (1, 1))
                }
                // The piece leaps on an endless plane that is tiled with copies of the board.
                (&Self::Board { rows, cols, shape, piece }, Cell::Square(a, b), Cell::Square(c, d)) => {
                    let [rows, cols, a, b, c, d] = [rows, cols, a, b, c, d].map(|number| number as i64);
                    let down = if matches!(shape, Shape::Torus | Shape::Klein) { 2 } else { 0 };
                    let across = if shape == Shape::Flat { 0 } else { 2 };
                    iproduct!(-down..=down, -across..=across).any(|(down, across)| {
                        let is_flipped = matches!(shape, Shape::Moebius | Shape::Klein) && across % 2 != 0;
                        is_leap(
                            piece,
                            down * rows + if is_flipped { rows - 1 - c } else { c } - a,
                            across * cols + d - b,
                        )
                    })
                }
                (&Self::Box { piece, .. }, Cell::Point(from), Cell::Point(to)) => {
                    let spans = from
                        .coordinates()
                        .zip(to.coordinates())
                        .map(|(a, b)| a.abs_diff(b) as i64)
                        .sorted()
                        .rev()
                        .collect_vec();
                    (spans[2] == 0 && is_leap(piece, spans[0], spans[1]))
                        || (PIECES[piece].0 == "king" && spans[0] == 1)
                }
                (&Self::Graph { is_directed, .. }, Cell::Vertex(from), Cell::Vertex(to)) => {
                    self.arcs().contains(&(from, to)) || (!is_directed && self.arcs().contains(&(to, from)))
                }
                _ => unreachable!(),
            }
    }
}

impl Small {
    fn new(recipe: Recipe) -> Option<Self> {
        let Recipe { ground, closed, .. } = &recipe;
        let (mut builder, mut cells) = (ground.builder().closed(*closed), ground.cells());
        for hole in &recipe.holes {
            if cells.len() > 1 {
                builder = builder.hole(cells.remove(hole.index(cells.len())));
            }
        }
        let optional = match recipe.optional.as_deref() {
            None => Vec::new(),
            Some([]) => cells.clone(),
            Some(some) => some.iter().map(|index| *index.get(&cells)).collect(),
        };
        builder = optional.iter().fold(builder, |builder, &cell| builder.optional(cell));
        let mut orders = all_orders(ground, &cells, *closed, if optional.is_empty() { cells.len() } else { 1 })?;
        orders.retain(|order| cells.iter().all(|cell| optional.contains(cell) || order.contains(cell)));
        let order = recipe.planted.filter(|_| !orders.is_empty()).map_or(&cells, |planted| planted.get(&orders));
        let (mut pins, last) = (Vec::new(), order.len() - 1);
        let step = |index: &Index| index.index(order.len());
        let mut end = None;
        let move_at = |index: &Index, order: &[Cell]| (order[step(index)], order[(step(index) + 1) % order.len()]);
        for wish in &recipe.wishes {
            let (pinned, changed) = match wish {
                Wish::Start => (0..1, builder.start(order[0])),
                Wish::End if !optional.is_empty() => (0..0, builder.end(*end.insert(order[last]))),
                Wish::End => (last..last + 1, builder.end(order[last])),
                Wish::Clue(at) => (step(at)..step(at) + 1, builder.clue(order[step(at)], step(at) + 1)),
                Wish::Begin(length) if !pins.iter().any(|&(_, step)| step == 1) => {
                    (0..order.len().min(*length), builder.begin(order.iter().copied().take(*length)))
                }
                Wish::Begin(_) => (0..0, builder),
                Wish::Link(at) => (0..0, builder.link(move_at(at, order).0, move_at(at, order).1)),
                Wish::Wall(at) => (0..0, builder.wall(move_at(at, order).0, move_at(at, order).1)),
                Wish::Via(steps) => {
                    (0..0, steps.iter().map(step).unique().fold(builder, |builder, step| builder.via(order[step])))
                }
                Wish::Symmetry(symmetry) => (0..0, builder.symmetry(*symmetry)),
                Wish::Magic(lines) => (0..0, builder.magic(*lines)),
                Wish::Uncrossed => (0..0, builder.uncrossed(true)),
                Wish::Require(terms, relation, miss) => {
                    let sum = terms.iter().map(|term| ground.term(term, &cells)).join(" ");
                    let on_planted = ground
                        .builder()
                        .closed(*closed)
                        .optional_cells("*")
                        .require(format!("{sum} = -{}", 1u64 << 40));
                    // The checker's complaint gives the sum.
                    let complaint = verify(&on_planted.build().ok()?, order.iter().copied()).unwrap_err().to_string();
                    let value: i64 = complaint.rsplit(' ').next()?.parse().unwrap_or(1);
                    (0..0, builder.require(format!("{sum} {relation} {}", value + miss)))
                }
            };
            builder = changed;
            pins.extend(pinned.map(|step| (order[step], step)));
        }
        let (problem, pins) = (builder.build().ok()?, pins.into_iter().unique().collect_vec());
        let meets_pins = |order: &&Vec<Cell>| {
            pins.iter().all(|&(cell, step)| order.get(step) == Some(&cell))
                && end.is_none_or(|end| order.last() == Some(&end))
        };
        let has_only_pins =
            recipe.wishes.iter().all(|wish| matches!(wish, Wish::Start | Wish::End | Wish::Clue(_) | Wish::Begin(_)));
        let obeys = |order: &&Vec<Cell>| has_only_pins || verify(&problem, order.iter().copied()).is_ok();
        let numberings = orders.iter().filter(meets_pins).filter(obeys).cloned().collect();
        Some(Self { recipe, problem, cells, pins, end, numberings })
    }

    /// A sum of these terms, which begins with its sign.
    pub fn sum(&self, terms: &[(i64, &str, Vec<Index>)]) -> String {
        terms.iter().map(|term| self.recipe.ground.term(term, &self.cells)).join(" ")
    }

    /// Gives a tour's value of a sum, by the checker's complaint about a requirement that no tour meets.
    pub fn valuation(&self, sum: &str) -> impl Fn(&[Cell]) -> i64 + use<> {
        let builder = self.recipe.ground.builder().closed(self.recipe.closed).optional_cells("*");
        let problem = builder.require(format!("{sum} = -{}", 1u64 << 40)).build().unwrap();
        move |tour| {
            verify(&problem, tour.iter().copied()).unwrap_err().to_string().rsplit(' ').next().unwrap().parse().unwrap()
        }
    }

    pub fn has(&self, is_meant: impl Fn(&Wish) -> bool) -> bool {
        self.recipe.wishes.iter().any(is_meant)
    }

    /// The same for all numberings that count as one tour.
    pub fn identity(&self, order: &[Cell], directed: bool) -> BTreeSet<[Cell; 2]> {
        let closed = self.recipe.closed;
        let is_cycle = closed && !self.has(|wish| matches!(wish, Wish::Magic(_)));
        let has_waypoints = self.problem.to_string().contains("waypoints");
        let is_full = !self.problem.has_optional_cells();
        let first_pin = self.pins.iter().map(|pin| pin.1).min().or(self.end.map(|_| self.cells.len() - 1));
        let is_anchored_at_an_end = first_pin == Some(0) || first_pin == Some(self.cells.len() - 1);
        let given = self.pins.iter().map(|pin| pin.0).chain(self.end).unique().count();
        let pins_set_a_direction =
            given > 0 && (!is_cycle || (has_waypoints && !is_anchored_at_an_end) || (!is_full && given > 1));
        let keeps_direction = directed
            || pins_set_a_direction
            || (!is_full && self.has(|wish| matches!(wish, Wish::Magic(_))))
            || matches!(self.recipe.ground, Ground::Graph { is_directed: true, .. });
        if let [only] = *order {
            return [[only; 2]].into();
        }
        let moves = order.iter().copied().circular_tuple_windows().take(order.len() - usize::from(!is_cycle));
        moves.map(|(a, b)| if keeps_direction || a < b { [a, b] } else { [b, a] }).collect()
    }
}

/// Every order of at least so many cells in which each is a move from the one before.
fn all_orders(ground: &Ground, cells: &[Cell], closed: bool, shortest: usize) -> Option<Vec<Vec<Cell>>> {
    let onward = |&from| (0..cells.len()).filter(|&to| ground.is_move(from, cells[to])).collect_vec();
    let onward = cells.iter().map(onward).collect_vec();
    let (mut paths, mut all) = ((0..cells.len()).map(|first| vec![first]).collect_vec(), Vec::new());
    for length in 1..=cells.len() {
        let longer = paths.iter().flat_map(|path| {
            onward[path[length - 1]]
                .iter()
                .filter(|next| !path.contains(next))
                .map(|&next| [&path[..], &[next]].concat())
        });
        let longer =
            Some(longer.take(MOST_PATHS + 1).collect_vec()).filter(|paths| all.len() + paths.len() <= MOST_PATHS)?;
        all.extend(std::mem::replace(&mut paths, longer).into_iter().filter(|_| length >= shortest));
    }
    all.retain(|path| !closed || (path.len() > 2 && onward[path[path.len() - 1]].contains(&path[0])));
    Some(all.into_iter().map(|path| path.into_iter().map(|index| cells[index]).collect()).collect())
}

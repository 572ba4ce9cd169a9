//! Problems that are glued together at small cuts get the answers of a plain search.

use fastrand::Rng;
use itertools::{Itertools, iproduct};
use knightsat::{
    Best, Cell, Engine, Error, Goal, Limit, Options, Outcome, Problem, ProblemBuilder, Stop, best, count,
    evidence::ReasonKind, solve,
};
use proptest::prelude::*;

use crate::common::{petersen_edges, seeded, small, tour};

fn engine(engine: Engine) -> Options {
    Options::default().engine(engine).threads(1)
}

/// Random blocks, each tied to what is there by one vertex, two vertices, two edges, or arcs that lead one way.
/// Some have ends, links or optional vertices.
fn glued(random: &mut Rng) -> Problem {
    let (is_directed, mut edges, mut vertices, mut last) = (random.bool(), Vec::new(), 0, Vec::new());
    for _ in 0..random.usize(2..=4) {
        let fresh = (vertices + 1..=vertices + random.usize(2..=4)).collect_vec();
        let old = if random.bool() { last } else { (1..=vertices).collect() };
        let mut block = fresh.clone();
        match random.u8(..if is_directed { 6 } else { 4 }) {
            0 => block.extend(random.choice(old)),
            1 | 2 => block.extend(random.choose_multiple(old, 2)),
            3 => edges
                .extend(random.choose_multiple(old, 2).into_iter().zip(&fresh).flat_map(|(a, &b)| [(a, b), (b, a)])),
            _ => edges.extend(iproduct!(old, fresh.clone()).filter(|_| random.bool())),
        }
        edges.extend(iproduct!(block.clone(), block).filter(|(a, b)| a != b && random.u8(..4) > 0));
        (vertices, last) = (vertices + fresh.len(), fresh);
    }
    let mut name = (0..=vertices).collect_vec();
    random.shuffle(&mut name[1..]);
    let edges = edges.into_iter().map(|(a, b)| (name[a], name[b])).collect_vec();
    let graph =
        if is_directed { Problem::digraph(vertices, edges.clone()) } else { Problem::graph(vertices, edges.clone()) };
    let mut graph = graph.closed(random.u8(..3) == 0);
    for wish in 0..6 {
        let Some(&(a, b)) = random.choice(&edges).filter(|_| random.u8(..5) == 0) else { continue };
        let wished = match wish {
            0 => graph.clone().start(a),
            1 => graph.clone().end(a),
            2 => graph.clone().link(a, b),
            3 => graph.clone().require(format!("end({a}) + move({a}-{b}) = 0")),
            4 => (1..=vertices).filter(|_| random.bool()).fold(graph.clone(), ProblemBuilder::optional),
            _ => graph.clone().optional_cells("*"),
        };
        graph = if wished.clone().build().is_ok() { wished } else { graph };
    }
    graph.build().unwrap()
}

/// The count by parts, if the problem has a cut. The verdict by parts must agree with it.
fn counted(problem: &Problem) -> Option<u128> {
    let number = match count(problem, &engine(Engine::Parts)) {
        Err(Error::GaveUp { limit: Limit::Stuck, .. }) => None,
        number => number.unwrap().to_u128(),
    };
    match (solve(problem, &engine(Engine::Parts)).unwrap(), number) {
        (Outcome::Found(_), Some(1..)) | (Outcome::Impossible(_), Some(0)) => {}
        (Outcome::Unknown(Stop { limit: Limit::Stuck, .. }), None) => {}
        (outcome, _) => panic!("{outcome:?}, with {number:?} tours of {problem:?}"),
    }
    number
}

#[test]
fn glued_graphs_have_the_tours_of_a_plain_search() {
    let (mut random, mut with_tours) = (Rng::with_seed(1), 0);
    for _ in 0..600 {
        let problem = glued(&mut random);
        let Some(number) = counted(&problem) else { continue };
        assert_eq!(Some(number), count(&problem, &engine(Engine::Backtrack)).unwrap().to_u128(), "{problem:?}");
        with_tours += usize::from(number > 0);
    }
    assert!(with_tours > 200, "{with_tours}");
}

#[test]
fn glued_graphs_have_the_best_tour_of_a_plain_search() {
    let (mut random, mut by_parts) = (Rng::with_seed(2), 0);
    for _ in 0..300 {
        let problem = glued(&mut random);
        let vertices = 1..=problem.cell_count();
        let mut terms = ["visit", "end", "inside", "border"]
            .map(|count| format!("{count}({})", random.choose_multiple(vertices.clone(), 3).iter().join(" ")))
            .to_vec();
        let moves =
            iproduct!(vertices.clone(), vertices).filter(|&(a, b)| problem.has_move(Cell::Vertex(a), Cell::Vertex(b)));
        terms.extend(random.choose_multiple(moves, 8).into_iter().map(|(a, b)| format!("move({a}-{b})")));
        let sum =
            terms.iter().map(|term| format!("{} {}*{term}", ["+", "-"][random.usize(..2)], random.u8(1..6))).join(" ");
        let goal = [Goal::Longest, Goal::Minimise(format!("0 {sum}")), Goal::Maximise(format!("0 {sum}"))]
            [random.usize(..3)]
        .clone();
        let value = |name| match best(&problem, goal.clone(), &engine(name)).unwrap() {
            Best::Optimal(record) => Some(Some(record.value())),
            Best::Impossible(_) => Some(None),
            _ => None,
        };
        let Some(found) = value(Engine::Parts) else { continue };
        assert_eq!(Some(found), value(Engine::Backtrack), "{goal} of {problem:?}");
        by_parts += usize::from(found.is_some());
    }
    assert!(by_parts > 120, "{by_parts}");
}

proptest! {
    #![proptest_config(seeded(900))]

    #[test]
    fn any_rule_is_honoured_or_declined(small in small::any_problem()) {
        let expected = small.numberings.iter().map(|order| small.identity(order, false)).unique().count();
        prop_assert!(counted(&small.problem).is_none_or(|number| number == expected as u128));
    }
}

/// Blocks in a ring. Each loses the edge between its first two vertices, which lead on to the blocks beside it.
fn ring_of(blocks: &[Vec<(usize, usize)>]) -> Problem {
    let (mut edges, mut firsts, mut vertices) = (Vec::new(), Vec::new(), 0);
    for block in blocks {
        firsts.push(vertices + 1);
        edges.extend(block.iter().filter(|&&edge| edge != (0, 1)).map(|(a, b)| (vertices + a + 1, vertices + b + 1)));
        vertices += block.iter().map(|&(a, b)| a.max(b) + 1).max().unwrap();
    }
    edges.extend(firsts.into_iter().circular_tuple_windows().map(|(one, next)| (one + 1, next)));
    Problem::graph(vertices, edges).closed(true).build().unwrap()
}

fn clique(vertices: usize) -> Vec<(usize, usize)> {
    (0..vertices).array_combinations().map(|[a, b]| (a, b)).collect()
}

#[test]
fn the_counts_of_parts_multiply() {
    let counted = count(&ring_of(&vec![clique(9); 7]), &engine(Engine::Parts)).unwrap();
    assert_eq!(counted.to_u128(), Some(5040u128.pow(7)));
}

#[test]
fn a_part_with_no_tour_is_named() {
    let problem = ring_of(&[clique(40), petersen_edges(11, 2).collect(), clique(40)]);
    let Outcome::Impossible(reason) = solve(&problem, &Options::default()).unwrap() else { panic!("it has no tour") };
    assert_eq!((reason.engine(), reason.kind()), (Engine::Parts, ReasonKind::Exhausted));
    assert!(reason.cells().count() <= 24 && (43..=62).all(|vertex| reason.cells().contains(&Cell::Vertex(vertex))));
}

#[test]
fn the_cut_of_a_part_is_one_of_the_whole() {
    let lopsided = iproduct!((0..21).step_by(2), (1..21).step_by(2)).collect();
    let problem = ring_of(&[clique(30), lopsided, clique(30)]);
    let Outcome::Impossible(reason) = solve(&problem, &engine(Engine::Parts)).unwrap() else {
        panic!("it has no tour")
    };
    assert_eq!((reason.engine(), reason.kind()), (Engine::Reason, ReasonKind::Cut));
}

#[test]
fn strong_components_in_a_row_have_the_same_tour_on_any_threads() {
    let (mut random, size, all) = (Rng::with_seed(1), 30, 180);
    let mut arcs = (0..all).tuple_windows().collect_vec();
    arcs.extend((0..all).map(|_| (random.usize(..all), random.usize(..all))).map(|(a, b)| (a.min(b), a.max(b))));
    arcs.extend((0..3 * all).map(|from| from % all).map(|from| (from, from / size * size + random.usize(..size))));
    let problem =
        Problem::digraph(all, arcs.into_iter().map(|(a, b)| (a * 7 % all + 1, b * 7 % all + 1))).build().unwrap();
    let on = |threads| tour(&problem, &engine(Engine::Parts).threads(threads)).cells().collect_vec();
    assert_eq!(on(1), on(2));
}

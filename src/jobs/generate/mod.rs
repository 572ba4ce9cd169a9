//! Makes puzzles: a mixed tour, then its clues, then a proof that no other tour fits them.

mod moves;
mod setter;

use std::{collections::HashSet, iter::FusedIterator};

use fastrand::Rng;
use itertools::Itertools;

use self::setter::{Setter, has_another_tour};
use super::{
    job::{Job, checked_tour},
    sample::mixing::Mixing,
    stream::Stream,
};
use crate::{
    answer::Puzzle,
    constraints::{Graph, Kind, NONE, orbit},
    jobs::tuning::*,
    problem::{Design, Difficulty, Move, Problem, Site, Vertex},
    runtime::{Engine, Error, Limit, Options, Result, plural, refuse},
};

/// Makes different puzzles for a problem, without end. Each keeps the problem's rules and clues, shows its
/// first and last cell, and is proved to have exactly one solution.
///
/// The [seed](Options::seed) picks the puzzles, and the time limit counts from this call.
///
/// ```
/// use knightsat::{Design, Difficulty, Options, Problem, count, generate};
///
/// let board = Problem::board(6, 6).piece("king".parse()?).build()?;
/// for puzzle in generate(&board, Design::default().difficulty(Difficulty::Hard), &Options::default()).take(2) {
///     assert_eq!(count(puzzle?.problem(), &Options::default())?.to_u128(), Some(1));
/// }
/// # Ok::<(), knightsat::Error>(())
/// ```
///
/// # Errors
///
/// An error is the last item. It is [`Error::Input`] if the problem has no tour or the design does not fit it,
/// and [`Error::GaveUp`] at a limit, or once many tours in a row have given no new puzzle of that difficulty.
pub fn generate(problem: &Problem, design: Design, options: &Options) -> Puzzles {
    let design = design.waypoints(design.has_waypoints || !problem.waypoints().is_empty());
    Puzzles { stream: Stream::new(problem, options), design }
}

/// The iterator that [`generate`] returns.
#[must_use]
pub struct Puzzles {
    stream: Stream<Making>,
    design: Design,
}

type Givens = (Vec<(Site, usize)>, [Vec<Move>; 2]);

struct Making {
    job: Job,
    design: Design,
    random: Rng,
    tours: Mixing,
    /// The sets of cells that have clues together.
    orbits: Vec<Vec<Vertex>>,
    /// The numbers, and the walls and links, of each puzzle so far.
    made: HashSet<Givens>,
}

impl Making {
    fn start(mut job: Job, design: Design) -> Result<Self> {
        let is_inner = |step| (1..job.problem.cell_count() - 1).contains(&step);
        if design.has_waypoints && job.problem.pins().iter().any(|pin| is_inner(pin.step)) {
            refuse!("a puzzle has waypoints or numbered steps, not both: give no clues and no played moves");
        }
        if design.has_waypoints && job.has(Kind::Skips) && design.difficulty != Difficulty::Hard {
            refuse!(
                "the rules for {} puzzles with waypoints need every cell: with optional cells, ask for a hard one",
                design.difficulty
            );
        }
        if design.chooses_moves() {
            refuse_unfit_moves(&mut job, design)?;
        }
        let orbits = orbits(&job.graph()?, design)?;
        let Some(tours) = Mixing::start(&job)? else { refuse!("there is no tour, and so no puzzle; `solve` says why") };
        Ok(Self { random: Rng::with_seed(job.options.seed), job, design, tours, orbits, made: HashSet::new() })
    }

    fn next_puzzle(&mut self) -> Result<Puzzle> {
        let Self { job, design, random, tours, orbits, made } = self;
        let (graph, cells) = (job.graph()?, job.problem.cell_count());

        // Walls and links make a hard puzzle with waypoints rare, so it gets all the tries.
        let cost = if design.has_waypoints && !design.chooses_moves() { COST_OF_WAYPOINTS } else { 1 };
        let tries = (PUZZLE_TRY_CELLS / cells / cost).clamp(FEWEST_PUZZLE_TRIES, MOST_PUZZLE_TRIES);
        let affordable = if design.has_waypoints { usize::MAX } else { (STRICT_TRY_CELLS / cells).max(2) };
        let strict_tries = STRICT_TRIES.min(affordable).min(tries / 2);
        for failures in 0..tries {
            let (order, engine) = tours.next_order(job, MIXED_FOR_A_PUZZLE, random)?;
            let order = renumbered(&job.problem, order, random);
            job.budget.monitor.set_progress("making puzzles", made.len() as u64, None);
            job.budget.monitor.add("tours tried", 1);
            let is_lenient = design.difficulty != Difficulty::Hard && failures >= strict_tries;
            let setter = Setter::new(job, &graph, *design, orbits, &order, random);
            let Some(problem) = setter.puzzle(most_undecided(cells, failures, tries), is_lenient, random)? else {
                continue;
            };
            let numbers = problem.numbers();
            job.budget.afford((made.len() * (size_of_val(&numbers[..]) + 64)) as u64, "remembering the puzzles")?;
            if !made.insert((numbers, [problem.geometry().walls().to_vec(), problem.links()])) {
                continue;
            }
            if job.budget.monitor.time("proving", || has_another_tour(&problem, &order, job))? {
                return Err(Error::Internal("a puzzle that was made has a second solution".into()));
            }
            let solution = checked_tour(&problem, order, engine)?;
            return Ok(Puzzle {
                problem,
                solution,
                difficulty: design.difficulty,
                has_chosen_moves: design.chooses_moves(),
            });
        }
        let (difficulty, other) = (design.difficulty, if made.is_empty() { "" } else { "other " });
        let advice = match difficulty {
            _ if made.is_empty() && design.chooses_moves() => {
                "each wall and link must be needed, so try fewer, another difficulty or a larger board"
            }
            Difficulty::Medium | Difficulty::Hard if made.is_empty() => {
                "each was easier, so try a lower difficulty, a larger board or fewer given clues"
            }
            _ => "the problem seems to have no more",
        };
        Err(Error::gave_up(Limit::Stuck, format!("{tries} tries gave no {other}{difficulty} puzzle: {advice}")))
    }
}

fn refuse_unfit_moves(job: &mut Job, Design { walls, links, .. }: Design) -> Result<()> {
    if job.constraints.has_any(&[Kind::Arcs, Kind::Skips]) {
        refuse!("walls and links are not chosen in a directed graph or with optional cells: state them one by one");
    }
    let used = job.problem.cell_count() - usize::from(!job.problem.is_closed());
    let unused = (job.graph()?.moves.arc_count() / 2).saturating_sub(used);
    if links > used {
        refuse!("a tour has {}, so it has no room for {}", plural(used, "move"), plural(links, "link"));
    }
    if walls > unused {
        refuse!("a tour leaves {} unused, so there is no room for {}", plural(unused, "move"), plural(walls, "wall"));
    }
    Ok(())
}

/// SAT's time grows steeply with the clues that a brief search leaves in doubt, and another tour costs little.
/// So the first tries may leave only a few.
fn most_undecided(cells: usize, failures: usize, tries: usize) -> usize {
    if failures < CHOOSY_TRIES.min(tries / 2) {
        cells / CELLS_PER_UNDECIDED_CLUE + failures / TRIES_PER_UNDECIDED_CLUE
    } else {
        usize::MAX
    }
}

/// Each cell with its images under the pattern's symmetry.
fn orbits(graph: &Graph, design: Design) -> Result<Vec<Vec<Vertex>>> {
    let Some(symmetry) = design.pattern else { return Ok(graph.moves.vertices().map(|cell| vec![cell]).collect()) };
    graph.problem.geometry().refuse_unfit_symmetry(symmetry)?;
    let images = graph.images(symmetry);
    if images.contains(&NONE) {
        refuse!("the clues cannot have {symmetry} symmetry: the holes of this board do not have it");
    }
    let orbits = graph.moves.vertices().map(|first| orbit(&images, first).collect_vec());
    Ok(orbits.filter(|orbit| orbit.iter().all(|&cell| orbit[0] <= cell)).collect())
}

/// The tour from any first cell, and in either direction, that the problem allows.
fn renumbered(problem: &Problem, mut order: Vec<Site>, random: &mut Rng) -> Vec<Site> {
    if problem.is_cyclic() && problem.anchor().is_none() {
        let first = random.u32(..order.len() as u32);
        order.rotate_left(first as usize);
    }
    if problem.is_reversible() && random.bool() { problem.reversed(&order) } else { order }
}

impl Iterator for Puzzles {
    type Item = Result<Puzzle>;

    fn next(&mut self) -> Option<Self::Item> {
        let start = |job: Job| Making::start(job.for_engine(Engine::Auto), self.design).map(Some);
        self.stream.next(start, |making| making.next_puzzle().map(Some))
    }
}

impl FusedIterator for Puzzles {}

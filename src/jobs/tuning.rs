//! The thresholds at which one engine hands over to another.
//!
//! Efforts count work and not time, so the output does not depend on the machine's speed.

use std::time::Duration;

use crate::engines::sat::Effort;

// Solving.

/// The step encoding grows with the square of the cells, and is quick up to about this many.
pub(super) const MOST_STEP_CELLS: usize = 256;
/// Without clues the step encoding comes first only up to the chessboard. Past that, merging is far quicker.
pub(super) const MOST_PLAIN_STEP_CELLS: usize = 64;
/// With a clue for every so many cells, the step encoding stays small at any size.
pub(super) const CELLS_A_CLUE: usize = 16;
/// What a SAT solver may spend when other methods are waiting.
pub(super) const BRIEF_SAT: Effort = Effort(2_000_000);
/// The search nodes that a large puzzle gets before its CNF is built, and in place of one that does not fit.
pub(super) const BRIEF_SEARCH: u64 = 1_000_000;
pub(super) const LONG_SEARCH: u64 = 100_000_000;
/// The simplex steps, times the size of the linear program, that the search for weights may take.
pub(super) const WEIGHTS_EFFORT: u64 = 60_000_000;
/// The estimated cost of a sweep is about this many times its states, since it knows nothing of pruning.
pub(super) const COST_OF_A_STATE: f64 = 100.0;
/// From this many cells on, the squares' colours are counted before the move graph is built.
pub(super) const HUGE: usize = 20_000;
/// A block of the tiles engine up to this size goes straight to SAT.
pub(super) const MOST_BLOCK_CELLS: usize = 1024;
/// How often to merge a folded board afresh, if its cycle closes after one lap.
pub(super) const TWIST_TRIES: u64 = 8;
/// `auto` cross-checks problems up to this size unasked, with a brief search.
pub(super) const MOST_CELLS_CROSS_CHECKED: usize = 25;
/// Some true reasons have no short resolution proof, so a proof always has a time limit.
pub(super) const PROOF_TIME: Duration = Duration::from_secs(10);
/// Resolution must refute a reason about more cells than this as it would the pigeonhole principle.
/// Only luck makes that quick, so it gets little time when a pseudo-Boolean proof is at hand.
pub(super) const MOST_PIGEONS: usize = 20;
pub(super) const LUCKY_PROOF_TIME: Duration = Duration::from_secs(1);

// Races and turns. `benches/ladder.py` measures the families that these are set by.

/// The second runner starts this many nominal nanoseconds late, so that a quick answer never waits for it.
pub(super) const HEAD_START: u64 = 10_000_000;
/// With one thread, both runners stop at this time at first, and then at multiples of it.
pub(super) const FIRST_LAP: u64 = 100_000_000;
pub(super) const LAP_GROWTH: u64 = 4;
/// The efforts of the first turn: in SAT's trace bytes, in the sweep's states, and in cells times moves.
pub(super) const FIRST_SAT: u64 = 200_000;
pub(super) const FIRST_SWEEP: u64 = 400_000;
pub(super) const FIRST_WEIGHTS: u64 = 3_000_000;
/// The proposals for each cell with which annealing tries to meet the requirements: before the race, in its
/// first turn, and when the mix engine runs by itself.
pub(super) const BRIEF_ANNEALING: u64 = 300;
pub(super) const FIRST_ANNEALING: u64 = 1500;
pub(super) const LONG_ANNEALING: u64 = 2000;
/// A problem with more cells gets more effort in proportion, since it takes that much longer to load.
pub(super) const CELLS_OF_FIRST_TURN: usize = 1000;
/// Each turn has this many times the effort of the last.
pub(super) const TURN_GROWTH: u64 = 3;
/// A sweep keeps all its states to trace a tour back. This many take seconds, and under 2 GB.
pub(super) const MOST_SWEEP: u64 = 200_000_000;

// Puzzles.

/// A CNF is small with up to this many statements "this cell has this step", in all or for each cell.
pub(super) const FEW_STATEMENTS: u64 = 5000;
pub(super) const FEW_STATEMENTS_A_CELL: u64 = 10;
/// What SAT may spend on a small CNF before the race.
pub(super) const FIRST_PUZZLE_SAT: u64 = 500_000;
/// With a large CNF, backtracking gets this many nodes for each cell instead, in case it meets few dead ends.
pub(super) const STRAIGHT_NODES_A_CELL: u64 = 20;
/// The moves that local search may look at, for each cube of the cells and in all. It then gives up at once on
/// a small board, and within a minute on a large one.
pub(super) const REROUTE_MOVES_A_CUBED_CELL: u64 = 20;
pub(super) const MOST_REROUTE_MOVES: u64 = 1_000_000_000;

// Counting.

/// A sweep with an estimated cost below this is done before a search would be.
pub(super) const CHEAP_SWEEP: f64 = 1e8;
/// The same with running sums, whose states are slower and harder to estimate.
pub(super) const CHEAP_SWEEP_WITH_SUMS: f64 = 3e6;
/// The states for which a sweep with running sums is tried, whatever its estimate.
pub(super) const BRIEF_SWEEP_WITH_SUMS: u64 = 3_000_000;
/// A node of a search under sums or conflicts takes about as long as this many plain ones.
pub(super) const COST_OF_A_CONSTRAINED_NODE: u64 = 8;
/// A search that looks shorter than such a sweep goes first, but for no more nodes than this.
pub(super) const MOST_NODES_BEFORE_A_SWEEP: f64 = 5e7;
/// The moves that a search may look at to show that the tours are few.
pub(super) const QUICK_COUNT_MOVES: u64 = 16_000_000;
/// SAT finds this many tours one by one in a moment, and this many in good time.
pub(super) const FEW_TOURS: u64 = 200;
pub(super) const MANY_TOURS: u64 = 20_000;
/// The edge encoding counts tours one by one up to this size.
pub(super) const MOST_CELLS_ENUMERATED: usize = 600;
/// What SAT may spend on a few tours.
pub(super) const FEW_TOURS_EFFORT: Effort = Effort(5_000_000);
/// A search of more nodes, or a visit to more tours, would take hours.
pub(super) const HOPELESS_NODES: f64 = 1e12;
pub(super) const HOPELESS_TOURS: u32 = 2_000_000_000;
/// With more patterns in one layer, each has a thousand pairings or more, and the sweep would take weeks.
pub(super) const HOPELESS_PATTERNS: f64 = 5e7;
/// The random paths from which the size of a search is estimated.
pub(super) const ESTIMATE_DIVES: usize = 2000;

// Listing.

/// Backtracking is lost when this many nodes bring no tour.
pub(super) const DRY_SPELL: u64 = 2_000_000;
/// A choice of the branch engine, with all that it forces, takes as long as this many nodes.
pub(super) const STEPS_A_BRANCH: u64 = 16;
/// SAT must be told every tour so far. To keep memory constant, it helps only with the first ones.
pub(super) const MOST_REMEMBERED_TOURS: usize = 1000;
pub(super) const MOST_REMEMBERED_CELLS: usize = 1 << 22;

// Sampling.

/// A sweep that keeps all its layers to draw tours from has two bounds: its estimated cost times the square
/// of a cell's moves, which stands for the choices at a stage, and its true states. An open 7x7 is within both.
pub(super) const SAMPLED_WORK: f64 = 3.8e8;
pub(super) const SAMPLED_STATES: u64 = 50_000_000;
/// A count takes one more word for about this many cells, and each state then costs that much more.
pub(super) const CELLS_A_WORD: u64 = 128;
/// Planning takes a share of the sweep's estimated cost, up to a bound. These bound a first plan and a second.
pub(super) const ROUGH_PLAN: f64 = 3e7;
pub(super) const CAREFUL_PLAN: f64 = 5e8;
/// If the first plan costs this much, a second would not be cheap enough either.
pub(super) const HOPELESS_PLAN: f64 = 2e8;
/// A list of all tours may hold this many cells.
pub(super) const MOST_LISTED_CELLS: usize = 1 << 24;
/// Its search may look at the first number of moves, and at the second if an estimate from so many random
/// paths says that it would then finish.
pub(super) const FIRST_LIST_MOVES: u64 = 4_000_000;
pub(super) const MOST_LIST_MOVES: u64 = 200_000_000;
pub(super) const LIST_DIVES: usize = 100;
/// Mixing replaces this many moves for each cell. On a huge board it replaces no more than so many in all,
/// but never under the least for each cell.
pub(super) const MIXED_A_CELL: u64 = 40;
pub(super) const MOST_MIXED: u64 = 2_000_000;
pub(super) const LEAST_MIXED_A_CELL: u64 = 6;
/// A tour is stiff if it takes more proposals than this to replace one move.
pub(super) const STIFF_PROPOSALS: u64 = 16;

/// Where cells may be skipped, this many detours are proposed for each move that mixing would replace, within
/// this nominal time. A detour that loses cells is accepted with this chance in 1000 for each.
pub(super) const DETOURS_PER_REPLACED_MOVE: u64 = 4;
pub(super) const MOST_DETOUR_TIME: u64 = 3_000_000_000;
pub(super) const CHANCE_TO_SHRINK: u64 = 500;

// Making puzzles.

/// A puzzle's tour need only look random, so this many moves are replaced for each cell.
pub(super) const MIXED_FOR_A_PUZZLE: u64 = 10;
/// The guesses that the search for a second solution gets, before SAT is asked.
pub(super) const RIVAL_GUESSES: usize = 60;
/// In this many first tries at a hard puzzle, a tour is dropped if it leaves SAT too many clues to test.
pub(super) const CHOOSY_TRIES: usize = 100;
/// It may leave one for so many cells, and one more for so many tries that have failed.
pub(super) const CELLS_A_DOUBT: usize = 12;
pub(super) const TRIES_A_DOUBT: usize = 25;
/// A difficulty is given up after tours with this many cells in all, but within these numbers of tours.
pub(super) const PUZZLE_TRY_CELLS: usize = 20_000;
pub(super) const FEWEST_PUZZLE_TRIES: usize = 20;
pub(super) const MOST_PUZZLE_TRIES: usize = 1000;
/// A try with waypoints takes this many times as long.
pub(super) const COST_OF_WAYPOINTS: usize = 5;

// The best tour.

/// The effort of the first turn, in nominal nanoseconds, on a small problem and for each cell of a large one.
pub(super) const FIRST_BEST_TURN: u64 = 2_000_000;
pub(super) const FIRST_BEST_TURN_A_CELL: u64 = 10_000;
/// The sweep gets a whole turn's effort, and so does annealing for a cost. The other engines get one such part of it.
pub(super) const PARTS_OF_A_TURN: u64 = 8;

/// A list of all tours is searched so many nodes at a time.
/// Where the sweep can go on, the list is given up after a turn of this effort.
pub(super) const NODES_AT_ONCE: u64 = 8;

pub(super) const BRIEF_LISTING: u64 = 60_000_000;
/// The sweep keeps no more states than this at once. More would take gigabytes.
pub(super) const WIDEST_BEAM: u64 = 20_000_000;
/// SAT lists up to so many tours of a puzzle, in the hope that those are all.
pub(super) const FEW_PUZZLE_TOURS: usize = 64;

// Many small problems.

/// Up to this size a search comes first, with so many nodes for a tour and for a count.
pub(super) const MOST_QUICK_CELLS: usize = 128;
pub(super) const QUICK_SEARCH: u64 = 20_000;
pub(super) const QUICK_COUNT: u64 = 20_000;

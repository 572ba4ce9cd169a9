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
/// If at least one cell in this many has a clue, the step encoding stays small on a board of any size.
pub(super) const CELLS_PER_CLUE: usize = 16;
/// The effort of a SAT call that must leave time for other engines, in bytes of the proof trace.
pub(super) const BRIEF_SAT: Effort = Effort(2_000_000);
/// The nodes of backtracking that a large puzzle gets before its CNF is built.
pub(super) const BRIEF_SEARCH: u64 = 1_000_000;
/// The nodes that it gets if the CNF does not fit in memory.
pub(super) const LONG_SEARCH: u64 = 100_000_000;
/// The bound on the search for weights: its simplex pivots times the size of its linear program.
pub(super) const WEIGHTS_EFFORT: u64 = 60_000_000;
/// Up to this many cells linear programming is quick. Past that, weights are first sought by 1-trees, for this nominal
/// time in the first turn of a race, and for [`LONG_ONE_TREES`] where only a reason will do.
pub(super) const MOST_CELLS_WEIGHED_LIGHTLY: usize = 256;
pub(super) const FIRST_ONE_TREES: u64 = 80_000_000;
pub(super) const LONG_ONE_TREES: u64 = 720_000_000;
/// A plan's estimated cost knows nothing of pruning, so it is about this many times the states that the sweep
/// meets.
pub(super) const COST_PER_STATE: f64 = 100.0;
/// From this many cells on, the squares' colours are counted first, since the move graph takes a while to build.
pub(super) const HUGE: usize = 20_000;
/// A block of the tiles engine up to this size goes straight to SAT.
pub(super) const MOST_BLOCK_CELLS: usize = 1024;
/// About half of the cycles of a folded board unfold to two cycles and not to a tour. The merge engine tries this
/// many.
pub(super) const TWIST_TRIES: u64 = 8;
/// `auto` cross-checks problems up to this size unasked, with a brief search.
pub(super) const MOST_CELLS_CROSS_CHECKED: usize = 25;
/// Some true reasons have no short resolution proof, so a proof always has a time limit.
pub(super) const PROOF_TIME: Duration = Duration::from_secs(10);
/// A reason about more cells than this is like the pigeonhole principle, whose resolution proofs are exponentially
/// long. If a pseudo-Boolean proof is at hand, the search for a DRAT proof then gets only [`LUCKY_PROOF_TIME`].
pub(super) const MOST_PIGEONS: usize = 20;
pub(super) const LUCKY_PROOF_TIME: Duration = Duration::from_secs(1);

// Races and turns. `benches/ladder.py` measures the families that these are set by.

/// The second runner's work clock starts at this many nominal nanoseconds. If the first answers sooner, it need not
/// wait to see whether the second would have been cheaper.
pub(super) const HEAD_START: u64 = 10_000_000;
/// On one thread the two runners take turns. Each is stopped at this nominal time, and then run again from its
/// start with a limit [`LAP_GROWTH`] times as high.
pub(super) const FIRST_LAP: u64 = 100_000_000;
pub(super) const LAP_GROWTH: u64 = 4;
/// The effort of SAT in the first turn, in bytes of its proof trace.
pub(super) const FIRST_SAT: u64 = 200_000;
/// The states that the sweep may keep in the first turn.
pub(super) const FIRST_SWEEP: u64 = 400_000;
/// The moves that rerouting may look at in the first turn, to pass the waypoints.
pub(super) const FIRST_REROUTE: u64 = 1_500_000;
/// Weights are sought in the first turn if the cells times the moves are at most this.
pub(super) const FIRST_WEIGHTS: u64 = 3_000_000;
/// The proposals for each cell with which annealing tries to meet the requirements: before the race, in its
/// first turn, and when the mix engine runs by itself.
pub(super) const BRIEF_ANNEALING: u64 = 300;
pub(super) const FIRST_ANNEALING: u64 = 1500;
pub(super) const LONG_ANNEALING: u64 = 2000;
/// The nominal time of branch and cut in the first turn.
pub(super) const FIRST_CASES: u64 = 300_000_000;
/// Those efforts are for a problem of up to this many cells. A larger one gets more in proportion, since it takes
/// longer to load.
pub(super) const CELLS_OF_FIRST_TURN: usize = 1000;
/// Each turn has this many times the effort of the last.
pub(super) const TURN_GROWTH: u64 = 3;
/// A sweep keeps all its states to trace a tour back. This many take seconds, and under 2 GB.
pub(super) const MOST_SWEEP: u64 = 200_000_000;

/// Where the sweep can do no more, branching takes its place if no vertex has more edges than this.
pub(super) const MOST_BRANCHING_DEGREE: usize = 6;
/// Its shortest run between restarts, and its nominal time in the first turn.
pub(super) const NODES_PER_RESTART: u64 = 2000;
pub(super) const FIRST_RESTARTS: u64 = 500_000_000;

// Parts.

/// A cut with fewer vertices on one side is not worth a problem of its own.
pub(super) const FEWEST_IN_A_PART: usize = 8;
/// The search for a part's cut looks at about this many arcs.
pub(super) const CUT_LOOKS: u64 = 4_000_000;
/// A part that has come of this many cuts is not cut again, which bounds the stack.
pub(super) const DEEPEST_PART: usize = 200;
/// The nominal time of a glance at a part, for each of its vertices and arcs.
pub(super) const TIME_PER_PART_SIZE: u64 = 300;
/// The ways across cuts can multiply. So cutting and glancing are given up after this nominal time, and
/// [`PARTING_PER_SIZE`] more for each vertex and arc of the problem.
pub(super) const PARTING_TO_SOLVE: u64 = 2_000_000_000;
pub(super) const PARTING_TO_COUNT: u64 = 20_000_000_000;
pub(super) const PARTING_PER_SIZE: u64 = 20_000;
/// A board is counted whole if its sweep has an estimated cost below this, which takes up to an hour or so.
pub(super) const SWEEP_BEFORE_PARTS: f64 = 3e10;
/// `best` takes a problem apart once a turn has this much effort.
pub(super) const EFFORT_BEFORE_PARTS: u64 = 40_000_000;
/// While several parts are open, they get up to this many turns. The last would take days.
pub(super) const TURNS_OF_A_PART: u32 = 16;
/// Up to this many vertices, a glance at a part is a whole search.
pub(super) const MOST_CELLS_SEARCHED_AT_ONCE: usize = 8;

// Puzzles.

/// The step encoding counts as small if it has at most this many variables for "this cell has this step", or at
/// most [`FEW_STATEMENTS_PER_CELL`] for each cell.
pub(super) const FEW_STATEMENTS: u64 = 5000;
pub(super) const FEW_STATEMENTS_PER_CELL: u64 = 10;
/// What SAT may spend on a small CNF before the race.
pub(super) const FIRST_PUZZLE_SAT: u64 = 500_000;
/// In the race, it is run so many more times with other seeds, each with the effort of the next turn.
pub(super) const PUZZLE_RESTARTS: u32 = 4;
/// With a large CNF, backtracking first gets this many nodes for each cell. That is enough if it meets few dead
/// ends.
pub(super) const STRAIGHT_NODES_PER_CELL: u64 = 20;
/// The reroute engine may look at this many times n³ moves on a board of n cells, and at [`MOST_REROUTE_MOVES`] at
/// most. So it gives up at once on a small board, and within a minute on a large one.
pub(super) const REROUTE_MOVES_PER_CUBED_CELL: u64 = 20;
pub(super) const MOST_REROUTE_MOVES: u64 = 1_000_000_000;

// Magic sums.

/// The nominal time that the beam gets in the first turn, and the list of symmetric tours too.
pub(super) const FIRST_MAGIC_TURN: u64 = 30_000_000;
/// The last of these turns takes minutes. After it only the complete searches go on.
pub(super) const MAGIC_TURNS: u32 = 9;

// Counting.

/// A sweep whose estimated cost is below this is quicker than even a short search, so it runs first.
pub(super) const CHEAP_SWEEP: f64 = 1e8;
/// The same with running sums, whose states are slower and harder to estimate.
pub(super) const CHEAP_SWEEP_WITH_SUMS: f64 = 3e6;
/// The states for which a sweep with running sums is tried, whatever its estimate.
pub(super) const BRIEF_SWEEP_WITH_SUMS: u64 = 3_000_000;
/// A node of a search under sums or conflicts takes about as long as this many plain ones.
pub(super) const COST_OF_A_CONSTRAINED_NODE: u64 = 8;
/// Where a search and such a sweep take turns: the nodes of the last turn, and the nodes for each state. A search
/// gets more, since it needs no memory.
pub(super) const MOST_NODES_IN_A_TURN: u64 = 10_000_000_000;
pub(super) const NODES_PER_STATE: u64 = 3;
/// Before a costly sweep, backtracking may look at this many moves. It finishes if the tours are few.
pub(super) const QUICK_COUNT_MOVES: u64 = 16_000_000;
/// SAT can list this many tours one by one in a moment, and [`MANY_TOURS`] in seconds.
pub(super) const FEW_TOURS: u64 = 200;
pub(super) const MANY_TOURS: u64 = 20_000;
/// A cross-check visits each tour up to this many, since a search differs from the sweep more than a second sweep does.
pub(super) const MOST_TOURS_CHECKED_BY_SEARCH: u64 = 100_000;
/// The edge encoding counts tours one by one up to this size.
pub(super) const MOST_CELLS_ENUMERATED: usize = 600;
/// The effort that SAT gets to list a few tours.
pub(super) const FEW_TOURS_EFFORT: Effort = Effort(5_000_000);
/// A count is refused at once if backtracking would need more nodes than this, or would have to visit more than
/// [`HOPELESS_TOURS`] tours. Either takes hours.
pub(super) const HOPELESS_NODES: f64 = 1e12;
pub(super) const HOPELESS_TOURS: u32 = 2_000_000_000;
/// With more patterns in one layer, each has a thousand pairings or more, and the sweep would take weeks.
pub(super) const HOPELESS_PATTERNS: f64 = 5e7;
/// The size of a search tree is estimated from this many random probes, by Knuth's method.
pub(super) const ESTIMATE_PROBES: usize = 2000;

// Listing.

/// If backtracking finds no tour in this many nodes, it is stuck among dead ends, and SAT takes over.
pub(super) const NODES_WITHOUT_A_TOUR: u64 = 2_000_000;
/// One decision of the branch engine, with its propagation, takes as long as this many nodes of backtracking.
pub(super) const NODES_PER_BRANCH: u64 = 16;
/// SAT needs a blocking clause for each tour so far. To keep memory constant, it helps only with this many first
/// tours, and with fewer if they would hold more than [`MOST_REMEMBERED_CELLS`] cells.
pub(super) const MOST_REMEMBERED_TOURS: usize = 1000;
pub(super) const MOST_REMEMBERED_CELLS: usize = 1 << 22;

// Sampling.

/// To sample, a sweep keeps all its layers. It is used only if its estimated cost, times the square of a cell's
/// number of moves, is at most this. That square stands for the choices at each stage.
pub(super) const SAMPLED_WORK: f64 = 3.8e8;
/// It gives up once it really has this many states. An open 7x7 is within both bounds.
pub(super) const SAMPLED_STATES: u64 = 50_000_000;
/// A state's count needs one more machine word for about this many cells, so a long board gets fewer states.
pub(super) const CELLS_PER_WORD: u64 = 128;
/// The search for a good order takes a share of the sweep's estimated cost, which is capped at this for a first
/// plan, and at [`CAREFUL_PLAN`] for a second.
pub(super) const ROUGH_PLAN: f64 = 3e7;
pub(super) const CAREFUL_PLAN: f64 = 5e8;
/// If the first plan costs this much, a second would not be cheap enough either.
pub(super) const HOPELESS_PLAN: f64 = 2e8;
/// A sample may be drawn from a list of all tours if that holds at most this many cells.
pub(super) const MOST_LISTED_CELLS: usize = 1 << 24;
/// The search for that list may look at this many moves. It goes on to [`MOST_LIST_MOVES`] if an estimate from
/// [`LIST_PROBES`] random probes says that it would then finish.
pub(super) const FIRST_LIST_MOVES: u64 = 4_000_000;
pub(super) const MOST_LIST_MOVES: u64 = 200_000_000;
pub(super) const LIST_PROBES: usize = 100;
/// Between two samples, mixing replaces this many moves for each cell. On a huge board it stops at [`MOST_MIXED`]
/// in all, but never below [`LEAST_MIXED_PER_CELL`] for each cell.
pub(super) const MIXED_PER_CELL: u64 = 40;
pub(super) const MOST_MIXED: u64 = 2_000_000;
pub(super) const LEAST_MIXED_PER_CELL: u64 = 6;
/// If it takes more proposals than this to replace one move, the tour mixes too slowly, and each sample begins with
/// a new solve.
pub(super) const STIFF_PROPOSALS: u64 = 16;

/// Where cells may be skipped, this many detours are proposed for each move that mixing would replace, within
/// this nominal time. A detour that loses cells is accepted with this chance in 1000 for each.
pub(super) const DETOURS_PER_REPLACED_MOVE: u64 = 4;
pub(super) const MOST_DETOUR_TIME: u64 = 3_000_000_000;
pub(super) const CHANCE_TO_SHRINK: u64 = 500;

// Making puzzles.

/// A puzzle's tour need only look random, so mixing replaces just this many moves for each cell.
pub(super) const MIXED_FOR_A_PUZZLE: u64 = 10;
/// To see whether a clue is needed, a quick search for a second solution gets this many guesses. If that does not
/// decide it, the clue is left to SAT.
pub(super) const RIVAL_GUESSES: usize = 60;
/// SAT's time grows steeply with the undecided clues, and a new tour costs little. So in this many first tries at a
/// hard puzzle, a tour is dropped if too many clues are undecided.
pub(super) const CHOOSY_TRIES: usize = 100;
/// A tour may have one undecided clue for this many cells, and one more for each [`TRIES_PER_UNDECIDED_CLUE`] tours that were
/// dropped before it.
pub(super) const CELLS_PER_UNDECIDED_CLUE: usize = 12;
pub(super) const TRIES_PER_UNDECIDED_CLUE: usize = 25;
/// `generate` gives up on a difficulty after trying tours with this many cells in all. It tries at least
/// [`FEWEST_PUZZLE_TRIES`] tours, and at most [`MOST_PUZZLE_TRIES`].
pub(super) const PUZZLE_TRY_CELLS: usize = 20_000;
pub(super) const FEWEST_PUZZLE_TRIES: usize = 20;
pub(super) const MOST_PUZZLE_TRIES: usize = 1000;
/// A try at a puzzle with waypoints takes this many times as long as one with numbers, so it gets fewer tries.
pub(super) const COST_OF_WAYPOINTS: usize = 5;
/// In search of a second solution for a wall or a link to shut out, the clues are hidden in this many rounds.
pub(super) const HIDING_ROUNDS: usize = 16;
/// That search ends once this many second solutions in a row were of no use.
pub(super) const MOST_FAILED_RIVALS: usize = 8;
/// In this many first tries, each chosen wall and link must shut out a second solution. After that it is enough if
/// the rules of the difficulty need it.
pub(super) const STRICT_TRIES: usize = 40;
/// With numbers such a try costs more, so those tours have at most this many cells in all. At least two are tried.
pub(super) const STRICT_TRY_CELLS: usize = 1000;

// Explaining.

/// The search among candidates is for up to this many cells, since it holds their square in bits for each guess.
pub(super) const MOST_CANDIDATE_CELLS: usize = 2500;
/// Its guesses times the cells, in search of a second solution. After that SAT takes over.
pub(super) const SECOND_SOLUTION_EFFORT: usize = 300_000;
/// On a small board SAT is quick, so it takes over after this many guesses at the latest.
pub(super) const MOST_SECOND_SOLUTION_GUESSES: usize = 1000;
/// In the first turn, to see whether a conflict needs one of its givens: the guesses among candidates, the moves
/// that rerouting looks at for each cell, the nodes of backtracking, and SAT's effort.
pub(super) const PROBE_GUESSES: u64 = 300;
pub(super) const PROBE_MOVES_PER_CELL: u64 = 4000;
pub(super) const PROBE_NODES: u64 = 20_000;
pub(super) const PROBE_SAT: u64 = 200_000;
/// A given that so many turns leave in doubt stays in the conflict, which is then not said to be minimal.
pub(super) const CONFLICT_TURNS: u32 = 12;
/// Without a time limit, `explain` spends this nominal time on a conflict for each cell, as if there were at least
/// [`FEWEST_CONFLICT_CELLS`].
pub(super) const CONFLICT_TIME_PER_CELL: u64 = 15_000_000;
pub(super) const FEWEST_CONFLICT_CELLS: u64 = 100;
/// The nominal time that `solve` spends on one. It seeks none if the givens times the cells are more than
/// [`MOST_CONFLICT_SIZE`].
pub(super) const BRIEF_CONFLICT: u64 = 300_000_000;
pub(super) const MOST_CONFLICT_SIZE: usize = 100_000;

// The best tour.

/// The effort of the first turn, in nominal nanoseconds. A large problem gets [`FIRST_BEST_TURN_PER_CELL`] for each
/// cell instead.
pub(super) const FIRST_BEST_TURN: u64 = 2_000_000;
pub(super) const FIRST_BEST_TURN_PER_CELL: u64 = 10_000;
/// The sweep gets a turn's whole effort, and so does annealing for turns or crossings. Each other engine gets that
/// effort divided by this.
pub(super) const PARTS_OF_A_TURN: u64 = 8;

/// For any sum but the length, annealing and then branch and cut get this much before the turns begin.
pub(super) const FIRST_BEST_ANNEALING: u64 = 30_000_000;
pub(super) const FIRST_BRANCHING: u64 = 150_000_000;
/// A problem may have hundreds of tiny parts, so that annealing is cut down to this much for each pair of cells.
pub(super) const FIRST_ANNEALING_PER_PAIR: u64 = 7_500;
/// While the value is within this many usual weights of the bound, branch and cut gets [`SHARE_OF_BRANCHING`] times a turn's
/// effort, and at least [`LONG_BRANCHING`].
pub(super) const NARROW_GAP: u64 = 6;
pub(super) const SHARE_OF_BRANCHING: u64 = 4;
pub(super) const LONG_BRANCHING: u64 = 700_000_000;
/// A proposal that is weighed takes this many times as long as a plain one.
pub(super) const COST_OF_A_WEIGHED_PROPOSAL: u64 = 3;
/// Without a time limit, branch and cut gets this long to prove a bound that another engine has found.
pub(super) const PROOF_OF_A_BOUND_TIME: Duration = Duration::from_secs(60);

/// A search through all tours checks its effort after this many nodes.
pub(super) const NODES_AT_ONCE: u64 = 8;

/// Where the sweep can still make progress, that search is dropped once the effort of a turn passes this.
pub(super) const BRIEF_LISTING: u64 = 60_000_000;
/// The sweep keeps no more states than this at once. More would take gigabytes.
pub(super) const WIDEST_BEAM: u64 = 20_000_000;
/// SAT lists up to so many tours of a puzzle, in the hope that those are all.
pub(super) const FEW_PUZZLE_TOURS: usize = 64;

// Many small problems.

/// In a stream of many problems, one with up to this many cells is first given to backtracking, for
/// [`QUICK_SEARCH`] nodes to find a tour or [`QUICK_COUNT`] to count them.
pub(super) const MOST_QUICK_CELLS: usize = 128;
pub(super) const QUICK_SEARCH: u64 = 20_000;
pub(super) const QUICK_COUNT: u64 = 20_000;

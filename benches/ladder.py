"""Measures the families of problems by which `src/jobs/tuning.rs` is set, and prints Markdown tables.

`families` times the default strategy, and `stalls` does so where SAT alone would stall.
`crossover` compares single engines by size, which sets the sizes at which one hands over to another.
`rates` gives the time of each unit of work, which sets the clock of a race in `src/runtime/clock.rs`
and the efforts of the first turn.
"""

import argparse
import json
import random
import re
import statistics
import subprocess
import time
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations_with_replacement, product
from math import gcd
from pathlib import Path

from boards import corner_zip, numbered, save
from graphs import petersen, ring_of_blocks, strong_components, tournament, word_chain
from timing import PROGRAM, heading, row

Arguments = Sequence[object]
Family = tuple[str, float, list[Arguments]]
ZIP = ("--piece", "wazir", "--waypoints")
LEAPS = {"king": [(0, 1), (1, 1)], "wazir": [(0, 1)], "knight": [(1, 2)]}


@dataclass
class Trial:
    seconds: float
    is_decided: bool
    figures: dict[str, float]


def trial(arguments: Arguments, limit: float) -> Trial:
    command = [PROGRAM, "solve", *arguments, "--time-limit", limit, "--format", "none", "--stats"]
    began = time.perf_counter()
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, check=False)
    seconds = time.perf_counter() - began
    if done.returncode not in (0, 3):
        raise RuntimeError(f"{command}: {done.stderr}")
    figures = {name: float(value) for name, value in re.findall(r"(?m)^([\w ]+): ([\d.]+)(?: s)?$", done.stderr)}
    return Trial(seconds, done.returncode == 0, figures)


def leapers(reaches: range, sides: range) -> list[Arguments]:
    """Each leaper (a,b) with a + b among `reaches` that can get to every cell of a large board, on each rectangle."""
    leaps = product(range(1, reaches.stop), repeat=2)
    pieces = [f"{a},{b}" for a, b in leaps if a < b and a + b in reaches and gcd(a + b, b - a) == 1]
    cases = product(pieces, combinations_with_replacement(sides, 2), ([], ["--closed"]))
    return [[f"{rows}x{cols}", "--piece", piece, *ends] for piece, (rows, cols), ends in cases]


def maze(rooms: int, seed: int) -> Arguments:
    """Rooms of 2x2 cells, with the doors of a random spanning tree."""
    rng, marks = random.Random(seed), [["#"] * (3 * rooms - 1) for _ in range(3 * rooms - 1)]
    reached, doors = set(), [((0, 0), (0, 0))]
    while doors:
        (top, left), (r, c) = doors.pop(rng.randrange(len(doors)))
        if (r, c) not in reached and 0 <= min(r, c) and max(r, c) < rooms:
            reached.add((r, c))
            doors += [((r, c), beside) for beside in ((r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1))]
            for y in range(3 * min(r, top), 3 * max(r, top) + 2):
                for x in range(3 * min(c, left), 3 * max(c, left) + 2):
                    marks[y][x] = "."
    return [save(marks), "--piece", "king", "--closed"]


def mixed_tour(piece: str, side: int, rng: random.Random) -> list[tuple[int, int]]:
    """An open tour that was mixed by reversing its tails."""
    command = [str(PROGRAM), "solve", f"{side}x{side}", "--piece", piece, "--format", "json"]
    tour = [(r, c) for r, c in json.loads(subprocess.run(command, capture_output=True, check=True).stdout)["tour"]]
    moves = [(s * p, t * q) for a, b in LEAPS[piece] for p, q in ((a, b), (b, a)) for s in (1, -1) for t in (1, -1)]
    for turn in range(60 * len(tour)):
        down, right = rng.choice(moves)
        pivot = (tour[-1][0] + down, tour[-1][1] + right)
        keep = tour.index(pivot) + 1 if 0 <= min(pivot) and max(pivot) < side and turn % 10 else 0
        tour[keep:] = reversed(tour[keep:])
    return tour


def puzzle(piece: str, side: int, share: float, seed: int) -> Arguments:
    """That share of the steps of a tour."""
    tour = mixed_tour(piece, side, rng := random.Random(seed))
    steps = rng.sample(range(len(tour)), int(share * len(tour)))
    return [numbered(side, {tour[step]: step + 1 for step in steps}), "--piece", piece]


def sparse_zip(side: int, waypoints: int, seed: int) -> Arguments:
    """The ends of a wazir's tour, and random cells between them."""
    tour = mixed_tour("wazir", side, rng := random.Random(seed))
    steps = [0, *sorted(rng.sample(range(1, len(tour) - 1), waypoints - 2)), -1]
    return [numbered(side, {tour[step]: mark for mark, step in enumerate(steps, 1)}), *ZIP]


def puzzles(seeds: int) -> list[Arguments]:
    kinds = product(LEAPS, ((12, 0.05), (15, 0.1), (20, 0.3)), range(seeds))
    return [puzzle(piece, side, share, seed) for piece, (side, share), seed in kinds]


def families() -> list[Family]:
    return [
        ("Leapers on boards up to 26×26", 0.5, leapers(range(8), range(5, 27))),
        ("The giraffe on 16×16", 5, [["16x16", "--piece", "giraffe"]]),
        ("The king in 119×119 mazes", 5, [maze(40, seed) for seed in range(10)]),
        ("Puzzles of 12×12 to 20×20 with 5 to 30% clues", 5, puzzles(5)),
        ("The Petersen graph (1001, 7), closed", 10, [[petersen(1001, 7, seed), "--closed"] for seed in range(10)]),
        ("The same, open", 10, [[petersen(1001, 7, seed)] for seed in range(10)]),
    ]


def stalls(challenge_graphs: list[Path]) -> list[Family]:
    either: list[Arguments] = [["8x8", "--magic", lines] for lines in ("rows", "columns")]
    starts = ("a1", "b1", "c1", "d1", "b2", "c2", "d2", "c3", "d3", "d4")
    ends = [("--start", start, "--end", end) for start, end in (("a1", "h1"), ("b8", "f7"), ("e4", "a5"))]
    few_clues = product((("wazir", 20), ("wazir", 30), ("knight", 30)), range(4))
    return [
        ("Chains of 200 words", 5, [[word_chain(200, seed)] for seed in range(10)]),
        ("Tournaments of 60, closed", 5, [[tournament(60, seed), "--closed"] for seed in range(10)]),
        ("Ten strong components of 50", 5, [[strong_components(10, 50, seed)] for seed in range(10)]),
        ("Rings of narrow and wide graphs", 10, [[ring_of_blocks(seed), "--closed"] for seed in range(10)]),
        ("12×12 Zip whose corner waypoints must cross", 5, [[corner_zip(12, must_cross=True), *ZIP]]),
        ("20×20 Zip with 10 waypoints", 5, [sparse_zip(20, 10, seed) for seed in range(10)]),
        ("Puzzles of 20×20 and 30×30 with 5% clues", 5, [puzzle(*kind, 0.05, seed) for kind, seed in few_clues]),
        (
            "Magic rows or columns on 8×8, from a given start",
            5,
            [[*one, "--start", start] for one, start in product(either, starts)],
        ),
        ("The same, between given ends", 5, [[*one, *pair] for one, pair in product(either, ends)]),
        ("The same, closed", 10, [[*one, "--closed"] for one in either]),
        ("Magic rows and columns on 8×8", 10, [["8x8", "--magic", "both"]]),
        ("Leapers from (1,8) to (5,6) on boards from 14×14 to 44×44", 0.5, leapers(range(8, 12), range(14, 45, 5))),
        ("Challenge graphs", 10, [[path, "--closed"] for path in challenge_graphs]),
    ]


def tabulate(sets: list[Family]) -> None:
    heading("Family", "Problems", "Limit, seconds", "Undecided", "Mean, seconds", "Slowest answer")
    for name, limit, problems in sets:
        if trials := [trial(problem, limit) for problem in problems]:
            answered = [one.seconds for one in trials if one.is_decided]
            mean = statistics.mean(one.seconds for one in trials)
            row(name, len(trials), limit, len(trials) - len(answered), mean, max(answered, default=""))


def crossover() -> None:
    engines = ("sat-step", "merge", "sat-edge", "sweep", "tiles")
    heading("Mean milliseconds of the knight, zebra and giraffe; undecided in 0.5 s", *engines)
    for side in (6, 8, 10, 12, 16, 20):
        problems = [[f"{side}x{side}", "--piece", piece] for piece in ("knight", "zebra", "giraffe")]
        trials = [[trial([*problem, "--engine", engine], 0.5) for problem in problems] for engine in engines]
        cell = "{:.0f}; {}".format
        row(
            f"{side}×{side}",
            *(cell(1000 * statistics.mean(t.seconds for t in ts), sum(not t.is_decided for t in ts)) for ts in trials),
        )


def rates() -> None:
    heading("Unit", "Nanoseconds, median", "Least", "Most")
    graphs: list[Arguments] = [[petersen(n, k, 0), "--closed"] for n, k in ((1001, 7), (601, 4), (401, 5))]
    zebras: list[Arguments] = [[size, "--piece", "zebra"] for size in ("9x19", "9x21", "9x23")]
    for unit, activity, engine, problems in (
        ("SAT work", "SAT solving", "sat-edge", graphs + zebras),
        ("sweep work", "sweeping", "sweep", [*graphs, ["7x9"], ["6x30", "--closed"]]),
        ("planning work", "planning", "sweep", graphs + zebras),
        ("rerouting work", "rerouting", "reroute", puzzles(1)),
        ("simplex work", "seeking weights", "reason", graphs + zebras),
    ):
        figures = [trial([*problem, "--engine", engine], 2).figures for problem in problems]
        each = [1e9 * one[f"time {activity}"] / one[unit] for one in figures if one.get(unit)]
        row(unit, *(round(figure(each)) for figure in (statistics.median, min, max)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("benchmark", choices=("families", "stalls", "crossover", "rates"))
    parser.add_argument("graphs", nargs="*", type=Path, help="for stalls: graphs of the Flinders challenge set")
    args = parser.parse_args()
    match args.benchmark:
        case "families":
            tabulate(families())
        case "stalls":
            tabulate(stalls(args.graphs))
        case "crossover":
            crossover()
        case _:
            rates()


if __name__ == "__main__":
    main()

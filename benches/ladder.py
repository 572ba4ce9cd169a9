"""Measures the families of problems by which `src/jobs/tuning.rs` is set, and prints Markdown tables.

`families` times the default strategy. `crossover` compares single engines by size, which sets the sizes
at which one hands over to another. `rates` gives the time of each unit of work, which sets the clock of
a race in `src/runtime/clock.rs` and the efforts of the first turn.
"""

import argparse
import json
import random
import re
import statistics
import subprocess
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations, combinations_with_replacement, product
from math import gcd
from pathlib import Path

from boards import numbered, save
from timing import PROGRAM, heading, row

Arguments = Sequence[object]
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


def leapers() -> Iterator[Arguments]:
    """Each leaper up to (3,4) that can reach every cell of a large board, on each rectangle from 5x5 to 26x26."""
    pieces = [f"{a},{b}" for a, b in product(range(1, 7), repeat=2) if a < b <= 7 - a and gcd(a + b, b - a) == 1]
    for piece, (rows, cols), ends in product(
        pieces, combinations_with_replacement(range(5, 27), 2), ([], ["--closed"])
    ):
        yield [f"{rows}x{cols}", "--piece", piece, *ends]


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


def petersen(n: int, k: int, seed: int) -> Path:
    """The generalised Petersen graph, with its vertices shuffled."""
    names = [str(name) for name in random.Random(seed).sample(range(1, 2 * n + 1), 2 * n)]
    outer, inner = names[:n], names[n:]
    edges = [
        pair for i in range(n) for pair in ((outer[i], outer[i - 1]), (outer[i], inner[i]), (inner[i], inner[i - k]))
    ]
    return save([["p", "edge", str(2 * n), str(3 * n)], *(["e", *edge] for edge in edges)])


def puzzle(piece: str, side: int, share: float, seed: int) -> Arguments:
    """That share of the steps of a tour that was mixed by reversing its tails."""
    rng = random.Random(seed)
    command = [str(PROGRAM), "solve", f"{side}x{side}", "--piece", piece, "--format", "json"]
    tour = [(r, c) for r, c in json.loads(subprocess.run(command, capture_output=True, check=True).stdout)["tour"]]
    moves = [(s * p, t * q) for a, b in LEAPS[piece] for p, q in ((a, b), (b, a)) for s in (1, -1) for t in (1, -1)]
    for turn in range(60 * len(tour)):
        down, right = rng.choice(moves)
        pivot = (tour[-1][0] + down, tour[-1][1] + right)
        keep = tour.index(pivot) + 1 if 0 <= min(pivot) and max(pivot) < side and turn % 10 else 0
        tour[keep:] = reversed(tour[keep:])
    steps = rng.sample(range(len(tour)), int(share * len(tour)))
    return [numbered(side, {tour[step]: step + 1 for step in steps}), "--piece", piece]


def puzzles(seeds: int) -> list[Arguments]:
    kinds = product(LEAPS, ((12, 0.05), (15, 0.1), (20, 0.3)), range(seeds))
    return [puzzle(piece, side, share, seed) for piece, (side, share), seed in kinds]


def digraph(vertices: int, arcs: list[tuple[int, int]], rng: random.Random) -> Path:
    """A DOT file, with the vertices shuffled."""
    names = rng.sample(range(1, vertices + 1), vertices)
    lines = [[str(name), ";"] for name in range(1, vertices + 1)] + [[f"{names[a]}->{names[b]}"] for a, b in arcs]
    return save([["digraph", "{"], *lines, ["}"]])


def word_chain(words: int, seed: int) -> Path:
    """A word may follow one that ends in its first letter. With six letters, there is seldom a chain of all."""
    rng = random.Random(seed)
    ends = [(rng.randrange(6), rng.randrange(6)) for _ in range(words)]
    return digraph(words, [(a, b) for a, b in product(range(words), repeat=2) if ends[a][1] == ends[b][0]], rng)


def tournament(players: int, seed: int) -> Path:
    """The first half wins every game against the second."""
    rng, half = random.Random(seed), players // 2
    games = combinations(range(players), 2)
    return digraph(players, [(a, b) if a < half <= b or rng.random() < 0.5 else (b, a) for a, b in games], rng)


def strong_components(count: int, size: int, seed: int) -> Path:
    """Random components along one path, with more arcs forwards."""
    rng, total = random.Random(seed), count * size
    arcs = [(vertex, vertex + 1) for vertex in range(total - 1)]
    arcs += [(vertex, rng.randrange(vertex, total)) for vertex in range(total)]
    arcs += [(vertex, vertex // size * size + rng.randrange(size)) for vertex in list(range(total)) * 3]
    return digraph(total, arcs, rng)


def ring_of_blocks(seed: int) -> Path:
    """Three narrow graphs and three wide ones, each joined to the next by one edge."""
    rng, edges, ports, first = random.Random(seed), [], [], 1
    for block in range(6):
        size = 202 if block % 2 else 300
        if block % 2:
            own = [pair for i in range(101) for pair in ((i, (i + 1) % 101), (i, 101 + i), (101 + i, 101 + (i + 7) % 101))]
        else:
            own = [(i, (i + 1) % size) for i in range(size)] + [(i, rng.randrange(size)) for i in range(size)]
        edges += [(first + a, first + b) for a, b in own if {a, b} != {0, 1}]
        ports.append(first)
        first += size
    edges += [(ports[block - 1] + 1, ports[block]) for block in range(6)]
    return save([["p", "edge", str(first - 1), str(len(edges))], *(["e", str(a), str(b)] for a, b in edges)])


def families() -> None:
    heading("Family", "Problems", "Limit, seconds", "Undecided", "Mean, seconds", "Slowest")
    sets: list[tuple[str, float, list[Arguments]]] = [
        ("Leapers on boards up to 26×26", 0.5, list(leapers())),
        ("The giraffe on 16×16", 5, [["16x16", "--piece", "giraffe"]]),
        ("The king in 119×119 mazes", 5, [maze(40, seed) for seed in range(10)]),
        ("Puzzles of 12×12 to 20×20 with 5 to 30% clues", 5, puzzles(5)),
        ("The Petersen graph (1001, 7), closed", 10, [[petersen(1001, 7, seed), "--closed"] for seed in range(10)]),
        ("The same, open", 10, [[petersen(1001, 7, seed)] for seed in range(10)]),
        ("Chains of 200 words", 5, [[word_chain(200, seed)] for seed in range(10)]),
        ("Tournaments of 60, closed", 5, [[tournament(60, seed), "--closed"] for seed in range(10)]),
        ("Ten strong components of 50", 5, [[strong_components(10, 50, seed)] for seed in range(10)]),
        ("Rings of narrow and wide graphs", 10, [[ring_of_blocks(seed), "--closed"] for seed in range(10)]),
    ]
    for name, limit, problems in sets:
        trials = [trial(problem, limit) for problem in problems]
        seconds = [one.seconds for one in trials]
        row(name, len(trials), limit, sum(not one.is_decided for one in trials), statistics.mean(seconds), max(seconds))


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
    benchmarks = {"families": families, "crossover": crossover, "rates": rates}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("benchmark", choices=benchmarks)
    benchmarks[parser.parse_args().benchmark]()


if __name__ == "__main__":
    main()

"""Times the release build, alone and beside its peers, and prints Markdown tables.

Needs GNU time, and for `solve`, `rules` and `count`: pip install ortools clingo graphillion
"""

import argparse
import json
import random
import statistics
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from itertools import product
from pathlib import Path

HERE = Path(__file__).resolve().parent
PROGRAM = HERE.parent / "target/release/knightsat"
PEER_LIMIT = 30
SCRATCH = tempfile.TemporaryDirectory()


@dataclass
class Run:
    seconds: float
    user_seconds: float
    megabytes: float
    output: str


def run(*command: object) -> Run:
    began = time.perf_counter()
    done = subprocess.run(["time", "-f", "%U %M", *map(str, command)], capture_output=True, text=True, check=False)
    seconds = time.perf_counter() - began
    if done.returncode not in (0, 3, 124):  # 3 and 124 are time limits.
        raise RuntimeError(f"{command}: {done.stderr}")
    user, kilobytes = done.stderr.split()[-2:]
    return Run(seconds, float(user), int(kilobytes) / 1024, done.stdout)


def ours(*arguments: object, runs: int = 5) -> Run:
    """The run with the median time."""
    median = sorted((run(PROGRAM, *arguments) for _ in range(runs)), key=lambda one: one.seconds)[runs // 2]
    if median.seconds < 0.1:  # GNU time adds a millisecond of its own.
        median.seconds = statistics.median(bare_seconds(PROGRAM, *arguments) for _ in range(5 * runs))
    return median


def bare_seconds(*command: object) -> float:
    began = time.perf_counter()
    subprocess.run(list(map(str, command)), capture_output=True, check=False)
    return time.perf_counter() - began


def peer(*arguments: object, script: str = "peers.py") -> Run | None:
    """The peer's run, with its own figure for the time. None if it did not finish."""
    whole = run("timeout", PEER_LIMIT, sys.executable, HERE / script, *arguments)
    seconds, _, count = whole.output.strip().partition(" ")
    return Run(float(seconds), whole.user_seconds, whole.megabytes, count) if seconds else None


def save(rows: list[list[str]]) -> Path:
    with tempfile.NamedTemporaryFile("w", dir=SCRATCH.name, delete=False) as file:
        file.writelines(" ".join(row) + "\n" for row in rows)
    return Path(file.name)


def grid(rows: int, cols: int, hole_share: float = 0) -> Path:
    """A board with equally many light and dark holes, which leave every cell three knight moves."""
    marks, rng = [["."] * cols for _ in range(rows)], random.Random(1)

    def around(r: int, c: int) -> list[tuple[int, int]]:
        leaps = ((r + p, c + q) for p, q in product((-2, -1, 1, 2), repeat=2) if abs(p) != abs(q))
        return [(p, q) for p, q in leaps if 0 <= p < rows and 0 <= q < cols and marks[p][q] == "."]

    left = int(rows * cols * hole_share) // 2 * 2
    while left:
        r, c = rng.randrange(rows), rng.randrange(cols)
        if marks[r][c] == "." and (r + c + left) % 2 and all(len(around(*cell)) > 3 for cell in around(r, c)):
            marks[r][c] = "#"
            left -= 1
    return save(marks)


def scrambled_path(side: int, steps: list[tuple[int, int]], rng: random.Random) -> list[tuple[int, int]]:
    """A path over the whole board, mixed by reversing its tail."""
    path = [(r, side - 1 - c if r % 2 else c) for r, c in product(range(side), repeat=2)]
    for _ in range(50 * len(path)):
        down, right = rng.choice(steps)
        pivot = (path[-1][0] + down, path[-1][1] + right)
        keep = path.index(pivot) + 1 if 0 <= min(pivot) and max(pivot) < side else 0
        path[keep:] = reversed(path[keep:])
    return path


def numbered(side: int, numbers: dict[tuple[int, int], int]) -> Path:
    return save([[str(numbers.get((r, c), ".")) for c in range(side)] for r in range(side)])


def zip_puzzle(side: int, seed: int) -> Path:
    """Every sixth cell of a wazir's path, and its last."""
    path = scrambled_path(side, [(0, 1), (1, 0), (0, -1), (-1, 0)], random.Random(seed))
    return numbered(side, {cell: mark for mark, cell in enumerate([*path[:-1:6], path[-1]], 1)})


def magic_puzzle(clues: int) -> Path:
    """Evenly spaced steps of a magic tour."""
    tour = json.loads(run(PROGRAM, "solve", HERE.parent / "models/magic.toml", "--format", "json").output)["tour"]
    return numbered(8, {(tour[step][0], tour[step][1]): step + 1 for step in (k * 64 // clues for k in range(clues))})


def row(*cells: object) -> None:
    print("|", " | ".join(f"{cell:.3g}" if isinstance(cell, float) else str(cell) for cell in cells), "|", flush=True)


def heading(*names: str) -> None:
    row(*names)
    print("|---|" + "--:|" * (len(names) - 1))


def solving() -> None:
    peers = ("clingo-reach", "clingo-edge", "cp-sat")
    heading("Closed tour, seconds", "knightsat", *peers, "Times the best")
    for name, board, leap in (
        ("100×100", grid(100, 100), "1,2"),
        ("50×50, 5% holes", grid(50, 50, 0.05), "1,2"),
        ("50×50, the (2,3) leaper", grid(50, 50), "2,3"),
    ):
        own = ours("solve", board, "--closed", "--piece", leap, "--format", "matrix").seconds
        theirs = [result.seconds if (result := peer(other, board, leap)) else None for other in peers]
        best = min(seconds or PEER_LIMIT for seconds in theirs)
        row(name, own, *(seconds or f"> {PEER_LIMIT}" for seconds in theirs), round(best / own))


def scale() -> None:
    heading("`solve … --format none`", "Engine", "Seconds", "User seconds", "MB")
    holed = {f"{side}x{side} with 5% holes": grid(side, side, 0.05) for side in (300, 1000)}
    for problem in (
        "1000x1000 --closed",
        "3200x3200 --closed",
        "10000x10000 --closed",
        "501x501 --start 250,250",
        "300x300 --start 7,8 --end 200,100",
        *holed,
        "1000x1000 --closed --piece zebra",
        "1000x1000 --piece pylons",
        "301x301 --closed",
        "500x4 --closed",
    ):
        result = ours(
            "solve", *([holed[problem], "--closed"] if problem in holed else problem.split()), "--format", "none"
        )
        engine = result.output.split("engine: ")[1].rstrip(").\n")
        name = f"closed {problem}" if problem in holed else f"`{problem}`"
        row(name, engine, result.seconds, result.user_seconds, round(result.megabytes))


def rules() -> None:
    heading("Problem", "Seconds", "MB", "CP-SAT, seconds")
    quarter = ("--closed", "--symmetry", "quarter")
    cases: list[tuple[str, tuple[object, ...], tuple[object, ...]]] = [
        ("Closed 301×301 torus", (301, "--closed", "--shape", "torus"), ("torus", 301)),
        ("Closed 40×40×40", ("40x40x40", "--closed"), ("box", 40)),
        ("Closed 100×100×100", ("100x100x100", "--closed"), ()),
        ("Closed 300×300 hexagons", (300, "--closed", "--shape", "hex"), ("hex", 300)),
        *((f"Closed {side}×{side}, quarter turn", (side, *quarter), ("quarter", side)) for side in (8, 30, 202)),
    ]
    cases.append(("12×12 Zip", (path := zip_puzzle(12, 0), "--piece", "wazir", "--waypoints"), ("zip", path)))
    for clues in (16, 12, 10, 8):
        cases.append((f"Magic 8×8, {clues} clues", (path := magic_puzzle(clues), "--magic", "both"), ("magic", path)))
    for name, arguments, case in cases:
        own = ours("solve", *arguments, "--format", "none", "--time-limit", PEER_LIMIT, runs=3)
        theirs = peer(*case, script="rule_peer.py") if case else None
        seconds = f"> {PEER_LIMIT}" if own.output.startswith("Unknown") else own.seconds
        row(name, seconds, round(own.megabytes), theirs.seconds if theirs else f"> {PEER_LIMIT}" if case else "not run")
    times = [
        ours("solve", zip_puzzle(12, seed), "--piece", "wazir", "--waypoints", runs=1).seconds for seed in range(50)
    ]
    print(f"\n50 Zip of 12x12: median {statistics.median(times):.2f} s, slowest {max(times):.2f} s")
    for size, symmetry in (("8x8", "half"), ("10x10", "quarter")):
        own = ours("count", size, "--closed", "--symmetry", symmetry)
        print(f"Closed {size}, {symmetry} turn: {int(own.output):,} tours in {own.seconds:.3g} s")


def counting(with_chessboard: bool) -> None:
    heading("Closed tours", "Count", "Seconds", "MB")
    if theirs := peer("graphillion", grid(8, 6), "1,2"):
        row("6x8, Graphillion", f"{int(theirs.output):,}", theirs.seconds, round(theirs.megabytes))
    for size, runs in [("6x8", 5), ("7x8", 5)] + [("8x8", 1)] * with_chessboard:
        own = ours("count", size, "--closed", runs=runs)
        row(size, f"{int(own.output):,}", own.seconds, round(own.megabytes))
    print()
    heading("`count …`", "Seconds", "MB")
    cases = ["7x8", "7x8 --memory-limit 500M", "7x8 --closed --up-to-symmetry", "6x40 --closed", "6x5..40 --closed"]
    for case in cases + ["8x8 --closed --memory-limit 1G"] * with_chessboard:
        own = ours("count", *case.split(), runs=1)
        row(f"`{case}`", own.seconds, round(own.megabytes))
    shards = [ours("count", "7x8", "--shard", f"{number}/16", runs=1) for number in range(1, 17)]
    row(
        "`7x8 --shard I/16`, at the most",
        max(one.seconds for one in shards),
        round(max(one.megabytes for one in shards)),
    )


def making() -> None:
    heading("`generate …`", "Median of 11 seeds, seconds", "Slowest")
    for case in (
        "10x10 --piece king --difficulty medium",
        "10x10 --piece king --difficulty hard",
        "8x8 --difficulty hard",
        "7x7 --piece wazir --waypoints --difficulty hard",
    ):
        times = [bare_seconds(PROGRAM, "generate", *case.split(), "--seed", seed) for seed in range(11)]
        row(f"`{case}`", statistics.median(times), max(times))


def optimising() -> None:
    heading("`best …`", "Value", "Bound", "Seconds")
    holed = grid(40, 40, 0.05)
    holed.write_text(holed.read_text().replace(". . . . .", ". . # . .", 3))
    uncrossed = ("7x7", "8x8 --closed", "8x8", "9x9 --closed", "8x9", "9x9", "10x10", "12x12", "14x14")
    for case, limit in (
        ("4x20 --closed", 10),
        ("101x101 --closed", 10),
        (f"{holed} --closed", 10),
        *((f"{size} --closed --goal {goal}", 10) for size in ("6x6", "8x8") for goal in ("turns", "crossings")),
        *((f"{board} --uncrossed", 120 if board == "8x9" else 30) for board in uncrossed),
    ):
        result = ours("best", *case.split(), "--time-limit", limit, "--format", "json", runs=1)
        answer = json.loads(result.output)
        row(f"`{case.replace(str(holed), 'holes.txt')}`", answer["value"], answer["bound"], result.seconds)


def files(paths: list[Path]) -> None:
    heading("File", "Answer", "Seconds")
    for path in paths:
        result = ours("solve", path, "--closed", "--time-limit", 10, "--format", "json", runs=1)
        row(path.name, json.loads(result.output)["status"], result.seconds)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("benchmark", choices=("solve", "scale", "rules", "count", "generate", "best", "files"))
    parser.add_argument("paths", nargs="*", type=Path, help="for files: graphs or grids, 10 s each")
    parser.add_argument("--chessboard", action="store_true", help="for count: also closed 8x8")
    args = parser.parse_args()
    match args.benchmark:
        case "solve":
            solving()
        case "scale":
            scale()
        case "rules":
            rules()
        case "count":
            counting(args.chessboard)
        case "generate":
            making()
        case "best":
            optimising()
        case _:
            files(args.paths)


if __name__ == "__main__":
    main()

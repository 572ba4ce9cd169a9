"""Times the release build, alone and beside its peers, and prints Markdown tables.

Needs GNU time, and for `solve`, `rules`, `angles` and `count`: pip install ortools clingo graphillion
"""

import argparse
import json
import random
import shlex
import statistics
import tempfile
from pathlib import Path

from boards import corner_zip, grid, magic_puzzle, zip_puzzle
from timing import PEER_LIMIT, PROGRAM, bare_seconds, heading, ours, peer, row, run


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
    for side in (10, 12, 14):
        zip_of = ("--piece", "wazir", "--waypoints")
        refuted = ours("solve", corner_zip(side, must_cross=True), *zip_of, runs=1)
        counted = ours("count", corner_zip(side, must_cross=False), *zip_of, runs=1)
        print(f"Corner Zip of {side}x{side}: refuted in {refuted.seconds:.2f} s, counted in {counted.seconds:.2f} s")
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
    cases += ["6x8 --closed --by turn(*)", "7x8 --closed --each move", "7x8 --closed --cross-check"]
    for case in cases + ["8x8 --closed --memory-limit 1G"] * with_chessboard:
        own = ours("count", *case.split(), runs=1)
        row(f"`{case}`", own.seconds, round(own.megabytes))
    shards = [ours("count", "7x8", "--shard", f"{number}/16", runs=1) for number in range(1, 17)]
    row(
        "`7x8 --shard I/16`, at the most",
        max(one.seconds for one in shards),
        round(max(one.megabytes for one in shards)),
    )


def walking() -> None:
    heading("`count …`", "Seconds", "User seconds", "MB")
    grid_of = "{0}x{0} --piece wazir --optional *".format
    for case in (
        *(f"{grid_of(side)} --start 0,0 --end {side - 1},{side - 1}" for side in (14, 16)),
        f"{grid_of(16)} --start 0,0 --end 15,15 --threads 1",
        f"{grid_of(16)} --closed",
        "16x16 --piece wazir --closed",
        f"{grid_of(12)} --closed --require visit(*)=60",
        "7x8 --closed --require inside(a1:d7)=20",
        "6x8 --closed --require straight(*)=0",
        "6x8 --closed --require turn(*)=44",
        "6x6 --optional * --uncrossed",
    ):
        own = ours("count", *case.split(), "--engine", "sweep", runs=3)
        row(f"`{shlex.join(case.split())}`", own.seconds, own.user_seconds, round(own.megabytes))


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


def explaining() -> None:
    heading("`explain` of `generate …`", "Median of 5 seeds, seconds", "Slowest")
    for case in (
        *(
            f"10x10 {kind} --difficulty hard"
            for kind in ("--piece king", "--piece wazir", "--shape hex", "--piece knight")
        ),
        "10x10 --piece wazir --waypoints",
    ):
        with tempfile.TemporaryDirectory() as folder:
            models = [Path(folder, f"{seed}.toml") for seed in range(5)]
            for seed, model in enumerate(models):
                bare_seconds(PROGRAM, "generate", *case.split(), "--seed", seed, "-o", model)
            times = [bare_seconds(PROGRAM, "explain", model) for model in models]
        row(f"`{case}`", statistics.median(times), max(times))


def mistyping() -> None:
    heading("Hard puzzles with a clue mistyped", "Conflicts", "Proved minimal", "Median, seconds", "Slowest")
    # A clue keeps its colour where the piece alternates colours, or the slip would be seen at once.
    for side, piece, slip, seeds in ((8, "king", 1, 50), (10, "king", 1, 25), (8, "knight", 2, 20)):
        board, conflicts = (f"{side}x{side}", "--piece", piece), []
        for seed in range(seeds):
            made = run(PROGRAM, "generate", *board, "--difficulty", "hard", "--seed", seed, "--format", "json")
            clues = {f"{cell[0]},{cell[1]}": number for cell, number in json.loads(made.output)["clues"]}
            free = set(range(1, side * side + 1)) - set(clues.values())
            slips = [
                {cell: number + by} for cell, number in clues.items() for by in (slip, -slip) if number + by in free
            ]
            for wrong in random.Random(seed).sample(slips, 4):
                options = (f"--clue={cell}={number}" for cell, number in (clues | wrong).items())
                result = run(PROGRAM, "explain", *board, *options, "--format", "json")
                if (answer := json.loads(result.output))["status"] == "impossible":
                    conflicts.append((answer["minimal"], result.seconds))
        minimal, times = zip(*conflicts, strict=True)
        row(f"`{shlex.join(board)}`", len(times), sum(minimal), statistics.median(times), max(times))


def extreme_angles() -> None:
    heading("Closed 8×8", "Value", "Seconds", "CP-SAT, seconds")
    for names, senses in (
        ("straight", ["most"]),
        *((names, ["least", "most"]) for names in ("obtuse+straight", "acute", "right", "right+straight")),
    ):
        for sense in senses:
            option, total = {"least": "--minimise", "most": "--maximise"}[sense], f"{names}(*)".replace("+", "(*)+")
            result = ours("best", "8x8", "--closed", option, total, "--format", "json", runs=1)
            theirs = peer(sense, names, script="rule_peer.py")
            seconds = theirs.seconds if theirs else f"> {PEER_LIMIT}"
            row(f"`{option} '{total}'`", json.loads(result.output)["value"], result.seconds, seconds)


def optimising() -> None:
    heading("`best …`", "Value", "Bound", "Seconds")
    holed = grid(40, 40, 0.05)
    holed.write_text(holed.read_text().replace(". . . . .", ". . # . .", 3))
    uncrossed = ("7x7", "8x8 --closed", "8x8", "9x9 --closed", "8x9", *(f"{n}x{n}" for n in (9, 10, 12, 14, 16, 20)))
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
    parser.add_argument(
        "benchmark",
        choices=("solve", "scale", "rules", "count", "walks", "generate", "explain", "best", "angles", "files"),
    )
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
        case "walks":
            walking()
        case "generate":
            making()
        case "explain":
            explaining()
            mistyping()
        case "angles":
            extreme_angles()
        case "best":
            optimising()
        case _:
            files(args.paths)


if __name__ == "__main__":
    main()

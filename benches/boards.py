"""Seeded boards and puzzles for the benchmarks, as files that last until the script ends."""

import json
import random
import tempfile
from itertools import product
from pathlib import Path

from timing import HERE, PROGRAM, run

SCRATCH = tempfile.TemporaryDirectory()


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


def corner_zip(side: int, must_cross: bool) -> Path:
    """Waypoints in the four corners. If the first two are opposite, the way between them parts the last two."""
    last = side - 1
    middle = [(last, last), (0, last)] if must_cross else [(0, last), (last, last)]
    return numbered(side, {cell: mark for mark, cell in enumerate([(0, 0), *middle, (last, 0)], 1)})


def magic_puzzle(clues: int) -> Path:
    """Evenly spaced steps of a magic tour."""
    tour = json.loads(run(PROGRAM, "solve", HERE.parent / "models/magic.toml", "--format", "json").output)["tour"]
    return numbered(8, {(tour[step][0], tour[step][1]): step + 1 for step in (k * 64 // clues for k in range(clues))})

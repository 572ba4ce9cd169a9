"""Times Masyu and Slitherlink, written as requirements, beside CP-SAT with `AddCircuit`, and prints a Markdown table.

Each puzzle is planted on a random loop, so it has at least one solution. CP-SAT has one worker, and its
time is that of solving alone.
"""

import json
import random
import tempfile
from itertools import combinations, product
from pathlib import Path
from typing import Any

from ortools.sat.python import cp_model

from timing import PEER_LIMIT, PROGRAM, heading, ours, row, run

Cell = tuple[int, int]
STEPS = [(0, 1), (1, 0), (0, -1), (-1, 0)]
SEEDS = range(3)


def spelled(*cells: Cell, joint: str = " ") -> str:
    return joint.join(f"{r},{c}" for r, c in cells)


class Puzzle:
    """One puzzle on a square of cells, stated for both solvers at once."""

    def __init__(self, side: int, seed: int) -> None:
        self.options = [f"{side}x{side}", "--piece", "wazir", "--closed", "--optional", "*"]
        sample = run(PROGRAM, "sample", *self.options, "--engine", "mix", "--seed", seed, "--format", "json")
        self.loop: list[Cell] = [(r, c) for r, c in json.loads(sample.output)["tour"]]
        self.side = side
        self.requirements: list[str] = []
        self.model = cp_model.CpModel()
        cells = [(r, c) for r, c in product(range(side), repeat=2)]
        number = {cell: index for index, cell in enumerate(cells)}
        self.takes = {(a, b): self.model.new_bool_var("") for a in cells for b in self.around(a)}
        skips = [(index, index, self.model.new_bool_var("")) for index in number.values()]
        self.model.add_circuit([(number[a], number[b], arc) for (a, b), arc in self.takes.items()] + skips)
        self.wedges: dict[Cell, dict[tuple[Cell, Cell], Any]] = {}

    def around(self, cell: Cell) -> list[Cell]:
        near = [(cell[0] + down, cell[1] + right) for down, right in STEPS]
        return [other for other in near if min(other) >= 0 and max(other) < self.side]

    def uses(self, a: Cell, b: Cell) -> Any:
        return self.takes[a, b] + self.takes[b, a]

    def passes(self, cell: Cell, straight: bool) -> Any:
        """1 if the loop goes straight through the cell, or else if it turns there."""
        if cell not in self.wedges:
            self.wedges[cell] = {(a, b): self.model.new_bool_var("") for a, b in combinations(self.around(cell), 2)}
            for other in self.around(cell):
                with_it = [wedge for ends, wedge in self.wedges[cell].items() if other in ends]
                self.model.add(sum(with_it) == self.uses(cell, other))
        return sum(wedge for (a, b), wedge in self.wedges[cell].items() if is_line(a, b) == straight)

    def seconds(self) -> tuple[float, float]:
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "loop.toml")
            path.write_text(f'size = "{self.options[0]}"\nrequire = {json.dumps(self.requirements)}\n')
            mine = ours("solve", path, *self.options[1:], "--format", "none", runs=1)
        if not mine.output.startswith("Found"):
            raise RuntimeError(mine.output)
        solver = cp_model.CpSolver()
        solver.parameters.num_workers = 1
        solver.parameters.max_time_in_seconds = PEER_LIMIT
        solver.solve(self.model)
        return mine.seconds, float(solver.wall_time)


def is_line(a: Cell, b: Cell) -> bool:
    """Whether two neighbours of one cell lie opposite each other."""
    return a[0] == b[0] or a[1] == b[1]


def masyu(side: int, seed: int) -> Puzzle:
    """A pearl wherever the loop allows one."""
    puzzle = Puzzle(side, seed)
    loop = puzzle.loop
    is_straight = [is_line(loop[at - 1], loop[(at + 1) % len(loop)]) for at in range(len(loop))]
    for at, pearl in enumerate(loop):
        is_white = is_straight[at]
        if is_white == (is_straight[at - 1] and is_straight[(at + 1) % len(loop)]):
            continue
        own, next_to_it = ("straight", "turn") if is_white else ("turn", "straight")
        puzzle.requirements.append(f"{own}({spelled(pearl)}) = 1")
        puzzle.model.add(puzzle.passes(pearl, is_white) == 1)
        for other in puzzle.around(pearl):
            cells = [cell for cell in puzzle.around(pearl) if cell == other or (is_white and is_line(cell, other))]
            puzzle.requirements.append(f"move({spelled(pearl, other, joint='-')}) <= {next_to_it}({spelled(*cells)})")
            puzzle.model.add(puzzle.uses(pearl, other) <= sum(puzzle.passes(cell, not is_white) for cell in cells))
    return puzzle


def slitherlink(side: int, seed: int) -> Puzzle:
    """A number in three squares of five."""
    puzzle, chance = Puzzle(side + 1, seed), random.Random(seed)
    used = {frozenset((cell, puzzle.loop[at - 1])) for at, cell in enumerate(puzzle.loop)}
    for r, c in chance.sample(list(product(range(side), repeat=2)), 3 * side * side // 5):
        corners = [(r, c), (r, c + 1), (r + 1, c + 1), (r + 1, c)]
        sides = [(corner, corners[at - 1]) for at, corner in enumerate(corners)]
        number = sum(frozenset(ends) in used for ends in sides)
        puzzle.requirements.append(f"inside({spelled(*corners)}) = {number}")
        puzzle.model.add(sum(puzzle.uses(a, b) for a, b in sides) == number)
    return puzzle


def main() -> None:
    heading(f"Seconds for {len(SEEDS)} puzzles", "knightsat", "CP-SAT", "Times")
    for make, side in product((masyu, slitherlink), (10, 20, 30)):
        mine, theirs = map(sum, zip(*(make(side, seed).seconds() for seed in SEEDS), strict=True))
        row(f"{make.__name__.title()}, {side}×{side}", mine, theirs, round(theirs / mine))
    print()
    heading("`solve … --closed`", "Seconds")
    for size, requirement in (
        ("16x16", "straight(*) = 0"),
        ("100x100", "straight(*) = 0"),
        ("8x8", "right(*) <= 8"),
        ("8x8", "turn(*) <= 45"),
        ("100x100", "straight(*) = 5000"),
    ):
        timed = ours("solve", size, "--closed", "--require", requirement, "--format", "none")
        row(f"`{size} --require '{requirement}'`", timed.seconds)


if __name__ == "__main__":
    main()

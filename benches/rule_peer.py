"""Tours of other shapes, and with rules, by CP-SAT.

Run as `rule_peer.py CASE SIDE`, `rule_peer.py CASE GRID`, or as in `rule_peer.py most acute+right`.
It prints the seconds that modelling and solving took.
"""

import sys
import time
from collections.abc import Callable, Iterable
from itertools import combinations, permutations, product
from pathlib import Path
from typing import Any

from ortools.sat.python import cp_model

Cell = tuple[int, ...]
HUB: Cell = ()


def leaps(axes: int, lengths: tuple[int, int]) -> set[Cell]:
    signed = product(*((length, -length) for length in lengths))
    return {step for pair in signed for step in permutations((*pair, *[0] * (axes - 2)))}


def moved(cell: Cell, steps: Iterable[Cell]) -> list[Cell]:
    return [tuple(at + far for at, far in zip(cell, step, strict=True)) for step in steps]


class Tour:
    """A circuit through the cells. An open tour closes through a hub."""

    def __init__(self, sides: Cell, near: Callable[[Cell], Iterable[Cell]], closed: bool = True) -> None:
        self.model = cp_model.CpModel()
        self.cells = list(product(*map(range, sides)))
        number = {cell: index for index, cell in enumerate([*self.cells, HUB])}
        arcs = [(a, b) for a in self.cells for b in near(a) if b in number]
        arcs += [] if closed else [arc for cell in self.cells for arc in ((HUB, cell), (cell, HUB))]
        self.takes = {arc: self.model.new_bool_var("") for arc in arcs}
        self.model.add_circuit([(number[a], number[b], takes) for (a, b), takes in self.takes.items()])

    def numbers(self) -> dict[Cell, Any]:
        """The number of each cell of an open tour, from 1."""
        numbers = {cell: self.model.new_int_var(1, len(self.cells), "") for cell in self.cells}
        self.model.add_all_different(numbers.values())
        for (a, b), takes in self.takes.items():
            if b != HUB:
                self.model.add(numbers[b] == numbers.get(a, 0) + 1).only_enforce_if(takes)
        return numbers


def torus(side: int) -> Tour:
    steps = leaps(2, (1, 2))
    return Tour((side, side), lambda cell: [(r % side, c % side) for r, c in moved(cell, steps)])


def box(side: int) -> Tour:
    steps = leaps(3, (1, 2))
    return Tour((side,) * 3, lambda cell: moved(cell, steps))


def hexagons(side: int) -> Tour:
    steps = [[(0, -1), (0, 1), *product((-1, 1), (odd - 1, odd))] for odd in (0, 1)]
    return Tour((side, side), lambda cell: moved(cell, steps[cell[0] % 2]))


def quarter(side: int) -> Tour:
    steps = leaps(2, (1, 2))
    tour = Tour((side, side), lambda cell: moved(cell, steps))
    for (a, b), takes in tour.takes.items():
        tour.model.add_implication(takes, tour.takes[(a[1], side - 1 - a[0]), (b[1], side - 1 - b[0])])
    return tour


def puzzle(grid: Path, lengths: tuple[int, int]) -> tuple[Tour, dict[int, Cell]]:
    rows, steps = [line.split() for line in grid.read_text().splitlines()], leaps(2, lengths)
    tour = Tour((len(rows), len(rows)), lambda cell: moved(cell, steps), closed=False)
    return tour, {int(rows[r][c]): (r, c) for r, c in tour.cells if rows[r][c] != "."}


def zip_puzzle(grid: Path) -> Tour:
    tour, marks = puzzle(grid, (0, 1))
    numbers = tour.numbers()
    tour.model.add_bool_and([tour.takes[HUB, marks[1]], tour.takes[marks[len(marks)], HUB]])
    for mark in range(1, len(marks)):
        tour.model.add(numbers[marks[mark]] < numbers[marks[mark + 1]])
    return tour


def magic(grid: Path) -> Tour:
    tour, clues = puzzle(grid, (1, 2))
    numbers = tour.numbers()
    for clue, cell in clues.items():
        tour.model.add(numbers[cell] == clue)
    for axis, line in product((0, 1), range(8)):
        tour.model.add(sum(numbers[cell] for cell in tour.cells if cell[axis] == line) == 260)
    return tour


def angles(names: str, sign: int) -> Tour:
    """The closed chessboard with a variable for each wedge, which is the model that suits CP-SAT best."""
    steps = leaps(2, (1, 2))
    tour, counted = Tour((8, 8), lambda cell: moved(cell, steps)), []
    by_product = {4: "acute", 3: "acute", 0: "right", -3: "obtuse", -4: "obtuse", -5: "straight"}
    for cell in tour.cells:
        near = [other for other in moved(cell, sorted(steps)) if other in tour.cells]
        wedges = {pair: tour.model.new_bool_var("") for pair in combinations(near, 2)}
        for other in near:
            uses = tour.takes[cell, other] + tour.takes[other, cell]
            tour.model.add(sum(wedge for pair, wedge in wedges.items() if other in pair) == uses)
        for (a, b), wedge in wedges.items():
            if by_product[sum((x - at) * (y - at) for x, y, at in zip(a, b, cell, strict=True))] in names:
                counted.append(wedge)
    tour.model.minimize(sign * sum(counted))
    return tour


def main() -> None:
    case, argument = sys.argv[1:]
    began = time.perf_counter()
    if case in ("zip", "magic"):
        tour = {"zip": zip_puzzle, "magic": magic}[case](Path(argument))
    elif case in ("least", "most"):
        tour = angles(argument, 1 if case == "least" else -1)
    else:
        tour = {"torus": torus, "box": box, "hex": hexagons, "quarter": quarter}[case](int(argument))
    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1
    if case in ("least", "most"):
        solver.parameters.linearization_level = 2
    if solver.status_name(solver.solve(tour.model)) not in ("OPTIMAL", "INFEASIBLE"):
        raise RuntimeError("CP-SAT has no answer")
    print(time.perf_counter() - began)


if __name__ == "__main__":
    main()

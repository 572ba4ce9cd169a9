"""What `count` answers."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from decimal import Decimal
from typing import Any

from . import _native
from ._problem import OfProblem, Problem


def number(digits: str) -> int:
    """`int` alone refuses a text of more than 4,300 digits."""
    return int(Decimal(digits))


class Counts(OfProblem, Mapping[Any, int]):
    """A split count. It maps each value, move or cell to its number of tours, and `str` gives what the command prints.

    A move is a pair of cells: in a directed graph in its direction, and elsewhere in one order only.
    A count by `each` has a heat map as its picture.

    Attributes:
        total: The number of all tours.
        problem: The problem whose tours they are.
    """

    def __init__(self, problem: Problem, inner: _native.Count) -> None:
        self.problem = problem
        self.total = number(inner.digits)
        self._inner = inner
        self._rows = {self._key(key): number(digits) for key, digits in inner.rows or []}

    def _key(self, key: int | list[Any]) -> Any:
        if isinstance(key, int):
            return key
        cells = self.problem._cells.each(key)
        return cells[0] if len(cells) == 1 else tuple(cells)

    def __getitem__(self, key: Any) -> int:
        return self._rows[key]

    def __iter__(self) -> Iterator[Any]:
        return iter(self._rows)

    def __len__(self) -> int:
        return len(self._rows)

    def __repr__(self) -> str:
        return f"Counts({self._rows!r})"

"""A tour, and a reason why there is none."""

from __future__ import annotations

from typing import Any

from . import _native
from ._keywords import Cell
from ._problem import OfProblem, Problem


class Tour(list[Cell], OfProblem):
    """A list of cells, in the order of the visits. A closed tour does not repeat its first.

    Optional cells that it leaves out are not in the list.

    Its text and its picture show the tour as it was found, even if the list is changed. A copy or a pickle
    is a plain list.

    >>> tour = solve("2x2", piece="wazir", start="a1", end="a2").tour
    >>> tour
    [(1, 0), (1, 1), (0, 1), (0, 0)]
    >>> print(tour.text("chess"), end="")
    a1 b1 b2 a2

    Attributes:
        problem: The problem that it solves.
    """

    _inner: _native.Tour

    def __init__(self, problem: Problem, inner: _native.Tour) -> None:
        super().__init__(problem._cells.each(inner.cells))
        self.problem = problem
        self._inner = inner

    @property
    def engine(self) -> str:
        """The engine that found it, such as "sat-step"."""
        return self._inner.engine

    @property
    def uniform(self) -> bool | None:
        """From `sample`: whether every tour had exactly the same chance."""
        return self._inner.is_uniform

    @property
    def same_as(self) -> int | None:
        """With `mark_symmetry`: the number, from 1, of the first tour of its class, unless it is that one."""
        return self._inner.same_as

    @property
    def symmetric(self) -> bool | None:
        """With `mark_symmetry`: whether a symmetry of the problem maps it to itself."""
        return self._inner.is_symmetric

    def __str__(self) -> str:
        return repr(self)

    def __reduce_ex__(self, protocol: object) -> tuple[Any, ...]:
        return list, (list(self),)


class Reason(OfProblem):
    """Why no tour exists. `str` gives the argument in words.

    >>> reason = solve("3x3").reason
    >>> reason.kind
    'cut'
    >>> print(reason)
    No move leads to or from the cell 1,1, so it is cut off from the other cells.

    Attributes:
        problem: The problem that it refutes.
        kind: "cut", "shortage", "clues", "symmetry", "weights", "remaining-cut", "remaining-shortage",
            "trap", "fork", "few-successors" or "few-predecessors", which `verify` checks; or "refutation"
            or "exhausted", which are the word of a finished search.
        cells: The cells that the argument is about.
        weights: For the kind "weights", the weight of each of those cells.
        groups: For that kind, sets of cells, each with the worth of a move across its border.
        conflict: For the word of a search, the options that cannot all hold, if a brief effort found them.
        outside_claim: Whether it is only the word of an outside solver.
    """

    _inner: _native.Reason

    def __init__(self, problem: Problem, inner: _native.Reason) -> None:
        cells = problem._cells
        self.problem = problem
        self.kind = inner.kind
        self.cells = cells.each(inner.cells)
        self.weights = {cells.of(cell): weight for cell, weight in inner.weights}
        self.groups = [(cells.each(group), weight) for group, weight in inner.groups]
        self.conflict = inner.conflict
        self.outside_claim = inner.is_outside_claim
        self._inner = inner

    def __repr__(self) -> str:
        return f"<Reason ({self.kind}): {self}>"

    def __str__(self) -> str:
        return self._inner.text

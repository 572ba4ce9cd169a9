"""What `solve` and `best` answer."""

from __future__ import annotations

from functools import cached_property

from . import _native
from ._evidence import Reason, Tour
from ._problem import OfProblem, Problem


class Outcome(OfProblem):
    """A tour, a reason or a limit. It is true if it has a tour."""

    _inner: _native.Report | _native.Best

    def __init__(self, problem: Problem, inner: _native.Report | _native.Best) -> None:
        self.problem = problem
        self.limit = inner.limit
        self._inner = inner

    # A huge tour takes far more memory as tuples, so it is converted only if it is asked for.
    @cached_property
    def tour(self) -> Tour | None:
        """The tour, if one was found. The checker has accepted it."""
        tour = self._inner.tour
        return None if tour is None else Tour(self.problem, tour)

    @cached_property
    def reason(self) -> Reason | None:
        """Why there is no tour, if the status is "impossible"."""
        reason = self._inner.reason
        return None if reason is None else Reason(self.problem, reason)

    def __bool__(self) -> bool:
        return self._inner.status in ("found", "optimal")

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: {' '.join(self.text('none').splitlines())}>"


class Answer(Outcome):
    """The answer of `solve`. It is true if it has a tour, and `str` gives what the command prints.

    Attributes:
        status: "found", "impossible", or at a limit "unknown".
        limit: What left it unknown: "time", "memory", "size" or "stuck".
        engine: The engine that gave it, unless it is unknown.
        cross_checked: Whether a second, independent engine agreed.
        proof_format: "drat" or "pb", if a proof was written.
        shortfall: In words, the limit that left it unknown, or that cut its proof or its cross-check short.
        problem: The problem that it answers.
    """

    def __init__(self, problem: Problem, inner: _native.Report) -> None:
        super().__init__(problem, inner)
        self.status = inner.status
        self.engine = inner.engine
        self.cross_checked = inner.is_cross_checked
        self.proof_format = inner.proof_format
        self.shortfall = inner.shortfall


class Best(Outcome):
    """The answer of `best`. It is true if it has a tour, and `str` gives what the command prints.

    Attributes:
        status: "optimal" if the value meets the bound, "found" for the best tour before a limit,
            "impossible", or "unknown" if a limit came before any tour.
        value: The tour's value of the goal's sum, such as its cells or its turns.
        bound: No tour has a better value than this.
        bound_kind: Where the bound comes from, such as "cut" or "search".
        bound_cells: The cells of the bound's cut, or those that it gives a weight.
        proven_bound: The bound that the proof shows, if one was written.
        shortfall: In words, why that proof shows less than the bound or is not there, or why a named engine stopped.
        limit: What stopped the search: "time", "memory", "size" or "stuck".
        problem: The problem that it answers.
    """

    def __init__(self, problem: Problem, inner: _native.Best) -> None:
        super().__init__(problem, inner)
        self.status = inner.status
        self.value = inner.value
        self.bound = inner.bound
        self.proven_bound = inner.proven_bound
        self.shortfall = inner.shortfall
        self.bound_kind = inner.bound_kind
        self.bound_cells = problem._cells.each(inner.bound_cells)

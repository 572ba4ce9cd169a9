"""A problem that has been stated and checked."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from . import _native, _sources
from ._cells import Cells
from ._errors import InputError
from ._keywords import Keywords, Look, refuse_unknown
from ._output import Shown, checked_look
from ._rules import Rules
from ._settings import Bytes, Settings, settings
from ._sources import Source

if TYPE_CHECKING:
    from typing_extensions import Unpack


class Problem(Shown):
    """A board or a graph with its rules. Every job takes what this class takes, or one of its objects.

    >>> problem = Problem("4x5", start=(0, 0), end="e1")
    >>> problem
    <Problem: 4x5 board, 20 cells, knight, open, from a4, to e1>
    >>> count(problem), count(problem, link="a4-c3")
    (12, 2)

    The source is one of:

    - a size: `"5x6"`, `"4x4x4"`, `(5, 6)` or `8`
    - the path of a model, a grid or a graph; or such a file that is open; or its text, if that has a line break
    - a grid as a nested list, a numpy array, a pandas table or a list of strings: a number is a clue; `0`, `None`,
      `"."` and `True` are free cells; `-1`, `"#"` and `False` are holes
    - a networkx graph
    - another problem, or a puzzle, to which the keywords add

    A cell is `(row, col)` from 0 at the top left, a chess square such as `"d4"`, or a graph's own node.

    Keyword Args:
        closed, open: Whether the last cell must be one move from the first.
        piece: "knight" (the default), "king", "wazir", "camel", "zebra", "giraffe", "pylons", a leap such as
            `(1, 2)`, or a list of leaps.
        shape: "flat", "cylinder", "moebius", "torus", "klein" or "hex".
        start, end: The first cell, and the last.
        hole, holes: A cell to remove, or several.
        clue, clues: `{cell: number}`, counted from 1.
        begin: The first cells, as played so far: a list, or a text such as "a1 b3 d4".
        link, links: A move that the tour uses, or several. Each is a pair of cells, or a text such as "a1-b3".
        wall, walls: Moves that it does not use, likewise.
        via: Cells that come in this order.
        waypoints: A grid's numbers give only an order, from the start to the end, as in Zip.
        symmetry: "half", "quarter", "left-right", "top-bottom" or "diagonal".
        magic: "rows", "columns", "both" or "diagonals".
        uncrossed: No two moves cross.
        title: The heading of pictures.
        input: The format, if it is in doubt: "grid", "edges", "arcs", "matrix", "graph6", "dot", "dimacs",
            "tsplib" or "model". A nested list may be "edges", "arcs" or "matrix" too.
        heading: Whether a table's first line is a heading or a size, and not data, if that is in doubt.
        free, hole_mark: The marks of a grid's free cells and of its holes, if they are in doubt.
        style, labels, no_caption, animate, first_step: How the problem and its answers are shown; see `svg`.

    Raises:
        ValueError: The source or a keyword makes no sense. A missing file is a `FileNotFoundError` too.
    """

    _inner: _native.Problem
    _cells: Cells
    _look: dict[str, Any]
    _has_waypoints: bool

    def __init__(self, source: Source | Problem, **keywords: Unpack[Keywords]) -> None:
        self._state(source, keywords, [])

    def _state(self, source: Source | Problem, keywords: Mapping[str, Any], limits: Settings) -> None:
        refuse_unknown(keywords, Keywords.__annotations__)
        given = {keyword: value for keyword, value in keywords.items() if value is not None}
        self._look = {keyword: given[keyword] for keyword in Look.__annotations__ if keyword in given}
        if isinstance(source, Problem):
            if source._has_waypoints:
                given.pop("waypoints", None)
            _sources.refuse_reading(given, "a problem that has been read")
            statement, self._cells = source._inner.statement, source._cells
            self._look, self._has_waypoints = source._look | self._look, source._has_waypoints
        else:
            statement, self._cells = _sources.state(source, given, limits)
            self._has_waypoints = bool(given.get("waypoints"))
        rules = Rules(statement, self._cells).spell(given)
        self._inner = source._inner if isinstance(source, Problem) and not rules else statement.build(rules)
        # A bad look should fail now, and not after the work.
        self._printer("text", {})

    @property
    def size(self) -> tuple[int, ...] | None:
        """The length of each side, or None for a graph."""
        return tuple(self._inner.statement.sides) or None

    @property
    def cell_count(self) -> int:
        """The number of cells that a tour visits."""
        return self._inner.cell_count

    @property
    def closed(self) -> bool:
        """Whether the last cell must be one move from the first."""
        return self._inner.is_closed

    @property
    def title(self) -> str | None:
        """The heading of pictures, if there is one."""
        return self._inner.title

    @property
    def reading(self) -> str | None:
        """How a text was understood, where it could have been meant otherwise."""
        return self._inner.statement.reading

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: {self._inner.summary}>"

    def __str__(self) -> str:
        """The grid, if one can state the problem."""
        try:
            return self.text().rstrip("\n")
        except InputError:
            return self._inner.summary

    def _write(self, format: str, look: Mapping[str, Any]) -> str:
        return self._show(None, format, look)

    def _show(self, subject: _native._Subject, format: str, look: Mapping[str, Any]) -> str:
        return self._printer(format, look).write(subject, [])

    def _printer(self, format: str, look: Mapping[str, Any]) -> _native.Printer:
        return _native.Printer(self._inner, format, checked_look({**self._look, **look}))


def stated(source: Source | Problem, keywords: Mapping[str, Any], memory_limit: Bytes) -> Problem:
    """The problem of a job, read within its memory limit."""
    if isinstance(source, Problem) and not keywords:
        return source
    problem = Problem.__new__(Problem)
    problem._state(source, keywords, settings(memory_limit=memory_limit))
    return problem

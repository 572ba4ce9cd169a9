"""A problem that has been stated and checked."""

from __future__ import annotations

import os
from collections.abc import Mapping
from typing import IO, TYPE_CHECKING, Any

from . import _native, _sources
from . import _values as values
from ._cells import Cells, Speller
from ._errors import InputError
from ._keywords import Keywords, Look, refuse_unknown
from ._output import Shown, shown
from ._settings import documented, settings
from ._sources import Source

if TYPE_CHECKING:
    from typing_extensions import Unpack


@documented(None, Keywords.__annotations__)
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
    - a networkx graph, which is drawn at the `pos`, or the `x` and `y`, of its nodes
    - a dict from each vertex to its neighbours, or of `nodes` and `edges`, which is read as a file of its text is
    - another problem, or a puzzle, to which the keywords add

    A cell is `(row, col)` from 0 at the top left, a chess square such as `"d4"`, or a graph's own node.

    A keyword takes the command line's text, or Python's own values. A piece may be a leap such as `(1, 2)` or a list
    of leaps, a move a pair of cells, and clues `{cell: number}`. `hole`, `via`, `link` and `wall` take one or several.
    `require` takes one requirement or several, and `optional` "*", a text such as "a1:d4 h8", or cells.
    With `input`, a nested list may be "edges", "arcs" or a "matrix".

    Raises:
        ValueError: The source or a keyword makes no sense. A missing file is a `FileNotFoundError` too.
    """

    _inner: _native.Problem
    _cells: Cells
    _look: dict[str, Any]
    _has_waypoints: bool

    def __init__(self, source: Source | Problem, **keywords: Unpack[Keywords]) -> None:
        self._state(source, keywords, None)

    def _state(self, source: Source | Problem, keywords: Mapping[str, Any], memory_limit: object) -> None:
        refuse_unknown(keywords, Keywords.__annotations__)
        given = {keyword: value for keyword, value in keywords.items() if value is not None}
        self._look = {keyword: given[keyword] for keyword in Look.__annotations__ if keyword in given}
        if isinstance(source, Problem):
            if source._has_waypoints:
                given.pop("waypoints", None)
            settings(None, given).refuse_reading()
            statement, self._cells = source._inner.statement, source._cells
            self._look, self._has_waypoints = source._look | self._look, source._has_waypoints
        else:
            statement, self._cells = _sources.state(source, {**given, "memory_limit": memory_limit})
            self._has_waypoints = bool(given.get("waypoints"))
        if isinstance(source, Problem) and given.keys() <= self._look.keys():
            self._inner = source._inner
        else:
            # The look may be meant for later, or be handed down, so it need not fit this problem.
            rules = {keyword: value for keyword, value in given.items() if keyword not in self._look}
            self._inner = _native.Problem(statement, settings(None, rules, Speller(statement, self._cells)))
        # A bad look should fail now, and not after the work.
        self._printer("text", {})

    @property
    def size(self) -> tuple[int, ...] | None:
        """The length of each side, or None for a graph."""
        return tuple(self._inner.statement.sides) or None

    @property
    def cell_count(self) -> int:
        """The number of cells. A tour visits them all, unless some are optional."""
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

    def model(self) -> str:
        """The text of a model that holds all of the problem, as the command `show` prints it."""
        return self._printer("model", {}).write(None, settings(None, {}))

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
        return self._printer(format, look).write(subject, settings(None, {}))

    def _printer(self, format: str, look: Mapping[str, Any]) -> _native.Printer:
        return _native.Printer(self._inner, shown({**self._look, **look}, format=format))


class OfProblem(Shown):
    """What a job says of a problem, whose printer writes it. `str` gives what the command prints."""

    problem: Problem
    _inner: _native._Subject

    def __str__(self) -> str:
        return self.text().rstrip("\n")

    def _write(self, format: str, look: Mapping[str, Any]) -> str:
        return self.problem._show(self._inner, format, look)


def problems(source: str | os.PathLike[str] | IO[Any], **keywords: Unpack[Keywords]) -> list[Problem]:
    r"""Reads a file or a text of one or more grids, such as the command `generate` prints.

    >>> [count(grid) for grid in problems("1 . .\n. . 6\n\n1 . .\n. 6 .", piece="wazir")]
    [1, 0]

    Args:
        source: A path, an open file, or a text with a line break.
        **keywords: Those of `Problem`, for each of the grids.
    """
    refuse_unknown(keywords, Keywords.__annotations__)
    if not isinstance(source, str | os.PathLike) and not hasattr(source, "read"):
        raise values.wrong("the problems", "a path, an open file or a text", source)
    statements: list[Any] = _sources.read(source, settings(None, keywords))
    return [Problem(statement, **keywords) for statement in statements]


def own_keywords(typed: type) -> list[str]:
    """A job's keywords, without those that state its problem."""
    return [name for name in typed.__annotations__ if name not in Keywords.__annotations__]


def job(
    task: str, typed: type, source: Source | Problem, keywords: Mapping[str, Any], **more: object
) -> tuple[Problem, _native.Settings]:
    """The problem of a job, read within its memory limit, and its settings. `typed` lists the job's keywords."""
    refuse_unknown(keywords, typed.__annotations__)
    how = settings(task, {name: keywords[name] for name in keywords.keys() - Keywords.__annotations__} | more)
    stating = {name: value for name, value in keywords.items() if name in Keywords.__annotations__}
    if isinstance(source, Problem) and not stating:
        return source, how
    problem = Problem.__new__(Problem)
    problem._state(source, stating, keywords.get("memory_limit"))
    return problem, how

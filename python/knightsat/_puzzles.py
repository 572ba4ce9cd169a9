"""Making puzzles, and laying them out for paper."""

from __future__ import annotations

import warnings
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any, overload

from . import _native
from . import _values as values
from ._errors import InputError
from ._evidence import Tour
from ._keywords import Look, OfGenerate
from ._output import Picture, shown
from ._problem import Problem, job, own_keywords
from ._settings import documented
from ._sources import Source

if TYPE_CHECKING:
    from typing_extensions import Unpack


class Puzzle(Problem):
    """A problem from `generate`, which is proved to have one solution. `str` gives its grid.

    It keeps its piece, its shape and its rules, so every job takes it as it is.

    Attributes:
        clues: The number that each cell shows, from 1 upwards.
        solution: The one solution.
    """

    def __init__(self, blank: Problem, made: _native.Puzzle, is_zip: bool) -> None:
        self._inner, self._made = made.problem, made
        self._cells, self._look = blank._cells, blank._look
        self._has_waypoints = is_zip or blank._has_waypoints
        self.clues = {self._cells.of(cell): number for cell, number in made.clues}
        self.solution = Tour(self, made.solution)
        self.difficulty = made.difficulty

    def _write(self, format: str, look: Mapping[str, Any]) -> str:
        return self._show(None if format.lower() == "svg" else self._made, format, look)


@overload
def generate(problem: Source | Problem, *, limit: None = None, **keywords: Unpack[OfGenerate]) -> Puzzle: ...
@overload
def generate(problem: Source | Problem, *, limit: int, **keywords: Unpack[OfGenerate]) -> list[Puzzle]: ...
@documented("generate", own_keywords(OfGenerate))
def generate(
    problem: Source | Problem, *, limit: int | None = None, **keywords: Unpack[OfGenerate]
) -> Puzzle | list[Puzzle]:
    """Makes a puzzle that has exactly one solution, or with `limit` a list of different ones.

    >>> hidato = generate("6x6", piece="king", difficulty="hard", seed=1)
    >>> count(hidato), solve(hidato).tour == hidato.solution
    (1, True)

    Args:
        problem: A size, a path, a grid, a networkx graph or a `Problem`.
        limit: Make a list of this many.
        **keywords: Those below, and those of `Problem`. With `waypoints=True` the puzzles are Zip puzzles.
            A number as `walls` or `links` gives each puzzle that many, each of them needed.

    Raises:
        ValueError: The problem has no tour.
        GaveUp: At a limit, or if no puzzle of that difficulty turns up.
    """
    is_zip = values.switch("waypoints", keywords.pop("waypoints", False))
    blank, how = _blank(problem, keywords, is_zip)
    made = blank._inner.generate(how, 1 if limit is None else values.whole("limit", limit))
    puzzles = [Puzzle(blank, puzzle, is_zip) for puzzle in made]
    return puzzles[0] if limit is None else puzzles


def _blank(source: Source | Problem, keywords: Mapping[str, Any], is_zip: bool) -> tuple[Problem, _native.Settings]:
    """A Zip puzzle needs no numbers yet, but a grid that has some keeps them as waypoints."""
    counts = {name: keywords[name] for name in ("walls", "links") if values.is_whole(keywords.get(name))}
    keywords = {name: value for name, value in keywords.items() if name not in counts}
    if is_zip:
        try:
            return job("generate", OfGenerate, source, {**keywords, "waypoints": True}, waypoints=True, **counts)
        except InputError:
            pass
    return job("generate", OfGenerate, source, keywords, waypoints=is_zip, **counts)


def worksheet(
    puzzles: Problem | Iterable[Problem],
    *,
    key: bool = False,
    paper: str = "a4",
    title: str | None = None,
    **look: Unpack[Look],
) -> Picture:
    """Lays out puzzles for printing.

    >>> puzzles = generate("5x5", piece="king", limit=4)
    >>> worksheet(puzzles, title="Friday").save("sheet.svg")
    >>> worksheet(puzzles, key=True).save("key.svg")

    Args:
        puzzles: From `generate`, or your own, as from `problems`. One with several solutions gets a warning.
        key: Draw the solutions.
        paper: "a4" or "letter".
        title: The heading of each page.
        **look: `labels`, `no_caption`, the `style` of the key, and a `text` to put in the cells.

    Raises:
        ValueError: A puzzle has no solution, or is too large for a page.
    """
    expected = "puzzles from generate, or problems"
    each = [puzzles] if isinstance(puzzles, Problem) else values.items("puzzles", expected, puzzles)
    if not all(isinstance(puzzle, Problem) for puzzle in each):
        raise values.wrong("puzzles", expected, each)
    entries = [puzzle._made if isinstance(puzzle, Puzzle) else puzzle._inner for puzzle in each]
    picture, unfit = _native.worksheet(entries, shown(look, paper=paper, title=title), values.switch("key", key))
    for number in unfit:
        warnings.warn(f"puzzle {number} has more than one solution", stacklevel=2)
    return Picture(picture)

"""Making puzzles, and laying them out for paper."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any, overload

from . import _native
from . import _values as values
from ._errors import InputError
from ._evidence import Tour
from ._keywords import Keywords, Look
from ._output import Picture, checked_look
from ._problem import Problem, stated
from ._settings import Bytes, Seconds, settings
from ._sources import Source

if TYPE_CHECKING:
    from typing_extensions import Unpack


class Puzzle(Problem):
    """A problem from `generate`, which is proved to have one solution. `str` gives its grid.

    It keeps its piece, its shape and its rules, so every job takes it as it is.

    Attributes:
        clues: The number that each cell shows, from 1 upwards.
        solution: The one solution.
        difficulty: "easy", "medium" or "hard".
    """

    def __init__(self, blank: Problem, made: _native.Puzzle, kind: _native._Kind) -> None:
        self._inner, self._made = made.problem, made
        self._cells, self._look = blank._cells, blank._look
        self._has_waypoints = kind["waypoints"] or blank._has_waypoints
        self.clues = {self._cells.of(cell): number for cell, number in made.clues}
        self.solution = Tour(self, made.solution)
        self.difficulty = kind["difficulty"].strip().lower()

    def _write(self, format: str, look: Mapping[str, Any]) -> str:
        return self._show(None if format.lower() == "svg" else self._made, format, look)


@overload
def generate(
    problem: Source | Problem,
    *,
    limit: None = None,
    difficulty: str = "medium",
    pattern: str | None = None,
    seed: int = 0,
    threads: int | None = None,
    time_limit: Seconds = None,
    memory_limit: Bytes = None,
    **keywords: Unpack[Keywords],
) -> Puzzle: ...
@overload
def generate(
    problem: Source | Problem,
    *,
    limit: int,
    difficulty: str = "medium",
    pattern: str | None = None,
    seed: int = 0,
    threads: int | None = None,
    time_limit: Seconds = None,
    memory_limit: Bytes = None,
    **keywords: Unpack[Keywords],
) -> list[Puzzle]: ...
def generate(
    problem: Source | Problem,
    *,
    limit: int | None = None,
    difficulty: str = "medium",
    pattern: str | None = None,
    seed: int = 0,
    threads: int | None = None,
    time_limit: Seconds = None,
    memory_limit: Bytes = None,
    **keywords: Unpack[Keywords],
) -> Puzzle | list[Puzzle]:
    """Makes a puzzle that has exactly one solution, or with `limit` a list of different ones.

    >>> hidato = generate("6x6", piece="king", difficulty="hard", seed=1)
    >>> count(hidato), solve(hidato).tour == hidato.solution
    (1, True)

    Args:
        problem: A size, a path, a grid, a networkx graph or a `Problem`.
        limit: Make a list of this many.
        difficulty: "easy", "medium" or "hard".
        pattern: The symmetry of the cells with clues: "half", "quarter", "left-right", "top-bottom" or "diagonal".
        seed: The same seed gives the same puzzles.
        threads: The default is one for each core.
        time_limit: In seconds.
        memory_limit: In bytes, or a size such as "500M".
        **keywords: What states the problem; see `Problem`. With `waypoints=True` the puzzles are Zip puzzles.

    Raises:
        ValueError: The problem has no tour.
        GaveUp: At a limit, or if no puzzle of that difficulty turns up.
    """
    how = settings(seed=seed, threads=threads, time_limit=time_limit, memory_limit=memory_limit)
    kind: _native._Kind = {
        "difficulty": values.word("difficulty", difficulty),
        "pattern": values.optional_word("pattern", pattern),
        "waypoints": values.switch("waypoints", keywords.pop("waypoints", False)),
    }
    blank = _blank(problem, keywords, kind["waypoints"], memory_limit)
    made = blank._inner.generate(how, kind, 1 if limit is None else values.whole("limit", limit))
    puzzles = [Puzzle(blank, puzzle, kind) for puzzle in made]
    return puzzles[0] if limit is None else puzzles


def _blank(source: Source | Problem, keywords: Mapping[str, Any], is_zip: bool, memory_limit: Bytes) -> Problem:
    """A Zip puzzle needs no numbers yet, but a grid that has some keeps them as waypoints."""
    if is_zip:
        try:
            return stated(source, {**keywords, "waypoints": True}, memory_limit)
        except InputError:
            pass
    return stated(source, keywords, memory_limit)


def worksheet(
    puzzles: Puzzle | Iterable[Puzzle],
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
        puzzles: From `generate`.
        key: Draw the solutions.
        paper: "a4" or "letter".
        title: The heading of each page.
        **look: `labels`, `no_caption`, and the `style` of the key.
    """
    each = [puzzles] if isinstance(puzzles, Puzzle) else values.items("puzzles", "puzzles from generate", puzzles)
    if not all(isinstance(puzzle, Puzzle) for puzzle in each):
        raise values.wrong("puzzles", "puzzles from generate", each)
    made, heading = [puzzle._made for puzzle in each], None if title is None else values.text("title", title)
    sheet = _native.worksheet(made, values.word("paper", paper), heading, checked_look(look), values.switch("key", key))
    return Picture(sheet)

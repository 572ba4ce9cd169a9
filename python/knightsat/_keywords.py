"""The types of the keywords that each job takes. The library's table says what they mean, and a test compares them."""

from __future__ import annotations

import difflib
import os
from collections.abc import Iterable, Mapping, Sequence
from datetime import timedelta
from typing import Any, TypeAlias, TypedDict

from ._errors import UsageError

Cell: TypeAlias = Any
"""Coordinates, a chess square such as "d4", or a graph's own node."""

Moves: TypeAlias = str | Iterable[Any]
"""A pair of cells, a text such as "a1-b3", or several of those."""


class Look(TypedDict, total=False):
    """How problems and answers are shown."""

    style: str | None
    labels: bool
    no_caption: bool
    animate: bool
    first_step: int | None
    text: str | None


class Keywords(Look, total=False):
    """What states a problem. `Problem` describes each. Only `generate` takes a number of `walls` or `links`."""

    closed: bool | None
    open: bool | None
    piece: str | Iterable[int | str | Sequence[int]] | None
    shape: str | None
    start: Cell | None
    end: Cell | None
    hole: Cell | Iterable[Cell] | None
    holes: Cell | Iterable[Cell] | None
    clue: str | Mapping[Cell, int] | Iterable[Any] | None
    clues: str | Mapping[Cell, int] | Iterable[Any] | None
    begin: str | Iterable[Cell] | None
    link: Moves | None
    links: Moves | int | None
    wall: Moves | None
    walls: Moves | int | None
    via: Cell | Iterable[Cell] | None
    waypoints: bool
    symmetry: str | None
    magic: str | None
    uncrossed: bool | None
    require: str | Iterable[str] | None
    optional: str | Cell | Iterable[Cell] | None
    title: str | None
    input: str | None
    heading: bool | str | None
    free: str | int | None
    hole_mark: str | int | None


class Limited(Keywords, total=False):
    """What every job takes."""

    time_limit: float | str | timedelta | None
    memory_limit: float | str | None


class OfDraw(Limited, total=False):
    """What `draw` takes."""

    answer_input: str | None


class OfVerify(OfDraw, total=False):
    """What `verify` takes."""

    encoding: str | None
    amo: str | None


class Seeded(Limited, total=False):
    """What every job takes that has a choice of engines and makes random choices."""

    engine: str
    seed: int


class OfBest(Seeded, total=False):
    """What `best` takes."""

    minimise: str | None
    maximise: str | None
    minimize: str | None
    maximize: str | None
    proof: str | os.PathLike[str] | None


class OfSample(Seeded, total=False):
    """What `sample` takes."""

    threads: int | None


class OfSolve(OfSample, total=False):
    """What `solve` takes."""

    encoding: str | None
    amo: str | None
    solver: str | os.PathLike[str] | Sequence[str] | None
    cross_check: bool
    proof: str | os.PathLike[str] | None
    proof_format: str | None


class OfCount(Limited, total=False):
    """What `count` takes."""

    engine: str
    directed: bool
    up_to_symmetry: bool
    cross_check: bool
    shard: str | tuple[int, int] | None
    threads: int | None


class OfTours(Seeded, total=False):
    """What `tours` takes."""

    directed: bool
    up_to_symmetry: bool
    mark_symmetry: bool


class OfGenerate(Limited, total=False):
    """What `generate` takes."""

    difficulty: str
    pattern: str | None
    seed: int
    threads: int | None


class OfExplain(Limited, total=False):
    """What `explain` takes."""

    threads: int | None


# The command line's options for output are methods and functions here.
_ELSEWHERE = {
    "format": "use the answer's .text(format)",
    "output": "use the answer's .save(path)",
    "key": "use a puzzle's .solution, or knightsat.worksheet(puzzles, key=True)",
    "paper": "use knightsat.worksheet(puzzles, paper=...)",
}


def refuse_unknown(keywords: Iterable[str], known: Iterable[str]) -> None:
    """Raises for the first keyword that is not known, with advice if there is any."""
    for keyword in keywords:
        if keyword not in known:
            guesses = difflib.get_close_matches(keyword, known, n=1, cutoff=0.75)
            advice = _ELSEWHERE.get(keyword, f"did you mean {guesses[0]!r}?" if guesses else "help() lists them")
            raise UsageError(f"{keyword!r} is not a keyword of this function; {advice}")

"""Finding, counting, listing and sampling tours, and seeking the best."""

from __future__ import annotations

import os
import warnings
from collections.abc import Generator
from typing import TYPE_CHECKING, overload

from . import _native
from . import _values as values
from ._answers import Answer, Best
from ._counts import Counts, number
from ._errors import InputError
from ._evidence import Tour
from ._keywords import OfBest, OfCount, OfSample, OfSolve, OfTours
from ._problem import Problem, job, own_keywords
from ._settings import documented
from ._sources import Source

if TYPE_CHECKING:
    from typing_extensions import Unpack


@documented("solve", own_keywords(OfSolve))
def solve(problem: Source | Problem, **keywords: Unpack[OfSolve]) -> Answer:
    """Finds one tour, or shows that none exists. At a limit the answer's status is "unknown".

    >>> solve("5x5", start=(2, 2)).status, solve("5x5", closed=True).status
    ('found', 'impossible')

    Args:
        problem: A size, a path, a grid, a networkx graph or a `Problem`.
        **keywords: Those below, and those of `Problem`.

    Warns:
        RuntimeWarning: The answer stands, but a limit cut its proof or its cross-check short.
    """
    problem, how = job("solve", OfSolve, problem, keywords)
    answer = Answer(problem, problem._inner.solve(how))
    if answer.status != "unknown":
        _warn(answer.shortfall)
    return answer


@overload
def count(problem: Source | Problem, *, by: None = None, each: None = None, **keywords: Unpack[OfCount]) -> int: ...
@overload
def count(problem: Source | Problem, *, by: str, each: None = None, **keywords: Unpack[OfCount]) -> Counts: ...
@overload
def count(problem: Source | Problem, *, by: None = None, each: str, **keywords: Unpack[OfCount]) -> Counts: ...
@documented("count", own_keywords(OfCount))
def count(
    problem: Source | Problem, *, by: str | None = None, each: str | None = None, **keywords: Unpack[OfCount]
) -> int | Counts:
    """The exact number of tours. A tour and its reverse count once.

    >>> [count((3, cols), closed=True) for cols in (8, 10, 12)]
    [0, 16, 176]
    >>> count("4x4", piece="wazir", closed=True, by="turn(*)")
    Counts({8: 4, 12: 2})
    >>> count("5x5", each="end")[0, 0]
    304

    Args:
        problem: A size, a path, a grid, a networkx graph or a `Problem`.
        by: A sum. The answer then maps each of its values to the tours that have it.
        each: "move", "end" or "visit". The answer then maps each move or cell to the tours that have it.
        **keywords: Those below, and those of `Problem`.

    Raises:
        GaveUp: At a limit, or if the count is out of reach.

    Warns:
        RuntimeWarning: The count stands, but a limit cut its cross-check short.
    """
    problem, how = job("count", OfCount, problem, keywords, by=by, each=each)
    counted = problem._inner.count(how)
    _warn(counted.shortfall)
    return number(counted.digits) if by is None and each is None else Counts(problem, counted)


@documented("list", own_keywords(OfTours))
def tours(
    problem: Source | Problem, *, limit: int | None = None, **keywords: Unpack[OfTours]
) -> Generator[Tour, None, None]:
    """Yields the tours that `count` counts, and finds them only as they are asked for.

    A time limit counts from this call, for the whole list.

    >>> len(next(tours("8x8"))), len(list(tours("3x4")))
    (64, 8)

    Args:
        problem: A size, a path, a grid, a networkx graph or a `Problem`.
        limit: Stop after this many.
        **keywords: Those below, and those of `Problem`.

    Raises:
        GaveUp: In place of the next tour, at a limit.
    """
    valid, how = job("list", OfTours, problem, keywords)
    listing = valid._inner.tours(how, None if limit is None else values.whole("limit", limit))
    return _listed(valid, listing, os.getpid())


def _listed(problem: Problem, listing: _native.Listing, process: int) -> Generator[Tour, None, None]:
    # A fork leaves the listing's thread behind, so the child would wait for ever.
    while os.getpid() == process:
        if (tour := next(listing, None)) is None:
            return
        yield Tour(problem, tour)
    raise InputError("these tours are being listed by another process: call tours again in this one")


@overload
def sample(problem: Source | Problem, *, limit: None = None, **keywords: Unpack[OfSample]) -> Tour: ...
@overload
def sample(problem: Source | Problem, *, limit: int, **keywords: Unpack[OfSample]) -> list[Tour]: ...
@documented("sample", own_keywords(OfSample))
def sample(problem: Source | Problem, *, limit: int | None = None, **keywords: Unpack[OfSample]) -> Tour | list[Tour]:
    """Draws a tour at random, or with `limit` a list of them, in which one may come twice.

    >>> sample("6x6", closed=True, seed=1).uniform
    True
    >>> len(sample("5x5", limit=3))
    3

    Args:
        problem: A size, a path, a grid, a networkx graph or a `Problem`.
        limit: Draw a list of this many. It is empty if there is no tour.
        **keywords: Those below, and those of `Problem`.

    Raises:
        ValueError: One tour was asked for, and there is none.
        GaveUp: At a limit.
    """
    problem, how = job("sample", OfSample, problem, keywords)
    drawn = problem._inner.sample(how, 1 if limit is None else values.whole("limit", limit))
    if limit is not None:
        return [Tour(problem, tour) for tour in drawn]
    if not drawn:
        raise InputError("there is no tour to draw; solve says why")
    return Tour(problem, drawn[0])


@documented("best", own_keywords(OfBest))
def best(problem: Source | Problem, goal: str | None = None, **keywords: Unpack[OfBest]) -> Best:
    """Seeks the longest path or cycle, or the tour with the least or the most of a sum.

    A large problem may never be settled. Give it a `time_limit`, and the answer is the best tour so far.

    >>> longest = best("4x4", goal="longest")
    >>> longest.status, longest.value, longest.bound
    ('optimal', 15, 15)
    >>> best("6x6", closed=True, minimise="acute(*)").value
    4

    Args:
        problem: A size, a path, a grid, a networkx graph or a `Problem`.
        goal: "longest", "turns" or "crossings". Without a goal or a sum it is "longest".
        **keywords: Those below, and those of `Problem`.

    Warns:
        RuntimeWarning: The answer stands, but a limit cut its proof short.
    """
    problem, how = job("best", OfBest, problem, keywords, goal=goal)
    answer = Best(problem, problem._inner.best(how))
    _warn(answer.shortfall)
    return answer


def _warn(shortfall: str | None) -> None:
    if shortfall is not None:
        warnings.warn(shortfall, RuntimeWarning, stacklevel=3)

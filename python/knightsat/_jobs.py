"""Finding, counting, listing and sampling tours, and seeking the best."""

from __future__ import annotations

import os
import warnings
from collections.abc import Generator, Sequence
from decimal import Decimal
from typing import TYPE_CHECKING, overload

from . import _native
from . import _values as values
from ._answers import Answer, Best
from ._errors import InputError
from ._evidence import Tour
from ._keywords import Keywords
from ._problem import Problem, stated
from ._settings import Bytes, Seconds, settings
from ._sources import Source

if TYPE_CHECKING:
    from typing_extensions import Unpack


def solve(
    problem: Source | Problem,
    *,
    engine: str = "auto",
    encoding: str | None = None,
    amo: str | None = None,
    solver: str | os.PathLike[str] | Sequence[str] | None = None,
    cross_check: bool = False,
    proof: str | os.PathLike[str] | None = None,
    proof_format: str | None = None,
    seed: int = 0,
    threads: int | None = None,
    time_limit: Seconds = None,
    memory_limit: Bytes = None,
    **keywords: Unpack[Keywords],
) -> Answer:
    """Finds one tour, or shows that none exists. At a limit the answer's status is "unknown".

    >>> solve("5x5", start=(2, 2)).status, solve("5x5", closed=True).status
    ('found', 'impossible')

    Args:
        problem: A size, a path, a grid, a networkx graph or a `Problem`.
        engine: An engine to run alone, such as "sat", "backtrack" or "sweep".
        encoding: Solve by SAT with the "step" or the "edge" encoding.
        amo: The step encoding's at-most-one clauses: "pairwise", "sequential" or "product".
        solver: An outside SAT solver's command, which takes a DIMACS path.
        cross_check: Decide again with another engine.
        proof: A folder for a checked proof, if there is no tour.
        proof_format: "drat" or "pb".
        seed: Another seed gives another tour.
        threads: The default is one for each core. The answer is the same for any number.
        time_limit: In seconds.
        memory_limit: In bytes, or a size such as "500M".
        **keywords: What states the problem; see `Problem`.

    Warns:
        RuntimeWarning: The answer stands, but a limit cut its proof or its cross-check short.
    """
    how = settings(engine=engine, encoding=encoding, amo=amo, solver=solver, cross_check=cross_check, seed=seed)
    how += settings(proof_format=proof_format, threads=threads, time_limit=time_limit, memory_limit=memory_limit)
    if proof is None and proof_format is not None:
        raise InputError("proof_format needs a folder: give proof too")
    uses_sat = (engine or "auto").lower().startswith(("auto", "sat"))
    # A proof is about a CNF, whichever engine answered.
    if not uses_sat and (solver is not None or (encoding is not None and proof is None)):
        raise InputError(f"solver and encoding need the engine sat or auto, and this is {engine}")
    problem = stated(problem, keywords, memory_limit)
    answer = Answer(problem, problem._inner.solve(how, None if proof is None else values.path("proof", proof)))
    if answer.status != "unknown":
        _warn(answer.shortfall)
    return answer


def count(
    problem: Source | Problem,
    *,
    directed: bool = False,
    up_to_symmetry: bool = False,
    engine: str = "auto",
    cross_check: bool = False,
    shard: str | tuple[int, int] | None = None,
    threads: int | None = None,
    time_limit: Seconds = None,
    memory_limit: Bytes = None,
    **keywords: Unpack[Keywords],
) -> int:
    """The exact number of tours. A tour and its reverse count once.

    >>> [count((3, cols), closed=True) for cols in (8, 10, 12)]
    [0, 16, 176]

    Args:
        problem: A size, a path, a grid, a networkx graph or a `Problem`.
        directed: Count both directions of a tour, where the problem allows both.
        up_to_symmetry: Count one tour of each class under rotation, reflection and reversal.
        engine: An engine to count alone: "sweep", "backtrack", "branch", "sat" or "permutations".
        cross_check: Count again with another engine.
        shard: `(i, n)` counts only the ith of n parts, from 1. The parts add up to the whole.
        threads: The default is one for each core.
        time_limit: In seconds.
        memory_limit: In bytes, or a size such as "500M".
        **keywords: What states the problem; see `Problem`.

    Raises:
        GaveUp: At a limit, or if the count is out of reach.

    Warns:
        RuntimeWarning: The count stands, but a limit cut its cross-check short.
    """
    how = settings(directed=directed, up_to_symmetry=up_to_symmetry, engine=engine, cross_check=cross_check)
    how += settings(shard=shard, threads=threads, time_limit=time_limit, memory_limit=memory_limit)
    digits, shortfall = stated(problem, keywords, memory_limit)._inner.count(how)
    _warn(shortfall)
    # `int` alone refuses a text of more than 4,300 digits.
    return int(Decimal(digits))


def tours(
    problem: Source | Problem,
    *,
    limit: int | None = None,
    directed: bool = False,
    up_to_symmetry: bool = False,
    mark_symmetry: bool = False,
    engine: str = "auto",
    seed: int = 0,
    time_limit: Seconds = None,
    memory_limit: Bytes = None,
    **keywords: Unpack[Keywords],
) -> Generator[Tour, None, None]:
    """Yields the tours that `count` counts, and finds them only as they are asked for.

    >>> len(next(tours("8x8"))), len(list(tours("3x4")))
    (64, 8)

    Args:
        problem: A size, a path, a grid, a networkx graph or a `Problem`.
        limit: Stop after this many.
        directed: Yield both directions of a tour, where the problem allows both.
        up_to_symmetry: Yield one tour of each class under rotation, reflection and reversal.
        mark_symmetry: Give each tour its `same_as` and `symmetric`.
        engine: An engine to list alone: "backtrack", "branch", "sat" or "permutations".
        seed: Another seed gives another order.
        time_limit: In seconds from this call, for the whole list.
        memory_limit: In bytes, or a size such as "500M".
        **keywords: What states the problem; see `Problem`.

    Raises:
        GaveUp: In place of the next tour, at a limit.
    """
    how = settings(directed=directed, up_to_symmetry=up_to_symmetry, mark_symmetry=mark_symmetry)
    how += settings(engine=engine, seed=seed, time_limit=time_limit, memory_limit=memory_limit)
    valid = stated(problem, keywords, memory_limit)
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
def sample(
    problem: Source | Problem,
    *,
    limit: None = None,
    engine: str = "auto",
    seed: int = 0,
    threads: int | None = None,
    time_limit: Seconds = None,
    memory_limit: Bytes = None,
    **keywords: Unpack[Keywords],
) -> Tour: ...
@overload
def sample(
    problem: Source | Problem,
    *,
    limit: int,
    engine: str = "auto",
    seed: int = 0,
    threads: int | None = None,
    time_limit: Seconds = None,
    memory_limit: Bytes = None,
    **keywords: Unpack[Keywords],
) -> list[Tour]: ...
def sample(
    problem: Source | Problem,
    *,
    limit: int | None = None,
    engine: str = "auto",
    seed: int = 0,
    threads: int | None = None,
    time_limit: Seconds = None,
    memory_limit: Bytes = None,
    **keywords: Unpack[Keywords],
) -> Tour | list[Tour]:
    """Draws a tour at random, or with `limit` a list of them, in which one may come twice.

    >>> sample("6x6", closed=True, seed=1).uniform
    True
    >>> len(sample("5x5", limit=3))
    3

    Args:
        problem: A size, a path, a grid, a networkx graph or a `Problem`.
        limit: Draw a list of this many. It is empty if there is no tour.
        engine: "sweep" is exactly uniform whatever that takes, and "mix" is quick.
        seed: The same seed gives the same tours.
        threads: The default is one for each core.
        time_limit: In seconds.
        memory_limit: In bytes, or a size such as "500M".
        **keywords: What states the problem; see `Problem`.

    Raises:
        ValueError: One tour was asked for, and there is none.
        GaveUp: At a limit.
    """
    how = settings(engine=engine, seed=seed, threads=threads, time_limit=time_limit, memory_limit=memory_limit)
    problem = stated(problem, keywords, memory_limit)
    drawn = problem._inner.sample(how, 1 if limit is None else values.whole("limit", limit))
    if limit is not None:
        return [Tour(problem, tour) for tour in drawn]
    if not drawn:
        raise InputError("there is no tour to draw; solve says why")
    return Tour(problem, drawn[0])


def best(
    problem: Source | Problem,
    goal: str = "longest",
    *,
    engine: str = "auto",
    seed: int = 0,
    time_limit: Seconds = None,
    memory_limit: Bytes = None,
    **keywords: Unpack[Keywords],
) -> Best:
    """Seeks the longest path or cycle, or the full tour with the fewest turns or crossings.

    A large problem may never be settled. Give it a `time_limit`, and the answer is the best tour so far.

    >>> longest = best("4x4", goal="longest")
    >>> longest.status, longest.value, longest.bound
    ('optimal', 15, 15)

    Args:
        problem: A size, a path, a grid, a networkx graph or a `Problem`.
        goal: "longest", "turns" or "crossings".
        engine: An engine to search alone: "sweep" or "backtrack".
        seed: Another seed searches another way.
        time_limit: In seconds.
        memory_limit: In bytes, or a size such as "500M".
        **keywords: What states the problem; see `Problem`.
    """
    how = settings(engine=engine, seed=seed, time_limit=time_limit, memory_limit=memory_limit)
    problem = stated(problem, keywords, memory_limit)
    return Best(problem, problem._inner.best(how, values.word("goal", goal)))


def _warn(shortfall: str | None) -> None:
    if shortfall is not None:
        warnings.warn(shortfall, RuntimeWarning, stacklevel=3)

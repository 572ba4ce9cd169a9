"""Explaining a puzzle as a person would."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from . import _native
from . import _values as values
from ._evidence import Tour
from ._keywords import Cell, OfExplain
from ._problem import OfProblem, Problem, job, own_keywords
from ._settings import documented
from ._sources import Source

if TYPE_CHECKING:
    from typing_extensions import Unpack


@dataclass(frozen=True)
class Step:
    """One deduction. It places a number, or with waypoints draws or rules out a move. `str` gives its text.

    Attributes:
        cell: The cell that gets a number.
        number: That number, from 1.
        move: The two cells of a move.
        drawn: Whether the tour uses that move.
        rule: The name of the rule, such as "neighbour" or "trial".
        text: The sentence for a player.
        grounds: The other cells to look at.
    """

    cell: Cell | None
    number: int | None
    move: tuple[Cell, Cell] | None
    drawn: bool | None
    rule: str
    text: str
    grounds: list[Cell]

    def __str__(self) -> str:
        return self.text


class Explanation(OfProblem):
    """The answer of `explain`. `str` gives what the command prints. Options are spelled as on the command line.

    Attributes:
        status: "unique", "many" or "impossible".
        tours: The one solution, two of the many, or none.
        difficulty: With one solution: "easy", "medium" or "hard".
        steps: With one solution: the way to it.
        spare: With one solution: the options of which any one can go, if they were sought.
        conflict: With none: options that no tour obeys together.
        minimal: Whether a tour was found without each one of those.
        suspects: Those of them without which the whole problem was found to have a tour.
        safe: With `begin`: the next cells from which the tour can be finished.
        problem: The problem that it explains.
    """

    def __init__(self, problem: Problem, inner: _native.Explanation) -> None:
        cells = problem._cells
        self.problem, self._inner = problem, inner
        self.status = inner.status
        self.tours = [Tour(problem, tour) for tour in inner.tours]
        self.difficulty = inner.difficulty
        self.steps = []
        for named, number, drawn, rule, text, grounds in inner.steps:
            first, *second = cells.each(named)
            cell, move = (None, (first, second[0])) if second else (first, None)
            self.steps.append(Step(cell, number, move, drawn, rule, text, cells.each(grounds)))
        self.spare = inner.spare
        conflict = inner.conflict
        self.conflict = None if conflict is None else conflict[0]
        self.minimal = None if conflict is None else conflict[1]
        self.suspects = None if conflict is None else conflict[2]
        self.safe = None if inner.safe is None else cells.each(inner.safe)

    def __repr__(self) -> str:
        return f"<Explanation: {self.status}>"


@documented("explain", own_keywords(OfExplain))
def explain(
    problem: Source | Problem, *, limit: int | None = None, spare: bool = True, **keywords: Unpack[OfExplain]
) -> Explanation:
    """Says whether a puzzle has one solution, and gives the way to it, a second one, or a conflict.

    >>> hint = explain("2x3", piece="wazir", clues={"a2": 1, "c2": 3}, limit=1)
    >>> hint.status, hint.steps[0].text
    ('unique', '2 must be at b2, the only free cell that shares a side with both 1 and 3.')

    Args:
        problem: A size, a path, a grid, a networkx graph or a `Problem`.
        limit: Stop after this many steps.
        spare: Seek the spare clues, which takes a search for each clue.
        **keywords: Those below, and those of `Problem`.

    Raises:
        GaveUp: At a limit.
    """
    problem, how = job("explain", OfExplain, problem, keywords, limit=limit)
    return Explanation(problem, problem._inner.explain(how, values.switch("spare", spare)))

"""Checking and drawing answers that come from anywhere."""

from __future__ import annotations

import json
import os
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias

from . import _grids
from . import _values as values
from ._answers import Outcome
from ._cells import Cells, Nodes, Vertices
from ._errors import InputError, Rejected, file_errors
from ._evidence import Reason
from ._keywords import OfDraw, OfVerify
from ._output import Picture
from ._problem import Problem, job, own_keywords
from ._puzzles import worksheet
from ._settings import documented
from ._sources import Source

if TYPE_CHECKING:
    from typing_extensions import Unpack

Stored: TypeAlias = Outcome | Reason | str | os.PathLike[str] | Iterable[Any]

_EXPECTED = "an answer, a list of cells, an order matrix, a path or a text"


@documented("verify", own_keywords(OfVerify))
def verify(problem: Source | Problem, answer: Stored | None, **keywords: Unpack[OfVerify]) -> str:
    """Checks an answer, and says what it shows. A wrong answer raises.

    >>> verify("4x4", solve("4x4"))
    'the reason shows that no tour exists'
    >>> verify("2x2", [(0, 0), (0, 1), (1, 1), (1, 0)], piece="wazir", closed=True)
    'this is a tour'

    Args:
        problem: A size, a path, a grid, a networkx graph or a `Problem`.
        answer: An `Answer`, a `Best` or a `Reason`; a list of cells, or of tours; an order matrix as a nested
            list; a JSON answer as a dict; any text that the command reads; or the path of such a text, of a
            proof folder or of an LRAT proof.
        **keywords: Those below, and those of `Problem`.

    Raises:
        Rejected: The answer is wrong. This is a `ValueError`, and names the first fault.
        GaveUp: At a limit, or if a bound of `best` rests on a search alone, and so cannot be checked.
    """
    problem, how = job("verify", OfVerify, problem, keywords)
    if _is_path(answer):
        return problem._inner.verify_file(how, values.path("answer", answer))
    if keywords.get("encoding") or keywords.get("amo"):
        raise InputError("encoding and amo are for a proof: give its path as the answer")
    return problem._inner.verify_text(how, _text(problem, answer, keywords.get("answer_input")).encode())


@documented("draw", own_keywords(OfDraw))
def draw(problem: Source | Problem, answer: Stored | None = None, **keywords: Unpack[OfDraw]) -> Picture:
    """Draws a blank problem, or checks and draws an answer. Several tours make a contact sheet.

    >>> draw("3x4", tours("3x4"), style="line").startswith("<svg")
    True

    Args:
        problem: A size, a path, a grid, a networkx graph or a `Problem`.
        answer: Anything that `verify` takes, but for a proof.
        **keywords: Those below, and those of `Problem`.

    Raises:
        ValueError: The answer is wrong, or the picture would be too large.
    """
    problem, how = job("draw", OfDraw, problem, keywords)
    if answer is None and "text" in problem._look:
        return worksheet(problem, **problem._look)
    printer = problem._printer("svg", {})
    if _is_path(answer):
        path = values.path("answer", answer)
        with file_errors("read", path):
            stored = Path(path).read_bytes()
        return Picture(printer.write(stored, how))
    text = None if answer is None else _text(problem, answer, keywords.get("answer_input")).encode()
    return Picture(printer.write(text, how))


def _is_path(answer: object) -> bool:
    """A string is a path if it names something, or is one word with an extension or a folder."""
    if not isinstance(answer, str):
        return isinstance(answer, os.PathLike)
    is_one_word = len(answer.split()) == 1 and not answer.startswith(("{", "["))
    return os.path.exists(answer) or (is_one_word and any(sign in answer for sign in "./\\"))


def _text(problem: Problem, answer: Any, answer_input: str | None = None) -> str:
    """The answer as a text that the library reads."""
    if isinstance(answer, str):
        return answer
    if isinstance(answer, Outcome | Reason):
        return answer.json()
    if values.is_mapping(answer):
        return _json(_with_names(problem._cells, answer))
    entries = values.rows("answer", _EXPECTED, values.in_order("answer", answer))
    is_matrix = answer_input is not None and answer_input.lower() == "matrix"
    if not is_matrix and entries and all(_is_tour(problem._cells, entry) for entry in entries):
        return "\n".join(_text(problem, tour) for tour in entries)
    if not is_matrix and isinstance(problem._cells, Vertices):
        return _json({"tour": [_vertex(problem._cells, entry) for entry in entries]})
    # Tuples are cells as this package writes them, so no other reading of them is tried.
    axes = len(problem.size or ())
    if not is_matrix and all(isinstance(entry, tuple) and len(entry) == axes for entry in entries):
        return _json({"tour": [problem._cells.name("answer", entry) for entry in entries]})
    if not any(map(values.is_collection, entries)):
        return " ".join(map(str, entries))
    rows = [
        ["#" if _grids.is_missing(step) else step for step in values.items("answer", "a row", row)] for row in entries
    ]
    return _grids.text_of(rows, is_grid=False)


def _is_tour(cells: Cells, entry: object) -> bool:
    """Whether it is one of several tours. One that was copied or pickled is a plain list."""
    if not isinstance(entry, list) or not entry:
        return False
    return all(cells.is_cell(cell) or (isinstance(cells, Vertices) and isinstance(cell, str)) for cell in entry)


def _with_names(cells: Cells, answer: Mapping[Any, Any]) -> Mapping[str, Any]:
    """A JSON answer. Its tour may have a graph's own nodes in place of their names."""
    if not all(isinstance(key, str) for key in answer):
        raise values.wrong("answer", 'a dict such as {"tour": cells}', answer)
    tour = answer.get("tour")
    if isinstance(cells, Nodes) and isinstance(tour, list) and all(map(cells.is_cell, tour)):
        return {**answer, "tour": [cells.name("the tour", node) for node in tour]}
    return answer


def _vertex(vertices: Vertices, vertex: object) -> object:
    try:
        name = vertices.name("the tour", vertex)
    except InputError as fault:
        raise Rejected(str(fault)) from None
    return name if isinstance(vertices, Nodes) else vertices.of(name)


def _json(answer: Mapping[str, Any]) -> str:
    return json.dumps(dict(answer), default=_for_json)


def _for_json(value: object) -> object:
    return values.plain(value) if hasattr(value, "tolist") else values.whole("answer", value)

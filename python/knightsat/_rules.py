"""Turns the keywords that state a problem into the command line's options."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import Any, TypeAlias

from . import _native
from . import _values as values
from ._cells import Cells, Nodes
from ._errors import InputError

Rule: TypeAlias = tuple[str, bool | str | list[str]]
"""An option, with its truth, its text or the names of its cells."""


class Rules:
    """Spells the rules for one board or graph."""

    def __init__(self, statement: _native.Statement, cells: Cells) -> None:
        self._statement = statement
        self._cells = cells

    def spell(self, keywords: Mapping[str, Any]) -> list[Rule]:
        """The rules among the keywords."""
        closed, open = keywords.get("closed"), keywords.get("open")
        if values.switch("open", open) and values.switch("closed", closed):
            raise InputError("closed and open exclude each other")
        if closed is None and open is not None:
            keywords = {**keywords, "closed": not values.switch("open", open)}
        return [rule for keyword, value in keywords.items() for rule in self._rules(keyword, value)]

    def _rules(self, keyword: str, value: Any) -> Iterator[Rule]:
        match keyword:
            case "closed" | "uncrossed":
                yield keyword, values.switch(keyword, value)
            case "shape" | "symmetry" | "magic":
                yield keyword, values.word(keyword, value)
            case "title":
                yield keyword, values.text(keyword, value)
            case "piece":
                yield keyword, _piece(value)
            case "start" | "end":
                yield keyword, self._cells.name(keyword, value)
            case "begin":
                yield keyword, self._route(keyword, value)
            case "hole" | "holes":
                yield from (("hole", name) for name in self._names(keyword, value))
            case "via":
                yield from (("via", name) for name in self._names(keyword, values.in_order(keyword, value)))
            case "link" | "links" | "wall" | "walls":
                yield from ((keyword.rstrip("s"), self._route(keyword, move)) for move in self._moves(keyword, value))
            case "clue" | "clues":
                yield from (("clue", self._clue(keyword, clue)) for clue in self._clues(keyword, value))

    def _names(self, keyword: str, value: Any) -> list[str]:
        """The names of one cell, or of several."""
        return [self._cells.name(keyword, cell) for cell in (value if self._cells.is_several(value) else [value])]

    def _route(self, keyword: str, value: Any) -> str | list[str]:
        """Cells in order, or a text for the library to take apart."""
        if isinstance(value, str) and not self._cells.is_cell(value):
            return value
        return self._names(keyword, values.in_order(keyword, value) if keyword == "begin" else value)

    def _moves(self, keyword: str, value: Any) -> list[Any]:
        if isinstance(value, str):
            return [value]
        moves = values.items(keyword, 'a pair of cells, a text such as "a1-b3", or several of those', value)
        return [moves] if any(map(self._is_one_cell, moves)) else moves

    def _is_one_cell(self, value: object) -> bool:
        if isinstance(value, str) and not isinstance(self._cells, Nodes):
            return self._statement.has_cell(value)
        return self._cells.is_cell(value)

    def _clues(self, keyword: str, value: Any) -> list[Any]:
        if isinstance(value, str):
            return [value]
        clues = values.items(keyword, "{cell: number}", value.items() if hasattr(value, "items") else value)
        return [clues] if clues and values.is_whole(clues[-1]) else clues

    def _clue(self, keyword: str, clue: Any) -> str:
        if isinstance(clue, str):
            return clue
        pair = values.items(keyword, "a cell and its number", clue)
        if len(pair) != 2:
            raise values.wrong(keyword, "a cell and its number", clue)
        return f"{self._cells.name(keyword, pair[0])}={values.whole(keyword, pair[1], 1)}"


def _piece(value: Any) -> str:
    if isinstance(value, str):
        return value
    expected = "a name, a leap such as (1, 2), or several leaps"
    leaps = [value] if values.are_whole(value) else values.items("piece", expected, value)
    if not all(isinstance(leap, str) or values.are_whole(leap) for leap in leaps):
        raise values.wrong("piece", expected, value)
    return "+".join(leap if isinstance(leap, str) else values.joined(leap, ",") for leap in leaps)

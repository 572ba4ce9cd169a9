"""Translates between the user's cells and the library's names for them."""

from __future__ import annotations

import reprlib
from collections.abc import Hashable, Iterable
from typing import Any

from . import _native
from . import _values as values
from ._errors import InputError
from ._keywords import Cell


class Cells:
    """The cells of a board or a box: tuples of coordinates. A chess square names one too."""

    def is_cell(self, value: object) -> bool:
        """Whether a value is meant as one cell, and not as several."""
        return values.are_whole(value)

    def is_several(self, value: Any) -> bool:
        """Whether a value is meant as several cells."""
        return values.is_collection(value) and not self.is_cell(value)

    def name(self, keyword: str, cell: Cell) -> str:
        """The cell as the command line writes it."""
        if isinstance(cell, str):
            return cell
        if not values.are_whole(cell):
            raise values.wrong(keyword, 'a cell such as (0, 1) or "b8"', cell)
        return values.joined(cell, ",")

    def of(self, cell: Any) -> Cell:
        """The user's cell for one of the library's."""
        return cell

    def each(self, cells: list[Any]) -> list[Cell]:
        """The user's cells for some of the library's."""
        return cells


class Vertices(Cells):
    """The vertices of a graph that was read from text: its numbers, or else its words."""

    def is_cell(self, value: object) -> bool:
        return values.is_whole(value)

    def name(self, keyword: str, cell: Cell) -> str:
        if not isinstance(cell, str) and not values.is_whole(cell):
            raise values.wrong(keyword, "the number or the name of a vertex", cell)
        return str(cell)

    def of(self, cell: Any) -> Cell:
        is_number = cell.isascii() and cell.isdigit() and (cell == "0" or not cell.startswith("0"))
        return int(cell) if is_number else cell

    def each(self, cells: list[Any]) -> list[Cell]:
        return list(map(self.of, cells))


class Nodes(Vertices):
    """The nodes of a networkx graph or a list of edges, which may be any hashable objects."""

    def __init__(self, nodes: Iterable[Hashable]) -> None:
        self.by_name: dict[str, Hashable] = {}
        for position, node in enumerate(nodes, 1):
            name = _legible(str(node)) or _legible(repr(node)) or "node"
            # Two nodes may print alike, as 1 and "1" do.
            while name in self.by_name:
                name += f" #{position}"
            self.by_name[name] = node
        self._names = {node: name for name, node in self.by_name.items()}

    def is_cell(self, value: object) -> bool:
        return values.is_hashable(value) and value in self._names

    def is_several(self, value: Any) -> bool:
        # Where nodes are tuples of numbers, another such tuple is a node that is missing.
        is_like_a_node = isinstance(value, tuple) and values.are_whole(value) and not any(map(self.is_cell, value))
        return super().is_several(value) and not (is_like_a_node and any(map(values.are_whole, self._names)))

    def name(self, keyword: str, cell: Cell) -> str:
        # JSON and numpy have a list or a row where the graph has a tuple.
        node = tuple(cell) if not values.is_hashable(cell) and values.are_whole(cell) else cell
        if not self.is_cell(node):
            raise InputError(f"{keyword}: the graph has no node {reprlib.repr(cell)}")
        return self._names[node]

    def of(self, cell: Any) -> Cell:
        return self.by_name[cell]


class Speller:
    """Spells the keywords that speak of cells, for one board or graph."""

    def __init__(self, statement: _native.Statement, cells: Cells) -> None:
        self._statement = statement
        self._cells = cells

    def uses(self, keyword: str, kind: str, is_repeated: bool, value: Any) -> list[str | list[str]]:
        """The words of each use of a keyword of that kind."""
        if keyword in ("begin", "via"):
            values.in_order(keyword, value)
        match kind:
            case "cell":
                return [*self._names(keyword, value)] if is_repeated else [self._cells.name(keyword, value)]
            case "move":
                return [self._route(keyword, move) for move in self._moves(keyword, value)]
            case "clue":
                return [self._clue(keyword, clue) for clue in self._clues(keyword, value)]
            case "requirement":
                texts = value if values.is_collection(value) else [value]
                return [values.text(keyword, text) for text in texts]
            case _:
                return [self._route(keyword, value)]

    def _names(self, keyword: str, value: Any) -> list[str]:
        """The names of one cell, or of several."""
        return [self._cells.name(keyword, cell) for cell in (value if self._cells.is_several(value) else [value])]

    def _route(self, keyword: str, value: Any) -> str | list[str]:
        """Cells in order, or a text for the library to take apart."""
        if isinstance(value, str) and not self._cells.is_cell(value):
            return value
        return self._names(keyword, value)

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


def cells_of(statement: _native.Statement) -> Cells:
    """The cells of a problem that the library has read."""
    return Cells() if statement.sides else Vertices()


def _legible(name: str) -> str:
    """The library trims a name and blanks its control characters, which must not change it."""
    return (name if name.isprintable() else "".join(c if c.isprintable() else " " for c in name)).strip()

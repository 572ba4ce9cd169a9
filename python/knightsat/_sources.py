"""Hands a size, a path, a text, a nested list or a networkx graph to the library."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping
from typing import Any, Protocol, TypeAlias, runtime_checkable

from . import _grids, _native
from . import _values as values
from ._cells import Cells, Nodes, cells_of
from ._errors import InputError
from ._settings import Settings


@runtime_checkable
class Graph(Protocol):
    """What is needed of a networkx graph."""

    @property
    def nodes(self) -> Any:
        """The nodes."""

    @property
    def edges(self) -> Any:
        """Gives the edges when it is called."""

    def is_directed(self) -> bool:
        """Whether the edges go one way."""


Source: TypeAlias = int | str | os.PathLike[str] | Iterable[Any] | Graph

_EXPECTED = "a size, a path, a nested list, a networkx graph or a Problem"


def state(source: Any, keywords: Mapping[str, Any], limits: Settings) -> tuple[_native.Statement, Cells]:
    """Begins the problem, and says what its cells are."""
    if isinstance(source, Graph):
        refuse_reading(keywords, "a networkx graph")
        return _of_graph(source.nodes, source.edges(), bool(source.is_directed()))
    reading = _reading(keywords)
    if values.is_whole(source) or values.are_whole(source):
        source = str(source) if values.is_whole(source) else values.joined(source, "x")
    if not isinstance(source, str | os.PathLike) and not hasattr(source, "read"):
        return _of_rows(source, reading, limits)
    statement = _read(source, reading, limits)
    return statement, cells_of(statement)


def refuse_reading(keywords: Mapping[str, Any], source: str) -> None:
    """Raises for a keyword that only says how to read a text."""
    given = [keyword for keyword in ("input", "heading", "free", "hole_mark") if keywords.get(keyword) is not None]
    if values.switch("waypoints", keywords.get("waypoints")):
        given.append("waypoints")
    if given:
        raise InputError(f"{given[0]} says how a file or a grid is read, and this is {source}")


def _of_graph(nodes: Iterable[Any], edges: Iterable[Any], is_directed: bool) -> tuple[_native.Statement, Cells]:
    cells = Nodes(nodes)
    positions = {node: position for position, node in enumerate(nodes, 1)}
    ends = [(positions[a], positions[b]) for a, b in edges]
    return _native.Statement.of_graph(list(cells.by_name), ends, is_directed), cells


def _of_rows(source: Any, reading: _native._Reading, limits: Settings) -> tuple[_native.Statement, Cells]:
    rows = values.rows("the problem", _EXPECTED, source)
    if reading["input"] is None and rows and all(isinstance(row, tuple) and len(row) == 2 for row in rows):
        raise InputError('these pairs could be edges or rows: give input="edges", "arcs" or "grid"')
    reading["input"] = input = (reading["input"] or "grid").lower()
    # Edges do not go through a text, in which a name could split in two or begin a comment.
    if input in ("edges", "arcs") and not all(isinstance(row, str) for row in rows):
        refuse_reading({**reading, "input": None}, "a list of edges")
        edges = list(map(_edge, rows))
        return _of_graph(dict.fromkeys(node for edge in edges for node in edge), edges, input == "arcs")
    values.in_order("the rows", source)
    statement = _native.Statement.of_text(_grids.text_of(rows, is_grid=input == "grid").encode(), reading, limits)
    return statement, cells_of(statement)


def _edge(row: Any) -> tuple[Any, Any]:
    expected = "two hashable nodes, and perhaps a weight"
    fields = values.items("an edge", expected, row)
    if len(fields) not in (2, 3) or not all(map(values.is_hashable, fields[:2])):
        raise values.wrong("an edge", expected, row)
    # In an array with weights, the nodes are floats too.
    a, b = (int(node) if isinstance(node, float) and node.is_integer() else node for node in fields[:2])
    return a, b


def _read(source: Any, reading: _native._Reading, limits: Settings) -> _native.Statement:
    if isinstance(source, str) and "\n" not in source:
        board = _native.Statement.of_size(source, reading["waypoints"])
        return board or _native.Statement.of_file(source, reading, limits)
    if isinstance(source, os.PathLike):
        return _native.Statement.of_file(os.fsdecode(source), reading, limits)
    text = source if isinstance(source, str) else source.read()
    return _native.Statement.of_text(text.encode() if isinstance(text, str) else text, reading, limits)


def _reading(keywords: Mapping[str, Any]) -> _native._Reading:
    heading = keywords.get("heading")
    return {
        "input": values.optional_word("input", keywords.get("input")),
        "heading": None if heading is None else values.switch("heading", heading),
        "free": _mark("free", keywords.get("free")),
        "hole_mark": _mark("hole_mark", keywords.get("hole_mark")),
        "shape": values.optional_word("shape", keywords.get("shape")),
        "waypoints": values.switch("waypoints", keywords.get("waypoints")),
        "is_board": any(keyword in keywords for keyword in ("piece", "hole", "holes")),
    }


def _mark(keyword: str, mark: object) -> str | None:
    if mark is None:
        return None
    return str(mark) if values.is_whole(mark) else values.text(keyword, mark)

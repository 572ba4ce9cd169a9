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
        return _of_graph(source)
    statement = _read(source, _reading(keywords), limits)
    return statement, cells_of(statement)


def refuse_reading(keywords: Mapping[str, Any], source: str) -> None:
    """Raises for a keyword that only says how to read a text."""
    for keyword in ("input", "free", "hole_mark", "waypoints"):
        if keywords.get(keyword, False) is not False:
            raise InputError(f"{keyword} says how a file or a grid is read, and this is {source}")


def _of_graph(graph: Graph) -> tuple[_native.Statement, Cells]:
    nodes = Nodes(graph.nodes)
    positions = {node: position for position, node in enumerate(graph.nodes, 1)}
    edges = [(positions[a], positions[b]) for a, b in graph.edges()]
    return _native.Statement.of_graph(list(nodes.by_name), edges, bool(graph.is_directed())), nodes


def _read(source: Any, reading: _native._Reading, limits: Settings) -> _native.Statement:
    if values.is_whole(source) or values.are_whole(source):
        source = str(source) if values.is_whole(source) else values.joined(source, "x")
    if isinstance(source, str) and "\n" not in source:
        board = _native.Statement.of_size(source, reading["waypoints"])
        return board or _native.Statement.of_file(source, reading, limits)
    if isinstance(source, os.PathLike):
        return _native.Statement.of_file(os.fsdecode(source), reading, limits)
    if hasattr(source, "read"):
        source = source.read()
    elif not isinstance(source, str):
        rows = values.rows("the problem", _EXPECTED, source)
        reading["input"] = input = reading["input"] or "grid"
        source = _grids.text_of(rows, is_grid=input.lower() == "grid")
    return _native.Statement.of_text(source.encode() if isinstance(source, str) else source, reading, limits)


def _reading(keywords: Mapping[str, Any]) -> _native._Reading:
    return {
        "input": values.optional_word("input", keywords.get("input")),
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

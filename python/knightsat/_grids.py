"""Writes a nested list as the text that the library's readers take."""

from __future__ import annotations

from numbers import Real
from typing import Any

from . import _values as values
from ._errors import InputError

_FREE, _HOLE = ".", "#"


def text_of(rows: list[Any], is_grid: bool) -> str:
    """A grid, or else a plain line for each row, as edges and matrices are written."""
    if not rows:
        raise InputError("the list has no rows")
    if all(isinstance(row, str) for row in rows):
        return "".join(row.rstrip("\r\n") + "\n" for row in rows)
    table = [values.items(f"row {index}", "a list of cells", row) for index, row in enumerate(rows)]
    if not is_grid:
        return "".join(" ".join(map(_field, row)) + "\n" for row in table)
    # In brackets no row can be taken for a title or a size.
    return "[" + ",\n".join("[" + ", ".join(map(_mark, row)) + "]" for row in table) + "]"


def is_missing(entry: Any) -> bool:
    """Whether it is None, or the NaN that numpy has for an empty field."""
    return entry is None or (isinstance(entry, Real) and entry != entry)


def _mark(entry: Any) -> str:
    """A mask is true where a cell is free."""
    entry = values.plain(entry)
    if isinstance(entry, bool):
        return _FREE if entry else _HOLE
    if is_missing(entry) or (isinstance(entry, str) and not entry.strip()):
        return "None"
    mark = _field(entry)
    if any(sign in mark for sign in ",()[]{}\r\n"):
        raise InputError(f"{mark!r} is not a cell of a grid")
    return mark


def _field(entry: Any) -> str:
    entry = values.plain(entry)
    if isinstance(entry, str):
        return entry
    if not isinstance(entry, Real):
        raise values.wrong("the rows", "numbers, strings or None", entry)
    return str(int(float(entry))) if isinstance(entry, bool | float) and entry % 1 == 0 else str(entry)

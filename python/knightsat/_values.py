"""Checks the type of a keyword's value. The library judges what it says."""

from __future__ import annotations

import operator
import os
import reprlib
from collections.abc import Iterable, Mapping, Set
from numbers import Integral
from typing import Any

from ._errors import InputError, UsageError

LARGEST = 2**64 - 1


def wrong(keyword: str, expected: str, value: object) -> UsageError:
    """The error for a value of the wrong type."""
    return UsageError(f"{keyword}: expected {expected}, but got {reprlib.repr(value)}")


def is_whole(value: object) -> bool:
    """Whether it is an integer, numpy's too, and no truth value."""
    return isinstance(value, Integral) and not isinstance(value, bool)


def whole(keyword: str, value: Any, least: int = 0, most: int = LARGEST) -> int:
    """An integer in a range."""
    if not is_whole(value):
        raise wrong(keyword, "a whole number", value)
    if value < least or value > most:
        bound = f"at least {least}" if value < least else f"at most {most}"
        raise InputError(f"{keyword}: expected {bound}, but got {value}")
    return operator.index(value)


def switch(keyword: str, value: object) -> bool:
    """A truth value. A string is refused, since "no" would be true."""
    if is_collection(value) or value not in (True, False, None):
        raise wrong(keyword, "True or False", value)
    return bool(value)


def text(keyword: str, value: object) -> str:
    """A string."""
    if not isinstance(value, str):
        raise wrong(keyword, "a string", value)
    return value


def word(keyword: str, value: object) -> str:
    """A name such as `left-right`, which Python users may write with an underscore."""
    return text(keyword, value).replace("_", "-")


def path(keyword: str, value: object) -> str:
    """The path of a file or a folder."""
    if not isinstance(value, str | os.PathLike):
        raise wrong(keyword, "a path", value)
    return os.fsdecode(value)


def is_collection(value: object) -> bool:
    """Whether it has items, as a list, a set or an array does, and is no string or mapping."""
    # A numpy array without axes claims to be iterable.
    has_axes = getattr(value, "ndim", 1) > 0
    return has_axes and isinstance(value, Iterable) and not isinstance(value, str | bytes) and not is_mapping(value)


def is_mapping(value: object) -> bool:
    """Whether it is like a dict. A graph's `nodes` and `edges` are sets too, and count as those."""
    return isinstance(value, Mapping) and not isinstance(value, Set)


def is_hashable(value: object) -> bool:
    """Whether it can be a node. A tuple that holds a list only claims so."""
    try:
        hash(value)
    except TypeError:
        return False
    return True


def items(keyword: str, expected: str, value: Any) -> list[Any]:
    """The items of a collection."""
    if not is_collection(value):
        raise wrong(keyword, expected, value)
    return list(value)


def in_order(keyword: str, value: object) -> object:
    """Anything but a set. A frozen one passes, since it may be a node."""
    if isinstance(value, set):
        raise wrong(keyword, "items in order, which a set does not keep", value)
    return value


def rows(keyword: str, expected: str, value: Any) -> list[Any]:
    """The items of a collection, or the rows of a table of numpy's, pandas's or scipy's as lists."""
    if getattr(value, "ndim", 1) != 2:
        return items(keyword, expected, value)
    if hasattr(value, "to_numpy"):
        value = value.to_numpy(dtype=object, na_value=None)
    elif hasattr(value, "toarray"):
        value = value.toarray()
    return items(keyword, expected, plain(value))


def plain(value: Any) -> Any:
    """Python's own value for one of numpy's."""
    return value.tolist() if hasattr(value, "tolist") else value


def are_whole(value: Any) -> bool:
    """Whether it is a row of integers, as a cell, a size and a leap are. An iterator is not touched."""
    # The items of a pandas table are the names of its columns, which are often integers.
    is_row = is_collection(value) and hasattr(value, "__getitem__") and getattr(value, "ndim", 1) == 1
    return is_row and not isinstance(value, Set) and len(value) > 0 and all(map(is_whole, value))


def joined(numbers: Iterable[object], sign: str) -> str:
    """Numbers as the command line writes them, such as `8x8` or `1,2`."""
    return sign.join(map(str, numbers))

"""Text, JSON and pictures, for problems and answers alike."""

from __future__ import annotations

import os
from abc import ABC, abstractmethod
from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

from . import _native
from . import _values as values
from ._errors import GaveUp, InputError, file_errors
from ._keywords import Look, refuse_unknown
from ._settings import settings

if TYPE_CHECKING:
    from typing_extensions import Unpack


class Picture(str):
    """The text of an SVG picture. A notebook shows it as the picture."""

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes the picture to a file: as PDF by its extension, or else as SVG."""
        name = values.path("path", path)
        format = _native.format_of_file(name)
        if format not in ("svg", "pdf", "text"):
            raise InputError("a picture is SVG or PDF: name a file that ends in .svg or .pdf")
        _write(name, self.pdf() if format == "pdf" else self.encode())

    def pdf(self) -> bytes:
        """The picture as PDF. A worksheet has as many pages as it needs."""
        return _native.to_pdf(self)

    def __repr__(self) -> str:
        return f"<Picture: {len(self)} characters of SVG>"

    def _repr_svg_(self) -> str:
        return str(self)


class Shown(ABC):
    """Something that can be written and drawn."""

    @abstractmethod
    def _write(self, format: str, look: Mapping[str, Any]) -> str:
        """The text in a format. It is empty if the format has no way to say it."""

    def text(self, format: str = "text", **look: Unpack[Look]) -> str:
        """What the command prints with `--format`.

        Args:
            format: "text", "matrix", "moves", "chess", "csv", "json", "model", "svg" or "none".
            **look: `first_step`, and the keywords of `svg`.
        """
        if values.word("format", format).lower() == "pdf":
            raise InputError("a PDF is no text: use .save(path) or .svg().pdf()")
        return self._write(values.word("format", format), look)

    def json(self) -> str:
        """One line of JSON, as the command prints it."""
        return self.text("json").rstrip("\n")

    def svg(self, **look: Unpack[Look]) -> Picture:
        """The picture.

        Args:
            **look: `style` ("line", "numbers" or "both"), `labels`, `no_caption`, `animate`, `first_step`, and
                a `text` whose words take the place of the numbers.

        Raises:
            ValueError: It would be too large, or there is neither a tour nor a reason to draw.
        """
        picture = self.text("svg", **look)
        if not picture:
            raise InputError("an unknown answer has no picture")
        return Picture(picture)

    def save(self, path: str | os.PathLike[str], format: str | None = None, **look: Unpack[Look]) -> None:
        """Writes a file: in the format that is named, or that its extension implies, or else as text."""
        name = values.path("path", path)
        format = values.word("format", format or _native.format_of_file(name))
        if format.lower() == "pdf":
            return _write(name, self.svg(**look).pdf())
        text = self.text(format, **look)
        if not text:
            raise InputError(f"this format has no way to say that there is no tour, so {name} was not written")
        _write(name, text.encode())

    def _repr_svg_(self) -> str | None:
        """Jupyter falls back on the text if there is no picture."""
        try:
            return str(self.svg())
        except (InputError, GaveUp):
            return None


def shown(look: Mapping[str, Any], **others: object) -> _native.Settings:
    """The settings for output with a user's `Look`."""
    refuse_unknown(look, Look.__annotations__)
    return settings(None, {**look, **others})


def _write(path: str, content: bytes) -> None:
    with file_errors("write", path):
        Path(path).write_bytes(content)

"""The examples in the docstrings and in the manual print what they say."""

import doctest
import re
from pathlib import Path

import pytest

import knightsat

PUBLIC = {name: getattr(knightsat, name) for name in knightsat.__all__}
DOCUMENTED = {"knightsat": knightsat, **PUBLIC}
MANUAL = Path(__file__).parents[2] / "docs" / "python.md"


def run(text: str, name: str, names: dict[str, object]) -> doctest.TestResults:
    examples = doctest.DocTestParser().get_doctest(text, names, name, None, 0)
    return doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(examples)


@pytest.mark.parametrize("name", DOCUMENTED)
def test_docstring(name: str) -> None:
    docstring = DOCUMENTED[name].__doc__
    assert docstring
    assert run(docstring, name, dict(PUBLIC)).failed == 0


def test_manual() -> None:
    blocks = re.findall(r"```pycon\n(.*?)```", MANUAL.read_text(encoding="utf-8"), re.DOTALL)
    results = run("\n".join(blocks), MANUAL.name, {})
    assert results.attempted > 0
    assert results.failed == 0


def test_the_package_has_its_types() -> None:
    folder = Path(knightsat.__file__).parent
    assert (folder / "py.typed").exists()
    assert (folder / "_native.pyi").exists()

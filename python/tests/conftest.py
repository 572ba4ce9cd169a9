"""Each test runs in an empty folder, with the gallery beside it."""

from pathlib import Path

import pytest


@pytest.fixture(autouse=True)
def scratch(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    (tmp_path / "models").symlink_to(Path(__file__).parents[2] / "models")
    monkeypatch.chdir(tmp_path)

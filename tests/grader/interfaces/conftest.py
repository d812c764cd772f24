import re
from pathlib import Path
from textwrap import dedent

import pytest

PAGE = Path(__file__).parents[3] / "docs" / "own-assignment.md"


@pytest.fixture
def lab(tmp_path):
    """Writes an assignment's files, and returns its folder."""

    def write(files):
        for name, text in files.items():
            (tmp_path / "lab" / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / "lab" / name).write_text(dedent(text), encoding="utf-8")
        return tmp_path / "lab"

    return write


@pytest.fixture(scope="session")
def example():
    """The files that a section of "Use your own assignment" shows."""

    def files(heading):
        section = PAGE.read_text(encoding="utf-8").partition(f"### {heading}\n")[2].partition("\n##")[0]
        blocks = re.findall(r"(?s)```\w+\n(.*?)```", section)
        return dict(zip(["assignment.toml", "adapter.py"], blocks, strict=False))

    return files

"""Sets up the `check` fixture. The judge and the public cases are in .tracemark, beside this file."""

import atexit
import shutil
import sys
import tempfile
import zipfile
from pathlib import Path

import pytest

REPOSITORY = Path(__file__).resolve().parents[1]
JUDGE = REPOSITORY / "tests" / ".tracemark" / "judge.zip"


def unpacked_judge() -> Path:
    """Unpacks the judge into a folder that lasts for this run alone."""
    folder = Path(tempfile.mkdtemp(prefix="tracemark-judge-")).resolve()
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    try:
        with zipfile.ZipFile(JUDGE) as archive:
            archive.extractall(folder)
    except Exception as error:
        raise pytest.UsageError(
            f"{JUDGE} cannot be unpacked ({error}). Copy it from the repository that you were given."
        ) from None
    return folder


def pytest_configure(config: pytest.Config) -> None:
    if sys.version_info < (3, 11):  # noqa: UP036
        raise pytest.UsageError(f"These tests need Python 3.11 or later. This is {sys.version.split()[0]}.")
    judge = unpacked_judge()
    sys.path[:] = [str(judge), *sys.path, str(REPOSITORY)]
    try:
        import jinja2  # noqa: F401

        from grader.release.student.plugin import PublicCases
    except ImportError as error:
        raise pytest.UsageError(f"{error}. Run: pip install -r requirements.txt") from None
    config.pluginmanager.register(PublicCases(REPOSITORY, judge))

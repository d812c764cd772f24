"""Sets up the `check` fixture. The judge and the public cases are in .tracemark, beside this file."""

import sys
from pathlib import Path

import pytest

REPOSITORY = Path(__file__).resolve().parents[1]
JUDGE = REPOSITORY / "tests" / ".tracemark"


def pytest_configure(config: pytest.Config) -> None:
    if sys.version_info < (3, 11):  # noqa: UP036
        raise pytest.UsageError(f"These tests need Python 3.11 or later. This is {sys.version.split()[0]}.")
    if not JUDGE.is_dir():
        raise pytest.UsageError(f"{JUDGE} is missing. Copy it from the repository that you were given.")
    sys.path[:] = [str(JUDGE), *sys.path, str(REPOSITORY)]
    try:
        import jinja2  # noqa: F401

        from grader.release.student.plugin import PublicCases
    except ImportError as error:
        raise pytest.UsageError(f"{error}. Run: pip install -r requirements.txt") from None
    config.pluginmanager.register(PublicCases(REPOSITORY, JUDGE))

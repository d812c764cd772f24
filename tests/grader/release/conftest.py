import pytest

from grader.assignment.loading import load_assignment
from grader.release.scaffold import scaffold


@pytest.fixture(scope="session")
def lab(tmp_path_factory):
    """What `tracemark new` makes. Copy it before changing it."""
    folder = tmp_path_factory.mktemp("instructor") / "lab"
    scaffold(folder)
    return load_assignment(folder)

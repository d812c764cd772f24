import pytest

from grader.assignment.loading import load_assignment
from grader.errors import InputError
from grader.release.scaffold import scaffold


@pytest.mark.parametrize(("original", "command"), [("games", "release"), ("pruning", "worksheet")])
def test_a_shipped_assignment_is_copied_under_the_new_name(tracemark, tmp_path, original, command):
    ran = tracemark("new", "lab", "--from", original, cwd=tmp_path)
    copy = load_assignment(tmp_path / "lab")
    assert (copy.name, copy.tasks) == ("lab", load_assignment(original).tasks)
    assert f"tracemark {command} lab" in ran.stdout


def test_an_unknown_original_writes_nothing(tmp_path):
    with pytest.raises(InputError, match="did you mean `games`"):
        scaffold(tmp_path / "lab", "gamez")
    assert list(tmp_path.iterdir()) == []

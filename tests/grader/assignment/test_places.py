import pytest

from grader.assignment.places import Place

SETTINGS = """name = "lab"
tasks = [
    { id = "one", points = 1 },
    { id = "two", options = { rule = "x" } },
]

[[cases]]
maze = '''
[[cases]]
'''
hidden = true

[[cases]]
count = 2
"""


@pytest.mark.parametrize(
    ("keys", "line"),
    [
        (("name",), 1),
        (("tasks", 0, "points"), 3),
        (("tasks", "two", "options", "rule"), 4),
        (("cases", 0, "hidden"), 11),
        (("cases", 1), 13),
        (("cases", 1, "absent"), 13),
        (("cases", 1, "count"), 14),
    ],
)
def test_a_setting_is_found_on_its_line(tmp_path, keys, line):
    (path := tmp_path / "assignment.toml").write_text(SETTINGS)
    assert str(Place(path, keys)) == f"{path}, line {line}"


def test_a_key_or_a_file_that_is_not_there_has_no_line(tmp_path):
    (path := tmp_path / "assignment.toml").write_text(SETTINGS)
    assert [str(Place(each, ("title",))) for each in (path, tmp_path / "gone")] == [
        str(path),
        str(tmp_path / "gone"),
    ]

import pytest

from grader.assignment.loading import load_assignment
from grader.errors import InputError
from grader.grading.planning import make_plan


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("points = 15", "pionts = 15", "unknown key `pionts`; did you mean `points`?"),
        ("points = 15", "points = -1", "`points` is '-1'"),
        ('ties = "any"', 'ties = "lifo"', "'any', 'fifo' or 'alphabetical'"),
        ('kind = "search"', 'kind = "serach"', "did you mean `search`?"),
        ('id = "a_star"', 'id = "depth_first"', "`depth_first` is taken"),
        ("{ path = 5,", "{ paht = 5,", "did you mean `path`?"),
        ("format = 1", "format = 2", "upgrade Tracemark"),
        ("format = 1", 'format = "1"', "without quotes"),
        ("format = 1", "format =\xa01", "no-break spaces"),
        ('name = "search"', "name = “search”", "straight quotes"),
        ('"S>A 1, A>G 1"', '"S>A 1, A>G -1"', "cannot read the edge 'A>G -1'"),
        ('"graphs.trees"', '"graphs.tres"', "did you mean `trees`?"),
        ("loops = 6", "lops = 6", "did you mean `loops`?"),
        ('tasks = ["iterative_deepening"]', 'tasks = ["iterative"]', "unknown task `iterative`"),
    ],
)
def test_an_error_names_the_file_and_the_fix(edited, old, new, message):
    with pytest.raises(InputError) as raised:
        make_plan(load_assignment(edited("search", (old, new))), "test-secret")
    assert "assignment.toml" in str(raised.value)
    assert message in str(raised.value)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_saved_on_windows_reads_the_same(edited, encoding):
    source = edited("search", ("Searching", "Café:")) / "assignment.toml"
    clean = load_assignment(source)
    source.write_bytes(source.read_text(encoding="utf-8").replace("\n", "\r\n").encode(encoding))
    assert load_assignment(source) == clean


def test_a_misspelt_name_suggests_the_shipped_one():
    with pytest.raises(InputError, match="did you mean `search`"):
        load_assignment("serch")

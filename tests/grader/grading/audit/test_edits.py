import pytest

from grader.grading.audit.mutants.edits import edits_of


def edited(body, seen=None):
    """Each edit of a function with this body."""
    head = b"def f(a, b):\n    "
    source = head + body.encode()
    edits = edits_of("f.py", source, set() if seen is None else seen)
    return [edit.applied(source).removeprefix(head).decode() for edit in edits]


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("return a < b", "return (a <= b)"),
        ("return a == 'é'", "return (a is 'é')"),
        ("return 'é', a - b", "return 'é', (a + b)"),
        ("return a is None", "return (not a)"),
        ("return 2 * (a or b)", "return 2 * ((b))"),
        ("return a[1]", "return a[(0)]"),
        ("return a[0]", "return (b)[0]"),
        ("return min(a, key=b)", "return (min(a))"),
        ("return min(a, key=b)", "return (max)(a, key=b)"),
        ("return abs(a)", "return (a)"),
        ("a.pop(0)", "(a.pop())"),
        ("a += b", "a -= b"),
        ("a.add(\n        b)", "pass"),
    ],
)
def test_each_sort_of_edit_is_made(body, expected):
    assert expected in edited(body)


def test_an_edit_that_compiles_to_the_same_code_is_left_out():
    assert edited("return None") == []


def test_two_edits_with_one_result_are_tried_once():
    assert [each for each in edited("return g and g") if " or " not in each] == ["pass", "return (g)"]


def test_a_function_that_two_solutions_share_is_edited_once():
    seen = set()
    assert edited("return a + 1", seen)
    assert edited("# The same.\n    return a+1", seen) == []


def test_annotations_messages_and_the_main_block_are_left_alone():
    source = b"def f(a: int | None) -> list[1]:\n    print(a + 1)\nif __name__ == '__main__':\n    f(1)\n"
    assert list(edits_of("f.py", source, set())) == []

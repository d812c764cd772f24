import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from grader.kinds.worksheet.answer_file import complaint, text_of
from grader.kinds.worksheet.parsing import Unreadable
from grader.kinds.worksheet.scoring import scored
from tests.grader.kinds.worksheet.posing import TEXTBOOK, issued, posed, total

PIECES = [
    *"ABCEGKSah0159 ,;:=<>-+.()[]|#\n\x00αβ∞≥–→٣²ß",
    *("inf", "none", "no", "yes", " or ", " and ", " to ", "9" * 400, "1e9", "nan", "A1", "h(", "alpha"),
]


def read(text, paper=None):
    return (paper or posed("root-value", tree=TEXTBOOK)).issued.sheet.read(text_of(text.encode()))


@pytest.mark.parametrize(
    "line",
    [
        *("q: 3", "Q:3", "q = 3", "q : 3", "q\t3", "q -> 3", "q → 3", "q：3", "q:\u00a03", "  q: “3”  "),
        *(
            "1. q: 3",
            "- q: 3",
            "**q:** 3",
            "(q) 3",
            "q: 3 # sure",
            "q: 3 // sure",
            "q:\n\n3",
            "q:\nq: 3\nq = 3.0",
        ),
    ],
)
def test_a_line_is_read_as_people_type_it(line):
    found = read(line)
    assert (found.answers["q"].value, found.strays) == (3, [])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("line_end", ["\r\n", "\r"])
def test_a_file_gets_the_same_marks_however_it_is_saved(encoding, line_end):
    paper = issued("pruning", "zoë")
    marking = paper.mark(paper.answered.replace("-", "–").replace("\n", line_end).encode(encoding))
    assert (total(marking), marking.flags, marking.notes) == (100, [], [])


def test_a_dash_for_a_colon_is_read_unless_it_could_be_a_minus_sign():
    assert read("q - B", posed("best-move", tree=TEXTBOOK)).answers["q"].problem == ""
    assert read("q: - 3").answers["q"].value == read("q -3").answers["q"].value == -3
    assert "could be a minus sign" in read("q – 3").answers["q"].problem


def test_a_list_may_go_on_over_several_lines():
    found = read("q: I,\n   J\nThanks!", posed("pruned-arcs", tree=TEXTBOOK))
    assert found.answers["q"].text == "I, J"
    assert found.strays == ["Line 3: `Thanks!` is not `id: answer`. Start a comment with #."]


def test_two_different_answers_name_both_lines():
    assert complaint("q", read("q: 3\n\nq: 4").answers["q"]) == (
        "Line 3: `q` cannot be marked: it is answered differently on line 1; keep one answer."
    )


def test_a_bad_line_costs_only_its_own_question():
    paper = issued("pruning")
    marking = paper.mark(paper.answered.replace("root:", "root: about").replace("move:", "mvoe:"))
    assert {task.id: task.status for task in marking.tasks if task.status != "passed"} == {
        "root": "failed",
        "move": "missing",
    }
    assert (marking.tasks[0].failure.code, marking.tasks[0].failure.line) == ("unreadable", 2)
    assert marking.notes == ["Line 6: no question is called `mvoe`; did you mean `move`?"]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"{\\rtf1\\ansi q: 3}", "is rich text; save it as plain text"),
        (b"PK\x03\x04", "word processor"),
        (b"x" * 100_001, "limit of 100 kB"),
        (b"x\n" * 2_001, "more than 2,000 lines"),
    ],
    ids=["rtf", "docx", "size", "lines"],
)
def test_a_file_that_is_not_answers_is_refused_with_the_cause(content, cause):
    with pytest.raises(Unreadable, match=cause):
        text_of(content)


@given(noise=st.binary(max_size=300), at=st.integers(0, 500), keep=st.booleans())
def test_no_bytes_crash_the_reader(noise, at, keep):
    paper = issued("pruning")
    whole = paper.answered.encode()
    try:
        text = text_of(whole[:at] + noise + whole[at:] if keep else noise)
    except Unreadable:
        return
    assert paper.issued.sheet.read(text).answers.keys() <= paper.solutions.keys()


@pytest.mark.parametrize("assignment", ["pruning", "tracing"])
def test_no_typing_crashes_the_marking_or_leaves_the_range_of_marks(assignment):
    paper, rng = issued(assignment), random.Random(6)
    sheet, solutions = paper.issued.sheet, paper.solutions
    for _ in range(30):
        typed = {}
        for task, right in solutions.items():
            start, end = sorted(rng.randint(0, len(right)) for _ in range(2))
            typed[task] = right[:start] + "".join(rng.choices(PIECES, k=rng.randint(0, 3))) + right[end:]
        answers = read(paper.issued.answers_file(typed), paper).answers
        for task in paper.spec.assignment.tasks:
            if (answer := answers.get(task.id)) and not answer.problem:
                assert 0 <= scored(task, sheet.questions[task.id], answer).score <= task.points

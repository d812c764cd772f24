"""Whose sheet a file answers, when its first line is not as it was issued."""

import pickle

import pytest

from grader.assignment.settings import Task
from grader.errors import InputError
from grader.grading.marker import Marker
from grader.kinds.worksheet.first_line import PRACTICE, VERSIONS, seed_for
from grader.kinds.worksheet.marker import check_class
from grader.kinds.worksheet.readability import problems
from grader.kinds.worksheet.settings import sheet_spec
from grader.kinds.worksheet.sheet import issue, sheet_from
from grader.submission import Submission
from tests.grader.kinds.worksheet.posing import SECRET, Paper, issued, posed, total


@pytest.fixture
def paper():
    return issued("pruning")


def handed_in(text, student="s001"):
    return Submission(student, {"answers.txt": text.encode()})


def without_first_line(text):
    return text.split("\n", 1)[1]


def test_the_folder_need_not_have_the_id_that_is_on_the_sheet(paper):
    marking = paper.mark(paper.answered, student="48151623")
    assert (total(marking), marking.flags) == (100, [])


@pytest.mark.parametrize("retype", [str.upper, lambda text: "My answers\n\n" + text, lambda text: text[2:]])
def test_a_first_line_that_was_only_retyped_is_not_damaged(paper, retype):
    marking = paper.mark(retype(paper.answered))
    assert (total(marking), marking.flags) == (100, [])


@pytest.mark.parametrize(
    "damage", [without_first_line, lambda text: text[30:], lambda text: text[:42] + "x" + text[43:]]
)
def test_a_damaged_first_line_is_flagged_and_the_sheet_is_still_recognised(paper, damage):
    marking = paper.mark(damage(paper.answered))
    assert total(marking) == 100
    assert "missing or damaged" in marking.flags[0]


def test_answers_in_prose_do_not_keep_a_sheet_from_being_recognised(paper):
    options = {"type": "prose", "question": "Why?"}
    essays = [
        Task(id=f"why-{n}", kind="question", points=1, file="answers.txt", options=options) for n in range(20)
    ]
    assignment = paper.spec.assignment
    spec = sheet_spec(assignment.model_copy(update={"tasks": [*assignment.tasks, *essays]}))
    longer = Paper(spec, issue(spec, SECRET, "s001"))
    marking = longer.mark(without_first_line(longer.answered))
    assert [task.status for task in marking.tasks].count("pending") == len(essays)
    assert sum(task.score or 0 for task in marking.tasks) == 100


def test_a_sheet_that_cannot_be_recognised_is_not_marked_against_another(paper):
    marking = paper.mark(without_first_line(paper.answered), student="s002")
    assert {task.failure.code for task in marking.tasks} == {"unknown-worksheet"}
    [hold] = marking.holds
    assert hold.cause == "sheet-unknown"
    assert hold.reason.endswith(issued("pruning", "s002").issued.first_line)


def test_a_classmates_sheet_is_flagged(paper):
    assert paper.mark(paper.answered, student="s002").flags == [
        "answers.txt answers the worksheet that was issued to `s001`."
    ]


@pytest.mark.parametrize(
    ("assignment", "secret", "cause"),
    [
        ("pruning", PRACTICE, "a practice sheet"),
        ("pruning", "last-year", "another course secret"),
        ("tracing", SECRET, "another assignment, `tracing`"),
    ],
)
def test_a_sheet_from_elsewhere_is_held(paper, assignment, secret, cause):
    marking = paper.mark(issued(assignment, secret=secret).answered)
    assert total(marking) == 0
    [hold] = marking.holds
    assert cause in hold.reason
    assert hold.cause == ("other-secret" if secret == "last-year" else "sheet-unknown")


def test_questions_changed_after_issue_are_the_instructors_fault():
    before, after = posed("root-value"), posed("root-value", values=[10, 99])
    [task] = after.mark(before.answered).tasks
    assert (task.status, task.score) == ("error", None)
    with pytest.raises(InputError, match="changed after the worksheets were issued"):
        check_class(after.spec.assignment, SECRET, [handed_in(before.answered)])


def test_answers_that_happen_to_fit_do_not_hide_a_wrong_secret(paper):
    lucky = handed_in(without_first_line(paper.answered))
    other = handed_in(issued("pruning", secret="last-year").answered, "s002")
    with pytest.raises(InputError, match="No worksheet in this class fits the course secret"):
        check_class(paper.spec.assignment, SECRET, [lucky, other])


def test_checking_a_file_says_the_same_of_right_and_wrong_answers(paper):
    assignment = paper.spec.assignment
    wrong = paper.issued.answers_file(paper.solutions | {"root": "-1", "arcs-left": "none", "range": "all"})
    assert problems(assignment, handed_in(paper.answered)) == problems(assignment, handed_in(wrong)) == []
    assert problems(
        assignment, handed_in(paper.issued.answers_file(paper.solutions | {"root": "?", "move": ""}))
    ) == [
        "Line 2: `root` cannot be marked: `?` is not a number.",
        "`move` is not answered.",
    ]
    assert "first line is missing" in problems(assignment, handed_in(without_first_line(paper.answered)))[0]


def test_sheets_of_another_assignment_are_not_blamed_on_the_secret(paper):
    with pytest.raises(InputError, match=r"^No worksheet in this class is of .*`pruning`"):
        check_class(posed("root-value").spec.assignment, SECRET, [handed_in(paper.answered)])


@pytest.mark.parametrize("assignment", ["pruning", pytest.param("tracing", marks=pytest.mark.slow)])
def test_nothing_in_the_first_line_rebuilds_the_key(assignment):
    paper = issued(assignment)
    code = paper.issued.code
    for seed in (code.label, str(code), seed_for(PRACTICE, code.label, 2)):
        rebuilt = {task: each.solution() for task, each in sheet_from(paper.spec, seed).questions.items()}
        assert total(paper.mark(paper.issued.answers_file(rebuilt))) < 35


@pytest.mark.parametrize(
    "assignment", ["pruning", pytest.param("tracing", marks=pytest.mark.slow), "concepts"]
)
def test_checking_with_no_secret_finds_no_fault_in_an_answer_that_can_be_marked(assignment):
    for paper in (issued(assignment, f"s00{number}") for number in range(1, 5)):
        assert problems(paper.spec.assignment, handed_in(paper.answered)) == []
        mistaken = {
            task: typed
            for task, question in paper.issued.sheet.questions.items()
            for typed in question.mistakes().values()
        }
        text = paper.issued.answers_file(paper.solutions | mistaken)
        assert problems(paper.spec.assignment, handed_in(text)) == []


@pytest.mark.parametrize("version", VERSIONS)
def test_a_worker_marks_the_same_and_is_never_sent_the_secret(plan_of, version):
    plan, paper = plan_of("pruning"), issued("pruning", version=version)
    for text in (paper.answered, without_first_line(paper.answered), issued("pruning", secret="x").answered):
        sent = pickle.dumps((plan.without_secret(), plan.with_sheet(handed_in(text))))
        assert SECRET.encode() not in sent
        there, submission = pickle.loads(sent)
        result = Marker(there).mark(submission)
        assert result == Marker(plan).mark(handed_in(text))
        assert (paper.issued.sheet.seed in result.model_dump_json()) == (version == 1 and result.score == 100)


def test_a_plan_for_code_holds_the_secret_nowhere_else(plan_of):
    assert SECRET.encode() not in pickle.dumps(plan_of("games").without_secret())


def test_a_square_may_be_written_as_a_spreadsheet_writes_it():
    paper = posed("distinct-moves", board=".........")
    assert paper.credit("1.0, 2.00, 5") == 1
    assert paper.credit("1.05") is None

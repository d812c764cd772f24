"""Multiple choice, numbers, and the shipped `concepts`."""

import re
from itertools import product

import pytest

from grader.assignment.loading import load_assignment
from tests.grader.kinds.worksheet.outsider import trees
from tests.grader.kinds.worksheet.posing import class_of, posed

PRIMES = {
    "question": "Which are prime?",
    "choices": [{"text": str(n), "right": n in (2, 3), "why": f"Because of {n}."} for n in (2, 3, 4, 6, 8)],
}


def letters(paper, *texts):
    return ", ".join(letter for letter, text in paper.given["q"]["choices"].items() if text in texts)


def test_choices_are_shuffled_for_each_student_and_marked_by_what_they_say():
    papers = [posed("choice", f"s{number}", **PRIMES) for number in range(6)]
    assert len({letters(paper, "2", "3") for paper in papers}) > 1
    for paper in papers:
        picks = [("2", "3"), ("2",), ("2", "3", "4"), ("2", "3", "4", "6", "8")]
        assert [paper.credit(letters(paper, *texts)) for texts in picks] == [1, 0.5, 0.5, 0]
        assert "“4”, is wrong. Because of 4." in paper.result(letters(paper, "2", "3", "4")).failure.fact


def test_two_letters_are_no_answer_where_one_is_asked_for():
    paper = posed("choice", question="Which is prime?", choices=PRIMES["choices"][1:])
    assert [paper.credit(letters(paper, *texts)) for texts in (["3"], ["4"], ["3", "4"])] == [1, 0, None]


def test_a_number_is_right_within_its_tolerance():
    paper = posed("number", question="How many?", answer="9/2", tolerance=0.1)
    assert [paper.credit(typed) for typed in ("4.5", "9/2", "4.6", "4.7", "4,5")] == [1, 1, 1, 0, None]


@pytest.mark.parametrize(
    ("generator", "typed"), [("breadth-first-nodes", "111,110"), ("iterative-deepening-nodes", "123450")]
)
def test_the_counts_for_b_10_and_d_5_are_russell_and_norvigs(generator, typed):
    assert posed("number", generator=generator, branching=[10, 10], depth=[5, 5]).credit(typed) == 1


def test_the_best_case_is_what_alpha_beta_reads_when_every_leaf_is_equal():
    for b, d in product((2, 3), (2, 3)):
        tree = 0
        for _ in range(d):
            tree = [tree] * b
        reads = len(trees.reads(posed("read-order", tree=tree).given["q"]))
        paper = posed("number", generator="alpha-beta-best-leaves", branching=[b, b], depth=[d, d])
        assert paper.credit(str(reads)) == 1


def test_the_most_informative_heuristic_is_the_highest_that_never_overestimates():
    for paper in class_of("concepts"):
        given = paper.given["informative"]
        costs = list(map(int, re.findall(r"\d+", given["question"])))
        tables = {
            letter: list(map(int, re.findall(r"\d+", text))) for letter, text in given["choices"].items()
        }
        admissible = [letter for letter, h in tables.items() if all(map(int.__le__, h, costs))]
        assert paper.credit(max(admissible, key=lambda letter: sum(tables[letter])), "informative") == 1


def test_every_shipped_choice_has_its_explanation():
    choices = [
        choice for task in load_assignment("concepts").tasks for choice in task.options.get("choices", [])
    ]
    assert choices
    assert all(choice["why"] for choice in choices)

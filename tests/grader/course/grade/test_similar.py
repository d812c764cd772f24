"""`tracemark similar`."""

import csv
from pathlib import Path

import pytest

from grader.course.similar.fragments import fragments
from grader.course.similar.pairs import Ranking, Work

VARIANTS = sorted((Path(__file__).parents[4] / "reference/variants/search").glob("*.py"))
ORIGINAL = """
def step(problem, path):
    return [[*path, state] for state, _ in problem.successors(path[-1]) if state not in path]

def breadth_first(problem):
    layer = [[problem.start]]
    while layer:
        ended = [path for path in layer if problem.is_goal(path[-1])]
        if ended:
            return ended[0]
        layer = [longer for path in layer for longer in step(problem, path)]
"""
DISGUISED = """
import os
def breadth_first(task):  # level by level
    '''My own work.'''
    count = 0
    level = [
        [task.start]]
    while level:
        count += 1
        done = [p for p in level if task.is_goal(p[-1])]
        if False:
            level.clear()
        if done:
            print(len(done))
            return done[0]
        spare = len(level)
        other = spare * 2
        level = [q for p in level for q in grow(task, p)]

def grow(task, p):
    pass
    return [[*p, s] for s, c in task.successors(p[-1]) if s not in p]
"""


def digests(source):
    return frozenset(each.digest for each in fragments(source))


def pairs(course, *options):
    assert course.run("similar", course.out, *options).code == 0
    with (course.out / "similarity.csv").open(encoding="utf-8") as file:
        return [(row["first"], row["second"]) for row in csv.DictReader(file)]


def hand_in(course, student, source):
    (course.submissions / student).mkdir(parents=True)
    (course.submissions / student / "search.py").write_text(source, encoding="utf-8")


def test_names_layout_order_and_idle_statements_make_no_difference():
    assert digests(ORIGINAL) == digests(DISGUISED) != digests(ORIGINAL.replace("ended[0]", "layer[0]"))


@pytest.mark.parametrize("source", ["def f(:", "\0", "x = " + "(" * 500, "x = 1" + "+1" * 20_000])
def test_what_cannot_be_read_has_no_fragments(source):
    assert fragments(source) == []


def test_a_disguised_copy_ranks_first_and_changes_no_result(course, page):
    assert len(VARIANTS) > 3
    for variant in VARIANTS[:4]:
        hand_in(course, variant.stem, variant.read_text(encoding="utf-8"))
    hand_in(course, "s001", ORIGINAL)
    hand_in(course, "s002", DISGUISED)
    course.grade()
    before = course.contents()
    assert pairs(course)[0] == ("s001", "s002")
    assert before.items() <= course.contents().items()
    assert course.file("s002", "source/search.py").read_text() == DISGUISED
    page.goto((course.out / "similarity.html").as_uri())
    assert "in grow(task, p)" in page.inner_text("details")


def test_the_reference_and_other_folders_are_sources(course):
    course.hand_in("s001")
    hand_in(course, "s002", DISGUISED)
    course.grade()
    earlier = course.root / "earlier/s900"
    earlier.mkdir(parents=True)
    (earlier / "search.py").write_text(ORIGINAL)
    found = pairs(course, "--also", earlier.parent)
    assert set(found[:2]) == {("s001", "(reference)"), ("s002", f"({earlier.as_posix()})")}


def test_teammates_are_no_pair(course):
    hand_in(course, "s001", ORIGINAL)
    (course.root / "groups.csv").write_text("student,group\ns001,red\ns002,red\n")
    course.grade("--groups", course.root / "groups.csv")
    assert course.marks().keys() == {"s001", "s002"}
    assert ("s001", "s002") not in pairs(course)


def test_what_much_of_the_class_shares_is_no_evidence():
    common = frozenset(range(-200, 0))
    works = [Work(f"s{n}", common | frozenset(range(n * 50, n * 50 + 50))) for n in range(30)]
    assert Ranking(works).pairs() == []


def test_a_rare_wrong_step_pairs_students_and_a_common_one_does_not():
    faults = [frozenset({("a_star", "rare" if n < 2 else "common")}) for n in range(30)]
    works = [Work(f"s{n}", frozenset(range(n * 50, n * 50 + 50)), faults=faults[n]) for n in range(30)]
    assert [(each.first, each.second, each.tasks) for each in Ranking(works).pairs()] == [
        ("s0", "s1", ("a_star",))
    ]


def test_teammates_on_gradescope_are_no_pair(course):
    hand_in(course, "submission_1", ORIGINAL)
    hand_in(course, "submission_2", DISGUISED)
    (course.submissions / "submission_metadata.yml").write_text(
        "submission_1: {':submitters': [':sid': s001, ':sid': s002]}\n"
        "submission_2: {':submitters': [':sid': s003]}\n"
    )
    course.grade()
    found = pairs(course)
    assert ("s001", "s003") in found and ("s001", "s002") not in found


def test_a_teams_own_module_is_not_taken_for_the_courses(course):
    for student, source in (("s001", ORIGINAL), ("s004", DISGUISED)):
        hand_in(course, student, "from ours import *\n")
        (course.submissions / student / "ours.py").write_text(source)
    (course.root / "groups.csv").write_text("student,group\ns001,red\ns002,red\ns003,red\n")
    course.grade("--groups", course.root / "groups.csv")
    assert ("s001", "s004") in pairs(course)
    assert course.run("review", course.out).code == 0
    assert (course.out / "review/marker.html").read_text("utf-8").count('data-file="ours.py"') == 4


def test_a_module_that_three_students_have_unchanged_is_the_courses(course):
    for student in ("s001", "s002", "s003"):
        hand_in(course, student, "from given import *\n")
        (course.submissions / student / "given.py").write_text(ORIGINAL)
    course.grade()
    assert pairs(course) == []
    assert course.run("review", course.out).code == 0
    assert "given.py" not in (course.out / "review/marker.html").read_text("utf-8")

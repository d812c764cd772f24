"""`tracemark similar`."""

import csv
from pathlib import Path
from random import Random

import pytest

from grader.course.similar.fragments import read
from grader.course.similar.pairs import Ranking, Work
from grader.course.similar.rings import find_rings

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
    return frozenset(each.digest for each in read(source).fragments)


def pairs(course, *options):
    assert course.run("similar", course.out, *options).code == 0
    with (course.out / "similarity.csv").open(encoding="utf-8") as file:
        return [(row["first"], row["second"]) for row in csv.DictReader(file)]


def hand_in(course, student, source):
    (course.submissions / student).mkdir(parents=True)
    (course.submissions / student / "search.py").write_text(source, encoding="utf-8")


def test_names_layout_order_and_idle_statements_make_no_difference():
    assert digests(ORIGINAL) == digests(DISGUISED) != digests(ORIGINAL.replace("ended[0]", "layer[0]"))


STRANGE = {
    "unclosed": "def f(:",
    "nul": "x = '\0'",
    "brackets": "x = " + "(" * 500,
    "long sum": "f(1" + "+1" * 20_000 + ")",
    "long number": "f(0x" + "f" * 4000 + ")",
    "chain": "".join(f"a{n + 1} = a{n}\n" for n in range(600)),
    "huge": "f(x)\n" * 26_000,
}
PADDING = {"comments": "# a\n" * 110_000, "docstring": f'"""{"a b " * 110_000}"""\n', "blank": "\n" * 400_000}


@pytest.mark.parametrize("strange", STRANGE.values(), ids=STRANGE)
def test_only_what_cannot_be_read_is_skipped(strange):
    decorated = ORIGINAL.replace("def breadth", "@cache\ndef breadth")
    source, first = decorated + strange, decorated.count("\n") + 1
    fragments, [skipped] = read(source)
    assert (skipped.first, skipped.last) == (first, len(source.splitlines()))
    assert sorted(fragments) == sorted(read(decorated).fragments)


@pytest.mark.parametrize("padding", PADDING.values(), ids=PADDING)
def test_padding_that_is_not_code_makes_no_difference(padding):
    assert digests(
        ORIGINAL.replace("    while layer", padding.replace('"""a', '    """a', 1) + "    while layer")
    ) == digests(ORIGINAL)


def block(number, size=200):
    """Fragments that no other block has."""
    return frozenset(range(number * 10**6, number * 10**6 + size))


def edited(original, number, share):
    """The original, with that share of it replaced."""
    lost = Random(number).sample(sorted(original), round(share * len(original)))
    return original.difference(lost) | block(number, len(lost))


@pytest.mark.parametrize(("ring", "size"), [(3, 12), (6, 12), (9, 12), (12, 200), (60, 100)])
@pytest.mark.parametrize("share", [0, 0.1])
def test_a_ring_is_found_however_much_of_the_class_it_is(ring, size, share):
    starter = block(-1, 600)
    own = [edited(block(-2), n, share) if n < ring else block(n) for n in range(size)]
    found = Ranking([Work(f"s{n:03}", starter | own[n]) for n in range(size)]).pairs()
    rings = find_rings(found)
    assert rings.members == [[f"s{n:03}" for n in range(ring)]]
    assert len(rings.distinct_pairs) == ring - 1


def test_two_editions_of_an_unknown_starter_are_no_rings():
    works = [Work(f"s{n}", block(-1, 600) | block(-2 - n % 2) | block(n)) for n in range(12)]
    assert Ranking(works).pairs() == []


def test_the_starter_of_a_file_that_only_some_hand_in_is_no_ring():
    some = [Work(f"s{n}", block(-1, 600) | block(n), files=frozenset("ab")) for n in range(6)]
    others = [Work(f"s{n}", block(n), files=frozenset("a")) for n in range(6, 12)]
    assert Ranking(some + others).pairs() == []


@pytest.mark.parametrize("share", [0.1, 0.5])
def test_exact_copies_of_the_reference_come_before_edited_ones(share):
    reference = block(-1)
    works = [Work(f"s{n}", edited(reference, n, share if n > 1 else 0)) for n in range(20)]
    found = Ranking([*works, Work("(reference)", reference, False, is_reference=True)]).pairs()
    assert {(pair.first, pair.second) for pair in found if pair.score == 1} >= {
        ("s0", "(reference)"),
        ("s1", "(reference)"),
    }
    assert all(pair.score < 1 for pair in found if pair.first not in ("s0", "s1"))


def test_a_copy_is_not_hidden_by_any_amount_of_other_code():
    works = [Work(f"s{n}", block(n)) for n in range(10)]
    [pair] = Ranking([*works, Work("padded", block(0) | block(-1, 50_000))]).pairs()
    assert (pair.first, pair.second, pair.score) == ("s0", "padded", 0.6)


def test_a_disguised_copy_ranks_first_and_changes_no_result(course, page):
    assert len(VARIANTS) > 3
    for variant in VARIANTS[:4]:
        hand_in(course, variant.stem, variant.read_text(encoding="utf-8"))
    hand_in(course, "s001", ORIGINAL)
    hand_in(course, "s002", DISGUISED)
    course.grade()
    before = {name: content for name, content in course.contents().items() if "students/" in name}
    assert pairs(course)[0] == ("s001", "s002")
    assert before.items() <= course.contents().items()
    assert course.file("s002", "source/search.py").read_text() == DISGUISED
    page.goto((course.out / "index.html").as_uri())
    page.click("text=Similar work")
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
    assert (course.out / "review/marker.html").read_text("utf-8").count('data-file="ours.py"') == 2


@pytest.mark.parametrize("is_imported", [True, False])
@pytest.mark.slow
def test_a_module_that_three_students_have_is_named_and_scored_if_it_is_imported(course, is_imported):
    for student in ("s001", "s002", "s003"):
        hand_in(
            course, student, "from helper import *\n" if is_imported else "def breadth_first(problem): ...\n"
        )
        (course.submissions / student / "helper.py").write_text(ORIGINAL)
    course.grade()
    assert (("s001", "s002") in pairs(course)) == is_imported
    assert ("The same helper.py: s001, s002 and s003" in course.run("similar", course.out).out) == is_imported
    assert "<code>helper.py</code>, " in (course.out / "similarity.html").read_text("utf-8")


@pytest.mark.slow
@pytest.mark.chromium_only
def test_the_page_names_rings_and_strange_files_and_links_to_reports(course, page):
    hand_in(course, "s001", ORIGINAL)
    hand_in(course, "s#002", DISGUISED + PADDING["comments"])
    hand_in(course, "s003", ORIGINAL + STRANGE["long number"])
    (course.root / "roster.csv").write_text("student,name\ns001,<b>One\ns#002,Two\ns003,Three\n")
    course.grade("--roster", course.root / "roster.csv")
    ended = course.run("similar", course.out)
    assert (ended.code, "A ring of 3" in ended.out) == (0, True)
    assert "s003, search.py: skipped line 12: too large or too tangled." in ended.err
    page.goto((course.out / "index.html").as_uri())
    page.click("text=Similar work")
    assert "s001 (<b>One)" in page.inner_text("#rings")
    assert "s003 (Three), search.py: skipped line 12" in page.inner_text("#unread")
    page.click("#rings a:has-text('002')")
    assert "Two" in page.inner_text("body") and page.url.endswith("report.html")

from dataclasses import dataclass
from datetime import datetime

import pytest

from grader.course.lateness import Timing, read_late_rules
from grader.course.overrides import read_overrides
from grader.course.policy import final_task_scores, with_policy
from grader.course.scheme import scheme_of
from grader.errors import InputError
from grader.results import Result, TaskResult
from grader.submission import Origin
from tests.grader.course.intake.packing import SEARCH

# New York's clocks go back at 02:00 on 1 November 2026, and forward at 02:00 on 8 March.
POLICY = """format = 1
due = 2026-10-31 23:59:00
time_zone = "America/New_York"
percent_per_day = 10
grace_minutes = 15
cap_percent = 30
"""
HEADER = "student,task,score,reason\n"


@dataclass
class Policy:
    rules: object
    overrides: dict

    def apply(self, result, timing):
        extension = self.rules and self.rules.extensions.get("007")
        return with_policy(
            result, self.overrides.get("007", ()), self.rules, timing._replace(extension=extension)
        )


@pytest.fixture
def policy(tmp_path):
    def read(rules=None, overrides=None):
        paths = {tmp_path / "policy.toml": rules, tmp_path / "overrides.csv": overrides}
        for path, text in paths.items():
            path.write_text(text or "", encoding="utf-8")
        first, second = paths
        return Policy(
            rules and read_late_rules(first), read_overrides(second, scheme_of(SEARCH)) if overrides else {}
        )

    return read


def result(a_star=30.0, breadth_first=50.0):
    tasks = [
        TaskResult(id=task, score=score, max_score=50, status="error" if score is None else "partial")
        for task, score in (("a_star", a_star), ("breadth_first", breadth_first))
    ]
    raw = None if a_star is None else a_star + breadth_first
    return Result(assignment="search", student="007", score=raw, raw_score=raw, max_score=100, tasks=tasks)


def at(when=None, **facts):
    return Timing(when and datetime.fromisoformat(when), **facts)


@pytest.mark.parametrize(
    ("when", "days", "score"),
    [
        ("2026-10-31T23:59", 0, 80),
        ("2026-11-01T00:14", 0, 80),
        ("2026-11-01T00:14:01", 1, 70),
        ("2026-11-01T03:59Z", 0, 80),
        ("2026-10-31T21:30-07:00", 1, 70),
        ("2026-11-01T23:59", 1, 70),
        ("2026-11-02T04:59Z", 1, 70),
        ("2026-11-02T05:00Z", 2, 60),
        ("2026-11-20T12:00", 20, 50),
    ],
)
def test_a_late_day_ends_at_the_due_time_on_the_courses_clock(policy, when, days, score):
    final = policy(POLICY).apply(result(), at(when))
    assert (final.lateness.days, final.score, final.raw_score) == (days, score, 80)


@pytest.mark.parametrize(
    ("due", "when", "days"),
    [
        ("2026-03-07 23:59:00", "2026-03-09T03:59Z", 1),
        ("2026-03-07 23:59:00", "2026-03-09T04:00Z", 2),
        ("2026-03-08 01:55:00", "2026-03-08T03:05", 0),  # ten minutes later
        ("2026-11-01 01:30:00", "2026-11-01T01:20-05:00", 1),  # fifty minutes later
        ("2026-11-01 01:30:00", "2026-11-01T01:20", 0),  # either, so the earlier
    ],
)
def test_lateness_is_right_across_a_change_of_the_clocks(policy, due, when, days):
    assert policy(POLICY.replace("2026-10-31 23:59:00", due)).apply(result(), at(when)).lateness.days == days


@pytest.mark.parametrize(
    "due",
    [
        "2026-11-01T03:59:00Z",
        '"2026-10-31 23:59"',
        '"31 Oct 2026, 11:59 pm"',
        '"10/31/2026 23:59"',
        '"2026-11-01 05:59 UTC+2"',
    ],
)
def test_the_due_time_may_be_spelt_in_many_ways(policy, due):
    rules = policy(POLICY.replace("2026-10-31 23:59:00", due)).rules
    assert rules.due_with(0).timestamp() == datetime.fromisoformat("2026-11-01T03:59Z").timestamp()


@pytest.mark.parametrize(
    "extension", ["2", '"2 days"', "2026-11-02", "2026-11-02 23:59:00", '"2 November 2026"']
)
def test_an_extension_moves_one_students_due_time(policy, extension):
    rules = policy(f"{POLICY}[extensions]\n007 = {extension}\n")
    assert [rules.apply(result(), at(when)).score for when in ("2026-11-02T23:59", "2026-11-03T09:00")] == [
        80,
        70,
    ]


def test_the_penalty_may_be_a_share_of_the_mark_and_never_passes_it(policy):
    assert policy(POLICY + 'percent_of = "earned"').apply(result(), at("2026-11-01T12:00")).score == 72
    assert policy(POLICY).apply(result(4, 0), at("2026-11-01T12:00")).score == 0


def test_a_late_mark_with_no_time_is_said_and_costs_only_what_the_policy_says(policy):
    late = at(marked_late=True)
    final = policy(POLICY).apply(result(), late)
    assert final.score == 80 and "no time" in final.lateness.note and "no time" in final.flags[0]
    assert policy(POLICY + "marked_late_days = 1").apply(result(), late).score == 70
    assert policy(POLICY + "marked_late_days = 1\n[extensions]\n007 = 1").apply(result(), late).score == 80


def test_no_time_is_said_unless_the_system_would_have_marked_late_work(policy):
    assert "does not say when" in policy(POLICY).apply(result(), at()).flags[0]
    from_canvas = result().model_copy(update={"origin": Origin("canvas")})
    assert policy(POLICY).apply(from_canvas, at()) == from_canvas


def test_a_tasks_override_comes_before_the_penalty_and_leaves_the_raw_marks(policy):
    final = policy(POLICY, HEADER + "007,a_star,45,Appeal\n").apply(result(), at("2026-11-01T12:00"))
    assert (final.score, final.raw_score, final.tasks[0].score) == (85, 80, 30)
    assert final_task_scores(final) == {"a_star": 45, "breadth_first": 50}


def test_an_override_of_the_total_is_final(policy):
    final = policy(POLICY, HEADER + "007,,0,Copied\n007,a_star,45,Appeal").apply(
        result(), at("2026-11-01T12:00")
    )
    assert (final.score, final.lateness.days, final.lateness.penalty) == (0, 1, 0)


def test_a_grader_fault_has_no_score_until_that_task_is_overridden(policy):
    rows = ("007,breadth_first,1,x", "007,a_star,10,x", "007,total,5,x")
    assert [policy(None, HEADER + row).apply(result(None), at()).score for row in rows] == [None, 60, 5]


def test_overrides_read_the_same_from_a_european_spreadsheet(policy):
    saved = "Appeals\n\nFormat;Student;Task;Score;Reason\r\n1;'007;A Star;17,5;Fair, I think\r\n;;;;\r\n"
    assert policy(None, saved) == policy(None, HEADER + '007,a_star,17.5,"Fair, I think"\n')


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (HEADER + "007,a_str,1,x", "line 2.*did you mean `a_star`"),
        (HEADER + "007,a_star,51,x", "more than the 50"),
        (HEADER + "007,,+5,x", "new mark in points"),
        (HEADER + "007,,nan,x", "new mark in points"),
        (HEADER + "007,,17,5,x", "too many cells"),
        (HEADER + "007,,5,", "reason is missing"),
        (HEADER + ",,5,x", "id is missing"),
        (HEADER + "007,,5,x\n007,total,6,x", "line 3: line 2"),
        ("student,taks,score,reason\n007,a_star,5,x", "no `task`"),
        ("format,student,task,score,reason\n2,007,,5,x", "format 1"),
        ("student,score\n007,5", "needs the columns"),
    ],
)
def test_a_bad_override_names_the_line_and_the_cause(policy, text, cause):
    with pytest.raises(InputError, match=rf"overrides\.csv.*{cause}"):
        policy(None, text)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('time_zone = "America/New_York"', "", "no time zone"),
        ("New_York", "NewYork", "did you mean `America/New_York`"),
        ("America/New_York", "EST", "daylight saving"),
        ("2026-10-31 23:59:00", '"01/02/2026 23:59"', "either way round"),
        ("2026-10-31 23:59:00", '"Friday 23:59"', "a year, a month and a day"),
        ("2026-10-31 23:59:00", '"2026-10-31 23:59 IST"', "several time zones"),
        ("percent_per_day", "percent_a_day", "did you mean `percent_per_day`"),
        ("= 10", "= -10", "percent_per_day"),
        ("format = 1", "format = 2", "format 1"),
        ("cap_percent = 30", "[extensions]\na.b = 1", "needs quotes"),
        ("cap_percent = 30", "[extensions]\ns1 = 1.5", "whole number of days"),
    ],
)
def test_a_bad_policy_names_the_cause(policy, old, new, cause):
    with pytest.raises(InputError, match=rf"policy\.toml.*{cause}"):
        policy(POLICY.replace(old, new))


def test_a_keyword_may_be_in_any_letter_case(policy):
    assert policy(f'{POLICY}percent_of = "Earned"').apply(result(), at("2026-11-01T12:00")).score == 72

"""A file that is put in the graded folder counts, however it was saved."""

import pytest

OVERRIDE = "student,score,reason\ns001,3,Oral\n"


@pytest.fixture
def graded(course):
    course.hand_in("s001")
    course.grade()
    return course


def exported(course):
    return course.run("export", course.out, "--out", course.root / "table.csv")


@pytest.mark.parametrize("name", ["Overrides.CSV", "overrides (1).csv", "overrides.csv.txt"])
def test_overrides_under_a_near_name_count_and_the_move_is_told(graded, name):
    (graded.out / name).write_text(OVERRIDE)
    assert "s001: 10 -> 3" in exported(graded).out


def test_groups_that_are_put_in_the_folder_count(graded):
    (graded.out / "groups.csv").write_text("student,group\ns001,red\ns002,red\n")
    exported(graded)
    assert graded.marks() == {"s001": 10, "s002": 10}


def test_two_files_for_one_purpose_are_refused_by_name(graded):
    for name in ("overrides.csv", "overrides copy.csv"):
        (graded.out / name).write_text(OVERRIDE)
    ended = exported(graded)
    assert ended.code == 2 and "overrides.csv" in ended.err and "overrides copy.csv" in ended.err


def test_a_named_file_may_be_moved_into_the_folder(graded):
    (named := graded.root / "overrides.csv").write_text(OVERRIDE)
    graded.grade("--overrides", named)
    named.rename(graded.out / "overrides.csv")
    assert exported(graded).code == 0 and graded.marks() == {"s001": 3}


def test_a_folder_that_is_moved_alone_does_not_take_up_a_strangers_file(graded):
    (graded.root / "overrides.csv").write_text(OVERRIDE)
    graded.grade("--overrides", graded.root / "overrides.csv")
    (elsewhere := graded.root / "week3").mkdir()
    (elsewhere / "overrides.csv").write_text(OVERRIDE.replace("3", "5"))
    graded.out = graded.out.rename(elsewhere / "out")
    assert "has moved" in exported(graded).err and graded.marks() == {"s001": 3}
    graded.grade("--overrides", elsewhere / "overrides.csv")
    assert graded.marks() == {"s001": 5}


def test_a_slip_in_the_groups_holds_the_stranger_and_the_student_who_was_meant(graded):
    (graded.out / "roster.csv").write_text("student\ns001\ns002\n")
    (graded.out / "groups.csv").write_text("student,group\ns001,red\nsOO2,red\n")
    exported(graded)
    assert graded.holds() == {"s002": "unclear-id", "sOO2": "unclear-id"} and graded.marks()["s001"] == 10


def test_a_time_that_cannot_be_read_holds_the_mark_only_where_lateness_costs(graded):
    (graded.out / "roster.csv").write_text("student,submitted at\ns001,46084.375\n")
    exported(graded)
    assert graded.marks() == {"s001": 10}
    (graded.out / "policy.toml").write_text("due = 2026-03-01T23:59:00Z\npercent_per_day = 10")
    exported(graded)
    assert graded.holds() == {"s001": "due-time"}


def test_the_same_mark_with_a_new_comment_is_for_the_new_work(styled):
    styled.hand_in("s001", 6)
    styled.grade()
    (styled.out / "marks").mkdir(exist_ok=True)
    (styled.out / "marks/first.csv").write_text("student,task,points\ns001,style,5\n")
    styled.hand_in("s001", 10)
    styled.grade()
    assert styled.holds() == {"s001": "other-work"}
    (styled.out / "marks/late.csv").write_text("student,task,points,comment\ns001,style,5,Read again\n")
    exported(styled)
    assert styled.marks() == {"s001": 15}

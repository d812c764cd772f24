import json
import shutil
from dataclasses import replace

import pytest

from grader.course import class_files, student_files
from grader.course.workers import local
from grader.grading.code_marker import CodeMarker


def test_a_run_with_nothing_changed_starts_no_worker_and_writes_nothing(course, monkeypatch):
    course.fill(2)
    course.grade()

    def times():
        return {name: (course.out / name).stat().st_mtime_ns for name in course.contents()}

    before = times()
    monkeypatch.delattr(local, "local_pool")
    monkeypatch.delattr(class_files, "gradebook")
    ended = course.grade()
    assert (ended.code, times()) == (0, before)
    assert "(2 unchanged)" in ended.out


def test_only_a_changed_submission_is_rerun_and_its_move_is_listed(course, marked):
    course.fill(3)
    course.grade()
    marked.clear()
    course.hand_in("s01", 10)
    ended = course.grade()
    assert (marked, course.marks()["s01"]) == (["s01"], 10)
    assert "1 mark moved:\n  s01: 6 -> 10\n" in ended.out


def test_another_secret_changes_nothing_unless_that_is_asked_for(course, marked):
    course.fill(1)
    course.grade()
    shutil.rmtree(course.out / ".tracemark-class")
    course.grade()
    course.hand_in("s01")
    before = course.contents()
    ended = course.grade("--secret", "another")
    assert (ended.code, course.contents()) == (2, before) and "another course secret" in ended.err
    assert course.grade("--secret", "another", "--change-secret").code == 0
    assert marked == ["s00", "s00", "s01"]


def test_a_changed_assignment_holds_every_mark_until_the_kept_work_is_graded_again(course, marked):
    course.fill(1)
    course.assignment = shutil.copytree(course.assignment, course.root / "assignment")
    course.grade()
    settings = course.assignment / "assignment.toml"
    settings.write_text(settings.read_text().replace("points = 6", "points = 7"))
    assert "Wrote 0 marks" in course.run("export", course.out, "--out", course.root / "marks.csv").out
    shutil.rmtree(course.submissions)
    assert "has changed" in course.run("grade", course.assignment, "--out", course.out, "--jobs", 1).err
    assert (marked, course.marks()) == (["s00", "s00"], {"s00": 11})


@pytest.mark.parametrize("damage", [b"", None], ids=["emptied", "deleted"])
def test_a_damaged_file_is_made_again_and_code_is_rerun_only_for_a_result(course, marked, damage):
    course.fill(1)
    course.grade()
    whole = course.contents()
    for name in sorted(name for name in whole if not name.endswith(("class.json", "hand-in.json"))):
        marked.clear()
        (course.out / name).unlink() if damage is None else (course.out / name).write_bytes(damage)
        assert course.grade().code == 0
        assert course.contents() == whole
        assert marked == ["s00"] * name.endswith("judged.json")


def test_work_whose_record_has_gone_is_held_and_never_counted_as_absent(course):
    course.fill(1)
    (course.root / "roster.csv").write_text("student\ns00\n")
    course.grade("--roster", course.root / "roster.csv")
    shutil.rmtree(course.out / "handed-in")
    course.run("export", course.out, "--out", course.root / "marks.csv")
    assert course.holds() == {"s00": "not-graded"}
    assert (course.grade().code, course.marks()) == (0, {"s00": 10})


def test_a_result_that_was_edited_by_hand_is_not_believed(course):
    course.hand_in("s00", 4)
    course.grade()
    course.file("s00").write_text(json.dumps(course.result("s00") | {"score": 10, "raw_score": 10}))
    course.grade()
    assert course.marks() == {"s00": 4} and course.result("s00")["score"] == 4


def test_new_remarks_on_the_download_replace_the_old_and_keep_the_markings_own(course, marked, monkeypatch):
    mark = CodeMarker.mark
    own = {"notes": ["own note"], "flags": ["own flag"]}
    monkeypatch.setattr(CodeMarker, "mark", lambda *arguments: replace(mark(*arguments), **own))
    for file, renamed in [("search (1).py", 1), ("search-2.py", 1), ("search.py", 0)]:
        shutil.rmtree(course.submissions, ignore_errors=True)
        course.hand_in("s00", file=file)
        course.grade()
        result = course.result("s00")
        assert [file in note for note in result["notes"][:-1]] == [True] * renamed
        assert (result["notes"][-1], result["flags"][-1]) == ("own note", "own flag")
    assert (result["flags"], marked) == (["own flag"], ["s00"])


def test_overrides_and_deadlines_move_marks_without_running_code(course, marked):
    course.fill(2)
    roster = course.root / "roster.csv"
    roster.write_text("student,submitted at\ns00,2026-03-02 12:00 UTC\ns01,2026-03-01 09:00 UTC\n")
    course.grade("--roster", roster)
    marked.clear()
    (course.out / "overrides.csv").write_text("student,task,score,reason\ns01,uniform_cost,3,Appeal\n")
    (course.out / "policy.toml").write_text("due = 2026-03-01T23:59:00Z\npercent_per_day = 10\n")
    assert "  s00: 10 -> 9\n  s01: 6 -> 9\n" in course.grade().out
    rows = course.rows()
    assert (rows["s00"]["raw_score"], rows["s00"]["penalty"], rows["s01"]["uniform_cost"]) == (
        "10.0",
        "1.0",
        "3.0",
    )
    assert "Appeal" in course.file("s01", "report.html").read_text(encoding="utf-8")
    (course.out / "policy.toml").write_text("due = 2026-03-02T23:59:00Z\npercent_per_day = 10\n")
    course.grade()
    assert (course.marks(), marked) == ({"s00": 10, "s01": 9}, [])


def test_an_appeal_redraws_only_that_students_report(course, monkeypatch):
    course.fill(3)
    course.grade()
    drawn, draw = [], student_files.report_of
    monkeypatch.setattr(
        student_files, "report_of", lambda result: drawn.append(result.student) or draw(result)
    )
    (course.out / "overrides.csv").write_text("student,score,reason\ns01,8,Appeal\n")
    assert "1 mark moved:\n  s01: 6 -> 8\n" in course.grade().out
    (course.out / "overrides.csv").unlink()
    assert "1 mark moved:\n  s01: 8 -> 6\n" in course.grade().out
    assert drawn == ["s01", "s01"]


def test_a_folder_never_takes_another_assignment(course):
    course.fill(1)
    course.assignment = shutil.copytree(course.assignment, course.root / "assignment")
    course.grade()
    (course.out / "overrides.csv").write_text("student,score,reason\ns00,8,Appeal\n")
    before = course.contents()
    settings = course.assignment / "assignment.toml"
    settings.write_text(settings.read_text().replace('"small"', '"next"'))
    ended = course.grade()
    assert ended.code == 2 and "another --out for `next`" in ended.err
    assert course.contents() == before


def test_a_file_given_once_is_remembered_wherever_the_course_moves_and_missed_when_gone(course, monkeypatch):
    course.root = course.root / "course"
    course.submissions, course.out = course.root / "submissions", course.root / "out"
    course.hand_in("s00", 4)
    (course.root / "appeals.csv").write_text("student,score,reason\ns00,8,Appeal\n")
    with monkeypatch.context() as patch:
        patch.chdir(course.root)
        course.grade("--overrides", "appeals.csv")
    moved = course.root.rename(course.root.with_name("moved"))
    course.submissions, course.out = moved / "submissions", moved / "out"
    (course.out / "overrides.csv").write_text("student,score,reason\n")
    assert "overrides.csv: either this or" in course.grade().err
    (course.out / "overrides.csv").unlink()
    assert course.grade().code == 0
    assert course.marks() == {"s00": 8}
    (moved / "appeals.csv").unlink()
    ended = course.grade()
    assert ended.code == 2 and "appeals.csv" in ended.err and "gone" in ended.err
    assert course.marks() == {"s00": 8}


def test_a_damaged_class_record_stops_the_run_rather_than_forgetting_the_overrides(course):
    course.fill(1)
    course.grade()
    (course.out / "class.json").write_text("{")
    ended = course.grade()
    assert ended.code == 2 and "class.json: damaged" in ended.err


def test_a_student_leaves_only_when_taken_out_and_can_be_put_back(course):
    course.fill(2)
    course.grade()
    course.file("s01", "my-notes.txt").write_text("mine")
    shutil.rmtree(course.submissions / "s01")
    assert (course.grade().code, course.marks()) == (0, {"s00": 10, "s01": 6})
    assert course.run("remove", course.out, "S01").code == 0
    assert "not in the gradebook: s01" in course.grade().out
    assert list(course.marks()) == json.loads((course.out / "class.json").read_text())["students"] == ["s00"]
    assert course.file("s01", "my-notes.txt").exists()
    assert (course.run("remove", course.out, "s01", "--undo").code, course.marks()["s01"]) == (0, 6)


def test_late_work_adds_to_a_class_and_the_first_download_does_not_undo_it(course):
    course.fill(3)
    (course.root / "roster.csv").write_text("student\ns00\ns01\ns02\ns03\n")
    course.grade("--roster", course.root / "roster.csv")
    first, course.submissions = course.submissions, course.root / "late"
    course.hand_in("s03", 6)
    course.hand_in("S01", 10)
    (course.root / "roster.csv").unlink()
    for download in (course.root / "late", first):
        course.submissions = download
        assert (course.grade().code, course.marks()) == (0, {"s00": 10, "s01": 10, "s02": 4, "s03": 6})
    assert course.file("s02", "source/search.py").exists()
    assert (course.grade("--latest").code, course.marks()["s01"]) == (0, 6)


def test_a_resubmission_with_nothing_to_grade_holds_the_earlier_mark(course):
    course.fill(1)
    course.grade()
    (course.submissions / "s00/search.py").rename(course.submissions / "s00/essay.pdf")
    assert "confirm" in course.grade().out and course.holds() == {"s00": "empty-resubmission"}
    assert "s00: no mark -> 10" in course.run("confirm", course.out, "empty-resubmission").out

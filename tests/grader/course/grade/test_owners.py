"""Each mark reaches the student who earned it, and nobody else."""

import csv
import shutil
import zipfile
from pathlib import Path

import openpyxl
import pytest

MOODLE = Path(__file__).parents[3] / "data/cases/downloads/moodle-translated"
ROSTER = "student,name,email\ns013,Student 013,s013@example.edu\ns014,Student 014,s014@example.edu\n"
CANVAS = "Student,ID,SIS User ID,SIS Login ID,Section,small (9)\n    Points Possible,,,,,10.00\n" + "".join(
    f'"00{n}, Student",410{n},u{n},s00{n},A,\n' for n in range(1, 6)
)
PLAIN_GROUPS = "student,group\ns001,Team Red\ns002,team  red\ns003,Team Blue\ns004,Team Blue\n"
CANVAS_GROUPS = (
    "name,canvas_user_id,user_id,login_id,sections,group_name,canvas_group_id,group_id\n"
    + "".join(
        f'"00{n}, Student",410{n},u{n},s00{n},A,{group},{len(group) or ""},\n'
        for n, group in enumerate(["Team Red", "Team Red", "Team Blue", "Team Blue", ""], 1)
    )
)
CANVAS_TEAMS = {"teamred_4101_71_search.py": 10, "teamblue_4103_72_search.py": 6}


def saved(course, name, text):
    (course.root / name).write_text(text, encoding="utf-8")
    return course.root / name


def download(course, marks):
    for path, mark in marks.items():
        folder, _, file = path.rpartition("/")
        course.hand_in(folder, mark, file=file)


def export(course, gradebook, *options):
    return course.run(
        "export", course.out, "--gradebook", gradebook, "--out", course.root / "up.csv", *options
    )


def uploaded(course, gradebook, *options):
    """The sixth cell of each student's row."""
    ended = export(course, gradebook, *options)
    assert ended.code == 0, ended.err
    with (course.root / "up.csv").open(encoding="utf-8-sig", newline="") as file:
        return [row[5] for row in list(csv.reader(file))[1:] if "Points" not in row[0]]


def from_gradescope(course, sid, name, address):
    course.hand_in("submission_2")
    submitter = f"  - :name: {name}\n    :sid: {sid}\n    :email: {address}@example.edu\n"
    saved(course, "submissions/submission_metadata.yml", f"submission_2:\n  :submitters:\n{submitter}")
    return course.grade("--roster", saved(course, "roster.csv", ROSTER))


@pytest.mark.parametrize(
    ("name", "address"),
    [("Student 013", "s013"), ("Student 013", "s014"), ("Student 014", "s013"), ("Student 099", "s099")],
)
def test_where_id_name_and_address_disagree_nobody_gets_the_mark(course, name, address):
    from_gradescope(course, "s014", name, address)
    assert course.marks()["unmatched-s014"] is course.marks()["s014"] is None
    assert "disagree on the roster" in (course.out / "index.html").read_text(encoding="utf-8")
    assert course.run("confirm", course.out, "unmatched", "unmatched-s014", "--as", "s013").code == 0
    assert sorted(course.marks().values()) == [0, 10]
    theirs = saved(course, "theirs.csv", "Username,A,B,C,D,small [Total Pts: 10] |1\ns013,,,,,\ns014,,,,,\n")
    assert uploaded(course, theirs) == ["10", "0"]


@pytest.mark.parametrize(
    ("sid", "name", "address"),
    [("s014", "Nickname", "s014"), ("s014", "Student 014", "home"), ("s14x", "Student 014", "s014")],
)
def test_one_detail_that_is_nobodys_does_not_undo_the_other_two(course, sid, name, address):
    from_gradescope(course, sid, name, address)
    assert course.marks() == {sid: 10, "s013": 0}


def test_a_disputed_mark_is_not_exported_to_a_gradebook_that_cannot_see_the_dispute(course):
    from_gradescope(course, "s014", "Student 014", "s013")
    ended = export(course, saved(course, "theirs.csv", "Username,small [Total Pts: 10] |1\ns013,\ns014,\n"))
    assert "Wrote 0 grades" in ended.out and "disagree" in ended.out


def test_possible_teammates_get_no_zero_until_the_groups_are_known(course):
    download(course, CANVAS_TEAMS)
    gradebook = saved(course, "theirs.csv", CANVAS)
    assert "--groups" in course.grade("--roster", gradebook).out
    assert course.marks() == {"4101": 10, "4102": None, "4103": 6, "4104": None, "4105": None}
    assert uploaded(course, gradebook) == ["10", "", "6", "", ""]


@pytest.mark.parametrize("groups", [PLAIN_GROUPS, CANVAS_GROUPS], ids=["plain", "canvas"])
@pytest.mark.parametrize("has_roster", [True, False])
def test_every_member_of_a_canvas_group_gets_its_mark(course, groups, has_roster):
    download(course, CANVAS_TEAMS)
    gradebook = saved(course, "theirs.csv", CANVAS)
    course.grade(
        "--groups", saved(course, "groups.csv", groups), *["--roster", gradebook] if has_roster else []
    )
    assert "unchanged" in course.grade().out
    marks = uploaded(course, gradebook, "--feedback", course.root / "reports.zip")
    assert marks == ["10", "10", "6", "6", "0" if has_roster else ""]
    with zipfile.ZipFile(course.root / "reports.zip") as reports:
        assert sorted(reports.namelist()) == ["teamblue_4103_72_report.html", "teamred_4101_71_report.html"]


def test_a_folder_may_be_named_after_a_member_or_after_the_group(course):
    download(course, {"s002/search.py": 10, "ai-search-team-blue/search.py": 6, "s009/search.py": 4})
    course.grade("--groups", saved(course, "groups.csv", PLAIN_GROUPS))
    assert course.marks() == {"s001": 10, "s002": 10, "s003": 6, "s004": 6, "s009": 4}


def test_members_keep_their_own_work_and_a_choice_for_the_others_is_flagged(course):
    download(course, {"s001/search.py": 6, "s002/search.py": 4})
    course.grade("--groups", saved(course, "groups.csv", "student,group\ns001,A\ns002,A\ns003,A\n"))
    assert (course.marks()["s001"], course.marks()["s002"]) == (6, 4)
    assert "several submissions" in course.result("s003")["flags"][0]


@pytest.mark.parametrize(
    ("groups", "cause"),
    [
        (PLAIN_GROUPS + "s001,Team Blue\n", "line 6: s001 is also in `Team Red`"),
        (PLAIN_GROUPS + ",Team Blue\n", "line 6: a member of `Team Blue` has no id"),
        ("student,group,format\ns001,A,2\n", "reads format 1"),
        (ROSTER, "needs the columns `student` and `group`"),
    ],
)
def test_a_bad_groups_file_is_refused_with_the_cause(course, groups, cause):
    course.hand_in("s001")
    ended = course.grade("--groups", saved(course, "groups.csv", groups))
    assert ended.code == 2 and "groups.csv" in ended.err and cause in ended.err


def test_an_anonymous_download_gives_no_zero_and_export_says_what_to_do(course):
    download(course, {"anon_aB3xQ_71_search.py": 10, "LATE_anon_4102_72_search.py": 6})
    gradebook = saved(course, "theirs.csv", CANVAS)
    assert "anonymous" in course.grade("--roster", gradebook).out
    assert set(course.marks().values()) == {None}
    ended = export(course, gradebook)
    assert ended.code == 2 and "Turn off anonymous grading" in ended.err


MOODLE_TEAMS = {"Rot_10_assignsubmission_file/search.py": 10, "Blau_11_assignsubmission_file/search.py": 0}


@pytest.mark.parametrize("language", ["en", "de", "ru"])
def test_a_moodle_worksheet_gives_the_same_marks_in_any_language(course, language):
    download(course, MOODLE_TEAMS)
    worksheet = MOODLE / f"{language}.csv"
    course.grade("--roster", worksheet, "--policy", MOODLE / "policy.toml")
    assert uploaded(course, worksheet) == ["70", "70", "0", "0"]


def test_a_moodle_groups_id_is_not_a_participants_even_with_no_column_of_groups(course):
    download(course, MOODLE_TEAMS)
    text = (MOODLE / "de.csv").read_text(encoding="utf-8").replace("Rot", "").replace("Blau", "")
    worksheet = saved(course, "theirs.csv", text)
    course.grade("--roster", worksheet)
    assert set(course.marks().values()) == {None}
    assert uploaded(course, worksheet) == ["", "", "", ""]


def test_blind_marking_in_another_language_is_matched_by_the_participants_number(course):
    download(course, {"Teilnehmer_in_12_assignsubmission_file/search.py": 10})
    course.grade("--roster", MOODLE / "de.csv")
    assert course.marks()["12"] == 10 and course.holds() == dict.fromkeys(["11", "13", "14"], "later-work")


def test_an_override_is_held_from_when_the_work_changes_until_it_is_reworded_or_confirmed(course):
    course.hand_in("s001", 6)
    overrides = saved(course, "overrides.csv", "student,task,score,reason\ns001,,8,Appeal\n")
    assert (course.grade("--overrides", overrides).code, course.marks()) == (0, {"s001": 8})
    course.hand_in("s001", 10)
    assert "sets the total to 8, and the work now earns 10" in course.grade().out
    shutil.rmtree(course.out / ".tracemark-class")
    assert (course.grade().code, course.holds()) == (0, {"s001": "other-work"})
    saved(course, "overrides.csv", "student,task,score,reason\ns001,,8,Appeal; seen again\n")
    course.hand_in("s001", 4)
    assert (course.grade().code, course.holds()) == (0, {"s001": "other-work"})
    assert (course.run("confirm", course.out, "other-work").code, course.marks()) == (0, {"s001": 8})


def test_extensions_and_overrides_may_use_any_of_a_students_ids_but_may_not_disagree(course):
    course.hand_in("007", 6)
    course.grade(
        "--roster", saved(course, "roster.csv", "student,login,submitted at\n007,ab7,2026-03-03 12:00\n")
    )
    policy = 'due = 2026-03-01\ntime_zone = "UTC"\npercent_per_day = 10\n[extensions]\nAB7 = 1\n'
    saved(course, "out/policy.toml", policy)
    saved(course, "out/overrides.csv", "student,task,score,reason\n7,uniform_cost,3,Appeal\n")
    assert (course.grade().code, course.marks()) == (0, {"007": 8})
    saved(course, "out/policy.toml", policy + "007 = 2")
    assert "007 under two ids" in course.grade().err


def test_a_row_for_nobody_holds_the_one_student_whom_it_may_be_for(course):
    download(course, {"abc123/search.py": 6, "xyz789/search.py": 4})
    course.grade("--overrides", saved(course, "overrides.csv", "student,score,reason\nabc1233,9,Appeal\n"))
    assert (course.holds(), course.marks()["xyz789"]) == ({"abc123": "unclear-id"}, 4)


@pytest.mark.parametrize("cell", ["N/A", "n/a", "-", "none", "#N/A", "TBD"])
def test_a_word_for_no_group_makes_no_group(course, cell):
    download(course, {"s001/search.py": 10, "s003/search.py": 6})
    table = saved(course, "groups.csv", f"student,group\ns001,{cell}\ns002,{cell}\ns003,A\ns004,A\n")
    course.grade("--groups", table, "--roster", table)
    assert course.marks() == {"s001": 10, "s002": 0, "s003": 6, "s004": 6}


def test_git_clones_are_matched_by_username(course):
    download(
        course,
        {f"ai-search-{name}/search.py": mark for name, mark in {"s-1": 10, "team-s-1": 6, "x": 0}.items()},
    )
    course.grade(
        "--roster",
        saved(course, "roster.csv", "id,name,github\n1,One,S-1\n2,Two,team-s-1\n3,X,x\n4,Four,ai\n"),
    )
    assert {row["name"]: row["score"] for row in course.rows().values()} == {
        "One": "10.0",
        "Two": "6.0",
        "X": "0.0",
        "Four": "0.0",
    }


def test_work_that_is_on_no_roster_holds_itself_and_the_absent_until_one_step(course):
    download(course, {"s013/search.py": 6, "homework/search.py": 10})
    course.grade("--roster", saved(course, "roster.csv", ROSTER + "s015,Student 015,\n"))
    assert course.marks() == {"homework": None, "s013": 6, "s014": None, "s015": None}
    assert course.run("confirm", course.out, "unmatched").code == 0
    assert course.marks() == {"homework": 10, "s013": 6, "s014": 0, "s015": 0}


def test_namesakes_who_cannot_be_told_apart_are_held(course):
    download(course, {"11-9 - Same Name - Sep 24, 2026 926 PM/search.py": 10})
    roster = saved(
        course, "roster.csv", "OrgDefinedId,Last Name,First Name\n#100,Name,Same\n#200,Name,Same\n"
    )
    assert "100 (Same Name) or 200 (Same Name)" in course.grade("--roster", roster).out
    assert course.marks() == {"100": None, "11": None, "200": None}


@pytest.mark.parametrize(
    ("group", "marks"), [("Default group", ["100", "100", "60"]), ("", ["100", "100", ""])]
)
def test_moodles_default_group_is_matched_or_held(course, group, marks):
    download(
        course,
        {"Red_7_assignsubmission_file/search.py": 10, "Default group_assignsubmission_file/search.py": 6},
    )
    rows = (f"Participant {n},S {n},,,{name},,100,-\n" for n, name in enumerate(["Red", "Red", group], 1))
    header = "Identifier,Full name,Email address,Status,Group,Grade,Maximum Grade,Last modified (grade)\n"
    worksheet = saved(course, "theirs.csv", header + "".join(rows))
    course.grade("--roster", worksheet)
    assert uploaded(course, worksheet) == marks


def test_a_workbooks_cell_means_what_it_shows(course):
    course.hand_in("s001", 6)
    for task, score, shown in [("", 0.85, "85%"), ("#N/A", 5, "#N/A")]:
        book = openpyxl.Workbook()
        book.active.append(["student", "task", "score", "reason"])
        book.active.append(["s001", task, score, "Appeal"])
        book.active["C2"].number_format = "General" if task else "0%"
        book.save(course.root / "appeals.xlsx")
        ended = course.grade("--overrides", course.root / "appeals.xlsx")
        assert ended.code == 2 and f"`{shown}`" in ended.err


def test_a_damaged_ledger_that_still_parses_does_not_reach_the_gradebook(course):
    course.hand_in("s001", 6)
    course.grade()
    ledger = course.out / ".tracemark-class/ledger"
    assert b'"score":6.0' in ledger.read_bytes()
    ledger.write_bytes(ledger.read_bytes().replace(b'"score":6.0', b'"score":2.0'))
    course.hand_in("s002", 4)
    course.grade()
    assert course.marks() == {"s001": 6, "s002": 4}


def test_a_comma_in_a_groups_name_does_not_join_two_groups(course):
    course.hand_in("s001")
    (course.root / "groups.csv").write_text("student,group\ns001,Lab 1, red\ns002,Lab 1, blue\n")
    ended = course.grade("--groups", course.root / "groups.csv")
    assert ended.code == 2 and "groups.csv, line 2: too many cells" in ended.err


def test_work_that_is_given_to_a_student_goes_out_under_their_id_with_its_overrides(course):
    course.hand_in("homework-final", 6)
    course.grade("--roster", saved(course, "roster.csv", ROSTER))
    saved(course, "out/overrides.csv", "student,task,score,reason\nhomework-final,uniform_cost,1,Appeal\n")
    course.run("confirm", course.out, "unmatched", "homework-final", "--as", "s013")
    assert course.marks() == {"s013": 7, "s014": 0}


def test_a_registrar_gets_the_rosters_ids(course):
    download(course, {"lab-s013/search.py": 10, "lab-s014/search.py": 6})
    course.grade("--roster", saved(course, "roster.csv", ROSTER))
    course.run("export", course.out, "--out", table := course.root / "table.csv")
    assert [row[:3:2] for row in csv.reader(table.read_text().splitlines())][1:] == [
        ["s013", "10"],
        ["s014", "6"],
    ]

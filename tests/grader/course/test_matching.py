import pytest

from grader.course.matching import Claim, match, owners_of
from grader.course.roster import Member, Roster
from grader.submission import Origin


def owner(claim_id, name, entries, system="folder", roster_system=""):
    roster = Roster(
        tuple(Member(ids[0], name, ids) for name, *rest in entries if (ids := tuple(rest))), roster_system
    )
    found = match([Claim("it", name, Origin(system, "", (claim_id,)))], roster).entries
    return found["it"][0].name if found else None


@pytest.mark.parametrize(
    ("claim_id", "expected"),
    [
        ("007", "Padded"),
        ("7", "Bare"),
        ("08", "Eight"),
        ("S3", "Ünï Códe-03"),
        ("s3_search", "Ünï Códe-03"),
        ("s4", "Addressed"),
        ("code-03, uni", "Ünï Códe-03"),
        ("s33", None),
        ("07", None),
    ],
)
def test_a_folder_is_matched_by_the_surest_evidence(claim_id, expected):
    entries = [("Padded", "007"), ("Bare", "7"), ("Eight", "8"), ("Ünï Códe-03", "3", "s3")]
    assert owner(claim_id, "", [*entries, ("Addressed", "4", "s4@example.edu")]) == expected


def test_a_namesake_with_another_id_in_the_same_system_is_another_person():
    assert owner("canvas:1", "namesame", [("Name, Same", "canvas:2")], "canvas", "canvas") is None
    assert owner("s1", "Same Name", [("Same Name", "s2")], "blackboard", "blackboard") is None


def test_a_systems_own_number_is_not_taken_for_someone_elses_student_number():
    entries = [("Student 001", "500"), ("Student 002", "600")]
    assert owner("brightspace:500", "Student 002", entries, "brightspace", "brightspace") == "Student 002"
    assert owner("moodle:500", "Student 002", entries, "moodle") == "Student 002"
    assert owner("moodle:500", "Ünï Códe", entries, "moodle") is None


def test_a_column_of_the_systems_own_numbers_tells_namesakes_apart():
    entries = [("Same Name", "500", "11"), ("Same  Name", "600", "12")]
    assert owner("brightspace:12", "Same Name", entries, "brightspace", "brightspace") == "Same  Name"


def test_an_id_that_two_students_have_names_neither():
    assert owners_of({"1": ["a", "2"], "2": ["b"], "3": ["b"]}) == {"1": "1", "a": "1", "3": "3"}

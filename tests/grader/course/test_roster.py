import pytest

from grader.course.roster import read_roster
from grader.course.tables import as_text, unguarded
from grader.errors import InputError

PLAIN = "student,name\n007,Ünï Códe-01\nNA,Same Name\n1e3,Same Name\n"


@pytest.fixture
def read(tmp_path):
    def read_(content):
        (tmp_path / "roster.csv").write_bytes(content.encode() if isinstance(content, str) else content)
        return read_roster(tmp_path / "roster.csv")

    return read_


def people(roster):
    return [(entry.student, entry.name) for entry in roster.entries]


@pytest.mark.parametrize(
    "content",
    [
        PLAIN,
        *(PLAIN.encode(encoding) for encoding in ("utf-8-sig", "utf-16", "cp1252")),
        *(PLAIN.replace(",", separator) for separator in (";", "\t", " , ")),
        *(PLAIN.replace("\n", end) for end in ("\r\n", "\r", "\n\n", ",,\n,,,\n")),
        "sep=;\n" + PLAIN.replace(",", ";"),
        "Autumn, week 1\nStudent\n\n" + PLAIN,
        PLAIN.replace("student,name", "Student_ID,FULL NAME"),
        PLAIN.replace("student,name", "ID,Student"),
        PLAIN.replace("007", '="007"'),
        PLAIN + PLAIN,
        PLAIN.replace(" ", "\xa0") + "Total,\n",
        f"```csv\n{PLAIN}```\n",
    ],
)
def test_a_roster_reads_the_same_however_it_was_saved(read, content):
    assert people(read(content)) == [("007", "Ünï Códe-01"), ("NA", "Same Name"), ("1e3", "Same Name")]


@pytest.mark.parametrize(
    ("system", "content", "expected"),
    [
        (
            "canvas",
            "Student,ID,SIS User ID,SIS Login ID,Section,HW (1)\n"
            ",,,,,Manual Posting\n    Points Possible,,,,,10\n"
            '"001, Student",1001,007,s1,A,\n"Student, Test",999,,f3a9,A,\n',
            ("1001", "001, Student"),
        ),
        ("moodle", "Identifier,Full name,Grade\nParticipant 71,Student 001,\n", ("71", "Student 001")),
        (
            "moodle",
            "ID,Vollständiger Name,Bewertung,Zuletzt geändert (Abgabe),Zuletzt geändert (Bewertung)\n"
            "Teilnehmer/in71,Student 001,,-,-\n",
            ("71", "Student 001"),
        ),
        (
            "blackboard",
            '"Last Name"\t"First Name"\t"Username"\t"Student ID"\t"HW [Total Pts: 10] |6"\n'
            '"001"\t"Student"\t"s1"\t"007"\t""\n',
            ("s1", "Student 001"),
        ),
        (
            "brightspace",
            "OrgDefinedId,Username,Last Name,First Name,End-of-Line Indicator\n#007,#s1,001,Student,#\n",
            ("007", "Student 001"),
        ),
        ("", "Name,SID,Email\nStudent 001,,s1@example.edu\n", ("s1@example.edu", "Student 001")),
        ("", "student\ns1\n", ("s1", "")),
    ],
)
def test_each_systems_export_is_a_roster(read, system, content, expected):
    roster = read(content)
    assert (roster.system, people(roster)) == (system, [expected])


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "empty"),
        ("s1,Student 001\n", "no header row"),
        ("student,name\n", "no students"),
        ("student,name\ns1,A\ns1,B\n", "line 3: the id `s1` is also on line 2"),
        ("student,name\n,A\n", "line 2: A has no id"),
        ('student,name\ns1,"A\ns2,B\n', "line 2: a quotation mark"),
        ("student,name,Student\ns1,A,s2\n", "two columns"),
        ("student,name\n1.23457E+11,A\n", "rounded the id"),
        (b"PK\x03\x04", "save it as CSV"),
    ],
)
def test_a_bad_roster_names_the_file_and_the_cause(read, content, cause):
    with pytest.raises(InputError, match=rf"roster\.csv.*{cause}"):
        read(content)


def test_a_time_that_could_be_two_days_is_not_used_and_the_instructor_is_told(read):
    roster = read("student,submitted at\ns1,01/02/2026 10:00\n")
    assert roster.entries[0].submitted_at is None
    assert "either way round" in roster.notices[0]


@pytest.mark.parametrize("value", ["=1+1", "+1", "-1", "@SUM(A1)", "\t=1", "\r=1", " =1"])
def test_text_that_a_spreadsheet_would_run_is_kept_as_text(value):
    assert as_text(value) == f"'{value}"
    assert unguarded(as_text(value)) == value


@pytest.mark.parametrize("value", ["", "007", "a=b", "'t Name"])
def test_other_text_is_left_alone(value):
    assert as_text(value) == unguarded(value) == value


@pytest.mark.parametrize(("other", "month"), [("31/10/2026", 11), ("10/31/2026", 2), ("31.10.26", 11)])
def test_one_plain_date_settles_the_order_of_day_and_month_for_its_column(read, other, month):
    roster = read(f"student,submitted at\ns1,02/11/2026 10:00\ns2,{other} 10:00\ns3,2026-11-02 10:00\n")
    assert [entry.submitted_at.month for entry in roster.entries] == [month, 10, 11]


def test_every_unread_time_is_counted(read):
    assert "2 more lines" in read("student,submitted at\ns1,46326.5\ns2,soon\ns3,1/2/26\n").notices[0]


def test_a_row_of_totals_is_not_a_student(read):
    assert people(read("Last Name,Username,Points\nOne,s1,3\nTotal,,3\n")) == [("s1", "One")]

"""Each course system's download and gradebook for a made-up class, written from its documented format."""

import csv
import io
from typing import NamedTuple


class Student(NamedTuple):
    number: int
    files: dict
    earlier: dict
    """An attempt that must not be graded."""

    @property
    def first(self):
        return "Ünï" if self.number % 4 == 0 else "Student"

    @property
    def last(self):
        return f"Códe-{self.number:02}"

    @property
    def name(self):
        return f"{self.first} {self.last}"

    @property
    def sid(self):
        return f"{self.number:03}"

    @property
    def login(self):
        return f"s_{self.number}"

    def attempts(self):
        """Each with its day of the month."""
        return [(day, files) for day, files in ((9, self.earlier), (10, self.files)) if files]


def table(rows, separator=",", encoding="utf-8"):
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(rows)
    return text.getvalue().encode(encoding)


def canvas_download(students):
    return {
        f"{one.last}{one.first}".lower().replace("-", "")
        + "_LATE" * (one.number % 7 == 0)
        + f"_{4000 + one.number}_{70000 + 9 * one.number + place}_{name}": content
        for one in students
        for place, (name, content) in enumerate(one.files.items())
    }


def moodle_download(students):
    return {
        f"{one.name}_{800 + one.number}_assignsubmission_file/{name}": content
        for one in students
        for name, content in one.files.items()
    }


def blackboard_download(students):
    files = {}
    for one in students:
        for day, attempt in one.attempts():
            stem = f"Home_work 1_{one.login}_attempt_2026-10-{day:02}-09-30-00"
            files[f"{stem}.txt"] = f"Name: {one.name} ({one.login})\nAssignment: Home_work 1\n"
            files |= {f"{stem}_{name}": content for name, content in attempt.items()}
    return files


def brightspace_download(students):
    return {"index.html": "<html>"} | {
        f"{31 - one.number}-555 - {one.name} - Oct {day}, 2026 105 PM/{name}": content
        for one in students
        for day, attempt in one.attempts()
        for name, content in attempt.items()
    }


def gradescope_download(students):
    metadata = "".join(
        f"submission_{one.number}:\n  :submitters:\n  - :name: {one.name}\n    :sid: '{one.sid}'\n"
        f"    :email: {one.login}@example.edu\n  :created_at: 2026-10-10 12:00:00.000000000 -07:00\n...\n"
        for one in students
        if one.files
    )
    return {"assignment_1_export/submission_metadata.yml": f"---\n{metadata}"} | {
        f"assignment_1_export/submission_{one.number}/{name}": content
        for one in students
        for name, content in one.files.items()
    }


def git_download(students):
    return {
        f"ai-course-bits-{one.login}/{name}": content
        for one in students
        if one.files
        for name, content in (one.files | {".git/HEAD": "ref: refs/heads/main"}).items()
    }


def canvas_gradebook(students):
    header = [
        "Student",
        "ID",
        "SIS User ID",
        "SIS Login ID",
        "Section",
        "Quiz (1)",
        "Bits (2)",
        "Final Score",
    ]
    points = ["    Points Possible", "", "", "", "", "5.00", "31.00", "(read only)"]
    rows = [
        [f"{one.last}, {one.first}", 4000 + one.number, one.sid, one.login, "A", "4.00", "", ""]
        for one in students
    ]
    return table([header, points, *rows])


def moodle_gradebook(students):
    header = ["Identifier", "Full name", "Grade", "Maximum Grade", "Last modified (grade)"]
    rows = [[f"Participant {800 + one.number}", one.name, "", "31.00", "-"] for one in students]
    return table([header, *rows], encoding="utf-8-sig")


def blackboard_gradebook(students):
    header = [
        "Last Name",
        "First Name",
        "Username",
        "Student ID",
        "Home_work 1 [Total Pts: 31 Score] |664617",
    ]
    return table(
        [header, *([one.last, one.first, one.login, one.sid, ""] for one in students)], "\t", "utf-16"
    )


def brightspace_gradebook(students):
    header = ["OrgDefinedId", "Last Name", "First Name", "Bits Points Grade <Numeric MaxPoints:31>"]
    rows = [[f"#{one.sid}", one.last, one.first, "", "#"] for one in students]
    return table([[*header, "End-of-Line Indicator"], *rows])

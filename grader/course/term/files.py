"""A term's gradebook, its page, and its columns in a course system's export."""

import math
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any
from urllib.parse import quote

import pandas as pd

from grader.course.export.filling import Filled, fill
from grader.course.export.gradebook import gradebook_of
from grader.course.export.grades import Grade
from grader.course.input_files import relative
from grader.course.matching import Claim
from grader.course.roster import read_class_table
from grader.course.tables import as_text
from grader.course.term.marks import Book
from grader.errors import InputError
from grader.report.pages import environment
from grader.text import plural

TEMPLATES = Path(__file__).with_name("templates")


def term_table(book: Book) -> str:
    """A row for each student. A mark that is not known yet is blank, and so is every total that needs it."""
    students = book.totals.index
    scores = book.marks["score"].unstack()[[each.label for each in book.assignments]]
    columns: list[Any] = [
        pd.Series([as_text(student) for student in students], students, name="student"),
        pd.Series([as_text(book.names[student]) for student in students], students, name="name"),
        book.overall.round(2).rename("total"),
        book.totals.round(2).rename(columns=lambda name: as_text(f"{name} %")),
        scores.rename(columns=lambda label: as_text(str(label))),
        book.marks["slip_days"].groupby("student").sum().rename("slip_days_used"),
    ]
    return str(pd.concat(columns, axis=1).to_csv(index=False, lineterminator="\n"))


def term_page(book: Book, out: Path) -> str:
    marks = book.marks.to_dict("index")
    students = [_student(book, student, marks, out) for student in book.totals.index]
    return environment(TEMPLATES).get_template("term.html.j2").render(book=book, students=students)


def _student(book: Book, student: str, marks: Any, out: Path) -> dict[str, Any]:
    cells, mistakes = [], Counter[str]()
    for assignment in book.assignments:
        row, mark = marks[student, assignment.label], assignment.marks.get(student)
        report = quote(relative(assignment.folder.report(mark.grade.claim.student), out)) if mark else ""
        cells.append(row | {"score": _known(row["score"]), "report": report})
        mistakes.update(mark.mistakes if mark else ())
    return {
        "id": student,
        "name": book.names[student],
        "total": _known(book.overall[student]),
        "categories": [*map(_known, book.totals.loc[student])],
        "cells": cells,
        "recurring": [(mistake, times) for mistake, times in mistakes.most_common() if times > 1],
    }


def _known(value: Any) -> float | None:
    return None if math.isnan(value) else float(value)


def filled_columns(
    book: Book, path: Path, system: str | None, individually: bool
) -> list[tuple[str, Filled]]:
    """Each column's title and what was done to it. The last one's table has them all."""
    table, done = read_class_table(path), dict[int, tuple[str, Filled]]()
    for column, titles, grades, setting in _columns(book):
        gradebook = gradebook_of(table, system, column, titles, setting)
        if gradebook.column.place in done:
            raise InputError(
                f"{path}: two assignments would fill `{gradebook.column.title}`; give each its own `column`."
            )
        filled = fill(gradebook, grades, individually=individually)
        table, done[gradebook.column.place] = filled.table, (gradebook.column.title, filled)
    return list(done.values())


def _columns(book: Book) -> Iterator[tuple[str | None, tuple[str, ...], list[Grade], str]]:
    """Each column to fill: the name that was given, its other names, its grades and its setting."""
    marks = book.marks.to_dict("index")
    latest: dict[str, Grade] = {}
    for assignment in book.assignments:
        grades = {}
        for student, mark in assignment.marks.items():
            row = marks[student, assignment.label]
            slip = f"{plural(row['slip_days'], 'slip day')} used" if row["slip_days"] else ""
            grade = replace(mark.grade, score=_known(row["score"]), comment=slip or mark.grade.comment)
            grades[mark.grade.claim.student] = replace(grade, charged_from=None) if slip else grade
            if student not in latest or grade.handed_in:
                latest[student] = grade
        if assignment.part.column != "":
            setting = f"the `column` of `{assignment.label}`"
            yield assignment.part.column, assignment.sample.assignment, list(grades.values()), setting
    if book.term.total_column:
        overall = [_total(book, student, grade) for student, grade in latest.items()]
        yield book.term.total_column, (), overall, "`total_column`"


def _total(book: Book, student: str, latest: Grade) -> Grade:
    """A total is one student's, whatever groups they were in."""
    claim = Claim(student, latest.claim.name, replace(latest.claim.origin, ids=latest.claim.ids, team=""))
    return Grade(claim, latest.assignment, _known(book.overall[student]), 100, latest.handed_in, True, "")

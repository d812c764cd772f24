"""Splits answers.txt into answers, and says what in it cannot be read."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from grader.questions.first_line import CODE, OPENING
from grader.questions.typed import Unreadable, plain, quoted
from grader.text import decode, plural, suggestion

MAX_BYTES = 200_000
MAX_ANSWER = 2_000
MAX_STRAYS = 10
COMMENT = re.compile(r"#|//")
BULLET = r"(?:[-*•>] *|\d{1,2}[.)] +)??"
DOCUMENTS = {b"{\\rtf": "rich text", b"PK\x03\x04": "a word processor's document", b"%PDF": "a PDF"}

Reader = Callable[[str], Any]


@dataclass(frozen=True)
class Answer:
    line: int
    text: str
    value: Any = None
    problem: str = ""
    """Why it cannot be marked."""


@dataclass(frozen=True)
class AnswerFile:
    answers: dict[str, Answer] = field(default_factory=dict)
    """By question id. A question left blank is absent."""
    strays: list[str] = field(default_factory=list)
    """A message for each line that answers no question."""


def text_of(data: bytes) -> str:
    if len(data) > MAX_BYTES:
        raise Unreadable(f"is larger than the limit of {MAX_BYTES // 1000} kB; it should hold only answers.")
    for signature, kind in DOCUMENTS.items():
        if data.startswith(signature):
            raise Unreadable(f"is {kind}; save it as plain text.")
    return plain(decode(data))


def read_answers(text: str, readers: Mapping[str, Reader]) -> AnswerFile:
    """`readers` turns each question's answer into a value, or raises Unreadable."""
    answers: dict[str, Answer] = {}
    strays: list[tuple[int, str]] = []
    for number, question, typed in _entries(text, readers):
        if question is None:
            strays.append((number, typed))
        elif typed:
            answer = _read(number, typed, readers[question])
            answers[question] = _merged(answers[question], answer) if question in answers else answer
    messages = [_stray(number, typed, readers) for number, typed in strays[:MAX_STRAYS]]
    if more := len(strays[MAX_STRAYS:]):
        messages.append(f"{plural(more, 'more line')} could not be read.")
    return AnswerFile(answers, messages)


def _entries(text: str, readers: Mapping[str, Reader]) -> list[tuple[int, str | None, str]]:
    """The number of each line that says something, the question it answers and what it says."""
    ids = {question.lower(): question for question in readers}
    longest_first = "|".join(map(re.escape, sorted(ids, key=len, reverse=True)))
    label = re.compile(rf"{BULLET}[(\[*]*({longest_first})[)\]*]*(?: *[:=]+|\.? +|\.?$)", re.I | re.ASCII)
    entries: list[tuple[int, str | None, str]] = []
    for number, whole in enumerate(text.split("\n"), 1):
        line = COMMENT.split(whole, maxsplit=1)[0].strip()
        if found := label.match(line):
            entries.append((number, ids[found[1].lower()], line[found.end() :].strip()))
        elif not line or CODE.search(line) or OPENING.search(line):
            continue
        elif entries and _continues(entries[-1], line, readers):
            start, question, before = entries.pop()
            entries.append((start, question, f"{before} {line}".strip()))
        else:
            entries.append((number, None, line))
    return entries


def _continues(entry: tuple[int, str | None, str], line: str, readers: Mapping[str, Reader]) -> bool:
    """Whether a line with no id is the rest of an answer that was left open."""
    number, question, before = entry
    if question is None or (before and not before.endswith((",", ";", ">"))):
        return False
    return not _read(number, f"{before} {line}".strip(), readers[question]).problem


def _read(number: int, typed: str, reader: Reader) -> Answer:
    if len(typed) > MAX_ANSWER:
        return Answer(number, typed[:MAX_ANSWER], problem=f"it is longer than {MAX_ANSWER:,} characters")
    try:
        return Answer(number, typed, reader(" ".join(typed.split())))
    except Unreadable as error:
        return Answer(number, typed, problem=str(error))


def _merged(first: Answer, second: Answer) -> Answer:
    if not (first.problem or second.problem) and first.value == second.value:
        return first
    problem = f"it is answered differently on line {first.line}; keep one answer"
    return Answer(second.line, second.text, problem=problem)


def _stray(number: int, line: str, readers: Mapping[str, Reader]) -> str:
    if found := re.match(r"([\w.-]{1,60}) *[:=]", line):
        return f"Line {number}: no question is called {quoted(found[1])}; {suggestion(found[1], readers)}"
    return f"Line {number}: {quoted(line)} is not `id: answer`. Start a comment with #."


def complaint(question: str, answer: Answer) -> str:
    return f"Line {answer.line}: `{question}` cannot be marked: {answer.problem}."

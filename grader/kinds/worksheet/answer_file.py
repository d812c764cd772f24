"""Splits answers.txt into answers, and says what in it cannot be read."""

import re
from collections.abc import Callable, Container, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from grader.kinds.worksheet.first_line import CODE, OPENING
from grader.kinds.worksheet.parsing import Unreadable, plain, quoted
from grader.text import decode, plural, suggestion

MAX_BYTES = 100_000
MAX_LINES = 2_000
MAX_ANSWER = 2_000
MAX_STRAYS = 10
COMMENT = re.compile(r"#|//")
BULLET = r"(?:[-*•>] *|\d{1,2}[.)] +)??"
SEPARATOR = r"(?:(?P<sign> *(?:-+>|=>|[:=]+)(?:\*\*)?)|\.? +|\.?$)"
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


@dataclass(frozen=True)
class _Line:
    number: int
    text: str
    question: str = ""
    dashed: bool = False
    """Whether a dash stands where the colon should."""

    @property
    def is_open(self) -> bool:
        return bool(self.question) and (not self.text or self.text.endswith((",", ";", ">", "|")))


def text_of(data: bytes) -> str:
    if len(data) > MAX_BYTES:
        raise Unreadable(f"is larger than the limit of {MAX_BYTES // 1000} kB; it should hold only answers.")
    for signature, kind in DOCUMENTS.items():
        if data.startswith(signature):
            raise Unreadable(f"is {kind}; save it as plain text.")
    text = decode(data)
    if text.strip().count("\n") >= MAX_LINES:
        raise Unreadable(f"has more than {MAX_LINES:,} lines; it should hold only answers.")
    return plain(text)


def is_blank(data: bytes) -> bool:
    """Whether the file has only its first line and bare ids, as it had when it was issued."""
    first, *rest = decode(data).strip().split("\n")
    return first[:1] in "#" and all(re.fullmatch(r"(?:[\w.-]+:)?", line.strip()) for line in rest)


def read_answers(text: str, readers: Mapping[str, Reader], prose: Container[str] = ()) -> AnswerFile:
    """Splits a file into answers.

    `readers` turns each question's answer into a value, or raises Unreadable. An answer to one of
    `prose` has no comments, and runs on until the next id with a colon.
    """
    answers: dict[str, Answer] = {}
    strays: list[_Line] = []
    for line in _joined(_lines(text, readers, prose), readers):
        if not (question := line.question):
            strays.append(line)
        elif question in prose:
            earlier = answers.get(question, Answer(line.number, ""))
            if whole := f"{earlier.text}\n{line.text}".strip():
                answers[question] = Answer(earlier.line, whole, whole)
        elif line.text:
            answer = _read(line, readers[question])
            answers[question] = _merged(answers[question], answer) if question in answers else answer
    messages = [_stray(line.number, line.text, readers) for line in strays[:MAX_STRAYS]]
    if more := len(strays[MAX_STRAYS:]):
        messages.append(f"{plural(more, 'more line')} could not be read.")
    return AnswerFile(answers, messages)


def _lines(text: str, questions: Iterable[str], prose: Container[str]) -> Iterator[_Line]:
    ids = {question.lower(): question for question in questions}
    longest_first = "|".join(map(re.escape, sorted(ids, key=len, reverse=True)))
    label = re.compile(rf"{BULLET}[(\[*]*({longest_first})[)\]*]*{SEPARATOR}", re.I | re.ASCII)
    current = ""
    for number, whole in enumerate(text.split("\n"), 1):
        line = COMMENT.split(whole, maxsplit=1)[0].strip()
        found = label.match(line)
        if current in prose and not (found and found["sign"]):
            yield _Line(number, whole.strip(), current)
        elif found:
            current = ids[found[1].lower()]
            rest = (whole.strip() if current in prose else line)[found.end() :].strip()
            yield _Line(number, rest, current, not found["sign"] and rest.startswith("- "))
        elif line and not (CODE.search(line) or OPENING.search(line)):
            yield _Line(number, line)


def _joined(lines: Iterable[_Line], readers: Mapping[str, Reader]) -> list[_Line]:
    """A line with no id is the rest of an answer that was left open, if it can be read as that."""
    joined: list[_Line] = []
    for line in lines:
        if joined and joined[-1].is_open and not line.question:
            longer = replace(joined[-1], text=f"{joined[-1].text} {line.text}".strip())
            if not _read(longer, readers[longer.question]).problem:
                joined[-1] = longer
                continue
        joined.append(line)
    return joined


def _read(line: _Line, reader: Reader) -> Answer:
    if not line.dashed:
        return _answer(line.number, line.text, reader)
    signed, unsigned = (_answer(line.number, typed, reader) for typed in (line.text, line.text[2:]))
    if signed.problem or unsigned.problem or signed.value == unsigned.value:
        return unsigned if signed.problem else signed
    return Answer(line.number, line.text, problem="the dash could be a minus sign; put a colon after the id")


def _answer(number: int, typed: str, reader: Reader) -> Answer:
    if len(typed) > MAX_ANSWER:
        return Answer(number, typed[:MAX_ANSWER], problem=f"it is longer than {MAX_ANSWER:,} characters")
    try:
        return Answer(number, typed, reader(" ".join(typed.split())))
    except Unreadable as error:
        return Answer(number, typed, problem=str(error))


def _merged(first: Answer, second: Answer) -> Answer:
    if (first.value, first.problem) == (second.value, second.problem):
        return first
    problem = f"it is answered differently on line {first.line}; keep one answer"
    return Answer(second.line, second.text, problem=problem)


def _stray(number: int, line: str, readers: Mapping[str, Reader]) -> str:
    if found := re.match(r"([\w.-]{1,60}) *[:=]", line):
        return f"Line {number}: no question is called {quoted(found[1])}; {suggestion(found[1], readers)}"
    return f"Line {number}: {quoted(line)} is not `id: answer`. Start a comment with #."


def complaint(question: str, answer: Answer) -> str:
    return f"Line {answer.line}: `{question}` cannot be marked: {answer.problem}."

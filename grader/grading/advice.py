"""The explanation and hint that go with each mistake's name."""

import re
from collections.abc import Iterable
from pathlib import Path

from grader.assignment.solutions import Planted
from grader.assignment.tables import read_toml
from grader.errors import AssignmentError
from grader.results import Advice

CATALOGUE = Path(__file__).with_name("advice.toml")


def advice_for(planted: Iterable[Planted]) -> dict[str, Advice]:
    """The catalogue, and what the mistakes' own docstrings add: an explanation, then `Hint: ...`."""
    advice = {name: Advice(id=name, **texts) for name, texts in read_toml(CATALOGUE).items()}
    planted = list(planted)
    for mistake in planted:
        parts = [" ".join(part.split()) for part in re.split(r"(?i)\bhint:", mistake.docstring, maxsplit=1)]
        if len(parts) == 2 and all(parts) and (mistake.id not in advice or mistake.path.stem == mistake.id):
            advice[mistake.id] = Advice(id=mistake.id, explanation=parts[0], hint=parts[1])
    for mistake in planted:
        if mistake.id not in advice:
            raise AssignmentError(
                f"{mistake.path}: begin the file with a docstring: a line that explains the mistake "
                "to a student, then a line that starts with `Hint:`."
            )
    return advice

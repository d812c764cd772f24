"""Reads TOML into settings, with errors that name the file, the key and the fix."""

import re
import tomllib
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, TypeVar, get_args

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from grader.assignment.places import Place
from grader.errors import InputError
from grader.text import read_text, suggestion

Model = TypeVar("Model", bound=BaseModel)
SLIPS = {
    "[“”‘’]": "Use straight quotes, not curly ones.",
    "\xa0": "Replace its no-break spaces with plain ones.",
    "(?m)^```": "Remove the lines that begin with ```.",
    r'\\[^bfnrt"\s]': "In a path, write / for each backslash.",
}
"""What pasting or Windows may leave in a file that does not parse, and how to mend it."""


def read_toml(path: Path) -> dict[str, Any]:
    text = read_text(path)
    try:
        return tomllib.loads(text)
    except ValueError as error:
        hints = "".join(f" {hint}" for slip, hint in SLIPS.items() if re.search(slip, text))
        raise InputError(f"{path}: not valid TOML: {error}.{hints}") from error
    except RecursionError as error:
        raise InputError(f"{path}: nested too deeply.") from error


def validated(model: type[Model], table: Any, where: Place) -> Model:
    """The table as settings. `where` is its place in its file."""
    try:
        return model.model_validate(table)
    except ValidationError as error:
        # A misspelt key is also a missing one, and the spelling is the cause.
        details = [each for each in error.errors() if each["type"] == "extra_forbidden"] or error.errors()
        lines = (f"{where.at(*each['loc'])}: {_complaint(model, each)}" for each in details[:5])
        raise InputError("\n".join(lines)) from error


def _complaint(model: type[BaseModel], detail: ErrorDetails) -> str:
    *parents, key = detail["loc"] or ("",)
    inside = f"in {_place(parents)}, " if parents else ""
    if detail["type"] == "extra_forbidden":
        return f"{inside}unknown key `{key}`; {suggestion(str(key), _keys(model, parents))}"
    if detail["type"] == "missing":
        return f"{inside}the key `{key}` is missing; add it."
    if key == "format" and not isinstance(detail["input"], int):
        return f"`format` is {detail['input']!r}; write `format = 1`, without quotes."
    if key == "format":
        return f"`format` is {detail['input']!r}, and this Tracemark reads format 1; upgrade Tracemark."
    problem = detail["msg"].removeprefix("Value error, ").replace("Input should", "it should")
    return f"{inside}`{key}` is {str(detail['input'])[:60]!r}: {problem}." if key != "" else f"{problem}."


def _place(parents: Sequence[int | str]) -> str:
    return " ".join(f"[{part}]" for part in parents if isinstance(part, str))


def _keys(model: type[BaseModel], parents: Sequence[int | str]) -> list[str]:
    for part in parents:
        if isinstance(part, str) and part in model.model_fields:
            model = next(_models(model.model_fields[part].annotation), model)
    return [field.alias or name for name, field in model.model_fields.items()]


def _models(annotation: Any) -> Iterator[type[BaseModel]]:
    if arguments := get_args(annotation):
        for argument in arguments:
            yield from _models(argument)
    elif isinstance(annotation, type) and issubclass(annotation, BaseModel):
        yield annotation

"""The plan that a release carries beside its copy of the grader. It holds no secret and no solution."""

import json
import pickle
from pathlib import Path

from grader.assignment.settings import Assignment
from grader.errors import InputError
from grader.grading.answer_key import Key
from grader.grading.marker import Plan

FORMAT = 1
SETTINGS = "assignment.json"
KEY = "key.pickle"


def stored_plan(folder: Path) -> Plan:
    """The key is a pickle, and is trusted as far as the code that lies beside it."""
    try:
        stored = json.loads((folder / SETTINGS).read_bytes())
        if stored["format"] != FORMAT:
            raise ValueError(f"it has format {stored['format']}, not {FORMAT}")
        assignment = Assignment.model_validate(stored["settings"] | {"source": folder / SETTINGS})
        key: Key = pickle.loads((folder / KEY).read_bytes())
    except Exception as error:
        raise InputError(
            f"The judge's cases cannot be read ({error}). Restore its files as they were released."
        ) from error
    return Plan(assignment, None, stored["digest"], key)

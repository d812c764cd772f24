"""Finds out, from inside the sandbox, which files student code could read."""

import json
import os
from collections.abc import Sequence
from pathlib import Path

from grader.errors import GraderError
from grader.sandbox.jobs import Batch, Call, Job
from grader.sandbox.runner import Runner

OWN_FILE = "work.py"
SECONDS = 10.0


def readable(runner: Runner, paths: Sequence[Path]) -> set[Path]:
    """Those that a student's process can open. It must open its own file too, or the probe shows nothing."""
    call = Call([OWN_FILE, *map(os.path.realpath, paths)], SECONDS)
    [run] = runner.run({OWN_FILE: b""}, Job((Batch(OWN_FILE, "", "probe", (call,)),)))
    match [json.loads(line) for line in run.lines]:
        case [{"opened": [True, *opened]}]:
            return {path for path, is_open in zip(paths, opened, strict=True) if is_open}
    raise GraderError("The probe of what student code can read did not run, so no student's code was run.")

import json
import runpy
from pathlib import Path

import pytest

from grader.assignment.loading import load_assignment
from grader.grading.cases import task_keys
from grader.grading.judge import Judge
from grader.kinds.registry import explainer_of, kind_of
from grader.sandbox.inside.harnesses.local import play
from grader.sandbox.inside.stops import stop_of

REFERENCE = Path(__file__).parents[4] / "reference/local-search/local_search.py"


class Bench:
    """The shipped cases, harness and judges, without a process of their own."""

    def __init__(self, secret):
        assignment = load_assignment("local-search")
        kinds = {task.id: kind_of(task, assignment) for task in assignment.tasks}
        self.judges = {
            task: Judge(kinds[task], key) for task, key in task_keys(assignment, kinds, secret).items()
        }

    def outcomes(self, task, function, cases):
        judge, found = self.judges[task], []
        for case in cases:
            record = {}
            try:
                play(function, judge.kind.payload(case.content), record)
            except BaseException as error:
                record["stop"] = stop_of(error, "")
            found.append(judge.judged(case, json.dumps(record).encode()))
        return found

    def failed(self, task, function):
        key = self.judges[task].key
        return {
            check for each in self.outcomes(task, function, key.public + key.hidden) for check in each.failed
        }

    def named(self, task, function):
        judge = self.judges[task]
        return explainer_of(judge.kind).recognise(
            [each.trial for each in self.outcomes(task, function, judge.key.probes)]
        )


@pytest.fixture(scope="session")
def bench():
    return Bench("bench")


@pytest.fixture(scope="session")
def model():
    return runpy.run_path(str(REFERENCE))

"""Plays and judges a case without a student's process, so that a test can afford thousands."""

import json
import runpy
from functools import cache
from importlib import import_module

from grader.assignment.loading import load_assignment
from grader.assignment.shipped import ROOT
from grader.kinds.base import Trial
from grader.kinds.registry import explainer_of, kind_of


@cache
def shipped_kind(assignment, task):
    loaded = load_assignment(assignment)
    return kind_of(next(each for each in loaded.tasks if each.id == task), loaded)


@cache
def solution(path):
    """The names that a file under reference/ defines."""
    return runpy.run_path(str(ROOT / "reference" / f"{path}.py"))


def played(kind, target, source):
    content, record = kind.make_case(source), {}
    import_module(f"grader.sandbox.inside.harnesses.{kind.harness}").play(
        target, kind.payload(content), record
    )
    run = kind.run_type.model_validate(json.loads(json.dumps(record)))
    return Trial(content, run, kind.judge(content, run, None))


def codes(trial):
    return list(dict.fromkeys(fault.code for fault in trial.verdict.faults))


def reproduced(kind, trial, target, capsys):
    """What the counterexample's code prints."""
    exec(
        "\n".join(
            line
            for line in explainer_of(kind).reproduction(trial.content)
            if line != explainer_of(kind).import_line
        ),
        {kind.target: target},
    )
    return capsys.readouterr().out.strip()
